// Wander and panic: who is hostile to whom, fear, running away, and idling about an origin.
#ifndef THORP_TOWN_PANIC_H
#define THORP_TOWN_PANIC_H

#include "mind/action.h"

enum {
    LOOK_TICKS = 6, // between a threat's looks, while anyone is close
    ANY_FACTION = -1,
};

// All that hostility depends on.
typedef struct camp {
    int32_t kind, faction;
} camp;

typedef struct fear {
    entity_id threat; // the nearest that it has seen; it may be gone
    cell from;        // where that was last seen
    int32_t until;
    int32_t looks; // timer, of a threat or of one who has just arrived
    bool has_arrived;
} fear;

extern const mechanism threat_mechanism, lookout_mechanism, flight_mechanism, wander_mechanism;
extern const timer look_timer;
// `subject` has seen `other`, the nearest threat within its panic radius.
extern const topic topic_threat_seen;

fear *fear_of(const world *w, const creature *c);
// In cell_distance units; 0 for a kind that never panics.
int32_t panic_reach(const world *w, int32_t kind);
// Whether the one frightens the other. Either faction may be ANY_FACTION.
bool is_hostile(const world *w, camp threat, camp victim);
// Whether the one means harm to the other, though that may feel no fear.
bool camps_clash(const world *w, camp threat, camp victim);
// Whether it faces a threat in place of fleeing.
bool creature_stands_ground(const world *w, const creature *c);
// For one that has just become a threat, or come among them.
void lookout_join(world *w, const creature *c);
bool creature_is_threat(const world *w, const creature *c);
void frighten(world *w, creature *c, entity_id threat);
// Behind a door, where nothing outside can frighten or harm it.
bool creature_is_sheltered(const world *w, const creature *c);

// North, east, south or west: away from `threat`, along the axis on which it mainly lies.
int32_t flight_heading(cell threat, cell at);
// If it is running away, it stops and picks its way again.
void flight_turn(world *w, creature *c);

#endif
