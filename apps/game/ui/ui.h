// A small immediate-mode toolkit: call a widget each frame where it should be, and it answers.
//
// Positions are in points, which the interface scale turns into pixels. The screen is at least
// 960 x 540 points, and usually about 1280 x 720. Nothing is drawn until ui_end, so the interface
// always lies over the map. Text is UTF-8 and is shown as given: translate it with words.h.
// An `id` is unique within its window; tests find a widget as "window/id".
#ifndef GAME_UI_H
#define GAME_UI_H

#include "support/keys.h"

#include <SDL.h>
#include <thorp/base.h>

typedef struct ui ui;
struct art;
typedef SDL_Rect ui_rect;

// The usual sizes.
enum {
    UI_LINE = 20, // a line of ordinary text
    UI_ROW = 30,  // a button or field
    UI_GAP = 6,
    UI_PAD = 12,
};

// Colours are 0xRRGGBBAA.
typedef uint32_t ui_colour;
#define UI_INK 0x3a2a1bffU
#define UI_FADED 0x7a6549ffU
#define UI_CREAM 0xf8ecd0ffU
#define UI_PARCHMENT 0xefe0bcffU
#define UI_SHADE 0x6b4a1e22U // over parchment: stripes and wells
#define UI_RULE 0xb79c6affU
#define UI_WOOD 0x4d3320ffU
#define UI_GOLD 0xe0b04effU
#define UI_GREEN 0x4f7d32ffU
#define UI_AMBER 0xc9851fffU
#define UI_RED 0xa8351fffU
#define UI_BLUE 0x3b6b8fffU

// Flags for text and buttons. Text is dark on parchment and light on wood by itself.
enum {
    UI_BOLD = 1 << 0,
    UI_SMALL = 1 << 1,
    UI_TITLE = 1 << 2, // a heading, in a serif face
    UI_HUGE = 1 << 3,
    UI_CENTRE = 1 << 4,
    UI_RIGHT = 1 << 5,
    UI_DIM = 1 << 6,
    UI_GOOD = 1 << 7,
    UI_BAD = 1 << 8,
    UI_SELECTED = 1 << 9,
    UI_DISABLED = 1 << 10,
    UI_PRIMARY = 1 << 11, // the button that a dialog is for
    UI_FLAT = 1 << 12,    // a row of a list: no face until pointed at, and text from the left
    UI_STACKED = 1 << 13, // the icon above small text
};

// Layout: each cuts a piece off `area` and returns it. No gap is left unless you cut one.
ui_rect ui_cut_top(ui_rect *area, int height);
ui_rect ui_cut_bottom(ui_rect *area, int height);
ui_rect ui_cut_left(ui_rect *area, int width);
ui_rect ui_cut_right(ui_rect *area, int width);
// These cut UI_GAP after the piece too.
ui_rect ui_row(ui_rect *area, int height);
ui_rect ui_column(ui_rect *area, int width);
ui_rect ui_column_right(ui_rect *area, int width);
ui_rect ui_inset(ui_rect area, int by);
ui_rect ui_centred(ui_rect area, int width, int height);
// Column `index` of `count` equal ones, with gaps between.
ui_rect ui_share(ui_rect area, int index, int count);

ui_rect ui_screen(const ui *u);
float ui_scale(const ui *u);
ui_rect ui_to_pixels(const ui *u, ui_rect area);
// Seconds since the game started, as of this frame.
double ui_time(const ui *u);

// Drawing.
void ui_fill(ui *u, ui_rect area, ui_colour colour);
void ui_rounded(ui *u, ui_rect area, int radius, ui_colour colour);
void ui_outline(ui *u, ui_rect area, ui_colour colour);
void ui_line(ui *u, SDL_Point from, SDL_Point to, int width, ui_colour colour);
// A sprite of the art by name, such as "ui/pause", fitted into `area`. False if there is none.
bool ui_icon(ui *u, ui_rect area, const char *name);
// Has `draw` called during ui_end, in its turn, with the area in pixels and the clip set. It gets a
// copy of the `size` bytes at `data`.
typedef void (*ui_painter)(SDL_Renderer *renderer, SDL_Rect pixels, void *data);
void ui_custom(ui *u, ui_rect area, ui_painter draw, const void *data, size_t size);

// One line, centred from top to bottom. If it is too long it ends in "…", and shows whole as a tip.
void ui_label(ui *u, ui_rect area, const char *text, int flags);
void ui_label_in(ui *u, ui_rect area, const char *text, int flags, ui_colour colour);
// Wrapped to the area's width from its top; "\n" breaks a line. Returns the height used.
int ui_paragraph(ui *u, ui_rect area, const char *text, int flags);
int ui_paragraph_height(ui *u, int width, const char *text, int flags);
int ui_text_width(ui *u, const char *text, int flags);
// A heading with a rule under it, cut off the top of `area`.
void ui_heading(ui *u, ui_rect *area, const char *text);
// `share` is from 0 to 1. `text` may be NULL.
void ui_bar(ui *u, ui_rect area, float share, ui_colour colour, const char *text);

