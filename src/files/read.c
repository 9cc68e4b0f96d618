// Reads a whole file, up to a limit.
#include "path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 4096,
    LARGEST_READ = 1 << 30,
};

// Returns 0 or an errno value. `expected` is only a hint: a pipe has no size, and a file can grow.
static int read_to_end(int file, size_t expected, size_t limit, thorp_bytes *out)
{
    size_t capacity = 0;
    for (;;) {
        if (out->size == capacity) {
            capacity = capacity == 0 ? expected + FIRST_CAPACITY : capacity * 2;
            capacity = capacity > limit ? limit + 1 : capacity;
            char *grown = realloc(out->data, capacity + 1);
            if (!grown) {
                return ENOMEM;
            }
            out->data = grown;
        }
        size_t room = capacity - out->size;
        ssize_t count =
            read(file, out->data + out->size, room < LARGEST_READ ? (unsigned)room : LARGEST_READ);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        if (count == 0) {
            out->data[out->size] = '\0';
            return 0;
        }
        out->size += count > 0 ? (size_t)count : 0;
        if (out->size > limit) {
            return EFBIG;
        }
    }
}

static int read_open_file(int file, size_t limit, thorp_bytes *out)
{
    node found;
    int failure = system_look_at(file, &found);
    if (failure) {
        return failure;
    }
    if (found.type == NODE_FOLDER) {
        return EISDIR;
    }
    if (found.size > limit) {
        return EFBIG;
    }
    return read_to_end(file, (size_t)found.size, limit, out);
}

int path_read_start(const char *path, void *start, size_t *size)
{
    int file = -1;
    int failure = system_open(path, false, &file);
    if (failure) {
        return failure;
    }
    ssize_t count = read(file, start, (unsigned)*size);
    failure = count < 0 ? errno : 0;
    *size = count < 0 ? 0 : (size_t)count;
    close(file);
    return failure;
}

thorp_result thorp_file_read(const char *path, size_t limit, thorp_bytes *out, thorp_error *error)
{
    if (!path || !out) {
        return path_lacks_argument(error, __func__);
    }
    *out = (thorp_bytes){0};
    int file = -1;
    int failure = system_open(path, false, &file);
    if (failure) {
        return path_fail(error, "read", path, failure);
    }
    failure = read_open_file(file, limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2, out);
    close(file);
    if (failure == 0) {
        return THORP_OK;
    }
    free(out->data);
    *out = (thorp_bytes){0};
    if (failure != EFBIG) {
        return path_fail(error, "read", path, failure);
    }
    char reason[80];
    (void)snprintf(reason, sizeof reason, "it is larger than the limit of %zu bytes", limit);
    return path_refuse(error, "read", path, reason);
}
