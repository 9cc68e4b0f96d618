#include "kernel/border.h"

#include "base/def.h"

#include <string.h>

enum {
    MOST_WORKERS = 1024
};

thorp_result world_def_read(const thorp_world_def *given, thorp_world_def *out, thorp_error *error)
{
    def_read(out, sizeof *out, given);
    if (out->size < offsetof(thorp_world_def, seed)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The world def is missing; start one with thorp_world_def_init.");
    }
    if (!out->rules || !out->rules->rules.finished) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A world needs rules that thorp_rules_finish has accepted.");
    }
    if (out->tasks.run && (out->tasks.workers < 1 || out->tasks.workers > MOST_WORKERS)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "tasks.workers must be from 1 to %d.",
                               MOST_WORKERS);
    }
    return THORP_OK;
}

thorp_result world_usable(const world *w, thorp_error *error)
{
    if (!w) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The world is NULL.");
    }
    return w->heap.failed ? error_memory(error) : THORP_OK;
}

thorp_result rules_unfinished(const thorp_rules *set, thorp_error *error)
{
    if (!set || set->closed) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               set ? "The rules are already finished; create new ones."
                                   : "The rules are NULL.");
    }
    return set->rules.heap.failed ? error_memory(error) : THORP_OK;
}
