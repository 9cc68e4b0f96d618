// Replaces a file whole or not at all: write a temporary one beside it, sync it, rename it.
// The static functions return 0 or a failure.
#include "path.h"
#include "target.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_TEMPORARY_NAMES = 1000,
    LARGEST_WRITE = 1 << 30,
};

typedef struct replacement {
    target target;
    char *temporary; // set while that file exists
    int file;
} replacement;

static int create_temporary(replacement *r)
{
    int failure = EEXIST;
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES && failure == EEXIST; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".thorp-%ld-%d.tmp", (long)getpid(), attempt);
        char *path = path_join(r->target.folder, name);
        if (!path) {
            return ENOMEM;
        }
        failure = system_create(path, r->target.exists ? r->target.path : NULL, &r->file);
        if (!failure) {
            r->temporary = path;
            return 0;
        }
        free(path);
    }
    return failure;
}

static int begin(replacement *r, const char *path)
{
    *r = (replacement){.file = -1};
    const target *t = &r->target;
    int failure = target_find(&r->target, path);
    if (failure) {
        return failure;
    }
    if (t->exists && t->node.type == NODE_FOLDER) {
        return EISDIR;
    }
    if (t->descriptor >= 0) {
        return system_check_open_for_writing(t->descriptor);
    }
    // A rename would get round the protection of a read-only file.
    failure = t->exists ? system_check_writable(path) : 0;
    return failure || target_is_stream(t) ? failure : create_temporary(r);
}

static thorp_result end(replacement *r, const char *path, int failure, thorp_error *error)
{
    if (r->file >= 0) {
        close(r->file);
    }
    if (r->temporary) {
        system_remove(r->temporary);
    }
    free(r->temporary);
    target_free(&r->target);
    return failure ? path_fail(error, "write", path, failure) : THORP_OK;
}

static int write_all(int file, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t left = size - done;
        ssize_t count =
            write(file, bytes + done, left < LARGEST_WRITE ? (unsigned)left : LARGEST_WRITE);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

static int move_into_place(replacement *r)
{
    int failure = system_replace(r->temporary, r->target.path, r->target.folder);
    if (!failure) {
        free(r->temporary);
        r->temporary = NULL;
    }
    return failure;
}

static int replace(replacement *r, const void *bytes, size_t size)
{
    int failure = write_all(r->file, bytes, size);
    failure = failure ? failure : system_sync(r->file);
    if (failure) {
        return failure;
    }
    int file = r->file;
    r->file = -1;
    return close(file) != 0 ? errno : move_into_place(r);
}

// A copy of a descriptor shares its offset, so it goes on where a redirection left off.
static int open_stream(replacement *r, const char *path)
{
    const target *t = &r->target;
    return t->descriptor >= 0 ? system_duplicate(t->descriptor, &r->file)
                              : system_open(path, true, &r->file);
}

static int write_stream(replacement *r, const char *path, const void *bytes, size_t size)
{
    int failure = open_stream(r, path);
    return failure ? failure : write_all(r->file, bytes, size);
}

thorp_result thorp_file_write(const char *path, const void *bytes, size_t size, thorp_error *error)
{
    if (!path || (!bytes && size > 0)) {
        return path_lacks_argument(error, __func__);
    }
    replacement r;
    int failure = begin(&r, path);
    if (!failure) {
        failure = r.temporary ? replace(&r, bytes, size) : write_stream(&r, path, bytes, size);
    }
    return end(&r, path, failure, error);
}

thorp_result thorp_file_create(const char *path, int *descriptor, thorp_error *error)
{
    if (!path || !descriptor) {
        return path_lacks_argument(error, __func__);
    }
    replacement r;
    int failure = begin(&r, path);
    if (!failure) {
        failure = r.temporary ? move_into_place(&r) : open_stream(&r, path);
    }
    *descriptor = failure ? -1 : r.file;
    r.file = failure ? r.file : -1;
    return end(&r, path, failure, error);
}

thorp_result thorp_file_check_writable(const char *path, thorp_error *error)
{
    if (!path) {
        return path_lacks_argument(error, __func__);
    }
    replacement r;
    int failure = begin(&r, path);
    return end(&r, path, failure, error);
}
