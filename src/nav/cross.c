// A* whose unit is a whole tree, for ways that leave one. As in a spreading search, all the portals
// by which a tree was entered are passed on at once.
#include "nav/search.h"

enum {
    ENTERED = 1, // best reached from the next tree
    FRESH = 2,   // and not yet passed on
    ARRIVES = UINT16_MAX,
};

typedef struct crossing {
    thorp_nav_search *search;
    const thorp_nav *nav;
    nav_box box; // round the goals
    int32_t queued;
    uint32_t best;
    int32_t arrival;
} crossing;

static nav_tree_visit *visit_tree(thorp_nav_search *search, int32_t tree)
{
    int32_t *number = &search->visit_of_tree[tree];
    if (*number < search->tree_visit_count && search->tree_visits[*number].tree == tree) {
        return &search->tree_visits[*number];
    }
    *number = search->tree_visit_count++;
    nav_tree_visit *visit = &search->tree_visits[*number];
    int32_t portals = nav_boundary_count(nav_root(search->nav, tree));
    void *arrays = (char *)(search->tree_visits + nav_tree_count(search->nav)) +
                   (size_t)*number * nav_tree_arrays_size(search->nav);
    *visit = (nav_tree_visit){tree, -1, NAV_FAR, .distance = arrays};
    visit->onward = (uint16_t *)(visit->distance + nav_tree_visit_room(search->nav));
    visit->state = (uint8_t *)(visit->onward + nav_tree_visit_room(search->nav));
    nav_fill_far(visit->distance, portals + NAV_TILE);
    memset(visit->state, 0, (size_t)portals);
    return visit;
}

static nav_tree_visit *queued_at(const crossing *c, int32_t place)
{
    return &c->search->tree_visits[c->search->tree_queue[place]];
}

static void put_in_queue(const crossing *c, nav_tree_visit *visit, int32_t place)
{
    c->search->tree_queue[place] = (int32_t)(visit - c->search->tree_visits);
    visit->place = place;
}

// Its estimate has fallen.
static void bring_forward(crossing *c, nav_tree_visit *visit)
{
    int32_t place = visit->place < 0 ? c->queued++ : visit->place;
    for (; place > 0 && visit->estimate < queued_at(c, (place - 1) / 2)->estimate;
         place = (place - 1) / 2) {
        put_in_queue(c, queued_at(c, (place - 1) / 2), place);
    }
    put_in_queue(c, visit, place);
}

static nav_tree_visit *take_most_promising(crossing *c)
{
    nav_tree_visit *first = queued_at(c, 0);
    nav_tree_visit *last = queued_at(c, --c->queued);
    int32_t place = 0;
    for (int32_t child = 1; child < c->queued; place = child, child = 2 * child + 1) {
        child += child + 1 < c->queued &&
                 queued_at(c, child + 1)->estimate < queued_at(c, child)->estimate;
        if (last->estimate <= queued_at(c, child)->estimate) {
            break;
        }
        put_in_queue(c, queued_at(c, child), place);
    }
    put_in_queue(c, last, place);
    first->place = -1;
    first->estimate = NAV_FAR;
    return first;
}

static uint32_t estimate_from(const crossing *c, const nav_node *root, int32_t side, int32_t portal)
{
    int32_t along = nav_portal_along(root, side, portal);
    int32_t across = (side & 1) << c->nav->tree_shift;
    thorp_cell at = {root->x + (side < NAV_WEST ? along : across),
                     root->y + (side < NAV_WEST ? across : along)};
    return nav_estimate(c->nav, c->box, at);
}

// Offers the next tree those portals of one side that are nearer than `before`.
static void pass_on(crossing *c, nav_tree_visit *from, int32_t side, const uint32_t *before)
{
    const nav_node *root = nav_root(c->nav, from->tree);
    int32_t tree = nav_tree_beside(c->nav, from->tree, side);
    nav_tree_visit *to = NULL;
    uint32_t lowest = NAV_FAR;
    for (int32_t portal = root->shape.first[side]; portal < root->shape.first[side + 1]; portal++) {
        uint32_t distance = from->distance[portal];
        if (distance == before[portal]) {
            continue;
        }
        from->state[portal] = 0;
        uint32_t estimate = distance + estimate_from(c, root, side, portal);
        if (estimate >= c->best) {
            continue;
        }
        to = to ? to : visit_tree(c->search, tree);
        int32_t there =
            portal - root->shape.first[side] + nav_root(c->nav, tree)->shape.first[side ^ 1];
        if (distance < to->distance[there]) {
            to->distance[there] = distance;
            to->state[there] = ENTERED | FRESH;
            lowest = min_u32(lowest, estimate);
        }
    }
    if (to && lowest < to->estimate) {
        to->estimate = lowest;
        bring_forward(c, to);
    }
}

