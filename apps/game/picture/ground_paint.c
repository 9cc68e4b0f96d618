// Painting a tile of ground. Each terrain is a field that is 1 on its cells, and covers the pixels
// where the smoothed field is over a half: so squares become shores, verges and slopes.
#include "picture/field.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRAINS_PER_CELL = 3,
    GRAINY_SCALE = 8, // from which ragged edges can be seen
    MOST_TERRAINS = 256,
};

typedef struct painter {
    picture *p;
    tile *tile;
    thorp_rect window;
    const uint8_t *cells;
    int step, count; // between samples, and of samples along a side
    field_axis across, down;
    terrain_field cover, wide, heights, patches;
    // By sample. The grain is noise about 0, and the snow a share of 256.
    float grain[TILE_SIDE][TILE_SIDE];
    uint16_t snow[TILE_SIDE][TILE_SIDE];
    pixel colours[TILE_SIDE][TILE_SIDE];
} painter;

typedef struct textures {
    const sprite *now, *next, *snowy;
} textures;

static inline uint32_t share_of(float value)
{
    return value <= 0 ? 0 : value >= 1 ? 256 : (uint32_t)(value * 256);
}

static void make_axes(const painter *k, field_axis *across, field_axis *down, double per_cell,
                      SDL_Point first_line)
{
    double step = per_cell * k->step / k->tile->scale;
    double per_tile = per_cell * TILE_SIDE / k->tile->scale;
    field_axis_make(across, k->tile->x * per_tile + step / 2 - first_line.x, step, k->count);
    field_axis_make(down, k->tile->y * per_tile + step / 2 - first_line.y, step, k->count);
}

static void make_grain(painter *k)
{
    if (k->tile->scale < GRAINY_SCALE) {
        memset(k->grain, 0, sizeof k->grain);
        return;
    }
    SDL_Point first = {k->tile->x * TILE_SIDE * GRAINS_PER_CELL / k->tile->scale - 2,
                       k->tile->y * TILE_SIDE * GRAINS_PER_CELL / k->tile->scale - 2};
    field_axis across;
    field_axis down;
    make_axes(k, &across, &down, GRAINS_PER_CELL, first);
    for (int y = 0; y <= down.line[k->count - 1] + 1; y++) {
        for (int x = 0; x <= across.line[k->count - 1] + 1; x++) {
            k->cover.at[y][x] = (float)chance(scramble_cell(first.x + x, first.y + y, 1), 0) - 0.5F;
        }
    }
    for (int row = 0; row < k->count; row++) {
        field_read(&k->cover, &across, &down, row, k->grain[row]);
    }
}

static void make_patches(painter *k)
{
    for (int y = 0; y < k->window.height; y++) {
        for (int x = 0; x < k->window.width; x++) {
            double map_x = k->window.x + x;
            double map_y = k->window.y + y;
            double near = noise(map_x / 3.3, map_y / 2.7, 2);
            k->patches.at[y][x] =
                (float)(0.6 * noise(map_x / 13, map_y / 11, 3) + 0.4 * near) + 1e-3F;
            k->heights.at[y][x] = (float)near * 0.1F;
        }
    }
    float lying = (float)k->tile->season.snow / 256;
    for (int row = 0; row < k->count; row++) {
        float patch[TILE_SIDE] = {0};
        if (lying > 0 && lying < 1) {
            field_read(&k->patches, &k->across, &k->down, row, patch);
        }
        for (int i = 0; i < k->count; i++) {
            float depth = lying * 1.2F - 0.15F - patch[i] - 0.2F * k->grain[row][i];
            k->snow[row][i] = (uint16_t)(lying > 0 ? share_of(depth * 5) : 0);
        }
    }
}

static bool lies_on(const cast *c, int terrain, int under)
{
    for (int depth = 0; depth < 4 && terrain != under && c->terrain[terrain].over; depth++) {
        terrain = c->terrain[terrain].over;
    }
    return terrain == under;
}

// False if the terrain is nowhere near.
static bool make_cover(painter *k, int terrain)
{
    const cast *c = &k->p->cast;
    const terrain_look *look = &c->terrain[terrain];
    bool counts[MOST_TERRAINS];
    for (int i = 0; i <= c->terrain_count; i++) {
        counts[i] = terrain == c->lowest_terrain || lies_on(c, i, terrain);
    }
    bool any = false;
    for (int y = 0; y < k->window.height; y++) {
        for (int x = 0; x < k->window.width; x++) {
            bool here = counts[k->cells[y * k->window.width + x]];
            k->cover.at[y][x] = k->wide.at[y][x] = here;
            any |= here;
        }
    }
    if (!any || (look->smooth == 0 && look->height == 0 && !look->deep)) {
        return any;
    }
    field_blur(&k->wide, k->window.width, k->window.height);
    for (int y = 0; y < k->window.height; y++) {
        for (int x = 0; x < k->window.width; x++) {
            // A lone cell is left as it is, or it would be smoothed away.
            float change = k->wide.at[y][x] - k->cover.at[y][x];
            k->cover.at[y][x] += fabsf(change) < 0.6F ? change * look->smooth : 0;
        }
    }
    field_blur(&k->wide, k->window.width, k->window.height);
    for (int y = 0; y < k->window.height && look->height != 0; y++) {
        for (int x = 0; x < k->window.width; x++) {
            double lumps = noise((k->window.x + x) / 2.6, (k->window.y + y) / 2.6, 4);
            k->heights.at[y][x] +=
                look->height * k->wide.at[y][x] * (look->deep ? 1 : 0.6F + 0.8F * (float)lumps);
        }
    }
    return true;
}

