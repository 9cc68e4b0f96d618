// The bar at the top: date, weather, people, stocks, the steward and the speed.
#include "town/page.h"

enum {
    BUTTON = 32,
    DATE_WIDTH = 206,
    TEMPERATURE_WIDTH = 62,
    NARROW_DATE_WIDTH = 140,
    PEOPLE_WIDTH = 66,
    STOCK_WIDTH = 66,
    NARROWEST_STOCK = 40, // with its icon above it
    WIDEST_STOCK = 86,
    STEWARD_WIDTH = 108,
    NARROW_SCREEN = 1200,
    HIGH_SPEED = 25,
    HIGHER_SPEED = 50,
};

static bool is_narrow(const town_ui *t)
{
    return ui_screen(t->u).w < NARROW_SCREEN;
}

static void show_date(town_ui *t, ui_rect area)
{
    const char *season = hud_season(t, t->now.month);
    int day_count = t->now.ticks_per_year / SDL_max(t->now.ticks_per_day, 1);
    if (!is_narrow(t)) {
        hud_icon(t->u, ui_centred(ui_column(&area, 28), 28, 28),
                 season ? words("ui/%s", season) : "ui/clock");
    }
    ui_label(t->u, ui_cut_top(&area, 18), hud_date(t, t->now.year, t->now.month),
             UI_BOLD | (is_narrow(t) ? UI_SMALL : 0));
    ui_label(t->u, area, trf("Day %d of %d, %02d:00", t->now.day + 1, day_count, t->now.hour),
             UI_SMALL | UI_DIM);
}

static void show_weather(town_ui *t, ui_rect *bar)
{
    const char *name = thorp_json_text(content_setting(t->rules, "interface", "thermometer"));
    int32_t attribute = thorp_rules_find(t->rules, "attributes", name);
    if (!attribute) {
        return;
    }
    const char *icon = "ui/temperature";
    const char *tip = tr("The temperature out of doors");
    for (int32_t i = 1; i <= thorp_rules_count(t->rules, "weather"); i++) {
        const char *status = member_text(thorp_rules_resolved(t->rules, "weather", i), "status");
        if (thorp_world_status(t->world, 0, thorp_rules_find(t->rules, "statuses", status))) {
            tip = words("%s\n%s", tip, words_for(t->rules, "statuses", status));
            icon = words("ui/%s", status);
        }
    }
    ui_rect area = ui_column(bar, TEMPERATURE_WIDTH);
    ui_tip(t->u, area, tip);
    hud_badge(t->u, &area, icon, words("%d°", thorp_world_attribute(t->world, 0, attribute)),
              UI_BOLD);
}

static const char *people_tip(const town_ui *t)
{
    const census_count *count = &t->census.done;
    const char *tip = trf("People: %s", plain_number(t->now.population));
    for (int32_t stage = thorp_rules_count(t->rules, "stages"); stage > 0; stage--) {
        tip = words("%s\n%s: %s", tip, words_for_index(t->rules, "stages", stage),
                    plain_number(count->figures[stage].in_stage));
    }
    for (int32_t need = 1; need <= thorp_rules_count(t->rules, "needs"); need++) {
        const census_figures *figures = &count->figures[need];
        if (figures->need_holders) {
            tip =
                trf("%s\n%s, on average: %d of 100", tip, words_for_index(t->rules, "needs", need),
                    (int)(figures->need_sum / figures->need_holders / 1000));
        }
    }
    return tip;
}

static bool is_short_of(town_ui *t, const char *goods)
{
    const thorp_json *warnings = thorp_json_get(hud_overview(t), "warnings");
    for (int i = 0; i < thorp_json_count(warnings); i++) {
        const thorp_json *def = thorp_rules_resolved(t->rules, "warnings", i + 1);
        if (member_is_true(thorp_json_at(warnings, i), "raised") &&
            same_text(member_text(def, "goods"), goods)) {
            return true;
        }
    }
    return false;
}

// A figure with its name under it, which opens a window.
static void show_figure(town_ui *t, const char *id, ui_rect area, const char *const texts[3],
                        bool alarming, hud_window window)
{
    if (ui_button(t->u, id, area, NULL, NULL, UI_FLAT)) {
        hud_toggle_window(t, window);
    }
    bool stacked = area.w < STOCK_WIDTH;
    ui_rect icon = stacked ? ui_centred(ui_cut_top(&area, 19), 19, 19)
                           : ui_centred(ui_cut_left(&area, 24), 22, 22);
    hud_icon(t->u, icon, texts[0]);
    if (alarming) {
        hud_icon(t->u, (ui_rect){icon.x + 9, icon.y + 10, 15, 15}, "ui/warning");
    }
    bool has_room = !stacked && ui_text_width(t->u, texts[2], UI_SMALL) <= area.w;
    ui_label(t->u, has_room ? ui_cut_top(&area, 18) : area, texts[1],
             UI_BOLD | (alarming ? UI_BAD : 0) | (stacked ? UI_SMALL | UI_CENTRE : 0));
    if (has_room) {
        ui_label(t->u, area, texts[2], UI_SMALL | UI_DIM);
    }
}

