// Finding a liquid, and a vessel for it.
#include "town/liquids/liquids.h"
#include "world/board.h"
#include "world/building.h"
#include "world/stock.h"

static const section spring_section = {
    .extends = &building_section,
    .shape = SHAPE(int32_t, {.name = "spring", .type = KEY_CUSTOM, .read = read_liquid}),
};

// By liquid: the buildings and piles that have some.
static const channel tap_channel = {.name = "taps", .keyed_by = &item_section};

static int32_t spring_of(const world *w, entity_id id)
{
    const building *b = building_get(w, id);
    return b ? *(const int32_t *)rules_def(w->rules, &spring_section, b->type) : 0;
}

typedef struct liquid_cache {
    bool looked, has_liquids;
} liquid_cache;

static bool content_has_liquids(const world *w)
{
    liquid_cache *cache = world_cache(w, &liquid_source_mechanism);
    for (int32_t item = cache->looked ? 0 : item_count(w->rules); item > 0; item--) {
        cache->has_liquids |= item_def_of(w, item)->liquid;
    }
    cache->looked = true;
    return cache->has_liquids;
}

static void list_taps(world *w, entity_id id)
{
    const entity *e = entity_get(w, id);
    const building *b = building_get(w, id);
    bool is_open = !e->leaving && (!b || (b->state != THORP_SITE && !b->unsafe));
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        if (item_def_of(w, item)->liquid) {
            index_put(w, &tap_channel, item, id, b ? b->entrance : e->at,
                      is_open && (spring_of(w, id) == item || liquid_in(w, id, item) > 0));
        }
    }
}

static bool is_a_place(entity_id id)
{
    return id_kind(id) == ENTITY_BUILDING || id_kind(id) == ENTITY_PILE;
}

static void hear_holder(world *w, const notice *n)
{
    if (is_a_place(n->subject) && content_has_liquids(w)) {
        list_taps(w, n->subject);
    }
}

static void hear_stock_changed(world *w, const notice *n)
{
    if (is_a_place(n->subject) && content_has_liquids(w) &&
        (item_def_of(w, n->name)->holds || item_def_of(w, n->name)->liquid)) {
        list_taps(w, n->subject);
    }
}

typedef struct thirst {
    const liquid_wish *wish;
    int32_t liquid;
} thirst;

static bool can_spare_some(const seeker *s, entity_id id, const void *context)
{
    const thirst *t = context;
    return !t->wish->spares_kept || liquid_level(s->w, id, t->liquid, false) == 0;
}

static int32_t share_there(const seeker *s, entity_id id, const void *context)
{
    const thirst *t = context;
    return !t->wish->units || spring_of(s->w, id) == t->liquid
               ? 100
               : clamp_i32((int64_t)liquid_in(s->w, id, t->liquid) * 100 / t->wish->units, 0, 100);
}

bool liquid_find(const seeker *s, const liquid_wish *wish, claim *out, int32_t *walk)
{
    pick best = {0};
    thirst t = {wish, 0};
    search query = {&tap_channel,        0, wish->radius, .accept = can_spare_some, .context = &t,
                    .worth = share_there};
    *out = (claim){.type = CLAIM_TARGET};
    for (int32_t item = 1; item <= item_count(s->w->rules); item++) {
        pick before = best;
        if (liquid_is_wished(s->w, wish, item)) {
            query.key = t.liquid = item;
            search_improve(s, &query, &best);
        }
        out->item = best.id != before.id ? item : out->item;
    }
    *walk = shore_find(s, wish, best.id ? best.cost : WALK_NEVER, &out->at);
    if (*walk < WALK_NEVER) {
        out->type = CLAIM_POINT;
        out->item = shore_liquid_at(s->w, out->at, wish);
        return true;
    }
    *walk = best.walk;
    out->target = search_settle(s, &best);
    if (!best.id) {
        SAY(s->why, wish->radius ? WHY_NO_LIQUID_WITHIN : WHY_NO_LIQUID_IN_REACH, wish->radius);
        SAY(s->why, wish->liquids ? WHY_ITEM : WHY_LIQUID, item_name(s->w, wish->liquids));
        SAY_END(s->why);
    }
    return best.id != 0;
}

