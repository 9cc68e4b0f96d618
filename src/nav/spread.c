// A* whose unit is a whole leaf: all the portals by which it was entered are passed on at once.
// It reads only the leaves between start and goal, wherever the tree's separators happen to lie.
#include "nav/search.h"

typedef struct spread {
    thorp_nav_search *search;
    const thorp_nav *nav;
    nav_box box; // round the goals
    int32_t budget;
    uint8_t open[NAV_MAX_VISITS + 1];
    int32_t open_count;
    uint16_t lengths[NAV_LEAF_PORTALS + NAV_TILE]; // from each portal of one leaf to the box

    uint32_t best;
    int32_t nearest;
    const nav_goal *goal; // NULL until this search improves on `best`
    int32_t last_portal;
} spread;

static uint8_t *map_entry(thorp_nav_search *search, const nav_node *leaf)
{
    int32_t column = leaf->x / NAV_LEAF_SIDE % NAV_VISIT_MAP_SIDE;
    int32_t row = leaf->y / NAV_LEAF_SIDE % NAV_VISIT_MAP_SIDE;
    return &search->visit_map[row * NAV_VISIT_MAP_SIDE + column];
}

// NULL when the budget is spent, the leaf has too many landings for a visit, or it is so far away
// that the map would wrap round.
static nav_visit *visit_leaf(spread *s, const nav_node *leaf)
{
    thorp_nav_search *search = s->search;
    uint8_t *entry = map_entry(search, leaf);
    if (*entry < search->visit_count && search->visits[*entry].leaf == leaf) {
        return &search->visits[*entry];
    }
    if (search->visit_count == s->budget || nav_boundary_count(leaf) > NAV_LEAF_PORTALS ||
        nav_cells_apart((thorp_cell){leaf->x, leaf->y}, search->start) >=
            NAV_VISIT_MAP_SIDE / 2 * NAV_LEAF_SIDE) {
        return NULL;
    }
    *entry = (uint8_t)search->visit_count;
    nav_visit *visit = &search->visits[search->visit_count++];
    visit->leaf = leaf;
    visit->entered = visit->fresh = 0;
    visit->estimate = NAV_FAR;
    nav_fill_far(visit->distance, NAV_LEAF_PORTALS);
    PREFETCH(nav_portal_places(leaf));
    return visit;
}

static const nav_node *leaf_beside(const thorp_nav *nav, const nav_node *leaf, int32_t side)
{
    int32_t apart = side < NAV_WEST ? nav->leaves_across : 1;
    return leaf + (side & 1 ? apart : -apart);
}

// Offers portals of one side to the next leaf; bit 0 is the side's first. Whether an offer is
// taken cannot be predicted, so the loop does not branch on it.
static void pass_on(spread *s, const nav_visit *from, nav_visit *to, int32_t side, uint32_t portals)
{
    int32_t from_first = from->leaf->shape.first[side];
    int32_t to_first = to->leaf->shape.first[side ^ 1];
    uint32_t taken = 0;
    uint32_t lowest = to->estimate;
    PREFETCH(nav_boundary_row(to->leaf, to_first));
    PREFETCH(nav_boundary_row(to->leaf, to_first + 1) + 4);
    PREFETCH(nav_boundary_row(to->leaf, to_first + 3) - 1);
    for (; portals; portals &= portals - 1) {
        int32_t along = lowest_bit(portals);
        uint32_t distance = from->distance[from_first + along];
        uint32_t estimate =
            distance + s->lengths[from_first + along] * 2U * (uint32_t)s->nav->cheapest;
        uint32_t *known = &to->distance[to_first + along];
        uint32_t better = (distance < *known) & (estimate <= s->best);
        taken |= better << along;
        *known = min_u32(*known, distance | (better - 1));
        lowest = min_u32(lowest, estimate | (better - 1));
    }
    s->open[s->open_count] = (uint8_t)(to - s->search->visits);
    s->open_count += (taken != 0) & (to->fresh == 0);
    to->entered |= (uint64_t)taken << to_first;
    to->fresh |= (uint64_t)taken << to_first;
    to->estimate = lowest;
}

