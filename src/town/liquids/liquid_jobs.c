// The jobs that bring a building the liquid that it is kept stocked with, drain what it should not
// have, and empty vessels on the player's order.
#include "town/liquids/liquids.h"
#include "world/board.h"
#include "world/building.h"
#include "world/stock.h"

typedef struct liquids_def {
    name_list fetch_jobs; // a building has one of each
    int32_t drain_job, dump_job;
} liquids_def;

typedef struct carrier_def {
    int32_t vessels;
    bool ready_filled; // it takes a vessel that is full already
} carrier_def;

static const job_kind fetch_kind, drain_kind, dump_kind;
static const section liquids_section;

static void link_liquids(reader *r)
{
    const liquids_def *def = rules_def(r->rules, &liquids_section, 1);
    const json *where = rules_data(r->rules, &liquids_section)->sources[1];
    for (int32_t i = 0; i < def->fetch_jobs.count; i++) {
        job_type_require(r, where, def->fetch_jobs.items[i], &fetch_kind);
    }
    job_type_require(r, where, def->drain_job, &drain_kind);
    job_type_require(r, where, def->dump_job, &dump_kind);
}

static const section liquids_section = {
    .name = "liquids",
    .noun = "liquids",
    .single = true,
    .link = link_liquids,
    .shape = SHAPE(liquids_def, KEY(liquids_def, fetch_jobs, KEY_NAMES, .section = &job_section),
                   KEY(liquids_def, drain_job, KEY_NAME, .section = &job_section),
                   KEY(liquids_def, dump_job, KEY_NAME, .section = &job_section)),
};

static const section carrier_section = {
    .extends = &job_section,
    .shape = SHAPE(carrier_def, KEY(carrier_def, vessels, KEY_NAME, .section = &item_section),
                   KEY(carrier_def, ready_filled, KEY_BOOL)),
};

static const carrier_def *carrier_of(const world *w, const job *j)
{
    return rules_def(w->rules, &carrier_section, j->type);
}

// So that it is a full vessel that is picked up.
static void ask_for_liquid(plan *p, int32_t liquid)
{
    for (int32_t i = 0; i < p->claim_count; i++) {
        p->claims[i].item = p->claims[i].type == CLAIM_JOB ? liquid : p->claims[i].item;
    }
}

static bool plan_vessel(const seeker *s, const job *j, lot_filter filter, plan *out)
{
    claim vessel;
    if (!vessel_find(s, carrier_of(s->w, j)->vessels, filter, 0, &vessel, &out->there)) {
        return false;
    }
    vessel.slot = SLOT_SOURCE;
    ask_for_liquid(out, filter.liquid);
    plan_claim(out, vessel);
    return true;
}

static bool plan_fetching(const seeker *s, const job *j, plan *out)
{
    if (carrier_of(s->w, j)->ready_filled) {
        return plan_vessel(s, j, (lot_filter){.liquid = j->item}, out);
    }
    seeker at_tank = seeker_beside(s, j->target);
    claim source;
    at_tank.is_judged = false;
    if (!liquid_find(&at_tank, &(liquid_wish){j->item, .spares_kept = true}, &source,
                     &out->onward)) {
        return false;
    }
    source.slot = SLOT_TARGET;
    plan_claim(out, source);
    return plan_vessel(s, j, (lot_filter){.empty = true}, out);
}

// What does not fit is tipped out, so that the vessel is empty for the next.
static bool finish_fetching(world *w, creature *c, job *j)
{
    entity_id to = j->target;
    tap from = {c->id, liquid_held(w, c->id, &(liquid_wish){.liquids = j->item})};
    bool tips = !carrier_of(w, j)->ready_filled;
    int32_t poured = liquid_pour(w, from, to, 0, liquid_level(w, to, from.liquid, true));
    liquid_spend(w, from, tips ? NUMBER_LIMIT : 0);
    return poured > 0;
}

static const job_kind fetch_kind = {.name = "fetch_liquid",
                                    .targets = ON(BUILDING),
                                    .plan = plan_fetching,
                                    .finish = finish_fetching};

static bool has_stale(const world *w, entity_id id, int32_t liquid)
{
    return stock_of(w, id, liquid)->count > 0 && liquid_level(w, id, liquid, false) == 0 &&
           !building_def_of(w, building_get(w, id)->type)->storage;
}

static bool plan_draining(const seeker *s, const job *j, plan *out)
{
    return plan_vessel(s, j, (lot_filter){.empty = true}, out);
}

static bool finish_draining(world *w, creature *c, job *j)
{
    return liquid_pour(w, (tap){j->target, j->item}, c->id, carrier_of(w, j)->vessels,
                       NUMBER_LIMIT) > 0;
}

static const job_kind drain_kind = {
    .name = "drain", .targets = ON(BUILDING), .plan = plan_draining, .finish = finish_draining};

