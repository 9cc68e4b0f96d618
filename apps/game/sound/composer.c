// A piece is four verses over the tune's chords: the backing alone, a melody, a second melody and
// the first again. A melody repeats a rhythm, meets the chord on the beat and moves by small steps.
#include "sound/composer.h"

enum {
    VERSES = 4,
    HIGHEST_DEGREE = 9,
};

typedef struct composer {
    const sound_tune *tune;
    music_piece *piece;
    int32_t steps; // half beats in a bar
    float step_seconds;
    chance touch, melody;
    uint32_t rhythms[2]; // for even and odd bars; a bit for each step that has a note
    int32_t degree;      // the melody's latest note, counted along the scale from 0
} composer;

static void add_note(composer *c, const char *instrument, int32_t degree, int32_t octave,
                     float gain, float pan)
{
    if (!instrument) {
        return;
    }
    const number_list *scale = &c->tune->scale;
    int32_t octaves = octave + degree / scale->count;
    c->piece->notes[c->piece->count++] = (music_note){
        .instrument = instrument,
        .time = c->piece->seconds,
        .semitones = c->tune->key + scale->at[degree % scale->count] + (float)(12 * octaves),
        .gain = gain * chance_within(&c->touch, (span){0.8F, 1}),
        .pan = pan,
    };
}

static bool is_in_chord(const composer *c, int32_t degree, int32_t root)
{
    int32_t count = c->tune->scale.count;
    int32_t above = (degree % count + count - root % count) % count;
    return above == 0 || above == 2 || above == 4;
}

static void move_melody(composer *c, int32_t root, bool meets_chord)
{
    // It leans back towards the middle of its range.
    float rising = 0.9F - 0.8F * (float)c->degree / HIGHEST_DEGREE;
    int32_t way = chance_unit(&c->melody) < rising ? 1 : -1;
    for (int32_t tries = 0; tries < HIGHEST_DEGREE; tries++) {
        if (c->degree + way < 0 || c->degree + way > HIGHEST_DEGREE) {
            way = -way;
        }
        c->degree += way;
        if (!meets_chord || is_in_chord(c, c->degree, root)) {
            return;
        }
    }
}

static void start_melody(composer *c, chance seed)
{
    c->melody = seed;
    c->degree = 2 + chance_below(&c->melody, 4);
    for (int32_t bar = 0; bar < 2; bar++) {
        c->rhythms[bar] = 1;
        for (int32_t step = 2; step < c->steps; step++) {
            float likelihood = (step % 2 ? 0.25F : 0.75F) * (bar ? 0.7F : 1);
            c->rhythms[bar] |= (uint32_t)(chance_unit(&c->melody) < likelihood) << step;
        }
    }
}

static void write_bar(composer *c, int32_t bar, bool has_melody)
{
    static const int32_t broken_chord[] = {0, 4, 7, 9, 7, 4, 7, 4};
    int32_t root = (int32_t)c->tune->chords.at[bar] - 1;
    // Every fourth bar is one long note: a breath.
    uint32_t rhythm = bar % 4 == 3 ? 1 : c->rhythms[bar % 2];
    // High chords are played an octave down, to stay under the melody.
    int32_t octave = root > 3 ? -2 : -1;
    add_note(c, c->tune->bass, root, -2, 1, 0);
    for (int32_t step = 0; step < c->steps; step++) {
        if (step < c->steps - 1) {
            add_note(c, c->tune->backing, root + broken_chord[step], octave, step ? 0.45F : 0.6F,
                     -0.3F);
        }
        if (has_melody && rhythm >> step & 1U) {
            bool is_long = !(rhythm >> (step + 1) & 3U);
            move_melody(c, root, step == 0 || is_long);
            add_note(c, c->tune->lead, c->degree, 0, step ? 0.8F : 1, 0.25F);
        }
        c->piece->seconds += c->step_seconds;
    }
}

void composer_write(const sound_tune *tune, chance seed, music_piece *out)
{
    composer c = {.tune = tune, .piece = out, .touch = ~seed};
    c.steps = 2 * (int32_t)tune->beats;
    c.step_seconds = 30 / tune->tempo;
    out->count = 0;
    out->seconds = 0;
    for (int32_t verse = 0; verse < VERSES; verse++) {
        start_melody(&c, seed + (chance)(verse % 2));
        int32_t bars = verse > 0 ? tune->chords.count : (tune->chords.count + 1) / 2;
        for (int32_t bar = 0; bar < bars; bar++) {
            write_bar(&c, bar, verse > 0);
        }
    }
    add_note(&c, tune->bass, 0, -2, 1, 0);
    add_note(&c, tune->backing, 0, -1, 0.6F, -0.3F);
    add_note(&c, tune->backing, 4, -1, 0.45F, -0.3F);
    add_note(&c, tune->lead, 0, c.degree > 3, 0.9F, 0.25F);
    out->seconds += (float)c.steps * c.step_seconds;
}
