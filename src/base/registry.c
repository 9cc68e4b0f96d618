#include "base/registry.h"

size_t registry_place(const registry *r, const void *descriptor)
{
    size_t slot = registry_home(descriptor);
    while (r->slots[slot].descriptor != descriptor && r->slots[slot].descriptor) {
        slot = (slot + 1) % REGISTRY_SLOTS;
    }
    return slot;
}

void registry_put(registry *r, const void *descriptor, void *data)
{
    registry_slot *slot = &r->slots[registry_place(r, descriptor)];
    if (slot->descriptor || ++r->wanted <= REGISTRY_CAPACITY) {
        *slot = (registry_slot){descriptor, data};
    }
}
