// What a host game adds to the engine: actions and conditions that goal files use by name.
// Callbacks are part of the simulation, so they must give the same answers on every machine.
#ifndef THORP_HOST_H
#define THORP_HOST_H

#include "thorp/world.h"

enum {
    THORP_ACTION_FAIL = -1,
    THORP_ACTION_PASS = 0,
    THORP_ACTION_MAX_STATE = 4096,
    THORP_CHUNK_MAX_SIZE = 1 << 28,
    THORP_SCORE_MAX = 100000,
    THORP_SCORE_NEVER = INT32_MIN,
};

typedef struct thorp_action_call {
    void *context;
    thorp_world *world; // may be read, and given commands
    thorp_id creature;
    thorp_id job;                 // the one that the creature holds, or 0
    const thorp_json *parameters; // the action as content wrote it
    // Zeroed at the start and saved with the world, byte for byte. Aligned for any integer.
    void *state;
} thorp_action_call;

// Zero the struct, then set `size` to its sizeof.
typedef struct thorp_action_def {
    uint32_t size;
    const char *name;
    void *context;
    uint32_t state_size;
    // A save made in the middle of the action opens only under the same version.
    int32_t state_version;
    // Each returns THORP_ACTION_PASS, THORP_ACTION_FAIL, or the ticks until `wake` is due.
    // Without `wake`, the action passes after that wait.
    int32_t (*start)(const thorp_action_call *call);
    int32_t (*wake)(const thorp_action_call *call);
    // Optional: the action was cut short by an interrupt, a lost target or the creature's end.
    void (*cancel)(const thorp_action_call *call);
} thorp_action_def;

typedef struct thorp_condition_def {
    uint32_t size;
    const char *name;
    void *context;
    // May run on several threads at once, and any number of times.
    bool (*holds)(void *context, const thorp_world *world, thorp_id subject,
                  const thorp_json *parameters);
} thorp_condition_def;

// Call these before thorp_rules_finish. The defs are copied.
THORP_API thorp_result thorp_rules_add_action(thorp_rules *rules, const thorp_action_def *def,
                                              thorp_error *error);
THORP_API thorp_result thorp_rules_add_condition(thorp_rules *rules, const thorp_condition_def *def,
                                                 thorp_error *error);

// Named bytes that Thorp saves and digests without reading them. A size of 0 removes the chunk.
THORP_API thorp_result thorp_world_set_chunk(thorp_world *world, const char *name,
                                             const void *bytes, size_t size, thorp_error *error);
// NULL if there is none. The bytes live until the chunk is set again.
THORP_API const void *thorp_world_chunk(const thorp_world *world, const char *name, size_t *size);

#endif
