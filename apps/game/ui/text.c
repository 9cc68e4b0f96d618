// Fonts, and text that is measured, shortened and wrapped.
#include "common/system.h"
#include "support/log.h"
#include "ui/state.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *file;
    int size, line; // points
} faces[FACE_COUNT] = {
    [FACE_PLAIN] = {"DejaVuSans.ttf", 13, 18},
    [FACE_BOLD] = {"DejaVuSans-Bold.ttf", 13, 18},
    [FACE_SMALL] = {"DejaVuSans.ttf", 11, 15},
    [FACE_SMALL_BOLD] = {"DejaVuSans-Bold.ttf", 11, 15},
    [FACE_TITLE] = {"DejaVuSerif-Bold.ttf", 15, 22},
    [FACE_HUGE] = {"DejaVuSerif-Bold.ttf", 30, 40},
};

static const char *const font_folders[] = {
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-serif-fonts",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/truetype",
    "/usr/local/share/fonts/dejavu",
    "/Library/Fonts",
    "/opt/local/share/fonts/dejavu-fonts",
    "/usr/share/fonts/truetype/wqy",
    "/usr/share/fonts/wqy-microhei-fonts",
    "/usr/share/fonts/wenquanyi/wqy-microhei",
};

// It has Chinese, Japanese and Korean, and Latin and Cyrillic for the rest of their line.
static const char eastern_font[] = "wqy-microhei.ttc";

// In the player's home. Homebrew and Font Book install into the first.
static const char *const home_font_folders[] = {"Library/Fonts", ".local/share/fonts", ".fonts"};

static TTF_Font *open_in(const char *folder, const char *file, int size)
{
    char path[1100];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    return TTF_OpenFont(path, size);
}

static TTF_Font *open_font(const char *file, int size)
{
    const char *own = SDL_getenv("THORP_FONTS");
    TTF_Font *font = own ? open_in(own, file, size) : NULL;
    char *beside = font ? NULL : SDL_GetBasePath();
    if (beside) {
        char folder[1024];
        snprintf(folder, sizeof folder, "%sfonts", beside);
        font = open_in(folder, file, size);
        SDL_free(beside);
    }
    if (ON_WINDOWS) {
        return font;
    }
    for (size_t i = 0; !font && i < SDL_arraysize(font_folders); i++) {
        font = open_in(font_folders[i], file, size);
    }
    const char *home = SDL_getenv("HOME");
    for (size_t i = 0; !font && home && i < SDL_arraysize(home_font_folders); i++) {
        char folder[512];
        snprintf(folder, sizeof folder, "%s/%s", home, home_font_folders[i]);
        font = open_in(folder, file, size);
    }
    return font;
}

static void close_all(TTF_Font **fonts)
{
    for (int f = 0; f < FACE_COUNT; f++) {
        if (fonts[f]) {
            TTF_CloseFont(fonts[f]);
            fonts[f] = NULL;
        }
    }
}

void ui_close_fonts(ui *u)
{
    close_all(u->fonts);
    close_all(u->eastern_fonts);
}

// Rounded down, so that what fits at one scale fits at all.
static int size_of(face f, float scale)
{
    return (int)((float)faces[f].size * scale + 0.25F);
}

// Hangul's letters, and all from the CJK radicals to the full-width forms, take three bytes.
static bool has_eastern_letters(const char *line)
{
    for (const unsigned char *c = (const unsigned char *)line; *c; c++) {
        unsigned code = c[0] >> 4 == 0xe ? (c[0] & 0xfU) << 12 | (c[1] & 0x3fU) << 6 : 0;
        if ((code >= 0x1100 && code < 0x1200) || (code >= 0x2e80 && code < 0xd800) ||
            (code >= 0xf900 && code < 0xfb00) || (code >= 0xff00 && code < 0xffc0)) {
            return true;
        }
    }
    return false;
}

TTF_Font *ui_font_for(ui *u, const char *line, face f)
{
    if (u->lacks_eastern_font || !has_eastern_letters(line)) {
        return u->fonts[f];
    }
    if (!u->eastern_fonts[f]) {
        u->eastern_fonts[f] = open_font(eastern_font, size_of(f, u->scale));
    }
    u->lacks_eastern_font = !u->eastern_fonts[f];
    if (u->lacks_eastern_font) {
        log_line("the font %s (fonts-wqy-microhei) is missing, so some letters show as boxes",
                 eastern_font);
    }
    return u->lacks_eastern_font ? u->fonts[f] : u->eastern_fonts[f];
}

