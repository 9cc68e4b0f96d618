// Takes a mod out of an archive or a folder, into a new folder from which it can be moved.
#ifndef THORP_MODS_UNPACK_H
#define THORP_MODS_UNPACK_H

#include "mods/release.h"

#include <locale.h>

// These give NULL on failure. `shown` names the archive, and a mod that has no name of its own.
release *unpack_archive(job *j, const char *archive, const char *shown, const char *into);
release *unpack_folder(job *j, const char *folder, const char *into);

// The length of the name without an archive's ending; the whole length if it has none.
size_t unpack_stem_length(const char *name);
// A folder's own name, however the path to it is spelt.
const char *unpack_folder_name(job *j, const char *folder);

// libarchive gives and takes names in the thread's locale, and drops those that do not fit it.
// This makes that UTF-8, and returns what to give uselocale afterwards.
locale_t unpack_use_utf8(job *j);

#endif
