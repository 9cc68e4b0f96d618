// The jobs that take plants: harvesting round a workplace, and clearing one away.
#include "base/sort.h"
#include "town/plants/plants.h"
#include "town/production/production.h"
#include "world/pile.h"
#include "world/stock.h"

enum {
    MOST_HARVESTED_TYPES = 16
};

typedef struct harvest_def {
    name_list plants;
    int32_t radius;
} harvest_def;

static void check_harvest(reader *r, const json *object, void *out)
{
    if (((harvest_def *)out)->plants.count > MOST_HARVESTED_TYPES) {
        diagnostics_error(r->report, thorp_json_get(object, "plants"), "too-many",
                          "a job can list at most %d plants", MOST_HARVESTED_TYPES);
    }
}

static const section harvest_section = {
    .extends = &job_section,
    .shape = SHAPE_FINISHED(
        harvest_def, check_harvest, KEY(harvest_def, plants, KEY_NAMES, .section = &plant_section),
        KEY(harvest_def, radius, KEY_NUMBER, .min = 1, .max = 256, .fallback = 24)),
};

static bool is_unclaimed(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return link_count(s->w, &claimants_relation, id) == 0 &&
           link_count(s->w, &target_jobs_relation, id) == 0;
}

static bool is_worth_picking(const seeker *s, int32_t type, text *why)
{
    const plant_def *def = plant_def_of(s->w, type);
    if (!conditions_hold(s->w, entity_get(s->w, TOWN_ID), def->when, why) ||
        !production_is_wanted(s->w, def->yields, why)) {
        return false;
    }
    for (int32_t i = 0; stock_units(s->w, s->c->id) > 0 && i < def->yields.count; i++) {
        if (stock_room(s->w, s->c->id, def->yields.items[i].name) < def->yields.items[i].value) {
            text_format(why, "its hands are full");
            return false;
        }
    }
    return true;
}

static void say_nothing_to_pick(const seeker *s, const harvest_def *def)
{
    for (int32_t i = 0; s->why && i < def->plants.count; i++) {
        text_format(s->why, "%s%s: ", i ? ", " : "",
                    rules_name(s->w->rules, &plant_section, def->plants.items[i]));
        if (is_worth_picking(s, def->plants.items[i], s->why)) {
            text_format(s->why, "none is ripe and in reach within %d cells", def->radius);
        }
    }
}

static bool plan_harvest(const seeker *s, const job *j, plan *out)
{
    const harvest_def *def = rules_def(s->w->rules, &harvest_section, j->type);
    listing found[MOST_HARVESTED_TYPES * SEARCH_CANDIDATES];
    int32_t count = 0;
    for (int32_t i = 0; i < def->plants.count; i++) {
        search query = {&ripe_channel, def->plants.items[i], def->radius, &j->at,
                        .accept = is_unclaimed};
        count += is_worth_picking(s, query.key, NULL) ? search_gather(s, &query, found + count) : 0;
    }
    if (count == 0) {
        say_nothing_to_pick(s, def);
        return false;
    }
    sort_items(found, count, sizeof *found, listing_is_nearer);
    plan_claim(out, (claim){search_rank(s, found, min_i32(count, SEARCH_CANDIDATES)), CLAIM_SOLE,
                            .slot = SLOT_TARGET});
    return true;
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
    plant_pick(w, p);
    return true;
}

static const job_kind harvest_kind = {
    .name = "harvest", .targets = ON(BUILDING), .plan = plan_harvest, .finish = finish_harvest};

static bool finish_clearing(world *w, creature *c, job *j)
{
    const plant *p = plant_get(w, j->target);
    if (!p->ripens) {
        production_yield(w, c, j->type, pile_near(w, p->at, c->faction),
                         plant_def_of(w, p->type)->yields);
    }
    entity_remove(w, p->id);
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
    .jobs = LIST(job_kind, &harvest_kind, &clear_kind),
};
