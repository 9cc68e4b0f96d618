// Production: what jobs yield, the limits that stop them, and crafting at a workshop.
#ifndef THORP_TOWN_PRODUCTION_H
#define THORP_TOWN_PRODUCTION_H

#include "world/board.h"

extern const mechanism limit_mechanism, crafting_mechanism;

// False when the town holds its limit of every one of the outputs, or of a tag that each has.
bool production_is_wanted(const world *w, amount_list outputs, text *why);
// Makes the outputs in `holder`, scaled by what the job type says of this worker.
void production_yield(world *w, const creature *c, int32_t job_type, entity_id holder,
                      amount_list outputs);

#endif
