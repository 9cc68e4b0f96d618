// The actions of a predator: picking prey, and bringing it down.
#include "town/wildlife/wildlife.h"

#include "town/panic/panic.h"
#include "world/needs.h"

typedef struct prey_def {
    int32_t kind, radius;
    int32_t alone; // cells within which no other of its kind may be
    int32_t percent, cause;
    amount_list needs;
} prey_def;

typedef struct company {
    const world *w;
    entity_id of;
    rect area;
} company;

static bool is_company(void *context, entity_id id)
{
    const company *c = context;
    return id != c->of && creature_is_within(c->w, creature_get(c->w, id), c->area);
}

static bool is_exposed(const world *w, const creature *prey, int32_t alone)
{
    cell at = entity_position(w, prey->id);
    company c = {w, prey->id, rect_grown(rect_of(at), alone)};
    // Far enough for the corners of the area, and for a walker that is listed a leg behind.
    nearest_query query = {&creature_channel,          prey->kind,           at,
                           3 * (alone + WALK_LEG) / 2, .accept = is_company, .context = &c};
    return !creature_is_sheltered(w, prey) && !(alone && index_holds_any(w, &query));
}

static bool is_prey(const seeker *s, entity_id id, const void *context)
{
    return id != s->c->id &&
           is_exposed(s->w, creature_get(s->w, id), ((const prey_def *)context)->alone);
}

static bool plan_prey(const seeker *s, const action *a, plan *out)
{
    const prey_def *def = a->parameters;
    search query = {&creature_channel, def->kind, def->radius, .accept = is_prey, .context = def};
    entity_id prey = search_nearest(s, &query);
    if (!prey) {
        search_say_miss(s, &query, def->alone ? WHY_LONE_PREY_IN_THE_OPEN : WHY_PREY_IN_THE_OPEN,
                        rules_name(s->w->rules, &kind_section, def->kind), NULL);
        return false;
    }
    plan_claim(out, (claim){prey, CLAIM_TARGET, .slot = SLOT_TARGET});
    return true;
}

#define KEY_ALONE KEY(prey_def, alone, KEY_NUMBER, .max = 64)

static const action_kind find_prey_action = {
    .name = "find_prey",
    .instant = true,
    .shape =
        SHAPE(prey_def, KEY(prey_def, kind, KEY_NAME, .section = &kind_section, .required = true),
              KEY(prey_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 40), KEY_ALONE),
    .plan = plan_prey,
};

static outcome strike(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    const prey_def *def = a->parameters;
    const claim *held = action_claim_in_reach(w, c, SLOT_TARGET, CLAIM_TARGET);
    creature *prey = held ? creature_get(w, held->target) : NULL;
    dice d = world_dice(w, c->id, "strike");
    if (!prey || prey == c || !is_exposed(w, prey, def->alone) ||
        dice_below(&d, 100) >= def->percent) {
        return ACTION_FAIL;
    }
    action_face(c, entity_position(w, prey->id));
    claim_release(w, c, SLOT_TARGET);
    action_note_progress(w, c);
    needs_change(w, c, def->needs, 1);
    creature_die(w, prey, def->cause);
    return ACTION_PASS;
}

static const action_kind strike_action = {
    .name = "strike",
    .instant = true,
    .shape =
        SHAPE(prey_def, KEY(prey_def, cause, KEY_NAME, .section = &cause_section, .required = true),
              KEY(prey_def, percent, KEY_NUMBER, .max = 100, .fallback = 100), KEY_ALONE,
              KEY_NEED_CHANGES(prey_def, needs)),
    .start = strike,
};

const mechanism predation_mechanism = {.actions =
                                           LIST(action_kind, &find_prey_action, &strike_action)};
