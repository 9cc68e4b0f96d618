// Paths and failures, as the files of this library share them.
#ifndef THORP_FILES_PATH_H
#define THORP_FILES_PATH_H

#include "system.h"
#include "thorp/files.h"

// Fills `error` with "cannot VERB "PATH": REASON" and returns its code.
thorp_result path_refuse(thorp_error *error, const char *verb, const char *path,
                         const char *reason);
// The same for a failure of system.h.
thorp_result path_fail(thorp_error *error, const char *verb, const char *path, int number);
// For a public call that was given NULL where it needs something.
thorp_result path_lacks_argument(thorp_error *error, const char *call);

// These two return a string to free, or NULL when memory ran out.
char *path_join(const char *folder, const char *name);
char *path_folder(const char *path);
// What follows the last separator.
const char *path_name(const char *path);

// The length of a start such as "/", "C:\" or "//server/share/", which no one can make.
size_t path_root_length(const char *path);
bool path_is_separator(char c);

bool path_is_folder(const char *path);
bool path_same_folder(const char *a, const char *b);
// Reads up to `*size` bytes, and sets that to how many there were. Returns 0 or a failure.
int path_read_start(const char *path, void *start, size_t *size);

#endif
