// The player's orders for general work: roads and bridges, digging, clearing, priorities and
// cancelling.
#ifndef THORP_TOWN_ORDERS_H
#define THORP_TOWN_ORDERS_H

#include "world/board.h"

extern const mechanism road_mechanism, digging_mechanism, order_mechanism;
// The cells that wait to be paved, and to be dug: their jobs.
extern const channel roadworks_channel, digging_channel;

// The terrain that a type of job leaves.
int32_t job_type_lays(const rules *r, int32_t type);
// Takes out what grows on the cell of a job that is done.
void job_uproot(world *w, const creature *c, const job *j);

// Whether an order may cover this many cells. The limit keeps one command from stalling a tick.
bool order_fits(rect area, int32_t most_cells, reasons *why);

// Visits the jobs in `area` that were posted, or that are to clear, pave or dig it, as index_visit
// does.
void orders_visit(const world *w, rect area, void (*visit)(void *context, entity_id id),
                  void *context);

#endif
