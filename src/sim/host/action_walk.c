// The walks of a host's actions. The end is a claim with the range as its amount, so that it is
// saved, and a target that goes fails the action.
#include "mind/mind.h"
#include "sim/host/host.h"

enum {
    CHASE_STEPS = 6, // between looks at a target that moves
    MOST_CHASES = 64,
};

static int32_t walk_slot(void)
{
    return slot_named("thorp.walk");
}

bool host_walk_is_pending(const world *w, const creature *c)
{
    return claim_in(w, c, walk_slot()) != NULL;
}

void host_walk_forget(world *w, creature *c)
{
    claim_release(w, c, walk_slot());
    walk_stop(w, c);
}

typedef struct journey_end {
    cell cells[PLACE_MOST_CELLS];
    int32_t count;
    cell middle;
    int32_t range;
} journey_end;

static bool is_in_range(const journey_end *end, cell at)
{
    int32_t nearest = cell_distance(at, end->middle);
    for (int32_t i = 0; end->range > 0 && i < end->count; i++) {
        nearest = min_i32(nearest, cell_distance(at, end->cells[i]));
    }
    return nearest <= end->range * STRAIGHT_STEP;
}

// For an end that cannot be reached, as across a river: the nearest cell in range that can.
static bool search_way_into_range(const seeker *s, const journey_end *end, plan *out)
{
    rect around = rect_grown(rect_of(end->middle), end->range);
    cell best = {0, 0};
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < rect_area(around); i++) {
        cell at = rect_cell(around, i);
        if (cell_distance(s->at, at) < least && is_in_range(end, at) &&
            seeker_region_at(s, at) == s->region) {
            least = cell_distance(s->at, at);
            best = at;
        }
    }
    return least < INT32_MAX && search_way(s, &best, 1, out);
}

static void stop_in_range(route *way, cell at, const journey_end *end)
{
    for (int32_t step = 0; step < way->length; step++) {
        at = cell_toward(at, way->steps[step]);
        way->length = is_in_range(end, at) ? step + 1 : way->length;
    }
}

static outcome walk_on(world *w, creature *c, claim held)
{
    journey_end end = {{held.at}, 1, held.at, min_i32(held.amount, THORP_ACTION_MAX_RANGE)};
    if (held.target) {
        end.count = place_cells(w, held.target, end.cells);
        end.middle = place_middle(w, held.target);
    }
    if (is_in_range(&end, c->at) || (held.target && place_in_reach(w, c, held.target))) {
        return ACTION_PASS;
    }
    bool chases = id_kind(held.target) == ENTITY_CREATURE;
    thorp_nav_search *paths = planner_paths(w);
    if (!paths || kind_def_of(w, c->kind)->speed == 0 ||
        (chases && (*action_counter(w, c))++ >= MOST_CHASES)) {
        return ACTION_FAIL;
    }
    seeker s = seeker_for(w, c, paths);
    plan p = {0};
    if ((!search_way(&s, end.cells, end.count, &p) && !search_way_into_range(&s, &end, &p)) ||
        p.way.length == 0) {
        return ACTION_FAIL;
    }
    stop_in_range(&p.way, c->at, &end);
    if (chases) {
        p.way.length = min_i32(p.way.length, clamp_i32(p.way_length - 1, 1, CHASE_STEPS));
    }
    walk_begin(w, c, &p.way);
    return ACTION_RUNNING;
}

outcome host_walk_resume(world *w, creature *c)
{
    walk_stop(w, c);
    outcome result = walk_on(w, c, *claim_in(w, c, walk_slot()));
    if (result != ACTION_RUNNING) {
        host_walk_forget(w, c);
    }
    return result;
}

int32_t thorp_action_walk(const thorp_action_call *call, thorp_id toward, thorp_cell to,
                          int32_t within)
{
    creature *c = host_action_creature(call);
    if (!c) {
        return THORP_ACTION_FAIL;
    }
    world *w = call->world;
    host_walk_forget(w, c);
    *action_counter(w, c) = 0;
    claim end = {toward, toward ? CLAIM_TARGET : CLAIM_POINT, walk_slot(), .amount = within,
                 .at = toward ? (cell){0, 0} : to};
    if (within < 0 || within > THORP_ACTION_MAX_RANGE || !map_contains(&w->map, end.at) ||
        !claim_take(w, c, end) || walk_on(w, c, end) == ACTION_FAIL) {
        host_walk_forget(w, c);
        return THORP_ACTION_FAIL;
    }
    return THORP_ACTION_WALKING;
}
