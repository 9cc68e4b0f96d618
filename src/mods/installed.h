// The mods that are in the folder, and the receipts by which the player's edits are known.
#ifndef THORP_MODS_INSTALLED_H
#define THORP_MODS_INSTALLED_H

#include "mods/release.h"

// The stock mod comes first, if the def names it. A mod that cannot be read has a `problem`.
list installed_read(job *j);
// By its folder, or else its name. NULL, with a failure, if the player has none such.
release *installed_find(job *j, const list *installed, const char *name);

void installed_write_receipt(job *j, const release *staged);
// The paths that were changed, added or deleted since the mod was installed.
list installed_edits(job *j, const release *r);
// Why replacing it would lose something of the player's, or NULL.
const char *installed_why_precious(job *j, const release *r);

#endif
