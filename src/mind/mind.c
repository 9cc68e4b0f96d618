// Running a goal: its queue of actions, their transitions, and how it ends.
#include "mind/mind.h"

#include "kernel/labels.h"
#include "mind/foresight.h"
#include "mind/prefetch.h"
#include "mind/relief.h"
#include "world/board.h"
#include "world/needs.h"

#include <string.h>

enum {
    MOST_ACTIONS_PER_TICK = 48,
    RETHINKS_PER_HOUR = 4,       // of a creature that could start nothing
    FIRST_CHOICES_PER_TICK = 64, // so that a crowd made at once does not think at once
    LONGEST_FIRST_WAIT = 2048,   // ticks; a larger crowd goes round again
    SPIN_REPEATS = 3,
};

const topic topic_goal_ended = {"goal ended"};
const topic topic_set_out = {"set out"};
const topic topic_fell_idle = {"fell idle"};

static const timer wake_timer, glance_timer;

const field decision_fields[] = {
    FIELD(decision, goal, FIELD_NAME, .section = &goal_section),
    FIELD(decision, began, FIELD_TICK),
    FIELD(decision, result, FIELD_NUMBER, .max = GOAL_HANDED_OVER),
    FIELD(decision, failed_action, FIELD_NUMBER, .max = GOAL_MOST_ACTIONS),
    {0},
};

const table mind_table = {
    .name = "mind",
    .on = ON(CREATURE),
    .size = sizeof(mind),
    .hot = SIZE_MAX,
    .fields = FIELDS(
        FIELD(mind, wakes, FIELD_TIMER, .timer = &wake_timer),
        FIELD(mind, glances, FIELD_TIMER, .timer = &glance_timer),
        FIELD(mind, goal, FIELD_NAME, .section = &goal_section),
        FIELD(mind, chosen, FIELD_NAME, .section = &goal_section),
        FIELD(mind, priority, FIELD_NUMBER, .min = PRIORITY_FALLBACK, .max = PRIORITY_HIGHEST),
        FIELD(mind, began, FIELD_TICK), FIELD(mind, action, FIELD_NUMBER, .max = GOAL_MOST_ACTIONS),
        FIELD(mind, counter, FIELD_NUMBER), FIELD(mind, queued, FIELD_NUMBER, .max = ACTION_QUEUE),
        FIELD_ARRAY(mind, queue, FIELD_NUMBER, .max = GOAL_MOST_ACTIONS - 1),
        FIELD(mind, failed_action, FIELD_NUMBER, .max = GOAL_MOST_ACTIONS),
        FIELD(mind, started, FIELD_BOOL), FIELD(mind, achieved, FIELD_BOOL),
        FIELD(mind, lost, FIELD_BOOL), FIELD(mind, displaced, FIELD_BOOL),
        FIELD(mind, job, FIELD_ID), FIELD(mind, awaits_work, FIELD_BOOL),
        FIELD(mind, farness, FIELD_NUMBER, .max = FARTHEST), FIELD(mind, listed_at, FIELD_CELL),
        FIELD(mind, is_ordered, FIELD_BOOL),
        FIELD(mind, order, FIELD_RECORD, .fields = order_fields),
        FIELD(mind, more_orders, FIELD_BOOL),
        FIELD_ARRAY(mind, recent, FIELD_RECORD, .fields = decision_fields),
        FIELD(mind, busy_tick, FIELD_TICK), FIELD(mind, busy_count, FIELD_NUMBER),
        FIELD(mind, asking, FIELD_NUMBER, .derived = true)),
};

const table cooldown_table = {
    .name = "cooldowns",
    .on = ON(CREATURE),
    .keyed_by = &goal_section,
    .sparse = COOLDOWNS_AT_HAND,
    .size = sizeof(cooldown),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD(cooldown, until, FIELD_TICK),
                     FIELD(cooldown, repeats, FIELD_NUMBER, .max = MOST_RETRY_DOUBLINGS),
                     FIELD(cooldown, failed_action, FIELD_NUMBER, .max = GOAL_MOST_ACTIONS)),
};

