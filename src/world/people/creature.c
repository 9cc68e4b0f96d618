#include "world/creature.h"

#include "world/doors.h"
#include "world/items.h"
#include "world/needs.h"
#include "world/walk.h"

const topic topic_circumstances_changed = {"circumstances changed"};
const topic topic_home_changed = {"home changed"};
const topic topic_workplace_changed = {"workplace changed"};
const topic topic_profession_changed = {"profession changed"};
const topic topic_dying = {"dying"};
const channel creature_channel = {.name = "creatures", .keyed_by = &kind_section};

const section stage_section = {.name = "stages", .noun = "life stage", .shape = &empty_shape};

// The summary lists the causes beside their total.
static void reserve_total(reader *r)
{
    int32_t clash = rules_find(r->rules, &cause_section, "total");
    if (clash) {
        diagnostics_error(r->report, rules_data(r->rules, &cause_section)->sources[clash],
                          "bad-value", "a cause of death cannot be named \"total\"");
    }
}

const section cause_section = {
    .name = "causes", .noun = "cause of death", .shape = &empty_shape, .loaded = reserve_total};
const section animation_section = {
    .name = "animations", .noun = "animation", .shape = &empty_shape};

const section profession_section = {
    .name = "professions",
    .noun = "profession",
    .shape = SHAPE(profession_def, KEY(profession_def, labours, KEY_BOOL, .fallback = true)),
};

static void watch_modifiers(const rules *r, modifier_list all)
{
    for (int32_t i = 0; i < all.count; i++) {
        conditions_watch(r, all.items[i].when);
    }
}

static void watch_speeds(reader *r)
{
    for (int32_t kind = rules_count(r->rules, &kind_section); kind > 0; kind--) {
        const kind_def *def = rules_def(r->rules, &kind_section, kind);
        watch_modifiers(r->rules, def->speed_modifiers);
        watch_modifiers(r->rules, def->work_modifiers);
    }
}

const section kind_section = {
    .name = "kinds",
    .noun = "kind",
    .link = watch_speeds,
    .shape = SHAPE(
        kind_def, KEY(kind_def, speed, KEY_NUMBER, .max = 60, .scale = 1000, .fallback = 2500),
        KEY(kind_def, carry, KEY_NUMBER, .fallback = 100), KEY(kind_def, townsfolk, KEY_BOOL),
        KEY(kind_def, needs, KEY_NAMES, .section = &need_section),
        KEY(kind_def, stage, KEY_NAME, .section = &stage_section),
        KEY(kind_def, profession, KEY_NAME, .section = &profession_section),
        KEY_MODIFIERS(kind_def, speed_modifiers), KEY_MODIFIERS(kind_def, work_modifiers),
        KEY_MODIFIERS(kind_def, reach_modifiers)),
};

static void announce_circumstances(world *w, entity_id id)
{
    if (!entity_get(w, id)->leaving) {
        world_announce(w, &topic_circumstances_changed, (notice){.subject = id});
    }
}

static void lose_home(world *w, entity_id id)
{
    world_announce(w, &topic_home_changed, (notice){.subject = id});
}

static void lose_workplace(world *w, entity_id id)
{
    world_announce(w, &topic_workplace_changed, (notice){.subject = id});
}

const relation residents_relation = {"residents", ON(BUILDING), lose_home, SEAT_NONE};
const relation workers_relation = {"workers", ON(BUILDING), lose_workplace, SEAT_NONE};
const relation occupants_relation = {"occupants", ON(BUILDING), announce_circumstances, SEAT_NONE};

static const table creature_table = {
    .name = "creature",
    .on = ON(CREATURE),
    .main = true,
    .size = sizeof(creature),
    .fields = FIELDS(FIELD(creature, kind, FIELD_NAME, .section = &kind_section, .required = true),
                     FIELD(creature, stage, FIELD_NAME, .section = &stage_section),
                     FIELD(creature, profession, FIELD_NAME, .section = &profession_section),
                     FIELD(creature, home, FIELD_ID, .relation = &residents_relation),
                     FIELD(creature, workplace, FIELD_ID, .relation = &workers_relation),
                     FIELD(creature, inside, FIELD_ID, .relation = &occupants_relation),
                     FIELD(creature, facing, FIELD_NUMBER, .max = DIRECTION_COUNT - 1),
                     FIELD(creature, animation, FIELD_NAME, .section = &animation_section),
                     FIELD(creature, tool, FIELD_NAME, .section = &item_section),
                     FIELD(creature, movement, FIELD_NAME, .section = &movement_section),
                     FIELD(creature, origin, FIELD_CELL), FIELD(creature, steered, FIELD_BOOL),
                     FIELD(creature, scare, FIELD_RECORD,
                           .fields = FIELDS(FIELD(scare, at, FIELD_CELL),
                                            FIELD(scare, reach, FIELD_NUMBER, .max = NUMBER_LIMIT),
                                            FIELD(scare, tick, FIELD_TICK)))),
};

typedef struct profession_row {
    int32_t members;
} profession_row;

