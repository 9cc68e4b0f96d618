// Hunting: a job that picks out a living animal, and the action that stalks it.
#ifndef THORP_TOWN_HUNTING_H
#define THORP_TOWN_HUNTING_H

#include "kernel/mechanism.h"

extern const mechanism hunting_mechanism;

#endif
