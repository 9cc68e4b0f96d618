// Growing zones: each bare cell has a job to sow it, and each ripe plant one to reap it.
#include "town/plants/plants.h"
#include "town/production/production.h"
#include "town/zones/zoning.h"
#include "world/clock.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct crop_def {
    int32_t sown_by, reaped_by;
} crop_def;

typedef struct sowing_def {
    int32_t seed; // goods, of which each plant takes one
} sowing_def;

static const job_kind sow_kind, reap_kind;
static const section crop_section;

static void link_crops(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &plant_section); type++) {
        const crop_def *def = rules_def(r->rules, &crop_section, type);
        const json *where = rules_data(r->rules, &plant_section)->sources[type];
        job_type_require(r, where, def->sown_by, &sow_kind);
        job_type_require(r, where, def->reaped_by, &reap_kind);
    }
}

static const section crop_section = {
    .extends = &plant_section,
    .link = link_crops,
    .shape = SHAPE(crop_def, KEY(crop_def, sown_by, KEY_NAME, .section = &job_section),
                   KEY(crop_def, reaped_by, KEY_NAME, .section = &job_section)),
};

static const section sowing_section = {
    .extends = &job_section,
    .shape = SHAPE(sowing_def, KEY(sowing_def, seed, KEY_NAME, .section = &item_section)),
};

// The jobs of both kinds.
static const channel tillage_channel = {.name = "tillage"};

typedef struct plot {
    int32_t grows;
    int32_t looks_at;
    bool waits; // for the season, or below a limit; its reaping is off the board meanwhile
} plot;

static void look_over(world *w, entity_id id);
static const timer plot_timer = {.wake = look_over};

static const table plot_table = {
    .name = "growing",
    .on = ON(ZONE),
    .size = sizeof(plot),
    .fields = FIELDS(FIELD(plot, grows, FIELD_NAME, .section = &plant_section),
                     FIELD(plot, waits, FIELD_BOOL),
                     FIELD(plot, looks_at, FIELD_TIMER, .timer = &plot_timer)),
};

static const crop_def *crop_of(const world *w, int32_t plant_type)
{
    return rules_def(w->rules, &crop_section, plant_type);
}

bool growing_is_possible(const world *w, int32_t plant_type, reasons *why)
{
    return crop_of(w, plant_type)->sown_by || crop_of(w, plant_type)->reaped_by ||
           REFUSE(why, WHY_CANNOT_BE_GROWN, rules_name(w->rules, &plant_section, plant_type));
}

int32_t growing_plant(const world *w, const zone *z)
{
    return z && z->purpose == THORP_GROWING ? ((const plot *)part_of(w, &plot_table, z->id))->grows
                                            : 0;
}

void growing_set_plant(world *w, const zone *z, int32_t plant_type)
{
    ((plot *)part_of(w, &plot_table, z->id))->grows = plant_type;
    timer_start(w, &plot_timer, z->id, ticks_per_hour(w));
}

static int32_t grown_at(const world *w, cell at, int32_t faction)
{
    return growing_plant(w, zone_at(w, at, faction));
}

static void keep_lowest(void *context, entity_id id)
{
    entity_id *lowest = context;
    *lowest = *lowest && *lowest < id ? *lowest : id;
}

static entity_id listed_at(const world *w, const channel *c, int32_t key, cell at)
{
    entity_id lowest = 0;
    index_visit(w, c, key, rect_of(at), keep_lowest, &lowest);
    return lowest;
}

// Its type is 0 if there is nothing to do.
static job_order work_at(const world *w, cell at, int32_t faction)
{
    int32_t type = grown_at(w, at, faction);
    job_order order = {.at = at, .faction = faction};
    order.target = type ? listed_at(w, &ripe_channel, type, at) : 0;
    if (order.target) {
        order.type = crop_of(w, type)->reaped_by;
    } else if (type && map_cost(&w->map, at) && plant_can_stand(w, type, at, NULL)) {
        order.type = crop_of(w, type)->sown_by;
        order.item = ((const sowing_def *)rules_def(w->rules, &sowing_section, order.type))->seed;
    }
    return order;
}

