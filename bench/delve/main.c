// Times a large fortress over a game day on one thread, and then routes and digging in it.
// Usage: delve_bench CONTENT_FOLDER
#include "delve.h"

#include "base/sort.h"
#include "thorp/files.h"
#include "world/lots.h"
#include "world/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum {
    TICKS_PER_SECOND = 60,
    WORK_FROM = 8,
    TRIALS = 4000,
    FLOORS_CROSSED = 20,
    LONGEST_ROUTE = 8192,
};

static thorp_error error;

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static bool is_less(const void *a, const void *b)
{
    return *(const double *)a < *(const double *)b;
}

// Returns the mean.
static double print_times(const char *what, double *times, int32_t count)
{
    double mean = 0;
    for (int32_t i = 0; i < count; i++) {
        mean += times[i] / count;
    }
    sort_items(times, count, sizeof *times, is_less);
    printf("%-28s mean %.1f, p99 %.1f, worst %.1f us\n", what, mean, times[count * 99 / 100],
           times[count - 1]);
    return mean;
}

static int64_t count_lots(const world *w)
{
    int64_t count = 0;
    for (int32_t kind = ENTITY_CREATURE; kind <= ENTITY_PILE; kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            count += lots_of(w, id).count;
        }
    }
    return count;
}

static int64_t total(const thorp_json *summary, const char *group, const char *name)
{
    return thorp_json_scaled(thorp_json_get(thorp_json_get(summary, group), name), 1, 0);
}

static thorp_json *overview(const world *w)
{
    thorp_bytes bytes;
    thorp_json *root = NULL;
    must(thorp_world_overview(w, &bytes, &error), &error);
    must(thorp_json_take(&bytes, &root, &error), &error);
    return root;
}

static void time_day(world *w)
{
    static const char *const counted[][2] = {
        {"activity", "trips"},     {"activity", "cells_walked"},
        {"activity", "map_edits"}, {"made", "chair"},
        {"made", "beer"},          {"consumed", "log"},
        {"deaths", "total"}};
    thorp_town town;
    thorp_world_town(w, &town, sizeof town);
    must(thorp_world_step(w, (int64_t)(24 - DELVE_START_HOUR + WORK_FROM) * town.ticks_per_hour,
                          &error),
         &error);
    thorp_json *before = overview(w);
    double *times = calloc((size_t)town.ticks_per_day, sizeof *times);
    for (int32_t i = 0; times && i < town.ticks_per_day; i++) {
        double began = cpu_microseconds();
        must(thorp_world_step(w, 1, &error), &error);
        times[i] = cpu_microseconds() - began;
    }
    thorp_json *after = overview(w);
    printf("%d colonists, %lld lots at the end. In the day:", town.population,
           (long long)count_lots(w));
    for (int32_t i = 0; i < COUNT_OF(counted); i++) {
        printf(" %s.%s %lld", counted[i][0], counted[i][1],
               (long long)(total(after, counted[i][0], counted[i][1]) -
                           total(before, counted[i][0], counted[i][1])));
    }
    puts("");
    double mean = times ? print_times("A tick", times, town.ticks_per_day) : 0;
    printf("%-28s %.1f times\n", "Real time", 1e6 / TICKS_PER_SECOND / mean);
    free(times);
    thorp_json_destroy(before);
    thorp_json_destroy(after);
}

static cell any_open_cell(const map *m, int32_t floor, dice *d)
{
    for (;;) {
        cell at = rect_cell(map_floor_bounds(m, floor), dice_below(d, m->width * m->height));
        if (map_cost(m, at)) {
            return at;
        }
    }
}

// Each is between two open cells anywhere on the map, and all its cells are written.
static void time_routes(const world *w, const char *what)
{
    static double times[TRIALS];
    static cell cells[LONGEST_ROUTE];
    dice d = {.key = 1};
    int64_t steps = 0;
    thorp_nav_search *search = NULL;
    must(thorp_nav_search_create(w->map.nav, &search, &error), &error);
    for (int32_t i = 0; i < TRIALS; i++) {
        int32_t top = dice_between(&d, 1, DELVE_FLOORS - 1 - FLOORS_CROSSED);
        cell from = any_open_cell(&w->map, top + i % 2 * FLOORS_CROSSED, &d);
        cell to = any_open_cell(&w->map, top + !(i % 2) * FLOORS_CROSSED, &d);
        double began = cpu_microseconds();
        int32_t count =
            nav_stack_route(w->map.paths[0], search, from, &to, 1, cells, LONGEST_ROUTE);
        times[i] = cpu_microseconds() - began;
        steps += count;
        must(count ? THORP_OK
                   : thorp_error_set(&error, THORP_ERROR_CHECK, "A route was not found."),
             &error);
    }
    print_times(what, times, TRIALS);
    printf("%-28s %lld cells\n", "  its mean length", (long long)(steps / TRIALS));
    thorp_nav_search_destroy(search);
}

// Tunnels of 20 cells from anywhere. Each cell is committed alone, with its rooms, jobs and
// walkers.
static void time_digging(world *w)
{
    static double times[TRIALS];
    int32_t cave = thorp_rules_find(thorp_world_rules(w), "terrain", "cave_floor");
    dice d = {.key = 2};
    for (int32_t dug = 0; dug < TRIALS;) {
        cell at = any_open_cell(&w->map, dice_between(&d, 1, DELVE_FLOORS - 1), &d);
        int32_t direction = 2 * dice_below(&d, 4);
        for (int32_t left = 20; left > 0 && dug < TRIALS; left--) {
            at = cell_toward(at, direction);
            if (!map_contains(&w->map, at) ||
                !terrain_def_of(w, map_terrain(&w->map, at))->blocks) {
                break;
            }
            double began = cpu_microseconds();
            map_paint(w, rect_of(at), cave);
            map_commit(w);
            times[dug++] = cpu_microseconds() - began;
        }
    }
    print_times("A dug cell", times, TRIALS);
}

// Every shaft is cut on every fourth floor, each on another, so that no way goes straight down.
static void break_shafts(world *w)
{
    for (int shaft = 0; shaft < 16; shaft++) {
        for (int floor = 1 + (shaft + shaft / 4) % 4; floor < DELVE_FLOORS; floor += 4) {
            command(w, "{'do':'paint','terrain':'cave_floor','rect':[%d,%d,1,1],'floor':%d}",
                    shaft % 4 * SHAFT_PITCH + SHAFT_PITCH / 2,
                    shaft / 4 * SHAFT_PITCH + SHAFT_PITCH / 2, floor);
        }
    }
}

int main(int count, char **words)
{
    if (count != 2) {
        fputs("Usage: delve_bench CONTENT_FOLDER\n", stderr);
        return 2;
    }
    thorp_rules *rules = NULL;
    must(thorp_rules_create(NULL, &rules, &error), &error);
    for (int i = 0; i < 2; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", words[1], i ? "delve" : "base");
        must(thorp_rules_add_path(rules, path, &error), &error);
    }
    must(thorp_rules_finish(rules, &error), &error);
    world *w = delve_create(rules);
    time_day(w);
    time_routes(w, "A route across 20 floors");
    time_digging(w);
    break_shafts(w);
    time_routes(w, "The same, by broken shafts");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%-28s %ld MiB\n", "Peak memory", usage.ru_maxrss / 1024);
    thorp_world_destroy(w);
    thorp_rules_destroy(rules);
    return EXIT_SUCCESS;
}
