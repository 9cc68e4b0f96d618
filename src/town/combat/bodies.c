// Bodies and weapons as content defines them, and the corpse that a body leaves.
#include "town/combat/combat.h"

#include "world/board.h"
#include "world/building.h"
#include "world/equipment.h"
#include "world/facilities.h"
#include "world/items.h"
#include "world/pile.h"
#include "world/skills.h"
#include "world/stock.h"

#define KEY_PERCENT(record, member, usual)                                                         \
    KEY(record, member, KEY_NUMBER, .max = 100, .fallback = (usual))

const section body_part_section = {
    .name = "body_parts",
    .noun = "body part",
    .shape = SHAPE(
        body_part_def, KEY(body_part_def, share, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 1),
        KEY(body_part_def, harm_percent, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 100),
        KEY(body_part_def, covered_by, KEY_NAMES, .section = &equipment_section),
        KEY(body_part_def, status, KEY_NAME, .section = &status_section)),
};

const shape weapon_shape = {
    .size = sizeof(weapon_def),
    .keys =
        (const key[]){
            KEY(weapon_def, damage, KEY_SPAN, .max = MOST_HEALTH, .scale = HARM_POINT,
                .required = true),
            KEY(weapon_def, wound, KEY_NAME, .section = &wound_section, .required = true),
            KEY(weapon_def, range, KEY_NUMBER, .min = 1, .max = FARTHEST_SIGHT, .fallback = 1),
            KEY(weapon_def, hours, KEY_HOURS, .max = 100, .fallback = 80),
            KEY_PERCENT(weapon_def, hit_percent, 70),
            KEY(weapon_def, skill, KEY_NAME, .section = &skill_section),
            KEYS_MARK_EFFECTS(weapon_def, marks),
            {0}},
};

static const shape care_shape = {
    .size = sizeof(care_def),
    .keys = (const key[]){KEY(care_def, rescue_job, KEY_NAME, .section = &job_section),
                          KEY(care_def, tend_job, KEY_NAME, .section = &job_section),
                          KEY(care_def, beds, KEY_NAMES, .section = &facility_section),
                          {0}},
};

static const shape burning_shape = {
    .size = sizeof(burning_def),
    .keys =
        (const key[]){
            KEY(burning_def, status, KEY_NAME, .section = &status_section, .required = true),
            KEY(burning_def, wound, KEY_NAME, .section = &wound_section, .required = true),
            KEY(burning_def, damage, KEY_NUMBER, .max = MOST_HEALTH, .scale = HARM_POINT,
                .required = true),
            KEY_PERCENT(burning_def, catch_percent, 0),
            KEY(burning_def, hours, KEY_HOURS, .max = 1000, .fallback = 1000),
            KEY(burning_def, goal, KEY_NAME, .section = &goal_section),
            KEY(burning_def, water_goal, KEY_NAME, .section = &goal_section),
            KEY(burning_def, waters, KEY_NAMES, .section = &building_section),
            KEY(burning_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 10),
            {0}},
};

static void check_body(reader *r, const json *object, void *out)
{
    const body_def *def = out;
    if (def->rises_percent <= def->downed_percent) {
        diagnostics_error(r->report, object, "bad-value",
                          "\"rises_percent\" (%d) must be above \"downed_percent\" (%d)",
                          def->rises_percent, def->downed_percent);
    }
}

typedef struct body_keys {
    const body_def *body;
} body_keys;

static const section body_section = {
    .extends = &kind_section,
    .shape =
        SHAPE(body_keys,
              KEY(body_keys, body, KEY_OBJECT,
                  .shape = SHAPE_FINISHED(
                      body_def, check_body,
                      KEY(body_def, health, KEY_NUMBER, .min = 1, .max = MOST_HEALTH,
                          .scale = HARM_POINT, .fallback = 100 * HARM_POINT),
                      KEY_PERCENT(body_def, downed_percent, 25),
                      KEY_PERCENT(body_def, rises_percent, 40), KEY_PERCENT(body_def, armour, 0),
                      KEY(body_def, parts, KEY_NAMES, .section = &body_part_section),
                      KEY(body_def, corpse, KEY_CUSTOM, .read = read_item_amounts),
                      KEY(body_def, unarmed, KEY_OBJECT, .shape = &weapon_shape),
                      KEY(body_def, fight_goal, KEY_NAME, .section = &goal_section),
                      KEY(body_def, flee_goal, KEY_NAME, .section = &goal_section),
                      KEY_CONDITIONS(body_def, fights_when), KEY(body_def, aggressive, KEY_BOOL),
                      KEY(body_def, rally, KEY_NUMBER, .max = FARTHEST_SIGHT),
                      KEYS_MARK_EFFECTS(body_def, marks),
                      KEY(body_def, care, KEY_OBJECT, .shape = &care_shape),
                      KEY(body_def, burning, KEY_OBJECT, .shape = &burning_shape)))),
};

const body_def *body_def_of(const rules *r, int32_t kind)
{
    return ((const body_keys *)rules_def(r, &body_section, kind))->body;
}

bool body_check_target(const world *w, target t, reasons *why)
{
    if (!target_check(w, t, ON(CREATURE), why)) {
        return false;
    }
    int32_t kind = creature_get(w, t.id)->kind;
    return body_def_of(w->rules, kind) ||
           REFUSE(why, WHY_HAS_NO_BODY, rules_name(w->rules, &kind_section, kind));
}

void body_emit(world *w, const creature *c, const char *type, entity_id other)
{
    world_emit(w, (thorp_event){.type = type,
                                .name = rules_name(w->rules, &kind_section, c->kind),
                                .subject = c->id,
                                .other = other,
                                .at = entity_position(w, c->id)});
}

static void leave_corpse(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    const body_def *def = body_def_of(w->rules, c->kind);
    entity_id pile =
        def && def->corpse.count ? pile_near(w, entity_position(w, c->id), c->faction) : 0;
    for (int32_t i = 0; pile && i < def->corpse.count; i++) {
        stock_make(w, pile, def->corpse.items[i].name, def->corpse.items[i].value);
    }
}

const mechanism body_mechanism = {
    .sections = LIST(section, &body_part_section, &body_section),
    .listeners = LISTENERS({&topic_dying, leave_corpse}),
};
