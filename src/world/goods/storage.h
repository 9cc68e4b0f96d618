// Where goods come to rest: stores, and the piles on the cells of stockpile zones, called bays.
//
// A bay is filled with one item. Each connected piece of a zone's patch keeps one empty bay while
// it has a free cell, so that room can be claimed and searched for as in any store. Goods only ever
// move to a higher rank, and so never back.
#ifndef THORP_WORLD_GOODS_STORAGE_H
#define THORP_WORLD_GOODS_STORAGE_H

#include "world/goods/zones.h"
#include "world/search.h"

enum {
    RANK_LOOSE = -HIGHEST_ZONE_PRIORITY - 1, // of goods that are not at rest
};

extern const mechanism storage_mechanism;

// The priority at which the holder keeps the item: a store's 0, a zone's, or RANK_LOOSE.
int32_t storage_rank(const world *w, entity_id holder, int32_t item);
// The highest that has had room for it in this hour. A change is a topic_market_changed.
int32_t storage_best_rank(const world *w, int32_t item);
// Whether the item may be taken from one to the other without undoing anyone's work.
bool storage_lets_move(const world *w, entity_id from, entity_id to, int32_t item);

typedef struct storage_wish {
    int32_t item, load;
    int32_t above;  // a rank
    int32_t radius; // 0 for any distance
    bool goes_far;  // for a rank above a store's, to which it would have to go in the end
} storage_wish;

// The best place of the highest rank that has any. Says why if there is none. Not settled.
pick storage_find(const seeker *s, storage_wish wish);
// The empty bays that the zone has.
int32_t storage_empty_bays(const world *w, const zone *z);

// For the stock and the piles alone.
int32_t storage_bay_room(const world *w, entity_id pile, int32_t item);
void storage_list_bay(world *w, entity_id pile, int32_t changed_item);
bool storage_keeps_empty(const world *w, entity_id pile);

#endif
