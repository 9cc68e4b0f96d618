// Panels, windows, dialogs, tips and scrolling areas: their order, their frames and their clips.
#include "ui/state.h"

#include <string.h>

enum {
    TITLE_BAR = 32,
    FRAME = 4,
    SCROLL_BAR = 8,
    WHEEL_STEP = 48,
    TIP_WIDTH = 300,
};
static const double tip_delay = 0.4;
static const ui_colour edge = 0x24160bff;

bool ui_is_above(const layer *a, const layer *b)
{
    return a->kind != b->kind ? a->kind > b->kind : a->raised > b->raised;
}

// What is under the pointer is judged by the frame that the player saw.
void ui_begin_layers(ui *u)
{
    u->layers[0].surface = UI_ON_NOTHING;
    u->scopes[0] = (scope){.layer = u->layers, .clip = u->screen};
    u->pointed = u->layers;
    u->modal = u->top_window = NULL;
    for (layer *l = u->layers + 1; l < u->layers + MOST_LAYERS; l++) {
        if (l->frame != u->frame || l->kind == LAYER_OVERLAY) {
            continue;
        }
        if (SDL_PointInRect(&u->mouse.at, &l->area) && ui_is_above(l, u->pointed)) {
            u->pointed = l;
        }
        layer **top = l->kind == LAYER_DIALOG ? &u->modal : &u->top_window;
        if (l->kind != LAYER_PANEL && (!*top || ui_is_above(l, *top))) {
            *top = l;
        }
    }
    if (u->modal) {
        u->pointed = u->modal;
    } else if (u->mouse.pressed && u->pointed->kind == LAYER_WINDOW) {
        u->pointed->raised = ++u->raises;
    }
}

const char *ui_top_window(const ui *u)
{
    return u->top_window ? u->top_window->name : NULL;
}

static void push(ui *u, scope s)
{
    if (u->depth + 1 < MOST_DEPTH) {
        u->scopes[++u->depth] = s;
    } else {
        u->excess_depth++;
    }
}

void ui_close(ui *u)
{
    if (u->excess_depth > 0) {
        u->excess_depth--;
    } else if (u->depth > 0) {
        u->depth--;
    }
}

static layer *find_layer(ui *u, const char *id)
{
    layer *oldest = u->layers + 1;
    for (layer *l = u->layers + 1; l < u->layers + MOST_LAYERS; l++) {
        if (l->frame && strncmp(l->name, id, sizeof l->name - 1) == 0) {
            return l;
        }
        oldest = l->frame < oldest->frame ? l : oldest;
    }
    *oldest = (layer){0};
    SDL_strlcpy(oldest->name, id, sizeof oldest->name);
    return oldest;
}

static layer *open_layer(ui *u, const char *id, layer_kind kind, int surface)
{
    layer *l = find_layer(u, id);
    if (l->frame < u->frame - 1 || kind == LAYER_PANEL || kind == LAYER_OVERLAY) {
        l->raised = ++u->raises;
    }
    l->kind = kind;
    l->surface = surface;
    l->frame = u->frame;
    push(u, (scope){.layer = l, .clip = u->screen});
    return l;
}

static ui_rect on_screen(const ui *u, ui_rect area)
{
    area.w = SDL_min(area.w, u->screen.w);
    area.h = SDL_min(area.h, u->screen.h);
    area.x = SDL_clamp(area.x, 0, u->screen.w - area.w);
    area.y = SDL_clamp(area.y, 0, u->screen.h - area.h);
    return area;
}

// Only the strips that show are drawn, since blending is the dear part in software.
static void draw_shadow(ui *u, ui_rect a)
{
    for (int reach = 2; reach <= 4; reach += 2) {
        ui_fill(u, (ui_rect){a.x + reach, a.y + a.h, a.w, reach}, 0x140c0430);
        ui_fill(u, (ui_rect){a.x + a.w, a.y + reach, reach, a.h - reach}, 0x140c0430);
    }
}

