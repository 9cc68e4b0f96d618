// Chooses a version of each mod so that all dependencies are met and nothing conflicts.
#ifndef THORP_MODS_RESOLVE_H
#define THORP_MODS_RESOLVE_H

#include "mods/release.h"

typedef struct wish {
    const char *name;
    const char *version; // exactly this one, or NULL for the newest that works
    release *only;       // this very release, or NULL
    bool afresh;         // an index's copy goes before an installed one of the same version
} wish;

// Gives the releases for the wishes and for what they depend on. A dependency that is installed
// stays as it is if it can, and nothing goes to an earlier version unless a wish names that.
// If there is no way, it returns why, and the job has not failed.
const char *resolve(job *j, const list *wishes, const list *installed, const list *available,
                    list *chosen);

// Adds `r` to `ordered`, unless it is there, after those of `among` that it depends on.
// Returns a sentence on the first dependency that is missing, too old or in a cycle, or NULL.
const char *resolve_order(job *j, const release *r, const list *among, list *ordered);

#endif
