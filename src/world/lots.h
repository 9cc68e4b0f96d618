// Lots: the properties beneath a holder's counts. A lot is some units of one item that are alike.
// Units in no lot are plain, so the lots of an item never add up to more than its count.
#ifndef THORP_WORLD_LOTS_H
#define THORP_WORLD_LOTS_H

#include "world/items.h"

enum {
    QUALITY_BEST = 5,
    WEAR_FULL = 1000000,
    MOST_LOTS = UINT16_MAX, // in one holder; further units are plain
};

typedef struct lot {
    entity_id maker;
    int32_t item, count;
    int32_t material; // 0 for the item's own
    int32_t quality;  // 0 is ordinary
    int32_t wear;
    int32_t spoils_at;      // 0 for never
    int32_t liquid, filled; // in each unit, of a vessel
} lot;

typedef LIST_OF(lot) lot_list;

// All zero lets everything pass.
typedef struct lot_filter {
    int32_t goods; // that the next three ask about; 0 for all
    int32_t material, least_quality;
    int32_t least_condition; // the percent that is left of its wear and of its shelf life
    int32_t liquid;          // that it must hold
    bool empty;              // it must hold none; with `liquid`, either will do
    bool inverted;           // those pass that otherwise would not
} lot_filter;

typedef struct material_def {
    int32_t strength, durability; // in percent
} material_def;

extern const section material_section;
extern const mechanism lot_mechanism, spoilage_mechanism;
// For a record or a table that holds one lot, and keys that read a filter.
extern const field lot_fields[];
extern const shape lot_filter_shape;

// Sorted by item, and then in the order in which they leave. Good until its stock changes.
lot_list lots_of(const world *w, entity_id holder);
lot_list lots_of_item(const world *w, entity_id holder, int32_t item);
int32_t lots_plain_units(const world *w, entity_id holder, int32_t item);

// Its own, or else its item's.
int32_t lot_material(const world *w, const lot *l);
// How well it serves, and how long it lasts, by material and quality: 100 for a plain one.
int32_t lot_strength(const world *w, const lot *l);
int32_t lot_durability(const world *w, const lot *l);
// In this town, in ticks; 0 if it keeps.
int32_t item_shelf_life(const world *w, int32_t item);
// Without the properties that its item does not keep, and fresh if it spoils and has no date.
lot lot_as_kept(const world *w, lot l);
bool lot_is_plain(const lot *l);
void lot_write(const world *w, const char *key, const lot *l, text *out);

// A NULL filter lets everything pass.
bool lot_passes(const world *w, const lot *l, const lot_filter *filter);
// How many of the holder's units of these goods pass, claimed or not.
int32_t lots_passing(const world *w, entity_id holder, int32_t goods, const lot_filter *filter);
// How many it can spare that pass. Claims are on counts, so they are taken to be on these.
int32_t lots_to_spare(const world *w, entity_id holder, int32_t goods, const lot_filter *filter);
// The member of `goods` of which it can spare the most that pass, or 0.
int32_t lots_most_plentiful(const world *w, entity_id holder, int32_t goods,
                            const lot_filter *filter);

// What a holder wants of the goods that are brought to it; NULL if anything will do.
const lot_filter *lots_intake(const world *w, entity_id holder);
void lots_set_intake(world *w, entity_id holder, lot_filter filter);

// The rest changes no count, and so is for the stock and what books its own.

// False if the units had to become plain.
bool lots_add(world *w, entity_id holder, lot l);
// Takes up to `most` units of one lot, or plain ones, out of the `held` that the holder has. Those
// that pass the filter go first.
lot lots_take(world *w, entity_id holder, int32_t item, int32_t held, int32_t most,
              const lot_filter *filter);
// Takes up to `like.count` units out of the lot that is like it, and returns how many.
int32_t lots_remove(world *w, entity_id holder, lot like);
// Has the holder look at its lots by that tick.
void spoilage_expect(world *w, entity_id holder, int32_t tick);

#endif
