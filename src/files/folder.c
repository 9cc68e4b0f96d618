// Lists the files of a folder in an order that is the same on every machine, and adds them as a
// mod.
#include "path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct entry {
    char *path;
    bool is_folder;
    // A folder's identity, so that links cannot lead into it twice.
    dev_t device;
    ino_t inode;
} entry;

// Folders are read in the order in which they join the list.
typedef struct listing {
    entry *entries;
    size_t count, capacity;
    const char *ending;
    const char *skipped; // a top-level folder to leave out, or NULL
    const char *only;    // the one top-level folder to read, or NULL
} listing;

// Backups such as "items.json~" and "items.json.bak" already lack the ending.
static bool is_clutter(const char *name)
{
    return name[0] == '.' || name[0] == '#' || name[0] == '~' || strcmp(name, "__MACOSX") == 0;
}

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && strcasecmp(name + length - strlen(ending), ending) == 0;
}

static bool is_listed(const listing *list, const struct stat *folder)
{
    for (size_t i = 0; i < list->count; i++) {
        const entry *e = &list->entries[i];
        if (e->is_folder && e->device == folder->st_dev && e->inode == folder->st_ino) {
            return true;
        }
    }
    return false;
}

static thorp_result append(listing *list, const char *path, const struct stat *status,
                           thorp_error *error)
{
    if (list->count == list->capacity) {
        size_t capacity = list->capacity * 2 + 16;
        entry *grown = realloc(list->entries, capacity * sizeof *grown);
        if (!grown) {
            return path_fail(error, "read", path, ENOMEM);
        }
        list->entries = grown;
        list->capacity = capacity;
    }
    char *copy = strdup(path);
    if (!copy) {
        return path_fail(error, "read", path, ENOMEM);
    }
    list->entries[list->count++] =
        (entry){copy, S_ISDIR(status->st_mode), status->st_dev, status->st_ino};
    return THORP_OK;
}

static thorp_result consider(listing *list, const char *path, thorp_error *error)
{
    struct stat status;
    bool wanted = ends_with(path, list->ending);
    if (stat(path, &status) != 0) {
        bool broken_link = errno == ENOENT || errno == ELOOP;
        return broken_link && !wanted ? THORP_OK : path_fail(error, "read", path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return is_listed(list, &status) ? THORP_OK : append(list, path, &status, error);
    }
    if (wanted && !S_ISREG(status.st_mode)) {
        return path_refuse(error, "read", path, "it is not an ordinary file");
    }
    return wanted ? append(list, path, &status, error) : THORP_OK;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_left_out(const listing *list, const char *top_level_name)
{
    return (list->skipped && strcasecmp(top_level_name, list->skipped) == 0) ||
           (list->only && strcasecmp(top_level_name, list->only) != 0);
}

static thorp_result read_folder(listing *list, const char *folder, bool is_top, thorp_error *error)
{
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, compare_names);
    thorp_result result = count < 0 ? path_fail(error, "read", folder, errno) : THORP_OK;
    for (int i = 0; i < count; i++) {
        const char *name = names[i]->d_name;
        if (result == THORP_OK && !is_clutter(name) && !(is_top && is_left_out(list, name))) {
            char *path = path_join(folder, name);
            result = path ? consider(list, path, error) : path_fail(error, "read", folder, ENOMEM);
            free(path);
        }
        free(names[i]);
    }
    free(names);
    return result;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->path, ((const entry *)b)->path);
}

static bool pack_files(const listing *list, thorp_bytes *paths)
{
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++) {
        size += strlen(list->entries[i].path) + 1;
    }
    paths->data = calloc(size, 1);
    for (size_t i = 0; paths->data && i < list->count; i++) {
        if (!list->entries[i].is_folder) {
            size_t length = strlen(list->entries[i].path) + 1;
            memcpy(paths->data + paths->size, list->entries[i].path, length);
            paths->size += length;
        }
    }
    return paths->data != NULL;
}

static thorp_result list_files(listing list, const char *folder, thorp_bytes *paths,
                               thorp_error *error)
{
    *paths = (thorp_bytes){0};
    struct stat status;
    if (stat(folder, &status) != 0) {
        return path_fail(error, "read", folder, errno);
    }
    thorp_result result = append(&list, folder, &status, error);
    for (size_t i = 0; result == THORP_OK && i < list.count; i++) {
        if (i == 0 || list.entries[i].is_folder) {
            result = read_folder(&list, list.entries[i].path, i == 0, error);
        }
    }
    if (result == THORP_OK && list.entries) {
        qsort(list.entries, list.count, sizeof *list.entries, compare_paths);
        result = pack_files(&list, paths) ? THORP_OK : path_fail(error, "read", folder, ENOMEM);
    }
    for (size_t i = 0; list.entries && i < list.count; i++) {
        free(list.entries[i].path);
    }
    free(list.entries);
    return result;
}

thorp_result thorp_folder_list(const char *folder, const char *ending, thorp_bytes *paths,
                               thorp_error *error)
{
    if (!folder || !ending || !paths) {
        return path_lacks_argument(error, __func__);
    }
    return list_files((listing){.ending = ending}, folder, paths, error);
}

static thorp_result add_file(thorp_rules *rules, const char *path, thorp_error *error)
{
    thorp_bytes bytes;
    thorp_result result = thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, error);
    if (result == THORP_OK) {
        result = thorp_rules_add_file(rules, path, bytes.data, bytes.size, error);
    }
    free(bytes.data);
    return result;
}

static thorp_result add_files(thorp_rules *rules, listing list, const char *folder,
                              thorp_error *error)
{
    thorp_bytes paths;
    thorp_result result = list_files(list, folder, &paths, error);
    for (size_t at = 0; result == THORP_OK && at < paths.size; at += strlen(paths.data + at) + 1) {
        result = add_file(rules, paths.data + at, error);
    }
    free(paths.data);
    return result;
}

static thorp_result add_folder(thorp_rules *rules, const char *folder, thorp_error *error)
{
    listing content = {.ending = ".json", .skipped = "scenarios"};
    listing plugins = {.ending = ".wasm", .only = "hooks"};
    thorp_result result = add_files(rules, content, folder, error);
    return result == THORP_OK ? add_files(rules, plugins, folder, error) : result;
}

// A mod goes by the name of its folder or file, however the path to it was spelled.
static thorp_result begin_mod(thorp_rules *rules, const char *path, thorp_error *error)
{
    char *real = realpath(path, NULL);
    thorp_result result = thorp_rules_begin_mod(rules, real ? strrchr(real, '/') + 1 : path, error);
    free(real);
    return result;
}

thorp_result thorp_rules_add_path(thorp_rules *rules, const char *path, thorp_error *error)
{
    if (!path) {
        return path_lacks_argument(error, __func__);
    }
    thorp_result result = begin_mod(rules, path, error);
    if (result != THORP_OK) {
        return result;
    }
    return path_is_folder(path) ? add_folder(rules, path, error) : add_file(rules, path, error);
}
