#include "town/hunting/hunting.h"

#include "mind/action.h"
#include "town/panic/panic.h"
#include "town/plants/plants.h"
#include "town/production/production.h"
#include "world/goods/areas.h"

enum {
    STEPS_BETWEEN_LOOKS = 8,
    MOST_LOOKS = 40,
};

typedef struct hunt_def {
    int32_t prey;
    int32_t spares; // animals within the radius that are left to breed
} hunt_def;

static const section hunt_section = {
    .extends = &job_section,
    .shape = SHAPE(hunt_def, KEY(hunt_def, prey, KEY_NAME, .section = &kind_section),
                   KEY(hunt_def, spares, KEY_NUMBER, .max = 1000)),
};

typedef struct census {
    const world *w;
    cell centre;
    int32_t radius, animals;
} census;

static void count_animal(void *context, entity_id id)
{
    census *game = context;
    game->animals +=
        cell_distance(game->centre, entity_get(game->w, id)->at) <= game->radius * STRAIGHT_STEP;
}

static bool hunting_is_open(const world *w, const job *j, reasons *why)
{
    const hunt_def *def = rules_def(w->rules, &hunt_section, j->type);
    if (!production_is_wanted(w, j, production_outputs(w, j->type), why)) {
        return false;
    }
    census game = {w, j->at, harvest_radius(w, j->type), 0};
    index_visit(w, &creature_channel, def->prey, rect_grown(rect_of(j->at), game.radius),
                count_animal, &game);
    if (game.animals - j->takers > def->spares) {
        return true;
    }
    return def->prey
               ? REFUSE(why, WHY_PREY_SPARED, game.animals,
                        rules_name(w->rules, &kind_section, def->prey), game.radius, def->spares)
               : REFUSE(why, WHY_ANIMALS_SPARED, game.animals, game.radius, def->spares);
}

static bool is_fair_game(const seeker *s, entity_id id, const void *context)
{
    const zone *area = context;
    return id != s->c->id && (!area || zone_contains(area, entity_get(s->w, id)->at)) &&
           !claim_is_sole(s->w, id) && !creature_is_sheltered(s->w, creature_get(s->w, id));
}

static bool plan_hunt(const seeker *s, const job *j, plan *out)
{
    const hunt_def *def = rules_def(s->w->rules, &hunt_section, j->type);
    search query = {&creature_channel,
                    def->prey,
                    harvest_radius(s->w, j->type),
                    &j->at,
                    .accept = is_fair_game,
                    .context = area_of(s->w, j->target)};
    pick best = {0};
    search_improve(s, &query, &best);
    entity_id prey = search_settle(s, &best);
    out->there = best.walk;
    if (!prey) {
        search_say_miss(s, &query, WHY_PREY, NULL, NULL);
        return false;
    }
    plan_claim(out, (claim){prey, CLAIM_SOLE, .slot = SLOT_TARGET});
    return true;
}

// The bout is the butchering. Only a kill turns the claim on the animal into one on a cell.
static bool finish_hunt(world *w, creature *c, job *j)
{
    const claim *kill = claim_in(w, c, SLOT_TARGET);
    if (!kill || kill->type != CLAIM_POINT) {
        return false;
    }
    production_yield(w, c, j->type, c->id, production_outputs(w, j->type));
    return true;
}

static const job_kind hunt_kind = {.name = "hunt",
                                   .targets = ON(BUILDING),
                                   .yields_each_bout = true,
                                   .keeps_to_area = true,
                                   .open = hunting_is_open,
                                   .plan = plan_hunt,
                                   .finish = finish_hunt};

typedef struct stalk_def {
    int32_t range, cause;
} stalk_def;

static creature *prey_of(const world *w, const creature *c)
{
    const claim *held = claim_in(w, c, SLOT_TARGET);
    creature *prey = held && held->target != c->id ? creature_get(w, held->target) : NULL;
    return prey && !creature_is_sheltered(w, prey) ? prey : NULL;
}

static bool has_a_shot(const seeker *s, const stalk_def *def, cell from, cell at)
{
    return cell_distance(from, at) <= def->range * STRAIGHT_STEP &&
           search_line_is_open(s->w, from, at) && !search_line_is_barred(s, from, at);
}

// It walks no farther than to the first cell from which it could shoot.
static bool plan_stalk(const seeker *s, const action *a, plan *out)
{
    const creature *prey = prey_of(s->w, s->c);
    cell at = prey ? entity_position(s->w, prey->id) : s->at;
    out->way.length = 0;
    if (prey && has_a_shot(s, a->parameters, s->at, at)) {
        return true;
    }
    if (!prey || kind_def_of(s->w, s->c->kind)->speed == 0 || !search_way(s, &at, 1, out)) {
        return REFUSE(s->why, WHY_NO_PREY_IN_REACH);
    }
    int32_t most = min_i32(out->way.length, max_i32(STEPS_BETWEEN_LOOKS, out->way_length / 2));
    out->way.length = 0;
    for (cell from = s->at; out->way.length < most && !has_a_shot(s, a->parameters, from, at);) {
        from = cell_toward(from, out->way.steps[out->way.length++]);
    }
    return true;
}

static outcome take_aim(world *w, creature *c, const action *a)
{
    const stalk_def *def = a->parameters;
    creature *prey = prey_of(w, c);
    if (!prey) {
        return ACTION_FAIL;
    }
    seeker s = seeker_for(w, c, NULL);
    cell at = entity_position(w, prey->id);
    if (!has_a_shot(&s, def, s.at, at)) {
        return ++*action_counter(w, c) < MOST_LOOKS ? ACTION_REPLAN : ACTION_FAIL;
    }
    action_face(c, at);
    claim_take(w, c, (claim){.type = CLAIM_POINT, .slot = SLOT_TARGET, .at = at});
    claim_take(w, c, (claim){.type = CLAIM_POINT, .slot = SLOT_POINT, .at = at});
    action_note_progress(w, c);
    creature_die(w, prey, def->cause);
    return ACTION_PASS;
}

static outcome start_stalk(world *w, creature *c, const action *a, const plan *p)
{
    if (p->way.length == 0) {
        return take_aim(w, c, a);
    }
    walk_begin(w, c, &p->way);
    return ACTION_RUNNING;
}

static const action_kind stalk_action = {
    .name = "stalk",
    .survives_displacement = true,
    .shape = SHAPE(stalk_def, KEY(stalk_def, range, KEY_NUMBER, .min = 1, .max = 64, .fallback = 5),
                   KEY(stalk_def, cause, KEY_NAME, .section = &cause_section, .required = true)),
    .plan = plan_stalk,
    .start = start_stalk,
    .wake = take_aim,
};

const mechanism hunting_mechanism = {
    .sections = LIST(section, &hunt_section),
    .actions = LIST(action_kind, &stalk_action),
    .jobs = LIST(job_kind, &hunt_kind),
};
