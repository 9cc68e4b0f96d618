// Bad arguments, refused memory, and the bounds on memory and counted work.
#include "fixture.h"

// Counts what is held, fills new memory with rubbish, and refuses once its allowance is spent.
typedef struct ledger {
    int64_t allowance, calls;
    size_t held;
} ledger;

static void *ledger_resize(void *context, void *block, size_t size)
{
    ledger *l = context;
    max_align_t *old = block ? (max_align_t *)block - 1 : NULL;
    size_t old_size = old ? *(size_t *)old : 0;
    max_align_t *fresh = NULL;
    l->calls++;
    if (size > 0) {
        if (l->allowance-- <= 0) {
            return NULL;
        }
        fresh = must_allocate(1, sizeof *fresh + size);
        *(size_t *)fresh++ = size;
        memset(fresh, 0xa5, size);
        memcpy(fresh, old ? block : "", old_size < size ? old_size : size);
    }
    l->held = l->held + size - old_size;
    free(old);
    return fresh;
}

static thorp_nav_def def_for(const map *m, ledger *l)
{
    thorp_nav_def def = {.size = sizeof def};
    def.width = m->width;
    def.height = m->height;
    def.costs = m->costs;
    def.allocator = (thorp_allocator){ledger_resize, l};
    return def;
}

static void assert_refused(thorp_result result, const thorp_error *error, const char *words)
{
    assert_int_equal(result, THORP_ERROR_ARGUMENT);
    assert_non_null(strstr(error->message, words));
}

static void bad_arguments_are_refused_with_their_cause(void **state)
{
    (void)state;
    fixture f = fixture_open(map_filled(8, 6, GROUND));
    thorp_error e;
    thorp_nav *nav = NULL;
    thorp_nav_def def = {0};
    assert_refused(thorp_nav_create(NULL, &nav, &e), &e, "sizeof(thorp_nav_def)");
    assert_refused(thorp_nav_create(&def, &nav, &e), &e, "sizeof(thorp_nav_def)");
    def = (thorp_nav_def){.size = sizeof(thorp_nav_def)};
    assert_refused(thorp_nav_create(&def, &nav, &e), &e, "0 x 0");
    def.width = THORP_NAV_MAX_SIDE + 1;
    def.height = 2;
    assert_refused(thorp_nav_create(&def, &nav, &e), &e, "16385 x 2");
    def.width = 2;
    assert_refused(thorp_nav_create(&def, &nav, &e), &e, "no costs");
    def.costs = (const uint8_t[]){1, 0, 17, 16};
    assert_refused(thorp_nav_create(&def, &nav, &e), &e, "(0, 1) costs 17");

    assert_refused(thorp_nav_set(f.nav, (thorp_rect){0, 0, 1, 1}, 17, &e), &e, "cost 17");
    static const thorp_rect off_the_map[] = {
        {-1, 0, 1, 1}, {0, 5, 1, 2}, {1, 0, INT32_MAX, 1}, {INT32_MAX, 0, 1, 1}, {3, 3, -1, 1}};
    for (int32_t i = 0; i < COUNT_OF(off_the_map); i++) {
        assert_refused(thorp_nav_set(f.nav, off_the_map[i], 1, &e), &e, "not on the 8 x 6 map");
    }
    thorp_nav_exact *exact = NULL;
    assert_refused(thorp_nav_exact_create(f.nav, 5, 11, &exact, &e), &e, "5 and 11");
    fixture_close(&f);
}

static void an_illegal_route_has_no_cost(void **state)
{
    (void)state;
    map m = map_filled(3, 3, GROUND);
    m.costs[1] = THORP_NAV_BLOCKED;
    m.costs[8] = ROAD;
    fixture f = fixture_open(m);
    assert_int_equal(thorp_nav_route_cost(f.nav, (thorp_cell[]){{0, 1}, {1, 1}, {2, 2}}, 3),
                     40 + 49);
    static const thorp_cell steps[][2] = {{{0, 0}, {1, 1}}, {{0, 0}, {1, 0}}, {{0, 0}, {0, 2}},
                                          {{0, 0}, {0, 0}}, {{1, 0}, {1, 1}}, {{2, 2}, {3, 2}}};
    for (int32_t i = 0; i < COUNT_OF(steps); i++) {
        assert_int_equal(thorp_nav_route_cost(f.nav, steps[i], 2), THORP_NAV_NO_PATH);
    }
    fixture_close(&f);
}