static void pass_all_on(crossing *c, nav_tree_visit *visit, const uint32_t *before)
{
    for (int32_t side = 0; side < NAV_LANDINGS; side++) {
        pass_on(c, visit, side, before);
    }
}

static void try_goal(crossing *c, const nav_tree_visit *visit, int32_t portals)
{
    const uint32_t *rest = c->search->ascents[1].distances[0];
    for (int32_t portal = 0; portal < portals; portal++) {
        if (visit->state[portal] & FRESH && visit->distance[portal] + rest[portal] < c->best) {
            c->best = visit->distance[portal] + rest[portal];
            c->arrival = portal;
        }
    }
}

static void expand(crossing *c, nav_tree_visit *visit)
{
    const nav_node *root = nav_root(c->nav, visit->tree);
    int32_t portals = nav_boundary_count(root);
    if (root == c->search->ascents[1].nodes[0]) {
        try_goal(c, visit, portals);
    }
    nav_row rows[NAV_TREE_PORTALS];
    int32_t count = 0;
    for (int32_t portal = 0; portal < portals; portal++) {
        if (visit->state[portal] & FRESH &&
            visit->distance[portal] +
                    estimate_from(c, root, nav_side_of(&root->shape, portal), portal) <
                c->best) {
            rows[count++] = (nav_row){(uint32_t)(portal * portals), visit->distance[portal]};
            PREFETCH(nav_boundary_row(root, portal));
        }
        visit->state[portal] &= ENTERED;
    }
    uint32_t before[NAV_TREE_PORTALS];
    memcpy(before, visit->distance, (size_t)portals * sizeof *before);
    c->nav->kernels->relax(visit->distance, portals, root->block, rows, count);
    c->search->work += (int64_t)(count + 1) * portals;
    pass_all_on(c, visit, before);
}

static nav_tree_visit *visit_of_end(thorp_nav_search *search, int32_t end)
{
    return visit_tree(search, nav_tree_of(search->nav, search->ascents[end].nodes[0]));
}

int32_t nav_cross(thorp_nav_search *search, uint32_t *total)
{
    crossing c = {search, search->nav, nav_goal_box(search), .best = *total, .arrival = -1};
    search->tree_visit_count = 0;
    nav_tree_visit *first = visit_of_end(search, 0);
    int32_t portals = nav_boundary_count(search->ascents[0].nodes[0]);
    uint32_t unreached[NAV_TREE_PORTALS];
    nav_fill_far(unreached, NAV_TREE_PORTALS);
    memcpy(first->distance, search->ascents[0].distances[0],
           (size_t)portals * sizeof *first->distance);
    pass_all_on(&c, first, unreached);
    while (c.queued > 0 && queued_at(&c, 0)->estimate < c.best) {
        expand(&c, take_most_promising(&c));
    }
    *total = c.best;
    return c.arrival;
}

// The visit on the other side of a portal. `portal` becomes that root's number for it.
static nav_tree_visit *visit_across(thorp_nav_search *search, const nav_tree_visit *visit,
                                    int32_t *portal)
{
    const nav_shape *shape = &nav_root(search->nav, visit->tree)->shape;
    int32_t side = nav_side_of(shape, *portal);
    int32_t tree = nav_tree_beside(search->nav, visit->tree, side);
    *portal += nav_root(search->nav, tree)->shape.first[side ^ 1] - shape->first[side];
    return visit_tree(search, tree);
}

// The portal by which the best way to `portal` entered the tree, or -1 if it starts there.
static int32_t entry_before(const nav_node *root, const nav_tree_visit *visit, int32_t portal)
{
    const uint32_t *row = nav_boundary_row(root, portal);
    int32_t entry = nav_boundary_count(root) - 1;
    while (entry >= 0 && !(visit->state[entry] & ENTERED &&
                           visit->distance[entry] + row[entry] == visit->distance[portal])) {
        entry--;
    }
    return entry;
}

int32_t nav_cross_retrace(thorp_nav_search *search, int32_t arrival)
{
    nav_tree_visit *visit = visit_of_end(search, 1);
    int32_t portal = ARRIVES;
    for (int32_t entry = arrival; entry >= 0;
         entry = entry_before(nav_root(search->nav, visit->tree), visit, portal)) {
        visit->onward[entry] = (uint16_t)portal;
        portal = entry;
        visit = visit_across(search, visit, &portal);
    }
    return portal;
}

void nav_cross_route(thorp_nav_search *search, int32_t departure)
{
    int32_t portal = departure;
    for (const nav_tree_visit *visit = visit_across(search, visit_of_end(search, 0), &portal);
         visit->onward[portal] != ARRIVES; visit = visit_across(search, visit, &portal)) {
        nav_route_across(&search->route, nav_root(search->nav, visit->tree), portal,
                         visit->onward[portal]);
        portal = visit->onward[portal];
    }
}
