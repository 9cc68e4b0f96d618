// Each colonist's table of work priorities: which types of work it does first, and which never.
#ifndef THORP_WORLD_WORK_PRIORITIES_H
#define THORP_WORLD_WORK_PRIORITIES_H

#include "world/creature.h"

enum {
    WORK_NEVER = 0,
    WORK_FIRST = 1,
    WORK_USUAL = 3, // and that of a job in no type of work
    WORK_LAST = 4,
};

typedef struct work_type_def {
    name_list jobs;
    int32_t priority;
} work_type_def;

extern const section work_type_section;
extern const mechanism work_priority_mechanism;

// These two take work type 0.
int32_t work_priority(const world *w, const creature *c, int32_t work_type);
// Whether the player gave it this work, which it then takes whatever its profession.
bool work_is_assigned(const world *w, const creature *c, int32_t work_type);

#endif
