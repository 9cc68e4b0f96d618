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
    int32_t errors; // rises with every error, even one left out of `items` as a repeat or overflow
    int32_t listed_errors;
};

// `items` holds at most this many errors and as many warnings, then one `too-many` of each.
enum {
    DIAGNOSTICS_MOST = 500,
};

// `where` may be NULL. Control characters and broken UTF-8 in the message are escaped.
void diagnostics_error(diagnostics *d, const json *where, const char *code, const char *format, ...)
    THORP_FORMAT(4);
void diagnostics_warning(diagnostics *d, const json *where, const char *code, const char *format,
                         ...) THORP_FORMAT(4);
// THORP_OK without errors. Otherwise `code`, with the first error as "file:line:column: error:
// text" (the text alone if the file's name is empty), or THORP_ERROR_MEMORY if memory ran out.
thorp_result diagnostics_result(const diagnostics *d, thorp_result code, thorp_error *error);
// Writes "file:line:column: error|warning: text", or the text alone if the file's name is empty.
void diagnostic_format(text *out, const diagnostic *item);
// Whether more errors, or warnings, would go unlisted; then a suggestion is not worth finding.
bool diagnostics_full(const diagnostics *d, bool of_errors);

// Finds the valid name nearest to a wrong one. Start as (suggestion){.wrong = name}.
typedef struct suggestion {
    const char *wrong;
    const char *best; // NULL while nothing offered is near
    int32_t distance;
} suggestion;

void suggestion_offer(suggestion *s, const char *valid);
// Reports: unknown NOUN "wrong"; did you mean "best"?
void diagnostics_unknown(diagnostics *d, const json *where, const char *code, const char *noun,
                         const suggestion *s);
// The same with the code `unknown-key`, placed at the key of `member`.
void diagnostics_unknown_key(diagnostics *d, const json *member, bool is_error,
                             const suggestion *s);

#endif
