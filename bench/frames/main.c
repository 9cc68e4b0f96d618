// Times whole frames of the real game in several views of one town. See scripts/bench-frames.
// It takes the options of thorp-game, and prints a row for each view.
#include "app/app.h"
#include "support/words.h"

#include <math.h>
#include <stdlib.h>

enum {
    FRAMES = 90,
    // Where the cities of `thorp bench` are alike: the middle of their first eight districts.
    MIDDLE_X = 120,
    MIDDLE_Y = 60,
};

static const double frame_seconds = 1.0 / 30;

typedef struct view {
    const char *name;
    double scale;
    bool dark, snowy, panning, zooming;
} view;

static const view views[] = {
    {.name = "town", .scale = 20},
    {.name = "close", .scale = 100},
    {.name = "far", .scale = 6},
    {.name = "night", .scale = 20, .dark = true},
    {.name = "snowy-night", .scale = 20, .dark = true, .snowy = true},
    {.name = "panning", .scale = 20, .panning = true},
    {.name = "zooming", .scale = 6, .zooming = true},
    {.name = "whole-map"},
};

// The weather is set by day, so that everybody is out in it.
static void set_weather(app *a, const view *v)
{
    play_send(a->play, words("{\"do\":\"set_attribute\",\"attribute\":\"daylight\",\"value\":%d}",
                             v->dark ? 0 : 100));
    play_send(a->play,
              words("{\"do\":\"set_attribute\",\"attribute\":\"temperature\",\"value\":%d}",
                    v->snowy ? -8 : 20));
    play_send(a->play, words("{\"do\":\"set_status\",\"status\":\"snow\",\"hours\":%d}", v->snowy));
}

static void steer(camera *c, const view *v, int frame)
{
    if (v->panning) {
        camera_pan(c, (frame < FRAMES / 2 ? 1 : -1) * c->height * frame_seconds, 0);
    }
    // A notch of the wheel ten times a second, all the way in and out again.
    if (v->zooming && frame % 3 == 0) {
        camera_zoom(c, frame < FRAMES / 2 ? 1 : -1, (SDL_Point){c->width / 2, c->height / 2});
    }
}

static int compare_times(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void time_view(app *a, const view *v)
{
    double whole[FRAMES];
    double drawing[FRAMES];
    double sum = 0;
    camera_set_scale(&a->camera, v->scale);
    camera_look_at(&a->camera, MIDDLE_X, MIDDLE_Y);
    camera_arrive(&a->camera);
    // The first frame of a world is not timed. It takes on the weather at once.
    set_weather(a, v);
    picture_forget_world(a->picture);
    app_frame(a, frame_seconds);
    for (int frame = 0; frame < FRAMES; frame++) {
        set_weather(a, v);
        steer(&a->camera, v, frame);
        double began = seconds_now();
        app_frame(a, frame_seconds);
        double composed = seconds_now();
        SDL_RenderPresent(a->display.renderer);
        drawing[frame] = a->frame_work + seconds_now() - composed;
        whole[frame] = seconds_now() - began;
        sum += whole[frame];
    }
    qsort(whole, FRAMES, sizeof *whole, compare_times);
    qsort(drawing, FRAMES, sizeof *drawing, compare_times);
    printf("%s %.1f %.1f %.2f\n", v->name, sum / FRAMES * 1000, whole[FRAMES - 1] * 1000,
           drawing[FRAMES / 2] * 1000);
}

int main(int count, char **arguments)
{
    static options given;
    static app game;
    thorp_error error = {.message = "give a town, as in --load SAVE"};
    bool opened = options_read(&given, count, arguments) == STATUS_OK &&
                  app_open(&game, &given, &error) == THORP_OK && game.play;
    if (opened) {
        play_set_speed(game.play, 1);
        for (size_t i = 0; i < SDL_arraysize(views); i++) {
            time_view(&game, &views[i]);
        }
    } else {
        fprintf(stderr, "frame_bench: %s\n", error.message);
    }
    app_close(&game);
    return opened ? STATUS_OK : STATUS_BAD_INPUT;
}