// Tries the goals in a leaf by way of the portals in `entries`.
static void try_goals(spread *s, const nav_visit *visit, uint64_t entries)
{
    thorp_nav_search *search = s->search;
    for (const nav_goal *goal = search->goals; goal < search->goals + search->goal_count; goal++) {
        if (goal->leaf != visit->leaf) {
            continue;
        }
        const uint16_t *rest = nav_cell_row(goal->leaf, nav_owned_index(goal->cell));
        for (uint64_t left = entries; left; left &= left - 1) {
            int32_t portal = lowest_bit(left);
            uint32_t total = visit->distance[portal] + nav_widen(rest[portal]);
            if (total < s->best || (total == s->best && goal->index < s->nearest)) {
                s->best = total;
                s->nearest = goal->index;
                s->goal = goal;
                s->last_portal = portal;
            }
            search->work++;
        }
    }
}

static int16_t max_i16(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

static int16_t outside(int16_t at, int16_t low, int16_t high)
{
    return max_i16(max_i16((int16_t)(low - at), (int16_t)(at - high)), 0);
}

// nav_open_length for whole tiles of portals, in 16 bits so that compilers vectorise it.
static void measure_portals(spread *s, const nav_node *leaf)
{
    int16_t west = (int16_t)(s->box.west - leaf->x);
    int16_t east = (int16_t)(s->box.east - leaf->x);
    int16_t north = (int16_t)(s->box.north - leaf->y);
    int16_t south = (int16_t)(s->box.south - leaf->y);
    for (int32_t first = 0; first < nav_boundary_count(leaf); first += NAV_TILE) {
        uint16_t places[NAV_TILE];
        memcpy(places, nav_portal_places(leaf) + first, sizeof places);
        uint16_t *lengths = s->lengths + first;
#ifdef __GNUC__
#pragma GCC unroll 1
#endif
        for (int32_t i = 0; i < NAV_TILE; i++) {
            int16_t dx = outside((int16_t)(places[i] % NAV_LEAF_SPAN), west, east);
            int16_t dy = outside((int16_t)(places[i] / NAV_LEAF_SPAN), north, south);
            lengths[i] = (uint16_t)((NAV_DIAGONAL - NAV_STRAIGHT) * (dx + dy) +
                                    (2 * NAV_STRAIGHT - NAV_DIAGONAL) * max_i16(dx, dy));
        }
    }
}

static bool pass_all_on(spread *s, const nav_visit *visit, uint64_t portals)
{
    measure_portals(s, visit->leaf);
    const nav_shape *shape = &visit->leaf->shape;
    portals &= (1ULL << shape->first[NAV_LANDINGS]) - 1;
    while (portals) {
        int32_t side = nav_side_of(shape, lowest_bit(portals));
        uint64_t later = portals >> shape->first[side + 1] << shape->first[side + 1];
        nav_visit *next = visit_leaf(s, leaf_beside(s->nav, visit->leaf, side));
        if (!next) {
            return false;
        }
        pass_on(s, visit, next, side, (uint32_t)((portals ^ later) >> shape->first[side]));
        portals = later;
    }
    return true;
}

static bool leave_start(spread *s)
{
    const nav_node *leaf = nav_leaf_at(s->nav, s->search->start);
    const uint16_t *row = nav_cell_row(leaf, nav_owned_index(s->search->start));
    nav_visit *visit = visit_leaf(s, leaf);
    uint64_t reached = 0;
    if (!visit) {
        return false;
    }
    for (int32_t portal = 0; portal < nav_boundary_count(leaf); portal++) {
        visit->distance[portal] = nav_widen(row[portal]);
        reached |= (uint64_t)(row[portal] != NAV_LEAF_FAR) << portal;
    }
    s->search->work += nav_boundary_count(leaf);
    try_goals(s, visit, reached);
    return pass_all_on(s, visit, reached);
}

static bool expand(spread *s, nav_visit *visit)
{
    int32_t portals = nav_boundary_count(visit->leaf);
    uint64_t fresh = visit->fresh;
    s->search->work += (int64_t)portals * bit_count(fresh);
    try_goals(s, visit, fresh);
    visit->fresh = 0;
    visit->estimate = NAV_FAR;

    uint64_t improved =
        s->nav->kernels->relax_leaf(visit->distance, portals, visit->leaf->block, fresh);
    visit->entered &= ~improved;
    return pass_all_on(s, visit, improved);
}

// NULL when no open leaf can lead to something better.
static nav_visit *take_most_promising(spread *s)
{
    nav_visit *visits = s->search->visits;
    int32_t chosen = 0;
    uint32_t lowest = UINT32_MAX;
    for (int32_t i = 0; i < s->open_count; i++) {
        uint32_t estimate = visits[s->open[i]].estimate;
        chosen = estimate < lowest ? i : chosen;
        lowest = estimate < lowest ? estimate : lowest;
    }
    if (lowest > s->best) {
        return NULL;
    }
    nav_visit *visit = &visits[s->open[chosen]];
    s->open[chosen] = s->open[--s->open_count];
    return visit;
}

// The visit on the other side of a portal. `portal` becomes that leaf's number for it.
static nav_visit *visit_across(const spread *s, const nav_visit *visit, int32_t *portal)
{
    int32_t side = nav_side_of(&visit->leaf->shape, *portal);
    const nav_node *next = leaf_beside(s->nav, visit->leaf, side);
    *portal += next->shape.first[side ^ 1] - visit->leaf->shape.first[side];
    return &s->search->visits[*map_entry(s->search, next)];
}

// The portal by which the best way to `portal` entered the leaf, or -1 if it starts there.
static int32_t entry_before(const nav_visit *visit, int32_t portal)
{
    const uint32_t *row = nav_boundary_row(visit->leaf, portal);
    for (uint64_t left = visit->entered; left; left &= left - 1) {
        int32_t entry = lowest_bit(left);
        if (visit->distance[entry] + row[entry] == visit->distance[portal]) {
            return entry;
        }
    }
    return -1;
}

static void write_route(const spread *s)
{
    nav_visit *last = &s->search->visits[*map_entry(s->search, s->goal->leaf)];
    nav_visit *visit = last;
    int32_t portal = s->last_portal;
    int32_t legs = 0;
    for (int32_t entry = entry_before(visit, portal); entry >= 0; legs++) {
        visit->onward[entry] = (uint8_t)portal;
        portal = entry;
        visit = visit_across(s, visit, &portal);
        entry = entry_before(visit, portal);
    }
    nav_route *route = &s->search->route;
    nav_route_begin(route, s->search->start);
    nav_route_to_portal(route, visit->leaf, portal);
    for (; legs > 0; legs--) {
        visit = visit_across(s, visit, &portal);
        if (visit->onward[portal] != portal) {
            portal = visit->onward[portal];
            nav_route_to_portal(route, visit->leaf, portal);
        }
    }
    nav_route_end(route, last->leaf, s->last_portal, s->goal->cell);
}

bool nav_search_spread(thorp_nav_search *search, int32_t budget)
{
    spread s = {.search = search,
                .nav = search->nav,
                .box = nav_goal_box(search),
                .budget = min_i32(budget, search->visit_capacity),
                .best = search->best,
                .nearest = search->nearest};
    for (int32_t i = 0; i < search->goal_count; i++) {
        const nav_goal *goal = &search->goals[i];
        PREFETCH(nav_cell_row(goal->leaf, nav_owned_index(goal->cell)));
    }
    search->visit_count = 0;
    if (!leave_start(&s)) {
        return false;
    }
    for (nav_visit *visit = take_most_promising(&s); visit; visit = take_most_promising(&s)) {
        if (!expand(&s, visit)) {
            return false;
        }
    }
    search->best = s.best;
    search->nearest = s.nearest;
    if (s.goal && search->wants_route) {
        write_route(&s);
    }
    return true;
}
