// Wildlife: kinds that live on the land by themselves, and those that prey on others.
#ifndef THORP_TOWN_WILDLIFE_H
#define THORP_TOWN_WILDLIFE_H

#include "kernel/mechanism.h"

extern const mechanism wildlife_mechanism, predation_mechanism;

#endif
