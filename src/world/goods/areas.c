#include "world/goods/areas.h"

#include "kernel/labels.h"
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

const zone *area_of_creature(const world *w, const creature *c)
{
    const bounds *own = c && has_zones(w) ? annex_part(w, &bounds_table, c->id) : NULL;
    return own ? zone_get(w, own->zone) : NULL;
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
} allow_args;

static bool check_allow(const world *w, const void *args, reasons *why)
{
    const allow_args *allow = args;
    return target_check(w, allow->target, ON(CREATURE), why) &&
           (!allow->zone.spelling || target_check(w, allow->zone, ON(ZONE), why));
}

static entity_id run_allow(world *w, const void *args)
{
    const allow_args *allow = args;
    bounds *own = annex_edit(w, &bounds_table, allow->target.id);
    if (own) {
        own->zone = allow->zone.id;
    }
    return 0;
}

static const command_kind allow_command = {
    .name = "allow",
    .shape = SHAPE(allow_args, KEY_TARGET(allow_args, target, true),
                   KEY_TARGET(allow_args, zone, false)),
    .check = check_allow,
    .run = run_allow,
};

static void describe_area(const world *w, entity_id id, text *out)
{
    const zone *z = area_of_creature(w, creature_get(w, id));
    if (z) {
        label_write(w, out, "allowed_area", z->id);
    }
}

const mechanism area_mechanism = {
    .tables = LIST(table, &bounds_table),
    .commands = LIST(command_kind, &allow_command),
    .describe = describe_area,
};
