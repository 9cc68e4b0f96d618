// Queries over floors. The distances to the start's landings are carried through each floor's table
// and along its stairs until none improves, towards the goals first. Like a climb, it has no queue.
#include "nav/search.h"
#include "nav/stack.h"

enum {
    STRAIGHT_ENOUGH = 8 * STRAIGHT_STEP // besides a fifth of the line
};

typedef struct crossing {
    const nav_stack *stack;
    thorp_nav_search *search;
    cell start;
    const cell *goals;
    int32_t goal_count;
    uint64_t goal_floors;
    nav_box box;               // round the goals that can be reached, on whatever floor
    uint64_t reached, waiting; // floors

    uint32_t last_leg; // no way from a landing to a goal costs less
    uint32_t best;
    int32_t nearest;        // for a way by stairs, the first goal in that leaf
    int32_t floor, landing; // from which it walks to the goal; -1 for a way without stairs
} crossing;

// The goals on one floor, within it.
typedef struct batch {
    cell cells[NAV_GOAL_BATCH];
    int32_t indexes[NAV_GOAL_BATCH];
    int32_t count;
} batch;

// Takes the goals from `*next` on, until it is full. False if there were none.
static bool next_batch(const crossing *c, int32_t floor, int32_t *next, batch *out)
{
    const thorp_nav *nav = c->stack->floors[floor].nav;
    for (out->count = 0; *next < c->goal_count && out->count < NAV_GOAL_BATCH; ++*next) {
        cell goal = c->goals[*next];
        out->cells[out->count] = cell_on_floor(goal, 0);
        out->indexes[out->count] = *next;
        out->count += cell_floor(goal) == floor && thorp_nav_cost(nav, out->cells[out->count]);
    }
    return out->count > 0;
}

static thorp_nav_search *search_on(const crossing *c, int32_t floor)
{
    return nav_search_aim(c->search, c->stack->floors[floor].nav);
}

// The distance from a cell to the nearest goal on its floor, or NAV_FAR.
static uint32_t walk_on_floor(const crossing *c, cell from, int32_t *nearest)
{
    uint32_t best = NAV_FAR;
    batch b;
    for (int32_t next = 0, found = 0; next_batch(c, cell_floor(from), &next, &b);) {
        uint32_t distance = (uint32_t)thorp_nav_distance(
            search_on(c, cell_floor(from)), cell_on_floor(from, 0), b.cells, b.count, &found);
        if (distance < best) {
            best = distance;
            *nearest = b.indexes[found];
        }
    }
    return best;
}

// The nearest of `floors`, which is not empty; of two, the upper.
static int32_t nearest_floor(uint64_t floors, int32_t to)
{
    for (int32_t apart = 0;; apart++) {
        if (to >= apart && floors >> (to - apart) & 1U) {
            return to - apart;
        }
        if (to + apart < THORP_MAX_FLOORS && floors >> (to + apart) & 1U) {
            return to + apart;
        }
    }
}

static uint32_t least_cost(const crossing *c, int32_t length)
{
    return (uint32_t)(2 * c->stack->cheapest * length);
}

// No way from a landing to a goal costs less.
static uint32_t least_rest(const crossing *c, cell at, int32_t floors_left)
{
    int32_t dx = max_i32(max_i32(c->box.west - at.x, at.x - c->box.east), 0);
    int32_t dy = max_i32(max_i32(c->box.north - at.y, at.y - c->box.south), 0);
    return least_cost(c, nav_open_length(dx, dy) + floors_left * FLOOR_STEP);
}

static int32_t floors_to_goal(const crossing *c, int32_t floor)
{
    return abs_i32(nearest_floor(c->goal_floors, floor) - floor);
}

static nav_floor_reach *reach_floor(crossing *c, int32_t floor)
{
    nav_floor_reach *reach = &c->search->floors[floor];
    if (!(c->reached >> floor & 1U)) {
        c->reached |= 1ULL << floor;
        nav_fill_far(reach->distance, c->stack->floors[floor].landings.count);
        memset(reach->entered, 0, sizeof reach->entered);
    }
    return reach;
}

