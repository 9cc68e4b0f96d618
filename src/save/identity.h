// What tells a town from all others.
#ifndef THORP_SAVE_IDENTITY_H
#define THORP_SAVE_IDENTITY_H

#include "kernel/border.h"

// Gives a new world the identity of its founding state, unless its def gave one.
void identity_settle(world *w);

#endif
