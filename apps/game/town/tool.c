#include "town/tool.h"

#include "support/floors.h"
#include "support/words.h"
#include "town/content.h"

#include <SDL.h>
#include <thorp/layers.h>

static const thorp_json *building_of(const thorp_rules *rules, tool in_hand)
{
    return thorp_rules_resolved(rules, "buildings", in_hand.type);
}

static bool is_stretched(const thorp_json *building)
{
    thorp_cell least = member_cell(building, "size");
    thorp_cell most = member_cell(building, "largest");
    return most.x > least.x || most.y > least.y;
}

static bool is_laid_in_lines(const thorp_json *building)
{
    thorp_cell most = member_cell(building, "largest");
    return most.x == 1 && most.y == 1 && !member_is_true(building, "door");
}

bool tool_is_dragged(const thorp_rules *rules, tool in_hand)
{
    const thorp_json *building = building_of(rules, in_hand);
    if (in_hand.kind == TOOL_STRUCTURE) {
        return tool_builds_layer(rules, in_hand, "wall") ||
               tool_builds_layer(rules, in_hand, "floor");
    }
    return in_hand.kind != TOOL_BUILD || is_stretched(building) || is_laid_in_lines(building);
}

const thorp_json *tool_clearing(const thorp_rules *rules, tool in_hand)
{
    return in_hand.kind == TOOL_CLEAR
               ? listed_at(content_setting(rules, "interface", "clearing"), in_hand.type - 1)
               : NULL;
}

static thorp_cell turned(thorp_cell size, int32_t rotation)
{
    return rotation % 2 ? (thorp_cell){size.y, size.x} : size;
}

// From `from` towards `to`, with sides from `least` to `most`.
static thorp_rect spanned(thorp_cell from, thorp_cell to, thorp_cell least, thorp_cell most)
{
    int32_t width = SDL_clamp(SDL_abs(to.x - from.x) + 1, least.x, most.x);
    int32_t height = SDL_clamp(SDL_abs(to.y - from.y) + 1, least.y, most.y);
    return (thorp_rect){to.x < from.x ? from.x - width + 1 : from.x,
                        to.y < from.y ? from.y - height + 1 : from.y, width, height};
}

static thorp_rect between(thorp_cell from, thorp_cell to)
{
    return spanned(from, to, (thorp_cell){1, 1},
                   (thorp_cell){TOOL_LONGEST_DRAG, TOOL_LONGEST_DRAG});
}

static void add_piece(tool_sketch *out, thorp_rect area, thorp_id target)
{
    if (out->count < TOOL_MOST_PIECES) {
        out->pieces[out->count++] = (tool_piece){area, target};
    }
}

static void add_leg(tool_sketch *out, thorp_rect leg, bool cell_by_cell)
{
    if (!cell_by_cell) {
        add_piece(out, leg, 0);
    }
    for (int32_t i = 0; cell_by_cell && i < leg.width * leg.height; i++) {
        add_piece(out, (thorp_rect){leg.x + i % leg.width, leg.y + i / leg.width, 1, 1}, 0);
    }
}

// A line with one bend, the longer leg first. The corner belongs to the first.
static void add_line(tool_sketch *out, stroke drag, bool cell_by_cell)
{
    bool level_first = (out->extent.width >= out->extent.height) != drag.contrary;
    thorp_cell corner =
        level_first ? (thorp_cell){drag.to.x, drag.from.y} : (thorp_cell){drag.from.x, drag.to.y};
    thorp_cell after = {corner.x + (drag.to.x > corner.x) - (drag.to.x < corner.x),
                        corner.y + (drag.to.y > corner.y) - (drag.to.y < corner.y)};
    add_leg(out, between(drag.from, corner), cell_by_cell);
    if (after.x != corner.x || after.y != corner.y) {
        add_leg(out, between(after, drag.to), cell_by_cell);
    }
}

static void add_building(const thorp_json *building, tool in_hand, stroke drag, tool_sketch *out)
{
    thorp_cell size = turned(member_cell(building, "size"), in_hand.rotation);
    if (is_laid_in_lines(building)) {
        add_line(out, drag, true);
        return;
    }
    out->extent =
        is_stretched(building)
            ? spanned(drag.from, drag.to, size,
                      turned(member_cell(building, "largest"), in_hand.rotation))
            : (thorp_rect){drag.to.x - size.x / 2, drag.to.y - size.y / 2, size.x, size.y};
    add_piece(out, out->extent, 0);
}

static bool tool_applies(tool_kind kind, stroke drag, const thorp_entity *building)
{
    switch (kind) {
    case TOOL_DEMOLISH:
        return building->state != THORP_DEMOLISHING;
    case TOOL_CANCEL:
        return building->state != THORP_BUILT;
    case TOOL_PAUSE:
        return (building->paused != 0) == drag.contrary;
    default:
        return kind == TOOL_PRIORITISE;
    }
}

// Each building is met once: at the first of its cells that the extent holds.
static void add_buildings_within(const thorp_world *world, tool_kind kind, stroke drag,
                                 tool_sketch *out)
{
    thorp_rect area = out->extent;
    for (int32_t i = 0; i < area.width * area.height; i++) {
        thorp_cell at = {area.x + i % area.width, area.y + i / area.width};
        thorp_id id = thorp_world_building_at(world, at);
        bool met =
            !id ||
            (at.x > area.x && id == thorp_world_building_at(world, (thorp_cell){at.x - 1, at.y})) ||
            (at.y > area.y && id == thorp_world_building_at(world, (thorp_cell){at.x, at.y - 1}));
        thorp_entity building;
        if (!met && thorp_world_entity(world, id, &building, sizeof building) &&
            tool_applies(kind, drag, &building) &&
            !(kind == TOOL_DEMOLISH &&
              content_is_furniture(thorp_world_rules(world), building.type))) {
            add_piece(out, building.area, id);
        }
    }
}

