// Finds the stock content, in a source tree or an installed one.
#include "path.h"

#include <stdlib.h>
#include <string.h>

// Far enough for build/VARIANT/bin/ and one more.
enum {
    MOST_LEVELS_UP = 5
};

static bool take_if_folder(const char *parent, const char *name, thorp_bytes *folder)
{
    char *path = path_join(parent, name);
    if (!path || !path_is_folder(path)) {
        free(path);
        return false;
    }
    *folder = (thorp_bytes){.data = path, .size = strlen(path)};
    return true;
}

// Cuts `path` short as it climbs.
static bool search_upward(char *path, thorp_bytes *folder)
{
    for (int level = 0; level < MOST_LEVELS_UP && strchr(path, '/'); level++) {
        *strrchr(path, '/') = '\0';
        const char *parent = path[0] ? path : "/";
        if (take_if_folder(parent, "share/thorp/content/base", folder) ||
            take_if_folder(parent, "content/base", folder)) {
            return true;
        }
    }
    return false;
}

// For a game that is built against an installed Thorp, but lives elsewhere itself.
static bool search_system(thorp_bytes *folder)
{
    char *list = system_shared_folders();
    bool found = false;
    for (char *parent = list, *next; parent && !found; parent = next) {
        next = strchr(parent, ':');
        if (next) {
            *next++ = '\0';
        }
        found = parent[0] && take_if_folder(parent, "thorp/content/base", folder);
    }
    free(list);
    return found;
}

thorp_result thorp_stock_content(const char *program, thorp_bytes *folder, thorp_error *error)
{
    if (!folder) {
        return path_lacks_argument(error, __func__);
    }
    *folder = (thorp_bytes){0};
    char *chosen = system_variable("THORP_CONTENT");
    if (chosen) {
        thorp_result result =
            take_if_folder(chosen, "base", folder)
                ? THORP_OK
                : path_refuse(error, "find the stock content in", chosen,
                              "THORP_CONTENT must name the folder that holds base/");
        free(chosen);
        return result;
    }
    char *path = system_program_path();
    if (!path && program) {
        path = system_real_path(program);
    }
    bool found = (path && search_upward(path, folder)) || search_system(folder);
    free(path);
    return found ? THORP_OK
                 : path_refuse(error, "find the stock content", "content/base",
                               "it is not near the program; set THORP_CONTENT to the folder that "
                               "holds base/");
}
