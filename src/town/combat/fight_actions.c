// The actions of a fight: finding a foe, closing in, and attacking. The foe is in the slot
// "target".
#include "town/combat/combat.h"

#include "town/panic/panic.h"
#include "world/pile.h"
#include "world/stock.h"

enum {
    MOST_LOOKS = 60 // at a foe that keeps out of reach
};

typedef struct fight_def {
    int32_t radius;
    bool downed, indoors; // such foes count too
    int32_t leash;
    bool onto;
    bool once, kill, takes_corpse;
} fight_def;

static const action_kind close_in_action, attack_action;

static entity_id target_of(const world *w, const creature *c)
{
    const claim *held = claim_in(w, c, SLOT_TARGET);
    return held && held->target != c->id ? held->target : 0;
}

creature *opponent_of(const world *w, const creature *c)
{
    const action *a = mind_action(w, mind_of(w, c));
    bool fights = a && (a->kind == &attack_action || a->kind == &close_in_action);
    return fights ? creature_get(w, target_of(w, c)) : NULL;
}

static bool is_wanted_foe(const seeker *s, entity_id id, const void *context)
{
    const fight_def *def = context;
    const creature *other = creature_get(s->w, id);
    return creatures_are_foes(s->w, s->c, other) &&
           (def->downed || !creature_is_downed(s->w, other)) &&
           (def->indoors || creature_is_exposed(s->w, other, NULL));
}

// The nearest in a straight line of those that it can walk to: weighing a crowd on foot, floors
// apart, would cost far more than a foe that moves is worth.
static bool plan_foe(const seeker *s, const action *a, plan *out)
{
    const fight_def *def = a->parameters;
    seeker by_eye = {s->w, s->c, s->at, s->region, s->faction, .movement = s->movement};
    camp own = {s->c->kind, s->c->faction};
    pick best = {0};
    for (int32_t kind = rules_count(s->w->rules, &kind_section); kind > 0; kind--) {
        camp other = {kind, ANY_FACTION};
        if (body_def_of(s->w->rules, kind) &&
            (camps_clash(s->w, own, other) || camps_clash(s->w, other, own))) {
            search_improve(&by_eye,
                           &(search){&creature_channel, kind, def->radius, .accept = is_wanted_foe,
                                     .context = def},
                           &best);
        }
    }
    if (!best.id) {
        return REFUSE(s->why, def->radius ? WHY_NO_FOE_WITHIN : WHY_NO_FOE_IN_REACH, def->radius);
    }
    plan_claim(out, (claim){best.id, CLAIM_TARGET, .slot = SLOT_TARGET});
    return true;
}

static const action_kind find_foe_action = {
    .name = "find_foe",
    .instant = true,
    .shape = SHAPE(fight_def, KEY(fight_def, radius, KEY_NUMBER, .min = 1, .max = 8192),
                   KEY(fight_def, downed, KEY_BOOL), KEY(fight_def, indoors, KEY_BOOL)),
    .plan = plan_foe,
};

static bool is_close_enough(const world *w, const creature *c, const fight_def *def)
{
    entity_id id = target_of(w, c);
    const creature *foe = creature_get(w, id);
    return def->onto ? id && cell_equal(entity_position(w, c->id), entity_position(w, id))
                     : foe && blow_can_reach(w, c, foe);
}

// It goes half of the way at a time, so that two who make for each other meet in the middle.
static bool plan_approach(const seeker *s, const action *a, plan *out)
{
    const fight_def *def = a->parameters;
    entity_id id = target_of(s->w, s->c);
    const weapon_def *weapon = weapon_of(s->w, s->c);
    out->way_length = out->way.length = 0;
    if (!weapon) {
        return REFUSE(s->why, WHY_CANNOT_FIGHT, rules_name(s->w->rules, &kind_section, s->c->kind));
    }
    if (def->onto ? !id : !creature_get(s->w, id)) {
        return REFUSE(s->why, WHY_NO_FOE);
    }
    if (def->once || is_close_enough(s->w, s->c, def)) {
        return true;
    }
    cell at = entity_position(s->w, id);
    if (kind_def_of(s->w, s->c->kind)->speed == 0 || !search_way(s, &at, 1, out)) {
        return REFUSE(s->why, WHY_NO_WAY_TO_FOE);
    }
    if (def->leash && out->way_length > def->leash && !foe_is_quarry(s->w, s->c, id)) {
        return REFUSE(s->why, WHY_NO_FOE_WITHIN, def->leash);
    }
    out->way.length =
        min_i32(out->way.length, max_i32((out->way_length - weapon->range + 1) / 2, 1));
    return true;
}

