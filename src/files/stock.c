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
    const char *chosen = getenv("XDG_DATA_DIRS");
    char *list = strdup(chosen && chosen[0] ? chosen : "/usr/local/share:/usr/share");
    char *rest = NULL;
    const char *parent = list ? strtok_r(list, ":", &rest) : NULL;
    while (parent && !take_if_folder(parent, "thorp/content/base", folder)) {
        parent = strtok_r(NULL, ":", &rest);
    }
    bool found = parent != NULL;
    free(list);
    return found;
}

thorp_result thorp_stock_content(const char *program, thorp_bytes *folder, thorp_error *error)
{
    if (!folder) {
        return path_lacks_argument(error, __func__);
    }
    *folder = (thorp_bytes){0};
    const char *chosen = getenv("THORP_CONTENT");
    if (chosen && chosen[0]) {
        return take_if_folder(chosen, "base", folder)
                   ? THORP_OK
                   : path_refuse(error, "find the stock content in", chosen,
                                 "THORP_CONTENT must name the folder that holds base/");
    }
    char *path = realpath("/proc/self/exe", NULL);
    if (!path && program) {
        path = realpath(program, NULL);
    }
    bool found = (path && search_upward(path, folder)) || search_system(folder);
    free(path);
    return found ? THORP_OK
                 : path_refuse(error, "find the stock content", "content/base",
                               "it is not near the program; set THORP_CONTENT to the folder that "
                               "holds base/");
}
