// Query speed and route quality, beside libtcod's A* on the same queries.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum {
    PASSES = 5, // Thorp's time is the mean of these, the cold first one included
};

typedef struct trial {
    const map *map;
    thorp_nav *nav;
    thorp_nav_search *search;
    thorp_nav_exact *exact;
    thorp_cell *cells;
    int32_t capacity;
    bool weighted; // lengths are Thorp's costs, not Moving AI's lengths
    movingai_query *queries;
    int32_t count;
    int32_t wrong;
} trial;

static trial open_trial(const map *m, bool weighted, const options *o)
{
    trial t = {
        .map = m, .nav = open_nav(m, o), .capacity = m->width * m->height, .weighted = weighted};
    t.cells = must_allocate(t.capacity, sizeof *t.cells);
    thorp_error error;
    require(thorp_nav_search_create(t.nav, &t.search, &error), &error);
    require(thorp_nav_exact_create(t.nav, weighted ? 5 : MOVINGAI_STRAIGHT,
                                   weighted ? 7 : MOVINGAI_DIAGONAL, &t.exact, &error),
            &error);
    return t;
}

// Returns whether every answer was right.
static bool close_trial(trial *t)
{
    thorp_nav_exact_destroy(t->exact);
    thorp_nav_search_destroy(t->search);
    thorp_nav_destroy(t->nav);
    free(t->cells);
    free(t->queries);
    if (t->wrong > 0) {
        fprintf(stderr, "%d answers were wrong\n", t->wrong);
    }
    return t->wrong == 0;
}

static double measure_route(trial *t, const movingai_query *q, int32_t count)
{
    int64_t cost = thorp_nav_route_cost(t->nav, t->cells, count);
    if (cost == THORP_NAV_NO_PATH || memcmp(&t->cells[0], &q->start, sizeof q->start) != 0 ||
        memcmp(&t->cells[count - 1], &q->goal, sizeof q->goal) != 0) {
        t->wrong++;
    }
    return t->weighted ? (double)cost : movingai_length(t->cells, count);
}

static double exact_length(trial *t, const movingai_query *q)
{
    int32_t count = 0;
    thorp_error error;
    require(
        thorp_nav_exact_route(t->exact, q->start, q->goal, t->cells, t->capacity, &count, &error),
        &error);
    return measure_route(t, q, count);
}

static int32_t fast_route(const trial *t, const movingai_query *q)
{
    return thorp_nav_route(t->search, q->start, &q->goal, 1, t->cells, t->capacity);
}

// Trips between joined cells, at most `reach` apart in x and in y.
static void draw_trips(trial *t, int32_t count, int32_t reach, dice *d)
{
    free(t->queries);
    t->queries = must_allocate(count, sizeof *t->queries);
    for (t->count = 0; t->count < count;) {
        movingai_query *q = &t->queries[t->count];
        q->start = map_any_cell(t->map, d);
        q->goal = cell_near(q->start, reach, d);
        int32_t region = thorp_nav_region(t->nav, q->start);
        t->count += region != 0 && region == thorp_nav_region(t->nav, q->goal);
    }
}

static void draw_measured_trips(trial *t, int32_t count, int32_t reach, dice *d)
{
    draw_trips(t, count, reach, d);
    for (int32_t i = 0; i < count; i++) {
        t->queries[i].length = exact_length(t, &t->queries[i]);
    }
}

static void print_heading(const char *title)
{
    printf(
        "\n| %s | Queries | Thorp, us | libtcod, us | Times faster | Mean excess | 99th percentile "
        "|\n|---|--:|--:|--:|--:|--:|--:|\n",
        title);
}

// Returns how many times faster Thorp was, or 0 without libtcod.
static double print_row(trial *t, const char *name, const options *o)
{
    int32_t solved = o->without_peer ? t->count : 0;
    double peer = o->without_peer ? 0 : time_libtcod(t->map, t->queries, t->count, &solved);
    t->wrong += t->count - solved;
    double began = cpu_microseconds();
    for (int32_t i = 0; i < PASSES * t->count; i++) {
        fast_route(t, &t->queries[i % t->count]);
    }
    double own = (cpu_microseconds() - began) / PASSES / t->count;

    double *excesses = must_allocate(t->count, sizeof *excesses);
    double total = 0;
    for (int32_t i = 0; i < t->count; i++) {
        const movingai_query *q = &t->queries[i];
        double length = measure_route(t, q, fast_route(t, q));
        excesses[i] = q->length > 0 ? 100 * (length / q->length - 1) : 0;
        total += excesses[i];
    }
    printf("| %s | %d | %.2f | ", name, t->count, own);
    printf(peer > 0 ? "%.0f | %.0f |" : "- | - |", peer, peer / own);
    printf(" %.2f%% | %.1f%% |\n", total / t->count, percentile(excesses, t->count, 0.99));
    free(excesses);
    return peer / own;
}

// Keeps the queries that have a route, and checks exact search against their published lengths.
static void take_published_queries(trial *t, const movingai_set *set, const options *o)
{
    t->queries = must_allocate(set->query_count, sizeof *t->queries);
    for (int32_t i = 0; i < set->query_count; i += o->every) {
        const movingai_query *q = &set->queries[i];
        if (thorp_nav_cost(t->nav, q->start) && thorp_nav_cost(t->nav, q->goal)) {
            t->wrong += !movingai_matches(exact_length(t, q), q->length);
            t->queries[t->count++] = *q;
        }
    }
}

