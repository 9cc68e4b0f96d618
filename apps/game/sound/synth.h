// Makes samples from a recipe's layers.
#ifndef GAME_SOUND_SYNTH_H
#define GAME_SOUND_SYNTH_H

#include "sound/recipe.h"

enum {
    SOUND_RATE = 44100, // frames a second
};

typedef struct sound_clip {
    int16_t *samples; // from malloc
    int32_t frames;
    int32_t channels; // 1 or 2
} sound_clip;

// One take, in mono, with its peak just under full scale. Without memory it has no samples.
sound_clip synth_make(const recipe *r, chance seed);

#endif
