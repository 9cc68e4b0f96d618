// Finds the mod among the files that came with it.
#ifndef THORP_MODS_LAYOUT_H
#define THORP_MODS_LAYOUT_H

#include "mods/job.h"

// The folder of the uppermost manifest among `folder`'s files, ending in a slash or empty; NULL if
// there is none. It fails if they hold more than that mod.
const char *layout_manifest_folder(job *j, const char *folder, const list *files,
                                   const char *shown);
// The folder of a mod without a manifest, or "". `stem` is the name of its archive.
const char *layout_wrapping_folder(job *j, const char *folder, const char *stem);

#endif
