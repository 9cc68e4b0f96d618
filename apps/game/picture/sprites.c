// Sprites: drawings in one pose at one size, kept until the cache is full.
// When a frame has used up its time for SVGs, a sprite is borrowed from the nearest likeness.
#include "picture/library.h"
#include "picture/numbers.h"

#include <stdlib.h>

enum {
    LARGE_SPRITE_PIXELS = 60000
};

// Beyond its time by this much, a frame takes any pose of the right drawing.
static const double overdraft_seconds = 0.002;

static const sprite empty_sprite;

typedef struct sprite_keys {
    uint64_t drawing, likeness, exact;
} sprite_keys;

// Whatever the drawing does not ask about is left out, so that poses share sprites.
static sprite_keys keys_of(const drawing *d, const pose *p)
{
    uint64_t words = 0;
    for (int i = 0; i < p->word_count; i++) {
        words += drawing_knows(d, p->words[i]) ? scramble(p->words[i], 0) : 0;
    }
    sprite_keys keys;
    keys.drawing = scramble(d->serial, (uint64_t)p->part * 2 + p->mirrored);
    keys.likeness = scramble(keys.drawing + words, d->varies ? p->variety : 0);
    keys.exact = scramble(keys.likeness, (uint64_t)(p->scale * 65536) << 16 |
                                             (d->moves ? (uint64_t)(p->phase * 4096) : 0));
    return keys;
}

sprite *sprites_find(const sprite_cache *cache, uint64_t key)
{
    sprite *s = cache->buckets[key % SPRITE_BUCKETS];
    while (s && s->key != key) {
        s = s->chained;
    }
    return s;
}

static size_t bytes_of(const sprite *s)
{
    return sizeof *s + s->image.room * sizeof(pixel) * (s->texture ? 2 : 1);
}

static void unlist(sprite_cache *cache, const sprite *s)
{
    *(s->newer ? &s->newer->older : &cache->newest) = s->older;
    *(s->older ? &s->older->newer : &cache->oldest) = s->newer;
}

static void list_as_newest(sprite_cache *cache, sprite *s)
{
    s->newer = NULL;
    s->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = s;
    cache->newest = s;
}

void sprites_trim(sprite_cache *cache, size_t bytes)
{
    while (cache->oldest && cache->bytes > bytes) {
        sprite *s = cache->oldest;
        sprite **link = &cache->buckets[s->key % SPRITE_BUCKETS];
        while (*link != s) {
            link = &(*link)->chained;
        }
        *link = s->chained;
        cache->oldest = s->newer;
        *(s->newer ? &s->newer->older : &cache->newest) = NULL;
        cache->bytes -= bytes_of(s);
        SDL_DestroyTexture(s->texture);
        image_free(&s->image);
        free(s);
    }
}

static SDL_Rect painted_part(const image *im)
{
    int left = im->width;
    int right = 0;
    int top = im->height;
    int bottom = 0;
    for (int y = 0; y < im->height; y++) {
        const pixel *row = image_row(im, y);
        int first = 0;
        int end = im->width;
        while (first < end && !row[first]) {
            first++;
        }
        while (end > first && !row[end - 1]) {
            end--;
        }
        if (first < end) {
            left = lesser(left, first);
            right = greater(right, end);
            top = lesser(top, y);
            bottom = y + 1;
        }
    }
    return right > left ? (SDL_Rect){left, top, right - left, bottom - top} : (SDL_Rect){0};
}

static void draw_properly(sprite *s, const drawing *d, const pose *p)
{
    image full = {0};
    SDL_Rect bounds = drawing_bounds(d, p);
    SDL_Rect painted = drawing_render(d, p, &full) ? painted_part(&full) : (SDL_Rect){0};
    if (image_resize(&s->image, painted.w, painted.h)) {
        image_copy(&s->image, &full, -painted.x, -painted.y);
    }
    image_free(&full);
    s->left = bounds.x + painted.x;
    s->top = bounds.y + painted.y;
    s->rough = false;
}

static void draw_roughly(sprite *s, const sprite *kin)
{
    double ratio = s->scale / kin->scale;
    s->left = nearest(kin->left * ratio);
    s->top = nearest(kin->top * ratio);
    s->rough = true;
    if (kin->image.width > 0 &&
        image_resize(&s->image, within(nearest(kin->image.width * ratio), 1, LONGEST_SPRITE_SIDE),
                     within(nearest(kin->image.height * ratio), 1, LONGEST_SPRITE_SIDE))) {
        SDL_memset4(s->image.pixels, 0, s->image.room);
        image_stretch(&s->image, &kin->image,
                      (SDL_FRect){0, 0, (float)s->image.width, (float)s->image.height});
    }
}

static bool has_time_for(const sprite_cache *cache, const drawing *d, const pose *p)
{
    return cache->seconds_left > 0 &&
           !(cache->hurried && d->width * d->height * p->scale * p->scale > LARGE_SPRITE_PIXELS);
}

// Kin are noted by octave of size. A family's low bits choose the slot, and the key is stored
// against all its bits, so that another family in that slot finds nothing.
static uint64_t family_of(uint64_t likeness, double scale, int octaves_up)
{
    return scramble(likeness, (uint32_t)(ilogb(scale) + octaves_up));
}

