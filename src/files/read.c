// Reads a whole file, up to a limit.
#include "path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 4096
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
        ssize_t count = read(file, out->data + out->size, capacity - out->size);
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
    struct stat status;
    if (fstat(file, &status) != 0) {
        return errno;
    }
    if (S_ISDIR(status.st_mode)) {
        return EISDIR;
    }
    if ((uint64_t)status.st_size > limit) {
        return EFBIG;
    }
    return read_to_end(file, (size_t)status.st_size, limit, out);
}

thorp_result thorp_file_read(const char *path, size_t limit, thorp_bytes *out, thorp_error *error)
{
    if (!path || !out) {
        return path_lacks_argument(error, __func__);
    }
    *out = (thorp_bytes){0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return path_fail(error, "read", path, errno);
    }
    int failure = read_open_file(file, limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2, out);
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