static void cross_floor(crossing *c, int32_t floor)
{
    const nav_floor *f = &c->stack->floors[floor];
    nav_floor_reach *reach = &c->search->floors[floor];
    int32_t count = f->landings.count;
    int32_t rows = 0;
    for (int32_t word = 0; word * 64 < count; reach->entered[word++] = 0) {
        for (uint64_t left = reach->entered[word]; left; left &= left - 1) {
            int32_t landing = word * 64 + lowest_bit(left);
            c->search->rows[rows++] =
                (nav_row){(uint32_t)(landing * count), reach->distance[landing]};
        }
    }
    f->nav->kernels->relax(reach->distance, count, nav_root(f->nav, 0)->block, c->search->rows,
                           rows);
    c->search->work += (int64_t)rows * count;
}

static uint32_t flight_cost(const nav_landing *from, const nav_landing *to)
{
    return (uint32_t)((from->cost + to->cost) * FLOOR_STEP);
}

static void take_stairs(crossing *c, int32_t floor, int32_t way)
{
    int32_t next = floor + (way == NAV_UP ? -1 : 1);
    if (next < 0 || next == c->stack->floor_count) {
        return;
    }
    const nav_floor *f = &c->stack->floors[floor];
    const uint32_t *distances = c->search->floors[floor].distance;
    int32_t floors_left = floors_to_goal(c, next);
    uint32_t least = least_cost(c, (floors_left + 1) * FLOOR_STEP) + c->last_leg;
    uint32_t hopeless = c->best > least ? c->best - least : 0;
    for (int32_t i = 0; i < f->landings.count; i++) {
        const nav_landing *from = &f->landings.items[i];
        if (distances[i] >= hopeless || from->beyond[way] < 0) {
            continue;
        }
        int32_t to = from->beyond[way];
        nav_floor_reach *reach = reach_floor(c, next);
        uint32_t distance =
            distances[i] + flight_cost(from, &c->stack->floors[next].landings.items[to]);
        if (distance < reach->distance[to] &&
            (c->best == NAV_FAR || distance + least_rest(c, from->at, floors_left) < c->best)) {
            reach->distance[to] = distance;
            reach->entered[to / 64] |= 1ULL << to % 64;
            c->waiting |= 1ULL << next;
        }
    }
    c->search->work += f->landings.count;
}

// No way to this goal of a floor by its landings costs less.
static uint32_t least_total(const crossing *c, int32_t floor, cell goal)
{
    const nav_floor *f = &c->stack->floors[floor];
    uint32_t least = NAV_FAR;
    for (int32_t i = 0; i < f->landings.count; i++) {
        least = min_u32(least, c->search->floors[floor].distance[i] +
                                   least_cost(c, cell_distance(f->landings.items[i].at, goal)));
    }
    return least;
}

// Tries the goals that share the leaf of one, and takes them out of the running.
static void try_leaf(crossing *c, int32_t floor, const batch *b, int32_t chosen, uint32_t *hopes)
{
    const nav_floor *f = &c->stack->floors[floor];
    cell cells[NAV_GOAL_BATCH];
    int32_t count = 0;
    for (int32_t i = 0; i < b->count; i++) {
        if (nav_leaf_at(f->nav, b->cells[i]) == nav_leaf_at(f->nav, b->cells[chosen])) {
            cells[count++] = b->cells[i];
            hopes[i] = NAV_FAR;
        }
    }
    const uint32_t *rest = nav_climb_to_landings(search_on(c, floor), cells, count);
    c->last_leg = count == c->goal_count ? NAV_FAR : 0;
    for (int32_t i = 0; i < f->landings.count; i++) {
        c->last_leg = min_u32(c->last_leg, rest[i]);
        if (c->search->floors[floor].distance[i] + rest[i] < c->best) {
            c->best = c->search->floors[floor].distance[i] + rest[i];
            c->nearest = count == 1 ? b->indexes[chosen] : THORP_NAV_NO_PATH;
            c->floor = floor;
            c->landing = i;
        }
    }
}

