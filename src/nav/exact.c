// Exact A* over the whole grid, with the caller's step weights. It asks the tables only whether
// there is a way, so it can check their distances.
#include "base/text.h"
#include "nav/stack.h"

enum {
    DIRECTION_BITS = 3,
    DIRECTIONS = 1 << DIRECTION_BITS,
    LAST_QUERY = UINT32_MAX >> DIRECTION_BITS,
};

#define NO_EDITION UINT64_MAX

static const thorp_cell steps[DIRECTIONS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                             {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct open_cell {
    int64_t estimate, distance;
    thorp_cell cell;
} open_cell;

struct thorp_nav_exact {
    const thorp_nav *nav;
    const nav_stack *stack; // optional; `nav` is then its surface
    heap heap;
    int64_t straight, diagonal;
    int64_t *distances;
    uint32_t *arrivals; // the query that reached a cell, then the direction of the last step
    uint32_t query;
    thorp_cell start, goal;
    uint64_t edition;       // of the stack, when the query began
    VECTOR(open_cell) open; // a binary heap
};

static size_t cell_count(const thorp_nav *nav)
{
    return (size_t)nav->width * (size_t)nav->height * (size_t)nav->floor_count;
}

thorp_result thorp_nav_exact_create(const thorp_nav *nav, int32_t straight, int32_t diagonal,
                                    thorp_nav_exact **out, thorp_error *error)
{
    if (!nav || !out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A search needs a grid and a place to go.");
    }
    *out = NULL;
    if (straight < 1 || diagonal < straight || diagonal - straight > straight) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "The step weights %d and %d cannot be used; the straight one must be "
            "positive, and the diagonal one from once to twice that.",
            straight, diagonal);
    }
    heap h = heap_make(&nav->allocator);
    thorp_nav_exact *exact = heap_alloc(&h, 1, sizeof *exact);
    if (!exact) {
        return error_memory(error);
    }
    size_t cells = cell_count(nav);
    *exact = (thorp_nav_exact){.nav = nav, .heap = h, .straight = straight, .diagonal = diagonal};
    exact->distances = heap_resize(&h, NULL, cells, sizeof *exact->distances);
    exact->arrivals = heap_alloc(&h, cells, sizeof *exact->arrivals);
    if (h.failed) {
        thorp_nav_exact_destroy(exact);
        return error_memory(error);
    }
    *out = exact;
    return THORP_OK;
}

void thorp_nav_exact_destroy(thorp_nav_exact *exact)
{
    if (exact) {
        heap h = exact->heap;
        heap_free(&h, exact->open.items);
        heap_free(&h, exact->arrivals);
        heap_free(&h, exact->distances);
        heap_free(&h, exact);
    }
}

static int32_t index_of(const thorp_nav_exact *exact, thorp_cell at)
{
    return (cell_floor(at) * exact->nav->height + cell_row(at)) * exact->nav->width + at.x;
}

// Of equal estimates, the cell that has come further goes first.
static bool goes_before(const open_cell *a, const open_cell *b)
{
    return a->estimate != b->estimate ? a->estimate < b->estimate : a->distance > b->distance;
}

// Files a cell in the heap, whose first `at` items are in order.
static void file_open(thorp_nav_exact *exact, int32_t at)
{
    open_cell *open = exact->open.items;
    open_cell added = open[at];
    int32_t dx = abs_i32(added.cell.x - exact->goal.x);
    int32_t dy = abs_i32(cell_row(added.cell) - cell_row(exact->goal));
    int64_t rest = exact->straight * abs_i32(dx - dy) + exact->diagonal * min_i32(dx, dy) +
                   (int64_t)FLOOR_STEP * abs_i32(cell_floor(added.cell) - cell_floor(exact->goal));
    int32_t cheapest = exact->stack ? exact->stack->cheapest : exact->nav->cheapest;
    added.estimate = added.distance + rest * 2 * cheapest;
    for (; at > 0 && goes_before(&added, &open[(at - 1) / 2]); at = (at - 1) / 2) {
        open[at] = open[(at - 1) / 2];
    }
    open[at] = added;
}

static bool is_reached_within(const thorp_nav_exact *exact, int32_t index, int64_t distance)
{
    return exact->arrivals[index] >> DIRECTION_BITS == exact->query &&
           exact->distances[index] <= distance;
}

static bool reach(thorp_nav_exact *exact, thorp_cell next, int64_t distance, uint32_t direction)
{
    int32_t index = index_of(exact, next);
    if (is_reached_within(exact, index, distance)) {
        return true;
    }
    exact->distances[index] = distance;
    exact->arrivals[index] = exact->query << DIRECTION_BITS | direction;
    open_cell added = {.distance = distance, .cell = next};
    if (!VECTOR_PUSH(&exact->heap, &exact->open, added)) {
        return false;
    }
    file_open(exact, exact->open.count - 1);
    return true;
}

static open_cell take_first(thorp_nav_exact *exact)
{
    open_cell *open = exact->open.items;
    open_cell first = open[0];
    int32_t count = --exact->open.count;
    int32_t at = 0;
    for (int32_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && goes_before(&open[child + 1], &open[child]);
        if (!goes_before(&open[child], &open[count])) {
            break;
        }
        open[at] = open[child];
        at = child;
    }
    open[at] = open[count];
    return first;
}

