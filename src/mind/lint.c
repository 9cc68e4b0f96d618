// Warnings about goals that load but cannot be what their author meant.
#include "mind/goal.h"
#include "world/items.h"
#include "world/needs.h"

#include <string.h>

static void mark_reached(const goal_def *goal, name_list from, bool fail_only, bool *reached)
{
    for (int32_t i = 0; i < from.count; i++) {
        const action *a = &goal->actions.items[from.items[i]];
        if (!reached[from.items[i]]) {
            reached[from.items[i]] = true;
            mark_reached(goal, a->fail, fail_only, reached);
            mark_reached(goal, fail_only ? (name_list){0} : a->pass, fail_only, reached);
        }
    }
}

static void lint_fail_cycles(reader *r, const goal_def *goal, const json *places)
{
    for (int32_t i = 0; i < goal->actions.count; i++) {
        bool reached[GOAL_MOST_ACTIONS] = {0};
        mark_reached(goal, goal->actions.items[i].fail, true, reached);
        if (reached[i]) {
            diagnostics_warning(r->report, &places[i], "fail-cycle",
                                "failures alone lead from \"%s\" back to it, so the goal can go "
                                "round without progress",
                                goal->actions.items[i].name);
            return;
        }
    }
}

void goal_lint_actions(reader *r, const goal_def *goal, const json *object, const json *places)
{
    bool reached[GOAL_MOST_ACTIONS] = {0};
    bool takes_time = false;
    mark_reached(goal, goal->initial, false, reached);
    for (int32_t i = 0; goal->initial.count > 0 && i < goal->actions.count; i++) {
        const action *a = &goal->actions.items[i];
        takes_time |= reached[i] && (!a->kind || !a->kind->instant);
        if (!reached[i]) {
            diagnostics_warning(r->report, &places[i], "unreachable-action",
                                "no initial action, pass list or fail list leads to \"%s\"",
                                a->name);
        }
    }
    lint_fail_cycles(r, goal, places);
    for (int32_t i = 0;
         goal->initial.count > 0 && !takes_time && !goal->cooldown && i < goal->selectors.count;
         i++) {
        if (goal->selectors.items[i].conditions.count == 0) {
            diagnostics_warning(r->report, object, "instant-goal",
                                "\"%s\" can always start and takes no time; give it a condition, a "
                                "cooldown or a wait",
                                thorp_json_text(thorp_json_get(object, "name")));
            return;
        }
    }
}

static bool is_own_need(const condition *c)
{
    return c->kind == &need_condition && c->of == RELATIVE_SELF;
}

static bool need_can_satisfy(condition_list all, int32_t need)
{
    int32_t low = 0;
    int32_t high = NEED_FULL;
    for (const condition *c = all.items; c < all.items + all.count; c++) {
        const need_question *q = c->parameters;
        if (!is_own_need(c) || q->need != need) {
            continue;
        }
        if (q->how != LESS_THAN && q->how != LESS_THAN_OR_EQUAL_TO) {
            low = max_i32(low, q->value + (q->how == GREATER_THAN));
        }
        if (q->how != GREATER_THAN && q->how != GREATER_THAN_OR_EQUAL_TO) {
            high = min_i32(high, q->value - (q->how == LESS_THAN));
        }
    }
    return low <= high;
}

static bool some_kind_has_need(const rules *r, const goal_def *goal, int32_t need)
{
    for (int32_t kind = rules_count(r, &kind_section); kind > 0; kind--) {
        const kind_def *def = rules_def(r, &kind_section, kind);
        if (goal_is_for_kind(r, goal, kind) && name_list_has(def->needs, need)) {
            return true;
        }
    }
    return false;
}

static bool some_schedule_lists(const rules *r, int32_t category)
{
    int32_t listed = rules_count(r, &schedule_section) == 0 ? -1 : 0;
    for (int32_t i = rules_count(r, &schedule_section); i > 0; i--) {
        const schedule_def *def = rules_def(r, &schedule_section, i);
        for (int32_t hour = 0; hour < HOURS_PER_DAY; hour++) {
            listed |= def->hours[hour];
        }
    }
    return category == CATEGORY_ANY || (listed & (1 << category | 1 << CATEGORY_ANY));
}

// After an error about anything but a game's own names, a kind or schedule may be incomplete.
static bool other_definitions_are_whole(const reader *r)
{
    for (int32_t i = 0; i < r->report->count; i++) {
        const diagnostic *d = &r->report->items[i];
        if (d->is_error && strcmp(d->code, "unknown-action") != 0 &&
            strcmp(d->code, "unknown-condition") != 0) {
            return false;
        }
    }
    return true;
}

static void lint_selector(reader *r, const goal_def *goal, const selector *s)
{
    if (!some_schedule_lists(r->rules, s->category) && other_definitions_are_whole(r)) {
        diagnostics_warning(r->report, s->source, "impossible-selector",
                            "this selector can never hold: no schedule has an hour for %s",
                            category_words[s->category]);
    }
    for (int32_t i = 0; i < s->conditions.count; i++) {
        const condition *c = &s->conditions.items[i];
        int32_t need = is_own_need(c) ? ((const need_question *)c->parameters)->need : 0;
        const char *flaw =
            !need ? NULL
            : !need_can_satisfy(s->conditions, need)
                ? "no value from 0 to 100 meets its conditions on"
            : !some_kind_has_need(r->rules, goal, need) && other_definitions_are_whole(r)
                ? "no kind that this goal is for has the need"
                : NULL;
        if (flaw) {
            diagnostics_warning(r->report, s->source, "impossible-selector",
                                "this selector can never hold: %s %s", flaw,
                                rules_name(r->rules, &need_section, need));
        }
    }
}

void goal_lint_selectors(reader *r, const goal_def *goal)
{
    for (int32_t i = 0; i < goal->selectors.count; i++) {
        // One that had an error has no source.
        if (goal->selectors.items[i].source) {
            lint_selector(r, goal, &goal->selectors.items[i]);
        }
    }
}
