// Regions, read off the distance tables from the root down. A region is named after its first
// portal on the highest separator that it touches, so most edits rename nothing.
#include "nav/build.h"

static uint32_t name_after_portal(const thorp_nav *nav, const nav_node *node, int32_t portal)
{
    nav_child_portal inside = nav_portal_in_leaf(nav, node, portal);
    thorp_cell cell = nav_portal_cell(inside.child, inside.portal);
    return (uint32_t)nav_offset(nav, cell.x, cell.y) + 1;
}

// `count` if there is none.
static int32_t first_in_reach(const uint32_t *distances, int32_t count)
{
    int32_t portal = 0;
    while (portal < count && distances[portal] == NAV_FAR) {
        portal++;
    }
    return portal;
}

// `named` holds the regions of the separator's earlier portals.
static uint32_t separator_region(const thorp_nav *nav, const nav_node *node, int32_t portal,
                                 const uint32_t *named)
{
    int32_t earlier = first_in_reach(nav_separator_row(node, portal), portal);
    if (earlier < portal) {
        return named[earlier];
    }
    int32_t way_out = first_in_reach(nav_outward_row(node, portal), nav_boundary_count(node));
    if (way_out < nav_boundary_count(node)) {
        return nav_portal_regions(node)[way_out];
    }
    const nav_node *child = nav_child(nav, node, 0);
    return name_after_portal(nav, child, child->shape.first[node->cut] + portal);
}

// Returns whether the child must pass its regions on. Those of a dirty child may be unset.
static bool hand_down(const nav_node *node, const nav_node *child, int32_t which,
                      const uint32_t *separator)
{
    bool changed = child->dirty;
    for (int32_t side = 0; side < NAV_SIDES; side++) {
        const uint32_t *from =
            side == nav_cut_side(node, which)
                ? separator
                : nav_portal_regions(node) + nav_side_in_parent(node, child, which, side);
        uint32_t *to = nav_portal_regions(child) + child->shape.first[side];
        size_t size = (size_t)nav_side_count(&child->shape, side) * sizeof *to;
        changed = changed || memcmp(to, from, size) != 0;
        memcpy(to, from, size);
    }
    return changed;
}

static int32_t only_region(const nav_node *leaf)
{
    const uint32_t *regions = nav_portal_regions(leaf);
    if (leaf->pattern->has_pockets || nav_boundary_count(leaf) == 0) {
        return 0;
    }
    for (int32_t portal = 1; portal < nav_boundary_count(leaf); portal++) {
        if (regions[portal] != regions[0]) {
            return 0;
        }
    }
    return (int32_t)regions[0];
}

// The root's boundary is the landings.
static void name_landings(const thorp_nav *nav, const nav_node *root)
{
    uint32_t *named = nav_portal_regions(root);
    for (int32_t portal = 0; portal < nav_boundary_count(root); portal++) {
        int32_t earlier = first_in_reach(nav_boundary_row(root, portal), portal);
        named[portal] = earlier < portal ? named[earlier] : name_after_portal(nav, root, portal);
    }
}

void nav_name_regions(thorp_nav *nav)
{
    name_landings(nav, &nav->nodes[nav->root]);
    uint32_t *separator = (uint32_t *)nav->scratch.bytes;
    int32_t waiting[NAV_LEVELS + 1];
    int32_t count = 0;
    waiting[count++] = nav->root;
    while (count > 0) {
        nav_node *node = &nav->nodes[waiting[--count]];
        if (node->is_leaf) {
            node->region = only_region(node);
            continue;
        }
        for (int32_t portal = 0; portal < node->shape.separator; portal++) {
            separator[portal] = separator_region(nav, node, portal, separator);
        }
        for (int32_t which = 0; which < 2; which++) {
            if (hand_down(node, nav_child(nav, node, which), which, separator)) {
                waiting[count++] = node->children[which];
            }
        }
    }
}

int32_t thorp_nav_region(const thorp_nav *nav, thorp_cell cell)
{
    if (!nav || !nav_contains(nav, cell) || !nav->costs[nav_offset(nav, cell.x, cell.y)]) {
        return 0;
    }
    const nav_node *leaf = nav_leaf_at(nav, cell);
    if (leaf->region != 0) {
        return leaf->region;
    }
    int32_t part = nav_cell_parts(leaf)[nav_owned_index(cell)];
    if (part < NAV_MOST_PORTALS) {
        return (int32_t)nav_portal_regions(leaf)[part];
    }
    // Above every name that a cell gives.
    return nav_grid_size(nav) + (int32_t)(leaf - nav->nodes) * NAV_LEAF_OWNED + part;
}
