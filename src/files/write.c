// Replaces a file whole or not at all: write a temporary one beside it, sync it, rename it.
// The static functions return 0 or an errno value.
#include "path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_TEMPORARY_NAMES = 1000,
};

typedef struct replacement {
    char *target; // with its links followed
    char *folder;
    char *temporary; // set while that file exists
    int file;
    bool exists;
    struct stat status;
} replacement;

// Unlike realpath, this also follows a link to a file that does not exist yet.
static int follow_links(replacement *r, const char *path)
{
    r->target = strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        free(r->folder);
        r->folder = r->target ? path_folder(r->target) : NULL;
        if (!r->folder) {
            return ENOMEM;
        }
        char next[PATH_MAX];
        ssize_t length = readlink(r->target, next, sizeof next - 1);
        if (length < 0) {
            return 0;
        }
        next[length] = '\0';
        free(r->target);
        r->target = path_join(next[0] == '/' ? "" : r->folder, next);
    }
    return ELOOP;
}

static int create_temporary(replacement *r)
{
    int failure = EEXIST;
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES && failure == EEXIST; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".thorp-%ld-%d.tmp", (long)getpid(), attempt);
        char *path = path_join(r->folder, name);
        if (!path) {
            return ENOMEM;
        }
        r->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (r->file >= 0) {
            r->temporary = path;
            return 0;
        }
        failure = errno;
        free(path);
    }
    return failure;
}

// Renaming over a pipe or a device would destroy it.
static bool is_stream(const replacement *r)
{
    return r->exists && !S_ISREG(r->status.st_mode);
}

static int begin(replacement *r, const char *path)
{
    *r = (replacement){.file = -1};
    r->exists = stat(path, &r->status) == 0;
    if (!r->exists && (errno != ENOENT || path[0] == '\0')) {
        return errno;
    }
    if (r->exists && S_ISDIR(r->status.st_mode)) {
        return EISDIR;
    }
    // A rename would get round the protection of a read-only file.
    if (r->exists && access(path, W_OK) != 0) {
        return errno;
    }
    if (is_stream(r)) {
        return 0;
    }
    int failure = follow_links(r, path);
    return failure ? failure : create_temporary(r);
}

static thorp_result end(replacement *r, const char *path, int failure, thorp_error *error)
{
    if (r->file >= 0) {
        close(r->file);
    }
    if (r->temporary) {
        unlink(r->temporary);
    }
    free(r->temporary);
    free(r->folder);
    free(r->target);
    return failure ? path_fail(error, "write", path, failure) : THORP_OK;
}

static int write_all(int file, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

// Makes the rename last. Some file systems cannot, and the file is whole either way.
static void sync_folder(const char *folder)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static int replace(replacement *r, const void *bytes, size_t size)
{
    if (r->exists) {
        fchmod(r->file, r->status.st_mode & 0777U); // fails harmlessly where there are no modes
    }
    int failure = write_all(r->file, bytes, size);
    if (failure) {
        return failure;
    }
    if (fsync(r->file) != 0) {
        return errno;
    }
    int file = r->file;
    r->file = -1;
    if (close(file) != 0 || rename(r->temporary, r->target) != 0) {
        return errno;
    }
    free(r->temporary);
    r->temporary = NULL;
    sync_folder(r->folder);
    return 0;
}

static int write_stream(replacement *r, const char *path, const void *bytes, size_t size)
{
    r->file = open(path, O_WRONLY | O_CLOEXEC);
    return r->file < 0 ? errno : write_all(r->file, bytes, size);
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

thorp_result thorp_file_check_writable(const char *path, thorp_error *error)
{
    if (!path) {
        return path_lacks_argument(error, __func__);
    }
    replacement r;
    int failure = begin(&r, path);
    return end(&r, path, failure, error);
}
