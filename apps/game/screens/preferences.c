// The settings dialog: the game, sound and keys.
#include "screens/state.h"

enum {
    KEY_ROW = 28,
    SCALE_STEP = 25,
};

static void show_scale(app *a, ui_rect *area)
{
    ui *u = a->ui;
    settings *set = &a->settings;
    ui_rect row = screens_labelled(a, area, tr("Interface size"));
    int percent = (int)(ui_scale(u) * 100 + 0.5F), width = 0, height = 0;
    SDL_GetRendererOutputSize(a->display.renderer, &width, &height);
    float largest = settings_scale(&(settings){.scale = SETTINGS_MOST_SCALE}, width, height);
    if (ui_stepper(u, "scale", ui_column(&row, 130), &percent, SETTINGS_LEAST_SCALE,
                   (int)(largest * 100 + 0.5F), SCALE_STEP, 0)) {
        set->scale = percent;
    }
    ui_label(u, ui_column(&row, 80), tr("per cent"), UI_DIM);
    bool automatic = set->scale == 0;
    if (ui_toggle(u, "automatic", row, tr("Follow the window"), &automatic, 0)) {
        set->scale = automatic ? 0 : percent;
    }
}

static void show_general(app *a, ui_rect area)
{
    ui *u = a->ui;
    settings *set = &a->settings;
    ui_heading(u, &area, tr("Display"));
    show_scale(a, &area);
    ui_toggle(u, "fullscreen", screens_labelled(a, &area, tr("Window")), tr("Full screen"),
              &set->fullscreen, 0);
    ui_rect row = screens_labelled(a, &area, tr("Language"));
    ui_field(u, "language", ui_column(&row, 130), set->language, sizeof set->language,
             tr("the system's"));
    ui_label(u, row, tr("Such as de or pt-BR; mods translate."), UI_DIM);
    ui_heading(u, &area, tr("Play"));
    row = screens_labelled(a, &area, tr("Autosave"));
    ui_stepper(u, "autosave", ui_column(&row, 130), &set->autosave_minutes, 0, 60, 1, 0);
    ui_label(u, row, set->autosave_minutes ? tr("minutes apart") : tr("only on leaving a town"),
             UI_DIM);
    ui_toggle(u, "edge_pan", screens_labelled(a, &area, tr("View")),
              tr("Move it when the pointer touches an edge"), &set->edge_pan, 0);
    ui_toggle(u, "guide", screens_labelled(a, &area, tr("Guide")),
              tr("Show the first steps in a new town"), &set->guide, 0);
    const char *reactions[] = {tr("Go on"), tr("Slow down"), tr("Pause")};
    ui_tabs(u, "on_disaster", screens_labelled(a, &area, tr("On a disaster")), reactions, 3,
            &set->on_disaster);
    ui_toggle(u, "forecast", screens_labelled(a, &area, tr("Forecast")),
              tr("Run the town ahead, and warn of what is coming"), &set->forecast, 0);
}

static void show_volume(app *a, ui_rect *area, const char *id, const char *label, int32_t *volume)
{
    ui_rect row = screens_labelled(a, area, label);
    ui_rect number = ui_column_right(&row, 50);
    ui_slider(a->ui, id, row, volume, 0, 100);
    ui_label(a->ui, number, words("%d%%", *volume), UI_RIGHT);
}

static void show_sound(app *a, ui_rect area)
{
    sound_volumes *volumes = &a->settings.volumes;
    ui_heading(a->ui, &area, tr("Volume"));
    show_volume(a, &area, "volume", tr("Everything"), &volumes->master);
    show_volume(a, &area, "ambient", tr("Wind and birds"), &volumes->ambient);
    show_volume(a, &area, "effects", tr("Work and events"), &volumes->effects);
    show_volume(a, &area, "music", tr("Music"), &volumes->music);
    if (!a->sound) {
        ui_label(a->ui, ui_row(&area, UI_ROW), tr("No sound device was found."), UI_DIM);
    }
}

static void show_keys(app *a, ui_rect area)
{
    ui *u = a->ui;
    screens *s = a->screens;
    ui_rect rows = ui_scroll_begin(u, "keys", screens_well(a, area), KEY_ACTION_COUNT * KEY_ROW);
    for (key_action action = 0; action < KEY_ACTION_COUNT; action++) {
        ui_rect row = ui_cut_top(&rows, KEY_ROW);
        if (action % 2) {
            ui_fill(u, row, 0x6b4a1e12);
        }
        bool waits = s->rebinding == (int)action;
        if (ui_button(u, words("key.%s", keys_name(action)), ui_inset(ui_cut_right(&row, 160), 2),
                      NULL, waits ? tr("Press a key…") : keys_label(action),
                      waits ? UI_SELECTED : 0)) {
            s->rebinding = waits ? -1 : (int)action;
        }
        ui_cut_left(&row, UI_GAP);
        ui_label(u, row, keys_title(action), 0);
    }
    ui_scroll_end(u);
}

// Before the dialog begins, which would take Escape for itself.
static void take_key(app *a)
{
    screens *s = a->screens;
    SDL_Scancode key = s->rebinding >= 0 ? ui_any_key(a->ui) : SDL_SCANCODE_UNKNOWN;
    if (key == SDL_SCANCODE_UNKNOWN) {
        return;
    }
    if (key != SDL_SCANCODE_ESCAPE) {
        keys_bind((key_action)s->rebinding, key);
    }
    s->rebinding = -1;
}

void show_settings(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        s->tab = 0;
        s->rebinding = -1;
    }
    take_key(a);
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "settings", tr("Settings"), 580, 392, &buttons);
    const char *tabs[] = {tr("Game"), tr("Sound"), tr("Keys")};
    if (ui_tabs(a->ui, "tab", ui_row(&area, UI_ROW), tabs, 3, &s->tab)) {
        s->rebinding = -1;
    }
    ui_cut_top(&area, UI_GAP);
    (s->tab == 0 ? show_general : s->tab == 1 ? show_sound : show_keys)(a, area);
    screens_back_button(a, &buttons, tr("Done"));
    if (s->tab == 2 &&
        ui_button(a->ui, "reset", ui_cut_left(&buttons, 150), NULL, tr("The usual keys"), 0)) {
        keys_reset();
    }
    ui_close(a->ui);
    app_apply_settings(a, s->shown != show_settings);
}
