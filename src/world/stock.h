// Stock: what creatures, buildings and piles hold, and the ledger through which every unit passes.
#ifndef THORP_WORLD_STOCK_H
#define THORP_WORLD_STOCK_H

#include "world/lots.h"

#define HOLDER_KINDS (ON(CREATURE) | ON(BUILDING) | ON(PILE))

// A tag's row sums its items, except for `wanted`.
typedef struct stock_row {
    int32_t count;
    int32_t wanted;   // the level that haulers keep it at
    int32_t claimed;  // promised to someone
    int32_t incoming; // room promised to someone
} stock_row;

typedef struct ledger_row {
    int64_t held;
    int64_t wanted; // the sum of the levels
    int64_t given;  // by the scenario, a command or a trade
    int64_t made, consumed;
    // Whether some store has had supply, or room, in this hour. Jobs follow these and not the
    // indexes, or one scarce item would put thousands on and off the board many times a minute.
    bool supplied, welcome;
} ledger_row;

extern const mechanism stock_mechanism;

// By goods. Supply: piles and shared stores with unclaimed units. Pantry: other finished buildings
// with some. Room, by an item's `stored_like`: shared stores that one would fit in, whatever their
// filters say.
extern const channel supply_channel, pantry_channel, room_channel;

// `subject`, the holder, and `name`, the goods, of which `amount` came. Claims count as changes.
extern const topic topic_stock_changed;
// `name`: the ledger's `supplied` or `welcome` has changed for these goods.
extern const topic topic_market_changed;

// The holder must be alive. Good until its stock changes.
const stock_row *stock_of(const world *w, entity_id holder, int32_t goods);
// The first goods above `after` that it holds, wants or expects; items come before tags. 0 at the
// end.
int32_t stock_next(const world *w, entity_id holder, int32_t after);
// The same for items alone.
int32_t stock_next_item(const world *w, entity_id holder, int32_t after);
// Indexed by goods.
const ledger_row *ledger_of(const world *w);
// Units of all items together.
int32_t stock_units(const world *w, entity_id holder);
// Of all that it holds or has promised room for.
int64_t stock_weight(const world *w, entity_id holder);
// What a creature carries beyond those goods that its kind keeps about it: in all, and of one item.
int32_t stock_load(const world *w, entity_id creature_id);
int32_t stock_load_of(const world *w, entity_id creature_id, int32_t item);

static inline int32_t stock_unclaimed(const world *w, entity_id holder, int32_t goods)
{
    const stock_row *row = stock_of(w, holder, goods);
    return row->count - row->claimed;
}

// How many are wanted and not yet there or on their way.
static inline int32_t stock_lacking(const world *w, entity_id holder, int32_t goods)
{
    const stock_row *row = stock_of(w, holder, goods);
    return clamp_i32((int64_t)row->wanted - row->count - row->incoming, 0, NUMBER_LIMIT);
}

// How many more of an item it takes, beyond those promised.
int32_t stock_room(const world *w, entity_id holder, int32_t item);
// The member of `goods` of which it has the most unclaimed, or 0. Goods 0 means any item.
int32_t stock_most_plentiful(const world *w, entity_id holder, int32_t goods);

// These take items, not tags, and ignore capacity. Only unclaimed units can leave.
void stock_make(world *w, entity_id holder, int32_t item, int32_t units);
void stock_give(world *w, entity_id holder, int32_t item, int32_t units);
void stock_move(world *w, entity_id from, entity_id to, int32_t item, int32_t units);
// Uses up to `units` of any unclaimed members of `goods`, and returns how many.
int32_t stock_consume(world *w, entity_id holder, int32_t goods, int32_t units);

// The same with properties. What an item does not keep is left out, and those that pass a filter,
// which may be NULL, go first. Loose liquid that comes to anything but a building is spilt.
void stock_make_lot(world *w, entity_id holder, lot l);
void stock_give_lot(world *w, entity_id holder, lot l);
// For units that were consumed only for a while, such as equipment: it undoes that in the ledger.
void stock_return_lot(world *w, entity_id holder, lot l);
void stock_move_passing(world *w, entity_id from, entity_id to, int32_t item, int32_t units,
                        const lot_filter *filter);
// `first` receives the first lot that was used, with its material filled in.
int32_t stock_consume_noting(world *w, entity_id holder, int32_t goods, int32_t units, lot *first);
int32_t stock_consume_passing(world *w, entity_id holder, int32_t goods, int32_t units,
                              const lot_filter *filter, lot *first);
// Uses up unclaimed units of one of the holder's lots.
void stock_consume_lot(world *w, entity_id holder, lot l);

// Liquid is poured in steps, which must add up: what some hold less, others hold more or is booked.
void stock_note_contents(world *w, int32_t liquid, int64_t units);
void stock_note_loose(world *w, entity_id building, int32_t liquid, int32_t units);
// Changes what `l.count` vessels of a lot, or plain ones, hold.
void stock_refill(world *w, entity_id holder, lot l, int32_t liquid, int32_t filled);
// Made if positive, and else consumed.
void stock_book_liquid(world *w, int32_t liquid, int64_t units);

void stock_want(world *w, entity_id holder, int32_t goods, int32_t units);
// For claims alone.
void stock_promise(world *w, entity_id holder, int32_t item, int32_t claimed, int32_t incoming);
// It reads the holder.
void stock_prefetch(const world *w, entity_id holder);
// Call when a building's state changes what it shares or takes.
void stock_relist(world *w, entity_id holder);

// The commands, conditions and reports about stock.
extern const mechanism stock_report_mechanism;

#endif
