// What a host game adds to the engine.
#ifndef THORP_SIM_HOST_HOST_H
#define THORP_SIM_HOST_HOST_H

#include "base/def.h"
#include "kernel/border.h"
#include "kernel/command.h"
#include "mind/action.h"
#include "thorp/host.h"

extern const mechanism host_action_mechanism, request_mechanism, steering_mechanism,
    host_value_mechanism;

// Registering (register.c).

// Any list of the host's descriptors in a catalog. Each descriptor begins with its name.
#define HOST_LIST(list) (list).items, (list).count
// The descriptor of that name, or NULL with the nearest name in `nearest`.
const void *host_find(const void *items, int32_t count, suggestion *nearest);

// Checks that `name` can join a list, then replaces it by a copy and returns zeroed room for the
// descriptor. NULL on failure, with *result set.
void *host_admit(thorp_rules *set, const void *items, int32_t count, const char *noun,
                 const char **name, size_t size, thorp_result *result, thorp_error *error);

// If unfinished rules failed because a save's content uses what the host has not registered, puts
// that into words.
void host_explain_missing(const thorp_rules *set, thorp_error *error);

// Tells a host's command who gave it. Does nothing for one of the engine's.
void host_command_note_player(const command_kind *kind, const void *args, int32_t player);

// Two hexadecimal digits for each byte, with no zero after them.
void host_write_hex(const uint8_t *bytes, size_t size, char *digits);
// The bytes that such text spells, in the reader's arena, with a zero byte after them.
const uint8_t *host_read_hex(reader *r, const json *value, size_t *size);

// A value as JSON text that lives as long as the events.
const char *host_event_json(world *w, const json *value);

// For KEY_CUSTOM: a whole number or its digits in quotes, signed or not, into an int64_t.
void read_host_value(reader *r, const json *value, void *out);

// The creature of a call that is under way, or NULL.
creature *host_action_creature(const thorp_action_call *call);

// The walks of a host's actions (action_walk.c).
bool host_walk_is_pending(const world *w, const creature *c);
// Passes on arrival, fails without a way, and otherwise walks on.
outcome host_walk_resume(world *w, creature *c);
void host_walk_forget(world *w, creature *c);

// What a creature's running goal is about: an order's target, or else its job's; or 0.
entity_id host_target_of(const world *w, const creature *c);

#endif
