#include "common/threads.h"

#include "common/messages.h"

bool threads_read_option(const arguments *given, int32_t *count)
{
    int64_t asked = *count;
    bool valid = option_integer(given, "--threads", 1, THORP_MAX_THREADS, &asked);
    *count = (int32_t)asked;
    return valid;
}

int threads_start(int32_t count, thorp_tasks *out)
{
    thorp_error error;
    if (thorp_threads_start(count, out, &error) != THORP_OK) {
        return complain("%s", error.message);
    }
    if (out->workers < count) {
        int32_t started = out->workers;
        thorp_threads_stop(out);
        return complain("cannot start %d threads: the system allows %d", count, started);
    }
    return STATUS_OK;
}
