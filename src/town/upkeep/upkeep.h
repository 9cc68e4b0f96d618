// Upkeep: a building that uses up goods to keep a status, as a house burns fuel to stay warm.
#ifndef THORP_TOWN_UPKEEP_H
#define THORP_TOWN_UPKEEP_H

#include "kernel/mechanism.h"

extern const mechanism upkeep_mechanism;

#endif
