#include "log.h"

#include "thorp/json.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    LONGEST_LINE = 2048
};

static void write_line(const char *prefix, const char *format, va_list values)
{
    char line[LONGEST_LINE];
    vsnprintf(line, sizeof line, format, values);
    char escaped[sizeof line * (sizeof "\\u0000" - 1)];
    (void)thorp_text_escape(line, escaped, sizeof escaped);
    fprintf(stderr, "%s%s\n", prefix, escaped);
}

void log_event(const char *format, ...)
{
    char stamp[32] = "";
    struct tm parts;
    if (!getenv("JOURNAL_STREAM") && gmtime_r(&(time_t){time(NULL)}, &parts)) {
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", &parts);
    }
    va_list values;
    va_start(values, format);
    write_line(stamp, format, values);
    va_end(values);
}

void log_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line("thorp-server: error: ", format, values);
    va_end(values);
}
