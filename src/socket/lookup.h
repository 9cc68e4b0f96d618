// Finds a host's addresses on a thread of its own, since the system's resolver blocks.
#ifndef THORP_SOCKET_LOOKUP_H
#define THORP_SOCKET_LOOKUP_H

#include "socket/support.h"

typedef struct lookup lookup;

// NULL if memory or threads ran out.
lookup *lookup_start(const char *host);
// It need not be done. Safe on NULL.
void lookup_abandon(lookup *l);
bool lookup_is_done(const lookup *l);
// Once it is done: an address in digits, counted from 0, or NULL past the last.
const char *lookup_address(const lookup *l, int index);
// Why there is none.
const char *lookup_failure(const lookup *l);

#endif
