// Making, changing and comparing the spatial index.
#include "kernel/index_parts.h"

enum {
    LISTINGS_PER_LINE = CACHE_LINE / sizeof(entry)
};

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

static int32_t node_over(const pyramid *p, int32_t level, cell at)
{
    return node_at(p, level, at.x >> (SECTOR_SHIFT + level),
                   cell_row(at) >> (SECTOR_SHIFT + level));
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
            channel_data *data = arena_alloc(&w->arena, 1,
                                             sizeof *data + (size_t)keys * (size_t)w->map.floors *
                                                                sizeof(key_index));
            if (!data || !VECTOR_PUSH(&w->heap, &w->channels, data)) {
                return false;
            }
            data->channel = *c;
            data->heap = &w->heap;
            data->sorted = w->rules->conditions_cost;
            data->shape = pyramid_over(&w->map);
            data->key_count = keys;
            data->floors = w->map.floors;
            registry_put(&w->registry, *c, data);
        }
    }
    return true;
}

void index_free(world *w)
{
    for (int32_t i = 0; i < w->channels.count; i++) {
        channel_data *data = w->channels.items[i];
        for (key_index *k = data->keys; k < key_on(data, data->key_count, 0); k++) {
            for (int32_t sector = 0; k->buckets && sector < sector_count(&data->shape); sector++) {
                heap_free(&w->heap, k->buckets[sector]);
            }
            heap_free(&w->heap, k->buckets);
            heap_free(&w->heap, k->counts);
            heap_free(&w->heap, k->written_off);
        }
    }
    heap_free(&w->heap, w->channels.items);
    heap_free(&w->heap, w->marked_keys.items);
}

static bool add_listing(heap *h, const pyramid *p, key_index *k, entity_id id, cell at)
{
    if (!k->counts) {
        k->counts = heap_alloc(h, (size_t)p->nodes, sizeof *k->counts);
    }
    if (k->counts && !k->buckets) {
        k->buckets = heap_alloc(h, (size_t)sector_count(p), sizeof(bucket *));
    }
    if (!k->buckets) {
        return false;
    }
    bucket **place = &k->buckets[node_over(p, 0, at)];
    bucket *b = *place;
    if (!b || b->count == b->capacity) {
        int32_t count = b ? b->count : 0;
        int32_t capacity = count * 2 + 3;
        b = heap_resize(h, b, 1, sizeof *b + (size_t)capacity * sizeof(entry));
        if (!b) {
            return false;
        }
        b->count = count;
        b->capacity = capacity;
        *place = b;
    }
    b->items[b->count++] = (entry){id, at};
    return true;
}

static entry *find_listing(bucket *b, entity_id id)
{
    for (int32_t i = 0; b && i < b->count; i++) {
        if (b->items[i].id == id) {
            return &b->items[i];
        }
    }
    return NULL;
}

// A search asks its conditions in the order of a bucket, which otherwise depends on history.
static void sort_listing(bucket *b, entry *odd)
{
    if (odd == b->items + b->count) {
        return; // the last has gone
    }
    entry moved = *odd;
    for (; odd > b->items && odd[-1].id > moved.id; odd--) {
        odd[0] = odd[-1];
    }
    for (; odd + 1 < b->items + b->count && odd[1].id < moved.id; odd++) {
        odd[0] = odd[1];
    }
    *odd = moved;
}

void index_unmark(const pyramid *p, key_index *k, cell at)
{
    for (int32_t level = 0; level < p->levels; level++) {
        k->written_off[node_over(p, level, at)] = 0;
    }
}

void index_reconsider(world *w, rect area)
{
    area = map_clip(&w->map, area);
    for (int32_t i = 0; i < w->marked_keys.count; i++) {
        if (w->marked_keys.items[i]->floor != rect_floor(area)) {
            continue;
        }
        for (int32_t y = area.y >> SECTOR_SHIFT; y << SECTOR_SHIFT < area.y + area.height; y++) {
            for (int32_t x = area.x >> SECTOR_SHIFT; x << SECTOR_SHIFT < area.x + area.width; x++) {
                index_unmark(&w->channels.items[0]->shape, w->marked_keys.items[i],
                             (cell){x << SECTOR_SHIFT, y << SECTOR_SHIFT});
            }
        }
    }
}

