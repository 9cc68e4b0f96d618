// `thorp path`: runs the queries of a Moving AI scenario and compares with their published lengths.
#include "bench/movingai.h"
#include "support/destination.h"
#include "support/progress.h"
#include "thorp/nav.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MISSES_SHOWN = 10,
};

typedef struct path_run {
    const char *scenario_path;
    movingai_set set;
    thorp_nav *nav;
    thorp_nav_search *search;
    thorp_nav_exact *exact; // only with --exact
    FILE *paths;            // only with --paths
    thorp_cell *cells;
    int32_t capacity;

    int32_t solved, missed, compared;
    double total_excess;
    int64_t build_nanoseconds, query_nanoseconds;
} path_run;

static thorp_result open_grid(path_run *run, bool exact, thorp_error *error)
{
    thorp_nav_def def;
    thorp_nav_def_init(&def, sizeof def);
    def.width = run->set.width;
    def.height = run->set.height;
    def.costs = run->set.costs;
    int64_t began = clock_nanoseconds(NULL);
    thorp_result result = thorp_nav_create(&def, &run->nav, error);
    run->build_nanoseconds = clock_nanoseconds(NULL) - began;
    if (result != THORP_OK) {
        return result;
    }
    return exact ? thorp_nav_exact_create(run->nav, MOVINGAI_STRAIGHT, MOVINGAI_DIAGONAL,
                                          &run->exact, error)
                 : thorp_nav_search_create(run->nav, &run->search, error);
}

// Leaves the whole route in run->cells.
static thorp_result find_route(path_run *run, const movingai_query *query, int32_t *count,
                               thorp_error *error)
{
    for (;;) {
        thorp_result result = THORP_OK;
        int64_t began = clock_nanoseconds(NULL);
        if (run->exact) {
            result = thorp_nav_exact_route(run->exact, query->start, query->goal, run->cells,
                                           run->capacity, count, error);
        } else {
            *count = thorp_nav_route(run->search, query->start, &query->goal, 1, run->cells,
                                     run->capacity);
        }
        if (*count <= run->capacity) {
            run->query_nanoseconds += clock_nanoseconds(NULL) - began;
            return result;
        }
        free(run->cells);
        run->capacity = 2 * *count;
        run->cells = allocate((size_t)run->capacity, sizeof *run->cells);
    }
}

static void note_miss(path_run *run, const movingai_query *query, char *finding)
{
    if (++run->missed <= MOST_MISSES_SHOWN) {
        print_line(stderr, "%s:%d:1: %s: the published length is %.4f, but %s", run->scenario_path,
                   query->line, run->exact ? "error" : "warning", query->length, finding);
    }
    free(finding);
}

// The published sets hold queries with a blocked end. These have no path, whatever their length.
static void judge_route(path_run *run, const movingai_query *query, int32_t count)
{
    if (count == 0) {
        if (query->length > 0 && thorp_nav_cost(run->nav, query->start) &&
            thorp_nav_cost(run->nav, query->goal)) {
            note_miss(run, query, format_string("there is no path"));
        }
        return;
    }
    double length = movingai_length(run->cells, count);
    bool matches = movingai_matches(length, query->length);
    run->solved++;
    if (query->length > 0) {
        run->compared++;
        run->total_excess += matches ? 0 : length / query->length - 1;
    }
    if (run->exact && !matches) {
        note_miss(run, query, format_string("the shortest path has %.4f", length));
    }
}

static void print_route(FILE *out, const thorp_cell *cells, int32_t count)
{
    fputc('[', out);
    for (int32_t i = 0; i < count; i++) {
        fprintf(out, "%s[%d,%d]", i > 0 ? "," : "", cells[i].x, cells[i].y);
    }
    fputs("]\n", out);
}

static int run_queries(path_run *run)
{
    for (int32_t i = 0; i < run->set.query_count; i++) {
        int32_t count = 0;
        thorp_error error;
        if (find_route(run, &run->set.queries[i], &count, &error) != THORP_OK) {
            return print_error(stderr, &error);
        }
        judge_route(run, &run->set.queries[i], count);
        if (run->paths) {
            print_route(run->paths, run->cells, count);
        }
        progress_show(i, run->set.query_count, "query %d", i + 1);
    }
    progress_clear();
    if (run->missed > MOST_MISSES_SHOWN) {
        caution("%d more queries missed their published length", run->missed - MOST_MISSES_SHOWN);
    }
    return run->exact && run->missed > 0 ? STATUS_FAILED : STATUS_OK;
}

static int run_and_write_queries(path_run *run, const char *path)
{
    run->paths = create_file(path, &paths_file);
    if (!run->paths) {
        return STATUS_BAD_INPUT;
    }
    int status = run_queries(run);
    bool failed = ferror(run->paths) != 0;
    if (fclose(run->paths) != 0 || failed) {
        return complain("cannot write %s: %s", path, strerror(errno));
    }
    return status;
}

static void print_summary(const path_run *run, bool json)
{
    int32_t queries = run->set.query_count;
    double excess = run->total_excess / (double)larger(run->compared, 1);
    double microseconds = (double)run->query_nanoseconds / 1e3 / (double)larger(queries, 1);
    double build = (double)run->build_nanoseconds / 1e6;
    if (json) {
        printf("{\"queries\":%d,\"solved\":%d,\"missed\":%d,\"mean_excess\":%.6f,"
               "\"us_per_query\":%.3f,\"build_ms\":%.3f}\n",
               queries, run->solved, run->missed, excess, microseconds, build);
        return;
    }
    printf("queries      %d\nsolved       %d\nmissed       %d\nmean excess  %.2f%%\n"
           "per query    %.1f us\ntables       %.1f ms\n",
           queries, run->solved, run->missed, 100 * excess, microseconds, build);
}

static int run_path(const arguments *given)
{
    const char *paths = option_text(given, "--paths");
    if (check_destinations(given, (const destination[]){{"--paths", &paths_file}, {0}})) {
        return STATUS_BAD_INPUT;
    }
    path_run run = {.scenario_path = given->operands[1]};
    thorp_error error;
    int status = STATUS_OK;
    if (movingai_read(given->operands[0], run.scenario_path, &run.set, &error) != THORP_OK ||
        open_grid(&run, option_given(given, "--exact"), &error) != THORP_OK) {
        status = print_error(stderr, &error);
    } else {
        status = paths ? run_and_write_queries(&run, paths) : run_queries(&run);
    }
    if (status != STATUS_BAD_INPUT) {
        print_summary(&run, option_given(given, "--json"));
    }
    free(run.cells);
    thorp_nav_exact_destroy(run.exact);
    thorp_nav_search_destroy(run.search);
    thorp_nav_destroy(run.nav);
    movingai_free(&run.set);
    return status;
}

static const option options[] = {
    {"--exact", NULL, "use exact A*, and fail if it misses a published length"},
    {"--paths", "FILE", "write each query's cells as a line of JSON"},
    {"--json", NULL, "print the summary as one JSON object"},
    {NULL, NULL, NULL},
};

const command path_command = {
    .name = "path",
    .summary = "find the paths of a Moving AI benchmark",
    .operands = "MAP SCEN",
    .least_operands = 2,
    .most_operands = 2,
    .options = options,
    .details = "MAP and SCEN are a .map and a .scen file of the Moving AI grid benchmarks. The\n"
               "excess is how much longer a path is than the published one.\n",
    .examples = "  thorp path arena2.map arena2.map.scen\n"
                "  thorp path arena2.map arena2.map.scen --exact --paths arena2.jsonl\n",
    .run = run_path,
};
