#ifndef THORP_TOWN_FIRE_EXTINGUISH_H
#define THORP_TOWN_FIRE_EXTINGUISH_H

#include "kernel/mechanism.h"

extern const mechanism extinguish_mechanism;

#endif
