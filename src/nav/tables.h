// The grid, the trees over it, and the layout of each node's tables. docs/architecture.md explains
// them.
#ifndef THORP_NAV_TABLES_H
#define THORP_NAV_TABLES_H

#include "base/heap.h"
#include "base/integer.h"
#include "nav/kernels.h"
#include "thorp/nav.h"

#include <stddef.h>
#include <string.h>

enum {
    NAV_STRAIGHT = 5,
    NAV_DIAGONAL = 7,

    // A leaf owns 16 x 16 cells, and also sees the first row and column of its neighbours.
    NAV_LEAF_SHIFT = 4,
    NAV_LEAF_SIDE = 1 << NAV_LEAF_SHIFT,
    NAV_LEAF_OWNED = NAV_LEAF_SIDE * NAV_LEAF_SIDE,
    NAV_SIDE_PORTALS = (NAV_LEAF_SPAN + 1) / 2, // at most, when every other cell is blocked
    NAV_LEAF_PORTALS = 4 * NAV_SIDE_PORTALS,    // on its borders
    NAV_LEAF_LANDINGS = 64,
    NAV_FLOOR_LANDINGS = 1024,
    NAV_MOST_PORTALS = NAV_LEAF_PORTALS + NAV_LEAF_LANDINGS,
    NAV_CACHE_LINE = 64,

    // One tree covers a small map, or a floor. An edit costs by the cube of its tree's side, so a
    // larger map is cut into many.
    NAV_ONE_TREE_SIDE = 1024,
    NAV_FLOOR_SHIFT = 12, // the side of the largest floor
    NAV_LEVELS = 2 * (NAV_FLOOR_SHIFT - NAV_LEAF_SHIFT) + 1,
    // Small trees take less memory, but a long way must search more of them.
    NAV_SMALL_TREES_SIDE = 8192,
    NAV_SMALL_TREE_SHIFT = 6,
    NAV_LARGE_TREE_SHIFT = 7,
    NAV_TREE_PORTALS = NAV_LEAF_PORTALS << (NAV_LARGE_TREE_SHIFT - NAV_LEAF_SHIFT),
};

// A node numbers its boundary portals side by side, in this order, and along each side by rising
// x or y. The opposite of a side is `side ^ 1`. Landings, by which a way leaves for another floor,
// are a fifth side that no cut removes, so the root's table holds the distances among them all.
enum {
    NAV_NORTH,
    NAV_SOUTH,
    NAV_WEST,
    NAV_EAST,
    NAV_LANDINGS,
    NAV_SIDES,
};

enum {
    NAV_MARK_UP = 1,
    NAV_MARK_DOWN = 2,
    NAV_MARK_LANDING = 4,
};

// How many portals a node has, which fixes the size of its tables.
typedef struct nav_shape {
    uint16_t first[NAV_SIDES + 1]; // the number of each side's first portal, then the total
    uint16_t separator;            // portals on the line between the two children
} nav_shape;

// A node's tables. Those of a leaf follow from its costs and portals, and the others from the two
// children's, so all nodes that are alike share one pattern. It never changes once it is filled.
typedef struct nav_pattern {
    struct nav_pattern *next; // with the same hash
    uint64_t hash;
    uint64_t serial;     // never used again
    uint64_t made_of[2]; // the children's serials; 0 in a leaf
    int32_t users;
    nav_shape shape;
    uint16_t part_count; // sets of boundary portals that reach each other
    uint8_t cut;
    bool has_pockets; // passable cells of a leaf that reach no portal
    uint32_t block[]; // see the functions below
} nav_pattern;

// A rectangle of leaves. Its tables hold the lengths of ways that stay inside it.
typedef struct nav_node {
    uint32_t *block;  // its pattern's
    int32_t *regions; // of each boundary portal; NULL if they are all one part
    nav_shape shape;
    int32_t region; // of that one part
    int32_t parent; // -1 at a root
    int32_t children[2];
    uint16_t x, y; // the north-western cell
    uint8_t depth;
    uint8_t cut; // the side of the first child that the second touches
    bool is_leaf;
    bool dirty; // a cell in or beside it was set since the last commit
} nav_node;

// Each worker's room for building tables.
typedef struct nav_scratch {
    char *bytes;
    size_t size_each;
} nav_scratch;

struct thorp_nav {
    int32_t width, height;
    // Both grids point at cell (0, 0), and are blocked from the map's edge to beyond the leaves.
    uint8_t *costs, *pending;
    uint8_t *marks; // a third such grid, of NAV_MARK bits; NULL unless there are several floors
    int32_t floor_count;
    int32_t stride;
    int32_t cheapest; // the lowest cost on the map, which scales every estimate
    int32_t leaves_across, leaves_down;
    nav_node *nodes; // the leaves row by row, then the rest
    int32_t node_count;
    int32_t *leaf_regions; // of every passable cell of each leaf, or 0 if they differ
    int32_t tree_shift, trees_across, trees_down;
    int32_t *roots; // row by row
    const nav_kernels *kernels;

