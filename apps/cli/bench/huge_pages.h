// An allocator for large worlds, whose time otherwise goes to the processor's address lookups.
#ifndef THORP_CLI_HUGE_PAGES_H
#define THORP_CLI_HUGE_PAGES_H

#include "thorp/base.h"

// The C library's allocator, on huge pages where the system offers them.
thorp_allocator huge_page_allocator(void);

#endif
