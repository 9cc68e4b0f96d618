// Follows the leaves' step tables, and straightens the bends that passing through portals causes.
#include "nav/route.h"

enum {
    KEPT_CELLS = 64, // stay in the tail when it is emptied
    WIDEST_REACH = 8,
    NARROWEST_REACH = 2,
};

static bool same_cell(thorp_cell a, thorp_cell b)
{
    return a.x == b.x && a.y == b.y;
}

static void remove_cells(nav_route *route, int32_t first, int32_t count)
{
    route->tail_count -= count;
    memmove(&route->tail[first], &route->tail[first + count],
            (size_t)(route->tail_count - first) * sizeof(thorp_cell));
}

static void hand_over(nav_route *route, int32_t count)
{
    int32_t fitting = min_i32(count, route->capacity - route->count);
    if (fitting > 0) {
        memcpy(route->cells + route->count, route->tail, (size_t)fitting * sizeof(thorp_cell));
    }
    route->count += count;
    remove_cells(route, 0, count);
}

// Cuts out a walk to a portal and back. Returns where the legs join now.
static int32_t remove_spur(nav_route *route, int32_t joint)
{
    int32_t most = min_i32(joint, route->tail_count - 1 - joint);
    int32_t length = 0;
    while (length < most &&
           same_cell(route->tail[joint - length - 1], route->tail[joint + length + 1])) {
        length++;
    }
    if (length > 0) {
        remove_cells(route, joint - length, 2 * length);
    }
    return joint - length;
}

static bool is_diagonal(thorp_cell from, thorp_cell to)
{
    return (from.x != to.x) & (from.y != to.y);
}

static bool is_bent(const thorp_cell *cells, int32_t steps)
{
    int32_t dx = abs_i32(cells[steps].x - cells[0].x);
    int32_t dy = abs_i32(cells[steps].y - cells[0].y);
    if (steps != max_i32(dx, dy)) {
        return true;
    }
    int32_t diagonals = 0;
    for (int32_t i = 0; i < steps; i++) {
        diagonals += is_diagonal(cells[i], cells[i + 1]);
    }
    return diagonals != min_i32(dx, dy);
}

static int32_t walking_cost(const thorp_nav *nav, const thorp_cell *cells, int32_t steps)
{
    int32_t total = 0;
    int32_t last = nav->costs[nav_offset(nav, cells[0].x, cells[0].y)];
    for (int32_t i = 1; i <= steps; i++) {
        int32_t cost = nav->costs[nav_offset(nav, cells[i].x, cells[i].y)];
        total +=
            (last + cost) * (is_diagonal(cells[i - 1], cells[i]) ? NAV_DIAGONAL : NAV_STRAIGHT);
        last = cost;
    }
    return total;
}

// Equal steps in one direction.
typedef struct line {
    int32_t dx, dy, steps;
} line;

// The cost of two lines in turn, or NAV_FAR if something is in the way.
static int32_t lines_cost(const thorp_nav *nav, thorp_cell from, const line lines[2])
{
    const uint8_t *at = nav->costs + nav_offset(nav, from.x, from.y);
    int32_t total = 0;
    for (const line *l = lines; l < lines + 2; l++) {
        int32_t weight = l->dx && l->dy ? NAV_DIAGONAL : NAV_STRAIGHT;
        for (int32_t i = 0; i < l->steps; i++) {
            int32_t costs = nav_step_costs(at, nav->stride, l->dx, l->dy);
            if (costs == 0) {
                return NAV_FAR;
            }
            total += costs * weight;
            at += nav_offset(nav, l->dx, l->dy);
        }
    }
    return total;
}

static int32_t sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

// Without a branch, which a maze would make a toss-up.
static bool is_step_open(const thorp_nav *nav, thorp_cell from, int32_t dx, int32_t dy)
{
    const uint8_t *at = nav->costs + nav_offset(nav, from.x, from.y);
    return at[dx] * at[nav_offset(nav, 0, dy)] * at[nav_offset(nav, dx, dy)] != 0;
}

