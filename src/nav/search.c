// Queries: sifts the goals and picks the search that will answer soonest.
#include "nav/search.h"

#include "base/text.h"

enum {
    HUDDLE = 16, // goals this close to each other are searched for together
    REACH_AMONG_TREES = 96,
};

// Room for a distance to each portal that a boundary of so many leaf sides can ever have.
static size_t vector_length(const thorp_nav *nav, int32_t sides)
{
    return (size_t)sides * NAV_SIDE_PORTALS + (nav->marks ? NAV_FLOOR_LANDINGS : 0) + NAV_TILE;
}

thorp_result thorp_nav_search_create(const thorp_nav *nav, thorp_nav_search **out,
                                     thorp_error *error)
{
    if (!nav || !out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A search needs a grid and a place to go.");
    }
    int32_t visits = min_i32(nav->leaves_across * nav->leaves_down, NAV_MAX_VISITS);
    size_t separator = vector_length(nav, min_i32(nav->leaves_across, nav->leaves_down));
    size_t floors = nav->marks ? (size_t)nav->floor_count : 0;
    size_t remembered = nav->marks ? NAV_REMEMBERED : 0;
    size_t landings = floors * sizeof(nav_floor_reach) + remembered * sizeof(nav_remembered);
    size_t trees = nav_tree_count(nav) > 1 ? (size_t)nav_tree_count(nav) : 0;
    size_t distances = separator + trees;
    for (int32_t depth = 0; depth < NAV_LEVELS; depth++) {
        distances += 2 * vector_length(nav, nav->longest_boundary[depth]);
    }
    heap h = heap_make(&nav->allocator);
    thorp_nav_search *search =
        heap_alloc(&h, 1,
                   sizeof *search + (size_t)visits * sizeof(nav_visit) + landings +
                       separator * sizeof(nav_row) + trees * sizeof(nav_queued_tree) +
                       distances * sizeof(uint32_t));
    // Not zeroed, so that the many which no search reaches take no real memory.
    nav_tree_visit *tree_visits =
        search && trees
            ? heap_resize(&h, NULL, trees, sizeof *tree_visits + nav_tree_arrays_size(nav))
            : NULL;
    *out = h.failed ? NULL : search;
    if (!*out) {
        heap_free(&h, search);
        return error_memory(error);
    }
    search->tree_visits = tree_visits;
    search->nav = search->route.nav = nav;
    search->visits = (nav_visit *)(search + 1);
    search->visit_capacity = visits;
    search->floors = (nav_floor_reach *)(search->visits + visits);
    search->remembered = (nav_remembered *)(search->floors + floors);
    search->rows = (nav_row *)(search->remembered + remembered);
    search->tree_queue = (nav_queued_tree *)(search->rows + separator);
    search->visit_of_tree = (int32_t *)(search->tree_queue + trees);
    search->meeting = (uint32_t *)(search->visit_of_tree + trees);
    uint32_t *room = search->meeting + separator;
    for (int32_t i = 0; i < 2 * NAV_LEVELS; i++) {
        search->ascents[i % 2].distances[i / 2] = room;
        room += vector_length(nav, nav->longest_boundary[i / 2]);
    }
    return THORP_OK;
}

void thorp_nav_search_destroy(thorp_nav_search *search)
{
    if (search) {
        heap h = heap_make(&search->nav->allocator);
        heap_free(&h, search->tree_visits);
        heap_free(&h, search);
    }
}

int64_t thorp_nav_search_work(const thorp_nav_search *search)
{
    return search ? search->work : 0;
}

// Spreading costs by the square of a trip's length, and climbing by the size of a tree. They
// measured the same at about this many cells.
static int32_t spread_reach(const thorp_nav *nav)
{
    return nav_tree_count(nav) > 1 ? REACH_AMONG_TREES
                                   : min_i32(24 + min_i32(nav->width, nav->height) / 12, 200);
}

