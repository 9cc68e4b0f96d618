// The digest of a world: a hash of its packed state. It allocates nothing.
#include "sim/save/pack.h"
#include "thorp/save.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

int32_t thorp_simulation_version(void)
{
    return SIMULATION_VERSION;
}

static void hash_bytes(void *state, const void *bytes, size_t size)
{
    (void)XXH3_64bits_update(state, bytes, size);
}

uint64_t thorp_world_digest(const thorp_world *w)
{
    if (world_usable(w, NULL) != THORP_OK) {
        return 0;
    }
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    (void)XXH3_64bits_reset(&state);
    packer p = {.drain = hash_bytes, .context = &state};
    pack_number(&p, SIMULATION_VERSION);
    pack_state(&p, w);
    pack_flush(&p);
    return XXH3_64bits_digest(&state);
}