static const sprite *texture_in(painter *k, const drawing *d, int season, bool snowy)
{
    const vocabulary *words = &k->p->cast.words;
    pose how = {.scale =
                    fmin((double)k->tile->scale / CELL_UNITS, 2048 / fmax(d->width, d->height))};
    pose_add(&how, words->seasons[season % 4]);
    pose_add(&how, snowy ? words->snow : 0);
    const sprite *s = sprites_get(k->p->sprites, d, &how);
    k->tile->rough |= s->rough;
    return s->image.width > 0 ? s : NULL;
}

static void read_texture(const painter *k, const sprite *s, int row, pixel *out)
{
    const image *im = &s->image;
    const pixel *from = image_row(im, (k->tile->y * TILE_SIDE + row * k->step) % im->height);
    int x = k->tile->x * TILE_SIDE % im->width;
    for (int i = 0; i < k->count; i++) {
        out[i] = from[x];
        for (x += k->step; x >= im->width;) {
            x -= im->width;
        }
    }
}

// One row of a terrain as it looks away from its edge.
static void read_surface(const painter *k, const terrain_look *look, textures t, int row,
                         pixel *out)
{
    pixel other[TILE_SIDE];
    float tint[TILE_SIDE] = {0};
    read_texture(k, t.now, row, out);
    if (t.next) {
        read_texture(k, t.next, row, other);
        for (int i = 0; i < k->count; i++) {
            out[i] = pixel_mixed(out[i], other[i], (uint32_t)k->tile->season.turning);
        }
    }
    if (look->deep || look->patches) {
        field_read(look->deep ? &k->wide : &k->patches, &k->across, &k->down, row, tint);
        float from = look->deep ? 0.5F : 0.38F;
        float gain = look->deep ? 1.55F : 0.85F;
        for (int i = 0; i < k->count; i++) {
            out[i] = pixel_mixed(out[i], look->deep ? look->deep : look->patches,
                                 share_of((tint[i] - from + 0.07F * k->grain[row][i]) * gain));
        }
    }
    if (t.snowy) {
        read_texture(k, t.snowy, row, other);
        for (int i = 0; i < k->count; i++) {
            // Ice keeps to the shallows.
            uint32_t holds =
                look->deep ? share_of((0.8F - tint[i] + k->grain[row][i] / 5) * 14) : 256;
            out[i] = pixel_mixed(out[i], other[i], k->snow[row][i] * holds >> 8);
        }
    }
}

static void paint_row(painter *k, const terrain_look *look, int row, const float *cover,
                      const pixel *surface)
{
    float sharpness = 1 / fmaxf(look->soft, 1.2F * (float)k->step / (float)k->tile->scale);
    for (int i = 0; i < k->count; i++) {
        if (cover[i] <= 0) {
            continue;
        }
        pixel *out = &k->colours[row][i];
        float edge = cover[i] < 0.25F ? cover[i] * 4 : 1;
        float inside = cover[i] - 0.5F + (look->spread + look->rough * k->grain[row][i]) * edge;
        uint32_t share = share_of(inside * sharpness + 0.5F);
        if (look->rim && share < 256) {
            uint32_t rim = share_of((inside + look->rim_width) / (look->rim_width * 0.45F + 0.01F));
            *out = pixel_mixed(*out, look->rim, rim * (300 - k->snow[row][i]) / 330);
        }
        pixel colour = surface[i];
        if (look->deep && inside < 0.16F) {
            colour = pixel_mixed(colour, 0xffeef6ee, share_of(0.62F - inside * 4.5F));
        }
        *out = share == 256 && colour >> 24 == 0xff ? colour
                                                    : pixel_over(*out, pixel_scaled(colour, share));
    }
}

static void paint_terrain(painter *k, int terrain)
{
    const terrain_look *look = &k->p->cast.terrain[terrain];
    ground_season when = k->tile->season;
    if (!look->texture || !make_cover(k, terrain)) {
        return;
    }
    bool snowy = when.snow > 0 && drawing_knows(look->texture, k->p->cast.words.snow);
    textures t = {texture_in(k, look->texture, when.season, false),
                  when.turning > 0 ? texture_in(k, look->texture, when.season + 1, false) : NULL,
                  snowy ? texture_in(k, look->texture, 3, true) : NULL};
    for (int row = 0; t.now && row < k->count; row++) {
        float cover[TILE_SIDE];
        pixel surface[TILE_SIDE];
        if (terrain == k->p->cast.lowest_terrain) {
            read_surface(k, look, t, row, k->colours[row]);
        } else if (field_read(&k->cover, &k->across, &k->down, row, cover)) {
            read_surface(k, look, t, row, surface);
            paint_row(k, look, row, cover, surface);
        }
    }
}

