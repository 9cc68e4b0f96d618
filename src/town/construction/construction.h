// Construction: a site is cleared, supplied and worked on, and then closes up without shutting
// anyone in. Demolition runs the other way.
#ifndef THORP_TOWN_CONSTRUCTION_H
#define THORP_TOWN_CONSTRUCTION_H

#include "world/mechanism.h"

extern const mechanism construction_mechanism;

#endif
