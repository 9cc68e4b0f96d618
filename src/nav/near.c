// Exact A* in a window round the start, for goals so close that a detour to a portal would show.
// The window covers the start's leaf, so it also finds the ways that meet no portal.
#include "nav/search.h"

enum {
    // The window's first row and column, and the row after its last, are a rim that is never
    // entered.
    CENTRE = NAV_WINDOW_REACH + 1,
    START = CENTRE * NAV_WINDOW_SIDE + CENTRE,
    UNREACHED = UINT16_MAX,
    NOWHERE = 0, // a rim cell that is linked to itself, so unlinking it does nothing
    WORD_BITS = 64,
};

static const int8_t step_x[8] = {1, -1, 0, 0, 1, -1, 1, -1};
static const int8_t step_y[8] = {0, 0, 1, -1, 1, 1, -1, -1};

typedef struct near_search {
    thorp_nav_search *search;
    nav_window *window;
    const thorp_nav *nav;
    thorp_cell origin; // of the window
    nav_box box;       // round the goals
    int32_t goals;     // not yet reached
    uint32_t estimate; // of the cells being taken from the queue
    int32_t queued;
} near_search;

static thorp_cell cell_at(const near_search *n, int32_t at)
{
    return (thorp_cell){n->origin.x + at % NAV_WINDOW_SIDE, n->origin.y + at / NAV_WINDOW_SIDE};
}

static void clear_window(nav_window *w)
{
    memset(w->distance, 0xff, sizeof w->distance);
    for (int32_t i = 0; i <= NAV_WINDOW_SIDE; i++) {
        w->distance[i] = 0;
        w->distance[(ptrdiff_t)i * NAV_WINDOW_SIDE] = 0;
        w->distance[NAV_WINDOW_CELLS - 1 - i] = 0;
    }
    memset(w->goal_rows, 0, sizeof w->goal_rows);
    memset(w->filled, 0, sizeof w->filled);
    for (int32_t head = NAV_WINDOW_CELLS; head < COUNT_OF(w->next); head++) {
        w->next[head] = w->previous[head] = (uint16_t)head;
    }
}

// They arrive while the window is cleared.
static void prefetch_rows(const near_search *n)
{
    thorp_cell start = n->search->start;
    int32_t south = min_i32(max_i32(start.y, n->box.south) + 1, n->nav->height - 1);
    for (int32_t y = max_i32(min_i32(start.y, n->box.north) - 1, 0); y <= south; y++) {
        PREFETCH(n->nav->costs + nav_offset(n->nav, start.x, y));
    }
}

static void mark_goals(near_search *n)
{
    const thorp_nav_search *search = n->search;
    for (int32_t i = 0; i < search->goal_count; i++) {
        thorp_cell cell = search->goals[i].cell;
        n->window->goal_rows[cell.y - n->origin.y] |= UINT64_C(1) << (cell.x - n->origin.x);
    }
}

// A bucket's list is a ring through its own entry, which follows those of the cells. The queue is
// kept without branches, because they would be mispredicted about half the time.
static inline void enqueue(nav_window *w, uint32_t at, uint32_t estimate)
{
    uint32_t bucket = estimate % NAV_BUCKETS;
    uint32_t head = NAV_WINDOW_CELLS + bucket;
    uint16_t second = w->next[head];
    w->filled[bucket / WORD_BITS] |= UINT64_C(1) << (bucket % WORD_BITS);
    w->next[at] = second;
    w->previous[at] = (uint16_t)head;
    w->previous[second] = (uint16_t)at;
    w->next[head] = (uint16_t)at;
}

static inline void unlink_cell(nav_window *w, uint32_t at)
{
    uint32_t next = w->next[at];
    uint32_t previous = w->previous[at];
    w->next[previous] = (uint16_t)next;
    w->previous[next] = (uint16_t)previous;
    uint32_t bucket = (next - NAV_WINDOW_CELLS) % NAV_BUCKETS;
    w->filled[bucket / WORD_BITS] &=
        ~((uint64_t)((next == previous) & (at != NOWHERE)) << (bucket % WORD_BITS));
}

// The queue must not be empty.
static inline uint32_t dequeue(near_search *n)
{
    nav_window *w = n->window;
    for (;;) {
        uint32_t bucket = n->estimate % NAV_BUCKETS;
        uint64_t ahead = w->filled[bucket / WORD_BITS] >> (bucket % WORD_BITS);
        if (ahead != 0) {
            n->estimate += (uint32_t)lowest_bit(ahead);
            break;
        }
        n->estimate += WORD_BITS - bucket % WORD_BITS;
    }
    uint32_t at = w->next[NAV_WINDOW_CELLS + n->estimate % NAV_BUCKETS];
    unlink_cell(w, at);
    n->queued--;
    return at;
}

