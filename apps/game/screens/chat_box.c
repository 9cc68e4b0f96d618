// A room's chat: its latest lines above the bottom bar, and a field that Enter opens.
#include "screens/state.h"

enum {
    WIDTH = 380,
    FROM_RIGHT = 192, // beside the minimap
    WIDEST_NAME = 110,
};

static const double line_seconds = 20;

static int name_width(ui *u, const chat_line *line)
{
    return SDL_min(ui_text_width(u, line->author, UI_SMALL | UI_BOLD) + 2, WIDEST_NAME);
}

static int height_of(ui *u, const chat_line *line)
{
    int width = WIDTH - 3 * UI_GAP - name_width(u, line);
    return ui_paragraph_height(u, width, line->text, UI_SMALL);
}

static void show_field(app *a, ui_rect row, bool opens)
{
    chat *c = &a->chat;
    if (opens) {
        ui_focus(a->ui, "line");
    }
    bool leaves = ui_key(a->ui, SDL_SCANCODE_ESCAPE);
    bool sends = ui_key(a->ui, SDL_SCANCODE_RETURN);
    sends |= ui_button(a->ui, "send", ui_column_right(&row, 70), NULL, tr("Send"), UI_PRIMARY);
    ui_field(a->ui, "line", row, c->draft, sizeof c->draft, tr("Say something to everyone"));
    thorp_error error;
    if (sends && c->draft[0] && chat_send(c, a->play, &error) != THORP_OK) {
        app_toast(a, error.message);
    }
    c->is_open = !leaves && !sends;
}

void show_chat(app *a, bool asked)
{
    ui *u = a->ui;
    chat *c = &a->chat;
    bool opens = asked || (!c->is_open && !ui_is_typing(u) && ui_key(u, SDL_SCANCODE_RETURN));
    c->is_open |= opens;
    int count = 0;
    int height = c->is_open ? UI_ROW + UI_GAP : 0;
    while (count < CHAT_LINES && c->lines[count].text[0] &&
           (c->is_open || a->seconds - c->lines[count].heard_at < line_seconds)) {
        height += height_of(u, &c->lines[count++]);
    }
    if (!height) {
        return;
    }
    height += 2 * UI_GAP;
    ui_rect area = {ui_screen(u).w - FROM_RIGHT - WIDTH,
                    ui_screen(u).h - TOWN_BOTTOM_HEIGHT - UI_GAP - height, WIDTH, height};
    ui_panel(u, "chat", area, UI_ON_PARCHMENT);
    area = ui_inset(area, UI_GAP);
    while (count-- > 0) {
        const chat_line *line = &c->lines[count];
        ui_rect row = ui_cut_top(&area, height_of(u, line));
        ui_rect name = ui_column(&row, name_width(u, line));
        ui_label_in(u, ui_cut_top(&name, 15), line->author, UI_SMALL | UI_BOLD, UI_BLUE);
        ui_paragraph(u, row, line->text, UI_SMALL);
    }
    if (c->is_open) {
        show_field(a, ui_cut_bottom(&area, UI_ROW), opens);
    }
    ui_close(u);
}
