// Who turns on whom: by order, in self-defence, on sight, and to help a neighbour. Each fight is
// an order for the body's "fight_goal", with the foe as its target.
#include "town/combat/combat.h"

#include "base/json_writer.h"
#include "kernel/labels.h"
#include "town/panic/panic.h"

enum {
    MOST_HELPERS = 8,
    BLOWS_PER_CRY = 4,                 // of one who is fighting already
    WORTH_TURNING = 2 * STRAIGHT_STEP, // by which a new foe must be nearer than the one it chases
    IMPULSE_TICKS = 30,                // for which an order to fight or flee waits
};

const topic topic_attacked = {"attacked"};

typedef struct grudge {
    entity_id quarry;
} grudge;

static const table grudge_table = {
    .name = "grudge",
    .on = ON(SHEET),
    .size = sizeof(grudge),
    .fields = FIELDS(FIELD(grudge, quarry, FIELD_ID)),
};

bool creature_can_fight(const world *w, const creature *c, reasons *why)
{
    const body_def *def = body_def_of(w->rules, c->kind);
    if (!def || !def->fight_goal || !weapon_of(w, c)) {
        return REFUSE(why, WHY_CANNOT_FIGHT, rules_name(w->rules, &kind_section, c->kind));
    }
    return creature_is_downed(w, c) ? REFUSE(why, WHY_DOWNED)
                                    : conditions_hold(w, &c->head, def->fights_when, why);
}

bool creatures_are_foes(const world *w, const creature *a, const creature *b)
{
    camp first = {a->kind, a->faction};
    camp second = {b->kind, b->faction};
    return a != b && (camps_clash(w, first, second) || camps_clash(w, second, first));
}

bool foe_is_quarry(const world *w, const creature *c, entity_id foe)
{
    const grudge *held = sheet_part(w, &grudge_table, c->id);
    return held && held->quarry == foe;
}

static void impel(world *w, creature *c, int32_t goal, entity_id foe)
{
    order_renew(w, c,
                (order){goal, PRIORITY_HIGHEST, tick_after(w, IMPULSE_TICKS), .interrupts = true,
                        .target = foe});
}

static bool has_a_better_fight(const world *w, const creature *c, const creature *foe)
{
    const creature *present = opponent_of(w, c);
    if (!present) {
        return mind_of(w, c)->goal == body_def_of(w->rules, c->kind)->fight_goal;
    }
    cell at = entity_position(w, c->id);
    bool is_nearer = cell_distance(at, entity_position(w, foe->id)) + WORTH_TURNING <
                         cell_distance(at, entity_position(w, present->id)) ||
                     blow_can_reach(w, c, foe);
    return present == foe || foe_is_quarry(w, c, present->id) ||
           (!creature_is_downed(w, present) && (blow_can_reach(w, c, present) || !is_nearer));
}

void engage(world *w, creature *c, const creature *foe)
{
    const body_def *def = body_def_of(w->rules, c->kind);
    if (creature_can_fight(w, c, NULL) && !creature_is_marching(w, c) &&
        creature_is_exposed(w, foe, NULL) && !order_first(w, c, def->fight_goal, true) &&
        !has_a_better_fight(w, c, foe)) {
        impel(w, c, def->fight_goal, foe->id);
    }
}

void disengage(world *w, creature *c)
{
    const body_def *def = body_def_of(w->rules, c->kind);
    grudge *held = sheet_part(w, &grudge_table, c->id);
    if (held) {
        held->quarry = 0;
    }
    const order *waiting = def && def->fight_goal ? order_first(w, c, def->fight_goal, true) : NULL;
    if (waiting) {
        order_take(w, c, waiting->number);
    }
}

typedef struct cry {
    const world *w;
    const creature *victim, *attacker;
    cell at;
} cry;

static bool would_help(void *context, entity_id id)
{
    const cry *heard = context;
    const world *w = heard->w;
    const creature *c = creature_get(w, id);
    if (c == heard->victim || c->faction != heard->victim->faction || opponent_of(w, c) ||
        !creature_stands_ground(w, c)) {
        return false;
    }
    cell at = entity_position(w, id);
    cell there = heard->at;
    return cell_distance(at, there) <= body_def_of(w->rules, c->kind)->rally * STRAIGHT_STEP &&
           creatures_are_foes(w, c, heard->attacker) && creature_can_fight(w, c, NULL) &&
           sight_is_clear(w, at, there);
}

