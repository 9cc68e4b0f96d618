// How much faster threads make a save run. Two copies of it take short turns, one on a single
// thread, so that a machine whose speed drifts slows both alike.
// Usage: threads_bench SAVE THREADS TICKS
#include "bench/huge_pages.h"
#include "common/threads.h"
#include "support/output.h"
#include "thorp/files.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TURN_TICKS = 100, // long enough that refilling the caches hardly counts
    PARTS = 6,
};

typedef struct runner {
    thorp_world *world;
    int64_t nanoseconds, slowest_tick;
} runner;

// A pool that notes how long its batches take.
typedef struct timed_pool {
    thorp_tasks tasks;
    int64_t nanoseconds;
} timed_pool;

static void run_timed(void *context, thorp_task task, void *work, int32_t count)
{
    timed_pool *pool = context;
    pool->nanoseconds -= clock_nanoseconds(NULL);
    pool->tasks.run(pool->tasks.context, task, work, count);
    pool->nanoseconds += clock_nanoseconds(NULL);
}

static thorp_error error;

static void require(bool succeeded)
{
    if (!succeeded) {
        exit(print_error(stderr, &error));
    }
}

static runner load_runner(thorp_world_def def, thorp_tasks tasks, const thorp_bytes *save)
{
    runner r = {0};
    def.tasks = tasks;
    require(thorp_world_load(&def, save->data, save->size, &r.world, &error) == THORP_OK);
    return r;
}

// Returns how long it took.
static int64_t take_turn(runner *r, int64_t ticks)
{
    int64_t before = r->nanoseconds;
    for (int64_t i = 0; i < ticks; i++) {
        int64_t began = clock_nanoseconds(NULL);
        require(thorp_world_step(r->world, 1, &error) == THORP_OK);
        int64_t took = clock_nanoseconds(NULL) - began;
        r->nanoseconds += took;
        r->slowest_tick = larger(r->slowest_tick, took);
    }
    return r->nanoseconds - before;
}

static void race(runner *alone, runner *shared, int64_t ticks)
{
    int64_t from = thorp_world_tick(alone->world);
    int64_t alone_took = 0;
    int64_t shared_took = 0;
    for (int64_t left = ticks; left > 0; left -= TURN_TICKS) {
        alone_took += take_turn(alone, smaller(left, TURN_TICKS));
        shared_took += take_turn(shared, smaller(left, TURN_TICKS));
    }
    printf("ticks %" PRId64 " to %" PRId64 ": %.2f s and %.2f s, %.2f times as fast\n", from,
           from + ticks, (double)alone_took / 1e9, (double)shared_took / 1e9,
           (double)alone_took / (double)shared_took);
    fflush(stdout);
}

static void print_costs(const runner *r, int32_t threads, double citizen_ticks)
{
    thorp_json *report = parse_answer(thorp_world_report, r->world, &error);
    require(report != NULL);
    printf("%d thread%s %.2f ns per citizen and tick (", threads, threads > 1 ? "s:" : ": ",
           (double)r->nanoseconds / citizen_ticks);
    const thorp_json *phases = thorp_json_get(report, "phase_nanoseconds");
    for (int32_t i = 0; i < thorp_json_count(phases); i++) {
        const char *name = thorp_json_key(thorp_json_at(phases, i));
        printf("%s%s %.2f", i ? ", " : "", name,
               (double)json_integer(phases, name) / citizen_ticks);
    }
    printf("), worst tick %.1f ms, digest %016" PRIx64 "\n", (double)r->slowest_tick / 1e6,
           thorp_world_digest(r->world));
    thorp_json_destroy(report);
}

static void print_projection(double alone, double serial, double in_batches)
{
    printf("outside the batches: %.0f%% of one thread's time; projected: %.1f times on 8 cores, "
           "%.1f on 16\n",
           100 * serial / alone, alone / (serial + in_batches / 8),
           alone / (serial + in_batches / 16));
}

static int compare(const thorp_bytes *save, const thorp_rules *rules, thorp_tasks tasks,
                   int64_t ticks)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.allocator = huge_page_allocator();
    def.nanoseconds = clock_nanoseconds;
    runner alone = load_runner(def, (thorp_tasks){0}, save);
    timed_pool pool = {.tasks = tasks};
    runner shared = load_runner(
        def, (thorp_tasks){.run = run_timed, .context = &pool, .workers = tasks.workers}, save);
    pool.nanoseconds = 0;
    thorp_town town;
    thorp_world_town(alone.world, &town, sizeof town);
    for (int64_t part = 0; part < PARTS; part++) {
        race(&alone, &shared, ticks * (part + 1) / PARTS - ticks * part / PARTS);
    }
    double citizen_ticks = (double)larger(town.population, 1) * (double)ticks;
    print_costs(&alone, 1, citizen_ticks);
    print_costs(&shared, tasks.workers, citizen_ticks);
    printf("%.2f times as fast\n", (double)alone.nanoseconds / (double)shared.nanoseconds);
    print_projection((double)alone.nanoseconds, (double)(shared.nanoseconds - pool.nanoseconds),
                     (double)pool.nanoseconds * tasks.workers);
    bool agree = thorp_world_digest(alone.world) == thorp_world_digest(shared.world);
    thorp_world_destroy(alone.world);
    thorp_world_destroy(shared.world);
    if (!agree) {
        fputs("The digests differ.\n", stderr);
    }
    return agree ? STATUS_OK : STATUS_FAILED;
}

int main(int count, char **words)
{
    int64_t threads = count == 4 ? strtoll(words[2], NULL, 10) : 0;
    int64_t ticks = count == 4 ? strtoll(words[3], NULL, 10) : 0;
    if (threads < 2 || threads > THORP_MAX_THREADS || ticks < PARTS || ticks > INT32_MAX) {
        fprintf(stderr,
                "Usage: threads_bench SAVE THREADS TICKS\n"
                "THREADS is from 2 to %d, and TICKS is at least %d.\n",
                THORP_MAX_THREADS, PARTS);
        return STATUS_BAD_INPUT;
    }
    thorp_bytes save;
    thorp_rules *rules = NULL;
    require(thorp_save_read(words[1], &save, &error) == THORP_OK &&
            thorp_rules_create(NULL, &rules, &error) == THORP_OK &&
            thorp_rules_add_save(rules, save.data, save.size, &error) == THORP_OK &&
            thorp_rules_finish(rules, &error) == THORP_OK);
    thorp_tasks tasks;
    int status = threads_start((int32_t)threads, &tasks);
    status = status == STATUS_OK ? compare(&save, rules, tasks, ticks) : status;
    thorp_threads_stop(&tasks);
    thorp_rules_destroy(rules);
    thorp_bytes_free(&save);
    return status;
}
