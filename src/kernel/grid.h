// The layers of a world's cells. What they mean is up to world/map.h.
#ifndef THORP_KERNEL_GRID_H
#define THORP_KERNEL_GRID_H

#include "base/cell.h"
#include "thorp/nav.h"

enum {
    MOVEMENT_CLASSES = 8 // with class 0
};

typedef struct map {
    int32_t width, height;
    uint8_t *terrain;   // indexes into "terrain"; the only array here that is saved
    uint8_t *costs;     // the terrain's, or that of a finished building
    int32_t *buildings; // slot + 1, or 0
    union {
        thorp_nav *nav;                    // of movement class 0; NULL until the first commit
        thorp_nav *navs[MOVEMENT_CLASSES]; // as many as the content has
    };
    uint8_t *bars;       // door_bars_at for each cell; NULL without movement classes
    bool edited;         // since the last commit
    cell reading_origin; // added to cells as they are read; zero except while a party is placed
} map;

static inline rect map_bounds(const map *m)
{
    return (rect){0, 0, m->width, m->height};
}

static inline size_t map_offset(const map *m, cell at)
{
    return (size_t)at.y * (size_t)m->width + (size_t)at.x;
}

#endif
