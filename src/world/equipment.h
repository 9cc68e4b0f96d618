// Equipment: the one item that a creature wears or wields in each place, until it wears out.
// The ledger counts an item as consumed for as long as it is equipped.
#ifndef THORP_WORLD_EQUIPMENT_H
#define THORP_WORLD_EQUIPMENT_H

#include "world/creature.h"
#include "world/lots.h"

extern const section equipment_section;
extern const mechanism equipment_mechanism;

// The item in that place, or 0.
int32_t equipment_item(const world *w, const creature *c, int32_t equipment);
// Puts on a new item, in the place that it names.
void equipment_put_on(world *w, creature *c, int32_t item);
// Puts on what content gives to its kind.
void equipment_put_on_usual(world *w, creature *c);
// Puts on a unit that it carries. What it had on there and is worth keeping goes to its hands.
// False if it has none to spare.
bool equipment_put_on_carried(world *w, creature *c, int32_t item);
// Puts the item in that place into its hands. False if there is none.
bool equipment_take_off(world *w, creature *c, int32_t equipment);
// With its material and its wear by now. The count is 0 if there is none.
lot equipment_lot(const world *w, const creature *c, int32_t equipment);
// Its lot_strength.
int32_t equipment_percent(const world *w, const creature *c, int32_t equipment);
// Counts one bout of work, or one blow, against the item in that place.
void equipment_use(world *w, creature *c, int32_t equipment);

#endif
