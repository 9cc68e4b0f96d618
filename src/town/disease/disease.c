// Only the sick have a timer. At each cough they may infect those near them, until the illness
// ends in death or immunity.
#include "town/disease/disease.h"

#include "base/json_writer.h"
#include "town/hazard/hazard.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/items.h"
#include "world/walk.h"

typedef struct disease_def {
    name_list kinds; // empty for all townsfolk
    int32_t switch_name, status, cause;
    int32_t yearly_percent, spread_percent, death_percent; // as odds
    modifier_list yearly_modifiers;                        // asked of the town
    modifier_list catch_modifiers, death_modifiers;
    span hours;
    int32_t cough_hours, radius, immune_hours;
    int32_t treated_death_percent, treated_hours_percent; // of the odds, and of the time left
    condition_list catches_when;
} disease_def;

static const section disease_section = {
    .name = "diseases",
    .noun = "disease",
    .shape = SHAPE(
        disease_def, KEY(disease_def, kinds, KEY_NAMES, .section = &kind_section),
        KEY_AS("switch", disease_def, switch_name, KEY_NAME, .section = &switch_section),
        KEY(disease_def, status, KEY_NAME, .section = &status_section, .required = true),
        KEY(disease_def, cause, KEY_NAME, .section = &cause_section, .required = true),
        KEY_ODDS(disease_def, yearly_percent, .fallback = 0),
        KEY_ODDS(disease_def, spread_percent, .fallback = 0),
        KEY_ODDS(disease_def, death_percent, .fallback = 0),
        KEY_MODIFIERS(disease_def, yearly_modifiers), KEY_MODIFIERS(disease_def, catch_modifiers),
        KEY_MODIFIERS(disease_def, death_modifiers),
        KEY(disease_def, hours, KEY_SPAN, .in_hours = true, .max = 10000, .required = true),
        KEY(disease_def, cough_hours, KEY_HOURS, .max = 10000, .fallback = 4000),
        KEY(disease_def, radius, KEY_NUMBER, .max = 64, .fallback = 4),
        KEY_CONDITIONS(disease_def, catches_when),
        KEY(disease_def, immune_hours, KEY_HOURS, .max = 50000),
        KEY(disease_def, treated_death_percent, KEY_NUMBER, .max = 100, .fallback = 25),
        KEY(disease_def, treated_hours_percent, KEY_NUMBER, .max = 100, .fallback = 50)),
};

typedef struct ward_def {
    bool isolates;
} ward_def;

static const section ward_section = {.extends = &building_section,
                                     .shape = SHAPE(ward_def, KEY(ward_def, isolates, KEY_BOOL))};

typedef struct illness {
    int32_t disease;
    int32_t coughs; // timer
    int32_t until;  // the end of the illness, or after it that of the immunity
    bool treated;
} illness;

typedef struct caseload {
    int64_t cases, treated;
    int32_t sick;
} caseload;

static void cough(world *w, entity_id id);
static const timer cough_timer = {.wake = cough};

static const table illness_table = {
    .name = "illness",
    .on = ON(CREATURE),
    .size = sizeof(illness),
    .fields = FIELDS(FIELD(illness, disease, FIELD_NAME, .section = &disease_section),
                     FIELD(illness, coughs, FIELD_TIMER, .timer = &cough_timer),
                     FIELD(illness, until, FIELD_TICK), FIELD(illness, treated, FIELD_BOOL)),
};

static const table caseload_table = {
    .name = "caseloads",
    .on = ON(TOWN),
    .keyed_by = &disease_section,
    .size = sizeof(caseload),
    .fields = FIELDS(FIELD_TOTAL(caseload, cases), FIELD_TOTAL(caseload, treated),
                     FIELD(caseload, sick, FIELD_NUMBER, .derived = true)),
};

static illness *illness_of(const world *w, const creature *c)
{
    return creature_part(w, &illness_table, c);
}

static caseload *caseloads_of(const world *w)
{
    return part_of(w, &caseload_table, TOWN_ID);
}

static const disease_def *disease_def_of(const world *w, int32_t disease)
{
    return rules_def(w->rules, &disease_section, disease);
}

