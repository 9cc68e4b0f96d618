// Sites that run short share. Otherwise two could split the materials for one and both stall, or
// one that can never be finished could sit on what another needs.
#include "base/json_writer.h"
#include "mind/mind.h"
#include "town/construction/construction.h"
#include "town/hauling/hauling.h"
#include "world/clock.h"
#include "world/pile.h"
#include "world/stock.h"

static const channel site_channel = {.name = "sites"};

typedef struct share {
    int32_t reviewed_at;
    entity_id gives_way_to; // until that site has its materials, this one asks for none
} share;

static void review(world *w, entity_id id);
static const timer review_timer = {.wake = review};

static const table share_table = {
    .name = "share",
    .on = ON(BUILDING),
    .size = sizeof(share),
    .fields = FIELDS(FIELD(share, reviewed_at, FIELD_TIMER, .timer = &review_timer),
                     FIELD(share, gives_way_to, FIELD_ID)),
};

static share *share_of(const world *w, entity_id id)
{
    return part_of(w, &share_table, id);
}

bool site_gives_way(const world *w, const building *b)
{
    return share_of(w, b->id)->gives_way_to != 0;
}

static bool is_short(const world *w, const building *b)
{
    amount_list cost = b && b->state == THORP_SITE ? construction_cost(w, b) : (amount_list){0};
    for (int32_t i = 0; i < cost.count; i++) {
        if (stock_of(w, b->id, cost.items[i].name)->count < cost.items[i].value) {
            return true;
        }
    }
    return false;
}

static bool town_could_finish(const world *w, const building *b)
{
    amount_list cost = construction_cost(w, b);
    for (int32_t i = 0; i < cost.count; i++) {
        if (ledger_of(w)[cost.items[i].name].held < cost.items[i].value) {
            return false;
        }
    }
    return !b->paused;
}

typedef struct appeal {
    entity_id from;
    int32_t item;
} appeal;

// Only the player raises a job to the top level.
static bool is_prioritised(const world *w, entity_id site)
{
    FOR_EACH_LINKED(w, &target_jobs_relation, site, id) {
        if (job_is_prioritised(job_get(w, id))) {
            return true;
        }
    }
    return false;
}

// The thousandths of its materials that it has.
static int64_t share_in_hand(const world *w, entity_id site)
{
    amount_list cost = construction_cost(w, building_get(w, site));
    int64_t has = 0;
    int64_t needs = 1;
    for (int32_t i = 0; i < cost.count; i++) {
        has += stock_of(w, site, cost.items[i].name)->count;
        needs += cost.items[i].value;
    }
    return has * 1000 / needs;
}

// Giving only widens the gap between two sites, so nothing goes back and forth.
static bool goes_before(const world *w, entity_id site, entity_id other)
{
    if (is_prioritised(w, site) != is_prioritised(w, other)) {
        return is_prioritised(w, site);
    }
    int64_t lead = share_in_hand(w, site) - share_in_hand(w, other);
    return lead ? lead > 0 : site < other;
}

static bool must_yield(const world *w, const building *b, entity_id to)
{
    return goes_before(w, to, b->id) || !town_could_finish(w, b);
}

static bool would_give(const seeker *s, entity_id id, const void *context)
{
    const appeal *a = context;
    const building *b = building_get(s->w, id);
    return id != a->from && stock_unclaimed(s->w, id, a->item) > 0 && is_short(s->w, b) &&
           must_yield(s->w, b, a->from);
}

static bool is_in_supply(const seeker *s, int32_t item)
{
    return search_finds_any(s, &(search){.channel = &supply_channel, .key = item});
}

static void ask_other_sites(world *w, const building *b, int32_t item)
{
    int32_t lacking = stock_lacking(w, b->id, item);
    seeker s;
    if (lacking == 0 || !planner_seeker_at(w, b->id, &s) || is_in_supply(&s, item)) {
        return;
    }
    search query = {&site_channel, .accept = would_give, .context = &(appeal){b->id, item}};
    const building *giver = building_get(w, search_nearest(&s, &query));
    if (giver) {
        share_of(w, giver->id)->gives_way_to = b->id;
        construction_want_materials(w, giver, false);
        stock_move(w, giver->id, pile_near(w, giver->entrance, giver->faction), item, lacking);
    }
}

// Only what others want and cannot otherwise get, so that a short pause moves nothing.
static void give_up_materials(world *w, const building *b)
{
    seeker s;
    if (construction_is_worked_out(w, b) || !planner_seeker_at(w, b->id, &s)) {
        return;
    }
    for (int32_t item = 0; (item = stock_next_item(w, b->id, item)) != 0;) {
        if (!is_in_supply(&s, item)) {
            int32_t units = hauling_unmet(&s, item, stock_unclaimed(w, b->id, item));
            if (units > 0) {
                stock_move(w, b->id, pile_near(w, b->entrance, b->faction), item, units);
            }
        }
    }
}

static void review(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    share *own = share_of(w, id);
    if (b->state != THORP_SITE) {
        return;
    }
    timer_start(w, &review_timer, id, ticks_per_hour(w));
    if (b->paused) {
        give_up_materials(w, b);
        return;
    }
    const building *other = building_get(w, own->gives_way_to);
    if (own->gives_way_to &&
        !(is_short(w, other) && town_could_finish(w, other) && must_yield(w, b, other->id))) {
        own->gives_way_to = 0;
        construction_want_materials(w, b, true);
    }
    amount_list cost = construction_cost(w, b);
    for (int32_t i = 0; !own->gives_way_to && i < cost.count && town_could_finish(w, b); i++) {
        ask_other_sites(w, b, cost.items[i].name);
    }
}

static void list_site(world *w, const building *b)
{
    index_put(w, &site_channel, 0, b->id, b->entrance, b->state == THORP_SITE && !b->leaving);
}

// Construction has just had it ask for its materials again.
static void hear_building(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (!b) {
        return;
    }
    list_site(w, b);
    share_of(w, b->id)->gives_way_to = 0;
    if (b->state == THORP_SITE) {
        timer_start(w, &review_timer, b->id, ticks_per_hour(w));
    }
}

static void explain_share(seeker *s, entity_id id, text *out)
{
    if (building_get(s->w, id) && share_of(s->w, id)->gives_way_to) {
        json_write_integer(out, "leaves_materials_to", (int64_t)share_of(s->w, id)->gives_way_to);
    }
}

static bool restore_sites(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_site(w, building_get(w, id));
    }
    return true;
}

const mechanism sharing_mechanism = {
    .tables = LIST(table, &share_table),
    .channels = LIST(channel, &site_channel),
    .listeners =
        LISTENERS({&topic_building_changed, hear_building}, {&topic_removing, hear_building}),
    .restore = restore_sites,
    .explain = explain_share,
};
