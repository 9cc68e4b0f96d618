// Each key has a bucket per sector under a pyramid of counts, so a search skips empty land.
#include "base/sort.h"
#include "world/world.h"

enum {
    SECTOR_SHIFT = 4,
    MOST_LEVELS = 9, // enough for the largest map
    NEAR_SLACK = 2 * STRAIGHT_STEP,
};

typedef struct bucket {
    int32_t count, capacity;
    listing items[];
} bucket;

// Allocated at a key's first listing.
typedef struct key_index {
    int32_t total;
    bucket **buckets;
    int32_t *counts; // listings per sector; then per level of halved sides, quarters with any
} key_index;

typedef struct pyramid {
    int32_t levels, nodes;
    struct {
        int32_t across, down, first;
    } level[MOST_LEVELS];
} pyramid;

typedef struct channel_data {
    const channel *channel;
    pyramid shape;
    int32_t key_count;
    key_index keys[];
} channel_data;

static pyramid pyramid_over(const map *m)
{
    pyramid p = {0};
    for (int32_t across = 0, down = 0; across != 1 || down != 1; p.levels++) {
        across = ((m->width - 1) >> (SECTOR_SHIFT + p.levels)) + 1;
        down = ((m->height - 1) >> (SECTOR_SHIFT + p.levels)) + 1;
        p.level[p.levels].across = across;
        p.level[p.levels].down = down;
        p.level[p.levels].first = p.nodes;
        p.nodes += across * down;
    }
    return p;
}

static int32_t node_at(const pyramid *p, int32_t level, int32_t x, int32_t y)
{
    return p->level[level].first + y * p->level[level].across + x;
}

static int32_t node_over(const pyramid *p, int32_t level, cell at)
{
    return node_at(p, level, at.x >> (SECTOR_SHIFT + level), at.y >> (SECTOR_SHIFT + level));
}

static int32_t sector_count(const pyramid *p)
{
    return p->level[0].across * p->level[0].down;
}

bool index_init(world *w)
{
    for (int32_t i = 0; i < w->catalog->count; i++) {
        for (const channel *const *c = w->catalog->mechanisms[i]->channels; c && *c; c++) {
            int32_t names = (*c)->keyed_by ? rules_count(w->rules, (*c)->keyed_by) : 0;
            int32_t keys = (names + 1) * max_i32((*c)->per_key, 1);
            channel_data *data =
                arena_alloc(&w->arena, 1, sizeof *data + (size_t)keys * sizeof(key_index));
            if (!data || !VECTOR_PUSH(&w->heap, &w->channels, data)) {
                return false;
            }
            data->channel = *c;
            data->shape = pyramid_over(&w->map);
            data->key_count = keys;
            registry_put(&w->registry, *c, data);
        }
    }
    return true;
}

void index_free(world *w)
{
    for (int32_t i = 0; i < w->channels.count; i++) {
        channel_data *data = w->channels.items[i];
        for (key_index *k = data->keys; k < data->keys + data->key_count; k++) {
            for (int32_t sector = 0; k->buckets && sector < sector_count(&data->shape); sector++) {
                heap_free(&w->heap, k->buckets[sector]);
            }
            heap_free(&w->heap, k->buckets);
            heap_free(&w->heap, k->counts);
        }
    }
    heap_free(&w->heap, w->channels.items);
}

static bool add_listing(world *w, const pyramid *p, key_index *k, entity_id id, cell at)
{
    if (!k->counts) {
        k->counts = heap_alloc(&w->heap, (size_t)p->nodes, sizeof *k->counts);
    }
    if (k->counts && !k->buckets) {
        k->buckets = heap_alloc(&w->heap, (size_t)sector_count(p), sizeof(bucket *));
    }
    if (!k->buckets) {
        return false;
    }
    bucket **place = &k->buckets[node_over(p, 0, at)];
    bucket *b = *place;
    if (!b || b->count == b->capacity) {
        int32_t count = b ? b->count : 0;
        int32_t capacity = count * 2 + 3;
        b = heap_resize(&w->heap, b, 1, sizeof *b + (size_t)capacity * sizeof(listing));
        if (!b) {
            return false;
        }
        b->count = count;
        b->capacity = capacity;
        *place = b;
    }
    b->items[b->count++] = (listing){.id = id, .x = (int16_t)at.x, .y = (int16_t)at.y};
    return true;
}

static listing *find_listing(bucket *b, entity_id id)
{
    for (int32_t i = 0; b && i < b->count; i++) {
        if (b->items[i].id == id) {
            return &b->items[i];
        }
    }
    return NULL;
}

