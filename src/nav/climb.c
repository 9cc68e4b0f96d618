// The search for long trips: carries each end's distances up the tree and joins them on every
// separator that the way could cross. Within a tree it needs no queue, and a maze costs it no more
// than a field.
#include "nav/search.h"

// A way from the start to a goal, by the highest separator that it touches.
typedef struct meeting {
    const nav_node *node; // NULL for one that leads from tree to tree
    int32_t leaving; // the portal of the separator, or of the goal's root, that it touches last
    uint32_t total;
} meeting;

// A way down one ascent: at each depth a hop from separator to boundary, or none.
typedef struct descent {
    int32_t separator[NAV_LEVELS], boundary[NAV_LEVELS]; // -1 in `separator` for none
    int32_t leaf_portal;
} descent;

static void start_ascent(const thorp_nav *nav, nav_ascent *a, const nav_node *leaf)
{
    a->leaf_depth = a->top = leaf->depth;
    for (const nav_node *node = leaf;; node = &nav->nodes[node->parent]) {
        a->nodes[node->depth] = node;
        if (node->parent < 0) {
            break;
        }
    }
    nav_fill_far(a->distances[leaf->depth], nav_boundary_count(leaf));
}

static void add_source(thorp_nav_search *search, nav_ascent *a, thorp_cell cell)
{
    const nav_node *leaf = a->nodes[a->leaf_depth];
    const uint16_t *row = nav_cell_row(leaf, nav_owned_index(cell));
    uint32_t *distances = a->distances[a->leaf_depth];
    for (int32_t portal = 0; portal < nav_boundary_count(leaf); portal++) {
        uint32_t distance = nav_widen(row[portal]);
        distances[portal] = min_u32(distance, distances[portal]);
    }
    search->work += nav_boundary_count(leaf);
}

// Which child of the node at `depth` the ascent came through.
static int32_t came_through(const thorp_nav *nav, const nav_ascent *a, int32_t depth)
{
    return a->nodes[depth + 1] == nav_child(nav, a->nodes[depth], 1);
}

// The number that the child below `depth` gives to the first portal of that node's separator.
static int32_t cut_start(const thorp_nav *nav, const nav_ascent *a, int32_t depth)
{
    int32_t side = nav_cut_side(a->nodes[depth], came_through(nav, a, depth));
    return a->nodes[depth + 1]->shape.first[side];
}

static const uint32_t *to_separator(const thorp_nav *nav, const nav_ascent *a, int32_t depth)
{
    return a->distances[depth + 1] + cut_start(nav, a, depth);
}

static uint32_t lowest(const uint32_t *distances, int32_t count)
{
    int32_t least = NAV_FAR;
    for (int32_t i = 0; i < count; i++) {
        least = min_i32(least, (int32_t)distances[i]);
    }
    return (uint32_t)least;
}

// Carries the distances below `limit` from a separator through a table that is `width` wide.
static void carry(thorp_nav_search *search, const uint32_t *from, int32_t count, uint32_t limit,
                  const uint32_t *table, uint32_t *to, int32_t width)
{
    int32_t row_count = 0;
    for (int32_t portal = 0; portal < count; portal++) {
        search->rows[row_count] = (nav_row){(uint32_t)(portal * width), from[portal]};
        row_count += from[portal] < limit;
    }
    for (int32_t i = 0; i < row_count; i++) {
        PREFETCH(table + search->rows[i].offset);
    }
    search->nav->kernels->relax(to, width, table, search->rows, row_count);
    search->work += (int64_t)row_count * width;
}

// Fills in the ascent up to `depth`. Distances of `limit` and more may come out too long.
static void ascend(thorp_nav_search *search, nav_ascent *a, int32_t depth, uint32_t limit)
{
    const thorp_nav *nav = search->nav;
    while (a->top > depth) {
        int32_t top = --a->top;
        const nav_node *node = a->nodes[top];
        nav_fill_far(a->distances[top], nav_boundary_count(node));
        nav_copy_to_parent(node, a->nodes[top + 1], came_through(nav, a, top),
                           a->distances[top + 1], a->distances[top]);
        carry(search, to_separator(nav, a, top), node->shape.separator, limit,
              nav_outward_row(node, 0), a->distances[top], nav_boundary_count(node));
    }
}

static void meet_at(thorp_nav_search *search, int32_t depth, meeting *best)
{
    const nav_node *node = search->ascents[0].nodes[depth];
    int32_t count = node->shape.separator;
    const uint32_t *rest = to_separator(search->nav, &search->ascents[1], depth);
    uint32_t least_rest = lowest(rest, count);
    if (least_rest >= best->total) {
        return;
    }
    nav_fill_far(search->meeting, count);
    carry(search, to_separator(search->nav, &search->ascents[0], depth), count,
          best->total - least_rest, nav_separator_row(node, 0), search->meeting, count);
    for (int32_t portal = 0; portal < count; portal++) {
        if (search->meeting[portal] + rest[portal] < best->total) {
            *best = (meeting){node, portal, search->meeting[portal] + rest[portal]};
        }
    }
}

