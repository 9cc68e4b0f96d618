#include "town/construction/construction.h"

#include "base/json_writer.h"
#include "mind/mind.h"
#include "reasons/telling.h"
#include "town/chronicle/chronicle.h"
#include "town/construction/closing.h"
#include "town/plants/plants.h"
#include "world/board.h"
#include "world/stock.h"

typedef struct construction_def {
    int32_t build_job, demolish_job, clear_job;
    int32_t make_way_goal; // walks to the slot "point"
    int32_t refund_percent;
} construction_def;

typedef struct blueprint {
    amount_list cost;
    int32_t work; // bouts; demolition takes half as many
    int32_t builders;
} blueprint;

static const job_kind build_kind, demolish_kind;
static const section construction_section;

static void link_construction(reader *r)
{
    const construction_def *def = rules_def(r->rules, &construction_section, 1);
    const json *where = rules_data(r->rules, &construction_section)->sources[1];
    job_type_require(r, where, def->build_job, &build_kind);
    job_type_require(r, where, def->demolish_job, &demolish_kind);
    job_type_require(r, where, def->clear_job, &clear_kind);
}

static const section construction_section = {
    .name = "construction",
    .noun = "construction",
    .single = true,
    .link = link_construction,
    .shape =
        SHAPE(construction_def, KEY(construction_def, build_job, KEY_NAME, .section = &job_section),
              KEY(construction_def, demolish_job, KEY_NAME, .section = &job_section),
              KEY(construction_def, clear_job, KEY_NAME, .section = &job_section),
              KEY(construction_def, make_way_goal, KEY_NAME, .section = &goal_section),
              KEY(construction_def, refund_percent, KEY_NUMBER, .max = 100, .fallback = 50)),
};

static const section blueprint_section = {
    .extends = &building_section,
    .shape = SHAPE(blueprint, KEY(blueprint, cost, KEY_CUSTOM, .read = read_item_amounts),
                   KEY(blueprint, work, KEY_NUMBER, .min = 1, .max = 100000, .fallback = 1),
                   KEY(blueprint, builders, KEY_NUMBER, .min = 1, .max = 100, .fallback = 3)),
};

typedef struct site {
    int32_t done; // bouts
    int32_t closes_at;
} site;

static void try_to_close(world *w, entity_id id);
static const timer closing_timer = {.wake = try_to_close};

static const table site_table = {
    .name = "site",
    .on = ON(BUILDING),
    .size = sizeof(site),
    .fields = FIELDS(FIELD(site, done, FIELD_NUMBER, .max = NUMBER_LIMIT),
                     FIELD(site, closes_at, FIELD_TIMER, .timer = &closing_timer)),
};

static const construction_def *construction_of(const world *w)
{
    return rules_def(w->rules, &construction_section, 1);
}

static const blueprint *blueprint_of(const world *w, const building *b)
{
    return rules_def(w->rules, &blueprint_section, b->type);
}

static site *site_of(const world *w, const building *b)
{
    return part_of(w, &site_table, b->id);
}

static int32_t work_needed(const world *w, const building *b)
{
    return b->state == THORP_SITE ? blueprint_of(w, b)->work : (blueprint_of(w, b)->work + 1) / 2;
}

static int32_t work_left(const world *w, const building *b)
{
    return b->state == THORP_BUILT ? 0 : work_needed(w, b) - site_of(w, b)->done;
}

static bool has_materials(const world *w, const building *b, reasons *why)
{
    amount_list cost = blueprint_of(w, b)->cost;
    bool complete = true;
    for (int32_t i = 0; i < cost.count; i++) {
        int32_t missing = cost.items[i].value - stock_of(w, b->id, cost.items[i].name)->count;
        if (missing > 0) {
            SAY(why, complete ? WHY_WAITS_FOR_MATERIALS : WHY_NONE);
            SAY(why, WHY_GOODS, missing, item_name(w, cost.items[i].name));
            complete = false;
        }
    }
    SAY_END(complete ? NULL : why);
    return complete;
}

static bool has_work_left(const world *w, const job *j, reasons *why)
{
    return work_left(w, building_get(w, j->target)) > j->takers ||
           REFUSE(why, WHY_LAST_WORK_IN_HAND);
}

static bool site_is_ready(const world *w, const job *j, reasons *why)
{
    const building *b = building_get(w, j->target);
    if (!has_materials(w, b, why)) {
        return false;
    }
    int32_t plants = plants_within(w, 0, building_area(b));
    if (plants > 0) {
        return REFUSE(why, WHY_PLANTS_IN_THE_WAY, plants);
    }
    return has_work_left(w, j, why);
}

bool construction_is_worked_out(const world *w, const building *b)
{
    return work_left(w, b) <= 0;
}

amount_list construction_cost(const world *w, const building *b)
{
    return blueprint_of(w, b)->cost;
}

typedef struct clearing_yield {
    const world *w;
    int32_t item;
    int64_t units;
} clearing_yield;

static void add_yield(void *context, entity_id id)
{
    clearing_yield *total = context;
    const plant *p = plant_get(total->w, id);
    total->units +=
        p->leaving ? 0 : amount_list_get(plant_def_of(total->w, p->type)->yields, total->item);
}

