// What the interface draws on the map: orders, troubles, and the ties of whatever is chosen.
#include "town/page.h"

#include <thorp/layers.h>

enum {
    SMALLEST_SCALE = 6, // pixels to a cell, below which marks would be specks
    MOST_ROUTE_CELLS = 256,
};

static void mark_orders(town_ui *t, thorp_rect view)
{
    int32_t count =
        thorp_world_orders(t->world, view, t->sights, HUD_MOST_SIGHTS, sizeof *t->sights);
    for (int32_t i = 0; i < SDL_min(count, HUD_MOST_SIGHTS); i++) {
        picture_mark_cells(t->def.picture, t->sights[i].area, MARK_ORDERED);
        const thorp_json *job = thorp_rules_resolved(t->rules, "jobs", t->sights[i].type);
        const thorp_json *left = content_named(t->rules, "terrain", member_text(job, "lays"));
        if (listed_count(thorp_json_get(left, "leads")) > 0) {
            picture_mark_sign(t->def.picture,
                              (thorp_cell){t->sights[i].area.x, t->sights[i].area.y}, "jobs",
                              member_text(job, "name"));
        }
    }
}

static const thorp_cell steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static bool zone_has(const town_ui *t, thorp_id zone, thorp_cell at)
{
    thorp_zone_cell found[TOOL_MOST_ZONES];
    int32_t count = thorp_world_zone_cells(t->world, (thorp_rect){at.x, at.y, 1, 1}, found,
                                           TOOL_MOST_ZONES, sizeof *found);
    bool has = false;
    for (int32_t i = 0; i < SDL_min(count, TOOL_MOST_ZONES); i++) {
        has |= found[i].zone == zone;
    }
    return has;
}

static void mark_zones(town_ui *t, thorp_rect view)
{
    static const uint32_t colours[] = {
        [THORP_STOCKPILE] = 0xffd460, [THORP_GROWING] = 0x8fe06a, [THORP_AREA] = 0x7fb8f0};
    int32_t count =
        thorp_world_zone_cells(t->world, view, t->zoned, HUD_MOST_ZONED, sizeof *t->zoned);
    for (int32_t i = 0; i < SDL_min(count, HUD_MOST_ZONED); i++) {
        const thorp_zone_cell *z = &t->zoned[i];
        if (z->owner && z->owner != t->selected) {
            continue;
        }
        int edges = 0;
        for (int side = 0; side < 4; side++) {
            edges |= !zone_has(t, z->zone,
                               (thorp_cell){z->at.x + steps[side].x, z->at.y + steps[side].y})
                     << side;
        }
        picture_mark_patch(t->def.picture, z->at, colours[z->purpose], edges);
    }
}

static bool room_has(const town_ui *t, const thorp_interior *room, thorp_cell at)
{
    thorp_interior there;
    return thorp_world_room_at(t->world, at, &there, sizeof there) && there.at.x == room->at.x &&
           there.at.y == room->at.y;
}

static void mark_place(town_ui *t, thorp_rect view)
{
    thorp_interior room;
    SDL_Rect seen = {view.x, view.y, view.width, view.height};
    picture_mark_cells(t->def.picture, (thorp_rect){t->place.x, t->place.y, 1, 1}, MARK_PLAIN);
    if (!thorp_world_room_at(t->world, t->place, &room, sizeof room) ||
        !SDL_IntersectRect(
            &seen, &(SDL_Rect){room.bounds.x, room.bounds.y, room.bounds.width, room.bounds.height},
            &seen)) {
        return;
    }
    for (int i = 0; i < seen.w * seen.h; i++) {
        thorp_cell at = {seen.x + i % seen.w, seen.y + i / seen.w};
        if (room_has(t, &room, at)) {
            picture_mark_patch(t->def.picture, at, 0xfff6dc, 0);
        }
    }
}

static const char *badge_of(const thorp_entity *building)
{
    if (building->paused) {
        return "pause";
    }
    if (building->state == THORP_DEMOLISHING) {
        return "demolish";
    }
    if (building->state == THORP_BUILT && building->staff && !building->workers) {
        return "no_worker";
    }
    return building->prioritised ? "prioritise" : NULL;
}

// The census knows which buildings are worth a look, so the map is not searched for them.
static void mark_troubles(town_ui *t, const census_list *list, thorp_rect view)
{
    SDL_Rect seen = {view.x, view.y, view.width, view.height};
    for (int i = 0; i < list->count; i++) {
        SDL_Point at = {(int)(list->rows[i].rank >> 32), (int)(uint32_t)list->rows[i].rank};
        thorp_entity building =
            SDL_PointInRect(&at, &seen) ? hud_entity(t, list->rows[i].id) : (thorp_entity){0};
        if (badge_of(&building)) {
            picture_mark_badge(t->def.picture, building.id, "ui", badge_of(&building));
        }
    }
}

static void mark_selected(town_ui *t, const thorp_entity *shown)
{
    picture *view = t->def.picture;
    picture_mark_entity(view, shown->id, false);
    if (thorp_id_kind(shown->id) == THORP_BUILDING) {
        int32_t radius = content_radius(t->rules, hud_building_def(t, shown->type));
        if (radius) {
            picture_mark_radius(view, shown->area, radius);
        }
    }
    if (thorp_id_kind(shown->id) != THORP_CREATURE) {
        return;
    }
    thorp_cell route[MOST_ROUTE_CELLS];
    int32_t count = thorp_world_route(t->world, shown->id, route, MOST_ROUTE_CELLS);
    if (count > 0) {
        picture_mark_route(view, route, SDL_min(count, MOST_ROUTE_CELLS));
    }
    if (shown->home) {
        picture_mark_badge(view, shown->home, "ui", "home");
    }
    if (shown->workplace) {
        picture_mark_badge(view, shown->workplace, "ui", "work");
    }
}

void hud_marks(town_ui *t)
{
    thorp_entity shown = hud_entity(t, t->selected);
    if (t->def.camera->scale >= SMALLEST_SCALE && !t->def.camera->touring) {
        mark_zones(t, camera_view(t->def.camera));
        mark_orders(t, camera_view(t->def.camera));
        mark_troubles(t, &t->census.done.badged, camera_view(t->def.camera));
    }
    if (t->has_place) {
        mark_place(t, camera_view(t->def.camera));
    }
    if (shown.id) {
        mark_selected(t, &shown);
    }
}
