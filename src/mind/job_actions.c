// The actions that take a job from the board and work at it.
#include "mind/mind.h"
#include "mind/relief.h"
#include "world/equipment.h"
#include "world/needs.h"
#include "world/skills.h"

// The job that an order has put into its slot "target".
static const job *job_ordered(const world *w, const creature *c)
{
    const claim *held = mind_of(w, c)->is_ordered ? claim_in(w, c, SLOT_TARGET) : NULL;
    return held ? job_get(w, held->target) : NULL;
}

static int32_t goal_of_job(const world *w, int32_t type)
{
    return ((const job_goal_def *)rules_def(w->rules, &job_goal_section, type))->goal;
}

// Of the type that it holds or, once that job is gone, the first type that has the running goal.
static bool plan_another(const seeker *s, job_wish wish, plan *out)
{
    const job *held = job_held(s->w, s->c);
    int32_t type = held ? held->type : 0;
    for (int32_t each = rules_count(s->w->rules, &job_section); !held && each > 0; each--) {
        type = goal_of_job(s->w, each) == mind_of(s->w, s->c)->goal ? each : type;
    }
    wish.types = (name_list){&type, 1};
    wish.unwanted = held ? held->id : 0;
    return type ? job_find(s, &wish, out) : REFUSE(s->why, WHY_HOLDS_NO_JOB);
}

static bool plan_job(const seeker *s, const action *a, plan *out)
{
    const job_wish *wish = a->parameters;
    if (wish->another) {
        return plan_another(s, *wish, out);
    }
    const job *ordered = s->choosing ? NULL : job_ordered(s->w, s->c);
    if (ordered) {
        return job_is_open(s->w, ordered, s->why) && job_try(s, ordered, out);
    }
    return relief_find(s, wish, job_find(s, wish, out), out);
}

static outcome take_job(world *w, creature *c, const action *a, const plan *p)
{
    (void)a;
    (void)p;
    if (job_ordered(w, c)) {
        claim_release(w, c, SLOT_TARGET);
    }
    return ACTION_PASS;
}

// A job's own goal takes over from the one that found it.
static int32_t goal_of_job_taken(const world *w, const creature *c, const action *a)
{
    const job *j = job_get(w, mind_of(w, c)->job);
    return j && !((const job_wish *)a->parameters)->another ? goal_of_job(w, j->type) : 0;
}

const action_kind find_job_action = {
    .name = "find_job",
    .shape = SHAPE(job_wish, KEY_AS("jobs", job_wish, types, KEY_NAMES, .section = &job_section),
                   KEY(job_wish, own_only, KEY_BOOL), KEY(job_wish, another, KEY_BOOL)),
    .plan = plan_job,
    .start = take_job,
    .successor = goal_of_job_taken,
};

// The job's plan may have picked a spot of its own, such as a tree.
static entity_id work_spot(const world *w, const creature *c, const job *j)
{
    const claim *spot = claim_in(w, c, SLOT_TARGET);
    return spot && spot->target ? spot->target : j->id;
}

// Work on a cell may open it, as digging does, and whoever stands beside it is still at that work.
static bool is_at_work(const world *w, const creature *c, const job *j)
{
    return place_in_reach(w, c, j->id) || (!j->target && cell_in_reach(w, c, j->at));
}

static job *job_in_reach(const world *w, const creature *c)
{
    job *j = job_held(w, c);
    const claim *spot = claim_in(w, c, SLOT_TARGET);
    return j && (spot || is_at_work(w, c, j)) &&
                   (!spot || !spot->target || place_in_reach(w, c, spot->target))
               ? j
               : NULL;
}

// In percent. The action's counter holds the one by which its end was set.
static int32_t work_speed(const world *w, const creature *c)
{
    const job *j = job_held(w, c);
    int32_t percent = modifiers_percent(w, &c->head, kind_def_of(w, c->kind)->work_modifiers);
    return max_i32(percent * skill_speed(w, c, j ? job_def_of(w, j->type)->skill : 0) / 100, 1);
}

static outcome start_work(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const job *j = job_in_reach(w, c);
    if (!j) {
        return ACTION_FAIL;
    }
    relief_withdraw(w, c);
    const job_def *def = job_def_of(w, j->type);
    int32_t tool = equipment_item(w, c, def->uses);
    int64_t ticks =
        def->does->ticks && job_has_fit_target(w, j) ? def->does->ticks(w, c, j) : def->hours;
    int32_t speed = work_speed(w, c);
    ticks = ticks * 100 / speed;
    ticks = def->uses && !tool ? ticks * 100 / def->unequipped_percent : ticks;
    c->animation = a->animation ? a->animation : def->animation;
    c->tool = tool ? tool : c->tool;
    action_face(c, place_middle(w, work_spot(w, c, j)));
    if (def->indoors) {
        action_enter(w, c, j->target);
    }
    *action_counter(w, c) = speed;
    return action_wait(w, c, ticks);
}

static outcome finish_work(world *w, creature *c, const action *a)
{
    (void)a;
    job *j = job_in_reach(w, c);
    if (!j || !job_has_fit_target(w, j)) {
        return ACTION_FAIL;
    }
    const job_def *def = job_def_of(w, j->type);
    notice worked = {.subject = c->id, .other = j->target, .name = j->type};
    claim_release(w, c, SLOT_JOB);
    if (!def->does->finish) {
        world_emit(w, (thorp_event){.type = "job_done",
                                    .name = rules_name(w->rules, &job_section, j->type),
                                    .subject = j->id,
                                    .other = c->id,
                                    .at = j->at});
        entity_remove(w, j->workplace ? 0 : j->id);
    } else if (!def->does->finish(w, c, j)) {
        return ACTION_FAIL;
    }
    if (creature_get(w, worked.subject)) {
        claim_release(w, c, SLOT_TARGET);
        equipment_use(w, c, def->uses);
        action_note_job_served(w, c);
        world_announce(w, &topic_worked, worked);
    }
    return ACTION_PASS;
}

static void put_tool_away(world *w, creature *c, const action *a, bool cut_short)
{
    (void)w;
    (void)a;
    (void)cut_short;
    c->tool = 0;
}

static const action_kind work = {.name = "work",
                                 .shape = &empty_shape,
                                 .start = start_work,
                                 .wake = finish_work,
                                 .stop = put_tool_away};

// The one that it has been at, unless it is at work.
static int32_t work_speed_now(const world *w, const creature *c)
{
    const mind *m = mind_of(w, c);
    const action *running = m->counter > 0 && m->wakes > w->tick + 1 ? mind_action(w, m) : NULL;
    return running && running->kind == &work ? work_speed(w, c) : m->counter;
}

static bool has_new_work_speed(const world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    return work_speed_now(w, c) != mind_of(w, c)->counter;
}

static void change_work_speed(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    mind *m = mind_of(w, c);
    int32_t speed = work_speed_now(w, c);
    if (speed != m->counter) {
        action_wait(w, c, (int64_t)(m->wakes - w->tick) * m->counter / speed);
        m->counter = speed;
    }
}

const mechanism job_actions = {.actions = LIST(action_kind, &find_job_action, &work),
                               .concern = {&topic_needs_reviewed, has_new_work_speed},
                               .listeners = LISTENERS({&topic_needs_reviewed, change_work_speed})};
