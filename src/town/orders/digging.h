// Digging, and finding the cells that no digging will ever come to.
#ifndef THORP_TOWN_DIGGING_H
#define THORP_TOWN_DIGGING_H

#include "town/orders/orders.h"

extern const mechanism dig_prospect_mechanism;

// The job that waits to dig this cell for a faction, or NULL.
job *dig_job_at(const world *w, cell at, int32_t faction);
// Where a cell will lead once it is dug as ordered.
int32_t dig_leads(const world *w, const job *j);
// The cell that it digs out beneath its own, if it is a channel; else its own.
cell dig_bottom(const world *w, const job *j);

// Says why a job that touches no open ground waits.
void dig_say_buried(const world *w, const job *j, reasons *why);
// Soon the town is told if any of its orders cannot be reached.
void dig_review_soon(world *w);

#endif
