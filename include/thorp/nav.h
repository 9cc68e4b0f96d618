// Path finding on a weighted grid that keeps changing. It can be used without the rest of Thorp.
//
// A cell costs 1 to 16, or is blocked. A step between cells a and b costs (a + b) x 5 straight and
// (a + b) x 7 diagonally, and never cuts a blocked corner. Every answer depends on the committed
// cell costs alone: not on the order of edits, earlier queries, the CPU or the thread count.
#ifndef THORP_NAV_H
#define THORP_NAV_H

#include "thorp/base.h"

enum {
    THORP_NAV_BLOCKED = 0,
    THORP_NAV_MAX_COST = 16,
    THORP_NAV_MAX_SIDE = 4096,
    THORP_NAV_NO_PATH = -1,
};

typedef struct thorp_nav thorp_nav;

// Working memory for queries. Each thread that queries needs its own. Queries never allocate.
typedef struct thorp_nav_search thorp_nav_search;

typedef struct thorp_nav_def {
    uint32_t size; // sizeof(thorp_nav_def)
    int32_t width, height;
    const uint8_t *costs; // width x height, row by row; copied
    thorp_allocator allocator;
    thorp_tasks tasks;
} thorp_nav_def;

THORP_API thorp_result thorp_nav_create(const thorp_nav_def *def, thorp_nav **out,
                                        thorp_error *error);
THORP_API void thorp_nav_destroy(thorp_nav *nav);

// Notes a new cost for a rectangle. Queries see it after the next commit.
THORP_API thorp_result thorp_nav_set(thorp_nav *nav, thorp_rect rect, int32_t cost,
                                     thorp_error *error);
// Brings regions and tables up to date. Nearly free when nothing was set.
THORP_API thorp_result thorp_nav_commit(thorp_nav *nav, thorp_error *error);

// Equal for two cells exactly when a path joins them; 0 for a blocked cell or one off the map.
// Compare the numbers only: they may differ between two grids with the same costs.
THORP_API int32_t thorp_nav_region(const thorp_nav *nav, thorp_cell cell);

THORP_API thorp_result thorp_nav_search_create(const thorp_nav *nav, thorp_nav_search **out,
                                               thorp_error *error);
THORP_API void thorp_nav_search_destroy(thorp_nav_search *search);

// The cost of the way to the nearest of `goals`, or THORP_NAV_NO_PATH. `nearest`, unless NULL,
// receives that goal's index; of equally near goals the first wins.
THORP_API int32_t thorp_nav_distance(thorp_nav_search *search, thorp_cell start,
                                     const thorp_cell *goals, int32_t goal_count, int32_t *nearest);

// The way to the nearest of `goals`. Returns how many cells it has, start and goal included, or 0
// if there is none, and writes the first `capacity` of them.
THORP_API int32_t thorp_nav_route(thorp_nav_search *search, thorp_cell start,
                                  const thorp_cell *goals, int32_t goal_count, thorp_cell *cells,
                                  int32_t capacity);

#endif
