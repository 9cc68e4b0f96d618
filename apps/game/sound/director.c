// Loops, repeated sounds and events. Each sound has its own pace, so a city is no louder than a
// village and the fastest speed no busier than the slowest.
#include "sound/director.h"

#include "sound/hearing.h"
#include "sound/music.h"

#include <math.h>
#include <stdlib.h>

// In seconds.
#define SURVEY_EVERY 0.25
#define SHORTEST_GAP 0.05
#define FAR_EVENT_GAIN 0.55F

enum {
    MOST_AT_ONCE = 3, // sources beyond these do not quicken a sound
};

typedef struct pacing {
    presence heard;
    placing event; // the loudest that waits to be played
    double next;   // not before this
    bool was_heard;
} pacing;

struct director {
    sound_bank *bank;
    mixer *mixer;
    chance dice;
    double now, next_survey;
    sound_view view;
    pacing pacings[BANK_MOST_SOUNDS];
    hearing hearing;
    music_player music;
};

director *director_create(sound_bank *b, mixer *m, chance seed)
{
    director *d = calloc(1, sizeof *d);
    if (d) {
        d->bank = b;
        d->mixer = m;
        d->dice = seed;
    }
    return d;
}

void director_destroy(director *d)
{
    free(d);
}

static mixer_cue cue_for(const bank_sound *s, int32_t take, placing place)
{
    return (mixer_cue){.clip = &s->takes[take],
                       .channel = s->recipe.channel,
                       .gain = place.gain * s->recipe.volume / 100,
                       .pan = place.pan};
}

static void play(director *d, const bank_sound *s, placing place)
{
    mixer_cue cue = cue_for(s, chance_below(&d->dice, s->take_count), place);
    cue.semitones = chance_within(&d->dice, (span){-s->recipe.detune, s->recipe.detune});
    mixer_play(d->mixer, cue);
}

void director_play(director *d, const char *name)
{
    const bank_sound *s = bank_playable(d->bank, name);
    if (s) {
        play(d, s, (placing){1, 0});
    }
}

static void note_event(const director *d, const recipe *r, const thorp_event *event, pacing *p)
{
    if (!recipe_allows(r->events, event->type) || !recipe_allows(r->named, event->name) ||
        !recipe_allows(r->details, event->detail)) {
        return;
    }
    // An event about nothing in particular has no place.
    placing place = event->subject ? hearing_place(&d->view, event->at) : (placing){1, 0};
    if (r->everywhere && place.gain < FAR_EVENT_GAIN) {
        place = (placing){FAR_EVENT_GAIN, place.pan / 2};
    }
    if (place.gain > p->event.gain) {
        p->event = place;
    }
}

void director_note_events(director *d, const thorp_world *world)
{
    thorp_event event;
    for (int32_t e = 0; thorp_world_event(world, e, &event, sizeof event); e++) {
        for (int32_t i = 0; i < d->bank->ready; i++) {
            const recipe *r = &d->bank->sounds[i]->recipe;
            if (r->events && d->now >= d->pacings[i].next) {
                note_event(d, r, &event, &d->pacings[i]);
            }
        }
    }
}

static presence presence_of(director *d, const recipe *r, const thorp_world *world)
{
    if (!world || !hearing_suits(r, world) || (d->view.paused && r->channel == CHANNEL_EFFECTS)) {
        return (presence){0};
    }
    if (hearing_needs_source(r)) {
        return hearing_presence(&d->hearing, r, &d->dice);
    }
    placing anywhere = {chance_within(&d->dice, (span){0.4F, 1}),
                        chance_within(&d->dice, (span){-0.8F, 0.8F})};
    return (presence){.sources = 1, .all = {1, 0}, .one = anywhere};
}

static bool is_scenery(const bank_sound *s)
{
    const recipe *r = &s->recipe;
    return s->take_count > 0 && r->channel != CHANNEL_MUSIC && !r->events &&
           (r->loop || r->every.low > 0);
}

static void survey(director *d, const thorp_world *world)
{
    if (world) {
        hearing_survey(&d->hearing, world, &d->view);
    }
    for (int32_t i = 0; i < d->bank->ready; i++) {
        const bank_sound *s = d->bank->sounds[i];
        if (!is_scenery(s)) {
            continue;
        }
        d->pacings[i].heard = presence_of(d, &s->recipe, world);
        if (s->recipe.loop) {
            mixer_hold(d->mixer, cue_for(s, 0, d->pacings[i].heard.all));
        }
    }
}

static void repeat(director *d, const bank_sound *s, pacing *p)
{
    if (d->now < p->next) {
        return;
    }
    bool is_heard = p->heard.sources > 0;
    if (is_heard) {
        float gap = chance_within(&d->dice, s->recipe.every) /
                    sqrtf((float)SDL_min(p->heard.sources, MOST_AT_ONCE));
        // A first wait, so that not all the night's sounds come at dusk.
        if (p->was_heard) {
            play(d, s, p->heard.one);
        } else {
            gap *= chance_unit(&d->dice) / 2;
        }
        p->next = d->now + (double)gap;
    }
    p->was_heard = is_heard;
}

static void play_event(director *d, const bank_sound *s, pacing *p, const thorp_world *world)
{
    if (s->take_count > 0 && world && hearing_suits(&s->recipe, world)) {
        play(d, s, p->event);
        p->next = d->now + fmax(SHORTEST_GAP, (double)chance_within(&d->dice, s->recipe.every));
    }
    p->event = (placing){0};
}

void director_update(director *d, const thorp_world *world, const sound_view *view)
{
    bool is_all_made = bank_collect(d->bank);
    d->now = mixer_clock(d->mixer);
    if (view) {
        d->view = *view;
    } else {
        world = NULL;
    }
    if (d->now >= d->next_survey) {
        d->next_survey = d->now + SURVEY_EVERY;
        survey(d, world);
    }
    for (int32_t i = 0; i < d->bank->ready; i++) {
        const bank_sound *s = d->bank->sounds[i];
        if (d->pacings[i].event.gain > 0) {
            play_event(d, s, &d->pacings[i], world);
        } else if (is_scenery(s) && !s->recipe.loop) {
            repeat(d, s, &d->pacings[i]);
        }
    }
    if (is_all_made) {
        music_update(&d->music, d->bank, d->mixer, world, &d->dice);
    }
}
