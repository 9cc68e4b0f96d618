// What this library asks of the operating system; posix/ and windows/ each answer it. Paths are
// UTF-8 on both. A function that returns int gives 0 or a failure: an errno value, or one of the
// system's own that only system_describe understands. One that returns text gives a string to free,
// or NULL.
#ifndef THORP_FILES_SYSTEM_H
#define THORP_FILES_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum node_type {
    NODE_FILE,
    NODE_FOLDER,
    NODE_CHARACTERS, // a terminal, or the null device
    NODE_OTHER,      // a pipe, for one
} node_type;

// What a path leads to.
typedef struct node {
    node_type type;
    uint64_t size;
    uint64_t device, number; // together, its identity
} node;

static inline bool node_same(const node *a, const node *b)
{
    return a->device == b->device && a->number == b->number;
}

void system_describe(int failure, char *text, size_t size);

int system_look(const char *path, node *out);
int system_look_at(int descriptor, node *out);
// True also for a link that leads nowhere.
bool system_name_is_taken(const char *path);
// Whether two names in one folder would be one file.
bool system_names_match(const char *a, const char *b);
// Where a write to `path` lands. If that is an open descriptor, it sets *descriptor.
int system_follow_links(const char *path, bool exists, char **followed, int *descriptor);
// Absolute, without links, and separated by slashes.
char *system_real_path(const char *path);
// Calls `take` with each name in a folder, in no order, until it fails.
int system_list(const char *folder, int (*take)(void *context, const char *name), void *context);

// The descriptors pass bytes unchanged, and child processes do not inherit them.
int system_open(const char *path, bool for_writing, int *descriptor);
int system_duplicate(int original, int *descriptor);
// A new file, with the permissions of the file `model` unless that is NULL.
int system_create(const char *path, const char *model, int *descriptor);
int system_check_writable(const char *path);
int system_check_open_for_writing(int descriptor);
int system_sync(int descriptor);
// Renames in one lasting step. Both are in `folder`.
int system_replace(const char *from, const char *to, const char *folder);
void system_remove(const char *path);
int system_make_private_folder(const char *path);

// NULL if the variable is unset or empty.
char *system_variable(const char *name);
char *system_program_path(void);
// The folder for a user's data from all programs, and the variable that names it.
char *system_data_folder(void);
extern const char system_data_variable[];
// The folders for the whole machine's data, separated by colons.
char *system_shared_folders(void);

// As fnmatch.
bool system_text_matches(const char *pattern, const char *text);

#endif
