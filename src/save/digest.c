// The digest of a world: a hash of its packed state. It allocates nothing.
#include "save/pack.h"
#include "thorp/save.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    // Slots are counted, not bytes, since the size of a block depends on the machine.
    SLICE_SLOTS = 16384,
    CREATURE_WEIGHT = 8, // a creature takes as long as so many plants
};

int32_t thorp_simulation_version(void)
{
    return SIMULATION_VERSION;
}

static void hash_bytes(void *state, const void *bytes, size_t size)
{
    (void)XXH3_64bits_update(state, bytes, size);
}

static uint64_t digest(const world *w, int32_t slice, int32_t slices)
{
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    (void)XXH3_64bits_reset(&state);
    packer p = {.drain = hash_bytes, .context = &state};
    pack_number(&p, SIMULATION_VERSION);
    pack_slice(&p, w, slice, slices);
    pack_flush(&p);
    return XXH3_64bits_digest(&state);
}

uint64_t thorp_world_digest(const thorp_world *w)
{
    return world_usable(w, NULL) == THORP_OK ? digest(w, 0, 1) : 0;
}

uint64_t thorp_world_digest_slice(const thorp_world *w, uint64_t turn)
{
    if (world_usable(w, NULL) != THORP_OK) {
        return 0;
    }
    uint64_t slots = 0;
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        uint64_t weight = kind == ENTITY_CREATURE ? CREATURE_WEIGHT : 1;
        slots += (uint64_t)w->pools[kind].generations.count * weight;
    }
    uint64_t slices = 1 + slots / SLICE_SLOTS;
    return digest(w, (int32_t)(turn % slices), (int32_t)slices);
}
