// What making a rectangle solid would cut off from the town.
#ifndef THORP_TOWN_ENCLOSURE_H
#define THORP_TOWN_ENCLOSURE_H

#include "world/building.h"

enum {
    ENCLOSURE_REACH = 128, // land farther from the rectangle than this counts as all joined up
    MOST_SIDES = 2 * BUILDING_LONGEST_SIDE + 4,
};

typedef struct enclosure {
    heap *heap;
    const world *w;
    rect area, window;
    // By floor, NULL or for each cell of the window: 0, or the side that it is on. NULL if nothing
    // would be cut off.
    uint8_t **sides;
    rect cut_off;  // holds all cells that would be, or has them above or below it
    int32_t looks; // at cells
    uint8_t town_side;
    bool cramped[MOST_SIDES + 1]; // per side
} enclosure;

// Whether it has open ground on two separate sides. Otherwise it cuts nothing off.
bool enclosure_is_possible(const world *w, rect area);
// Nearly free unless the rectangle touches two separate obstacles. A pocket with no door in it
// costs in proportion to its size. Check h->failed afterwards.
enclosure enclosure_survey(const world *w, heap *h, rect area);
void enclosure_free(enclosure *e);

// Visits those listed within `margin` of what would be cut off or built on, as index_visit does.
void enclosure_visit(const enclosure *e, const channel *c, int32_t key, int32_t margin,
                     void (*visit)(void *context, entity_id id), void *context);
bool enclosure_cuts_off(const enclosure *e, cell at);
// The same, for a pocket too small to live in.
bool enclosure_confines(const enclosure *e, cell at);
// The cell beside the rectangle, on the town's side, that is nearest to `from`.
bool enclosure_refuge(const enclosure *e, cell from, cell *out);

#endif
