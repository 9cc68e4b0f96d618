// Seeded maps for the path tests and the path benchmark.
#ifndef THORP_TESTS_NAV_MAPS_H
#define THORP_TESTS_NAV_MAPS_H

#include "base/integer.h"
#include "thorp/nav.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROAD = 3,
    GROUND = 4,
};

typedef struct map {
    int32_t width, height;
    uint8_t *costs; // the caller frees it
} map;

static inline void *must_allocate(int32_t count, size_t size)
{
    void *block = calloc((size_t)count + 1, size);
    if (!block) {
        abort();
    }
    return block;
}

static inline map map_filled(int32_t width, int32_t height, int32_t cost)
{
    map m = {width, height, must_allocate(width * height, 1)};
    memset(m.costs, cost, (size_t)width * (size_t)height);
    return m;
}

static inline int32_t map_cost(const map *m, int32_t x, int32_t y)
{
    return x >= 0 && x < m->width && y >= 0 && y < m->height ? m->costs[y * m->width + x] : 0;
}

// Returns the part of `r` that is on the map.
static inline thorp_rect map_paint(map *m, thorp_rect r, int32_t cost)
{
    int32_t west = clamp_i32(r.x, 0, m->width);
    int32_t north = clamp_i32(r.y, 0, m->height);
    int32_t east = clamp_i32(r.x + r.width, west, m->width);
    int32_t south = clamp_i32(r.y + r.height, north, m->height);
    for (int32_t y = north; y < south; y++) {
        memset(&m->costs[y * m->width + west], cost, (size_t)(east - west));
    }
    return (thorp_rect){west, north, east - west, south - north};
}

static inline thorp_cell map_any_cell(const map *m, dice *d)
{
    int32_t x = dice_below(d, m->width);
    return (thorp_cell){x, dice_below(d, m->height)};
}

// May be off the map.
static inline thorp_cell cell_near(thorp_cell centre, int32_t reach, dice *d)
{
    int32_t x = centre.x + dice_between(d, -reach, reach);
    return (thorp_cell){x, centre.y + dice_between(d, -reach, reach)};
}

static inline thorp_rect map_any_rect(const map *m, int32_t shortest, int32_t longest, dice *d)
{
    thorp_cell corner = map_any_cell(m, d);
    int32_t width = dice_between(d, shortest, longest);
    return (thorp_rect){corner.x, corner.y, width, dice_between(d, shortest, longest)};
}

// Every cell is blocked by chance, or costs from 1 to `dearest`.
static inline map map_noise(int32_t width, int32_t height, int32_t blocked_percent, int32_t dearest,
                            dice *d)
{
    map m = map_filled(width, height, 0);
    for (int32_t i = 0; i < width * height; i++) {
        if (dice_below(d, 100) >= blocked_percent) {
            m.costs[i] = (uint8_t)dice_between(d, 1, dearest);
        }
    }
    return m;
}

static inline map map_checkerboard(int32_t width, int32_t height)
{
    map m = map_filled(width, height, 0);
    for (int32_t i = 0; i < width * height; i++) {
        m.costs[i] = (uint8_t)((i % width + i / width) % 2);
    }
    return m;
}

// One corridor of the highest cost that winds through every other row.
static inline map map_serpentine(int32_t width, int32_t height)
{
    map m = map_filled(width, height, THORP_NAV_MAX_COST);
    for (int32_t y = 1; y < height; y += 2) {
        map_paint(&m, (thorp_rect){y % 4 == 1 ? 0 : 1, y, width - 1, 1}, THORP_NAV_BLOCKED);
    }
    return m;
}

