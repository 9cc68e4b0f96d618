#include "world/goods/storage.h"

#include "world/building.h"
#include "world/clock.h"
#include "world/goods/filters.h"
#include "world/layers.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct stockpiles_def {
    int32_t cell_capacity;
} stockpiles_def;

static const section stockpiles_section = {
    .name = "stockpiles",
    .noun = "stockpiles",
    .single = true,
    .shape = SHAPE(stockpiles_def, KEY(stockpiles_def, cell_capacity, KEY_NUMBER, .min = 1,
                                       .max = 1000000, .fallback = 1000)),
};

// Ranks are spread over several lists, so that a search seldom meets bays of another.
enum {
    RANK_LISTS = 7
};

// Bays with room for more of an item, and under item 0 the empty ones.
static const channel bay_channel = {
    .name = "bays", .keyed_by = &item_section, .per_key = RANK_LISTS};

static int32_t bay_key(int32_t item, int32_t rank)
{
    return item * RANK_LISTS + (rank % RANK_LISTS + RANK_LISTS) % RANK_LISTS;
}

typedef struct draw {
    int32_t height; // of the best zone's rank above RANK_LOOSE
} draw;

static const table draw_table = {
    .name = "zone_draws",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(draw),
    .fields = FIELDS(FIELD(draw, height, FIELD_NUMBER, .max = HIGHEST_ZONE_PRIORITY - RANK_LOOSE)),
};

static const zone *stockpile_under(const world *w, entity_id id)
{
    const entity *pile = has_zones(w) ? entity_as(w, ENTITY_PILE, id) : NULL;
    const zone *z = pile && !pile->leaving ? zone_at(w, pile->at, pile->faction) : NULL;
    return z && z->purpose == THORP_STOCKPILE ? z : NULL;
}

int32_t storage_rank(const world *w, entity_id holder, int32_t item)
{
    const zone *z = stockpile_under(w, holder);
    if (z && zone_accepts(w, z, item)) {
        return z->priority;
    }
    return building_is_a_store(w, building_get(w, holder)) && !filter_refuses(w, holder, item)
               ? 0
               : RANK_LOOSE;
}

static int32_t best_zone_rank(const world *w, int32_t item)
{
    return ((const draw *)part_of(w, &draw_table, TOWN_ID))[item].height + RANK_LOOSE;
}

int32_t storage_best_rank(const world *w, int32_t item)
{
    return max_i32(best_zone_rank(w, item), ledger_of(w)[item].welcome ? 0 : RANK_LOOSE);
}

bool storage_lets_move(const world *w, entity_id from, entity_id to, int32_t item)
{
    int32_t rank = storage_rank(w, to, item);
    return from != to && (rank == RANK_LOOSE || storage_rank(w, from, item) < rank);
}

// An empty bay takes one of anything, however heavy.
static int32_t room_in(const world *w, const zone *z, entity_id pile, int32_t item)
{
    const stockpiles_def *def = rules_def(w->rules, &stockpiles_section, 1);
    const stock_row *row = stock_of(w, pile, item);
    int64_t weight = stock_weight(w, pile);
    if (!z || !zone_accepts(w, z, item) || (weight > 0 && !row->count && !row->incoming)) {
        return 0;
    }
    return clamp_i32((def->cell_capacity - weight) / item_def_of(w, item)->weight, weight == 0,
                     def->cell_capacity);
}

int32_t storage_bay_room(const world *w, entity_id pile, int32_t item)
{
    return room_in(w, stockpile_under(w, pile), pile, item);
}

static void list_item(world *w, const zone *z, const entity *pile, int32_t item)
{
    bool is_empty = stock_weight(w, pile->id) == 0;
    index_put(w, &bay_channel, bay_key(item, z->priority), pile->id, pile->at,
              item ? !is_empty && room_in(w, z, pile->id, item) > 0 : is_empty);
}

static void list_bay(world *w, const zone *z, entity_id id, int32_t changed_item)
{
    const entity *pile = entity_get(w, id);
    int32_t item = 0;
    do {
        list_item(w, z, pile, item);
    } while ((item = stock_next_item(w, id, item)) != 0);
    list_item(w, z, pile, changed_item);
}

// Whatever rank it had.
static void unlist_bay(world *w, entity_id id)
{
    int32_t item = 0;
    do {
        for (int32_t rank = 0; rank < RANK_LISTS; rank++) {
            index_put(w, &bay_channel, bay_key(item, rank), id, entity_get(w, id)->at, false);
        }
    } while ((item = stock_next_item(w, id, item)) != 0);
}

void storage_list_bay(world *w, entity_id pile, int32_t changed_item)
{
    const zone *z = stockpile_under(w, pile);
    if (z) {
        list_bay(w, z, pile, changed_item);
    }
}

// The highest priority below `rank` of a zone that accepts the item, or RANK_LOOSE.
static int32_t next_zone_rank(const world *w, int32_t item, int32_t rank)
{
    int32_t next = RANK_LOOSE;
    FOR_EACH_ENTITY(w, ENTITY_ZONE, id) {
        const zone *z = zone_get(w, id);
        next = z->priority < rank && z->priority > next && zone_accepts(w, z, item) ? z->priority
                                                                                    : next;
    }
    return next;
}

