#include "common/messages.h"

#include <stdlib.h>
#include <time.h>

void (*before_message)(void);

static char *format_escaped(const char *format, va_list values)
{
    char *text = NULL;
    if (vasprintf(&text, format, values) < 0) {
        return NULL;
    }
    size_t size = thorp_text_escape(text, NULL, 0) + 1;
    char *escaped = malloc(size);
    thorp_text_escape(text, escaped, size);
    free(text);
    return escaped;
}

static void print_after(FILE *out, const char *who, const char *label, const char *format,
                        va_list values)
{
    char *text = format_escaped(format, values);
    flockfile(out);
    if (out == stderr && before_message) {
        before_message();
    }
    fprintf(out, "%s%s%s\n", who, label, text ? text : "out of memory");
    funlockfile(out);
    free(text);
}

void print_line(FILE *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_after(out, "", "", format, values);
    va_end(values);
}

int complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_after(stderr, program_name, ": error: ", format, values);
    va_end(values);
    return STATUS_BAD_INPUT;
}

void caution(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_after(stderr, program_name, ": warning: ", format, values);
    va_end(values);
}

void print_log_line(FILE *out, bool stamped, const char *format, va_list values)
{
    char stamp[32] = "";
    struct tm parts;
    if (stamped && gmtime_r(&(time_t){time(NULL)}, &parts)) {
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", &parts);
    }
    print_after(out, stamp, "", format, values);
}
