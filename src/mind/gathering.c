#include "mind/gathering.h"

#include "mind/mind.h"
#include "world/building.h"
#include "world/goods/storage.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct litter {
    const world *w;
    const creature *asker;
    int32_t item, faction;
    cell around;
    int64_t units;        // of the item, unclaimed
    int64_t weight, room; // of all that is unclaimed, and in the hands of those on their way
} litter;

static bool lies_with(const litter *l, entity_id id)
{
    const entity *pile = id_kind(id) == ENTITY_PILE ? entity_get(l->w, id) : NULL;
    return pile && pile->faction == l->faction && search_line_is_open(l->w, l->around, pile->at);
}

static void count_units(void *context, entity_id id)
{
    litter *l = context;
    l->units += lies_with(l, id) ? stock_unclaimed(l->w, id, l->item) : 0;
}

// The room that one who is bound for the pile will have left.
static int32_t spare_at(const world *w, const creature *c, entity_id pile, int32_t item)
{
    const claim *source = claim_in(w, c, SLOT_SOURCE);
    return source && source->type == CLAIM_GOODS && source->target == pile && source->item == item
               ? max_i32(gathering_spare(w, c, item) - source->amount, 0)
               : 0;
}

// One who is bound for a store takes other goods too, if it has a goal that puts a load away.
static bool clears_up(const world *w, const creature *c)
{
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    const building *to = room && room->type == CLAIM_ROOM ? building_get(w, room->target) : NULL;
    return building_is_a_store(w, to) && building_def_of(w, to->type)->storage->capacity > 0 &&
           temper_of(w, c).load_goal;
}

static int64_t weight_left_at(const world *w, const creature *c, entity_id pile, int32_t item)
{
    const claim *source = claim_in(w, c, SLOT_SOURCE);
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    int64_t weight = item_def_of(w, item)->weight;
    if (!source || source->type != CLAIM_GOODS || source->target != pile || source->item == item) {
        return spare_at(w, c, pile, item) * weight;
    }
    int64_t left = stock_room(w, c->id, item) * weight -
                   (int64_t)source->amount * item_def_of(w, source->item)->weight;
    return left > 0 && clears_up(w, c) && storage_best_rank(w, item) <= 0 &&
                   stock_room(w, room->target, item) > 0
               ? left
               : 0;
}

static void weigh_pile_and_hands(void *context, entity_id id)
{
    litter *l = context;
    if (!lies_with(l, id)) {
        return;
    }
    for (int32_t item = 0; (item = stock_next_item(l->w, id, item)) != 0;) {
        bool is_loose = storage_rank(l->w, id, item) == RANK_LOOSE;
        l->weight +=
            is_loose ? (int64_t)stock_unclaimed(l->w, id, item) * item_def_of(l->w, item)->weight
                     : 0;
    }
    FOR_EACH_LINKED(l->w, &claimants_relation, id, claimant) {
        const creature *c = creature_get(l->w, claimant);
        l->room += c == l->asker ? 0 : weight_left_at(l->w, c, id, l->item);
    }
}

// Within the radius from any direction.
static rect surroundings(const world *w, cell at)
{
    return rect_grown(rect_of(at), sense_of(w)->gather_radius * STRAIGHT_STEP / DIAGONAL_STEP);
}

int32_t gathering_share(const seeker *s, entity_id holder, int32_t item, int32_t load)
{
    litter l = {s->w,
                s->c,
                item,
                s->faction,
                entity_get(s->w, holder)->at,
                .units = stock_unclaimed(s->w, holder, item)};
    if (l.units < load && id_kind(holder) == ENTITY_PILE) {
        l.units = 0;
        index_visit(s->w, &supply_channel, item, surroundings(s->w, l.around), count_units, &l);
    }
    return l.units >= load ? 100 : (int32_t)(l.units * 100 / load);
}

bool gathering_will_take(const world *w, const creature *asker, entity_id pile, int32_t item)
{
    const entity *e = entity_get(w, pile);
    litter l = {w, asker, item, e->faction, .around = e->at};
    if (sense_of(w)->gather_radius) {
        index_visit(w, &pile_channel, 0, surroundings(w, e->at), weigh_pile_and_hands, &l);
    }
    return l.room > 0 && l.room >= l.weight;
}

// A home takes no more than it sent for.
static int32_t further_room(const world *w, const claim *room)
{
    const building *b = building_get(w, room->target);
    const storage_def *storage = b ? building_def_of(w, b->type)->storage : NULL;
    return storage && !storage->shared && b->state != THORP_SITE
               ? stock_lacking(w, room->target, room->item)
               : stock_room(w, room->target, room->item);
}

int32_t gathering_spare(const world *w, const creature *c, int32_t item)
{
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    int32_t hands = stock_room(w, c->id, item);
    if (!room || room->type != CLAIM_ROOM || room->item != item || hands == 0) {
        return 0;
    }
    int64_t place = (int64_t)room->amount + further_room(w, room) - stock_of(w, c->id, item)->count;
    return clamp_i32(place, 0, min_i32(hands, LARGEST_CLAIM - room->amount));
}

