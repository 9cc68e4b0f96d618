// What cannot be reached costs nothing until its region changes. An outlook is a region as one
// faction and movement class see it. A search that had to pass over much has the sectors written
// off in which its outlook can use nothing. This is a cache: it changes no answer.
#ifndef THORP_WORLD_OUTLOOK_H
#define THORP_WORLD_OUTLOOK_H

#include "world/search.h"

extern const mechanism outlook_mechanism;

// The seeker's bit for nearest_query.outlook, or 0 if nothing is written off for it.
uint32_t outlook_of(const seeker *s);
// A radius that holds all that a penned-in seeker can use, or 0.
int32_t outlook_pen(const seeker *s, const channel *c);
// Not while other threads plan.
void outlook_learn(world *w, const lesson *given);

#endif