static void try_goals(crossing *c, int32_t floor)
{
    batch b = {0};
    uint32_t hopes[NAV_GOAL_BATCH] = {0};
    for (int32_t next = 0; next_batch(c, floor, &next, &b);) {
        for (int32_t i = 0; i < b.count; i++) {
            hopes[i] = least_total(c, floor, b.cells[i]);
        }
        for (;;) {
            int32_t chosen = 0;
            for (int32_t i = 1; i < b.count; i++) {
                chosen = hopes[i] < hopes[chosen] ? i : chosen;
            }
            if (hopes[chosen] >= c->best) {
                break;
            }
            try_leaf(c, floor, &b, chosen, hopes);
        }
    }
}

static void sweep(crossing *c, int32_t goal_floor)
{
    int32_t floor = cell_floor(c->start);
    cell start = cell_on_floor(c->start, 0);
    memcpy(reach_floor(c, floor)->distance, nav_climb_to_landings(search_on(c, floor), &start, 1),
           (size_t)c->stack->floors[floor].landings.count * sizeof(uint32_t));
    for (uint64_t put_off = 0;;) {
        // Stairs that lead away wait until a way is known, which rules most of them out.
        if (c->best == NAV_FAR && floor != goal_floor) {
            take_stairs(c, floor, floor < goal_floor ? NAV_DOWN : NAV_UP);
            put_off |= 1ULL << floor;
        } else {
            take_stairs(c, floor, NAV_UP);
            take_stairs(c, floor, NAV_DOWN);
        }
        for (; put_off && (!c->waiting || c->best < NAV_FAR); put_off &= put_off - 1) {
            floor = lowest_bit(put_off);
            take_stairs(c, floor, floor < goal_floor ? NAV_UP : NAV_DOWN);
        }
        if (!c->waiting) {
            return;
        }
        floor = nearest_floor(c->waiting, goal_floor);
        c->waiting &= ~(1ULL << floor);
        cross_floor(c, floor);
        if (c->goal_floors >> floor & 1U) {
            try_goals(c, floor);
        }
    }
}

static void answer(crossing *c)
{
    int32_t region = nav_stack_region(c->stack, c->start);
    int32_t floor = cell_floor(c->start);
    int32_t line = INT32_MAX;       // to the closest goal
    int32_t line_apart = INT32_MAX; // and to the closest on another floor
    int32_t goal_floor = floor;
    c->box = (nav_box){INT32_MAX, INT32_MAX, 0, 0};
    for (const cell *goal = c->goals; region && goal < c->goals + c->goal_count; goal++) {
        if (nav_stack_region(c->stack, *goal) == region) {
            int32_t distance = cell_distance(c->start, *goal);
            c->goal_floors |= 1ULL << cell_floor(*goal);
            c->box =
                (nav_box){min_i32(c->box.west, goal->x), min_i32(c->box.north, cell_row(*goal)),
                          max_i32(c->box.east, goal->x), max_i32(c->box.south, cell_row(*goal))};
            goal_floor = distance < line ? cell_floor(*goal) : goal_floor;
            line = min_i32(line, distance);
            line_apart = cell_floor(*goal) == floor ? line_apart : min_i32(line_apart, distance);
        }
    }
    if (!c->goal_floors) {
        return;
    }
    c->best = walk_on_floor(c, c->start, &c->nearest);
    int32_t underfoot = thorp_nav_cost(c->stack->floors[floor].nav, cell_on_floor(c->start, 0));
    if (c->best > (uint32_t)(2 * underfoot * (line + line / 5 + STRAIGHT_ENOUGH)) ||
        (line_apart < INT32_MAX && c->best > least_cost(c, line_apart))) {
        sweep(c, goal_floor);
    }
}

