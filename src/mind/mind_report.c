// Minds as commands, explanations and summaries see them.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "reasons/telling.h"

const char *const goal_result_words[] = {"done", "failed", "interrupted", "handed_over", NULL};

static const char *judge_offer(const seeker *s, const offer *o)
{
    const mind *m = mind_of(s->w, s->c);
    plan unused = {0};
    bool planned = false;
    if (!choose_can_start(s, o, &unused, &planned)) {
        return "blocked";
    }
    reasons_forget(s->why);
    if (!m->goal || choose_would_interrupt(s->w, s->c, o)) {
        SAY(s->why, WHY_WEIGHED_NEXT);
    } else if (o->priority == PRIORITY_FALLBACK) {
        SAY(s->why, WHY_ONLY_A_FALLBACK);
    } else if (o->priority <= m->priority) {
        SAY(s->why, WHY_OUTRANKED, goal_name(s->w, m->chosen), priority_name(m->priority));
    } else {
        SAY(s->why, WHY_DOES_NOT_INTERRUPT, goal_name(s->w, m->goal));
    }
    return "ready";
}

// Names the action whose failure began the cooldown and, if it can say so, what it lacks.
static void add_cause_of_cooldown(const seeker *s, int32_t goal)
{
    const cooldown *rest = cooldown_of(s->w, s->c, goal);
    const goal_def *def = goal_def_of(s->w, goal);
    if (rest->until <= s->w->tick || !rest->failed_action ||
        rest->failed_action > def->actions.count) {
        return;
    }
    const action *failed = &def->actions.items[rest->failed_action - 1];
    reasons cause = reasons_begin(s->why->json.heap);
    seeker again = *s;
    again.why = &cause;
    if (failed->kind->plan && !failed->kind->survives_displacement &&
        !failed->kind->plan(&again, failed, &(plan){0})) {
        SAY(s->why, WHY_ACTION_STILL_FAILS, failed->name);
        reason_end_with(s->why, &cause);
    } else {
        SAY(s->why, WHY_ACTION_FAILED, failed->name);
    }
    reasons_forget(&cause);
}

typedef struct verdict {
    offer offer; // its goal is 0 unless something offers it
    const char *state;
    reasons why;
} verdict;

static void judge_goal(const seeker *asker, int32_t goal, heap *h, verdict *out)
{
    const mind *m = mind_of(asker->w, asker->c);
    out->why = reasons_begin(h);
    seeker s = *asker;
    s.why = &out->why;
    if (goal == m->goal || goal == m->chosen) {
        out->offer = (offer){.goal = goal, .priority = m->priority};
        out->state = "running";
        SAY(s.why, goal != m->goal                    ? WHY_FOUND_THE_JOB
                   : m->priority == PRIORITY_FALLBACK ? WHY_NOTHING_ELSE
                                                      : WHY_HIGHEST);
    } else if (choose_offer(s.w, s.c, goal, &out->offer, s.why)) {
        out->state = judge_offer(&s, &out->offer);
    } else {
        out->state = "blocked";
        if (out->offer.goal) {
            add_cause_of_cooldown(&s, goal);
        }
    }
}

static void write_goals(const seeker *s, text *out)
{
    json_open_array(out, "goals");
    for (int32_t goal = 1; goal <= rules_count(s->w->rules, &goal_section); goal++) {
        verdict v;
        judge_goal(s, goal, out->heap, &v);
        json_open_object(out, NULL);
        json_write_string(out, "goal", goal_name(s->w, goal));
        json_write_string(out, "priority", v.offer.goal ? priority_name(v.offer.priority) : NULL);
        json_write_string(out, "state", v.state);
        reasons_write(s->w->rules, &v.why, "reason", out);
        json_close_object(out);
    }
    json_close_array(out);
}

void mind_say_urgent_goals(const seeker *s, reasons *why)
{
    SAY(why, WHY_PRESSING_GOALS);
    for (int32_t goal = 1; goal <= rules_count(s->w->rules, &goal_section); goal++) {
        verdict v;
        judge_goal(s, goal, why->json.heap, &v);
        if (v.offer.goal && (v.offer.interrupts || goal == mind_of(s->w, s->c)->goal)) {
            SAY(why, WHY_GOAL_WAS, goal_name(s->w, goal), v.state);
            reason_end_with(why, &v.why);
        }
        reasons_forget(&v.why);
    }
    SAY_END(why);
}

