// Writes a route from start to goal, a leg at a time, and smooths it where the legs join.
#ifndef THORP_NAV_ROUTE_H
#define THORP_NAV_ROUTE_H

#include "nav/tables.h"

enum {
    NAV_ROUTE_TAIL = 1024,
    NAV_ROUTE_LEGS = 16,
};

typedef struct nav_leg {
    const nav_node *leaf;
    int32_t portal; // where it ends
} nav_leg;

// Only the tail can still change, so a route of any length needs no more room than this.
typedef struct nav_route {
    const thorp_nav *nav;
    thorp_cell *cells;
    int32_t capacity;
    int32_t count; // without the tail
    int32_t tail_count, leg_count;
    nav_leg legs[NAV_ROUTE_LEGS]; // wait here while their steps are fetched from memory
    thorp_cell tail[NAV_ROUTE_TAIL];
} nav_route;

// Forgets any earlier route.
void nav_route_begin(nav_route *route, thorp_cell start);
// From the route's last cell, which is in `leaf`, to one of its portals.
void nav_route_to_portal(nav_route *route, const nav_node *leaf, int32_t portal);
// From that portal to a cell of `leaf`, where the route ends.
void nav_route_end(nav_route *route, const nav_node *leaf, int32_t portal, thorp_cell goal);

// Between two portals on a node's boundary, and on its separator.
void nav_route_across(nav_route *route, const nav_node *node, int32_t from, int32_t to);
void nav_route_along(nav_route *route, const nav_node *node, int32_t from, int32_t to);
// From a separator portal to a boundary portal, and the other way round.
void nav_route_outward(nav_route *route, const nav_node *node, int32_t from, int32_t to);
void nav_route_inward(nav_route *route, const nav_node *node, int32_t from, int32_t to);

// The length of a way across open ground, in step weights, for dx, dy >= 0.
static inline int32_t nav_open_length(int32_t dx, int32_t dy)
{
    return NAV_STRAIGHT * max_i32(dx, dy) + (NAV_DIAGONAL - NAV_STRAIGHT) * min_i32(dx, dy);
}

#endif
