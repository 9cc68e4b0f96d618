// Hauling: jobs that bring buildings what they want, and take piles to the stores.
// Goods in a store are at rest: no job moves them unless something wants them.
#ifndef THORP_TOWN_HAULING_H
#define THORP_TOWN_HAULING_H

#include "world/mechanism.h"

extern const mechanism hauling_mechanism;

#endif
