// One blow or shot: whether it can reach, whether it lands, and what armour leaves of it.
#include "town/combat/combat.h"

#include "town/panic/panic.h"
#include "world/building.h"
#include "world/equipment.h"
#include "world/items.h"
#include "world/skills.h"

enum {
    MASTERS_AIM = 25,  // percentage points that the top level of a skill adds
    LONGEST_SHOT = 25, // and that the full range takes away
    BEST_ARMOUR = 90,  // percent that one piece can stop
    UNEVENNESS = 5,    // blows come up to this fraction early or late
};

typedef struct arms_def {
    const weapon_def *weapon;
    int32_t armour;
} arms_def;

static const section arms_section = {
    .extends = &item_section,
    .shape = SHAPE(arms_def, KEY(arms_def, weapon, KEY_OBJECT, .shape = &weapon_shape),
                   KEY(arms_def, armour, KEY_NUMBER, .max = BEST_ARMOUR)),
};

static const section clear_terrain_section = {
    .extends = &terrain_section,
    .shape = SHAPE(bool, {.name = "transparent", .type = KEY_BOOL}),
};

typedef struct swing {
    int32_t ready_at;
} swing;

static const table swing_table = {
    .name = "swing",
    .on = ON(SHEET),
    .size = sizeof(swing),
    .fields = FIELDS(FIELD(swing, ready_at, FIELD_TICK)),
};

static bool is_opaque(const world *w, cell at)
{
    if (map_cost(&w->map, at)) {
        return map_is_barred(&w->map, 0, at);
    }
    return building_at(w, at) ||
           !*(const bool *)rules_def(w->rules, &clear_terrain_section, map_terrain(&w->map, at));
}

// Rounds a half away from zero.
static int32_t share_of(int32_t length, int32_t step, int32_t steps)
{
    return (2 * length * step + (length < 0 ? -steps : steps)) / (2 * steps);
}

bool sight_is_clear(const world *w, cell from, cell to)
{
    if (cell_floor(from) != cell_floor(to)) {
        return false;
    }
    // Always drawn from the same end, so that whoever can be seen can see.
    bool is_reversed = from.y > to.y || (from.y == to.y && from.x > to.x);
    cell start = is_reversed ? to : from;
    cell end = is_reversed ? from : to;
    int32_t steps = max_i32(abs_i32(end.x - start.x), end.y - start.y);
    cell last = start;
    for (int32_t step = 1; step <= steps; step++) {
        cell at = {start.x + share_of(end.x - start.x, step, steps),
                   start.y + share_of(end.y - start.y, step, steps)};
        bool is_sealed = at.x != last.x && at.y != last.y && is_opaque(w, (cell){at.x, last.y}) &&
                         is_opaque(w, (cell){last.x, at.y});
        if (is_sealed || (step < steps && is_opaque(w, at))) {
            return false;
        }
        last = at;
    }
    return true;
}

static const arms_def *arms_in(const world *w, const creature *c, int32_t place)
{
    return rules_def(w->rules, &arms_section, equipment_item(w, c, place));
}

// The first place that holds a weapon, or 0.
static int32_t weapon_place(const world *w, const creature *c)
{
    for (int32_t place = 1; place <= rules_count(w->rules, &equipment_section); place++) {
        if (arms_in(w, c, place)->weapon) {
            return place;
        }
    }
    return 0;
}

const weapon_def *weapon_of(const world *w, const creature *c)
{
    const body_def *body = body_def_of(w->rules, c->kind);
    int32_t place = body ? weapon_place(w, c) : 0;
    return place ? arms_in(w, c, place)->weapon : body ? body->unarmed : NULL;
}

bool creature_is_exposed(const world *w, const creature *c, reasons *why)
{
    if (!body_def_of(w->rules, c->kind)) {
        return REFUSE(why, WHY_HAS_NO_BODY, rules_name(w->rules, &kind_section, c->kind));
    }
    return (!creature_is_sheltered(w, c) && !patient_carrier(w, c)) ||
           REFUSE(why, WHY_FOE_OUT_OF_HARM);
}

