// However a grid came by its costs, and whatever builds it, it gives the same answers.
#include "fixture.h"

// Gives the cells joined to `seed` the mark `seed + 1`, and checks that they share a region.
static void flood_region(const fixture *f, int32_t *marks, int32_t *waiting, int32_t seed)
{
    static const thorp_cell ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int32_t width = f->map.width;
    int32_t region = thorp_nav_region(f->nav, (thorp_cell){seed % width, seed / width});
    int32_t count = 0;
    marks[seed] = seed + 1;
    waiting[count++] = seed;
    while (count > 0) {
        int32_t at = waiting[--count];
        assert_int_equal(thorp_nav_region(f->nav, (thorp_cell){at % width, at / width}), region);
        for (int32_t i = 0; i < COUNT_OF(ways); i++) {
            int32_t next = at + ways[i].y * width + ways[i].x;
            if (map_cost(&f->map, at % width + ways[i].x, at / width + ways[i].y) && !marks[next]) {
                marks[next] = seed + 1;
                waiting[count++] = next;
            }
        }
    }
}

static int compare_regions(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(int32_t));
}

static void assert_regions_equal_a_flood_fill(const fixture *f)
{
    int32_t cells = f->map.width * f->map.height;
    int32_t *marks = must_allocate(3 * cells, sizeof *marks);
    int32_t *waiting = marks + cells;
    int32_t *regions = waiting + cells;
    int32_t count = 0;
    for (int32_t i = 0; i < cells; i++) {
        int32_t region = thorp_nav_region(f->nav, (thorp_cell){i % f->map.width, i / f->map.width});
        assert_int_equal(region != 0, f->map.costs[i] != 0);
        if (region != 0 && !marks[i]) {
            flood_region(f, marks, waiting, i);
            regions[count++] = region;
        }
    }
    qsort(regions, (size_t)count, sizeof *regions, compare_regions);
    for (int32_t i = 1; i < count; i++) {
        assert_int_not_equal(regions[i - 1], regions[i]);
    }
    free(marks);
}

static void regions_equal_a_flood_fill_after_every_edit(void **state)
{
    (void)state;
    dice d = {.key = 1};
    for (int32_t kind = 0; kind < 5 * MAP_KINDS; kind++) {
        fixture f = fixture_open(map_of_kind(kind, 130, &d));
        for (int32_t round = 0; round < 20; round++) {
            assert_regions_equal_a_flood_fill(&f);
            edit_at_random(&f, &d);
            fixture_commit(&f);
        }
        fixture_close(&f);
    }
}

static void assert_edited_grid_equals(thorp_nav_def other_def, int32_t maps, dice *d)
{
    for (int32_t kind = 0; kind < maps; kind++) {
        fixture edited = fixture_open(map_of_kind(kind, 260, d));
        for (int32_t round = 0; round < 3; round++) {
            for (int32_t commit = 0; commit < 6; commit++) {
                edit_at_random(&edited, d);
                fixture_commit(&edited);
                query q = any_query(&edited.map, d);
                fixture_ask(&edited, &q);
            }
            fixture fresh = fixture_with(&edited.map, other_def);
            assert_same_answers(&edited, &fresh, 60, d);
            fixture_close(&fresh);
        }
        fixture_close(&edited);
    }
}

static void an_edited_grid_answers_like_a_fresh_one(void **state)
{
    (void)state;
    assert_edited_grid_equals((thorp_nav_def){.size = sizeof(thorp_nav_def)}, 4 * MAP_KINDS,
                              &(dice){.key = 2});
}

static void portable_and_vector_kernels_agree(void **state)
{
    (void)state;
    thorp_nav_def def = {.size = sizeof def};
    def.portable = true;
    assert_edited_grid_equals(def, MAP_KINDS, &(dice){.key = 3});
}

static void run_backward(void *context, thorp_task task, void *work, int32_t count)
{
    ++*(int32_t *)context;
    for (int32_t index = count - 1; index >= 0; index--) {
        task(work, index, index % 3);
    }
}

static void the_order_of_tasks_changes_nothing(void **state)
{
    (void)state;
    int32_t runs = 0;
    thorp_nav_def def = {.size = sizeof def};
    def.tasks = (thorp_tasks){run_backward, &runs, 3};
    assert_edited_grid_equals(def, MAP_KINDS, &(dice){.key = 4});
    assert_true(runs > 0);
}

static void queries_see_an_edit_only_after_its_commit(void **state)
{
    (void)state;
    fixture f = fixture_open(map_filled(100, 40, GROUND));
    query q = {{2, 20}, {{90, 20}}, 1};
    int32_t open = fixture_ask(&f, &q).distance;
    fixture_set(&f, (thorp_rect){50, 0, 1, 40}, THORP_NAV_BLOCKED);
    assert_int_equal(fixture_ask(&f, &q).distance, open);
    assert_int_equal(thorp_nav_cost(f.nav, (thorp_cell){50, 20}), GROUND);
    int32_t count = f.count;

    fixture_commit(&f);
    assert_int_equal(thorp_nav_route_cost(f.nav, f.cells, count), THORP_NAV_NO_PATH);
    assert_int_equal(fixture_ask(&f, &q).distance, THORP_NAV_NO_PATH);
    assert_int_equal(thorp_nav_cost(f.nav, (thorp_cell){50, 20}), THORP_NAV_BLOCKED);
    fixture_close(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_equal_a_flood_fill_after_every_edit),
        cmocka_unit_test(an_edited_grid_answers_like_a_fresh_one),
        cmocka_unit_test(portable_and_vector_kernels_agree),
        cmocka_unit_test(the_order_of_tasks_changes_nothing),
        cmocka_unit_test(queries_see_an_edit_only_after_its_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
