// A pool of threads behind thorp_tasks. Waking a sleeping thread takes longer than a task does, so
// an idle one polls for a moment first. A batch waits only for threads that took a task from it.
#include "support/threads.h"

#include "common/system.h"
#include "support/output.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    POLL_NANOSECONDS = 20000000, // longer than a city's tick spends on one thread
    POLLS_PER_YIELD = 256,
    STACK_BYTES = 8 << 20,
};

typedef struct pool {
    // Read only by a thread that has taken a task, so the batch cannot end meanwhile.
    thorp_task task;
    void *work;
    int32_t count;

    atomic_int untaken, unfinished, sleepers, last_worker;
    atomic_bool stopping;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t threads[MOST_THREADS];
    int32_t started;
} pool;

static bool is_needed(pool *p)
{
    return atomic_load(&p->untaken) > 0 || atomic_load(&p->stopping);
}

static bool is_finished(pool *p)
{
    return atomic_load(&p->unfinished) == 0;
}

static void wait_until(pool *p, bool (*ready)(pool *))
{
    int64_t began = clock_nanoseconds(NULL);
    do {
        for (int i = 0; i < POLLS_PER_YIELD; i++) {
            if (ready(p)) {
                return;
            }
        }
        sched_yield();
    } while (clock_nanoseconds(NULL) - began < POLL_NANOSECONDS);
    pthread_mutex_lock(&p->lock);
    atomic_fetch_add(&p->sleepers, 1);
    while (!ready(p)) {
        pthread_cond_wait(&p->changed, &p->lock);
    }
    atomic_fetch_sub(&p->sleepers, 1);
    pthread_mutex_unlock(&p->lock);
}

static void wake_sleepers(pool *p)
{
    if (atomic_load(&p->sleepers) > 0) {
        pthread_mutex_lock(&p->lock);
        pthread_cond_broadcast(&p->changed);
        pthread_mutex_unlock(&p->lock);
    }
}

static void do_tasks(pool *p, int32_t worker)
{
    for (int left = atomic_load(&p->untaken); left > 0; left = atomic_load(&p->untaken)) {
        if (!atomic_compare_exchange_weak(&p->untaken, &left, left - 1)) {
            continue;
        }
        p->task(p->work, p->count - left, worker);
        if (atomic_fetch_sub(&p->unfinished, 1) == 1) {
            wake_sleepers(p);
        }
    }
}

static void *serve(void *context)
{
    pool *p = context;
    int32_t worker = atomic_fetch_add(&p->last_worker, 1) + 1;
    while (!atomic_load(&p->stopping)) {
        do_tasks(p, worker);
        wait_until(p, is_needed);
    }
    return NULL;
}

static void run_batch(void *context, thorp_task task, void *work, int32_t count)
{
    pool *p = context;
    if (count == 1) {
        task(work, 0, 0);
        return;
    }
    p->task = task;
    p->work = work;
    p->count = count;
    atomic_store(&p->unfinished, count);
    atomic_store(&p->untaken, count);
    wake_sleepers(p);
    do_tasks(p, 0);
    wait_until(p, is_finished);
}

int threads_start(int64_t count, thorp_tasks *out)
{
    pool *p = allocate(1, sizeof *p);
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->changed, NULL);
    *out = (thorp_tasks){.run = run_batch, .context = p, .workers = (int32_t)count};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = 0;
    while (!failure && p->started < count - 1) {
        failure = pthread_create(&p->threads[p->started], &attributes, serve, p);
        p->started += !failure;
    }
    pthread_attr_destroy(&attributes);
    return failure ? complain("cannot start %d threads: %s", out->workers, strerror(failure))
                   : STATUS_OK;
}

void threads_stop(thorp_tasks *tasks)
{
    pool *p = tasks->context;
    if (!p) {
        return;
    }
    atomic_store(&p->stopping, true);
    wake_sleepers(p);
    for (int32_t i = 0; i < p->started; i++) {
        pthread_join(p->threads[i], NULL);
    }
    pthread_cond_destroy(&p->changed);
    pthread_mutex_destroy(&p->lock);
    free(p);
    *tasks = (thorp_tasks){0};
}

int64_t threads_available(void)
{
    return smaller(larger(usable_cores(), 1), MOST_THREADS);
}
