// Hauling: jobs that bring buildings what they want, and take piles to the stores.
// Goods in a store are at rest: no job moves them unless something wants them.
#ifndef THORP_TOWN_HAULING_H
#define THORP_TOWN_HAULING_H

#include "world/board.h"
#include "world/building.h"

// How a finished building is kept supplied.
typedef struct stocking_def {
    amount_list levels; // that it starts with
    int32_t job;        // that its own workers deliver by; 0 leaves it to general labour
    bool at_half;       // deliveries wait until half is gone, so that loads are full
    bool adjustable;    // by the command keep_stock
} stocking_def;

extern const mechanism hauling_mechanism, stocking_mechanism;
extern const job_kind deliver_kind;

// NULL for a site, and for a type without one.
const stocking_def *stocking_of(const world *w, const building *b);
// Sets the level that haulers keep, and puts out at the door what no level accounts for.
void stocking_set_level(world *w, const building *b, int32_t goods, int32_t units);

#endif
