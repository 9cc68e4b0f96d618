// The folder of kept rooms. A room's file is named by a hash of its code, so that a code can
// neither name a path nor be read from a listing or an error.
#ifndef THORP_SOCKET_SHELF_H
#define THORP_SOCKET_SHELF_H

#include "socket/support.h"

#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct shelf {
    char *path;
    DIR *folder; // locked while it is open
    int64_t most_bytes;
    _Atomic int64_t rooms, bytes;
    pthread_mutex_t writing; // guards the rest, and reading `folder`
    int64_t counted_at;
    thorp_error failure; // the latest
} shelf;

// Close it even after a failure.
thorp_result shelf_open(shelf *s, const char *path, int64_t most_bytes, thorp_error *error);
void shelf_close(shelf *s);
// Any thread may call it. The writes take turns, so they need few descriptors.
thorp_result shelf_keep(shelf *s, const char *code, const void *bytes, size_t size,
                        thorp_error *error);
thorp_result shelf_fetch(const shelf *s, const char *code, thorp_bytes *out, thorp_error *error);

#endif
