// The command line of thorp-game.
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include "setup/content.h"

enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,    // a digest differed
    STATUS_BAD_INPUT = 2, // or anything else that stops it, such as a failed write
};

// What was not given is NULL or 0.
typedef struct options {
    const char *program, *scenario, *seed, *load, *replay, *join, *screenshot;
    const char *mods[CONTENT_MOST_MODS];
    int mod_count;
    int frames, width, height;
    const char *answer; // to print instead of playing: the help or the version
} options;

thorp_result options_read(options *o, int count, char **arguments, thorp_error *error);

#endif
