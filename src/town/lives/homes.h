// Homes: one family to a house. A family is an adult, a partner, and the minors in their care.
#ifndef THORP_TOWN_HOMES_H
#define THORP_TOWN_HOMES_H

#include "world/creature.h"

extern const mechanism home_mechanism;

// Working houses at their doors, under these keys.
extern const channel house_channel;
enum {
    HOUSE_ANY,
    HOUSE_FREE,      // no adult lives in it
    HOUSE_WITH_ROOM, // an adult does, and it is not full
    HOUSE_KEYS,
};

// Whether it is the oldest adult of its home, or that one's partner.
bool home_is_kept_by(const world *w, const creature *c);
// Counts the unborn as living there already.
bool home_has_room(const world *w, entity_id house, int32_t more);
// Counts the unborn too.
int32_t family_size(const world *w, const creature *c);
void family_move(world *w, creature *c, entity_id house);

#endif
