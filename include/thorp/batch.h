// Batches: commands written value by value instead of as JSON, and run many in one call.
//
//   thorp_batch_begin(batch, "spawn");
//   thorp_batch_cell(batch, "at", (thorp_cell){4, 4});
//   thorp_batch_end(batch, &error);
//   thorp_world_run_batch(world, batch, &error);
//
// A batch belongs to no world, and copies what it is given.
#ifndef THORP_BATCH_H
#define THORP_BATCH_H

#include "thorp/world.h"

typedef struct thorp_batch thorp_batch;

// `allocator` may be NULL.
THORP_API thorp_result thorp_batch_create(const thorp_allocator *allocator, thorp_batch **out,
                                          thorp_error *error);
THORP_API void thorp_batch_destroy(thorp_batch *batch);
// Forgets its commands and their outcomes.
THORP_API void thorp_batch_clear(thorp_batch *batch);
THORP_API int32_t thorp_batch_count(const thorp_batch *batch);

// Starts a command of the engine or the host, and drops one that was not ended.
THORP_API void thorp_batch_begin(thorp_batch *batch, const char *command);
// Adds the command to the batch. If the calls since thorp_batch_begin made no sense, it says so and
// adds nothing. Names and ranges are checked when the command runs.
THORP_API thorp_result thorp_batch_end(thorp_batch *batch, thorp_error *error);

// A whole number, or an entity's id. In this call and the rest, `key` is NULL inside a list.
THORP_API void thorp_batch_integer(thorp_batch *batch, const char *key, int64_t value);
// A number that may have a fraction. `key` is NULL inside a list.
THORP_API void thorp_batch_decimal(thorp_batch *batch, const char *key, int64_t millionths);
// `key` is NULL inside a list.
THORP_API void thorp_batch_bool(thorp_batch *batch, const char *key, bool value);
// A name, a label, one of the engine's words or any text. `key` is NULL inside a list.
THORP_API void thorp_batch_text(thorp_batch *batch, const char *key, const char *text);
// A cell or a size. `key` is NULL inside a list.
THORP_API void thorp_batch_cell(thorp_batch *batch, const char *key, thorp_cell cell);
// `key` is NULL inside a list.
THORP_API void thorp_batch_rect(thorp_batch *batch, const char *key, thorp_rect rect);
// For the "payload" of a host's command. `key` is NULL inside a list.
THORP_API void thorp_batch_bytes(thorp_batch *batch, const char *key, const void *bytes,
                                 size_t size);
// The values up to thorp_batch_close form a list. `key` is NULL inside a list.
THORP_API void thorp_batch_open_list(thorp_batch *batch, const char *key);
// Likewise for a map, whose keys are names, as in "stock". `key` is NULL inside a list.
THORP_API void thorp_batch_open_map(thorp_batch *batch, const char *key);
THORP_API void thorp_batch_close(thorp_batch *batch);

// Gives each command in turn, as thorp_world_command would. One that is refused does not stop the
// rest; the result and message are those of the first. A run of `paint` and `place` shares one
// rebuilding of the paths. The batch keeps its commands.
THORP_API thorp_result thorp_world_run_batch(thorp_world *world, thorp_batch *batch,
                                             thorp_error *error);

// The strings live until the batch is cleared or run again.
typedef struct thorp_batch_entry {
    const char *json;    // the command, for a session or thorp_world_preview
    const char *refusal; // why its last run was refused, or NULL
    thorp_id made;       // what its last run created, or 0
} thorp_batch_entry;

// False when `index`, counted from 0, is past the last command. `size` is sizeof *out.
THORP_API bool thorp_batch_describe(const thorp_batch *batch, int32_t index, thorp_batch_entry *out,
                                    size_t size);

#endif
