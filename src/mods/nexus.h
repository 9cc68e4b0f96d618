// Nexus Mods, through version 1 of its API.
#ifndef THORP_MODS_NEXUS_H
#define THORP_MODS_NEXUS_H

#include "mods/change.h"

bool nexus_is_link(const char *text);
// Downloads and unpacks the file of an nxm:// link. NULL on failure.
release *nexus_fetch(change *c, const char *link);
// A link to the file that has taken this one's place, or NULL if none has.
const char *nexus_successor(job *j, const char *link);
// Only a premium account can download without a link from the site.
bool nexus_is_premium(job *j);

#endif
