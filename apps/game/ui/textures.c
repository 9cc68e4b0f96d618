// The toolkit's textures: lines of text, the discs that round corners, and parchment and wood.
// Each is made in its final colour, because tinting is slow in the software renderer.
#include "ui/state.h"

#include <string.h>

enum {
    WAYS = 8,
    TILE = 256, // points
};

// The slot that holds `key`, or else an emptied one for it.
static cached *slot_for(ui *u, uint64_t key)
{
    cached *set = &u->textures[key % (TEXTURES / WAYS) * WAYS], *slot = set;
    for (cached *c = set; c < set + WAYS && slot->key != key; c++) {
        if (c->key == key || c->frame < slot->frame) {
            slot = c;
        }
    }
    if (slot->key != key && slot->texture) {
        SDL_DestroyTexture(slot->texture);
        slot->texture = NULL;
    }
    slot->key = key;
    slot->frame = u->frame;
    return slot;
}

static SDL_Texture *upload(ui *u, SDL_Surface *surface)
{
    SDL_Texture *texture = surface ? SDL_CreateTextureFromSurface(u->def.renderer, surface) : NULL;
    SDL_FreeSurface(surface);
    return texture;
}

static Uint32 *row_of(SDL_Surface *surface, int y)
{
    return (Uint32 *)surface->pixels + y * (surface->pitch / 4);
}

SDL_Texture *ui_text_texture(ui *u, const char *text, face f, ui_colour colour)
{
    cached *slot = slot_for(u, ui_hash((uint64_t)colour << 8 | f, text, strlen(text)));
    if (!slot->texture) {
        SDL_Color ink = {(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                         (Uint8)colour};
        slot->texture = upload(u, TTF_RenderUTF8_Blended(ui_font_for(u, text, f), text, ink));
    }
    return slot->texture;
}

SDL_Texture *ui_disc_texture(ui *u, int radius, ui_colour colour)
{
    cached *slot = slot_for(u, ui_hash((uint64_t)colour << 8 | FACE_COUNT, &radius, sizeof radius));
    if (slot->texture) {
        return slot->texture;
    }
    int side = 2 * radius;
    SDL_Surface *disc = SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; disc && y < side; y++) {
        for (int x = 0; x < side; x++) {
            double dx = x + 0.5 - radius, dy = y + 0.5 - radius;
            double cover = radius + 0.5 - SDL_sqrt(dx * dx + dy * dy);
            Uint32 alpha = (Uint32)(SDL_clamp(cover, 0, 1) * (colour & 0xff));
            row_of(disc, y)[x] = alpha << 24 | colour >> 8;
        }
    }
    slot->texture = upload(u, disc);
    return slot->texture;
}

static double lattice(int x, int y, int across, int down)
{
    uint32_t h = (uint32_t)(x % across) * 0x9e3779b1U + (uint32_t)(y % down) * 0x85ebca77U;
    h = (h ^ h >> 15 ^ (uint32_t)across) * 0x2c1b3c6dU;
    h = (h ^ h >> 13) * 0x297a2d39U;
    return (h >> 16) / 32768.0 - 1;
}

// Smooth noise from -1 to 1 that repeats as x and y pass 1, with so many bumps each way.
static double noise(double x, double y, int across, int down)
{
    int column = (int)(x * across), row = (int)(y * down);
    double s = x * across - column, t = y * down - row;
    s = s * s * (3 - 2 * s);
    t = t * t * (3 - 2 * t);
    double upper =
        lattice(column, row, across, down) * (1 - s) + lattice(column + 1, row, across, down) * s;
    double lower = lattice(column, row + 1, across, down) * (1 - s) +
                   lattice(column + 1, row + 1, across, down) * s;
    return upper * (1 - t) + lower * t;
}

static Uint32 grain(int surface, double x, double y)
{
    bool wood = surface == UI_ON_WOOD;
    double sway = wood ? y + 1 + 0.02 * noise(x, y, 3, 5) : 0;
    double light = wood ? 0.11 * noise(x, sway, 2, 40) + 0.08 * noise(x, sway, 7, 150)
                        : 0.012 * noise(x, y, 5, 5) + 0.008 * noise(x, y, 23, 19) +
                              0.009 * noise(x, y, 128, 128);
    ui_colour base = wood ? UI_WOOD : UI_PARCHMENT;
    Uint32 pixel = 0;
    for (int channel = 0; channel < 3; channel++) {
        // Stains are browner than the sheet, so blue varies most.
        double value = (base >> (24 - 8 * channel) & 0xff) * (1 + light * (1 + 0.4 * channel));
        pixel = pixel << 8 | (Uint32)SDL_clamp(value, 0, 255);
    }
    return pixel;
}

SDL_Texture *ui_surface_texture(ui *u, int surface)
{
    if (u->surfaces[surface]) {
        return u->surfaces[surface];
    }
    int side = ui_px(u, TILE);
    SDL_Surface *tile = SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_RGB888);
    for (int y = 0; tile && y < side; y++) {
        for (int x = 0; x < side; x++) {
            row_of(tile, y)[x] = grain(surface, (double)x / side, (double)y / side);
        }
    }
    u->surfaces[surface] = upload(u, tile);
    return u->surfaces[surface];
}

static void forget(SDL_Texture **texture)
{
    if (*texture) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
}

void ui_forget_textures(ui *u)
{
    for (int i = 0; i < TEXTURES; i++) {
        forget(&u->textures[i].texture);
    }
    forget(&u->surfaces[UI_ON_PARCHMENT]);
    forget(&u->surfaces[UI_ON_WOOD]);
}
