// Reading the spatial index.
#include "base/sort.h"
#include "world/index_parts.h"

enum {
    NEAR_SLACK = 2 * STRAIGHT_STEP
};

int32_t index_count(const world *w, const channel *c, int32_t key)
{
    return index_channel(w, c)->keys[key].total;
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
    const channel_data *data = index_channel(w, query->channel);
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
    const channel_data *data = index_channel(w, c);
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

void ids_gather(void *context, entity_id id)
{
    id_gatherer *into = context;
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
        index_visit(w, c, key, area, ids_gather, &(id_gatherer){&w->heap, out});
    }
    ids_sort(out);
}
