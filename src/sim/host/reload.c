// Putting a running world under other content: a save and a load.
#include "kernel/border.h"
#include "thorp/save.h"

thorp_result thorp_world_reload(const thorp_world *w, const thorp_rules *set, thorp_world **out,
                                thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the world.");
    }
    *out = NULL;
    thorp_result result = world_usable(w, error);
    if (result == THORP_OK && w->stepping) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A callback cannot reload its own world.");
    }
    thorp_bytes save = {0};
    result = result == THORP_OK ? thorp_world_save(w, &save, error) : result;
    if (result == THORP_OK) {
        thorp_world_def def = w->def;
        def.rules = set;
        result = thorp_world_load(&def, save.data, save.size, out, error);
    }
    if (result == THORP_OK) {
        (*out)->tracing = w->tracing;
    }
    thorp_bytes_free(&save);
    return result;
}
