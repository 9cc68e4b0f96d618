// Construction: a site is cleared, supplied and worked on, and then closes up without shutting
// anyone in. Demolition runs the other way.
#ifndef THORP_TOWN_CONSTRUCTION_H
#define THORP_TOWN_CONSTRUCTION_H

#include "world/building.h"

extern const mechanism construction_mechanism, sharing_mechanism, lifeline_mechanism;

amount_list construction_cost(const world *w, const building *b);
// Whether haulers bring a site its materials.
void construction_want_materials(world *w, const building *b, bool wanted);
// Whether it asks for nothing until another site has its materials.
bool site_gives_way(const world *w, const building *b);
// Whether all its bouts are done, and it only waits to close up.
bool construction_is_worked_out(const world *w, const building *b);
// Asks those whom making the area solid would shut in to leave. Returns the ticks until the next
// try, or 0 if the way is clear. `cause` is the site or job that would do it.
int64_t construction_clear_the_way(world *w, rect area, entity_id cause);
// Takes a site away, or calls off a demolition.
void construction_cancel(world *w, building *b);
// The type of job that clears a plant away, or 0.
int32_t construction_clear_job(const world *w);

#endif
