// Inside the spatial index. On each floor, each key has a bucket per sector under a pyramid of
// counts, so a search skips empty land.
#ifndef THORP_KERNEL_INDEX_PARTS_H
#define THORP_KERNEL_INDEX_PARTS_H

#include "kernel/world.h"

enum {
    SECTOR_SHIFT = 4,
    MOST_LEVELS = 9, // enough for the largest map
    MOST_WAITING = 16,
};

typedef struct entry {
    entity_id id;
    cell at;
} entry;

typedef struct bucket {
    int32_t count, capacity;
    entry items[];
} bucket;

// One key on one floor. Its arrays are allocated at the first listing.
typedef struct key_index {
    int32_t total;
    int32_t total_on_all; // floors; kept in that of the surface
    int32_t floor;        // set once it has marks
    bucket **buckets;
    int32_t *counts;       // listings per sector; then per level of halved sides, quarters with any
    uint32_t *written_off; // per node, the outlooks that find nothing there; NULL until one does
} key_index;

typedef struct pyramid {
    int32_t levels, nodes;
    struct {
        int32_t across, down, first;
    } level[MOST_LEVELS];
} pyramid;

typedef enum change_type {
    CHANGE_UNLIST,
    CHANGE_LIST,
    CHANGE_MOVE, // within its sector
} change_type;

typedef struct change {
    entity_id id;
    cell at;
    int32_t key;
    change_type type;
} change;

typedef struct channel_data {
    const channel *channel;
    heap *heap;
    bool sorted; // each bucket, by id
    int32_t waiting_count;
    change waiting[MOST_WAITING];
    pyramid shape;
    int32_t key_count, floors;
    key_index keys[]; // each key's floors
} channel_data;

static inline key_index *key_on(channel_data *data, int32_t list, int32_t floor)
{
    return &data->keys[list * data->floors + floor];
}

// For reading: no change is left waiting.
channel_data *index_channel(const world *w, const channel *c);

// Drops the marks from a sector, and from the nodes above it.
void index_unmark(const pyramid *p, key_index *k, cell at);

static inline int32_t node_at(const pyramid *p, int32_t level, int32_t x, int32_t y)
{
    return p->level[level].first + y * p->level[level].across + x;
}

#endif
