// Allowed areas: a colonist who has one runs no errand that leads out of it, but for its needs and
// on orders. A workplace that has one harvests and plants only there.
#ifndef THORP_WORLD_GOODS_AREAS_H
#define THORP_WORLD_GOODS_AREAS_H

#include "world/goods/zones.h"
#include "world/search.h"

extern const mechanism area_mechanism;

// These give NULL if it may go anywhere.
const zone *area_of(const world *w, entity_id id);
const zone *area_of_creature(const world *w, const creature *c);
// Keeps it to the zone, or to a new one of these cells, which is returned. With neither, frees it.
entity_id area_set(world *w, const entity *e, entity_id zone_id, rect cells);
// Whether the seeker may make for it. Says why not.
bool area_allows_cell(const seeker *s, cell at);

static inline bool area_allows(const seeker *s, entity_id id)
{
    return !has_zones(s->w) || !s->lasts || !area_of_creature(s->w, s->c) ||
           area_allows_cell(s, place_approach(s, id));
}

// For one who is outside its area: the nearest cell of it that can be reached.
bool area_way_back(const seeker *s, cell *out);

#endif
