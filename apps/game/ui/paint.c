// Noting what to draw, and drawing it layer by layer when the frame ends.
#include "ui/state.h"

#include "picture/art.h"

#include <stdalign.h>
#include <string.h>

int ui_px(const ui *u, int points)
{
    return (int)SDL_floorf((float)points * u->scale + 0.5F);
}

// Edges are rounded rather than sizes, so that neighbours meet at any scale.
SDL_Rect ui_to_pixels(const ui *u, ui_rect area)
{
    int x = ui_px(u, area.x), y = ui_px(u, area.y);
    return (SDL_Rect){x, y, ui_px(u, area.x + area.w) - x, ui_px(u, area.y + area.h) - y};
}

// NULL if it cannot be seen. The data gets a zero byte after it.
stroke *ui_stroke(ui *u, stroke_kind kind, SDL_Rect pixels, const void *data, size_t size)
{
    const scope *s = &u->scopes[u->depth];
    SDL_Rect clip = ui_to_pixels(u, s->clip);
    if (SDL_RectEmpty(&clip) || (kind != STROKE_LINE && !SDL_HasIntersection(&pixels, &clip))) {
        return NULL;
    }
    size_t at = u->bytes.size, unit = alignof(max_align_t);
    char *copy = ui_grow(&u->bytes, (size / unit + 1) * unit);
    stroke *made = copy ? ui_grow(&u->strokes, sizeof *made) : NULL;
    if (!made) {
        return NULL;
    }
    if (data) {
        memcpy(copy, data, size);
    }
    copy[size] = '\0';
    *made = (stroke){.kind = kind, .layer = s->layer, .clip = clip, .area = pixels, .data = at};
    return made;
}

static void note(ui *u, stroke_kind kind, SDL_Rect pixels, ui_colour colour, int detail)
{
    stroke *s = ui_stroke(u, kind, pixels, NULL, 0);
    if (s) {
        s->colour = colour;
        s->detail = detail;
    }
}

void ui_rounded(ui *u, ui_rect area, int radius, ui_colour colour)
{
    note(u, STROKE_FILL, ui_to_pixels(u, area), colour, ui_px(u, radius));
}

void ui_fill(ui *u, ui_rect area, ui_colour colour)
{
    ui_rounded(u, area, 0, colour);
}

void ui_outline(ui *u, ui_rect area, ui_colour colour)
{
    ui_fill(u, ui_cut_top(&area, 1), colour);
    ui_fill(u, ui_cut_bottom(&area, 1), colour);
    ui_fill(u, ui_cut_left(&area, 1), colour);
    ui_fill(u, ui_cut_right(&area, 1), colour);
}

void ui_line(ui *u, SDL_Point from, SDL_Point to, int width, ui_colour colour)
{
    SDL_Rect ends = {ui_px(u, from.x), ui_px(u, from.y), ui_px(u, to.x), ui_px(u, to.y)};
    note(u, STROKE_LINE, ends, colour, SDL_max(1, ui_px(u, width)));
}

void ui_surface(ui *u, ui_rect area, int surface)
{
    note(u, STROKE_SURFACE, ui_to_pixels(u, area), 0, surface);
}

bool ui_icon_faded(ui *u, ui_rect area, const char *name, Uint8 opacity)
{
    char parts[256];
    size_t length = SDL_strlcpy(parts, name ? name : "", sizeof parts);
    char *slash = strchr(parts, '/');
    if (!u->def.art || !slash || length >= sizeof parts) {
        return false;
    }
    *slash = '\0';
    if (!art_has(u->def.art, parts, slash + 1)) {
        return false;
    }
    stroke *s = ui_stroke(u, STROKE_ICON, ui_to_pixels(u, area), parts, length);
    if (s) {
        s->detail = opacity;
    }
    return true;
}

bool ui_icon(ui *u, ui_rect area, const char *name)
{
    return ui_icon_faded(u, area, name, SDL_ALPHA_OPAQUE);
}

void ui_custom(ui *u, ui_rect area, ui_painter draw, const void *data, size_t size)
{
    stroke *s = ui_stroke(u, STROKE_CUSTOM, ui_to_pixels(u, area), data, size);
    if (s) {
        s->painter = draw;
    }
}

static void use_colour(SDL_Renderer *renderer, ui_colour colour)
{
    SDL_SetRenderDrawBlendMode(renderer,
                               (colour & 0xff) == 0xff ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 24), (Uint8)(colour >> 16),
                           (Uint8)(colour >> 8), (Uint8)colour);
}

