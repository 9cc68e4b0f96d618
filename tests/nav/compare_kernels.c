// Checks that a platform has vector kernels, and that they give the portable ones' tables and
// routes. It needs no test library, so that scripts/test-platforms can cross-compile it.
#include "maps.h"
#include "nav/tables.h"

#include <stdio.h>

enum {
    TRIPS = 200,
};

typedef struct grid {
    thorp_nav *nav;
    thorp_nav_search *search;
    thorp_cell *cells;
} grid;

static void check(bool holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "compare_kernels: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static grid open_grid(const map *m, bool portable)
{
    thorp_nav_def def = {.size = sizeof def, .width = m->width, .height = m->height};
    def.costs = m->costs;
    def.portable = portable;
    grid g = {.cells = must_allocate(m->width * m->height, sizeof *g.cells)};
    thorp_error error;
    check(thorp_nav_create(&def, &g.nav, &error) == THORP_OK &&
              thorp_nav_search_create(g.nav, &g.search, &error) == THORP_OK,
          error.message);
    return g;
}

static void close_grid(grid *g)
{
    thorp_nav_search_destroy(g->search);
    thorp_nav_destroy(g->nav);
    free(g->cells);
}

// In bytes, as far as the kernels fill them.
static size_t size_of_tables(const nav_node *node)
{
    const void *end = node->is_leaf ? (void *)nav_cell_parts(node) : nav_portal_places(node);
    return (size_t)((const char *)end - (const char *)node->block);
}

static int32_t find_route(const grid *g, thorp_cell start, thorp_cell goal)
{
    return thorp_nav_route(g->search, start, &goal, 1, g->cells, g->nav->width * g->nav->height);
}

// Takes the map over.
static void compare_on(map m, dice *d)
{
    grid vector = open_grid(&m, false);
    grid portable = open_grid(&m, true);
    check(vector.nav->kernels != portable.nav->kernels, "This build has no vector kernels.");
    for (int32_t i = 0; i < vector.nav->node_count; i++) {
        const nav_node *node = &vector.nav->nodes[i];
        check(memcmp(node->block, portable.nav->nodes[i].block, size_of_tables(node)) == 0,
              "The tables differ.");
    }
    for (int32_t i = 0; i < TRIPS; i++) {
        thorp_cell start = map_any_cell(&m, d);
        thorp_cell goal = i % 2 ? map_any_cell(&m, d) : cell_near(start, 30, d);
        int32_t count = find_route(&vector, start, goal);
        check(find_route(&portable, start, goal) == count &&
                  memcmp(vector.cells, portable.cells, (size_t)count * sizeof start) == 0,
              "The routes differ.");
    }
    check(thorp_nav_search_work(vector.search) == thorp_nav_search_work(portable.search),
          "The searches' work differs.");
    close_grid(&vector);
    close_grid(&portable);
    free(m.costs);
}

int main(void)
{
    dice d = {.key = 1};
    compare_on(map_town(200, 150, &d), &d);
    compare_on(map_noise(130, 130, 30, THORP_NAV_MAX_COST, &d), &d);
    compare_on(map_maze(100, 100, 1, &d), &d);
    compare_on(map_town(NAV_ONE_TREE_SIDE + 1, 140, &d), &d);
    return EXIT_SUCCESS;
}
