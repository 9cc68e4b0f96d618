// Staffing: head counts per profession, workplaces with their standing jobs, and who works where.
#ifndef THORP_TOWN_STAFFING_H
#define THORP_TOWN_STAFFING_H

#include "world/building.h"

typedef struct workplace_def {
    int32_t profession;
    int32_t workers;
    name_list jobs; // that stand open at it for its workers alone
} workplace_def;

extern const mechanism staffing_mechanism;

// NULL if the type is no workplace.
const workplace_def *workplace_def_of(const world *w, int32_t building_type);

#endif