static void make_room(world *w, creature *c, int32_t units)
{
    int32_t more = units - claim_in(w, c, SLOT_DESTINATION)->amount;
    if (more > 0) {
        claim_grow(w, c, SLOT_DESTINATION, more);
    }
}

// What is added to a pile goes with whoever is coming for it, and so makes no job for another.
static void add_to_loads(world *w, const notice *n)
{
    if (n->amount <= 0 || id_kind(n->subject) != ENTITY_PILE || !sense_of(w)->gather_radius) {
        return;
    }
    FOR_EACH_LINKED(w, &claimants_relation, n->subject, id) {
        creature *c = creature_get(w, id);
        int32_t units =
            min_i32(spare_at(w, c, n->subject, n->name), stock_unclaimed(w, n->subject, n->name));
        if (units > 0) {
            make_room(w, c,
                      stock_of(w, id, n->name)->count + claim_in(w, c, SLOT_SOURCE)->amount +
                          units);
            claim_grow(w, c, SLOT_SOURCE, units);
        }
    }
}

// Goods in a store are at rest, unless they are for something that is no store.
static bool may_add_to_load(const seeker *s, entity_id id, const void *context)
{
    const claim *room = context;
    const lot_filter *intake = lots_intake(s->w, room->target);
    return storage_lets_move(s->w, id, room->target, room->item) &&
           (id_kind(id) == ENTITY_PILE || !building_is_a_store(s->w, building_get(s->w, id)) ||
            storage_rank(s->w, room->target, room->item) == RANK_LOOSE) &&
           (!intake || lots_to_spare(s->w, id, room->item, intake) > 0);
}

static claim more_of_the_same(const seeker *s, const claim *room)
{
    int32_t spare = gathering_spare(s->w, s->c, room->item);
    search query = {&supply_channel, room->item, sense_of(s->w)->gather_radius,
                    .accept = may_add_to_load, .context = room};
    entity_id next = spare ? search_nearest(s, &query) : 0;
    return (claim){next, CLAIM_GOODS, .item = room->item,
                   .amount = next ? min_i32(spare, lots_to_spare(s->w, next, room->item,
                                                                 lots_intake(s->w, room->target)))
                                  : 0};
}

// Of an item in the pile: as many as fit both its hands and the store that it is bound for.
static claim oddments_in(const seeker *s, entity_id pile, const claim *room)
{
    for (int32_t item = 0; (item = stock_next_item(s->w, pile, item)) != 0;) {
        int32_t units =
            min_i32(min_i32(stock_unclaimed(s->w, pile, item), stock_room(s->w, s->c->id, item)),
                    stock_room(s->w, room->target, item) - stock_of(s->w, s->c->id, item)->count);
        if (item != room->item && units > 0 && storage_rank(s->w, pile, item) == RANK_LOOSE &&
            storage_best_rank(s->w, item) <= 0) {
            return (claim){pile, CLAIM_GOODS, .item = item,
                           .amount = min_i32(units, LARGEST_CLAIM)};
        }
    }
    return (claim){0};
}

static bool has_oddments(const seeker *s, entity_id id, const void *room)
{
    return oddments_in(s, id, room).target != 0;
}

static claim something_else(const seeker *s, const claim *room)
{
    search query = {&pile_channel, 0, sense_of(s->w)->gather_radius, .accept = has_oddments,
                    .context = room};
    entity_id pile = clears_up(s->w, s->c) ? search_nearest(s, &query) : 0;
    return pile ? oddments_in(s, pile, room) : (claim){0};
}

bool gathering_go_on(world *w, creature *c, int32_t slot)
{
    const claim *room = claim_in(w, c, SLOT_DESTINATION);
    seeker s;
    if (!sense_of(w)->gather_radius || !room || room->type != CLAIM_ROOM ||
        stock_of(w, c->id, room->item)->count == 0 || !planner_seeker(w, c, &s)) {
        return false;
    }
    claim next = more_of_the_same(&s, room);
    next = next.target ? next : something_else(&s, room);
    next.slot = slot;
    cell cells[PLACE_MOST_CELLS];
    plan way;
    if (!next.target || !search_way(&s, cells, place_cells(w, next.target, cells), &way)) {
        return false;
    }
    if (next.item == room->item) {
        make_room(w, c, stock_of(w, c->id, next.item)->count + next.amount);
    }
    if (!claim_take(w, c, next)) {
        return false;
    }
    if (way.way.length > 0) {
        walk_begin(w, c, &way.way);
    } else {
        action_wait(w, c, 1);
    }
    return true;
}

const mechanism gathering_mechanism = {.listeners =
                                           LISTENERS({&topic_stock_changed, add_to_loads})};
