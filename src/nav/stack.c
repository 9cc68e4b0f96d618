// A stack's life: its floors, which cells are landings, and the regions that those join.
#include "nav/stack.h"

#include "base/sort.h"
#include "nav/build.h"

enum {
    LANDING_SPACING = 4 // on wide stairs
};

static bool open_floor(nav_stack *stack, int32_t floor, const uint8_t *costs)
{
    thorp_nav_def def = stack->def;
    def.costs = costs;
    stack->edited |= 1ULL << floor;
    return nav_create_floor(&def, stack->floor_count, &stack->floors[floor].nav, NULL) == THORP_OK;
}

static bool is_all_blocked(const uint8_t *costs, size_t count)
{
    return costs[0] == THORP_NAV_BLOCKED && memcmp(costs, costs + 1, count - 1) == 0;
}

nav_stack *nav_stack_create(const thorp_nav_def *def, int32_t floor_count)
{
    heap h = heap_make(&def->allocator);
    nav_stack *stack = heap_alloc(&h, 1, sizeof *stack + (size_t)floor_count * sizeof(nav_floor));
    if (!stack) {
        return NULL;
    }
    stack->def = *def;
    stack->def.costs = NULL;
    stack->heap = h;
    stack->floor_count = floor_count;
    size_t cells = (size_t)def->width * (size_t)def->height;
    for (int32_t floor = 0; floor < floor_count; floor++) {
        const uint8_t *costs = def->costs + (size_t)floor * cells;
        if ((floor == 0 || !is_all_blocked(costs, cells)) && !open_floor(stack, floor, costs)) {
            nav_stack_destroy(stack);
            return NULL;
        }
    }
    return stack;
}

void nav_stack_destroy(nav_stack *stack)
{
    if (!stack) {
        return;
    }
    heap h = stack->heap;
    for (nav_floor *f = stack->floors; f < stack->floors + stack->floor_count; f++) {
        thorp_nav_destroy(f->nav);
        heap_free(&h, f->landings.items);
        heap_free(&h, f->parts.items);
    }
    heap_free(&h, stack);
}

// Of flights side by side few are kept, since a table grows by the square of its landings. The
// neighbour that replaces one is next to it on both floors, so no connection is lost.
static bool is_kept_flight(const nav_stack *stack, int32_t floor, cell at)
{
    return nav_stack_descends(stack, floor, at) &&
           !(at.x % LANDING_SPACING && nav_stack_descends(stack, floor, (cell){at.x - 1, at.y})) &&
           !(at.y % LANDING_SPACING && nav_stack_descends(stack, floor, (cell){at.x, at.y - 1}));
}

// Stairs that lead nowhere yet are landings too, since work on the next floor starts from them.
static bool is_kept_stair(const thorp_nav *nav, cell at)
{
    const uint8_t *mark = &nav->marks[nav_offset(nav, at.x, at.y)];
    const int32_t leads = NAV_MARK_UP | NAV_MARK_DOWN;
    return *mark & leads && !(at.x % LANDING_SPACING && mark[-1] & leads) &&
           !(at.y % LANDING_SPACING && mark[-nav->stride] & leads);
}

static void review_landing(nav_stack *stack, int32_t floor, cell at)
{
    thorp_nav *nav = stack->floors[floor].nav;
    if (!nav || !nav_contains(nav, at)) {
        return;
    }
    uint8_t *mark = &nav->marks[nav_offset(nav, at.x, at.y)];
    if ((is_kept_stair(nav, at) || is_kept_flight(stack, floor - 1, at) ||
         is_kept_flight(stack, floor, at)) != ((*mark & NAV_MARK_LANDING) != 0)) {
        *mark ^= NAV_MARK_LANDING;
        nav_mark_dirty(nav, at.x, at.y);
    }
    stack->edited |= 1ULL << floor;
    stack->relinked |= 1ULL << floor;
}

