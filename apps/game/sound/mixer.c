// The voices, a little reverberation, and a limiter. Every gain glides, so nothing clicks.
#include "sound/mixer.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CEILING 0.89F  // a decibel under full scale
#define FULL_GAIN 2.0F // the default volumes bring this back to about 1
#define INAUDIBLE 1e-4F
// Shares of the way to a goal that are covered in one frame.
#define LOOP_GLIDE (2.0F / SOUND_RATE)
#define VOLUME_GLIDE (100.0F / SOUND_RATE)
#define LIMITER_RECOVERY (3.0F / SOUND_RATE)

enum {
    BLOCK = 256,
    ECHOES = 4,
    LONGEST_ECHO = 4096,
};

typedef float stereo[2];

typedef struct voice {
    const sound_clip *clip; // NULL while the voice is free
    double position, step;
    int64_t start;
    stereo gain, goal;
    bool loop;
} voice;

typedef struct bus {
    voice voices[MIXER_VOICES_EACH];
    float volume, goal;
} bus;

struct mixer {
    SDL_mutex *lock;
    bus buses[CHANNEL_COUNT];
    int64_t frame;
    float echoes[ECHOES][LONGEST_ECHO];
    float dulled[ECHOES];
    float limit;
    stereo last;      // the voices' latest frame
    stereo remainder; // what mixer_clear cut off, on its way to 0
};

mixer *mixer_create(void)
{
    mixer *m = calloc(1, sizeof *m);
    if (!m) {
        return NULL;
    }
    m->lock = SDL_CreateMutex();
    m->limit = 1;
    if (!m->lock) {
        free(m);
        return NULL;
    }
    return m;
}

void mixer_destroy(mixer *m)
{
    if (m) {
        SDL_DestroyMutex(m->lock);
        free(m);
    }
}

// Squared, so that a slider's middle sounds about half as loud.
static float gain_of(int32_t volume)
{
    float share = (float)SDL_clamp(volume, 0, 100) / 100;
    return share * share;
}

void mixer_set_volumes(mixer *m, sound_volumes volumes)
{
    float master = FULL_GAIN * gain_of(volumes.master);
    SDL_LockMutex(m->lock);
    m->buses[CHANNEL_EFFECTS].goal = master * gain_of(volumes.effects);
    m->buses[CHANNEL_AMBIENT].goal = master * gain_of(volumes.ambient);
    m->buses[CHANNEL_MUSIC].goal = master * gain_of(volumes.music);
    SDL_UnlockMutex(m->lock);
}

double mixer_clock(mixer *m)
{
    SDL_LockMutex(m->lock);
    int64_t frame = m->frame;
    SDL_UnlockMutex(m->lock);
    return (double)frame / SOUND_RATE;
}

static voice *find_voice(bus *b, const sound_clip *clip, bool loop)
{
    for (voice *v = b->voices; v < b->voices + MIXER_VOICES_EACH; v++) {
        if (v->clip == clip && (!clip || v->loop == loop)) {
            return v;
        }
    }
    return NULL;
}

static void aim(voice *v, mixer_cue cue)
{
    float pan = SDL_clamp(cue.pan, -1, 1);
    v->goal[0] = cue.gain * sqrtf((1 - pan) / 2);
    v->goal[1] = cue.gain * sqrtf((1 + pan) / 2);
}

void mixer_play(mixer *m, mixer_cue cue)
{
    SDL_LockMutex(m->lock);
    voice *v = find_voice(&m->buses[cue.channel], NULL, false);
    if (v && cue.gain > INAUDIBLE) {
        *v = (voice){.clip = cue.clip,
                     .step = exp2((double)cue.semitones / 12),
                     .start = (int64_t)(cue.at * SOUND_RATE)};
        aim(v, cue);
        memcpy(v->gain, v->goal, sizeof v->gain);
    }
    SDL_UnlockMutex(m->lock);
}

void mixer_hold(mixer *m, mixer_cue cue)
{
    SDL_LockMutex(m->lock);
    voice *v = find_voice(&m->buses[cue.channel], cue.clip, true);
    if (!v && cue.gain > INAUDIBLE) {
        v = find_voice(&m->buses[cue.channel], NULL, true);
        if (v) {
            *v = (voice){.clip = cue.clip, .step = 1, .loop = true};
        }
    }
    if (v) {
        aim(v, cue);
    }
    SDL_UnlockMutex(m->lock);
}

void mixer_clear(mixer *m)
{
    SDL_LockMutex(m->lock);
    for (bus *b = m->buses; b < m->buses + CHANNEL_COUNT; b++) {
        memset(b->voices, 0, sizeof b->voices);
    }
    memcpy(m->remainder, m->last, sizeof m->last);
    SDL_UnlockMutex(m->lock);
}

