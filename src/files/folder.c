// Lists the files of a folder in an order that is the same on every machine, and adds them as a
// mod.
#include "path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct entry {
    char *path;
    node node; // a folder's identity keeps links from leading into it twice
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

static bool is_listed(const listing *list, const node *folder)
{
    for (size_t i = 0; i < list->count; i++) {
        const node *listed = &list->entries[i].node;
        if (listed->type == NODE_FOLDER && node_same(listed, folder)) {
            return true;
        }
    }
    return false;
}

static thorp_result append(listing *list, const char *path, const node *found, thorp_error *error)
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
    list->entries[list->count++] = (entry){copy, *found};
    return THORP_OK;
}

static thorp_result consider(listing *list, const char *path, thorp_error *error)
{
    node found;
    bool wanted = ends_with(path, list->ending);
    int failure = system_look(path, &found);
    if (failure) {
        bool broken_link = failure == ENOENT || failure == ELOOP;
        return broken_link && !wanted ? THORP_OK : path_fail(error, "read", path, failure);
    }
    if (found.type == NODE_FOLDER) {
        return is_listed(list, &found) ? THORP_OK : append(list, path, &found, error);
    }
    if (wanted && found.type != NODE_FILE) {
        return path_refuse(error, "read", path, "it is not an ordinary file");
    }
    return wanted ? append(list, path, &found, error) : THORP_OK;
}

typedef struct names {
    char **items;
    size_t count;
} names;

static int take_name(void *context, const char *name)
{
    names *all = context;
    // The capacity is implied: the array doubles whenever its count reaches a power of two.
    if ((all->count & (all->count - 1)) == 0) {
        char **grown = realloc(all->items, (all->count * 2 + 1) * sizeof *grown);
        if (!grown) {
            return ENOMEM;
        }
        all->items = grown;
    }
    all->items[all->count] = strdup(name);
    return all->items[all->count++] ? 0 : ENOMEM;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_left_out(const listing *list, const char *top_level_name)
{
    return (list->skipped && strcasecmp(top_level_name, list->skipped) == 0) ||
           (list->only && strcasecmp(top_level_name, list->only) != 0);
}

static thorp_result read_folder(listing *list, const char *folder, bool is_top, thorp_error *error)
{
    names all = {0};
    int failure = system_list(folder, take_name, &all);
    thorp_result result = failure ? path_fail(error, "read", folder, failure) : THORP_OK;
    if (!failure && all.items) {
        qsort(all.items, all.count, sizeof *all.items, compare_names);
    }
    for (size_t i = 0; all.items && i < all.count; i++) {
        const char *name = all.items[i];
        if (result == THORP_OK && !is_clutter(name) && !(is_top && is_left_out(list, name))) {
            char *path = path_join(folder, name);
            result = path ? consider(list, path, error) : path_fail(error, "read", folder, ENOMEM);
            free(path);
        }
        free(all.items[i]);
    }
    free(all.items);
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
        if (list->entries[i].node.type != NODE_FOLDER) {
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
    node found;
    int failure = system_look(folder, &found);
    if (failure) {
        return path_fail(error, "read", folder, failure);
    }
    thorp_result result = append(&list, folder, &found, error);
    for (size_t i = 0; result == THORP_OK && i < list.count; i++) {
        if (i == 0 || list.entries[i].node.type == NODE_FOLDER) {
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
    listing scripts = {.ending = ".lua", .only = "hooks"};
    thorp_result result = add_files(rules, content, folder, error);
    result = result == THORP_OK ? add_files(rules, scripts, folder, error) : result;
    return result == THORP_OK ? add_files(rules, plugins, folder, error) : result;
}

// A mod goes by the name of its folder or file, however the path to it was spelled.
static thorp_result begin_mod(thorp_rules *rules, const char *path, thorp_error *error)
{
    char *real = system_real_path(path);
    thorp_result result = thorp_rules_begin_mod(rules, real ? path_name(real) : path, error);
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
