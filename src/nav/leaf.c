// Fills a leaf's tables: the distance and first step from each of its cells to each portal.
// Sixteen bits are enough: a shortest way covers at most two thirds of a leaf's cells.
#include "nav/build.h"

#include <string.h>

enum {
    UNASSIGNED = UINT8_MAX,
};

static uint16_t step_cost(bool allowed, int32_t costs, int32_t weight)
{
    return (uint16_t)(allowed ? costs * weight : NAV_LEAF_FAR);
}

static void weigh_steps(const nav_node *leaf, nav_flood *f)
{
    // `beside` is the cost of the cell to the east, with nothing beyond the leaf's last column.
    uint8_t own[NAV_FLOOD_CELLS + NAV_LEAF_SPAN] = {0};
    uint8_t beside[NAV_FLOOD_CELLS + NAV_LEAF_SPAN] = {0};
    for (int32_t y = 0; y < NAV_LEAF_SPAN; y++) {
        const uint8_t *row = nav_leaf_costs(leaf) + (ptrdiff_t)y * NAV_LEAF_SPAN;
        memcpy(&own[NAV_FLOOD_MARGIN + y * NAV_LEAF_SPAN], row, NAV_LEAF_SPAN);
        memcpy(&beside[NAV_FLOOD_MARGIN + y * NAV_LEAF_SPAN], row + 1, NAV_LEAF_SIDE);
    }
    f->south_west[0] = NAV_LEAF_FAR;
    for (int32_t c = 0; c < NAV_FLOOD_CELLS - 1; c++) {
        int32_t here = own[c];
        int32_t east = beside[c];
        int32_t south = own[c + NAV_LEAF_SPAN];
        int32_t south_east = beside[c + NAV_LEAF_SPAN];
        bool open = (here != 0) & (east != 0) & (south != 0) & (south_east != 0);
        f->east[c] = step_cost((here != 0) & (east != 0), here + east, NAV_STRAIGHT);
        f->south[c] = step_cost((here != 0) & (south != 0), here + south, NAV_STRAIGHT);
        f->south_east[c] = step_cost(open, here + south_east, NAV_DIAGONAL);
        f->south_west[c + 1] = step_cost(open, east + south, NAV_DIAGONAL);
    }
}

static void seed_flood(nav_flood *f, const uint16_t *places, int32_t count)
{
    for (int32_t c = 0; c < NAV_FLOOD_CELLS; c++) {
        for (int32_t lane = 0; lane < NAV_FLOOD_PORTALS; lane++) {
            f->distance[c][lane] = NAV_LEAF_FAR;
        }
    }
    for (int32_t lane = 0; lane < count; lane++) {
        f->distance[NAV_FLOOD_MARGIN + places[lane]][lane] = 0;
    }
}

static void keep_cell_tables(const nav_node *leaf, const nav_flood *f, int32_t first, int32_t count)
{
    for (int32_t owned = 0; owned < NAV_LEAF_OWNED; owned++) {
        int32_t place = owned + owned / NAV_LEAF_SIDE;
        memcpy(nav_cell_row(leaf, owned) + first, f->distance[NAV_FLOOD_MARGIN + place],
               (size_t)count * sizeof(uint16_t));
    }
    for (int32_t lane = 0; lane < count; lane++) {
        int8_t *steps = nav_steps_toward(leaf, first + lane);
        for (int32_t place = 0; place < NAV_LEAF_CELLS; place++) {
            steps[place] = (int8_t)(f->step[NAV_FLOOD_MARGIN + place][lane] - NAV_FLOOD_MARGIN);
        }
    }
}

// Two portals can share a corner cell. They are kept 1 apart, so that retracing a way through the
// tables always makes progress.
static void keep_portal_distances(const nav_node *leaf, const nav_flood *f, int32_t first,
                                  int32_t count)
{
    int32_t portals = nav_boundary_count(leaf);
    for (int32_t from = 0; from < portals; from++) {
        const uint16_t *found = f->distance[NAV_FLOOD_MARGIN + nav_portal_places(leaf)[from]];
        for (int32_t to = first; to < first + count; to++) {
            int32_t distance = max_i32(found[to - first], from != to);
            nav_boundary_row(leaf, from)[to] =
                (uint32_t)(distance == NAV_LEAF_FAR ? NAV_FAR : distance);
        }
    }
}

static bool is_passable(const nav_node *leaf, int32_t owned)
{
    return nav_leaf_costs(leaf)[owned + owned / NAV_LEAF_SIDE] != THORP_NAV_BLOCKED;
}

// Straight steps are enough: no diagonal joins what they do not.
static void fill_pocket(const nav_node *leaf, int32_t seed, uint8_t part)
{
    uint8_t *parts = nav_cell_parts(leaf);
    uint8_t waiting[NAV_LEAF_OWNED];
    int32_t count = 0;
    parts[seed] = part;
    waiting[count++] = (uint8_t)seed;
    while (count > 0) {
        int32_t at = waiting[--count];
        int32_t x = at % NAV_LEAF_SIDE;
        int32_t around[] = {at - NAV_LEAF_SIDE, at + NAV_LEAF_SIDE, x > 0 ? at - 1 : -1,
                            x < NAV_LEAF_SIDE - 1 ? at + 1 : -1};
        for (int32_t i = 0; i < COUNT_OF(around); i++) {
            int32_t next = around[i];
            if (next >= 0 && next < NAV_LEAF_OWNED && parts[next] == UNASSIGNED &&
                is_passable(leaf, next)) {
                parts[next] = part;
                waiting[count++] = (uint8_t)next;
            }
        }
    }
}

static uint8_t first_portal_in_reach(const nav_node *leaf, int32_t owned)
{
    const uint16_t *row = nav_cell_row(leaf, owned);
    for (int32_t portal = 0; portal < nav_boundary_count(leaf); portal++) {
        if (row[portal] != NAV_LEAF_FAR) {
            return (uint8_t)portal;
        }
    }
    return UNASSIGNED;
}

static void find_cell_parts(const nav_node *leaf)
{
    uint8_t *parts = nav_cell_parts(leaf);
    memset(parts, UNASSIGNED, NAV_LEAF_OWNED);
    uint8_t pocket = NAV_MOST_PORTALS;
    for (int32_t owned = 0; owned < NAV_LEAF_OWNED; owned++) {
        if (parts[owned] != UNASSIGNED || !is_passable(leaf, owned)) {
            continue;
        }
        parts[owned] = first_portal_in_reach(leaf, owned);
        if (parts[owned] == UNASSIGNED) {
            fill_pocket(leaf, owned, pocket++);
        }
    }
    nav_pattern_of(leaf)->has_pockets = pocket != NAV_MOST_PORTALS;
}

void nav_build_leaf(const thorp_nav *nav, const nav_node *leaf, void *scratch)
{
    nav_flood *f = scratch;
    const uint16_t *places = nav_portal_places(leaf);
    int32_t portals = nav_boundary_count(leaf);
    weigh_steps(leaf, f);
    for (int32_t first = 0; first < portals; first += NAV_FLOOD_PORTALS) {
        int32_t count = min_i32(portals - first, NAV_FLOOD_PORTALS);
        seed_flood(f, places + first, count);
        nav->kernels->flood(f);
        keep_cell_tables(leaf, f, first, count);
        keep_portal_distances(leaf, f, first, count);
    }
    find_cell_parts(leaf);
}
