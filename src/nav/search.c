// Queries: sifts the goals and picks the search that will answer soonest.
#include "nav/search.h"

#include "base/text.h"

enum {
    SPREAD_REACH = 80,
};

// Room for a distance to each portal that a boundary of so many leaf sides can ever have.
static size_t vector_length(int32_t sides)
{
    return (size_t)sides * NAV_SIDE_PORTALS + NAV_TILE;
}

thorp_result thorp_nav_search_create(const thorp_nav *nav, thorp_nav_search **out,
                                     thorp_error *error)
{
    int32_t visits = min_i32(nav->leaves_across * nav->leaves_down, NAV_MAX_VISITS);
    size_t separator = vector_length(min_i32(nav->leaves_across, nav->leaves_down));
    size_t distances = separator;
    for (int32_t depth = 0; depth < NAV_LEVELS; depth++) {
        distances += 2 * vector_length(nav->longest_boundary[depth]);
    }
    heap h = heap_make(&nav->allocator);
    thorp_nav_search *search =
        heap_alloc(&h, 1,
                   sizeof *search + (size_t)visits * sizeof(nav_visit) +
                       separator * sizeof(nav_row) + distances * sizeof(uint32_t));
    *out = search;
    if (!search) {
        return error_memory(error);
    }
    search->nav = search->route.nav = nav;
    search->visits = (nav_visit *)(search + 1);
    search->visit_capacity = visits;
    search->rows = (nav_row *)(search->visits + visits);
    search->meeting = (uint32_t *)(search->rows + separator);
    uint32_t *room = search->meeting + separator;
    for (int32_t i = 0; i < 2 * NAV_LEVELS; i++) {
        search->ascents[i % 2].distances[i / 2] = room;
        room += vector_length(nav->longest_boundary[i / 2]);
    }
    return THORP_OK;
}

void thorp_nav_search_destroy(thorp_nav_search *search)
{
    if (search) {
        heap h = heap_make(&search->nav->allocator);
        heap_free(&h, search);
    }
}

int64_t thorp_nav_search_work(const thorp_nav_search *search)
{
    return search->work;
}

static int32_t cells_to_closest_goal(const thorp_nav_search *search)
{
    int32_t closest = INT32_MAX;
    for (int32_t i = 0; i < search->goal_count; i++) {
        closest = min_i32(closest, nav_cells_apart(search->goals[i].cell, search->start));
    }
    return closest;
}

// Drops the goals that cannot beat the best so far.
static void drop_hopeless_goals(thorp_nav_search *search, bool near_are_settled)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < search->goal_count; i++) {
        const nav_goal *goal = &search->goals[i];
        bool settled = near_are_settled && nav_cells_apart(goal->cell, search->start) <= NAV_NEAR;
        uint32_t estimate = nav_estimate(search->nav, nav_box_at(goal->cell), search->start);
        if (!settled && nav_is_better(search, estimate, goal->index)) {
            search->goals[kept++] = *goal;
        }
    }
    search->goal_count = kept;
}

static void search_batch(thorp_nav_search *search)
{
    int32_t closest = cells_to_closest_goal(search);
    drop_hopeless_goals(search, closest <= NAV_NEAR && nav_search_near(search));
    if (search->goal_count == 0) {
        return;
    }
    if (closest > SPREAD_REACH || !nav_search_spread(search, 96)) {
        nav_search_climb(search);
    }
}

static void answer(thorp_nav_search *search, thorp_cell start, const thorp_cell *goals,
                   int32_t goal_count)
{
    const thorp_nav *nav = search->nav;
    int32_t region = thorp_nav_region(nav, start);
    search->start = start;
    search->best = NAV_FAR;
    search->nearest = THORP_NAV_NO_PATH;
    for (int32_t i = 0; region != 0 && i < goal_count;) {
        search->goal_count = 0;
        for (; i < goal_count && search->goal_count < NAV_GOAL_BATCH; i++) {
            if (thorp_nav_region(nav, goals[i]) == region) {
                search->goals[search->goal_count++] =
                    (nav_goal){goals[i], i, nav_leaf_at(nav, goals[i])};
            }
        }
        search_batch(search);
    }
    search->work += 1 + max_i32(goal_count, 0);
}

int32_t thorp_nav_distance(thorp_nav_search *search, thorp_cell start, const thorp_cell *goals,
                           int32_t goal_count, int32_t *nearest)
{
    search->wants_route = false;
    answer(search, start, goals, goal_count);
    if (nearest) {
        *nearest = search->nearest;
    }
    return search->best == NAV_FAR ? THORP_NAV_NO_PATH : (int32_t)search->best;
}

int32_t thorp_nav_route(thorp_nav_search *search, thorp_cell start, const thorp_cell *goals,
                        int32_t goal_count, thorp_cell *cells, int32_t capacity)
{
    search->wants_route = true;
    search->route.cells = cells;
    search->route.capacity = cells ? max_i32(capacity, 0) : 0;
    search->route.count = 0;
    answer(search, start, goals, goal_count);
    search->work += search->route.count;
    return search->route.count;
}
