// The Moving AI maps in THORP_TEST_DATA/movingai: exact search matches the published lengths, and
// the fast search comes close.
#include "bench/movingai.h"
#include "fixture.h"

#include <stdio.h>

enum {
    SKIPPED = 77,
    EXACT_EVERY = 16, // the benchmark checks all of them
};

static void check_map(const char *name)
{
    char paths[2][FILENAME_MAX];
    for (int32_t i = 0; i < 2; i++) {
        snprintf(paths[i], sizeof paths[i], "%s/movingai/%s.map%s", getenv("THORP_TEST_DATA"), name,
                 i ? ".scen" : "");
    }
    movingai_set set;
    thorp_error error;
    assert_int_equal(movingai_read(paths[0], paths[1], &set, &error), THORP_OK);
    fixture f = fixture_with(&(map){set.width, set.height, set.costs},
                             (thorp_nav_def){.size = sizeof(thorp_nav_def)});
    thorp_nav_exact *exact = NULL;
    assert_int_equal(
        thorp_nav_exact_create(f.nav, MOVINGAI_STRAIGHT, MOVINGAI_DIAGONAL, &exact, NULL),
        THORP_OK);
    double excess = 0;
    for (int32_t i = 0; i < set.query_count; i++) {
        const movingai_query *q = &set.queries[i];
        assert_int_equal(fixture_ask(&f, &(query){q->start, {q->goal}, 1}).nearest, 0);
        excess += q->length > 0 ? movingai_length(f.cells, f.count) / q->length - 1 : 0;
        if (i % EXACT_EVERY == 0) {
            thorp_nav_exact_route(exact, q->start, q->goal, f.cells, f.capacity, &f.count, NULL);
            assert_true(movingai_matches(movingai_length(f.cells, f.count), q->length));
        }
    }
    assert_true(set.query_count > 800);
    assert_true(excess / set.query_count <= 0.025);
    thorp_nav_exact_destroy(exact);
    fixture_close(&f);
    movingai_free(&set);
}

static void routes_agree_with_the_published_lengths(void **state)
{
    (void)state;
    static const char *const names[] = {"arena2",       "brc202d",     "den520d",
                                        "Berlin_0_256", "Paris_1_512", "random512-10-0"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        check_map(names[i]);
    }
}

int main(void)
{
    if (!getenv("THORP_TEST_DATA")) {
        puts("Skipped: THORP_TEST_DATA is not set.");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(routes_agree_with_the_published_lengths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
