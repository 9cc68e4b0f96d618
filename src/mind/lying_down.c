#include "mind/lying_down.h"

#include "mind/mind.h"
#include "world/building.h"
#include "world/search/nearby.h"

enum {
    FIRE_MARGIN = 2 // cells
};

typedef struct camp {
    const world *w;
    const creature *own;
    const action_kind *resting;
    rect area;
    bool taken[NEARBY_CELLS];
} camp;

static bool *taken_at(camp *ground, cell at)
{
    return &ground->taken[(at.y - ground->area.y) * NEARBY_SIDE + at.x - ground->area.x];
}

static void note_sleeper(void *context, entity_id id)
{
    camp *ground = context;
    const creature *c = creature_get(ground->w, id);
    const action *running = mind_action(ground->w, mind_of(ground->w, c));
    if (c == ground->own || c->inside || !running || running->kind != ground->resting) {
        return;
    }
    cell ahead[ROUTE_STEPS];
    int32_t steps = walk_cells_ahead(ground->w, c, ahead, ROUTE_STEPS);
    cell at = steps ? ahead[steps - 1] : entity_position(ground->w, id);
    if (rect_contains(ground->area, at)) {
        *taken_at(ground, at) = true;
    }
}

static bool is_fit(camp *ground, cell at)
{
    rect around = rect_grown(rect_of(at), FIRE_MARGIN);
    for (int32_t i = 0; !*taken_at(ground, at) && i < rect_area(around); i++) {
        const building *b = building_at(ground->w, rect_cell(around, i));
        *taken_at(ground, at) = b && b->unsafe;
    }
    return !*taken_at(ground, at);
}

bool lying_down_move_on(world *w, creature *c, const action_kind *resting)
{
    seeker s = {w, c, entity_position(w, c->id), .movement = c->movement};
    camp ground = {w, c, resting, .area = rect_grown(rect_of(s.at), NEARBY_REACH)};
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        index_visit(w, &creature_channel, kind, rect_grown(ground.area, WALK_LEG), note_sleeper,
                    &ground);
    }
    if (is_fit(&ground, s.at) || kind_def_of(w, c->kind)->speed == 0) {
        return false;
    }
    nearby near;
    nearby_survey(&s, s.at, 0, &near);
    // With no room in sight, it goes on as far as it can see, and looks again.
    cell behind = cell_toward(s.at, c->facing + DIRECTION_COUNT / 2);
    cell goal = s.at;
    for (int32_t i = 1; i < near.count; i++) {
        bool fits = map_is_open(w, near.found[i]) && is_fit(&ground, near.found[i]);
        if (fits || cell_distance(behind, near.found[i]) > cell_distance(behind, goal)) {
            goal = near.found[i];
        }
        if (fits) {
            break;
        }
    }
    route way;
    nearby_route(&near, goal, &way);
    if (way.length > 0) {
        walk_begin(w, c, &way);
    }
    return way.length > 0;
}
