// A walk to a random cell nearby as one action, for goal files that have no step for the choosing.
#include "mind/action.h"

enum {
    STROLL_TRIES = 12
};

typedef struct stroll_def {
    int32_t radius;
    span hours; // that it lingers at the end
} stroll_def;

// Someone who is hemmed in has strolled as far as they can, so this never fails.
static bool plan_stroll(const seeker *s, const action *a, plan *out)
{
    const stroll_def *def = a->parameters;
    dice d = world_dice(s->w, s->c->id, "stroll");
    out->way_length = out->way.length = 0;
    for (int32_t i = 0; i < STROLL_TRIES && kind_def_of(s->w, s->c->kind)->speed > 0; i++) {
        cell at = s->at;
        at.x += dice_between(&d, -def->radius, def->radius);
        at.y += dice_between(&d, -def->radius, def->radius);
        if (search_sees_open_cell(s->w, s->at, at) && !search_line_is_barred(s, s->at, at) &&
            search_way(s, &at, 1, out)) {
            break;
        }
    }
    return true;
}

static outcome linger(world *w, creature *c, const action *a)
{
    const stroll_def *def = a->parameters;
    if (def->hours.high == 0 || *action_counter(w, c)) {
        return ACTION_PASS;
    }
    *action_counter(w, c) = 1;
    dice d = world_dice(w, c->id, "linger");
    return action_wait(w, c, dice_between(&d, def->hours.low, def->hours.high));
}

static outcome start_stroll(world *w, creature *c, const action *a, const plan *p)
{
    if (p->way.length == 0) {
        return linger(w, c, a);
    }
    walk_begin(w, c, &p->way);
    return ACTION_RUNNING;
}

static const action_kind stroll = {
    .name = "stroll",
    .shape =
        SHAPE(stroll_def, KEY(stroll_def, radius, KEY_NUMBER, .min = 1, .max = 64, .fallback = 5),
              KEY(stroll_def, hours, KEY_SPAN, .in_hours = true, .max = 10000)),
    .plan = plan_stroll,
    .start = start_stroll,
    .wake = linger,
};

const mechanism stroll_actions = {.actions = LIST(action_kind, &stroll)};
