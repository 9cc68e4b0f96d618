// Filters: goods that one store has been told not to take. What it holds of them can still be used,
// and counts as lying loose.
#ifndef THORP_WORLD_GOODS_FILTERS_H
#define THORP_WORLD_GOODS_FILTERS_H

#include "kernel/world.h"

extern const mechanism filter_mechanism;
// `subject`, a store, has begun or ceased to take the item `name`.
extern const topic topic_filter_changed;

// Whether any store refuses the item.
bool filter_is_in_use(const world *w, int32_t item);
bool filter_refuses(const world *w, entity_id holder, int32_t item);

#endif
