#include "common/folders.h"

#include "common/support.h"
#include "thorp/files.h"

#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool same_file(const char *a, const char *b)
{
    return a && b && (strcmp(a, b) == 0 || thorp_file_same(a, b));
}

// A scenario written on Windows may separate folders with backslashes.
char *scenario_mod_path(const char *scenario_path, const char *written)
{
    const char *slash = strrchr(scenario_path, '/');
    int folder_length = slash && written[0] != '/' ? (int)(slash + 1 - scenario_path) : 0;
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
