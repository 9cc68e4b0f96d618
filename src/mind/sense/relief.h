// Matching. A job whose taker has far to go stays on offer to anyone who is much nearer, and the
// nearest idler is told of it at once.
#ifndef THORP_MIND_SENSE_RELIEF_H
#define THORP_MIND_SENSE_RELIEF_H

#include "world/board.h"

extern const mechanism relief_mechanism;
// Creatures, at the first stops of their jobs.
extern const channel far_taker_channel;

// It has just taken the plan's job.
void relief_offer(world *w, const creature *c, const plan *p);
void relief_withdraw(world *w, const creature *c);
// Puts a far taker's job in the plan, if that is better than the job, if any, that is `found`
// there.
bool relief_find(const seeker *s, const job_wish *wish, bool found, plan *out);
bool relief_still_stands(const world *w, const plan *p);
// Whether the seeker is much nearer to `stop` than the creature that is on its way there.
bool relief_is_due(const seeker *s, const creature *taker, cell stop, int32_t least_cells);

#endif
