// Decides what sounds when. It keeps time by the mixer's clock and needs no device.
#ifndef GAME_SOUND_DIRECTOR_H
#define GAME_SOUND_DIRECTOR_H

#include "sound/bank.h"
#include "sound/mixer.h"

typedef struct director director;

// The bank and the mixer must outlive it. NULL without memory.
director *director_create(sound_bank *b, mixer *m, chance seed);
void director_destroy(director *d);

// These do the work of sound_play, sound_note_events and sound_update.
void director_play(director *d, const char *name);
void director_note_events(director *d, const thorp_world *world);
void director_update(director *d, const thorp_world *world, const sound_view *view);

#endif
