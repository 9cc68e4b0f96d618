// Achievements, which stay earned. They can unlock buildings and jobs, and be the aims whose last
// one wins the game. They are looked at on the hour.
#include "town/chronicle/chronicle.h"

#include "base/json_writer.h"
#include "reasons/telling.h"
#include "world/board.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/creature.h"
#include "world/items.h"

typedef struct achievement_def {
    const char *text;
    condition_list when; // asked of the town
    int32_t hours;       // for which they must hold
    int32_t turned_on_by;
    bool aim;
} achievement_def;

static const section achievement_section = {
    .name = "achievements",
    .noun = "achievement",
    .shape = SHAPE(
        achievement_def, KEY(achievement_def, text, KEY_TEXT, .required = true),
        KEY_CONDITIONS(achievement_def, when), KEY(achievement_def, hours, KEY_HOURS, .max = 50000),
        KEY_AS("switch", achievement_def, turned_on_by, KEY_NAME, .section = &switch_section),
        KEY(achievement_def, aim, KEY_BOOL)),
};

// The lock is on the building or job, so that a mod can delete that alone.
typedef struct lock_def {
    name_list unlocked_by;
} lock_def;

static const shape lock_shape = {
    .size = sizeof(lock_def),
    .keys =
        (const key[]){KEY(lock_def, unlocked_by, KEY_NAMES, .section = &achievement_section), {0}},
};
static const section building_locks = {.extends = &building_section, .shape = &lock_shape};
static const section job_locks = {.extends = &job_section, .shape = &lock_shape};

typedef struct achievement {
    int32_t since; // when it was earned, or else when its conditions began to hold
    bool holds, earned;
} achievement;

static const table achievement_table = {
    .name = "achievements",
    .on = ON(TOWN),
    .keyed_by = &achievement_section,
    .size = sizeof(achievement),
    .fields = FIELDS(FIELD(achievement, since, FIELD_TICK), FIELD(achievement, holds, FIELD_BOOL),
                     FIELD(achievement, earned, FIELD_BOOL)),
};

// Ticks, or 0 for not yet.
typedef struct ending {
    int32_t won_at, died_out_at;
} ending;

static const table ending_table = {
    .name = "ending",
    .on = ON(TOWN),
    .size = sizeof(ending),
    .fields = FIELDS(FIELD(ending, won_at, FIELD_TICK), FIELD(ending, died_out_at, FIELD_TICK)),
};

const topic topic_unlocked = {"unlocked"};

static int32_t achievement_count(const world *w)
{
    return rules_count(w->rules, &achievement_section);
}

// NULL while its switch is off.
static const achievement_def *in_play(const world *w, int32_t name)
{
    const achievement_def *def = rules_def(w->rules, &achievement_section, name);
    return switch_is_on(w, def->turned_on_by) ? def : NULL;
}

static achievement *achievement_of(const world *w, int32_t name)
{
    return (achievement *)part_of(w, &achievement_table, TOWN_ID) + name;
}

static name_list keys_of(const world *w, const section *s, int32_t thing)
{
    const lock_def *def =
        rules_def(w->rules, s == &job_section ? &job_locks : &building_locks, thing);
    return def->unlocked_by;
}

bool is_unlocked(const world *w, const section *s, int32_t thing, reasons *why)
{
    name_list keys = keys_of(w, s, thing);
    bool locked = false;
    for (int32_t i = 0; i < keys.count; i++) {
        if (in_play(w, keys.items[i]) && achievement_of(w, keys.items[i])->earned) {
            return true;
        }
        locked = locked || in_play(w, keys.items[i]);
    }
    if (locked && why) {
        SAY(why, s == &job_section ? WHY_JOB_LOCKED : WHY_BUILDING_LOCKED,
            rules_name(w->rules, s, thing));
        for (int32_t i = 0; i < keys.count; i++) {
            if (in_play(w, keys.items[i])) {
                SAY(why, WHY_ACHIEVEMENT,
                    rules_name(w->rules, &achievement_section, keys.items[i]));
            }
        }
        SAY_END(why);
    }
    return !locked;
}

static bool unlocks_a_job(const world *w, int32_t name)
{
    bool found = false;
    for (int32_t type = rules_count(w->rules, &job_section); type > 0 && !found; type--) {
        found = name_list_has(keys_of(w, &job_section, type), name);
    }
    return found;
}