    int32_t cells_costing[THORP_NAV_MAX_COST + 1]; // in the pending grid
    int32_t longest_boundary[NAV_LEVELS];          // at each depth, in sides of leaves
    uint8_t *grids;
    int32_t *dirty_roots, dirty_root_count;
    uint64_t last_serial;
    nav_pattern **patterns; // by hash; as many chains as leaves
    nav_scratch scratch;
    size_t memory;        // without the scratch
    int64_t rebuild_work; // of all commits, as they estimate it; no result reads it
    thorp_allocator allocator;
    thorp_tasks tasks;
};

static inline int32_t nav_whole_tiles(int32_t count)
{
    return (count + NAV_TILE - 1) / NAV_TILE * NAV_TILE;
}

static inline void nav_fill_far(uint32_t *distances, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        distances[i] = NAV_FAR;
    }
}

static inline int32_t nav_boundary_count(const nav_node *node)
{
    return node->shape.first[NAV_SIDES];
}

static inline int32_t nav_side_count(const nav_shape *shape, int32_t side)
{
    return shape->first[side + 1] - shape->first[side];
}

static inline int32_t nav_side_of(const nav_shape *shape, int32_t portal)
{
    return (portal >= shape->first[1]) + (portal >= shape->first[2]) + (portal >= shape->first[3]) +
           (portal >= shape->first[NAV_LANDINGS]);
}

// Every block opens with the distances among the boundary portals.
static inline uint32_t *nav_boundary_row(const nav_node *node, int32_t portal)
{
    return node->block + (ptrdiff_t)portal * nav_boundary_count(node);
}

// An inner node goes on with the distances from each separator portal to the others,
static inline uint32_t *nav_separator_row(const nav_node *node, int32_t portal)
{
    return nav_boundary_row(node, nav_boundary_count(node)) +
           (ptrdiff_t)portal * node->shape.separator;
}

// and to the boundary.
static inline uint32_t *nav_outward_row(const nav_node *node, int32_t portal)
{
    return nav_separator_row(node, node->shape.separator) +
           (ptrdiff_t)portal * nav_boundary_count(node);
}

// Then comes the place of each boundary portal: among a leaf's 17 x 17 cells, and otherwise along
// its side,
static inline uint16_t *nav_portal_places(const nav_node *node)
{
    return (uint16_t *)nav_outward_row(node, node->shape.separator);
}

// and the part that it is in.
static inline uint16_t *nav_portal_parts(const nav_node *node)
{
    return nav_portal_places(node) + nav_boundary_count(node);
}

// A leaf goes on with the distances from each cell that it owns to the portals,
static inline uint16_t *nav_cell_row(const nav_node *leaf, int32_t owned)
{
    return nav_portal_places(leaf) + (ptrdiff_t)(owned + 2) * nav_boundary_count(leaf);
}

// what to add to each place to get one step nearer to a portal,
static inline int8_t *nav_steps_toward(const nav_node *leaf, int32_t portal)
{
    return (int8_t *)nav_cell_row(leaf, NAV_LEAF_OWNED) + (ptrdiff_t)portal * NAV_LEAF_CELLS;
}

// for each cell that it owns the first portal in reach, or else NAV_MOST_PORTALS plus the number of
// its closed pocket,
static inline uint8_t *nav_cell_parts(const nav_node *leaf)
{
    return (uint8_t *)nav_steps_toward(leaf, nav_boundary_count(leaf));
}

// and the cost of each place.
static inline uint8_t *nav_leaf_costs(const nav_node *leaf)
{
    return nav_cell_parts(leaf) + NAV_LEAF_OWNED;
}

// NULL before the first commit.
static inline nav_pattern *nav_pattern_of(const nav_node *node)
{
    return node->block ? (void *)((char *)node->block - offsetof(nav_pattern, block)) : NULL;
}

// The node as it would be with another pattern.
static inline nav_node nav_node_with(const nav_node *node, nav_pattern *pattern)
{
    nav_node view = *node;
    view.block = pattern->block;
    view.shape = pattern->shape;
    return view;
}

static inline int32_t nav_portal_region(const nav_node *node, int32_t portal)
{
    return node->regions ? node->regions[portal] : node->region;
}

// How far a portal lies from the start of its side.
static inline int32_t nav_portal_along(const nav_node *node, int32_t side, int32_t portal)
{
    int32_t place = nav_portal_places(node)[portal];
    return !node->is_leaf ? place : side < NAV_WEST ? place % NAV_LEAF_SPAN : place / NAV_LEAF_SPAN;
}

static inline int32_t nav_tree_count(const thorp_nav *nav)
{
    return nav->trees_across * nav->trees_down;
}

static inline int32_t nav_tree_of(const thorp_nav *nav, const nav_node *node)
{
    return (node->y >> nav->tree_shift) * nav->trees_across + (node->x >> nav->tree_shift);
}

