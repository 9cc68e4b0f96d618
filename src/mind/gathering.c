#include "mind/gathering.h"

#include "mind/mind.h"
#include "world/building.h"
#include "world/pile.h"
#include "world/stock.h"

typedef struct litter {
    const world *w;
    const creature *asker;
    int32_t item, faction;
    cell around;
    int64_t units; // unclaimed
    int64_t spare; // in the hands of those on their way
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

static void count_units_and_hands(void *context, entity_id id)
{
    litter *l = context;
    if (stock_of(l->w, id, l->item)->count == 0 || !lies_with(l, id)) {
        return;
    }
    l->units += stock_unclaimed(l->w, id, l->item);
    FOR_EACH_LINKED(l->w, &claimants_relation, id, claimant) {
        const creature *c = creature_get(l->w, claimant);
        l->spare += c == l->asker ? 0 : spare_at(l->w, c, id, l->item);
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
        index_visit(w, &pile_channel, 0, surroundings(w, e->at), count_units_and_hands, &l);
    }
    return l.spare > 0 && l.spare >= l.units;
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
    const building *to = context;
    const storage_def *storage = to ? building_def_of(s->w, to->type)->storage : NULL;
    return id_kind(id) == ENTITY_PILE ||
           (to && id != to->id && (to->state == THORP_SITE || !storage || !storage->shared));
}

bool gathering_go_on(world *w, creature *c, int32_t slot, int32_t item)
{
    int32_t spare = sense_of(w)->gather_radius ? gathering_spare(w, c, item) : 0;
    seeker s;
    if (spare == 0 || !planner_seeker(w, c, &s)) {
        return false;
    }
    search query = {&supply_channel, item, sense_of(w)->gather_radius, .accept = may_add_to_load,
                    .context = building_get(w, claim_in(w, c, SLOT_DESTINATION)->target)};
    entity_id next = search_nearest(&s, &query);
    cell cells[PLACE_MOST_CELLS];
    plan way;
    if (!next || !search_way(&s, cells, place_cells(w, next, cells), &way)) {
        return false;
    }
    int32_t units = min_i32(spare, stock_unclaimed(w, next, item));
    make_room(w, c, stock_of(w, c->id, item)->count + units);
    if (!claim_take(w, c, (claim){next, CLAIM_GOODS, slot, item, .amount = units})) {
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
