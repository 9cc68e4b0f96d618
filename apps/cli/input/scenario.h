// A scenario file, and those of its keys that say how to run it. The core reads the others.
#ifndef THORP_CLI_SCENARIO_H
#define THORP_CLI_SCENARIO_H

#include "support/findings.h"

enum {
    DEFAULT_SEED = 1
};

typedef struct expectation {
    int64_t tick;
    const thorp_json *claim;
} expectation;

// One with no path stands for the stock town.
typedef struct scenario {
    const char *path;
    thorp_bytes bytes;
    thorp_json *root; // NULL also for bad syntax, which the core's check reports
    char **mods;      // relative to the working folder
    size_t mod_count;
    expectation *expectations; // by tick, and then as listed
    size_t expectation_count;
    bool without_base, steward;
    uint64_t seed;
} scenario;

// Returns an exit status. Mistakes in the file do not fail it: they join `found`.
int scenario_read(scenario *s, const char *path, findings *found);
void scenario_free(scenario *s);

// For a scenario whose map and script are not used: notes only its unknown keys.
void scenario_check_keys(const scenario *s, thorp_rules *rules, findings *found);
// Gives `def` the scenario's text and seed.
void scenario_describe(const scenario *s, thorp_world_def *def);
bool scenario_has_generated_map(const scenario *s);
// Tells a scenario from a file of content.
bool is_scenario(const thorp_json *root);
// Its "days", or else enough whole days for its commands and expectations after tick `now`.
int64_t scenario_ticks(const scenario *s, int64_t now, int32_t ticks_per_day);

#endif
