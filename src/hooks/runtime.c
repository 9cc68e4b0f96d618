// Joins plugins to the core: the runtime's function table, and plugins' actions and conditions.
#include "base/bytes.h"
#include "base/script_mark.h"
#include "hooks/call.h"
#include "thorp/hooks.h"
#include "thorp/host.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum {
    STEP_SIZE = 4 // an action's state is the count of its calls
};

static bool may_run(const call *c)
{
    return thorp_world_charge_plugin(c->world, c->guest->program->name, 0, NULL);
}

// A computer's lack of memory is not the plugin's fault. The next hook reports it.
static void pay_for(const call *c, const char *kind, const char *name)
{
    char reason[2 * FAULT_SIZE];
    bool failed = c->fault[0] && !c->guest->starved;
    if (failed) {
        (void)snprintf(reason, sizeof reason, REASON_WITH("fault-in-%s", CALL CAUSE), kind, name,
                       c->fault);
    }
    int32_t fuel = c->owed < INT32_MAX - c->fuel ? c->fuel + (int32_t)c->owed : INT32_MAX;
    (void)thorp_world_charge_plugin(c->world, c->guest->program->name, fuel,
                                    failed ? reason : NULL);
}

// Returns the function's result, or THORP_ACTION_FAIL after a fault.
static int32_t run_and_pay(call *c, uint32_t function, const uint64_t *arguments, const char *kind,
                           const char *name)
{
    uint64_t result = 0;
    bool returned = c->guest->program->language->run(c, function, arguments, &result);
    pay_for(c, kind, name);
    return returned ? (int32_t)result : THORP_ACTION_FAIL;
}

static int32_t call_action(const thorp_action_call *given, uint32_t function, const char *kind)
{
    const entry_point *entry = given->context;
    call c = {thorp_world_plugin(given->world, entry->program->name), given->world, given->world,
              .parameters = given->parameters};
    uint64_t step = little_endian_get(given->state, STEP_SIZE);
    const uint64_t arguments[] = {given->creature, visible_id(given->target), step};
    little_endian_put(given->state, STEP_SIZE, step + 1);
    return c.guest && may_run(&c) ? run_and_pay(&c, function, arguments, kind, entry->name)
                                  : THORP_ACTION_FAIL;
}

static int32_t step_action(const thorp_action_call *given)
{
    return call_action(given, ((const entry_point *)given->context)->function, "action");
}

static void cancel_action(const thorp_action_call *given)
{
    (void)call_action(given, ((const entry_point *)given->context)->cancel, "cancelling");
}

// False if the plugin has stopped.
static bool ask(call *c, const entry_point *entry, thorp_id subject, bool *holds)
{
    const language *spoken = entry->program->language;
    spoken->lock(c->guest);
    bool runs = may_run(c);
    if (runs) {
        *holds = spoken->ask(c, entry->function, visible_id(subject));
        pay_for(c, "condition", entry->name);
    }
    spoken->unlock(c->guest);
    return runs;
}

#define WHOSE ",\"plugin\":%s,\"condition\":\"%s\""

static bool explain_condition(void *context, const thorp_world *world, thorp_id subject,
                              const thorp_json *parameters, char *reason, size_t capacity)
{
    const entry_point *entry = context;
    const char *owner = entry->program->name;
    call c; // clearing its texts would take a tenth of a condition's time
    memset(&c, 0, offsetof(call, explanation));
    c.guest = thorp_world_plugin(world, owner);
    c.world = world;
    c.parameters = parameters;
    c.explanation[0] = c.fault[0] = '\0';
    bool holds = false;
    bool runs = c.guest && ask(&c, entry, subject, &holds);
    if (capacity == 0) {
        return holds;
    }
    char quoted[QUOTED_SIZE];
    bool has_words = runs && !c.fault[0] && c.explanation[0];
    char words[LONGEST_TEXT + 1];
    copy_printable(words, sizeof words, c.explanation);
    thorp_json_quote(has_words ? words : owner, quoted, sizeof quoted);
    if (has_words) {
        (void)snprintf(reason, capacity, REASON_WITH("text", ",\"text\":%s"), quoted);
    } else if (c.fault[0]) {
        (void)snprintf(reason, capacity, REASON_WITH("plugin-cannot-say", WHOSE CAUSE), quoted,
                       entry->name, c.fault);
    } else {
        (void)snprintf(reason, capacity, REASON_WITH("plugin-%s", WHOSE),
                       !runs   ? "not-running"
                       : holds ? "says-yes"
                               : "says-no",
                       quoted, entry->name);
    }
    return holds;
}

