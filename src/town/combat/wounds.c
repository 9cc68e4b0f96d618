// Wounds: they bleed, heal, and down or kill. Only the wounded are looked at, four times an hour.
#include "town/combat/combat.h"

#include "base/json_writer.h"
#include "town/panic/panic.h"

enum {
    MOST_WOUNDS = 6, // any more deepen the lightest
    PULSES_PER_HOUR = 4,
    MOST_HARM = 2 * MOST_HEALTH * HARM_POINT,
    BLOOD_PERCENT_PER_HOUR = 2, // of full health, regained once nothing bleeds
    BED_PERCENT = 200,          // of healing
    MOST_TENDED = 10000,
};

const topic topic_body_changed = {"body changed"};

typedef struct wound_def {
    int32_t cause, status;
    int32_t bleed_percent; // of its harm, an hour
    int32_t bleed_hours;
    int32_t heals; // an hour
    int32_t tended_percent;
} wound_def;

const section wound_section = {
    .name = "wounds",
    .noun = "wound",
    .shape = SHAPE(
        wound_def, KEY(wound_def, cause, KEY_NAME, .section = &cause_section, .required = true),
        KEY(wound_def, status, KEY_NAME, .section = &status_section),
        KEY(wound_def, bleed_percent, KEY_NUMBER, .max = 1000),
        KEY(wound_def, bleed_hours, KEY_HOURS, .max = 10000, .fallback = 8000),
        KEY(wound_def, heals, KEY_NUMBER, .max = MOST_HEALTH, .scale = HARM_POINT,
            .fallback = HARM_POINT / 4),
        KEY(wound_def, tended_percent, KEY_NUMBER, .min = 100, .max = 1000, .fallback = 200)),
};

typedef struct wound {
    int32_t kind, part;
    int32_t harm; // 0 for none
    int32_t bleeds_until;
    int32_t tended; // the percent at which it heals, or 0
} wound;

typedef struct injuries {
    wound wounds[MOST_WOUNDS];
    int32_t blood_lost;
    int32_t pulse;
} injuries;

static const timer pulse_timer;

static const table injury_table = {
    .name = "injuries",
    .on = ON(SHEET),
    .size = sizeof(injuries),
    .fields = FIELDS(
        FIELD_ARRAY(injuries, wounds, FIELD_RECORD,
                    .fields = FIELDS(FIELD(wound, kind, FIELD_NAME, .section = &wound_section),
                                     FIELD(wound, part, FIELD_NAME, .section = &body_part_section),
                                     FIELD(wound, harm, FIELD_NUMBER, .max = MOST_HARM),
                                     FIELD(wound, bleeds_until, FIELD_TICK),
                                     FIELD(wound, tended, FIELD_NUMBER, .max = MOST_TENDED))),
        FIELD(injuries, blood_lost, FIELD_NUMBER, .max = MOST_HARM),
        FIELD(injuries, pulse, FIELD_TIMER, .timer = &pulse_timer)),
};

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here
#define FOR_EACH_WOUND(all, each)                                                                  \
    for (wound *each = (all) ? (all)->wounds : NULL; each && each < (all)->wounds + MOST_WOUNDS;   \
         each++)                                                                                   \
        if (each->harm > 0)
// NOLINTEND(bugprone-macro-parentheses)

static injuries *injuries_of(const world *w, const creature *c)
{
    return sheet_part(w, &injury_table, c->id);
}

static const wound_def *wound_def_of(const world *w, const wound *hurt)
{
    return rules_def(w->rules, &wound_section, hurt->kind);
}

static int32_t harm_of(injuries *all)
{
    int32_t harm = all ? all->blood_lost : 0;
    FOR_EACH_WOUND(all, each)
    {
        harm += each->harm;
    }
    return harm;
}

// In thousandths of its full health, and 0 only once none is left.
static int32_t health_of(const world *w, const creature *c)
{
    const body_def *def = body_def_of(w->rules, c->kind);
    int64_t left = def ? max_i32(def->health - harm_of(injuries_of(w, c)), 0) : 0;
    return def ? (int32_t)divide_up(left * 1000, def->health) : 1000;
}

bool wounds_bleed(const world *w, const creature *c)
{
    injuries *all = injuries_of(w, c);
    bool bleeds = false;
    FOR_EACH_WOUND(all, each)
    {
        bleeds |= each->bleeds_until > w->tick;
    }
    return bleeds;
}

bool wounds_are_untended(const world *w, const creature *c)
{
    injuries *all = injuries_of(w, c);
    bool untended = false;
    FOR_EACH_WOUND(all, each)
    {
        untended |= !each->tended;
    }
    return untended;
}

