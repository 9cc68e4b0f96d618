// One sound as a mod describes it: what it is made of and when it is heard. See
// docs/presentation.md.
#ifndef GAME_SOUND_RECIPE_H
#define GAME_SOUND_RECIPE_H

#include "sound/chance.h"
#include "thorp/json.h"
#include "thorp/rules.h"

enum {
    RECIPE_MOST_LAYERS = 12,
    RECIPE_MOST_NUMBERS = 16,
    RECIPE_MOST_TAKES = 8,
};

typedef enum sound_channel {
    CHANNEL_EFFECTS,
    CHANNEL_AMBIENT,
    CHANNEL_MUSIC,
    CHANNEL_COUNT,
} sound_channel;

typedef struct number_list {
    float at[RECIPE_MOST_NUMBERS];
    int32_t count;
} number_list;

// A tone or a band of noise, sounded `count` times. Each time draws anew from every span.
typedef struct sound_layer {
    span tone, noise; // in hertz; one of them is 0
    float narrow;     // the Q of the noise's filter
    number_list glide, partials, strengths;
    span level, at, length, gap;
    float attack, decay, release;
    float count;
    float wobble, vibrato, tremolo;
} sound_layer;

typedef struct sound_tune {
    const char *lead, *backing, *bass; // names of sounds; NULL for none
    float tempo, beats, key;
    number_list scale, chords;
} sound_tune;

// The pointers lead into the JSON that it was read from. A list of names is NULL if absent.
typedef struct recipe {
    sound_channel channel;
    float volume, seconds, takes, detune;
    bool loop, everywhere;
    span every;
    const thorp_json *when;
    const thorp_json *events, *named, *details;
    const thorp_json *animations, *professions, *kinds, *buildings, *terrain;
    const char *status;
    const thorp_json *description;
    sound_tune tune; // it has chords if the sound is a tune
    sound_layer layers[RECIPE_MOST_LAYERS];
    int32_t layer_count;
} recipe;

// A NULL `description` gives the defaults. On failure the error names the place and the cause.
bool recipe_read(const thorp_json *description, recipe *out, thorp_error *error);
// Whether `name`, which may be NULL, is in a list of names. An absent list allows everything.
bool recipe_allows(const thorp_json *names, const char *name);
// Whether `rules` define all the content that it names. If not, the error gives the first stranger.
bool recipe_check_names(const recipe *r, const thorp_rules *rules, thorp_error *error);
// A member of `when` that is a pair of numbers.
span recipe_bounds(const thorp_json *pair);

#endif
