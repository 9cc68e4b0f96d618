// The jobs on plants: harvesting and planting round a workplace, and clearing one away.
#include "town/plants/plants.h"
#include "town/production/production.h"
#include "world/clock.h"
#include "world/goods/areas.h"
#include "world/pile.h"
#include "world/stock.h"

enum {
    MOST_HARVESTED_TYPES = 16,
    PLANTING_TRIES = 8,
};

typedef struct harvest_def {
    name_list plants;
    int32_t radius;
    bool replants; // what the harvest ends
} harvest_def;

static void check_harvest(reader *r, const json *object, void *out)
{
    if (((harvest_def *)out)->plants.count > MOST_HARVESTED_TYPES) {
        diagnostics_error(r->report, thorp_json_get(object, "plants"), "too-many",
                          "a job can list at most %d plants", MOST_HARVESTED_TYPES);
    }
}

static const section harvest_section;
static const job_kind harvest_kind;

// The first plant stands for all.
static void note_what_harvests_make(reader *r)
{
    for (int32_t type = rules_count(r->rules, &job_section); type > 0; type--) {
        job_def *def = rules_edit(r->rules, &job_section, type);
        name_list plants =
            ((const harvest_def *)rules_def(r->rules, &harvest_section, type))->plants;
        if (def->does == &harvest_kind && plants.count > 0) {
            def->makes =
                ((const plant_def *)rules_def(r->rules, &plant_section, plants.items[0]))->yields;
        }
    }
}

static const section harvest_section = {
    .link = note_what_harvests_make,
    .extends = &job_section,
    .shape = SHAPE_FINISHED(
        harvest_def, check_harvest, KEY(harvest_def, plants, KEY_NAMES, .section = &plant_section),
        KEY(harvest_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 24),
        KEY(harvest_def, replants, KEY_BOOL)),
};

int32_t harvest_radius(const world *w, int32_t job_type)
{
    return ((const harvest_def *)rules_def(w->rules, &harvest_section, job_type))->radius;
}

static bool is_free_to_pick(const seeker *s, entity_id id, const void *context)
{
    const zone *area = context;
    return (!area || zone_contains(area, plant_get(s->w, id)->at)) &&
           link_count(s->w, &claimants_relation, id) == 0 &&
           link_count(s->w, &target_jobs_relation, id) == 0;
}

static bool is_worth_picking(const seeker *s, const job *j, int32_t type, reasons *why)
{
    const plant_def *def = plant_def_of(s->w, type);
    if (!conditions_hold(s->w, entity_get(s->w, TOWN_ID), def->when, why) ||
        !production_is_wanted(s->w, j, def->yields, why)) {
        return false;
    }
    for (int32_t i = 0; stock_units(s->w, s->c->id) > 0 && i < def->yields.count; i++) {
        if (stock_room(s->w, s->c->id, def->yields.items[i].name) < def->yields.items[i].value) {
            return REFUSE(why, WHY_HANDS_FULL);
        }
    }
    return true;
}

static void say_nothing_to_pick(const seeker *s, const job *j, const harvest_def *def)
{
    for (int32_t i = 0; s->why && i < def->plants.count; i++) {
        SAY(s->why, WHY_AS_FOR_PLANT,
            rules_name(s->w->rules, &plant_section, def->plants.items[i]));
        if (is_worth_picking(s, j, def->plants.items[i], s->why)) {
            SAY(s->why, area_of(s->w, j->target) ? WHY_NONE_RIPE_IN_AREA : WHY_NONE_RIPE,
                def->radius);
        }
        SAY_END(s->why);
    }
}

static bool plan_harvest(const seeker *s, const job *j, plan *out)
{
    const harvest_def *def = rules_def(s->w->rules, &harvest_section, j->type);
    const zone *area = area_of(s->w, j->target);
    pick best = {0};
    for (int32_t i = 0; i < def->plants.count; i++) {
        search query = {&ripe_channel,
                        def->plants.items[i],
                        def->radius,
                        &j->at,
                        .accept = is_free_to_pick,
                        .context = area,
                        .expects_refusals = area != NULL};
        if (is_worth_picking(s, j, query.key, NULL)) {
            search_improve(s, &query, &best);
        }
    }
    if (!search_settle(s, &best)) {
        say_nothing_to_pick(s, j, def);
        return false;
    }
    out->there = best.walk;
    plan_claim(out, (claim){best.id, CLAIM_SOLE, .slot = SLOT_TARGET});
    return true;
}

