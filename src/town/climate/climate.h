// Climate: a town attribute, such as temperature, that follows the seasons and the time of day.
#ifndef THORP_TOWN_CLIMATE_H
#define THORP_TOWN_CLIMATE_H

#include "world/mechanism.h"

extern const mechanism climate_mechanism;

#endif