static void set_statuses(world *w, const creature *c, const wound *hurt, int32_t ticks)
{
    const body_part_def *part = rules_def(w->rules, &body_part_section, hurt->part);
    status_set(w, c->id, wound_def_of(w, hurt)->status, ticks);
    status_set(w, c->id, part->status, ticks);
}

static int32_t cause_of_death(const world *w, injuries *all)
{
    const wound *worst = all->wounds;
    FOR_EACH_WOUND(all, each)
    {
        worst = each->harm > worst->harm ? each : worst;
    }
    return wound_def_of(w, worst)->cause;
}

static void set_downed(world *w, creature *c, sheet *page, bool downed)
{
    page->downed = downed;
    page->drafted = false;
    fear_of(w, c)->until = 0;
    disengage(w, c);
    mind_interrupt(w, c);
    lookout_join(w, c);
    body_emit(w, c, downed ? "downed" : "got_up", 0);
}

// Draws the consequences of a change in its wounds.
static void take_stock(world *w, creature *c)
{
    const body_def *def = body_def_of(w->rules, c->kind);
    sheet *page = sheet_of(w, c->id);
    injuries *all = part_of(w, &injury_table, page->id);
    int32_t health = health_of(w, c);
    if (health == 0) {
        creature_die(w, c, cause_of_death(w, all));
        return;
    }
    bool downed = def && (page->downed ? health < def->rises_percent * 10
                                       : health <= def->downed_percent * 10);
    if (downed != page->downed) {
        set_downed(w, c, page, downed);
    }
    FOR_EACH_WOUND(all, each)
    {
        set_statuses(w, c, each, STATUS_FOREVER);
    }
    if (harm_of(all) > 0 && !all->pulse) {
        timer_start(w, &pulse_timer, page->id, ticks_per_hour(w) / PULSES_PER_HOUR);
    }
    world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
    world_announce(w, &topic_body_changed, (notice){.subject = c->id});
}

// One of the same kind in the same part, or else a free place, or else the lightest.
static wound *place_for(injuries *all, int32_t kind, int32_t part)
{
    wound *lightest = all->wounds;
    for (wound *each = all->wounds; each < all->wounds + MOST_WOUNDS; each++) {
        if (each->harm > 0 && each->kind == kind && each->part == part) {
            return each;
        }
        lightest = each->harm < lightest->harm ? each : lightest;
    }
    return lightest;
}

void wound_inflict(world *w, creature *c, int32_t kind, int32_t part, int32_t harm)
{
    injuries *all = harm > 0 ? sheet_edit(w, &injury_table, c) : NULL;
    if (!all) {
        return;
    }
    wound *hurt = place_for(all, kind, part);
    if (hurt->harm == 0) {
        *hurt = (wound){.kind = kind, .part = part};
    }
    const wound_def *def = wound_def_of(w, hurt);
    hurt->harm = clamp_i32((int64_t)hurt->harm + harm, 0, MOST_HARM);
    hurt->bleeds_until = def->bleed_percent ? tick_after(w, def->bleed_hours) : 0;
    hurt->tended = 0;
    take_stock(w, c);
}

void wounds_tend(world *w, creature *c, int32_t percent)
{
    injuries *all = injuries_of(w, c);
    FOR_EACH_WOUND(all, each)
    {
        int32_t rate = clamp_i32((int64_t)wound_def_of(w, each)->tended_percent * percent / 100,
                                 100, MOST_TENDED);
        each->tended = max_i32(each->tended, rate);
        each->bleeds_until = 0;
    }
    world_announce(w, &topic_body_changed, (notice){.subject = c->id});
}

static void pulse(world *w, entity_id id)
{
    creature *c = sheet_creature(w, id);
    const body_def *body = body_def_of(w->rules, c->kind);
    injuries *all = part_of(w, &injury_table, id);
    int64_t rest = patient_is_in_bed(w, c) ? BED_PERCENT : 100;
    int64_t bled = 0;
    FOR_EACH_WOUND(all, each)
    {
        const wound_def *def = wound_def_of(w, each);
        int64_t healed =
            divide_up(def->heals * rest * max_i32(each->tended, 100) / 10000, PULSES_PER_HOUR);
        if (body && each->bleeds_until > w->tick) {
            bled += (int64_t)each->harm * def->bleed_percent / 100 / PULSES_PER_HOUR;
        } else if (body && healed < each->harm) {
            each->harm -= (int32_t)healed;
        } else {
            set_statuses(w, c, each, 0);
            *each = (wound){0};
        }
    }
    int64_t regained =
        body ? body->health * rest * BLOOD_PERCENT_PER_HOUR / 10000 / PULSES_PER_HOUR : MOST_HARM;
    all->blood_lost = clamp_i32(all->blood_lost + (bled ? bled : -regained), 0, MOST_HARM);
    take_stock(w, c);
}

