// The log file that goes with a bug report.
#include "log.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum {
    MOST_BYTES = 4 << 20
};

static FILE *file;
static char file_path[PATH_MAX];

static void begin_file(void)
{
    char older[PATH_MAX + 8];
    log_close();
    snprintf(older, sizeof older, "%s.old", file_path);
    rename(file_path, older);
    file = fopen(file_path, "a");
}

void log_open(const char *path)
{
    snprintf(file_path, sizeof file_path, "%s", path);
    begin_file();
}

void log_close(void)
{
    if (file) {
        fclose(file);
        file = NULL;
    }
}

void log_line(const char *format, ...)
{
    if (file && ftell(file) > MOST_BYTES) {
        begin_file();
    }
    if (!file) {
        return;
    }
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &parts));
    fputs(stamp, file);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        fprintf(file, *c < ' ' || *c == 0x7f ? "\\x%02x" : "%c", *c);
    }
    fputc('\n', file);
    fflush(file);
}
