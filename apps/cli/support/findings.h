// Diagnostics gathered from rule sets and from the command line's own checks, each kept once.
#ifndef THORP_CLI_FINDINGS_H
#define THORP_CLI_FINDINGS_H

#include "support/output.h"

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
// Leaves out those with the code `ignored`, unless that is NULL. Returns how many it left out.
size_t findings_add_rules(findings *list, const thorp_rules *rules, const char *ignored);
// Adds a message of the form `file:line:column: severity: text`; any other is an error of its own.
void findings_add_message(findings *list, const char *code, const char *message);
// An error at a value of a file.
void findings_error(findings *list, const char *file, const thorp_json *at, const char *code,
                    const char *format, ...) THORP_FORMAT(5);
void findings_warning(findings *list, const char *file, const thorp_json *at, const char *code,
                      const char *format, ...) THORP_FORMAT(5);

// One `file:line:column: severity: text` line each.
void findings_print(const findings *list, FILE *out);
// As a JSON array.
void findings_print_json(const findings *list, FILE *out);
void findings_free(findings *list);

#endif
