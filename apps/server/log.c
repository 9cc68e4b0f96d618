#include "log.h"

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
    fputs(prefix, stderr);
    for (const char *c = line; *c; c++) {
        unsigned code = (unsigned char)*c;
        fprintf(stderr, code < ' ' || code == 0x7F ? "\\u%04x" : "%c", code);
    }
    fputc('\n', stderr);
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