bool bench_published_maps(const options *o)
{
    if (o->map_count == 0) {
        printf("\nNo Moving AI maps were given.\n");
        return true;
    }
    print_heading("Moving AI map");
    bool right = true;
    double logarithms = 0;
    for (int32_t i = 0; i < o->map_count; i++) {
        const char *path = o->map_paths[i];
        char scenario_path[FILENAME_MAX];
        snprintf(scenario_path, sizeof scenario_path, "%s.scen", path);
        movingai_set set;
        thorp_error error;
        require(movingai_read(path, scenario_path, &set, &error), &error);
        map m = {set.width, set.height, set.costs};
        trial t = open_trial(&m, false, o);
        take_published_queries(&t, &set, o);
        const char *slash = strrchr(path, '/');
        logarithms += t.count > 0 ? log(print_row(&t, slash ? slash + 1 : path, o)) : 0;
        right &= close_trial(&t);
        movingai_free(&set);
    }
    if (isfinite(logarithms)) {
        printf("| geometric mean | | | | %.0f | | |\n", exp(logarithms / o->map_count));
    }
    return right;
}

static bool bench_generated(map m, const char *kind, int32_t size, const options *o)
{
    char name[64];
    snprintf(name, sizeof name, "%s %d", kind, size);
    trial t = open_trial(&m, false, o);
    draw_measured_trips(&t, 200 / o->every, m.width, &(dice){.key = 1});
    print_row(&t, name, o);
    free(m.costs);
    return close_trial(&t);
}

bool bench_generated_maps(const options *o)
{
    print_heading("Generated, 512 x 512");
    dice d = {.key = 2};
    bool right = true;
    for (int32_t size = 1; size <= 32; size *= 2) {
        right &= bench_generated(map_maze(512, 512, size, &d), "maze, corridor width", size, o);
    }
    for (int32_t size = 8; size <= 64; size *= 2) {
        right &= bench_generated(map_rooms(512, 512, size, &d), "rooms, side", size, o);
    }
    for (int32_t percent = 20; percent <= 40; percent += 10) {
        right &= bench_generated(map_noise(512, 512, percent, 1, &d), "noise, percent blocked",
                                 percent, o);
    }
    return right;
}

bool bench_towns(const options *o)
{
    static const struct {
        const char *name;
        int32_t reach, count;
    } rows[] = {{"within 15 cells", 15, 5000},
                {"within 32 cells", 32, 5000},
                {"within 64 cells", 64, 5000},
                {"within 128 cells", 128, 1000},
                {"anywhere", 512, 300}};
    print_heading("Weighted town, 512 x 512");
    dice d = {.key = 3};
    map m = map_town(512, 512, &d);
    trial t = open_trial(&m, true, o);
    for (int32_t i = 0; i < COUNT_OF(rows); i++) {
        draw_measured_trips(&t, rows[i].count / o->every, rows[i].reach, &d);
        print_row(&t, rows[i].name, o);
    }
    free(m.costs);
    return close_trial(&t);
}

// The 28 cells round a building of 6 x 6, or its corner alone.
static int32_t surround(thorp_cell corner, bool all_round, thorp_cell *goals)
{
    int32_t count = 0;
    for (int32_t i = 0; i < (all_round ? 64 : 1); i++) {
        if (i % 8 % 7 == 0 || i / 8 % 7 == 0) {
            goals[count++] = (thorp_cell){corner.x + i % 8, corner.y + i / 8};
        }
    }
    return count;
}

// Every timing has trips of its own, so none finds its tables in the cache.
static void print_city_time(trial *t, int32_t reach, bool route, bool all_round, dice *d)
{
    draw_trips(t, 2000000 / (reach + 25), reach, d);
    thorp_cell goals[64];
    double began = cpu_microseconds();
    for (const movingai_query *q = t->queries; q < t->queries + t->count; q++) {
        int32_t count = surround(q->goal, all_round, goals);
        int32_t answer =
            route ? thorp_nav_route(t->search, q->start, goals, count, t->cells, t->capacity)
                  : 1 + thorp_nav_distance(t->search, q->start, goals, count, NULL);
        t->wrong += answer == 0;
    }
    printf(" %.2f |", (cpu_microseconds() - began) / t->count);
}

bool bench_city(const options *o)
{
    printf(
        "\n| Weighted town, 2048 x 2048, cold | Distance, us | Route, us | Route to 28 goals, us "
        "|\n|---|--:|--:|--:|\n");
    dice d = {.key = 4};
    map m = map_town(2048, 2048, &d);
    trial t = open_trial(&m, true, o);
    static const int32_t reaches[] = {15, 32, 64, 128, 256, 512, 2048};
    for (int32_t i = 0; i < COUNT_OF(reaches); i++) {
        printf("| within %d cells |", reaches[i]);
        print_city_time(&t, reaches[i], false, false, &d);
        print_city_time(&t, reaches[i], true, false, &d);
        print_city_time(&t, reaches[i], true, true, &d);
        printf("\n");
    }
    free(m.costs);
    return close_trial(&t);
}
