// What a host game adds to the engine: actions, conditions and job scores that content uses by
// name, commands of its own, and bytes to save.
//
// Callbacks are part of the simulation. They must give the same answers on every machine, and so
// read only the world, its chunks and their own state block.
#ifndef THORP_HOST_H
#define THORP_HOST_H

#include "thorp/query.h"

enum {
    THORP_ACTION_WALKING = -2, // from thorp_action_walk
    THORP_ACTION_FAIL = -1,
    THORP_ACTION_PASS = 0,
    THORP_ACTION_MAX_STATE = 4096,       // bytes
    THORP_ACTION_MAX_RANGE = 64,         // cells
    THORP_CHUNK_MAX_SIZE = 1 << 28,      // bytes
    THORP_COMMAND_MAX_PAYLOAD = 1 << 16, // bytes
    THORP_SCORE_MAX = 100000,            // cells, either way; more counts as this
    THORP_SCORE_NEVER = INT32_MIN,       // this creature may not take this job
};

// What an action's callbacks receive. It is good for one call.
typedef struct thorp_action_call {
    void *context;
    thorp_world *world; // may be read, and given commands and chunks
    thorp_id creature;
    thorp_id job;                 // the one that the creature holds, or 0
    const thorp_json *parameters; // the action as content wrote it
    // Zeroed at the start and saved with the world, byte for byte. Aligned for any integer.
    void *state;
    thorp_id target; // an order's "on", or else what the job is at, or 0
} thorp_action_call;

// Puts a claim into one of the creature's eight slots, where later actions find it, in place of
// what was there. THORP_ERROR_REFUSED, with the slot left empty, if it cannot be promised.
// A NULL `claim` only empties the slot. `size` is sizeof *claim.
THORP_API thorp_result thorp_action_claim(const thorp_action_call *call, const char *slot,
                                          const thorp_claim *claim, size_t size,
                                          thorp_error *error);
// Sets off for `target`, or with 0 for the cell `to`, and stops `within` that many cells of it, up
// to THORP_ACTION_MAX_RANGE. It takes a slot. Return its answer from the callback: `wake` is then
// called on arrival, or `cancel` if the way is lost. THORP_ACTION_FAIL if there is no way.
THORP_API int32_t thorp_action_walk(const thorp_action_call *call, thorp_id target, thorp_cell to,
                                    int32_t within);

// Start from thorp_action_def_init.
typedef struct thorp_action_def {
    uint32_t size;
    const char *name;
    void *context;
    uint32_t state_size;
    // A save made in the middle of the action opens only under the same version and size.
    int32_t state_version;
    // Each returns THORP_ACTION_PASS, THORP_ACTION_FAIL, the ticks until `wake` is due, or what
    // thorp_action_walk returned. Without `wake`, the action passes after that wait.
    int32_t (*start)(const thorp_action_call *call);
    int32_t (*wake)(const thorp_action_call *call);
    // Optional: the action was cut short by an interrupt, a lost target or the creature's end.
    void (*cancel)(const thorp_action_call *call);
} thorp_action_def;

// `size` is sizeof *def.
THORP_API void thorp_action_def_init(thorp_action_def *def, size_t size);

// Start from thorp_condition_def_init.
typedef struct thorp_condition_def {
    uint32_t size;
    const char *name;
    void *context;
    // May run on several threads at once, and any number of times.
    bool (*holds)(void *context, const thorp_world *world, thorp_id subject,
                  const thorp_json *parameters);
    // Optional: the same answer, with why as a clause in lower case. A death keeps such reasons.
    bool (*explain)(void *context, const thorp_world *world, thorp_id subject,
                    const thorp_json *parameters, char *reason, size_t capacity);
} thorp_condition_def;

// `size` is sizeof *def.
THORP_API void thorp_condition_def_init(thorp_condition_def *def, size_t size);

// Start from thorp_score_def_init.
typedef struct thorp_score_def {
    uint32_t size;
    const char *name;
    void *context;
    // How many cells farther the creature would walk for this job, or THORP_SCORE_NEVER. May run on
    // several threads at once, and any number of times.
    int32_t (*score)(void *context, const thorp_world *world, thorp_id creature, thorp_id job);
} thorp_score_def;

// `size` is sizeof *def.
THORP_API void thorp_score_def_init(thorp_score_def *def, size_t size);

// What a command's callbacks receive. It is good for one call.
typedef struct thorp_command_call {
    void *context;
    int32_t player;
    thorp_id target;        // its "target", which is alive, or 0
    const uint8_t *payload; // its "payload", decoded; a zero byte follows
    size_t payload_size;
    const thorp_json *parameters; // the whole command, with any other keys
} thorp_command_call;

// Start from thorp_command_def_init. With no callbacks, the command's only effect is a
// "host_command" event.
typedef struct thorp_command_def {
    uint32_t size;
    const char *name;
    void *context;
    // Optional: NULL to let it run, or else why not, as a clause that Thorp copies.
    const char *(*check)(const thorp_world *world, const thorp_command_call *call);
    // Optional. Chunks that it sets change at once; commands that it gives run on the next tick.
    void (*run)(thorp_world *world, const thorp_command_call *call);
} thorp_command_def;

// `size` is sizeof *def.
THORP_API void thorp_command_def_init(thorp_command_def *def, size_t size);

// Call these before thorp_rules_finish. The defs are copied. Names match in any letter case, and
// hide those of the engine, so that no later version of Thorp can take one away.
THORP_API thorp_result thorp_rules_add_action(thorp_rules *rules, const thorp_action_def *def,
                                              thorp_error *error);
THORP_API thorp_result thorp_rules_add_condition(thorp_rules *rules, const thorp_condition_def *def,
                                                 thorp_error *error);
THORP_API thorp_result thorp_rules_add_score(thorp_rules *rules, const thorp_score_def *def,
                                             thorp_error *error);
THORP_API thorp_result thorp_rules_add_command(thorp_rules *rules, const thorp_command_def *def,
                                               thorp_error *error);

// Writes {"do":NAME,"payload":HEX}, to give to a world or a session. Works like snprintf.
THORP_API size_t thorp_command_write(const char *name, const void *payload, size_t size,
                                     char *buffer, size_t capacity);

// Named bytes that Thorp saves and digests without reading them. A size of 0 removes the chunk.
// Names that start with "thorp." are reserved for Thorp's own libraries and programs.
THORP_API thorp_result thorp_world_set_chunk(thorp_world *world, const char *name,
                                             const void *bytes, size_t size, thorp_error *error);
// NULL if there is none. The bytes live until the chunk is set again.
THORP_API const void *thorp_world_chunk(const thorp_world *world, const char *name, size_t *size);

#endif
