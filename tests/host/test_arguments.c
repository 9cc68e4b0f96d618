// Defs from older and newer versions of the headers, and arguments that are missing.
#include "thorp/thorp.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const uint8_t costs[4] = {1, 1, 1, 1};

static void a_grid_takes_an_older_or_newer_def(void **state)
{
    (void)state;
    struct {
        thorp_nav_def def;
        int64_t later;
    } newer = {{.width = 2, .height = 2, .costs = costs}, -1};
    const uint32_t sizes[] = {offsetof(thorp_nav_def, allocator), sizeof newer.def, sizeof newer};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        thorp_nav *nav = NULL;
        newer.def.size = sizes[i];
        assert_int_equal(thorp_nav_create(&newer.def, &nav, NULL), THORP_OK);
        assert_int_equal(thorp_nav_cost(nav, (thorp_cell){1, 1}), 1);
        thorp_nav_destroy(nav);
    }
}

static void a_def_is_started_within_the_size_that_its_caller_knows(void **state)
{
    (void)state;
    thorp_nav_def def = {.width = 7, .portable = 7};
    thorp_nav_def_init(&def, offsetof(thorp_nav_def, allocator));
    assert_int_equal(def.size, offsetof(thorp_nav_def, allocator));
    assert_int_equal(def.width, 0);
    assert_int_equal(def.portable, 7);
    thorp_nav_def_init(NULL, sizeof def);
}

static void a_size_that_cuts_a_pointer_is_refused(void **state)
{
    (void)state;
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    thorp_command_def command = {.size = offsetof(thorp_command_def, name) + 2, .name = "wave"};
    assert_int_equal(thorp_rules_add_command(rules, &command, NULL), THORP_ERROR_ARGUMENT);
    thorp_rules_destroy(rules);

    thorp_nav *nav = NULL;
    thorp_nav_def grid = {offsetof(thorp_nav_def, costs) + 2, 2, 2, .costs = costs};
    assert_int_equal(thorp_nav_create(&grid, &nav, NULL), THORP_ERROR_ARGUMENT);
}

static void the_path_finder_answers_missing_arguments(void **state)
{
    (void)state;
    thorp_cell cell = {0, 0};
    thorp_nav_search *search = NULL;
    thorp_nav_exact *exact = NULL;
    const thorp_result results[] = {
        thorp_nav_create(NULL, NULL, NULL),
        thorp_nav_set(NULL, (thorp_rect){0}, 1, NULL),
        thorp_nav_commit(NULL, NULL),
        thorp_nav_search_create(NULL, &search, NULL),
        thorp_nav_exact_create(NULL, 5, 7, &exact, NULL),
        thorp_nav_exact_route(NULL, cell, cell, NULL, 0, NULL, NULL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_int_equal(results[i], THORP_ERROR_ARGUMENT);
    }
    assert_int_equal(thorp_nav_cost(NULL, cell), THORP_NAV_BLOCKED);
    assert_int_equal(thorp_nav_region(NULL, cell), 0);
    assert_int_equal(thorp_nav_memory(NULL), 0);
    assert_int_equal(thorp_nav_search_work(NULL), 0);
    assert_int_equal(thorp_nav_route(NULL, cell, &cell, 1, NULL, 0), 0);
    assert_int_equal(thorp_nav_distance(NULL, cell, &cell, 1, NULL), THORP_NAV_NO_PATH);
    assert_int_equal(thorp_nav_route_cost(NULL, NULL, 1), THORP_NAV_NO_PATH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_takes_an_older_or_newer_def),
        cmocka_unit_test(a_def_is_started_within_the_size_that_its_caller_knows),
        cmocka_unit_test(a_size_that_cuts_a_pointer_is_refused),
        cmocka_unit_test(the_path_finder_answers_missing_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