// A depth-first maze with walls one cell thick.
static inline map map_maze(int32_t width, int32_t height, int32_t corridor, dice *d)
{
    static const thorp_cell ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    map m = map_filled(width, height, 0);
    thorp_cell *trail = must_allocate(width * height, sizeof *trail);
    int32_t pitch = corridor + 1;
    int32_t length = 0;
    trail[length++] = (thorp_cell){1, 1};
    while (length > 0) {
        thorp_cell at = trail[--length];
        int32_t turn = dice_below(d, 4);
        for (int32_t i = 0; i < 4; i++) {
            thorp_cell way = ways[(turn + i) % 4];
            thorp_cell next = {at.x + way.x * pitch, at.y + way.y * pitch};
            if (next.x > 0 && next.x < width && next.y > 0 && next.y < height &&
                !map_cost(&m, next.x, next.y)) {
                map_paint(&m,
                          (thorp_rect){min_i32(at.x, next.x), min_i32(at.y, next.y),
                                       corridor + abs_i32(way.x) * pitch,
                                       corridor + abs_i32(way.y) * pitch},
                          1);
                trail[++length] = next;
                length++;
                break;
            }
        }
    }
    free(trail);
    return m;
}

// Square rooms; four walls in five have a door.
static inline map map_rooms(int32_t width, int32_t height, int32_t pitch, dice *d)
{
    map m = map_filled(width, height, 0);
    for (int32_t y = 0; y < height; y += pitch) {
        for (int32_t x = 0; x < width; x += pitch) {
            map_paint(&m, (thorp_rect){x + 1, y + 1, pitch - 1, pitch - 1}, 1);
            int32_t north_door = x + dice_between(d, 1, pitch - 1);
            int32_t west_door = y + dice_between(d, 1, pitch - 1);
            map_paint(&m, (thorp_rect){north_door, y, 1, 1}, dice_below(d, 5) != 0);
            map_paint(&m, (thorp_rect){x, west_door, 1, 1}, dice_below(d, 5) != 0);
        }
    }
    return m;
}

static inline bool map_is_all(const map *m, thorp_rect r, int32_t cost)
{
    for (int32_t i = 0; i < r.width * r.height; i++) {
        if (map_cost(m, r.x + i % r.width, r.y + i / r.width) != cost) {
            return false;
        }
    }
    return true;
}

// Streets 10 to 30 cells apart, with one stretch in five missing. They bridge water.
static inline void town_streets(map *m, bool level, dice *d)
{
    for (int32_t line = dice_below(d, 20); line < (level ? m->height : m->width);
         line += dice_between(d, 10, 30)) {
        for (int32_t from = 0; from < (level ? m->width : m->height); from += 40) {
            if (dice_below(d, 5) != 0) {
                map_paint(m,
                          level ? (thorp_rect){from, line, 40, 1} : (thorp_rect){line, from, 1, 40},
                          ROAD);
            }
        }
    }
}

// Ground with woods, marsh and ponds, a river, streets, and buildings of 3 to 8 cells a side.
static inline map map_town(int32_t width, int32_t height, dice *d)
{
    static const uint8_t patches[] = {6, 6, 8, 8, 12, THORP_NAV_MAX_COST, THORP_NAV_BLOCKED};
    map m = map_filled(width, height, GROUND);
    for (int32_t i = 0; i < width * height / 1500; i++) {
        int32_t cost = patches[dice_below(d, COUNT_OF(patches))];
        map_paint(&m, map_any_rect(&m, 6, 28, d), cost);
    }
    int32_t bank = width / 3;
    for (int32_t y = 0; y < height; y++) {
        bank += dice_between(d, -1, 1);
        map_paint(&m, (thorp_rect){bank, y, 6, 1}, THORP_NAV_BLOCKED);
    }
    town_streets(&m, true, d);
    town_streets(&m, false, d);
    for (int32_t i = 0; i < width * height / 25; i++) {
        thorp_rect r = map_any_rect(&m, 3, 8, d);
        if (map_is_all(&m, (thorp_rect){r.x - 1, r.y - 1, r.width + 1, r.height + 1}, GROUND)) {
            map_paint(&m, r, THORP_NAV_BLOCKED);
        }
    }
    return m;
}

#endif
