// A line of text to edit, with a selection and the clipboard.
#include "ui/state.h"

#include <string.h>

static size_t before(const char *text, size_t at)
{
    return at > 0 ? ui_character_start(text, at - 1) : 0;
}

static size_t after(const char *text, size_t at)
{
    at += text[at] != '\0';
    while ((text[at] & 0xc0) == 0x80) {
        at++;
    }
    return at;
}

// Puts `with` in place of the selection: as many whole characters as fit, and no control ones.
static void replace(ui *u, char *text, size_t capacity, const char *with)
{
    size_t from = SDL_min(u->caret, u->anchor), to = SDL_max(u->caret, u->anchor);
    memmove(text + from, text + to, strlen(text + to) + 1);
    size_t length = strlen(text);
    for (size_t at = 0, size = 0; with[at]; at += size) {
        size = after(with, at) - at;
        if (length + size >= capacity) {
            break;
        }
        if ((unsigned char)with[at] >= ' ' && with[at] != 0x7f) {
            memmove(text + from + size, text + from, length - from + 1);
            memcpy(text + from, with + at, size);
            from += size;
            length += size;
        }
    }
    u->caret = u->anchor = from;
}

static void copy_selection(const ui *u, char *text)
{
    size_t from = SDL_min(u->caret, u->anchor), to = SDL_max(u->caret, u->anchor);
    char kept = text[to];
    text[to] = '\0';
    if (from < to) {
        SDL_SetClipboardText(text + from);
    }
    text[to] = kept;
}

static bool use_shortcut(ui *u, char *text, size_t capacity, SDL_Keycode key)
{
    if (key == SDLK_a) {
        u->anchor = 0;
        u->caret = strlen(text);
    }
    if (key == SDLK_c || key == SDLK_x) {
        copy_selection(u, text);
    }
    if (key != SDLK_v && key != SDLK_x) {
        return false;
    }
    char *pasted = key == SDLK_v ? SDL_GetClipboardText() : NULL;
    replace(u, text, capacity, pasted ? pasted : "");
    SDL_free(pasted);
    return true;
}

static void move_caret(ui *u, size_t to)
{
    u->caret = to;
    u->anchor = u->now.key.mod & KMOD_SHIFT ? u->anchor : to;
}

static bool use_key(ui *u, char *text, size_t capacity)
{
    SDL_Keycode key = u->now.key.sym;
    switch (key) {
    case SDLK_LEFT:
    case SDLK_RIGHT:
        move_caret(u, key == SDLK_LEFT ? before(text, u->caret) : after(text, u->caret));
        return false;
    case SDLK_HOME:
    case SDLK_END:
        move_caret(u, key == SDLK_HOME ? 0 : strlen(text));
        return false;
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
        if (u->caret == u->anchor) {
            u->caret = key == SDLK_DELETE ? after(text, u->caret) : before(text, u->caret);
        }
        replace(u, text, capacity, "");
        return true;
    default:
        return u->now.key.mod & (KMOD_CTRL | KMOD_GUI) && use_shortcut(u, text, capacity, key);
    }
}

static bool edit(ui *u, char *text, size_t capacity)
{
    bool changed = use_key(u, text, capacity);
    if (u->now.typed[0]) {
        replace(u, text, capacity, u->now.typed);
        u->now.typed[0] = '\0';
        changed = true;
    }
    if (ui_key(u, SDL_SCANCODE_ESCAPE)) {
        u->focus = 0;
    }
    return changed;
}

// Where the text starts, in pixels, when it is slid along to keep the caret in view.
static int text_start(ui *u, SDL_Rect row, const char *text)
{
    int caret = ui_measure(u, text, u->caret, FACE_PLAIN);
    return row.x - SDL_max(0, caret + 2 - row.w);
}

static size_t place_at(ui *u, const char *text, int x)
{
    size_t at = 0;
    while (text[at] &&
           ui_measure(u, text, at, FACE_PLAIN) + ui_measure(u, text, after(text, at), FACE_PLAIN) <
               2 * x) {
        at = after(text, at);
    }
    return at;
}

static void draw_editing(ui *u, ui_rect inner, const char *text)
{
    SDL_Rect row = ui_to_pixels(u, inner);
    int start = text_start(u, row, text);
    int caret = ui_measure(u, text, u->caret, FACE_PLAIN);
    int anchor = ui_measure(u, text, u->anchor, FACE_PLAIN);
    SDL_Rect mark = {start + SDL_min(caret, anchor), row.y,
                     SDL_max(SDL_abs(caret - anchor), ui_px(u, 1)), row.h};
    ui_scroll_begin(u, "", inner, inner.h);
    bool lit = caret != anchor || SDL_fmod(u->seconds, 1) < 0.6;
    stroke *s = lit ? ui_stroke(u, STROKE_FILL, mark, NULL, 0) : NULL;
    if (s) {
        s->colour = caret == anchor ? UI_INK : 0xf0cd7cff;
    }
    ui_put_text(u, start, row, text, strlen(text), FACE_PLAIN, UI_INK);
    ui_scroll_end(u);
}

void ui_focus(ui *u, const char *id)
{
    u->focus = ui_id(u, id);
    u->focus_frame = u->frame;
    u->anchor = 0;
    u->caret = SIZE_MAX;
}

bool ui_is_typing(const ui *u)
{
    return u->focus != 0;
}

bool ui_field(ui *u, const char *id, ui_rect area, char *text, size_t capacity, const char *hint)
{
    ui_rect inner = ui_centred(area, area.w - 2 * UI_GAP - 2, UI_LINE - 2);
    ui_list(u, id, area, text);
    bool held = ui_held(u, id, area), changed = false;
    if (held && u->mouse.pressed) {
        ui_focus(u, id);
        u->caret = 0;
    }
    bool focused = u->focus == ui_id(u, id);
    if (focused) {
        size_t length = strlen(text);
        u->focus_frame = u->frame;
        u->caret = ui_character_start(text, SDL_min(u->caret, length));
        u->anchor = ui_character_start(text, SDL_min(u->anchor, length));
        if (held && u->mouse.double_click) {
            u->anchor = 0;
            u->caret = length;
        } else if (held) {
            int start = text_start(u, ui_to_pixels(u, inner), text);
            u->caret = place_at(u, text, u->mouse.pixel.x - start);
            u->anchor = u->mouse.pressed ? u->caret : u->anchor;
        }
        changed = ui_has_keys(u) && edit(u, text, capacity);
    }
    ui_rounded(u, area, 4, focused ? UI_AMBER : 0x8d6a3aff);
    ui_rounded(u, ui_inset(area, focused ? 2 : 1), 3, 0xfbf3dcff);
    if (!*text || !focused) {
        ui_label_in(u, inner, *text ? text : hint, 0, *text ? UI_INK : 0x9a8662ff);
    }
    if (focused) {
        draw_editing(u, inner, text);
    }
    return changed;
}
