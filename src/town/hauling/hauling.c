#include "town/hauling/hauling.h"

#include "mind/gathering.h"
#include "world/goods/filters.h"
#include "world/goods/storage.h"
#include "world/stock.h"

typedef struct hauling_def {
    int32_t deliver_job, store_job;
} hauling_def;

static const job_kind store_kind;
static const section hauling_section;

static void link_hauling(reader *r)
{
    const hauling_def *def = rules_def(r->rules, &hauling_section, 1);
    const json *where = rules_data(r->rules, &hauling_section)->sources[1];
    job_type_require(r, where, def->deliver_job, &deliver_kind);
    job_type_require(r, where, def->store_job, &store_kind);
}

static const section hauling_section = {
    .name = "hauling",
    .noun = "hauling",
    .single = true,
    .link = link_hauling,
    .shape = SHAPE(hauling_def, KEY(hauling_def, deliver_job, KEY_NAME, .section = &job_section),
                   KEY(hauling_def, store_job, KEY_NAME, .section = &job_section)),
};

static bool has_free_hands(const seeker *s, const job *j)
{
    name_list members = item_def_of(s->w, j->item)->members;
    for (int32_t i = 0; i < members.count; i++) {
        if (stock_room(s->w, s->c->id, members.items[i]) == 0) {
            return REFUSE(s->why, WHY_HANDS_FULL);
        }
    }
    return true;
}

static void plan_haul(const seeker *s, entity_id from, entity_id to, int32_t item, int32_t most,
                      plan *out)
{
    int32_t units = min_i32(lots_to_spare(s->w, from, item, lots_intake(s->w, to)),
                            stock_room(s->w, s->c->id, item));
    units = min_i32(min_i32(units, most), LARGEST_CLAIM);
    plan_claim(out, (claim){from, CLAIM_GOODS, SLOT_SOURCE, item, .amount = units});
    plan_claim(out, (claim){to, CLAIM_ROOM, SLOT_DESTINATION, item, .amount = units});
}

static bool delivery_is_open(const world *w, const job *j, reasons *why)
{
    int32_t lacking = stock_lacking(w, j->target, j->item);
    if (lacking == 0) {
        return REFUSE(why, WHY_ON_THE_WAY, stock_of(w, j->target, j->item)->incoming,
                      item_name(w, j->item));
    }
    const stocking_def *stocking = stocking_of(w, building_get(w, j->target));
    if (stocking && stocking->at_half && 2 * lacking < stock_of(w, j->target, j->item)->wanted) {
        return REFUSE(why, WHY_STILL_STOCKED, item_name(w, j->item));
    }
    return ledger_of(w)[j->item].supplied ||
           REFUSE(why, WHY_LACKS_GOODS, lacking, item_name(w, j->item));
}

// A store that is itself kept stocked gives nothing to another, or goods would go back and forth.
static bool can_spare(const seeker *s, entity_id id, const void *context)
{
    const job *j = context;
    bool is_store = building_is_a_store(s->w, building_get(s->w, j->target));
    const lot_filter *intake = lots_intake(s->w, j->target);
    if (intake && lots_to_spare(s->w, id, j->item, intake) == 0) {
        return false;
    }
    return id != j->target && (!is_store || (stock_of(s->w, id, j->item)->wanted == 0 &&
                                             !stocking_of(s->w, building_get(s->w, id))));
}

static int32_t share_of_delivery(const seeker *s, entity_id id, const void *context)
{
    const job *j = context;
    int32_t item = lots_most_plentiful(s->w, id, j->item, lots_intake(s->w, j->target));
    return gathering_share(
        s, id, item,
        min_i32(stock_lacking(s->w, j->target, j->item), stock_room(s->w, s->c->id, item)));
}

// The source that makes the whole walk shortest, from the hauler to the site, for what it brings.
static bool plan_delivery(const seeker *s, const job *wished, plan *out)
{
    const job *j = scarcity_redirect(s, wished);
    search query = {&supply_channel,     j->item,      job_reach(s->w, wished),
                    .accept = can_spare, .context = j, .worth = share_of_delivery,
                    .then = &s->at};
    seeker at_site = seeker_beside(s, j->target);
    pick source = {0};
    search_improve(&at_site, &query, &source);
    if (!search_settle(s, &source)) {
        search_say_miss(&at_site, &query, WHY_ITEM, item_name(s->w, j->item), NULL);
        return false;
    }
    out->job = j->id;
    out->there = source.onward;
    out->onward = source.walk;
    plan_haul(s, source.id, j->target,
              lots_most_plentiful(s->w, source.id, j->item, lots_intake(s->w, j->target)),
              stock_lacking(s->w, j->target, j->item), out);
    return true;
}

