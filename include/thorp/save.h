// Saves, digests and self-checks. A save is bytes: the same on every machine, with its content.
#ifndef THORP_SAVE_H
#define THORP_SAVE_H

#include "thorp/world.h"

enum {
    THORP_SAVE_MAX_SIZE = 1 << 30 // bytes, uncompressed
};

// It rises whenever the same state and commands can lead to a different state.
THORP_API int32_t thorp_simulation_version(void);
// Equal worlds have equal digests, on every machine, within one simulation version.
THORP_API uint64_t thorp_world_digest(const thorp_world *world);
// A digest of one slice of the world, which takes a few milliseconds however large that is.
// Successive values of `turn` go round the slices, and a small world is a single slice.
THORP_API uint64_t thorp_world_digest_slice(const thorp_world *world, uint64_t turn);

// Tells a town from all others, through every save, load, reload and room. It is in no digest.
// Unless its def gave one, it comes from the founding state, so towns founded alike share it.
THORP_API uint64_t thorp_world_identity(const thorp_world *world);

THORP_API thorp_result thorp_world_save(const thorp_world *world, thorp_bytes *out,
                                        thorp_error *error);

// Adds the content that a save carries to unfinished rules, so that it opens with no mod folder.
THORP_API thorp_result thorp_rules_add_save(thorp_rules *rules, const void *save, size_t size,
                                            thorp_error *error);
// Continues a saved world under def->rules. Its seed, scenario and identity are not used.
// Under other content than the save's, things are matched by name and by mods' rename tables. If
// anything would be dropped, the result is THORP_ERROR_CONTENT and the message lists it.
THORP_API thorp_result thorp_world_load(const thorp_world_def *def, const void *save, size_t size,
                                        thorp_world **out, thorp_error *error);
// The same, but it goes ahead, and `dropped` receives a line for each name that it had to drop,
// and for each of the save's mods that the rules lack.
// Entities of a lost type are removed; lost terrain becomes the first of the new content.
THORP_API thorp_result thorp_world_load_dropping(const thorp_world_def *def, const void *save,
                                                 size_t size, thorp_world **out,
                                                 thorp_bytes *dropped, thorp_error *error);

// A copy of a running world under other rules, as a save and a load would give. `world` is left as
// it was, so after a failure the game can go on with it.
THORP_API thorp_result thorp_world_reload(const thorp_world *world, const thorp_rules *rules,
                                          thorp_world **out, thorp_error *error);

typedef struct thorp_save_facts {
    uint64_t identity; // as thorp_world_identity gives it after a load
    uint64_t seed;
    int64_t tick;
} thorp_save_facts;

// These read a save without rules. `allocator` may be NULL.
// Which town it holds, and how far on. `out_size` is sizeof *out.
THORP_API thorp_result thorp_save_describe(const thorp_allocator *allocator, const void *save,
                                           size_t size, thorp_save_facts *out, size_t out_size,
                                           thorp_error *error);
// A copy of one of the host's chunks, or THORP_ERROR_NOT_FOUND.
THORP_API thorp_result thorp_save_chunk(const thorp_allocator *allocator, const void *save,
                                        size_t size, const char *name, thorp_bytes *out,
                                        thorp_error *error);
// All that the save holds, as one JSON object with a line per entity. Zeroes are left out.
THORP_API thorp_result thorp_save_dump(const thorp_allocator *allocator, const void *save,
                                       size_t size, thorp_bytes *json, thorp_error *error);
// A line for each of the first `max_lines` differences; none for equal saves.
THORP_API thorp_result thorp_save_diff(const thorp_allocator *allocator, const void *a,
                                       size_t a_size, const void *b, size_t b_size,
                                       int32_t max_lines, thorp_bytes *lines, thorp_error *error);

// Checks conservation of goods, claims, wake-ups, liveness, and every index against a fresh
// rebuild. THORP_ERROR_CHECK names the first fault. It costs about a save and a load.
THORP_API thorp_result thorp_world_audit(const thorp_world *world, thorp_error *error);
// THORP_OK for equal worlds; THORP_ERROR_CHECK names the first entity and field that differ.
THORP_API thorp_result thorp_world_compare(const thorp_world *a, const thorp_world *b,
                                           thorp_error *error);

#endif
