// The log file that goes with a bug report.
#include "support/log.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <thorp/json.h>
#include <time.h>

enum {
    MOST_BYTES = 4 << 20,
    LONGEST_LINE = 4096,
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

static void put_line(FILE *out, const char *text)
{
    char printable[LONGEST_LINE];
    thorp_text_escape(text, printable, sizeof printable);
    fprintf(out, "%s\n", printable);
}

void log_line(const char *format, ...)
{
    if (file && ftell(file) > MOST_BYTES) {
        begin_file();
    }
    if (!file) {
        return;
    }
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ ", gmtime_r(&now, &parts));
    fputs(stamp, file);
    put_line(file, text);
    fflush(file);
}

void log_to_terminal(const thorp_error *error)
{
    thorp_error lines = *error;
    char *rest = NULL;
    fputs("thorp-game: ", stderr);
    for (const char *line = strtok_r(lines.message, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        put_line(stderr, line);
    }
}