// Only the cost of such a way is asked for, so its direction is not kept.
static bool take_stairs(thorp_nav_exact *exact, const open_cell *from, int32_t here)
{
    int32_t floor = cell_floor(from->cell);
    thorp_cell at = cell_on_floor(from->cell, 0);
    bool has_memory = true;
    for (int32_t next = floor - 1; next <= floor + 1; next += 2) {
        if (nav_stack_descends(exact->stack, min_i32(floor, next), at)) {
            int64_t costs = here + thorp_nav_cost(exact->stack->floors[next].nav, at);
            has_memory &=
                reach(exact, cell_on_floor(at, next), from->distance + costs * FLOOR_STEP, 0);
        }
    }
    return has_memory;
}

static bool expand(thorp_nav_exact *exact, const open_cell *from)
{
    const thorp_nav *nav =
        exact->stack ? exact->stack->floors[cell_floor(from->cell)].nav : exact->nav;
    const uint8_t *at = nav->costs + nav_offset(nav, from->cell.x, cell_row(from->cell));
    for (uint32_t direction = 0; direction < DIRECTIONS; direction++) {
        thorp_cell step = steps[direction];
        int64_t cost = nav_step_costs(at, nav->stride, step.x, step.y) *
                       (step.x && step.y ? exact->diagonal : exact->straight);
        thorp_cell next = {from->cell.x + step.x, from->cell.y + step.y};
        if (cost != 0 && !reach(exact, next, from->distance + cost, direction)) {
            return false;
        }
    }
    return !nav->marks || take_stairs(exact, from, *at);
}

static thorp_cell cell_before(const thorp_nav_exact *exact, thorp_cell at)
{
    thorp_cell step = steps[exact->arrivals[index_of(exact, at)] % DIRECTIONS];
    return (thorp_cell){at.x - step.x, at.y - step.y};
}

static int32_t write_route(const thorp_nav_exact *exact, thorp_cell *cells, int32_t capacity)
{
    int32_t count = 1;
    thorp_cell at = exact->goal;
    for (; exact->distances[index_of(exact, at)] != 0; at = cell_before(exact, at)) {
        count++;
    }
    at = exact->goal;
    for (int32_t i = count - 1; i >= 0; i--, at = cell_before(exact, at)) {
        if (cells && i < capacity) {
            cells[i] = at;
        }
    }
    return count;
}

static bool begin_query(thorp_nav_exact *exact, thorp_cell start)
{
    if (exact->query == LAST_QUERY) {
        memset(exact->arrivals, 0, cell_count(exact->nav) * sizeof *exact->arrivals);
        exact->query = 0;
    }
    exact->query++;
    exact->start = start;
    exact->open.count = 0;
    return reach(exact, start, 0, 0);
}

// Goes on with the query until no shorter way to `goal` is left. One must exist. False when memory
// ran out.
static bool find_way(thorp_nav_exact *exact, thorp_cell goal)
{
    exact->goal = goal;
    for (int32_t i = 0; i < exact->open.count; i++) {
        file_open(exact, i);
    }
    int32_t end = index_of(exact, goal);
    while (exact->open.count > 0 && !is_reached_within(exact, end, exact->open.items[0].estimate)) {
        open_cell first = take_first(exact);
        if (first.distance == exact->distances[index_of(exact, first.cell)] &&
            !expand(exact, &first)) {
            return false;
        }
    }
    return is_reached_within(exact, end, INT64_MAX);
}

thorp_result thorp_nav_exact_route(thorp_nav_exact *exact, thorp_cell start, thorp_cell goal,
                                   thorp_cell *cells, int32_t capacity, int32_t *count,
                                   thorp_error *error)
{
    if (!exact || !count) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A route needs a search and a place for its count.");
    }
    *count = 0;
    int32_t region = thorp_nav_region(exact->nav, start);
    if (region == 0 || region != thorp_nav_region(exact->nav, goal)) {
        return THORP_OK;
    }
    if (!begin_query(exact, start) || !find_way(exact, goal)) {
        return error_memory(error);
    }
    *count = write_route(exact, cells, capacity);
    return THORP_OK;
}

thorp_nav_exact *nav_stack_exact_create(const nav_stack *stack)
{
    thorp_nav_exact *exact = NULL;
    (void)thorp_nav_exact_create(stack->floors[0].nav, NAV_STRAIGHT, NAV_DIAGONAL, &exact, NULL);
    if (exact) {
        exact->stack = stack;
        exact->edition = NO_EDITION;
    }
    return exact;
}

int64_t nav_stack_exact_cost(thorp_nav_exact *exact, cell start, cell goal, bool *failed)
{
    int32_t region = nav_stack_region(exact->stack, start);
    if (region == 0 || region != nav_stack_region(exact->stack, goal)) {
        return THORP_NAV_NO_PATH;
    }
    bool goes_on = exact->edition == exact->stack->edition && cell_equal(start, exact->start);
    *failed |= !(goes_on || begin_query(exact, start)) || !find_way(exact, goal);
    exact->edition = *failed ? NO_EDITION : exact->stack->edition;
    return *failed ? THORP_NAV_NO_PATH : exact->distances[index_of(exact, goal)];
}
