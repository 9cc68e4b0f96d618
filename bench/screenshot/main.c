// Takes the README's picture: a town with one citizen's window open. See scripts/screenshot.
// It takes the options of thorp-game, and writes --screenshot as a JPEG.
#include "app/app.h"

#include <SDL_image.h>

enum {
    SCALE = 21,
    QUALITY = 80,
    // From where the game starts, in cells, so that the window covers nothing much.
    SHIFT_EAST = 18,
    SHIFT_SOUTH = 6,
};

static void run_frames(app *a, int count)
{
    for (int i = 0; i < count; i++) {
        app_frame(a, 1.0 / 60);
    }
}

// The point of the citizen with the longest way before it, of those that the window leaves free.
static SDL_Point find_walker(const app *a)
{
    SDL_Point best = {0};
    int32_t longest = -1;
    for (int y = a->camera.height / 4; y < a->camera.height * 3 / 4; y += 6) {
        for (int x = a->camera.width / 10; x < a->camera.width * 3 / 5; x += 6) {
            thorp_id id = picture_pick(a->picture, (SDL_Point){x, y});
            int32_t steps = thorp_world_route(play_world(a->play), id, NULL, 0);
            if (thorp_id_kind(id) == THORP_CREATURE && steps > longest) {
                best = (SDL_Point){x, y};
                longest = steps;
            }
        }
    }
    return best;
}

static void click(app *a, SDL_Point at)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
    for (Uint32 type = SDL_MOUSEBUTTONDOWN; type <= SDL_MOUSEBUTTONUP; type++) {
        SDL_PushEvent(&(SDL_Event){
            .button = {.type = type, .button = SDL_BUTTON_LEFT, .x = at.x, .y = at.y}});
    }
    run_frames(a, 4);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION}});
}

static bool write_jpeg(const app *a, const char *path)
{
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, a->camera.width, a->camera.height, 24,
                                                       SDL_PIXELFORMAT_RGB24);
    bool written = shot &&
                   SDL_RenderReadPixels(a->display.renderer, NULL, shot->format->format,
                                        shot->pixels, shot->pitch) == 0 &&
                   IMG_SaveJPG(shot, path, QUALITY) == 0;
    SDL_FreeSurface(shot);
    return written;
}

static bool pose_and_shoot(app *a, const char *path)
{
    run_frames(a, 1);
    camera_set_scale(&a->camera, SCALE * a->camera.height / 720.0);
    camera_look_at(&a->camera, a->camera.x + SHIFT_EAST, a->camera.y + SHIFT_SOUTH);
    camera_arrive(&a->camera);
    play_set_speed(a->play, PLAY_PAUSED);
    run_frames(a, 1);
    click(a, find_walker(a));
    play_set_speed(a->play, 1);
    run_frames(a, 2);
    return write_jpeg(a, path);
}

int main(int count, char **arguments)
{
    static options given;
    static app game;
    thorp_error error = {.message = "give --load SAVE and --screenshot FILE"};
    bool opened = options_read(&given, count, arguments) == STATUS_OK && given.screenshot &&
                  app_open(&game, &given, &error) == THORP_OK && game.play;
    bool taken = opened && pose_and_shoot(&game, given.screenshot);
    if (!taken) {
        fprintf(stderr, "readme_screenshot: %s\n", opened ? SDL_GetError() : error.message);
    }
    app_close(&game);
    return taken ? STATUS_OK : STATUS_FAILED;
}