static void note_kin(sprite_cache *cache, uint64_t likeness, const sprite *s)
{
    uint64_t family = family_of(likeness, s->scale, 0);
    cache->kin[family % SPRITE_BUCKETS] = s->key ^ family;
}

static const sprite *nearest_kin(const sprite_cache *cache, uint64_t likeness, double scale)
{
    static const int octaves[] = {0, 1, -1, 2, -2, 3, -3, -4, -5, -6};
    const sprite *kin = NULL;
    for (size_t i = 0; !kin && i < SDL_arraysize(octaves); i++) {
        uint64_t family = family_of(likeness, scale, octaves[i]);
        kin = sprites_find(cache, cache->kin[family % SPRITE_BUCKETS] ^ family);
    }
    return kin;
}

static const sprite *kin_of(const sprite_cache *cache, sprite_keys keys, double scale)
{
    const sprite *kin = nearest_kin(cache, keys.likeness, scale);
    return kin || cache->seconds_left > -overdraft_seconds
               ? kin
               : nearest_kin(cache, keys.drawing, scale);
}

static sprite *add_sprite(sprite_cache *cache, uint64_t key, double scale)
{
    sprite *s = calloc(1, sizeof *s);
    if (s) {
        *s = (sprite){.key = key, .scale = scale, .chained = cache->buckets[key % SPRITE_BUCKETS]};
        cache->buckets[key % SPRITE_BUCKETS] = s;
        cache->bytes += bytes_of(s);
        list_as_newest(cache, s);
    }
    return s;
}

static sprite *get(sprite_cache *cache, const drawing *d, const pose *p)
{
    sprite_keys keys = keys_of(d, p);
    sprite *s = sprites_find(cache, keys.exact);
    if (s && s != cache->newest) {
        unlist(cache, s);
        list_as_newest(cache, s);
    }
    if (s && !(s->rough && has_time_for(cache, d, p))) {
        return s;
    }
    const sprite *kin = has_time_for(cache, d, p) ? NULL : kin_of(cache, keys, p->scale);
    s = s ? s : add_sprite(cache, keys.exact, p->scale);
    if (!s) {
        return NULL;
    }
    double began = seconds_now();
    cache->bytes -= bytes_of(s);
    if (kin) {
        draw_roughly(s, kin);
    } else {
        draw_properly(s, d, p);
        note_kin(cache, keys.likeness, s);
        note_kin(cache, keys.drawing, s);
    }
    cache->bytes += bytes_of(s);
    cache->seconds_left -= seconds_now() - began;
    return s;
}

const sprite *sprites_get(sprite_cache *cache, const drawing *d, const pose *p)
{
    const sprite *s = d && p->scale > 0 ? get(cache, d, p) : NULL;
    return s ? s : &empty_sprite;
}

// Renderers want colours that are not multiplied by alpha.
static SDL_Texture *texture_of(SDL_Renderer *renderer, const image *im)
{
    image plain = {0};
    SDL_Texture *texture = image_resize(&plain, im->width, im->height)
                               ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                                   SDL_TEXTUREACCESS_STATIC, im->width, im->height)
                               : NULL;
    for (int i = 0; texture && i < im->width * im->height; i++) {
        pixel p = im->pixels[i];
        plain.pixels[i] = p & 0xff000000;
        for (int shift = 0; shift < 24 && p >> 24; shift += 8) {
            plain.pixels[i] |= SDL_min((p >> shift & 0xff) * 255 / (p >> 24), 255) << shift;
        }
    }
    if (texture) {
        SDL_UpdateTexture(texture, NULL, plain.pixels, im->width * (int)sizeof(pixel));
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    image_free(&plain);
    return texture;
}

void sprites_present(sprite_cache *cache, SDL_Renderer *renderer, const drawing *d, pose p,
                     SDL_FRect seen, SDL_Rect box, Uint8 opacity)
{
    sprites_trim(cache, SPRITE_CACHE_BYTES);
    cache->seconds_left = INFINITY;
    cache->hurried = false;
    p.scale = fmin(box.w / (double)seen.w, box.h / (double)seen.h);
    sprite *s = p.scale > 0 ? get(cache, d, &p) : NULL;
    if (s && !s->texture && s->image.width > 0) {
        cache->bytes -= bytes_of(s);
        s->texture = texture_of(renderer, &s->image);
        cache->bytes += bytes_of(s);
    }
    if (!s || !s->texture) {
        return;
    }
    SDL_Rect place = {box.x + s->left + nearest(box.w / 2.0 - (seen.x + seen.w / 2) * p.scale),
                      box.y + s->top + nearest(box.h / 2.0 - (seen.y + seen.h / 2) * p.scale),
                      s->image.width, s->image.height};
    SDL_Rect shown;
    if (SDL_IntersectRect(&place, &box, &shown)) {
        SDL_SetTextureAlphaMod(s->texture, opacity);
        SDL_RenderCopy(renderer, s->texture,
                       &(SDL_Rect){shown.x - place.x, shown.y - place.y, shown.w, shown.h}, &shown);
    }
}
