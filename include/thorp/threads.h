// A ready pool of threads for thorp_world_def.tasks. Link with libthorp_files.
#ifndef THORP_THREADS_H
#define THORP_THREADS_H

#include "thorp/base.h"

enum {
    THORP_MAX_THREADS = 256
};

// The cores that this process may use, up to THORP_MAX_THREADS.
THORP_API int32_t thorp_threads_available(void);

// `count` includes the calling thread, which works too; 0 means one for each core, up to 16. If the
// system refuses some, out->workers says how many there are. The threads sleep while the work is
// too slight to share, as in a small town. Several worlds may use one pool, even at once: whichever
// finds it busy works alone.
THORP_API thorp_result thorp_threads_start(int32_t count, thorp_tasks *out, thorp_error *error);
// Once no world uses it any more. It zeroes `tasks`, and does nothing if they are zero.
THORP_API void thorp_threads_stop(thorp_tasks *tasks);

#endif