static void paint_fill(ui *u, const stroke *s)
{
    SDL_Renderer *renderer = u->def.renderer;
    SDL_Rect a = s->area;
    int r = SDL_min(s->detail, SDL_min(a.w, a.h) / 2);
    SDL_Texture *disc = r > 0 ? ui_disc_texture(u, r, s->colour) : NULL;
    use_colour(renderer, s->colour);
    if (!disc) {
        SDL_RenderFillRect(renderer, &a);
        return;
    }
    SDL_Rect bands[] = {{a.x + r, a.y, a.w - 2 * r, r},
                        {a.x, a.y + r, a.w, a.h - 2 * r},
                        {a.x + r, a.y + a.h - r, a.w - 2 * r, r}};
    for (int i = 0; i < 3; i++) {
        if (!SDL_RectEmpty(&bands[i])) {
            SDL_RenderFillRect(renderer, &bands[i]);
        }
    }
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, low = corner >> 1;
        SDL_RenderCopy(renderer, disc, &(SDL_Rect){right * r, low * r, r, r},
                       &(SDL_Rect){a.x + right * (a.w - r), a.y + low * (a.h - r), r, r});
    }
}

static void paint_surface(ui *u, const stroke *s)
{
    SDL_Texture *tile = ui_surface_texture(u, s->detail);
    int side = 0;
    if (!tile || SDL_QueryTexture(tile, NULL, NULL, &side, NULL) != 0) {
        return;
    }
    for (int y = 0; y < s->area.h; y += side) {
        for (int x = 0; x < s->area.w; x += side) {
            SDL_Rect part = {0, 0, SDL_min(side, s->area.w - x), SDL_min(side, s->area.h - y)};
            SDL_RenderCopy(u->def.renderer, tile, &part,
                           &(SDL_Rect){s->area.x + x, s->area.y + y, part.w, part.h});
        }
    }
}

static void paint_line(ui *u, const stroke *s)
{
    SDL_Rect e = s->area;
    bool steep = SDL_abs(e.h - e.y) > SDL_abs(e.w - e.x);
    use_colour(u->def.renderer, s->colour);
    for (int i = 0; i < s->detail; i++) {
        int shift = i - s->detail / 2, dx = steep ? shift : 0, dy = steep ? 0 : shift;
        SDL_RenderDrawLine(u->def.renderer, e.x + dx, e.y + dy, e.w + dx, e.h + dy);
    }
}

static void paint_text(ui *u, const stroke *s, const char *text)
{
    SDL_Texture *line = ui_text_texture(u, text, (face)s->detail, s->colour);
    SDL_Rect to = s->area;
    if (line && SDL_QueryTexture(line, NULL, NULL, &to.w, &to.h) == 0) {
        SDL_RenderCopy(u->def.renderer, line, NULL, &to);
    }
}

static void paint_stroke(ui *u, const stroke *s)
{
    char *data = u->bytes.data + s->data;
    SDL_Rect clip = s->clip;
    if (s->kind == STROKE_CUSTOM) {
        SDL_IntersectRect(&s->clip, &s->area, &clip);
    }
    SDL_RenderSetClipRect(u->def.renderer, &clip);
    switch (s->kind) {
    case STROKE_FILL:
        paint_fill(u, s);
        break;
    case STROKE_SURFACE:
        paint_surface(u, s);
        break;
    case STROKE_LINE:
        paint_line(u, s);
        break;
    case STROKE_TEXT:
        paint_text(u, s, data);
        break;
    case STROKE_ICON:
        art_draw(u->def.art, data, data + strlen(data) + 1, s->area, (Uint8)s->detail);
        break;
    case STROKE_CUSTOM:
        s->painter(u->def.renderer, s->area, data);
        break;
    }
}

// The lowest layer of this frame that is above `below`.
static const layer *next_layer(const ui *u, const layer *below)
{
    const layer *next = NULL;
    for (const layer *l = u->layers + 1; l < u->layers + MOST_LAYERS; l++) {
        if (l->frame == u->frame && ui_is_above(l, below) && (!next || ui_is_above(next, l))) {
            next = l;
        }
    }
    return next;
}

void ui_paint(ui *u)
{
    const stroke *strokes = (const void *)u->strokes.data;
    size_t count = u->strokes.size / sizeof *strokes;
    for (const layer *l = u->layers; l; l = next_layer(u, l)) {
        for (size_t i = 0; i < count; i++) {
            if (strokes[i].layer == l) {
                paint_stroke(u, &strokes[i]);
            }
        }
    }
    SDL_RenderSetClipRect(u->def.renderer, NULL);
}