// What clearing the ground will give is not fetched, or as much would have to be carried back.
void construction_want_materials(world *w, const building *b, bool wanted)
{
    amount_list cost = blueprint_of(w, b)->cost;
    for (int32_t i = 0; i < cost.count; i++) {
        clearing_yield coming = {w, cost.items[i].name, 0};
        for (int32_t type = wanted ? rules_count(w->rules, &plant_section) : 0; type > 0; type--) {
            if (amount_list_get(plant_def_of(w, type)->yields, coming.item)) {
                index_visit(w, &ripe_channel, type, building_area(b), add_yield, &coming);
            }
        }
        stock_want(w, b->id, coming.item,
                   wanted ? clamp_i32(cost.items[i].value - coming.units, 0, NUMBER_LIMIT) : 0);
    }
}

static void keep_job(world *w, const building *b, int32_t type, bool wanted)
{
    job_keep(w, (job_order){.type = type, .target = b->id, .spots = blueprint_of(w, b)->builders},
             wanted);
}

static void announce(world *w, const building *b, const char *what)
{
    world_emit(
        w, (thorp_event){.type = what, .name = building_name(w, b), .subject = b->id, .at = b->at});
}

static void try_to_close(world *w, entity_id id)
{
    building *b = building_get(w, id);
    if (b->state != THORP_SITE) {
        return;
    }
    int64_t wait = b->paused ? 1 + ticks_per_hour(w) / CLOSING_TRIES_PER_HOUR
                   : building_def_of(w, b->type)->walkable
                       ? 0
                       : closing_clear_the_way(w, building_area(b), id);
    if (wait) {
        timer_start(w, &closing_timer, id, wait);
        return;
    }
    keep_job(w, b, construction_of(w)->build_job, false);
    construction_want_materials(w, b, false);
    amount_list cost = blueprint_of(w, b)->cost;
    for (int32_t i = 0; i < cost.count; i++) {
        stock_consume(w, id, cost.items[i].name, cost.items[i].value);
    }
    site_of(w, b)->done = 0;
    building_set_state(w, b, THORP_BUILT);
    announce(w, b, "built");
}

static bool finish_building_bout(world *w, creature *c, job *j)
{
    (void)c;
    const building *b = building_get(w, j->target);
    site_of(w, b)->done += work_left(w, b) > 0;
    job_relist(w, j);
    if (work_left(w, b) <= 0) {
        timer_start(w, &closing_timer, b->id, 1);
    }
    return true;
}

static const job_kind build_kind = {.name = "build",
                                    .targets = ON(BUILDING),
                                    .open = site_is_ready,
                                    .finish = finish_building_bout};

static bool finish_demolition_bout(world *w, creature *c, job *j)
{
    (void)c;
    building *b = building_get(w, j->target);
    site_of(w, b)->done += work_left(w, b) > 0;
    job_relist(w, j);
    if (b->untouched) {
        b->untouched = false;
        building_turn_out(w, b);
    }
    if (work_left(w, b) <= 0) {
        amount_list cost = blueprint_of(w, b)->cost;
        for (int32_t i = 0; i < cost.count; i++) {
            stock_make(w, b->id, cost.items[i].name,
                       cost.items[i].value * construction_of(w)->refund_percent / 100);
        }
        announce(w, b, "demolished");
        entity_remove(w, b->id);
    }
    return true;
}

static const job_kind demolish_kind = {.name = "demolish",
                                       .targets = ON(BUILDING),
                                       .open = has_work_left,
                                       .finish = finish_demolition_bout};

static void withdraw_clearing(world *w, const building *b)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, building_area(b), &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        job_keep(w, (job_order){.type = construction_of(w)->clear_job, .target = plants.items[i]},
                 false);
    }
    heap_free(&w->heap, plants.items);
}

static void keep_site_going(world *w, const building *b)
{
    if (b->state == THORP_SITE) {
        if (b->paused) {
            withdraw_clearing(w, b);
        } else {
            plants_clear(w, building_area(b), construction_of(w)->clear_job, b->faction);
        }
        construction_want_materials(w, b, !b->paused);
    }
    keep_job(w, b, construction_of(w)->build_job, b->state == THORP_SITE);
    keep_job(w, b, construction_of(w)->demolish_job, b->state == THORP_DEMOLISHING);
}

static void hear_building_changed(world *w, const notice *n)
{
    keep_site_going(w, building_get(w, n->subject));
}

// Newer content may ask for other materials, or less work than is done.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        const building *b = building_get(w, id);
        site_of(w, b)->done = min_i32(site_of(w, b)->done, work_needed(w, b) - 1);
        timer_stop(w, &closing_timer, id);
        keep_site_going(w, b);
        FOR_EACH_LINKED(w, &target_jobs_relation, id, each) {
            job_relist(w, job_get(w, each));
        }
    }
}

