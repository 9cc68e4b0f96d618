// Loading rules and saves.
#include "input/load.h"

#include "input/mix_ups.h"
#include "thorp/files.h"
#include "thorp/hooks.h"

#include <stdlib.h>
#include <string.h>

static const char *program_path;

const char *load_program(void)
{
    return program_path;
}

void load_set_program(const char *program)
{
    program_path = program;
}

thorp_bytes find_stock_content(void)
{
    thorp_bytes folder = {0};
    thorp_stock_content(program_path, &folder, NULL);
    return folder;
}

static bool scenario_names(const scenario *s, const char *mod)
{
    for (size_t i = 0; s && i < s->mod_count; i++) {
        if (same_file(s->mods[i], mod)) {
            return true;
        }
    }
    return false;
}

static thorp_result add_stock(thorp_rules *rules, const rules_recipe *recipe, thorp_error *error)
{
    thorp_bytes stock;
    thorp_result result = thorp_stock_content(program_path, &stock, error);
    bool named_as_mod = scenario_names(recipe->scenario, stock.data);
    for (size_t i = 0; i < recipe->mod_count; i++) {
        named_as_mod = named_as_mod || same_file(recipe->mods[i], stock.data);
    }
    if (result == THORP_OK && !named_as_mod) {
        result = thorp_rules_add_path(rules, stock.data, error);
    }
    thorp_bytes_free(&stock);
    return result;
}

static size_t count_mods(const rules_recipe *recipe)
{
    return (recipe->scenario ? recipe->scenario->mod_count : 0) + recipe->mod_count;
}

// The scenario's come first. NULL for one that it has named already.
static const char *mod_at(const rules_recipe *recipe, size_t index)
{
    size_t scenario_mods = count_mods(recipe) - recipe->mod_count;
    if (recipe->scenario && index < scenario_mods) {
        return recipe->scenario->mods[index];
    }
    const char *path = recipe->mods[index - scenario_mods];
    return scenario_names(recipe->scenario, path) ? NULL : path;
}

static thorp_result add_content(thorp_rules *rules, const rules_recipe *recipe, thorp_error *error)
{
    const scenario *s = recipe->scenario;
    if (recipe->save && count_mods(recipe) == 0) {
        return thorp_rules_add_save(rules, recipe->save->data, recipe->save->size, error);
    }
    bool without_base = recipe->without_base || (s && s->without_base);
    thorp_result result = without_base ? THORP_OK : add_stock(rules, recipe, error);
    for (size_t i = 0; result == THORP_OK && i < count_mods(recipe); i++) {
        const char *path = mod_at(recipe, i);
        if (path && !(recipe->left_out && recipe->left_out[i])) {
            result = thorp_rules_add_path(rules, path, error);
        }
    }
    return result;
}

static thorp_result add_patch(thorp_rules *rules, const rules_recipe *recipe, thorp_error *error)
{
    thorp_result result = thorp_rules_begin_mod(rules, recipe->patch_name, error);
    if (result != THORP_OK) {
        return result;
    }
    return thorp_rules_add_file(rules, recipe->patch_name, recipe->patch, strlen(recipe->patch),
                                error);
}

static int32_t stand_in_action(const thorp_action_call *call)
{
    (void)call;
    return THORP_ACTION_FAIL;
}

static bool stand_in_condition(void *context, const thorp_world *world, thorp_id subject,
                               const thorp_json *parameters)
{
    (void)context, (void)world, (void)subject, (void)parameters;
    return false;
}

static int32_t stand_in_score(void *context, const thorp_world *world, thorp_id creature,
                              thorp_id job)
{
    (void)context, (void)world, (void)creature, (void)job;
    return 0;
}

static thorp_result add_stand_in(thorp_rules *rules, const char *name, thorp_error *error)
{
    thorp_action_def action;
    thorp_action_def_init(&action, sizeof action);
    action.name = name;
    action.start = stand_in_action;
    thorp_condition_def condition;
    thorp_condition_def_init(&condition, sizeof condition);
    condition.name = name;
    condition.holds = stand_in_condition;
    thorp_score_def score;
    thorp_score_def_init(&score, sizeof score);
    score.name = name;
    score.score = stand_in_score;
    thorp_command_def order;
    thorp_command_def_init(&order, sizeof order);
    order.name = name;
    thorp_result result = thorp_rules_add_action(rules, &action, error);
    result = result ? result : thorp_rules_add_condition(rules, &condition, error);
    result = result ? result : thorp_rules_add_score(rules, &score, error);
    return result ? result : thorp_rules_add_command(rules, &order, error);
}

static thorp_result fill_rules(thorp_rules *rules, const rules_recipe *recipe, thorp_error *error)
{
    const scenario *s = recipe->scenario;
    // Even --vanilla needs the runtime, to open a save whose plugins are to be dropped.
    thorp_result result = thorp_rules_enable_plugins(rules, error);
    if (recipe->without_plugins) {
        thorp_rules_skip_plugins(rules);
    }
    result = result == THORP_OK ? add_content(rules, recipe, error) : result;
    for (const char *const *name = recipe->host_names; result == THORP_OK && name && *name;
         name++) {
        result = add_stand_in(rules, *name, error);
    }
    if (result == THORP_OK && recipe->patch) {
        result = add_patch(rules, recipe, error);
    }
    if (result == THORP_OK) {
        result = thorp_rules_finish(rules, error);
    }
    // Beside a save, a scenario's map and script are not used, and may name what has since changed.
    if (result == THORP_OK && s && s->path && (!recipe->save || !s->root)) {
        result = thorp_rules_check_scenario(rules, s->path, s->bytes.data, s->bytes.size, error);
    }
    return result;
}

