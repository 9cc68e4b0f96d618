// Climate: town attributes that follow the seasons and the time of day, and statuses for weather.
#ifndef THORP_TOWN_CLIMATE_H
#define THORP_TOWN_CLIMATE_H

#include "kernel/mechanism.h"

extern const mechanism climate_mechanism;

#endif