static bool has_met_a_limit(const world *w, const creature *c, const job *j)
{
    (void)c;
    name_list plants =
        ((const harvest_def *)rules_def(w->rules, &harvest_section, j->type))->plants;
    for (int32_t i = 0; i < plants.count; i++) {
        if (!production_is_wanted(w, j, plant_def_of(w, plants.items[i])->yields, NULL)) {
            return true;
        }
    }
    return false;
}

static bool finish_harvest(world *w, creature *c, job *j)
{
    const claim *held = claim_in(w, c, SLOT_TARGET);
    plant *p = held ? plant_get(w, held->target) : NULL;
    if (!p || p->ripens) {
        return false;
    }
    claim_release(w, c, SLOT_TARGET);
    production_yield(w, c, j->type, c->id, plant_def_of(w, p->type)->yields);
    plant picked = *p;
    plant_pick(w, p);
    if (((const harvest_def *)rules_def(w->rules, &harvest_section, j->type))->replants &&
        plant_can_stand(w, picked.type, picked.at, NULL)) {
        plant_create(w, picked.type, picked.at, 0);
    }
    return true;
}

static const job_kind harvest_kind = {.name = "harvest",
                                      .targets = ON(BUILDING),
                                      .keeps_to_area = true,
                                      .plan = plan_harvest,
                                      .is_contested = has_met_a_limit,
                                      .finish = finish_harvest};

// The first of the job's plants that could seed itself on this cell, or 0.
static int32_t seedling_for(const world *w, const job *j, cell at)
{
    name_list plants =
        ((const harvest_def *)rules_def(w->rules, &harvest_section, j->type))->plants;
    for (int32_t i = 0; i < plants.count; i++) {
        if (plant_has_room(w, plants.items[i], at)) {
            return plants.items[i];
        }
    }
    return 0;
}

// The cells tried change with the hour, so a crowded wood is not searched until a gap turns up.
static bool plan_planting(const seeker *s, const job *j, plan *out)
{
    int32_t radius = harvest_radius(s->w, j->type);
    const zone *area = area_of(s->w, j->target);
    rect reach = rect_grown(rect_of(j->at), radius);
    reach = area ? zone_extent(area,
                               rect_clipped(reach, map_floor_bounds(&s->w->map, cell_floor(j->at))))
                 : reach;
    dice d = {.key = hash_mix(hash_mix(s->w->seed, s->c->id),
                              (uint64_t)(s->w->tick / ticks_per_hour(s->w)))};
    for (int32_t i = 0; reach.width > 0 && i < PLANTING_TRIES; i++) {
        cell at = rect_cell(reach, dice_below(&d, rect_area(reach)));
        if (cell_distance(at, j->at) <= radius * STRAIGHT_STEP &&
            (!area || zone_contains(area, at)) && seedling_for(s->w, j, at) &&
            production_plan_cell(s, at, out)) {
            return true;
        }
    }
    return REFUSE(s->why, area ? WHY_NO_ROOM_IN_AREA : WHY_NO_ROOM_TO_PLANT, radius);
}

static bool finish_planting(world *w, creature *c, job *j)
{
    const claim *spot = claim_in(w, c, SLOT_TARGET);
    int32_t type = spot ? seedling_for(w, j, spot->at) : 0;
    return type && plant_create(w, type, spot->at, 0);
}

static const job_kind planting_kind = {.name = "plant",
                                       .targets = ON(BUILDING),
                                       .keeps_to_area = true,
                                       .plan = plan_planting,
                                       .finish = finish_planting};

void plant_uproot(world *w, const plant *p, const creature *by, int32_t job_type)
{
    if (!p->ripens) {
        production_yield(w, by, job_type, pile_near(w, p->at, by->faction),
                         plant_def_of(w, p->type)->yields);
    }
    entity_remove(w, p->id);
}

static bool finish_clearing(world *w, creature *c, job *j)
{
    plant_uproot(w, plant_get(w, j->target), c, j->type);
    return true;
}

const job_kind clear_kind = {.name = "clear", .targets = ON(PLANT), .finish = finish_clearing};

void plants_clear(world *w, rect area, int32_t job_type, int32_t faction)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, area, &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        if (job_type) {
            job_keep(w,
                     (job_order){.type = job_type, .target = plants.items[i], .faction = faction},
                     true);
        } else {
            entity_remove(w, plants.items[i]);
        }
    }
    heap_free(&w->heap, plants.items);
}

const mechanism harvest_mechanism = {
    .sections = LIST(section, &harvest_section),
    .jobs = LIST(job_kind, &harvest_kind, &planting_kind, &clear_kind),
};