// The best way within one tree that is shorter than `limit`; its total is that if there is none.
static meeting meet(thorp_nav_search *search, uint32_t limit)
{
    nav_ascent *from = &search->ascents[0];
    nav_ascent *to = &search->ascents[1];
    int32_t depth = min_i32(from->leaf_depth, to->leaf_depth) - 1;
    while (depth >= 0 && from->nodes[depth] != to->nodes[depth]) {
        depth--;
    }
    meeting best = {.total = limit};
    for (; depth >= 0; depth--) {
        // The start's distances serve later goals too, so its limit must hold for those.
        ascend(search, from, depth + 1, best.total + (best.total < NAV_FAR));
        uint32_t leaving =
            lowest(from->distances[depth + 1], nav_boundary_count(from->nodes[depth + 1]));
        if (leaving >= best.total) {
            break;
        }
        ascend(search, to, depth + 1, best.total - leaving);
        if (leaving + lowest(to->distances[depth + 1], nav_boundary_count(to->nodes[depth + 1])) >=
            best.total) {
            break;
        }
        meet_at(search, depth, &best);
    }
    return best;
}

static uint32_t least_to_leave(const nav_ascent *a)
{
    return lowest(a->distances[a->top], nav_boundary_count(a->nodes[a->top]));
}

// Improves on it by way of other trees.
static void meet_beyond(thorp_nav_search *search, meeting *best)
{
    nav_ascent *from = &search->ascents[0];
    nav_ascent *to = &search->ascents[1];
    if (least_to_leave(from) + least_to_leave(to) >= best->total) {
        return;
    }
    ascend(search, from, 0, best->total + (best->total < NAV_FAR));
    if (least_to_leave(from) + least_to_leave(to) >= best->total) {
        return;
    }
    ascend(search, to, 0, best->total - least_to_leave(from));
    int32_t arrival = nav_cross(search, &best->total);
    *best = arrival < 0 ? *best : (meeting){NULL, arrival, best->total};
}

// The depth of the highest node that a way leaves or enters by its boundary.
static int32_t depth_beneath(const meeting *m)
{
    return m->node ? m->node->depth + 1 : 0;
}

// Retraces an ascent from where it meets the other: `crossing` is a portal as m->leaving is.
static descent descend(const thorp_nav *nav, const nav_ascent *a, const meeting *m,
                       int32_t crossing)
{
    descent d;
    int32_t portal = (m->node ? cut_start(nav, a, m->node->depth) : 0) + crossing;
    for (int32_t depth = depth_beneath(m); depth < a->leaf_depth; depth++) {
        const nav_node *node = a->nodes[depth];
        uint32_t total = a->distances[depth][portal];
        nav_child_portal inside = nav_portal_in_child(nav, node, portal);
        d.boundary[depth] = portal;
        if (inside.child == a->nodes[depth + 1] &&
            a->distances[depth + 1][inside.portal] == total) {
            d.separator[depth] = -1;
            portal = inside.portal;
            continue;
        }
        const uint32_t *reached = to_separator(nav, a, depth);
        crossing = 0;
        // Reading down a column misses the cache, so pass over those that are too far anyway.
        while (reached[crossing] > total ||
               reached[crossing] + nav_outward_row(node, crossing)[portal] != total) {
            crossing++;
        }
        d.separator[depth] = crossing;
        portal = cut_start(nav, a, depth) + crossing;
    }
    d.leaf_portal = portal;
    return d;
}

// The portal by which a meeting's way first touches its separator.
static int32_t arriving_portal(const thorp_nav_search *search, const meeting *m)
{
    const uint32_t *reached = to_separator(search->nav, &search->ascents[0], m->node->depth);
    const uint32_t *among = nav_separator_row(m->node, m->leaving);
    uint32_t total =
        m->total - to_separator(search->nav, &search->ascents[1], m->node->depth)[m->leaving];
    int32_t portal = 0;
    while (reached[portal] + among[portal] != total) {
        portal++;
    }
    return portal;
}

