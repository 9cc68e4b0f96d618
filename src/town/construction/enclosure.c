// Steps never cut corners, so two cells are joined exactly when straight steps join them.
#include "town/construction/enclosure.h"

enum {
    ROOM_TO_LIVE = 100, // cells; a smaller side is never the town's because of its buildings
};

typedef struct flood {
    int32_t cells[MOST_SIDES + 1], waiting[MOST_SIDES + 1]; // by root: reached, and in the queue
    enclosure *e;
    int32_t *queue;
    int32_t head, tail;
    uint8_t joined[MOST_SIDES + 1]; // each side's parent; a root is its own
    int32_t apart;                  // sides not yet joined to another
    uint8_t at_edge;                // a side that reaches beyond the window, or 0
} flood;

static uint8_t root_of(const flood *f, uint8_t side)
{
    while (f->joined[side] != side) {
        side = f->joined[side];
    }
    return side;
}

static void join(flood *f, uint8_t a, uint8_t b)
{
    a = root_of(f, a);
    b = root_of(f, b);
    if (a != b) {
        uint8_t kept = a < b ? a : b;
        uint8_t lost = a < b ? b : a;
        f->apart--;
        f->joined[lost] = kept;
        f->cells[kept] += f->cells[lost];
        f->waiting[kept] += f->waiting[lost];
    }
}

static int32_t offset_in(rect window, cell at)
{
    return (at.y - window.y) * window.width + at.x - window.x;
}

static void reach(flood *f, cell at, uint8_t side)
{
    const enclosure *e = f->e;
    if (map_cost(&e->w->map, at) == 0 || rect_contains(e->area, at)) {
        return;
    }
    if (!rect_contains(e->window, at)) {
        f->at_edge = f->at_edge ? f->at_edge : side;
        join(f, f->at_edge, side);
    } else if (e->sides[offset_in(e->window, at)]) {
        join(f, e->sides[offset_in(e->window, at)], side);
    } else {
        e->sides[offset_in(e->window, at)] = side;
        f->queue[f->tail++] = offset_in(e->window, at);
        f->cells[root_of(f, side)]++;
        f->waiting[root_of(f, side)]++;
    }
}

static bool is_corner(rect area, cell at)
{
    return (at.x < area.x || at.x >= area.x + area.width) &&
           (at.y < area.y || at.y >= area.y + area.height);
}

// Finds one cell of each run of passable cells round the area. A corner alone is no way in.
static int32_t find_sides(const world *w, rect area, cell seeds[MOST_SIDES])
{
    int32_t length = rect_ring_length(area);
    int32_t count = 0;
    for (int32_t i = 0; i < length; i++) {
        cell at = rect_ring_cell(area, i);
        bool starts_run = map_cost(&w->map, at) &&
                          !map_cost(&w->map, rect_ring_cell(area, (i + length - 1) % length));
        if (starts_run &&
            (!is_corner(area, at) || map_cost(&w->map, rect_ring_cell(area, (i + 1) % length)))) {
            seeds[count++] = at;
        }
    }
    return count;
}

bool enclosure_is_possible(const world *w, rect area)
{
    cell seeds[MOST_SIDES];
    return find_sides(w, area, seeds) > 1;
}

static void spread(flood *f, int32_t steps)
{
    for (; steps > 0 && f->head < f->tail && f->apart > 1; steps--) {
        int32_t offset = f->queue[f->head++];
        f->waiting[root_of(f, f->e->sides[offset])]--;
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            reach(f, cell_toward(rect_cell(f->e->window, offset), direction), f->e->sides[offset]);
        }
    }
}

// Holds the cells that have been reached, but for those of one side.
static rect bounds_without(const flood *f, uint8_t left_out)
{
    rect bounds = f->e->area;
    for (int32_t i = 0; i < f->tail; i++) {
        if (root_of(f, f->e->sides[f->queue[i]]) != left_out) {
            bounds = rect_including(bounds, rect_cell(f->e->window, f->queue[i]));
        }
    }
    return bounds;
}

typedef struct census {
    const flood *f;
    int32_t doors[MOST_SIDES + 1];
} census;

static void count_door(void *context, entity_id id)
{
    census *c = context;
    const enclosure *e = c->f->e;
    const building *b = building_get(e->w, id);
    c->doors[root_of(c->f, e->sides[offset_in(e->window, b->entrance)])] += b->state == THORP_BUILT;
}