bool nav_stack_set(nav_stack *stack, cell at, int32_t cost, int32_t leads)
{
    stack->edition++;
    int32_t floor = cell_floor(at);
    at = cell_on_floor(at, 0);
    if (!stack->floors[floor].nav &&
        (cost == THORP_NAV_BLOCKED || !open_floor(stack, floor, NULL))) {
        return cost == THORP_NAV_BLOCKED;
    }
    thorp_nav *nav = stack->floors[floor].nav;
    (void)thorp_nav_set(nav, rect_of(at), cost, NULL);
    stack->edited |= 1ULL << floor;
    uint8_t *mark = nav->marks ? &nav->marks[nav_offset(nav, at.x, at.y)] : NULL;
    leads = cost == THORP_NAV_BLOCKED ? 0 : leads;
    if (mark && (*mark & ~NAV_MARK_LANDING) != leads) {
        *mark = (uint8_t)((*mark & NAV_MARK_LANDING) | leads);
        for (int32_t f = max_i32(floor - 1, 0); f < min_i32(floor + 2, stack->floor_count); f++) {
            review_landing(stack, f, at);
            review_landing(stack, f, (cell){at.x + 1, at.y});
            review_landing(stack, f, (cell){at.x, at.y + 1});
        }
    }
    return true;
}

// The root's number for the landing on a cell, or -1.
static int32_t landing_at(const thorp_nav *nav, cell at)
{
    const nav_node *node = nav_leaf_at(nav, at);
    int32_t portal = node->shape.first[NAV_LANDINGS];
    while (portal < nav_boundary_count(node) && !cell_equal(nav_portal_cell(node, portal), at)) {
        portal++;
    }
    if (portal == nav_boundary_count(node)) {
        return -1;
    }
    int32_t number = portal - node->shape.first[NAV_LANDINGS];
    for (; node->parent >= 0; node = &nav->nodes[node->parent]) {
        const nav_node *first = nav_child(nav, &nav->nodes[node->parent], 0);
        number += first == node ? 0 : nav_side_count(&first->shape, NAV_LANDINGS);
    }
    return number;
}

static bool list_landings(nav_stack *stack, int32_t floor)
{
    nav_floor *f = &stack->floors[floor];
    const nav_node *root = nav_root(f->nav, 0);
    if (!VECTOR_RESERVE(&stack->heap, &f->landings, nav_boundary_count(root) + 1) ||
        !VECTOR_RESERVE(&stack->heap, &f->parts, nav_boundary_count(root) + 1)) {
        return false;
    }
    f->landings.count = nav_boundary_count(root);
    for (int32_t i = 0; i < f->landings.count; i++) {
        nav_child_portal inside = nav_portal_in_leaf(f->nav, root, i);
        cell at = nav_portal_cell(inside.child, inside.portal);
        f->landings.items[i] = (nav_landing){
            .at = at,
            .beyond = {nav_stack_descends(stack, floor - 1, at) ? landing_at(f[-1].nav, at) : -1,
                       nav_stack_descends(stack, floor, at) ? landing_at(f[1].nav, at) : -1}};
    }
    return true;
}

// Returns whether any is in another region than before.
static bool read_landings(nav_floor *f)
{
    const nav_node *root = nav_root(f->nav, 0);
    bool moved = false;
    for (int32_t i = 0; i < f->landings.count; i++) {
        nav_landing *landing = &f->landings.items[i];
        moved |= landing->region != nav_portal_region(root, i);
        landing->region = nav_portal_region(root, i);
        landing->cost = thorp_nav_cost(f->nav, landing->at);
    }
    return moved;
}

static bool part_before(const void *a, const void *b)
{
    return ((const nav_part *)a)->region < ((const nav_part *)b)->region;
}

static void list_parts(nav_floor *f)
{
    nav_part *parts = f->parts.items;
    for (int32_t i = 0; i < f->landings.count; i++) {
        parts[i] = (nav_part){f->landings.items[i].region, 0};
    }
    sort_items(parts, f->landings.count, sizeof *parts, part_before);
    f->parts.count = 0;
    for (int32_t i = 0; i < f->landings.count; i++) {
        if (i == 0 || parts[i].region != parts[f->parts.count - 1].region) {
            parts[f->parts.count++] = parts[i];
        }
    }
}