static void draw_wood(ui *u, ui_rect area)
{
    ui_rect inner = ui_inset(area, 1);
    ui_outline(u, area, edge);
    ui_surface(u, inner, UI_ON_WOOD);
    ui_outline(u, inner, 0xd9a86248);
    ui_fill(u, ui_cut_top(&inner, 1), 0xffe2a840);
}

static void draw_parchment(ui *u, ui_rect area)
{
    ui_surface(u, area, UI_ON_PARCHMENT);
    ui_outline(u, area, edge);
    for (int ring = 1; ring <= 4; ring++) {
        ui_outline(u, ui_inset(area, ring), 0x8a5a2000U | (ui_colour)(0x50 >> (ring - 1)));
    }
}

static ui_rect fixed_layer(ui *u, const char *id, layer_kind kind, ui_rect area, int surface)
{
    open_layer(u, id, kind, surface)->area = area;
    if (surface == UI_ON_NOTHING) {
        return area;
    }
    draw_shadow(u, area);
    (surface == UI_ON_WOOD ? draw_wood : draw_parchment)(u, area);
    u->scopes[u->depth].clip = area;
    return ui_inset(area, UI_GAP);
}

ui_rect ui_panel(ui *u, const char *id, ui_rect area, int surface)
{
    return fixed_layer(u, id, LAYER_PANEL, area, surface);
}

ui_rect ui_overlay(ui *u, const char *id, ui_rect area)
{
    return fixed_layer(u, id, LAYER_OVERLAY, area, UI_ON_PARCHMENT);
}

static ui_rect draw_window(ui *u, layer *l, const char *title, bool *open)
{
    ui_rect area = l->area;
    draw_shadow(u, area);
    draw_wood(u, area);
    l->surface = UI_ON_WOOD;
    ui_rect bar = ui_cut_top(&area, TITLE_BAR);
    if (open) {
        ui_rect cross = ui_inset(ui_cut_right(&bar, TITLE_BAR), FRAME);
        *open &= !ui_button(u, "close", cross, "ui/close", NULL, UI_FLAT);
    }
    ui_cut_left(&bar, UI_PAD);
    ui_label(u, bar, title, UI_TITLE);
    l->surface = UI_ON_PARCHMENT;
    ui_rect sheet = {area.x + FRAME, area.y, area.w - 2 * FRAME, area.h - FRAME};
    draw_parchment(u, sheet);
    u->scopes[u->depth].clip = sheet;
    return ui_inset(area, UI_PAD);
}

ui_rect ui_window(ui *u, const char *id, const char *title, ui_rect area, bool *open)
{
    layer *l = open_layer(u, id, LAYER_WINDOW, UI_ON_PARCHMENT);
    if (l->moved) {
        area.x = l->area.x;
        area.y = l->area.y;
    }
    area = on_screen(u, area);
    if (ui_held(u, "title", (ui_rect){area.x, area.y, area.w - TITLE_BAR, TITLE_BAR})) {
        if (u->mouse.pressed) {
            u->grip = (SDL_Point){u->mouse.at.x - area.x, u->mouse.at.y - area.y};
        }
        area.x = u->mouse.at.x - u->grip.x;
        area.y = u->mouse.at.y - u->grip.y;
        l->moved = true;
    }
    l->area = on_screen(u, area);
    return draw_window(u, l, title, open);
}

ui_rect ui_dialog(ui *u, const char *id, const char *title, int width, int height, bool *open)
{
    layer *l = open_layer(u, id, LAYER_DIALOG, UI_ON_PARCHMENT);
    l->area = on_screen(u, ui_centred(u->screen, width, height));
    ui_fill(u, u->screen, 0x140c0460);
    if (open && u->modal == l && ui_key(u, SDL_SCANCODE_ESCAPE)) {
        *open = false;
    }
    return draw_window(u, l, title, open);
}

void ui_tip(ui *u, ui_rect area, const char *text)
{
    if (text && *text && ui_hovered(u, area)) {
        SDL_utf8strlcpy(u->tip, text, sizeof u->tip);
        u->tip_area = area;
    }
}