static void call_for_help(world *w, const creature *victim, const creature *attacker,
                          int32_t radius)
{
    listing helpers[MOST_HELPERS];
    cry heard = {w, victim, attacker, entity_position(w, victim->id)};
    nearest_query query = {&creature_channel, victim->kind, heard.at,
                           radius + WALK_LEG, would_help,   .context = &heard,
                           .same_floor = true};
    for (int32_t i = index_nearest(w, &query, helpers, MOST_HELPERS) - 1; i >= 0; i--) {
        engage(w, creature_get(w, helpers[i].id), attacker);
    }
}

static void hear_attacked(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    const creature *attacker = creature_get(w, n->other);
    const body_def *def = body_def_of(w->rules, c->kind);
    marks_apply(w, c->id, &def->marks);
    // In a battle, looking round for help at every blow would cost more than all the rest.
    dice d = world_dice(w, c->id, "cry");
    if (def->rally && (!opponent_of(w, c) || dice_below(&d, BLOWS_PER_CRY) == 0)) {
        call_for_help(w, c, attacker, def->rally);
    }
    if (creature_can_fight(w, c, NULL)) {
        engage(w, c, attacker);
    } else if (!creature_is_downed(w, c)) {
        if (panic_reach(w, c->kind)) {
            frighten(w, c, attacker->id);
        }
        if (def->flee_goal && mind_of(w, c)->goal != def->flee_goal) {
            impel(w, c, def->flee_goal, attacker->id);
        }
    }
}

static void hear_threat_seen(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    creature *threat = creature_get(w, n->other);
    const body_def *def = body_def_of(w->rules, threat->kind);
    if (!def) {
        return;
    }
    if (def->aggressive) {
        engage(w, threat, c);
    }
    // It does not go after one that is not looking for a fight.
    bool is_a_danger =
        creature_can_fight(w, threat, NULL) && (def->aggressive || opponent_of(w, threat));
    if (is_a_danger && creature_stands_ground(w, c)) {
        engage(w, c, threat);
    }
}

typedef struct attack_args {
    target target, on;
} attack_args;

static bool check_attack(const world *w, const void *args, reasons *why)
{
    const attack_args *attack = args;
    if (!body_check_target(w, attack->target, why) || !body_check_target(w, attack->on, why)) {
        return false;
    }
    const creature *c = creature_get(w, attack->target.id);
    const creature *foe = creature_get(w, attack->on.id);
    if (c == foe) {
        return REFUSE(why, WHY_ATTACKS_ITSELF);
    }
    seeker s = seeker_for(w, c, NULL);
    return creature_can_fight(w, c, why) && creature_is_exposed(w, foe, why) &&
           (blow_can_reach(w, c, foe) || place_connected(&s, foe->id) ||
            REFUSE(why, WHY_NO_WAY_TO_FOE));
}

static entity_id run_attack(world *w, const void *args)
{
    const attack_args *attack = args;
    creature *c = creature_get(w, attack->target.id);
    grudge *held = sheet_edit(w, &grudge_table, c);
    if (held) {
        held->quarry = attack->on.id;
        impel(w, c, body_def_of(w->rules, c->kind)->fight_goal, attack->on.id);
    }
    return 0;
}

static const command_kind attack_command = {
    .name = "attack",
    .shape = SHAPE(attack_args, KEY_TARGET(attack_args, target, true),
                   KEY_TARGET(attack_args, on, true)),
    .check = check_attack,
    .run = run_attack,
};

static void describe_fight(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (c && body_def_of(w->rules, c->kind)) {
        const creature *foe = opponent_of(w, c);
        label_write(w, out, "fighting", foe ? foe->id : 0);
    }
}

static void present_fight(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    if (!c || !body_def_of(w->rules, c->kind)) {
        return;
    }
    const creature *foe = opponent_of(w, c);
    out->fighting = foe ? foe->id : 0;
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        out->hostile |= kind_def_of(w, kind)->townsfolk &&
                        camps_clash(w, (camp){c->kind, c->faction}, (camp){kind, 0});
    }
}

const mechanism engagement_mechanism = {
    .tables = LIST(table, &grudge_table),
    .commands = LIST(command_kind, &attack_command),
    .listeners =
        LISTENERS({&topic_attacked, hear_attacked}, {&topic_threat_seen, hear_threat_seen}),
    .describe = describe_fight,
    .present = present_fight,
};
