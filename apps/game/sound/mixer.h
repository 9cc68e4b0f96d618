// Mixes a fixed number of voices into stereo. Any thread may call these.
#ifndef GAME_SOUND_MIXER_H
#define GAME_SOUND_MIXER_H

#include "sound/sound.h"
#include "sound/synth.h"

enum {
    MIXER_VOICES_EACH = 24, // on one channel
};

typedef struct mixer mixer;

typedef struct mixer_cue {
    const sound_clip *clip; // it must live until mixer_clear
    sound_channel channel;
    float gain;
    float pan; // from -1, left, to 1
    float semitones;
    double at; // on the mixer's clock; a past time means now
} mixer_cue;

mixer *mixer_create(void);
void mixer_destroy(mixer *m);
void mixer_set_volumes(mixer *m, sound_volumes volumes);
// The seconds rendered so far.
double mixer_clock(mixer *m);

// Plays a clip once, unless its channel has no free voice.
void mixer_play(mixer *m, mixer_cue cue);
// Keeps a clip looping, and fades it to the cue's gain and pan. At a gain of 0 it ends.
void mixer_hold(mixer *m, mixer_cue cue);
// Stops every voice.
void mixer_clear(mixer *m);
// Writes `frames` pairs of left and right.
void mixer_render(mixer *m, int16_t *out, int32_t frames);

#endif
