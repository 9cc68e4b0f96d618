// Commands: the only way in which a world changes from outside. Each is checked before it runs.
#ifndef THORP_KERNEL_COMMAND_H
#define THORP_KERNEL_COMMAND_H

#include "kernel/world.h"

typedef struct command_kind {
    const char *name;
    const shape *shape; // its readers get the world as their context
    // ENTITY_CREATURE or ENTITY_BUILDING if it also takes the mechanisms' extra keys for one.
    entity_kind extra_keys_of;
    // It only sets a value, so a callback's need not wait: the next callback then reads the result.
    bool at_once;
    // It edits the map and asks nothing of the path tables.
    bool only_edits;
    // Its "id" may be in use, and then names what it changes.
    bool amends;
    // Optional. Says why not.
    bool (*check)(const world *w, const void *args, reasons *why);
    // Cannot be refused. Returns what it created, or 0.
    entity_id (*run)(world *w, const void *args);
} command_kind;

// An entity that a command names by label or number. It may be gone, or not made yet.
typedef struct target {
    entity_id id;
    const char *spelling; // NULL when the key is absent
} target;

// For KEY_CUSTOM.
void read_target(reader *r, const json *value, void *out);
#define KEY_TARGET(record, member, is_required)                                                    \
    KEY(record, member, KEY_CUSTOM, .read = read_target, .required = (is_required))

// For a command whose only key is "target"; its arguments are that target.
extern const shape target_shape;

// Whether it is alive and of one of `kinds`, a set such as ON(CREATURE).
bool target_check(const world *w, target t, uint32_t kinds, reasons *why);

#endif
