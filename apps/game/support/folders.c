// The player's own files.
#include "support/folders.h"

#include "common/folders.h"
#include "common/system.h"
#include "support/words.h"

#include <SDL.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>
#include <unistd.h>

const char *folder_path(const char *name)
{
    // A user who has no home plays in the working folder.
    thorp_bytes path = {0};
    thorp_result homeless = thorp_data_path(name, &path, NULL);
    // Players read these paths, so they get the system's own separator.
    for (size_t i = 0; ON_WINDOWS && i < path.size; i++) {
        if (path.data[i] == '/') {
            path.data[i] = '\\';
        }
    }
    const char *text = homeless ? words("./.local/share/thorp/%s", name) : words("%s", path.data);
    thorp_bytes_free(&path);
    return text;
}

thorp_result folder_prepare(const char *path, thorp_error *error)
{
    int length = (int)(file_name(path) - path);
    return length > 0 ? thorp_folder_create(words("%.*s", length, path), error) : THORP_OK;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *file_base_name(const char *path)
{
    size_t end = strlen(path);
    while (end > 1 && is_separator(path[end - 1])) {
        end--;
    }
    return file_name(words("%.*s", (int)end, path));
}

static int newest_first(const void *left, const void *right)
{
    const listed_file *a = left, *b = right;
    if (a->changed.tv_sec != b->changed.tv_sec) {
        return a->changed.tv_sec > b->changed.tv_sec ? -1 : 1;
    }
    if (a->changed.tv_nsec != b->changed.tv_nsec) {
        return a->changed.tv_nsec > b->changed.tv_nsec ? -1 : 1;
    }
    return strcmp(b->name, a->name);
}

static void add_file(file_list *list, const char *folder, const char *name, const char *ending)
{
    size_t length = strlen(name), tail = strlen(ending);
    if (name[0] == '.' || length <= tail || strcmp(name + length - tail, ending) != 0) {
        return;
    }
    file_state facts = look_at_file(words("%s/%s", folder, name));
    if (!facts.is_regular && !(facts.is_folder && tail == 0)) {
        return;
    }
    listed_file *files = realloc(list->files, ((size_t)list->count + 1) * sizeof *files);
    if (!files) {
        return;
    }
    list->files = files;
    listed_file *file = &files[list->count++];
    *file =
        (listed_file){.changed = facts.written, .size = facts.size, .is_folder = facts.is_folder};
    SDL_strlcpy(file->name, name, SDL_min(sizeof file->name, length - tail + 1));
}

void file_list_read(file_list *list, const char *folder, const char *ending)
{
    file_list_free(list);
    DIR *open = opendir(folder);
    if (!open) {
        return;
    }
    for (const struct dirent *entry = readdir(open); entry; entry = readdir(open)) {
        add_file(list, folder, entry->d_name, ending);
    }
    closedir(open);
    if (list->count > 0) {
        qsort(list->files, (size_t)list->count, sizeof *list->files, newest_first);
    }
}

void file_list_free(file_list *list)
{
    free(list->files);
    *list = (file_list){0};
}

// To Windows these are devices whatever ending follows, and a town saved as "nul" would be lost.
static bool names_a_device(const char *name)
{
    static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    bool found = length == 4 && SDL_isdigit(name[3]) &&
                 (!SDL_strncasecmp(name, "COM", 3) || !SDL_strncasecmp(name, "LPT", 3));
    for (size_t i = 0; i < SDL_arraysize(devices); i++) {
        found |= length == strlen(devices[i]) && !SDL_strncasecmp(name, devices[i], length);
    }
    return found;
}

const char *file_name_from(const char *text)
{
    char name[160];
    size_t length = SDL_utf8strlcpy(name, text + strspn(text, " ."), sizeof name);
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '.')) {
        name[--length] = '\0';
    }
    for (char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ' || strchr("/\\:*?\"<>|\x7f", *c)) {
            *c = '_';
        }
    }
    return words("%s%s", names_a_device(name) ? "_" : "", name);
}

const char *file_stamped_path(const char *folder, const char *name, const char *ending)
{
    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H.%M.%S", localtime_r(&now, &parts));
    const char *stem = words("%s/%s %s", folder, file_name_from(name), stamp);
    const char *path = words("%s%s", stem, ending);
    for (int copy = 2; file_exists(path); copy++) {
        path = words("%s (%d)%s", stem, copy, ending);
    }
    return path;
}

static uint64_t stamp_file(uint64_t stamp, const char *path)
{
    file_state facts = look_at_file(path); // a missing file has a stamp too
    return SDL_crc32(SDL_crc32((Uint32)stamp, path, strlen(path)), facts.version,
                     sizeof facts.version);
}

uint64_t files_stamp(uint64_t stamp, const char *path, const char *ending)
{
    thorp_bytes paths = {0};
    if (thorp_folder_list(path, ending, &paths, NULL) != THORP_OK) {
        stamp = stamp_file(stamp, path);
    }
    for (const char *each = paths.data; each && *each; each += strlen(each) + 1) {
        stamp = stamp_file(stamp, each);
    }
    thorp_bytes_free(&paths);
    return stamp;
}