static int widest_line(ui *u, const char *text)
{
    int widest = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        int width = ui_measure(u, text, length, FACE_PLAIN);
        widest = SDL_max(widest, width);
        text += length + (text[length] != '\0');
    }
    return (int)SDL_ceilf((float)widest / u->scale);
}

void ui_show_tip(ui *u)
{
    if (!u->tip[0] || u->mouse.down || !SDL_RectEquals(&u->tip_area, &u->last_tip_area)) {
        u->last_tip_area = u->tip_area;
        u->tip_since = u->seconds;
    }
    if (!u->tip[0] || u->seconds - u->tip_since < tip_delay) {
        return;
    }
    int width = widest_line(u, u->tip);
    width = SDL_min(width, TIP_WIDTH);
    ui_rect area = {u->mouse.at.x + 10, u->mouse.at.y + 22, width + 2 * UI_GAP + 6,
                    ui_paragraph_height(u, width, u->tip, 0) + 2 * UI_GAP};
    if (area.y + area.h > u->screen.h - 40) {
        area.y = SDL_max(u->tip_area.y, u->mouse.at.y - 60) - area.h - UI_GAP;
    }
    ui_rect inner = ui_overlay(u, "tip", on_screen(u, area));
    ui_paragraph(u, ui_centred(inner, width, inner.h), u->tip, 0);
    ui_close(u);
}

static scroll *find_scroll(ui *u, uint64_t id)
{
    scroll *oldest = u->scrolls;
    for (scroll *s = u->scrolls; s < u->scrolls + MOST_SCROLLS; s++) {
        if (s->id == id) {
            return s;
        }
        oldest = s->frame < oldest->frame ? s : oldest;
    }
    *oldest = (scroll){.id = id};
    return oldest;
}

static void scroll_bar(ui *u, const char *id, scroll *s, ui_rect track, int height)
{
    int hidden = height - track.h;
    int length = SDL_min(track.h - 1, SDL_max(24, track.h * track.h / height));
    int travel = track.h - length;
    bool held = ui_held(u, id, ui_inset(track, -2));
    if (held) {
        int from_top = u->mouse.at.y - track.y;
        if (u->mouse.pressed) {
            int grip = from_top - (int)((int64_t)s->offset * travel / hidden);
            u->grip.y = grip >= 0 && grip < length ? grip : length / 2;
        }
        s->offset = (int)((int64_t)SDL_clamp(from_top - u->grip.y, 0, travel) * hidden / travel);
    }
    ui_rounded(u, track, SCROLL_BAR / 2, 0x3a241030);
    ui_rect thumb = {track.x, track.y + (int)((int64_t)s->offset * travel / hidden), track.w,
                     length};
    ui_rounded(u, thumb, SCROLL_BAR / 2, held || ui_hovered(u, track) ? 0xb07f45ff : 0x8f6638ff);
}

ui_rect ui_scroll_begin(ui *u, const char *id, ui_rect area, int height)
{
    scroll *s = find_scroll(u, ui_id(u, id));
    s->frame = u->frame;
    s->offset = SDL_max(0, SDL_min(s->offset, height - area.h));
    bool overflows = height > area.h && area.h > 1;
    if (overflows) {
        scroll_bar(u, id, s, ui_column_right(&area, SCROLL_BAR), height);
    }
    scope inner = u->scopes[u->depth];
    inner.scroll = overflows ? s : NULL;
    if (!SDL_IntersectRect(&u->scopes[u->depth].clip, &area, &inner.clip)) {
        inner.clip = (ui_rect){0};
    }
    push(u, inner);
    return (ui_rect){area.x, area.y - s->offset, area.w, SDL_max(height, area.h)};
}

// The wheel is taken at the end, so that the innermost area gets it.
void ui_scroll_end(ui *u)
{
    const scope *s = &u->scopes[u->depth];
    if (s->scroll && ui_hovered(u, s->clip)) {
        s->scroll->offset -= u->mouse.wheel * WHEEL_STEP;
        u->mouse.wheel = 0;
    }
    ui_close(u);
}

bool ui_visible(const ui *u, ui_rect area)
{
    return SDL_HasIntersection(&area, &u->scopes[u->depth].clip);
}