static int32_t within_reach(int32_t to, int32_t from, int32_t map_side)
{
    to = SDL_clamp(to, 0, map_side - 1);
    return SDL_clamp(to, from - TOOL_LONGEST_DRAG + 1, from + TOOL_LONGEST_DRAG - 1);
}

static stroke kept_on_map(const thorp_world *world, stroke drag, bool dragged)
{
    thorp_town map;
    thorp_world_town(world, &map, sizeof map);
    drag.from = dragged ? drag.from : drag.to;
    drag.from.x = SDL_clamp(drag.from.x, 0, map.width - 1);
    int32_t floor = floor_of(drag.to.y);
    int32_t first_row = SDL_clamp(row_of(drag.from.y), 0, map.height - 1);
    drag.from.y = row_on_floor(first_row, floor);
    drag.to.x = within_reach(drag.to.x, drag.from.x, map.width);
    drag.to.y = row_on_floor(within_reach(row_of(drag.to.y), first_row, map.height), floor);
    return drag;
}

void tool_sketch_out(const thorp_world *world, tool in_hand, stroke drag, tool_sketch *out)
{
    const thorp_rules *rules = thorp_world_rules(world);
    drag = kept_on_map(world, drag, tool_is_dragged(rules, in_hand));
    out->extent = between(drag.from, drag.to);
    out->count = 0;
    if (in_hand.kind == TOOL_BUILD) {
        add_building(building_of(rules, in_hand), in_hand, drag, out);
        return;
    }
    if (in_hand.kind == TOOL_PAVE) {
        add_line(out, drag, false);
        return;
    }
    if (in_hand.kind >= TOOL_DRAFT) {
        tool_muster(world, in_hand.kind, drag, out);
        return;
    }
    thorp_rect below = out->extent;
    below.y += THORP_FLOOR_ROWS;
    if (in_hand.kind == TOOL_DEMOLISH ? thorp_world_structures(world, out->extent, NULL, 0, 0) > 0
                                      : in_hand.kind != TOOL_PAUSE) {
        add_piece(out, out->extent, 0);
    }
    if (tool_digs_stairs(rules, in_hand) &&
        thorp_world_terrain(world, (thorp_cell){below.x, below.y})) {
        add_piece(out, below, 0);
    }
    add_buildings_within(world, in_hand.kind, drag, out);
}

static const char *build_command(const thorp_rules *rules, tool in_hand, thorp_rect area)
{
    thorp_cell size = turned((thorp_cell){area.width, area.height}, in_hand.rotation);
    return words("{\"do\":\"build\",\"type\":%s,\"at\":%s,\"rotation\":%d%s}",
                 words_quoted(thorp_rules_name(rules, "buildings", in_hand.type)),
                 tool_cell_text((thorp_cell){area.x, area.y}), in_hand.rotation,
                 is_stretched(building_of(rules, in_hand))
                     ? words(",\"size\":[%d,%d]", size.x, size.y)
                     : "");
}

// A plant that a mod has taken away is left out. If none is left, all are kept, so that the command
// is refused and does not clear everything.
static const char *plants_key(const thorp_rules *rules, const thorp_json *plants, bool known_only)
{
    const char *list = "";
    for (int i = 0; i < listed_count(plants); i++) {
        const char *name = listed_text(plants, i);
        if (name && (!known_only || thorp_rules_find(rules, "plants", name))) {
            list = words("%s%s%s", list, *list ? "," : "", words_quoted(name));
        }
    }
    return *list        ? words(",\"plants\":[%s]", list)
           : known_only ? plants_key(rules, plants, false)
                        : "";
}

const char *tool_command(const thorp_world *world, tool in_hand, stroke drag, tool_piece piece)
{
    const thorp_rules *rules = thorp_world_rules(world);
    thorp_rect area = piece.area;
    const char *place = piece.target ? words("\"target\":%llu", (unsigned long long)piece.target)
                                     : tool_rect_keys(area);
    if (in_hand.kind >= TOOL_DRAFT) {
        return tool_squad_command(in_hand.kind, drag, piece);
    }
    thorp_entity building;
    switch (in_hand.kind) {
    case TOOL_BUILD:
        return build_command(rules, in_hand, area);
    case TOOL_PAVE:
        return words("{\"do\":\"build_road\",%s,\"type\":%s}", place,
                     words_quoted(thorp_rules_name(rules, "jobs", in_hand.type)));
    case TOOL_CLEAR:
        return words(
            "{\"do\":\"clear\",%s%s}", place,
            plants_key(rules, thorp_json_get(tool_clearing(rules, in_hand), "plants"), true));
    case TOOL_DEMOLISH:
        if (!piece.target) {
            return tool_cell_command(world, in_hand, drag, area);
        }
        thorp_world_entity(world, piece.target, &building, sizeof building);
        return words("{\"do\":\"%s\",%s}", building.state == THORP_SITE ? "cancel" : "demolish",
                     place);
    case TOOL_PRIORITISE:
        return words("{\"do\":\"prioritise\",%s%s}", place, drag.contrary ? ",\"off\":true" : "");
    case TOOL_PAUSE:
        return words("{\"do\":\"%s\",%s}", drag.contrary ? "resume" : "pause", place);
    case TOOL_CANCEL:
        return words("{\"do\":\"cancel\",%s}", place);
    default:
        return tool_cell_command(world, in_hand, drag, area);
    }
}
