// The ground within a few steps, found by flooding, for a creature that wants any cell of some
// sort.
#ifndef THORP_WORLD_SEARCH_NEARBY_H
#define THORP_WORLD_SEARCH_NEARBY_H

#include "world/search.h"

enum {
    NEARBY_REACH = 10, // cells
    NEARBY_SIDE = 2 * NEARBY_REACH + 1,
    NEARBY_CELLS = NEARBY_SIDE * NEARBY_SIDE,
};

typedef struct nearby {
    rect area;
    uint8_t entered[NEARBY_CELLS]; // the direction of the step into a cell + 1, or 0
    cell found[NEARBY_CELLS];      // by the number of steps, the seeker's own first
    int32_t count;
} nearby;

static inline int32_t nearby_offset(const nearby *n, cell at)
{
    return (at.y - n->area.y) * NEARBY_SIDE + at.x - n->area.x;
}

// Finds the cells that can be reached without coming nearer to `shunned` than `closest`.
void nearby_survey(const seeker *s, cell shunned, int32_t closest, nearby *out);
// The way to one of those found.
void nearby_route(const nearby *n, cell to, route *out);

#endif
