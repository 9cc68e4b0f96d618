// Filling a thorp_error.
#ifndef GAME_FAILURE_H
#define GAME_FAILURE_H

#include <thorp/base.h>

// Returns `code`. `error` may be NULL, and its old message may be an argument.
thorp_result failure(thorp_error *error, thorp_result code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
thorp_result failure_of_memory(thorp_error *error);

#endif
