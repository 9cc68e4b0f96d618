// Toasts, notices, questions, and the banner for content that has errors.
#include "screens/state.h"

enum {
    TOAST_WIDTH = 440,
    QUESTION_WIDTH = 480,
    MOST_QUESTION_HEIGHT = 300,
};

int screens_ask(app *a, const char *title, const char *text, const char *const *answers, int count,
                int first_flags)
{
    ui *u = a->ui;
    int width = 2 * UI_PAD;
    for (int i = 0; i < count; i++) {
        width += ui_text_width(u, answers[i], UI_BOLD) + 3 * UI_PAD + 30;
    }
    width = SDL_max(width, QUESTION_WIDTH);
    int height = ui_paragraph_height(u, width - 2 * UI_PAD - 14, text, 0);
    bool open = true;
    ui_rect area = ui_dialog(
        u, "question", title, width,
        SDL_min(height, MOST_QUESTION_HEIGHT) + UI_ROW + 2 * UI_PAD + UI_WINDOW_EXTRA, &open);
    ui_rect buttons = ui_cut_bottom(&area, UI_ROW);
    ui_cut_bottom(&area, UI_PAD);
    ui_rect words_area = ui_scroll_begin(u, "text", area, height);
    words_area.w = area.w - 14;
    ui_paragraph(u, words_area, text, 0);
    ui_scroll_end(u);
    int answer = open ? -1 : count - 1;
    for (int i = 0; i < count; i++) {
        if (screens_button(a, &buttons, words("answer.%d", i), answers[i], i ? 0 : first_flags)) {
            answer = i;
        }
    }
    if (first_flags & UI_PRIMARY && ui_key(u, SDL_SCANCODE_RETURN)) {
        answer = 0;
    }
    ui_close(u);
    return answer;
}

// Returns the height that it took.
static int show_toast(ui *u, const char *id, int top, const char *text, int flags)
{
    int width = SDL_min(ui_text_width(u, text, flags), TOAST_WIDTH);
    int height = ui_paragraph_height(u, width, text, flags);
    ui_rect area = {(ui_screen(u).w - width) / 2 - UI_PAD, top, width + 2 * UI_PAD, height + 16};
    ui_overlay(u, id, area);
    ui_paragraph(u, ui_centred(area, width, height), text, flags);
    ui_close(u);
    return area.h + UI_GAP;
}

void show_messages(app *a)
{
    messages *m = &a->messages;
    int top = TOWN_TOP_HEIGHT + UI_GAP + (a->play && play_is_shared(a->play) ? 48 : 0);
    if (a->content_trouble.code) {
        top += show_toast(a->ui, "trouble", top,
                          trf("The content was not reloaded.\n%s", a->content_trouble.message),
                          UI_BAD);
    }
    for (int i = 0; i < TOASTS; i++) {
        if (m->toasts[i].until > a->seconds) {
            top += show_toast(a->ui, words("toast.%d", i), top, m->toasts[i].text, 0);
        }
    }
    const char *answers[] = {tr("OK")};
    if (m->notice[0] && !a->screens->leaving.asking &&
        screens_ask(a, m->notice_title, m->notice, answers, 1, UI_PRIMARY) == 0) {
        m->notice[0] = '\0';
    }
}
