// A large map is cut into many trees, and answers as one tree does.
#include "fixture.h"

enum {
    SMALL_TREES_WIDTH = 1025,
    LARGE_TREES_WIDTH = 8193,
};

// The same land, with rock to the east of it.
static fixture widened(const fixture *f, int32_t width)
{
    map m = map_filled(width, f->map.height, THORP_NAV_BLOCKED);
    for (int32_t y = 0; y < m.height; y++) {
        memcpy(m.costs + (ptrdiff_t)y * m.width, f->map.costs + (ptrdiff_t)y * f->map.width,
               (size_t)f->map.width);
    }
    return fixture_open(m);
}

static void edit_both(fixture *one, fixture *many, dice *d)
{
    edit_at_random(one, d);
    for (int32_t i = 0; i < one->map.width * one->map.height; i++) {
        thorp_rect at = {i % one->map.width, i / one->map.width, 1, 1};
        if (map_cost(&many->map, at.x, at.y) != one->map.costs[i]) {
            fixture_set(many, at, one->map.costs[i]);
        }
    }
    fixture_commit(one);
    fixture_commit(many);
}

static bool joins(const fixture *f, thorp_cell a, thorp_cell b)
{
    return thorp_nav_region(f->nav, a) == thorp_nav_region(f->nav, b);
}

static void many_trees_find_the_distances_and_regions_of_one(void **state)
{
    (void)state;
    dice d = {.key = 1};
    int32_t far_ways = 0;
    for (int32_t kind = 0; kind < 3 * MAP_KINDS; kind++) {
        fixture one = fixture_open(map_of_kind(kind, 520, &d));
        int32_t width = kind < MAP_KINDS ? LARGE_TREES_WIDTH : SMALL_TREES_WIDTH;
        fixture many = widened(&one, width);
        for (int32_t i = 0; i < 160; i++) {
            if (i % 20 == 19) {
                edit_both(&one, &many, &d);
            }
            query q = any_query(&one.map, &d);
            answer expected = fixture_ask(&one, &q);
            answer found = fixture_ask(&many, &q);
            assert_int_equal(found.distance, expected.distance);
            assert_int_equal(found.nearest, expected.nearest);
            assert_int_equal(joins(&many, q.start, q.goals[0]), joins(&one, q.start, q.goals[0]));
            far_ways += many.count > 256;
        }
        fixture fresh = widened(&one, width);
        assert_same_answers(&many, &fresh, 100, &d);
        fixture_close(&fresh);
        fixture_close(&many);
        fixture_close(&one);
    }
    assert_true(far_ways > 100);
}

// A simulation's digests depend on which of several equally short routes it is given.
static void the_choice_among_equal_routes_is_fixed(void **state)
{
    (void)state;
    dice d = {.key = 2};
    uint64_t hash = 0;
    for (int32_t kind = 0; kind < 2 * MAP_KINDS; kind++) {
        fixture one = fixture_open(map_of_kind(kind, 520, &d));
        fixture many = widened(&one, kind < MAP_KINDS ? LARGE_TREES_WIDTH : SMALL_TREES_WIDTH);
        for (int32_t i = 0; i < 60; i++) {
            query q = any_query(&one.map, &d);
            fixture_ask(&many, &q);
            for (const thorp_cell *cell = many.cells; cell < many.cells + many.count; cell++) {
                hash = hash_mix(hash_mix(hash, (uint64_t)cell->x), (uint64_t)cell->y);
            }
        }
        fixture_close(&many);
        fixture_close(&one);
    }
    assert_int_equal(hash, UINT64_C(0x8edf60f9c807aceb));
}

static int64_t work_to_reach(fixture *f, const query *q)
{
    int64_t before = thorp_nav_search_work(f->search);
    assert_int_not_equal(fixture_ask(f, q).distance, THORP_NAV_NO_PATH);
    return thorp_nav_search_work(f->search) - before;
}

static void further_goals_in_a_huddle_do_not_repeat_the_search(void **state)
{
    (void)state;
    fixture f = fixture_open(map_filled(1100, 400, GROUND));
    fixture_set(&f, (thorp_rect){500, 0, 1, 390}, THORP_NAV_BLOCKED);
    fixture_commit(&f);
    query q = {{3, 3}, {{1055, 32}, {1056, 32}, {1055, 31}, {1056, 31}}, 1};
    int64_t alone = work_to_reach(&f, &q);
    q.goal_count = 4;
    assert_in_range(work_to_reach(&f, &q), 1, 2 * alone);
    fixture_close(&f);
}

static void a_wall_across_many_trees_parts_them_until_its_last_gap(void **state)
{
    (void)state;
    fixture f = fixture_open(map_filled(1100, 400, GROUND));
    query q = {{3, 390}, {{1090, 390}}, 1};
    for (int32_t x = 510; x < 515; x++) {
        fixture_set(&f, (thorp_rect){x, 0, 1, 400}, THORP_NAV_BLOCKED);
        fixture_commit(&f);
        assert_false(joins(&f, q.start, q.goals[0]));
        assert_int_equal(fixture_ask(&f, &q).distance, THORP_NAV_NO_PATH);
        fixture_set(&f, (thorp_rect){x, 5, 1, 1}, GROUND);
        fixture_commit(&f);
        assert_true(joins(&f, q.start, q.goals[0]));
        assert_true(fixture_ask(&f, &q).distance > 1087 * 2 * GROUND * 5);
    }
    fixture_close(&f);
}

// Two of the bytes are the costs, as they are and as they will be.
static void empty_land_takes_under_three_bytes_a_cell(void **state)
{
    (void)state;
    fixture f = fixture_open(map_filled(THORP_NAV_MAX_SIDE, 256, GROUND));
    assert_in_range(thorp_nav_memory(f.nav), 1, 3 * THORP_NAV_MAX_SIDE * 256);
    int32_t straight = (THORP_NAV_MAX_SIDE - 1) * 2 * GROUND * 5;
    query q = {{0, 100}, {{THORP_NAV_MAX_SIDE - 1, 100}}, 1};
    assert_in_range(fixture_ask(&f, &q).distance, straight, straight + straight / 100);
    fixture_close(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_trees_find_the_distances_and_regions_of_one),
        cmocka_unit_test(the_choice_among_equal_routes_is_fixed),
        cmocka_unit_test(further_goals_in_a_huddle_do_not_repeat_the_search),
        cmocka_unit_test(a_wall_across_many_trees_parts_them_until_its_last_gap),
        cmocka_unit_test(empty_land_takes_under_three_bytes_a_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
