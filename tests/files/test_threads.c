// The ready pool of threads.
#include "base/testing.h"
#include "thorp/threads.h"

#include <stdatomic.h>
#include <time.h>

enum {
    WORKERS = 3,
    TASKS = 50,
};

typedef struct batch {
    const thorp_tasks *pool;
    atomic_int runs[TASKS], inside[WORKERS], arrived, faults;
} batch;

static void count_run(void *work, int32_t index, int32_t worker)
{
    batch *b = work;
    b->faults += worker >= WORKERS || b->inside[worker]++ != 0;
    b->runs[index]++;
    b->inside[worker % WORKERS]--;
}

static bool ran_each_once(const batch *b)
{
    bool once = b->faults == 0;
    for (int32_t i = 0; i < TASKS; i++) {
        once &= b->runs[i] == 1;
    }
    return once;
}

// None ends until all have begun. The pool is busy meanwhile, and so runs these batches alone.
static void meet_and_nest(void *work, int32_t index, int32_t worker)
{
    (void)index;
    (void)worker;
    batch *b = work;
    b->arrived++;
    for (int waits = 0; b->arrived < WORKERS && waits < 60000; waits++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    batch nested = {0};
    b->pool->run(b->pool->context, count_run, &nested, TASKS);
    b->faults += b->arrived < WORKERS || !ran_each_once(&nested);
}

TEST(all_threads_work_at_once_and_a_busy_pool_still_serves)
{
    thorp_tasks pool;
    assert_int_equal(thorp_threads_start(WORKERS, &pool, NULL), THORP_OK);
    assert_int_equal(pool.workers, WORKERS);
    batch meeting = {.pool = &pool};
    pool.run(pool.context, meet_and_nest, &meeting, WORKERS);
    assert_int_equal(meeting.faults, 0);
    for (int round = 0; round < 2000; round++) {
        batch b = {0};
        pool.run(pool.context, count_run, &b, TASKS);
        assert_true(ran_each_once(&b));
    }
    thorp_threads_stop(&pool);
    assert_null(pool.run);
    thorp_threads_stop(&pool);
}

TEST(the_count_is_the_cores_unless_it_is_given)
{
    thorp_tasks pool;
    thorp_error error;
    int32_t cores = thorp_threads_available();
    assert_int_equal(thorp_threads_start(0, &pool, NULL), THORP_OK);
    assert_int_equal(pool.workers, cores < 16 ? cores : 16);
    thorp_threads_stop(&pool);
    assert_int_equal(thorp_threads_start(-1, &pool, &error), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_threads_start(THORP_MAX_THREADS + 1, &pool, &error),
                     THORP_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "1 to 256"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_threads_work_at_once_and_a_busy_pool_still_serves),
        cmocka_unit_test(the_count_is_the_cores_unless_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
