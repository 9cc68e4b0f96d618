// A* whose unit is a whole tree, for ways that leave one. As in a spreading search, all the portals
// by which a tree was entered are passed on at once. The order of the queue, ties included, chooses
// among equally short routes.
#include "nav/search.h"

enum {
    WORD = 64, // portals to a mask
    ARRIVES = INT32_MAX,
};

typedef struct crossing {
    thorp_nav_search *search;
    const thorp_nav *nav;
    nav_box box; // round the goals
    nav_tree_visit *visits;
    nav_queued_tree *queue;
    int32_t queued;
    uint32_t *room; // for the next visit's arrays
    uint32_t best;
    int32_t arrival;
} crossing;

// NULL if the latest crossing has not reached the tree.
static nav_tree_visit *find_visit(const thorp_nav_search *search, int32_t tree)
{
    int32_t number = search->visit_of_tree[tree];
    bool is_current = number < search->tree_visit_count && search->tree_visits[number].tree == tree;
    return is_current ? &search->tree_visits[number] : NULL;
}

static nav_tree_visit *visit_tree(crossing *c, int32_t tree)
{
    nav_tree_visit *visit = find_visit(c->search, tree);
    if (visit) {
        return visit;
    }
    c->search->visit_of_tree[tree] = c->search->tree_visit_count;
    visit = &c->visits[c->search->tree_visit_count++];
    const nav_node *root = nav_root(c->nav, tree);
    int32_t length = nav_whole_tiles(nav_boundary_count(root));
    *visit = (nav_tree_visit){root, tree, -1, c->room, c->room + length};
    nav_fill_far(visit->entry, 2 * length);
    c->room = visit->distance + length;
    for (int32_t side = 0; side < NAV_LANDINGS; side++) {
        if (nav_side_count(&root->shape, side) > 0) {
            nav_fetch_node(nav_root(c->nav, nav_tree_beside(c->nav, tree, side)));
        }
    }
    PREFETCH(nav_portal_places(root));
    PREFETCH(nav_portal_parts(root));
    return visit;
}

static void put_in_queue(const crossing *c, nav_queued_tree tree, int32_t place)
{
    c->queue[place] = tree;
    c->visits[tree.visit].place = place;
}

static void bring_forward(crossing *c, const nav_tree_visit *visit, uint32_t estimate)
{
    if (visit->place >= 0 && c->queue[visit->place].estimate <= estimate) {
        return;
    }
    int32_t place = visit->place < 0 ? c->queued++ : visit->place;
    for (; place > 0 && estimate < c->queue[(place - 1) / 2].estimate; place = (place - 1) / 2) {
        put_in_queue(c, c->queue[(place - 1) / 2], place);
    }
    put_in_queue(c, (nav_queued_tree){estimate, (int32_t)(visit - c->visits)}, place);
}

static nav_tree_visit *take_most_promising(crossing *c)
{
    nav_tree_visit *first = &c->visits[c->queue[0].visit];
    nav_queued_tree last = c->queue[--c->queued];
    int32_t place = 0;
    for (int32_t child = 1; child < c->queued; place = child, child = 2 * child + 1) {
        child +=
            (child + 1 < c->queued) & (c->queue[child + 1].estimate < c->queue[child].estimate);
        if (last.estimate <= c->queue[child].estimate) {
            break;
        }
        put_in_queue(c, c->queue[child], place);
    }
    put_in_queue(c, last, place);
    first->place = -1;
    return first;
}

static int32_t gap(int32_t at, int32_t low, int32_t high)
{
    return max_i32(max_i32(low - at, at - high), 0);
}

