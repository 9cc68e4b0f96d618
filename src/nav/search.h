// A query in progress, and the three searches that can answer it.
// A goal's distance is the lesser of what the near search and the portal tables give. Spreading and
// climbing both give the tables' exact figure, so choosing between them affects only speed.
#ifndef THORP_NAV_SEARCH_H
#define THORP_NAV_SEARCH_H

#include "nav/route.h"

enum {
    NAV_GOAL_BATCH = 64,

    NAV_NEAR = NAV_LEAF_SIDE - 1, // goals this close get a search cell by cell
    NAV_WINDOW_REACH = 19,        // which stays this close to the start
    NAV_WINDOW_SIDE = 2 * NAV_WINDOW_REACH + 2,
    NAV_WINDOW_CELLS = NAV_WINDOW_SIDE * (NAV_WINDOW_SIDE + 1) + 1,
    NAV_BUCKETS = 512, // more than an estimate can grow by in one step

    NAV_MAX_VISITS = 256,
    NAV_VISIT_MAP_SIDE = 64,
    NAV_REMEMBERED = 32,
};

typedef struct nav_goal {
    thorp_cell cell;
    int32_t index;     // in the caller's array
    uint32_t estimate; // no way to it costs less
    const nav_node *leaf;
} nav_goal;

// The corners of a rectangle, both included.
typedef struct nav_box {
    int32_t west, north, east, south;
} nav_box;

// The near search's cells, and its queue: one doubly linked list for each estimate.
typedef struct nav_window {
    uint16_t distance[NAV_WINDOW_CELLS];
    uint8_t arrival[NAV_WINDOW_CELLS]; // the direction of the last step
    uint64_t goal_rows[NAV_WINDOW_SIDE];
    uint16_t next[NAV_WINDOW_CELLS + NAV_BUCKETS], previous[NAV_WINDOW_CELLS + NAV_BUCKETS];
    uint64_t filled[NAV_BUCKETS / 64];
} nav_window;

// A leaf that a spreading search has reached. The masks have a bit for each portal.
typedef struct nav_visit {
    const nav_node *leaf;
    uint64_t entered; // best reached from the next leaf
    uint64_t fresh;   // and not yet passed on
    uint32_t estimate;
    uint32_t distance[NAV_LEAF_PORTALS + NAV_TILE];
    uint8_t onward[NAV_LEAF_PORTALS]; // where the route that enters by a portal leaves
} nav_visit;

// The distances from one end of a query to the boundary of each node above it.
typedef struct nav_ascent {
    const nav_node *nodes[NAV_LEVELS]; // by depth
    uint32_t *distances[NAV_LEVELS];
    int32_t leaf_depth, top; // the depths from `top` to `leaf_depth` are filled in
} nav_ascent;

// A tree that a crossing search has reached.
typedef struct nav_tree_visit {
    const nav_node *root;
    int32_t tree;
    int32_t place; // in the queue, or -1
    // For each portal: the distance that the next tree offers, and the best that was passed on.
    // Once the search is over, the second holds where the route that enters by a portal leaves.
    uint32_t *entry, *distance;
} nav_tree_visit;

typedef struct nav_queued_tree {
    uint32_t estimate;
    int32_t visit;
} nav_queued_tree;

// The most that a visit's arrays can take. They lie end to end after the last visit.
static inline size_t nav_tree_arrays_size(const thorp_nav *nav)
{
    return 2 * sizeof(uint32_t) * NAV_LEAF_PORTALS << (nav->tree_shift - NAV_LEAF_SHIFT);
}

// How far a search across floors has got on one of them.
typedef struct nav_floor_reach {
    uint32_t distance[NAV_FLOOR_LANDINGS + NAV_TILE];
    uint64_t entered[NAV_FLOOR_LANDINGS / 64]; // by stairs, and not yet passed on over the floor
} nav_floor_reach;

// The distances from one cell to its floor's landings. A choice asks for the same few many times.
typedef struct nav_remembered {
    const thorp_nav *nav;
    int64_t rebuild_work; // of that grid, which any edit raises
    thorp_cell cell;
    uint32_t distance[NAV_FLOOR_LANDINGS];
} nav_remembered;

struct thorp_nav_search {
    const thorp_nav *nav;
    int64_t work;

