// The actions that walk and turn.
#include "mind/action.h"
#include "mind/foresight.h"
#include "world/clock.h"
#include "world/stock.h"

enum {
    LONG_TRIP = 256,  // cells
    CHASE_STEPS = 6,  // between looks at a target that moves
    MOST_CHASES = 64, // plans for one walk towards a creature
    MOST_PLANS = 100000,
};

typedef struct go_def {
    int32_t slot;
    int32_t to; // a relative, or RELATIVE_SELF to use the slot
    bool enter;
} go_def;

static bool is_somewhere_to_go(const world *w, const creature *c, const claim *held)
{
    if (!held || held->target == c->id) {
        return false;
    }
    return held->type != CLAIM_ROOM || stock_of(w, c->id, held->item)->count > 0;
}

// Its type is CLAIM_NONE if there is nowhere to go.
static claim destination_of(const world *w, const creature *c, const go_def *go)
{
    if (go->to != RELATIVE_SELF) {
        const entity *e = go->to == RELATIVE_TOWN ? NULL : entity_relative(w, &c->head, go->to);
        return e ? (claim){e->id, .type = CLAIM_TARGET} : (claim){0};
    }
    const claim *held = claim_in(w, c, go->slot);
    for (int32_t slot = SLOT_POINT; !go->slot && !held && slot < SLOT_FIRST_NAMED; slot++) {
        held = is_somewhere_to_go(w, c, claim_in(w, c, slot)) ? claim_in(w, c, slot) : NULL;
    }
    // Goods that it already carries are no walk away.
    held = held || go->slot ? held : claim_in(w, c, SLOT_SOURCE);
    return held ? *held : (claim){0};
}

static bool has_arrived(const world *w, const creature *c, const claim *end)
{
    return end->type == CLAIM_POINT ? cell_equal(entity_position(w, c->id), end->at)
                                    : place_in_reach(w, c, end->target);
}

static bool plan_walk(const seeker *s, const action *a, plan *out)
{
    const go_def *go = a->parameters;
    claim end = destination_of(s->w, s->c, go);
    out->way_length = out->way.length = 0;
    if (end.type == CLAIM_NONE) {
        return REFUSE(s->why, go->to ? WHY_NO_PLACE_TO_GO : WHY_NOWHERE_TO_GO,
                      relative_words[go->to]);
    }
    if (has_arrived(s->w, s->c, &end)) {
        return true;
    }
    if (kind_def_of(s->w, s->c->kind)->speed == 0) {
        return REFUSE(s->why, WHY_CANNOT_WALK);
    }
    cell goals[PLACE_MOST_CELLS];
    goals[0] = end.at;
    if (!search_way(s, goals, end.target ? place_cells(s->w, end.target, goals) : 1, out)) {
        return REFUSE(s->why, WHY_NO_PATH);
    }
    // A load in hand was weighed with its errand.
    if (s->lasts && *action_counter(s->w, s->c) == 0 && end.type != CLAIM_ROOM &&
        !foresight_lasts_walk(s, goals[0], out->way_length, out)) {
        return false;
    }
    if (id_kind(end.target) == ENTITY_CREATURE) {
        out->way.length = clamp_i32(out->way_length - 1, min_i32(out->way_length, 1), CHASE_STEPS);
    }
    return true;
}

static outcome check_arrival(world *w, creature *c, const action *a)
{
    const go_def *go = a->parameters;
    claim end = destination_of(w, c, go);
    if (end.type == CLAIM_NONE) {
        return ACTION_FAIL;
    }
    if (!has_arrived(w, c, &end)) {
        return *action_counter(w, c) <
                       (id_kind(end.target) == ENTITY_CREATURE ? MOST_CHASES : MOST_PLANS)
                   ? ACTION_REPLAN
                   : ACTION_FAIL;
    }
    if (end.type == CLAIM_POINT) {
        claim_release(w, c, end.slot);
    } else if (go->enter) {
        action_enter(w, c, end.target);
    }
    return ACTION_PASS;
}

// Into `amount` goes the length of a trip that counts.
static void note_setting_out(const world *w, const creature *c, const plan *p, solo *out)
{
    bool first = (*action_counter(w, c))++ == 0;
    out->amount = first && p->way.length && creature_is_townsfolk(w, c) ? p->way_length : 0;
}

static void count_trip(world *w, const solo *done)
{
    tally_of(w)->trips += done->amount > 0;
    tally_of(w)->long_trips += done->amount > LONG_TRIP;
}

static outcome start_walk(world *w, creature *c, const action *a, const plan *p)
{
    solo trip;
    note_setting_out(w, c, p, &trip);
    if (p->way.length == 0) {
        return check_arrival(w, c, a);
    }
    count_trip(w, &trip);
    walk_begin(w, c, &p->way);
    return ACTION_RUNNING;
}

static bool start_walk_solo(const world *w, creature *c, const plan *p, solo *out)
{
    if (p->way.length == 0 || !walk_begin_solo(w, c, &p->way, out)) {
        return false;
    }
    note_setting_out(w, c, p, out);
    return true;
}

static const action_kind go_action = {
    .name = "go",
    .survives_displacement = true,
    .shape =
        SHAPE(go_def, KEY_SLOT(go_def, slot), KEY(go_def, to, KEY_WORD, .words = relative_words),
              KEY(go_def, enter, KEY_BOOL)),
    .plan = plan_walk,
    .start = start_walk,
    .start_solo = start_walk_solo,
    .finish_solo = count_trip,
    .wake = check_arrival,
};

static bool has_destination(const world *w, const creature *c, const action *a)
{
    return destination_of(w, c, a->parameters).type != CLAIM_NONE;
}

static outcome turn(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    claim end = destination_of(w, c, a->parameters);
    if (end.type == CLAIM_NONE) {
        return ACTION_FAIL;
    }
    action_face(c, end.target ? place_middle(w, end.target) : end.at);
    return ACTION_PASS;
}

static const action_kind face_action = {
    .name = "face",
    .instant = true,
    .shape =
        SHAPE(go_def, KEY_SLOT(go_def, slot), KEY(go_def, to, KEY_WORD, .words = relative_words)),
    .applies = has_destination,
    .start = turn,
};

const mechanism walk_actions = {.actions = LIST(action_kind, &go_action, &face_action)};
