// Landscapes: a map made from the seed, by layers of smooth noise.
#ifndef THORP_TOWN_LANDSCAPE_H
#define THORP_TOWN_LANDSCAPE_H

#include "kernel/world.h"

extern const section landscape_section;
extern const mechanism landscape_mechanism;

// For a new, empty map.
void landscape_generate(world *w, int32_t landscape);

#endif
