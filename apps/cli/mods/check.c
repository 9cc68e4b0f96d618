// `thorp check`: reports the mistakes in mods, goal files and scenarios without running them.
#include "common/folders.h"
#include "input/expect.h"
#include "input/mix_ups.h"
#include "mods/given_rules.h"
#include "thorp/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct check {
    rules_recipe recipe; // the mods among the operands
    const char **mods;
    char **scenarios;
    size_t scenario_count;
    findings found;
} check;

static void note_scenario(check *c, const char *path)
{
    c->scenarios = make_room(c->scenarios, c->scenario_count, sizeof *c->scenarios);
    c->scenarios[c->scenario_count++] = format_string("%s", path);
}

static int note_scenarios_in(check *c, const char *folder)
{
    thorp_error error;
    thorp_bytes paths;
    if (thorp_folder_list(folder, ".json", &paths, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    for (const char *path = paths.data; *path; path += strlen(path) + 1) {
        note_scenario(c, path);
    }
    thorp_bytes_free(&paths);
    return STATUS_OK;
}

static int sort_folder(check *c, const char *path)
{
    char *beside = format_string("%s/../scenarios", path);
    char *inside =
        format_string("%s%sscenarios", path, is_separator(path[strlen(path) - 1]) ? "" : "/");
    int status = STATUS_OK;
    if (same_file(path, beside)) {
        status = note_scenarios_in(c, path);
    } else {
        c->mods[c->recipe.mod_count++] = path;
        status = is_folder(inside) ? note_scenarios_in(c, inside) : STATUS_OK;
    }
    free(beside);
    free(inside);
    return status;
}

// A file that does not parse counts as a mod; its diagnostic is the same either way.
static int sort_file(check *c, const char *path)
{
    thorp_error error;
    thorp_bytes bytes;
    if (thorp_file_read(path, THORP_MAX_SCENARIO_FILE, &bytes, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    if (refuse_save(path, bytes, "content") || refuse_recording(path, bytes, "content")) {
        thorp_bytes_free(&bytes);
        return STATUS_BAD_INPUT;
    }
    thorp_json *root = NULL;
    thorp_json_parse_scenario(NULL, path, bytes.data, bytes.size, &root, NULL);
    if (is_scenario(root)) {
        note_scenario(c, path);
    } else {
        c->mods[c->recipe.mod_count++] = path;
    }
    thorp_json_destroy(root);
    thorp_bytes_free(&bytes);
    return STATUS_OK;
}

// Whether a house stands in a generated lake depends on the scenario's own seed.
static int try_world(check *c, const scenario *s, const thorp_rules *rules)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    scenario_describe(s, &def);
    thorp_error error;
    thorp_world *world = NULL;
    thorp_result result = thorp_world_create(&def, &world, &error);
    thorp_world_destroy(world);
    if (result == THORP_ERROR_MEMORY) {
        return print_error(stderr, &error);
    }
    if (result != THORP_OK) {
        findings_add_message(&c->found, "refused", error.message);
    }
    return STATUS_OK;
}

// Only a world tells how long a day is, and an empty one will do.
static void note_missed(check *c, const scenario *s, const thorp_rules *rules)
{
    static const char empty[] = "{\"map\": {\"size\": [1, 1]}}";
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.scenario = empty;
    def.scenario_size = strlen(empty);
    thorp_world *world = NULL;
    if (thorp_world_create(&def, &world, NULL) == THORP_OK) {
        thorp_town town;
        thorp_world_town(world, &town, sizeof town);
        expect_note_missed(s, 0, scenario_ticks(s, 0, town.ticks_per_day), &c->found);
    }
    thorp_world_destroy(world);
}

// The core checks a scenario only under content without errors. Its syntax need not wait for that.
static void note_bad_syntax(check *c, const scenario *s)
{
    thorp_rules *empty = NULL;
    if (!s->root && thorp_rules_create(NULL, &empty, NULL) == THORP_OK) {
        thorp_rules_add_file(empty, s->path, s->bytes.data, s->bytes.size, NULL);
        findings_add_rules(&c->found, empty, NULL);
    }
    thorp_rules_destroy(empty);
}

static int check_scenario(check *c, const char *path)
{
    scenario s;
    thorp_rules *rules = NULL;
    rules_recipe recipe = c->recipe;
    recipe.scenario = &s;
    int status = scenario_read(&s, path, &c->found);
    if (status == STATUS_OK) {
        status = gather_rules(&recipe, &c->found, &rules);
    }
    if (rules && scenario_has_generated_map(&s)) {
        status = try_world(c, &s, rules);
    } else if (status == STATUS_OK) {
        note_bad_syntax(c, &s);
    }
    if (rules && c->found.errors == 0) {
        note_missed(c, &s, rules);
    }
    thorp_rules_destroy(rules);
    scenario_free(&s);
    return status;
}

// Each scenario checks the mods too, with or without the stock content as it says.
static int check_all(check *c)
{
    int status = STATUS_OK;
    if (c->scenario_count == 0) {
        thorp_rules *rules = NULL;
        status = gather_rules(&c->recipe, &c->found, &rules);
        thorp_rules_destroy(rules);
    }
    for (size_t i = 0; status == STATUS_OK && i < c->scenario_count; i++) {
        status = check_scenario(c, c->scenarios[i]);
    }
    return status;
}

static int print_verdict(const check *c, const arguments *given)
{
    size_t errors = c->found.errors;
    size_t warnings = c->found.count - errors;
    if (option_given(given, "--json")) {
        printf("{\"errors\":%zu,\"warnings\":%zu,\"diagnostics\":", errors, warnings);
        findings_print_json(&c->found, stdout);
        puts("}");
    } else if (c->found.count == 0) {
        puts("No problems found.");
    } else {
        findings_print(&c->found, stdout);
        printf("%zu error%s, %zu warning%s.\n", errors, errors == 1 ? "" : "s", warnings,
               warnings == 1 ? "" : "s");
    }
    bool failed = errors > 0 || (warnings > 0 && option_given(given, "--strict"));
    return failed ? STATUS_FAILED : STATUS_OK;
}

static int check_paths(const arguments *given)
{
    check c = {.mods = allocate((size_t)given->operand_count, sizeof(const char *))};
    c.recipe = (rules_recipe){.mods = c.mods, .without_base = option_given(given, "--no-base")};
    c.recipe.host_names = option_texts(given, "--stand-in", NULL);
    int status = STATUS_OK;
    for (int i = 0; i < given->operand_count; i++) {
        const char *path = given->operands[i];
        status = worse(status, is_folder(path) ? sort_folder(&c, path) : sort_file(&c, path));
    }
    if (status == STATUS_OK) {
        status = check_all(&c);
    }
    if (status == STATUS_OK) {
        status = print_verdict(&c, given);
    }
    for (size_t i = 0; i < c.scenario_count; i++) {
        free(c.scenarios[i]);
    }
    free(c.scenarios);
    free(c.mods);
    free((void *)c.recipe.host_names);
    findings_free(&c.found);
    return status;
}

static const option options[] = {
    {"--no-base", NULL, "leave out the stock content"},
    STAND_IN_OPTION,
    {"--strict", NULL, "fail on warnings too"},
    {"--json", NULL, "print the diagnostics as one JSON object"},
    {NULL, NULL, NULL},
};

const command check_command = {
    .name = "check",
    .summary = "check and lint mods, goal files and scenarios",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .options = options,
    .details = "Mod folders and content files are applied in order on top of the stock content.\n"
               "Scenarios, with those in a mod's scenarios/ folder, are checked under them.\n",
    .examples = "  thorp check my_mod\n"
                "  thorp check goals/nap.json flood.json --json\n",
    .run = check_paths,
};
