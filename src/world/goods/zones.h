// Zones: sets of cells of any shape, on any floors. They are kept as patches of 8 x 8 cells, a bit
// each, so the map pays nothing. Of one faction's stockpiles and growing zones, a cell has one.
#ifndef THORP_WORLD_GOODS_ZONES_H
#define THORP_WORLD_GOODS_ZONES_H

#include "thorp/goods.h"
#include "world/items.h"

enum {
    PATCH_SIDE = 8,
    HIGHEST_ZONE_PRIORITY = 1000, // and its negative the lowest
};

typedef struct zone {
    ENTITY_HEAD;
    blob patches;
    entity_id owner; // whose area it was made to be, and with whom it goes; or 0
    int32_t purpose, priority;
    int32_t cells;
} zone;

extern const mechanism zone_mechanism;
extern const char *const zone_purpose_words[];
// From a patch_key to the zones that have cells there.
extern const relation patch_zones_relation;
// `area`, one patch: what zones have there, or how they are set, has changed.
extern const topic topic_zoning_changed;

static inline bool has_zones(const world *w)
{
    return w->pools[ENTITY_ZONE].live > 0;
}

static inline zone *zone_get(const world *w, entity_id id)
{
    return entity_as(w, ENTITY_ZONE, id);
}

// These take cells and areas of the map.
static inline rect patch_around(cell at)
{
    return (rect){at.x - at.x % PATCH_SIDE, at.y - at.y % PATCH_SIDE, PATCH_SIDE, PATCH_SIDE};
}

// Bit number i stands for rect_cell(patch, i).
static inline uint64_t patch_bit(cell at)
{
    return (uint64_t)1 << (at.y % PATCH_SIDE * PATCH_SIDE + at.x % PATCH_SIDE);
}

uint64_t patch_key(cell at);
// How many patches an area touches, and each of them.
int32_t patches_over(rect area);
rect patch_over(rect area, int32_t index);

int32_t zone_patch_count(const zone *z);
rect zone_patch(const zone *z, int32_t index);
// Its cells in the patch around `at`.
uint64_t zone_patch_cells(const zone *z, cell at);

static inline bool zone_contains(const zone *z, cell at)
{
    return (zone_patch_cells(z, at) & patch_bit(at)) != 0;
}

// The least rectangle that holds all its cells within `area`. Empty if there are none.
rect zone_extent(const zone *z, rect area);

// The faction's stockpile or growing zone there, or NULL.
const zone *zone_at(const world *w, cell at, int32_t faction);
bool zone_accepts(const world *w, const zone *z, int32_t item);
// The first goods above `after` that it lists, or 0. One that lists none accepts all.
int32_t zone_next_accepted(const world *w, const zone *z, int32_t after);
void zone_set_accepted(world *w, const zone *z, name_list goods);

// It must be given cells at once. NULL when memory ran out.
zone *zone_create(world *w, int32_t purpose, int32_t faction, cell at);
void zone_set_owner(world *w, const zone *z, entity_id owner);
// Takes the cells from the faction's other zones, where they cannot be shared.
void zone_add_cells(world *w, zone *z, rect area);
// A zone goes with its last cell.
void zone_remove_cells(world *w, zone *z, rect area);
// Takes the area out of the faction's zones, other than `spared`.
void zones_clear(world *w, rect area, int32_t faction, entity_id spared, bool areas_too);
// Call when its settings have changed.
void zone_announce(world *w, const zone *z);

#endif