const table goal_total_table = {
    .name = "goal_totals",
    .on = ON(TOWN),
    .keyed_by = &goal_section,
    .size = sizeof(goal_total),
    .fields = FIELDS(FIELD_TOTAL(goal_total, ticks)),
};

static void trace(world *w, const creature *c, const char *type, const action *a,
                  const char *result)
{
    if (w->tracing && label_of(w, c->id)) {
        world_emit(w, (thorp_event){.type = type,
                                    .name = goal_name(w, mind_of(w, c)->goal),
                                    .action = a ? a->name : NULL,
                                    .detail = result,
                                    .subject = c->id,
                                    .at = entity_position(w, c->id)});
    }
}

outcome action_wait(world *w, const creature *c, int64_t ticks)
{
    timer_start(w, &wake_timer, c->id, ticks);
    return ACTION_RUNNING;
}

void action_note_progress(world *w, const creature *c)
{
    mind_of(w, c)->achieved = true;
}

void action_note_job_served(world *w, const creature *c)
{
    mind *m = mind_of(w, c);
    job *j = job_get(w, m->job);
    if (j) {
        j->failures = 0;
    }
    relief_withdraw(w, c);
    m->job = 0;
    m->achieved = true;
}

int32_t *action_counter(const world *w, const creature *c)
{
    return &mind_of(w, c)->counter;
}

static void end_action(world *w, creature *c, mind *m, bool passed, bool cut_short)
{
    const action *a = mind_action(w, m);
    if (!a) {
        return;
    }
    if (m->started && a->kind->stop) {
        a->kind->stop(w, c, a, cut_short);
    }
    walk_stop(w, c);
    trace(w, c, "action_end", a, passed ? "pass" : "fail");
    timer_stop(w, &wake_timer, c->id);
    m->failed_action = m->failed_action || passed ? m->failed_action : m->action;
    m->action = m->counter = 0;
    m->started = m->lost = m->displaced = false;
    c->animation = 0;
    c->tool = a->tool ? 0 : c->tool;
}

// Cooldowns that have run out and count no failures make room first.
static void set_cooldown(world *w, const creature *c, int32_t goal, cooldown rest)
{
    const sparse_form form = {sizeof(cooldown), COOLDOWNS_AT_HAND};
    sparse *all = creature_part(w, &cooldown_table, c);
    for (int32_t i = all->count - 1; i >= 0; i--) {
        const cooldown *other = (const cooldown *)sparse_elements(all, form) + i;
        if (sparse_indexes(all)[i] == goal || (other->until <= w->tick && !other->repeats)) {
            sparse_remove(&w->heap, all, form, sparse_indexes(all)[i]);
        }
    }
    cooldown *kept = rest.until ? sparse_edit(&w->heap, all, form, goal) : NULL;
    if (kept) {
        *kept = rest;
    }
}

static void cool_down(world *w, const creature *c, const mind *m, goal_result result)
{
    const goal_def *def = goal_def_of(w, m->chosen);
    cooldown rest = *cooldown_of(w, c, m->chosen);
    job *blamed = result == GOAL_FAILED ? job_get(w, m->job) : NULL;
    if (blamed) {
        // The job rests instead of the goal, so that other work gets done.
        job_note_failure(w, blamed);
    } else if (result == GOAL_FAILED) {
        rest.until =
            tick_after(w, (int64_t)max_i32(max_i32(def->cooldown, def->retry), 1) << rest.repeats);
        rest.repeats = (uint8_t)min_i32(rest.repeats + 1, MOST_RETRY_DOUBLINGS);
        rest.failed_action = (uint8_t)(m->goal == m->chosen ? m->failed_action : 0);
        set_cooldown(w, c, m->chosen, rest);
        if (rest.repeats == SPIN_REPEATS && m->began == w->tick && !m->failed_action) {
            world_emit(w, (thorp_event){.type = "spin",
                                        .name = goal_name(w, m->chosen),
                                        .subject = c->id,
                                        .at = c->at});
        }
    } else if (result == GOAL_DONE) {
        set_cooldown(w, c, m->chosen,
                     (cooldown){.until = def->cooldown ? tick_after(w, def->cooldown) : 0});
    }
}