// The terrain of the next layer above this one, or -1.
static int terrain_above(const cast *c, int terrain)
{
    int next = -1;
    for (int i = 1; i <= c->terrain_count; i++) {
        if (c->terrain[i].layer > c->terrain[terrain].layer &&
            (next < 0 || c->terrain[i].layer < c->terrain[next].layer)) {
            next = i;
        }
    }
    return next;
}

// Slopes that face the upper left are warmed, and the others cooled.
static void shade_and_store(painter *k)
{
    for (int y = 1; y < k->window.height - 1; y++) {
        for (int x = 1; x < k->window.width - 1; x++) {
            k->cover.at[y][x] = 0.3F * (k->heights.at[y][x + 1] - k->heights.at[y][x - 1]) +
                                0.4F * (k->heights.at[y + 1][x] - k->heights.at[y - 1][x]);
        }
    }
    for (int row = 0; row < k->count; row++) {
        float slope[TILE_SIDE] = {0};
        field_read(&k->cover, &k->across, &k->down, row, slope);
        pixel *out = image_row(&k->tile->image, row * k->step);
        for (int i = 0; i < k->count; i++) {
            float lit = slope[i] < -0.5F ? -0.5F : slope[i] > 0.4F ? 0.4F : slope[i];
            pixel colour = pixel_mixed(k->colours[row][i], lit > 0 ? 0xfffff2b8 : 0xff24402c,
                                       (uint32_t)(fabsf(lit) * (lit > 0 ? 170 : 200)));
            for (int x = 0; x < k->step; x++) {
                out[i * k->step + x] = colour | 0xff000000;
            }
        }
        for (int y = 1; y < k->step; y++) {
            memcpy(out + y * TILE_SIDE, out, TILE_SIDE * sizeof *out);
        }
    }
}

// A detail that is on every cell sits squarely and knows its neighbours. A scattered one keeps
// away from other terrain.
static void paint_detail(painter *k, int x, int y, double share)
{
    const cast *c = &k->p->cast;
    const uint8_t *cell = &k->cells[y * k->window.width + x];
    const int neighbours[] = {cell[-k->window.width], cell[1], cell[k->window.width], cell[-1]};
    uint64_t salt = scramble_cell(k->window.x + x, k->window.y + y, 5);
    if (chance(salt, 0) >= share || (share < 1 && k->tile->scale < FINE_SCALE)) {
        return;
    }
    pose how = {.scale = (double)k->tile->scale / CELL_UNITS, .variety = (uint32_t)(salt % 12)};
    pose_add(&how, c->words.seasons[k->tile->season.season]);
    pose_add(&how, k->tile->season.snow > 128 ? c->words.snow : 0);
    for (int side = 0; side < 4; side++) {
        const terrain_look *other = &c->terrain[neighbours[side]];
        pose_add(&how, c->terrain[*cell].is_solid && !other->is_solid ? c->words.faces[side] : 0);
        if (neighbours[side] == *cell) {
            pose_add(&how, c->words.sides[side]);
        } else if (share < 1) {
            return;
        } else if (other->deep || c->terrain[other->over].deep) {
            pose_add(&how, c->words.shores[side]);
        }
    }
    spot at = {k->window.x + x + (share < 1 ? chance(salt, 1) : 0.5),
               k->window.y + y + (share < 1 ? chance(salt, 2) : 0.5)};
    figure f = scene_figure(k->p, c->terrain[*cell].detail, &how, at);
    k->tile->rough |= f.sprite->rough;
    image_blend(&k->tile->image, &f.sprite->image,
                f.at.x + k->p->corner.x + f.sprite->left - k->tile->x * TILE_SIDE,
                f.at.y + k->p->corner.y + f.sprite->top - k->tile->y * TILE_SIDE, f.how);
}

void ground_paint(picture *p, tile *t, thorp_rect window, const uint8_t *cells, int step)
{
    painter *k = calloc(1, sizeof *k);
    t->rough = step > 1 || !k;
    if (!k) {
        image_fill(&t->image, (SDL_Rect){0, 0, TILE_SIDE, TILE_SIDE}, backdrop);
        return;
    }
    k->p = p;
    k->tile = t;
    k->window = window;
    k->cells = cells;
    k->step = step;
    k->count = TILE_SIDE / step;
    make_axes(k, &k->across, &k->down, 1, (SDL_Point){window.x, window.y});
    make_grain(k);
    make_patches(k);
    for (int terrain = p->cast.lowest_terrain; terrain >= 0;
         terrain = terrain_above(&p->cast, terrain)) {
        paint_terrain(k, terrain);
    }
    shade_and_store(k);
    for (int y = TILE_MARGIN - 1; y <= window.height - TILE_MARGIN; y++) {
        for (int x = TILE_MARGIN - 1; x <= window.width - TILE_MARGIN; x++) {
            const terrain_look *look = &p->cast.terrain[cells[y * window.width + x]];
            if (look->detail) {
                paint_detail(k, x, y, look->detail_share);
            }
        }
    }
    free(k);
}
