// One turn of the steward: what it knows of the town, and the steps that it takes.
#ifndef THORP_STEWARD_TURN_H
#define THORP_STEWARD_TURN_H

#include "thorp/query.h"
#include "thorp/steward.h"

enum {
    STEWARD_LARGEST_NUMBER = 1000000,
    STEWARD_NAME_SIZE = 256, // a name of content, in quotes
    STEWARD_COMMAND_SIZE = 2 * STEWARD_NAME_SIZE,
};

typedef struct turn {
    const thorp_world *world;
    const thorp_rules *rules;
    const thorp_json *plan;
    const thorp_json *summary;
    int64_t population;
    thorp_steward_courier courier;
    void *context;
    thorp_error *error;
    thorp_result result; // once it is a failure, the rest of the turn does nothing
} turn;

// plan.c

// A whole number of the plan; `fallback` if it is absent or out of range.
int64_t steward_number(const thorp_json *object, const char *key, int64_t fallback);
// The definition that a key names, or 0.
int32_t steward_name(const thorp_rules *rules, const char *section, const thorp_json *entry,
                     const char *key);
// How many an entry asks for, by its "least", "one_per", "each" and "most".
int64_t steward_wanted(const thorp_json *entry, int64_t population);

// steward.c

void steward_send(turn *t, const char *command);
// Zeroed. NULL fails the turn.
void *steward_allocate(turn *t, size_t count, size_t size);

// building.c, site.c

void steward_build(turn *t);
// Writes the command that builds `type` at the best place for `entry`. False if there is none.
bool steward_choose_site(turn *t, const thorp_json *entry, int32_t type, char *command);

#endif
