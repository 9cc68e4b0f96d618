// Lists the keys that work only beside another, and reports those that stand alone.
#include "sim/idle_keys.h"

#include "mind/goal.h"
#include "rules/encoding.h"
#include "sim/scenario.h"
#include "world/board.h"
#include "world/building.h"

#include <string.h>

// The `keys` of a section's definitions work only with one of `needs`, or only without it.
typedef struct dependence {
    const char *section;
    const char *const *keys;
    const char *const *needs;
    const char *const *being; // the words that the needed key may be; NULL for any value
    const char *within;       // the keys are those of this object, or of this list's entries
    bool without;
} dependence;

#define JOBS_THAT_DO(...) .section = "jobs", .needs = WORDS("does"), .being = WORDS(__VA_ARGS__)
#define MEASURES_OF(...)                                                                           \
    .section = "statistics", .needs = WORDS("measure"), .being = WORDS(__VA_ARGS__)
#define CYCLES_IN(name)                                                                            \
    {name, WORDS("attribute", "stepped", "daily_swing", "yearly_swing", "shifts"),                 \
     .needs = WORDS("by_month")},                                                                  \
        {name, WORDS("by_month"), .needs = WORDS("attribute")},                                    \
    {                                                                                              \
        name, WORDS("peak_hour"), .needs = WORDS("daily_swing")                                    \
    }

static const dependence dependences[] = {
    {JOBS_THAT_DO("craft", "farm", "herd", "hunt"), .keys = WORDS("outputs")},
    {JOBS_THAT_DO("craft", "farm", "herd", "hunt", "harvest", "clear", "dig", "reap"),
     .keys = WORDS("yield_modifiers")},
    {JOBS_THAT_DO("craft"),
     .keys = WORDS("inputs", "batches", "unattended_hours", "chooses", "made_of", "vessel")},
    {JOBS_THAT_DO("farm"),
     .keys = WORDS("plot_side", "tendings", "untended_percent", "grows_hours", "regrows_hours",
                   "sow_when", "reap_when", "withers_when", "tires_percent")},
    {JOBS_THAT_DO("herd"), .keys = WORDS("animal_cells", "first_animals", "cycle_hours",
                                         "births_percent", "care_outputs")},
    {JOBS_THAT_DO("fetch_liquid", "drain"), .keys = WORDS("vessels")},
    {JOBS_THAT_DO("fetch_liquid"), .keys = WORDS("ready_filled")},
    {JOBS_THAT_DO("sow"), .keys = WORDS("seed")},
    {JOBS_THAT_DO("hunt"), .keys = WORDS("prey", "spares")},
    {JOBS_THAT_DO("harvest", "plant", "hunt"), .keys = WORDS("radius")},
    {JOBS_THAT_DO("harvest", "plant"), .keys = WORDS("plants")},
    {JOBS_THAT_DO("harvest"), .keys = WORDS("replants")},
    {JOBS_THAT_DO("pave"), .keys = WORDS("over", "material")},
    {JOBS_THAT_DO("pave", "dig"), .keys = WORDS("lays")},
    {JOBS_THAT_DO("dig"), .keys = WORDS("beneath")},
    {JOBS_THAT_DO("officiate"), .keys = WORDS("grants")},
    {JOBS_THAT_DO("deliver", "store", "build", "demolish"), .keys = WORDS("spots"),
     .without = true},
    {"jobs", WORDS("tires_when"), .needs = WORDS("tires_percent")},
    {"jobs", WORDS("units"), .needs = WORDS("material")},
    {"jobs", WORDS("unequipped_percent"), .needs = WORDS("uses")},

    {"buildings", WORDS("walk_cost"), .needs = WORDS("walkable")},
    {"buildings", WORDS("door"), WORDS("walkable"), .without = true},
    {"buildings", WORDS("grave_hours"), .needs = WORDS("graves")},
    {"buildings", WORDS("pupils"), .needs = WORDS("workplace")},
    {"terrain", WORDS("cost", "buildable", "leads"), WORDS("blocks"), .without = true},
    {"terrain", WORDS("hardness"), .needs = WORDS("blocks")},
    {"terrain", WORDS("yields"), .needs = WORDS("hardness")},
    {"terrain", WORDS("airy"), .needs = WORDS("blocks")},
    {"structures", WORDS("units"), .needs = WORDS("made_of")},
    {"structures", WORDS("heats_while"), .needs = WORDS("heat")},
    {"structures", WORDS("heats_while"), .needs = WORDS("building")},
    {"items", WORDS("uses", "lasts_hours", "weapon", "armour"), .needs = WORDS("equips")},
    {"items", WORDS("spoils_into"), .needs = WORDS("spoils_hours", "spoils_under")},
    {"items", WORDS("properties", "spoils_hours", "spoils_under", "holds", "equips"),
     WORDS("liquid"), .without = true},
    {"needs", WORDS("grace_hours"), .needs = WORDS("kills_by")},
    {"kinds", WORDS("family", "mourning", "wellbeing"), .needs = WORDS("life")},
    {"kinds", WORDS("refill_hours"), WORDS("refill_percent"), .within = "wild"},
    {"goals", WORDS("kinds", "stages"), .needs = WORDS("selectors")},

    {"landscapes", WORDS("ford_spacing"), WORDS("ford"), .within = "rivers"},
    {"landscapes", WORDS("range"), WORDS("terrain", "plant"), .within = "layers"},
    {"landscapes", WORDS("distance"), WORDS("terrain", "plant"), .within = "patches"},
    {"landscapes", WORDS("core"), WORDS("terrain"), .within = "patches"},
    CYCLES_IN("climate"),
    CYCLES_IN("cycles"),
    {"fire", WORDS("priority", "crew", "alarm_radius", "fighters"), .needs = WORDS("goal")},
    {"fire", WORDS("modifiers"), .needs = WORDS("yearly_percent", "spread_percent")},
    {"diseases", WORDS("yearly_modifiers"), .needs = WORDS("yearly_percent")},
    {"diseases", WORDS("cough_hours", "radius"), .needs = WORDS("spread_percent")},
    {"diseases", WORDS("catch_modifiers", "catches_when"),
     .needs = WORDS("yearly_percent", "spread_percent")},
    {"diseases", WORDS("death_modifiers", "treated_death_percent"),
     .needs = WORDS("death_percent")},
    {"accidents", WORDS("one_in"), .needs = WORDS("jobs", "births")},
    {"nomads", WORDS("every_hours"), .needs = WORDS("halls")},
    {"nomads", WORDS("child_ages"), .needs = WORDS("children")},

    {"warnings", WORDS("per_person"), .needs = WORDS("goods")},
    {MEASURES_OF("stock", "made", "consumed"), .keys = WORDS("goods")},
    {MEASURES_OF("creatures"), .keys = WORDS("kind")},
    {MEASURES_OF("attribute"), .keys = WORDS("attribute")},
    {MEASURES_OF("deaths"), .keys = WORDS("causes")},
    {MEASURES_OF("buildings"), .keys = WORDS("buildings")},
};

