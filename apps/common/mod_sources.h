// Where the user's mods are and where more come from, as the environment has it.
#ifndef THORP_COMMON_MOD_SOURCES_H
#define THORP_COMMON_MOD_SOURCES_H

#include "thorp/mods.h"

// `def` points into the rest, so it must stay where it is.
typedef struct mod_sources {
    thorp_mods_def def;
    const char *indexes[2];
    thorp_bytes folder, stock, key;
} mod_sources;

// def.folder is NULL for a user who has no home. `program` is argv[0].
void mod_sources_read(mod_sources *s, const char *program);
void mod_sources_free(mod_sources *s);

#endif
