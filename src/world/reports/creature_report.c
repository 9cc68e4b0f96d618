// Creatures as scenarios, commands, conditions and summaries see them.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "world/board.h"
#include "world/building.h"
#include "world/claims.h"
#include "world/creature.h"
#include "world/items.h"
#include "world/walk.h"

typedef struct spawn_args {
    int32_t kind, stage, profession, faction;
    cell at;
    target home, workplace;
} spawn_args;

bool creature_check_standing_room(const world *w, cell at, reasons *why)
{
    const building *b = building_at(w, at);
    if (map_cost(&w->map, at) == 0) {
        SAY(why, WHY_NO_STANDING_ROOM, at);
        SAY(why, b ? WHY_BUILDING : WHY_TERRAIN,
            b ? building_name(w, b)
              : rules_name(w->rules, &terrain_section, map_terrain(&w->map, at)));
        SAY_END(why);
        return false;
    }
    return true;
}

static bool check_home(const world *w, target home, reasons *why)
{
    if (!target_check(w, home, ON(BUILDING), why)) {
        return false;
    }
    const building *b = building_get(w, home.id);
    if (building_def_of(w, b->type)->residents == 0) {
        return REFUSE(why, WHY_NOT_A_HOME, building_name(w, b));
    }
    return true;
}

static bool check_spawn(const world *w, const void *args, reasons *why)
{
    const spawn_args *spawn = args;
    if (rules_count(w->rules, &kind_section) == 0) {
        return REFUSE(why, WHY_NO_KINDS);
    }
    return creature_check_standing_room(w, spawn->at, why) &&
           (!spawn->home.spelling || check_home(w, spawn->home, why)) &&
           (!spawn->workplace.spelling || target_check(w, spawn->workplace, ON(BUILDING), why));
}

static entity_id run_spawn(world *w, const void *args)
{
    const spawn_args *spawn = args;
    creature *c = creature_create(w, max_i32(spawn->kind, 1), spawn->at, spawn->faction);
    if (!c) {
        return 0;
    }
    if (spawn->stage) {
        creature_set_stage(w, c, spawn->stage);
    }
    if (spawn->profession) {
        creature_set_profession(w, c, spawn->profession);
    }
    creature_set_home(w, c, spawn->home.id);
    creature_set_workplace(w, c, spawn->workplace.id);
    return c->id;
}

const command_kind spawn_command = {
    .name = "spawn",
    .shape = SHAPE(spawn_args, KEY(spawn_args, kind, KEY_NAME, .section = &kind_section),
                   KEY(spawn_args, at, KEY_CUSTOM, .read = read_map_cell, .required = true),
                   KEY(spawn_args, stage, KEY_NAME, .section = &stage_section),
                   KEY(spawn_args, profession, KEY_NAME, .section = &profession_section),
                   KEY(spawn_args, faction, KEY_NUMBER, .max = 255),
                   KEY_TARGET(spawn_args, home, false), KEY_TARGET(spawn_args, workplace, false)),
    .extra_keys_of = ENTITY_CREATURE,
    .check = check_spawn,
    .run = run_spawn,
};

typedef struct move_args {
    target target;
    cell to;
} move_args;

static bool check_move(const world *w, const void *args, reasons *why)
{
    const move_args *move = args;
    return target_check(w, move->target, ON(CREATURE), why) &&
           creature_check_standing_room(w, move->to, why);
}

static entity_id run_move(world *w, const void *args)
{
    const move_args *move = args;
    walk_teleport(w, creature_get(w, move->target.id), move->to);
    return 0;
}

static const command_kind move_command = {
    .name = "move",
    .shape = SHAPE(move_args, KEY_TARGET(move_args, target, true),
                   KEY(move_args, to, KEY_CUSTOM, .read = read_map_cell, .required = true)),
    .check = check_move,
    .run = run_move,
};

static bool check_remove(const world *w, const void *args, reasons *why)
{
    const target *t = args;
    const job *j = job_get(w, t->id);
    return target_check(w, *t, ON(CREATURE) | ON(BUILDING) | ON(PILE) | ON(JOB) | ON(PLANT), why) &&
           (!j || job_was_ordered(w, j, why));
}

static entity_id run_remove(world *w, const void *args)
{
    entity_remove(w, ((const target *)args)->id);
    return 0;
}

static const command_kind remove_command = {
    .name = "remove", .shape = &target_shape, .check = check_remove, .run = run_remove};

typedef struct creature_question {
    name_list names;
    int32_t how, value;
} creature_question;

static bool is_one_of(const world *w, const section *s, int32_t name, const condition *c,
                      reasons *why)
{
    SAY(why, s == &stage_section ? WHY_STAGE_IS : WHY_PROFESSION_IS, rules_name(w->rules, s, name));
    return name_list_has(((const creature_question *)c->parameters)->names, name);
}

static bool has_profession(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const creature *who = creature_get(w, subject->id);
    return is_one_of(w, &profession_section, who ? who->profession : 0, c, why);
}

static bool is_in_stage(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const creature *who = creature_get(w, subject->id);
    return is_one_of(w, &stage_section, who ? who->stage : 0, c, why);
}

