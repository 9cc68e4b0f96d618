// Incidents: spells of good or ill fortune that are foretold, and that give the town a status. What
// that does is up to content. They come one at a time, at a pace that follows the town's state.
#include "town/chronicle/chronicle.h"

#include "base/json_writer.h"
#include "world/clock.h"
#include "world/creature.h"
#include "world/marks.h"

typedef struct incident_def {
    int32_t turned_on_by, status;
    condition_list when; // asked of the town; one that is due waits for it
    span every_hours;
    modifier_list pace_modifiers;
    int32_t warning_hours, hours, calm_hours;
} incident_def;

static const section incident_section = {
    .name = "incidents",
    .noun = "incident",
    .shape = SHAPE(
        incident_def,
        KEY_AS("switch", incident_def, turned_on_by, KEY_NAME, .section = &switch_section),
        KEY(incident_def, status, KEY_NAME, .section = &status_section, .required = true),
        KEY_CONDITIONS(incident_def, when),
        KEY(incident_def, every_hours, KEY_SPAN, .in_hours = true, .max = 50000, .required = true),
        KEY_MODIFIERS(incident_def, pace_modifiers),
        KEY(incident_def, warning_hours, KEY_HOURS, .max = 10000, .fallback = 72000),
        KEY(incident_def, hours, KEY_HOURS, .min = 1, .max = 10000, .required = true),
        KEY(incident_def, calm_hours, KEY_HOURS, .max = 10000)),
};

// Saved, so the numbers never change.
enum {
    INCIDENT_QUIET,
    INCIDENT_COMING,
    INCIDENT_HERE,
    INCIDENT_CALM,
};

typedef struct incident {
    int32_t stage;
    int32_t until;  // the end of any stage but the quiet one
    int32_t waited; // ticks of quiet, at its pace
    int32_t count;  // that have come
} incident;

static const table incident_table = {
    .name = "incidents",
    .on = ON(TOWN),
    .keyed_by = &incident_section,
    .size = sizeof(incident),
    .fields = FIELDS(FIELD(incident, stage, FIELD_NUMBER, .max = INCIDENT_CALM),
                     FIELD(incident, until, FIELD_TICK),
                     FIELD(incident, waited, FIELD_NUMBER, .max = TICK_LIMIT),
                     FIELD(incident, count, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static incident *incident_of(const world *w, int32_t name)
{
    return (incident *)part_of(w, &incident_table, TOWN_ID) + name;
}

static void enter_stage(world *w, int32_t name, int32_t stage, int32_t ticks, const char *type)
{
    incident *state = incident_of(w, name);
    *state = (incident){stage, tick_after(w, ticks), 0, state->count};
    world_emit(w, (thorp_event){.type = type,
                                .name = rules_name(w->rules, &incident_section, name),
                                .amount = ticks / ticks_per_hour(w)});
}

static void go_on(world *w, int32_t name)
{
    const incident_def *def = rules_def(w->rules, &incident_section, name);
    incident *state = incident_of(w, name);
    if (state->stage == INCIDENT_COMING && state->until <= w->tick) {
        state->count = min_i32(state->count + 1, NUMBER_LIMIT);
        status_set(w, TOWN_ID, def->status, def->hours);
        enter_stage(w, name, INCIDENT_HERE, def->hours, "incident");
    }
    if (state->stage == INCIDENT_HERE && state->until <= w->tick) {
        enter_stage(w, name, INCIDENT_CALM, def->calm_hours, "incident_over");
    }
    if (state->stage == INCIDENT_CALM && state->until <= w->tick) {
        *state = (incident){.count = state->count};
    }
}

// The ticks by which a quiet one is past its time; negative if it is not yet due, or must wait.
static int32_t wait_an_hour(world *w, int32_t name)
{
    const incident_def *def = rules_def(w->rules, &incident_section, name);
    const entity *town = entity_get(w, TOWN_ID);
    incident *state = incident_of(w, name);
    if (state->stage != INCIDENT_QUIET || !switch_is_on(w, def->turned_on_by)) {
        return -1;
    }
    int64_t passed =
        (int64_t)ticks_per_hour(w) * modifiers_percent(w, town, def->pace_modifiers) / 100;
    state->waited = clamp_i32(state->waited + passed, 0, TICK_LIMIT);
    dice d = {.key = hash_mix(hash_word(w->seed, rules_name(w->rules, &incident_section, name)),
                              (uint64_t)state->count)};
    int32_t overdue = state->waited - dice_between(&d, def->every_hours.low, def->every_hours.high);
    return overdue >= 0 && conditions_hold(w, town, def->when, NULL) ? overdue : -1;
}

static void review_all(world *w, const notice *n)
{
    (void)n;
    bool is_free = w->tick > 0 && population_of(w) > 0;
    int32_t next = 0;
    int32_t longest = -1;
    for (int32_t name = 1; name <= rules_count(w->rules, &incident_section); name++) {
        go_on(w, name);
        is_free = is_free && incident_of(w, name)->stage == INCIDENT_QUIET;
        int32_t overdue = wait_an_hour(w, name);
        next = overdue > longest ? name : next;
        longest = max_i32(longest, overdue);
    }
    if (is_free && next) {
        const incident_def *def = rules_def(w->rules, &incident_section, next);
        enter_stage(w, next, INCIDENT_COMING, def->warning_hours, "incident_coming");
        go_on(w, next);
    }
}

void incidents_write(const world *w, text *out)
{
    json_open_object(out, "incidents");
    for (int32_t name = 1; name <= rules_count(w->rules, &incident_section); name++) {
        const incident *state = incident_of(w, name);
        if (state->stage == INCIDENT_COMING || state->stage == INCIDENT_HERE) {
            json_open_object(out, rules_name(w->rules, &incident_section, name));
            json_write_string(out, "stage", state->stage == INCIDENT_COMING ? "coming" : "here");
            json_write_integer(out, "hours_left",
                               divide_up(max_i32(state->until - w->tick, 0), ticks_per_hour(w)));
            json_close_object(out);
        }
    }
    json_close_object(out);
    json_open_object(out, "incident_counts");
    for (int32_t name = 1; name <= rules_count(w->rules, &incident_section); name++) {
        json_write_integer(out, rules_name(w->rules, &incident_section, name),
                           incident_of(w, name)->count);
    }
    json_close_object(out);
}

const mechanism incident_mechanism = {
    .sections = LIST(section, &incident_section),
    .tables = LIST(table, &incident_table),
    .listeners = LISTENERS({&topic_hour, review_all}),
    .summarise = incidents_write,
};