static const timer pulse_timer = {.wake = pulse};

typedef struct wound_args {
    target target;
    int32_t wound, part, damage;
} wound_args;

static bool check_wound(const world *w, const void *args, reasons *why)
{
    return body_check_target(w, ((const wound_args *)args)->target, why);
}

static entity_id run_wound(world *w, const void *args)
{
    const wound_args *given = args;
    wound_inflict(w, creature_get(w, given->target.id), given->wound, given->part, given->damage);
    return 0;
}

static const command_kind wound_command = {
    .name = "wound",
    .shape = SHAPE(wound_args, KEY_TARGET(wound_args, target, true),
                   KEY(wound_args, wound, KEY_NAME, .section = &wound_section, .required = true),
                   KEY(wound_args, part, KEY_NAME, .section = &body_part_section),
                   KEY(wound_args, damage, KEY_NUMBER, .max = MOST_HEALTH, .scale = HARM_POINT,
                       .required = true)),
    .check = check_wound,
    .run = run_wound,
};

typedef struct health_question {
    int32_t how, value;
} health_question;

static bool health_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const health_question *q = c->parameters;
    const creature *who = creature_get(w, subject->id);
    return compare_and_say(WHY_BODY_HEALTH, NULL, who ? health_of(w, who) : 1000, q->how, q->value,
                           10, why);
}

static const condition_kind health_condition = {
    .name = "BODY_HEALTH",
    .shape =
        SHAPE(health_question, KEY_OPERATOR(health_question, how),
              KEY(health_question, value, KEY_NUMBER, .max = 100, .scale = 10, .required = true)),
    .holds = health_compares,
};

static bool is_bleeding(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)c;
    const creature *who = creature_get(w, subject->id);
    bool bleeds = who && wounds_bleed(w, who);
    SAY(why, bleeds ? WHY_BLEEDING : WHY_NOT_BLEEDING);
    return bleeds;
}

static const condition_kind bleeding_condition = {
    .name = "BLEEDING", .shape = &empty_shape, .holds = is_bleeding};

static void describe_wounds(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (!c || !body_def_of(w->rules, c->kind)) {
        return;
    }
    injuries *all = injuries_of(w, c);
    json_write_decimal(out, "health", health_of(w, c), 10);
    json_write_bool(out, "downed", creature_is_downed(w, c));
    json_write_decimal(out, "blood_lost", all ? all->blood_lost : 0, HARM_POINT);
    json_open_array(out, "wounds");
    FOR_EACH_WOUND(all, each)
    {
        json_open_object(out, NULL);
        json_write_string(out, "wound", rules_name(w->rules, &wound_section, each->kind));
        json_write_string(out, "part", rules_name(w->rules, &body_part_section, each->part));
        json_write_decimal(out, "damage", each->harm, HARM_POINT);
        json_write_bool(out, "bleeding", each->bleeds_until > w->tick);
        json_write_bool(out, "tended", each->tended != 0);
        json_close_object(out);
    }
    json_close_array(out);
}

static void present_wounds(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    if (c && body_def_of(w->rules, c->kind)) {
        out->health = max_i32(health_of(w, c), 1);
        out->downed = creature_is_downed(w, c);
    }
}

static bool restore_wounds(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        const creature *c = sheet_creature(w, id);
        injuries *all = part_of(w, &injury_table, id);
        bool downed = creature_is_downed(w, c);
        const char *flaw = (downed || harm_of(all) > 0) && !all->pulse
                               ? "has wounds that will never heal"
                           : downed && creature_is_drafted(w, c) ? "is both downed and drafted"
                                                                 : NULL;
        if (flaw) {
            text_format(problem, "creature %lld %s", (long long)c->id, flaw);
            return false;
        }
    }
    return true;
}

const mechanism wound_mechanism = {
    .sections = LIST(section, &wound_section),
    .tables = LIST(table, &injury_table),
    .commands = LIST(command_kind, &wound_command),
    .conditions = LIST(condition_kind, &health_condition, &bleeding_condition),
    .restore = restore_wounds,
    .describe = describe_wounds,
    .present = present_wounds,
};
