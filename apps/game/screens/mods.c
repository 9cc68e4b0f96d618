// The list of the player's mods: which are on, and in what order.
#include "screens/state.h"
#include "support/json.h"

#include <string.h>
#include <thorp/files.h>

enum {
    INSTALLED = 0 // the first tab
};

static void swap_with_next(settings *choice, int place)
{
    const char *first = words("%s", choice->mods[place]);
    memcpy(choice->mods[place], choice->mods[place + 1], sizeof *choice->mods);
    SDL_strlcpy(choice->mods[place + 1], first, sizeof *choice->mods);
}

// Read afresh for each row in sight, so that the list follows a manifest that is being edited.
static const char *description_of(const char *path)
{
    if (!file_exists(path)) {
        return tr("It is no longer in the folder.");
    }
    thorp_json *manifest = NULL;
    json_read(words("%s/mod.json", path), 1 << 16, &manifest, NULL);
    const char *text = member_text(manifest, "description");
    const char *version = member_text(manifest, "version");
    text = words("%s%s%s", version ? version : "", version && text ? " · " : "", text ? text : "");
    thorp_json_destroy(manifest);
    return text;
}

static bool show_row(app *a, ui_rect row, const char *name, const char *note, bool *on, int flags)
{
    ui_rect lower = ui_cut_bottom(&row, 18);
    ui_cut_left(&lower, 26);
    ui_label(a->ui, lower, note, UI_SMALL | UI_DIM);
    return ui_toggle(a->ui, words("mod.%s", name), row, name, on, flags | UI_BOLD);
}

ui_rect mods_next_row(app *a, ui_rect *rows)
{
    ui_rect row = ui_cut_top(rows, MOD_ROW);
    ui_fill(a->ui, ui_cut_bottom(&row, 1), UI_SHADE);
    return (ui_rect){row.x + UI_GAP, row.y + 2, row.w - 2 * UI_GAP, row.h - 4};
}

static void show_own_mod(app *a, ui_rect row, const char *name)
{
    settings *choice = &a->screens->mod_choice;
    int place = settings_mod_place(choice, name);
    bool on = place >= 0;
    if (!ui_visible(a->ui, row)) {
        return;
    }
    const char *path = folder_path(words("mods/%s", name));
    if (has_mod_manager &&
        ui_button(a->ui, words("remove.%s", name), ui_centred(ui_column_right(&row, 70), 70, 26),
                  NULL, tr("Remove"), UI_SMALL | (file_exists(path) ? 0 : UI_DISABLED))) {
        fetching_begin(a, MOD_REMOVE, name, 0);
    }
    for (int down = 1; on && choice->mod_count > 1 && down >= 0; down--) {
        int upper = place - 1 + down;
        ui_rect button = ui_centred(ui_column_right(&row, 26), 26, 26);
        if (ui_button(a->ui, words("%s.%s", down ? "down" : "up", name), button, NULL,
                      down ? "▼" : "▲",
                      UI_SMALL | (upper < 0 || upper + 1 >= choice->mod_count ? UI_DISABLED : 0))) {
            swap_with_next(choice, upper);
        }
    }
    if (show_row(a, row, name, description_of(path), &on, 0)) {
        settings_turn_mod(choice, name, on);
        a->screens->error.code = THORP_OK;
        if (on) {
            mods_put_in_order(choice, NULL, a->options->program, &a->screens->error);
        }
    }
}

static bool is_mod_that_is_off(const screens *s, const listed_file *file)
{
    const char *dot = strrchr(file->name, '.');
    return (file->is_folder || (dot && SDL_strcasecmp(dot, ".json") == 0)) &&
           settings_mod_place(&s->mod_choice, file->name) < 0;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const listed_file *)a)->name, ((const listed_file *)b)->name);
}

static void show_list(app *a, ui_rect area)
{
    screens *s = a->screens;
    file_list_read(&s->files, folder_path("mods"), "");
    if (s->files.count > 0) {
        SDL_qsort(s->files.files, (size_t)s->files.count, sizeof *s->files.files, by_name);
    }
    // The names are taken first, since a click reorders them.
    const char *names[2 * SETTINGS_MOST_MODS];
    int count = 0;
    for (; count < s->mod_choice.mod_count; count++) {
        names[count] = words("%s", s->mod_choice.mods[count]);
    }
    for (int i = 0; i < s->files.count && count < (int)SDL_arraysize(names); i++) {
        if (is_mod_that_is_off(s, &s->files.files[i])) {
            names[count++] = s->files.files[i].name;
        }
    }
    bool always = true;
    ui_rect rows = ui_scroll_begin(a->ui, "list", screens_well(a, area),
                                   (1 + count + a->options->mod_count) * MOD_ROW);
    show_row(a, mods_next_row(a, &rows), tr("The stock town"), tr("Always on."), &always,
             UI_DISABLED);
    for (int i = 0; i < count; i++) {
        show_own_mod(a, mods_next_row(a, &rows), names[i]);
    }
    for (int i = 0; i < a->options->mod_count; i++) {
        show_row(a, mods_next_row(a, &rows), file_base_name(a->options->mods[i]),
                 tr("Given on the command line."), &always, UI_DISABLED);
    }
    ui_scroll_end(a->ui);
}

static void show_installed(app *a, ui_rect area)
{
    const char *advice = trf("A mod lower in the list overrides those above it. To add one, put "
                             "its folder in\n%s",
                             folder_path("mods"));
    if (has_mod_manager) {
        advice = words("%s\n%s", advice, tr("Or drop its archive on this window."));
    } else {
        advice = words("%s\n%s", advice, tr("This build of the game cannot fetch or unpack mods."));
    }
    int height = ui_paragraph_height(a->ui, area.w, advice, UI_SMALL);
    ui_paragraph(a->ui, ui_cut_bottom(&area, height), advice, UI_SMALL | UI_DIM);
    ui_cut_bottom(&area, UI_GAP);
    show_list(a, area);
}

thorp_result mods_apply(app *a, const settings *choice, thorp_error *error)
{
    thorp_result result = app_use_mods(a, choice, NULL, error);
    if (result == THORP_OK) {
        memcpy(a->settings.mods, choice->mods, sizeof a->settings.mods);
        a->settings.mod_count = choice->mod_count;
        a->follows_content = false; // a town in play goes on as it was
        app_apply_settings(a, true);
    }
    return result;
}

void show_mods(app *a)
{
    screens *s = a->screens;
    if (s->entered) {
        s->mod_choice = a->settings;
        s->tab = INSTALLED;
        s->mod_filter[0] = '\0';
        folder_prepare(folder_path("mods/"), NULL);
    }
    ui_rect buttons;
    ui_rect area = screens_dialog(a, "mods", tr("Mods"), 640, 360, &buttons);
    if (has_mod_manager) {
        const char *tabs[] = {tr("Installed"), tr("Get more")};
        ui_tabs(a->ui, "tab", ui_row(&area, UI_ROW), tabs, 2, &s->tab);
        if (ui_button(a->ui, "update", ui_cut_left(&buttons, 120), NULL, tr("Update all"), 0)) {
            fetching_begin(a, MOD_UPDATE, NULL, 0);
        }
    }
    (s->tab == INSTALLED ? show_installed : show_catalogue)(a, area);
    bool accepted = screens_accept(a, &buttons, tr("Apply"), true);
    screens_back_button(a, &buttons, tr("Cancel"));
    ui_close(a->ui);
    if (accepted && mods_apply(a, &s->mod_choice, &s->error) == THORP_OK) {
        screens_show(a, NULL);
    }
}
