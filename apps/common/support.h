// Memory, text and time for the programs. When memory runs out, it says so and exits.
#ifndef THORP_COMMON_SUPPORT_H
#define THORP_COMMON_SUPPORT_H

#include "thorp/thorp.h"

#ifdef _WIN32
#include "common/posix_calls.h"
#endif

#include <stdarg.h>
#include <stdio.h>

enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,    // a check, expectation, audit or digest
    STATUS_BAD_INPUT = 2, // bad usage, or a file that cannot be read or written
    STATUS_SIGNAL = 128,  // plus the number of the signal that stopped the work
};

// For messages. A program other than "thorp" sets it first.
extern const char *program_name;

// Returns `block` unless it is NULL.
void *required(void *block);
// Zeroed.
void *allocate(size_t count, size_t size);
// Returns an array that holds `count` items and has room for one more. Start from NULL.
void *make_room(void *items, size_t count, size_t size);

// These return a string to free.
char *format_string(const char *format, ...) THORP_FORMAT(1);
char *format_string_list(const char *format, va_list values);
// A stream that collects text. After text_close, *text is a string to free.
FILE *text_open(char **text, size_t *size);
void text_close(FILE *stream);

// Finds the likeliest meaning of a mistyped word. Start from {.word = ...}.
typedef struct nearest_name {
    const char *word;
    const char *best; // NULL while no candidate was near
    size_t distance;
    char hint[128]; // `; did you mean "BEST"?`, or empty
} nearest_name;

void nearest_name_offer(nearest_name *nearest, const char *candidate);

// A steady clock, in the form that thorp_world_def takes.
int64_t clock_nanoseconds(void *unused);

static inline int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

// The worse of two exit statuses.
static inline int worse(int a, int b)
{
    return a > b ? a : b;
}

#endif
