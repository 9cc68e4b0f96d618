// Wander and panic: who is hostile to whom, fear, running away, and idling about an origin.
#ifndef THORP_TOWN_PANIC_H
#define THORP_TOWN_PANIC_H

#include "mind/action.h"

typedef struct fear {
    entity_id threat; // the nearest that it has seen; it may be gone
    cell from;        // where that was last seen
    int32_t until;
    int32_t looks; // timer, of a creature that is itself a threat
} fear;

extern const mechanism threat_mechanism, flight_mechanism, wander_mechanism;

const fear *fear_of(const world *w, const creature *c);
// In cell_distance units; 0 for a kind that never panics.
int32_t panic_reach(const world *w, int32_t kind);
// Behind a door, where nothing outside can frighten or harm it.
bool creature_is_sheltered(const world *w, const creature *c);

// North, east, south or west: away from `threat`, along the axis on which it mainly lies.
int32_t flight_heading(cell threat, cell at);
// If it is running away, it stops and picks its way again.
void flight_turn(world *w, creature *c);

#endif
