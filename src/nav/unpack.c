// Turns an entry of a node's tables back into legs within leaves, by finding the portal whose two
// distances add up to it. The functions call each other once for each level of the tree.
#include "nav/route.h"

// The separator's first portal in the numbering of child 0 or 1.
static int32_t cut_start(const nav_node *node, const nav_node *child, int32_t which)
{
    return child->shape.first[nav_cut_side(node, which)];
}

// The last separator portal on the way from separator portal `from` to the boundary.
static inline int32_t last_crossing(const nav_node *node, int32_t from, int32_t to,
                                    nav_child_portal end)
{
    const uint32_t *among = nav_separator_row(node, from);
    const uint32_t *rest =
        nav_boundary_row(end.child, end.portal) + cut_start(node, end.child, end.which);
    uint32_t total = nav_outward_row(node, from)[to];
    if (rest[from] == total) {
        return from;
    }
    int32_t portal = 0;
    while (among[portal] + rest[portal] != total) {
        portal++;
    }
    return portal;
}

void nav_route_outward(nav_route *route, const nav_node *node, int32_t from, int32_t to)
{
    nav_child_portal end = nav_portal_in_child(route->nav, node, to);
    int32_t crossing = last_crossing(node, from, to, end);
    nav_route_along(route, node, from, crossing);
    nav_route_across(route, end.child, cut_start(node, end.child, end.which) + crossing,
                     end.portal);
}

void nav_route_inward(nav_route *route, const nav_node *node, int32_t from, int32_t to)
{
    nav_child_portal start = nav_portal_in_child(route->nav, node, from);
    int32_t crossing = last_crossing(node, to, from, start);
    nav_route_across(route, start.child, start.portal,
                     cut_start(node, start.child, start.which) + crossing);
    nav_route_along(route, node, crossing, to);
}

// Takes one hop toward `to` inside a child, if one is on a shortest way. Returns where it ends.
static int32_t hop_within(nav_route *route, const nav_node *node, int32_t which, int32_t from,
                          int32_t to)
{
    const nav_node *child = nav_child(route->nav, node, which);
    int32_t first = cut_start(node, child, which);
    const uint32_t *hops = nav_boundary_row(child, first + from) + first;
    const uint32_t *rest = nav_separator_row(node, to);
    int32_t next = hops[to] == rest[from] ? to : 0;
    for (; next < node->shape.separator; next++) {
        if (hops[next] + rest[next] == rest[from] && next != from) {
            nav_route_across(route, child, first + from, first + next);
            return next;
        }
    }
    return from;
}

void nav_route_along(nav_route *route, const nav_node *node, int32_t from, int32_t to)
{
    for (int32_t which = 0; from != to; which ^= 1) {
        from = hop_within(route, node, which, from, to);
    }
}

void nav_route_across(nav_route *route, const nav_node *node, int32_t from, int32_t to)
{
    if (from == to) {
        return;
    }
    if (node->is_leaf) {
        nav_route_to_portal(route, node, to);
        return;
    }
    uint32_t total = nav_boundary_row(node, from)[to];
    nav_child_portal start = nav_portal_in_child(route->nav, node, from);
    nav_child_portal end = nav_portal_in_child(route->nav, node, to);
    const uint32_t *direct = nav_boundary_row(start.child, start.portal);
    int32_t first = cut_start(node, start.child, start.which);
    // Most ways cross, and need these rows one after the other.
    PREFETCH(direct + first);
    PREFETCH(nav_outward_row(node, 0) + to);
    PREFETCH(nav_boundary_row(end.child, end.portal) + cut_start(node, end.child, end.which));
    if (start.which == end.which && direct[end.portal] == total) {
        nav_route_across(route, start.child, start.portal, end.portal);
        return;
    }
    int32_t crossing = 0;
    while (direct[first + crossing] + nav_outward_row(node, crossing)[to] != total) {
        crossing++;
    }
    nav_route_across(route, start.child, start.portal, first + crossing);
    nav_route_outward(route, node, crossing, to);
}