// Offers the next tree some portals of one side: those with a bit, counted from `first`. That tree
// knows no shorter way to them, or it would have offered that.
static void offer(crossing *c, const nav_tree_visit *from, int32_t side, int32_t first,
                  uint64_t portals)
{
    const nav_node *root = from->root;
    nav_tree_visit *to = visit_tree(c, nav_tree_beside(c->nav, from->tree, side));
    int32_t shift = to->root->shape.first[side ^ 1] - root->shape.first[side];
    // This is nav_estimate, turned so that the side runs from west to east.
    nav_box box = {c->box.west - root->x, c->box.north - root->y, c->box.east - root->x,
                   c->box.south - root->y};
    box = side < NAV_WEST ? box : (nav_box){box.north, box.west, box.south, box.east};
    int32_t across = gap((side & 1) << c->nav->tree_shift, box.north, box.south);
    int32_t scale = 2 * c->nav->cheapest;
    uint32_t best = c->best;
    uint32_t lowest = NAV_FAR;
    for (; portals; portals &= portals - 1) {
        int32_t portal = first + lowest_bit(portals);
        int32_t along = gap(nav_portal_along(root, side, portal), box.west, box.east);
        uint32_t estimate =
            from->distance[portal] + (uint32_t)(scale * nav_open_length(along, across));
        if (estimate < best) {
            to->entry[portal + shift] = from->distance[portal];
            PREFETCH(nav_boundary_row(to->root, portal + shift));
            lowest = min_u32(lowest, estimate);
        }
    }
    if (lowest < NAV_FAR) {
        bring_forward(c, to, lowest);
    }
}

// Offers the next trees those portals that `reached` brings nearer.
static void pass_on(crossing *c, const nav_tree_visit *visit, const uint32_t *reached)
{
    const nav_shape *shape = &visit->root->shape;
    int32_t count = nav_boundary_count(visit->root);
    for (int32_t first = 0; first < count; first += WORD) {
        uint64_t nearer = c->nav->kernels->lower(visit->distance + first,
                                                 min_i32(count - first, WORD), reached + first);
        while (nearer) {
            int32_t side = nav_side_of(shape, first + lowest_bit(nearer));
            uint64_t on_side = UINT64_MAX >> max_i32(first + WORD - shape->first[side + 1], 0);
            offer(c, visit, side, first, nearer & on_side);
            nearer &= ~on_side;
        }
    }
}

static void try_goal(crossing *c, const nav_tree_visit *visit)
{
    const uint32_t *rest = c->search->ascents[1].distances[0];
    for (int32_t portal = 0; portal < nav_boundary_count(visit->root); portal++) {
        uint32_t entry = visit->entry[portal];
        if (entry < visit->distance[portal] && entry + rest[portal] < c->best) {
            c->best = entry + rest[portal];
            c->arrival = portal;
        }
    }
}

static void expand(crossing *c, const nav_tree_visit *visit)
{
    const nav_node *root = visit->root;
    int32_t portals = nav_boundary_count(root);
    if (root == c->search->ascents[1].nodes[0]) {
        try_goal(c, visit);
    }
    nav_row rows[NAV_TREE_PORTALS];
    int32_t count = 0;
    for (int32_t first = 0; first < portals; first += WORD) {
        uint64_t fresh = c->nav->kernels->lower(
            visit->distance + first, min_i32(portals - first, WORD), visit->entry + first);
        for (; fresh; fresh &= fresh - 1) {
            int32_t portal = first + lowest_bit(fresh);
            rows[count++] = (nav_row){(uint32_t)(portal * portals), visit->entry[portal]};
            // The row's first line was fetched with the offer.
            for (int32_t at = NAV_TILE; at < portals + NAV_TILE - 1; at += NAV_TILE) {
                PREFETCH(nav_boundary_row(root, portal) + at);
            }
        }
    }
    uint32_t reached[NAV_TREE_PORTALS];
    nav_fill_far(reached, nav_whole_tiles(portals));
    c->nav->kernels->relax(reached, portals, root->block, rows, count);
    c->search->work += (int64_t)(count + 1) * portals;
    pass_on(c, visit, reached);
}

static int32_t tree_of_end(const thorp_nav_search *search, int32_t end)
{
    return nav_tree_of(search->nav, search->ascents[end].nodes[0]);
}

