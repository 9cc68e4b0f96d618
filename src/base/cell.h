// Cells, rectangles and the eight directions.
#ifndef THORP_BASE_CELL_H
#define THORP_BASE_CELL_H

#include "base/integer.h"
#include "thorp/base.h"

typedef thorp_cell cell;
typedef thorp_rect rect;

// Clockwise from north; the odd ones are diagonal.
enum {
    DIRECTION_COUNT = 8,
    DIRECTION_SOUTH = 4,
    // Steps between floors. No turning of the others by up to a full circle gives these.
    DIRECTION_UP = 16,
    DIRECTION_DOWN = 17,
};

// The units of cell_distance.
enum {
    STRAIGHT_STEP = 5,
    DIAGONAL_STEP = 7,
    FLOOR_STEP = 10, // up or down by one floor
};

// A cell's y is its row plus THORP_FLOOR_ROWS for each floor down. So a step or a margin never
// changes the floor, and a rectangle lies on one.
static inline int32_t cell_floor(cell at)
{
    return (int32_t)(((uint32_t)at.y + THORP_FLOOR_ROWS / 2) / THORP_FLOOR_ROWS);
}

static inline int32_t cell_row(cell at)
{
    return (int16_t)at.y;
}

// The cell above or below `at` on that floor.
static inline cell cell_on_floor(cell at, int32_t floor)
{
    return (cell){at.x, cell_row(at) + floor * THORP_FLOOR_ROWS};
}

static inline int32_t rect_floor(rect r)
{
    return cell_floor((cell){r.x, r.y});
}

static inline bool cell_equal(cell a, cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool cells_share_floor(cell a, cell b)
{
    return cell_floor(a) == cell_floor(b);
}

static inline cell cell_toward(cell from, int32_t direction)
{
    static const int8_t east[DIRECTION_COUNT] = {0, 1, 1, 1, 0, -1, -1, -1};
    static const int8_t south[DIRECTION_COUNT] = {-1, -1, 0, 1, 1, 1, 0, -1};
    if (direction >= DIRECTION_UP) {
        return (cell){from.x, from.y + (direction & 1 ? THORP_FLOOR_ROWS : -THORP_FLOOR_ROWS)};
    }
    return (cell){from.x + east[direction & 7], from.y + south[direction & 7]};
}

// By the compass, whatever their floors. South for equal cells.
static inline int32_t cell_direction(cell from, cell to)
{
    static const uint8_t directions[3][3] = {{7, 0, 1}, {6, 4, 2}, {5, 4, 3}};
    int32_t down = (int16_t)(to.y - from.y);
    return directions[1 + (down > 0) - (down < 0)][1 + (to.x > from.x) - (to.x < from.x)];
}

// The direction between two cells of a route.
static inline int32_t cell_step_between(cell from, cell to)
{
    return abs_i32(to.y - from.y) > 1 ? DIRECTION_UP + (to.y > from.y) : cell_direction(from, to);
}

static inline int32_t offset_distance(int32_t across, int32_t down)
{
    return STRAIGHT_STEP * max_i32(across, down) +
           (DIAGONAL_STEP - STRAIGHT_STEP) * min_i32(across, down);
}

// The length of the shortest walk over open ground, with stairs wherever it needs them.
static inline int32_t cell_distance(cell a, cell b)
{
    int32_t down = (int16_t)(a.y - b.y);
    return offset_distance(abs_i32(a.x - b.x), abs_i32(down)) +
           (int32_t)((uint32_t)abs_i32(a.y - b.y - down) / THORP_FLOOR_ROWS) * FLOOR_STEP;
}

static inline bool rect_contains(rect r, cell at)
{
    return at.x >= r.x && at.y >= r.y && at.x - r.x < r.width && at.y - r.y < r.height;
}

static inline bool rect_overlaps(rect a, rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline rect rect_of(cell at)
{
    return (rect){at.x, at.y, 1, 1};
}

static inline rect rect_grown(rect r, int32_t margin)
{
    return (rect){r.x - margin, r.y - margin, r.width + 2 * margin, r.height + 2 * margin};
}

// The part of `r` inside `bounds`; a side of 0 if there is none.
static inline rect rect_clipped(rect r, rect bounds)
{
    int32_t right = bounds.x + bounds.width;
    int32_t bottom = bounds.y + bounds.height;
    int32_t x = clamp_i32(r.x, bounds.x, right);
    int32_t y = clamp_i32(r.y, bounds.y, bottom);
    return (rect){x, y, clamp_i32((int64_t)r.x + r.width, x, right) - x,
                  clamp_i32((int64_t)r.y + r.height, y, bottom) - y};
}

static inline cell rect_middle(rect r)
{
    return (cell){r.x + r.width / 2, r.y + r.height / 2};
}

static inline rect rect_including(rect r, cell at)
{
    int32_t x = min_i32(r.x, at.x);
    int32_t y = min_i32(r.y, at.y);
    return (rect){x, y, max_i32(r.x + r.width, at.x + 1) - x,
                  max_i32(r.y + r.height, at.y + 1) - y};
}

static inline cell rect_nearest_cell(rect r, cell to)
{
    to = cell_on_floor(to, rect_floor(r));
    return (cell){clamp_i32(to.x, r.x, r.x + r.width - 1),
                  clamp_i32(to.y, r.y, r.y + r.height - 1)};
}

// Cell number `index` of the rectangle, row by row.
static inline cell rect_cell(rect r, int32_t index)
{
    return (cell){r.x + index % r.width, r.y + index / r.width};
}

// The ring is the cells that touch the rectangle from outside, corners included.
static inline int32_t rect_ring_length(rect r)
{
    return 2 * (r.width + r.height) + 4;
}

// Clockwise from the north-west corner.
static inline cell rect_ring_cell(rect r, int32_t index)
{
    int32_t half = r.width + r.height + 2;
    int32_t along = index % half;
    int32_t across = min_i32(along, r.width + 1);
    int32_t down = along - across;
    return index < half ? (cell){r.x - 1 + across, r.y - 1 + down}
                        : (cell){r.x + r.width - across, r.y + r.height - down};
}

static inline int32_t rect_area(rect r)
{
    return r.width * r.height;
}

#endif
