// Reading the spatial index.
#include "base/sort.h"
#include "kernel/index_parts.h"

enum {
    FIRST_REACH = 16 // cells
};

int32_t index_count(const world *w, const channel *c, int32_t key)
{
    return key_on(index_channel(w, c), key, 0)->total_on_all;
}

// Sectors, or with another shift pages or books. Both corners are included.
typedef struct window {
    int32_t west, north, east, south;
} window;

static window window_shifted(window v, int32_t shift)
{
    return (window){v.west >> shift, v.north >> shift, v.east >> shift, v.south >> shift};
}

// The parts of a square that lie in the window, given that its first part is `corner`.
static inline uint64_t parts_within(window v, cell corner)
{
    int32_t west = max_i32(v.west - corner.x, 0);
    int32_t north = max_i32(v.north - corner.y, 0);
    int32_t east = min_i32(v.east - corner.x, SQUARE_SIDE - 1);
    int32_t south = min_i32(v.south - corner.y, SQUARE_SIDE - 1);
    if (west > east || north > south) {
        return 0;
    }
    uint64_t columns = ((2U << east) - (1U << west)) * UINT64_C(0x0101010101010101);
    return columns & UINT64_MAX << (north * SQUARE_SIDE) &
           UINT64_MAX >> ((SQUARE_SIDE - 1 - south) * SQUARE_SIDE);
}

static inline cell part_place(cell corner, int32_t part)
{
    return (cell){corner.x + (part & (SQUARE_SIDE - 1)), corner.y + (part >> SQUARE_SHIFT)};
}

// A page with listings, as `each_page` meets it.
typedef struct page_found {
    index_book *book;
    int32_t part;     // of the book
    cell corner;      // its first sector
    uint64_t sectors; // with listings, in the window
} page_found;

static inline void each_page(const key_index *k, int32_t books_across, window sectors,
                             void (*meet)(void *context, const page_found *found), void *context)
{
    window pages = window_shifted(sectors, SQUARE_SHIFT);
    window books = window_shifted(pages, SQUARE_SHIFT);
    for (int32_t y = books.north; y <= books.south; y++) {
        for (int32_t x = books.west; x <= books.east; x++) {
            book_spine spine = k->books[y * books_across + x];
            cell corner = {x * SQUARE_SIDE, y * SQUARE_SIDE};
            for (uint64_t left = spine.filled ? spine.filled & parts_within(pages, corner) : 0;
                 left; left &= left - 1) {
                int32_t part = lowest_bit(left);
                cell at = part_place(corner, part);
                page_found found = {spine.book, part,
                                    .corner = {at.x * SQUARE_SIDE, at.y * SQUARE_SIDE}};
                found.sectors =
                    spine.book->filled_sectors[part] & parts_within(sectors, found.corner);
                if (found.sectors) {
                    meet(context, &found);
                }
            }
        }
    }
}

