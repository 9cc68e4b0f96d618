// The command line of thorp-game.
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include "common/support.h"
#include "setup/content.h"

// What was not given is NULL or 0.
typedef struct options {
    const char *program, *scenario, *seed, *load, *replay, *join, *screenshot;
    const char *link; // to a mod on Nexus Mods
    const char *mods[CONTENT_MOST_MODS];
    int mod_count;
    int frames, width, height;
    int32_t threads;
    bool answered; // the help or the version has been printed, and there is nothing to play
} options;

// Returns an exit status, after a complaint unless it is STATUS_OK.
int options_read(options *o, int count, char **words);

#endif