static bool is_for_scarce_goods(const world *w, const creature *c, const job *j)
{
    (void)c;
    return scarcity_applies(w, j);
}

const job_kind deliver_kind = {
    .name = "deliver",
    .targets = ON(BUILDING),
    .spotless = true,
    .open = delivery_is_open,
    .suits = has_free_hands,
    .plan = plan_delivery,
    .is_contested = is_for_scarce_goods,
};

static bool storing_is_open(const world *w, const job *j, reasons *why)
{
    if (stock_unclaimed(w, j->target, j->item) == 0) {
        return REFUSE(why, WHY_BEING_FETCHED);
    }
    return storage_best_rank(w, j->item) > RANK_LOOSE ||
           REFUSE(why, filter_is_in_use(w, j->item) ? WHY_STORES_REFUSE : WHY_STORES_FULL,
                  item_name(w, j->item));
}

static bool is_left_to_another(const world *w, const creature *c, const job *j)
{
    return stock_unclaimed(w, j->target, j->item) < stock_room(w, c->id, j->item) &&
           id_kind(j->target) == ENTITY_PILE && storage_rank(w, j->target, j->item) == RANK_LOOSE &&
           gathering_will_take(w, c, j->target, j->item);
}

// Scraps draw from less far, so they wait for someone who passes, or until the job has waited long.
static bool is_worth_the_walk(const seeker *s, const job *j)
{
    enum {
        SHORTEST_PART = 8
    };
    int32_t least = sense_of(s->w)->least_load_percent;
    int64_t walk = cell_distance(s->at, j->at);
    int64_t reach = (int64_t)job_reach(s->w, j) * STRAIGHT_STEP;
    if (walk * SHORTEST_PART <= reach || job_is_prioritised(j)) {
        return true;
    }
    int32_t share = gathering_share(s, j->target, j->item, stock_room(s->w, s->c->id, j->item));
    return share >= least || walk * least <= reach * share ||
           REFUSE(s->why, WHY_NOT_WORTH_THE_WALK, stock_unclaimed(s->w, j->target, j->item),
                  item_name(s->w, j->item), walk / STRAIGHT_STEP);
}

static bool storing_suits(const seeker *s, const job *j)
{
    return has_free_hands(s, j) && is_worth_the_walk(s, j);
}

static bool plan_storing(const seeker *s, const job *j, plan *out)
{
    if (is_left_to_another(s->w, s->c, j)) {
        return REFUSE(s->why, WHY_BEING_FETCHED);
    }
    int32_t load =
        min_i32(stock_unclaimed(s->w, j->target, j->item), stock_room(s->w, s->c->id, j->item));
    seeker at_pile = seeker_beside(s, j->target);
    pick store =
        storage_find(&at_pile, (storage_wish){j->item, load, storage_rank(s->w, j->target, j->item),
                                              job_reach(s->w, j), .goes_far = true});
    if (!search_settle(s, &store)) {
        return false;
    }
    out->onward = store.walk;
    plan_haul(s, j->target, store.id, j->item, stock_room(s->w, store.id, j->item), out);
    return true;
}

static const job_kind store_kind = {
    .name = "store",
    .targets = ON(PILE) | ON(BUILDING),
    .spotless = true,
    .open = storing_is_open,
    .suits = storing_suits,
    .plan = plan_storing,
    .is_contested = is_left_to_another,
};

int32_t hauling_unmet(const seeker *s, int32_t item, int32_t most)
{
    enum {
        MOST_ASKED = 64
    };
    int64_t units = 0;
    int32_t asked = 0;
    FOR_EACH_LINKED(s->w, &item_jobs_relation, (uint64_t)item, id) {
        const job *j = job_get(s->w, id);
        if (units >= most || asked++ == MOST_ASKED) {
            break;
        }
        const job_kind *kind = job_def_of(s->w, j->type)->does;
        if (kind == &store_kind || !job_has_fit_target(s->w, j) || j->faction != s->faction) {
            continue;
        }
        if (kind != &deliver_kind) {
            units += place_connected(s, id) ? most : 0; // only its own plan knows how many
        } else if (!building_get(s->w, j->target)->paused && place_connected(s, id)) {
            units += stock_lacking(s->w, j->target, item);
        }
    }
    return clamp_i32(units, 0, most);
}