typedef struct descent {
    const nearest_query *query;
    const map *map;
    window ring, inside; // the sectors being searched, and those that have been
    listing *found;
    int32_t count, most;
    int32_t bound; // nothing farther can be among the results
    int64_t visits;
    uint32_t outlook; // 0 if nothing is written off
    bool any_will_do;
    bool met_any;  // in this ring, written off or not
    bool asking;   // whether the query accepts each
    cell from;     // on the surface
    int32_t floor; // being searched
    int32_t rise;  // the distance between that and the searcher's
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

static bool is_near_centre(const nearest_query *query, cell at)
{
    return !query->centre ||
           (cells_share_floor(*query->centre, at) &&
            cell_distance(*query->centre, at) <= query->centre_radius * STRAIGHT_STEP);
}

static void consider(descent *d, entity_id id, cell at, int32_t line)
{
    listing candidate = {id, cell_on_floor(at, d->floor),
                         d->rise ? line_by_exits(d, line, at.x, at.y, 0) : line};
    bool full = d->count == d->most;
    if (candidate.distance > d->bound || !is_near_centre(d->query, candidate.at) ||
        (d->query->after && !listing_is_nearer(d->query->after, &candidate)) ||
        (full && !listing_is_nearer(&candidate, &d->found[d->most - 1])) ||
        (d->asking && !d->query->accept(d->query->context, candidate.id))) {
        return;
    }
    int32_t place = full ? d->most - 1 : d->count++;
    for (; place > 0 && listing_is_nearer(&candidate, &d->found[place - 1]); place--) {
        d->found[place] = d->found[place - 1];
    }
    d->found[place] = candidate;
    if (d->count == d->most) {
        d->bound = d->any_will_do ? -1 : min_i32(d->bound, d->found[d->most - 1].distance);
    }
}

static int32_t span_to(int32_t from, int32_t node, int32_t shift)
{
    return max_i32(from - (node << shift), ((node + 1) << shift) - 1 - from);
}

// Of a sector, or with PAGE_SHIFT of a page, whose straight line is within the bound.
static inline bool is_promising(const descent *d, cell at, int32_t shift, int32_t line)
{
    if (d->rise) {
        return line_by_exits(d, line, at.x, at.y, shift) <= d->bound;
    }
    return !d->query->after ||
           offset_distance(span_to(d->from.x, at.x, shift), span_to(d->from.y, at.y, shift)) >=
               d->query->after->distance;
}

static inline bool is_written_off(const descent *d, const uint32_t *marks, int32_t part)
{
    return d->outlook && marks && marks[part] & d->outlook;
}

static cell first_cell_of(cell sector)
{
    return (cell){sector.x << SECTOR_SHIFT, sector.y << SECTOR_SHIFT};
}

static void search_sector(descent *d, entry_span all, cell sector)
{
    d->visits += all.count;
    cell from = d->from;
    for (const entry *listed = all.items, *end = listed + all.count; listed < end; listed++) {
        cell at = entry_cell(*listed, first_cell_of(sector));
        int32_t line = offset_distance(abs_i32(at.x - from.x), abs_i32(at.y - from.y));
        if (line <= d->bound) {
            consider(d, entry_id(*listed), at, line);
        }
    }
}

static inline void prefetch_sector(const index_page *page, int32_t part)
{
    PREFETCH(&page->sectors[part]);
    if (page->crowded >> part & 1U) {
        PREFETCH(page->sectors[part].several);
    }
}

// The sectors are taken nearest first, so that the bound falls early.
static void search_page(void *context, const page_found *f)
{
    descent *d = context;
    uint64_t sectors = f->sectors & ~parts_within(d->inside, f->corner);
    d->met_any |= sectors != 0;
    if (!sectors || is_written_off(d, f->book->written_off, f->part)) {
        return;
    }
    cell place = {f->corner.x >> SQUARE_SHIFT, f->corner.y >> SQUARE_SHIFT};
    int32_t nearest = line_to(d->from, place.x, place.y, PAGE_SHIFT);
    if (nearest > d->bound || !is_promising(d, place, PAGE_SHIFT, nearest)) {
        return;
    }
    index_page *page = f->book->pages[f->part];
    uint32_t ranked[SQUARE_PARTS];
    int32_t count = 0;
    for (; sectors; sectors &= sectors - 1) {
        int32_t part = lowest_bit(sectors);
        cell at = part_place(f->corner, part);
        int32_t line = line_to(d->from, at.x, at.y, SECTOR_SHIFT);
        if (line > d->bound || !is_promising(d, at, SECTOR_SHIFT, line) ||
            (d->outlook && is_written_off(d, page->written_off, part))) {
            continue;
        }
        prefetch_sector(page, part);
        uint32_t rank = (uint32_t)(line * SQUARE_PARTS + part);
        int32_t seat = count++;
        for (; seat > 0 && rank < ranked[seat - 1]; seat--) {
            ranked[seat] = ranked[seat - 1];
        }
        ranked[seat] = rank;
    }
    for (int32_t i = 0; i < count && (int32_t)(ranked[i] / SQUARE_PARTS) <= d->bound; i++) {
        int32_t part = (int32_t)(ranked[i] % SQUARE_PARTS);
        search_sector(d, entries_in(page, part), part_place(f->corner, part));
    }
}

// The sectors within so many cells of the searcher.
static window window_round(const descent *d, int32_t reach)
{
    window cells = {max_i32(d->from.x - reach, 0), max_i32(d->from.y - reach, 0),
                    min_i32(d->from.x + reach, d->map->width - 1),
                    min_i32(d->from.y + reach, d->map->height - 1)};
    return window_shifted(cells, SECTOR_SHIFT);
}

// Ring by ring, until the next lies beyond the bound. They widen quickly over empty land.
static void search_floor(descent *d, channel_data *data, int32_t floor)
{
    const key_index *k = key_on(data, d->query->key, floor);
    d->floor = floor;
    if (k->total == 0) {
        return;
    }
    d->outlook = k->is_marked && !d->any_will_do ? d->query->outlook : 0;
    d->inside = (window){0, 0, -1, -1};
    int32_t whole = max_i32(d->map->width, d->map->height);
    int32_t reach =
        FIRST_REACH + (d->query->after && !d->rise ? d->query->after->distance / DIAGONAL_STEP : 0);
    for (int32_t done = -1; d->bound >= 0 && done < min_i32(d->bound / STRAIGHT_STEP, whole);
         reach += (1 << SECTOR_SHIFT) + (d->met_any ? reach / 4 : 2 * reach)) {
        d->met_any = false;
        done = min_i32(reach, d->bound / STRAIGHT_STEP);
        d->ring = window_round(d, done);
        each_page(k, data->books_across, d->ring, search_page, d);
        d->inside = d->ring;
    }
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
    search_floor(d, data, own);
    if (data->floors == 1 || query->same_floor || (query->exits && query->exits->count == 0)) {
        return;
    }
    int32_t to_exit = query->exits ? query->exits->walks[0] : 0;
    for (int32_t apart = 1; apart < data->floors && to_exit + apart * FLOOR_STEP <= d->bound;
         apart++) {
        d->rise = apart * FLOOR_STEP;
        if (own >= apart) {
            search_floor(d, data, own - apart);
        }
        if (own + apart < data->floors) {
            search_floor(d, data, own + apart);
        }
    }
}

int32_t index_nearest(const world *w, const nearest_query *query, listing *found, int32_t most)
{
    channel_data *data = index_channel(w, query->channel);
    descent d = {query, &w->map, .found = found, .most = most};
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
    descent d = {query, &w->map, .found = &(listing){0}, .most = 1, .any_will_do = true};
    search_index(&d, data, true);
    return d.bound < 0;
}

static bool holds_nothing_accepted(const nearest_query *query, entry_span all)
{
    for (int32_t i = 0; i < all.count; i++) {
        if (query->accept(query->context, entry_id(all.items[i]))) {
            return false;
        }
    }
    return true;
}

typedef struct marking {
    descent d;
    heap *heap;
} marking;

static void mark(const marking *m, uint32_t **marks, int32_t part)
{
    *marks = *marks ? *marks : heap_alloc(m->heap, SQUARE_PARTS, sizeof **marks);
    if (*marks) {
        (*marks)[part] |= m->d.outlook;
    }
}

static void write_off_page(void *context, const page_found *f)
{
    const marking *m = context;
    if (is_written_off(&m->d, f->book->written_off, f->part)) {
        return;
    }
    index_page *page = f->book->pages[f->part];
    bool is_barren = true;
    for (uint64_t left = f->book->filled_sectors[f->part]; left; left &= left - 1) {
        int32_t part = lowest_bit(left);
        cell at = part_place(f->corner, part);
        int32_t line = line_to(m->d.from, at.x, at.y, SECTOR_SHIFT);
        if (!is_written_off(&m->d, page->written_off, part) && line <= m->d.bound &&
            is_promising(&m->d, at, SECTOR_SHIFT, line) &&
            holds_nothing_accepted(m->d.query, entries_in(page, part))) {
            mark(m, &page->written_off, part);
        }
        is_barren &= is_written_off(&m->d, page->written_off, part);
    }
    if (is_barren) {
        mark(m, &f->book->written_off, f->part);
    }
}

void index_write_off(world *w, const nearest_query *query, int32_t distance)
{
    channel_data *data = index_channel(w, query->channel);
    marking m = {{query, &w->map, .bound = distance, .outlook = query->outlook,
                  .from = cell_on_floor(query->from, 0)},
                 &w->heap};
    for (int32_t floor = 0; floor < data->floors; floor++) {
        key_index *k = key_on(data, query->key, floor);
        if (k->total > 0 && (k->is_marked || VECTOR_PUSH(&w->heap, &w->marked_keys, k))) {
            k->is_marked = true;
            k->floor = floor;
            m.d.rise = abs_i32(floor - cell_floor(query->from)) * FLOOR_STEP;
            each_page(k, data->books_across, window_round(&m.d, distance / STRAIGHT_STEP),
                      write_off_page, &m);
        }
    }
}

typedef struct tour {
    rect area; // moved to the surface
    void (*visit)(void *context, entity_id id);
    void *context;
} tour;

static void visit_page(void *context, const page_found *f)
{
    const tour *t = context;
    index_page *page = f->book->pages[f->part];
    for (uint64_t left = f->sectors; left; left &= left - 1) {
        prefetch_sector(page, lowest_bit(left));
    }
    for (uint64_t left = f->sectors; left; left &= left - 1) {
        entry_span all = entries_in(page, lowest_bit(left));
        cell corner = first_cell_of(part_place(f->corner, lowest_bit(left)));
        for (int32_t i = 0; i < all.count; i++) {
            if (rect_contains(t->area, entry_cell(all.items[i], corner))) {
                t->visit(t->context, entry_id(all.items[i]));
            }
        }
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
    area.y = cell_row((cell){area.x, area.y});
    window cells = {area.x, area.y, area.x + area.width - 1, area.y + area.height - 1};
    each_page(k, data->books_across, window_shifted(cells, SECTOR_SHIFT), visit_page,
              &(tour){area, visit, context});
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
