// Reads the keys of a scenario that say how to run it: mods, base, days, seed, steward, expect.
#include "input/scenario.h"

#include "input/expect.h"
#include "input/mix_ups.h"
#include "support/command.h"
#include "thorp/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_DAYS = 100000
};

static bool is_switch(const thorp_json *value)
{
    return thorp_json_type(value) == THORP_JSON_TRUE || thorp_json_type(value) == THORP_JSON_FALSE;
}

static bool read_switch(const scenario *s, const char *key, bool fallback, findings *found)
{
    const thorp_json *value = json_member(s->root, key);
    if (value && !is_switch(value)) {
        findings_error(found, s->path, value, "wrong-type", "\"%s\" must be true or false", key);
    }
    return is_switch(value) ? thorp_json_type(value) == THORP_JSON_TRUE : fallback;
}

static void read_seed(scenario *s, findings *found)
{
    const thorp_json *seed = json_member(s->root, "seed");
    bool is_number = thorp_json_type(seed) == THORP_JSON_NUMBER;
    const char *rest = is_number ? read_unsigned(thorp_json_text(seed), &s->seed) : NULL;
    if (rest && rest[0] == '.') {
        rest += 1 + strspn(rest + 1, "0");
    }
    if (seed && (!rest || *rest)) {
        findings_error(found, s->path, seed, "wrong-type",
                       "\"seed\" must be a whole number, 0 or more");
    }
}

static void check_days(const scenario *s, findings *found)
{
    const thorp_json *days = json_member(s->root, "days");
    bool is_number = thorp_json_type(days) == THORP_JSON_NUMBER;
    if (days && (!is_number || json_real(days) < 0 || json_real(days) > MOST_DAYS)) {
        findings_error(found, s->path, days, "wrong-type", "\"days\" must be a number from 0 to %d",
                       MOST_DAYS);
    }
}

static void read_mod(scenario *s, const thorp_json *mod, findings *found)
{
    if (thorp_json_type(mod) != THORP_JSON_STRING || !thorp_json_text(mod)[0]) {
        findings_error(found, s->path, mod, "wrong-type",
                       "\"mods\" must list paths, such as [\"../my_mod\"]");
        return;
    }
    char *path = scenario_mod_path(s->path, thorp_json_text(mod));
    if (access(path, F_OK) != 0) {
        findings_error(found, s->path, mod, "unknown-name",
                       "there is no mod at \"%s\"; a mod's path starts from the scenario's folder",
                       path);
        free(path);
        return;
    }
    s->mods = make_room(s->mods, s->mod_count, sizeof *s->mods);
    s->mods[s->mod_count++] = path;
}

static void read_mods(scenario *s, findings *found)
{
    const thorp_json *mods = json_member(s->root, "mods");
    for (int32_t i = 0; json_element(mods, i); i++) {
        read_mod(s, json_element(mods, i), found);
    }
}

int scenario_read(scenario *s, const char *path, findings *found)
{
    *s = (scenario){.path = path, .seed = DEFAULT_SEED};
    thorp_error error;
    if (is_folder(path)) {
        return complain("\"%s\" is a folder, not a scenario; give a mod with --mod", path);
    }
    if (thorp_file_read(path, THORP_MAX_SCENARIO_FILE, &s->bytes, &error) != THORP_OK ||
        thorp_json_parse_scenario(NULL, path, s->bytes.data, s->bytes.size, &s->root, &error) ==
            THORP_ERROR_MEMORY) {
        return print_error(stderr, &error);
    }
    if (refuse_save(path, s->bytes, "a scenario") ||
        refuse_recording(path, s->bytes, "a scenario")) {
        return STATUS_BAD_INPUT;
    }
    s->without_base = !read_switch(s, "base", true, found);
    s->steward = read_switch(s, "steward", false, found);
    read_seed(s, found);
    check_days(s, found);
    read_mods(s, found);
    expect_read(s, found);
    return STATUS_OK;
}

void scenario_free(scenario *s)
{
    for (size_t i = 0; i < s->mod_count; i++) {
        free(s->mods[i]);
    }
    free(s->mods);
    free(s->expectations);
    thorp_json_destroy(s->root);
    thorp_bytes_free(&s->bytes);
    *s = (scenario){0};
}

void scenario_check_keys(const scenario *s, thorp_rules *rules, findings *found)
{
    thorp_rules_check_scenario(rules, s->path, s->bytes.data, s->bytes.size, NULL);
    thorp_diagnostic d;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &d, sizeof d); i++) {
        if (strcmp(d.code, "unknown-key") == 0) {
            findings_add(found, &d);
        }
    }
}

void scenario_describe(const scenario *s, thorp_world_def *def)
{
    def->seed = s->seed;
    def->scenario = s->bytes.data;
    def->scenario_size = s->bytes.size;
    def->scenario_path = s->path;
}

bool scenario_has_generated_map(const scenario *s)
{
    return thorp_json_get(json_member(s->root, "map"), "generate") != NULL;
}

bool is_scenario(const thorp_json *root)
{
    static const char *const telltales[] = {"map",  "creatures", "commands", "expect", "mods",
                                            "days", "seed",      "base",     "start",  "party"};
    for (size_t i = 0; i < sizeof telltales / sizeof *telltales; i++) {
        if (thorp_json_get(root, telltales[i])) {
            return true;
        }
    }
    const thorp_json *first_building = thorp_json_at(thorp_json_get(root, "buildings"), 0);
    return is_switch(thorp_json_get(root, "steward")) || thorp_json_get(first_building, "at");
}

static int64_t last_tick(const thorp_json *list)
{
    int64_t last = 0;
    for (int32_t i = 0; json_element(list, i); i++) {
        last = larger(last, json_integer(json_element(list, i), "tick"));
    }
    return smaller(last, INT32_MAX);
}

int64_t scenario_ticks(const scenario *s, int64_t now, int32_t ticks_per_day)
{
    const thorp_json *days = json_member(s->root, "days");
    if (days) {
        return thorp_json_scaled(days, ticks_per_day, 0);
    }
    int64_t last = larger(last_tick(json_member(s->root, "commands")) + 1,
                          last_tick(json_member(s->root, "expect")));
    return larger(1, (last - now + ticks_per_day - 1) / ticks_per_day) * ticks_per_day;
}