static bool residents_compare(const world *w, const entity *subject, const condition *c,
                              reasons *why)
{
    const creature_question *q = c->parameters;
    int32_t residents =
        subject->id == TOWN_ID ? population_of(w) : link_count(w, &residents_relation, subject->id);
    return compare_and_say(WHY_RESIDENTS, NULL, residents, q->how, q->value, 1, why);
}

static const condition_kind profession_condition = {
    .name = "PROFESSION",
    .shape = SHAPE(creature_question, KEY_AS("profession", creature_question, names, KEY_NAMES,
                                             .section = &profession_section, .required = true)),
    .holds = has_profession,
};

static const condition_kind stage_condition = {
    .name = "STAGE",
    .shape = SHAPE(creature_question, KEY_AS("stage", creature_question, names, KEY_NAMES,
                                             .section = &stage_section, .required = true)),
    .holds = is_in_stage,
};

static const condition_kind residents_condition = {
    .name = "RESIDENTS",
    .shape = SHAPE(creature_question, KEY_OPERATOR(creature_question, how),
                   KEY(creature_question, value, KEY_NUMBER, .required = true)),
    .holds = residents_compare,
};

static void describe_creature(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (c) {
        json_write_bool(out, "alive", true);
        json_write_string(out, "kind", rules_name(w->rules, &kind_section, c->kind));
        json_write_cell(out, "at", entity_position(w, id));
        json_write_string(out, "stage", rules_name(w->rules, &stage_section, c->stage));
        json_write_string(out, "profession",
                          rules_name(w->rules, &profession_section, c->profession));
        label_write(w, out, "home", c->home);
        label_write(w, out, "workplace", c->workplace);
        label_write(w, out, "inside", c->inside);
    }
}

static void write_linked(const world *w, text *out, const char *member, const relation *r,
                         entity_id parent)
{
    json_open_array(out, member);
    FOR_EACH_LINKED(w, r, parent, id) {
        label_write(w, out, NULL, id);
    }
    json_close_array(out);
}

static void write_claims(const world *w, const creature *c, text *out)
{
    static const char *const kinds[] = {NULL,  "goods",  "room",   "place",
                                        "job", "target", "target", "point"};
    json_open_array(out, "claims");
    FOR_EACH_CLAIM(w, c, held) {
        if (held->type == CLAIM_NONE) {
            continue;
        }
        json_open_object(out, NULL);
        json_write_string(out, "on", kinds[held->type]);
        label_write(w, out, "target", held->target);
        if (held->type == CLAIM_POINT) {
            json_write_cell(out, "at", held->at);
        } else if (held->type == CLAIM_GOODS || held->type == CLAIM_ROOM) {
            json_write_string(out, "goods", item_name(w, held->item));
            json_write_integer(out, "amount", held->amount);
        }
        json_close_object(out);
    }
    json_close_array(out);
}

static void explain_ties(seeker *s, entity_id id, text *out)
{
    if (creature_get(s->w, id)) {
        write_claims(s->w, creature_get(s->w, id), out);
    } else if (building_get(s->w, id)) {
        write_linked(s->w, out, "household", &residents_relation, id);
        write_linked(s->w, out, "crew", &workers_relation, id);
    }
}

static void present_creature(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    if (c) {
        gait g = walk_gait(w, c);
        out->type = c->kind;
        out->area = rect_of(g.at);
        out->next = g.next;
        out->stride = g.stride;
        out->facing = g.facing;
        out->stage = c->stage;
        out->profession = c->profession;
        out->tool = c->tool;
        out->animation = rules_name(w->rules, &animation_section, c->animation);
        out->home = c->home;
        out->workplace = c->workplace;
        out->inside = c->inside;
    }
}

static void summarise_creatures(const world *w, text *out)
{
    json_write_integer(out, "population", population_of(w));
    int64_t total = 0;
    for (int32_t cause = rules_count(w->rules, &cause_section); cause > 0; cause--) {
        total += deaths_by(w, cause);
    }
    json_open_object(out, "deaths");
    json_write_integer(out, "total", total);
    for (int32_t cause = 1; cause <= rules_count(w->rules, &cause_section); cause++) {
        json_write_integer(out, rules_name(w->rules, &cause_section, cause), deaths_by(w, cause));
    }
    json_close_object(out);
    json_open_object(out, "professions");
    for (int32_t i = 1; i <= rules_count(w->rules, &profession_section); i++) {
        json_write_integer(out, rules_name(w->rules, &profession_section, i),
                           profession_members(w, i));
    }
    json_close_object(out);
    json_open_object(out, "creature_counts");
    for (int32_t kind = 1; kind <= rules_count(w->rules, &kind_section); kind++) {
        json_write_integer(out, rules_name(w->rules, &kind_section, kind),
                           index_count(w, &creature_channel, kind));
    }
    json_close_object(out);
}

const mechanism creature_report_mechanism = {
    .commands = LIST(command_kind, &spawn_command, &move_command, &remove_command),
    .conditions =
        LIST(condition_kind, &profession_condition, &stage_condition, &residents_condition),
    .describe = describe_creature,
    .explain = explain_ties,
    .present = present_creature,
    .summarise = summarise_creatures,
};
