// Packs a world's state into the bytes that a save holds and a digest hashes.
#ifndef THORP_SAVE_PACK_H
#define THORP_SAVE_PACK_H

#include "save/format.h"

enum {
    PACKER_BUFFER = 4096
};

// Start as (packer){.drain = f, .context = c}.
typedef struct packer {
    void (*drain)(void *context, const void *bytes, size_t size);
    void *context;
    size_t used;
    uint8_t buffer[PACKER_BUFFER];
} packer;

void pack_number(packer *p, uint64_t value);
// The size, then the bytes.
void pack_bytes(packer *p, const void *bytes, size_t size);
// Fingerprint, seed, tick, terrain and pools.
void pack_state(packer *p, const world *w);
// The same, of only one in `slices` of the map's rows and each pool's slots. The town is in each.
void pack_slice(packer *p, const world *w, int32_t slice, int32_t slices);
void pack_flush(packer *p);

#endif
