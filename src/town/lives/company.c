// A goal for two. The caller claims an idle companion and orders it to wait; the companion's order
// gives it a claim on the caller. Each looks only at the other's claim, and claims end with goals,
// so neither can be left waiting for someone who has gone on to something else.
#include "mind/mind.h"
#include "town/lives/lives.h"

enum {
    INVITATION_TICKS = 4, // time enough for the companion to take up its order
    GLANCES_PER_HOUR = 5, // of a listener, to see whether the caller is still there
};

typedef struct company_def {
    int32_t goal; // that the companion is given
    int32_t radius;
    condition_list when; // asked of the companion
    int32_t hours, patience_hours;
    const life_effects *both;
} company_def;

static bool is_free_to_talk(const world *w, const creature *c)
{
    return mind_is_idle(mind_of(w, c)) && !order_first(w, c, 0, false);
}

static bool is_companion(const seeker *s, entity_id id, const void *context)
{
    const company_def *def = context;
    const creature *other = creature_get(s->w, id);
    return other != s->c && other->faction == s->faction && is_free_to_talk(s->w, other) &&
           !claim_is_sole(s->w, id) && conditions_hold(s->w, &other->head, def->when, NULL);
}

static bool plan_company(const seeker *s, const action *a, plan *out)
{
    const company_def *def = a->parameters;
    search query = {&creature_channel,      s->c->kind,     def->radius,
                    .accept = is_companion, .context = def, .same_floor = true};
    entity_id found = search_nearest(s, &query);
    if (!found) {
        return REFUSE(s->why, WHY_NO_COMPANY, def->radius);
    }
    plan_claim(out, (claim){found, .type = CLAIM_SOLE, .slot = SLOT_TARGET});
    return true;
}

static creature *companion_of(const world *w, const creature *c)
{
    const claim *held = claim_in(w, c, SLOT_TARGET);
    return held && held->target != c->id ? creature_get(w, held->target) : NULL;
}

// NULL unless the two claim each other.
static creature *attentive_companion_of(const world *w, const creature *c)
{
    creature *other = companion_of(w, c);
    return other && companion_of(w, other) == c ? other : NULL;
}

// Planning saw the world before this tick's other choices, so this looks again.
static outcome invite(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    creature *other = companion_of(w, c);
    if (!other || !is_free_to_talk(w, other)) {
        return ACTION_FAIL;
    }
    order_add(w, other,
              (order){.goal = ((const company_def *)a->parameters)->goal,
                      .priority = PRIORITY_LOWEST,
                      .expires = tick_after(w, INVITATION_TICKS),
                      .interrupts = true,
                      .target = c->id});
    return action_wait(w, c, INVITATION_TICKS);
}

static outcome hear_answer(world *w, creature *c, const action *a)
{
    (void)a;
    return attentive_companion_of(w, c) ? ACTION_PASS : ACTION_FAIL;
}

static creature *listener_of(const world *w, const creature *c)
{
    creature *other = attentive_companion_of(w, c);
    return other && place_in_reach(w, c, other->id) ? other : NULL;
}

static outcome start_talk(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    creature *other = listener_of(w, c);
    if (!other) {
        return ACTION_FAIL;
    }
    action_face(c, other->at);
    action_face(other, c->at);
    return action_wait(w, c, ((const company_def *)a->parameters)->hours);
}

static outcome finish_talk(world *w, creature *c, const action *a)
{
    const company_def *def = a->parameters;
    creature *other = listener_of(w, c);
    if (!other) {
        return ACTION_FAIL;
    }
    person_affect(w, c, def->both);
    person_affect(w, other, def->both);
    action_note_progress(w, c);
    action_note_progress(w, other);
    return ACTION_PASS;
}

static outcome go_on_listening(world *w, creature *c, const action *a)
{
    const company_def *def = a->parameters;
    int32_t *waited = action_counter(w, c);
    if (!attentive_companion_of(w, c)) {
        return mind_of(w, c)->achieved ? ACTION_PASS : ACTION_FAIL;
    }
    if (*waited >= def->patience_hours) {
        return ACTION_FAIL;
    }
    int32_t ticks = max_i32(ticks_per_hour(w) / GLANCES_PER_HOUR, 1);
    *waited += ticks;
    return action_wait(w, c, ticks);
}

static outcome start_listening(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    return go_on_listening(w, c, a);
}

static const action_kind find_company_action = {
    .name = "find_company",
    .shape = SHAPE(company_def,
                   KEY(company_def, goal, KEY_NAME, .section = &goal_section, .required = true),
                   KEY(company_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 12),
                   KEY_CONDITIONS(company_def, when)),
    .plan = plan_company,
    .start = invite,
    .wake = hear_answer,
};

static const action_kind talk_action = {
    .name = "talk",
    .shape = SHAPE(company_def, KEY(company_def, hours, KEY_HOURS, .max = 1000, .fallback = 300),
                   KEY_EFFECTS(company_def, both)),
    .start = start_talk,
    .wake = finish_talk,
};

static const action_kind listen_action = {
    .name = "listen",
    .shape = SHAPE(company_def,
                   KEY(company_def, patience_hours, KEY_HOURS, .max = 1000, .fallback = 2000)),
    .start = start_listening,
    .wake = go_on_listening,
};

const mechanism company_mechanism = {
    .actions = LIST(action_kind, &find_company_action, &talk_action, &listen_action)};
