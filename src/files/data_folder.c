// Finds and makes the folders for a user's own files.
#include "path.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_ACCOUNT = 4096
};

thorp_result thorp_data_path(const char *name, thorp_bytes *path, thorp_error *error)
{
    if (!name || !path) {
        return path_lacks_argument(error, __func__);
    }
    *path = (thorp_bytes){0};
    const char *data = getenv("XDG_DATA_HOME");
    bool is_chosen = data && data[0] == '/';
    const char *top = is_chosen ? data : getenv("HOME");
    // Services and scripts often run without $HOME, and a host still has to own its rooms.
    struct passwd entry;
    struct passwd *account = NULL;
    char strings[LARGEST_ACCOUNT];
    if (!top || !top[0]) {
        (void)getpwuid_r(geteuid(), &entry, strings, sizeof strings, &account);
        top = account ? account->pw_dir : NULL;
    }
    if (!top || !top[0]) {
        return path_refuse(error, "find a place for", name,
                           "this user has no home; set $XDG_DATA_HOME");
    }
    char *folder = path_join(top, is_chosen ? "thorp" : ".local/share/thorp");
    path->data = folder ? path_join(folder, name) : NULL;
    path->size = path->data ? strlen(path->data) : 0;
    free(folder);
    return path->data ? THORP_OK : path_fail(error, "find a place for", name, ENOMEM);
}

thorp_result thorp_folder_create(const char *path, thorp_error *error)
{
    if (!path) {
        return path_lacks_argument(error, __func__);
    }
    char *part = path_join(path, "");
    int failure = !part ? ENOMEM : !path[0] ? ENOENT : 0;
    for (char *slash = part; !failure && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        if (mkdir(part, S_IRWXU) != 0) {
            failure = errno == EEXIST ? ENOTDIR : errno;
            failure = path_is_folder(part) ? 0 : failure;
        }
        *slash = '/';
    }
    free(part);
    return failure ? path_fail(error, "make the folder", path, failure) : THORP_OK;
}