static void write_route(thorp_nav_search *search, const meeting *m, const descent *to_goal,
                        const nav_goal *goal)
{
    nav_route *route = &search->route;
    const nav_ascent *from = &search->ascents[0];
    const nav_ascent *to = &search->ascents[1];
    int32_t first = m->node ? arriving_portal(search, m) : nav_cross_retrace(search, m->leaving);
    descent to_start = descend(search->nav, from, m, first);
    nav_route_begin(route, search->start);
    nav_route_to_portal(route, from->nodes[from->leaf_depth], to_start.leaf_portal);
    for (int32_t depth = from->leaf_depth - 1; depth >= depth_beneath(m); depth--) {
        if (to_start.separator[depth] >= 0) {
            nav_route_outward(route, from->nodes[depth], to_start.separator[depth],
                              to_start.boundary[depth]);
        }
    }
    if (m->node) {
        nav_route_along(route, m->node, first, m->leaving);
    } else {
        nav_cross_route(search, first);
    }
    for (int32_t depth = depth_beneath(m); depth < to->leaf_depth; depth++) {
        if (to_goal->separator[depth] >= 0) {
            nav_route_inward(route, to->nodes[depth], to_goal->boundary[depth],
                             to_goal->separator[depth]);
        }
    }
    nav_route_end(route, goal->leaf, to_goal->leaf_portal, goal->cell);
}

// The first goal in the ascent's leaf that is as near to `portal` as any.
static const nav_goal *goal_behind(const nav_ascent *a, const nav_goal *goal, int32_t portal)
{
    const nav_node *leaf = a->nodes[a->leaf_depth];
    while (goal->leaf != leaf || nav_cell_row(leaf, nav_owned_index(goal->cell))[portal] !=
                                     a->distances[a->leaf_depth][portal]) {
        goal++;
    }
    return goal;
}

// Climbs at once from all the goals before `end` that share the leaf of `first`. Returns the goal
// that it reached no later than the best so far, or NULL.
static const nav_goal *climb_from_leaf(thorp_nav_search *search, const nav_goal *first,
                                       const nav_goal *end)
{
    const thorp_nav *nav = search->nav;
    nav_ascent *to = &search->ascents[1];
    start_ascent(nav, to, first->leaf);
    bool hopeful = false;
    for (const nav_goal *goal = first; goal < end; goal++) {
        if (goal->leaf == first->leaf && goal->estimate <= search->best) {
            add_source(search, to, goal->cell);
            hopeful = true;
        }
    }
    if (!hopeful) {
        return NULL;
    }
    uint32_t limit = search->best + (first->index < search->nearest);
    meeting m = meet(search, limit);
    if (nav_tree_count(nav) > 1) {
        meet_beyond(search, &m);
    }
    if (m.total == limit) {
        return NULL;
    }
    descent to_goal = descend(nav, to, &m, m.leaving);
    const nav_goal *goal = goal_behind(to, first, to_goal.leaf_portal);
    if (nav_is_better(search, m.total, goal->index)) {
        search->best = m.total;
        search->nearest = goal->index;
        if (search->wants_route) {
            write_route(search, &m, &to_goal, goal);
        }
    }
    return goal;
}

static bool is_first_in_leaf(const thorp_nav_search *search, const nav_goal *goal)
{
    const nav_goal *first = search->goals;
    while (first->leaf != goal->leaf) {
        first++;
    }
    return first == goal;
}

void nav_search_climb(thorp_nav_search *search)
{
    if (!search->has_climbed) {
        search->has_climbed = true;
        start_ascent(search->nav, &search->ascents[0], nav_leaf_at(search->nav, search->start));
        add_source(search, &search->ascents[0], search->start);
    }
    search->crossed_to = 0;
    const nav_goal *end = search->goals + search->goal_count;
    for (const nav_goal *first = search->goals; first < end; first++) {
        // One climb finds one of the nearest goals; an earlier one might be just as near.
        const nav_goal *reached = is_first_in_leaf(search, first) ? end : NULL;
        while (reached && reached != first) {
            reached = climb_from_leaf(search, first, reached);
        }
    }
}

const uint32_t *nav_climb_to_landings(thorp_nav_search *search, const thorp_cell *cells,
                                      int32_t count)
{
    const thorp_nav *nav = search->nav;
    nav_remembered *known =
        &search->remembered[hash_mix((uint64_t)cells->x, (uint64_t)cells->y) % NAV_REMEMBERED];
    if (count == 1 && known->nav == nav && known->rebuild_work == nav->rebuild_work &&
        known->cell.x == cells->x && known->cell.y == cells->y) {
        return known->distance;
    }
    nav_ascent *a = &search->ascents[1];
    start_ascent(nav, a, nav_leaf_at(nav, cells[0]));
    for (int32_t i = 0; i < count; i++) {
        add_source(search, a, cells[i]);
    }
    ascend(search, a, 0, NAV_FAR);
    if (count == 1) {
        known->nav = nav;
        known->rebuild_work = nav->rebuild_work;
        known->cell = *cells;
        memcpy(known->distance, a->distances[0],
               (size_t)nav_boundary_count(a->nodes[0]) * sizeof *known->distance);
    }
    return a->distances[0];
}
