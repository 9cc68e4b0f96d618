// Production: what jobs yield, the limits that stop them, and crafting at a workshop.
#ifndef THORP_TOWN_PRODUCTION_H
#define THORP_TOWN_PRODUCTION_H

#include "world/board.h"
#include "world/building.h"
#include "world/lots.h"

enum {
    MOST_BATCHES = 1000
};

typedef struct recipe_def {
    amount_list inputs;
    int32_t batches;          // for which haulers keep the inputs at hand, and that the vat holds
    int32_t unattended_hours; // from the last bout until the outputs appear
    const lot_filter *chooses;
    int32_t made_of; // the input whose properties the outputs take
    int32_t vessel;  // the input that comes back, filled with the liquid among the outputs
} recipe_def;

extern const mechanism limit_mechanism, recipe_mechanism, crafting_mechanism, source_mechanism;
extern const job_kind craft_kind;

const recipe_def *recipe_def_of(const world *w, int32_t job_type);
bool crafting_vat_has_room(const world *w, entity_id workshop, int32_t job_type, int32_t batches,
                           reasons *why);
// For its type's levels, its standing jobs and its bills.
int32_t crafting_level_needed(const world *w, const building *b, int32_t goods);

// The job type's "outputs".
amount_list production_outputs(const world *w, int32_t job_type);
// False when what the job's workers can reach, with what is being made, meets the limit of every
// one of the outputs, or of a tag that each has.
bool production_is_wanted(const world *w, const job *j, amount_list outputs, reasons *why);
// What this worker gets out of this type of job.
int32_t production_percent(const world *w, const creature *c, int32_t job_type);
// A fraction of a unit becomes the chance of one more, so that small yields feel modifiers too.
int32_t production_units(dice *d, int32_t units, int64_t percent);
// Makes `percent` of the outputs in `holder`.
void production_make(world *w, entity_id maker, entity_id holder, amount_list outputs,
                     int64_t percent);
// Makes the outputs in `holder`, scaled by production_percent.
void production_yield(world *w, const creature *c, int32_t job_type, entity_id holder,
                      amount_list outputs);
// For a job's plan: the bout is worked at this cell, which the slot "target" holds until its end.
// False if no path leads there.
bool production_plan_cell(const seeker *s, cell at, plan *out);

// What a recipe draws from the land (sources.c): a deposit that runs out, or a share of terrain.
bool source_has_more(const world *w, const job *j, reasons *why);
// Takes one batch, and returns the percent of the outputs that the land gives.
int32_t source_draw(world *w, const job *j);

#endif
