// Reads goal files: King under the Mountain's keys, and Thorp's additions.
#include "mind/goal.h"

#include <string.h>

const char *const priority_words[] = {"LOWEST",      "WANT_NORMAL", "WANT_URGENT",
                                      "JOB_NORMAL",  "JOB_URGENT",  "NEED_NORMAL",
                                      "NEED_URGENT", "HIGHEST",     NULL};

static void finish_selector(reader *r, const json *object, void *out)
{
    (void)r;
    selector *s = out;
    s->source = object;
    if (json_absent(thorp_json_get(object, "interrupts"))) {
        s->interrupts = s->priority >= PRIORITY_NEED_URGENT;
    }
}

const key goal_selectors_key = {
    .name = "selectors",
    .type = KEY_LIST,
    .shape = SHAPE_FINISHED(
        selector, finish_selector, KEY_CONDITIONS(selector, conditions),
        KEY(selector, priority, KEY_WORD, .words = priority_words, .required = true),
        KEY_AS("scheduleCategory", selector, category, KEY_WORD, .words = category_words),
        KEY(selector, interrupts, KEY_BOOL), KEY(selector, combat, KEY_BOOL)),
};

typedef struct compilation {
    reader *r;
    const goal_def *goal;
    action actions[GOAL_MOST_ACTIONS];
    json places[GOAL_MOST_ACTIONS]; // where each is first named
    int32_t count;
} compilation;

// `written` is a name, or in "steps" also an object. Returns -1 after an error.
static int32_t add_action(compilation *k, const json *written, const char *name)
{
    if (k->count == GOAL_MOST_ACTIONS) {
        diagnostics_error(k->r->report, written, "too-many", "a goal can have at most %d actions",
                          GOAL_MOST_ACTIONS);
        return -1;
    }
    action *a = &k->actions[k->count];
    const json *own = name ? thorp_json_get(k->goal->own_actions, name) : written;
    if (own) {
        action_read(k->r, own, a);
    } else {
        action_find(k->r, name, written, a);
    }
    const char *given = thorp_json_text(thorp_json_get(written, "name"));
    a->name = name ? name : given ? given : thorp_json_text(thorp_json_get(written, "do"));
    k->places[k->count] = *written;
    return k->count++;
}

static int32_t action_named(compilation *k, const json *where, const char *name)
{
    for (int32_t i = 0; i < k->count; i++) {
        if (strcmp(k->actions[i].name, name) == 0) {
            return i;
        }
    }
    return add_action(k, where, name);
}

static name_list read_names(compilation *k, const json *value)
{
    json names = json_as_list(value);
    int32_t *items = arena_alloc(k->r->arena, (size_t)names.count, sizeof *items);
    int32_t count = 0;
    if (names.count > ACTION_QUEUE) {
        diagnostics_error(k->r->report, value, "too-many", "a list can name at most %d actions",
                          ACTION_QUEUE);
        return (name_list){0};
    }
    for (int32_t i = 0; items && i < names.count; i++) {
        if (reader_expect(k->r, &names.items[i], THORP_JSON_STRING, NULL,
                          "the name of an action")) {
            items[count] = action_named(k, &names.items[i], names.items[i].text);
            count += items[count] >= 0;
        }
    }
    return (name_list){items, count};
}

typedef struct transitions {
    const json *pass, *fail;
} transitions;

static const shape *const transitions_shape =
    SHAPE(transitions, KEY(transitions, pass, KEY_JSON), KEY(transitions, fail, KEY_JSON));

static name_list compile_graph(compilation *k)
{
    name_list initial = read_names(k, k->goal->initial_json);
    for (int32_t i = 0; i < thorp_json_count(k->goal->relationships); i++) {
        const json *entry = &k->goal->relationships->items[i];
        json place = json_key_place(entry);
        transitions next = {0};
        int32_t index = key_is_foreign(entry->key) ? -1 : action_named(k, &place, entry->key);
        if (index >= 0 && shape_read(k->r, transitions_shape, entry, &next)) {
            k->actions[index].pass = read_names(k, next.pass);
            k->actions[index].fail = read_names(k, next.fail);
        }
    }
    return initial;
}

static name_list compile_steps(compilation *k)
{
    json steps = json_as_list(k->goal->steps);
    int32_t *numbers = arena_alloc(k->r->arena, (size_t)steps.count, sizeof *numbers);
    for (int32_t i = 0; numbers && i < steps.count; i++) {
        const json *step = &steps.items[i];
        if (add_action(k, step, json_is(step, THORP_JSON_STRING) ? step->text : NULL) < 0) {
            return (name_list){0};
        }
        numbers[i] = i;
        k->actions[i].is_step = true;
        k->actions[i].pass = (name_list){numbers + i + 1, i + 1 < steps.count};
    }
    return (name_list){numbers, numbers && steps.count > 0};
}

