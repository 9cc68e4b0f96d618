// What the programs do differently on each system; posix/ and windows/ each have all of it.
#ifndef THORP_COMMON_SYSTEM_H
#define THORP_COMMON_SYSTEM_H

#include "common/support.h"

#include <time.h>

#ifdef _WIN32
#define ON_WINDOWS true
#else
#define ON_WINDOWS false
#endif

// Makes the standard streams pass UTF-8 unchanged, and a write that cannot be done fail instead of
// ending the program, so that the town is still saved.
void prepare_streams(void);
// The same for a program with a window, which Windows starts without the streams of the terminal
// that it was typed in. False if nobody will read what it prints.
bool prepare_streams_beside_window(void);
// The width of the terminal on standard error, or 0 if that is none.
int terminal_columns(void);
// Hands Ctrl-C, and any other request to stop, to `note` as a signal's number. It stays in place:
// an impatient second Ctrl-C must not cost the save.
void catch_stop_requests(void (*note)(int number));

double peak_megabytes(void);

typedef struct file_state {
    bool is_regular, is_folder;
    int64_t size;
    struct timespec written;
    uint64_t version[4]; // differs once the file has been changed or replaced
} file_state;

// All zeroes if nothing is there.
file_state look_at_file(const char *path);
// rename, also where a file has the new name already.
bool rename_over(const char *from, const char *to);

// These set errno when they fail.
bool create_folder(const char *path);
// Fails if there is one already.
FILE *create_new_file(const char *path);
// It goes when it is closed.
FILE *open_scratch_file(void);
// fclose for what open_memstream gave.
int close_memstream(FILE *stream);

// Takes the file's lock, until it is closed. False also where there are no locks.
bool is_locked_by_another(FILE *file);
// Maps a file if it is larger than `least` bytes. If another program then cuts it short, this one
// prints `last_words` and exits.
bool map_file(const char *path, size_t least, const char *last_words, thorp_bytes *out);
void unmap_file(thorp_bytes bytes);

// Runs a program from the PATH to its end. Its words hold no spaces, and end in NULL. Returns an
// errno value if it could not start.
int run_filter(char *const *words, FILE *input, FILE *output, bool *succeeded);

#endif