static void make_change(channel_data *data, const change *made)
{
    key_index *k = key_on(data, made->key, cell_floor(made->at));
    int32_t sector = node_over(&data->shape, 0, made->at);
    bucket *b = k->buckets ? k->buckets[sector] : NULL;
    entry *present = find_listing(b, made->id);
    bool listed = made->type != CHANGE_UNLIST;
    if (listed && k->written_off) {
        index_unmark(&data->shape, k, made->at);
    }
    if (present && made->type == CHANGE_MOVE) {
        present->at = made->at;
    }
    if ((present != NULL) == listed) {
        return;
    }
    if (b && present) {
        *present = b->items[--b->count];
    } else if (!add_listing(data->heap, &data->shape, k, made->id, made->at)) {
        return;
    }
    if (data->sorted) {
        b = k->buckets[sector];
        sort_listing(b, present ? present : &b->items[b->count - 1]);
    }
    int32_t gain = listed ? 1 : -1;
    k->total += gain;
    key_on(data, made->key, 0)->total_on_all += gain;
    for (int32_t level = 0; level < data->shape.levels; level++) {
        if ((k->counts[node_over(&data->shape, level, made->at)] += gain) != listed) {
            break;
        }
    }
}

static void prefetch_waiting(channel_data *data)
{
    bucket *const *places[MOST_WAITING];
    int32_t count = 0;
    for (const change *c = data->waiting; c < data->waiting + data->waiting_count; c++) {
        const key_index *k = key_on(data, c->key, cell_floor(c->at));
        int32_t sector = node_over(&data->shape, 0, c->at);
        if (k->buckets) {
            PREFETCH(places[count++] = &k->buckets[sector]);
        }
        if (k->buckets && c->type != CHANGE_MOVE) {
            PREFETCH(&k->counts[sector]);
            PREFETCH(&k->counts[node_over(&data->shape, data->shape.levels > 1, c->at)]);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (*places[i]) {
            PREFETCH(*places[i]);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const bucket *b = *places[i];
        for (int32_t item = b ? b->count : 0; item > 0; item -= LISTINGS_PER_LINE) {
            PREFETCH(&b->items[item]);
        }
    }
}

static channel_data *brought_up_to_date(channel_data *data)
{
    if (data->waiting_count > 0) {
        prefetch_waiting(data);
        for (int32_t i = 0; i < data->waiting_count; i++) {
            make_change(data, &data->waiting[i]);
        }
        data->waiting_count = 0;
    }
    return data;
}

channel_data *index_channel(const world *w, const channel *c)
{
    return brought_up_to_date(registry_get(&w->registry, c));
}

static void ask_change(world *w, const channel *c, change wanted)
{
    channel_data *data = registry_get(&w->registry, c);
    assert(!w->shared_out && wanted.key >= 0 && wanted.key < data->key_count);
    assert(map_contains(&w->map, wanted.at));
    if (!w->index_is_batching) {
        make_change(data, &wanted);
        return;
    }
    data->waiting[data->waiting_count++] = wanted;
    if (data->waiting_count == MOST_WAITING) {
        brought_up_to_date(data);
    }
}

void index_batch(world *w, bool batching)
{
    w->index_is_batching = batching;
    for (int32_t i = 0; !batching && i < w->channels.count; i++) {
        brought_up_to_date(w->channels.items[i]);
    }
}

void index_put(world *w, const channel *c, int32_t key, entity_id id, cell at, bool listed)
{
    ask_change(w, c, (change){id, at, key, listed ? CHANGE_LIST : CHANGE_UNLIST});
}

void index_move(world *w, const channel *c, int32_t key, entity_id id, cell from, cell to)
{
    if (((from.x ^ to.x) | (from.y ^ to.y)) >> SECTOR_SHIFT == 0) {
        ask_change(w, c, (change){id, to, key, CHANGE_MOVE});
    } else {
        index_put(w, c, key, id, from, false);
        index_put(w, c, key, id, to, true);
    }
}

// A sum, so that the order within a bucket does not count.
static uint64_t channel_digest(const channel_data *data)
{
    uint64_t sum = 0;
    for (int32_t list = 0; list < data->key_count * data->floors; list++) {
        const key_index *k = &data->keys[list];
        for (int32_t sector = 0; k->total && sector < sector_count(&data->shape); sector++) {
            const bucket *b = k->buckets[sector];
            for (int32_t i = 0; b && i < b->count; i++) {
                uint64_t place = (uint64_t)b->items[i].at.x << 32 | (uint64_t)b->items[i].at.y;
                sum += hash_mix(hash_mix((uint64_t)list, b->items[i].id), place);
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
