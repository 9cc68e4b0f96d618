// What the picture asks of the art library: drawings by name, and their sprites.
#ifndef THORP_GAME_PICTURE_LIBRARY_H
#define THORP_GAME_PICTURE_LIBRARY_H

#include "picture/art.h"
#include "picture/drawing.h"
#include "support/system.h"
#include "thorp/json.h"

// Drawings live until the art is loaded again, which changes this number.
uint64_t art_edition(const art *a);
// NULL if there is no usable file. `variant` may be NULL, or else the file is <name>.<variant>.svg.
const drawing *art_find(art *a, const char *section, const char *name, const char *variant);
// The file's drawing, or else one made up from the name. `cells` is a building's footprint.
const drawing *art_find_or_invent(art *a, const char *section, const char *name, SDL_Point cells);
// A member of look.jsonc from the last mod that gives it; with `name`, a member of that member.
const thorp_json *art_look(const art *a, const char *key, const char *name);

// Writes the SVG of something that has none (stand_ins.c).
void stand_in_write(char *out, size_t size, const char *section, const char *name, SDL_Point cells);

// The cache of sprites (sprites.c).

typedef struct sprite {
    image image;   // without its clear margins
    int left, top; // from the drawing's origin
    bool rough;    // scaled from another size, to be drawn properly when there is time
    uint64_t key;

    double scale;
    SDL_Texture *texture;
    struct sprite *chained, *newer, *older;
} sprite;

enum {
    SPRITE_BUCKETS = 1 << 15,
    SPRITE_CACHE_BYTES = 192 << 20,
};

typedef struct sprite_cache {
    sprite *buckets[SPRITE_BUCKETS];
    uint64_t kin[SPRITE_BUCKETS]; // by a hash of a likeness: the key of the last such sprite drawn
    sprite *newest, *oldest;
    size_t bytes;
    double seconds_left; // for drawing SVGs, before sprites come rough
    bool hurried;        // large sprites come rough in any case
} sprite_cache;

sprite_cache *art_sprites(art *a);
// Drops the least recently used until `bytes` are left. Only this ends a sprite's life.
void sprites_trim(sprite_cache *cache, size_t bytes);
// Never NULL: what cannot be drawn is an empty sprite.
const sprite *sprites_get(sprite_cache *cache, const drawing *d, const pose *p);
// NULL unless it is in the cache.
sprite *sprites_find(const sprite_cache *cache, uint64_t key);
// Draws the `seen` part of a drawing, in its units, through the renderer as large as fits in `box`.
void sprites_present(sprite_cache *cache, SDL_Renderer *renderer, const drawing *d, pose p,
                     SDL_FRect seen, SDL_Rect box, Uint8 opacity);

#endif
