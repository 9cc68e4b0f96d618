// A cell's y holds its floor as well as its row. The screen shows one floor, and so deals in rows.
#ifndef GAME_FLOORS_H
#define GAME_FLOORS_H

#include <thorp/base.h>

// A row just beyond the map's edge still belongs to its floor.
static inline int32_t floor_of(int32_t y)
{
    return (y + THORP_FLOOR_ROWS / 2) / THORP_FLOOR_ROWS;
}

static inline int32_t row_of(int32_t y)
{
    return y - floor_of(y) * THORP_FLOOR_ROWS;
}

static inline int32_t row_on_floor(int32_t row, int32_t floor)
{
    return row + floor * THORP_FLOOR_ROWS;
}

#endif
