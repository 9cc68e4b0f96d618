// Saves as files. A large one is not taken into memory unless it starts like a save.
#include "thorp/save.h"
#include "compress.h"
#include "path.h"

#include "base/bytes.h"
#include "save/format.h"

#include <string.h>

enum {
    SMALL_FILE = 16 << 20
};

// What is wrong with a file of `size` bytes that has this start, or NULL.
static const char *judge_start(const uint8_t *start, size_t start_size, uint64_t size)
{
    uint8_t header[SAVE_HEADER_SIZE] = {0};
    bool compressed = is_compressed(start, start_size);
    if (!compressed) {
        memcpy(header, start, sizeof header);
    } else if (!decompress_start(start, start_size, header, sizeof header)) {
        return "its compressed data is damaged, or this Thorp was built without zstd";
    }
    if (memcmp(header, SAVE_MAGIC, SAVE_MAGIC_SIZE) != 0) {
        return "it is not a Thorp save";
    }
    uint64_t stated = little_endian_get(header + SAVE_SIZE_AT, sizeof stated);
    if (size / 2 > stated || (!compressed && size > stated)) {
        return "it is longer than its header says";
    }
    return !compressed && size < stated ? "it is cut short" : NULL;
}

// Every other failure is left for the real read to report.
static const char *judge_large_file(const char *path, uint64_t size)
{
    uint8_t start[COMPRESSED_START_SIZE];
    size_t count = sizeof start;
    bool whole =
        size > SMALL_FILE && path_read_start(path, start, &count) == 0 && count == sizeof start;
    return whole ? judge_start(start, sizeof start, size) : NULL;
}

thorp_result thorp_save_read(const char *path, thorp_bytes *save, thorp_error *error)
{
    if (!path || !save) {
        return path_lacks_argument(error, __func__);
    }
    *save = (thorp_bytes){0};
    thorp_error cause = {.code = THORP_ERROR_DAMAGED};
    node found;
    bool regular = system_look(path, &found) == 0 && found.type == NODE_FILE;
    const char *fault = regular ? judge_large_file(path, found.size) : NULL;
    if (!fault) {
        size_t limit = regular ? THORP_SAVE_MAX_SIZE : THORP_MAX_PIPED_SAVE;
        thorp_result result = thorp_file_read(path, limit, save, error);
        if (result != THORP_OK || thorp_save_decompress(save, &cause) == THORP_OK) {
            return result;
        }
        thorp_bytes_free(save);
    }
    (void)path_refuse(error, "load", path, fault ? fault : cause.message);
    if (error) {
        error->code = cause.code;
    }
    return cause.code;
}

thorp_result thorp_save_write(const char *path, const thorp_world *world, uint32_t flags,
                              thorp_error *error)
{
    thorp_bytes save;
    thorp_result result = thorp_world_save(world, &save, error);
    if (result == THORP_OK && !(flags & THORP_SAVE_UNCOMPRESSED)) {
        result = thorp_save_compress(&save, error);
    }
    // Looked at last, so that another program has the least time to write there unseen.
    const thorp_world *guarded = flags & THORP_SAVE_REPLACE ? NULL : world;
    result = result ? result : thorp_save_check_path(path, guarded, thorp_world_tick(world), error);
    result = result ? result : thorp_file_write(path, save.data, save.size, error);
    thorp_bytes_free(&save);
    return result;
}
