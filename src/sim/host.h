// The host's own actions, conditions and chunks.
#ifndef THORP_SIM_HOST_H
#define THORP_SIM_HOST_H

#include "world/mechanism.h"

extern const mechanism host_mechanism;

#endif