// Drops the candidates that cannot beat the best so far. Returns the closest of the rest, or NULL.
static const nav_goal *closest_hope(thorp_nav_search *search)
{
    const nav_goal *closest = NULL;
    int32_t kept = 0;
    for (int32_t i = 0; i < search->candidate_count; i++) {
        nav_goal candidate = search->candidates[i];
        if (nav_is_better(search, candidate.estimate, candidate.index)) {
            if (!closest || candidate.estimate < closest->estimate) {
                closest = &search->candidates[kept];
            }
            search->candidates[kept++] = candidate;
        }
    }
    search->candidate_count = kept;
    return closest;
}

// Copies the candidates within `reach` of `centre` to the goals of the next search.
static void choose_goals(thorp_nav_search *search, thorp_cell centre, int32_t reach)
{
    search->goal_count = 0;
    for (int32_t i = 0; i < search->candidate_count; i++) {
        if (nav_cells_apart(search->candidates[i].cell, centre) <= reach) {
            search->goals[search->goal_count++] = search->candidates[i];
        }
    }
}

static void drop_candidates(thorp_nav_search *search, thorp_cell centre, int32_t reach)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < search->candidate_count; i++) {
        if (nav_cells_apart(search->candidates[i].cell, centre) > reach) {
            search->candidates[kept++] = search->candidates[i];
        }
    }
    search->candidate_count = kept;
}

// Takes the candidates a huddle at a time, the closest first, since its distance rules out most
// others.
static void search_candidates(thorp_nav_search *search)
{
    choose_goals(search, search->start, NAV_NEAR);
    if (search->goal_count > 0 && nav_search_near(search)) {
        drop_candidates(search, search->start, NAV_NEAR);
    }
    int32_t reach = spread_reach(search->nav);
    for (const nav_goal *closest = closest_hope(search); closest; closest = closest_hope(search)) {
        thorp_cell centre = closest->cell;
        choose_goals(search, centre, HUDDLE);
        drop_candidates(search, centre, HUDDLE);
        // Once the start has been carried up the tree, a further climb costs only half.
        if (search->has_climbed || nav_cells_apart(centre, search->start) > reach ||
            !nav_search_spread(search, reach + 16)) {
            nav_search_climb(search);
        }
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
    search->has_climbed = false;
    for (int32_t i = 0; region != 0 && i < goal_count;) {
        for (; i < goal_count && search->candidate_count < NAV_GOAL_BATCH; i++) {
            if (thorp_nav_region(nav, goals[i]) == region) {
                search->candidates[search->candidate_count++] =
                    (nav_goal){goals[i], i, nav_estimate(nav, nav_box_at(goals[i]), start),
                               nav_leaf_at(nav, goals[i])};
            }
        }
        search_candidates(search);
    }
    search->work += 1 + (int64_t)max_i32(goal_count, 0);
}

int32_t thorp_nav_distance(thorp_nav_search *search, thorp_cell start, const thorp_cell *goals,
                           int32_t goal_count, int32_t *nearest)
{
    if (!search) {
        return THORP_NAV_NO_PATH;
    }
    search->wants_route = false;
    answer(search, start, goals, goals ? goal_count : 0);
    if (nearest) {
        *nearest = search->nearest;
    }
    return search->best == NAV_FAR ? THORP_NAV_NO_PATH : (int32_t)search->best;
}

int32_t thorp_nav_route(thorp_nav_search *search, thorp_cell start, const thorp_cell *goals,
                        int32_t goal_count, thorp_cell *cells, int32_t capacity)
{
    if (!search) {
        return 0;
    }
    search->wants_route = true;
    search->route.cells = cells;
    search->route.capacity = cells ? max_i32(capacity, 0) : 0;
    search->route.count = 0;
    answer(search, start, goals, goals ? goal_count : 0);
    search->work += search->route.count;
    return search->route.count;
}
