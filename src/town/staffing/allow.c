// The command that keeps a creature, or a workplace's work on the land, to an area.
#include "town/staffing/staffing.h"

#include "world/board.h"
#include "world/goods/areas.h"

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

static bool any_keeps_to_area(const world *w, name_list jobs)
{
    for (int32_t i = 0; i < jobs.count; i++) {
        if (job_def_of(w, jobs.items[i])->does->keeps_to_area) {
            return true;
        }
    }
    return false;
}

static bool has_use_for_area(const world *w, const building *b, reasons *why)
{
    const workplace_def *def = workplace_def_of(w, b->type);
    return (def && (any_keeps_to_area(w, def->jobs) || any_keeps_to_area(w, def->choices))) ||
           REFUSE(why, WHY_NO_USE_FOR_AREA, building_name(w, b));
}

static bool check_allow(const world *w, const void *args, reasons *why)
{
    const allow_args *allow = args;
    if (!target_check(w, allow->target, ON(CREATURE) | ON(BUILDING), why) ||
        (allow->zone.spelling && !target_check(w, allow->zone, ON(ZONE), why))) {
        return false;
    }
    // Any building can be freed, since a save or a change of mods may have left it an area.
    bool frees = !allow->zone.spelling && !allow->rect.width;
    const building *b = building_get(w, allow->target.id);
    return frees || !b || has_use_for_area(w, b, why);
}

static entity_id run_allow(world *w, const void *args)
{
    const allow_args *allow = args;
    return area_set(w, entity_get(w, allow->target.id), allow->zone.id, allow->rect);
}

static const command_kind allow_command = {
    .name = "allow",
    .shape =
        SHAPE_FINISHED(allow_args, refuse_zone_with_rect, KEY_TARGET(allow_args, target, true),
                       KEY_TARGET(allow_args, zone, false), KEYS_MAP_RECT(allow_args, rect, false)),
    .check = check_allow,
    .run = run_allow,
};

const mechanism allow_mechanism = {.commands = LIST(command_kind, &allow_command)};
