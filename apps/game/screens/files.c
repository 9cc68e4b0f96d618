// The dialogs for saving a town, loading one, and choosing a recording.
#include "screens/state.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <thorp/files.h>

enum {
    DIALOG_WIDTH = 600,
    LIST_HEIGHT = 286,
    FILE_ROW = 28,
    SAVE_ROW = 51,
    PICTURE_WIDTH = 80,
};

// One of the player's folders.
typedef struct shelf {
    const char *folder, *ending, *icon;
} shelf;

static const shelf saves = {"saves", SAVE_ENDING, "ui/save"};
static const shelf recordings = {"recordings", RECORDING_ENDING, "ui/replay"};

static const char *path_on(const shelf *where, const char *name)
{
    return folder_path(words("%s/%s%s", where->folder, name, where->ending));
}

void screens_forget_cards(screens *s)
{
    for (int i = 0; s->cards && i < s->card_count; i++) {
        SDL_FreeSurface(s->cards[i].picture);
    }
    SDL_free(s->cards);
    s->cards = NULL;
}

static void read_shelf(screens *s, const shelf *where)
{
    file_list_read(&s->files, folder_path(where->folder), where->ending);
    screens_forget_cards(s);
    s->card_count = s->files.count;
    s->cards = where == &saves ? SDL_calloc((size_t)s->card_count, sizeof *s->cards) : NULL;
    s->chosen = s->files.count > 0 ? 0 : -1;
}

static const char *date_of(const listed_file *file)
{
    char text[32] = "";
    struct tm parts;
    if (localtime_r(&file->changed.tv_sec, &parts)) {
        strftime(text, sizeof text, "%Y-%m-%d  %H:%M", &parts);
    }
    return words("%s", text);
}

const char *size_in_words(int64_t bytes)
{
    double kilobytes = (double)bytes / 1000;
    return kilobytes < 999 ? words("%.0f kB", SDL_ceil(kilobytes))
                           : words("%.1f MB", kilobytes / 1000);
}

typedef struct card_place {
    const screens *screens;
    int index;
} card_place;

// The list may have been read again since this was asked for.
static void paint_card(SDL_Renderer *renderer, SDL_Rect pixels, void *data)
{
    const card_place *place = data;
    const screens *s = place->screens;
    SDL_Surface *image =
        s->cards && place->index < s->card_count ? s->cards[place->index].picture : NULL;
    SDL_Texture *texture = image ? SDL_CreateTextureFromSurface(renderer, image) : NULL;
    if (texture) {
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
        SDL_RenderCopy(renderer, texture, NULL, &pixels);
        SDL_DestroyTexture(texture);
    }
}

// Cuts a save's picture, year and people off its row.
static void show_card(app *a, ui_rect *row, int index)
{
    screens *s = a->screens;
    save_card *card = &s->cards[index];
    if (!card->is_read) {
        *card = save_card_read(saves_path(s->files.files[index].name));
    }
    *row = ui_centred(*row, row->w, PICTURE_WIDTH * CARD_HEIGHT / CARD_WIDTH);
    ui_rect frame = ui_column(row, PICTURE_WIDTH);
    if (card->picture) {
        ui_custom(a->ui, frame, paint_card, &(card_place){s, index}, sizeof(card_place));
    } else {
        ui_icon(a->ui, ui_inset(frame, 10), saves.icon);
    }
    if (card->year) {
        ui_label(a->ui, ui_cut_bottom(row, UI_LINE),
                 trf("Year %d, population %d", card->year, card->population), UI_SMALL);
    }
}

// Returns how often a file was clicked: 2 for a double click.
static int show_list(app *a, ui_rect area, const shelf *where, const char *if_empty)
{
    ui *u = a->ui;
    screens *s = a->screens;
    int clicks = 0;
    int height = s->cards ? SAVE_ROW : FILE_ROW;
    ui_label(u, ui_cut_bottom(&area, UI_LINE), folder_path(where->folder), UI_SMALL | UI_DIM);
    area = screens_well(a, area);
    if (s->files.count == 0) {
        ui_label(u, area, if_empty, UI_CENTRE | UI_DIM);
    }
    ui_rect rows = ui_scroll_begin(u, "files", area, s->files.count * height);
    for (int i = 0; i < s->files.count; i++) {
        const listed_file *file = &s->files.files[i];
        ui_rect row = ui_cut_top(&rows, height);
        if (!ui_visible(u, row)) {
            continue;
        }
        if (ui_button(u, words("file.%s", file->name), row, NULL, NULL,
                      UI_FLAT | (i == s->chosen ? UI_SELECTED : 0))) {
            clicks = ui_mouse(u)->double_click && i == s->chosen ? 2 : 1;
            s->chosen = i;
        }
        row = (ui_rect){row.x + UI_GAP, row.y, row.w - 2 * UI_GAP, row.h};
        ui_label(u, ui_column_right(&row, 64), size_in_words(file->size), UI_SMALL | UI_RIGHT);
        ui_label(u, ui_column_right(&row, 120), date_of(file), UI_SMALL | UI_RIGHT);
        if (s->cards) {
            show_card(a, &row, i);
        } else {
            ui_icon(u, ui_inset(ui_column(&row, 24), 2), where->icon);
        }
        ui_label(u, row, file->name, 0);
    }
    ui_scroll_end(u);
    return clicks;
}

