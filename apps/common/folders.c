#include "common/folders.h"

#include "common/support.h"
#include "common/system.h"
#include "thorp/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path)
{
    // The dot is for Windows, whose stat refuses a path that ends in a separator.
    char *inside = format_string("%s/.", path);
    struct stat status;
    bool found =
        path[0] && stat(ON_WINDOWS ? inside : path, &status) == 0 && S_ISDIR(status.st_mode);
    free(inside);
    return found;
}

bool same_file(const char *a, const char *b)
{
    return a && b && (strcmp(a, b) == 0 || thorp_file_same(a, b));
}

bool is_separator(char c)
{
    return c == '/' || (ON_WINDOWS && c == '\\');
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || (ON_WINDOWS && path[0] && path[1] == ':');
}

const char *file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]) && !(ON_WINDOWS && name[-1] == ':')) {
        name--;
    }
    return name;
}

// A scenario written on Windows may separate folders with backslashes.
char *scenario_mod_path(const char *scenario_path, const char *written)
{
    int folder_length = is_absolute(written) ? 0 : (int)(file_name(scenario_path) - scenario_path);
    char *path = format_string("%.*s%s", folder_length, scenario_path, written);
    for (char *c = strchr(path + folder_length, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    return path;
}

static bool starts_with(thorp_bytes file, const char *magic)
{
    return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

bool looks_like_save(thorp_bytes file)
{
    static const char zstd_frame[] = "\x28\xb5\x2f\xfd";
    return starts_with(file, "THORPSAV") || starts_with(file, zstd_frame);
}

bool looks_like_recording(thorp_bytes file)
{
    return starts_with(file, "THORPREC");
}
