// All the sounds of a list of mods. Their samples are made on a thread of the bank's own.
#ifndef GAME_SOUND_BANK_H
#define GAME_SOUND_BANK_H

#include "sound/sound.h"
#include "sound/synth.h"

#include <SDL.h>

enum {
    BANK_MOST_SOUNDS = 512,
};

typedef struct bank_sound {
    char *name;
    char *recording; // the path of a WAV or OGG file, or NULL
    recipe recipe;
    int32_t mod; // the place in the list of the one that described it
    // The bank's thread writes these, and then counts the sound as made.
    sound_clip takes[RECIPE_MOST_TAKES];
    int32_t take_count;
    bool is_recorded;
    thorp_error fault;
} bank_sound;

typedef struct sound_bank {
    bank_sound *sounds[BANK_MOST_SOUNDS];
    int32_t count;
    int32_t ready; // the first so many may be played
    thorp_json **files;
    int32_t file_count, mods_read;
    sound_report report;
    void *context;
    SDL_Thread *maker;
    SDL_atomic_t made, cancelled;
} sound_bank;

// SDL_mixer must be open while the bank lives. NULL without memory.
sound_bank *bank_load(const char *const *mods, int32_t count, sound_report report, void *context);
void bank_destroy(sound_bank *b);
// Takes in the sounds made since the last call, and reports their faults. True once all are made.
bool bank_collect(sound_bank *b);
// Reports each sound of the mods from `first_mod` on that names content which `rules` lack.
void bank_check_names(const sound_bank *b, const thorp_rules *rules, int32_t first_mod);
// The sound of that name, if it is ready and has samples. `name` may be NULL.
const bank_sound *bank_playable(const sound_bank *b, const char *name);

#endif
