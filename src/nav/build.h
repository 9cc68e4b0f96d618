// The steps of a commit: placing portals, filling a leaf, merging two children, naming regions.
#ifndef THORP_NAV_BUILD_H
#define THORP_NAV_BUILD_H

#include "nav/tables.h"

enum {
    // The least work that is worth waking a thread for, in sums of two distances.
    NAV_WORK_PER_TASK = 1 << 21,
};

// thorp_nav_create for one of `floor_count` floors. With no costs, all is blocked.
thorp_result nav_create_floor(const thorp_nav_def *def, int32_t floor_count, thorp_nav **out,
                              thorp_error *error);
// The next commit rebuilds what depends on this cell.
void nav_mark_dirty(thorp_nav *nav, int32_t x, int32_t y);

// Chooses a leaf's portals by the pending costs. `places` has room for NAV_MOST_PORTALS.
nav_shape nav_place_portals(const thorp_nav *nav, const nav_node *leaf, uint16_t *places);

// The pattern for a leaf's pending costs, or for an inner node with these children; NULL when
// memory ran out. A new one has one user, and is still to be filled.
nav_pattern *nav_pattern_for_leaf(thorp_nav *nav, heap *h, const nav_node *leaf);
nav_pattern *nav_pattern_for_pair(thorp_nav *nav, heap *h, const nav_node *node,
                                  const nav_node children[2]);
void nav_pattern_release(thorp_nav *nav, heap *h, nav_pattern *pattern);

// Both fill the pattern of a node that is not yet in its tree.
void nav_build_leaf(const thorp_nav *nav, const nav_node *leaf, void *scratch);
// Shares large products among `tasks`, unless that is NULL.
void nav_merge(const thorp_nav *nav, const nav_node *node, const nav_node children[2],
               void *scratch, const thorp_tasks *tasks);
// The last step of either.
void nav_find_parts(const nav_node *node);

size_t nav_merge_scratch_size(const nav_shape *shape);

// Renames the regions within a tree, wherever its dirty nodes affect them.
void nav_name_regions(thorp_nav *nav, nav_node *root);
// Names anew the regions that cross from tree to tree. `links` has room for a number per tree, and
// one for each part of every root.
void nav_join_trees(thorp_nav *nav, int32_t *links);

#endif
