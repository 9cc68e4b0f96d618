// Portals: the few cells of a leaf's border through which the tables let a way pass.
// Every run of a border that can be crossed gets at least one, so no connection is lost.
#include "nav/build.h"

enum {
    LONGEST_PIECE = 6,
    BLOCKED_PENALTY = THORP_NAV_MAX_COST + 1,
};

typedef struct border {
    const uint8_t *costs; // of its first cell
    ptrdiff_t along, across;
} border;

static int32_t cost_or_penalty(uint8_t cost)
{
    return cost == THORP_NAV_BLOCKED ? BLOCKED_PENALTY : cost;
}

// The cell of a piece where crossing is cheapest, so that roads and doorways get the portals; of
// equal ones, that nearest the middle.
static int32_t best_crossing(const border *b, int32_t from, int32_t to)
{
    int32_t best = from;
    int32_t lowest = INT32_MAX;
    for (int32_t i = from; i < to; i++) {
        const uint8_t *cell = b->costs + i * b->along;
        int32_t crossing =
            cost_or_penalty(cell[-b->across]) + 2 * cell[0] + cost_or_penalty(cell[b->across]);
        int32_t score = crossing * LONGEST_PIECE + abs_i32(2 * i - (from + to - 1));
        if (score < lowest) {
            lowest = score;
            best = i;
        }
    }
    return best;
}

// The leaf after a border owns its cells, so a run needs no portal if the leaf before cannot step
// onto it. A run with a corner also joins the two leaves beyond that.
static bool needs_portals(const border *b, int32_t from, int32_t to)
{
    bool needed = from == 0 || to == NAV_LEAF_SPAN;
    for (int32_t i = from; i < to && !needed; i++) {
        needed = b->costs[i * b->along - b->across] != THORP_NAV_BLOCKED;
    }
    return needed;
}

// Writes how far along the border each portal lies, and returns how many there are.
static int32_t split_border(const border *b, uint16_t *positions)
{
    int32_t count = 0;
    for (int32_t from = 0; from < NAV_LEAF_SPAN; from++) {
        int32_t length = 0;
        while (from + length < NAV_LEAF_SPAN && b->costs[(from + length) * b->along]) {
            length++;
        }
        int32_t pieces = needs_portals(b, from, from + length)
                             ? (length + LONGEST_PIECE - 1) / LONGEST_PIECE
                             : 0;
        for (int32_t i = 0; i < pieces; i++) {
            positions[count++] = (uint16_t)best_crossing(b, from + length * i / pieces,
                                                         from + length * (i + 1) / pieces);
        }
        from += length;
    }
    return count;
}

static int32_t place_side(const thorp_nav *nav, const nav_node *leaf, int32_t side,
                          uint16_t *places)
{
    if ((side == NAV_NORTH && leaf->y == 0) || (side == NAV_WEST && leaf->x == 0)) {
        return 0;
    }
    int32_t x = side == NAV_EAST ? NAV_LEAF_SIDE : 0;
    int32_t y = side == NAV_SOUTH ? NAV_LEAF_SIDE : 0;
    bool level = side < NAV_WEST;
    border b = {.costs = nav->pending + nav_offset(nav, leaf->x + x, leaf->y + y),
                .along = level ? 1 : nav->stride,
                .across = level ? nav->stride : 1};
    int32_t count = split_border(&b, places);
    for (int32_t i = 0; i < count; i++) {
        places[i] = (uint16_t)(y * NAV_LEAF_SPAN + x + places[i] * (level ? 1 : NAV_LEAF_SPAN));
    }
    return count;
}

static int32_t place_landings(const thorp_nav *nav, const nav_node *leaf, uint16_t *places)
{
    int32_t count = 0;
    for (int32_t y = 0; nav->marks && y < NAV_LEAF_SIDE; y++) {
        const uint8_t *row = nav->marks + nav_offset(nav, leaf->x, leaf->y + y);
        for (int32_t x = 0; x < NAV_LEAF_SIDE && count < NAV_LEAF_LANDINGS; x++) {
            places[count] = (uint16_t)(y * NAV_LEAF_SPAN + x);
            count += (row[x] & NAV_MARK_LANDING) != 0;
        }
    }
    return count;
}

nav_shape nav_place_portals(const thorp_nav *nav, const nav_node *leaf, uint16_t *places)
{
    nav_shape shape = {0};
    for (int32_t side = 0; side < NAV_SIDES; side++) {
        uint16_t *next = places + shape.first[side];
        int32_t count = side == NAV_LANDINGS ? place_landings(nav, leaf, next)
                                             : place_side(nav, leaf, side, next);
        shape.first[side + 1] = (uint16_t)(shape.first[side] + count);
    }
    return shape;
}
