// The log file that goes with a bug report.
#include "support/log.h"

#include "common/messages.h"
#include "common/system.h"

#include <string.h>

enum {
    MOST_BYTES = 4 << 20,
    MOST_PATH = 4096,
};

static FILE *file;
static char file_path[MOST_PATH];

static void begin_file(void)
{
    char older[MOST_PATH + 8];
    log_close();
    snprintf(older, sizeof older, "%s.old", file_path);
    rename_over(file_path, older);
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
    va_list arguments;
    va_start(arguments, format);
    print_log_line(file, true, format, arguments);
    va_end(arguments);
    fflush(file);
}

void log_to_terminal(const thorp_error *error)
{
    thorp_error lines = *error;
    char *rest = NULL;
    const char *lead = "thorp-game: ";
    for (const char *line = strtok_r(lines.message, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), lead = "") {
        print_line(stderr, "%s%s", lead, line);
    }
}