static void ask_to_delete(app *a, const shelf *where)
{
    screens *s = a->screens;
    const char *name = s->files.files[s->chosen].name;
    const char *answers[] = {tr("Delete"), tr("Keep it")};
    int answer = screens_ask(a, tr("Delete it?"), trf("“%s” will be gone for good.", name), answers,
                             2, UI_BAD);
    if (answer == 0 && remove(path_on(where, name)) != 0) {
        thorp_error_set(&s->error, THORP_ERROR_FILE, "%s",
                        trf("Cannot delete “%s”: %s.", name, strerror(errno)));
    }
    if (answer == 0) {
        save_card_remove(path_on(where, name));
        read_shelf(s, where);
    }
    s->question = answer < 0 ? ASK_DELETE : ASK_NOTHING;
}

// Returns the name of the file to open, or NULL.
static const char *choose_file(app *a, const shelf *where, const char *title, const char *verb,
                               const char *if_empty)
{
    screens *s = a->screens;
    if (s->entered) {
        read_shelf(s, where);
    }
    if (s->question == ASK_DELETE) {
        ask_to_delete(a, where);
        return NULL;
    }
    ui_rect buttons;
    ui_rect area = screens_dialog(a, where->folder, title, DIALOG_WIDTH, LIST_HEIGHT, &buttons);
    bool opens = show_list(a, area, where, if_empty) == 2;
    opens |= screens_accept(a, &buttons, verb, s->chosen >= 0);
    screens_back_button(a, &buttons, tr("Back"));
    if (ui_button(a->ui, "delete", ui_cut_left(&buttons, 100), NULL, tr("Delete"),
                  s->chosen < 0 ? UI_DISABLED : 0)) {
        s->question = ASK_DELETE;
    }
    ui_close(a->ui);
    return opens ? words("%s", s->files.files[s->chosen].name) : NULL;
}

static void finish_loading(app *a, bool own_content)
{
    screens *s = a->screens;
    play *p = saves_play(&s->save, own_content, &s->error);
    s->question = ASK_NOTHING;
    if (p) {
        play_set_speed(p, PLAY_PAUSED);
        screens_leave(a, (arrival){.play = p,
                                   .name = words("%s", s->file_name),
                                   .follows_content = !own_content,
                                   .save = saves_path(s->file_name)});
    }
    if (p && a->play == p) {
        app_toast(a, trf("The town is paused. %s lets it go on.", keys_label(KEY_PAUSE)));
    }
}

void screens_load(app *a, const char *name)
{
    screens *s = a->screens;
    if (s->shown != show_load) {
        screens_show(a, show_load);
        read_shelf(s, &saves);
    }
    SDL_utf8strlcpy(s->file_name, name, sizeof s->file_name);
    s->error.code = THORP_OK;
    if (app_open_save(a, &s->save, saves_path(name), &s->error) != THORP_OK) {
        return;
    }
    if (s->save.is_same) {
        finish_loading(a, false);
    } else {
        s->question = ASK_CONTENT;
    }
}

static const char *mods_of(const thorp_rules *rules)
{
    const char *list = "";
    thorp_mod mod;
    for (int32_t i = 0; thorp_rules_mod(rules, i, &mod, sizeof mod); i++) {
        list = words("%s%s%s%s%s", list, i ? ", " : "", mod.name, mod.version ? " " : "",
                     mod.version ? mod.version : "");
    }
    return list;
}

static void load_again(app *a)
{
    screens_load(a, words("%s", a->screens->file_name));
}

