// Routes are legal, complete and close to the cheapest, on ordinary maps and on hostile ones.
#include "fixture.h"

static int64_t exact_cost(fixture *f, thorp_nav_exact *exact, thorp_cell start, thorp_cell goal)
{
    assert_int_equal(
        thorp_nav_exact_route(exact, start, goal, f->cells, f->capacity, &f->count, NULL),
        THORP_OK);
    return thorp_nav_route_cost(f->nav, f->cells, f->count);
}

static thorp_nav_exact *open_exact(const fixture *f)
{
    thorp_nav_exact *exact = NULL;
    assert_int_equal(thorp_nav_exact_create(f->nav, 5, 7, &exact, NULL), THORP_OK);
    return exact;
}

static bool relax_from(const map *m, int32_t *distances, int32_t at)
{
    int32_t x = at % m->width;
    int32_t y = at / m->width;
    bool improved = false;
    for (int32_t i = 0; i < 9 && distances[at] != THORP_NAV_NO_PATH; i++) {
        int32_t dx = i % 3 - 1;
        int32_t dy = i / 3 - 1;
        if (map_cost(m, x + dx, y + dy) && map_cost(m, x + dx, y) && map_cost(m, x, y + dy)) {
            int32_t next = at + dy * m->width + dx;
            int32_t total = distances[at] + (m->costs[at] + m->costs[next]) * (dx && dy ? 7 : 5);
            if (distances[next] == THORP_NAV_NO_PATH || total < distances[next]) {
                distances[next] = total;
                improved = true;
            }
        }
    }
    return improved;
}

// Bellman-Ford, which shares no code with the library.
static int32_t *true_distances(const map *m, thorp_cell start)
{
    int32_t cells = m->width * m->height;
    int32_t *distances = must_allocate(cells, sizeof *distances);
    memset(distances, 0xff, (size_t)cells * sizeof *distances);
    bool improved = map_cost(m, start.x, start.y) != 0;
    distances[start.y * m->width + start.x] = improved ? 0 : THORP_NAV_NO_PATH;
    while (improved) {
        improved = false;
        for (int32_t i = 0; i < cells; i++) {
            improved |= relax_from(m, distances, i);
            improved |= relax_from(m, distances, cells - 1 - i);
        }
    }
    return distances;
}

static void a_way_is_found_whenever_there_is_one_and_exact_search_finds_the_best(void **state)
{
    (void)state;
    dice d = {.key = 5};
    for (int32_t kind = 0; kind < 8 * MAP_KINDS; kind++) {
        fixture f = fixture_open(map_of_kind(kind, 110, &d));
        thorp_nav_exact *exact = open_exact(&f);
        edit_at_random(&f, &d);
        fixture_commit(&f);
        query q = {.start = map_any_cell(&f.map, &d), .goal_count = 1};
        int32_t *truth = true_distances(&f.map, q.start);
        for (int32_t i = 0; i < 40; i++) {
            q.goals[0] = map_any_cell(&f.map, &d);
            int32_t best = truth[q.goals[0].y * f.map.width + q.goals[0].x];
            assert_int_equal(exact_cost(&f, exact, q.start, q.goals[0]), best);
            int32_t distance = fixture_ask(&f, &q).distance;
            assert_int_equal(distance == THORP_NAV_NO_PATH, best == THORP_NAV_NO_PATH);
            assert_true(distance >= best);
        }
        free(truth);
        thorp_nav_exact_destroy(exact);
        fixture_close(&f);
    }
}

static answer best_of_single_goals(fixture *f, const query *q)
{
    answer best = {THORP_NAV_NO_PATH, THORP_NAV_NO_PATH};
    for (int32_t i = 0; i < q->goal_count; i++) {
        int32_t distance = thorp_nav_distance(f->search, q->start, &q->goals[i], 1, NULL);
        if (distance != THORP_NAV_NO_PATH && (best.nearest < 0 || distance < best.distance)) {
            best = (answer){distance, i};
        }
    }
    return best;
}

static void the_nearest_of_many_is_the_first_with_the_least_distance(void **state)
{
    (void)state;
    dice d = {.key = 6};
    for (int32_t kind = 0; kind < 4 * MAP_KINDS; kind++) {
        fixture f = fixture_open(map_of_kind(kind, 300, &d));
        for (int32_t i = 0; i < 200; i++) {
            query q = any_query(&f.map, &d);
            answer expected = best_of_single_goals(&f, &q);
            answer found = fixture_ask(&f, &q);
            assert_int_equal(found.distance, expected.distance);
            assert_int_equal(found.nearest, expected.nearest);
        }
        fixture_close(&f);
    }
}

// Counts excesses in hundredths of a percent.
static void assert_excess(map m, int32_t reach, int32_t trips, int64_t highest_mean,
                          int32_t most_over_ten_percent)
{
    dice d = {.key = 7};
    fixture f = fixture_open(m);
    thorp_nav_exact *exact = open_exact(&f);
    int64_t total = 0;
    int32_t over_ten_percent = 0;
    for (int32_t done = 0; done < trips;) {
        query q = {.start = map_any_cell(&f.map, &d), .goal_count = 1};
        q.goals[0] = cell_near(q.start, reach, &d);
        int64_t best = exact_cost(&f, exact, q.start, q.goals[0]);
        if (best > 0) {
            fixture_ask(&f, &q);
            int64_t excess = (thorp_nav_route_cost(f.nav, f.cells, f.count) - best) * 10000 / best;
            total += excess;
            over_ten_percent += excess > 1000;
            done++;
        }
    }
    assert_in_range(total / trips, 0, highest_mean);
    assert_in_range(over_ten_percent, 0, most_over_ten_percent);
    thorp_nav_exact_destroy(exact);
    fixture_close(&f);
}