static tap tap_of(const world *w, const creature *c, entity_id id, int32_t claimed,
                  const liquid_wish *wish)
{
    int32_t spring = spring_of(w, id);
    if (!(HOLDER_KINDS >> id_kind(id) & 1U) || !entity_get(w, id) || !place_in_reach(w, c, id)) {
        return (tap){0};
    }
    if (claimed && liquid_is_wished(w, wish, claimed) && liquid_in(w, id, claimed) > 0) {
        return (tap){id, claimed};
    }
    return spring && liquid_is_wished(w, wish, spring) ? (tap){0, spring}
                                                       : (tap){id, liquid_held(w, id, wish)};
}

tap liquid_in_reach(const world *w, const creature *c, int32_t slot, const liquid_wish *wish)
{
    const claim *held = claim_in(w, c, slot);
    const claim *work = claim_in(w, c, SLOT_JOB);
    const job *j = work ? job_get(w, work->target) : NULL;
    if (held && held->target) {
        return tap_of(w, c, held->target, held->item, wish);
    }
    tap found = j ? tap_of(w, c, j->target, j->item, wish) : (tap){0};
    // What it has come to fill is no source.
    bool is_kept =
        found.holder && found.liquid && liquid_level(w, found.holder, found.liquid, true) > 0;
    return found.liquid && !is_kept ? found
                                    : (tap){0, shore_liquid_at(w, entity_position(w, c->id), wish)};
}

int32_t liquid_draw(world *w, creature *c, int32_t slot, int32_t units)
{
    return liquid_spend(w, liquid_in_reach(w, c, slot, &(liquid_wish){0}), units);
}

typedef struct vessel_wish {
    int32_t item;
    lot_filter filter;
} vessel_wish;

static bool has_the_vessel(const seeker *s, entity_id id, const void *context)
{
    const vessel_wish *wish = context;
    return lots_to_spare(s->w, id, wish->item, &wish->filter) > 0;
}

bool vessel_find(const seeker *s, int32_t vessels, lot_filter filter, int32_t radius, claim *out,
                 int32_t *walk)
{
    pick best = {0};
    vessel_wish wish = {0, filter};
    *out = (claim){.type = CLAIM_GOODS, .amount = 1};
    for (int32_t item = 1; item <= item_count(s->w->rules) && best.id != s->c->id; item++) {
        entity_id before = best.id;
        search query = {&supply_channel, item, radius, .accept = has_the_vessel, .context = &wish};
        wish.item = item;
        if (!item_def_of(s->w, item)->holds || (vessels && !item_matches(s->w, item, vessels))) {
            continue;
        }
        if (has_the_vessel(s, s->c->id, &wish)) {
            best = (pick){.id = s->c->id};
        } else {
            search_improve(s, &query, &best);
        }
        out->item = best.id != before ? item : out->item;
    }
    *walk = best.walk;
    out->target = search_settle(s, &best);
    if (!best.id) {
        SAY(s->why, filter.empty ? WHY_NO_EMPTY_VESSEL : WHY_NO_VESSEL_OF,
            item_name(s->w, filter.liquid));
    }
    return best.id != 0;
}

static bool restore_taps(world *w, text *problem)
{
    (void)problem;
    for (int32_t kind = ENTITY_BUILDING; kind <= ENTITY_PILE && content_has_liquids(w); kind++) {
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            list_taps(w, id);
        }
    }
    return true;
}

const mechanism liquid_source_mechanism = {
    .sections = LIST(section, &spring_section),
    .channels = LIST(channel, &tap_channel),
    .listeners = LISTENERS({&topic_stock_changed, hear_stock_changed},
                           {&topic_building_changed, hear_holder}, {&topic_removing, hear_holder}),
    .cache_size = sizeof(liquid_cache),
    .restore = restore_taps,
};