bool blow_can_reach(const world *w, const creature *c, const creature *foe)
{
    const weapon_def *weapon = weapon_of(w, c);
    cell from = entity_position(w, c->id);
    cell to = entity_position(w, foe->id);
    return weapon &&
           cell_distance(from, to) <= max_i32(weapon->range * STRAIGHT_STEP, DIAGONAL_STEP) &&
           sight_is_clear(w, from, to);
}

int32_t blow_ready_in(const world *w, const creature *c)
{
    const swing *arm = sheet_part(w, &swing_table, c->id);
    return arm ? max_i32(arm->ready_at - w->tick, 0) : 0;
}

static bool lands(const world *w, const creature *c, const creature *foe, const weapon_def *weapon,
                  dice *d)
{
    int32_t beyond =
        cell_distance(entity_position(w, c->id), entity_position(w, foe->id)) - DIAGONAL_STEP;
    int32_t percent = weapon->hit_percent + skill_mastery(w, c, weapon->skill) * MASTERS_AIM / 100 -
                      max_i32(beyond, 0) * LONGEST_SHOT / (weapon->range * STRAIGHT_STEP);
    return dice_below(d, 100) < percent || (beyond <= 0 && creature_is_downed(w, foe));
}

static const body_part_def *part_def_of(const world *w, int32_t part)
{
    return rules_def(w->rules, &body_part_section, part);
}

static int32_t pick_part(const world *w, name_list parts, dice *d)
{
    int32_t picked = 0;
    for (int32_t i = 0, shares = 0; i < parts.count; i++) {
        int32_t share = part_def_of(w, parts.items[i])->share;
        shares += share;
        picked = dice_below(d, shares) < share ? parts.items[i] : picked;
    }
    return picked;
}

// Wears what it meets. On a body without parts, that is all its armour.
static int64_t pierce(world *w, creature *foe, int32_t part, int64_t harm)
{
    harm = harm * (100 - body_def_of(w->rules, foe->kind)->armour) / 100;
    for (int32_t place = 1; place <= rules_count(w->rules, &equipment_section); place++) {
        int32_t armour = arms_in(w, foe, place)->armour;
        if (armour && (!part || name_list_has(part_def_of(w, part)->covered_by, place))) {
            harm = harm *
                   (100 - clamp_i32((int64_t)armour * equipment_percent(w, foe, place) / 100, 0,
                                    BEST_ARMOUR)) /
                   100;
            equipment_use(w, foe, place);
        }
    }
    return harm * part_def_of(w, part)->harm_percent / 100;
}

void blow_strike(world *w, creature *c, creature *foe)
{
    const weapon_def *weapon = weapon_of(w, c);
    int32_t place = weapon_place(w, c);
    swing *arm = sheet_edit(w, &swing_table, c);
    if (!arm) {
        return;
    }
    dice d = world_dice(w, c->id, "blow");
    int32_t slack = weapon->hours / UNEVENNESS;
    arm->ready_at = tick_after(w, max_i32(weapon->hours + dice_between(&d, -slack, slack), 1));
    c->tool = equipment_item(w, c, place);
    world_announce(w, &topic_attacked, (notice){.subject = foe->id, .other = c->id});
    skill_practise(w, c, weapon->skill, weapon->hours);
    thorp_event blow = {
        .type = "missed", .subject = c->id, .other = foe->id, .at = entity_position(w, foe->id)};
    if (!lands(w, c, foe, weapon, &d)) {
        world_emit(w, blow);
        return;
    }
    int32_t part = pick_part(w, body_def_of(w->rules, foe->kind)->parts, &d);
    int64_t force = dice_between(&d, weapon->damage.low, weapon->damage.high);
    int32_t harm = clamp_i32(
        pierce(w, foe, part, place ? force * equipment_percent(w, c, place) / 100 : force), 0,
        NUMBER_LIMIT);
    if (place) {
        equipment_use(w, c, place);
    }
    blow.type = "hit";
    blow.name = rules_name(w->rules, &wound_section, weapon->wound);
    blow.detail = rules_name(w->rules, &body_part_section, part);
    blow.amount = (int32_t)divide_up(harm, HARM_POINT);
    world_emit(w, blow);
    marks_apply(w, foe->id, &weapon->marks);
    wound_inflict(w, foe, weapon->wound, part, harm);
}

const mechanism blow_mechanism = {
    .sections = LIST(section, &arms_section, &clear_terrain_section),
    .tables = LIST(table, &swing_table),
};