// False, and a list or object that is empty, ask for nothing.
static bool says_something(const json *value)
{
    bool holds_values = json_is(value, THORP_JSON_ARRAY) || json_is(value, THORP_JSON_OBJECT);
    return !json_absent(value) && value->type != THORP_JSON_FALSE &&
           (!holds_values || value->count > 0);
}

static bool is_among(const json *value, const char *const *words)
{
    const char *word = thorp_json_text(value);
    while (word && *words && !ascii_same_word(word, strlen(word), *words)) {
        words++;
    }
    return word && *words;
}

static bool is_met(const dependence *d, const json *object)
{
    bool found = false;
    for (const char *const *name = d->needs; *name; name++) {
        const json *value = thorp_json_get(object, *name);
        found |= d->being ? is_among(value, d->being) : says_something(value);
    }
    return found != d->without;
}

static void add_choices(text *out, const char *const *words)
{
    text_format(out, "\"%s\"", *words);
    while (*++words) {
        text_format(out, "%s\"%s\"", words[1] ? ", " : " or ", *words);
    }
}

static void report(reader *r, const dependence *d, const json *member)
{
    char buffer[200];
    text cause = text_in(buffer, sizeof buffer);
    text_add(&cause, d->being     ? d->without ? "where " : "unless "
                     : d->without ? "together with "
                                  : "without ");
    add_choices(&cause, d->needs);
    if (d->being) {
        text_add(&cause, " is ");
        add_choices(&cause, d->being);
    }
    reader_refuse_idle(r, member, buffer);
}

// A patch may turn a feature off and leave the first author's settings for it behind.
static bool is_left_behind(const section_data *data, int32_t index, const json *member)
{
    return rules_was_patched(data, index) && strcmp(member->file, data->sources[index]->file) == 0;
}