typedef struct cause_row {
    int64_t deaths;
} cause_row;

static const table profession_table = {
    .name = "professions",
    .on = ON(TOWN),
    .keyed_by = &profession_section,
    .size = sizeof(profession_row),
    .fields = FIELDS(FIELD(profession_row, members, FIELD_NUMBER, .derived = true)),
};

static const table cause_table = {
    .name = "causes",
    .on = ON(TOWN),
    .keyed_by = &cause_section,
    .size = sizeof(cause_row),
    .fields = FIELDS(FIELD_TOTAL(cause_row, deaths)),
};

static void count_profession(world *w, const creature *c, int32_t change)
{
    profession_row *rows = part_of(w, &profession_table, TOWN_ID);
    if (c->profession && creature_is_townsfolk(w, c)) {
        rows[c->profession].members += change;
    }
}

static void enrol(world *w, const creature *c, bool present)
{
    index_put(w, &creature_channel, c->kind, c->id, c->at, present);
    count_profession(w, c, present ? 1 : -1);
}

creature *creature_create(world *w, int32_t kind, cell at, int32_t faction)
{
    creature *c = entity_create(w, ENTITY_CREATURE, at);
    if (c) {
        c->faction = faction;
        c->kind = kind;
        c->stage = kind_def_of(w, kind)->stage;
        c->profession = kind_def_of(w, kind)->profession;
        c->facing = DIRECTION_SOUTH;
        c->origin = at;
        enrol(w, c, true);
        entity_announce(w, c->id);
    }
    return c;
}

void creature_die(world *w, creature *c, int32_t cause)
{
    entity_id id = c->id;
    cause_row *causes = part_of(w, &cause_table, TOWN_ID);
    if (cause && creature_is_townsfolk(w, c)) {
        causes[cause].deaths++;
    }
    world_announce(w, &topic_dying, (notice){.subject = id, .name = cause});
    world_emit(w, (thorp_event){.type = "death",
                                .subject = id,
                                .at = entity_position(w, id),
                                .name = rules_name(w->rules, &cause_section, cause),
                                .detail = rules_name(w->rules, &kind_section, c->kind)});
    entity_remove(w, id);
}

static void strike_off(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    if (c) {
        walk_stop(w, c);
        enrol(w, c, false);
        creature_set_home(w, c, 0);
        creature_set_workplace(w, c, 0);
    }
}

static void change_building(world *w, creature *c, const relation *r, entity_id former,
                            entity_id next, const topic *t)
{
    if (former != next) {
        relation_set(w, r, c->id, next);
        world_announce(w, t, (notice){.subject = c->id, .other = former});
    }
}

void creature_set_home(world *w, creature *c, entity_id home)
{
    change_building(w, c, &residents_relation, c->home, home, &topic_home_changed);
}

void creature_set_workplace(world *w, creature *c, entity_id workplace)
{
    change_building(w, c, &workers_relation, c->workplace, workplace, &topic_workplace_changed);
}

void creature_set_inside(world *w, creature *c, entity_id building)
{
    if (c->inside != building) {
        relation_set(w, &occupants_relation, c->id, building);
        announce_circumstances(w, c->id);
    }
}

void creature_set_profession(world *w, creature *c, int32_t profession)
{
    // A leaving creature may have been counted out already.
    if (!c->leaving) {
        count_profession(w, c, -1);
        c->profession = profession;
        count_profession(w, c, 1);
        world_announce(w, &topic_profession_changed, (notice){.subject = c->id});
    }
}

void creature_set_stage(world *w, creature *c, int32_t stage)
{
    c->stage = stage;
    announce_circumstances(w, c->id);
}

// A building's marks are part of the circumstances of those inside it.
static void pass_on_marks(world *w, const notice *n)
{
    if (id_kind(n->subject) == ENTITY_CREATURE) {
        announce_circumstances(w, n->subject);
    } else {
        FOR_EACH_LINKED(w, &occupants_relation, n->subject, occupant) {
            announce_circumstances(w, occupant);
        }
    }
}

int32_t population_of(const world *w)
{
    int32_t total = 0;
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        total += kind_def_of(w, kind)->townsfolk ? index_count(w, &creature_channel, kind) : 0;
    }
    return total;
}

int32_t profession_members(const world *w, int32_t profession)
{
    return ((const profession_row *)part_of(w, &profession_table, TOWN_ID))[profession].members;
}

int64_t deaths_by(const world *w, int32_t cause)
{
    return ((const cause_row *)part_of(w, &cause_table, TOWN_ID))[cause].deaths;
}

static bool restore_creatures(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        enrol(w, creature_get(w, id), true);
    }
    return true;
}

const mechanism creature_mechanism = {
    .sections = LIST(section, &stage_section, &cause_section, &animation_section,
                     &profession_section, &kind_section),
    .tables = LIST(table, &creature_table, &profession_table, &cause_table),
    .channels = LIST(channel, &creature_channel),
    .listeners = LISTENERS({&topic_removing, strike_off}, {&topic_marks_changed, pass_on_marks}),
    .restore = restore_creatures,
};