static crossing crossing_for(const nav_stack *stack, thorp_nav_search *search, cell start,
                             const cell *goals, int32_t goal_count)
{
    return (crossing){stack,
                      search,
                      start,
                      goals,
                      goal_count,
                      .best = NAV_FAR,
                      .nearest = THORP_NAV_NO_PATH,
                      .landing = -1};
}

static cell landing_cell(const crossing *c, int32_t floor, int32_t landing)
{
    return cell_on_floor(c->stack->floors[floor].landings.items[landing].at, floor);
}

static int32_t nearest_goal(crossing *c)
{
    if (c->landing >= 0 && c->nearest == THORP_NAV_NO_PATH) {
        walk_on_floor(c, landing_cell(c, c->floor, c->landing), &c->nearest);
    }
    return c->nearest;
}

int32_t nav_stack_distance(const nav_stack *stack, thorp_nav_search *search, cell start,
                           const cell *goals, int32_t goal_count, int32_t *nearest)
{
    if (stack->floor_count == 1) {
        return thorp_nav_distance(nav_search_aim(search, stack->floors[0].nav), start, goals,
                                  goal_count, nearest);
    }
    crossing c = crossing_for(stack, search, start, goals, goal_count);
    answer(&c);
    if (nearest) {
        *nearest = nearest_goal(&c);
    }
    return c.best == NAV_FAR ? THORP_NAV_NO_PATH : (int32_t)c.best;
}

// A route as it is written, leg by leg. Each leg starts with the cell that the last ended on.
typedef struct trail {
    cell *cells;
    int32_t capacity, count;
} trail;

static cell *trail_end(const trail *t)
{
    return t->count <= t->capacity ? t->cells + t->count - 1 : NULL;
}

// Counts in a leg that was written at the end, within its floor.
static void keep_leg(trail *t, int32_t floor, int32_t length)
{
    for (int32_t i = t->count - 1; i < min_i32(t->count - 1 + length, t->capacity); i++) {
        t->cells[i] = cell_on_floor(t->cells[i], floor);
    }
    t->count += length - 1;
}

static void add_walk(const crossing *c, trail *t, cell from, cell to)
{
    cell goal = cell_on_floor(to, 0);
    keep_leg(t, cell_floor(from),
             thorp_nav_route(search_on(c, cell_floor(from)), cell_on_floor(from, 0), &goal, 1,
                             trail_end(t), t->capacity - t->count + 1));
}

static void add_crossing(const crossing *c, trail *t, int32_t floor, int32_t from, int32_t to)
{
    const nav_floor *f = &c->stack->floors[floor];
    const nav_node *root = nav_root(f->nav, 0);
    nav_route *route = &search_on(c, floor)->route;
    nav_child_portal end = nav_portal_in_leaf(f->nav, root, to);
    route->cells = trail_end(t);
    route->capacity = max_i32(t->capacity - t->count + 1, 0);
    nav_route_begin(route, f->landings.items[from].at);
    nav_route_across(route, root, from, to);
    nav_route_end(route, end.child, end.portal, f->landings.items[to].at);
    keep_leg(t, floor, route->count);
}

// The way, NAV_UP or NAV_DOWN, back along the stairs by which a landing was best reached, or -1.
static int32_t flight_behind(const crossing *c, int32_t floor, int32_t landing)
{
    const nav_landing *to = &c->stack->floors[floor].landings.items[landing];
    for (int32_t way = NAV_UP; way <= NAV_DOWN; way++) {
        int32_t other = floor + (way == NAV_UP ? -1 : 1);
        int32_t from = to->beyond[way];
        if (from >= 0 && c->reached >> other & 1U &&
            c->search->floors[other].distance[from] +
                    flight_cost(&c->stack->floors[other].landings.items[from], to) ==
                c->search->floors[floor].distance[landing]) {
            return way;
        }
    }
    return -1;
}

