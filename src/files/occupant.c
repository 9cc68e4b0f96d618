// Looks at what a path holds before an output takes its place.
#include "compress.h"
#include "path.h"
#include "target.h"
#include "thorp/save.h"

#include "save/format.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MATCHED_SIZE = 512
};

static thorp_result refuse(thorp_error *error, const char *path, const char *reason)
{
    (void)path_refuse(error, "replace", path, reason);
    if (error) {
        error->code = THORP_ERROR_OCCUPIED;
    }
    return THORP_ERROR_OCCUPIED;
}

static bool holds_anything(const char *path)
{
    target t;
    bool holds = target_find(&t, path) == 0 && t.exists && !target_is_stream(&t) && t.node.size > 0;
    target_free(&t);
    return holds;
}

// Unpacks it if it is compressed. Returns 0 or a failure.
static int read_start(const char *path, char start[MATCHED_SIZE])
{
    char raw[COMPRESSED_START_SIZE];
    size_t size = sizeof raw;
    int failure = path_read_start(path, raw, &size);
    if (failure) {
        return failure;
    }
    if (is_compressed(raw, size)) {
        size = decompress_start(raw, size, start, MATCHED_SIZE - 1);
    } else {
        size = size < MATCHED_SIZE ? size : MATCHED_SIZE - 1;
        memcpy(start, raw, size);
    }
    start[size] = '\0';
    return 0;
}

thorp_result thorp_file_check_kind(const char *path, const char *kind, const char *pattern,
                                   thorp_error *error)
{
    if (!path || !kind || !pattern) {
        return path_lacks_argument(error, __func__);
    }
    thorp_result result = thorp_file_check_writable(path, error);
    if (result != THORP_OK || !holds_anything(path)) {
        return result;
    }
    char start[MATCHED_SIZE] = "";
    int failure = read_start(path, start);
    if (failure) {
        return path_fail(error, "look into", path, failure);
    }
    if (system_text_matches(pattern, start)) {
        return THORP_OK;
    }
    char reason[160];
    (void)snprintf(reason, sizeof reason, "it is not %s; choose another name, or delete it", kind);
    return refuse(error, path, reason);
}

static thorp_result check_town(const char *path, uint64_t identity, int64_t tick,
                               thorp_error *error)
{
    thorp_bytes save;
    thorp_save_facts held = {0};
    thorp_result result = thorp_save_read(path, &save, error);
    result = result ? result
                    : thorp_save_describe(NULL, save.data, save.size, &held, sizeof held, error);
    thorp_bytes_free(&save);
    if (result == THORP_ERROR_DAMAGED || result == THORP_ERROR_VERSION) {
        return refuse(error, path, "it holds a save that is damaged, or from a newer Thorp");
    }
    if (result != THORP_OK || (held.identity == identity && held.tick <= tick)) {
        return result;
    }
    char reason[160];
    (void)snprintf(reason, sizeof reason, "it holds %s (seed %llu, tick %lld)",
                   held.identity == identity ? "a later state of this town" : "another town",
                   (unsigned long long)held.seed, (long long)held.tick);
    return refuse(error, path, reason);
}

thorp_result thorp_save_check_path(const char *path, const thorp_world *world, int64_t tick,
                                   thorp_error *error)
{
    thorp_result result =
        thorp_file_check_kind(path, "a save, or is damaged", SAVE_MAGIC "*", error);
    return result == THORP_OK && world && holds_anything(path)
               ? check_town(path, thorp_world_identity(world), tick, error)
               : result;
}

thorp_result thorp_file_free_name(const char *path, thorp_bytes *name, thorp_error *error)
{
    if (!path || !name) {
        return path_lacks_argument(error, __func__);
    }
    size_t capacity = strlen(path) + sizeof "-4294967295";
    *name = (thorp_bytes){.data = malloc(capacity)};
    if (!name->data) {
        return path_fail(error, "find a name beside", path, ENOMEM);
    }
    const char *ending = strrchr(path_name(path), '.');
    ending = ending && ending != path_name(path) ? ending : path + strlen(path);
    (void)snprintf(name->data, capacity, "%s", path);
    for (unsigned number = 2; system_name_is_taken(name->data); number++) {
        (void)snprintf(name->data, capacity, "%.*s-%u%s", (int)(ending - path), path, number,
                       ending);
    }
    name->size = strlen(name->data);
    return THORP_OK;
}
