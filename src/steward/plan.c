// Reads the steward's plan: its names, conditions and amounts.
#include "turn.h"

enum {
    THOUSANDTHS = 1000
};

int64_t steward_number(const thorp_json *object, const char *key)
{
    return thorp_json_scaled(thorp_json_get(object, key), 1, 0);
}

int32_t steward_name(const thorp_rules *rules, const char *section, const thorp_json *entry,
                     const char *key)
{
    const char *name = thorp_json_text(thorp_json_get(entry, key));
    return name ? thorp_rules_find(rules, section, name) : 0;
}

bool steward_lists(const turn *t, const thorp_json *names, const char *section, int32_t index)
{
    for (int32_t i = 0; thorp_json_at(names, i); i++) {
        const char *name = thorp_json_text(thorp_json_at(names, i));
        if (name && index && thorp_rules_find(t->rules, section, name) == index) {
            return true;
        }
    }
    return false;
}

bool steward_is_locked(const turn *t, const char *section, const char *name)
{
    return thorp_json_get(thorp_json_get(thorp_json_get(t->overview, "locked"), section), name) !=
           NULL;
}

// Each costlier answer is asked for only if the plan counts by something that the last one lacks.
static int64_t figure(turn *t, const thorp_json *entry, const char *key)
{
    const char *name = thorp_json_text(thorp_json_get(entry, key));
    const thorp_json *found = thorp_json_get(thorp_json_get(t->overview, "date"), name);
    found = found ? found : thorp_json_get(t->overview, name);
    if (!found) {
        t->census = t->census ? t->census : steward_ask(t, thorp_world_census);
        found = thorp_json_get(t->census, name);
    }
    if (!found) {
        t->survey = t->survey ? t->survey : steward_ask(t, thorp_world_survey);
        found = thorp_json_get(t->survey, name);
    }
    return thorp_json_scaled(found, 1, 0);
}

static int64_t measure(turn *t, const thorp_json *condition)
{
    if (thorp_json_get(condition, "goods")) {
        return thorp_world_stock(t->world, 0, steward_name(t->rules, "items", condition, "goods"));
    }
    if (thorp_json_get(condition, "buildings")) {
        return t->tallies[steward_name(t->rules, "buildings", condition, "buildings")].built;
    }
    return figure(t, condition, "figure");
}

static bool holds(turn *t, const thorp_json *condition)
{
    int64_t value = measure(t, condition) * THOUSANDTHS;
    if (thorp_json_type(thorp_json_get(condition, "per_head")) == THORP_JSON_TRUE) {
        value /= t->population;
    }
    return value >= thorp_json_scaled(thorp_json_get(condition, "at_least"), THOUSANDTHS, 0) &&
           value < thorp_json_scaled(thorp_json_get(condition, "below"), THOUSANDTHS, INT64_MAX);
}

bool steward_applies(turn *t, const thorp_json *entry)
{
    const thorp_json *when = thorp_json_get(entry, "when");
    bool applies = t->population >= steward_number(entry, "from");
    for (int32_t i = 0; applies && thorp_json_at(when, i); i++) {
        applies = holds(t, thorp_json_at(when, i));
    }
    return applies;
}

int64_t steward_wanted(turn *t, const thorp_json *entry)
{
    if (!steward_applies(t, entry)) {
        return 0;
    }
    int64_t counted = figure(t, entry, "of");
    int64_t one_per = steward_number(entry, "one_per");
    int64_t least = steward_number(entry, "least");
    int64_t most = steward_number(entry, "most");
    int64_t wanted = steward_number(entry, "plus") + counted * steward_number(entry, "each");
    wanted += one_per ? (counted + one_per - 1) / one_per : 0;
    wanted = wanted > least ? wanted : least;
    return wanted < most ? wanted : most;
}