static void book_goal(world *w, const creature *c, mind *m, goal_result result)
{
    trace(w, c, "goal_end", NULL, goal_result_words[result]);
    if (creature_is_townsfolk(w, c)) {
        goal_total *totals = part_of(w, &goal_total_table, TOWN_ID);
        totals[m->goal].ticks += w->tick - m->began;
    }
    if (result != GOAL_HANDED_OVER) {
        memmove(m->recent + 1, m->recent, (RECENT_DECISIONS - 1) * sizeof *m->recent);
        m->recent[0] = (decision){m->goal, m->began, (int32_t)result,
                                  result == GOAL_FAILED ? m->failed_action : 0};
    }
}

static void end_goal(world *w, creature *c, mind *m, goal_result result)
{
    m->asking = ASKING_NOTHING;
    if (!m->goal) {
        return;
    }
    end_action(w, c, m, false, true);
    book_goal(w, c, m, result);
    relief_withdraw(w, c);
    claims_release(w, c);
    cool_down(w, c, m, result);
    int32_t ended = m->goal;
    m->goal = m->chosen = m->priority = m->queued = m->failed_action = c->tool = 0;
    m->achieved = m->is_ordered = false;
    m->job = 0;
    memset(m->queue, 0, sizeof m->queue);
    world_announce(w, &topic_goal_ended,
                   (notice){.subject = c->id, .name = ended, .amount = (int32_t)result});
}

static void open_goal(world *w, const creature *c, mind *m, int32_t goal)
{
    name_list initial = goal_def_of(w, goal)->initial;
    m->goal = goal;
    m->began = w->tick;
    m->failed_action = 0;
    m->queued = initial.count;
    memset(m->queue, 0, sizeof m->queue);
    for (int32_t i = 0; i < initial.count; i++) {
        m->queue[i] = (uint8_t)initial.items[i];
    }
    trace(w, c, "goal_start", NULL, NULL);
}

// False if the queue overflowed.
static bool append_actions(const world *w, const creature *c, mind *m, name_list next)
{
    for (int32_t i = 0; i < next.count; i++) {
        const action *a = &goal_def_of(w, m->goal)->actions.items[next.items[i]];
        if (a->kind->applies && !a->kind->applies(w, c, a)) {
            if (a->is_step && !append_actions(w, c, m, a->pass)) {
                return false;
            }
        } else if (m->queued == ACTION_QUEUE) {
            return false;
        } else {
            m->queue[m->queued++] = (uint8_t)next.items[i];
        }
    }
    return true;
}

static void begin_action(world *w, creature *c, mind *m)
{
    m->action = m->queue[0] + 1;
    memmove(m->queue, m->queue + 1, (size_t)--m->queued);
    m->queue[m->queued] = 0;
    m->lost = m->displaced = false;
    const action *a = mind_action(w, m);
    c->animation = a->animation;
    c->tool = a->tool ? a->tool : c->tool;
    trace(w, c, "action_start", a, NULL);
}

static outcome start_action(world *w, creature *c, mind *m, const plan *p)
{
    const action *a = mind_action(w, m);
    m->started = true;
    return a->kind->start ? a->kind->start(w, c, a, p) : ACTION_PASS;
}

static bool spend_action(const world *w, mind *m)
{
    m->busy_count = m->busy_tick == w->tick ? m->busy_count + 1 : 1;
    m->busy_tick = w->tick;
    return m->busy_count <= MOST_ACTIONS_PER_TICK;
}

// Walking about counts for something unless an action failed; taking no time at all never does.
static goal_result judge_goal(const world *w, const mind *m)
{
    return m->began == w->tick || (!m->achieved && m->failed_action) ? GOAL_FAILED : GOAL_DONE;
}

// The goal that takes over inherits the claims.
static bool hand_over(world *w, creature *c, mind *m, const action *passed)
{
    int32_t goal = passed->kind->successor ? passed->kind->successor(w, c, passed) : 0;
    if (goal) {
        book_goal(w, c, m, GOAL_HANDED_OVER);
        open_goal(w, c, m, goal);
    }
    return goal != 0;
}

