// Warnings, which come and go. They are looked at on the hour.
#include "town/chronicle/chronicle.h"

#include "base/json_writer.h"
#include "reasons/telling.h"
#include "world/clock.h"
#include "world/creature.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    USE_UNIT = 1000,
    USE_MEMORY_HOURS = 48,
    // A warning is lifted only with this much to spare, so that it does not flicker.
    RELIEF_PERCENT = 125,
};

typedef struct warning_def {
    const char *text;
    condition_list when; // asked of the town
    int32_t hours;       // for which the stock must last at the present use
    int32_t goods, per_person;
} warning_def;

static const section warning_section = {
    .name = "warnings",
    .noun = "warning",
    .shape =
        SHAPE(warning_def, KEY(warning_def, text, KEY_TEXT, .required = true),
              KEY_CONDITIONS(warning_def, when), KEY(warning_def, hours, KEY_HOURS, .max = 50000),
              KEY(warning_def, goods, KEY_NAME, .section = &item_section),
              KEY(warning_def, per_person, KEY_NUMBER, .max = 100000, .scale = USE_UNIT)),
};

typedef struct warning {
    int64_t consumed; // the ledger's total + 1 at the last look, or 0 before the first
    int64_t use;      // a running mean, in USE_UNITs per hour
    int64_t unusable; // of what the town holds, at the last look
    int32_t since;
    bool raised;
} warning;

static const table warning_table = {
    .name = "warnings",
    .on = ON(TOWN),
    .keyed_by = &warning_section,
    .size = sizeof(warning),
    .fields = FIELDS(FIELD(warning, consumed, FIELD_NUMBER, .max = INT64_MAX),
                     FIELD(warning, use, FIELD_NUMBER, .max = (int64_t)NUMBER_LIMIT * USE_UNIT),
                     FIELD(warning, unusable, FIELD_NUMBER, .max = TOTAL_LIMIT),
                     FIELD(warning, since, FIELD_TICK), FIELD(warning, raised, FIELD_BOOL)),
};

static void measure_use(const world *w, const warning_def *def, warning *state)
{
    int64_t consumed = ledger_total(w, def->goods, true) + 1;
    int64_t lately = state->consumed ? clamp_i32(consumed - state->consumed, 0, NUMBER_LIMIT) : 0;
    state->use = (state->use * (USE_MEMORY_HOURS - 1) + lately * USE_UNIT) / USE_MEMORY_HOURS;
    state->consumed = consumed;
}

static int64_t units_usable(const world *w, const warning_def *def, const warning *state)
{
    int64_t held = ledger_of(w)[def->goods].held;
    return held > state->unusable ? held - state->unusable : 0;
}

static bool runs_short(const world *w, const warning_def *def, const warning *state)
{
    int64_t by_use = state->use * (def->hours / ticks_per_hour(w));
    int64_t by_head = (int64_t)def->per_person * population_of(w);
    int64_t needed = divide_up(by_use > by_head ? by_use : by_head, USE_UNIT);
    return units_usable(w, def, state) < needed * (state->raised ? RELIEF_PERCENT : 100) / 100;
}

static void announce(world *w, const char *type, int32_t name)
{
    const warning_def *def = rules_def(w->rules, &warning_section, name);
    world_emit(w, (thorp_event){.type = type,
                                .name = rules_name(w->rules, &warning_section, name),
                                .detail = def->text});
}

static void review_warning(world *w, int32_t name)
{
    const warning_def *def = rules_def(w->rules, &warning_section, name);
    warning *state = (warning *)part_of(w, &warning_table, TOWN_ID) + name;
    if (def->goods) {
        measure_use(w, def, state);
        state->unusable = ledger_of(w)[def->goods].held - usable_in_town(w, def->goods);
    }
    bool raised = population_of(w) > 0 && (!def->goods || runs_short(w, def, state)) &&
                  conditions_hold(w, entity_get(w, TOWN_ID), def->when, NULL);
    if (raised != state->raised) {
        state->raised = raised;
        state->since = w->tick;
        announce(w, raised ? "warning" : "warning_lifted", name);
    }
}

static void review_all(world *w, const notice *n)
{
    (void)n;
    // Events from before the first step reach no host.
    if (w->tick == 0) {
        return;
    }
    for (int32_t name = 1; name <= rules_count(w->rules, &warning_section); name++) {
        review_warning(w, name);
    }
}

static void write_cause(const world *w, const warning_def *def, const warning *state, text *out)
{
    reasons why = reasons_begin(out->heap);
    if (def->goods) {
        SAY(&why, WHY_CAN_BE_USED, units_usable(w, def, state), item_name(w, def->goods),
            ledger_of(w)[def->goods].held);
    }
    for (int32_t i = 0; i < def->when.count; i++) {
        def->when.items[i].kind->holds(w, entity_get(w, TOWN_ID), &def->when.items[i], &why);
    }
    if (why.json.length) {
        reasons_write(w->rules, &why, "reason", out);
    }
}

static void write_warnings(const world *w, text *out)
{
    const warning *states = part_of(w, &warning_table, TOWN_ID);
    json_open_object(out, "warnings");
    for (int32_t name = 1; name <= rules_count(w->rules, &warning_section); name++) {
        const warning_def *def = rules_def(w->rules, &warning_section, name);
        json_open_object(out, rules_name(w->rules, &warning_section, name));
        json_write_bool(out, "raised", states[name].raised);
        if (states[name].raised) {
            json_write_string(out, "text", def->text);
            chronicle_write_date(w, out, states[name].since);
            write_cause(w, def, &states[name], out);
        }
        if (states[name].raised && def->goods && states[name].use > 0) {
            json_write_integer(out, "hours_left",
                               units_usable(w, def, &states[name]) * USE_UNIT / states[name].use);
        }
        json_close_object(out);
    }
    json_close_object(out);
}

static void write_unusable(const world *w, text *out)
{
    json_open_object(out, "unusable");
    for (int32_t goods = 1; goods <= rules_count(w->rules, &item_section); goods++) {
        int64_t held = ledger_of(w)[goods].held;
        int64_t unusable = held ? held - usable_as_committed(w, goods) : 0;
        if (unusable > 0) {
            json_write_integer(out, item_name(w, goods), unusable);
        }
    }
    json_close_object(out);
}

void chronicle_write(const world *w, text *out)
{
    event_log_write(w, out);
    statistics_write(w, out);
    write_warnings(w, out);
    achievements_write(w, out);
    incidents_write(w, out);
    write_unusable(w, out);
}

const mechanism warning_mechanism = {
    .sections = LIST(section, &warning_section),
    .tables = LIST(table, &warning_table),
    .listeners = LISTENERS({&topic_hour, review_all}),
    .summarise = write_warnings,
};
