// Finds mistakes in the steward's plan, which the core passes through unread.
#include "turn.h"

#include <stdio.h>
#include <string.h>

typedef enum key_form {
    WHOLE,
    DECIMAL,
    FLAG,
    FIGURE,
    SIZE,
    NAME,
    NAMES,
    ENTRIES,
    OBJECT,
} key_form;

typedef struct plan_key {
    const char *name; // NULL ends a list
    key_form form;
    const char *section;           // for NAME and NAMES
    const struct plan_key *inside; // for ENTRIES and OBJECT
    bool required;
} plan_key;

static const plan_key condition_keys[] = {
    {"goods", NAME, .section = "items"},
    {"buildings", NAME, .section = "buildings"},
    {"figure", .form = FIGURE},
    {"at_least", .form = DECIMAL},
    {"below", .form = DECIMAL},
    {"per_head", .form = FLAG},
    {0},
};

// clang-format off
#define WHEN_KEYS {.name = "from"}, {"when", ENTRIES, .inside = condition_keys}
#define AMOUNT_KEYS WHEN_KEYS, {"of", .form = FIGURE}, {.name = "one_per"}, {.name = "each"}, \
    {.name = "plus"}, {.name = "least"}, {.name = "most"}
// clang-format on

static const plan_key building_keys[] = {
    {"type", NAME, "buildings", .required = true},
    {"or", NAMES, .section = "buildings"},
    {"size", .form = SIZE},
    {"near", NAMES, .section = "plants"},
    {"near_terrain", NAMES, .section = "terrain"},
    {"near_buildings", NAMES, .section = "buildings"},
    {.name = "radius"},
    {.name = "enough"},
    {.name = "away"},
    {.name = "at_once"},
    AMOUNT_KEYS,
    {0},
};
static const plan_key staff_keys[] = {
    {"profession", NAME, "professions", .required = true},
    AMOUNT_KEYS,
    {0},
};
static const plan_key goods_keys[] = {
    {"goods", NAME, "items", .required = true},
    AMOUNT_KEYS,
    {0},
};
static const plan_key work_keys[] = {
    {"type", NAME, "buildings", .required = true},
    {"jobs", NAMES, "jobs", .required = true},
    WHEN_KEYS,
    {0},
};
static const plan_key clear_keys[] = {
    {"plant", NAME, "plants", .required = true},
    AMOUNT_KEYS,
    {0},
};
static const plan_key paving_keys[] = {
    {"job", NAME, "jobs", .required = true},
    AMOUNT_KEYS,
    {0},
};
static const plan_key nomad_keys[] = {WHEN_KEYS, {0}};
static const plan_key plan_keys[] = {
    {.name = "hours"},
    {.name = "most_sites"},
    {.name = "reach"},
    {.name = "street_spacing"},
    {.name = "street_reach"},
    {"buildings", ENTRIES, .inside = building_keys},
    {"staff", ENTRIES, .inside = staff_keys},
    {"limits", ENTRIES, .inside = goods_keys},
    {"work", ENTRIES, .inside = work_keys},
    {"clear", ENTRIES, .inside = clear_keys},
    {"paving", ENTRIES, .inside = paving_keys},
    {"sell", ENTRIES, .inside = goods_keys},
    {"buy", ENTRIES, .inside = goods_keys},
    {"nomads", OBJECT, .inside = nomad_keys},
    {0},
};

static thorp_result mistake(const thorp_json *at, const char *severity, const char *key,
                            const char *problem, thorp_error *error)
{
    if (error) {
        error->code = THORP_ERROR_CONTENT;
        snprintf(error->message, sizeof error->message,
                 "%s:%d:%d: %s: in the steward's plan, \"%s\" %s", thorp_json_file(at),
                 thorp_json_line(at), thorp_json_column(at), severity, key, problem);
    }
    return THORP_ERROR_CONTENT;
}

static const plan_key *find_key(const plan_key *keys, const char *name)
{
    while (keys->name && strcmp(keys->name, name) != 0) {
        keys++;
    }
    return keys->name ? keys : NULL;
}