// Replaces part of the tail by a diagonal and a straight line, in either order, if that is cheaper.
static bool take_shortcut(nav_route *route, int32_t first, int32_t steps)
{
    thorp_cell *cells = &route->tail[first];
    int32_t dx = cells[steps].x - cells[0].x;
    int32_t dy = cells[steps].y - cells[0].y;
    // One order begins with this step, and the other ends with it.
    if (!is_step_open(route->nav, cells[0], sign(dx), sign(dy)) &&
        !is_step_open(route->nav, cells[steps], -sign(dx), -sign(dy))) {
        return false;
    }
    bool wide = abs_i32(dx) > abs_i32(dy);
    line diagonal = {sign(dx), sign(dy), min_i32(abs_i32(dx), abs_i32(dy))};
    line straight = {wide ? sign(dx) : 0, wide ? 0 : sign(dy), abs_i32(abs_i32(dx) - abs_i32(dy))};
    const line lines[3] = {diagonal, straight, diagonal};
    int32_t costs[2] = {lines_cost(route->nav, cells[0], lines),
                        lines_cost(route->nav, cells[0], lines + 1)};
    int32_t order = costs[1] < costs[0];
    if (costs[order] == NAV_FAR || costs[order] >= walking_cost(route->nav, cells, steps)) {
        return false;
    }
    int32_t taken = 0;
    for (const line *l = lines + order; l < lines + order + 2; l++) {
        for (int32_t i = 0; i < l->steps; i++, taken++) {
            cells[taken + 1] = (thorp_cell){cells[taken].x + l->dx, cells[taken].y + l->dy};
        }
    }
    remove_cells(route, first + taken + 1, steps - taken);
    return true;
}

static void smooth_joint(nav_route *route, int32_t joint)
{
    joint = remove_spur(route, joint);
    if (joint == 0 || joint == route->tail_count - 1) {
        return;
    }
    for (int32_t reach = WIDEST_REACH; reach >= NARROWEST_REACH; reach /= 2) {
        int32_t first = max_i32(joint - reach, 0);
        int32_t steps = min_i32(joint + reach, route->tail_count - 1) - first;
        if (!is_bent(&route->tail[first], steps) || take_shortcut(route, first, steps)) {
            return;
        }
    }
}

// Writes the cells after `from` on the way to a portal, and returns how many there are.
static int32_t follow_steps(const nav_node *leaf, int32_t portal, thorp_cell from, thorp_cell *out)
{
    const int8_t *steps = nav_steps_toward(leaf, portal);
    thorp_cell corner = {leaf->x, leaf->y};
    int32_t place = (from.y - corner.y) * NAV_LEAF_SPAN + from.x - corner.x;
    int32_t count = 0;
    while (steps[place] != 0) {
        place += steps[place];
        int32_t row = (int32_t)((uint32_t)place / NAV_LEAF_SPAN);
        out[count++] = (thorp_cell){corner.x + place - row * NAV_LEAF_SPAN, corner.y + row};
    }
    return count;
}

void nav_route_begin(nav_route *route, thorp_cell start)
{
    route->count = 0;
    route->tail[0] = start;
    route->tail_count = 1;
}

static void walk_legs(nav_route *route)
{
    for (const nav_leg *leg = route->legs; leg < route->legs + route->leg_count; leg++) {
        int32_t joint = route->tail_count - 1;
        route->tail_count +=
            follow_steps(leg->leaf, leg->portal, route->tail[joint], &route->tail[joint + 1]);
        smooth_joint(route, joint);
        if (route->tail_count > NAV_ROUTE_TAIL - NAV_LEAF_CELLS) {
            hand_over(route, route->tail_count - KEPT_CELLS);
        }
    }
    route->leg_count = 0;
}

static void fetch_steps(const nav_node *leaf, int32_t portal)
{
    const int8_t *steps = nav_steps_toward(leaf, portal);
    for (int32_t place = 0; place < NAV_LEAF_CELLS + NAV_CACHE_LINE - 1; place += NAV_CACHE_LINE) {
        PREFETCH(steps + min_i32(place, NAV_LEAF_CELLS - 1));
    }
}

void nav_route_to_portal(nav_route *route, const nav_node *leaf, int32_t portal)
{
    if (route->leg_count == NAV_ROUTE_LEGS) {
        walk_legs(route);
    }
    fetch_steps(leaf, portal);
    route->legs[route->leg_count++] = (nav_leg){leaf, portal};
}

void nav_route_end(nav_route *route, const nav_node *leaf, int32_t portal, thorp_cell goal)
{
    fetch_steps(leaf, portal);
    walk_legs(route);
    // The steps lead toward the portal, so this leg is written backward over it and turned round.
    int32_t joint = route->tail_count - 1;
    thorp_cell *leg = &route->tail[joint];
    leg[0] = goal;
    int32_t steps = follow_steps(leaf, portal, goal, leg + 1);
    for (int32_t i = 0; i < steps - i; i++) {
        thorp_cell swapped = leg[i];
        leg[i] = leg[steps - i];
        leg[steps - i] = swapped;
    }
    route->tail_count += steps;
    smooth_joint(route, joint);
    hand_over(route, route->tail_count);
}