static void hear_removing(world *w, const notice *n)
{
    const building *leaving = building_get(w, n->subject);
    if (leaving && leaving->state == THORP_SITE) {
        withdraw_clearing(w, leaving);
    }
    const plant *p = plant_get(w, n->subject);
    const building *b = p ? building_at(w, p->at) : NULL;
    job *waiting = b ? job_on(w, b->id, construction_of(w)->build_job, 0) : NULL;
    if (waiting) {
        construction_want_materials(w, b, !b->paused && !b->leaving && !site_gives_way(w, b));
        job_relist(w, waiting);
    }
}

static bool check_build(const world *w, const void *args, reasons *why)
{
    if (!construction_of(w)->build_job) {
        return REFUSE(why, WHY_CONTENT_LACKS_KEY, "construction", "build_job");
    }
    return is_unlocked(w, &building_section, ((const placement *)args)->type, why) &&
           placement_fits(w, args, why) && placement_keeps_doors_open(w, args, why);
}

static entity_id run_build(world *w, const void *args)
{
    const building *b = building_create(w, args, THORP_SITE);
    return b ? b->id : 0;
}

static bool check_demolish(const world *w, const void *args, reasons *why)
{
    if (!check_building_target(w, args, why)) {
        return false;
    }
    if (building_get(w, ((const target *)args)->id)->state == THORP_DEMOLISHING) {
        return REFUSE(why, WHY_DEMOLISHING_ALREADY);
    }
    return construction_of(w)->demolish_job ||
           REFUSE(why, WHY_CONTENT_LACKS_KEY, "construction", "demolish_job");
}

// Either command takes a site away at once, and leaves its materials on the ground.
static void change_course(world *w, building *b, int32_t state)
{
    if (b->state == THORP_SITE) {
        entity_remove(w, b->id);
    } else {
        site_of(w, b)->done = 0;
        b->paused = false;
        // A store is emptied from now on, but beds and hearths serve until the work begins.
        b->untouched = state == THORP_DEMOLISHING && !building_is_a_store(w, b);
        building_set_state(w, b, state);
    }
}

static entity_id run_demolish(world *w, const void *args)
{
    change_course(w, building_get(w, ((const target *)args)->id), THORP_DEMOLISHING);
    return 0;
}

void construction_cancel(world *w, building *b)
{
    change_course(w, b, THORP_BUILT);
}

int32_t construction_make_way_goal(const world *w)
{
    return construction_of(w)->make_way_goal;
}

int32_t construction_clear_job(const world *w)
{
    return construction_of(w)->clear_job;
}

static const command_kind build_command = {
    .name = "build", .shape = &placement_shape, .check = check_build, .run = run_build};
static const command_kind demolish_command = {
    .name = "demolish", .shape = &target_shape, .check = check_demolish, .run = run_demolish};

static int32_t progress_of(const world *w, const building *b)
{
    return b->state == THORP_BUILT
               ? 1000
               : clamp_i32((int64_t)site_of(w, b)->done * 1000 / work_needed(w, b), 0, 1000);
}

static void note_first(void *context, entity_id id)
{
    entity_id *first = context;
    *first = *first && *first < id ? *first : id;
}

// The jobs of clearing are on the plants, and so are not listed with the site's own.
static void say_why_uncleared(const seeker *s, const building *b, reasons *why)
{
    entity_id first = 0;
    for (int32_t type = rules_count(s->w->rules, &plant_section); type > 0; type--) {
        index_visit(s->w, &plant_channel, type, building_area(b), note_first, &first);
    }
    const job *clearing = first ? job_on(s->w, first, construction_of(s->w)->clear_job, 0) : NULL;
    if (clearing) {
        SAY(why, WHY_WAITS_TO_BE_CLEARED);
        job_judge(s, clearing, why);
        SAY_END(why);
    }
}

static void explain_site(seeker *s, entity_id id, text *out)
{
    const building *b = building_get(s->w, id);
    reasons why = reasons_begin(out->heap);
    if (!b || b->state != THORP_SITE) {
        return;
    }
    if (b->paused) {
        SAY(&why, WHY_PAUSED);
    } else if (has_materials(s->w, b, &why) && work_left(s->w, b) <= 0) {
        closing_say_why_open(s->w, building_area(b), b->id, out->heap, &why);
    } else {
        say_why_uncleared(s, b, &why);
    }
    SAY(&why, why.json.length ? WHY_NONE : WHY_HAS_MATERIALS);
    reasons_write(s->w->rules, &why, "reason", out);
}

static void describe_site(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (b) {
        json_write_decimal(out, "progress", progress_of(w, b), 1000);
    }
}

static void present_site(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    if (b) {
        out->progress = progress_of(w, b);
    }
}

const mechanism construction_mechanism = {
    .sections = LIST(section, &construction_section, &blueprint_section),
    .tables = LIST(table, &site_table),
    .commands = LIST(command_kind, &build_command, &demolish_command),
    .jobs = LIST(job_kind, &build_kind, &demolish_kind),
    .listeners =
        LISTENERS({&topic_building_changed, hear_building_changed},
                  {&topic_removing, hear_removing}, {&topic_content_changed, hear_content_changed}),
    .describe = describe_site,
    .explain = explain_site,
    .present = present_site,
};