// A search asks its conditions in the order of a bucket, which otherwise depends on history.
static void sort_listing(bucket *b, listing *odd)
{
    if (odd == b->items + b->count) {
        return; // the last has gone
    }
    listing moved = *odd;
    for (; odd > b->items && odd[-1].id > moved.id; odd--) {
        odd[0] = odd[-1];
    }
    for (; odd + 1 < b->items + b->count && odd[1].id < moved.id; odd++) {
        odd[0] = odd[1];
    }
    *odd = moved;
}

bool index_put(world *w, const channel *c, int32_t key, entity_id id, cell at, bool listed)
{
    channel_data *data = registry_get(&w->registry, c);
    key_index *k = &data->keys[key];
    bucket *b = k->buckets ? k->buckets[node_over(&data->shape, 0, at)] : NULL;
    listing *present = find_listing(b, id);
    if ((present != NULL) == listed) {
        return false;
    }
    if (b && present) {
        *present = b->items[--b->count];
    } else if (!add_listing(w, &data->shape, k, id, at)) {
        return false;
    }
    if (w->rules->conditions_cost) {
        b = k->buckets[node_over(&data->shape, 0, at)];
        sort_listing(b, present ? present : &b->items[b->count - 1]);
    }
    int32_t change = listed ? 1 : -1;
    k->total += change;
    for (int32_t level = 0; level < data->shape.levels; level++) {
        if ((k->counts[node_over(&data->shape, level, at)] += change) != listed) {
            break;
        }
    }
    return true;
}

void index_move(world *w, const channel *c, int32_t key, entity_id id, cell from, cell to)
{
    channel_data *data = registry_get(&w->registry, c);
    int32_t sector = node_over(&data->shape, 0, from);
    bucket **buckets = data->keys[key].buckets;
    bool stays = buckets && sector == node_over(&data->shape, 0, to);
    listing *present = stays ? find_listing(buckets[sector], id) : NULL;
    if (present) {
        present->x = (int16_t)to.x;
        present->y = (int16_t)to.y;
    } else {
        index_put(w, c, key, id, from, false);
        index_put(w, c, key, id, to, true);
    }
}

void index_prefetch(const world *w, const channel *c, int32_t key, cell at)
{
    const channel_data *data = registry_get(&w->registry, c);
    const key_index *k = &data->keys[key];
    int32_t sector = node_over(&data->shape, 0, at);
    if (k->buckets && k->buckets[sector]) {
        PREFETCH(&k->counts[sector]);
        PREFETCH(k->buckets[sector]);
        PREFETCH(&k->buckets[sector]->items[3]); // a bucket has room for at least so many
    }
}

int32_t index_count(const world *w, const channel *c, int32_t key)
{
    const channel_data *data = registry_get(&w->registry, c);
    return data->keys[key].total;
}

typedef struct descent {
    const nearest_query *query;
    const pyramid *shape;
    const key_index *index;
    listing *found;
    int32_t count, most;
    int32_t bound; // nothing farther can be among the results
    int64_t visits;
    bool asking; // whether the query accepts each
} descent;

bool listing_is_nearer(const void *left, const void *right)
{
    const listing *a = left;
    const listing *b = right;
    return a->distance != b->distance ? a->distance < b->distance : a->id < b->id;
}

static void consider(descent *d, listing candidate)
{
    candidate.distance = cell_distance(d->query->from, (cell){candidate.x, candidate.y});
    bool full = d->count == d->most;
    if (candidate.distance > d->bound ||
        (full && !listing_is_nearer(&candidate, &d->found[d->most - 1])) ||
        (d->asking && !d->query->accept(d->query->context, candidate.id))) {
        return;
    }
    int32_t at = full ? d->most - 1 : d->count++;
    for (; at > 0 && listing_is_nearer(&candidate, &d->found[at - 1]); at--) {
        d->found[at] = d->found[at - 1];
    }
    d->found[at] = candidate;
    d->bound = min_i32(d->bound, d->found[0].distance * 3 / 2 + NEAR_SLACK);
    if (d->count == d->most) {
        d->bound = min_i32(d->bound, d->found[d->most - 1].distance);
    }
}

static int32_t gap_to(int32_t from, int32_t node, int32_t shift)
{
    return max_i32(0, max_i32((node << shift) - from, from - (((node + 1) << shift) - 1)));
}

