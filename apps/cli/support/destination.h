// The files that commands write. None replaces an input, another output or a file of another kind.
// Functions that return an exit status have already said what went wrong.
#ifndef THORP_CLI_DESTINATION_H
#define THORP_CLI_DESTINATION_H

#include "support/command.h"
#include "thorp/files.h"

// clang-format off
#define REPLACE_OPTION {"--replace", NULL, "let a save or recording replace any other"}
// clang-format on

// As thorp_file_check_kind takes it.
typedef struct file_kind {
    const char *noun, *pattern;
} file_kind;

extern const file_kind save_file, recording_file, trace_file, report_file, city_file, paths_file;

typedef struct destination {
    const char *option;
    const file_kind *kind; // NULL for a file that is only added to
} destination;

// Call it before long work. The list ends with {0}.
int check_destinations(const arguments *given, const destination *outputs);
// Whether any --save can take `world` once that has reached `tick`.
int check_save(const arguments *given, const thorp_world *world, int64_t tick);

// Carries out any --save. A town that may not replace what is there is saved beside it.
int write_save(const arguments *given, const thorp_world *world);
// Saves under a free name like that of --save, and says so.
void save_beside(const arguments *given, const thorp_world *world);
// Whether writing to `path`, which may be NULL, would do away with a file of that kind.
bool would_replace(const char *path, const file_kind *kind);
// Gives a file that is about to be replaced another name, and says so. False after a complaint.
bool keep_aside(const char *path);
// Replaces a file whole or not at all, and frees `text`.
int write_text(const char *path, char *text, size_t size);
// For a file that grows. NULL after a complaint.
FILE *create_file(const char *path, const file_kind *kind);
// If a save or recording went to standard output, what is printed from now on goes to standard
// error.
void spare_standard_output(const arguments *given);

#endif