// NULL for a region without landings.
static nav_part *part_of_region(const nav_floor *f, int32_t region)
{
    int32_t low = 0;
    for (int32_t high = f->parts.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (f->parts.items[middle].region < region) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < f->parts.count && f->parts.items[low].region == region ? &f->parts.items[low]
                                                                        : NULL;
}

// While regions are joined, `whole` leads to an earlier part, numbered by floor and place.
static nav_part *numbered_part(const nav_stack *stack, int32_t number)
{
    return &stack->floors[number / NAV_FLOOR_LANDINGS].parts.items[number % NAV_FLOOR_LANDINGS];
}

static int32_t first_part_joined_to(const nav_stack *stack, int32_t floor, int32_t landing)
{
    const nav_floor *f = &stack->floors[floor];
    nav_part *own = part_of_region(f, f->landings.items[landing].region);
    while (numbered_part(stack, own->whole)->whole != own->whole) {
        own->whole = numbered_part(stack, own->whole)->whole;
    }
    return own->whole;
}

static void join_regions(nav_stack *stack)
{
    for (int32_t floor = 0; floor < stack->floor_count; floor++) {
        const nav_floor *f = &stack->floors[floor];
        for (int32_t i = 0; i < f->parts.count; i++) {
            f->parts.items[i].whole = floor * NAV_FLOOR_LANDINGS + i;
        }
        for (int32_t i = 0; i < f->landings.count; i++) {
            int32_t above = f->landings.items[i].beyond[NAV_UP];
            if (above >= 0) {
                int32_t a = first_part_joined_to(stack, floor - 1, above);
                int32_t b = first_part_joined_to(stack, floor, i);
                numbered_part(stack, max_i32(a, b))->whole = min_i32(a, b);
            }
        }
    }
    // Each leads to one that has its last name by now.
    for (int32_t floor = 0; floor < stack->floor_count; floor++) {
        const nav_floor *f = &stack->floors[floor];
        for (nav_part *part = f->parts.items; part && part < f->parts.items + f->parts.count;
             part++) {
            const nav_part *earlier = numbered_part(stack, part->whole);
            part->whole =
                earlier == part ? floor * nav_region_limit(f->nav) + part->region : earlier->whole;
        }
    }
}

bool nav_stack_commit(nav_stack *stack)
{
    stack->edition++;
    // A floor's landings are numbered anew when any changes, and its neighbours hold those numbers.
    uint64_t relinked = stack->relinked | stack->relinked << 1 | stack->relinked >> 1;
    bool rejoins = false;
    for (uint64_t left = stack->edited; left; left &= left - 1) {
        if (thorp_nav_commit(stack->floors[lowest_bit(left)].nav, NULL) != THORP_OK) {
            return false;
        }
    }
    stack->cheapest = THORP_NAV_MAX_COST;
    for (int32_t floor = 0; floor < stack->floor_count; floor++) {
        nav_floor *f = &stack->floors[floor];
        if (!f->nav) {
            continue;
        }
        stack->cheapest = min_i32(stack->cheapest, f->nav->cheapest);
        if (relinked >> floor & 1U && !list_landings(stack, floor)) {
            return false;
        }
        if ((stack->edited | relinked) >> floor & 1U &&
            (read_landings(f) || relinked >> floor & 1U)) {
            list_parts(f);
            rejoins = true;
        }
    }
    if (rejoins) {
        join_regions(stack);
    }
    stack->edited = stack->relinked = 0;
    return true;
}

int64_t nav_stack_rebuild_work(const nav_stack *stack)
{
    int64_t work = 0;
    for (const nav_floor *f = stack->floors; f < stack->floors + stack->floor_count; f++) {
        work += f->nav ? f->nav->rebuild_work : 0;
    }
    return work;
}

int32_t nav_stack_region_below(const nav_stack *stack, cell at)
{
    int32_t floor = cell_floor(at);
    const nav_floor *f = floor < stack->floor_count ? &stack->floors[floor] : NULL;
    int32_t region = f ? thorp_nav_region(f->nav, cell_on_floor(at, 0)) : 0;
    const nav_part *part = region ? part_of_region(f, region) : NULL;
    return part ? part->whole : region ? floor * nav_region_limit(f->nav) + region : 0;
}