static bool all_exist(const thorp_rules *rules, const char *section, const thorp_json *names)
{
    for (int32_t i = 0; steward_element(names, i); i++) {
        const char *name = thorp_json_text(steward_element(names, i));
        if (!name || !thorp_rules_find(rules, section, name)) {
            return false;
        }
    }
    return true;
}

static bool is_in_range(const thorp_json *value)
{
    int64_t number = thorp_json_scaled(value, 1, -1);
    return number >= 0 && number <= STEWARD_LARGEST_NUMBER;
}

// What is wrong with a value, or NULL.
static const char *judge(const thorp_rules *rules, const plan_key *key, const thorp_json *value)
{
    int32_t type = thorp_json_type(value);
    switch (key->form) {
    case WHOLE:
    case DECIMAL:
        return is_in_range(value) ? NULL : "must be a number from 0 to 1000000";
    case FLAG:
        return type == THORP_JSON_TRUE || type == THORP_JSON_FALSE ? NULL : "must be true or false";
    case FIGURE:
        return steward_is_figure(thorp_json_text(value)) ? NULL : "names no figure of the town";
    case SIZE:
        return thorp_json_count(value) == 2 && is_in_range(thorp_json_at(value, 0)) &&
                       is_in_range(thorp_json_at(value, 1))
                   ? NULL
                   : "must be [width, height]";
    case NAME:
    case NAMES:
        if (key->form == NAME && type != THORP_JSON_STRING) {
            return "must be one name";
        }
        return all_exist(rules, key->section, value) ? NULL : "names nothing that exists";
    case ENTRIES:
        return type == THORP_JSON_ARRAY ? NULL : "must be a list in [ ]";
    case OBJECT:
        return type == THORP_JSON_OBJECT ? NULL : "must be an object in { }";
    }
    return NULL;
}

static bool is_remark(const char *name)
{
    return strncmp(name, "x-", 2) == 0 || strcmp(name, "description") == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tables of keys, whatever the plan holds
static thorp_result check_object(const thorp_rules *rules, const plan_key *keys,
                                 const thorp_json *object, thorp_error *error)
{
    for (const plan_key *key = keys; key->name; key++) {
        if (key->required && !thorp_json_get(object, key->name)) {
            return mistake(object, "warning", key->name, "is missing", error);
        }
    }
    thorp_result result = THORP_OK;
    for (int32_t i = 0; result == THORP_OK && thorp_json_key(thorp_json_at(object, i)); i++) {
        const thorp_json *member = thorp_json_at(object, i);
        const char *name = thorp_json_key(member);
        const plan_key *key = find_key(keys, name);
        if (!key || thorp_json_type(member) == THORP_JSON_NULL) {
            continue;
        }
        const char *problem = judge(rules, key, member);
        if (problem) {
            return mistake(member, "warning", name, problem, error);
        }
        for (int32_t j = 0; key->inside && result == THORP_OK && steward_element(member, j); j++) {
            result = check_object(rules, key->inside, steward_element(member, j), error);
        }
    }
    return result;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
static const thorp_json *first_unknown(const plan_key *keys, const thorp_json *object)
{
    const thorp_json *unknown = NULL;
    for (int32_t i = 0; !unknown && thorp_json_key(thorp_json_at(object, i)); i++) {
        const thorp_json *member = thorp_json_at(object, i);
        const plan_key *key = find_key(keys, thorp_json_key(member));
        unknown = key || is_remark(thorp_json_key(member)) ? NULL : member;
        for (int32_t j = 0; key && key->inside && !unknown && steward_element(member, j); j++) {
            unknown = first_unknown(key->inside, steward_element(member, j));
        }
    }
    return unknown;
}

// The other mistakes are warnings, since a mod that deletes a building leaves its name in the plan.
thorp_result thorp_steward_check(const thorp_rules *rules, thorp_error *error)
{
    const thorp_json *plan = thorp_rules_json(rules, "steward", 1);
    const thorp_json *unknown = first_unknown(plan_keys, plan);
    if (unknown) {
        return mistake(unknown, "error", thorp_json_key(unknown), "is not a known key", error);
    }
    return check_object(rules, plan_keys, plan, error);
}
