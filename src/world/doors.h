// Locked doors and the movement classes that may pass them. Each class has a path finder of its
// own, on which the doors that refuse it are walls. Class 0 holds no key.
#ifndef THORP_WORLD_DOORS_H
#define THORP_WORLD_DOORS_H

#include "world/building.h"

extern const section movement_section;
extern const mechanism door_mechanism;

// A bit for each movement class that may not walk on the cell.
uint8_t door_bars_at(const world *w, cell at);

#endif
