// How long a key waits to be shown while the game runs a save at the fastest speed, and so is
// always behind. Usage: input_bench SAVE. scripts/bench-input runs it.
#include "app/app.h"

#include <stdlib.h>

enum {
    PRESSES = 100,
    WARM_FRAMES = 60,
};

static SDL_sem *shown;
static double pressed_at;

// From another thread, so that presses fall anywhere within a frame.
static int press_keys(void *unused)
{
    (void)unused;
    for (Uint32 i = 0; i < PRESSES; i++) {
        SDL_Delay(1 + i * 37 % 50);
        SDL_Keysym key = {.scancode = keys_bound(KEY_SPEED_FASTEST)};
        pressed_at = seconds_now();
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}});
        SDL_SemWait(shown);
    }
    return 0;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void draw(app *a)
{
    app_frame(a, 1.0 / 60);
    SDL_RenderPresent(a->display.renderer);
}

static void measure(app *a)
{
    double waits[PRESSES], started = seconds_now();
    int64_t first_tick = thorp_world_tick(play_world(a->play)), frames = 0;
    shown = SDL_CreateSemaphore(0);
    SDL_Thread *hand = SDL_CreateThread(press_keys, "hand", NULL);
    for (int taken = 0; taken < PRESSES; frames++) {
        draw(a);
        if (ui_action_held(a->ui, KEY_SPEED_FASTEST)) {
            waits[taken++] = (seconds_now() - pressed_at) * 1000;
            SDL_Keysym key = {.scancode = keys_bound(KEY_SPEED_FASTEST)};
            SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = key}});
            draw(a);
            frames++;
            SDL_SemPost(shown);
        }
    }
    SDL_WaitThread(hand, NULL);
    SDL_DestroySemaphore(shown);
    double seconds = seconds_now() - started;
    thorp_town town;
    thorp_world_town(play_world(a->play), &town, sizeof town);
    qsort(waits, PRESSES, sizeof *waits, by_size);
    printf("%d citizens: %.0f ticks/s, %.0f frames/s; key to screen: median %.0f ms, p99 %.0f ms, "
           "most %.0f ms\n",
           town.population, (double)(thorp_world_tick(play_world(a->play)) - first_tick) / seconds,
           (double)frames / seconds, waits[PRESSES / 2], waits[PRESSES * 99 / 100 - 1],
           waits[PRESSES - 1]);
}

int main(int count, char **arguments)
{
    static app game;
    static options given = {.width = 1280, .height = 720};
    thorp_error error = {.message = "Usage: input_bench SAVE"};
    given.program = arguments[0];
    given.load = count == 2 ? arguments[1] : NULL;
    if (!given.load || app_open(&game, &given, &error) != THORP_OK) {
        fprintf(stderr, "%s\n", error.message);
        return STATUS_BAD_INPUT;
    }
    play_set_speed(game.play, PLAY_FASTEST);
    for (int i = 0; i < WARM_FRAMES; i++) {
        draw(&game);
    }
    measure(&game);
    app_close(&game);
    return STATUS_OK;
}
