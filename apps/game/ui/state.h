// What the toolkit's files share.
#ifndef GAME_UI_STATE_H
#define GAME_UI_STATE_H

#include "ui/ui.h"

#include <SDL_ttf.h>

enum {
    MOST_LAYERS = 96,
    MOST_SCROLLS = 64,
    MOST_DEPTH = 16,
    LINE_BYTES = 1024, // of one line of text; the rest is left off
    MEASURES = 1 << 14,
    TEXTURES = 1 << 11,
};

typedef enum layer_kind {
    LAYER_GROUND, // what is drawn outside every panel
    LAYER_PANEL,
    LAYER_WINDOW,
    LAYER_DIALOG,
    LAYER_OVERLAY,
} layer_kind;

// A panel, window or dialog. It is remembered while it is closed, so that it keeps its place.
typedef struct layer {
    char name[64];
    layer_kind kind;
    int surface;
    ui_rect area;
    bool moved;
    int64_t raised, frame;
} layer;

// An open layer, or a scrolling area in one.
typedef struct scope {
    layer *layer;
    ui_rect clip;
    struct scroll *scroll;
} scope;

typedef struct scroll {
    uint64_t id;
    int offset;
    int64_t frame;
} scroll;

typedef enum stroke_kind {
    STROKE_FILL,
    STROKE_SURFACE,
    STROKE_LINE, // from x, y to w, h
    STROKE_TEXT,
    STROKE_ICON,
    STROKE_CUSTOM,
} stroke_kind;

// One thing to draw, in pixels.
typedef struct stroke {
    stroke_kind kind;
    const layer *layer;
    SDL_Rect clip, area;
    ui_colour colour;
    int detail;  // a radius, surface, width or face
    size_t data; // where in ui.bytes its text or data is
    ui_painter painter;
} stroke;

typedef enum face {
    FACE_PLAIN,
    FACE_BOLD,
    FACE_SMALL,
    FACE_SMALL_BOLD,
    FACE_TITLE,
    FACE_HUGE,
    FACE_COUNT,
} face;

typedef struct buffer {
    char *data;
    size_t size, capacity;
} buffer;

// A line of text or a disc, ready to copy.
typedef struct cached {
    uint64_t key;
    SDL_Texture *texture;
    int64_t frame;
} cached;

// The events that have been fed for the coming frame.
typedef struct input {
    SDL_Point pixel, moved;
    bool pressed, released, double_click, right_click;
    bool closed; // it holds a press or release, so whatever follows waits
    int wheel;
    SDL_Keysym key;
    bool repeated;
    char typed[256];
} input;

struct ui {
    ui_def def;
    float scale;
    ui_rect screen;
    double seconds;
    int64_t frame, raises;

    input next, now;
    ui_pointer mouse;
    bool keys_down[SDL_NUM_SCANCODES];
    bool side_down, side_on_map; // the right or middle button
    int side_travel;

    layer layers[MOST_LAYERS];
    layer *pointed, *modal, *top_window;
    scope scopes[MOST_DEPTH];
    int depth, excess_depth;
    scroll scrolls[MOST_SCROLLS];

    uint64_t held; // the widget that the left button went down on
    SDL_Point grip;
    double repeat_at;
    uint64_t focus;
    int64_t focus_frame;
    size_t caret, anchor;
    // The stepper whose number is being typed.
    struct {
        uint64_t id;
        int64_t frame;
        char text[16];
    } typing;

    char tip[LINE_BYTES];
    ui_rect tip_area, last_tip_area;
    double tip_since;

    buffer strokes, bytes, listing;
    bool listed;
    TTF_Font *fonts[FACE_COUNT];
    TTF_Font *eastern_fonts[FACE_COUNT]; // each is opened when it is first needed
    bool lacks_eastern_font;
    struct {
        uint64_t key;
        int width;
    } measures[MEASURES];
    cached textures[TEXTURES];
    SDL_Texture *surfaces[2];
};

// context.c
uint64_t ui_hash(uint64_t seed, const void *bytes, size_t size);
uint64_t ui_id(const ui *u, const char *id);
// Room for `size` more bytes, or NULL.
void *ui_grow(buffer *b, size_t size);
void ui_list(ui *u, const char *id, ui_rect area, const char *text);
bool ui_has_keys(const ui *u);

// windows.c
void ui_begin_layers(ui *u);
void ui_show_tip(ui *u);
bool ui_is_above(const layer *a, const layer *b);

// paint.c
int ui_px(const ui *u, int points);
stroke *ui_stroke(ui *u, stroke_kind kind, SDL_Rect pixels, const void *data, size_t size);
void ui_surface(ui *u, ui_rect area, int surface);
bool ui_icon_faded(ui *u, ui_rect area, const char *name, Uint8 opacity);
void ui_paint(ui *u);

// textures.c
SDL_Texture *ui_text_texture(ui *u, const char *text, face f, ui_colour colour);
SDL_Texture *ui_disc_texture(ui *u, int radius, ui_colour colour);
SDL_Texture *ui_surface_texture(ui *u, int surface);

// text.c
bool ui_open_fonts(ui *u, float scale, thorp_error *error);
void ui_close_fonts(ui *u);
// The font that has the letters of a line.
TTF_Font *ui_font_for(ui *u, const char *line, face f);
bool ui_is_on_dark(const ui *u);
int ui_measure(ui *u, const char *text, size_t length, face f); // in pixels
void ui_put_text(ui *u, int x, SDL_Rect row, const char *text, size_t length, face f,
                 ui_colour colour);
size_t ui_character_start(const char *text, size_t at);

#endif
