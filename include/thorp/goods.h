// Zones and lots, as hosts read them. The commands zone, unzone and add_bill change them.
#ifndef THORP_GOODS_H
#define THORP_GOODS_H

#include "thorp/world.h"

typedef enum thorp_zone_purpose {
    THORP_STOCKPILE = 0,
    THORP_GROWING = 1,
    THORP_AREA = 2, // to which colonists can be kept
} thorp_zone_purpose;

typedef struct thorp_zone_cell {
    thorp_id zone; // thorp_world_describe and thorp_world_explain take it
    thorp_cell at;
    int32_t purpose; // a thorp_zone_purpose
    int32_t priority;
    thorp_id owner; // for whom "allow" made this area, or 0
} thorp_zone_cell;

// Units of one item that are alike.
typedef struct thorp_lot {
    thorp_id maker; // 0 if unknown; it may have died
    int32_t item;
    int32_t count;
    int32_t material;  // in "materials", or 0
    int32_t quality;   // from 0, ordinary, to 5
    int32_t wear;      // in thousandths
    int32_t spoils_at; // a tick; 0 for never
    int32_t liquid;    // the item that each of these vessels holds, or 0
    int32_t filled;    // units of that
} thorp_lot;

// The zones' cells within `area`. Areas overlap other zones, so a cell can come more than once.
// Returns how many there are and writes the first `capacity`.
THORP_API int32_t thorp_world_zone_cells(const thorp_world *world, thorp_rect area,
                                         thorp_zone_cell *out, int32_t capacity, size_t size);
// All that a creature, building or pile holds, plain units too, by item. Returns how many lots
// there are and writes the first `capacity`.
THORP_API int32_t thorp_world_lots(const thorp_world *world, thorp_id holder, thorp_lot *out,
                                   int32_t capacity, size_t size);

#endif