// Widgets return true when clicked or changed. A button's `icon` or `text` may be NULL; with only
// an icon that the art lacks, it shows the first letter of the icon's name.
bool ui_button(ui *u, const char *id, ui_rect area, const char *icon, const char *text, int flags);
bool ui_toggle(ui *u, const char *id, ui_rect area, const char *text, bool *on, int flags);
// The tabs are named "id.0", "id.1" and so on.
bool ui_tabs(ui *u, const char *id, ui_rect area, const char *const *texts, int count, int *chosen);
bool ui_slider(ui *u, const char *id, ui_rect area, int *value, int least, int most);
// "id.less", the number, "id.more". Holding repeats; Shift makes ten steps. A click on the number
// lets it be typed: Enter or a click elsewhere takes it, within the bounds, and Escape drops it.
bool ui_stepper(ui *u, const char *id, ui_rect area, int *value, int least, int most, int step,
                int flags);
// One line of text to edit in place. `hint` shows while it is empty.
bool ui_field(ui *u, const char *id, ui_rect area, char *text, size_t capacity, const char *hint);
// Gives a field of the current window the keyboard, with its text selected.
void ui_focus(ui *u, const char *id);
bool ui_is_typing(const ui *u);
// A tip for `area`, shown once the pointer has rested there. The text is copied and wrapped.
void ui_tip(ui *u, ui_rect area, const char *text);
// For widgets of your own. They respect windows above and the clip of a scrolling area.
bool ui_hovered(const ui *u, ui_rect area);
bool ui_held(ui *u, const char *id, ui_rect area); // pressed here, and not yet let go

// Clips to `area` until ui_scroll_end, and returns where `height` points of content go.
ui_rect ui_scroll_begin(ui *u, const char *id, ui_rect area, int height);
void ui_scroll_end(ui *u);
// False for what is scrolled out of sight, so that a long list can skip it.
bool ui_visible(const ui *u, ui_rect area);

// Panels, windows and dialogs keep the pointer from the map, and end with ui_close. Each returns
// the area inside its frame. They do not nest, but one may be begun while another is open.
enum {
    UI_ON_PARCHMENT,
    UI_ON_WOOD,
    UI_ON_NOTHING, // no face and no margin; light text with a shadow
};
// Fixed, and below all windows.
ui_rect ui_panel(ui *u, const char *id, ui_rect area, int surface);
// Movable, kept on screen, raised by a click or by appearing. The size of `area` counts every frame
// and its place until the player moves it. The cross, "close", clears *open; NULL leaves it out.
ui_rect ui_window(ui *u, const char *id, const char *title, ui_rect area, bool *open);
// Centred over a veil; nothing below it gets the pointer or keys. Escape also clears *open.
ui_rect ui_dialog(ui *u, const char *id, const char *title, int width, int height, bool *open);
// Parchment above everything else, which the pointer passes through.
ui_rect ui_overlay(ui *u, const char *id, ui_rect area);
void ui_close(ui *u);
// What a window or dialog adds to the height of its content.
enum {
    UI_WINDOW_EXTRA = 32 + 2 * UI_PAD
};
// The id of the uppermost window of the last frame, or NULL.
const char *ui_top_window(const ui *u);

// The pointer. A frame holds at most one press or release, so none is missed.
typedef struct ui_pointer {
    SDL_Point at, pixel;          // in points and in pixels
    SDL_Point moved;              // pixels since the last frame
    bool on_map;                  // over no panel or window, and no widget is held
    bool down, pressed, released; // the left button, wherever it is
    bool double_click;            // with `pressed` and `released`
    bool right_click;             // let go without having dragged
    bool dragging_map;            // the right or middle button is held, and went down on the map
    int wheel;                    // notches away from the player
    bool shift, control;
} ui_pointer;
const ui_pointer *ui_mouse(const ui *u);

// Whether an action's key went down in this frame, or is down. False while a field has the
// keyboard, and for callers outside an open dialog. A press is given to the first that asks.
bool ui_action(ui *u, key_action action);
bool ui_action_held(const ui *u, key_action action);
// Likewise for a fixed key, such as SDL_SCANCODE_RETURN, but also while typing.
bool ui_key(ui *u, SDL_Scancode key);
bool ui_key_held(const ui *u, SDL_Scancode key);
// Takes whichever key went down, even under a dialog, or gives SDL_SCANCODE_UNKNOWN.
SDL_Scancode ui_any_key(ui *u);

// For the main loop.
typedef struct ui_def {
    SDL_Renderer *renderer;
    struct art *art;                // optional: where icons come from
    void (*clicked)(void *context); // optional
    void *context;
} ui_def;

ui *ui_create(const ui_def *def, thorp_error *error);
void ui_destroy(ui *u);
// Takes an event, with positions in pixels. False if it has to wait for the next frame.
bool ui_feed(ui *u, const SDL_Event *event);
void ui_begin(ui *u, float scale, double seconds);
// Takes this frame's key if nobody has, even under a dialog.
bool ui_last_action(ui *u, key_action action);
void ui_end(ui *u);
// Forgets every texture, after the renderer has lost them.
void ui_forget_textures(ui *u);
// A line "name\tx\ty\ttext" for each widget and label of the last frame that the pointer can
// reach, with its middle in pixels. Lines are kept only from the first call on.
const char *ui_listing(ui *u);

#endif
