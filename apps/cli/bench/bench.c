// `thorp bench`: times a city asleep, and then from the next working morning on.
#include "bench/bench.h"

#include "bench/bench_city.h"
#include "bench/huge_pages.h"
#include "common/system.h"
#include "common/threads.h"
#include "input/load.h"
#include "support/command.h"
#include "support/destination.h"
#include "support/progress.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// Hours of the second day, by the stock schedule.
enum {
    NIGHT_FROM = 2,
    NIGHT_TO = 5,
    WORK_FROM = 8,
    WORK_TO = 18,
    HOURS_PER_DAY = 24,
    MOST_TICKS = 2000000,
    SLEEP_COUNTS = 12,
};

typedef struct bench {
    bench_figures figures;
    uint64_t seed;
    thorp_rules *rules;
    thorp_tasks tasks;
    thorp_world *world;
    int64_t ticks_per_hour, last_tick;
    thorp_error error;
} bench;

static int64_t tick_at(const bench *b, int32_t hour)
{
    return (HOURS_PER_DAY - CITY_START_HOUR + hour) * b->ticks_per_hour;
}

static int64_t cpu_nanoseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

static int lay_out_city(bench *b, const arguments *given)
{
    b->ticks_per_hour =
        json_integer(thorp_rules_resolved(b->rules, "calendar", 1), "ticks_per_hour");
    int64_t day = HOURS_PER_DAY * b->ticks_per_hour;
    if (day <= 0) {
        return complain("the benchmark needs the stock content's calendar");
    }
    b->figures.ticks = b->figures.ticks ? b->figures.ticks : day;
    b->last_tick = tick_at(b, WORK_FROM) + b->figures.ticks;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    char *text = NULL;
    FILE *stream = text_open(&text, &def.scenario_size);
    city_write(stream,
               (city_plan){(int32_t)b->figures.citizens, day, b->last_tick, b->figures.full});
    text_close(stream);
    def.rules = b->rules;
    def.seed = b->seed;
    def.scenario = text;
    def.scenario_path = "the benchmark's city";
    def.tasks = b->tasks;
    def.allocator = huge_page_allocator();
    def.nanoseconds = clock_nanoseconds;
    bool made = thorp_world_create(&def, &b->world, &b->error) == THORP_OK;
    int status = made ? check_save(given, b->world, b->last_tick) : print_error(stderr, &b->error);
    if (status == STATUS_OK && option_given(given, "--scenario")) {
        return write_text(option_text(given, "--scenario"), text, def.scenario_size);
    }
    free(text);
    return status;
}

// Steps one tick and adds its time to *spent.
static bool step(bench *b, int64_t *spent, const char *stage)
{
    int64_t began = clock_nanoseconds(NULL);
    bool stepped = thorp_world_step(b->world, 1, &b->error) == THORP_OK;
    *spent += clock_nanoseconds(NULL) - began;
    thorp_event event;
    for (int32_t i = 0; thorp_world_event(b->world, i, &event, sizeof event); i++) {
        b->figures.refused_commands += strcmp(event.type, "refused") == 0;
    }
    progress_show(thorp_world_tick(b->world), b->last_tick, "%s", stage);
    return stepped;
}

static bool run_until(bench *b, int64_t tick, int64_t *spent, const char *stage)
{
    bool going = true;
    while (going && thorp_world_tick(b->world) < tick) {
        going = step(b, spent, stage);
    }
    return going;
}

static int64_t count_asleep(const thorp_world *world)
{
    int64_t count = 0;
    for (thorp_id id = thorp_world_next(world, THORP_CREATURE, 0); id;
         id = thorp_world_next(world, THORP_CREATURE, id)) {
        thorp_entity citizen;
        thorp_world_entity(world, id, &citizen, sizeof citizen);
        count += citizen.animation && strcmp(citizen.animation, "sleep") == 0;
    }
    return count;
}

static bool time_night(bench *b)
{
    bench_figures *f = &b->figures;
    f->night_ticks = tick_at(b, NIGHT_TO) - tick_at(b, NIGHT_FROM);
    f->fewest_asleep = count_asleep(b->world);
    for (int64_t i = 1; i <= SLEEP_COUNTS; i++) {
        int64_t tick = tick_at(b, NIGHT_FROM) + f->night_ticks * i / SLEEP_COUNTS;
        int64_t by_the_clock = 0;
        int64_t began = cpu_nanoseconds();
        if (!run_until(b, tick, &by_the_clock, "timing the night")) {
            return false;
        }
        f->night_nanoseconds += cpu_nanoseconds() - began;
        f->fewest_asleep = smaller(f->fewest_asleep, count_asleep(b->world));
    }
    return true;
}

