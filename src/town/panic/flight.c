// Running away: townsfolk through the nearest door, and otherwise a zigzag over open ground, or the
// way to the farthest cell when that is barred.
#include "town/panic/panic.h"

#include "mind/mind.h"
#include "world/building.h"
#include "world/search/nearby.h"

enum {
    COWER_TICKS = 30,
};

typedef struct flee_def {
    span straight; // steps between two swerves
} flee_def;

int32_t flight_heading(cell threat, cell at)
{
    bool across = abs_i32(at.x - threat.x) >= abs_i32(at.y - threat.y);
    return across ? (at.x >= threat.x ? THORP_EAST : THORP_WEST)
                  : (at.y > threat.y ? THORP_SOUTH : THORP_NORTH);
}

// Adds the step that swerves as wanted, or else any that still leads along `heading`.
static bool add_step(const seeker *s, route *way, cell *at, int32_t heading, int32_t swerve)
{
    const int32_t turns[] = {swerve, 0, 1, -1};
    for (int32_t i = 0; i < COUNT_OF(turns); i++) {
        int32_t direction = (heading + turns[i] + DIRECTION_COUNT) % DIRECTION_COUNT;
        if (search_can_step(s, *at, direction)) {
            way->steps[way->length++] = (uint8_t)direction;
            *at = cell_toward(*at, direction);
            return true;
        }
    }
    return false;
}

// Swerves to one side and back, so that the run as a whole keeps its line.
static void plan_zigzag(const seeker *s, const flee_def *def, cell threat, route *way)
{
    dice d = world_dice(s->w, s->c->id, "zigzag");
    int32_t heading = flight_heading(threat, s->at);
    int32_t side = dice_below(&d, 2) ? 1 : -1;
    cell at = s->at;
    for (int32_t half = 0; half < 2; half++, side = -side) {
        for (int32_t left = dice_between(&d, def->straight.low, def->straight.high); left >= 0;
             left--) {
            if (!add_step(s, way, &at, heading, left ? 0 : side)) {
                return;
            }
        }
    }
}

static void plan_way_out(const seeker *s, cell threat, int32_t closest, route *way)
{
    nearby ground;
    nearby_survey(s, threat, closest, &ground);
    cell best = s->at;
    for (int32_t i = 0; i < ground.count; i++) {
        best = cell_distance(ground.found[i], threat) > cell_distance(best, threat)
                   ? ground.found[i]
                   : best;
    }
    nearby_route(&ground, best, way);
}

// It must be nearer to the door than the threat is.
static bool gives_shelter(const seeker *s, entity_id id, const void *threat)
{
    const building *b = building_get(s->w, id);
    return b->state != THORP_SITE && !b->unsafe && (b->state == THORP_BUILT || b->untouched) &&
           search_walk_to(s, id) <=
               cell_distance(*(const cell *)threat, b->entrance) + DIAGONAL_STEP;
}

static bool plan_shelter(const seeker *s, cell threat, plan *out)
{
    int32_t radius = sense_of(s->w)->shelter_radius;
    pick best = {0};
    for (int32_t type = rules_count(s->w->rules, &building_section); radius && type > 0; type--) {
        if (building_def_of(s->w, type)->door && building_def_of(s->w, type)->shelters) {
            search_improve(s,
                           &(search){&building_channel, type, radius, .accept = gives_shelter,
                                     .context = &threat},
                           &best);
        }
    }
    if (!best.id || !search_way(s, &building_get(s->w, best.id)->entrance, 1, out)) {
        return false;
    }
    plan_claim(out, (claim){best.id, CLAIM_TARGET, .slot = SLOT_PLACE});
    return true;
}

static bool plan_flight(const seeker *s, const action *a, plan *out)
{
    const fear *f = fear_of(s->w, s->c);
    out->way.length = 0;
    if (f->until <= s->w->tick) {
        return REFUSE(s->why, WHY_NOTHING_TO_FLEE);
    }
    if (kind_def_of(s->w, s->c->kind)->speed == 0 || creature_is_sheltered(s->w, s->c) ||
        (creature_is_townsfolk(s->w, s->c) && plan_shelter(s, f->from, out))) {
        return true;
    }
    int32_t distance = cell_distance(s->at, f->from);
    plan_zigzag(s, a->parameters, f->from, &out->way);
    if (out->way.length == 0) {
        plan_way_out(s, f->from, distance, &out->way);
    }
    // Cornered within range, it slips past the threat.
    if (out->way.length == 0 && distance <= panic_reach(s->w, s->c->kind)) {
        plan_way_out(s, f->from, STRAIGHT_STEP, &out->way);
    }
    return true;
}

static outcome start_flight(world *w, creature *c, const action *a, const plan *p)
{
    (void)a;
    int32_t left = fear_of(w, c)->until - w->tick;
    action_note_progress(w, c);
    if (p->way.length == 0) {
        const claim *door = action_claim_in_reach(w, c, SLOT_PLACE, CLAIM_TARGET);
        if (door) {
            action_enter(w, c, door->target);
        }
        return action_wait(w, c, min_i32(left, COWER_TICKS));
    }
    walk_begin(w, c, &p->way);
    return action_wait(w, c, left);
}

static outcome go_on_fleeing(world *w, creature *c, const action *a)
{
    (void)a;
    int32_t left = fear_of(w, c)->until - w->tick;
    if (left <= 0) {
        return ACTION_PASS;
    }
    return walk_is_under_way(w, c) ? action_wait(w, c, left) : ACTION_REPLAN;
}

static void swerve_often_by_default(reader *r, const json *object, void *out)
{
    (void)r;
    if (json_absent(thorp_json_get(object, "straight"))) {
        ((flee_def *)out)->straight = (span){1, 2};
    }
}

static const action_kind flee_action = {
    .name = "flee",
    .survives_displacement = true,
    .shape = SHAPE_FINISHED(flee_def, swerve_often_by_default,
                            KEY(flee_def, straight, KEY_SPAN, .max = 100)),
    .plan = plan_flight,
    .start = start_flight,
    .wake = go_on_fleeing,
};

void flight_turn(world *w, creature *c)
{
    const action *running = mind_action(w, mind_of(w, c));
    if (running && running->kind == &flee_action && !creature_is_sheltered(w, c)) {
        walk_stop(w, c);
        action_wait(w, c, 1);
    }
}

const mechanism flight_mechanism = {.actions = LIST(action_kind, &flee_action)};