// Carries on from the running action's outcome until the creature has to wait or ask.
static void proceed(world *w, entity_id id, outcome result)
{
    creature *c;
    // An action may have removed its creature, or ended its goal.
    while (result != ACTION_RUNNING && (c = creature_get(w, id)) != NULL && mind_of(w, c)->goal &&
           !w->heap.failed) {
        mind *m = mind_of(w, c);
        const action *a = mind_action(w, m);
        bool room = true;
        if (a && result != ACTION_REPLAN) {
            end_action(w, c, m, result == ACTION_PASS, m->lost || m->displaced);
            room = (result == ACTION_PASS && hand_over(w, c, m, a)) ||
                   append_actions(w, c, m, result == ACTION_PASS ? a->pass : a->fail);
        }
        if (!m->action && m->queued == 0) {
            end_goal(w, c, m, judge_goal(w, m));
            planner_ask(w, c, ASKING_CHOICE);
            return;
        }
        if (!room || !spend_action(w, m)) {
            end_goal(w, c, m, GOAL_FAILED);
            action_wait(w, c, 1);
            return;
        }
        if (!m->action) {
            begin_action(w, c, m);
        }
        if (mind_action(w, m)->kind->plan) {
            planner_ask(w, c, ASKING_PLAN);
            return;
        }
        result = start_action(w, c, m, NULL);
    }
}

static void announce_setting_out(world *w, const creature *c, const plan *p)
{
    seeker s = seeker_for(w, c, NULL);
    cell first;
    if (plan_stops(&s, p, &first, &(cell){0})) {
        world_announce(w, &topic_set_out, (notice){.subject = c->id, .area = rect_of(first)});
    }
}

static void follow_plan(world *w, creature *c, mind *m, const answer *a)
{
    entity_id id = c->id;
    bool claimed = a->planned && !m->lost;
    if (claimed && a->plan.provision) {
        foresight_provision(w, c, a->plan.provision);
        return;
    }
    if (claimed && a->plan.relieves) {
        mind_interrupt(w, creature_get(w, a->plan.relieves));
    }
    for (int32_t i = 0; claimed && i < a->plan.claim_count; i++) {
        claimed = claim_take(w, c, a->plan.claims[i]);
    }
    job *taken = claimed ? job_get(w, a->plan.job) : NULL;
    if (taken) {
        m->job = taken->id;
        job_note_taken(w, taken);
        relief_offer(w, c, &a->plan);
    }
    if (claimed && w->watching) {
        announce_setting_out(w, c, &a->plan);
    }
    proceed(w, id, claimed ? start_action(w, c, m, &a->plan) : ACTION_FAIL);
}

static void take_order(world *w, creature *c, int32_t number)
{
    order taken = order_take(w, c, number);
    if (taken.has_point) {
        claim_take(w, c, (claim){.type = CLAIM_POINT, .slot = SLOT_POINT, .at = taken.point});
    }
    if (taken.target) {
        claim_take(w, c,
                   (claim){.type = CLAIM_TARGET, .slot = SLOT_TARGET, .target = taken.target});
    }
    if (order_first(w, c, 0, true)) {
        mind_reconsider(w, c);
    }
}

static void start_goal(world *w, creature *c, mind *m, const answer *a)
{
    end_goal(w, c, m, GOAL_INTERRUPTED);
    timer_stop(w, &wake_timer, c->id);
    m->chosen = a->offer.goal;
    m->priority = a->offer.priority;
    m->is_ordered = a->offer.ordered;
    relief_await_work(w, c, a->found_no_job && m->priority == PRIORITY_FALLBACK);
    if (w->watching && m->priority == PRIORITY_FALLBACK) {
        world_announce(w, &topic_fell_idle, (notice){.subject = c->id});
    }
    tally_of(w)->goals += creature_is_townsfolk(w, c);
    open_goal(w, c, m, a->offer.goal);
    if (a->offer.ordered) {
        take_order(w, c, a->offer.order_number);
    }
    if (a->planned && spend_action(w, m)) {
        begin_action(w, c, m);
        follow_plan(w, c, m, a);
    } else {
        proceed(w, c->id, ACTION_PASS);
    }
}

