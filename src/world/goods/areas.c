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

typedef struct allow_args {
    target target, zone;
    rect rect;
} allow_args;

static void refuse_zone_with_rect(reader *r, const json *object, void *out)
{
    const allow_args *allow = out;
    if (allow->zone.spelling && allow->rect.width) {
        diagnostics_error(r->report, object, "bad-value",
                          "allow takes a \"zone\" or a \"rect\", not both");
    }
}

static bool check_allow(const world *w, const void *args, reasons *why)
{
    const allow_args *allow = args;
    return target_check(w, allow->target, ON(CREATURE) | ON(BUILDING), why) &&
           (!allow->zone.spelling || target_check(w, allow->zone, ON(ZONE), why));
}

static entity_id run_allow(world *w, const void *args)
{
    const allow_args *allow = args;
    const entity *e = entity_get(w, allow->target.id);
    const zone *former = area_of(w, e->id);
    if (former && former->owner == e->id && former->id != allow->zone.id) {
        entity_remove(w, former->id);
    }
    cell corner = {allow->rect.x, allow->rect.y};
    zone *made = allow->rect.width ? zone_create(w, THORP_AREA, e->faction, corner) : NULL;
    if (made) {
        zone_set_owner(w, made, e->id);
        zone_add_cells(w, made, allow->rect);
    }
    bounds *own = annex_edit(w, &bounds_table, e->id);
    if (own) {
        own->zone = made ? made->id : allow->zone.id;
    }
    return made ? made->id : 0;
}

static const command_kind allow_command = {
    .name = "allow",
    .shape =
        SHAPE_FINISHED(allow_args, refuse_zone_with_rect, KEY_TARGET(allow_args, target, true),
                       KEY_TARGET(allow_args, zone, false), KEYS_MAP_RECT(allow_args, rect, false)),
    .check = check_allow,
    .run = run_allow,
};

static void describe_area(const world *w, entity_id id, text *out)
{
    const zone *z = creature_get(w, id) || building_get(w, id) ? area_of(w, id) : NULL;
    if (z) {
        label_write(w, out, "allowed_area", z->id);
    }
}

const mechanism area_mechanism = {
    .tables = LIST(table, &bounds_table),
    .commands = LIST(command_kind, &allow_command),
    .describe = describe_area,
};
