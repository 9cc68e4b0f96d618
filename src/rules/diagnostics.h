// Errors and warnings about what users wrote, each with its place.
#ifndef THORP_RULES_DIAGNOSTICS_H
#define THORP_RULES_DIAGNOSTICS_H

#include "rules/json.h"

typedef struct diagnostic {
    const char *file;
    int32_t line, column;
    bool is_error;
    const char *code;
    const char *message;
} diagnostic;

// Start as (diagnostics){.arena = a}. Everything lives in that arena.
struct diagnostics {
    arena *arena;
    diagnostic *items;
    int32_t count, capacity;
    int32_t errors;
};

void diagnostics_error(diagnostics *d, const json *where, const char *code, const char *format, ...)
    TEXT_FORMAT(4);
void diagnostics_warning(diagnostics *d, const json *where, const char *code, const char *format,
                         ...) TEXT_FORMAT(4);
// THORP_OK without errors. Otherwise `code`, with the first error as "file:line:column: error:
// text" (the text alone if the file's name is empty), or THORP_ERROR_MEMORY if memory ran out.
thorp_result diagnostics_result(const diagnostics *d, thorp_result code, thorp_error *error);

// Finds the valid name nearest to a wrong one. Start as (suggestion){.wrong = name}.
typedef struct suggestion {
    const char *wrong;
    const char *best;
    int32_t distance;
} suggestion;

void suggestion_offer(suggestion *s, const char *valid);
// Reports: unknown NOUN "wrong"; did you mean "best"?
void diagnostics_unknown(diagnostics *d, const json *where, const char *code, const char *noun,
                         const suggestion *s);

#endif
