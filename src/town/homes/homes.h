// Homes: townsfolk without one move into the nearest house with room.
#ifndef THORP_TOWN_HOMES_H
#define THORP_TOWN_HOMES_H

#include "world/mechanism.h"

extern const mechanism home_mechanism;

#endif
