// Adds up a recipe's grains: each is one sounding of a layer. In a loop, what runs past the end
// comes in again at the start, so there is no seam.
#include "sound/synth.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265F
#define PEAK 30000.0F
#define HIGHEST_HERTZ 16000.0F

enum {
    BLOCK = 16, // frames between two looks at a grain's pitch and loudness
    END_FADE = SOUND_RATE / 50,
};

typedef struct canvas {
    float *samples;
    int32_t frames;
    bool loop;
    chance dice;
} canvas;

// One partial of one sounding.
typedef struct grain {
    const sound_layer *layer;
    float hertz, level, length, decay;
    int32_t start;
    float state[2]; // a tone's point on the circle, or the noise filter's memory
    float smoothed;
} grain;

// A quarter of a sine, so that two steady noises cross over at even loudness.
static float ramp(float share)
{
    return share >= 1 ? 1 : sinf(fmaxf(share, 0) * PI / 2);
}

static float loudness_at(const grain *g, float time)
{
    const sound_layer *layer = g->layer;
    float level = g->level * ramp(time / layer->attack) * ramp((g->length - time) / layer->release);
    if (g->decay > 0) {
        level *= expf(-time / g->decay);
    }
    return level * (1 - layer->tremolo * (1 + cosf(2 * PI * layer->wobble * time)) / 2);
}

// In radians a frame.
static float pitch_at(const grain *g, float time)
{
    const number_list *glide = &g->layer->glide;
    float place = fminf(time / g->length, 1) * (float)(glide->count - 1);
    int32_t from = (int32_t)place;
    int32_t to = from + 1 < glide->count ? from + 1 : from;
    float factor = glide->at[from] + (glide->at[to] - glide->at[from]) * (place - (float)from);
    factor *= 1 + g->layer->vibrato * sinf(2 * PI * g->layer->wobble * time);
    return 2 * PI * fminf(g->hertz * factor, HIGHEST_HERTZ) / SOUND_RATE;
}

static void fill_with_tone(grain *g, float pitch, float *block)
{
    float along = cosf(pitch);
    float across = sinf(pitch);
    for (int32_t i = 0; i < BLOCK; i++) {
        block[i] = g->state[1];
        g->state[1] = g->state[0] * across + block[i] * along;
        g->state[0] = g->state[0] * along - block[i] * across;
    }
}

// A band-pass filter and then a gentle low-pass, which takes off the hiss.
static void fill_with_noise(grain *g, float pitch, chance *dice, float *block)
{
    float tuning = tanf(pitch / 2);
    float scale = 1 / (1 + tuning * (tuning + 1 / g->layer->narrow));
    float smoothing = 1 - expf(-2 * pitch);
    // Keeps a band about as loud as a tone, whatever its pitch and width.
    float gain = 1.7F / sqrtf(pitch * g->layer->narrow);
    for (int32_t i = 0; i < BLOCK; i++) {
        float band = (g->state[0] + tuning * (2 * chance_unit(dice) - 1 - g->state[1])) * scale;
        g->state[0] = 2 * band - g->state[0];
        g->state[1] += 2 * tuning * band;
        g->smoothed += smoothing * (band * gain - g->smoothed);
        block[i] = g->smoothed;
    }
}

static void add_grain(canvas *c, grain *g)
{
    int32_t place = c->loop ? g->start % c->frames : g->start;
    float level = 0;
    for (int32_t done = 0; (float)done < g->length * SOUND_RATE; done += BLOCK) {
        float time = (float)(done + BLOCK) / SOUND_RATE;
        float block[BLOCK];
        if (g->layer->tone.low > 0) {
            fill_with_tone(g, pitch_at(g, time), block);
        } else {
            fill_with_noise(g, pitch_at(g, time), &c->dice, block);
        }
        float step = (loudness_at(g, time) - level) / BLOCK;
        for (int32_t i = 0; i < BLOCK; i++) {
            if (place >= c->frames && !c->loop) {
                return;
            }
            place = place < c->frames ? place : 0;
            c->samples[place++] += block[i] * level;
            level += step;
        }
    }
}

static void add_sounding(canvas *c, const sound_layer *layer, float start)
{
    bool is_tone = layer->tone.low > 0;
    float hertz = chance_within(&c->dice, is_tone ? layer->tone : layer->noise);
    float level = chance_within(&c->dice, layer->level);
    float length = chance_within(&c->dice, layer->length);
    for (int32_t i = 0; i < layer->partials.count; i++) {
        float ratio = layer->partials.at[i];
        grain g = {
            .layer = layer,
            .hertz = hertz * ratio,
            .level = level * (i < layer->strengths.count ? layer->strengths.at[i] : 1 / ratio),
            .length = length,
            .decay = layer->decay / sqrtf(ratio), // high partials die first, as in all that rings
            .start = (int32_t)(start * SOUND_RATE),
            .state = {is_tone ? 1 : 0, 0},
        };
        if (g.hertz < HIGHEST_HERTZ) {
            add_grain(c, &g);
        }
    }
}

static void add_layer(canvas *c, const sound_layer *layer)
{
    float start = 0;
    for (int32_t i = 0; i < (int32_t)layer->count; i++) {
        bool follows = i > 0 && layer->gap.low > 0;
        start = follows ? start + chance_within(&c->dice, layer->gap)
                        : chance_within(&c->dice, layer->at);
        if (start * SOUND_RATE < (float)c->frames) {
            add_sounding(c, layer, start);
        }
    }
}

static void finish(const canvas *c, int16_t *samples)
{
    float peak = 1e-6F;
    for (int32_t i = 0; i < c->frames; i++) {
        int32_t left = c->frames - 1 - i;
        if (!c->loop && left < END_FADE) {
            c->samples[i] *= (float)left / END_FADE;
        }
        peak = fmaxf(peak, fabsf(c->samples[i]));
    }
    for (int32_t i = 0; i < c->frames; i++) {
        samples[i] = (int16_t)(c->samples[i] * PEAK / peak);
    }
}

sound_clip synth_make(const recipe *r, chance seed)
{
    canvas c = {.frames = (int32_t)(r->seconds * SOUND_RATE), .loop = r->loop, .dice = seed};
    c.samples = calloc((size_t)c.frames, sizeof *c.samples);
    int16_t *samples = c.samples ? malloc((size_t)c.frames * sizeof *samples) : NULL;
    if (samples) {
        for (int32_t i = 0; i < r->layer_count; i++) {
            add_layer(&c, &r->layers[i]);
        }
        finish(&c, samples);
    }
    free(c.samples);
    return (sound_clip){samples, samples ? c.frames : 0, 1};
}
