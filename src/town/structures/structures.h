// Building cell by cell: the orders and jobs that fill the map's layers, and the buildings through
// which furniture is used.
#ifndef THORP_TOWN_STRUCTURES_H
#define THORP_TOWN_STRUCTURES_H

#include "world/board.h"
#include "world/layers.h"

typedef struct making_def {
    name_list made_of; // items, of which an order chooses one
    int32_t units;
    int32_t job, demolish_job;
    int32_t building; // that stands on it, through which it is slept in, sat on or stocked
} making_def;

extern const section making_section;
extern const mechanism structure_mechanism, structure_work_mechanism, structure_command_mechanism;
extern const job_kind raise_kind, dismantle_kind;

static inline const making_def *making_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &making_section, type);
}

// Whether the ground, the buildings and what is built allow it. Orders do not count.
bool structure_fits(const world *w, int32_t type, cell at, reasons *why);
// It must fit. Call structures_changed afterwards.
void structure_raise(world *w, cell at, structure made);
// With `salvages`, leaves its materials on the ground. Call structures_changed afterwards.
void structure_take_down(world *w, cell at, tier which, bool salvages);
// Tells the map, the other mechanisms and the host.
void structures_changed(world *w, rect area);
// Puts what a structure is made of on the ground.
void structure_salvage(world *w, cell at, structure s);

// Posts the job for an order to build `wanted`, or with no type to demolish, in place of any other
// order. Returns it, or 0 when memory ran out.
entity_id structure_order(world *w, cell at, tier which, structure wanted);
void structure_withdraw_order(world *w, cell at, tier which);

#endif