static bool has_one_form(reader *r, const json *object, const goal_def *goal)
{
    const json *graph = goal->initial_json ? goal->initial_json : goal->relationships;
    if (goal->steps && graph) {
        diagnostics_error(r->report, graph, "bad-value",
                          "a goal has either \"steps\" or \"initialActions\" with "
                          "\"actionRelationships\", not both");
        return false;
    }
    if (json_as_list(goal->steps ? goal->steps : goal->initial_json).count == 0) {
        diagnostics_error(r->report, object, "missing-key",
                          "a goal needs at least one action, in \"initialActions\" or \"steps\"");
        return false;
    }
    return (!goal->relationships || reader_expect(r, goal->relationships, THORP_JSON_OBJECT,
                                                  "actionRelationships", "an object")) &&
           (!goal->own_actions ||
            reader_expect(r, goal->own_actions, THORP_JSON_OBJECT, "actions", "an object"));
}

static bool uses_action(const compilation *k, const char *name)
{
    for (int32_t i = 0; i < k->count; i++) {
        if (k->actions[i].name && strcmp(k->actions[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// Nothing would ever read such a preset. One that another file's patch left behind may stay.
static void refuse_unused_presets(const compilation *k)
{
    const json *uses = k->goal->steps ? k->goal->steps : k->goal->initial_json;
    for (int32_t i = 0; i < thorp_json_count(k->goal->own_actions); i++) {
        const json *preset = &k->goal->own_actions->items[i];
        if (!json_absent(preset) && !key_is_foreign(preset->key) && !uses_action(k, preset->key) &&
            strcmp(preset->file, uses->file) == 0) {
            reader_refuse_idle(k->r, preset, "unless the goal names that action");
        }
    }
}

// Selectors are read here too, so that a mistake in one does not keep the actions from being
// checked.
static void compile_goal(reader *r, const json *object, void *out)
{
    goal_def *goal = out;
    if (goal->selectors_json) {
        key_read(r, &goal_selectors_key, goal->selectors_json, &goal->selectors);
    }
    compilation *k =
        has_one_form(r, object, goal) ? heap_alloc(r->arena->heap, 1, sizeof *k) : NULL;
    if (!k) {
        return;
    }
    k->r = r;
    k->goal = goal;
    goal->initial = goal->steps ? compile_steps(k) : compile_graph(k);
    action *actions = arena_alloc(r->arena, (size_t)k->count, sizeof *actions);
    if (actions && !r->arena->heap->failed) {
        goal->actions.items = memcpy(actions, k->actions, (size_t)k->count * sizeof *actions);
        goal->actions.count = k->count;
        refuse_unused_presets(k);
        goal_lint_actions(r, goal, object, k->places);
    }
    heap_free(r->arena->heap, k);
}

static void link_goals(reader *r)
{
    for (int32_t i = 1; i <= rules_count(r->rules, &goal_section); i++) {
        const goal_def *goal = rules_def(r->rules, &goal_section, i);
        for (int32_t s = 0; s < goal->selectors.count; s++) {
            if (goal->selectors.items[s].interrupts) {
                conditions_watch(r->rules, goal->selectors.items[s].conditions);
            }
        }
    }
}

static void lint_goals(reader *r)
{
    for (int32_t i = 1; i <= rules_count(r->rules, &goal_section); i++) {
        goal_lint_selectors(r, rules_def(r->rules, &goal_section, i));
    }
}

const char *const creature_category_words[] = {"CIVILIAN", "MILITARY", "MERCHANT", "INVADER", NULL};

const section goal_section = {
    .name = "goals",
    .noun = "goal",
    .most = GOAL_MOST,
    .telltales = WORDS("initialActions", "actionRelationships", "selectors", "steps"),
    .link = link_goals,
    .lint = lint_goals,
    .finishes_anyway = true,
    .shape = SHAPE_FINISHED(
        goal_def, compile_goal, KEY_AS("selectors", goal_def, selectors_json, KEY_JSON),
        KEY(goal_def, steps, KEY_JSON), KEY_AS("initialActions", goal_def, initial_json, KEY_JSON),
        KEY_AS("actionRelationships", goal_def, relationships, KEY_JSON),
        KEY_AS("actions", goal_def, own_actions, KEY_JSON),
        KEY(goal_def, kinds, KEY_NAMES, .section = &kind_section),
        KEY(goal_def, stages, KEY_NAMES, .section = &stage_section),
        KEY_AS("creatureCategories", goal_def, creature_categories, KEY_WORDS,
               .words = creature_category_words),
        KEY(goal_def, cooldown, KEY_HOURS, .max = 10000),
        KEY(goal_def, retry, KEY_HOURS, .max = 10000, .fallback = 125),
        KEY_AS("expiryHours", goal_def, expiry, KEY_HOURS, .max = 10000),
        KEY_AS("interruptedByCombat", goal_def, interrupted_by_combat, KEY_BOOL, .fallback = true),
        KEY_AS("interruptedByLowNeeds", goal_def, interrupted_by_low_needs, KEY_BOOL),
        {.name = "i18nDescription", .type = KEY_IGNORED}),
};
