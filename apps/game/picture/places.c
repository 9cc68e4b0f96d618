#include "picture/places.h"

#include "picture/numbers.h"

static const int rungs[] = {LOWEST_RUNG, 4,  5,  6,  8,  10,  13,  16,  20,  26,
                            32,          40, 50, 64, 80, 100, 128, 160, 200, HIGHEST_RUNG};

double rung_below(double scale)
{
    double below = scale;
    for (size_t i = 0; i < sizeof rungs / sizeof *rungs && rungs[i] <= scale + 1e-6; i++) {
        below = rungs[i];
    }
    return below;
}

double rung_near(double scale)
{
    return scale * 1.12 < LOWEST_RUNG ? scale : rung_below(scale * 1.12);
}

double pace_of(const thorp_rules *rules, int32_t kind)
{
    const thorp_json *speed = thorp_json_get(thorp_rules_resolved(rules, "kinds", kind), "speed");
    return (double)thorp_json_scaled(speed, 1000, 0) / 60000;
}

spot spot_of(const thorp_entity *e, double ahead)
{
    spot at = {e->area.x + e->area.width / 2.0, row_of(e->area.y) + e->area.height / 2.0};
    if (thorp_id_kind(e->id) != THORP_CREATURE) {
        return at;
    }
    // Each keeps to its own side of a cell, so that a crowd is not one figure.
    at.x += (chance(e->id, 1) - 0.5) * 0.56;
    at.y += (chance(e->id, 2) - 0.5) * 0.44 + 0.15;
    if (e->fighting && !is_walking(e)) {
        // Foes may share a cell, so each side keeps to its own edge of it.
        at.x = e->area.x + (e->hostile ? 0.85 : 0.15) + (chance(e->id, 1) - 0.5) * 0.2;
    }
    if (is_walking(e) && floor_of(e->next.y) == floor_of(e->area.y)) {
        int dx = e->next.x - e->area.x;
        int dy = e->next.y - e->area.y;
        double along = fmin(e->stride / 256.0 + ahead * (dx && dy ? M_SQRT1_2 : 1), 1);
        at.x += dx * along;
        at.y += dy * along;
    }
    return at;
}
