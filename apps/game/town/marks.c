// What the interface draws on the map: orders, troubles, and the ties of whatever is chosen.
#include "town/page.h"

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
        mark_orders(t, camera_view(t->def.camera));
        mark_troubles(t, &t->census.done.badged, camera_view(t->def.camera));
    }
    if (shown.id) {
        mark_selected(t, &shown);
    }
}