void mind_apply(world *w, creature *c, const answer *a)
{
    mind *m = mind_of(w, c);
    for (int32_t i = 0; i < a->plan.stalled_count; i++) {
        job *j = job_get(w, a->plan.stalled[i]);
        if (j) {
            job_note_failure(w, j);
        }
    }
    if (a->question == ASKING_PLAN) {
        follow_plan(w, c, m, a);
        return;
    }
    bool falls_back = a->offer.priority == PRIORITY_FALLBACK;
    // The fallback has no cooldown, so one that ends at once has to be held back here.
    bool spinning =
        falls_back && m->recent[0].goal == a->offer.goal && m->recent[0].began == w->tick;
    // It would be cut off at once, and blamed for the goals that came before it.
    bool is_spent = m->busy_tick == w->tick && m->busy_count > MOST_ACTIONS_PER_TICK / 2;
    // It gave up before it had seen every job. Those that it saw now rest.
    bool gave_up = falls_back && a->plan.stalled_count == PLAN_MOST_STALLED;
    if (!m->goal && (is_spent || gave_up)) {
        action_wait(w, c, 1);
    } else if (a->offer.goal && !spinning) {
        start_goal(w, c, m, a);
    } else if (!m->goal) {
        action_wait(w, c, ticks_per_hour(w) / RETHINKS_PER_HOUR);
    }
}

const action_kind *mind_apply_solo(const world *w, creature *c, answer *a)
{
    mind *m = mind_of(w, c);
    const plan *p = &a->plan;
    const action_kind *kind = mind_action(w, m)->kind;
    bool takes_more = p->claim_count || p->stalled_count || p->job || p->relieves || p->provision;
    if (takes_more || m->lost || !kind->start_solo || !kind->start_solo(w, c, p, &a->solo)) {
        return NULL;
    }
    m->asking = ASKING_NOTHING;
    m->started = true;
    return kind;
}

static void wake(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    mind *m = mind_of(w, c);
    const action *a = mind_action(w, m);
    if (m->asking) {
        return;
    }
    if (!a) {
        end_goal(w, c, m, GOAL_FAILED);
        planner_ask(w, c, ASKING_CHOICE);
    } else if (m->lost || (m->displaced && !a->kind->survives_displacement)) {
        proceed(w, id, ACTION_FAIL);
    } else {
        m->displaced = false;
        proceed(w, id, a->kind->wake ? a->kind->wake(w, c, a) : ACTION_PASS);
    }
}

static bool need_ran_out(const world *w, const creature *c, const mind *m)
{
    name_list needs = kind_def_of(w, c->kind)->needs;
    for (int32_t i = 0;
         m->goal && goal_def_of(w, m->goal)->interrupted_by_low_needs && i < needs.count; i++) {
        if (need_empty_since(w, c, needs.items[i]) > m->began) {
            return true;
        }
    }
    return false;
}

static void glance(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    mind *m = mind_of(w, c);
    if (m->asking) {
        timer_start(w, &glance_timer, id, 1);
    } else if (need_ran_out(w, c, m)) {
        mind_interrupt(w, c);
    } else {
        planner_ask(w, c, m->goal ? ASKING_INTERRUPT : ASKING_CHOICE);
    }
}

static const timer wake_timer = {.wake = wake, .prefetch = prefetch_action};
static const timer glance_timer = {.wake = glance};

static bool has_cause_to_glance(const world *w, const creature *c, thorp_nav_search *paths,
                                finding *out)
{
    (void)paths;
    (void)out;
    const mind *m = mind_of(w, c);
    return !m->glances && (need_ran_out(w, c, m) || choose_has_urgent_offer(w, c));
}

static void glance_soon(world *w, creature *c, const finding *found)
{
    (void)found;
    timer_start(w, &glance_timer, c->id, 1);
}

void mind_reconsider(world *w, const creature *c)
{
    static const afterthought second_look = {has_cause_to_glance, glance_soon};
    if (c->leaving) {
        return;
    }
    if (w->wheel.turning) {
        planner_ask_after(w, c, &second_look);
    } else if (has_cause_to_glance(w, c, NULL, NULL)) {
        timer_start(w, &glance_timer, c->id, 1);
    }
}

