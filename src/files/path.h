// Paths and failures, as the files of this library share them.
#ifndef THORP_FILES_PATH_H
#define THORP_FILES_PATH_H

#include "thorp/files.h"

// Fills `error` with "cannot VERB "PATH": REASON" and returns its code.
thorp_result path_refuse(thorp_error *error, const char *verb, const char *path,
                         const char *reason);
// The same for an errno value.
thorp_result path_fail(thorp_error *error, const char *verb, const char *path, int number);
// For a public call that was given NULL where it needs something.
thorp_result path_lacks_argument(thorp_error *error, const char *call);

// These two return a string to free, or NULL when memory ran out.
char *path_join(const char *folder, const char *name);
char *path_folder(const char *path);
// What follows the last slash.
const char *path_name(const char *path);

bool path_is_folder(const char *path);

#endif
