// Making, changing and comparing the spatial index.
#include "kernel/index_parts.h"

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

static void free_book(heap *h, index_book *book)
{
    if (!book) {
        return;
    }
    for (int32_t part = 0; part < SQUARE_PARTS; part++) {
        index_page *page = book->pages[part];
        for (uint64_t left = page ? page->crowded : 0; left; left &= left - 1) {
            heap_free(h, page->sectors[lowest_bit(left)].several);
        }
        heap_free(h, page ? page->written_off : NULL);
        heap_free(h, page);
    }
    heap_free(h, book->written_off);
    heap_free(h, book);
}

void index_free(world *w)
{
    for (int32_t i = 0; i < w->channels.count; i++) {
        channel_data *data = w->channels.items[i];
        for (key_index *k = data->keys; k < key_on(data, data->key_count, 0); k++) {
            for (int32_t book = 0; k->books && book < data->book_count; book++) {
                free_book(&w->heap, k->books[book].book);
            }
            heap_free(&w->heap, k->books);
        }
    }
    heap_free(&w->heap, w->channels.items);
    heap_free(&w->heap, w->marked_keys.items);
}

// Where one key lists a cell.
typedef struct address {
    book_spine *spine; // NULL until the key's first listing
    index_book *book;  // and until that in this book
    int32_t page, sector;
} address;

static address address_of(const channel_data *data, const key_index *k, cell at)
{
    book_spine *spine = k->books ? spine_at(k, data->books_across, at) : NULL;
    return (address){spine, spine ? spine->book : NULL, part_at(at, PAGE_SHIFT),
                     part_at(at, SECTOR_SHIFT)};
}

static entry_span entries_at(address a)
{
    return a.book && a.book->filled_sectors[a.page] >> a.sector & 1U
               ? entries_in(a.book->pages[a.page], a.sector)
               : (entry_span){0};
}

// Makes what is missing. Its book is NULL when memory ran out.
static address open_page(const channel_data *data, key_index *k, cell at)
{
    if (!k->books) {
        k->books = heap_alloc(data->heap, (size_t)data->book_count, sizeof *k->books);
    }
    address a = address_of(data, k, at);
    if (a.spine && !a.book) {
        a.book = a.spine->book = heap_alloc(data->heap, 1, sizeof *a.book);
    }
    if (a.book && !a.book->pages[a.page]) {
        a.book->pages[a.page] = heap_alloc(data->heap, 1, sizeof(index_page));
    }
    return a.book && a.book->pages[a.page] ? a : (address){0};
}

// False when memory ran out.
static bool add_listing(const channel_data *data, key_index *k, const change *made)
{
    address a = open_page(data, k, made->at);
    if (!a.book) {
        return false;
    }
    index_page *page = a.book->pages[a.page];
    sector_list *s = &page->sectors[a.sector];
    uint64_t bit = (uint64_t)1 << a.sector;
    int32_t count = entries_at(a).count;
    if (count == 0) {
        s->only = entry_of(made->id, made->at);
        a.book->filled_sectors[a.page] |= bit;
        a.spine->filled |= (uint64_t)1 << a.page;
        return true;
    }
    bucket *b = page->crowded & bit ? s->several : NULL;
    if (!b || count == b->capacity) {
        int32_t capacity = count + count / 2 + 3;
        b = heap_resize(data->heap, b, 1, sizeof *b + (size_t)capacity * sizeof(entry));
        if (!b) {
            return false;
        }
        b->items[0] = page->crowded & bit ? b->items[0] : s->only;
        b->count = count;
        b->capacity = capacity;
        s->several = b;
        page->crowded |= bit;
    }
    b->items[b->count++] = entry_of(made->id, made->at);
    return true;
}

// An empty bucket goes, or in time every key would have one in every sector.
static void drop_listing(const channel_data *data, address a, entry *present)
{
    index_page *page = a.book->pages[a.page];
    uint64_t bit = (uint64_t)1 << a.sector;
    bucket *b = page->crowded & bit ? page->sectors[a.sector].several : NULL;
    if (b && b->count > 1) {
        *present = b->items[--b->count];
        return;
    }
    heap_free(data->heap, b);
    page->crowded &= ~bit;
    a.book->filled_sectors[a.page] &= ~bit;
    a.spine->filled &= ~((uint64_t)!a.book->filled_sectors[a.page] << a.page);
}