// Replaces the rules if the recipe works.
static bool try_recipe(const rules_recipe *recipe, thorp_rules **rules)
{
    thorp_rules *made = NULL;
    bool works = thorp_rules_create(NULL, &made, NULL) == THORP_OK &&
                 fill_rules(made, recipe, NULL) == THORP_OK;
    thorp_rules_destroy(works ? *rules : made);
    *rules = works ? made : *rules;
    return works;
}

// A mod whose goals name its plugin's actions is no use without it. If leaving out all mods with
// plugins mends the rules, this replaces them, and takes back each mod that it can.
static bool mend_vanilla(const rules_recipe *recipe, findings *found, thorp_rules **rules)
{
    size_t count = count_mods(recipe);
    bool *left_out = allocate(count + 1, sizeof *left_out);
    rules_recipe fewer = *recipe;
    fewer.left_out = left_out;
    for (size_t i = 0; i < count; i++) {
        left_out[i] = mod_at(recipe, i) && has_plugin(mod_at(recipe, i));
    }
    bool works = try_recipe(&fewer, rules);
    for (size_t i = 0; works && i < count; i++) {
        if (left_out[i]) {
            left_out[i] = false;
            left_out[i] = !try_recipe(&fewer, rules);
        }
        if (left_out[i]) {
            findings_add(found, &(thorp_diagnostic){mod_at(recipe, i), "not-read",
                                                    "--vanilla leaves this mod out whole, since it "
                                                    "does not work without plugins",
                                                    1, 1, false});
        }
    }
    free(left_out);
    return works;
}

static void check_beside_rules(const rules_recipe *recipe, thorp_rules *rules, findings *found)
{
    if (recipe->save && recipe->scenario && recipe->scenario->root) {
        scenario_check_keys(recipe->scenario, rules, found);
    }
}

int gather_rules(const rules_recipe *recipe, findings *found, thorp_rules **out)
{
    thorp_error error;
    *out = NULL;
    if (thorp_rules_create(NULL, out, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    thorp_result result = fill_rules(*out, recipe, &error);
    if (result == THORP_OK && recipe->without_plugins && thorp_rules_count(*out, "plugins") > 0) {
        thorp_rules_destroy(*out);
        *out = NULL;
        return complain("this town has plugins, which --vanilla does not run; to go on without "
                        "them, load its save with --drop-missing and a --mod for each of its mods");
    }
    if (result == THORP_ERROR_CONTENT && recipe->without_plugins &&
        mend_vanilla(recipe, found, out)) {
        result = THORP_OK;
    }
    for (size_t i = 0; i < recipe->mod_count; i++) {
        note_unread_files(recipe->mods[i], found);
    }
    for (size_t i = 0; recipe->scenario && i < recipe->scenario->mod_count; i++) {
        note_unread_files(recipe->scenario->mods[i], found);
    }
    // The check lays a generated map out from its own seed, so it cannot tell what fits on ours.
    bool generated = recipe->scenario && scenario_has_generated_map(recipe->scenario);
    if (findings_add_rules(found, *out, generated ? "refused" : NULL) > 0 && found->errors == 0) {
        result = THORP_OK;
    }
    if (result == THORP_OK) {
        check_beside_rules(recipe, *out, found);
    } else {
        thorp_rules_destroy(*out);
        *out = NULL;
    }
    bool explained = result == THORP_ERROR_CONTENT && found->errors > 0;
    return result == THORP_OK || explained ? STATUS_OK : print_error(stderr, &error);
}

int load_rules(const rules_recipe *recipe, findings *found, thorp_rules **out)
{
    findings own = {0};
    found = found ? found : &own;
    int status = gather_rules(recipe, found, out);
    findings_print(found, stderr);
    if (found->errors > 0) {
        thorp_rules_destroy(*out);
        *out = NULL;
        status = STATUS_BAD_INPUT;
    }
    findings_free(&own);
    return status;
}

// Finds a damaged or foreign file here, where its path is known.
static int verify_save(const char *path, const thorp_bytes *save)
{
    thorp_error error;
    thorp_rules *rules = NULL;
    thorp_result result = thorp_rules_create(NULL, &rules, &error);
    if (result == THORP_OK) {
        result = thorp_rules_add_save(rules, save->data, save->size, &error);
    }
    thorp_rules_destroy(rules);
    return result == THORP_OK ? STATUS_OK : complain("cannot load \"%s\": %s", path, error.message);
}

int read_save(const char *path, thorp_bytes *out)
{
    thorp_error error;
    if (thorp_save_read(path, out, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    return refuse_recording(path, *out, "a save") ? STATUS_BAD_INPUT : verify_save(path, out);
}

int open_save(const char *path, opened_save *out)
{
    *out = (opened_save){0};
    thorp_bytes bytes = {0};
    int status = read_save(path, &bytes);
    if (status == STATUS_OK) {
        status = load_rules(&(rules_recipe){.save = &bytes}, NULL, &out->rules);
    }
    if (status == STATUS_OK) {
        thorp_error error;
        thorp_world_def def;
        thorp_world_def_init(&def, sizeof def);
        def.rules = out->rules;
        if (thorp_world_load(&def, bytes.data, bytes.size, &out->world, &error) != THORP_OK) {
            status = complain("cannot load \"%s\": %s", path, error.message);
        }
    }
    thorp_bytes_free(&bytes);
    return status;
}

void close_save(opened_save *save)
{
    thorp_world_destroy(save->world);
    thorp_rules_destroy(save->rules);
    *save = (opened_save){0};
}
