// Diagnostics gathered from rule sets and from the command line's own checks, each kept once.
#include "support/findings.h"

#include <stdlib.h>
#include <string.h>

void findings_add(findings *list, const thorp_diagnostic *diagnostic)
{
    const char *file = diagnostic->file ? diagnostic->file : "content";
    for (size_t i = 0; i < list->count; i++) {
        const finding *f = &list->items[i];
        if (f->line == diagnostic->line && f->column == diagnostic->column &&
            strcmp(f->message, diagnostic->message) == 0 && same_file(f->file, file)) {
            return;
        }
    }
    list->items = make_room(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = (finding){
        .file = format_string("%s", file),
        .code = format_string("%s", diagnostic->code),
        .message = format_string("%s", diagnostic->message),
        .line = diagnostic->line,
        .column = diagnostic->column,
        .is_error = diagnostic->is_error != 0,
    };
    list->errors += diagnostic->is_error != 0;
}

size_t findings_add_rules(findings *list, const thorp_rules *rules, const char *ignored)
{
    size_t left_out = 0;
    thorp_diagnostic diagnostic;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &diagnostic, sizeof diagnostic); i++) {
        if (ignored && strcmp(diagnostic.code, ignored) == 0) {
            left_out++;
        } else {
            findings_add(list, &diagnostic);
        }
    }
    return left_out;
}

// Cuts ":NUMBER" off the end of `place`.
static int32_t take_number(char *place)
{
    char *colon = strrchr(place, ':');
    if (!colon) {
        return 0;
    }
    *colon = '\0';
    return (int32_t)strtol(colon + 1, NULL, 10);
}

void findings_add_message(findings *list, const char *code, const char *message)
{
    const char *error = strstr(message, ": error: ");
    const char *end = error ? error : strstr(message, ": warning: ");
    char *place = format_string("%.*s", end ? (int)(end - message) : 0, message);
    thorp_diagnostic d = {.file = place, .code = code, .is_error = error || !end};
    d.message = end ? strchr(end + 1, ':') + 2 : message;
    d.column = take_number(place);
    d.line = take_number(place);
    findings_add(list, &d);
    free(place);
}

static void add_formatted(findings *list, thorp_diagnostic d, const thorp_json *at,
                          const char *format, va_list values)
{
    char *message = format_string_list(format, values);
    d.message = message;
    d.line = thorp_json_line(at);
    d.column = thorp_json_column(at);
    findings_add(list, &d);
    free(message);
}

void findings_error(findings *list, const char *file, const thorp_json *at, const char *code,
                    const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_formatted(list, (thorp_diagnostic){.file = file, .code = code, .is_error = 1}, at, format,
                  values);
    va_end(values);
}

void findings_warning(findings *list, const char *file, const thorp_json *at, const char *code,
                      const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_formatted(list, (thorp_diagnostic){.file = file, .code = code}, at, format, values);
    va_end(values);
}

static const char *severity(const finding *f)
{
    return f->is_error ? "error" : "warning";
}

void findings_print(const findings *list, FILE *out)
{
    for (size_t i = 0; i < list->count; i++) {
        const finding *f = &list->items[i];
        print_line(out, "%s:%d:%d: %s: %s", f->file, f->line, f->column, severity(f), f->message);
    }
}

void findings_print_json(const findings *list, FILE *out)
{
    fputc('[', out);
    for (size_t i = 0; i < list->count; i++) {
        const finding *f = &list->items[i];
        fprintf(out, "%s{\"file\":", i ? "," : "");
        print_json_string(out, f->file);
        fprintf(out, ",\"line\":%d,\"column\":%d,\"severity\":\"%s\",\"code\":", f->line, f->column,
                severity(f));
        print_json_string(out, f->code);
        fputs(",\"message\":", out);
        print_json_string(out, f->message);
        fputc('}', out);
    }
    fputc(']', out);
}

void findings_free(findings *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].file);
        free(list->items[i].code);
        free(list->items[i].message);
    }
    free(list->items);
    *list = (findings){0};
}
