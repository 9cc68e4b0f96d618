// Paths over floors, against exact A* and against a stack that was built in one go.
#include "base/testing.h"
#include "nav/stack.h"

enum {
    FLOORS = 5,
    WIDTH = 53,
    HEIGHT = 37,
    CELLS = FLOORS * WIDTH * HEIGHT,
    BOTH_WAYS = NAV_MARK_UP | NAV_MARK_DOWN,
};

typedef struct cave {
    uint8_t costs[CELLS], leads[CELLS];
    nav_stack *stack;
    thorp_nav_search *search;
    dice dice;
} cave;

static int32_t offset_of(cell at)
{
    return (cell_floor(at) * HEIGHT + cell_row(at)) * WIDTH + at.x;
}

static cell cell_at(int32_t offset)
{
    return cell_on_floor((cell){offset % WIDTH, offset / WIDTH % HEIGHT}, offset / WIDTH / HEIGHT);
}

static void build(cave *c)
{
    c->stack = nav_stack_create(
        &(thorp_nav_def){.width = WIDTH, .height = HEIGHT, .costs = c->costs}, FLOORS);
    for (int32_t i = 0; i < CELLS; i++) {
        assert_true(!c->leads[i] || nav_stack_set(c->stack, cell_at(i), c->costs[i], c->leads[i]));
    }
    assert_true(nav_stack_commit(c->stack));
    assert_int_equal(thorp_nav_search_create(c->stack->floors[0].nav, &c->search, NULL), THORP_OK);
}

static void destroy(cave *c)
{
    thorp_nav_search_destroy(c->search);
    nav_stack_destroy(c->stack);
}

static void paint(cave *c, rect area, int32_t cost, int32_t leads)
{
    area = rect_clipped(area, (rect){0, rect_floor(area) * THORP_FLOOR_ROWS, WIDTH, HEIGHT});
    for (int32_t i = 0; i < rect_area(area); i++) {
        cell at = rect_cell(area, i);
        c->costs[offset_of(at)] = (uint8_t)cost;
        c->leads[offset_of(at)] = (uint8_t)leads;
        assert_true(nav_stack_set(c->stack, at, cost, leads));
    }
}

// A tunnel, a cave-in, or stairs of up to 3 x 3 through a few floors.
static void edit(cave *c)
{
    dice *d = &c->dice;
    cell at = cell_at(dice_below(d, CELLS));
    int32_t kind = dice_below(d, 8);
    int32_t length = dice_between(d, 5, 40);
    int32_t side = dice_between(d, 1, 3);
    int32_t cost = dice_between(d, 3, 6);
    if (kind < 5) {
        paint(c,
              kind % 2 ? (rect){at.x - 20, at.y, length, side}
                       : (rect){at.x, at.y - 18, side, length},
              cost, 0);
    } else if (kind == 5) {
        paint(c, (rect){at.x, at.y, side, side}, 0, 0);
    }
    for (int32_t left = length % 3 + 2; kind > 5 && left > 0 && cell_floor(at) < FLOORS; left--) {
        paint(c, (rect){at.x, at.y, side, side}, cost, length % 7 ? BOTH_WAYS : 1 + left % 2);
        at = cell_toward(at, DIRECTION_DOWN);
    }
}

static cell open_cell(cave *c)
{
    for (;;) {
        int32_t i = dice_below(&c->dice, CELLS);
        if (c->costs[i]) {
            return cell_at(i);
        }
    }
}

static int32_t cost_of_step(const cave *c, cell from, cell to)
{
    int32_t costs = c->costs[offset_of(from)] + c->costs[offset_of(to)];
    int32_t direction = cell_step_between(from, to);
    assert_true(cell_equal(cell_toward(from, direction), to) && c->costs[offset_of(to)]);
    if (direction >= DIRECTION_UP) {
        assert_true(c->leads[offset_of(from.y < to.y ? from : to)] & NAV_MARK_DOWN);
        assert_true(c->leads[offset_of(from.y < to.y ? to : from)] & NAV_MARK_UP);
        return costs * FLOOR_STEP;
    }
    assert_true(c->costs[offset_of((cell){from.x, to.y})] &&
                c->costs[offset_of((cell){to.x, from.y})]);
    return costs * (direction % 2 ? DIAGONAL_STEP : STRAIGHT_STEP);
}

// Numbers the regions by a plain flood, from 1.
static void flood(const cave *c, int32_t *regions)
{
    static int32_t waiting[CELLS];
    memset(regions, 0, CELLS * sizeof *regions);
    for (int32_t seed = 0; seed < CELLS; seed++) {
        int32_t count = c->costs[seed] && !regions[seed];
        for (waiting[0] = seed; count > 0;) {
            int32_t i = waiting[--count];
            cell at = cell_at(i);
            const int32_t floor = WIDTH * HEIGHT;
            const int32_t next[] = {at.x > 0 ? i - 1 : -1,
                                    at.x < WIDTH - 1 ? i + 1 : -1,
                                    cell_row(at) > 0 ? i - WIDTH : -1,
                                    cell_row(at) < HEIGHT - 1 ? i + WIDTH : -1,
                                    i >= floor && c->leads[i] & NAV_MARK_UP &&
                                            c->leads[i - floor] & NAV_MARK_DOWN
                                        ? i - floor
                                        : -1,
                                    i < CELLS - floor && c->leads[i] & NAV_MARK_DOWN &&
                                            c->leads[i + floor] & NAV_MARK_UP
                                        ? i + floor
                                        : -1,
                                    i};
            for (int32_t k = 0; k < COUNT_OF(next); k++) {
                if (next[k] >= 0 && c->costs[next[k]] && !regions[next[k]]) {
                    regions[next[k]] = seed + 1;
                    waiting[count++] = next[k];
                }
            }
        }
    }
}

