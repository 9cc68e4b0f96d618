// Piles: goods on the ground. Whatever loses its holder ends up in one, so nothing vanishes.
#ifndef THORP_WORLD_PILE_H
#define THORP_WORLD_PILE_H

#include "kernel/world.h"

extern const mechanism pile_mechanism;
extern const channel pile_channel;

// The faction's pile on the open cell nearest to `near`, made if need be; 0 when memory ran out.
// A pile that is still empty on the next tick goes away, unless a stockpile zone needs it.
entity_id pile_near(world *w, cell near, int32_t faction);
// Has it go on the next tick, if it is empty and not needed.
void pile_sweep_soon(world *w, entity_id id);
// Puts a holder's unclaimed goods on the ground at its feet or its entrance.
void pile_spill(world *w, entity_id holder);

#endif
