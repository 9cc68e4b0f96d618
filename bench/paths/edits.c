// What the tables of a weighted town cost: to build, to keep, and to bring up to date after an
// edit.
#include "bench.h"

#include <stdio.h>

enum {
    EDITS = 1000,
    EDIT_SIDE = 4,
};

// The median of several builds.
static double time_build(const map *m, const options *o)
{
    double times[5];
    for (int32_t i = 0; i < COUNT_OF(times); i++) {
        double began = cpu_microseconds();
        thorp_nav *nav = open_nav(m, o);
        times[i] = cpu_microseconds() - began;
        thorp_nav_destroy(nav);
    }
    return percentile(times, COUNT_OF(times), 0.5);
}

// Builds on, paves or clears a square anywhere. Edits that would change nothing are drawn again.
static double time_edit(map *m, thorp_nav *nav, dice *d)
{
    static const uint8_t costs[] = {THORP_NAV_BLOCKED, THORP_NAV_BLOCKED, ROAD, GROUND};
    int32_t cost = costs[dice_below(d, COUNT_OF(costs))];
    thorp_rect rect = {0, 0, EDIT_SIDE, EDIT_SIDE};
    do {
        rect.x = dice_between(d, 0, m->width - EDIT_SIDE);
        rect.y = dice_between(d, 0, m->height - EDIT_SIDE);
    } while (map_is_all(m, rect, cost));
    map_paint(m, rect, cost);
    thorp_error error;
    double began = cpu_microseconds();
    require(thorp_nav_set(nav, rect, cost, &error), &error);
    require(thorp_nav_commit(nav, &error), &error);
    return cpu_microseconds() - began;
}

static void print_size(int32_t side, const options *o)
{
    dice d = {.key = 5};
    map m = map_town(side, side, &d);
    double build = time_build(&m, o);
    thorp_nav *nav = open_nav(&m, o);
    double bytes = (double)thorp_nav_memory(nav) / side / side;
    int32_t count = min_i32(EDITS, side * side / 256) / o->every + 1;
    double times[EDITS + 1];
    double mean = 0;
    for (int32_t i = 0; i < count; i++) {
        times[i] = time_edit(&m, nav, &d);
        mean += times[i] / count;
    }
    printf("| %d x %d | %.1f | %.2f | %.3f | 1/%.0f |", side, side, bytes, build / 1000,
           mean / 1000, mean > 0 ? build / mean : 0);
    printf(" %.2f | %.2f |\n", percentile(times, count, 0.99) / 1000,
           percentile(times, count, 1) / 1000);
    thorp_nav_destroy(nav);
    free(m.costs);
}

bool bench_edits(const options *o)
{
    printf("\n| Weighted town | Bytes a cell | Build, ms | Mean edit, ms | Share of a build | 99th "
           "percentile, ms | Worst, ms |\n|---|--:|--:|--:|--:|--:|--:|\n");
    for (int32_t side = 64; side <= 4096 / (o->every > 1 ? 2 : 1); side *= 2) {
        print_size(side, o);
    }
    return true;
}
