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

// The pattern for a leaf's pending costs; NULL when memory ran out. A new one has only its portals
// filled in, and one user.
nav_pattern *nav_pattern_take(thorp_nav *nav, heap *h, const nav_node *leaf);
void nav_pattern_release(thorp_nav *nav, heap *h, nav_pattern *pattern);

// Both builders fill the tables of a node that already has its new shape and block. `before` is its
// old boundary table, which may be in that same block, or NULL if that had another shape. They
// return whether the boundary table changed.
bool nav_build_leaf(const thorp_nav *nav, nav_node *leaf, const uint32_t *before, void *scratch,
                    bool with_pattern);
// Shares large products among `tasks`, unless that is NULL.
bool nav_merge(const thorp_nav *nav, const nav_node *node, const uint32_t *before, void *scratch,
               const thorp_tasks *tasks);

size_t nav_merge_scratch_size(const nav_shape *shape);

// Renames the regions wherever the dirty nodes affect them.
void nav_name_regions(thorp_nav *nav);

#endif
