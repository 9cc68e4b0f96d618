// The floor selector, under the middle of the top bar. A map of one floor has none.
#include "town/page.h"

enum {
    WIDTH = 180,
    HEIGHT = 42,
    FRAME = 6,
    BUTTON = 40,
};

static void show_step(town_ui *t, ui_rect area, int way)
{
    camera *view = t->def.camera;
    key_action key = way < 0 ? KEY_FLOOR_UP : KEY_FLOOR_DOWN;
    const char *name = way < 0 ? "up" : "down";
    bool can = view->floor + way >= 0 && view->floor + way < t->now.floors;
    if (hud_button(t->u, name, area, words("ui/%s", name), NULL, can ? 0 : UI_DISABLED,
                   hud_with_key(keys_title(key), key)) ||
        (ui_action(t->u, key) && can)) {
        camera_set_floor(view, view->floor + way);
        t->pressing = false;
    }
    if (hud_guide_points_at(t, words("floors.%s", name))) {
        hud_guide_mark(t, area);
    }
}

void hud_floor_selector(town_ui *t)
{
    if (t->now.floors <= 1) {
        return;
    }
    int floor = t->def.camera->floor;
    ui_rect area = {t->room.x + (t->room.w - WIDTH) / 2, t->room.y, WIDTH, HEIGHT};
    ui_panel(t->u, "floors", area, UI_ON_WOOD);
    area = ui_inset(area, FRAME);
    show_step(t, ui_cut_left(&area, BUTTON), -1);
    show_step(t, ui_cut_right(&area, BUTTON), 1);
    ui_label(t->u, area, floor ? trf("Floor %d", floor) : tr("Surface"), UI_BOLD | UI_CENTRE);
    ui_close(t->u);
}