typedef struct dump_site {
    const world *w;
    const job *j;
    claim vessel;
} dump_site;

static void note_vessel(void *context, entity_id id)
{
    dump_site *site = context;
    lot_filter full = {.liquid = site->j->item};
    int32_t item = entity_get(site->w, id)->faction == site->j->faction
                       ? lots_most_plentiful(site->w, id, 0, &full)
                       : 0;
    if (item && (!site->vessel.target || id < site->vessel.target)) {
        site->vessel = (claim){id, CLAIM_GOODS, SLOT_SOURCE, item, .amount = 1};
    }
}

// The job is at a cell and not on the holder, since a pile goes with its last vessel.
static claim vessel_to_dump(const world *w, const job *j)
{
    dump_site site = {w, j, {0}};
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        if (item_def_of(w, item)->holds) {
            index_visit(w, &supply_channel, item, rect_of(j->at), note_vessel, &site);
            index_visit(w, &pantry_channel, item, rect_of(j->at), note_vessel, &site);
        }
    }
    return site.vessel;
}

// With nothing left to empty, the taker only goes to see.
static bool plan_dumping(const seeker *s, const job *j, plan *out)
{
    claim vessel = vessel_to_dump(s->w, j);
    if (vessel.target) {
        ask_for_liquid(out, j->item);
        plan_claim(out, vessel);
    }
    return true;
}

static bool finish_dumping(world *w, creature *c, job *j)
{
    entity_id id = j->id;
    liquid_spend(w, (tap){c->id, j->item}, NUMBER_LIMIT);
    entity_remove(w, vessel_to_dump(w, j).target ? 0 : id);
    return true;
}

static const job_kind dump_kind = {.name = "dump", .plan = plan_dumping, .finish = finish_dumping};

static int32_t bottled_in(const world *w, entity_id holder, int32_t liquid)
{
    return item_def_of(w, liquid)->liquid
               ? liquid_in(w, holder, liquid) - stock_unclaimed(w, holder, liquid)
               : 0;
}

static bool check_dump(const world *w, const void *args, reasons *why)
{
    const liquids_def *def = rules_def(w->rules, &liquids_section, 1);
    const target *holder = args;
    if (!def->dump_job) {
        return REFUSE(why, WHY_CONTENT_LACKS_KEY, "liquids", "dump_job");
    }
    if (!target_check(w, *holder, ON(BUILDING) | ON(PILE), why)) {
        return false;
    }
    bool holds = false;
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        holds |= bottled_in(w, holder->id, item) > 0;
    }
    return holds || REFUSE(why, WHY_NO_FULL_VESSEL);
}

static entity_id run_dump(world *w, const void *args)
{
    const liquids_def *def = rules_def(w->rules, &liquids_section, 1);
    const entity *holder = entity_get(w, ((const target *)args)->id);
    const building *b = building_get(w, holder->id);
    const job *j = NULL;
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        if (bottled_in(w, holder->id, item) > 0) {
            j = job_post(w, (job_order){.type = def->dump_job,
                                        .at = b ? b->entrance : holder->at,
                                        .item = item,
                                        .faction = holder->faction});
        }
    }
    return j ? j->id : 0;
}

static const command_kind dump_command = {
    .name = "dump_liquid", .shape = &target_shape, .check = check_dump, .run = run_dump};

static void keep_fetching(world *w, const liquids_def *def, entity_id id, int32_t goods)
{
    for (int32_t i = 0; i < def->fetch_jobs.count; i++) {
        job_keep(w, (job_order){.type = def->fetch_jobs.items[i], .target = id, .item = goods},
                 stock_lacking(w, id, goods) > 0 && goods_are_liquid(w, goods));
    }
}

static void hear_stock_changed(world *w, const notice *n)
{
    if (id_kind(n->subject) != ENTITY_BUILDING || !goods_are_liquid(w, n->name)) {
        return;
    }
    const liquids_def *def = rules_def(w->rules, &liquids_section, 1);
    const item_def *goods = item_def_of(w, n->name);
    keep_fetching(w, def, n->subject, n->name);
    for (int32_t i = 0; i < goods->tags.count; i++) {
        keep_fetching(w, def, n->subject, goods->tags.items[i]);
    }
    for (int32_t i = 0; i < goods->members.count; i++) {
        int32_t item = goods->members.items[i];
        job_keep(w, (job_order){.type = def->drain_job, .target = n->subject, .item = item},
                 item_def_of(w, item)->liquid && has_stale(w, n->subject, item));
    }
}

const mechanism liquid_jobs = {
    .sections = LIST(section, &liquids_section, &carrier_section),
    .commands = LIST(command_kind, &dump_command),
    .jobs = LIST(job_kind, &fetch_kind, &drain_kind, &dump_kind),
    .listeners = LISTENERS({&topic_stock_changed, hear_stock_changed}),
};
