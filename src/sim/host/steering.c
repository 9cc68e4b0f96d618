// Movement that the host owns. The engine still chooses where a steered creature goes, and the host
// says how far it has come.
#include "sim/host/host.h"

typedef struct steer_args {
    target target;
    bool off;
} steer_args;

static bool check_steer(const world *w, const void *args, reasons *why)
{
    return target_check(w, ((const steer_args *)args)->target, ON(CREATURE), why);
}

static entity_id run_steer(world *w, const void *given)
{
    const steer_args *args = given;
    creature *c = creature_get(w, args->target.id);
    if (c->steered == args->off && walk_is_under_way(w, c)) {
        walk_stop(w, c);
        action_wait(w, c, 1);
    }
    c->steered = !args->off;
    return 0;
}

static const command_kind steer_command = {
    .name = "steer",
    .shape =
        SHAPE(steer_args, KEY_TARGET(steer_args, target, true), KEY(steer_args, off, KEY_BOOL)),
    .check = check_steer,
    .run = run_steer,
};

enum {
    REPORT_WALKING,
    REPORT_ARRIVED,
    REPORT_STUCK,
};

typedef struct report_args {
    target target;
    cell at;
    int32_t state;
} report_args;

static bool check_report(const world *w, const void *given, reasons *why)
{
    const report_args *args = given;
    if (!target_check(w, args->target, ON(CREATURE), why)) {
        return false;
    }
    if (!creature_get(w, args->target.id)->steered) {
        return REFUSE(why, WHY_NOT_STEERED, args->target.spelling);
    }
    return creature_check_standing_room(w, args->at, why);
}

// A report names a cell and not a walk, so a late one does no harm: an action that has not arrived
// plans again.
static entity_id run_report(world *w, const void *given)
{
    const report_args *args = given;
    creature *c = creature_get(w, args->target.id);
    if (!walk_is_under_way(w, c)) {
        if (!cell_equal(c->at, args->at)) {
            walk_teleport(w, c, args->at);
        }
        return 0;
    }
    walk_follow_host(w, c, args->at);
    if (args->state != REPORT_WALKING) {
        walk_stop(w, c);
        action_wait(w, c, 1);
    }
    if (args->state == REPORT_STUCK) {
        world_announce(w, &topic_claim_lost, (notice){.subject = c->id});
    }
    return 0;
}

static const command_kind report_command = {
    .name = "report_walk",
    .shape =
        SHAPE(report_args, KEY_TARGET(report_args, target, true),
              KEY(report_args, at, KEY_CUSTOM, .read = read_map_cell, .required = true),
              KEY(report_args, state, KEY_WORD, .words = WORDS("walking", "arrived", "stuck"))),
    .check = check_report,
    .run = run_report,
};

static void present_steering(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    if (c && c->steered) {
        out->steered = 1;
        out->bound_for = walk_bound_for(w, c);
    }
}

const mechanism steering_mechanism = {
    .commands = LIST(command_kind, &steer_command, &report_command),
    .present = present_steering,
};
