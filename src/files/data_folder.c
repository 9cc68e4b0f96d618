// Finds and makes the folders for a user's own files.
#include "path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

thorp_result thorp_data_path(const char *name, thorp_bytes *path, thorp_error *error)
{
    if (!name || !path) {
        return path_lacks_argument(error, __func__);
    }
    *path = (thorp_bytes){0};
    char *top = system_data_folder();
    if (!top) {
        char reason[64];
        (void)snprintf(reason, sizeof reason, "this user has no home; set %s",
                       system_data_variable);
        return path_refuse(error, "find a place for", name, reason);
    }
    char *folder = path_join(top, "thorp");
    free(top);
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
    for (size_t end = path_root_length(path); !failure && part[end]; end++) {
        char separator = part[end];
        if (path_is_separator(separator)) {
            part[end] = '\0';
            failure = system_make_private_folder(part);
            failure = !failure || path_is_folder(part) ? 0 : failure == EEXIST ? ENOTDIR : failure;
            part[end] = separator;
        }
    }
    free(part);
    return failure ? path_fail(error, "make the folder", path, failure) : THORP_OK;
}
