// Reading the spatial index.
#include "base/sort.h"
#include "kernel/index_parts.h"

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
    uint32_t outlook; // 0 if nothing is written off
    bool any_will_do;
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
        (d->query->after && !listing_is_nearer(d->query->after, &candidate)) ||
        (full && !listing_is_nearer(&candidate, &d->found[d->most - 1])) ||
        (d->asking && !d->query->accept(d->query->context, candidate.id))) {
        return;
    }
    int32_t at = full ? d->most - 1 : d->count++;
    for (; at > 0 && listing_is_nearer(&candidate, &d->found[at - 1]); at--) {
        d->found[at] = d->found[at - 1];
    }
    d->found[at] = candidate;
    if (d->count == d->most) {
        d->bound = d->any_will_do ? -1 : min_i32(d->bound, d->found[d->most - 1].distance);
    }
}

static int32_t gap_to(int32_t from, int32_t node, int32_t shift)
{
    return max_i32(0, max_i32((node << shift) - from, from - (((node + 1) << shift) - 1)));
}

static int32_t span_to(int32_t from, int32_t node, int32_t shift)
{
    return max_i32(from - (node << shift), ((node + 1) << shift) - 1 - from);
}

static inline bool is_promising(const descent *d, int32_t level, int32_t x, int32_t y)
{
    if (x >= d->shape->level[level].across || y >= d->shape->level[level].down) {
        return false;
    }
    int32_t shift = SECTOR_SHIFT + level;
    int32_t node = node_at(d->shape, level, x, y);
    cell from = d->query->from;
    return offset_distance(gap_to(from.x, x, shift), gap_to(from.y, y, shift)) <= d->bound &&
           d->index->counts[node] > 0 &&
           !(d->outlook && d->index->written_off[node] & d->outlook) &&
           (!d->query->after ||
            offset_distance(span_to(from.x, x, shift), span_to(from.y, y, shift)) >=
                d->query->after->distance);
}

static void descend(descent *d, int32_t level, int32_t x, int32_t y);

// Four nodes in a square: the searcher's own first and the opposite one last, so that the bound
// falls early.
static inline void visit_square(descent *d, int32_t level, int32_t left, int32_t top)
{
    int32_t shift = SECTOR_SHIFT + level;
    cell from = d->query->from;
    int32_t nearest = (from.x >> shift > left) | (from.y >> shift > top) << 1;
    for (int32_t turn = 0; turn < 4; turn++) {
        int32_t x = left + ((nearest ^ turn) & 1);
        int32_t y = top + ((nearest ^ turn) >> 1);
        if (is_promising(d, level, x, y)) {
            descend(d, level, x, y);
        }
    }
}

static void descend(descent *d, int32_t level, int32_t x, int32_t y)
{
    if (level > 0) {
        visit_square(d, level - 1, 2 * x, 2 * y);
        return;
    }
    const bucket *b = d->index->buckets[node_at(d->shape, 0, x, y)];
    d->visits += b->count;
    for (int32_t i = 0; i < b->count && d->bound >= 0; i++) {
        consider(d, b->items[i]);
    }
}

// It starts from the smallest square of nodes that holds the radius.
static void search_index(descent *d, bool asking)
{
    d->asking = asking;
    d->count = 0;
    d->bound = d->query->radius ? d->query->radius * STRAIGHT_STEP : INT32_MAX;
    int32_t radius = d->query->radius ? d->query->radius : THORP_NAV_MAX_SIDE;
    cell low = {max_i32(d->query->from.x - radius, 0), max_i32(d->query->from.y - radius, 0)};
    int32_t level = 0;
    while (level < d->shape->levels - 1 && 2 * radius > 1 << (SECTOR_SHIFT + level)) {
        level++;
    }
    visit_square(d, level, low.x >> (SECTOR_SHIFT + level), low.y >> (SECTOR_SHIFT + level));
}

int32_t index_nearest(const world *w, const nearest_query *query, listing *found, int32_t most)
{
    const channel_data *data = index_channel(w, query->channel);
    descent d = {query, &data->shape, &data->keys[query->key], found, .most = most};
    if (d.index->total == 0) {
        return 0;
    }
    d.outlook = d.index->written_off ? query->outlook : 0;
    // Asking about an entity costs far more than passing it, and the nearest are usually accepted.
    // But where asking is paid for, who is asked must not depend on what has been written off.
    search_index(&d, query->accept && (data->sorted || query->expects_refusals));
    for (int32_t i = 0; !d.asking && query->accept && i < d.count; i++) {
        if (!query->accept(query->context, found[i].id)) {
            search_index(&d, true);
            break;
        }
    }
    if (query->visits) {
        *query->visits += d.visits;
    }
    return d.count;
}

bool index_holds_any(const world *w, const nearest_query *query)
{
    const channel_data *data = index_channel(w, query->channel);
    descent d = {query,         &data->shape, &data->keys[query->key],
                 &(listing){0}, .most = 1,    .any_will_do = true};
    if (d.index->total > 0) {
        search_index(&d, true);
    }
    return d.bound < 0;
}

static bool holds_nothing_accepted(const nearest_query *query, const bucket *b)
{
    for (int32_t i = 0; i < b->count; i++) {
        if (query->accept(query->context, b->items[i].id)) {
            return false;
        }
    }
    return true;
}

static bool is_empty_or_marked(const descent *d, int32_t level, int32_t x, int32_t y)
{
    int32_t node = node_at(d->shape, level, x, y);
    return x >= d->shape->level[level].across || y >= d->shape->level[level].down ||
           d->index->counts[node] == 0 || (d->index->written_off[node] & d->outlook);
}

static void write_off(const descent *d, int32_t level, int32_t x, int32_t y)
{
    if (!is_promising(d, level, x, y)) {
        return;
    }
    int32_t node = node_at(d->shape, level, x, y);
    bool barren = level > 0 || holds_nothing_accepted(d->query, d->index->buckets[node]);
    for (int32_t quarter = 0; level > 0 && quarter < 4; quarter++) {
        write_off(d, level - 1, 2 * x + quarter % 2, 2 * y + quarter / 2);
        barren &= is_empty_or_marked(d, level - 1, 2 * x + quarter % 2, 2 * y + quarter / 2);
    }
    d->index->written_off[node] |= barren ? d->outlook : 0;
}

void index_write_off(world *w, const nearest_query *query, int32_t distance)
{
    channel_data *data = index_channel(w, query->channel);
    key_index *k = &data->keys[query->key];
    if (k->total > 0 && !k->written_off &&
        VECTOR_RESERVE(&w->heap, &w->marked_keys, w->marked_keys.count + 1)) {
        k->written_off = heap_alloc(&w->heap, (size_t)data->shape.nodes, sizeof *k->written_off);
        w->marked_keys.items[w->marked_keys.count] = k;
        w->marked_keys.count += k->written_off != NULL;
    }
    if (k->written_off) {
        descent d = {query, &data->shape, k, .bound = distance, .outlook = query->outlook};
        write_off(&d, data->shape.levels - 1, 0, 0);
    }
}

void index_visit(const world *w, const channel *c, int32_t key, rect area,
                 void (*visit)(void *context, entity_id id), void *context)
{
    const channel_data *data = index_channel(w, c);
    const key_index *k = &data->keys[key];
    area = map_clip(&w->map, area);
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