void mind_write_decisions(const world *w, const decision recent[RECENT_DECISIONS], text *out)
{
    json_open_array(out, "decisions");
    for (const decision *d = recent; d < recent + RECENT_DECISIONS && d->goal; d++) {
        const goal_def *def = goal_def_of(w, d->goal);
        json_open_object(out, NULL);
        json_write_integer(out, "tick", d->began);
        json_write_string(out, "goal", goal_name(w, d->goal));
        json_write_string(out, "result", goal_result_words[d->result]);
        if (d->failed_action && d->failed_action <= def->actions.count) {
            json_write_string(out, "failed_action", def->actions.items[d->failed_action - 1].name);
        }
        json_close_object(out);
    }
    json_close_array(out);
}

static void explain_mind(seeker *s, entity_id id, text *out)
{
    const creature *c = creature_get(s->w, id);
    if (c) {
        seeker own = seeker_for(s->w, c, s->paths);
        write_goals(&own, out);
        mind_write_decisions(s->w, mind_of(s->w, c)->recent, out);
    }
}

static void describe_mind(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (c) {
        const action *a = mind_action(w, mind_of(w, c));
        json_write_string(out, "goal", goal_name(w, mind_of(w, c)->goal));
        json_write_string(out, "action", a ? a->name : NULL);
    }
}

static void present_mind(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    if (c) {
        out->goal = mind_of(w, c)->goal;
    }
}

static void summarise_time(const world *w, text *out)
{
    int64_t running[GOAL_MOST + 1] = {0};
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(w, id);
        const mind *m = mind_of(w, c);
        running[m->goal] += creature_is_townsfolk(w, c) ? w->tick - m->began : 0;
    }
    const goal_total *totals = part_of(w, &goal_total_table, TOWN_ID);
    json_open_object(out, "time");
    for (int32_t goal = 1; goal <= rules_count(w->rules, &goal_section); goal++) {
        json_write_integer(out, goal_name(w, goal), totals[goal].ticks + running[goal]);
    }
    json_close_object(out);
}

typedef struct order_args {
    target target, on;
    order order;
} order_args;

static void note_point(reader *r, const json *object, void *out)
{
    (void)r;
    ((order_args *)out)->order.has_point = !json_absent(thorp_json_get(object, "to"));
}

static bool check_order(const world *w, const void *args, reasons *why)
{
    const order_args *given = args;
    if (!target_check(w, given->target, ON(CREATURE), why)) {
        return false;
    }
    if (orders_waiting(w, creature_get(w, given->target.id)) >= MOST_WAITING_ORDERS) {
        return REFUSE(why, WHY_TOO_MANY_ORDERS, MOST_WAITING_ORDERS);
    }
    return (!given->on.spelling ||
            target_check(w, given->on, ON(CREATURE) | ON(BUILDING) | ON(PILE) | ON(JOB) | ON(PLANT),
                         why));
}

static entity_id run_order(world *w, const void *args)
{
    const order_args *given = args;
    order o = given->order;
    o.target = given->on.id;
    o.interrupts = o.priority >= PRIORITY_NEED_URGENT;
    order_add(w, creature_get(w, given->target.id), o);
    return 0;
}

static const command_kind order_command = {
    .name = "order",
    .shape =
        SHAPE_FINISHED(order_args, note_point, KEY_TARGET(order_args, target, true),
                       KEY_TARGET(order_args, on, false),
                       KEY_AS("goal", order_args, order.goal, KEY_NAME, .section = &goal_section,
                              .required = true),
                       KEY_AS("priority", order_args, order.priority, KEY_WORD,
                              .words = priority_words, .fallback = PRIORITY_HIGHEST),
                       KEY_AS("to", order_args, order.point, KEY_CUSTOM, .read = read_map_cell)),
    .check = check_order,
    .run = run_order,
};

const mechanism mind_report_mechanism = {
    .commands = LIST(command_kind, &order_command),
    .describe = describe_mind,
    .explain = explain_mind,
    .present = present_mind,
    .survey = summarise_time,
};