// Whether the last crossing leaves hope of a way shorter than `total`. It found every portal whose
// distance and estimate add up to less than `crossed_to`, so any other is at least that far.
static bool leaves_hope(const thorp_nav_search *search, nav_box box, uint32_t total)
{
    const nav_node *root = search->ascents[1].nodes[0];
    const nav_tree_visit *visit = find_visit(search, tree_of_end(search, 1));
    for (int32_t portal = 0; portal < nav_boundary_count(root); portal++) {
        int32_t side = nav_side_of(&root->shape, portal);
        int32_t along = nav_portal_along(root, side, portal);
        int32_t across = (side & 1) << search->nav->tree_shift;
        thorp_cell at = {root->x + (side < NAV_WEST ? along : across),
                         root->y + (side < NAV_WEST ? across : along)};
        uint32_t unfound =
            search->crossed_to - min_u32(nav_estimate(search->nav, box, at), search->crossed_to);
        uint32_t least = min_u32(visit ? visit->entry[portal] : NAV_FAR, unfound);
        if (least + search->ascents[1].distances[0][portal] < total) {
            return true;
        }
    }
    return false;
}

int32_t nav_cross(thorp_nav_search *search, uint32_t *total)
{
    crossing c = {.search = search,
                  .nav = search->nav,
                  .box = nav_goal_box(search),
                  .visits = search->tree_visits,
                  .queue = search->tree_queue,
                  .room = (uint32_t *)(search->tree_visits + nav_tree_count(search->nav)),
                  .best = *total,
                  .arrival = -1};
    if (search->crossed_to > 0 && !leaves_hope(search, c.box, *total)) {
        return -1;
    }
    search->tree_visit_count = 0;
    pass_on(&c, visit_tree(&c, tree_of_end(search, 0)), search->ascents[0].distances[0]);
    while (c.queued > 0 && c.queue[0].estimate < c.best) {
        expand(&c, take_most_promising(&c));
    }
    *total = search->crossed_to = c.best;
    return c.arrival;
}

// The visit on the other side of a portal. `portal` becomes that root's number for it.
static const nav_tree_visit *visit_across(const thorp_nav_search *search,
                                          const nav_tree_visit *visit, int32_t *portal)
{
    int32_t side = nav_side_of(&visit->root->shape, *portal);
    const nav_tree_visit *next =
        find_visit(search, nav_tree_beside(search->nav, visit->tree, side));
    *portal += next->root->shape.first[side ^ 1] - visit->root->shape.first[side];
    return next;
}

// The portal by which the way of length `total` to `portal` entered the tree, or -1 if it starts
// there.
static int32_t entry_before(const nav_tree_visit *visit, int32_t portal, uint32_t total)
{
    const uint32_t *row = nav_boundary_row(visit->root, portal);
    int32_t entry = nav_boundary_count(visit->root) - 1;
    while (entry >= 0 && visit->entry[entry] + row[entry] != total) {
        entry--;
    }
    return entry;
}

int32_t nav_cross_retrace(thorp_nav_search *search, int32_t arrival)
{
    const nav_tree_visit *visit = find_visit(search, tree_of_end(search, 1));
    int32_t portal = ARRIVES;
    for (int32_t entry = arrival; entry >= 0;) {
        uint32_t total = visit->entry[entry];
        visit->distance[entry] = (uint32_t)portal;
        portal = entry;
        visit = visit_across(search, visit, &portal);
        entry = entry_before(visit, portal, total);
    }
    return portal;
}

void nav_cross_route(thorp_nav_search *search, int32_t departure)
{
    int32_t portal = departure;
    const nav_tree_visit *visit = find_visit(search, tree_of_end(search, 0));
    for (visit = visit_across(search, visit, &portal); visit->distance[portal] != ARRIVES;
         visit = visit_across(search, visit, &portal)) {
        int32_t onward = (int32_t)visit->distance[portal];
        nav_route_across(&search->route, visit->root, portal, onward);
        portal = onward;
    }
}
