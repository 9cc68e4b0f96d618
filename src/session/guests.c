#include "session/guests.h"

#include <string.h>

enum {
    QUOTED_SIZE = 80
};

// Not tolower, which depends on the locale.
static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int compare_in_any_case(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); b++) {
        a++;
    }
    return lower(*a) - lower(*b);
}

// As everywhere in content, a single value stands for a list of one.
static bool is_listed(const thorp_rules *rules, const char *key, const char *name,
                      int (*compare)(const char *, const char *))
{
    const thorp_json *list = thorp_json_get(thorp_rules_json(rules, "guests", 1), key);
    if (thorp_json_type(list) == THORP_JSON_STRING) {
        return compare(thorp_json_text(list), name) == 0;
    }
    for (int32_t i = 0; i < thorp_json_count(list); i++) {
        const char *listed = thorp_json_text(thorp_json_at(list, i));
        if (listed && compare(listed, name) == 0) {
            return true;
        }
    }
    return false;
}

static thorp_result refuse(thorp_error *error, const char *deed, const char *name)
{
    char shown[QUOTED_SIZE];
    session_printable(shown, sizeof shown, name);
    return thorp_error_set(error, THORP_ERROR_REFUSED, "Only the room's owner may %s \"%s\".", deed,
                           shown);
}

static thorp_result judge(const thorp_rules *rules, const thorp_json *command, thorp_error *error)
{
    const char *verb = thorp_json_text(thorp_json_get(command, "do"));
    if (!verb) {
        return thorp_error_set(error, THORP_ERROR_REFUSED,
                               "A command is an object whose \"do\" is a name, such as \"build\".");
    }
    if (!is_listed(rules, "allowed_commands", verb, compare_in_any_case)) {
        return refuse(error, "give the command", verb);
    }
    for (int32_t i = 0; i < thorp_json_count(command); i++) {
        const char *key = thorp_json_key(thorp_json_at(command, i));
        if (is_listed(rules, "withheld_keys", key, strcmp)) {
            return refuse(error, "give a command the key", key);
        }
    }
    return THORP_OK;
}

// The world reads the text with the same parser, so the two cannot see different commands in it.
thorp_result guests_allow_command(const thorp_rules *rules, const thorp_allocator *allocator,
                                  const char *json, thorp_error *error)
{
    thorp_json *command = NULL;
    thorp_error cause;
    thorp_result result =
        thorp_json_parse(allocator, "command", json, strlen(json), &command, &cause);
    if (result != THORP_OK) {
        return thorp_error_set(error, result == THORP_ERROR_MEMORY ? result : THORP_ERROR_REFUSED,
                               "%s", cause.message);
    }
    result = judge(rules, command, error);
    thorp_json_destroy(command);
    return result;
}

thorp_result guests_allow_chunk(const thorp_rules *rules, const char *name, thorp_error *error)
{
    return is_listed(rules, "allowed_chunks", name, strcmp) ? THORP_OK
                                                            : refuse(error, "set the chunk", name);
}
