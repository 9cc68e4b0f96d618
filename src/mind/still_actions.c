// The actions that keep a creature where it is: resting, waiting, and those that only steer a goal.
#include "mind/lying_down.h"
#include "mind/mind.h"
#include "world/items.h"
#include "world/needs.h"

enum {
    MOST_MOVES = 8
};

typedef struct still_def {
    int32_t slot; // a place or target that it must be at
    span hours;
    int32_t need, per_hour, until;
    int32_t through; // a schedule category
    amount_list needs;
    mark_effects marks;
    int32_t of;
    condition_list conditions;
    int32_t goal, priority;
    int32_t item;
} still_def;

static bool settle_at_slot(world *w, creature *c, const still_def *def)
{
    const claim *held = claim_in(w, c, def->slot);
    if (!held || !held->target || !place_in_reach(w, c, held->target)) {
        return !def->slot;
    }
    action_enter(w, c, held->target);
    return true;
}

static int64_t ticks_left_in_category(const world *w, const creature *c, int32_t category)
{
    int32_t hours = 0;
    while (category != CATEGORY_ANY && temper_of(w, c).schedule && hours < HOURS_PER_DAY &&
           schedule_allows(w, c, category, hours)) {
        hours++;
    }
    return (int64_t)hours * ticks_per_hour(w) - clock_time_of(w, c->id) % ticks_per_hour(w);
}

static outcome start_rest(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const still_def *def = a->parameters;
    if (!creature_has_need(w, c, def->need) || !settle_at_slot(w, c, def)) {
        return ACTION_FAIL;
    }
    int32_t rate = max_i32(def->per_hour, 1);
    int64_t ticks = divide_up(max_i32(def->until - need_value(w, c, def->need), 0), rate);
    int64_t scheduled = ticks_left_in_category(w, c, def->through);
    ticks = scheduled > ticks ? scheduled : ticks;
    ticks = def->hours.high ? clamp_i32(ticks, 0, def->hours.high) : ticks;
    if (ticks == 0) {
        // Resting for nothing is no progress, or its goal could start again on every tick.
        return ACTION_PASS;
    }
    // The counter holds the moves that it has made to find room, and is 0 again once it lies.
    int32_t moves = *action_counter(w, c);
    if (!def->slot && !c->inside && moves < MOST_MOVES && lying_down_move_on(w, c, a->kind)) {
        *action_counter(w, c) = max_i32(moves, 0) + 1;
        return ACTION_RUNNING;
    }
    *action_counter(w, c) = 0;
    need_rest(w, c, def->need, rate);
    action_note_progress(w, c);
    return action_wait(w, c, ticks);
}

static outcome wake_from_rest(world *w, creature *c, const action *a)
{
    return *action_counter(w, c) ? start_rest(w, c, a, NULL) : ACTION_PASS;
}

static void stop_rest(world *w, creature *c, const action *a, bool cut_short)
{
    (void)a;
    (void)cut_short;
    need_rest(w, c, 0, 0);
}

static const action_kind rest_action = {
    .name = "rest",
    .shape = SHAPE(
        still_def, KEY(still_def, need, KEY_NAME, .section = &need_section, .required = true),
        KEY(still_def, per_hour, KEY_PER_HOUR, .max = 1000, .scale = NEED_POINT, .required = true),
        KEY(still_def, until, KEY_NUMBER, .max = 100, .scale = NEED_POINT, .fallback = NEED_FULL),
        KEY(still_def, through, KEY_WORD, .words = category_words),
        KEY_AS("most_hours", still_def, hours.high, KEY_HOURS, .max = 10000),
        KEY_SLOT(still_def, slot)),
    .start = start_rest,
    .wake = wake_from_rest,
    .stop = stop_rest,
};

static outcome start_wait(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const still_def *def = a->parameters;
    dice d = world_dice(w, c->id, "wait");
    return settle_at_slot(w, c, def)
               ? action_wait(w, c, dice_between(&d, def->hours.low, def->hours.high))
               : ACTION_FAIL;
}

static const action_kind wait_action = {
    .name = "wait",
    .shape =
        SHAPE(still_def,
              KEY(still_def, hours, KEY_SPAN, .in_hours = true, .max = 10000, .required = true),
              KEY_SLOT(still_def, slot)),
    .start = start_wait,
};

