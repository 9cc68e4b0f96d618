// Finds a world's or rule set's own data for a constant descriptor, so that no mechanism needs a
// global or a number of its own. It is never iterated, so addresses cannot affect a result.
#ifndef THORP_BASE_REGISTRY_H
#define THORP_BASE_REGISTRY_H

#include <stddef.h>
#include <stdint.h>

enum {
    REGISTRY_BITS = 10,
    REGISTRY_SLOTS = 1 << REGISTRY_BITS,
    REGISTRY_CAPACITY = REGISTRY_SLOTS / 2,
};

typedef struct registry {
    struct {
        const void *descriptor;
        void *data;
    } slots[REGISTRY_SLOTS];
    int32_t wanted; // descriptors, with those for which there was no room
} registry;

static inline size_t registry_slot(const registry *r, const void *descriptor)
{
    // Descriptors are scattered already, and this runs hundreds of times in one plan.
    size_t slot = (uintptr_t)descriptor / sizeof *r->slots % REGISTRY_SLOTS;
    while (r->slots[slot].descriptor != descriptor && r->slots[slot].descriptor) {
        slot = (slot + 1) % REGISTRY_SLOTS;
    }
    return slot;
}

static inline void registry_put(registry *r, const void *descriptor, void *data)
{
    size_t slot = registry_slot(r, descriptor);
    if (r->slots[slot].descriptor || ++r->wanted <= REGISTRY_CAPACITY) {
        r->slots[slot].descriptor = descriptor;
        r->slots[slot].data = data;
    }
}

static inline void *registry_get(const registry *r, const void *descriptor)
{
    return r->slots[registry_slot(r, descriptor)].data;
}

#endif