typedef struct quest {
    const world *w;
    int32_t item, load, rank;
} quest;

static bool is_of_rank(void *context, entity_id id)
{
    const quest *q = context;
    return storage_rank(q->w, id, q->item) == q->rank;
}

static bool is_a_fit_bay(const seeker *s, entity_id id, const void *context)
{
    const quest *q = context;
    return storage_rank(s->w, id, q->item) == q->rank;
}

static bool is_a_willing_store(const seeker *s, entity_id id, const void *context)
{
    return !filter_refuses(s->w, id, ((const quest *)context)->item);
}

static int32_t share_that_fits(const seeker *s, entity_id id, const void *context)
{
    const quest *q = context;
    return clamp_i32((int64_t)stock_room(s->w, id, q->item) * 100 / max_i32(q->load, 1), 0, 100);
}

// A bay that is begun is worth a few steps, or each load would begin another.
static void try_bays(const seeker *s, const quest *q, int32_t radius, pick *best)
{
    search bays = {&bay_channel, bay_key(q->item, q->rank), radius, .accept = is_a_fit_bay,
                   .context = q, .worth = share_that_fits};
    search_improve(s, &bays, best);
    bays.key = bay_key(0, q->rank);
    bays.bonus = -2 * PATCH_SIDE * STRAIGHT_STEP;
    search_improve(s, &bays, best);
}

pick storage_find(const seeker *s, storage_wish wish)
{
    const world *w = s->w;
    quest q = {w, wish.item, wish.load, storage_best_rank(w, wish.item)};
    search stores = {
        &room_channel, item_def_of(w, wish.item)->stored_like,
        wish.radius,   .accept = filter_is_in_use(w, wish.item) ? is_a_willing_store : NULL,
        .context = &q, .worth = share_that_fits};
    pick best = {0};
    for (q.rank = max_i32(q.rank, 0); q.rank > wish.above && !best.id;) {
        if (q.rank == 0) {
            search_improve(s, &stores, &best);
        }
        if (q.rank <= best_zone_rank(w, wish.item)) {
            try_bays(s, &q, wish.goes_far && q.rank > 0 ? 0 : wish.radius, &best);
        }
        q.rank = best.id
                     ? q.rank
                     : max_i32(next_zone_rank(w, wish.item, q.rank), q.rank > 0 ? 0 : RANK_LOOSE);
    }
    if (!best.id && (wish.above > RANK_LOOSE || best_zone_rank(w, wish.item) > RANK_LOOSE)) {
        SAY(s->why, WHY_NO_BETTER_PLACE, item_name(w, wish.item));
    } else if (!best.id && stores.accept && !ledger_of(w)[wish.item].welcome) {
        SAY(s->why, WHY_STORES_REFUSE, item_name(w, wish.item));
    } else if (!best.id) {
        search_say_miss(s, &stores, WHY_ROOM_FOR, item_name(w, wish.item), NULL);
    }
    return best;
}

static void set_draw(world *w, int32_t item, int32_t rank)
{
    if (rank != best_zone_rank(w, item)) {
        ((draw *)part_of(w, &draw_table, TOWN_ID))[item].height = rank - RANK_LOOSE;
        world_announce(w, &topic_market_changed, (notice){.name = item});
    }
}

static void raise_draws(world *w, const zone *z, entity_id pile)
{
    bool is_empty = stock_weight(w, pile) == 0;
    for (int32_t item = 0; (item = is_empty ? (item + 1) % (item_count(w->rules) + 1)
                                            : stock_next_item(w, pile, item)) != 0;) {
        if (z->priority > best_zone_rank(w, item) && room_in(w, z, pile, item) > 0) {
            set_draw(w, item, z->priority);
        }
    }
}

static bool has_room(quest *q)
{
    nearest_query begun = {&bay_channel, bay_key(q->item, q->rank), .accept = is_of_rank,
                           .context = q};
    nearest_query empty = {&bay_channel, bay_key(0, q->rank), .accept = is_of_rank, .context = q};
    return index_holds_any(q->w, &begun) || index_holds_any(q->w, &empty);
}

static void lower_draws(world *w, const notice *n)
{
    (void)n;
    for (int32_t item = 1; has_zones(w) && item <= item_count(w->rules); item++) {
        quest q = {w, item, .rank = best_zone_rank(w, item)};
        while (q.rank > RANK_LOOSE && !has_room(&q)) {
            q.rank = next_zone_rank(w, item, q.rank);
        }
        set_draw(w, item, q.rank);
    }
}

// One zone's part of a patch, a bit for each cell.
typedef struct yard {
    const world *w;
    int32_t faction;
    uint64_t open, piled, empty;
} yard;

static void note_pile(void *context, entity_id id)
{
    yard *y = context;
    const entity *pile = entity_get(y->w, id);
    if (pile->faction == y->faction && !pile->leaving) {
        y->piled |= patch_bit(pile->at);
        y->empty |= stock_weight(y->w, id) == 0 ? patch_bit(pile->at) : 0;
    }
}

