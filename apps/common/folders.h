// Paths that users give, and what they lead to.
#ifndef THORP_COMMON_FOLDERS_H
#define THORP_COMMON_FOLDERS_H

#include "thorp/base.h"

bool is_folder(const char *path);
bool is_separator(char c);
// The last part of a path.
const char *file_name(const char *path);
// Also for names that are no path, as those of diagnostics may be. False if either is NULL.
bool same_file(const char *a, const char *b);
// Where a mod is that a scenario names, as a string to free. It starts from the scenario's folder.
char *scenario_mod_path(const char *scenario_path, const char *written);
// By their first bytes, to name a file that was given in the wrong place.
bool looks_like_save(thorp_bytes file);
bool looks_like_recording(thorp_bytes file);

#endif