static void tend_cell(world *w, cell at)
{
    job *j = job_get(w, listed_at(w, &tillage_channel, 0, at));
    job_order order = j ? work_at(w, at, j->faction) : (job_order){0};
    if (j && j->type == order.type && j->target == order.target && j->item == order.item) {
        job_relist(w, j); // the cell may have passed to another zone
        return;
    }
    entity_remove(w, j ? j->id : 0);
    FOR_EACH_LINKED(w, &patch_zones_relation, patch_key(at), id) {
        if (growing_plant(w, zone_get(w, id)) &&
            job_post(w, work_at(w, at, zone_get(w, id)->faction))) {
            return;
        }
    }
}

static void tend_patch(world *w, rect patch)
{
    bool matters = index_count(w, &tillage_channel, 0) > 0;
    FOR_EACH_LINKED(w, &patch_zones_relation, patch_key((cell){patch.x, patch.y}), id) {
        matters |= growing_plant(w, zone_get(w, id)) != 0;
    }
    patch = map_clip(&w->map, patch);
    for (int32_t i = 0; matters && i < rect_area(patch); i++) {
        tend_cell(w, rect_cell(patch, i));
    }
}

static bool is_worth_reaping(const world *w, const job *j, reasons *why)
{
    const plant_def *def = plant_def_of(w, plant_get(w, j->target)->type);
    return conditions_hold(w, entity_get(w, TOWN_ID), def->when, why) &&
           production_is_wanted(w, j, def->yields, why);
}

static bool should_wait(world *w, const job *j)
{
    map_commit(w);
    return !w->heap.failed && !is_worth_reaping(w, j, NULL);
}

static bool waits_at(const world *w, const job *j)
{
    const zone *z = zone_at(w, j->at, j->faction);
    return z && ((const plot *)part_of(w, &plot_table, z->id))->waits;
}

// One of its ripe plants stands for all.
static void review_reaping(world *w, const zone *z)
{
    plot *own = part_of(w, &plot_table, z->id);
    id_list jobs = {0};
    bool is_decided = false;
    for (int32_t i = 0; i < zone_patch_count(z); i++) {
        index_visit(w, &tillage_channel, 0, zone_patch(z, i), ids_gather,
                    &(id_gatherer){&w->heap, &jobs});
    }
    ids_sort(&jobs);
    for (int32_t i = 0; i < jobs.count && !w->heap.failed; i++) {
        job *j = job_get(w, jobs.items[i]);
        if (job_def_of(w, j->type)->does == &reap_kind && job_has_fit_target(w, j) &&
            zone_at(w, j->at, j->faction) == z) {
            own->waits = is_decided ? own->waits : should_wait(w, j);
            is_decided = true;
            job_relist(w, j);
        }
    }
    heap_free(&w->heap, jobs.items);
}

// Once a day it also looks for jobs that were cancelled.
static void look_over(world *w, entity_id id)
{
    const zone *z = zone_get(w, id);
    for (int32_t i = 0; w->tick % ticks_per_day(w) < ticks_per_hour(w) && i < zone_patch_count(z);
         i++) {
        tend_patch(w, zone_patch(z, i));
    }
    review_reaping(w, z);
    timer_start(w, &plot_timer, id, ticks_per_hour(w));
}

static bool sowing_is_open(const world *w, const job *j, reasons *why)
{
    return !j->item || ledger_of(w)[j->item].supplied ||
           REFUSE(why, WHY_NONE_TO_SPARE, item_name(w, j->item));
}

static bool plan_sowing(const seeker *s, const job *j, plan *out)
{
    search query = {&supply_channel, j->item, .then = &j->at};
    pick best = {0};
    if (!j->item) {
        return true;
    }
    search_improve(s, &query, &best);
    if (!search_settle(s, &best)) {
        search_say_miss(s, &query, WHY_ITEM, item_name(s->w, j->item), NULL);
        return false;
    }
    out->there = best.walk;
    out->onward = best.onward;
    plan_claim(out, (claim){best.id, CLAIM_GOODS, SLOT_SOURCE,
                            stock_most_plentiful(s->w, best.id, j->item), .amount = 1});
    return true;
}

static bool finish_sowing(world *w, creature *c, job *j)
{
    cell at = j->at;
    int32_t type = grown_at(w, at, j->faction);
    claim_release(w, c, SLOT_SOURCE);
    bool is_sown = type && plant_can_stand(w, type, at, NULL) &&
                   (!j->item || stock_consume(w, c->id, j->item, 1) == 1);
    if (is_sown) {
        plant_create(w, type, at, 0);
    }
    tend_cell(w, at);
    return is_sown;
}

