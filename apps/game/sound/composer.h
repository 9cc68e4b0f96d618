// Turns a tune's scale and chords into a piece of music, a different one for each seed.
#ifndef GAME_SOUND_COMPOSER_H
#define GAME_SOUND_COMPOSER_H

#include "sound/recipe.h"

enum {
    // Four verses and a last bar; a bar has at most eight steps of two notes, and the bass.
    COMPOSER_MOST_NOTES = (4 * RECIPE_MOST_NUMBERS + 1) * 17,
};

typedef struct music_note {
    const char *instrument;
    float time; // in seconds from the start
    float semitones, gain, pan;
} music_note;

typedef struct music_piece {
    music_note notes[COMPOSER_MOST_NOTES]; // in order of time
    int32_t count;
    float seconds;
} music_piece;

void composer_write(const sound_tune *tune, chance seed, music_piece *out);

#endif
