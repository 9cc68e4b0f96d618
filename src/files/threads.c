// A pool of threads behind thorp_tasks. Waking a sleeping thread takes longer than a task does, so
// an idle one polls for a moment first. A batch waits only for threads that took a task from it.
#include "thorp/threads.h"
#include "path.h"
#include "workers.h"

#include "base/integer.h"
#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_UNASKED = 16,
    POLL_NANOSECONDS = 3000000,
    POLLS_PER_YIELD = 256,
    // While the mean of late batches is below this, handing work over costs more than it saves.
    SLIGHT_NANOSECONDS = 15000,
    BATCHES_REMEMBERED = 32,
};

typedef struct pool {
    // Read only by a thread that has taken a task, so the batch cannot end meanwhile.
    thorp_task task;
    void *work;
    int32_t count;

    atomic_int untaken, unfinished, sleepers, last_worker;
    atomic_bool stopping;
    system_gate *gate;
    system_thread *threads[THORP_MAX_THREADS];
    int32_t started;

    atomic_bool is_busy; // whoever set it owns the batch, and the next member
    int64_t usual_nanoseconds;
} pool;

static bool is_needed(void *context)
{
    pool *p = context;
    return atomic_load(&p->untaken) > 0 || atomic_load(&p->stopping);
}

static bool is_finished(void *context)
{
    pool *p = context;
    return atomic_load(&p->unfinished) == 0;
}

static void wait_until(pool *p, bool (*is_ready)(void *context))
{
    int64_t began = system_nanoseconds();
    do {
        for (int i = 0; i < POLLS_PER_YIELD; i++) {
            if (is_ready(p)) {
                return;
            }
        }
        system_yield();
    } while (system_nanoseconds() - began < POLL_NANOSECONDS);
    atomic_fetch_add(&p->sleepers, 1);
    system_gate_wait(p->gate, is_ready, p);
    atomic_fetch_sub(&p->sleepers, 1);
}

static void wake_sleepers(pool *p)
{
    if (atomic_load(&p->sleepers) > 0) {
        system_gate_stir(p->gate);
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

static void serve(void *context)
{
    pool *p = context;
    int32_t worker = atomic_fetch_add(&p->last_worker, 1) + 1;
    while (!atomic_load(&p->stopping)) {
        do_tasks(p, worker);
        wait_until(p, is_needed);
    }
}

static void run_alone(thorp_task task, void *work, int32_t count)
{
    for (int32_t index = 0; index < count; index++) {
        task(work, index, 0);
    }
}

static void share_out(pool *p, thorp_task task, void *work, int32_t count)
{
    p->task = task;
    p->work = work;
    p->count = count;
    atomic_store(&p->unfinished, count);
    atomic_store(&p->untaken, count);
    wake_sleepers(p);
    do_tasks(p, 0);
    wait_until(p, is_finished);
}

static void run_batch(void *context, thorp_task task, void *work, int32_t count)
{
    pool *p = context;
    if (count <= 1 || atomic_exchange(&p->is_busy, true)) {
        run_alone(task, work, count);
        return;
    }
    int64_t began = system_nanoseconds();
    if (p->usual_nanoseconds < SLIGHT_NANOSECONDS) {
        run_alone(task, work, count);
    } else {
        share_out(p, task, work, count);
    }
    // One long batch says little about the next.
    int32_t taken =
        clamp_i32(system_nanoseconds() - began, 0, BATCHES_REMEMBERED * SLIGHT_NANOSECONDS);
    p->usual_nanoseconds += (taken - p->usual_nanoseconds) / BATCHES_REMEMBERED;
    atomic_store(&p->is_busy, false);
}

int32_t thorp_threads_available(void)
{
    return clamp_i32(system_cores(), 1, THORP_MAX_THREADS);
}

thorp_result thorp_threads_start(int32_t count, thorp_tasks *out, thorp_error *error)
{
    if (!out) {
        return path_lacks_argument(error, __func__);
    }
    *out = (thorp_tasks){0};
    if (count < 0 || count > THORP_MAX_THREADS) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "A pool cannot have %d threads; ask for 1 to %d, or 0 for the cores.", count,
            THORP_MAX_THREADS);
    }
    count = count ? count : min_i32(thorp_threads_available(), MOST_UNASKED);
    pool *p = calloc(1, sizeof *p);
    if (!p || (p->gate = system_gate_create()) == NULL) {
        free(p);
        return error_memory(error);
    }
    p->usual_nanoseconds = (int64_t)2 * SLIGHT_NANOSECONDS;
    while (p->started < count - 1 &&
           (p->threads[p->started] = system_thread_start(serve, p)) != NULL) {
        p->started++;
    }
    *out = (thorp_tasks){.run = run_batch, .context = p, .workers = p->started + 1};
    return THORP_OK;
}

void thorp_threads_stop(thorp_tasks *tasks)
{
    if (!tasks || tasks->run != run_batch) {
        return;
    }
    pool *p = tasks->context;
    atomic_store(&p->stopping, true);
    wake_sleepers(p);
    for (int32_t i = 0; i < p->started; i++) {
        system_thread_join(p->threads[i]);
    }
    system_gate_destroy(p->gate);
    free(p);
    *tasks = (thorp_tasks){0};
}
