// Real threads build the same tables, and can query one grid at the same time.
#include "fixture.h"

#include <pthread.h>

enum {
    WORKERS = 3,
};

typedef struct share {
    thorp_task task;
    void *work;
    int32_t count, worker;
} share;

static void *run_share(void *argument)
{
    const share *s = argument;
    for (int32_t index = s->worker; index < s->count; index += WORKERS) {
        s->task(s->work, index, s->worker);
    }
    return NULL;
}

// `context` counts the calls.
static void run_on_threads(void *context, thorp_task task, void *work, int32_t count)
{
    ++*(int32_t *)context;
    pthread_t threads[WORKERS];
    share shares[WORKERS];
    for (int32_t i = 0; i < WORKERS; i++) {
        shares[i] = (share){task, work, count, i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (int32_t i = 0; i < WORKERS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

static void threads_build_and_edit_the_same_tables(void **state)
{
    (void)state;
    dice d = {.key = 1};
    int32_t runs = 0;
    thorp_nav_def def = {.size = sizeof def};
    def.tasks = (thorp_tasks){run_on_threads, &runs, WORKERS};
    fixture plain = fixture_open(map_noise(1024, 1024, 15, 4, &d));
    fixture threaded = fixture_with(&plain.map, def);
    assert_true(runs > 0);
    assert_same_answers(&plain, &threaded, 100, &d);

    // One leaf beside the root's separator: each depth has one merge, and the large ones are
    // shared.
    runs = 0;
    fixture_set(&plain, (thorp_rect){499, 499, 12, 12}, THORP_NAV_BLOCKED);
    fixture_set(&threaded, (thorp_rect){499, 499, 12, 12}, THORP_NAV_BLOCKED);
    fixture_commit(&plain);
    fixture_commit(&threaded);
    assert_true(runs > 0);
    assert_same_answers(&plain, &threaded, 100, &d);
    fixture_close(&plain);
    fixture_close(&threaded);
}

typedef struct survey {
    const map *map;
    thorp_nav_search *searches[WORKERS];
    int32_t lengths[300];
} survey;

static void survey_one(void *work, int32_t index, int32_t worker)
{
    survey *s = work;
    query q = any_query(s->map, &(dice){.key = (uint64_t)index << 32});
    s->lengths[index] =
        thorp_nav_route(s->searches[worker], q.start, q.goals, q.goal_count, NULL, 0);
}

static void threads_can_query_at_the_same_time(void **state)
{
    (void)state;
    fixture f = fixture_open(map_town(200, 200, &(dice){.key = 2}));
    survey alone = {.map = &f.map, .searches = {f.search}};
    survey together = {.map = &f.map};
    for (int32_t i = 0; i < COUNT_OF(alone.lengths); i++) {
        survey_one(&alone, i, 0);
    }
    for (int32_t i = 0; i < WORKERS; i++) {
        assert_int_equal(thorp_nav_search_create(f.nav, &together.searches[i], NULL), THORP_OK);
    }
    run_on_threads(&(int32_t){0}, survey_one, &together, COUNT_OF(together.lengths));
    assert_memory_equal(alone.lengths, together.lengths, sizeof alone.lengths);
    for (int32_t i = 0; i < WORKERS; i++) {
        thorp_nav_search_destroy(together.searches[i]);
    }
    fixture_close(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_build_and_edit_the_same_tables),
        cmocka_unit_test(threads_can_query_at_the_same_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
