// Matching. The nearest who waits for work is called to a new job. One whose taker has far to go
// stays on offer to anyone who is much nearer.
#ifndef THORP_MIND_RELIEF_H
#define THORP_MIND_RELIEF_H

#include "world/board.h"

extern const mechanism relief_mechanism;
// By farness: creatures, at the first stops of their jobs.
extern const channel far_taker_channel;

// Whether it has looked for a job, found none, and idles.
void relief_await_work(world *w, const creature *c, bool waits);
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
