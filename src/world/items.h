// Item definitions. A tag is an entry of the same section that stands for all items that have it,
// so "goods" in this engine means either.
#ifndef THORP_WORLD_ITEMS_H
#define THORP_WORLD_ITEMS_H

#include "world/marks.h"

enum {
    LARGEST_VESSEL = 1000
};

// The bits of an item's `properties`.
typedef enum item_property {
    KEEPS_MATERIAL,
    KEEPS_QUALITY,
    KEEPS_WEAR,
    KEEPS_MAKER,
} item_property;

extern const char *const item_property_words[];

typedef struct item_def {
    int32_t weight;
    name_list tags;
    amount_list effects; // on needs, per unit consumed
    mark_effects marks;  // per meal or drink, however many units it takes
    int32_t equips;      // in "equipment"
    int32_t uses;        // bouts of work that it lasts when equipped; 0 for no limit
    int32_t lasts_hours; // in ticks; 0 for no limit
    name_list members;   // of a tag; an item is its own only member
    // The first item that weighs the same and goes into the same shared stores. 0 for a tag.
    int32_t stored_like;
    int32_t properties;
    int32_t material;                  // of a plain unit
    int32_t spoils_hours, spoils_into; // in ticks; 0 for never
    amount_list spoils_under;          // shelf lives by switch
    int32_t holds;                     // units of one liquid
    bool liquid;                       // it lasts only in a vessel or a building
} item_def;

extern const section item_section;

static inline const item_def *item_def_of(const world *w, int32_t goods)
{
    return rules_def(w->rules, &item_section, goods);
}

static inline bool item_keeps(const item_def *def, item_property property)
{
    return (def->properties >> property & 1) != 0;
}

static inline const char *item_name(const world *w, int32_t goods)
{
    return rules_name(w->rules, &item_section, goods);
}

// Items are 1 to this; tags follow.
static inline int32_t item_count(const rules *r)
{
    return rules_data(r, &item_section)->written;
}

static inline bool name_list_has(name_list names, int32_t name)
{
    for (int32_t i = 0; i < names.count; i++) {
        if (names.items[i] == name) {
            return true;
        }
    }
    return false;
}

// The value listed for `name`, or 0.
int32_t amount_list_get(amount_list amounts, int32_t name);

static inline bool item_matches(const world *w, int32_t item, int32_t goods)
{
    return item == goods || name_list_has(item_def_of(w, item)->tags, goods);
}

// A liquid, or a tag that only liquids have.
bool goods_are_liquid(const world *w, int32_t goods);

// For KEY_CUSTOM, where a tag would not do: an int32_t, and an amount_list of units.
void read_item(reader *r, const json *value, void *out);
void read_item_amounts(reader *r, const json *value, void *out);

#endif
