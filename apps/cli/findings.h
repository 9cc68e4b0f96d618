// Diagnostics gathered from rule sets and from the command line's own checks, each kept once.
#ifndef THORP_CLI_FINDINGS_H
#define THORP_CLI_FINDINGS_H

#include "output.h"

typedef struct finding {
    char *file, *code, *message;
    int32_t line, column;
    bool is_error;
} finding;

typedef struct findings {
    finding *items;
    size_t count, errors;
} findings;

void findings_add(findings *list, const thorp_diagnostic *diagnostic);
void findings_add_rules(findings *list, const thorp_rules *rules);
// An error at a value of a file.
void findings_error(findings *list, const char *file, const thorp_json *at, const char *code,
                    const char *format, ...) PRINTF_LIKE(5);

// One `file:line:column: severity: text` line each.
void findings_print(const findings *list, FILE *out);
// As a JSON array.
void findings_print_json(const findings *list, FILE *out);
void findings_free(findings *list);

#endif
