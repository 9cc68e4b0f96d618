// What `run` and `sweep` both take from their arguments: a scenario, mods and a length.
#ifndef THORP_CLI_SETUP_H
#define THORP_CLI_SETUP_H

#include "input/load.h"
#include "support/command.h"

// clang-format off
#define SETUP_OPTIONS                                                                              \
    {"--ticks", "N", "run for N ticks"},                                                           \
    {"--days", "N", "run for N days, such as 3 or 0.5"},                                           \
    {"--years", "N", "run for N years"},                                                           \
    {"--mod", "PATH", "apply a mod folder or JSON file; repeat it for several"},                   \
    {"--audit", NULL, "check the world's invariants every game hour, and count follies"}, \
    {"--follies", NULL, "count follies, and name each one as it happens"},                             \
    {"--vanilla", NULL, "run without the steward and without plugins"}
// clang-format on

typedef struct setup {
    scenario scenario;
    findings found; // the scenario's mistakes, which load_rules prints
    rules_recipe recipe;
    const char **mods;
    const char *length_option; // NULL if none was given
    double length;
} setup;

// Returns an exit status. Free it even after a failure, and do not move it.
int setup_read(setup *s, const arguments *given);
void setup_free(setup *s);

// The tick at which a run of this world ends. False after a complaint.
bool setup_last_tick(const setup *s, const thorp_world *world, int64_t *out);

#endif
