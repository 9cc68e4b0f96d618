// Memory and errors for this library, which sees only the core's public face.
#ifndef THORP_SESSION_SUPPORT_H
#define THORP_SESSION_SUPPORT_H

#include "thorp/host.h"
#include "thorp/session.h"

// Works like thorp_allocator.resize, and knows that all zero means the C library.
void *session_resize(const thorp_allocator *allocator, void *block, size_t size);
// Fills `error` unless it is NULL, and returns `code`.
thorp_result session_fail(thorp_error *error, thorp_result code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
thorp_result session_out_of_memory(thorp_error *error);

#endif
