// What tells a town from all others.
#ifndef THORP_SIM_SAVE_IDENTITY_H
#define THORP_SIM_SAVE_IDENTITY_H

#include "sim/sim.h"

// Gives a new world the identity of its founding state, unless its def gave one.
void identity_settle(world *w);

#endif
