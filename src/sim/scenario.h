// Scenarios: making a new world from JSON.
#ifndef THORP_SIM_SCENARIO_H
#define THORP_SIM_SCENARIO_H

#include "kernel/world.h"

extern const mechanism scenario_mechanism;
extern const shape *const scenario_shape;
extern const section new_town_section, party_section;

// Each of the content's switches is a key of a scenario too. This reads them into an array of bool,
// by their numbers. It has no keys if memory ran out.
shape scenario_switches(reader *r);
void start_lint(reader *r);

// Builds the world of def->scenario, or of the content's own start. Every mistake goes to `report`.
thorp_result scenario_build(const thorp_world_def *def, diagnostics *report, world **out,
                            thorp_error *error);

#endif