static void descend(descent *d, int32_t level, int32_t x, int32_t y)
{
    if (level == 0) {
        const bucket *b = d->index->buckets[node_at(d->shape, 0, x, y)];
        d->visits += b->count;
        for (int32_t i = 0; i < b->count; i++) {
            consider(d, b->items[i]);
        }
        return;
    }
    // The searcher's own quarter first and the opposite one last, so that the bound falls early.
    int32_t shift = SECTOR_SHIFT + level - 1;
    cell from = d->query->from;
    int32_t nearest = (from.x >> shift > 2 * x) | (from.y >> shift > 2 * y) << 1;
    for (int32_t turn = 0; turn < 4; turn++) {
        int32_t child_x = 2 * x + ((nearest ^ turn) & 1);
        int32_t child_y = 2 * y + ((nearest ^ turn) >> 1);
        if (child_x < d->shape->level[level - 1].across &&
            child_y < d->shape->level[level - 1].down &&
            offset_distance(gap_to(from.x, child_x, shift), gap_to(from.y, child_y, shift)) <=
                d->bound &&
            d->index->counts[node_at(d->shape, level - 1, child_x, child_y)] > 0) {
            descend(d, level - 1, child_x, child_y);
        }
    }
}

static void search_from_top(descent *d, bool asking)
{
    d->asking = asking;
    d->count = 0;
    d->bound = d->query->radius ? d->query->radius * STRAIGHT_STEP : INT32_MAX;
    descend(d, d->shape->levels - 1, 0, 0);
    while (d->count > 0 && d->found[d->count - 1].distance > d->bound) {
        d->count--;
    }
}

int32_t index_nearest(const world *w, const nearest_query *query, listing *found, int32_t most)
{
    const channel_data *data = registry_get(&w->registry, query->channel);
    descent d = {query, &data->shape, &data->keys[query->key], found, .most = most};
    if (d.index->total == 0) {
        return 0;
    }
    // Asking about an entity costs far more than passing it, and the nearest are usually accepted.
    search_from_top(&d, false);
    for (int32_t i = 0; query->accept && i < d.count; i++) {
        if (!query->accept(query->context, found[i].id)) {
            search_from_top(&d, true);
            break;
        }
    }
    if (query->visits) {
        *query->visits += d.visits;
    }
    return d.count;
}

void index_visit(const world *w, const channel *c, int32_t key, rect area,
                 void (*visit)(void *context, entity_id id), void *context)
{
    const channel_data *data = registry_get(&w->registry, c);
    const key_index *k = &data->keys[key];
    area = rect_clipped(area, map_bounds(&w->map));
    if (k->total == 0 || rect_area(area) == 0) {
        return;
    }
    int32_t last_x = (area.x + area.width - 1) >> SECTOR_SHIFT;
    int32_t last_y = (area.y + area.height - 1) >> SECTOR_SHIFT;
    for (int32_t y = area.y >> SECTOR_SHIFT; y <= last_y; y++) {
        for (int32_t x = area.x >> SECTOR_SHIFT; x <= last_x; x++) {
            const bucket *b = k->buckets[node_at(&data->shape, 0, x, y)];
            for (int32_t i = 0; b && i < b->count; i++) {
                if (rect_contains(area, (cell){b->items[i].x, b->items[i].y})) {
                    visit(context, b->items[i].id);
                }
            }
        }
    }
}

typedef struct collection {
    heap *heap;
    id_list *ids;
} collection;

static void collect(void *context, entity_id id)
{
    collection *into = context;
    (void)VECTOR_PUSH(into->heap, into->ids, id);
}

static bool id_before(const void *a, const void *b)
{
    return *(const entity_id *)a < *(const entity_id *)b;
}

void ids_sort(id_list *ids)
{
    sort_items(ids->items, ids->count, sizeof *ids->items, id_before);
}

void index_collect(world *w, const channel *c, rect area, id_list *out)
{
    const channel_data *data = registry_get(&w->registry, c);
    for (int32_t key = 0; key < data->key_count; key++) {
        index_visit(w, c, key, area, collect, &(collection){&w->heap, out});
    }
    ids_sort(out);
}

// A sum, so that the order within a bucket does not count.
static uint64_t channel_digest(const channel_data *data)
{
    uint64_t sum = 0;
    for (int32_t key = 0; key < data->key_count; key++) {
        const key_index *k = &data->keys[key];
        for (int32_t sector = 0; k->total && sector < sector_count(&data->shape); sector++) {
            const bucket *b = k->buckets[sector];
            for (int32_t i = 0; b && i < b->count; i++) {
                uint64_t place = (uint64_t)b->items[i].x << 16 | (uint64_t)b->items[i].y;
                sum += hash_mix(hash_mix((uint64_t)key, b->items[i].id), place);
            }
        }
    }
    return sum;
}

const char *index_compare(const world *a, const world *b)
{
    for (int32_t i = 0; i < a->channels.count; i++) {
        if (channel_digest(a->channels.items[i]) != channel_digest(b->channels.items[i])) {
            return a->channels.items[i]->channel->name;
        }
    }
    return NULL;
}