static void check_definition(reader *r, const dependence *d, const section_data *data,
                             int32_t index)
{
    const json *definition = data->sources[index];
    json objects = json_as_list(d->within ? thorp_json_get(definition, d->within) : definition);
    for (int32_t i = 0; i < objects.count; i++) {
        for (const char *const *name = d->keys; *name; name++) {
            const json *member = thorp_json_get(&objects.items[i], *name);
            if (says_something(member) && !is_met(d, &objects.items[i]) &&
                (d->being || !is_left_behind(data, index, member))) {
                report(r, d, member);
            }
        }
    }
}

static bool lists_a_craft(const rules *r, const json *jobs)
{
    json names = json_as_list(jobs);
    bool found = false;
    for (int32_t i = 0; i < names.count; i++) {
        int32_t type = rules_find(r, &job_section, thorp_json_text(&names.items[i]));
        const json *does = thorp_json_get(rules_data(r, &job_section)->sources[type], "does");
        found |= is_among(does, WORDS("craft"));
    }
    return found;
}

static void check_sources(reader *r, const section_data *buildings, int32_t index)
{
    const json *workplace = thorp_json_get(buildings->sources[index], "workplace");
    bool crafts = lists_a_craft(r->rules, thorp_json_get(workplace, "jobs")) ||
                  lists_a_craft(r->rules, thorp_json_get(workplace, "choices"));
    for (const char *const *name = WORDS("deposit", "catchment"); !crafts && *name; name++) {
        const json *member = thorp_json_get(buildings->sources[index], *name);
        if (says_something(member) && !is_left_behind(buildings, index, member)) {
            reader_refuse_idle(r, member, "without a \"workplace\" that has a \"craft\" job");
        }
    }
}

// An action heeds only one of two keys that both say where it acts.
static void check_action(reader *r, const action *a)
{
    static const struct {
        const char *action, *heeded, *idle;
    } rivals[] = {{"go", "to", "slot"}, {"face", "to", "slot"}, {"affect", "slot", "of"}};
    for (int32_t i = 0; a->kind && i < COUNT_OF(rivals); i++) {
        const json *idle = thorp_json_get(a->source, rivals[i].idle);
        if (strcmp(a->kind->name, rivals[i].action) == 0 && says_something(idle) &&
            says_something(thorp_json_get(a->source, rivals[i].heeded))) {
            report(r, &(dependence){.needs = WORDS(rivals[i].heeded), .without = true}, idle);
        }
    }
}

void idle_keys_lint(reader *r)
{
    const section_data *buildings = rules_data(r->rules, &building_section);
    for (int32_t i = 1; i <= buildings->written; i++) {
        check_sources(r, buildings, i);
    }
    for (int32_t i = 1; i <= rules_count(r->rules, &goal_section); i++) {
        const goal_def *goal = rules_def(r->rules, &goal_section, i);
        for (int32_t a = 0; a < goal->actions.count; a++) {
            check_action(r, &goal->actions.items[a]);
        }
    }
    for (const dependence *d = dependences; d < dependences + COUNT_OF(dependences); d++) {
        const section_data *data = rules_data(r->rules, rules_section_named(r->rules, d->section));
        for (int32_t i = 1; i <= data->written; i++) {
            check_definition(r, d, data, i);
        }
    }
}

static bool mechanism_knows_key(const mechanism *m, const char *name)
{
    bool known = false;
    for (const section *const *s = m->sections; s && *s; s++) {
        known = known || shape_mentions((*s)->shape, name);
    }
    for (const action_kind *const *a = m->actions; a && *a; a++) {
        known = known || shape_mentions((*a)->shape, name);
    }
    for (const condition_kind *const *c = m->conditions; c && *c; c++) {
        known = known || shape_mentions((*c)->shape, name);
    }
    return known;
}

bool content_knows_key(const rules *r, const char *name)
{
    const catalog *all = r->context;
    bool known = shape_mentions(scenario_shape, name) ||
                 shape_mentions(goal_selectors_key.shape, name) ||
                 shape_mentions(action_common_shape, name);
    // These are read without a table.
    for (const char *const *word = WORDS("not", "any", "all", "of", "pass", "fail", "patches");
         *word; word++) {
        known |= strcmp(*word, name) == 0;
    }
    for (int32_t i = 0; !known && i < all->count; i++) {
        known = mechanism_knows_key(all->mechanisms[i], name);
    }
    // These two label a thing wherever they stand, and are not expected to do more.
    return known && strcmp(name, "name") != 0 && strcmp(name, "description") != 0;
}
