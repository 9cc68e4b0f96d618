// Floors: what lies beneath the surface, and how many stairs a floor can have.
#ifndef THORP_WORLD_FLOORS_H
#define THORP_WORLD_FLOORS_H

#include "world/map.h"

// A seam of another terrain, which wanders through the rock of a generated map.
typedef struct vein {
    int32_t terrain;
    span floors;
    int32_t cells_each; // of a floor, for one vein
    span length;
} vein;

typedef struct underground_def {
    int32_t terrain; // that every lower floor starts as
    LIST_OF(vein) veins;
} underground_def;

extern const section underground_section;
extern const mechanism floor_mechanism;

// Whether the path finder can take all of `area` becoming this terrain.
bool stairs_fit(const world *w, rect area, int32_t terrain, reasons *why);
// Reads where each cell leads from the terrain. False if a floor has too many stairs.
bool stairs_survey(world *w, text *problem);

#endif
