// Reads indexes: the static files that say which mods can be had, and where.
#ifndef THORP_MODS_CATALOGUE_H
#define THORP_MODS_CATALOGUE_H

#include "mods/release.h"

// The releases in the index at a URL or path, or in the index.json of such a folder.
list catalogue_read(job *j, const char *index);
// The list in an index's JSON. It fails for what is no index, or one of a newer format.
const thorp_json *catalogue_entries(job *j, const thorp_json *root, const char *shown);
// Those of the def's indexes. A name comes from the first that lists it, so that a later index
// cannot slip in a higher version of another's mod.
list catalogue_read_all(job *j);
bool catalogue_is_given(const job *j);
// The newest release of that name, or NULL.
const release *catalogue_newest(const list *releases, const char *name);

#endif
