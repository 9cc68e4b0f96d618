// A player at the town's interface, without a display: it clicks widgets by name and cells by
// place.
#ifndef THORP_TESTS_GAME_PLAYER_H
#define THORP_TESTS_GAME_PLAYER_H

#include "support/town.h"
#include "town/hud.h"

#include <stdlib.h>
#include <string.h>

typedef struct player {
    town *town;
    SDL_Surface *screen;
    SDL_Renderer *renderer;
    art *art;
    camera camera;
    town_ui_def def;
    town_ui *hud;
    float scale;
    double seconds;
    bool sees_map; // it is drawn only when needed, since that takes most of a frame
} player;

static inline void player_frame(player *p)
{
    const thorp_world *world = play_world(p->def.play);
    words_next_frame();
    ui_begin(p->def.ui, p->scale, p->seconds += 0.02);
    town_ui_frame(p->hud);
    camera_arrive(&p->camera);
    camera_update(&p->camera, world, p->screen->w, p->screen->h, 0.02, 0);
    if (p->sees_map) {
        picture_draw(p->def.picture,
                     &(picture_frame){.world = world, .camera = &p->camera, .patient = true});
    }
    ui_end(p->def.ui);
}

// Long enough for everything to be asked for again, and for pages to learn their height.
static inline void player_look(player *p)
{
    p->seconds += 1.5;
    player_frame(p);
    player_frame(p);
}

static inline void player_hear(void *context, const thorp_event *event)
{
    town_ui_hear(((player *)context)->hud, event);
}

// Takes the town over. With `has_art`, the stock art is loaded.
static inline player *player_sit(town *t, int width, int height, float scale, bool has_art)
{
    player *p = calloc(1, sizeof *p);
    assert_non_null(p);
    thorp_world_trace(t->world, false);
    words_use(t->rules, "en");
    keys_reset();
    p->town = t;
    p->scale = scale;
    p->screen = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    p->renderer = SDL_CreateSoftwareRenderer(p->screen);
    p->art = art_create(p->renderer);
    art_load(p->art, (const char *[]){THORP_SOURCE_DIR "/content/base"}, has_art);
    camera_init(&p->camera, t->world, width, height);
    p->def = (town_ui_def){.ui = ui_create(&(ui_def){.renderer = p->renderer, .art = p->art}, NULL),
                           .play = play_borrow(t->world),
                           .picture = picture_create(p->renderer, p->art),
                           .camera = &p->camera};
    assert_non_null(p->def.ui);
    p->hud = town_ui_create(&p->def);
    assert_non_null(p->hud);
    play_listen(p->def.play, player_hear, p);
    ui_listing(p->def.ui);
    player_look(p);
    return p;
}

static inline void player_leave(player *p)
{
    town_ui_destroy(p->hud);
    play_destroy(p->def.play);
    picture_destroy(p->def.picture);
    ui_destroy(p->def.ui);
    art_destroy(p->art);
    SDL_DestroyRenderer(p->renderer);
    SDL_FreeSurface(p->screen);
    words_use(NULL, "en");
    words_next_frame();
    town_close(p->town);
    free(p);
}

// Lets about so many ticks pass, with their events.
static inline void player_wait(player *p, int64_t ticks)
{
    int32_t speed = play_speed(p->def.play);
    int64_t end = thorp_world_tick(play_world(p->def.play)) + ticks;
    play_set_speed(p->def.play, 10);
    while (thorp_world_tick(play_world(p->def.play)) < end) {
        assert_int_equal(play_advance(p->def.play, 0.05, 100, NULL), THORP_OK);
    }
    play_set_speed(p->def.play, speed);
    player_look(p);
}

// Whether any widget's name or any text on screen holds `text`.
static inline bool player_sees(player *p, const char *text)
{
    return strstr(ui_listing(p->def.ui), text) != NULL;
}

#define assert_sees(p, text)                                                                       \
    do {                                                                                           \
        if (!player_sees((p), (text))) {                                                           \
            fail_msg("\"%s\" is not among:\n%s", (text), ui_listing((p)->def.ui));                 \
        }                                                                                          \
    } while (0)

// The middle of the first widget or label whose line holds `name`.
static inline SDL_Point player_find(player *p, const char *name)
{
    assert_sees(p, name);
    const char *listing = ui_listing(p->def.ui);
    const char *line = strstr(listing, name);
    while (line > listing && line[-1] != '\n') {
        line--;
    }
    char *rest;
    int x = (int)strtol(strchr(line, '\t'), &rest, 10);
    return (SDL_Point){x, (int)strtol(rest, NULL, 10)};
}

static inline void player_button(player *p, Uint32 type, Uint8 button, SDL_Point at)
{
    SDL_Event event = {.button = {.type = type, .button = button, .x = at.x, .y = at.y}};
    assert_true(ui_feed(p->def.ui, &event));
    player_frame(p);
}

static inline void player_point(player *p, SDL_Point at)
{
    SDL_Event event = {.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}};
    assert_true(ui_feed(p->def.ui, &event));
    player_frame(p);
}

static inline void player_drag(player *p, SDL_Point from, SDL_Point to)
{
    player_button(p, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, from);
    player_button(p, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, to);
    player_frame(p);
}

static inline void player_click(player *p, const char *name)
{
    SDL_Point at = player_find(p, name);
    player_drag(p, at, at);
}

static inline SDL_Point player_cell(const player *p, int x, int y)
{
    return camera_to_screen(&p->camera, x + 0.5, y + 0.5);
}

// Turns the view so that both cells are clear of the bars, and drags from one to the other.
static inline void player_stroke(player *p, int x, int y, int to_x, int to_y)
{
    camera_set_scale(&p->camera, 12 * p->scale);
    camera_look_at(&p->camera, (x + to_x) / 2.0, (y + to_y) / 2.0);
    player_frame(p);
    player_drag(p, player_cell(p, x, y), player_cell(p, to_x, to_y));
}

static inline void player_key(player *p, key_action action)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = keys_bound(action)}};
    assert_true(ui_feed(p->def.ui, &event));
    event.type = SDL_KEYUP;
    assert_true(ui_feed(p->def.ui, &event));
    player_frame(p);
    player_frame(p);
}

#endif
