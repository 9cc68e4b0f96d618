// What is remembered of the dead: all who had a label, and the latest few townsfolk.
#ifndef THORP_MIND_DEATH_H
#define THORP_MIND_DEATH_H

#include "kernel/world.h"

// Writes the facts of a death as JSON members, and with `reasons` its last decisions too. False,
// and nothing written, if it is not remembered.
bool death_write(const world *w, entity_id who, bool with_reasons, text *out);
bool death_is_remembered(const world *w, entity_id who);

#endif
