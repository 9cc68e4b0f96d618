// The world itself, and the lookups that every mechanism uses.
#ifndef THORP_KERNEL_WORLD_H
#define THORP_KERNEL_WORLD_H

#include "kernel/grid.h"
#include "kernel/index.h"
#include "kernel/links.h"
#include "kernel/timers.h"

#include <assert.h>

// Work counted since the world was created or loaded. It is not state, and no result reads it.
typedef struct work_counts {
    int64_t wakes, plans, routes, rankings, listings, path_cells;
    int64_t looks; // at a creature or a cell, by threats, fires and sites that are about to close
    int64_t solos; // wake-ups and answers that needed nothing more
} work_counts;

typedef enum phase {
    PHASE_WAKE,
    PHASE_MAP,
    PHASE_PLAN,
    PHASE_APPLY,
    PHASE_COUNT,
} phase;

struct thorp_world {
    // These two, map.terrain and the pools are the whole saved state.
    uint64_t seed;
    int32_t tick;
    map map;
    pool pools[ENTITY_KINDS];

    heap heap;
    const rules *rules;
    const catalog *catalog;
    thorp_world_def def; // without its scenario

    registry registry;
    arena arena;                  // what the registry points to
    VECTOR(table_layout) layouts; // entity_table, then the mechanisms' in order
    field_places relations, timers;
    VECTOR(struct channel_data *) channels;
    VECTOR(struct key_index *) marked_keys; // those with parts written off
    bool index_is_batching;
    link_map links;
    wheel wheel;

    // The list of the last step, and after it what commands have added since.
    VECTOR(thorp_event) events;
    int32_t step_events;
    arena step_texts, event_texts;
    bool tracing;
    bool watching; // for follies
    bool stepping;
    bool shared_out;      // other threads may be reading
    bool content_changed; // for `restore`: topic_content_changed will follow
    bool restoring;       // nothing is announced while a load rebuilds the indexes

    // Set by a `restore` that refuses a sound save. Its `problem` is then the whole message.
    thorp_result refusal;

    // Optional: runs planning that uses threads. If false, the answers hung on the threads' order
    // and must be worked out again on one.
    bool (*try_threads)(world *w, void (*work)(world *w));

    work_counts counts;
    int64_t phase_nanoseconds[PHASE_COUNT];
    int64_t phase_began;
};

// An empty world with no map and no entities, not even the town.
thorp_result world_create(const thorp_world_def *def, const rules *r, world **out,
                          thorp_error *error);
void world_destroy(world *w);
// Rebuilds all that is derived, once a load has filled in the map and the pools. False with
// `problem` written if the state is not sound, or with heap.failed set.
bool world_restore(world *w, text *problem);

void world_announce(world *w, const topic *t, notice n);
// False if announcing it would change nothing.
bool world_cares(const world *w, const topic *t, notice n);
// The content differs from that which the world was saved with. Heard after world_restore.
extern const topic topic_content_changed;

// Adds an event for the host, at this tick. Its strings must outlive the step: constants, names
// from the rules, or copies from world_event_text.
void world_emit(world *w, thorp_event event);
// The same, with what was said in `why` as its `because`, and in English as its `detail`.
void world_emit_explained(world *w, thorp_event event, reasons *why);
// The last of w->events is new. Tracing adds events, so listeners must pick them by type.
extern const topic topic_emitted;
// Whether events of a type hang on tracing or on the host, and so must never reach the state.
bool event_depends_on_host(const char *type);
const char *world_event_text(world *w, const char *string);
// Makes all events so far the list of the last step, which stays as it is until it expires.
void world_publish_events(world *w);
void world_expire_events(world *w);

// Charges the time since the last call to `ended`, or to nothing if that is PHASE_COUNT.
void world_end_phase(world *w, phase ended);

static inline void *world_cache(const world *w, const mechanism *m)
{
    return registry_get(&w->registry, m);
}

// Random numbers of one entity for one purpose at this tick. Asking again gives the same ones.
static inline dice world_dice(const world *w, entity_id id, const char *purpose)
{
    return (dice){.key = hash_word(hash_mix(hash_mix(w->seed, id), (uint64_t)w->tick), purpose)};
}

// The block in a slot below generations.count, live or not.
static inline entity *pool_block(const pool *p, int32_t slot)
{
    assert(slot >= 0 && slot < p->generations.count);
    void *block = p->pages.items[slot / POOL_PAGE] + (size_t)(slot % POOL_PAGE) * p->block_size;
    return block;
}

// For an entity that has existed. In a large town nearly every entity is out of the cache when its
// turn comes, so loops ask for the next few ahead of time.
static inline void entity_prefetch(const world *w, entity_id id)
{
    const pool *p = &w->pools[id_kind(id)];
    const char *block = (const char *)pool_block(p, id_slot(id));
    for (int32_t offset = 0; offset < p->hot_size; offset += CACHE_LINE) {
        PREFETCH(block + offset);
    }
    PREFETCH(block + p->hot_size - 1);
}

// Only the start of its main record.
static inline void entity_prefetch_head(const world *w, entity_id id)
{
    const char *line = (const char *)pool_block(&w->pools[id_kind(id)], id_slot(id));
    PREFETCH(line);
    PREFETCH(line + CACHE_LINE);
}

// NULL if it is gone. Like strchr, these lookups serve both const and mutable worlds.
static inline entity *entity_get(const world *w, entity_id id)
{
    const pool *p = &w->pools[id_kind(id)];
    entity *e = id_slot(id) < p->generations.count ? pool_block(p, id_slot(id)) : NULL;
    return e && e->id == id ? e : NULL;
}

// NULL if it is gone or of another kind.
static inline void *entity_as(const world *w, entity_kind kind, entity_id id)
{
    return id_kind(id) == kind ? entity_get(w, id) : NULL;
}

static inline bool table_attaches(const table *t, entity_id id)
{
    return (t->on >> id_kind(id) & 1U) != 0;
}

// The record, or row 0, of a table that attaches to this live entity's kind.
static inline void *part_of(const world *w, const table *t, entity_id id)
{
    const table_layout *layout = registry_get(&w->registry, t);
    assert(layout && table_attaches(t, id));
    return (char *)pool_block(&w->pools[id_kind(id)], id_slot(id)) + layout->offset[id_kind(id)];
}

#endif