static thorp_result use_everything(const thorp_nav_def *def)
{
    thorp_nav *nav = NULL;
    thorp_nav_search *search = NULL;
    thorp_nav_exact *exact = NULL;
    int32_t count = 0;
    thorp_result result = thorp_nav_create(def, &nav, NULL);
    result = result ? result : thorp_nav_search_create(nav, &search, NULL);
    result = result ? result : thorp_nav_exact_create(nav, 5, 7, &exact, NULL);
    result = result ? result
                    : thorp_nav_exact_route(exact, (thorp_cell){0, 0}, (thorp_cell){39, 30}, NULL,
                                            0, &count, NULL);
    assert_int_equal(count, result ? 0 : 40);
    thorp_nav_exact_destroy(exact);
    thorp_nav_search_destroy(search);
    thorp_nav_destroy(nav);
    return result;
}

static void any_allocation_may_fail_without_a_leak(void **state)
{
    (void)state;
    map m = map_filled(40, 40, GROUND);
    thorp_result result = THORP_ERROR_MEMORY;
    for (int64_t allowance = 0; result != THORP_OK; allowance++) {
        ledger l = {.allowance = allowance};
        thorp_nav_def def = def_for(&m, &l);
        result = use_everything(&def);
        assert_int_equal(result, l.allowance < 0 ? THORP_ERROR_MEMORY : THORP_OK);
        assert_int_equal(l.held, 0);
    }
    free(m.costs);
}

static void a_commit_without_memory_changes_nothing_and_can_be_repeated(void **state)
{
    (void)state;
    dice d = {.key = 1};
    ledger l = {.allowance = INT32_MAX};
    fixture before = fixture_open(map_town(90, 90, &d));
    fixture f = fixture_with(&before.map, def_for(&before.map, &l));
    for (int32_t i = 0; i < 10; i++) {
        edit_at_random(&f, &d);
    }
    int32_t refusals = 0;
    for (l.allowance = 0; thorp_nav_commit(f.nav, NULL) != THORP_OK; l.allowance = ++refusals) {
        assert_same_answers(&before, &f, 10, &d);
    }
    assert_true(refusals > 5);
    fixture after = fixture_with(&f.map, (thorp_nav_def){.size = sizeof(thorp_nav_def)});
    assert_same_answers(&after, &f, 200, &d);
    fixture_close(&after);
    fixture_close(&before);
    fixture_close(&f);
    assert_int_equal(l.held, 0);
}

static void memory_is_counted_truly_and_stays_under_80_bytes_a_cell(void **state)
{
    (void)state;
    dice d = {.key = 2};
    ledger l = {.allowance = INT32_MAX};
    map m = map_town(1024, 1024, &d);
    fixture f = fixture_with(&m, def_for(&m, &l));
    size_t search_size = l.held - thorp_nav_memory(f.nav);
    assert_in_range(search_size, 1, 160 * 1024);
    for (int32_t i = 0; i < 10; i++) {
        edit_at_random(&f, &d);
        fixture_commit(&f);
    }
    assert_int_equal(thorp_nav_memory(f.nav), l.held - search_size);
    assert_in_range(thorp_nav_memory(f.nav), 1, 80 * 1024 * 1024);

    int64_t calls = l.calls;
    for (int32_t i = 0; i < 50; i++) {
        query q = any_query(&m, &d);
        fixture_ask(&f, &q);
    }
    fixture_set(&f, (thorp_rect){5, 5, 1, 1}, map_cost(&f.map, 5, 5));
    fixture_commit(&f);
    assert_int_equal(l.calls, calls);
    fixture_close(&f);
    free(m.costs);
}

static int64_t mean_work(fixture *f, int32_t reach)
{
    const int32_t trips = 1000;
    dice d = {.key = 3};
    int64_t before = thorp_nav_search_work(f->search);
    for (int32_t i = 0; i < trips; i++) {
        thorp_cell start = map_any_cell(&f->map, &d);
        thorp_cell goal = cell_near(start, reach, &d);
        thorp_nav_route(f->search, start, &goal, 1, NULL, 0);
    }
    return (thorp_nav_search_work(f->search) - before) / trips;
}

// The upper bounds are about a fifth above today's counts.
static void queries_stay_within_their_counted_work(void **state)
{
    (void)state;
    fixture f = fixture_open(map_town(512, 512, &(dice){.key = 4}));
    assert_in_range(mean_work(&f, 15), 100, 500);
    assert_in_range(mean_work(&f, 64), 100, 400);
    assert_in_range(mean_work(&f, 256), 1000, 10400);
    fixture_close(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused_with_their_cause),
        cmocka_unit_test(an_illegal_route_has_no_cost),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
        cmocka_unit_test(a_commit_without_memory_changes_nothing_and_can_be_repeated),
        cmocka_unit_test(memory_is_counted_truly_and_stays_under_80_bytes_a_cell),
        cmocka_unit_test(queries_stay_within_their_counted_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