static entry *find_listing(entry_span all, entity_id id)
{
    for (int32_t i = 0; i < all.count; i++) {
        if (entry_id(all.items[i]) == id) {
            return &all.items[i];
        }
    }
    return NULL;
}

// A search asks its conditions in the order of a bucket, which otherwise depends on history.
static void sort_listing(entry_span all, entry *odd)
{
    if (odd == all.items + all.count) {
        return; // the last has gone
    }
    entry moved = *odd;
    for (; odd > all.items && odd[-1] > moved; odd--) {
        odd[0] = odd[-1];
    }
    for (; odd + 1 < all.items + all.count && odd[1] < moved; odd++) {
        odd[0] = odd[1];
    }
    *odd = moved;
}

static void unmark(const key_index *k, int32_t books_across, cell at)
{
    const index_book *book = spine_at(k, books_across, at)->book;
    const index_page *page = book ? book->pages[part_at(at, PAGE_SHIFT)] : NULL;
    if (book && book->written_off) {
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
    address a = address_of(data, k, made->at);
    entry *present = find_listing(entries_at(a), made->id);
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
    if (a.book && present) {
        drop_listing(data, a, present);
    } else if (!add_listing(data, k, made)) {
        return;
    }
    entry_span all = data->sorted ? entries_at(address_of(data, k, made->at)) : (entry_span){0};
    if (all.count > 1) {
        sort_listing(all, present ? present : &all.items[all.count - 1]);
    }
    k->total += listed ? 1 : -1;
    key_on(data, made->key, 0)->total_on_all += listed ? 1 : -1;
}

// Each round reads what the last has asked for.
static void prefetch_waiting(channel_data *data)
{
    address places[MOST_WAITING];
    int32_t count = 0;
    for (const change *c = data->waiting; c < data->waiting + data->waiting_count; c++) {
        address a = address_of(data, key_on(data, c->key, cell_floor(c->at)), c->at);
        if (a.book) {
            PREFETCH(&a.book->filled_sectors[a.page]);
            PREFETCH(&a.book->pages[a.page]);
            places[count++] = a;
        }
    }
    for (const address *a = places; a < places + count; a++) {
        const index_page *page = a->book->pages[a->page];
        if (page) {
            PREFETCH(page);
            PREFETCH(&page->sectors[a->sector]);
        }
    }
    for (const address *a = places; a < places + count; a++) {
        const index_page *page = a->book->pages[a->page];
        if (page && page->crowded >> a->sector & 1U) {
            PREFETCH(page->sectors[a->sector].several);
            PREFETCH((const char *)page->sectors[a->sector].several + CACHE_LINE);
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
static uint64_t digest_of(const book_spine *spine, uint64_t list)
{
    const index_book *book = spine->book;
    uint64_t sum = 0;
    for (uint64_t pages = spine->filled; pages; pages &= pages - 1) {
        int32_t page = lowest_bit(pages);
        for (uint64_t left = book->filled_sectors[page]; left; left &= left - 1) {
            entry_span all = entries_in(book->pages[page], lowest_bit(left));
            uint64_t place =
                hash_mix(list, (uint64_t)page * SQUARE_PARTS + (uint64_t)lowest_bit(left));
            for (int32_t i = 0; i < all.count; i++) {
                sum += hash_mix(place, all.items[i]);
            }
        }
    }
    return sum;
}

static uint64_t channel_digest(const channel_data *data)
{
    uint64_t sum = 0;
    for (int32_t list = 0; list < data->key_count * data->floors; list++) {
        for (int32_t book = 0; data->keys[list].total && book < data->book_count; book++) {
            sum +=
                digest_of(&data->keys[list].books[book], hash_mix((uint64_t)list, (uint64_t)book));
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
