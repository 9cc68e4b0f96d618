// Reads and checks the steward's plan, which the core passes through unread.
#include "turn.h"

#include <stdio.h>
#include <string.h>

typedef struct plan_key {
    const char *name;              // NULL ends a list
    const char *section;           // for a name of content
    const struct plan_key *inside; // for a list of entries, whose first key is required
} plan_key;

// clang-format off
#define AMOUNT_KEYS {.name = "least"}, {.name = "one_per"}, {.name = "each"}, {.name = "most"}
// clang-format on

static const plan_key building_keys[] = {
    {.name = "type", .section = "buildings"},
    {.name = "near", .section = "plants"},
    {.name = "radius"},
    AMOUNT_KEYS,
    {0},
};
static const plan_key staff_keys[] = {
    {.name = "profession", .section = "professions"},
    AMOUNT_KEYS,
    {0},
};
static const plan_key limit_keys[] = {
    {.name = "goods", .section = "items"},
    AMOUNT_KEYS,
    {0},
};
static const plan_key plan_keys[] = {
    {.name = "hours"},
    {.name = "most_sites"},
    {.name = "reach"},
    {.name = "buildings", .inside = building_keys},
    {.name = "staff", .inside = staff_keys},
    {.name = "limits", .inside = limit_keys},
    {0},
};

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

int64_t steward_wanted(const thorp_json *entry, int64_t population)
{
    int64_t one_per = steward_number(entry, "one_per", 0);
    int64_t least = steward_number(entry, "least", 0);
    int64_t most = steward_number(entry, "most", STEWARD_LARGEST_NUMBER);
    int64_t wanted = population * steward_number(entry, "each", 0);
    wanted += one_per ? (population + one_per - 1) / one_per : 0;
    wanted = wanted > least ? wanted : least;
    return wanted < most ? wanted : most;
}

static thorp_result mistake(const thorp_json *at, const char *key, const char *problem,
                            thorp_error *error)
{
    if (error) {
        error->code = THORP_ERROR_CONTENT;
        snprintf(error->message, sizeof error->message,
                 "%s:%d:%d: warning: in the steward's plan, \"%s\" %s", thorp_json_file(at),
                 thorp_json_line(at), thorp_json_column(at), key, problem);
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

// What is wrong with a member of `object`, or NULL.
static const char *judge(const thorp_rules *rules, const plan_key *key, const thorp_json *object)
{
    if (key->inside) {
        bool is_list = thorp_json_type(thorp_json_get(object, key->name)) == THORP_JSON_ARRAY;
        return is_list ? NULL : "must be a list in [ ]";
    }
    if (key->section) {
        return steward_name(rules, key->section, object, key->name) ? NULL
                                                                    : "names nothing that exists";
    }
    return steward_number(object, key->name, -1) < 0 ? "must be a number from 0 to 1000000" : NULL;
}

static thorp_result check_members(const thorp_rules *rules, const plan_key *keys,
                                  const thorp_json *object, thorp_error *error)
{
    for (int32_t i = 0; thorp_json_key(thorp_json_at(object, i)); i++) {
        const thorp_json *member = thorp_json_at(object, i);
        const char *name = thorp_json_key(member);
        const plan_key *key = find_key(keys, name);
        const char *problem = key ? judge(rules, key, object) : "is not a known key";
        bool is_absent = key && thorp_json_type(member) == THORP_JSON_NULL;
        if (problem && !is_absent && strncmp(name, "x-", 2) != 0 &&
            strcmp(name, "description") != 0) {
            return mistake(member, name, problem, error);
        }
    }
    return THORP_OK;
}

thorp_result thorp_steward_check(const thorp_rules *rules, thorp_error *error)
{
    const thorp_json *plan = thorp_rules_json(rules, "steward", 1);
    thorp_result result = check_members(rules, plan_keys, plan, error);
    for (const plan_key *key = plan_keys; key->name; key++) {
        const thorp_json *list = key->inside ? thorp_json_get(plan, key->name) : NULL;
        for (int32_t i = 0; list && result == THORP_OK && i < thorp_json_count(list); i++) {
            const thorp_json *entry = thorp_json_at(list, i);
            result = thorp_json_get(entry, key->inside->name)
                         ? check_members(rules, key->inside, entry, error)
                         : mistake(entry, key->inside->name, "is missing", error);
        }
    }
    return result;
}
