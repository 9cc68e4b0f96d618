// Creatures: their kinds, where they belong, how they look, and their coming and going.
#ifndef THORP_WORLD_CREATURE_H
#define THORP_WORLD_CREATURE_H

#include "kernel/command.h"
#include "world/conditions.h"
#include "world/map.h"

enum {
    FACTION_COUNT = 256,
    EVERY_FACTION = -1,
};

typedef struct kind_def {
    int32_t speed; // thousandths of a cell per second, on terrain of cost 4
    int32_t carry; // in weight
    bool townsfolk;
    name_list needs;
    int32_t stage, profession; // that a new one starts with
    modifier_list speed_modifiers, work_modifiers;
    modifier_list reach_modifiers; // of the distance from which jobs draw it
} kind_def;

typedef struct profession_def {
    bool labours; // takes general jobs when its own trade has none
} profession_def;

// Where it last saw a threat.
typedef struct scare {
    cell at;
    int32_t reach; // within which it took fright, in cell_distance units; 0 if it never has
    int32_t tick;
} scare;

typedef struct creature {
    // `at` is up to WALK_LEG steps behind a walker; entity_position gives the true cell.
    ENTITY_HEAD;
    entity_id home, workplace;
    entity_id inside; // it stands at this building's entrance, or on it
    int32_t kind, stage, profession;
    int32_t facing, animation;
    int32_t tool;     // the item that it shows
    int32_t movement; // its class: which locked doors it may pass
    bool steered;     // the host moves it
    cell origin;      // where it came into the world
    scare scare;
} creature;

// The first kind is the default one.
extern const section kind_section, stage_section, profession_section, animation_section,
    cause_section;
extern const mechanism creature_mechanism, creature_report_mechanism;
// Every creature, by kind, at creature.at.
extern const channel creature_channel;
// From a building. Change them with the setters below.
extern const relation residents_relation, workers_relation, occupants_relation;
// `subject`: something that conditions can ask about it has changed, other than its needs.
extern const topic topic_circumstances_changed;
// `subject` moved house or changed workplace; `other` is the building that it left, or 0.
extern const topic topic_home_changed, topic_workplace_changed;
// `subject`.
extern const topic topic_profession_changed;
// `subject` and `name`, the cause; just before its removal.
extern const topic topic_dying;
// Puts a creature on the map, as a scenario's list does.
extern const command_kind spawn_command;

static inline const kind_def *kind_def_of(const world *w, int32_t kind)
{
    return rules_def(w->rules, &kind_section, kind);
}

static inline creature *creature_get(const world *w, entity_id id)
{
    return entity_as(w, ENTITY_CREATURE, id);
}

// part_of, without finding the block again.
static inline void *creature_part(const world *w, const table *t, const creature *c)
{
    const table_layout *layout = registry_get(&w->registry, t);
    assert(layout && table_attaches(t, c->id) && c == creature_get(w, c->id));
    return (char *)c + layout->offset[ENTITY_CREATURE];
}

static inline bool creature_is_townsfolk(const world *w, const creature *c)
{
    return kind_def_of(w, c->kind)->townsfolk;
}

bool creature_check_standing_room(const world *w, cell at, reasons *why);
// `at` must be passable. NULL when memory ran out.
creature *creature_create(world *w, int32_t kind, cell at, int32_t faction);
void creature_die(world *w, creature *c, int32_t cause);

void creature_set_home(world *w, creature *c, entity_id home);
void creature_set_workplace(world *w, creature *c, entity_id workplace);
void creature_set_inside(world *w, creature *c, entity_id building);
void creature_set_profession(world *w, creature *c, int32_t profession);
void creature_set_stage(world *w, creature *c, int32_t stage);

// Counts of townsfolk.
int32_t population_of(const world *w);
int32_t profession_members(const world *w, int32_t profession);
int64_t deaths_by(const world *w, int32_t cause);

#endif
