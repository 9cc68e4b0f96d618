// Which dialog is open, the parts that dialogs share, and leaving a town without losing it.
#include "screens/state.h"

#include <stdlib.h>

enum {
    LABEL_WIDTH = 140
};

screens *screens_create(void)
{
    screens *s = calloc(1, sizeof *s);
    if (s) {
        s->scrub = -1;
    }
    return s;
}

static void drop_dialog(screens *s)
{
    saves_close(&s->save);
    play_destroy(s->joining);
    preview_destroy(s->preview);
    thorp_json_destroy(s->catalogue);
    s->catalogue = NULL;
    s->joining = NULL;
    s->preview = NULL;
    s->question = ASK_NOTHING;
    s->error.code = THORP_OK;
}

void screens_destroy(screens *s)
{
    if (s) {
        drop_dialog(s);
        play_destroy(s->leaving.to.play);
        fetching_free(&s->fetching);
        file_list_free(&s->files);
        screens_forget_cards(s);
        free(s);
    }
}

void screens_show(app *a, screen next)
{
    drop_dialog(a->screens);
    a->screens->shown = next;
    a->screens->entered = true;
}

void screens_reset(app *a)
{
    screens *s = a->screens;
    screens_show(a, s->hosts_next && a->play ? show_host : NULL);
    s->hosts_next = s->shows_players = false;
    s->newest_save[0] = '\0';
}

bool screens_are_open(const app *a)
{
    return a->screens->shown || a->messages.notice[0] || a->screens->leaving.asking ||
           fetching_is_open(&a->screens->fetching);
}

void screens_open_menu(app *a)
{
    screens_show(a, show_menu);
}

static void depart(app *a, arrival to, bool quits)
{
    if (quits) {
        a->done = true;
    } else {
        app_enter(a, to);
    }
}

static void save_and_depart(app *a, arrival to, bool quits)
{
    screens *s = a->screens;
    play_destroy(s->leaving.to.play);
    s->leaving.to.play = NULL;
    s->leaving.asking = app_keep_sparing(a, to.save, &s->leaving.why) != THORP_OK;
    if (!s->leaving.asking) {
        depart(a, to, quits);
        return;
    }
    SDL_utf8strlcpy(s->leaving.name, to.name ? to.name : "", sizeof s->leaving.name);
    s->leaving.to = to;
    s->leaving.to.name = s->leaving.name;
    s->leaving.to.save = NULL;
    s->leaving.quits = quits;
}

void screens_leave(app *a, arrival to)
{
    save_and_depart(a, to, false);
}

void screens_quit(app *a)
{
    save_and_depart(a, (arrival){0}, true);
}

static void ask_about_leaving(app *a)
{
    screens *s = a->screens;
    const char *answers[] = {tr("Leave without saving"), tr("Stay")};
    int answer = screens_ask(a, tr("The town could not be saved"), s->leaving.why.message, answers,
                             2, UI_BAD);
    if (answer < 0) {
        return;
    }
    arrival to = s->leaving.to;
    s->leaving.to.play = NULL;
    s->leaving.asking = false;
    if (answer == 0) {
        depart(a, to, s->leaving.quits);
    } else {
        play_destroy(to.play);
    }
}

void screens_frame(app *a)
{
    screens *s = a->screens;
    if (a->panels && !s->shown && town_ui_wants_story(a->panels)) {
        screens_show(a, show_ending);
    }
    if (s->leaving.asking) {
        ask_about_leaving(a);
    } else if (fetching_is_open(&s->fetching) && !a->messages.notice[0]) {
        show_fetching(a);
    } else if (s->shown && !a->messages.notice[0]) {
        screen shown = s->shown;
        shown(a);
        s->entered = s->entered && s->shown != shown;
    } else if (!a->play) {
        show_title(a);
    }
    if (a->play && play_is_read_only(a->play)) {
        show_replay_bar(a);
    }
    if (a->play && play_is_shared(a->play)) {
        show_room(a);
    }
    show_messages(a);
}

static void go_back(app *a)
{
    screens *s = a->screens;
    s->hosts_next = false;
    if (!a->play) {
        (void)app_use_fortress(a, false, &s->error);
    }
    screens_show(a, a->play && s->shown != show_menu ? show_menu : NULL);
}

ui_rect screens_dialog(app *a, const char *id, const char *title, int width, int height,
                       ui_rect *buttons)
{
    ui *u = a->ui;
    const thorp_error *error = &a->screens->error;
    int complaint =
        error->code ? ui_paragraph_height(u, width - 2 * UI_PAD, error->message, 0) + UI_GAP : 0;
    int foot = buttons ? UI_ROW + UI_PAD : 0;
    bool open = true;
    ui_rect area =
        ui_dialog(u, id, title, width, height + complaint + foot + UI_WINDOW_EXTRA, &open);
    if (buttons) {
        *buttons = ui_cut_bottom(&area, UI_ROW);
        ui_cut_bottom(&area, UI_PAD);
    }
    if (complaint) {
        ui_paragraph(u, ui_cut_bottom(&area, complaint - UI_GAP), error->message, UI_BAD);
        ui_cut_bottom(&area, UI_GAP);
    }
    if (!open) {
        go_back(a);
    }
    return area;
}

bool screens_button(app *a, ui_rect *buttons, const char *id, const char *text, int flags)
{
    int width = ui_text_width(a->ui, text, UI_BOLD) + 2 * UI_PAD;
    return ui_button(a->ui, id, ui_column_right(buttons, SDL_max(width, 100)), NULL, text, flags);
}

bool screens_accept(app *a, ui_rect *buttons, const char *text, bool enabled)
{
    return screens_button(a, buttons, "accept", text, enabled ? UI_PRIMARY : UI_DISABLED) ||
           (enabled && ui_key(a->ui, SDL_SCANCODE_RETURN));
}

void screens_back_button(app *a, ui_rect *buttons, const char *text)
{
    if (screens_button(a, buttons, "back", text, 0)) {
        go_back(a);
    }
}

ui_rect screens_labelled(app *a, ui_rect *area, const char *label)
{
    ui_rect row = ui_row(area, UI_ROW);
    ui_label(a->ui, ui_column(&row, SDL_min(LABEL_WIDTH, row.w / 4)), label, 0);
    return row;
}

ui_rect screens_well(app *a, ui_rect area)
{
    ui_fill(a->ui, area, 0xfbf3dcff);
    ui_outline(a->ui, area, UI_RULE);
    return ui_inset(area, 3);
}
