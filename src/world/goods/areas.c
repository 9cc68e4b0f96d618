#include "world/goods/areas.h"

#include "kernel/labels.h"
#include "world/building.h"
#include "world/goods/annex.h"

typedef struct bounds {
    entity_id zone; // it may be gone
} bounds;

static const table bounds_table = {
    .name = "allowed_area",
    .on = ON(ANNEX),
    .size = sizeof(bounds),
    .fields = FIELDS(FIELD(bounds, zone, FIELD_ID)),
};

const zone *area_of(const world *w, entity_id id)
{
    const bounds *own = has_zones(w) ? annex_part(w, &bounds_table, id) : NULL;
    return own ? zone_get(w, own->zone) : NULL;
}

const zone *area_of_creature(const world *w, const creature *c)
{
    return c ? area_of(w, c->id) : NULL;
}

bool area_allows_cell(const seeker *s, cell at)
{
    const zone *z = s->lasts ? area_of_creature(s->w, s->c) : NULL;
    return !z || zone_contains(z, at) || REFUSE(s->why, WHY_OUTSIDE_ITS_AREA, at);
}

bool area_way_back(const seeker *s, cell *out)
{
    const zone *z = area_of_creature(s->w, s->c);
    int32_t least = INT32_MAX;
    for (int32_t i = 0; z && !zone_contains(z, s->at) && i < zone_patch_count(z); i++) {
        rect patch = zone_patch(z, i);
        bool could_win =
            cell_distance(s->at, rect_middle(patch)) - PATCH_SIDE * STRAIGHT_STEP < least;
        for (int32_t k = 0; could_win && k < rect_area(patch); k++) {
            cell at = rect_cell(patch, k);
            if (cell_distance(s->at, at) < least && zone_contains(z, at) && map_is_open(s->w, at) &&
                seeker_region_at(s, at) == s->region) {
                least = cell_distance(s->at, at);
                *out = at;
            }
        }
    }
    return least < INT32_MAX;
}

entity_id area_set(world *w, const entity *e, entity_id zone_id, rect cells)
{
    const zone *former = area_of(w, e->id);
    if (former && former->owner == e->id && former->id != zone_id) {
        entity_remove(w, former->id);
    }
    cell corner = {cells.x, cells.y};
    zone *made = cells.width ? zone_create(w, THORP_AREA, e->faction, corner) : NULL;
    if (made) {
        zone_set_owner(w, made, e->id);
        zone_add_cells(w, made, cells);
    }
    bounds *own = annex_edit(w, &bounds_table, e->id);
    if (own) {
        own->zone = made ? made->id : zone_id;
    }
    return made ? made->id : 0;
}

static void describe_area(const world *w, entity_id id, text *out)
{
    const zone *z = creature_get(w, id) || building_get(w, id) ? area_of(w, id) : NULL;
    if (z) {
        label_write(w, out, "allowed_area", z->id);
    }
}

const mechanism area_mechanism = {
    .tables = LIST(table, &bounds_table),
    .describe = describe_area,
};
