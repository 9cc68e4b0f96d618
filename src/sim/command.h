// Reading, checking and running commands, and keeping those that wait for their tick.
#ifndef THORP_SIM_COMMAND_H
#define THORP_SIM_COMMAND_H

#include "kernel/command.h"

enum {
    MOST_EXTRA_KEYS = 24
};

typedef struct command {
    const command_kind *kind;
    const void *args;
    const char *label;
    int64_t host_value; // for what it creates
    int32_t tick;
    int32_t extra_count;
    const extra_keys *extras[MOST_EXTRA_KEYS];
    const void *extra_args[MOST_EXTRA_KEYS];
} command;

extern const mechanism script_mechanism;
// The keys that every entry of a scenario's lists takes, and that every command takes.
extern const shape *const command_entry_shape;
extern const shape *const command_common_shape;

// A reader for commands and scenarios that are meant for `w`.
reader command_reader(const world *w, arena *a, diagnostics *report, bool strict);
// With a `kind` the object is an entry of a scenario's list, and has no "do" or "tick".
bool command_read(reader *r, const json *object, const command_kind *kind, command *out);
// Reports its unknown keys and nothing else, so it needs no world.
void command_check_keys(reader *r, const json *object, const command_kind *kind);
bool command_check(const world *w, const command *c, reasons *why);
// Writes why a command's text would be refused now, if it would.
void command_explain(const world *w, const char *spelling, text *out);
entity_id command_run(world *w, const command *c);
// Like thorp_world_command, but the paths may wait for the last command of the batch.
thorp_result command_give_in_batch(world *w, const char *spelling, bool is_last, thorp_id *made,
                                   thorp_error *error);
// Keeps a scenario's command until `tick`. Commands of one tick run in the order of this call.
void command_defer(world *w, const json *object, int32_t tick);
// The host's or the engine's, or NULL with the nearest name in `nearest`.
const command_kind *command_kind_named(const catalog *all, suggestion *nearest);

extern const mechanism guest_mechanism;
// The kind that an object's "do" names, or NULL after an error.
const command_kind *command_find_kind(reader *r, const json *object);

#endif