static outcome affect(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const still_def *def = a->parameters;
    const claim *held = claim_in(w, c, def->slot);
    const entity *subject =
        def->slot ? entity_get(w, held ? held->target : 0) : entity_relative(w, &c->head, def->of);
    if (!subject) {
        return ACTION_FAIL;
    }
    if (creature_get(w, subject->id)) {
        needs_change(w, creature_get(w, subject->id), def->needs, 1);
    }
    marks_apply(w, subject->id, &def->marks);
    return ACTION_PASS;
}

static const action_kind affect_action = {
    .name = "affect",
    .instant = true,
    .shape =
        SHAPE(still_def, KEY_NEED_CHANGES(still_def, needs), KEYS_MARK_EFFECTS(still_def, marks),
              KEY(still_def, of, KEY_WORD, .words = relative_words), KEY_SLOT(still_def, slot)),
    .start = affect,
};

static bool conditions_allow(const seeker *s, const action *a, plan *out)
{
    (void)out;
    return conditions_hold(s->w, &s->c->head, ((const still_def *)a->parameters)->conditions,
                           s->why);
}

static const action_kind check_action = {
    .name = "check",
    .instant = true,
    .shape = SHAPE(still_def, KEY_CONDITIONS(still_def, conditions)),
    .plan = conditions_allow,
};

static outcome give_up(world *w, creature *c, const action *a, const plan *p)
{
    (void)w;
    (void)c;
    (void)a;
    (void)p;
    return ACTION_FAIL;
}

static const action_kind pass_action = {.name = "pass", .instant = true, .shape = &empty_shape};
static const action_kind fail_action = {
    .name = "fail", .instant = true, .shape = &empty_shape, .start = give_up};

static bool holds_slot(const world *w, const creature *c, const action *a)
{
    return claim_in(w, c, ((const still_def *)a->parameters)->slot) != NULL;
}

static outcome release(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    claim_release(w, c, ((const still_def *)a->parameters)->slot);
    return ACTION_PASS;
}

static const action_kind release_action = {
    .name = "release",
    .instant = true,
    .shape =
        SHAPE(still_def, KEY(still_def, slot, KEY_CUSTOM, .read = read_slot, .required = true)),
    .applies = holds_slot,
    .start = release,
};

static outcome show_tool(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const still_def *def = a->parameters;
    const claim *held = claim_in(w, c, def->slot);
    if (def->slot && (!held || held->type != CLAIM_GOODS || held->target != c->id)) {
        return ACTION_FAIL;
    }
    c->tool = def->slot ? held->item : def->item;
    return ACTION_PASS;
}

static const action_kind show_tool_action = {
    .name = "show_tool",
    .instant = true,
    .shape = SHAPE(still_def, KEY(still_def, item, KEY_NAME, .section = &item_section),
                   KEY_SLOT(still_def, slot)),
    .start = show_tool,
};

static outcome queue_goal(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const still_def *def = a->parameters;
    order_renew(w, c, (order){.goal = def->goal, .priority = def->priority});
    return ACTION_PASS;
}

static const action_kind queue_goal_action = {
    .name = "queue_goal",
    .instant = true,
    .shape =
        SHAPE(still_def, KEY(still_def, goal, KEY_NAME, .section = &goal_section, .required = true),
              KEY(still_def, priority, KEY_WORD, .words = priority_words,
                  .fallback = PRIORITY_WANT_URGENT)),
    .start = queue_goal,
};

static int32_t goal_named(const world *w, const creature *c, const action *a)
{
    (void)w;
    (void)c;
    return ((const still_def *)a->parameters)->goal;
}

static const action_kind hand_over_action = {
    .name = "hand_over",
    .instant = true,
    .shape = SHAPE(still_def,
                   KEY(still_def, goal, KEY_NAME, .section = &goal_section, .required = true)),
    .successor = goal_named,
};

const mechanism still_actions = {
    .actions = LIST(action_kind, &rest_action, &wait_action, &affect_action, &check_action,
                    &pass_action, &fail_action, &release_action, &show_tool_action,
                    &queue_goal_action, &hand_over_action),
};