static void ask_about_content(app *a)
{
    const opened_save *save = &a->screens->save;
    const char *text = tr("This town was saved with other mods, or with another version of the "
                          "game. It carries its own content, so it can go on just as it was.");
    if (save->own_rules && save->rules &&
        strcmp(mods_of(save->own_rules), mods_of(save->rules)) != 0) {
        text = trf("%s\n\nIts mods: %s\nYours: %s", text, mods_of(save->own_rules),
                   mods_of(save->rules));
    }
    if (!save->world) {
        text = trf("%s\n\nIt cannot take your mods: %s", text, save->trouble.message);
    } else if (save->dropped.size > 0) {
        text = trf("%s\n\nWith your mods it would lose:\n%s", text, save->dropped.data);
    } else {
        text = trf("%s\n\nIt can also take your mods, and would lose nothing.", text);
    }
    const char *answers[4] = {tr("As it was"), tr("With my mods")};
    int count = save->world ? 2 : 1;
    int fetch = needs_note(a, save->own_rules) ? count++ : INT_MAX;
    if (fetch < count) {
        answers[fetch] = tr("Fetch its mods");
    }
    answers[count++] = tr("Cancel");
    int answer = screens_ask(a, tr("The content differs"), text, answers, count, UI_PRIMARY);
    if (answer == count - 1) {
        a->screens->question = ASK_NOTHING;
    } else if (answer == fetch) {
        needs_offer(a, load_again);
    } else if (answer >= 0) {
        finish_loading(a, answer == 0);
    }
}

void show_load(app *a)
{
    if (a->screens->question == ASK_CONTENT) {
        ask_about_content(a);
        return;
    }
    const char *name =
        choose_file(a, &saves, tr("Load a town"), tr("Load"), tr("No town has been saved."));
    if (name) {
        screens_load(a, name);
    }
}

void show_recordings(app *a)
{
    const char *name = choose_file(a, &recordings, tr("Recordings"), tr("Watch"),
                                   tr("Every game that you play is recorded here."));
    play *p = name ? play_watch(path_on(&recordings, name), &a->screens->error) : NULL;
    if (p) {
        screens_leave(a, (arrival){.play = p, .name = name});
    }
}

static void save_as(app *a, const char *name, uint32_t flags)
{
    if (app_save(a, saves_path(name), flags, &a->screens->error) == THORP_OK) {
        app_toast(a, trf("Saved as “%s”.", name));
        screens_show(a, NULL);
    }
}

static void ask_to_replace(app *a, const char *name)
{
    const char *answers[] = {tr("Replace"), tr("Keep it")};
    int answer = screens_ask(a, tr("Replace it?"),
                             trf("There is a save called “%s” already.", name), answers, 2, UI_BAD);
    a->screens->question = answer < 0 ? ASK_REPLACE : ASK_NOTHING;
    if (answer == 0) {
        save_as(a, name, THORP_SAVE_REPLACE);
    }
}

void show_save(app *a)
{
    screens *s = a->screens;
    if (s->question == ASK_REPLACE) {
        ask_to_replace(a, file_name_from(s->file_name));
        return;
    }
    ui_rect buttons;
    ui_rect area =
        screens_dialog(a, "save", tr("Save the town"), DIALOG_WIDTH, LIST_HEIGHT, &buttons);
    if (s->entered) {
        read_shelf(s, &saves);
        SDL_utf8strlcpy(s->file_name, a->town_name, sizeof s->file_name);
        ui_focus(a->ui, "name");
    }
    ui_rect row = ui_row(&area, UI_ROW);
    ui_label(a->ui, ui_column(&row, 60), tr("Name"), 0);
    ui_field(a->ui, "name", row, s->file_name, sizeof s->file_name, NULL);
    s->chosen = -1;
    for (int i = 0; i < s->files.count; i++) {
        s->chosen = strcmp(s->files.files[i].name, s->file_name) == 0 ? i : s->chosen;
    }
    if (show_list(a, area, &saves, tr("No town has been saved.")) > 0) {
        SDL_utf8strlcpy(s->file_name, s->files.files[s->chosen].name, sizeof s->file_name);
    }
    const char *name = file_name_from(s->file_name);
    bool accepted = screens_accept(a, &buttons, tr("Save"), *name != '\0');
    screens_back_button(a, &buttons, tr("Back"));
    ui_close(a->ui);
    if (accepted && file_exists(saves_path(name))) {
        s->question = ASK_REPLACE;
    } else if (accepted) {
        save_as(a, name, 0);
    }
}

void screens_quick_save(app *a)
{
    thorp_error error;
    if (play_is_read_only(a->play) || a->halted) {
        return;
    }
    const char *path = saves_next_path(play_world(a->play), a->town_name, SERIES_QUICK, NULL);
    if (app_save(a, path, 0, &error) == THORP_OK) {
        app_toast(a, tr("The town is saved."));
    } else {
        app_notice(a, tr("The town could not be saved"), error.message);
    }
}
