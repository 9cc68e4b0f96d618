// The two points of wandering: a creature's origin, and one of the four cells next to it.
#include "town/panic/panic.h"

// If the origin has been built on or flooded, the nearest open cell stands in for it.
static bool find_origin(const seeker *s, cell *out)
{
    *out = s->c->origin;
    if ((map_cost(&s->w->map, *out) || map_open_cell(s->w, s->c->origin, out)) &&
        seeker_region_at(s, *out) == s->region) {
        return true;
    }
    return REFUSE(s->why, WHY_NO_PATH_TO_ORIGIN, *out);
}

static bool plan_origin(const seeker *s, const action *a, plan *out)
{
    (void)a;
    claim point = {.type = CLAIM_POINT, .slot = SLOT_POINT};
    if (!find_origin(s, &point.at)) {
        return false;
    }
    plan_claim(out, point);
    return true;
}

static bool plan_beside_origin(const seeker *s, const action *a, plan *out)
{
    (void)a;
    cell origin;
    if (!find_origin(s, &origin)) {
        return false;
    }
    cell open[DIRECTION_COUNT / 2];
    int32_t count = 0;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction += 2) {
        open[count] = cell_toward(origin, direction);
        count += map_is_open(s->w, open[count]) && seeker_region_at(s, open[count]);
    }
    if (count == 0) {
        return REFUSE(s->why, WHY_ORIGIN_SHUT_IN);
    }
    dice d = world_dice(s->w, s->c->id, "wander");
    plan_claim(out,
               (claim){.type = CLAIM_POINT, .slot = SLOT_POINT, .at = open[dice_below(&d, count)]});
    return true;
}

static const action_kind origin_action = {
    .name = "find_origin", .instant = true, .shape = &empty_shape, .plan = plan_origin};
static const action_kind beside_origin_action = {.name = "find_beside_origin",
                                                 .instant = true,
                                                 .shape = &empty_shape,
                                                 .plan = plan_beside_origin};

const mechanism wander_mechanism = {.actions =
                                        LIST(action_kind, &origin_action, &beside_origin_action)};
