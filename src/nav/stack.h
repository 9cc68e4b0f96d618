// Paths over floors: a grid for each floor that has been opened, joined at their landings. Cells
// carry their floor, as in base/cell.h. Like a grid's, every answer depends on the committed cells
// alone.
#ifndef THORP_NAV_STACK_H
#define THORP_NAV_STACK_H

#include "base/cell.h"
#include "nav/tables.h"

enum {
    NAV_UP,
    NAV_DOWN,
};

typedef struct nav_landing {
    cell at; // within its floor
    int32_t cost;
    int32_t region;    // of its floor's grid
    int32_t beyond[2]; // the landing that it leads to, above and below, or -1
} nav_landing;

// A region of one floor that has landings, and the region of the stack that it is part of.
typedef struct nav_part {
    int32_t region, whole;
} nav_part;

typedef struct nav_floor {
    thorp_nav *nav; // NULL while nothing on it has been passable; never on the surface
    VECTOR(nav_landing) landings; // as its root numbers them
    VECTOR(nav_part) parts;       // by rising region
} nav_floor;

typedef struct nav_stack {
    thorp_nav_def def; // without costs
    heap heap;
    int32_t floor_count;
    int32_t cheapest;
    uint64_t edited, relinked; // floors, since the last commit
    uint64_t edition;          // counts edits and commits
    nav_floor floors[];
} nav_stack;

// `def->costs` holds every floor, one after another. NULL when memory ran out.
nav_stack *nav_stack_create(const thorp_nav_def *def, int32_t floor_count);
void nav_stack_destroy(nav_stack *stack);

// `leads` is NAV_MARK_UP and NAV_MARK_DOWN. One cell joins the one beneath it where both lead to
// each other. At most NAV_LEAF_LANDINGS cells of a leaf, and NAV_FLOOR_LANDINGS of a floor, may
// lead anywhere at a commit. Both return false when memory ran out.
bool nav_stack_set(nav_stack *stack, cell at, int32_t cost, int32_t leads);
bool nav_stack_commit(nav_stack *stack);

// The steps spent on building tables, judged by their sizes.
int64_t nav_stack_rebuild_work(const nav_stack *stack);

int32_t nav_stack_region_below(const nav_stack *stack, cell at);

// As thorp_nav_region.
static inline int32_t nav_stack_region(const nav_stack *stack, cell at)
{
    return !stack                    ? 0
           : stack->floor_count == 1 ? thorp_nav_region(stack->floors[0].nav, at)
                                     : nav_stack_region_below(stack, at);
}

// As thorp_nav_distance and thorp_nav_route, with a search that was made for any stack's surface of
// this size. A way that is nearly straight is not compared with those through other floors.
int32_t nav_stack_distance(const nav_stack *stack, thorp_nav_search *search, cell start,
                           const cell *goals, int32_t goal_count, int32_t *nearest);
int32_t nav_stack_route(const nav_stack *stack, thorp_nav_search *search, cell start,
                        const cell *goals, int32_t goal_count, cell *cells, int32_t capacity);

typedef struct nav_exit {
    cell at; // within its floor
    int32_t cost;
} nav_exit;

// Writes the nearest `most` landings on the floor of a passable cell, in order. Returns how many.
int32_t nav_stack_exits(const nav_stack *stack, thorp_nav_search *search, cell from,
                        nav_exit *exits, int32_t most);

// Exact A* that also takes every flight of stairs. thorp_nav_exact_destroy frees it.
thorp_nav_exact *nav_stack_exact_create(const nav_stack *stack);
// The cost of a cheapest way. THORP_NAV_NO_PATH if there is none, or with `*failed` set.
// From the same start on an unchanged stack, it goes on with the last search.
int64_t nav_stack_exact_cost(thorp_nav_exact *exact, cell start, cell goal, bool *failed);

// Whether a step leads from this cell of a floor to the one beneath it, as of the last edit.
static inline bool nav_stack_descends(const nav_stack *stack, int32_t floor, cell at)
{
    const thorp_nav *upper = floor >= 0 ? stack->floors[floor].nav : NULL;
    const thorp_nav *lower = floor + 1 < stack->floor_count ? stack->floors[floor + 1].nav : NULL;
    return upper && lower && upper->marks[nav_offset(upper, at.x, at.y)] & NAV_MARK_DOWN &&
           lower->marks[nav_offset(lower, at.x, at.y)] & NAV_MARK_UP;
}

#endif
