// Fire in buildings, and the bucket work that puts it out.
#ifndef THORP_TOWN_FIRE_H
#define THORP_TOWN_FIRE_H

#include "world/building.h"
#include "world/conditions.h"

typedef struct fire_def {
    int32_t switch_name, status;
    int32_t yearly_percent, spread_percent; // as odds
    modifier_list modifiers;                // of both, asked of the building that would catch
    int32_t reach;                          // cells from its walls
    int32_t flare_hours, burn_hours;
    int32_t buckets, growth; // that put out a new fire, and that each flare adds
    int32_t loss_percent;    // of the goods in a building that burns down
    int32_t goal, priority;
    int32_t crew, alarm_radius;
    condition_list fighters;
    name_list shores;
    int32_t water_radius;
} fire_def;

// What fire adds to building types.
typedef struct tinder_def {
    int32_t flammability; // in percent; negative when it is left to the type's shape
    bool gives_water;
} tinder_def;

extern const section fire_section, tinder_section;
extern const mechanism fire_mechanism, bucket_mechanism;

static inline const fire_def *fire_def_of(const world *w)
{
    return rules_def(w->rules, &fire_section, 1);
}

// The buckets that it would take to put it out; 0 if it is not burning.
int32_t fire_strength(const world *w, const building *b);
void fire_douse(world *w, building *b, int32_t buckets);

// Calls the nearest people to a burning building until it has a full crew, if there is water.
void buckets_call_crew(world *w, const building *b);
void buckets_dismiss_crew(world *w, const building *b);

#endif
