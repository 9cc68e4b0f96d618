// Hauling: jobs that bring buildings what they want, and take piles to the stores.
// Goods in a store are at rest: no job moves them unless something wants them, the store's filter
// refuses them, or a stockpile zone of a higher priority has room.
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

extern const mechanism hauling_mechanism, stocking_mechanism, scarcity_mechanism;
extern const job_kind deliver_kind;

// NULL for a site, and for a type without one.
const stocking_def *stocking_of(const world *w, const building *b);
// Sets the level that haulers keep, and puts out at the door what no level accounts for.
void stocking_set_level(world *w, const building *b, int32_t goods, int32_t units);
// Likewise for one item.
void stocking_put_out_surplus(world *w, const building *b, int32_t item);

// How many of an item the buildings and jobs that the seeker can reach lack, up to `most`.
int32_t hauling_unmet(const seeker *s, int32_t item, int32_t most);

// Whether this is a delivery to a site, of goods of which the town has too few for all that want
// them.
bool scarcity_applies(const world *w, const job *delivery);
// The delivery that should be made in its place, or itself.
const job *scarcity_redirect(const seeker *s, const job *delivery);

#endif