static bool read_totals(bench *b, thorp_json **totals)
{
    *totals = parse_answer(thorp_world_report, b->world, &b->error);
    return *totals != NULL;
}

static bool time_day(bench *b)
{
    bench_figures *f = &b->figures;
    f->tick_nanoseconds = allocate((size_t)f->ticks, sizeof *f->tick_nanoseconds);
    f->working_ticks = smaller(f->ticks, tick_at(b, WORK_TO) - tick_at(b, WORK_FROM));
    bool going = read_totals(b, &f->before);
    int64_t began = cpu_nanoseconds();
    for (int64_t i = 0; going && i < f->ticks; i++) {
        going = step(b, &f->tick_nanoseconds[i], "timing the day");
        f->working_nanoseconds =
            i + 1 == f->working_ticks ? cpu_nanoseconds() - began : f->working_nanoseconds;
    }
    f->cpu_nanoseconds = cpu_nanoseconds() - began;
    return going && read_totals(b, &f->after);
}

static int measure(bench *b, const arguments *given)
{
    int64_t untimed = 0;
    bool measured = run_until(b, tick_at(b, NIGHT_FROM), &untimed, "warming up") && time_night(b) &&
                    run_until(b, tick_at(b, WORK_FROM), &untimed, "warming up") && time_day(b);
    progress_clear();
    if (!measured) {
        return print_error(stderr, &b->error);
    }
    b->figures.peak_mb = peak_megabytes();
    thorp_world_town(b->world, &b->figures.town, sizeof b->figures.town);
    int status = write_save(given, b->world);
    spare_standard_output(given);
    return worse(status, bench_print(&b->figures, option_given(given, "--json")));
}

static int read_options(bench *b, const arguments *given)
{
    bench_figures *f = &b->figures;
    if (!option_given(given, "--citizens")) {
        return complain("the benchmark needs a size, such as --citizens 10000");
    }
    f->full = option_given(given, "--full");
    f->threads = f->full ? 0 : 1;
    if (!option_integer(given, "--citizens", 1, CITY_MOST_CITIZENS, &f->citizens) ||
        !option_integer(given, "--ticks", 1, MOST_TICKS, &f->ticks) ||
        !option_integer(given, "--threads", 1, THORP_MAX_THREADS, &f->threads) ||
        !option_unsigned(given, "--seed", &b->seed)) {
        return STATUS_BAD_INPUT;
    }
    return check_destinations(
        given, (const destination[]){{"--save", &save_file}, {"--scenario", &city_file}, {0}});
}

static int run_bench(const arguments *given)
{
    bench b = {.seed = DEFAULT_SEED};
    int status = read_options(&b, given);
    if (status == STATUS_OK) {
        status = load_rules(&(rules_recipe){0}, NULL, &b.rules);
    }
    if (status == STATUS_OK) {
        status = threads_start((int32_t)b.figures.threads, &b.tasks);
        b.figures.threads = b.tasks.workers;
    }
    if (status == STATUS_OK) {
        status = lay_out_city(&b, given);
    }
    if (status == STATUS_OK) {
        status = measure(&b, given);
    }
    thorp_json_destroy(b.figures.before);
    thorp_json_destroy(b.figures.after);
    free(b.figures.tick_nanoseconds);
    thorp_world_destroy(b.world);
    thorp_threads_stop(&b.tasks);
    thorp_rules_destroy(b.rules);
    return status;
}

static const option options[] = {
    {"--citizens", "N", "the size of the city (required)"},
    {"--full", NULL, "on rivers, lakes and hills, with wildlife, fire, disease and accidents"},
    {"--ticks", "N", "time N ticks from 08:00 (default: a whole day)"},
    {"--seed", "N", "seed all chance (default: 1)"},
    {"--threads", "N", "use N threads, with the same digest (default: 1; with --full, the cores)"},
    {"--scenario", "FILE", "also write the city as a scenario"},
    {"--save", "SAVE", "also save the city at the end"},
    REPLACE_OPTION,
    {"--json", NULL, "print the figures as one JSON object"},
    {NULL, NULL, NULL},
};

const command bench_command = {
    .name = "bench",
    .summary = "time a working city of the stock content",
    .operands = "",
    .options = options,
    .details = "The city starts at 16:00. Its first night is timed from 02:00 to 05:00, and the\n"
               "ticks from 08:00 on give the main figures.\n",
    .examples = "  thorp bench --citizens 10000\n"
                "  thorp bench --full --citizens 100000 --ticks 3000 --threads 2 --json\n",
    .run = run_bench,
};