static void keep_delivery(world *w, const hauling_def *def, entity_id holder, int32_t goods,
                          bool want_changed)
{
    const stock_row *row = stock_of(w, holder, goods);
    if ((row->wanted == 0 && !want_changed) || goods_are_liquid(w, goods)) {
        return;
    }
    const stocking_def *stocking = stocking_of(w, building_get(w, holder));
    bool by_staff = stocking && stocking->job;
    job_keep(w,
             (job_order){.type = by_staff ? stocking->job : def->deliver_job,
                         .target = holder,
                         .workplace = by_staff ? holder : 0,
                         .item = goods},
             row->wanted > row->count);
}

// A level outranks a filter, or what is brought would be taken away again.
static bool is_unwanted(const world *w, entity_id store, int32_t item)
{
    name_list tags = item_def_of(w, item)->tags;
    bool unwanted = filter_refuses(w, store, item) && stock_of(w, store, item)->wanted == 0;
    for (int32_t i = 0; unwanted && i < tags.count; i++) {
        unwanted = stock_of(w, store, tags.items[i])->wanted == 0;
    }
    return unwanted && !item_def_of(w, item)->liquid;
}

// Goods at rest have a job only while a better place has room. A store that is kept stocked gives
// nothing up.
static void keep_storing(world *w, entity_id holder, int32_t item)
{
    const hauling_def *def = rules_def(w->rules, &hauling_section, 1);
    const building *b = building_get(w, holder);
    int32_t rank = storage_rank(w, holder, item);
    bool moves = rank == RANK_LOOSE ? !b || is_unwanted(w, holder, item)
                                    : rank < storage_best_rank(w, item) && !stocking_of(w, b) &&
                                          stock_of(w, holder, item)->wanted == 0;
    job_keep(w, (job_order){.type = def->store_job, .target = holder, .item = item},
             moves && stock_of(w, holder, item)->count > 0);
}

static void hear_market_changed(world *w, const notice *n)
{
    if (!has_zones(w) || n->name > item_count(w->rules)) {
        return;
    }
    id_list holders = {0};
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        index_visit(w, &supply_channel, n->name, map_floor_bounds(&w->map, floor), ids_gather,
                    &(id_gatherer){&w->heap, &holders});
    }
    FOR_EACH_LINKED(w, &item_jobs_relation, (uint64_t)n->name, id) {
        const job *j = job_get(w, id);
        if (job_def_of(w, j->type)->does == &store_kind && job_has_fit_target(w, j)) {
            (void)VECTOR_PUSH(&w->heap, &holders, j->target);
        }
    }
    ids_sort(&holders);
    for (int32_t i = 0; i < holders.count; i++) {
        keep_storing(w, holders.items[i], n->name);
    }
    heap_free(&w->heap, holders.items);
}

static void hear_stock_changed(world *w, const notice *n)
{
    const hauling_def *def = rules_def(w->rules, &hauling_section, 1);
    if (id_kind(n->subject) == ENTITY_PILE) {
        keep_storing(w, n->subject, n->name);
    } else if (id_kind(n->subject) == ENTITY_BUILDING) {
        name_list tags = item_def_of(w, n->name)->tags;
        if (n->name <= item_count(w->rules) && (has_zones(w) || filter_is_in_use(w, n->name))) {
            keep_storing(w, n->subject, n->name);
        }
        keep_delivery(w, def, n->subject, n->name, true);
        for (int32_t i = 0; i < tags.count; i++) {
            keep_delivery(w, def, n->subject, tags.items[i], false);
        }
    }
}

static void hear_filter_changed(world *w, const notice *n)
{
    keep_storing(w, n->subject, n->name);
}

const mechanism hauling_mechanism = {
    .sections = LIST(section, &hauling_section),
    .jobs = LIST(job_kind, &deliver_kind, &store_kind),
    .listeners = LISTENERS({&topic_stock_changed, hear_stock_changed},
                           {&topic_filter_changed, hear_filter_changed},
                           {&topic_market_changed, hear_market_changed}),
};