static bool condition_holds(void *context, const thorp_world *world, thorp_id subject,
                            const thorp_json *parameters)
{
    return explain_condition(context, world, subject, parameters, NULL, 0);
}

static thorp_result register_entry(thorp_rules *rules, entry_point *entry, thorp_error *error)
{
    thorp_condition_def condition = {sizeof condition, entry->name, entry, condition_holds,
                                     explain_condition};
    thorp_action_def action = {sizeof action,
                               entry->name,
                               entry,
                               STEP_SIZE,
                               .start = step_action,
                               .wake = step_action,
                               .cancel = entry->cancel ? cancel_action : NULL};
    thorp_result result = entry->is_condition ? thorp_rules_add_condition(rules, &condition, NULL)
                                              : thorp_rules_add_action(rules, &action, NULL);
    if (result != THORP_OK) {
        thorp_error_set(error, result,
                        "its %s \"%s\" is already defined by the game or by a plugin",
                        entry->is_condition ? "condition" : "action", entry->name);
    }
    return result;
}

// So that a start function that fails is found by `thorp check`, and not in a town.
static thorp_result try_starting(const program *p, thorp_error *error)
{
    guest *trial = NULL;
    thorp_result result = p->language->create(p, 0, NULL, &trial, error);
    if (trial) {
        p->language->destroy(trial);
    }
    return result;
}

// NULL if this build lacks it.
static const language *language_for(bool script)
{
    const language *languages[2] = {NULL, NULL};
#ifdef THORP_WITH_WASM
    languages[false] = &wasm_language;
#endif
#ifdef THORP_WITH_LUA
    languages[true] = &lua_language;
#endif
    return languages[script];
}

static thorp_result load(void *context, thorp_rules *rules, const char *name, const void *code,
                         size_t size, void **out, thorp_error *error)
{
    (void)context;
    *error = (thorp_error){0};
    bool script = is_script(code, size);
    const language *spoken = language_for(script);
    if (!spoken) {
        return thorp_error_set(error, THORP_ERROR_CONTENT, "this program does not run %s",
                               script ? "scripts" : "plugins in WebAssembly");
    }
    program *p = spoken->load(name, code, size, error);
    if (!p) {
        return error->code;
    }
    thorp_result result = try_starting(p, error);
    for (int32_t i = 0; result == THORP_OK && i < p->entry_count; i++) {
        result = register_entry(rules, &p->entries[i], error);
    }
    if (result != THORP_OK) {
        spoken->unload(p); // the rules fail too, so what was registered is never called
        return result;
    }
    *out = p;
    return THORP_OK;
}

static void unload(void *loaded)
{
    program *p = loaded;
    p->language->unload(p);
}

static thorp_result create(const void *loaded, uint64_t seed, const thorp_plugin_state *saved,
                           void **out, thorp_error *error)
{
    const program *p = loaded;
    guest *made = NULL;
    thorp_result result = p->language->create(p, seed, saved, &made, error);
    *out = made;
    return result;
}

static void destroy(void *given)
{
    guest *g = given;
    g->program->language->destroy(g);
}

static void state(void *given, thorp_plugin_state *out)
{
    guest *g = given;
    g->program->language->state(g, out);
}

static thorp_result call_hook(void *given, thorp_world *world, int32_t hook,
                              const thorp_event *event)
{
    guest *g = given;
    if (hook < HOOK_COUNT && g->program->hooks[hook]) {
        call c = {g, world, world, .event = event};
        (void)run_and_pay(&c, g->program->hooks[hook], NULL, "hook", plugin_hook_name(hook));
    }
    return g->starved ? THORP_ERROR_MEMORY : THORP_OK;
}

thorp_result thorp_rules_enable_plugins(thorp_rules *rules, thorp_error *error)
{
    thorp_runtime_def def = {sizeof def, NULL, load, unload, create, destroy, state, call_hook};
    return thorp_rules_set_runtime(rules, &def, error);
}
