// Where things are on the map between whole cells and ticks, and which scales the map is drawn at.
#ifndef THORP_GAME_PICTURE_PLACES_H
#define THORP_GAME_PICTURE_PLACES_H

#include "support/floors.h"
#include "thorp/query.h"

#include <stdbool.h>

typedef struct spot {
    double x, y;
} spot;

static inline bool is_walking(const thorp_entity *e)
{
    return e->next.x != e->area.x || e->next.y != e->area.y;
}

// Cells a tick on plain ground. On slower ground it is a little too much, which does not show.
double pace_of(const thorp_rules *rules, int32_t kind);
// Where a creature's feet are when it has walked `ahead` cells more; or the middle of anything
// else.
spot spot_of(const thorp_entity *e, double ahead);

// Sprites are kept per scale, so the camera comes to rest only at a few. These give the nearest
// and the largest not above `scale`. Below the smallest of them, any scale will do.
double rung_near(double scale);
double rung_below(double scale);

enum {
    LOWEST_RUNG = 3,
    HIGHEST_RUNG = 256,
};

#endif
