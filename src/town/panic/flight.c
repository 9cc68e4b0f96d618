// Running away: a zigzag over open ground, and the way to the farthest cell when that is barred.
#include "town/panic/panic.h"

#include "mind/mind.h"

enum {
    SIGHT = 10, // cells within which a cornered creature looks for a way out
    SIGHT_SIDE = 2 * SIGHT + 1,
    SIGHT_CELLS = SIGHT_SIDE * SIGHT_SIDE,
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

static bool can_step(const seeker *s, cell from, int32_t direction)
{
    const map *m = &s->w->map;
    cell to = cell_toward(from, direction);
    return map_step_cost(m, from, direction) && !map_is_barred(m, s->movement, to) &&
           (direction % 2 == 0 || (!map_is_barred(m, s->movement, (cell){from.x, to.y}) &&
                                   !map_is_barred(m, s->movement, (cell){to.x, from.y})));
}

// Adds the step that swerves as wanted, or else any that still leads along `heading`.
static bool add_step(const seeker *s, route *way, cell *at, int32_t heading, int32_t swerve)
{
    const int32_t turns[] = {swerve, 0, 1, -1};
    for (int32_t i = 0; i < COUNT_OF(turns); i++) {
        int32_t direction = (heading + turns[i] + DIRECTION_COUNT) % DIRECTION_COUNT;
        if (can_step(s, *at, direction)) {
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

typedef struct survey {
    rect area;
    uint8_t entered[SIGHT_CELLS]; // the direction of the step into a cell + 1, or 0
    cell found[SIGHT_CELLS];
    int32_t count;
} survey;

static uint8_t *entry_of(survey *v, cell at)
{
    return &v->entered[(at.y - v->area.y) * SIGHT_SIDE + at.x - v->area.x];
}

// Finds the cells in sight that can be reached without coming nearer to the threat than `closest`.
static void survey_ground(const seeker *s, cell threat, int32_t closest, survey *v)
{
    v->found[v->count++] = s->at;
    *entry_of(v, s->at) = 1;
    for (int32_t next = 0; next < v->count; next++) {
        for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
            int32_t direction = turn * 2 % DIRECTION_COUNT + turn / 4; // straight ones first
            cell to = cell_toward(v->found[next], direction);
            if (rect_contains(v->area, to) && !*entry_of(v, to) &&
                cell_distance(to, threat) >= closest && can_step(s, v->found[next], direction)) {
                *entry_of(v, to) = (uint8_t)(direction + 1);
                v->found[v->count++] = to;
            }
        }
    }
}

static void plan_way_out(const seeker *s, cell threat, int32_t closest, route *way)
{
    survey v = {.area = rect_grown(rect_of(s->at), SIGHT)};
    survey_ground(s, threat, closest, &v);
    cell best = s->at;
    for (int32_t i = 0; i < v.count; i++) {
        best = cell_distance(v.found[i], threat) > cell_distance(best, threat) ? v.found[i] : best;
    }
    uint8_t backwards[SIGHT_CELLS];
    int32_t count = 0;
    for (; !cell_equal(best, s->at); count++) {
        backwards[count] = (uint8_t)(*entry_of(&v, best) - 1);
        best = cell_toward(best, backwards[count] + DIRECTION_COUNT / 2);
    }
    while (count > 0 && way->length < ROUTE_STEPS) {
        way->steps[way->length++] = backwards[--count];
    }
}

static bool plan_flight(const seeker *s, const action *a, plan *out)
{
    const fear *f = fear_of(s->w, s->c);
    out->way.length = 0;
    if (f->until <= s->w->tick) {
        return REFUSE(s->why, WHY_NOTHING_TO_FLEE);
    }
    if (kind_def_of(s->w, s->c->kind)->speed == 0) {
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
    if (running && running->kind == &flee_action) {
        walk_stop(w, c);
        action_wait(w, c, 1);
    }
}

const mechanism flight_mechanism = {.actions = LIST(action_kind, &flee_action)};
