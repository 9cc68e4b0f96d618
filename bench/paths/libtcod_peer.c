// libtcod's A* under Thorp's rules: the same step costs, and no cutting of corners.
#include "bench.h"

#ifdef HAVE_LIBTCOD

#include <libtcod/path.h>

typedef struct peer {
    const map *map;
    float scale; // libtcod's estimate takes the cheapest step to cost 1
} peer;

static float step_cost(int from_x, int from_y, int to_x, int to_y, void *context)
{
    const peer *p = context;
    const uint8_t *from_row = p->map->costs + (ptrdiff_t)from_y * p->map->width;
    const uint8_t *to_row = p->map->costs + (ptrdiff_t)to_y * p->map->width;
    if (!to_row[to_x] || !to_row[from_x] || !from_row[to_x]) {
        return 0;
    }
    return (float)(from_row[from_x] + to_row[to_x]) * p->scale;
}

double time_libtcod(const map *m, const movingai_query *queries, int32_t count, int32_t *solved)
{
    int32_t cheapest = THORP_NAV_MAX_COST;
    for (int32_t i = 0; i < m->width * m->height; i++) {
        cheapest = m->costs[i] ? min_i32(cheapest, m->costs[i]) : cheapest;
    }
    peer p = {m, 0.5F / (float)cheapest};
    TCOD_path_t path = TCOD_path_new_using_function(m->width, m->height, step_cost, &p, 1.4142135F);
    double began = cpu_microseconds();
    for (const movingai_query *q = queries; q < queries + count; q++) {
        *solved += TCOD_path_compute(path, q->start.x, q->start.y, q->goal.x, q->goal.y);
        int x = 0;
        int y = 0;
        while (TCOD_path_walk(path, &x, &y, false)) {
        }
    }
    double time = cpu_microseconds() - began;
    TCOD_path_delete(path);
    return time / count;
}

#else

double time_libtcod(const map *m, const movingai_query *queries, int32_t count, int32_t *solved)
{
    (void)m;
    (void)queries;
    *solved = count;
    return 0;
}

#endif
