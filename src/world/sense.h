// The thresholds of common sense. Each has a value that turns its rule off.
#ifndef THORP_WORLD_SENSE_H
#define THORP_WORLD_SENSE_H

#include "kernel/world.h"

typedef struct sense_def {
    int32_t candidates;     // that one search weighs on foot; 0 for as many as could win
    int32_t detour_percent; // of a radius, that the walk may be
    bool weighs_loads;
    int32_t gather_radius;
    int32_t least_load_percent;
    int32_t along_percent; // by which a walk may grow to take a load along
    int32_t far_taker;     // cells from which a job can pass to someone nearer
    bool stands_in, finishes_first, looks_ahead;
    int32_t short_errand_hours; // there and back; nobody looks ahead for one
    int32_t shelter_radius;
    int32_t wary_hours;
    bool shuns_fire;
} sense_def;

extern const section sense_section;

static inline const sense_def *sense_of(const world *w)
{
    return rules_def(w->rules, &sense_section, 1);
}

extern const mechanism sense_mechanism;

#endif
