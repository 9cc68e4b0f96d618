// Finds the town's heart and counts its buildings, giving up those that are of no more use.
#include "turn.h"

#include <inttypes.h>

// The open door of the building with the lowest id, or else where the first creature stands. Ids
// are never reused, so the heart moves only when that building is lost.
static thorp_cell find_heart(const thorp_world *world, int32_t *building_count)
{
    thorp_entity e = {0};
    thorp_world_entity(world, thorp_world_next(world, THORP_CREATURE, 0), &e, sizeof e);
    thorp_cell heart = {e.area.x, e.area.y};
    thorp_id lowest = 0;
    for (thorp_id id = thorp_world_next(world, THORP_BUILDING, 0); id;
         id = thorp_world_next(world, THORP_BUILDING, id)) {
        ++*building_count;
        if ((!lowest || id < lowest) && thorp_world_entity(world, id, &e, sizeof e) && !e.faction &&
            thorp_world_connected(world, e.entrance, e.entrance)) {
            lowest = id;
            heart = e.entrance;
        }
    }
    return heart;
}

static bool is_spent(const turn *t, const thorp_entity *building)
{
    return building->state == THORP_BUILT && building->deposit == 0 &&
           t->tallies[building->type].has_deposit;
}

// A building without a door, such as a well, is used from any side.
static bool is_cut_off(const turn *t, const thorp_entity *building)
{
    thorp_rect area = building->area;
    for (int32_t y = area.y - 1; y <= area.y + area.height; y++) {
        for (int32_t x = area.x - 1; x <= area.x + area.width; x++) {
            if (thorp_world_connected(t->world, (thorp_cell){x, y}, t->heart)) {
                return false;
            }
        }
    }
    return true;
}

void steward_take_census(turn *t)
{
    int32_t count = 0;
    t->heart = find_heart(t->world, &count);
    t->buildings = steward_allocate(t, (size_t)count, sizeof *t->buildings);
    int32_t types = thorp_rules_count(t->rules, "buildings");
    t->tallies = steward_allocate(t, (size_t)types, sizeof *t->tallies);
    for (int32_t type = 1; t->tallies && type <= types; type++) {
        const thorp_json *def = thorp_rules_resolved(t->rules, "buildings", type);
        t->tallies[type].has_deposit = thorp_json_get(def, "deposit") != NULL;
        t->tallies[type].trades = thorp_json_get(def, "trade") != NULL;
    }
    for (thorp_id id = thorp_world_next(t->world, THORP_BUILDING, 0);
         id && t->buildings && t->tallies && t->building_count < count;
         id = thorp_world_next(t->world, THORP_BUILDING, id)) {
        thorp_entity *building = &t->buildings[t->building_count];
        thorp_world_entity(t->world, id, building, sizeof *building);
        if (building->faction || building->state == THORP_DEMOLISHING || is_cut_off(t, building)) {
            continue;
        }
        if (is_spent(t, building)) {
            steward_order(t, "{\"do\":\"demolish\",\"target\":%" PRIu64 "}", id);
            continue;
        }
        t->tallies[building->type].built += building->state == THORP_BUILT;
        t->tallies[building->type].sites += building->state == THORP_SITE;
        t->building_count++;
    }
}
