// Disease that spreads by nearness, and the care of the sick.
#ifndef THORP_TOWN_DISEASE_H
#define THORP_TOWN_DISEASE_H

#include "world/creature.h"

extern const mechanism disease_mechanism, care_mechanism;

// Ill, and not yet treated for it.
bool disease_wants_treatment(const world *w, const creature *c);
void disease_treat(world *w, creature *c);

#endif
