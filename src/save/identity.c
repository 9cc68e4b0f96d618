// What tells a town from all others.
#include "save/identity.h"

#include "save/reading.h"
#include "thorp/save.h"

void identity_settle(world *w)
{
    if (!w->def.identity) {
        w->def.identity = thorp_world_digest(w);
    }
}

uint64_t thorp_world_identity(const thorp_world *w)
{
    return w ? w->def.identity : 0;
}

thorp_result thorp_save_describe(const thorp_allocator *allocator, const void *save, size_t size,
                                 thorp_save_facts *out, size_t out_size, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "There is no place to put the save's facts.");
    }
    save_reader r;
    thorp_save_facts facts = {0};
    thorp_result result = save_open(&r, allocator, save, size, error);
    if (result == THORP_OK) {
        facts = (thorp_save_facts){.identity = r.identity, .seed = r.seed, .tick = r.tick};
    }
    save_close(&r);
    hand_out(out, out_size, &facts, sizeof facts);
    return result;
}
