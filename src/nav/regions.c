// Regions, read off the distance tables from each root down. A region within one tree is named
// after its first portal on the highest separator that it touches, and any other after its first
// tree, so most edits rename nothing.
#include "nav/build.h"

static int32_t name_after_portal(const thorp_nav *nav, const nav_node *node, int32_t portal)
{
    nav_child_portal inside = nav_portal_in_leaf(nav, node, portal);
    thorp_cell cell = nav_portal_cell(inside.child, inside.portal);
    return (int32_t)nav_offset(nav, cell.x, cell.y) + 1;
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

void nav_find_parts(const nav_node *node)
{
    uint16_t *parts = nav_portal_parts(node);
    uint16_t count = 0;
    for (int32_t portal = 0; portal < nav_boundary_count(node); portal++) {
        int32_t earlier = first_in_reach(nav_boundary_row(node, portal), portal);
        parts[portal] = earlier < portal ? parts[earlier] : count++;
    }
    nav_pattern_of(node)->part_count = count;
}

// Returns whether the name is new. Portal 0 stands for all those of a node that is one part.
static bool name_portal(nav_node *node, int32_t portal, int32_t name)
{
    int32_t *named = node->regions ? &node->regions[portal] : &node->region;
    bool is_new = *named != name;
    *named = name;
    return is_new;
}

static int32_t portals_to_name(const nav_node *node)
{
    return node->regions ? nav_boundary_count(node) : min_i32(nav_boundary_count(node), 1);
}

// `named` holds the regions of the separator's earlier portals.
static int32_t separator_region(const thorp_nav *nav, const nav_node *node, int32_t portal,
                                const int32_t *named)
{
    int32_t earlier = first_in_reach(nav_separator_row(node, portal), portal);
    if (earlier < portal) {
        return named[earlier];
    }
    int32_t way_out = first_in_reach(nav_outward_row(node, portal), nav_boundary_count(node));
    if (way_out < nav_boundary_count(node)) {
        return nav_portal_region(node, way_out);
    }
    const nav_node *child = nav_child(nav, node, 0);
    return name_after_portal(nav, child, child->shape.first[node->cut] + portal);
}

// Returns whether the child must pass its regions on.
static bool hand_down(const nav_node *node, nav_node *child, int32_t which,
                      const int32_t *separator)
{
    bool changed = child->dirty;
    for (int32_t portal = 0, count = portals_to_name(child); portal < count; portal++) {
        int32_t side = nav_side_of(&child->shape, portal);
        int32_t along = portal - child->shape.first[side];
        changed |= name_portal(
            child, portal,
            side == nav_cut_side(node, which)
                ? separator[along]
                : nav_portal_region(node, nav_side_in_parent(node, child, which, side) + along));
    }
    return changed;
}

static int32_t only_region(const nav_node *leaf)
{
    if (nav_pattern_of(leaf)->has_pockets || nav_boundary_count(leaf) == 0) {
        return 0;
    }
    for (int32_t portal = 1; portal < portals_to_name(leaf); portal++) {
        if (leaf->regions[portal] != leaf->regions[0]) {
            return 0;
        }
    }
    return nav_portal_region(leaf, 0);
}

// The boundary of a tree that is alone is the landings.
static void name_landings(const thorp_nav *nav, nav_node *root)
{
    for (int32_t portal = 0; portal < portals_to_name(root); portal++) {
        int32_t earlier = first_in_reach(nav_boundary_row(root, portal), portal);
        name_portal(root, portal,
                    earlier < portal ? nav_portal_region(root, earlier)
                                     : name_after_portal(nav, root, portal));
    }
}

static void name_beneath(thorp_nav *nav, nav_node *root, int32_t *separator)
{
    nav_node *waiting[NAV_LEVELS + 1] = {root};
    for (int32_t count = 1; count > 0;) {
        const nav_node *node = waiting[--count];
        if (node->is_leaf) {
            nav->leaf_regions[node - nav->nodes] = only_region(node);
            continue;
        }
        for (int32_t portal = 0; portal < node->shape.separator; portal++) {
            separator[portal] = separator_region(nav, node, portal, separator);
        }
        for (int32_t which = 0; which < 2; which++) {
            nav_node *child = &nav->nodes[node->children[which]];
            if (hand_down(node, child, which, separator)) {
                waiting[count++] = child;
            }
        }
    }
}

void nav_name_regions(thorp_nav *nav, nav_node *root)
{
    if (nav_tree_count(nav) == 1) {
        name_landings(nav, root);
    }
    name_beneath(nav, root, (void *)nav->scratch.bytes);
}

// The parts of all roots are numbered in a row. Each leads to an earlier one of its region.
typedef struct joints {
    const thorp_nav *nav;
    int32_t *first_part; // of each tree
    int32_t *leads_to;
} joints;

static int32_t part_of(const joints *j, int32_t tree, int32_t portal)
{
    const nav_node *root = nav_root(j->nav, tree);
    return j->first_part[tree] + (root->regions ? nav_portal_parts(root)[portal] : 0);
}

static int32_t first_joined_to(const joints *j, int32_t part)
{
    while (j->leads_to[part] != part) {
        part = j->leads_to[part] = j->leads_to[j->leads_to[part]];
    }
    return part;
}

static void join_side(const joints *j, int32_t tree, int32_t side)
{
    const nav_node *root = nav_root(j->nav, tree);
    int32_t other = nav_tree_beside(j->nav, tree, side);
    for (int32_t along = 0; along < nav_side_count(&root->shape, side); along++) {
        const nav_node *beside = nav_root(j->nav, other);
        int32_t a = first_joined_to(j, part_of(j, tree, root->shape.first[side] + along));
        int32_t b = first_joined_to(j, part_of(j, other, beside->shape.first[side ^ 1] + along));
        j->leads_to[max_i32(a, b)] = min_i32(a, b);
        if (!root->regions && !beside->regions) {
            return;
        }
    }
}

void nav_join_trees(thorp_nav *nav, int32_t *links)
{
    joints j = {nav, links, links + nav_tree_count(nav)};
    for (int32_t tree = 0, parts = 0; tree < nav_tree_count(nav); tree++) {
        j.first_part[tree] = parts;
        for (int32_t left = nav_pattern_of(nav_root(nav, tree))->part_count; left > 0; left--) {
            j.leads_to[parts] = parts;
            parts++;
        }
        join_side(&j, tree, NAV_NORTH);
        join_side(&j, tree, NAV_WEST);
    }
    // Each part now leads to itself, or to one that has its name already.
    int32_t separator[NAV_TREE_PORTALS];
    for (int32_t tree = 0; tree < nav_tree_count(nav); tree++) {
        nav_node *root = nav_root(nav, tree);
        for (int32_t own = 0; own < nav_pattern_of(root)->part_count; own++) {
            int32_t part = j.first_part[tree] + own;
            j.leads_to[part] = j.leads_to[part] == part
                                   ? nav_region_limit(nav) + tree * NAV_TREE_PORTALS + own
                                   : j.leads_to[j.leads_to[part]];
        }
        bool is_renamed = false;
        for (int32_t portal = 0; portal < portals_to_name(root); portal++) {
            is_renamed |= name_portal(root, portal, j.leads_to[part_of(&j, tree, portal)]);
        }
        if (is_renamed && !root->dirty) {
            name_beneath(nav, root, separator);
        }
    }
}

int32_t thorp_nav_region(const thorp_nav *nav, thorp_cell cell)
{
    if (!nav || !nav_contains(nav, cell) || !nav->costs[nav_offset(nav, cell.x, cell.y)]) {
        return 0;
    }
    int32_t number = nav_leaf_number(nav, cell);
    if (nav->leaf_regions[number] != 0) {
        return nav->leaf_regions[number];
    }
    const nav_node *leaf = &nav->nodes[number];
    int32_t part = nav_cell_parts(leaf)[nav_owned_index(cell)];
    // A pocket is above every name that a cell gives.
    return part < NAV_MOST_PORTALS ? nav_portal_region(leaf, part)
                                   : nav_grid_size(nav) + number * NAV_LEAF_OWNED + part;
}