static void show_stocks(town_ui *t, ui_rect bar)
{
    const thorp_json *listed = content_setting(t->rules, "interface", "top_bar");
    int count = listed ? listed_count(listed) : thorp_rules_count(t->rules, "items");
    int width = SDL_clamp(bar.w / SDL_max(count, 1), NARROWEST_STOCK, WIDEST_STOCK);
    for (int i = 0; i < count && bar.w >= width; i++) {
        const char *goods =
            listed ? listed_text(listed, i) : thorp_rules_name(t->rules, "items", i + 1);
        int32_t item = thorp_rules_find(t->rules, "items", goods);
        if (!item) {
            continue;
        }
        int64_t held = thorp_world_stock(t->world, 0, item);
        int64_t units = hud_usable(t, goods);
        ui_rect area = ui_cut_left(&bar, width);
        const char *const texts[] = {words("items/%s", goods), plain_short_number(units),
                                     words_for(t->rules, "items", goods)};
        show_figure(t, words("stock.%s", goods), area, texts, is_short_of(t, goods), WINDOW_STOCKS);
        if (ui_hovered(t->u, area)) {
            const char *tip = hud_tip_about(t, "items", goods);
            ui_tip(t->u, area,
                   held == units ? tip
                                 : trf("%s\nAnother %s are spoken for, or out of reach.", tip,
                                       plain_number(held - units)));
        }
    }
}

static void show_speeds(town_ui *t, ui_rect *bar)
{
    play *game = t->def.play;
    // One button stands for both high speeds, and changes between them.
    int32_t high = play_speed(game) == HIGHER_SPEED ? HIGHER_SPEED : HIGH_SPEED;
    const struct {
        const char *id;
        int32_t speed;
        key_action key;
    } speeds[] = {
        {"speed_max", PLAY_FASTEST, KEY_SPEED_FASTEST},
        {"speed_high", high, KEY_SPEED_HIGH},
        {"speed_10", 10, KEY_SPEED_10},
        {"speed_5", 5, KEY_SPEED_5},
        {"speed_2", 2, KEY_SPEED_2},
        {"speed_1", 1, KEY_SPEED_1},
        {"pause", PLAY_PAUSED, KEY_PAUSE},
    };
    for (size_t i = 0; i < SDL_arraysize(speeds); i++) {
        int32_t speed = speeds[i].speed;
        bool chosen = play_speed(game) == speed;
        bool numbered = speed != PLAY_PAUSED && speed != PLAY_FASTEST;
        const char *tip = hud_with_key(keys_title(speeds[i].key), speeds[i].key);
        if (chosen && numbered && play_is_behind(game)) {
            tip = trf("%s\nThe town is too large for this machine to keep that pace.", tip);
        }
        ui_rect area = ui_cut_right(bar, BUTTON + (numbered && speed >= 10 ? 6 : 0));
        bool clicked =
            hud_button(t->u, speeds[i].id, area, numbered ? NULL : words("ui/%s", speeds[i].id),
                       numbered ? words("%d×", speed) : NULL,
                       UI_SMALL | UI_BOLD | (chosen ? UI_SELECTED : 0), tip);
        if (hud_guide_points_at(t, words("speed.%d", speed))) {
            hud_guide_mark(t, area);
        }
        ui_cut_right(bar, 2);
        if (!(ui_action(t->u, speeds[i].key) || clicked)) {
            continue;
        }
        if (speed == PLAY_PAUSED) {
            play_toggle_pause(game);
        } else if (chosen && speed == high) {
            play_set_speed(game, high == HIGH_SPEED ? HIGHER_SPEED : HIGH_SPEED);
        } else {
            play_set_speed(game, speed);
        }
    }
}

static void show_steward(town_ui *t, ui_rect *bar)
{
    bool appointed = play_has_steward(t->def.play);
    bool narrow = is_narrow(t);
    ui_cut_right(bar, UI_GAP);
    ui_rect area = ui_column_right(bar, narrow ? BUTTON : STEWARD_WIDTH);
    int flags = UI_SMALL | (appointed ? UI_SELECTED : 0) |
                (play_may_set_steward(t->def.play) ? 0 : UI_DISABLED);
    if (hud_button(t->u, "steward", area, "ui/steward", narrow ? NULL : tr("Steward"), flags,
                   appointed ? tr("The steward is running the town. Click to take it back.")
                             : tr("Hand the town to the steward, who builds, hires and trades "
                                  "until you take it back."))) {
        play_set_steward(t->def.play, !appointed);
        t->future.is_outdated = true;
        t->future.ordered_at = ui_time(t->u);
    }
    if (appointed) {
        hud_icon(t->u, (ui_rect){area.x + 18, area.y + area.h - 15, 14, 14}, "ui/check");
    }
}

bool hud_top_bar(town_ui *t)
{
    ui_rect whole = {0, 0, ui_screen(t->u).w, TOWN_TOP_HEIGHT};
    ui_panel(t->u, "top", whole, UI_ON_WOOD);
    ui_rect bar = {HUD_MARGIN, (whole.h - BUTTON) / 2, whole.w - 2 * HUD_MARGIN, BUTTON};
    bool wants_menu = hud_button(t->u, "menu", ui_column(&bar, BUTTON), "ui/menu", NULL, 0,
                                 tr("Save, load, settings and more (Escape)"));
    show_speeds(t, &bar);
    show_steward(t, &bar);
    show_date(t, ui_column(&bar, is_narrow(t) ? NARROW_DATE_WIDTH : DATE_WIDTH));
    show_weather(t, &bar);
    ui_rect people = ui_column(&bar, PEOPLE_WIDTH);
    const char *const texts[] = {"ui/people", plain_short_number(t->now.population), tr("People")};
    show_figure(t, "people", people, texts, false, WINDOW_LISTS);
    if (ui_hovered(t->u, people)) {
        ui_tip(t->u, people, people_tip(t));
    }
    show_stocks(t, bar);
    ui_close(t->u);
    return wants_menu;
}
