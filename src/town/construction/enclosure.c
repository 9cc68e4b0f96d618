// Steps never cut corners, so two cells are joined exactly when straight steps and stairs join
// them.
#include "town/construction/enclosure.h"

enum {
    ROOM_TO_LIVE = 100, // cells; a smaller side is never the town's because of its buildings
};

typedef struct flood {
    int32_t cells[MOST_SIDES + 1], waiting[MOST_SIDES + 1]; // by root: reached, and in the queue
    enclosure *e;
    VECTOR(cell) queue;
    int32_t head;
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

static cell seen_from(const enclosure *e, cell at)
{
    return cell_on_floor(at, rect_floor(e->area));
}

static int32_t offset_in(const enclosure *e, cell at)
{
    return (seen_from(e, at).y - e->window.y) * e->window.width + at.x - e->window.x;
}

static uint8_t side_at(const enclosure *e, cell at)
{
    const uint8_t *floor =
        e->sides && rect_contains(e->window, seen_from(e, at)) ? e->sides[cell_floor(at)] : NULL;
    return floor ? floor[offset_in(e, at)] : 0;
}

static bool take(flood *f, cell at, uint8_t side)
{
    const enclosure *e = f->e;
    uint8_t **floor = &e->sides[cell_floor(at)];
    *floor = *floor ? *floor : heap_alloc(e->heap, (size_t)rect_area(e->window), sizeof **floor);
    if (!*floor || !VECTOR_PUSH(e->heap, &f->queue, at)) {
        return false;
    }
    (*floor)[offset_in(e, at)] = side;
    return true;
}

static void visit_floors(const enclosure *e, const channel *c, int32_t key, rect area,
                         void (*visit)(void *context, entity_id id), void *context)
{
    for (int32_t floor = 0; floor < e->w->map.floors; floor++) {
        if (floor == rect_floor(e->area) || (e->sides && e->sides[floor])) {
            rect there = area;
            there.y += (floor - rect_floor(e->area)) * THORP_FLOOR_ROWS;
            index_visit(e->w, c, key, there, visit, context);
        }
    }
}

void enclosure_visit(const enclosure *e, const channel *c, int32_t key, int32_t margin,
                     void (*visit)(void *context, entity_id id), void *context)
{
    visit_floors(e, c, key, rect_grown(e->cut_off, margin), visit, context);
}

static void reach(flood *f, cell at, uint8_t side)
{
    const enclosure *e = f->e;
    if (map_cost(&e->w->map, at) == 0 || rect_contains(e->area, at)) {
        return;
    }
    if (!rect_contains(e->window, seen_from(e, at))) {
        f->at_edge = f->at_edge ? f->at_edge : side;
        join(f, f->at_edge, side);
    } else if (side_at(e, at)) {
        join(f, side_at(e, at), side);
    } else if (take(f, at, side)) {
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
    for (; steps > 0 && f->head < f->queue.count && f->apart > 1; steps--) {
        cell at = f->queue.items[f->head++];
        uint8_t side = side_at(f->e, at);
        f->waiting[root_of(f, side)]--;
        for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
            reach(f, cell_toward(at, direction), side);
        }
        for (int32_t way = DIRECTION_UP; map_leads(&f->e->w->map, at) && way <= DIRECTION_DOWN;
             way++) {
            if (map_step_cost(&f->e->w->map, at, way)) {
                reach(f, cell_toward(at, way), side);
            }
        }
    }
}

// Holds the cells that have been reached, but for those of one side.
static rect bounds_without(const flood *f, uint8_t left_out)
{
    rect bounds = f->e->area;
    for (int32_t i = 0; i < f->queue.count; i++) {
        if (root_of(f, side_at(f->e, f->queue.items[i])) != left_out) {
            bounds = rect_including(bounds, seen_from(f->e, f->queue.items[i]));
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
    c->doors[root_of(c->f, side_at(e, b->entrance))] += b->state == THORP_BUILT;
}

// The side with the most doors within `counted`, if one can live there; otherwise the largest.
static uint8_t leading_side(const flood *f, rect counted)
{
    census c = {.f = f};
    for (int32_t type = rules_count(f->e->w->rules, &building_section); type > 0; type--) {
        visit_floors(f->e, &building_channel, type, counted, count_door, &c);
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
    for (spread(f, ROOM_TO_LIVE); f->apart > 1 && f->head < f->queue.count;
         spread(f, f->queue.count)) {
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
    for (int32_t i = 0; i < f->queue.count; i++) {
        cell at = f->queue.items[i];
        e->sides[cell_floor(at)][offset_in(e, at)] = root_of(f, side_at(e, at));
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
    e.sides = (uint8_t **)heap_alloc(h, (size_t)w->map.floors, sizeof *e.sides);
    if (e.sides) {
        for (int32_t side = f.apart; side > 0; side--) {
            f.joined[side] = (uint8_t)side;
            reach(&f, seeds[side - 1], (uint8_t)side);
        }
        e.town_side = find_town_side(&f);
        e.looks = f.queue.count;
    }
    if (e.town_side) {
        name_sides(&f);
    } else {
        enclosure_free(&e);
    }
    heap_free(h, f.queue.items);
    return e;
}

void enclosure_free(enclosure *e)
{
    for (int32_t floor = 0; e->sides && floor < e->w->map.floors; floor++) {
        heap_free(e->heap, e->sides[floor]);
    }
    heap_free(e->heap, (void *)e->sides);
    e->sides = NULL;
}

bool enclosure_cuts_off(const enclosure *e, cell at)
{
    uint8_t side = side_at(e, at);
    return side && side != e->town_side;
}

bool enclosure_confines(const enclosure *e, cell at)
{
    return enclosure_cuts_off(e, at) && e->cramped[side_at(e, at)];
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
