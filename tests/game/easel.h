// A town drawn into memory, for tests that look at the picture.
#ifndef THORP_TESTS_GAME_EASEL_H
#define THORP_TESTS_GAME_EASEL_H

#include "picture/picture.h"
#include "support/town.h"
#include "thorp/files.h"

enum {
    WIDTH = 320,
    HEIGHT = 240,
};

typedef struct easel {
    town *town;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    art *art;
    picture *picture;
    camera camera;
} easel;

// The stock art, and after it that of `mod` unless that is NULL.
static inline void easel_load_art(const easel *e, const char *mod)
{
    thorp_bytes stock = {0};
    assert_int_equal(thorp_stock_content(NULL, &stock, NULL), THORP_OK);
    art_load(e->art, (const char *[]){stock.data, mod}, mod ? 2 : 1);
    thorp_bytes_free(&stock);
}

static inline void easel_aim(easel *e, double x, double y, double scale)
{
    camera_set_scale(&e->camera, scale);
    camera_look_at(&e->camera, x, y);
    camera_arrive(&e->camera);
}

// It takes the town over, and looks at [20, 20].
static inline easel easel_open(town *t)
{
    easel e = {.town = t,
               .surface =
                   SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888)};
    e.renderer = SDL_CreateSoftwareRenderer(e.surface);
    e.art = art_create(e.renderer);
    e.picture = picture_create(e.renderer, e.art);
    assert_non_null(e.picture);
    easel_load_art(&e, NULL);
    camera_init(&e.camera, t->world, WIDTH, HEIGHT);
    easel_aim(&e, 20, 20, 20);
    return e;
}

static inline void easel_close(easel *e)
{
    picture_destroy(e->picture);
    art_destroy(e->art);
    SDL_DestroyRenderer(e->renderer);
    SDL_FreeSurface(e->surface);
    town_close(e->town);
}

// 0xRRGGBB.
static inline uint32_t easel_pixel(const easel *e, int x, int y)
{
    assert_true(x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT);
    SDL_RenderFlush(e->renderer);
    return ((const uint32_t *)e->surface->pixels)[y * WIDTH + x] & 0xffffff;
}

static inline uint32_t easel_colour_at(const easel *e, double x, double y)
{
    SDL_Point at = camera_to_screen(&e->camera, x, y);
    return easel_pixel(e, at.x, at.y);
}

static inline uint64_t easel_hash(const easel *e)
{
    uint64_t hash = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        hash = hash * 1000003 + easel_pixel(e, i % WIDTH, i / WIDTH);
    }
    return hash;
}

// Draws a frame in which no time passes, and returns a hash of it.
static inline uint64_t easel_draw(easel *e, bool patient)
{
    picture_draw(
        e->picture,
        &(picture_frame){.world = e->town->world, .camera = &e->camera, .patient = patient});
    return easel_hash(e);
}

#endif