static void count_case(world *w, const creature *c, int32_t change)
{
    int32_t disease = illness_of(w, c)->disease;
    caseloads_of(w)[disease].sick += disease ? change : 0;
}

static bool can_catch(const world *w, const creature *c, int32_t disease, reasons *why)
{
    name_list kinds = disease_def_of(w, disease)->kinds;
    if (kinds.count ? !name_list_has(kinds, c->kind) : !creature_is_townsfolk(w, c)) {
        return REFUSE(why, WHY_IMMUNE, rules_name(w->rules, &kind_section, c->kind),
                      rules_name(w->rules, &disease_section, disease));
    }
    if (illness_of(w, c)->disease) {
        return REFUSE(why, WHY_ILL_ALREADY);
    }
    return true;
}

static void await_cough(world *w, const creature *c, dice *d)
{
    const illness *ill = illness_of(w, c);
    int32_t usual = disease_def_of(w, ill->disease)->cough_hours;
    int32_t wait = dice_between(d, usual / 2, usual + usual / 2);
    timer_start(w, &cough_timer, c->id, min_i32(wait, ill->until - w->tick));
}

static void report(world *w, const creature *c, const char *type, int32_t disease)
{
    world_emit(w, (thorp_event){.type = type,
                                .name = rules_name(w->rules, &disease_section, disease),
                                .subject = c->id,
                                .at = entity_position(w, c->id)});
}

static void infect(world *w, const creature *c, int32_t disease)
{
    const disease_def *def = disease_def_of(w, disease);
    dice d = world_dice(w, c->id, "illness");
    int32_t length = dice_between(&d, def->hours.low, def->hours.high);
    *illness_of(w, c) = (illness){disease, .until = tick_after(w, length)};
    await_cough(w, c, &d);
    if (caseloads_of(w)[disease].sick == 0) {
        report(w, c, "outbreak", disease);
    }
    caseloads_of(w)[disease].cases++;
    count_case(w, c, 1);
    report(w, c, "fell_ill", disease);
    status_set(w, c->id, def->status, STATUS_FOREVER);
}

static void expose(world *w, const creature *c, dice *d, int32_t disease, int32_t odds)
{
    if (can_catch(w, c, disease, NULL) && illness_of(w, c)->until <= w->tick &&
        conditions_hold(w, &c->head, disease_def_of(w, disease)->catches_when, NULL) &&
        odds_come_up(d, odds,
                     modifiers_percent(w, &c->head, disease_def_of(w, disease)->catch_modifiers))) {
        infect(w, c, disease);
    }
}

static bool is_isolated(const world *w, const creature *c)
{
    const building *b = building_get(w, c->inside);
    return b && ((const ward_def *)rules_def(w->rules, &ward_section, b->type))->isolates;
}

static void spread(world *w, const creature *c, dice *d)
{
    int32_t disease = illness_of(w, c)->disease;
    const disease_def *def = disease_def_of(w, disease);
    id_list near = {0};
    creatures_within(w, rect_grown(rect_of(entity_position(w, c->id)), def->radius), &near);
    for (int32_t i = 0; i < near.count; i++) {
        expose(w, creature_get(w, near.items[i]), d, disease, def->spread_percent);
    }
    heap_free(&w->heap, near.items);
}

static void end_illness(world *w, creature *c, dice *d)
{
    illness was = *illness_of(w, c);
    const disease_def *def = disease_def_of(w, was.disease);
    int64_t risk = (int64_t)modifiers_percent(w, &c->head, def->death_modifiers) *
                   (was.treated ? def->treated_death_percent : 100) / 100;
    if (odds_come_up(d, def->death_percent, risk)) {
        creature_die(w, c, def->cause);
        return;
    }
    count_case(w, c, -1);
    *illness_of(w, c) = (illness){.until = tick_after(w, def->immune_hours)};
    report(w, c, "recovered", was.disease);
    status_set(w, c->id, def->status, 0);
}

static void cough(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    dice d = world_dice(w, id, "cough");
    if (!illness_of(w, c)->disease) {
        return;
    }
    if (illness_of(w, c)->until <= w->tick) {
        end_illness(w, c, &d);
        return;
    }
    await_cough(w, c, &d);
    if (!is_isolated(w, c)) {
        spread(w, c, &d);
    }
}