static void add_once(voice *v, stereo *out, int32_t frames)
{
    const sound_clip *clip = v->clip;
    for (int32_t i = 0; i < frames; i++) {
        int32_t whole = (int32_t)v->position;
        if (whole + 1 >= clip->frames) {
            v->clip = NULL;
            return;
        }
        float share = (float)(v->position - whole);
        const int16_t *at = &clip->samples[(size_t)whole * (size_t)clip->channels];
        for (int32_t side = 0; side < 2; side++) {
            int32_t own = side & (clip->channels - 1);
            float from = at[own];
            out[i][side] +=
                (from + ((float)at[own + clip->channels] - from) * share) * v->gain[side];
        }
        v->position += v->step;
    }
}

// The right ear hears a mono loop half a turn later, which spreads it around the listener.
static void add_looped(voice *v, stereo *out, int32_t frames)
{
    const sound_clip *clip = v->clip;
    size_t length = (size_t)clip->frames * (size_t)clip->channels;
    size_t apart = clip->channels == 1 ? length / 2 : 1;
    size_t left = (size_t)v->position;
    for (int32_t i = 0; i < frames; i++) {
        size_t right = left + apart < length ? left + apart : left + apart - length;
        for (int32_t side = 0; side < 2; side++) {
            v->gain[side] += (v->goal[side] - v->gain[side]) * LOOP_GLIDE;
            out[i][side] += (float)clip->samples[side ? right : left] * v->gain[side];
        }
        left += (size_t)clip->channels;
        left = left < length ? left : 0;
    }
    v->position = (double)left;
    if (v->gain[0] + v->gain[1] + v->goal[0] + v->goal[1] < INAUDIBLE) {
        v->clip = NULL;
    }
}

static void add_bus(mixer *m, sound_channel channel, stereo *dry, float *wet, int32_t frames)
{
    static const float wetness[CHANNEL_COUNT] = {0.04F, 0.05F, 0.16F};
    bus *b = &m->buses[channel];
    stereo sum[BLOCK] = {{0}};
    for (voice *v = b->voices; v < b->voices + MIXER_VOICES_EACH; v++) {
        int32_t wait = (int32_t)SDL_clamp(v->start - m->frame, 0, frames);
        if (v->clip) {
            (v->loop ? add_looped : add_once)(v, sum + wait, frames - wait);
        }
    }
    for (int32_t i = 0; i < frames; i++) {
        float way = b->goal - b->volume;
        b->volume = fabsf(way) < INAUDIBLE ? b->goal : b->volume + way * VOLUME_GLIDE;
        float scale = b->volume / INT16_MAX;
        dry[i][0] += sum[i][0] * scale;
        dry[i][1] += sum[i][1] * scale;
        wet[i] += (sum[i][0] + sum[i][1]) * scale * wetness[channel];
    }
}

// Numbers that dwindle for ever become slow to work with.
static float flushed(float value)
{
    return fabsf(value) < 1e-9F ? 0 : value;
}

// Four delays of prime lengths that feed one another.
static void reverberate(mixer *m, float input, stereo out)
{
    static const int32_t delays[ECHOES] = {1613, 2203, 2963, 3877};
    int32_t now = (int32_t)(m->frame % LONGEST_ECHO);
    float half_sum = 0;
    for (int32_t i = 0; i < ECHOES; i++) {
        float heard = m->echoes[i][(now + LONGEST_ECHO - delays[i]) % LONGEST_ECHO];
        m->dulled[i] = flushed(m->dulled[i] + (heard - m->dulled[i]) * 0.35F);
        half_sum += m->dulled[i] / 2;
        out[i % 2] += m->dulled[i];
    }
    for (int32_t i = 0; i < ECHOES; i++) {
        m->echoes[i][now] = input + (m->dulled[(i + 1) % ECHOES] - half_sum) * 0.78F;
    }
}

static void write_frame(mixer *m, stereo dry, float wet, int16_t *out)
{
    for (int32_t side = 0; side < 2; side++) {
        m->remainder[side] = flushed(m->remainder[side] * (1 - VOLUME_GLIDE));
        dry[side] += m->remainder[side];
        m->last[side] = dry[side];
    }
    reverberate(m, wet, dry);
    float peak = fmaxf(fabsf(dry[0]), fabsf(dry[1]));
    m->limit += (1 - m->limit) * LIMITER_RECOVERY;
    if (peak * m->limit > CEILING) {
        m->limit = CEILING / peak;
    }
    out[0] = (int16_t)(dry[0] * m->limit * INT16_MAX);
    out[1] = (int16_t)(dry[1] * m->limit * INT16_MAX);
    m->frame++;
}

void mixer_render(mixer *m, int16_t *out, int32_t frames)
{
    SDL_LockMutex(m->lock);
    for (int32_t done = 0; done < frames; done += BLOCK) {
        int32_t count = SDL_min(BLOCK, frames - done);
        stereo dry[BLOCK] = {{0}};
        float wet[BLOCK] = {0};
        for (sound_channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            add_bus(m, channel, dry, wet, count);
        }
        for (int32_t i = 0; i < count; i++, out += 2) {
            write_frame(m, dry[i], wet[i], out);
        }
    }
    SDL_UnlockMutex(m->lock);
}
