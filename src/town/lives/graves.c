// Graves and grief: the dead are buried where there is room, and their family mourns.
#include "base/json_writer.h"
#include "town/lives/lives.h"

typedef struct mourning_def {
    int32_t radius; // within which a grave is sought
    const life_effects *buried, *unburied;
} mourning_def;

typedef struct mourning_keys {
    const mourning_def *mourning;
} mourning_keys;

static const section mourning_section = {
    .extends = &kind_section,
    .shape = SHAPE(mourning_keys, KEY(mourning_keys, mourning, KEY_OBJECT,
                                      .shape = SHAPE(mourning_def,
                                                     KEY(mourning_def, radius, KEY_NUMBER, .min = 1,
                                                         .max = 8192, .fallback = 150),
                                                     KEY_EFFECTS(mourning_def, buried),
                                                     KEY_EFFECTS(mourning_def, unburied)))),
};

typedef struct graveyard_def {
    int32_t graves;
    int32_t grave_hours; // between one grave's coming free and the next one's; 0 for never
} graveyard_def;

static const section graveyard_section = {
    .extends = &building_section,
    .shape = SHAPE(graveyard_def, KEY(graveyard_def, graves, KEY_NUMBER),
                   KEY(graveyard_def, grave_hours, KEY_HOURS, .max = 10000)),
};

static const channel grave_channel = {.name = "free graves"};

typedef struct graveyard {
    int32_t filled, frees_at;
} graveyard;

static const timer grave_timer;

static const table graveyard_table = {
    .name = "graveyard",
    .on = ON(BUILDING),
    .size = sizeof(graveyard),
    .fields = FIELDS(FIELD(graveyard, filled, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(graveyard, frees_at, FIELD_TIMER, .timer = &grave_timer)),
};

// NULL unless it is a building with graves.
static const graveyard_def *graveyard_def_of(const world *w, entity_id id)
{
    const building *b = building_get(w, id);
    const graveyard_def *def = b ? rules_def(w->rules, &graveyard_section, b->type) : NULL;
    return def && def->graves > 0 ? def : NULL;
}

static graveyard *graveyard_of(const world *w, entity_id id)
{
    return part_of(w, &graveyard_table, id);
}

static void list_graveyard(world *w, entity_id id)
{
    const graveyard_def *def = graveyard_def_of(w, id);
    if (def) {
        const building *b = building_get(w, id);
        index_put(w, &grave_channel, 0, id, b->entrance,
                  building_works(b) && graveyard_of(w, id)->filled < def->graves);
    }
}

static void change_graves(world *w, entity_id id, int32_t change)
{
    const graveyard_def *def = graveyard_def_of(w, id);
    graveyard *yard = graveyard_of(w, id);
    yard->filled = max_i32(yard->filled + change, 0);
    if (def && def->grave_hours && yard->filled > 0 && !yard->frees_at) {
        timer_start(w, &grave_timer, id, def->grave_hours);
    }
    list_graveyard(w, id);
}

static void free_grave(world *w, entity_id id)
{
    change_graves(w, id, -1);
}

static const timer grave_timer = {.wake = free_grave};

static void mourn(world *w, const creature *dead, entity_id id, const life_effects *grief)
{
    creature *c = person_get(w, id);
    if (c && c != dead) {
        person_affect(w, c, grief);
    }
}

// Housemates, and the partner and parents wherever they live.
static void spread_grief(world *w, const creature *dead, const life_effects *grief)
{
    const person *p = person_of(w, dead);
    const entity_id kin[] = {p->partner, p->ancestors[ANCESTOR_MOTHER],
                             p->ancestors[ANCESTOR_FATHER]};
    FOR_EACH_LINKED(w, &residents_relation, dead->home, id) {
        mourn(w, dead, id, grief);
    }
    for (int32_t i = 0; i < COUNT_OF(kin); i++) {
        const creature *c = creature_get(w, kin[i]);
        if (c && (!c->home || c->home != dead->home)) {
            mourn(w, dead, c->id, grief);
        }
    }
}

static void hear_dying(world *w, const notice *n)
{
    const creature *c = person_get(w, n->subject);
    const mourning_def *def =
        c ? ((const mourning_keys *)rules_def(w->rules, &mourning_section, c->kind))->mourning
          : NULL;
    seeker s;
    if (!def || !seeker_from(w, c, c->home, &s)) {
        return;
    }
    entity_id yard = search_nearest(&s, &(search){&grave_channel, .radius = def->radius});
    if (yard) {
        change_graves(w, yard, 1);
        person_emit(w, c, "buried", yard);
    }
    spread_grief(w, c, yard ? def->buried : def->unburied);
}

static void hear_building(world *w, const notice *n)
{
    list_graveyard(w, n->subject);
}

static bool restore_graveyards(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_graveyard(w, id);
    }
    return true;
}

static void describe_graveyard(const world *w, entity_id id, text *out)
{
    if (graveyard_def_of(w, id)) {
        json_write_integer(out, "graves_filled", graveyard_of(w, id)->filled);
    }
}

static void present_graveyard(const world *w, thorp_entity *out)
{
    if (graveyard_def_of(w, out->id)) {
        out->graves = graveyard_of(w, out->id)->filled;
    }
}

const mechanism grave_mechanism = {
    .sections = LIST(section, &mourning_section, &graveyard_section),
    .tables = LIST(table, &graveyard_table),
    .channels = LIST(channel, &grave_channel),
    .listeners = LISTENERS({&topic_dying, hear_dying}, {&topic_building_changed, hear_building},
                           {&topic_removing, hear_building}),
    .restore = restore_graveyards,
    .describe = describe_graveyard,
    .present = present_graveyard,
};
