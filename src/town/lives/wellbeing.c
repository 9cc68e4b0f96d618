// Wellbeing: needs such as health and happiness that move, once a day, towards a level that a
// person's circumstances add up to; and the conditions about diet and amenities.
#include "base/json_writer.h"
#include "town/lives/lives.h"
#include "world/clock.h"
#include "world/items.h"
#include "world/needs.h"

typedef struct factor {
    const char *name;
    condition_list when;
    int32_t points;
} factor;

typedef struct outlook {
    int32_t need, base, step;
    LIST_OF(factor) factors;
} outlook;

typedef struct wellbeing_def {
    LIST_OF(outlook) wellbeing;
} wellbeing_def;

#define KEY_POINTS(record, member, least, ...)                                                     \
    KEY(record, member, KEY_NUMBER, .min = (least), .max = 100, .scale = NEED_POINT, __VA_ARGS__)

static const section wellbeing_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        wellbeing_def,
        KEY(wellbeing_def, wellbeing, KEY_LIST,
            .shape = SHAPE(
                outlook, KEY(outlook, need, KEY_NAME, .section = &need_section, .required = true),
                KEY_POINTS(outlook, base, 0, .required = true),
                KEY_POINTS(outlook, step, 0, .required = true),
                KEY(outlook, factors, KEY_LIST,
                    .shape = SHAPE(factor, KEY(factor, name, KEY_TEXT, .required = true),
                                   KEY_CONDITIONS(factor, when),
                                   KEY_POINTS(factor, points, -100, .required = true)))))),
};

typedef struct food_group_def {
    int32_t goods;
    int32_t hours; // for which a meal counts
} food_group_def;

static const section food_group_section = {
    .name = "food_groups",
    .noun = "food group",
    .most = 16,
    .shape = SHAPE(food_group_def,
                   KEY(food_group_def, goods, KEY_NAME, .section = &item_section, .required = true),
                   KEY(food_group_def, hours, KEY_HOURS, .max = 10000, .required = true)),
};

typedef struct diet_row {
    int32_t counts_until;
} diet_row;

static const table diet_table = {
    .name = "diet",
    .on = ON(CREATURE),
    .keyed_by = &food_group_section,
    .size = sizeof(diet_row),
    .fields = FIELDS(FIELD(diet_row, counts_until, FIELD_TICK)),
};

static const wellbeing_def *wellbeing_of(const world *w, const creature *c)
{
    return rules_def(w->rules, &wellbeing_section, c->kind);
}

// Writes the factors that hold as JSON members, unless `out` is NULL.
static int32_t level_of(const world *w, const creature *c, const outlook *o, text *out)
{
    int64_t level = o->base;
    for (int32_t i = 0; i < o->factors.count; i++) {
        const factor *f = &o->factors.items[i];
        if (conditions_hold(w, &c->head, f->when, NULL)) {
            level += f->points;
            if (out) {
                json_write_decimal(out, f->name, f->points, NEED_POINT);
            }
        }
    }
    return clamp_i32(level, 0, NEED_FULL);
}

static void hear_day(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const wellbeing_def *def = wellbeing_of(w, c);
    for (int32_t i = 0; i < def->wellbeing.count; i++) {
        const outlook *o = &def->wellbeing.items[i];
        int32_t value = need_value(w, c, o->need);
        int32_t change = clamp_i32(level_of(w, c, o, NULL) - value, -o->step, o->step);
        if (change != 0) {
            need_set(w, c, o->need, value + change);
        }
    }
}

static void hear_consumed(world *w, const notice *n)
{
    for (int32_t group = rules_count(w->rules, &food_group_section); group > 0; group--) {
        const food_group_def *def = rules_def(w->rules, &food_group_section, group);
        if (creature_get(w, n->subject) && item_matches(w, n->name, def->goods)) {
            diet_row *rows = part_of(w, &diet_table, n->subject);
            rows[group].counts_until = tick_after(w, def->hours);
        }
    }
}

typedef struct diet_question {
    int32_t how, value;
} diet_question;

static bool diet_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const diet_question *q = c->parameters;
    const diet_row *rows =
        creature_get(w, subject->id) ? part_of(w, &diet_table, subject->id) : NULL;
    int32_t groups = 0;
    for (int32_t group = rules_count(w->rules, &food_group_section); rows && group > 0; group--) {
        groups += rows[group].counts_until > w->tick;
    }
    return compare_and_say(WHY_FOOD_GROUPS, NULL, groups, q->how, q->value, 1, why);
}

static const condition_kind diet_condition = {
    .name = "DIET",
    .shape = SHAPE(diet_question, KEY_OPERATOR(diet_question, how),
                   KEY(diet_question, value, KEY_NUMBER, .required = true)),
    .holds = diet_compares,
};

typedef struct amenity_question {
    name_list buildings;
    int32_t radius;
    condition_list when; // asked of the building
} amenity_question;

typedef struct amenity_search {
    const world *w;
    const amenity_question *question;
    int32_t faction;
} amenity_search;

static bool serves(void *context, entity_id id)
{
    const amenity_search *s = context;
    const building *b = building_get(s->w, id);
    return building_works(b) && b->faction == s->faction &&
           conditions_hold(s->w, &b->head, s->question->when, NULL);
}

static bool has_amenity(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const amenity_question *q = c->parameters;
    const building *own = building_get(w, subject->id);
    nearest_query query = {.channel = &building_channel,
                           .from = own ? own->entrance : entity_position(w, subject->id),
                           .radius = q->radius,
                           .accept = serves,
                           .context = &(amenity_search){w, q, subject->faction}};
    listing found;
    bool has = false;
    for (int32_t i = 0; !has && i < q->buildings.count; i++) {
        query.key = q->buildings.items[i];
        has = index_nearest(w, &query, &found, 1) > 0;
    }
    SAY(why, has ? WHY_AMENITY_NEAR : WHY_NO_AMENITY_NEAR,
        rules_name(w->rules, &building_section, query.key), q->radius);
    return has;
}

static const condition_kind amenity_condition = {
    .name = "AMENITY",
    .shape = SHAPE(
        amenity_question,
        KEY(amenity_question, buildings, KEY_NAMES, .section = &building_section, .required = true),
        KEY(amenity_question, radius, KEY_NUMBER, .min = 1, .max = 8192, .fallback = 40),
        KEY_CONDITIONS(amenity_question, when)),
    .holds = has_amenity,
};

static void explain_wellbeing(seeker *s, entity_id id, text *out)
{
    const creature *c = person_get(s->w, id);
    if (!c) {
        return;
    }
    const wellbeing_def *def = wellbeing_of(s->w, c);
    json_open_object(out, "wellbeing");
    for (int32_t i = 0; i < def->wellbeing.count; i++) {
        const outlook *o = &def->wellbeing.items[i];
        json_open_object(out, rules_name(s->w->rules, &need_section, o->need));
        json_open_object(out, "factors");
        int32_t level = level_of(s->w, c, o, out);
        json_close_object(out);
        json_write_decimal(out, "tends_to", level, NEED_POINT);
        json_close_object(out);
    }
    json_close_object(out);
}

const mechanism wellbeing_mechanism = {
    .sections = LIST(section, &food_group_section, &wellbeing_section),
    .tables = LIST(table, &diet_table),
    .conditions = LIST(condition_kind, &diet_condition, &amenity_condition),
    .listeners = LISTENERS({&topic_day_lived, hear_day}, {&topic_consumed, hear_consumed}),
    .explain = explain_wellbeing,
};
