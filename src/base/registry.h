// Finds a world's or rule set's own data for a constant descriptor, so that no mechanism needs a
// global or a number of its own. It is never iterated, so addresses cannot affect a result.
#ifndef THORP_BASE_REGISTRY_H
#define THORP_BASE_REGISTRY_H

#include "base/integer.h"

#include <stddef.h>

enum {
    REGISTRY_BITS = 11,
    REGISTRY_SLOTS = 1 << REGISTRY_BITS,
    REGISTRY_CAPACITY = REGISTRY_SLOTS / 4,
};

typedef struct registry_slot {
    const void *descriptor;
    void *data;
} registry_slot;

typedef struct registry {
    registry_slot slots[REGISTRY_SLOTS];
    int32_t wanted; // descriptors, with those for which there was no room
} registry;

// Descriptors are scattered already.
static inline size_t registry_home(const void *descriptor)
{
    return (uintptr_t)descriptor / sizeof descriptor % REGISTRY_SLOTS;
}

// Its slot, or the free one that it would take.
#ifdef __GNUC__
__attribute__((pure))
#endif
size_t
registry_place(const registry *r, const void *descriptor);
void registry_put(registry *r, const void *descriptor, void *data);

// This runs hundreds of times in one plan, so only the usual case is inline.
static inline void *registry_get(const registry *r, const void *descriptor)
{
    const registry_slot *home = &r->slots[registry_home(descriptor)];
    return USUALLY(home->descriptor == descriptor) ? home->data
                                                   : r->slots[registry_place(r, descriptor)].data;
}

#endif