void mind_interrupt(world *w, creature *c)
{
    end_goal(w, c, mind_of(w, c), GOAL_INTERRUPTED);
    action_wait(w, c, 1);
}

static void hear_review(world *w, const notice *n)
{
    mind_reconsider(w, creature_get(w, n->subject));
}

static bool minds_review(const world *w, const notice *n)
{
    return has_cause_to_glance(w, creature_get(w, n->subject), NULL, NULL);
}

static void hear_walk_ended(world *w, const notice *n)
{
    wake(w, n->subject);
}

static void disturb(world *w, entity_id id, bool displaced)
{
    const creature *c = creature_get(w, id);
    mind *m = mind_of(w, c);
    if (m->action) {
        *(displaced ? &m->displaced : &m->lost) = true;
        action_wait(w, c, 1);
    }
}

static void hear_claim_lost(world *w, const notice *n)
{
    disturb(w, n->subject, false);
}

static void hear_displaced(world *w, const notice *n)
{
    disturb(w, n->subject, true);
}

static void hear_created(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c) {
        int32_t crowd = w->tick == 0 ? id_slot(c->id) : 0;
        action_wait(w, c, 1 + crowd / FIRST_CHOICES_PER_TICK % LONGEST_FIRST_WAIT);
    }
}

static void hear_end(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    if (c) {
        relief_await_work(w, c, false);
        end_goal(w, c, mind_of(w, c), GOAL_INTERRUPTED);
    }
}

// The saved indexes of actions may mean something else now, so no `stop` can be trusted.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        creature *c = creature_get(w, id);
        mind *m = mind_of(w, c);
        m->action = m->counter = c->animation = 0;
        m->started = false;
        walk_stop(w, c);
        claims_release(w, c);
        need_rest(w, c, 0, 0);
        mind_interrupt(w, c);
    }
}

static bool fits_its_goal(const world *w, const mind *m)
{
    int32_t actions = goal_def_of(w, m->goal)->actions.count;
    for (int32_t i = 0; i < m->queued; i++) {
        if (m->queue[i] >= actions) {
            return false;
        }
    }
    return m->action <= actions && (m->goal != 0) == (m->action != 0) &&
           (m->goal != 0) == (m->chosen != 0);
}

static bool holds_claims(const world *w, const creature *c)
{
    FOR_EACH_CLAIM(w, c, held) {
        if (held->type != CLAIM_NONE) {
            return true;
        }
    }
    return false;
}

static const char *flaw_in_mind(const world *w, const creature *c)
{
    const mind *m = mind_of(w, c);
    if (!fits_its_goal(w, m) || m->began > w->tick) {
        return "is at an action that its goal does not have";
    }
    if (!m->goal && holds_claims(w, c)) {
        return "holds a claim that has outlived its goal";
    }
    return m->wakes || walk_is_under_way(w, c) ? NULL : "waits for nothing, and will never wake";
}

static bool restore_minds(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const char *flaw = w->content_changed ? NULL : flaw_in_mind(w, creature_get(w, id));
        if (flaw) {
            text_format(problem, "creature %lld %s", (long long)id, flaw);
            return false;
        }
    }
    return true;
}

const mechanism mind_mechanism = {
    .sections = LIST(section, &action_section, &schedule_section, &goal_section,
                     &kind_temper_section, &stage_temper_section, &job_goal_section),
    .tables = LIST(table, &mind_table, &cooldown_table, &goal_total_table),
    .listeners =
        LISTENERS({&topic_needs_reviewed, hear_review}, {&topic_walk_ended, hear_walk_ended},
                  {&topic_claim_lost, hear_claim_lost}, {&topic_displaced, hear_displaced},
                  {&topic_created, hear_created}, {&topic_dying, hear_end},
                  {&topic_removing, hear_end}, {&topic_content_changed, hear_content_changed}),
    .concern = {&topic_needs_reviewed, minds_review},
    .restore = restore_minds,
};
