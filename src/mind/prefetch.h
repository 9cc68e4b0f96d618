// Asks the processor for memory that a mind is about to need. No result depends on it.
#ifndef THORP_MIND_PREFETCH_H
#define THORP_MIND_PREFETCH_H

#include "mind/mind.h"

// The `prefetch` of the running action's timer.
void prefetch_action(const world *w, entity_id id, int32_t round);
// For working out the answers that follow `now`. `left` counts it too.
void prefetch_planning(const world *w, const answer *now, int32_t left);
// For applying the answers that follow `now`. `left` counts it too.
void prefetch_applying(const world *w, const answer *now, int32_t left);

#endif
