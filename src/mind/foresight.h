// Looking ahead: whether a walker would live through an errand.
#ifndef THORP_MIND_FORESIGHT_H
#define THORP_MIND_FORESIGHT_H

#include "world/search.h"

// Makes the seeker careful, unless a goal of this priority is its own need and cannot wait.
void foresight_grant(seeker *s, int32_t priority);
// For seeker.lasts. It may set the plan's `provision`, and says why it declines.
bool foresight_lasts(const seeker *s, plan *errand);
// The same for a walk of `cells` steps that ends at `to`.
bool foresight_lasts_walk(const seeker *s, cell to, int32_t cells, plan *out);
// Ends the running goal, and has it run `goal` next.
void foresight_provision(world *w, creature *c, int32_t goal);

typedef struct remedy {
    int32_t goal; // 0 if there is none
    int32_t walk;
} remedy;

// The nearest place where one of the creature's goals would meet the need, from where the seeker
// is.
remedy foresight_remedy(const seeker *s, int32_t need);

#endif
