// Filling a load. One who picks up less than it could carry goes on to the piles nearby.
#ifndef THORP_MIND_GATHERING_H
#define THORP_MIND_GATHERING_H

#include "world/search.h"

extern const mechanism gathering_mechanism;

// The percent of `load` units that lie in the holder, or can be gathered round it.
int32_t gathering_share(const seeker *s, entity_id holder, int32_t item, int32_t load);
// Whether those who are bound for the piles round this one will have room for it too.
bool gathering_will_take(const world *w, const creature *asker, entity_id pile, int32_t item);
// How many more of the item it could carry and has a place for.
int32_t gathering_spare(const world *w, const creature *c, int32_t item);
// Claims more for its load, in `slot`, and sets out for it. False if nothing is near.
bool gathering_go_on(world *w, creature *c, int32_t slot);

#endif
