// Reading the spatial index.
#include "base/sort.h"
#include "kernel/index_parts.h"

int32_t index_count(const world *w, const channel *c, int32_t key)
{
    return key_on(index_channel(w, c), key, 0)->total_on_all;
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
    bool asking;  // whether the query accepts each
    cell from;    // on the surface
    int32_t rise; // the distance between the searcher's floor and that of `index`
} descent;

bool listing_is_nearer(const void *left, const void *right)
{
    const listing *a = left;
    const listing *b = right;
    return a->distance != b->distance ? a->distance < b->distance : a->id < b->id;
}

static int32_t gap_to(int32_t from, int32_t node, int32_t shift)
{
    return max_i32(0, max_i32((node << shift) - from, from - (((node + 1) << shift) - 1)));
}

static inline int32_t line_to(cell from, int32_t x, int32_t y, int32_t shift)
{
    return offset_distance(gap_to(from.x, x, shift), gap_to(cell_row(from), y, shift));
}

// The least walk to a square of another floor, given the straight line to it. A shift of 0 is a
// cell.
static int32_t line_by_exits(const descent *d, int32_t line, int32_t x, int32_t y, int32_t shift)
{
    const exits *ways = d->query->exits;
    int32_t least = ways ? NUMBER_LIMIT : line;
    for (int32_t i = 0; ways && i < ways->count && ways->walks[i] < least; i++) {
        int32_t there = ways->walks[i];
        least = min_i32(least, i == MOST_EXITS - 1 ? max_i32(there, line)
                                                   : there + line_to(ways->cells[i], x, y, shift));
    }
    return least + d->rise;
}

static void consider(descent *d, entry listed)
{
    int32_t row = cell_row(listed.at);
    int32_t line = offset_distance(abs_i32(listed.at.x - d->from.x), abs_i32(row - d->from.y));
    listing candidate = {listed.id, listed.at,
                         d->rise ? line_by_exits(d, line, listed.at.x, row, 0) : line};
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
    int32_t line = line_to(d->from, x, y, shift);
    if (line > d->bound || d->index->counts[node] == 0 ||
        (d->outlook && d->index->written_off[node] & d->outlook)) {
        return false;
    }
    if (d->rise) {
        return line_by_exits(d, line, x, y, shift) <= d->bound;
    }
    return !d->query->after ||
           offset_distance(span_to(d->from.x, x, shift), span_to(d->from.y, y, shift)) >=
               d->query->after->distance;
}

static void descend(descent *d, int32_t level, int32_t x, int32_t y);

// Four nodes in a square: the searcher's own first and the opposite one last, so that the bound
// falls early.
static inline void visit_square(descent *d, int32_t level, int32_t left, int32_t top)
{
    int32_t shift = SECTOR_SHIFT + level;
    int32_t nearest = (d->from.x >> shift > left) | (d->from.y >> shift > top) << 1;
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
static void search_floor(descent *d, const key_index *index)
{
    if (index->total == 0) {
        return;
    }
    d->index = index;
    d->outlook = index->written_off && !d->any_will_do ? d->query->outlook : 0;
    int32_t radius = d->query->radius ? d->query->radius : THORP_NAV_MAX_SIDE;
    cell low = {max_i32(d->from.x - radius, 0), max_i32(d->from.y - radius, 0)};
    int32_t level = 0;
    while (level < d->shape->levels - 1 && 2 * radius > 1 << (SECTOR_SHIFT + level)) {
        level++;
    }
    visit_square(d, level, low.x >> (SECTOR_SHIFT + level), low.y >> (SECTOR_SHIFT + level));
}

// The searcher's own floor first, and then outwards.
static void search_index(descent *d, channel_data *data, bool asking)
{
    const nearest_query *query = d->query;
    int32_t own = cell_floor(query->from);
    d->asking = asking;
    d->count = d->rise = 0;
    d->bound = query->radius ? query->radius * STRAIGHT_STEP : INT32_MAX;
    d->from = cell_on_floor(query->from, 0);
    search_floor(d, key_on(data, query->key, own));
    if (data->floors == 1 || query->same_floor || (query->exits && query->exits->count == 0)) {
        return;
    }
    int32_t to_exit = query->exits ? query->exits->walks[0] : 0;
    for (int32_t apart = 1; apart < data->floors && to_exit + apart * FLOOR_STEP <= d->bound;
         apart++) {
        d->rise = apart * FLOOR_STEP;
        if (own >= apart) {
            search_floor(d, key_on(data, query->key, own - apart));
        }
        if (own + apart < data->floors) {
            search_floor(d, key_on(data, query->key, own + apart));
        }
    }
}

int32_t index_nearest(const world *w, const nearest_query *query, listing *found, int32_t most)
{
    channel_data *data = index_channel(w, query->channel);
    descent d = {query, &data->shape, .found = found, .most = most};
    if (key_on(data, query->key, 0)->total_on_all == 0) {
        return 0;
    }
    // Asking about an entity costs far more than passing it, and the nearest are usually accepted.
    // But where asking is paid for, who is asked must not depend on what has been written off.
    search_index(&d, data, query->accept && (data->sorted || query->expects_refusals));
    for (int32_t i = 0; !d.asking && query->accept && i < d.count; i++) {
        if (!query->accept(query->context, found[i].id)) {
            search_index(&d, data, true);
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
    channel_data *data = index_channel(w, query->channel);
    descent d = {query, &data->shape, .found = &(listing){0}, .most = 1, .any_will_do = true};
    search_index(&d, data, true);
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

static void write_off_floor(world *w, descent *d, key_index *k, int32_t floor)
{
    if (k->total > 0 && !k->written_off &&
        VECTOR_RESERVE(&w->heap, &w->marked_keys, w->marked_keys.count + 1)) {
        k->written_off = heap_alloc(&w->heap, (size_t)d->shape->nodes, sizeof *k->written_off);
        k->floor = floor;
        w->marked_keys.items[w->marked_keys.count] = k;
        w->marked_keys.count += k->written_off != NULL;
    }
    if (k->written_off) {
        d->index = k;
        write_off(d, d->shape->levels - 1, 0, 0);
    }
}

void index_write_off(world *w, const nearest_query *query, int32_t distance)
{
    channel_data *data = index_channel(w, query->channel);
    descent d = {query, &data->shape, .bound = distance, .outlook = query->outlook,
                 .from = cell_on_floor(query->from, 0)};
    for (int32_t floor = 0; floor < data->floors; floor++) {
        d.rise = abs_i32(floor - cell_floor(query->from)) * FLOOR_STEP;
        write_off_floor(w, &d, key_on(data, query->key, floor), floor);
    }
}

void index_visit(const world *w, const channel *c, int32_t key, rect area,
                 void (*visit)(void *context, entity_id id), void *context)
{
    channel_data *data = index_channel(w, c);
    area = map_clip(&w->map, area);
    const key_index *k = key_on(data, key, rect_floor(area));
    if (k->total == 0 || rect_area(area) == 0) {
        return;
    }
    int32_t top = cell_row((cell){area.x, area.y});
    int32_t last_x = (area.x + area.width - 1) >> SECTOR_SHIFT;
    int32_t last_y = (top + area.height - 1) >> SECTOR_SHIFT;
    for (int32_t y = top >> SECTOR_SHIFT; y <= last_y; y++) {
        for (int32_t x = area.x >> SECTOR_SHIFT; x <= last_x; x++) {
            const bucket *b = k->buckets[node_at(&data->shape, 0, x, y)];
            for (int32_t i = 0; b && i < b->count; i++) {
                if (rect_contains(area, b->items[i].at)) {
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
