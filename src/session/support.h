// Memory and errors for this library and for the rooms, which see only the core's public face.
#ifndef THORP_SESSION_SUPPORT_H
#define THORP_SESSION_SUPPORT_H

#include "thorp/host.h"
#include "thorp/session.h"

// Works like thorp_allocator.resize, and knows that all zero means the C library.
void *session_resize(const thorp_allocator *allocator, void *block, size_t size);
// Fills `error` unless it is NULL, and returns `code`.
thorp_result session_fail(thorp_error *error, thorp_result code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
thorp_result session_out_of_memory(thorp_error *error);
// Copies a caller's def into one of this version's size, which is left zero if that cannot be done.
void session_read_def(void *out, size_t size, const void *given);
// Fills a caller's struct of another size: extra members are cut off or zeroed.
void session_copy_out(void *out, size_t out_size, const void *value, size_t size);
// Copies a stranger's text as one line of printable UTF-8, cut between characters to fit.
void session_printable(char *out, size_t capacity, const char *text);

static inline int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

// Time as it has passed for us: it starts at 0, and a gap between calls counts for at most `most`.
typedef struct stopwatch {
    int64_t now, given;
    bool started;
} stopwatch;

// Returns the milliseconds that it moved on.
int64_t stopwatch_set(stopwatch *watch, int64_t given, int64_t most);

#endif
