// Plays the game's sound into memory, faster than time, and measures it.
#ifndef THORP_TESTS_GAME_LISTENING_H
#define THORP_TESTS_GAME_LISTENING_H

#include "sound/director.h"
#include "support/town.h"

#include <math.h>

#define STOCK_MOD THORP_SOURCE_DIR "/content/base"

typedef struct listener {
    sound *device; // only so that recordings can be decoded
    sound_bank *bank;
    mixer *mixer;
    director *director;
    char reports[4096]; // a line each
} listener;

// In shares of full scale.
typedef struct levels {
    double left, right; // root mean square
    double peak;
    double jump; // the largest step between two frames
} levels;

static inline void keep_report(void *context, const char *message)
{
    listener *l = context;
    size_t length = strlen(l->reports);
    snprintf(l->reports + length, sizeof l->reports - length, "%s\n", message);
}

// `second` may be NULL.
static inline listener *listener_open(const char *first, const char *second)
{
    listener *l = calloc(1, sizeof *l);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    l->device = sound_open(keep_report, l);
    assert_non_null(l->device);
    l->bank = bank_load((const char *[]){first, second}, second ? 2 : 1, keep_report, l);
    while (!bank_collect(l->bank)) {
        SDL_Delay(1);
    }
    l->mixer = mixer_create();
    mixer_set_volumes(l->mixer, (sound_volumes){100, 100, 100, 100});
    l->director = director_create(l->bank, l->mixer, 1);
    return l;
}

static inline void listener_close(listener *l)
{
    director_destroy(l->director);
    mixer_destroy(l->mixer);
    bank_destroy(l->bank);
    sound_close(l->device);
    free(l);
}

// `t` and `view` are NULL for the menu.
static inline levels listen_to(listener *l, const town *t, const sound_view *view, double seconds)
{
    enum {
        FRAMES = SOUND_RATE / 50,
    };
    levels heard = {0};
    int blocks = (int)ceil(seconds * 50);
    double before = NAN;
    for (int block = 0; block < blocks; block++) {
        int16_t out[2 * FRAMES];
        director_update(l->director, t ? t->world : NULL, view);
        mixer_render(l->mixer, out, FRAMES);
        for (int i = 0; i < 2 * FRAMES; i += 2) {
            double left = out[i] / 32768.0;
            double right = out[i + 1] / 32768.0;
            heard.left += left * left;
            heard.right += right * right;
            heard.peak = fmax(heard.peak, fmax(fabs(left), fabs(right)));
            heard.jump = fmax(heard.jump, fabs(left - before));
            before = left;
        }
    }
    heard.left = sqrt(heard.left / (blocks * FRAMES));
    heard.right = sqrt(heard.right / (blocks * FRAMES));
    return heard;
}

#endif