// The landing by which the best way to this one came onto its floor, or -1 if it starts there.
static int32_t entry_behind(const crossing *c, int32_t floor, int32_t landing)
{
    const nav_floor *f = &c->stack->floors[floor];
    const uint32_t *distances = c->search->floors[floor].distance;
    const uint32_t *row = nav_boundary_row(nav_root(f->nav, 0), landing);
    if (flight_behind(c, floor, landing) >= 0) {
        return landing;
    }
    for (int32_t i = 0; i < f->landings.count; i++) {
        if (distances[i] + row[i] == distances[landing] && flight_behind(c, floor, i) >= 0) {
            return i;
        }
    }
    return -1;
}

// A stretch of a way on one floor, from landing to landing.
typedef struct stretch {
    int32_t floor, entry, exit;
} stretch;

static stretch stretch_to(const crossing *c, int32_t floor, int32_t exit)
{
    return (stretch){floor, entry_behind(c, floor, exit), exit};
}

static stretch stretch_before(const crossing *c, stretch s)
{
    int32_t way = flight_behind(c, s.floor, s.entry);
    return stretch_to(c, s.floor + (way == NAV_UP ? -1 : 1),
                      c->stack->floors[s.floor].landings.items[s.entry].beyond[way]);
}

// Writes the way to where `last` enters its floor. It is traced backwards, a part at a time.
static void add_stretches_before(const crossing *c, trail *t, stretch last)
{
    stretch found[THORP_MAX_FLOORS] = {last};
    int32_t count = 1;
    for (; count < COUNT_OF(found) && found[count - 1].entry >= 0; count++) {
        found[count] = stretch_before(c, found[count - 1]);
    }
    if (found[count - 1].entry >= 0) {
        add_stretches_before(c, t, found[count - 1]);
    }
    for (const stretch *s = &found[count - 1]; s > found; s--) {
        if (s->entry < 0) {
            add_walk(c, t, c->start, landing_cell(c, s->floor, s->exit));
        } else if (s->entry != s->exit) {
            add_crossing(c, t, s->floor, s->entry, s->exit);
        }
        if (t->count++ < t->capacity) {
            t->cells[t->count - 1] = landing_cell(c, s[-1].floor, s[-1].entry);
        }
    }
}

int32_t nav_stack_route(const nav_stack *stack, thorp_nav_search *search, cell start,
                        const cell *goals, int32_t goal_count, cell *cells, int32_t capacity)
{
    if (stack->floor_count == 1) {
        return thorp_nav_route(nav_search_aim(search, stack->floors[0].nav), start, goals,
                               goal_count, cells, capacity);
    }
    crossing c = crossing_for(stack, search, start, goals, goal_count);
    answer(&c);
    if (c.best == NAV_FAR) {
        return 0;
    }
    cell goal = goals[nearest_goal(&c)];
    trail t = {cells, capacity, 1};
    stretch last = c.landing >= 0 ? stretch_to(&c, c.floor, c.landing) : (stretch){.entry = -1};
    if (last.entry >= 0) {
        add_stretches_before(&c, &t, last);
        start = landing_cell(&c, last.floor, last.entry);
    }
    add_walk(&c, &t, start, goal);
    return t.count;
}

int32_t nav_stack_exits(const nav_stack *stack, thorp_nav_search *search, cell from,
                        nav_exit *exits, int32_t most)
{
    const nav_floor *f = &stack->floors[cell_floor(from)];
    cell start = cell_on_floor(from, 0);
    const uint32_t *distances = nav_climb_to_landings(nav_search_aim(search, f->nav), &start, 1);
    int32_t count = 0;
    for (int32_t i = 0; i < f->landings.count; i++) {
        int32_t cost = (int32_t)distances[i];
        if (cost >= (count == most ? exits[most - 1].cost : NAV_FAR)) {
            continue;
        }
        int32_t at = count == most ? most - 1 : count++;
        for (; at > 0 && cost < exits[at - 1].cost; at--) {
            exits[at] = exits[at - 1];
        }
        exits[at] = (nav_exit){f->landings.items[i].at, cost};
    }
    return count;
}