    thorp_cell start;
    // The goals that wait, and those being searched for. All are in the start's region, and in the
    // caller's order.
    nav_goal candidates[NAV_GOAL_BATCH], goals[NAV_GOAL_BATCH];
    int32_t candidate_count, goal_count;
    uint32_t best;   // NAV_FAR until a goal is reached
    int32_t nearest; // its index
    bool wants_route;
    nav_route route;

    nav_window window;

    nav_visit *visits;
    int32_t visit_count, visit_capacity;
    uint8_t visit_map[NAV_VISIT_MAP_SIDE * NAV_VISIT_MAP_SIDE]; // stale entries are told by leaf

    nav_ascent ascents[2]; // from the start and from the goals
    bool has_climbed;      // the start's ascent belongs to this query
    uint32_t *meeting;     // a distance for each portal of one separator
    nav_row *rows;

    // For a map of several trees. Each array has room for them all.
    nav_tree_visit *tree_visits;
    int32_t tree_visit_count;
    uint32_t crossed_to;    // the length at which the last crossing for these goals ended, or 0
    int32_t *visit_of_tree; // stale entries are told by tree
    nav_queued_tree *tree_queue; // a heap

    nav_floor_reach *floors;
    nav_remembered *remembered; // NAV_REMEMBERED, by a hash of the cell
};

// Turns a search to another grid with the same size and allocator.
static inline thorp_nav_search *nav_search_aim(thorp_nav_search *search, const thorp_nav *nav)
{
    search->nav = search->route.nav = nav;
    return search;
}

// Each search improves `best`, `nearest` and the route if it can.

// A* over the cells round the start, to goals within NAV_NEAR. Returns whether no way to them is
// better.
bool nav_search_near(thorp_nav_search *search);
// A* over leaves. Returns false, having changed nothing, if it would need more than `budget`.
bool nav_search_spread(thorp_nav_search *search, int32_t budget);
// Up the tree from both ends.
void nav_search_climb(thorp_nav_search *search);

// The part of a climb that leads from tree to tree, once both ascents have reached their roots.
// If a way is shorter than *total, it lowers that and returns the portal by which it last enters
// the goal's tree; otherwise -1.
int32_t nav_cross(thorp_nav_search *search, uint32_t *total);
// The portal by which that way first leaves the start's tree.
int32_t nav_cross_retrace(thorp_nav_search *search, int32_t arrival);
// Then adds what lies between the two portals to the route.
void nav_cross_route(thorp_nav_search *search, int32_t departure);

// The distance from the nearest of `cells`, which lie in one leaf, to each landing of the floor.
// It lasts until the next query.
const uint32_t *nav_climb_to_landings(thorp_nav_search *search, const thorp_cell *cells,
                                      int32_t count);

static inline bool nav_is_better(const thorp_nav_search *search, uint32_t distance, int32_t index)
{
    return distance < search->best || (distance == search->best && index < search->nearest);
}

static inline int32_t nav_cells_apart(thorp_cell a, thorp_cell b)
{
    return max_i32(abs_i32(a.x - b.x), abs_i32(a.y - b.y));
}

static inline nav_box nav_box_at(thorp_cell cell)
{
    return (nav_box){cell.x, cell.y, cell.x, cell.y};
}

static inline nav_box nav_goal_box(const thorp_nav_search *search)
{
    nav_box box = nav_box_at(search->goals[0].cell);
    for (int32_t i = 1; i < search->goal_count; i++) {
        thorp_cell cell = search->goals[i].cell;
        box = (nav_box){min_i32(box.west, cell.x), min_i32(box.north, cell.y),
                        max_i32(box.east, cell.x), max_i32(box.south, cell.y)};
    }
    return box;
}

// No way from `cell` into `box` costs less.
static inline uint32_t nav_estimate(const thorp_nav *nav, nav_box box, thorp_cell cell)
{
    int32_t dx = max_i32(max_i32(box.west - cell.x, cell.x - box.east), 0);
    int32_t dy = max_i32(max_i32(box.north - cell.y, cell.y - box.south), 0);
    return (uint32_t)(2 * nav->cheapest * nav_open_length(dx, dy));
}

static inline uint32_t nav_widen(uint16_t distance)
{
    return distance == NAV_LEAF_FAR ? NAV_FAR : distance;
}

#endif
