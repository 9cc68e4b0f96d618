// Where writing to a path really goes.
#ifndef THORP_FILES_TARGET_H
#define THORP_FILES_TARGET_H

#include "system.h"

typedef struct target {
    char *path; // with its links followed
    char *folder;
    int descriptor; // the open one that it stands for, as /dev/stdout does, or -1
    bool exists;
    node node;
} target;

// Returns 0 or a failure. Free it whatever the result.
int target_find(target *t, const char *path);
void target_free(target *t);
// Whether it must be written in place: a rename would destroy a pipe, a device or a redirection.
bool target_is_stream(const target *t);

#endif