static const job_kind sow_kind = {
    .name = "sow", .open = sowing_is_open, .plan = plan_sowing, .finish = finish_sowing};

static bool reaping_is_open(const world *w, const job *j, reasons *why)
{
    if (!waits_at(w, j)) {
        return true;
    }
    if (why && is_worth_reaping(w, j, why)) {
        SAY(why, WHY_ZONE_LOOKS_HOURLY);
    }
    return false;
}

// A limit is left to the zone, since many jobs that fail would hide the work behind them.
static bool plan_reaping(const seeker *s, const job *j, plan *out)
{
    (void)out;
    return conditions_hold(s->w, entity_get(s->w, TOWN_ID),
                           plant_def_of(s->w, plant_get(s->w, j->target)->type)->when, s->why);
}

static bool finish_reaping(world *w, creature *c, job *j)
{
    plant *p = plant_get(w, j->target);
    cell at = p->at;
    const zone *z = zone_at(w, at, j->faction);
    bool is_ripe = !p->ripens;
    bool is_the_last = false;
    if (is_ripe) {
        production_yield(w, c, j->type, pile_near(w, at, j->faction),
                         plant_def_of(w, p->type)->yields);
        is_the_last = should_wait(w, j);
        plant_pick(w, p);
    }
    tend_cell(w, at);
    if (z && is_the_last) {
        review_reaping(w, z);
    }
    return is_ripe;
}

static const job_kind reap_kind = {.name = "reap",
                                   .targets = ON(PLANT),
                                   .open = reaping_is_open,
                                   .plan = plan_reaping,
                                   .finish = finish_reaping};

const char *growing_judge(const seeker *s, const zone *z, reasons *why)
{
    int32_t type = growing_plant(s->w, z);
    int32_t plants = 0;
    for (int32_t i = 0; i < zone_patch_count(z) * PATCH_SIDE * PATCH_SIDE; i++) {
        cell at =
            rect_cell(zone_patch(z, i / (PATCH_SIDE * PATCH_SIDE)), i % (PATCH_SIDE * PATCH_SIDE));
        bool is_in = type && zone_contains(z, at);
        const job *j = is_in ? job_get(s->w, listed_at(s->w, &tillage_channel, 0, at)) : NULL;
        if (j) {
            SAY(why, WHY_JOB_AT, rules_name(s->w->rules, &job_section, j->type), at);
            const char *state = job_judge(s, j, why);
            SAY_END(why);
            return state;
        }
        plants += is_in && listed_at(s->w, &plant_channel, type, at);
    }
    SAY(why, plants ? WHY_PLANTS_GROWING : WHY_NOTHING_CAN_GROW, plants);
    return plants ? "growing" : "stalled";
}

static void list_job(world *w, const job *j)
{
    const job_kind *kind = job_def_of(w, j->type)->does;
    if (kind == &sow_kind || kind == &reap_kind) {
        index_put(w, &tillage_channel, 0, j->id, j->at, !j->leaving);
    }
}

static void hear_entity(world *w, const notice *n)
{
    if (id_kind(n->subject) == ENTITY_JOB) {
        list_job(w, job_get(w, n->subject));
    } else if (id_kind(n->subject) == ENTITY_PLANT && has_zones(w)) {
        tend_cell(w, plant_get(w, n->subject)->at);
    }
}

static void hear_ripened(world *w, const notice *n)
{
    hear_entity(w, n);
    const job *j = job_get(w, link_next(w, &target_jobs_relation, n->subject, 0));
    const zone *z = j ? zone_at(w, j->at, j->faction) : NULL;
    if (z && growing_plant(w, z) && !waits_at(w, j) && should_wait(w, j)) {
        review_reaping(w, z);
    }
}

static void hear_zoning_changed(world *w, const notice *n)
{
    tend_patch(w, n->area);
}

static bool restore_tillage(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_JOB, id) {
        list_job(w, job_get(w, id));
    }
    return true;
}

const mechanism growing_mechanism = {
    .sections = LIST(section, &crop_section, &sowing_section),
    .tables = LIST(table, &plot_table),
    .channels = LIST(channel, &tillage_channel),
    .jobs = LIST(job_kind, &sow_kind, &reap_kind),
    .listeners = LISTENERS({&topic_created, hear_entity}, {&topic_removing, hear_entity},
                           {&topic_plant_ripened, hear_ripened},
                           {&topic_zoning_changed, hear_zoning_changed}),
    .restore = restore_tillage,
};
