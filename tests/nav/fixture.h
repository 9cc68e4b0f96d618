// A map with its grid and a search, and the checks that the path tests share.
#ifndef THORP_TESTS_NAV_FIXTURE_H
#define THORP_TESTS_NAV_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "maps.h"

enum {
    MAP_KINDS = 8,
    MOST_GOALS = 80,
};

typedef struct fixture {
    map map;
    thorp_nav *nav;
    thorp_nav_search *search;
    thorp_cell *cells; // the last route
    int32_t capacity, count;
} fixture;

// Copies the map.
static inline fixture fixture_with(const map *m, thorp_nav_def def)
{
    fixture f = {.map = map_filled(m->width, m->height, 0), .capacity = 2 * m->width * m->height};
    memcpy(f.map.costs, m->costs, (size_t)m->width * (size_t)m->height);
    f.cells = must_allocate(f.capacity, sizeof *f.cells);
    def.width = m->width;
    def.height = m->height;
    def.costs = m->costs;
    assert_int_equal(thorp_nav_create(&def, &f.nav, NULL), THORP_OK);
    assert_int_equal(thorp_nav_search_create(f.nav, &f.search, NULL), THORP_OK);
    return f;
}

// Takes the map over.
static inline fixture fixture_open(map m)
{
    thorp_nav_def def;
    thorp_nav_def_init(&def, sizeof def);
    fixture f = fixture_with(&m, def);
    free(m.costs);
    return f;
}

static inline void fixture_close(fixture *f)
{
    thorp_nav_search_destroy(f->search);
    thorp_nav_destroy(f->nav);
    free(f->cells);
    free(f->map.costs);
}

static inline void fixture_set(fixture *f, thorp_rect rect, int32_t cost)
{
    assert_int_equal(thorp_nav_set(f->nav, map_paint(&f->map, rect, cost), cost, NULL), THORP_OK);
}

static inline void fixture_commit(fixture *f)
{
    assert_int_equal(thorp_nav_commit(f->nav, NULL), THORP_OK);
}

// One of MAP_KINDS kinds of map, of any shape up to `longest` cells a side.
static inline map map_of_kind(int32_t kind, int32_t longest, dice *d)
{
    int32_t width = dice_between(d, 1, longest);
    int32_t height = dice_between(d, 1, longest);
    switch (kind % MAP_KINDS) {
    case 0:
        return map_town(width, height, d);
    case 1:
        return map_noise(width, height, 10, 1, d);
    case 2:
        return map_noise(width, height, 36, THORP_NAV_MAX_COST, d);
    case 3:
        return map_maze(width, height, 1, d);
    case 4:
        return map_maze(width, height, dice_between(d, 2, 9), d);
    case 5:
        return map_rooms(width, height, 4 << dice_below(d, 3), d);
    case 6:
        return map_checkerboard(width, height);
    default:
        return map_filled(width, height, GROUND);
    }
}

typedef struct query {
    thorp_cell start, goals[MOST_GOALS];
    int32_t goal_count;
} query;

// Near and far goals, huddled or scattered, some of them blocked, repeated or off the map.
static inline query any_query(const map *m, dice *d)
{
    static const int32_t goal_counts[] = {1, 1, 1, 2, 5, 24, MOST_GOALS};
    query q = {.start = map_any_cell(m, d)};
    q.goal_count = goal_counts[dice_below(d, COUNT_OF(goal_counts))];
    thorp_cell centre = dice_below(d, 3) ? map_any_cell(m, d) : cell_near(q.start, 24, d);
    int32_t reach = dice_below(d, 4) ? 4 : 60;
    for (int32_t i = 0; i < q.goal_count; i++) {
        q.goals[i] = cell_near(centre, i == 0 ? 0 : reach, d);
    }
    return q;
}

typedef struct answer {
    int32_t distance, nearest;
} answer;

// Asks for distance and route, and checks that the route is legal and agrees with the distance.
static inline answer fixture_ask(fixture *f, const query *q)
{
    answer a;
    a.distance = thorp_nav_distance(f->search, q->start, q->goals, q->goal_count, &a.nearest);
    f->count = thorp_nav_route(f->search, q->start, q->goals, q->goal_count, f->cells, f->capacity);
    assert_int_equal(f->count == 0, a.distance == THORP_NAV_NO_PATH);
    if (f->count > 0) {
        assert_in_range(f->count, 1, f->capacity);
        assert_in_range(a.nearest, 0, q->goal_count - 1);
        assert_memory_equal(&f->cells[0], &q->start, sizeof q->start);
        assert_memory_equal(&f->cells[f->count - 1], &q->goals[a.nearest], sizeof q->start);
        assert_in_range(thorp_nav_route_cost(f->nav, f->cells, f->count), 0, a.distance);
    }
    return a;
}

static inline void assert_same_answers(fixture *a, fixture *b, int32_t queries, dice *d)
{
    for (int32_t i = 0; i < queries; i++) {
        query q = any_query(&a->map, d);
        answer first = fixture_ask(a, &q);
        answer second = fixture_ask(b, &q);
        assert_int_equal(first.distance, second.distance);
        assert_int_equal(first.nearest, second.nearest);
        assert_int_equal(a->count, b->count);
        assert_memory_equal(a->cells, b->cells, (size_t)a->count * sizeof *a->cells);
    }
}

// A few walls, gaps and patches of any cost.
static inline void edit_at_random(fixture *f, dice *d)
{
    for (int32_t edits = dice_between(d, 1, 3); edits > 0; edits--) {
        thorp_rect rect = map_any_rect(&f->map, 1, 6, d);
        int32_t stretch = dice_below(d, 8);
        rect.width *= stretch == 0 ? 30 : 1;
        rect.height *= stretch == 1 ? 30 : 1;
        fixture_set(f, rect, dice_below(d, 2) ? dice_between(d, 1, THORP_NAV_MAX_COST) : 0);
    }
}

#endif
