// Steps never cut corners, so two cells are joined exactly when straight steps join them.
#include "town/construction/enclosure.h"

enum {
    ROOM_TO_LIVE = 100, // cells; a smaller side is never the town's because of its buildings
};

typedef struct flood {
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
    f->apart -= a != b;
    f->joined[a > b ? a : b] = a > b ? b : a;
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

static void spread(flood *f)
{
    while (f->head < f->tail && f->apart > 1) {
        int32_t offset = f->queue[f->head++];
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            reach(f, cell_toward(rect_cell(f->e->window, offset), direction), f->e->sides[offset]);
        }
    }
}

typedef struct census {
    const enclosure *e;
    int32_t cells[MOST_SIDES + 1], doors[MOST_SIDES + 1];
} census;

static void count_door(void *context, entity_id id)
{
    census *c = context;
    const building *b = building_get(c->e->w, id);
    c->doors[c->e->sides[offset_in(c->e->window, b->entrance)]] += b->state == THORP_BUILT;
}

// The side with the most doors, if one can live there; otherwise the largest.
static uint8_t choose_town_side(const flood *f)
{
    enclosure *e = f->e;
    census c = {.e = e};
    for (int32_t i = 0; i < f->tail; i++) {
        e->sides[f->queue[i]] = root_of(f, e->sides[f->queue[i]]);
        c.cells[e->sides[f->queue[i]]]++;
    }
    for (int32_t type = rules_count(e->w->rules, &building_section); type > 0; type--) {
        index_visit(e->w, &building_channel, type, e->window, count_door, &c);
    }
    int32_t best = 0;
    int64_t best_score = -1;
    for (int32_t side = 1; side <= MOST_SIDES; side++) {
        e->cramped[side] = c.cells[side] < ROOM_TO_LIVE;
        int64_t score = (e->cramped[side] ? 0 : (int64_t)c.doors[side] << 32) + c.cells[side];
        best = score > best_score ? side : best;
        best_score = score > best_score ? score : best_score;
    }
    return (uint8_t)best;
}

enclosure enclosure_survey(const world *w, heap *h, rect area)
{
    enclosure e = {.heap = h,
                   .w = w,
                   .area = area,
                   .window = rect_clipped(rect_grown(area, ENCLOSURE_REACH), map_bounds(&w->map))};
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
        spread(&f);
    }
    if (e.sides && f.queue && f.apart > 1) {
        e.town_side = choose_town_side(&f);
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
