// Files that are given in the wrong place, or named so that they would be passed over.
#ifndef THORP_CLI_MIX_UPS_H
#define THORP_CLI_MIX_UPS_H

#include "support/findings.h"

// These two complain, and name the command that takes the file. They return an exit status.
int refuse_save(const char *path, thorp_bytes file, const char *wanted);
int refuse_recording(const char *path, thorp_bytes file, const char *wanted);

// Warns of a mod folder's JSON files with another ending, and of a folder with no JSON at all.
void note_unread_files(const char *mod, findings *found);
// Whether it is a mod's folder with a file hooks/*.wasm or hooks/*.lua.
bool has_plugin(const char *mod);

#endif
