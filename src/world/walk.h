// Walking. A walker wakes once per leg of its route; in between, its place is worked out on demand.
#ifndef THORP_WORLD_WALK_H
#define THORP_WORLD_WALK_H

#include "world/creature.h"

enum {
    WALK_LEG = 16,
    ROUTE_STEPS = 256, // a longer way is planned again when these run out
};

// Saved, since an edit may move the portals that it was planned through.
typedef struct route {
    int32_t length;
    uint8_t steps[ROUTE_STEPS]; // directions
} route;

typedef struct gait {
    cell at, next;
    int32_t facing;
    int32_t stride; // from 0 to 255 of the way to `next`
} gait;

extern const mechanism walk_mechanism;
// `subject` stands still: at the end of its route, or because the map changed under it.
extern const topic topic_walk_ended;
// `subject` was put somewhere else.
extern const topic topic_displaced;

// The route starts where the creature stands.
void walk_begin(world *w, creature *c, const route *r);
// The same as a solo. False, with nothing changed, if it takes more.
bool walk_begin_solo(const world *w, const creature *c, const route *r, solo *out);
// Stops in the cell that it is in, and announces nothing.
void walk_stop(world *w, creature *c);
void walk_teleport(world *w, creature *c, cell to);
// Asks for what entity_position reads of a creature.
void walk_prefetch(const world *w, entity_id id);
bool walk_is_under_way(const world *w, const creature *c);
// For a steered creature that is under way: the host has brought it to this open cell.
void walk_follow_host(world *w, creature *c, cell at);
// Where the host is to take a steered creature, or its own cell.
cell walk_bound_for(const world *w, const creature *c);

// How long a way of this path cost takes it.
int64_t walk_ticks(const world *w, const creature *c, int64_t cost);

gait walk_gait(const world *w, const creature *c);
// Returns how many cells of its route lie ahead, and writes the first `capacity`.
int32_t walk_cells_ahead(const world *w, const creature *c, cell *out, int32_t capacity);
// The cell of any live entity.
cell entity_position(const world *w, entity_id id);

// Quicker than asking for its position.
bool creature_is_within(const world *w, const creature *c, rect area);
// Appends the creatures that are in `area` right now, by id.
void creatures_within(world *w, rect area, id_list *out);

// For tracing: emits a step event if the creature enters a cell at this tick.
void walk_trace(world *w, const creature *c);

#endif