static outcome look_again(world *w, const creature *c)
{
    return ++*action_counter(w, c) < MOST_LOOKS ? ACTION_REPLAN : ACTION_FAIL;
}

static outcome set_out(world *w, creature *c, const action *a, const plan *p)
{
    creature_set_inside(w, c, 0);
    if (p->way.length == 0) {
        return a->kind->wake(w, c, a);
    }
    action_note_progress(w, c);
    c->animation = 0;
    walk_begin(w, c, &p->way);
    return ACTION_RUNNING;
}

static outcome arrive(world *w, creature *c, const action *a)
{
    const creature *foe = creature_get(w, target_of(w, c));
    if (is_close_enough(w, c, a->parameters)) {
        return foe && !creature_is_exposed(w, foe, NULL) ? ACTION_FAIL : ACTION_PASS;
    }
    return look_again(w, c);
}

#define KEY_LEASH KEY(fight_def, leash, KEY_NUMBER, .min = 1, .max = 8192)

static const action_kind close_in_action = {
    .name = "close_in",
    .survives_displacement = true,
    .shape = SHAPE(fight_def, KEY_LEASH, KEY(fight_def, onto, KEY_BOOL)),
    .plan = plan_approach,
    .start = set_out,
    .wake = arrive,
};

static void claim_corpse(world *w, creature *c, const creature *was, cell at)
{
    amount_list corpse = body_def_of(w->rules, was->kind)->corpse;
    entity_id pile = corpse.count ? pile_near(w, at, was->faction) : 0;
    if (pile) {
        int32_t item = corpse.items[0].name;
        int32_t units = min_i32(min_i32(stock_unclaimed(w, pile, item), stock_room(w, c->id, item)),
                                LARGEST_CLAIM);
        claim_take(w, c, (claim){pile, CLAIM_TARGET, .slot = SLOT_TARGET});
        if (units > 0) {
            claim_take(w, c, (claim){pile, CLAIM_GOODS, SLOT_SOURCE, item, .amount = units});
        }
    }
}

static bool is_beaten(const world *w, const creature *c, const creature *foe, const fight_def *def)
{
    return creature_is_downed(w, foe) && !def->kill && !foe_is_quarry(w, c, foe->id);
}

static outcome strike(world *w, creature *c, const action *a, creature *foe)
{
    const fight_def *def = a->parameters;
    creature was = *foe;
    cell at = entity_position(w, foe->id);
    *action_counter(w, c) = 0;
    action_note_progress(w, c);
    blow_strike(w, c, foe);
    foe = creature_get(w, was.id);
    if (!foe && def->takes_corpse) {
        claim_corpse(w, c, &was, at);
    }
    if (!foe || is_beaten(w, c, foe, def)) {
        action_note_job_served(w, c);
        return ACTION_PASS;
    }
    return def->once ? ACTION_FAIL : action_wait(w, c, blow_ready_in(w, c));
}

static outcome take_turn(world *w, creature *c, const action *a)
{
    const fight_def *def = a->parameters;
    creature *foe = creature_get(w, target_of(w, c));
    if (!foe || !creature_is_exposed(w, foe, NULL)) {
        return ACTION_FAIL;
    }
    if (is_beaten(w, c, foe, def)) {
        return ACTION_PASS;
    }
    if (!blow_can_reach(w, c, foe)) {
        return def->once ? ACTION_FAIL : look_again(w, c);
    }
    c->animation = a->animation;
    action_face(c, entity_position(w, foe->id));
    return blow_ready_in(w, c) ? action_wait(w, c, blow_ready_in(w, c)) : strike(w, c, a, foe);
}

static bool has_a_foe(const world *w, const creature *c, const action *a)
{
    (void)a;
    return creature_get(w, target_of(w, c)) != NULL;
}

static const action_kind attack_action = {
    .name = "attack",
    .survives_displacement = true,
    .shape = SHAPE(fight_def, KEY_LEASH, KEY(fight_def, once, KEY_BOOL),
                   KEY(fight_def, kill, KEY_BOOL), KEY(fight_def, takes_corpse, KEY_BOOL)),
    .applies = has_a_foe,
    .plan = plan_approach,
    .start = set_out,
    .wake = take_turn,
};

const mechanism fight_actions = {
    .actions = LIST(action_kind, &find_foe_action, &close_in_action, &attack_action)};
