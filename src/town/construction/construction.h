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
// Takes a site away, or calls off a demolition.
void construction_cancel(world *w, building *b);
int32_t construction_make_way_goal(const world *w);
// The type of job that clears a plant away, or 0.
int32_t construction_clear_job(const world *w);

#endif
