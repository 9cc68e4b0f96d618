// Making a town: from the choices that the content offers, or from a scenario.
#ifndef GAME_FOUNDING_H
#define GAME_FOUNDING_H

#include "play/saves.h"

// The lists of the content's "interface" from which a player picks one each.
typedef enum founding_list {
    FOUNDING_SIZES,
    FOUNDING_DIFFICULTIES,
    FOUNDING_SCENARIOS, // in place of both of those
    FOUNDING_LISTS,
} founding_list;

typedef struct founding {
    char name[TOWN_NAME_SIZE];
    char seed[TOWN_NAME_SIZE]; // a number, or any text
    int picks[FOUNDING_LISTS];
    bool is_scenario; // which of them count
} founding;

const thorp_json *founding_choices(const thorp_rules *rules, founding_list list);
// Picks the usual choices.
void founding_reset(founding *f, const thorp_rules *rules);
// Sets a seed at random, and a name to go with it.
void founding_roll(founding *f, const thorp_rules *rules);
uint64_t founding_seed(const char *text);

thorp_result founding_make_world(const founding *f, const thorp_rules *rules, thorp_world **out,
                                 thorp_error *error);
play *founding_play(const founding *f, const content *c, thorp_error *error);

// A scenario's file. Zero it to start.
typedef struct scenario {
    const char *path;
    thorp_bytes bytes;
    thorp_json *root;
} scenario;

// Also adds its mods to `c`.
thorp_result scenario_read(scenario *s, const char *path, content *c, thorp_error *error);
// `seed` may be NULL for the scenario's own.
play *scenario_play(const scenario *s, const char *seed, const content *c, thorp_error *error);
void scenario_free(scenario *s);

#endif
