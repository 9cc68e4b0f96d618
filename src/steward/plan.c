// Reads the steward's plan: its names, conditions and amounts.
#include "turn.h"

#include <string.h>

enum {
    THOUSANDTHS = 1000
};

// Members of the summary, or of its date, that a plan may count by.
static const char *const figures[] = {"population",    "adults",      "children", "students",
                                      "households",    "homeless",    "year",     "month",
                                      "house_seekers", "free_houses", NULL};

int64_t steward_number(const thorp_json *object, const char *key, int64_t fallback)
{
    int64_t number = thorp_json_scaled(thorp_json_get(object, key), 1, -1);
    return number >= 0 && number <= STEWARD_LARGEST_NUMBER ? number : fallback;
}

int32_t steward_name(const thorp_rules *rules, const char *section, const thorp_json *entry,
                     const char *key)
{
    const char *name = thorp_json_text(thorp_json_get(entry, key));
    return name ? thorp_rules_find(rules, section, name) : 0;
}

const thorp_json *steward_element(const thorp_json *list, int32_t index)
{
    int32_t type = thorp_json_type(list);
    if (type == THORP_JSON_ARRAY) {
        return thorp_json_at(list, index);
    }
    return index == 0 && type != THORP_JSON_NULL ? list : NULL;
}

bool steward_lists(const turn *t, const thorp_json *names, const char *section, int32_t index)
{
    for (int32_t i = 0; steward_element(names, i); i++) {
        const char *name = thorp_json_text(steward_element(names, i));
        if (name && index && thorp_rules_find(t->rules, section, name) == index) {
            return true;
        }
    }
    return false;
}

bool steward_is_figure(const char *name)
{
    for (int32_t i = 0; name && figures[i]; i++) {
        if (strcmp(figures[i], name) == 0) {
            return true;
        }
    }
    return false;
}

// The figure that a key names; the population if it names none.
static int64_t figure(const turn *t, const thorp_json *entry, const char *key)
{
    const char *name = thorp_json_text(thorp_json_get(entry, key));
    if (!name) {
        return t->population;
    }
    const thorp_json *date = thorp_json_get(t->summary, "date");
    return steward_number(thorp_json_get(date, name) ? date : t->summary, name, 0);
}

static int64_t measure(const turn *t, const thorp_json *condition)
{
    if (thorp_json_get(condition, "goods")) {
        return thorp_world_stock(t->world, 0, steward_name(t->rules, "items", condition, "goods"));
    }
    if (thorp_json_get(condition, "buildings")) {
        return t->tallies[steward_name(t->rules, "buildings", condition, "buildings")].built;
    }
    return figure(t, condition, "figure");
}

static bool holds(const turn *t, const thorp_json *condition)
{
    int64_t value = measure(t, condition) * THOUSANDTHS;
    if (thorp_json_type(thorp_json_get(condition, "per_head")) == THORP_JSON_TRUE) {
        value /= t->population;
    }
    return value >= thorp_json_scaled(thorp_json_get(condition, "at_least"), THOUSANDTHS, 0) &&
           value < thorp_json_scaled(thorp_json_get(condition, "below"), THOUSANDTHS, INT64_MAX);
}

bool steward_applies(const turn *t, const thorp_json *entry)
{
    const thorp_json *when = thorp_json_get(entry, "when");
    bool applies = t->population >= steward_number(entry, "from", 0);
    for (int32_t i = 0; applies && steward_element(when, i); i++) {
        applies = holds(t, steward_element(when, i));
    }
    return applies;
}

int64_t steward_wanted(const turn *t, const thorp_json *entry)
{
    if (!steward_applies(t, entry)) {
        return 0;
    }
    int64_t counted = figure(t, entry, "of");
    int64_t one_per = steward_number(entry, "one_per", 0);
    int64_t least = steward_number(entry, "least", 0);
    int64_t most = steward_number(entry, "most", STEWARD_LARGEST_NUMBER);
    int64_t wanted = steward_number(entry, "plus", 0) + counted * steward_number(entry, "each", 0);
    wanted += one_per ? (counted + one_per - 1) / one_per : 0;
    wanted = wanted > least ? wanted : least;
    return wanted < most ? wanted : most;
}