static void routes_are_close_to_the_cheapest(void **state)
{
    (void)state;
    dice d = {.key = 8};
    assert_excess(map_town(256, 256, &d), 32, 2000, 150, 20);
    assert_excess(map_noise(160, 160, 25, 1, &d), 160, 100, 250, 3);
    for (int32_t size = 1; size <= 16; size *= 2) {
        assert_excess(map_maze(160, 160, size, &d), 160, 50, 250, 1);
        assert_excess(map_rooms(160, 160, 4 * size, &d), 160, 50, 250, 1);
    }
}

static void a_road_is_worth_a_detour(void **state)
{
    (void)state;
    map m = map_filled(200, 40, GROUND);
    map_paint(&m, (thorp_rect){0, 21, 200, 1}, ROAD);
    fixture f = fixture_open(m);
    fixture_ask(&f, &(query){{3, 12}, {{190, 12}}, 1});
    for (int32_t i = 20; i < f.count - 20; i++) {
        assert_int_equal(f.cells[i].y, 21);
    }
    fixture_close(&f);
}

static void a_short_buffer_receives_the_start_of_the_same_route(void **state)
{
    (void)state;
    dice d = {.key = 9};
    fixture f = fixture_open(map_maze(150, 150, 1, &d));
    for (int32_t i = 0; i < 400; i++) {
        query q = any_query(&f.map, &d);
        fixture_ask(&f, &q);
        int32_t capacity = dice_below(&d, f.count + 1);
        thorp_cell *cells = must_allocate(capacity, sizeof *cells);
        cells[capacity].x = -1;
        assert_int_equal(thorp_nav_route(f.search, q.start, q.goals, q.goal_count, cells, capacity),
                         f.count);
        assert_memory_equal(cells, f.cells, (size_t)capacity * sizeof *cells);
        assert_int_equal(cells[capacity].x, -1);
        assert_int_equal(thorp_nav_route(f.search, q.start, q.goals, q.goal_count, NULL, 0),
                         f.count);
        free(cells);
    }
    fixture_close(&f);
}

static void useless_goals_are_passed_over(void **state)
{
    (void)state;
    map m = map_filled(40, 40, GROUND);
    map_paint(&m, (thorp_rect){20, 0, 1, 40}, THORP_NAV_BLOCKED);
    fixture f = fixture_open(m);
    query q = {{18, 5}, {{20, 5}, {21, 5}, {INT32_MIN, INT32_MAX}, {18, 40}, {18, 9}, {18, 9}}, 6};
    answer a = fixture_ask(&f, &q);
    assert_int_equal(a.nearest, 4);
    assert_int_equal(a.distance, 4 * 2 * GROUND * 5);
    q.goals[5] = q.start;
    assert_int_equal(fixture_ask(&f, &q).distance, 0);
    assert_int_equal(f.count, 1);
    for (q.goal_count = -1; q.goal_count <= 4; q.goal_count++) {
        assert_int_equal(fixture_ask(&f, &q).nearest, THORP_NAV_NO_PATH);
    }
    assert_int_equal(fixture_ask(&f, &(query){{20, 5}, {{20, 5}}, 1}).distance, THORP_NAV_NO_PATH);
    assert_int_equal(fixture_ask(&f, &(query){{-1, 5}, {{0, 5}}, 1}).distance, THORP_NAV_NO_PATH);
    fixture_close(&f);
}

static void maps_one_cell_wide_work(void **state)
{
    (void)state;
    static const thorp_cell ends[] = {{0, 0}, {16, 0}, {0, 4095}, {4095, 0}};
    for (int32_t i = 0; i < COUNT_OF(ends); i++) {
        fixture f = fixture_open(map_filled(ends[i].x + 1, ends[i].y + 1, THORP_NAV_MAX_COST));
        int32_t steps = ends[i].x + ends[i].y;
        assert_int_equal(fixture_ask(&f, &(query){{0, 0}, {ends[i]}, 1}).distance, steps * 160);
        assert_int_equal(f.count, steps + 1);
        fixture_close(&f);
    }
}

static void a_very_long_and_dear_route_does_not_overflow(void **state)
{
    (void)state;
    fixture f = fixture_open(map_serpentine(4096, 69));
    int32_t steps = 35 * 4095 + 68;
    int32_t distance = fixture_ask(&f, &(query){{0, 0}, {{4095, 68}}, 1}).distance;
    assert_in_range(distance, steps * 160, steps * 161);
    assert_int_equal(f.count, steps + 1);
    fixture_close(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_way_is_found_whenever_there_is_one_and_exact_search_finds_the_best),
        cmocka_unit_test(the_nearest_of_many_is_the_first_with_the_least_distance),
        cmocka_unit_test(routes_are_close_to_the_cheapest),
        cmocka_unit_test(a_road_is_worth_a_detour),
        cmocka_unit_test(a_short_buffer_receives_the_start_of_the_same_route),
        cmocka_unit_test(useless_goals_are_passed_over),
        cmocka_unit_test(maps_one_cell_wide_work),
        cmocka_unit_test(a_very_long_and_dear_route_does_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
