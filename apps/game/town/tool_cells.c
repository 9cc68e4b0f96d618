// The tools that work cell by cell: digging, zones and structures.
#include "support/floors.h"
#include "support/words.h"
#include "town/content.h"
#include "town/tool.h"

#include <SDL.h>

static const thorp_json *structure_of(const thorp_rules *rules, tool in_hand)
{
    return thorp_rules_resolved(rules, "structures", in_hand.type);
}

bool tool_builds_layer(const thorp_rules *rules, tool in_hand, const char *layer)
{
    const char *own = member_text(structure_of(rules, in_hand), "layer");
    return in_hand.kind == TOOL_STRUCTURE && own && SDL_strcasecmp(own, layer) == 0;
}

const char *tool_material(const thorp_rules *rules, tool in_hand)
{
    const thorp_json *choices = thorp_json_get(structure_of(rules, in_hand), "made_of");
    return listed_text(choices, in_hand.rotation % SDL_max(listed_count(choices), 1));
}

static const char *dug_terrain(const thorp_rules *rules, tool in_hand)
{
    return member_text(thorp_rules_resolved(rules, "jobs", in_hand.type), "lays");
}

bool tool_digs_stairs(const thorp_rules *rules, tool in_hand)
{
    const thorp_json *terrain = content_named(rules, "terrain", dug_terrain(rules, in_hand));
    return in_hand.kind == TOOL_DIG && listed_count(thorp_json_get(terrain, "leads")) > 1;
}

const char *tool_rect_keys(thorp_rect area)
{
    return words("\"rect\":[%d,%d,%d,%d]%s", area.x, row_of(area.y), area.width, area.height,
                 floor_of(area.y) ? words(",\"floor\":%d", floor_of(area.y)) : "");
}

const char *tool_cell_text(thorp_cell at)
{
    return words("[%d,%d%s]", at.x, row_of(at.y),
                 floor_of(at.y) ? words(",%d", floor_of(at.y)) : "");
}

static const char *structure_command(const thorp_rules *rules, tool in_hand, const char *place)
{
    const char *material = tool_material(rules, in_hand);
    return words("{\"do\":\"build_structure\",%s,\"type\":%s%s%s}", place,
                 words_quoted(thorp_rules_name(rules, "structures", in_hand.type)),
                 material ? words(",\"made_of\":%s", words_quoted(material)) : "",
                 tool_builds_layer(rules, in_hand, "wall") ? ",\"outline\":true" : "");
}

// A drag that begins in a zone of its own sort adds to that.
static const char *zone_command(const thorp_world *world, tool in_hand, stroke drag,
                                const char *place)
{
    thorp_zone_cell zones[TOOL_MOST_ZONES];
    int32_t purpose = in_hand.kind == TOOL_AREA ? THORP_AREA : THORP_STOCKPILE;
    int32_t count = thorp_world_zone_cells(world, (thorp_rect){drag.from.x, drag.from.y, 1, 1},
                                           zones, TOOL_MOST_ZONES, sizeof *zones);
    for (int32_t i = 0; i < SDL_min(count, TOOL_MOST_ZONES); i++) {
        if (zones[i].purpose == purpose && !zones[i].owner) {
            return words("{\"do\":\"zone\",%s,\"target\":%llu}", place,
                         (unsigned long long)zones[i].zone);
        }
    }
    // Above the stores, so that a new stockpile is seen to fill.
    return words("{\"do\":\"zone\",%s,%s}", place,
                 purpose == THORP_AREA ? "\"purpose\":\"area\"" : "\"priority\":1");
}

const char *tool_cell_command(const thorp_world *world, tool in_hand, stroke drag, thorp_rect area)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const char *place = tool_rect_keys(area);
    switch (in_hand.kind) {
    case TOOL_DIG:
        return words("{\"do\":\"dig\",%s,\"into\":%s}", place,
                     words_quoted(dug_terrain(rules, in_hand)));
    case TOOL_STRUCTURE:
        return structure_command(rules, in_hand, place);
    case TOOL_GROW:
        return words("{\"do\":\"zone\",%s,\"grows\":%s}", place,
                     words_quoted(thorp_rules_name(rules, "plants", in_hand.type)));
    case TOOL_STOCKPILE:
    case TOOL_AREA:
        return zone_command(world, in_hand, drag, place);
    case TOOL_WORK_AREA:
        return words("{\"do\":\"allow\",%s,\"target\":%llu}", place, (unsigned long long)drag.on);
    case TOOL_UNZONE:
        return words("{\"do\":\"unzone\",%s}", place);
    default:
        return words("{\"do\":\"demolish_structure\",%s%s}", place,
                     in_hand.kind == TOOL_LIFT_FLOORS ? ",\"layers\":\"floor\"" : "");
    }
}