typedef struct tally {
    int64_t walked, exact;
    int32_t across, cut_off;
} tally;

static void compare_queries(cave *c, cave *fresh, tally *t)
{
    static int32_t regions[CELLS];
    static cell route[CELLS];
    thorp_nav_exact *exact = nav_stack_exact_create(c->stack);
    flood(c, regions);
    for (int32_t query = 0; query < 30; query++) {
        cell start = open_cell(c);
        cell goals[] = {open_cell(c), open_cell(c), open_cell(c)};
        int32_t count = 1 + query % 3;
        int64_t best = INT64_MAX;
        for (int32_t i = 0; i < count; i++) {
            bool failed = false;
            int64_t cost = nav_stack_exact_cost(exact, start, goals[i], &failed);
            assert_int_equal(cost >= 0, regions[offset_of(start)] == regions[offset_of(goals[i])]);
            thorp_nav_exact *unused = nav_stack_exact_create(c->stack);
            assert_int_equal(cost, nav_stack_exact_cost(unused, start, goals[i], &failed));
            thorp_nav_exact_destroy(unused);
            best = cost >= 0 && cost < best ? cost : best;
        }
        int32_t nearest = 0;
        int32_t distance = nav_stack_distance(c->stack, c->search, start, goals, count, &nearest);
        int32_t length = nav_stack_route(c->stack, c->search, start, goals, count, route, CELLS);
        assert_int_equal(
            distance, nav_stack_distance(fresh->stack, fresh->search, start, goals, count, NULL));
        if (best == INT64_MAX) {
            assert_true(distance == THORP_NAV_NO_PATH && length == 0);
            t->cut_off++;
            continue;
        }
        int64_t cost = 0;
        for (int32_t i = 1; i < length; i++) {
            cost += cost_of_step(c, route[i - 1], route[i]);
        }
        assert_true(cell_equal(route[0], start) && cell_equal(route[length - 1], goals[nearest]));
        assert_true(best <= cost && cost <= distance);
        cell few[7];
        assert_int_equal(length,
                         nav_stack_route(fresh->stack, fresh->search, start, goals, count, few, 7));
        assert_memory_equal(few, route, (size_t)min_i32(length, 7) * sizeof *few);
        t->walked += cost;
        t->exact += best;
        t->across += !cells_share_floor(start, goals[nearest]);
    }
    thorp_nav_exact_destroy(exact);
}

TEST(routes_are_sound_nearly_shortest_and_free_of_history)
{
    static cave edited;
    static cave fresh;
    tally t = {0};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        edited = (cave){.dice = {.key = seed}};
        memset(edited.costs, 4, (size_t)WIDTH * HEIGHT);
        build(&edited);
        for (int32_t round = 0; round < 160; round++) {
            edit(&edited);
            assert_true(round % 3 == 1 || nav_stack_commit(edited.stack));
            if (round % 15 == 14) {
                fresh = edited;
                build(&fresh);
                compare_queries(&edited, &fresh, &t);
                destroy(&fresh);
            }
        }
        destroy(&edited);
    }
    print_message("%d across, %d cut off, %lld of %lld\n", t.across, t.cut_off, (long long)t.walked,
                  (long long)t.exact);
    assert_true(t.across > 500 && t.cut_off > 100);
    assert_true(t.walked * 100 < t.exact * 103);
}

TEST(a_way_may_wind_up_and_down_more_often_than_there_are_floors)
{
    static cave c;
    static cell route[CELLS];
    build(&c);
    cell at = {0, 0};
    for (int32_t i = 0; i < 150; i++) {
        cell next = {i % 50 < 25 ? (i % 25 + 1) * 2 : (49 - i % 50) * 2, 0};
        next.y = i / 25 * 4;
        int32_t floor = i % 2;
        paint(&c, rect_including(rect_of(cell_on_floor(at, floor)), cell_on_floor(next, floor)), 4,
              0);
        for (int32_t f = 0; i > 0 && f < 2; f++) {
            paint(&c, rect_of(cell_on_floor(at, f)), 4, BOTH_WAYS);
        }
        at = cell_on_floor(next, floor);
    }
    assert_true(nav_stack_commit(c.stack));
    int32_t length = nav_stack_route(c.stack, c.search, (cell){0, 0}, &at, 1, route, CELLS);
    int32_t flights = 0;
    for (int32_t i = 1; i < length; i++) {
        cost_of_step(&c, route[i - 1], route[i]);
        flights += !cells_share_floor(route[i - 1], route[i]);
    }
    assert_true(flights > 2 * THORP_MAX_FLOORS && cell_equal(route[length - 1], at));
    destroy(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_are_sound_nearly_shortest_and_free_of_history),
        cmocka_unit_test(a_way_may_wind_up_and_down_more_often_than_there_are_floors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
