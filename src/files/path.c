// Paths and failures, as the files of this library share them.
#include "path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    char reason[160];
    system_describe(number, reason, sizeof reason);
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

#ifdef _WIN32
static const char separators[] = "/\\";

size_t path_root_length(const char *path)
{
    size_t length = path[0] && path[1] == ':' ? 2 : 0;
    for (int part = 0; strspn(path, separators) == 2 && part < 2; part++) {
        length += strspn(path + length, separators);
        length += strcspn(path + length, separators);
    }
    return length + strspn(path + length, separators);
}
#else
static const char separators[] = "/";

size_t path_root_length(const char *path)
{
    return strspn(path, separators);
}
#endif

bool path_is_separator(char c)
{
    return c && strchr(separators, c);
}

char *path_join(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    size_t size = length + strlen(name) + 2;
    char *path = malloc(size);
    if (path) {
        bool separated = length == 0 || path_is_separator(folder[length - 1]) ||
                         (length == 2 && path_root_length(folder) == 2);
        (void)snprintf(path, size, "%s%s%s", folder, separated ? "" : "/", name);
    }
    return path;
}

char *path_folder(const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    char *folder = strdup(length ? path : ".");
    if (folder && length) {
        folder[length] = '\0';
    }
    return folder;
}

const char *path_name(const char *path)
{
    const char *root_end = path + path_root_length(path);
    const char *name = path + strlen(path);
    while (name > root_end && !path_is_separator(name[-1])) {
        name--;
    }
    return name;
}

bool path_is_folder(const char *path)
{
    node found;
    return system_look(path, &found) == 0 && found.type == NODE_FOLDER;
}

bool path_same_folder(const char *a, const char *b)
{
    node first;
    node second;
    return system_look(a, &first) == 0 && system_look(b, &second) == 0 &&
           node_same(&first, &second);
}
