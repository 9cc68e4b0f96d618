// Equipment: the one item that a creature wears or wields in each place, until it wears out.
// The ledger counts an item as consumed when it is equipped.
#ifndef THORP_WORLD_EQUIPMENT_H
#define THORP_WORLD_EQUIPMENT_H

#include "world/creature.h"

extern const section equipment_section;
extern const mechanism equipment_mechanism;

// The item in that place, or 0.
int32_t equipment_item(const world *w, const creature *c, int32_t equipment);
// Puts on a new item, in the place that it names.
void equipment_put_on(world *w, creature *c, int32_t item);
// Counts one bout of work against the item in that place.
void equipment_use(world *w, creature *c, int32_t equipment);

#endif
