// A* whose unit is a whole leaf: all the portals by which it was entered are passed on at once.
// It reads only the leaves between start and goal, wherever the tree's separators happen to lie.
#include "nav/search.h"

typedef struct spread {
    thorp_nav_search *search;
    const thorp_nav *nav;
    nav_box box; // round the goals
    int32_t budget;
    uint8_t open[NAV_MAX_VISITS];
    int32_t open_count;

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

// NULL when the budget is spent, or the leaf is so far away that the map would wrap round.
static nav_visit *visit_leaf(spread *s, const nav_node *leaf)
{
    thorp_nav_search *search = s->search;
    uint8_t *entry = map_entry(search, leaf);
    if (*entry < search->visit_count && search->visits[*entry].leaf == leaf) {
        return &search->visits[*entry];
    }
    if (search->visit_count == s->budget ||
        nav_cells_apart((thorp_cell){leaf->x, leaf->y}, search->start) >=
            NAV_VISIT_MAP_SIDE / 2 * NAV_LEAF_SIDE) {
        return NULL;
    }
    *entry = (uint8_t)search->visit_count;
    nav_visit *visit = &search->visits[search->visit_count++];
    visit->leaf = leaf;
    visit->entered = visit->fresh = 0;
    visit->estimate = NAV_FAR;
    for (int32_t portal = 0; portal < COUNT_OF(visit->distance); portal++) {
        visit->distance[portal] = NAV_FAR;
    }
    __builtin_prefetch(nav_portal_places(leaf));
    return visit;
}

// The leaf on the other side of a portal, and its number for that portal.
static const nav_node *cross(const thorp_nav *nav, const nav_node *leaf, int32_t *portal)
{
    int32_t side = nav_side_of(&leaf->shape, *portal);
    int32_t apart = side < NAV_WEST ? nav->leaves_across : 1;
    const nav_node *next = leaf + (side & 1 ? apart : -apart);
    *portal += next->shape.first[side ^ 1] - leaf->shape.first[side];
    return next;
}

static bool pass_on(spread *s, const nav_visit *from, int32_t portal)
{
    uint32_t distance = from->distance[portal];
    uint32_t estimate =
        distance + nav_estimate(s->nav, s->box, nav_portal_cell(from->leaf, portal));
    if (estimate > s->best) {
        return true;
    }
    nav_visit *to = visit_leaf(s, cross(s->nav, from->leaf, &portal));
    if (!to) {
        return false;
    }
    if (distance < to->distance[portal]) {
        if (!to->fresh) {
            s->open[s->open_count++] = (uint8_t)(to - s->search->visits);
        }
        to->distance[portal] = distance;
        to->entered |= UINT64_C(1) << portal;
        to->fresh |= UINT64_C(1) << portal;
        to->estimate = estimate < to->estimate ? estimate : to->estimate;
        __builtin_prefetch(nav_boundary_row(to->leaf, portal));
    }
    return true;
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
            int32_t portal = nav_lowest_bit(left);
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

static bool pass_all_on(spread *s, const nav_visit *visit, uint64_t portals)
{
    for (; portals; portals &= portals - 1) {
        if (!pass_on(s, visit, nav_lowest_bit(portals))) {
            return false;
        }
    }
    return true;
}

static bool leave_start(spread *s)
{
    const nav_node *leaf = nav_leaf_at(s->nav, s->search->start);
    const uint16_t *row = nav_cell_row(leaf, nav_owned_index(s->search->start));
    nav_visit *visit = visit_leaf(s, leaf);
    uint64_t reached = 0;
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
    nav_row rows[NAV_LEAF_PORTALS];
    int32_t row_count = 0;
    for (uint64_t left = visit->fresh; left; left &= left - 1) {
        int32_t portal = nav_lowest_bit(left);
        rows[row_count++] = (nav_row){(uint32_t)(portal * portals), visit->distance[portal]};
    }
    try_goals(s, visit, visit->fresh);
    visit->fresh = 0;
    visit->estimate = NAV_FAR;

    uint32_t before[NAV_LEAF_PORTALS];
    memcpy(before, visit->distance, sizeof before);
    s->nav->kernels->relax(visit->distance, portals, visit->leaf->block, rows, row_count);
    s->search->work += (int64_t)row_count * portals;
    uint64_t improved = 0;
    for (int32_t portal = 0; portal < portals; portal++) {
        improved |= (uint64_t)(visit->distance[portal] < before[portal]) << portal;
    }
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

static nav_visit *visit_across(const spread *s, const nav_visit *visit, int32_t *portal)
{
    return &s->search->visits[*map_entry(s->search, cross(s->nav, visit->leaf, portal))];
}

// The portal by which the best way to `portal` entered the leaf, or -1 if it starts there.
static int32_t entry_before(const nav_visit *visit, int32_t portal)
{
    const uint32_t *row = nav_boundary_row(visit->leaf, portal);
    for (uint64_t left = visit->entered; left; left &= left - 1) {
        int32_t entry = nav_lowest_bit(left);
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
        __builtin_prefetch(nav_steps_toward(visit->leaf, portal) + NAV_LEAF_CELLS / 2);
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
                .box = nav_box_at(search->goals[0].cell),
                .budget = min_i32(budget, search->visit_capacity),
                .best = search->best,
                .nearest = search->nearest};
    for (int32_t i = 0; i < search->goal_count; i++) {
        const nav_goal *goal = &search->goals[i];
        s.box = nav_box_with(s.box, goal->cell);
        __builtin_prefetch(nav_cell_row(goal->leaf, nav_owned_index(goal->cell)));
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