bool ui_open_fonts(ui *u, float scale, thorp_error *error)
{
    TTF_Font *fonts[FACE_COUNT] = {0};
    for (int f = 0; f < FACE_COUNT; f++) {
        int size = size_of((face)f, scale);
        fonts[f] = open_font(faces[f].file, size);
        fonts[f] = fonts[f] ? fonts[f] : open_font(faces[FACE_PLAIN].file, size);
        if (!fonts[f]) {
            close_all(fonts);
            thorp_error_set(error, THORP_ERROR_NOT_FOUND,
                            ON_WINDOWS ? "The font DejaVuSans.ttf is missing from the folder "
                                         "\"fonts\" beside the game. Unpack the whole zip."
                                       : "The font DejaVuSans.ttf is missing. Install DejaVu "
                                         "(fonts-dejavu-core on Debian, font-dejavu in Homebrew), "
                                         "or name its folder in THORP_FONTS.");
            return false;
        }
        TTF_SetFontHinting(fonts[f], TTF_HINTING_LIGHT);
    }
    ui_close_fonts(u);
    memcpy(u->fonts, fonts, sizeof fonts);
    memset(u->measures, 0, sizeof u->measures);
    u->scale = scale;
    return true;
}

size_t ui_character_start(const char *text, size_t at)
{
    while (at > 0 && (text[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

static size_t copy_line(char line[LINE_BYTES], const char *text, size_t length)
{
    length = length < LINE_BYTES ? length : ui_character_start(text, LINE_BYTES - 1);
    for (size_t i = 0; i < length; i++) {
        line[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
    }
    line[length] = '\0';
    return length;
}

int ui_measure(ui *u, const char *text, size_t length, face f)
{
    uint64_t key = ui_hash(f, text, SDL_min(length, LINE_BYTES));
    size_t slot = key % MEASURES;
    if (u->measures[slot].key != key) {
        char line[LINE_BYTES];
        copy_line(line, text, length);
        u->measures[slot].key = key;
        u->measures[slot].width = 0;
        TTF_SizeUTF8(ui_font_for(u, line, f), line, &u->measures[slot].width, NULL);
    }
    return u->measures[slot].width;
}

static void put_once(ui *u, SDL_Rect pixels, const char *line, face f, ui_colour colour)
{
    stroke *s = ui_stroke(u, STROKE_TEXT, pixels, line, strlen(line));
    if (s) {
        s->detail = (int)f;
        s->colour = colour;
    }
}

void ui_put_text(ui *u, int x, SDL_Rect row, const char *text, size_t length, face f,
                 ui_colour colour)
{
    char line[LINE_BYTES];
    if (copy_line(line, text, length) == 0) {
        return;
    }
    int height = TTF_FontHeight(ui_font_for(u, line, f));
    SDL_Rect at = {x, row.y + (row.h - height) / 2, ui_measure(u, text, length, f), height};
    if (ui_is_on_dark(u) && colour >> 24 > 0xb0) {
        int drop = ui_px(u, 1);
        put_once(u, (SDL_Rect){at.x + drop, at.y + drop, at.w, at.h}, line, f, 0x1a0f06c0);
    }
    put_once(u, at, line, f, colour);
}

bool ui_is_on_dark(const ui *u)
{
    return u->scopes[u->depth].layer->surface != UI_ON_PARCHMENT;
}

static face face_for(int flags)
{
    if (flags & (UI_HUGE | UI_TITLE)) {
        return flags & UI_HUGE ? FACE_HUGE : FACE_TITLE;
    }
    if (flags & UI_SMALL) {
        return flags & UI_BOLD ? FACE_SMALL_BOLD : FACE_SMALL;
    }
    return flags & UI_BOLD ? FACE_BOLD : FACE_PLAIN;
}

static ui_colour colour_for(const ui *u, int flags)
{
    bool dark = ui_is_on_dark(u);
    if (flags & UI_BAD) {
        return dark ? 0xffa088ffU : UI_RED;
    }
    if (flags & UI_GOOD) {
        return dark ? 0xb8e08cffU : 0x3c6a22ffU;
    }
    if (flags & (UI_DIM | UI_DISABLED)) {
        return dark ? 0xcdb78effU : UI_FADED;
    }
    return dark ? UI_CREAM : UI_INK;
}

// The most bytes of whole characters that fit in `room` pixels.
static size_t fitting(ui *u, const char *text, size_t length, face f, int room)
{
    size_t low = 0, high = SDL_min(length, LINE_BYTES - 8);
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (ui_measure(u, text, ui_character_start(text, middle), f) <= room) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return ui_character_start(text, low);
}

static void put_aligned(ui *u, SDL_Rect row, const char *text, size_t length, int flags,
                        ui_colour colour)
{
    face f = face_for(flags);
    int spare = row.w - ui_measure(u, text, length, f);
    int x = row.x + (flags & UI_RIGHT ? spare : flags & UI_CENTRE ? spare / 2 : 0);
    ui_put_text(u, x, row, text, length, f, colour);
}

void ui_label_in(ui *u, ui_rect area, const char *text, int flags, ui_colour colour)
{
    if (!text || !ui_visible(u, area)) {
        return;
    }
    ui_list(u, "", area, text);
    SDL_Rect row = ui_to_pixels(u, area);
    face f = face_for(flags);
    size_t length = strlen(text);
    if (ui_measure(u, text, length, f) <= row.w + 1) {
        put_aligned(u, row, text, length, flags, colour);
        return;
    }
    static const char dots[] = "…";
    char line[LINE_BYTES];
    length = fitting(u, text, length, f, row.w - ui_measure(u, dots, strlen(dots), f));
    snprintf(line, sizeof line, "%.*s%s", (int)length, text, dots);
    put_aligned(u, row, line, strlen(line), flags, colour);
    if (!u->tip[0]) {
        ui_tip(u, area, text);
    }
}

void ui_label(ui *u, ui_rect area, const char *text, int flags)
{
    ui_label_in(u, area, text, flags, colour_for(u, flags));
}

int ui_text_width(ui *u, const char *text, int flags)
{
    int pixels = text ? ui_measure(u, text, strlen(text), face_for(flags)) : 0;
    return (int)SDL_ceilf((float)pixels / u->scale);
}

// How many bytes go on the first line. A word that is longer than a line is broken.
static size_t first_line(ui *u, const char *text, face f, int room)
{
    size_t length = 0;
    while (length < LINE_BYTES - 8 && text[length] && text[length] != '\n') {
        length++;
    }
    length = ui_character_start(text, length);
    if (length > 0 && ui_measure(u, text, length, f) > room) {
        length = fitting(u, text, length, f, room);
        for (size_t space = length; space > 0; space--) {
            if (text[space] == ' ') {
                return space;
            }
        }
    }
    if (length > 0 || *text == '\n') {
        return length;
    }
    do {
        length++;
    } while ((text[length] & 0xc0) == 0x80);
    return length;
}

static int wrap(ui *u, ui_rect area, const char *text, int flags, bool draw)
{
    face f = face_for(flags);
    int top = area.y;
    while (text && *text) {
        size_t length = first_line(u, text, f, ui_px(u, area.w) + 1);
        ui_rect row = ui_cut_top(&area, faces[f].line);
        if (draw) {
            put_aligned(u, ui_to_pixels(u, row), text, length, flags, colour_for(u, flags));
        }
        text += length;
        text += *text == ' ' || *text == '\n';
    }
    return area.y - top;
}

int ui_paragraph(ui *u, ui_rect area, const char *text, int flags)
{
    area.h = wrap(u, area, text, flags, true);
    ui_list(u, "", area, text);
    return area.h;
}

int ui_paragraph_height(ui *u, int width, const char *text, int flags)
{
    return wrap(u, (ui_rect){0, 0, width, 0}, text, flags, false);
}

void ui_heading(ui *u, ui_rect *area, const char *text)
{
    ui_rect row = ui_row(area, 24);
    ui_fill(u, ui_cut_bottom(&row, 1), UI_RULE);
    ui_label_in(u, row, text, UI_TITLE, ui_is_on_dark(u) ? UI_GOLD : 0x6b3f1dffU);
}
