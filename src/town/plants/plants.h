// Plants: they ripen, seed and die by timers, and are harvested or cleared by jobs.
#ifndef THORP_TOWN_PLANTS_H
#define THORP_TOWN_PLANTS_H

#include "world/creature.h"

typedef struct plant_def {
    name_list on; // terrain; empty for any buildable
    amount_list yields;
    span grows_hours;            // from seed to ripe
    span regrows_hours;          // after a harvest; without it the harvest is its end
    span lives_hours;            // without it, for ever
    span seeds_hours;            // between seeds; without it, never
    int32_t seeds_within, crowd; // cells; and how many of its type within them stop it seeding
    condition_list when;         // asked of the town: when it can be harvested
} plant_def;

typedef struct plant {
    ENTITY_HEAD;
    int32_t type;
    int32_t sown;
    int32_t ripens, seeds, dies; // timers; it is ripe when `ripens` is 0
} plant;

extern const section plant_section;
extern const mechanism plant_mechanism, harvest_mechanism;
// By type: all of them, and the ripe ones.
extern const channel plant_channel, ripe_channel;
// `subject`.
extern const topic topic_plant_ripened;

static inline const plant_def *plant_def_of(const world *w, int32_t type)
{
    return rules_def(w->rules, &plant_section, type);
}

static inline plant *plant_get(const world *w, entity_id id)
{
    return entity_as(w, ENTITY_PLANT, id);
}

// Not counting those that are leaving. Type 0 counts every type.
int32_t plants_within(const world *w, int32_t type, rect area);
bool plant_can_stand(const world *w, int32_t type, cell at, reasons *why);
// Whether, besides, its type is not crowded there.
bool plant_has_room(const world *w, int32_t type, cell at);
// `age` is how much of its life, in thousandths, is behind it. NULL when memory ran out.
plant *plant_create(world *w, int32_t type, cell at, int32_t age);
// It has been harvested: it starts to regrow, or goes.
void plant_pick(world *w, plant *p);
// Takes it away, and leaves what a ripe one yields on the ground.
void plant_uproot(world *w, const plant *p, const creature *by, int32_t job_type);
// How far from its workplace a job of this type looks.
int32_t harvest_radius(const world *w, int32_t job_type);
// Posts a job to clear each plant in the area, or without such a job type removes them at once.
void plants_clear(world *w, rect area, int32_t job_type, int32_t faction);

extern const struct job_kind clear_kind;

#endif
