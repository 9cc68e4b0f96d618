// The --threads option.
#ifndef THORP_COMMON_THREADS_H
#define THORP_COMMON_THREADS_H

#include "common/options.h"

#include <thorp/threads.h>

#define THREADS_OPTION                                                                             \
    {                                                                                              \
        "--threads", "N", "simulate on N threads, with the same result (default: the cores)"       \
    }

// Leaves *count alone if the option is not given. False after a complaint.
bool threads_read_option(const arguments *given, int32_t *count);
// As thorp_threads_start, with an exit status.
int threads_start(int32_t count, thorp_tasks *out);

#endif
