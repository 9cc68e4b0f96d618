// A pool of threads behind thorp_tasks, quick enough to be called several times a tick.
#ifndef THORP_CLI_THREADS_H
#define THORP_CLI_THREADS_H

#include "common/support.h"

enum {
    MOST_THREADS = 256
};

// `count` includes the calling thread, which works too. Tasks start in the order of their indexes.
// Returns an exit status; stop the pool even after a failure.
int threads_start(int64_t count, thorp_tasks *out);
void threads_stop(thorp_tasks *tasks);

// The cores that this process may use.
int64_t threads_available(void);

#endif
