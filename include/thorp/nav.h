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
    THORP_NAV_MAX_SIDE = 16384,
    THORP_NAV_NO_PATH = -1,
};

typedef struct thorp_nav thorp_nav;

// Working memory for queries. Each thread that queries needs its own. Queries never allocate.
typedef struct thorp_nav_search thorp_nav_search;

// Working memory for exact A*: 12 bytes a cell, and a queue that grows.
typedef struct thorp_nav_exact thorp_nav_exact;

// Start from thorp_nav_def_init.
typedef struct thorp_nav_def {
    uint32_t size;
    int32_t width, height;
    const uint8_t *costs; // width x height, row by row; copied
    thorp_allocator allocator;
    thorp_tasks tasks; // used while creating and committing
    int32_t portable;  // nonzero avoids wide vector instructions; the answers are the same
} thorp_nav_def;

// `size` is sizeof *def.
THORP_API void thorp_nav_def_init(thorp_nav_def *def, size_t size);
THORP_API thorp_result thorp_nav_create(const thorp_nav_def *def, thorp_nav **out,
                                        thorp_error *error);
THORP_API void thorp_nav_destroy(thorp_nav *nav);

// Notes a new cost for a rectangle, which must lie on the map. Queries see it after the next
// commit.
THORP_API thorp_result thorp_nav_set(thorp_nav *nav, thorp_rect rect, int32_t cost,
                                     thorp_error *error);
// Brings regions and tables up to date. Nearly free when nothing was set. No query may run
// meanwhile. If memory runs out, queries keep their old answers and the edits wait for another try.
THORP_API thorp_result thorp_nav_commit(thorp_nav *nav, thorp_error *error);

// The committed cost of a cell; THORP_NAV_BLOCKED off the map.
THORP_API int32_t thorp_nav_cost(const thorp_nav *nav, thorp_cell cell);
// The bytes that the grid and its tables hold.
THORP_API size_t thorp_nav_memory(const thorp_nav *nav);

// Equal for two cells exactly when a path joins them; 0 for a blocked cell or one off the map.
// Compare the numbers only: they may differ between two grids with the same costs.
THORP_API int32_t thorp_nav_region(const thorp_nav *nav, thorp_cell cell);

// A search stays valid across commits. Destroy it before its grid.
THORP_API thorp_result thorp_nav_search_create(const thorp_nav *nav, thorp_nav_search **out,
                                               thorp_error *error);
THORP_API void thorp_nav_search_destroy(thorp_nav_search *search);

// The cost of the way to the nearest of `goals`, or THORP_NAV_NO_PATH. `nearest`, unless NULL,
// receives that goal's index; of equally near goals the first wins. Goals that are blocked, off the
// map or out of reach are passed over. The cost is never below the exact one, and usually within a
// few percent of it. A way that costs INT32_MAX or more, which takes 13 million cells, is none.
THORP_API int32_t thorp_nav_distance(thorp_nav_search *search, thorp_cell start,
                                     const thorp_cell *goals, int32_t goal_count, int32_t *nearest);

// The way to the nearest of `goals`. Returns how many cells it has, start and goal included, or 0
// if there is none, and writes the first `capacity` of them. It ends on the goal that
// thorp_nav_distance names and, being smoothed, costs no more than that says.
THORP_API int32_t thorp_nav_route(thorp_nav_search *search, thorp_cell start,
                                  const thorp_cell *goals, int32_t goal_count, thorp_cell *cells,
                                  int32_t capacity);

// How many table and grid cells this search's queries have read so far. The count is the same on
// every machine, so a test can guard speed with it.
THORP_API int64_t thorp_nav_search_work(const thorp_nav_search *search);

// What walking `cells` costs now, or THORP_NAV_NO_PATH if there are none or a step is not allowed.
THORP_API int64_t thorp_nav_route_cost(const thorp_nav *nav, const thorp_cell *cells,
                                       int32_t count);

// Exact A*, where a step costs (a + b) x `straight` or x `diagonal`; 5 and 7 match the other
// queries. `diagonal` must be from `straight` to twice that. Destroy it before its grid.
THORP_API thorp_result thorp_nav_exact_create(const thorp_nav *nav, int32_t straight,
                                              int32_t diagonal, thorp_nav_exact **out,
                                              thorp_error *error);
THORP_API void thorp_nav_exact_destroy(thorp_nav_exact *exact);

// A cheapest way. `count` receives how many cells it has, or 0 if there is none; the first
// `capacity` of them are written.
THORP_API thorp_result thorp_nav_exact_route(thorp_nav_exact *exact, thorp_cell start,
                                             thorp_cell goal, thorp_cell *cells, int32_t capacity,
                                             int32_t *count, thorp_error *error);

#endif