// Returns a bit for direction `d` if a step that way improves the neighbour.
static inline uint32_t try_step(const uint8_t *costs, ptrdiff_t stride, const uint16_t *reached,
                                int32_t d, uint32_t *distances)
{
    const uint8_t *row = costs + step_y[d] * stride;
    distances[d] =
        reached[0] + (uint32_t)(costs[0] + row[step_x[d]]) * (d < 4 ? NAV_STRAIGHT : NAV_DIAGONAL);
    bool allowed = (row[step_x[d]] != 0) & (row[0] != 0) & (costs[step_x[d]] != 0);
    return (uint32_t)(allowed & (distances[d] < reached[step_y[d] * NAV_WINDOW_SIDE + step_x[d]]))
           << d;
}

static void expand(near_search *n, uint32_t at, thorp_cell cell)
{
    nav_window *w = n->window;
    const uint8_t *costs = n->nav->costs + nav_offset(n->nav, cell.x, cell.y);
    uint32_t distances[8];
    uint32_t improved = 0;
#ifdef __GNUC__
#pragma GCC unroll 8
#endif
    for (int32_t d = 0; d < 8; d++) {
        improved |= try_step(costs, n->nav->stride, &w->distance[at], d, distances);
    }
    for (; improved; improved &= improved - 1) {
        int32_t d = lowest_bit(improved);
        uint32_t next = at + (uint32_t)(step_y[d] * NAV_WINDOW_SIDE + step_x[d]);
        bool is_new = w->distance[next] == UNREACHED;
        unlink_cell(w, next & ((uint32_t)is_new - 1)); // NOWHERE if it is new
        n->queued += is_new;
        w->distance[next] = (uint16_t)distances[d];
        w->arrival[next] = (uint8_t)d;
        thorp_cell reached = {cell.x + step_x[d], cell.y + step_y[d]};
        enqueue(w, next, distances[d] + nav_estimate(n->nav, n->box, reached));
    }
    n->search->work += COUNT_OF(step_x);
}

static int32_t step_back(const nav_window *w, int32_t at)
{
    return at - step_y[w->arrival[at]] * NAV_WINDOW_SIDE - step_x[w->arrival[at]];
}

static void write_route(const near_search *n, int32_t goal)
{
    nav_route *route = &n->search->route;
    route->count = 1;
    for (int32_t at = goal; at != START; at = step_back(n->window, at)) {
        route->count++;
    }
    int32_t at = goal;
    for (int32_t i = route->count - 1; i >= 0; i--) {
        if (i < route->capacity) {
            route->cells[i] = cell_at(n, at);
        }
        at = i > 0 ? step_back(n->window, at) : at;
    }
}

static void reach_goal(const near_search *n, int32_t at, thorp_cell cell)
{
    thorp_nav_search *search = n->search;
    const nav_goal *goal = search->goals;
    while (nav_cells_apart(goal->cell, cell) != 0) {
        goal++;
    }
    if (nav_is_better(search, n->window->distance[at], goal->index)) {
        search->best = n->window->distance[at];
        search->nearest = goal->index;
        if (search->wants_route) {
            write_route(n, at);
        }
    }
}

bool nav_search_near(thorp_nav_search *search)
{
    near_search n = {.search = search,
                     .window = &search->window,
                     .nav = search->nav,
                     .box = nav_goal_box(search),
                     .goals = search->goal_count,
                     .origin = {search->start.x - CENTRE, search->start.y - CENTRE}};
    prefetch_rows(&n);
    clear_window(n.window);
    mark_goals(&n);
    n.window->distance[START] = 0;
    n.estimate = nav_estimate(n.nav, n.box, search->start);
    enqueue(n.window, START, n.estimate);
    n.queued = 1;
    bool met_rim = false;
    while (n.queued > 0) {
        int32_t at = (int32_t)dequeue(&n);
        if (n.estimate > search->best) {
            break;
        }
        thorp_cell cell = cell_at(&n, at);
        if (n.window->goal_rows[at / NAV_WINDOW_SIDE] >> (at % NAV_WINDOW_SIDE) & 1) {
            reach_goal(&n, at, cell);
            if (--n.goals == 0) {
                break;
            }
        }
        met_rim |= nav_cells_apart(cell, search->start) == NAV_WINDOW_REACH;
        expand(&n, (uint32_t)at, cell);
    }
    return !met_rim && search->best < UNREACHED;
}
