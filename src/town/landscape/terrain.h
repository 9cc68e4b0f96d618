// What the parts of the landscape generator share.
#ifndef THORP_TOWN_LANDSCAPE_TERRAIN_H
#define THORP_TOWN_LANDSCAPE_TERRAIN_H

#include "world/map.h"

enum {
    NOISE_RANGE = 1000
};

// From 0 to NOISE_RANGE, with hills about `scale` cells apart. `at` is not negative.
int32_t noise_at(uint64_t key, cell at, int32_t scale);

typedef struct river_def {
    int32_t terrain, ford;
    span width;
    span distance;         // of the first river from the middle
    int32_t meander, bend; // how far it strays to either side, and the cells between bends
    int32_t spacing;       // cells of the map's side per river
    int32_t ford_spacing;
} river_def;

extern const shape river_shape;

// No river comes within `clearing` cells of the middle.
void rivers_draw(world *w, const river_def *def, int32_t clearing);
// Joins every piece of land of at least `smallest` cells to the middle, by the shortest crossings.
// One over `water` becomes `ford`, if both are given; any other becomes the first terrain.
void land_join(world *w, int32_t smallest, int32_t water, int32_t ford);

// Shrinks a distance from the middle on a map that is too small for it.
static inline int32_t fit_to_map(const world *w, int32_t distance, int32_t least)
{
    return max_i32(min_i32(distance, w->map.width * 3 / 8), least);
}

// Through the rock of the lower floors.
void veins_draw(world *w);

#endif