static void review(world *w, int32_t name, const achievement_def *def)
{
    achievement *state = achievement_of(w, name);
    bool holds = conditions_hold(w, entity_get(w, TOWN_ID), def->when, NULL);
    state->since = !holds ? 0 : state->holds ? state->since : w->tick;
    state->holds = holds;
    if (!holds || w->tick - state->since < def->hours) {
        return;
    }
    *state = (achievement){w->tick, true, true};
    world_emit(w, (thorp_event){.type = "achievement",
                                .name = rules_name(w->rules, &achievement_section, name),
                                .detail = def->text});
    if (unlocks_a_job(w, name)) {
        world_announce(w, &topic_unlocked, (notice){0});
    }
}

static void reach_ending(world *w, int32_t *at, const char *kind)
{
    if (!*at) {
        *at = w->tick;
        world_emit(w, (thorp_event){.type = "ending", .name = kind});
    }
}

static void review_all(world *w, const notice *n)
{
    (void)n;
    // Events from before the first step reach no host.
    if (w->tick == 0 || achievement_count(w) == 0) {
        return;
    }
    int32_t aims = 0;
    int32_t met = 0;
    for (int32_t name = 1; name <= achievement_count(w); name++) {
        const achievement_def *def = in_play(w, name);
        if (def && !achievement_of(w, name)->earned) {
            review(w, name, def);
        }
        aims += def && def->aim;
        met += def && def->aim && achievement_of(w, name)->earned;
    }
    ending *end = part_of(w, &ending_table, TOWN_ID);
    if (population_of(w) > 0) {
        end->died_out_at = 0;
        if (aims > 0 && met == aims) {
            reach_ending(w, &end->won_at, "victory");
        }
    } else if (deaths_total(w) > 0) {
        reach_ending(w, &end->died_out_at, "extinction");
    }
}

static void write_ending(const world *w, text *out)
{
    const ending *end = part_of(w, &ending_table, TOWN_ID);
    if (!end->won_at && !end->died_out_at) {
        json_write_string(out, "ending", NULL);
        return;
    }
    json_open_object(out, "ending");
    json_write_string(out, "kind", end->died_out_at ? "extinction" : "victory");
    chronicle_write_date(w, out, end->died_out_at ? end->died_out_at : end->won_at);
    json_close_object(out);
}

static void write_locked(const world *w, const section *s, text *out)
{
    json_open_object(out, s->name);
    for (int32_t thing = 1; thing <= rules_count(w->rules, s); thing++) {
        if (!is_unlocked(w, s, thing, NULL)) {
            reasons why = reasons_begin(out->heap);
            is_unlocked(w, s, thing, &why);
            json_open_object(out, rules_name(w->rules, s, thing));
            reasons_write(w->rules, &why, "reason", out);
            json_close_object(out);
        }
    }
    json_close_object(out);
}

static void write_one(const world *w, int32_t name, bool with_reasons, text *out)
{
    const achievement_def *def = in_play(w, name);
    const achievement *state = achievement_of(w, name);
    json_open_object(out, rules_name(w->rules, &achievement_section, name));
    json_write_bool(out, "earned", state->earned);
    if (def->aim) {
        json_write_bool(out, "aim", true);
    }
    if (state->earned || with_reasons) {
        json_write_string(out, "text", def->text);
    }
    if (state->earned) {
        chronicle_write_date(w, out, state->since);
    } else if (with_reasons) {
        reasons why = reasons_begin(out->heap);
        if (conditions_hold(w, entity_get(w, TOWN_ID), def->when, &why)) {
            SAY(&why, WHY_NOT_FOR_LONG_ENOUGH);
        }
        reasons_write(w->rules, &why, "reason", out);
    }
    json_close_object(out);
}

static void write_all(const world *w, bool with_reasons, text *out)
{
    json_open_object(out, "achievements");
    for (int32_t name = 1; name <= achievement_count(w); name++) {
        if (in_play(w, name)) {
            write_one(w, name, with_reasons, out);
        }
    }
    json_close_object(out);
    json_open_object(out, "locked");
    write_locked(w, &building_section, out);
    write_locked(w, &job_section, out);
    json_close_object(out);
    write_ending(w, out);
}

void achievements_write(const world *w, text *out)
{
    write_all(w, true, out);
}

static void summarise(const world *w, text *out)
{
    write_all(w, false, out);
}

const mechanism achievement_mechanism = {
    .sections = LIST(section, &achievement_section, &building_locks, &job_locks),
    .tables = LIST(table, &achievement_table, &ending_table),
    .listeners = LISTENERS({&topic_hour, review_all}),
    .summarise = summarise,
};
