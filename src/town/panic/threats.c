// Who is hostile to whom, and the fear that a threat leaves.
#include "town/panic/panic.h"

#include "kernel/labels.h"
#include "mind/mind.h"
#include "world/building.h"
#include "world/items.h"
#include "world/sheet.h"

const topic topic_threat_seen = {"threat seen"};

typedef struct panic_def {
    int32_t radius, hours;
    condition_list unless; // if there are any
} panic_def;

typedef struct nerves_def {
    name_list hostile_to;
    const panic_def *panic;
} nerves_def;

static const section nerves_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        nerves_def, KEY(nerves_def, hostile_to, KEY_NAMES, .section = &kind_section),
        KEY(nerves_def, panic, KEY_OBJECT,
            .shape = SHAPE(panic_def,
                           KEY(panic_def, radius, KEY_NUMBER, .min = 1, .max = 64, .fallback = 5),
                           KEY(panic_def, hours, KEY_HOURS, .max = 1000, .fallback = 320),
                           KEY_CONDITIONS(panic_def, unless)))),
};

typedef struct faction_def {
    int32_t number;
    name_list hostile_to;
} faction_def;

static const section faction_section = {
    .name = "factions",
    .noun = "faction",
    .shape = SHAPE(faction_def,
                   KEY(faction_def, number, KEY_NUMBER, .max = FACTION_COUNT - 1, .required = true),
                   KEY(faction_def, hostile_to, KEY_NAMES, .section = &faction_section)),
};

static const table fear_table = {
    .name = "fear",
    .on = ON(CREATURE),
    .size = sizeof(fear),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(fear, threat, FIELD_ID), FIELD(fear, from, FIELD_CELL),
                     FIELD(fear, until, FIELD_TICK),
                     FIELD(fear, looks, FIELD_TIMER, .timer = &look_timer),
                     FIELD(fear, has_arrived, FIELD_BOOL)),
};

fear *fear_of(const world *w, const creature *c)
{
    return creature_part(w, &fear_table, c);
}

static const nerves_def *nerves_of(const world *w, int32_t kind)
{
    return rules_def(w->rules, &nerves_section, kind);
}

int32_t panic_reach(const world *w, int32_t kind)
{
    const panic_def *panic = nerves_of(w, kind)->panic;
    return panic ? panic->radius * STRAIGHT_STEP : 0;
}

bool creature_is_sheltered(const world *w, const creature *c)
{
    const building *b = building_get(w, c->inside);
    return b && !building_def_of(w, b->type)->walkable && building_def_of(w, b->type)->shelters;
}

static bool factions_clash(const world *w, int32_t aggressor, int32_t victim)
{
    for (int32_t i = rules_count(w->rules, &faction_section); i > 0; i--) {
        const faction_def *def = rules_def(w->rules, &faction_section, i);
        bool meant = aggressor == ANY_FACTION || def->number == aggressor;
        for (int32_t k = 0; meant && k < def->hostile_to.count; k++) {
            const faction_def *foe =
                rules_def(w->rules, &faction_section, def->hostile_to.items[k]);
            if (victim == ANY_FACTION || foe->number == victim) {
                return true;
            }
        }
    }
    return false;
}

bool camps_clash(const world *w, camp threat, camp victim)
{
    return name_list_has(nerves_of(w, threat.kind)->hostile_to, victim.kind) ||
           factions_clash(w, threat.faction, victim.faction);
}

bool is_hostile(const world *w, camp threat, camp victim)
{
    return panic_reach(w, victim.kind) && camps_clash(w, threat, victim);
}

bool creature_stands_ground(const world *w, const creature *c)
{
    const panic_def *panic = nerves_of(w, c->kind)->panic;
    return !panic || creature_is_drafted(w, c) ||
           (panic->unless.count && conditions_hold(w, &c->head, panic->unless, NULL));
}

bool creature_is_threat(const world *w, const creature *c)
{
    return (nerves_of(w, c->kind)->hostile_to.count > 0 ||
            factions_clash(w, c->faction, ANY_FACTION)) &&
           !creature_is_downed(w, c);
}

void frighten(world *w, creature *c, entity_id threat)
{
    world_announce(w, &topic_threat_seen, (notice){.subject = c->id, .other = threat});
    if (creature_stands_ground(w, c)) {
        return;
    }
    cell at = entity_position(w, c->id);
    cell from = entity_position(w, threat);
    fear *f = creature_part(w, &fear_table, c);
    bool afraid = f->until > w->tick;
    // It outlasts the wait for the next look, so that a threat that stays gives one long panic.
    f->until = tick_after(w, max_i32(nerves_of(w, c->kind)->panic->hours, LOOK_TICKS + 1));
    bool has_nearer = afraid && f->threat != threat && creature_get(w, f->threat) &&
                      cell_distance(at, entity_position(w, f->threat)) <= cell_distance(at, from);
    if (!has_nearer) {
        bool turns = afraid && flight_heading(f->from, at) != flight_heading(from, at);
        f->threat = threat;
        f->from = from;
        c->scare = creature_is_townsfolk(w, c) ? (scare){from, panic_reach(w, c->kind), w->tick}
                                               : c->scare;
        if (turns) {
            flight_turn(w, c);
        }
    }
    mind_reconsider(w, c);
}

static bool is_afraid(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)c;
    const creature *who = creature_get(w, subject->id);
    const fear *f = who ? fear_of(w, who) : NULL;
    if (!f || f->until <= w->tick) {
        return REFUSE(why, WHY_NO_THREAT);
    }
    SAY(why, WHY_SAW_A_THREAT, f->from);
    return true;
}

static const condition_kind afraid_condition = {
    .name = "AFRAID", .shape = &empty_shape, .holds = is_afraid};

static void describe_fear(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (c && fear_of(w, c)->until > w->tick) {
        label_write(w, out, "afraid_of", fear_of(w, c)->threat);
    }
}

const mechanism threat_mechanism = {
    .sections = LIST(section, &nerves_section, &faction_section),
    .tables = LIST(table, &fear_table),
    .conditions = LIST(condition_kind, &afraid_condition),
    .describe = describe_fear,
};
