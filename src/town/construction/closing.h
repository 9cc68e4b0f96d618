// Making ground solid without shutting anyone in, or cutting off another site.
#ifndef THORP_TOWN_CLOSING_H
#define THORP_TOWN_CLOSING_H

#include "world/building.h"
#include "world/creature.h"

enum {
    CLOSING_TRIES_PER_HOUR = 16
};

// Asks those whom it would shut in to leave. Returns the ticks until the next try, or 0 if the way
// is clear. `cause` is the site or job that would do it.
int64_t closing_clear_the_way(world *w, rect area, entity_id cause);
// Moves a worker who stands on `area` one step off it, to the town's side.
void closing_step_aside(world *w, creature *c, rect area);
// For a site or wall whose work is done.
void closing_say_why_open(const world *w, rect area, entity_id cause, heap *h, reasons *why);

#endif