// The tree beyond a side that has portals.
static inline int32_t nav_tree_beside(const thorp_nav *nav, int32_t tree, int32_t side)
{
    int32_t apart = side < NAV_WEST ? nav->trees_across : 1;
    return tree + (side & 1 ? apart : -apart);
}

// A floor has only tree 0.
static inline nav_node *nav_root(const thorp_nav *nav, int32_t tree)
{
    return &nav->nodes[nav->roots[tree]];
}

// A node may straddle two cache lines.
static inline void nav_fetch_node(const nav_node *node)
{
    PREFETCH(node);
    PREFETCH(&node->dirty);
}

// The side of child 0 or 1 that lies on the separator.
static inline int32_t nav_cut_side(const nav_node *parent, int32_t which)
{
    return parent->cut ^ which;
}

static inline const nav_node *nav_child(const thorp_nav *nav, const nav_node *parent, int32_t which)
{
    return &nav->nodes[parent->children[which]];
}

// The parent's number for the first portal on one of a child's three outer sides.
static inline int32_t nav_side_in_parent(const nav_node *parent, const nav_node *child,
                                         int32_t which, int32_t side)
{
    return which == 0 ? parent->shape.first[side]
                      : parent->shape.first[side + 1] - nav_side_count(&child->shape, side);
}

// Copies a value for each of a child's outer portals to its place in the parent's numbering.
static inline void nav_copy_to_parent(const nav_node *parent, const nav_node *child, int32_t which,
                                      const uint32_t *from, uint32_t *to)
{
    for (int32_t side = 0; side < NAV_SIDES; side++) {
        if (side != nav_cut_side(parent, which)) {
            memcpy(to + nav_side_in_parent(parent, child, which, side),
                   from + child->shape.first[side],
                   (size_t)nav_side_count(&child->shape, side) * sizeof *to);
        }
    }
}

// A boundary portal of a node, as the child that holds it knows it.
typedef struct nav_child_portal {
    const nav_node *child;
    int32_t which, portal;
} nav_child_portal;

static inline nav_child_portal nav_portal_in_child(const thorp_nav *nav, const nav_node *parent,
                                                   int32_t portal)
{
    const nav_node *first = nav_child(nav, parent, 0);
    int32_t side = nav_side_of(&parent->shape, portal);
    int32_t along = portal - parent->shape.first[side];
    int32_t in_first = side == parent->cut ? 0 : nav_side_count(&first->shape, side);
    int32_t which = along >= in_first;
    const nav_node *child = nav_child(nav, parent, which);
    return (nav_child_portal){child, which, child->shape.first[side] + along - which * in_first};
}

static inline bool nav_contains(const thorp_nav *nav, thorp_cell cell)
{
    return cell.x >= 0 && cell.x < nav->width && cell.y >= 0 && cell.y < nav->height;
}

static inline ptrdiff_t nav_offset(const thorp_nav *nav, int32_t x, int32_t y)
{
    return (ptrdiff_t)y * nav->stride + x;
}

static inline int32_t nav_leaf_number(const thorp_nav *nav, thorp_cell cell)
{
    return (cell.y >> NAV_LEAF_SHIFT) * nav->leaves_across + (cell.x >> NAV_LEAF_SHIFT);
}

static inline const nav_node *nav_leaf_at(const thorp_nav *nav, thorp_cell cell)
{
    return &nav->nodes[nav_leaf_number(nav, cell)];
}

// A cell's number among those that its leaf owns.
static inline int32_t nav_owned_index(thorp_cell cell)
{
    return (cell.y & (NAV_LEAF_SIDE - 1)) * NAV_LEAF_SIDE + (cell.x & (NAV_LEAF_SIDE - 1));
}

static inline thorp_cell nav_portal_cell(const nav_node *leaf, int32_t portal)
{
    int32_t place = nav_portal_places(leaf)[portal];
    return (thorp_cell){leaf->x + place % NAV_LEAF_SPAN, leaf->y + place / NAV_LEAF_SPAN};
}

// The leaf that holds a boundary portal of a node, and its number there.
static inline nav_child_portal nav_portal_in_leaf(const thorp_nav *nav, const nav_node *node,
                                                  int32_t portal)
{
    nav_child_portal inside = {node, 0, portal};
    while (!inside.child->is_leaf) {
        inside = nav_portal_in_child(nav, inside.child, inside.portal);
    }
    return inside;
}

// The cells of one grid, with its margins.
static inline int32_t nav_grid_size(const thorp_nav *nav)
{
    return nav->stride * (nav->leaves_down * NAV_LEAF_SIDE + 3);
}

// The number of every region that stays within one tree is below this.
static inline int32_t nav_region_limit(const thorp_nav *nav)
{
    return 2 * nav_grid_size(nav);
}

// The sum of the two costs that a step from `from` joins, or 0 if the step is not allowed.
static inline int32_t nav_step_costs(const uint8_t *from, int32_t stride, int32_t dx, int32_t dy)
{
    ptrdiff_t down = (ptrdiff_t)dy * stride;
    return from[down + dx] && from[dx] && from[down] ? from[0] + from[down + dx] : 0;
}

#endif
