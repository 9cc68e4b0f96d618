// Memory, text and time for this library and for the rooms, which see only the core's public face.
#ifndef THORP_SESSION_SUPPORT_H
#define THORP_SESSION_SUPPORT_H

#include "base/answer.h"
#include "thorp/host.h"
#include "thorp/session.h"

// Works like thorp_allocator.resize, and knows that all zero means the C library.
void *session_resize(const thorp_allocator *allocator, void *block, size_t size);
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
