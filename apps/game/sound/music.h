// Plays one piece after another, with a rest between them.
#ifndef GAME_SOUND_MUSIC_H
#define GAME_SOUND_MUSIC_H

#include "sound/bank.h"
#include "sound/composer.h"
#include "sound/mixer.h"

// All zero is silence that is ready to start.
typedef struct music_player {
    music_piece piece;
    const bank_sound *playing;
    int32_t next_note;
    double began, next_piece; // on the mixer's clock
} music_player;

// `world` may be NULL.
void music_update(music_player *p, const sound_bank *b, mixer *m, const thorp_world *world,
                  chance *dice);

#endif
