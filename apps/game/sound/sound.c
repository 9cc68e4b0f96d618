// Joins the bank, the director and the mixer to the sound device. SDL_mixer owns the device and
// decodes recordings; all mixing is the game's own.
#include "sound/sound.h"

#include "sound/director.h"

#include <SDL_mixer.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEVICE_FRAMES = 1024, // 23 ms
};

struct sound {
    sound_report report;
    void *context;
    mixer *mixer;
    sound_bank *bank;
    director *director; // NULL until sounds are loaded
};

static void ignore(void *context, const char *message)
{
    (void)context;
    (void)message;
}

static void feed_device(void *context, Uint8 *stream, int size)
{
    mixer_render(context, (void *)stream, size / (int)(2 * sizeof(int16_t)));
}

static void report_silence(sound_report report, void *context)
{
    char message[400];
    snprintf(message, sizeof message, "Playing without sound: %s", SDL_GetError());
    report(context, message);
}

sound *sound_open(sound_report report, void *context)
{
    report = report ? report : ignore;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        report_silence(report, context);
        return NULL;
    }
    // With no changes allowed, SDL converts to whatever the device wants.
    if (Mix_OpenAudioDevice(SOUND_RATE, AUDIO_S16SYS, 2, DEVICE_FRAMES, NULL, 0) != 0) {
        report_silence(report, context);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    sound *s = calloc(1, sizeof *s);
    mixer *m = s ? mixer_create() : NULL;
    if (!m) {
        report(context, "Playing without sound: there is not enough memory.");
        free(s);
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    *s = (sound){.report = report, .context = context, .mixer = m};
    mixer_set_volumes(m, (sound_volumes){100, 100, 100, 100});
    Mix_HookMusic(feed_device, m);
    return s;
}

static void unload(sound *s)
{
    mixer_clear(s->mixer);
    director_destroy(s->director);
    bank_destroy(s->bank);
}

void sound_close(sound *s)
{
    if (!s) {
        return;
    }
    Mix_HookMusic(NULL, NULL);
    unload(s);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    mixer_destroy(s->mixer);
    free(s);
}

void sound_load(sound *s, const char *const *mods, int32_t count)
{
    if (!s) {
        return;
    }
    unload(s);
    s->bank = bank_load(mods, count, s->report, s->context);
    s->director = s->bank ? director_create(s->bank, s->mixer, SDL_GetPerformanceCounter()) : NULL;
}

void sound_check_names(const sound *s, const thorp_rules *rules)
{
    if (s && s->bank) {
        bank_check_names(s->bank, rules, 1);
    }
}

void sound_set_volumes(sound *s, sound_volumes volumes)
{
    if (s) {
        mixer_set_volumes(s->mixer, volumes);
    }
}

void sound_play(sound *s, const char *name)
{
    if (s && s->director) {
        director_play(s->director, name);
    }
}

void sound_note_events(sound *s, const thorp_world *world)
{
    if (s && s->director) {
        director_note_events(s->director, world);
    }
}

void sound_update(sound *s, const thorp_world *world, const sound_view *view)
{
    if (s && s->director) {
        director_update(s->director, world, view);
    }
}
