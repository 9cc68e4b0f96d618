// The spatial index: who offers what, by sector, so that nothing scans. Derived; rebuilt on load.
#ifndef THORP_KERNEL_INDEX_H
#define THORP_KERNEL_INDEX_H

#include "kernel/entity.h"

// A family of lists, one per key. Keys run from 0 to (definitions + 1) x `per_key` - 1.
typedef struct channel {
    const char *name;
    const section *keyed_by; // NULL counts as no definitions
    int32_t per_key;         // 0 means 1
} channel;

typedef struct listing {
    entity_id id;
    cell at;
    int32_t distance; // from the searcher: cell_distance, or by way of its `exits`
} listing;

enum {
    MOST_EXITS = 4
};

// The nearest cells by which a searcher can leave its floor, in order. Any other is no nearer than
// the last of a full list.
typedef struct exits {
    cell cells[MOST_EXITS];
    int32_t walks[MOST_EXITS];
    int32_t count;
} exits;

// By distance, then id. For sort_items.
bool listing_is_nearer(const void *left, const void *right);

typedef struct nearest_query {
    const channel *channel;
    int32_t key;
    cell from;
    int32_t radius; // in cells; 0 for any distance
    // Optional. It may be called in any order, or not at all for a far entity, so it must be pure.
    bool (*accept)(void *context, entity_id id);
    void *context;
    int64_t *visits;       // optional counter
    uint32_t outlook;      // optional: a bit for which parts of the index have been written off
    bool expects_refusals; // then each is asked at once, and not the nearest alone at first
    const listing *after;  // optional: only those that come after this result count
    bool same_floor;
    const exits *exits; // optional
    // Optional: only those count that are listed on its floor, within so many cells of it.
    const cell *centre;
    int32_t centre_radius;
} nearest_query;

bool index_init(world *w);
void index_free(world *w);

// Lists or unlists an entity; `at` must be the same both times.
void index_put(world *w, const channel *c, int32_t key, entity_id id, cell at, bool listed);
void index_move(world *w, const channel *c, int32_t key, entity_id id, cell from, cell to);
// While `batching`, a channel's changes wait until it is read, and are then made together so that
// their cache misses overlap. No result shows it, but only one thread may read meanwhile.
void index_batch(world *w, bool batching);
int32_t index_count(const world *w, const channel *c, int32_t key);

// The accepted entities nearest in a straight line, by distance and then id.
int32_t index_nearest(const world *w, const nearest_query *query, listing *found, int32_t most);

// Whether `accept` takes any at all. It stops at the first.
bool index_holds_any(const world *w, const nearest_query *query);

// Marks with the query's `outlook` each sector within `distance` where it accepts nothing. Later
// queries with that bit skip the sector, until something is listed there or the mark is dropped.
void index_write_off(world *w, const nearest_query *query, int32_t distance);
// Drops the marks from every sector that touches `area`.
void index_reconsider(world *w, rect area);

// Visits those listed within `area` in an order that depends on history: use it to count, or to
// collect and then sort. `visit` must not change the index.
void index_visit(const world *w, const channel *c, int32_t key, rect area,
                 void (*visit)(void *context, entity_id id), void *context);

typedef VECTOR(entity_id) id_list;

typedef struct id_gatherer {
    heap *heap;
    id_list *ids;
} id_gatherer;

// A visitor whose context is an id_gatherer.
void ids_gather(void *context, entity_id id);
// Appends those listed within `area` under any key, and sorts the list by id.
void index_collect(world *w, const channel *c, rect area, id_list *out);
void ids_sort(id_list *ids);

// The name of a channel whose listings differ between two worlds, or NULL.
const char *index_compare(const world *a, const world *b);

#endif
