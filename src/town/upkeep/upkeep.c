#include "town/upkeep/upkeep.h"

#include "world/building.h"
#include "world/conditions.h"
#include "world/stock.h"

typedef struct upkeep_def {
    int32_t goods, hours, status;
    condition_list when; // asked of the building; otherwise it uses nothing and lacks the status
} upkeep_def;

typedef struct upkeep_keys {
    const upkeep_def *upkeep;
} upkeep_keys;

static const section upkeep_section = {
    .extends = &building_section,
    .shape = SHAPE(
        upkeep_keys,
        KEY(upkeep_keys, upkeep, KEY_OBJECT,
            .shape = SHAPE(
                upkeep_def,
                KEY(upkeep_def, goods, KEY_NAME, .section = &item_section, .required = true),
                KEY(upkeep_def, hours, KEY_HOURS, .max = 10000, .required = true),
                KEY(upkeep_def, status, KEY_NAME, .section = &status_section, .required = true),
                KEY_CONDITIONS(upkeep_def, when)))),
};

typedef struct stove {
    int32_t due;
} stove;

static const timer stove_timer;

static const table stove_table = {
    .name = "upkeep",
    .on = ON(BUILDING),
    .size = sizeof(stove),
    .fields = FIELDS(FIELD(stove, due, FIELD_TIMER, .timer = &stove_timer)),
};

static const upkeep_def *upkeep_of(const world *w, const building *b)
{
    return b ? ((const upkeep_keys *)rules_def(w->rules, &upkeep_section, b->type))->upkeep : NULL;
}

static bool wants_upkeep(const world *w, const building *b, const upkeep_def *def)
{
    return building_is_in_use(w, b) && conditions_hold(w, &b->head, def->when, NULL);
}

static void feed(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const upkeep_def *def = upkeep_of(w, b);
    if (!def) {
        return;
    }
    bool was_fed = status_holds(w, id, def->status);
    bool fed = wants_upkeep(w, b, def) && stock_consume(w, id, def->goods, 1) == 1;
    status_set(w, id, def->status, fed ? STATUS_FOREVER : 0);
    // Uneven waits keep the buildings of a town out of step with each other.
    dice d = world_dice(w, id, "upkeep");
    int32_t uneven = dice_between(&d, def->hours / 2, def->hours + def->hours / 2);
    timer_start(w, &stove_timer, id, fed && was_fed ? def->hours : fed ? uneven : uneven / 2);
}

static const timer stove_timer = {.wake = feed};

static void light_soon(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    const upkeep_def *def = upkeep_of(w, b);
    if (def && !status_holds(w, b->id, def->status) && stock_unclaimed(w, b->id, def->goods) > 0 &&
        wants_upkeep(w, b, def)) {
        timer_start(w, &stove_timer, b->id, 1);
    }
}

static void tend_soon(world *w, entity_id id)
{
    if (upkeep_of(w, building_get(w, id))) {
        timer_start(w, &stove_timer, id, 1);
    }
}

static void hear_building_changed(world *w, const notice *n)
{
    tend_soon(w, n->subject);
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        tend_soon(w, id);
    }
}

const mechanism upkeep_mechanism = {
    .sections = LIST(section, &upkeep_section),
    .tables = LIST(table, &stove_table),
    .listeners = LISTENERS({&topic_stock_changed, light_soon},
                           {&topic_building_changed, hear_building_changed},
                           {&topic_content_changed, hear_content_changed}),
};
