// One version of a mod, as its manifest or an index describes it.
#ifndef THORP_MODS_RELEASE_H
#define THORP_MODS_RELEASE_H

#include "mods/job.h"

typedef struct release {
    const char *name;
    const char *version, *description;     // or NULL
    const thorp_json *depends, *conflicts; // or NULL
    const char *source; // the index or the nxm:// link to ask for updates, or NULL

    // From an index.
    const char *url, *sha256;
    int64_t size;

    const char *staged; // its files, once they are unpacked

    // What is there already.
    bool is_present, is_stock;
    const char *folder;         // its name in the mods folder
    const thorp_json *recorded; // the hashes of its files as they were installed, or NULL
    const char *problem;        // why its manifest cannot be read, or NULL
} release;

bool version_is_valid(const char *version);
// Like strcmp. NULL counts as "0", and missing numbers as 0.
int version_compare(const char *a, const char *b);

// Reads a manifest, or an entry of an index. `manifest` may be NULL. NULL on failure.
release *release_read(job *j, const thorp_json *manifest, const char *default_name);
// The path of a folder's manifest, or NULL.
const char *release_manifest(job *j, const char *folder);
// Reads a folder that is to be installed or published, with the engine's checks of its manifest.
release *release_inspect(job *j, const char *folder, const char *default_name, const char *shown);
// Fails unless the name can be a folder's on any system.
bool release_check_name(job *j, const char *name, const char *shown);

release *release_find(const list *releases, const char *name);
// The least version of `name` that it needs, or NULL.
const char *release_needs(const release *r, const char *name);
bool release_conflict(const release *a, const release *b);
// As in "gems 1.2".
const char *release_title(job *j, const release *r);
// What the manifest says, as members of a JSON object.
const char *release_members(job *j, const release *r);

#endif