// The side with the most doors within `counted`, if one can live there; otherwise the largest.
static uint8_t leading_side(const flood *f, rect counted)
{
    census c = {.f = f};
    for (int32_t type = rules_count(f->e->w->rules, &building_section); type > 0; type--) {
        index_visit(f->e->w, &building_channel, type, counted, count_door, &c);
    }
    int32_t best = 0;
    int64_t best_score = -1;
    for (int32_t side = 1; side <= MOST_SIDES; side++) {
        int64_t score =
            (f->cells[side] < ROOM_TO_LIVE ? 0 : (int64_t)c.doors[side] << 32) + f->cells[side];
        if (f->joined[side] == side && score > best_score) {
            best = side;
            best_score = score;
        }
    }
    return (uint8_t)best;
}

// The only side that still grows, or 0. One that has left the window may yet join another there.
static uint8_t last_growing_side(const flood *f)
{
    uint8_t growing = 0;
    for (int32_t side = 1; side <= MOST_SIDES; side++) {
        if (f->joined[side] == side && (f->waiting[side] > 0 || side == root_of(f, f->at_edge))) {
            if (growing) {
                return 0;
            }
            growing = (uint8_t)side;
        }
    }
    return growing;
}

// 0 if the sides meet. A side that leads while it alone still grows can only gain, so the rest of
// it is left unvisited.
static uint8_t find_town_side(flood *f)
{
    for (spread(f, ROOM_TO_LIVE); f->apart > 1 && f->head < f->tail; spread(f, f->tail)) {
        uint8_t growing = last_growing_side(f);
        if (growing && leading_side(f, bounds_without(f, growing)) == growing) {
            return growing;
        }
    }
    return f->apart > 1 ? leading_side(f, bounds_without(f, 0)) : 0;
}

static void name_sides(const flood *f)
{
    enclosure *e = f->e;
    e->cut_off = bounds_without(f, e->town_side);
    for (int32_t i = 0; i < f->tail; i++) {
        e->sides[f->queue[i]] = root_of(f, e->sides[f->queue[i]]);
    }
    for (int32_t side = 1; side <= MOST_SIDES; side++) {
        e->cramped[side] = f->cells[side] < ROOM_TO_LIVE;
    }
}

enclosure enclosure_survey(const world *w, heap *h, rect area)
{
    enclosure e = {.heap = h,
                   .w = w,
                   .area = area,
                   .cut_off = area,
                   .window = map_clip(&w->map, rect_grown(area, ENCLOSURE_REACH))};
    cell seeds[MOST_SIDES];
    flood f = {.e = &e, .apart = find_sides(w, area, seeds)};
    if (f.apart < 2) {
        return e;
    }
    e.sides = heap_alloc(h, (size_t)rect_area(e.window), sizeof *e.sides);
    f.queue = heap_resize(h, NULL, (size_t)rect_area(e.window), sizeof *f.queue);
    if (e.sides && f.queue) {
        for (int32_t side = f.apart; side > 0; side--) {
            f.joined[side] = (uint8_t)side;
            reach(&f, seeds[side - 1], (uint8_t)side);
        }
        e.town_side = find_town_side(&f);
        e.looks = f.tail;
    }
    if (e.town_side) {
        name_sides(&f);
    } else {
        enclosure_free(&e);
    }
    heap_free(h, f.queue);
    return e;
}

void enclosure_free(enclosure *e)
{
    heap_free(e->heap, e->sides);
    e->sides = NULL;
}

bool enclosure_cuts_off(const enclosure *e, cell at)
{
    uint8_t side =
        e->sides && rect_contains(e->window, at) ? e->sides[offset_in(e->window, at)] : 0;
    return side && side != e->town_side;
}

bool enclosure_confines(const enclosure *e, cell at)
{
    return enclosure_cuts_off(e, at) && e->cramped[e->sides[offset_in(e->window, at)]];
}

bool enclosure_refuge(const enclosure *e, cell from, cell *out)
{
    int32_t best = INT32_MAX;
    for (int32_t i = 0; i < rect_ring_length(e->area); i++) {
        cell at = rect_ring_cell(e->area, i);
        // Another site will do if nothing better is there; it will ask for room in its turn.
        int32_t distance = cell_distance(from, at) + (map_is_open(e->w, at) ? 0 : NUMBER_LIMIT);
        if (distance < best && map_cost(&e->w->map, at) && !is_corner(e->area, at) &&
            !enclosure_cuts_off(e, at)) {
            best = distance;
            *out = at;
        }
    }
    return best < INT32_MAX;
}
