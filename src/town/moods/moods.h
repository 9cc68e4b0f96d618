// Moods: the sum of what a creature remembers and of how things stand, and the breaks of a low one.
#ifndef THORP_TOWN_MOODS_H
#define THORP_TOWN_MOODS_H

#include "world/creature.h"

extern const mechanism thought_mechanism, mood_mechanism;

// Thoughts (thoughts.c).
extern const section thought_section;
// The points that all its thoughts add up to.
int32_t thoughts_total(const world *w, const creature *c);
// Does nothing for a kind without moods.
void thought_remember(world *w, const creature *c, int32_t thought);
void thoughts_write(const world *w, const creature *c, text *out);

// Moods (moods.c). The first takes NULL.
bool creature_has_moods(const world *w, const creature *c);
void mood_refresh(world *w, const creature *c);

#endif