static yard yard_of(const world *w, const zone *z, rect patch)
{
    yard y = {w, z->faction, .open = zone_patch_cells(z, (cell){patch.x, patch.y})};
    for (int32_t i = 0; i < rect_area(patch); i++) {
        cell at = rect_cell(patch, i);
        if ((y.open & patch_bit(at)) && (!map_cost(&w->map, at) || building_at(w, at) ||
                                         structure_at(w, at, TIER_UPRIGHT).type)) {
            y.open &= ~patch_bit(at);
        }
    }
    index_visit(w, &pile_channel, 0, patch, note_pile, &y);
    y.empty &= y.open;
    return y;
}

// The cells of `open` that one can walk to from `start` without leaving them.
static uint64_t piece_around(uint64_t start, uint64_t open)
{
    const uint64_t west_edge = 0x0101010101010101;
    uint64_t piece = 0;
    for (uint64_t grown = start & open; grown != piece;) {
        piece = grown;
        grown |= open & ((piece << 1 & ~west_edge) | (piece & ~west_edge) >> 1 |
                         piece << PATCH_SIDE | piece >> PATCH_SIDE);
    }
    return piece;
}

bool storage_keeps_empty(const world *w, entity_id pile)
{
    const zone *z = stockpile_under(w, pile);
    cell at = entity_get(w, pile)->at;
    yard y = z ? yard_of(w, z, patch_around(at)) : (yard){0};
    return (piece_around(patch_bit(at), y.open) & y.empty) == patch_bit(at);
}

int32_t storage_empty_bays(const world *w, const zone *z)
{
    int32_t count = 0;
    for (int32_t i = 0; i < zone_patch_count(z); i++) {
        for (uint64_t empty = yard_of(w, z, zone_patch(z, i)).empty; empty; empty &= empty - 1) {
            count++;
        }
    }
    return count;
}

static void keep_empty_bays(world *w, const zone *z, rect patch)
{
    yard y = yard_of(w, z, patch);
    uint64_t unserved = y.open & ~piece_around(y.empty, y.open);
    for (int32_t i = 0; i < rect_area(patch); i++) {
        cell at = rect_cell(patch, i);
        entity_id bay = unserved & ~y.piled & patch_bit(at) ? pile_near(w, at, z->faction) : 0;
        if (bay) {
            unserved &= ~piece_around(patch_bit(at), y.open);
        }
    }
}

static void hear_created(world *w, const notice *n)
{
    const zone *z = stockpile_under(w, n->subject);
    if (z) {
        list_bay(w, z, n->subject, 0);
        raise_draws(w, z, n->subject);
    }
}

static void hear_stock_changed(world *w, const notice *n)
{
    const zone *z = stockpile_under(w, n->subject);
    if (!z) {
        return;
    }
    // It may have been the empty one.
    if (stock_units(w, n->subject) <= max_i32(n->amount, 0)) {
        keep_empty_bays(w, z, patch_around(entity_get(w, n->subject)->at));
    }
    raise_draws(w, z, n->subject);
}

static void review_pile(world *w, entity_id pile)
{
    const zone *z = stockpile_under(w, pile);
    unlist_bay(w, pile);
    pile_sweep_soon(w, pile);
    if (z) {
        list_bay(w, z, pile, 0);
        raise_draws(w, z, pile);
    }
    for (int32_t item = 0; (item = stock_next_item(w, pile, item)) != 0;) {
        world_announce(w, &topic_stock_changed, (notice){.subject = pile, .name = item});
    }
}

static void review_patch(world *w, const notice *n)
{
    id_list piles = {0};
    index_collect(w, &pile_channel, n->area, &piles);
    for (int32_t i = 0; i < piles.count; i++) {
        review_pile(w, piles.items[i]);
    }
    heap_free(&w->heap, piles.items);
    FOR_EACH_LINKED(w, &patch_zones_relation, patch_key((cell){n->area.x, n->area.y}), id) {
        if (zone_get(w, id)->purpose == THORP_STOCKPILE) {
            keep_empty_bays(w, zone_get(w, id), n->area);
        }
    }
}

static void hear_removing(world *w, const notice *n)
{
    if (id_kind(n->subject) == ENTITY_PILE && has_zones(w)) {
        unlist_bay(w, n->subject);
    } else if (id_kind(n->subject) == ENTITY_ZONE) {
        lower_draws(w, n);
    }
}

static bool restore_bays(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_PILE, id) {
        storage_list_bay(w, id, 0);
    }
    return true;
}

const mechanism storage_mechanism = {
    .sections = LIST(section, &stockpiles_section),
    .tables = LIST(table, &draw_table),
    .channels = LIST(channel, &bay_channel),
    .listeners =
        LISTENERS({&topic_created, hear_created}, {&topic_stock_changed, hear_stock_changed},
                  {&topic_zoning_changed, review_patch}, {&topic_removing, hear_removing},
                  {&topic_hour, lower_draws}),
    .restore = restore_bays,
};
