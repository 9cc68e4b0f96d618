// The bar at the bottom, with a button for each menu and window; and the minimap above it.
#include "town/windows.h"

enum {
    BUTTON_HEIGHT = 56,
    WIDEST_BUTTON = 70,
    NARROWEST_NAMED = 58,
    GAP = 3,
    GROUP_GAP = 12,
};

static bool guide_points_at_shelf(const town_ui *t, int shelf)
{
    bool at_a_tool = hud_guide_points_into(t, "buildings") || hud_guide_points_into(t, "jobs") ||
                     hud_guide_points_into(t, "menu") || hud_guide_points_into(t, "structures") ||
                     hud_guide_points_into(t, "plants");
    tool each;
    for (int i = 0; at_a_tool && (each = hud_shelf_tool(t->rules, shelf, i)).kind; i++) {
        bool in_hand = each.kind == t->in_hand.kind && each.type == t->in_hand.type;
        if (!in_hand && hud_guide_points_at(t, hud_tool_key(t->rules, each))) {
            return true;
        }
    }
    return false;
}

static bool bar_button(town_ui *t, const char *id, ui_rect area, const char *icon, const char *text,
                       bool chosen, const char *tip)
{
    bool named = area.w >= NARROWEST_NAMED;
    return hud_button(t->u, id, area, icon, named ? text : NULL,
                      (named ? UI_STACKED : 0) | (chosen ? UI_SELECTED : 0), chosen ? NULL : tip);
}

static void show_menu_button(town_ui *t, ui_rect area, int shelf)
{
    bool orders = shelf == content_menu_count(t->rules);
    const char *name = orders ? "orders" : content_menu_name(t->rules, shelf);
    const char *title = content_title(t->rules, "menu", name);
    const char *tip = orders ? tr("Orders: clear land, demolish, cancel and prioritise")
                             : hud_with_key(trf("Build: %s", plain_lower(title)), KEY_BUILD);
    bool open = t->shelf == shelf;
    if (bar_button(t, name, area, words("ui/%s", name), title, open, tip)) {
        hud_take_tool(t, (tool){0});
        t->shelf = open ? HUD_NO_SHELF : shelf;
        t->window = WINDOW_NONE;
        hud_select(t, 0);
    }
    if (!open && guide_points_at_shelf(t, shelf)) {
        hud_guide_mark(t, area);
    }
}

static void show_window_buttons(town_ui *t, ui_rect bar, int width)
{
    if (content_setting(t->rules, "interface", "guide") && !hud_editable(t)) {
        t->guide_open ^= bar_button(t, "guide", ui_cut_right(&bar, width), "ui/guide", tr("Guide"),
                                    t->guide_open, tr("A guide to the first year"));
        ui_cut_right(&bar, GAP);
    }
    for (hud_window window = WINDOW_COUNT - 1; window > WINDOW_NONE; window--) {
        const hud_window_kind *kind = &hud_windows[window];
        if (!kind->short_title) {
            continue;
        }
        ui_rect area = ui_cut_right(&bar, width);
        ui_cut_right(&bar, GAP);
        if (bar_button(t, kind->id, area, kind->icon, tr(kind->short_title), t->window == window,
                       words("%s\n%s", hud_with_key(tr(kind->title), kind->key), tr(kind->tip)))) {
            hud_toggle_window(t, window);
        }
        if (t->window != window && hud_guide_points_into(t, kind->id)) {
            hud_guide_mark(t, area);
        }
    }
}

void hud_bottom_bar(town_ui *t)
{
    ui_rect screen = ui_screen(t->u);
    ui_rect whole = ui_cut_bottom(&screen, TOWN_BOTTOM_HEIGHT);
    ui_cut_left(&whole, hud_editable(t) ? TOWN_REPLAY_WIDTH : 0);
    ui_panel(t->u, "bottom", whole, UI_ON_WOOD);
    ui_rect bar = ui_centred(whole, whole.w - 2 * HUD_MARGIN, BUTTON_HEIGHT);
    int shelves = hud_editable(t) ? 0 : content_menu_count(t->rules) + 1;
    int buttons = WINDOW_COUNT - 1;
    for (int shelf = 0; shelf < shelves; shelf++) {
        buttons += hud_shelf_is_stocked(t, shelf);
    }
    int width = SDL_min((bar.w - GROUP_GAP) / buttons - GAP, WIDEST_BUTTON);
    for (int shelf = 0; shelf < shelves; shelf++) {
        if (hud_shelf_is_stocked(t, shelf)) {
            show_menu_button(t, ui_cut_left(&bar, width), shelf);
            ui_cut_left(&bar, GAP);
        }
    }
    show_window_buttons(t, bar, width);
    ui_close(t->u);
}

static void paint_minimap(SDL_Renderer *renderer, SDL_Rect pixels, void *data)
{
    (void)renderer;
    const town_ui_def *def = data;
    picture_draw_minimap(def->picture, play_world(def->play), def->camera, pixels);
}

static void show_map(town_ui *t, ui_rect area)
{
    ui_fill(t->u, area, UI_INK);
    ui_custom(t->u, area, paint_minimap, &t->def, sizeof t->def);
    ui_outline(t->u, ui_inset(area, -1), UI_GOLD);
    if (ui_held(t->u, "map", area)) {
        thorp_cell at =
            picture_minimap_cell(t->def.camera, ui_to_pixels(t->u, area), ui_mouse(t->u)->pixel);
        camera_look_at(t->def.camera, at.x + 0.5, at.y + 0.5);
    }
}

void hud_minimap(town_ui *t)
{
    enum {
        FRAME = 7,
        BUTTON = 28
    };
    camera *view = t->def.camera;
    ui_rect room = t->room;
    ui_rect corner = ui_cut_right(&room, HUD_MINIMAP_WIDTH);
    corner = ui_cut_bottom(&corner, t->minimap_hidden ? BUTTON + 2 * FRAME : HUD_MINIMAP_HEIGHT);
    ui_panel(t->u, "minimap", corner, UI_ON_WOOD);
    ui_rect area = ui_inset(corner, FRAME);
    ui_rect buttons = ui_cut_bottom(&area, BUTTON);
    if (!t->minimap_hidden) {
        show_map(t, ui_cut_top(&area, area.w));
    }
    bool can_follow = view->followed || thorp_id_kind(t->selected) == THORP_CREATURE;
    if (hud_button(t->u, "follow", ui_share(buttons, 0, 4), "ui/follow", NULL,
                   view->followed ? UI_SELECTED
                   : can_follow   ? 0
                                  : UI_DISABLED,
                   hud_with_key(keys_title(KEY_FOLLOW), KEY_FOLLOW))) {
        hud_toggle_follow(t);
    }
    if (hud_button(t->u, "tour", ui_share(buttons, 1, 4), "ui/tour", NULL,
                   view->touring ? UI_SELECTED : 0, hud_with_key(keys_title(KEY_TOUR), KEY_TOUR))) {
        camera_tour(view, !view->touring);
    }
    t->overlays.is_open ^= hud_button(t->u, "overlays", ui_share(buttons, 2, 4), "ui/search", NULL,
                                      t->overlays.is_open ? UI_SELECTED : 0,
                                      tr("Show traffic, commutes, warmth or follies on the map"));
    t->minimap_hidden ^= hud_button(t->u, "fold", ui_share(buttons, 3, 4), "ui/map", NULL, 0,
                                    hud_with_key(tr("Show or hide the map"), KEY_MAP));
    ui_close(t->u);
}
