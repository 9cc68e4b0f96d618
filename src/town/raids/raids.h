// Raids: bands that are announced, come in at the edge of the map, and in the end give up and
// leave.
#ifndef THORP_TOWN_RAIDS_H
#define THORP_TOWN_RAIDS_H

#include "kernel/mechanism.h"

extern const mechanism raid_mechanism;

#endif
