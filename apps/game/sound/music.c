// Chooses a piece that suits the town, and hands its notes to the mixer a little ahead of time.
#include "sound/music.h"

#include "sound/hearing.h"

// In seconds: longer than a slow frame, so that the beat stays even.
#define LOOK_AHEAD 0.6

static bool is_piece(const bank_sound *s)
{
    const recipe *r = &s->recipe;
    return r->channel == CHANNEL_MUSIC && (s->take_count > 0 || r->tune.chords.count > 0);
}

// Any that suits, and the last one again only if there is no other.
static const bank_sound *choose(const music_player *p, const sound_bank *b,
                                const thorp_world *world, chance *dice)
{
    const bank_sound *chosen = NULL;
    int32_t others = 0;
    for (int32_t i = 0; i < b->ready; i++) {
        const bank_sound *s = b->sounds[i];
        if (is_piece(s) && hearing_suits(&s->recipe, world) &&
            (s == p->playing ? !chosen : chance_below(dice, ++others) == 0)) {
            chosen = s;
        }
    }
    return chosen;
}

static void begin(music_player *p, const bank_sound *s, double now, chance *dice)
{
    p->playing = s;
    p->began = now + LOOK_AHEAD;
    p->next_note = 0;
    if (s->take_count > 0) {
        p->piece.notes[0] = (music_note){.instrument = s->name, .gain = 1};
        p->piece.count = 1;
        p->piece.seconds = (float)s->takes[0].frames / SOUND_RATE;
    } else {
        composer_write(&s->recipe.tune, (chance)chance_below(dice, 1 << 24), &p->piece);
    }
    p->next_piece = p->began + (double)(p->piece.seconds + chance_within(dice, s->recipe.every));
}

static void play_note(const music_player *p, const music_note *note, const sound_bank *b, mixer *m)
{
    const bank_sound *instrument = bank_playable(b, note->instrument);
    if (!instrument) {
        return;
    }
    float share = instrument == p->playing ? 1 : instrument->recipe.volume / 100;
    mixer_play(m, (mixer_cue){.clip = &instrument->takes[0],
                              .channel = CHANNEL_MUSIC,
                              .gain = note->gain * share * p->playing->recipe.volume / 100,
                              .pan = note->pan,
                              .semitones = note->semitones,
                              .at = p->began + (double)note->time});
}

void music_update(music_player *p, const sound_bank *b, mixer *m, const thorp_world *world,
                  chance *dice)
{
    double now = mixer_clock(m);
    const bank_sound *next = now >= p->next_piece ? choose(p, b, world, dice) : NULL;
    if (next) {
        begin(p, next, now, dice);
    }
    for (; p->next_note < p->piece.count; p->next_note++) {
        const music_note *note = &p->piece.notes[p->next_note];
        double wait = p->began + (double)note->time - now;
        if (wait > LOOK_AHEAD) {
            return;
        }
        // After a stall, the notes that were missed would all sound at once.
        if (wait >= 0 || p->piece.count == 1) {
            play_note(p, note, b, m);
        }
    }
}
