// A world: creating it, stepping it, commanding it and hearing what happened.
//
// One thread at a time may use a world. Calls that take a const world change nothing that any
// later result depends on.
#ifndef THORP_WORLD_H
#define THORP_WORLD_H

#include "thorp/rules.h"

typedef struct thorp_world thorp_world;

// Names an entity, and is not reused when it is gone. 0 is none. It is below 2^53, so JSON and
// JavaScript hold it exactly.
typedef uint64_t thorp_id;

// The kinds of entity. Later versions may add more.
enum thorp_entity_kind {
    THORP_CREATURE = 3,
    THORP_BUILDING = 4,
    THORP_PILE = 5,
    THORP_JOB = 6,
    THORP_PLANT = 7,
};

THORP_API int32_t thorp_id_kind(thorp_id id);

// Start from thorp_world_def_init, which lets this struct grow in later versions.
typedef struct thorp_world_def {
    uint32_t size;
    const thorp_rules *rules;
    uint64_t seed;
    // JSON text that gives the map and what stands on it. NULL gives the content's own start.
    const void *scenario;
    size_t scenario_size;
    const char *scenario_path; // names it in messages
    thorp_allocator allocator;
    thorp_tasks tasks;
    // Optional, for the phase times of thorp_world_report. No result depends on it.
    int64_t (*nanoseconds)(void *context);
    void *clock_context;
    // Optional: the host's own map, copied row by row. Each byte is a number in "terrain". The
    // scenario then gives no size, and a NULL one leaves the map empty.
    const uint8_t *terrain;
    int32_t width, height;
    // Optional: the new town's thorp_world_identity. A game gives a random number, so that two
    // towns of one seed are told apart.
    uint64_t identity;
} thorp_world_def;

// `size` is sizeof *def.
THORP_API void thorp_world_def_init(thorp_world_def *def, size_t size);
THORP_API thorp_result thorp_world_create(const thorp_world_def *def, thorp_world **out,
                                          thorp_error *error);
THORP_API void thorp_world_destroy(thorp_world *world);

// After THORP_ERROR_MEMORY from any call that changes it, a world can only be destroyed.
THORP_API thorp_result thorp_world_step(thorp_world *world, int64_t ticks, thorp_error *error);
THORP_API int64_t thorp_world_tick(const thorp_world *world);
THORP_API const thorp_rules *thorp_world_rules(const thorp_world *world);

// Runs a command, such as {"do":"build","type":"barn","at":[4,4]}, at once; `made`, unless NULL,
// receives the entity that it created, or 0. A refused command changes nothing. One given from a
// callback runs at the start of the next tick instead, unless it is set_need, set_attribute,
// add_attribute, set_status or set_host_value.
THORP_API thorp_result thorp_world_command(thorp_world *world, const char *json, thorp_id *made,
                                           thorp_error *error);
// The same, with a "command" or "refused" event that echoes `player` and `sequence`.
THORP_API thorp_result thorp_world_command_as(thorp_world *world, int32_t player, int32_t sequence,
                                              const char *json, thorp_id *made, thorp_error *error);
// Whether a command would run now, and if not, why.
THORP_API thorp_result thorp_world_preview(const thorp_world *world, const char *json,
                                           thorp_error *error);

// Strings are NULL where they do not apply, and live until the next step. thorp_world_events
// gives copies that last.
typedef struct thorp_event {
    int64_t tick;
    const char *type;   // such as "death" or "built"; docs/reference.md lists them
    const char *name;   // the cause, goal or type that it is about
    const char *action; // for action_start and action_end
    const char *detail; // an action's result or a refusal's reason
    thorp_id subject, other;
    thorp_cell at;
    int32_t player, sequence; // for a command
    const char *because;      // a refusal's reason in JSON; see thorp/reasons.h
    int32_t code;             // `type` as a THORP_EVENT_ of thorp/events.h
    int32_t number;           // of `name` in its section of the content, or 0
    int32_t amount;           // how many were crafted
    thorp_rect area;          // where the terrain changed
} thorp_event;

// The events of the last step and of the commands given before it. False when `index`, counted
// from 0, is past the last one. `size` is sizeof *out. Only a step changes this list, so commands
// may be given while it is read.
THORP_API bool thorp_world_event(const thorp_world *world, int32_t index, thorp_event *out,
                                 size_t size);
// The events since the last step, with which the next step's list will begin.
THORP_API bool thorp_world_early_event(const thorp_world *world, int32_t index, thorp_event *out,
                                       size_t size);
// Adds goal_start, goal_end, action_start, action_end and step events for creatures with a label.
// It changes no digest.
THORP_API void thorp_world_trace(thorp_world *world, bool on);
// Compares what townsfolk do with a slow exact oracle, on one thread. Adds "folly" events, and
// their counts to the summary. It changes no digest, and the counts are not saved.
THORP_API void thorp_world_watch(thorp_world *world, bool on);

// A label is the "id" that a scenario or command gave an entity. It outlives the entity.
THORP_API thorp_id thorp_world_find(const thorp_world *world, const char *label);
THORP_API const char *thorp_world_label(const thorp_world *world, thorp_id id);

#endif
