// Folders of files: listing, making, hashing and deleting them. Links are never followed.
#ifndef THORP_MODS_TREE_H
#define THORP_MODS_TREE_H

#include "mods/job.h"

enum {
    TREE_DEEPEST = 32,
    TREE_BLOCK = 1 << 15, // bytes that are read at a time
};

bool tree_has(const char *path);
bool tree_is_folder(const char *path); // or a link to one
// What a system leaves in folders by itself, such as __MACOSX.
bool tree_is_litter(const char *name);
// That, hidden files and editors' backups: none is part of a mod.
bool tree_is_left_out(const char *name);

// The names in a folder, in byte order. None if it is missing.
list tree_names(job *j, const char *folder);
// The paths, from `folder`, of all below it that is no folder, without the names that `skips`.
list tree_files(job *j, const char *folder, bool (*skips)(const char *name));
// The files of a mod's own folder. A link among them is a failure.
list tree_mod_files(job *j, const char *folder);

bool tree_make(job *j, const char *folder); // and those above it
bool tree_put(job *j, const char *path, const char *text);
bool tree_move(job *j, const char *from, const char *to);
// It works after a failure too, and reports none.
void tree_delete(const char *path);

int64_t tree_size(job *j, const char *path);
// In lower-case hexadecimal.
const char *tree_sha256(job *j, const char *path);

#endif
