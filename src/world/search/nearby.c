#include "world/search/nearby.h"

void nearby_survey(const seeker *s, cell shunned, int32_t closest, nearby *out)
{
    *out = (nearby){.area = rect_grown(rect_of(s->at), NEARBY_REACH), .found = {s->at}, .count = 1};
    out->entered[nearby_offset(out, s->at)] = 1;
    for (int32_t next = 0; next < out->count; next++) {
        for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
            int32_t direction = turn * 2 % DIRECTION_COUNT + turn / 4; // straight ones first
            cell to = cell_toward(out->found[next], direction);
            if (rect_contains(out->area, to) && !out->entered[nearby_offset(out, to)] &&
                cell_distance(to, shunned) >= closest &&
                search_can_step(s, out->found[next], direction)) {
                out->entered[nearby_offset(out, to)] = (uint8_t)(direction + 1);
                out->found[out->count++] = to;
            }
        }
    }
}

void nearby_route(const nearby *n, cell to, route *out)
{
    uint8_t backwards[NEARBY_CELLS];
    int32_t count = 0;
    for (; !cell_equal(to, n->found[0]); count++) {
        backwards[count] = (uint8_t)(n->entered[nearby_offset(n, to)] - 1);
        to = cell_toward(to, backwards[count] + DIRECTION_COUNT / 2);
    }
    for (out->length = 0; count > 0 && out->length < ROUTE_STEPS;) {
        out->steps[out->length++] = backwards[--count];
    }
}
