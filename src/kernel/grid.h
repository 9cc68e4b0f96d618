// The layers of a world's cells. What they mean is up to world/map.h.
#ifndef THORP_KERNEL_GRID_H
#define THORP_KERNEL_GRID_H

#include "base/cell.h"
#include "thorp/nav.h"

enum {
    MOVEMENT_CLASSES = 8, // with class 0
    PLOT_SIDE = 16,
    // Of a map with several floors.
    FLOORS_LONGEST_SIDE = 4096,
    FLOORS_MOST_CELLS = FLOORS_LONGEST_SIDE * FLOORS_LONGEST_SIDE,
};

// For sides from 1 to THORP_NAV_MAX_SIDE.
static inline int32_t map_most_floors(int32_t width, int32_t height)
{
    return max_i32(width, height) > FLOORS_LONGEST_SIDE
               ? 1
               : min_i32(FLOORS_MOST_CELLS / (width * height), THORP_MAX_FLOORS);
}

typedef struct map {
    int32_t width, height, floors;
    uint8_t *terrain; // indexes into "terrain"; the only array here that is saved
    uint8_t *costs;   // the terrain's, or that of a finished building
    int32_t **plots;  // for each plot that has had a building, each cell's slot + 1, or 0
    struct nav_stack *paths[MOVEMENT_CLASSES]; // as many as the content has
    const thorp_nav
        *nav;       // the surface for class 0, to make searches from; NULL until the first commit
    uint8_t *leads; // the terrain's; NULL on a map of one floor
    int32_t stairs[THORP_MAX_FLOORS]; // the cells that lead anywhere
    uint8_t *bars;                    // door_bars_at for each cell; NULL without movement classes
    bool edited;                      // since the last commit
    cell reading_origin; // added to cells as they are read; zero except while a party is placed
} map;

// Of the surface.
static inline rect map_bounds(const map *m)
{
    return (rect){0, 0, m->width, m->height};
}

static inline rect map_floor_bounds(const map *m, int32_t floor)
{
    return (rect){0, floor * THORP_FLOOR_ROWS, m->width, m->height};
}

static inline bool map_contains(const map *m, cell at)
{
    uint32_t y = (uint32_t)at.y;
    return (uint32_t)at.x < (uint32_t)m->width && y % THORP_FLOOR_ROWS < (uint32_t)m->height &&
           y / THORP_FLOOR_ROWS < (uint32_t)m->floors;
}

// The part of `area` that lies on the map, on the floor of its corner.
static inline rect map_clip(const map *m, rect area)
{
    int32_t floor = area.y < 0 ? 0 : min_i32(rect_floor(area), m->floors - 1);
    return rect_clipped(area, map_floor_bounds(m, floor));
}

// On all floors.
static inline size_t map_cell_count(const map *m)
{
    return (size_t)m->width * (size_t)m->height * (size_t)m->floors;
}

// Floor by floor, and row by row.
static inline size_t map_offset(const map *m, cell at)
{
    uint32_t y = (uint32_t)at.y;
    uint32_t line = y / THORP_FLOOR_ROWS * (uint32_t)m->height + y % THORP_FLOOR_ROWS;
    return (size_t)line * (size_t)m->width + (size_t)at.x;
}

static inline size_t map_plots_along(int32_t cells)
{
    return ((size_t)cells + PLOT_SIDE - 1) / PLOT_SIDE;
}

static inline size_t map_plot_count(const map *m)
{
    return map_plots_along(m->width) * map_plots_along(m->height) * (size_t)m->floors;
}

static inline int32_t **map_plot_at(const map *m, cell at)
{
    uint32_t y = (uint32_t)at.y;
    size_t line =
        y / THORP_FLOOR_ROWS * map_plots_along(m->height) + y % THORP_FLOOR_ROWS / PLOT_SIDE;
    return &m->plots[line * map_plots_along(m->width) + (uint32_t)at.x / PLOT_SIDE];
}

static inline size_t map_place_in_plot(cell at)
{
    return (uint32_t)at.y % PLOT_SIDE * PLOT_SIDE + (uint32_t)at.x % PLOT_SIDE;
}

// The slot + 1 of the building on a cell of the map, or 0.
static inline int32_t map_occupant(const map *m, cell at)
{
    const int32_t *plot = *map_plot_at(m, at);
    return plot ? plot[map_place_in_plot(at)] : 0;
}

// The cell at an offset.
static inline cell map_cell_at(const map *m, size_t offset)
{
    int32_t line = (int32_t)(offset / (size_t)m->width);
    return cell_on_floor((cell){(int32_t)(offset % (size_t)m->width), line % m->height},
                         line / m->height);
}

#endif
