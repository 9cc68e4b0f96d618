// Paths and failures, as the files of this library share them.
#include "path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A longer path loses its start, so that the reason still fits in the message.
enum {
    LONGEST_SHOWN_PATH = 300
};

thorp_result path_refuse(thorp_error *error, const char *verb, const char *path, const char *reason)
{
    size_t length = strlen(path);
    const char *shown = length > LONGEST_SHOWN_PATH ? path + length - LONGEST_SHOWN_PATH : path;
    while (shown != path && ((unsigned char)*shown & 0xC0U) == 0x80U) {
        shown++;
    }
    return thorp_error_set(error, THORP_ERROR_FILE, "cannot %s \"%s%s\": %s", verb,
                           shown == path ? "" : "...", shown, reason);
}

thorp_result path_fail(thorp_error *error, const char *verb, const char *path, int number)
{
    char reason[128];
    if (strerror_r(number, reason, sizeof reason) != 0) {
        (void)snprintf(reason, sizeof reason, "system error %d", number);
    }
    thorp_result result = path_refuse(error, verb, path, reason);
    if (number == ENOMEM) {
        result = THORP_ERROR_MEMORY;
    }
    if (error) {
        error->code = result;
    }
    return result;
}

thorp_result path_lacks_argument(thorp_error *error, const char *call)
{
    return thorp_error_set(error, THORP_ERROR_ARGUMENT, "An argument of %s is NULL.", call);
}

char *path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path) {
        bool separated = length == 0 || folder[length - 1] == '/';
        (void)snprintf(path, size, "%s%s%s", folder, separated ? "" : "/", name);
    }
    return path;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return strdup(".");
    }
    return strndup(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
