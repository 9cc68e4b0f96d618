// Workers swap jobs and houses to shorten their walks.
#ifndef THORP_TOWN_COMMUTE_H
#define THORP_TOWN_COMMUTE_H

#include "kernel/mechanism.h"

extern const mechanism commute_mechanism;

#endif
