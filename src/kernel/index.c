// Making, changing and comparing the spatial index.
#include "kernel/index_parts.h"

enum {
    LISTINGS_PER_LINE = CACHE_LINE / sizeof(entry)
};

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
            data->books_across = books_over(w->map.width);
            data->book_count = data->books_across * books_over(w->map.height);
            data->key_count = keys;
            data->floors = w->map.floors;
            registry_put(&w->registry, *c, data);
        }
    }
    return true;
}

static void free_parts(heap *h, index_square *square, bool is_book)
{
    for (int32_t part = 0; part < SQUARE_PARTS; part++) {
        if (is_book && square->parts[part]) {
            free_parts(h, square->parts[part], false);
        }
        heap_free(h, square->parts[part]);
    }
    heap_free(h, square->written_off);
}

void index_free(world *w)
{
    for (int32_t i = 0; i < w->channels.count; i++) {
        channel_data *data = w->channels.items[i];
        for (key_index *k = data->keys; k < key_on(data, data->key_count, 0); k++) {
            for (int32_t book = 0; k->books && book < data->book_count; book++) {
                free_parts(&w->heap, &k->books[book], true);
            }
            heap_free(&w->heap, k->books);
        }
    }
    heap_free(&w->heap, w->channels.items);
    heap_free(&w->heap, w->marked_keys.items);
}

static index_square *page_at(const channel_data *data, const key_index *k, cell at)
{
    return k->books ? book_at(k, data->books_across, at)->parts[part_at(at, PAGE_SHIFT)] : NULL;
}

static index_square *add_page(const channel_data *data, key_index *k, cell at)
{
    if (!k->books) {
        k->books = heap_alloc(data->heap, (size_t)data->book_count, sizeof *k->books);
    }
    if (!k->books) {
        return NULL;
    }
    void **place = &book_at(k, data->books_across, at)->parts[part_at(at, PAGE_SHIFT)];
    return *place = heap_alloc(data->heap, 1, sizeof(index_square));
}

// Returns the bucket, or NULL when memory ran out.
static bucket *add_listing(const channel_data *data, key_index *k, index_square *page,
                           const change *made)
{
    page = page ? page : add_page(data, k, made->at);
    if (!page) {
        return NULL;
    }
    int32_t sector = part_at(made->at, SECTOR_SHIFT);
    bucket *b = page->parts[sector];
    if (!b || b->count == b->capacity) {
        int32_t count = b ? b->count : 0;
        int32_t capacity = count + count / 2 + 2;
        b = heap_resize(data->heap, b, 1, sizeof *b + (size_t)capacity * sizeof(entry));
        if (!b) {
            return NULL;
        }
        b->count = count;
        b->capacity = capacity;
        page->parts[sector] = b;
        page->filled |= (uint64_t)1 << sector;
        book_at(k, data->books_across, made->at)->filled |= (uint64_t)1
                                                            << part_at(made->at, PAGE_SHIFT);
    }
    b->items[b->count++] = entry_of(made->id, made->at);
    return b;
}

// An empty bucket goes, or in time every key would have one in every sector.
static void drop_bucket(const channel_data *data, const key_index *k, index_square *page, cell at)
{
    int32_t sector = part_at(at, SECTOR_SHIFT);
    heap_free(data->heap, page->parts[sector]);
    page->parts[sector] = NULL;
    page->filled &= ~((uint64_t)1 << sector);
    book_at(k, data->books_across, at)->filled &=
        ~((uint64_t)!page->filled << part_at(at, PAGE_SHIFT));
}

static entry *find_listing(bucket *b, entity_id id)
{
    for (int32_t i = 0; b && i < b->count; i++) {
        if (entry_id(b->items[i]) == id) {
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
    for (; odd > b->items && odd[-1] > moved; odd--) {
        odd[0] = odd[-1];
    }
    for (; odd + 1 < b->items + b->count && odd[1] < moved; odd++) {
        odd[0] = odd[1];
    }
    *odd = moved;
}

static void unmark(const key_index *k, int32_t books_across, cell at)
{
    const index_square *book = book_at(k, books_across, at);
    const index_square *page = book->parts[part_at(at, PAGE_SHIFT)];
    if (book->written_off) {
        book->written_off[part_at(at, PAGE_SHIFT)] = 0;
    }
    if (page && page->written_off) {
        page->written_off[part_at(at, SECTOR_SHIFT)] = 0;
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
                unmark(w->marked_keys.items[i], books_over(w->map.width),
                       (cell){x << SECTOR_SHIFT, y << SECTOR_SHIFT});
            }
        }
    }
}

static void make_change(channel_data *data, const change *made)
{
    key_index *k = key_on(data, made->key, cell_floor(made->at));
    index_square *page = page_at(data, k, made->at);
    bucket *b = page ? page->parts[part_at(made->at, SECTOR_SHIFT)] : NULL;
    entry *present = find_listing(b, made->id);
    bool listed = made->type != CHANGE_UNLIST;
    if (listed && k->is_marked) {
        unmark(k, data->books_across, made->at);
    }
    if (present && made->type == CHANGE_MOVE) {
        *present = entry_of(made->id, made->at);
    }
    if ((present != NULL) == listed) {
        return;
    }
    if (b && present) {
        *present = b->items[--b->count];
    } else if ((b = add_listing(data, k, page, made)) == NULL) {
        return;
    }
    if (page && b->count == 0) {
        drop_bucket(data, k, page, made->at);
    } else if (data->sorted) {
        sort_listing(b, present ? present : &b->items[b->count - 1]);
    }
    k->total += listed ? 1 : -1;
    key_on(data, made->key, 0)->total_on_all += listed ? 1 : -1;
}

static void prefetch_waiting(channel_data *data)
{
    void *const *places[MOST_WAITING];
    int32_t count = 0;
    for (const change *c = data->waiting; c < data->waiting + data->waiting_count; c++) {
        const index_square *page = page_at(data, key_on(data, c->key, cell_floor(c->at)), c->at);
        if (page) {
            PREFETCH(page);
            PREFETCH(places[count++] = &page->parts[part_at(c->at, SECTOR_SHIFT)]);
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
    if (data->waiting_count > 1) {
        prefetch_waiting(data);
    }
    if (data->waiting_count > 0) {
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
static uint64_t digest_of(const index_square *square, bool is_book, uint64_t list)
{
    uint64_t sum = 0;
    for (uint64_t left = square->filled; left; left &= left - 1) {
        const void *part = square->parts[lowest_bit(left)];
        const bucket *b = is_book ? NULL : part;
        uint64_t place = hash_mix(list, (uint64_t)lowest_bit(left));
        sum += is_book ? digest_of(part, false, place) : 0;
        for (int32_t i = 0; b && i < b->count; i++) {
            sum += hash_mix(place, b->items[i]);
        }
    }
    return sum;
}

static uint64_t channel_digest(const channel_data *data)
{
    uint64_t sum = 0;
    for (int32_t list = 0; list < data->key_count * data->floors; list++) {
        for (int32_t book = 0; data->keys[list].total && book < data->book_count; book++) {
            sum += digest_of(&data->keys[list].books[book], true,
                             hash_mix((uint64_t)list, (uint64_t)book));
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
