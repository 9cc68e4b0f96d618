// The path benchmark's command line. docs/performance.md explains its tables.
#include "bench.h"

#include <stdio.h>
#include <time.h>

static const struct {
    const char *name;
    bool (*run)(const options *o);
} parts[] = {
    {"published", bench_published_maps},
    {"generated", bench_generated_maps},
    {"towns", bench_towns},
    {"city", bench_city},
    {"edits", bench_edits},
};

double cpu_microseconds(void)
{
    return (double)clock() * 1e6 / CLOCKS_PER_SEC;
}

void require(thorp_result result, const thorp_error *error)
{
    if (result != THORP_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(2);
    }
}

thorp_nav *open_nav(const map *m, const options *o)
{
    thorp_nav_def def = {.size = sizeof def};
    def.width = m->width;
    def.height = m->height;
    def.costs = m->costs;
    def.portable = o->portable;
    thorp_nav *nav = NULL;
    thorp_error error;
    require(thorp_nav_create(&def, &nav, &error), &error);
    return nav;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, int32_t count, double fraction)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[min_i32((int32_t)(fraction * count), count - 1)];
}

static int usage(void)
{
    fputs("usage: path_bench [--only published|generated|towns|city|edits] [--every N]\n"
          "                  [--portable] [--no-libtcod] [FILE.map]...\n"
          "Each Moving AI map needs its FILE.map.scen beside it.\n",
          stderr);
    return 2;
}

int main(int argc, char **argv)
{
    options o = {.every = 1};
    const char *only = NULL;
    int next = 1;
    for (; next < argc && argv[next][0] == '-'; next++) {
        if (strcmp(argv[next], "--portable") == 0) {
            o.portable = true;
        } else if (strcmp(argv[next], "--no-libtcod") == 0) {
            o.without_peer = true;
        } else if (strcmp(argv[next], "--every") == 0 && next + 1 < argc) {
            o.every = clamp_i32(strtol(argv[++next], NULL, 10), 1, 100);
        } else if (strcmp(argv[next], "--only") == 0 && next + 1 < argc) {
            only = argv[++next];
        } else {
            return usage();
        }
    }
    o.map_paths = argv + next;
    o.map_count = argc - next;
    bool ran = false;
    bool right = true;
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        if (!only || strcmp(only, parts[i].name) == 0) {
            ran = true;
            right &= parts[i].run(&o);
            fflush(stdout);
        }
    }
    return ran ? !right : usage();
}
