#include "town/homes/homes.h"

#include "world/building.h"
#include "world/clock.h"
#include "world/search.h"

static const channel vacancy_channel = {.name = "houses with room"};

typedef struct lodging {
    int32_t looks_at;
} lodging;

static void look_for_home(world *w, entity_id id);
static const timer lodging_timer = {look_for_home};

static const table lodging_table = {
    .name = "lodging",
    .on = ON(CREATURE),
    .size = sizeof(lodging),
    .fields = FIELDS(FIELD(lodging, looks_at, FIELD_TIMER, .timer = &lodging_timer)),
};

static void look_for_home(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    if (!c->home) {
        seeker s = seeker_for(w, c, NULL);
        creature_set_home(w, c, search_nearest(&s, &(search){.channel = &vacancy_channel}));
    }
    if (!c->home) {
        timer_start(w, &lodging_timer, id, ticks_per_hour(w));
    }
}

static void list_house(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    int32_t beds = b ? building_def_of(w, b->type)->residents : 0;
    if (beds > 0) {
        index_put(w, &vacancy_channel, 0, id, b->entrance,
                  building_works(b) && link_count(w, &residents_relation, id) < beds);
    }
}

static void hear_creature(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (!c) {
        return;
    }
    list_house(w, n->other);
    list_house(w, c->home);
    if (!c->home && creature_is_townsfolk(w, c)) {
        timer_start(w, &lodging_timer, c->id, 1);
    }
}

static void hear_building(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    list_house(w, n->subject);
    if (b && b->state == THORP_DEMOLISHING) {
        FOR_EACH_LINKED(w, &residents_relation, b->id, resident) {
            creature_set_home(w, creature_get(w, resident), 0);
        }
    }
}

static bool restore_homes(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_house(w, id);
    }
    return true;
}

const mechanism home_mechanism = {
    .tables = LIST(table, &lodging_table),
    .channels = LIST(channel, &vacancy_channel),
    .listeners =
        LISTENERS({&topic_created, hear_creature}, {&topic_home_changed, hear_creature},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_building}),
    .restore = restore_homes,
};
