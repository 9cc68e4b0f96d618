// Skills grow with practice, and set how fast a creature works and how good its work is.
#ifndef THORP_WORLD_SKILLS_H
#define THORP_WORLD_SKILLS_H

#include "world/creature.h"

extern const section skill_section;
extern const mechanism skill_mechanism;

// All of these take skill 0, which nobody learns.
// How far it has come, from 0 to 100 at the top level.
int32_t skill_mastery(const world *w, const creature *c, int32_t skill);
// In percent.
int32_t skill_speed(const world *w, const creature *c, int32_t skill);
void skill_practise(world *w, const creature *c, int32_t skill, int32_t ticks);
// The quality of what it makes in a bout of this job that ends now: 0, ordinary, to QUALITY_BEST.
int32_t skill_quality(const world *w, const creature *c, int32_t job_type);

#endif