bool disease_wants_treatment(const world *w, const creature *c)
{
    return illness_of(w, c)->disease && !illness_of(w, c)->treated;
}

void disease_treat(world *w, creature *c)
{
    illness *ill = illness_of(w, c);
    dice d = world_dice(w, c->id, "treatment");
    ill->treated = true;
    ill->until = tick_after(w, (int64_t)(ill->until - w->tick) *
                                   disease_def_of(w, ill->disease)->treated_hours_percent / 100);
    await_cough(w, c, &d);
    caseloads_of(w)[ill->disease].treated++;
    report(w, c, "treated", ill->disease);
}

static void fall_ill(world *w, entity_id id, dice *d, int32_t disease)
{
    expose(w, creature_get(w, id), d, disease, ODDS_CERTAIN);
}

static void start_by_chance(world *w, const notice *n)
{
    (void)n;
    dice d = world_dice(w, TOWN_ID, "disease");
    for (int32_t disease = 1; disease <= rules_count(w->rules, &disease_section); disease++) {
        const disease_def *def = disease_def_of(w, disease);
        if (switch_is_on(w, def->switch_name)) {
            int64_t percent = modifiers_percent(w, entity_get(w, TOWN_ID), def->yearly_modifiers);
            int32_t odds = clamp_i32(def->yearly_percent * percent / 100, 0, ODDS_CERTAIN);
            hazard_strike(w, ENTITY_CREATURE, odds, &d, fall_ill, disease);
        }
    }
}

static void close_case(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c) {
        count_case(w, c, -1);
    }
}

typedef struct infect_args {
    target target;
    int32_t disease;
} infect_args;

static bool check_infect(const world *w, const void *args, reasons *why)
{
    const infect_args *given = args;
    if (rules_count(w->rules, &disease_section) == 0) {
        return REFUSE(why, WHY_CONTENT_LACKS_SECTION, "diseases");
    }
    return target_check(w, given->target, ON(CREATURE), why) &&
           can_catch(w, creature_get(w, given->target.id), max_i32(given->disease, 1), why);
}

static entity_id run_infect(world *w, const void *args)
{
    const infect_args *given = args;
    infect(w, creature_get(w, given->target.id), max_i32(given->disease, 1));
    return 0;
}

static const command_kind infect_command = {
    .name = "infect",
    .shape = SHAPE(infect_args, KEY_TARGET(infect_args, target, true),
                   KEY(infect_args, disease, KEY_NAME, .section = &disease_section)),
    .check = check_infect,
    .run = run_infect,
};

static void describe_illness(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    const illness *ill = c ? illness_of(w, c) : NULL;
    if (ill && ill->disease) {
        json_open_object(out, "illness");
        json_write_string(out, "disease", rules_name(w->rules, &disease_section, ill->disease));
        json_write_bool(out, "treated", ill->treated);
        json_write_integer(out, "ends_at", ill->until);
        json_close_object(out);
    }
}

static void summarise_diseases(const world *w, text *out)
{
    json_open_object(out, "diseases");
    for (int32_t disease = 1; disease <= rules_count(w->rules, &disease_section); disease++) {
        const caseload *load = &caseloads_of(w)[disease];
        json_open_object(out, rules_name(w->rules, &disease_section, disease));
        json_write_integer(out, "sick", load->sick);
        json_write_integer(out, "cases", load->cases);
        json_write_integer(out, "treated", load->treated);
        json_close_object(out);
    }
    json_close_object(out);
}

static bool restore_cases(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        count_case(w, creature_get(w, id), 1);
    }
    return true;
}

const mechanism disease_mechanism = {
    .sections = LIST(section, &disease_section, &ward_section),
    .tables = LIST(table, &illness_table, &caseload_table),
    .commands = LIST(command_kind, &infect_command),
    .listeners = LISTENERS({&topic_hour, start_by_chance}, {&topic_removing, close_case}),
    .restore = restore_cases,
    .describe = describe_illness,
    .summarise = summarise_diseases,
};
