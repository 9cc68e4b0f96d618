// The main menu, and the menu within a town.
#include "screens/state.h"

enum {
    BOARD_WIDTH = 300,
    LOGO_HEIGHT = 104,
    ENTRY_HEIGHT = 38,
    MOST_ENTRIES = 11,
    TITLE_EXTRA = LOGO_HEIGHT + 2 * UI_PAD + 14,
};

// The main menu's entries shrink to fit a low screen.
static int entry_height(const app *a)
{
    int room = ui_screen(a->ui).h - TITLE_EXTRA;
    return a->play ? ENTRY_HEIGHT : SDL_min(ENTRY_HEIGHT, room / MOST_ENTRIES - UI_GAP);
}

// The icons line up at the left and the words after them, which a centred button would not do.
static bool entry(app *a, ui_rect *area, const char *id, const char *icon, const char *text,
                  int flags)
{
    ui *u = a->ui;
    ui_rect row = ui_row(area, entry_height(a));
    bool clicked = ui_button(u, id, row, NULL, NULL, flags);
    ui_cut_left(&row, UI_PAD);
    ui_icon(u, ui_centred(ui_column(&row, 30), 26, 26), icon);
    ui_cut_left(&row, UI_GAP);
    if (flags & UI_PRIMARY) {
        ui_label_in(u, row, text, UI_TITLE, UI_CREAM);
    } else {
        ui_label(u, row, text, UI_TITLE | flags);
    }
    return clicked;
}

static void link_to(app *a, ui_rect *area, const char *id, const char *icon, const char *text,
                    screen next)
{
    if (entry(a, area, id, icon, text, 0) && screens_admit(a, next)) {
        screens_show(a, next);
    }
}

static void find_newest_save(screens *s)
{
    file_list saves = {0};
    file_list_read(&saves, folder_path("saves"), SAVE_ENDING);
    SDL_strlcpy(s->newest_save, saves.count ? saves.files[0].name : "", sizeof s->newest_save);
    file_list_free(&saves);
}

static void show_logo(ui *u, ui_rect area)
{
    ui_rect motto = ui_cut_bottom(&area, UI_LINE);
    if (!ui_icon(u, area, "ui/logo")) {
        ui_label_in(u, area, "Thorp", UI_HUGE | UI_CENTRE, UI_GOLD);
    }
    ui_label(u, motto, tr("A town, and everyone in it"), UI_CENTRE | UI_DIM);
}

static bool begin_founding(app *a, bool is_fortress)
{
    thorp_error error;
    if (app_use_fortress(a, is_fortress, &error) != THORP_OK) {
        app_notice(a, tr("The town cannot be founded"), error.message);
        return false;
    }
    screens_show(a, show_new_town);
    return true;
}

void show_title(app *a)
{
    ui *u = a->ui;
    screens *s = a->screens;
    if (s->entered && !s->shown && app_keeps_files(a)) {
        find_newest_save(s);
        s->entered = false;
    }
    bool continues = s->newest_save[0] != '\0';
    bool delves = content_offers_fortress(&a->content);
    bool has_scenarios = thorp_json_count(founding_choices(a->rules, FOUNDING_SCENARIOS)) > 0;
    int height = TITLE_EXTRA + (MOST_ENTRIES - !continues - !delves - !has_scenarios) *
                                   (entry_height(a) + UI_GAP);
    ui_rect screen_area = ui_screen(u);
    ui_rect board = {screen_area.w / 16, (screen_area.h - height) / 2, BOARD_WIDTH, height};
    ui_rect area = ui_inset(ui_panel(u, "title", board, UI_ON_WOOD), UI_GAP);
    show_logo(u, ui_row(&area, LOGO_HEIGHT));
    ui_cut_top(&area, UI_GAP);
    area = (ui_rect){area.x + UI_GAP, area.y, area.w - 2 * UI_GAP, area.h};
    if (continues) {
        ui_tip(u, (ui_rect){area.x, area.y, area.w, entry_height(a)}, s->newest_save);
        if (entry(a, &area, "continue", "ui/speed_1", tr("Continue"), UI_PRIMARY)) {
            screens_load(a, s->newest_save);
        }
    }
    if (entry(a, &area, "new", "ui/homes", tr("New town"), continues ? 0 : UI_PRIMARY)) {
        begin_founding(a, false);
    }
    if (has_scenarios) {
        link_to(a, &area, "scenarios", "ui/goal", tr("Scenarios"), show_scenarios);
    }
    if (delves && entry(a, &area, "fortress", "ui/digging", tr("New fortress"), 0)) {
        begin_founding(a, true);
    }
    link_to(a, &area, "load", "ui/load", tr("Load a town"), show_load);
    if (entry(a, &area, "host", "ui/people", tr("Host a town"), 0) && screens_admit(a, show_host)) {
        s->hosts_next = begin_founding(a, false);
    }
    link_to(a, &area, "join", "ui/nomads", tr("Join a town"), show_join);
    link_to(a, &area, "recordings", "ui/replay", tr("Recordings"), show_recordings);
    link_to(a, &area, "mods", "ui/mods", tr("Mods"), show_mods);
    link_to(a, &area, "settings", "ui/settings", tr("Settings"), show_settings);
    if (entry(a, &area, "quit", "ui/quit", tr("Quit"), 0)) {
        screens_quit(a);
    }
    ui_close(u);
    ui_label(u, ui_inset(ui_cut_bottom(&screen_area, 32), UI_GAP),
             words("Thorp %s", thorp_version()), UI_SMALL | UI_RIGHT);
}

void show_menu(app *a)
{
    bool playable = !play_is_read_only(a->play) && !a->halted;
    ui_rect area = screens_dialog(a, "menu", a->town_name, BOARD_WIDTH,
                                  (playable ? 7 : 5) * (ENTRY_HEIGHT + UI_GAP) - UI_GAP, NULL);
    if (entry(a, &area, "resume", "ui/speed_1", tr("Back to the town"), UI_PRIMARY)) {
        screens_show(a, NULL);
    }
    if (playable) {
        link_to(a, &area, "save", "ui/save", tr("Save"), show_save);
    }
    link_to(a, &area, "load", "ui/load", tr("Load"), show_load);
    if (playable && !play_is_shared(a->play)) {
        link_to(a, &area, "host", "ui/people", tr("Invite players"), show_host);
    } else if (playable && entry(a, &area, "players", "ui/people", tr("Players"), 0)) {
        screens_show(a, NULL);
        a->screens->shows_players = true;
    }
    link_to(a, &area, "settings", "ui/settings", tr("Settings"), show_settings);
    if (entry(a, &area, "title", "ui/menu", tr("Main menu"), 0)) {
        screens_leave(a, (arrival){0});
    }
    if (entry(a, &area, "quit", "ui/quit", playable ? tr("Save and quit") : tr("Quit"), 0)) {
        screens_quit(a);
    }
    ui_close(a->ui);
}
