// Where writing to a path really goes.
#include "target.h"

#include "path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40
};

static bool same_node(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_folder(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_node(&first, &second);
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static int follow_links(target *t, const char *path)
{
    t->path = strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        free(t->folder);
        t->folder = t->path ? path_folder(t->path) : NULL;
        if (!t->folder) {
            return ENOMEM;
        }
        if (t->exists && same_folder(t->folder, "/dev/fd")) {
            t->descriptor = (int)strtol(path_name(t->path), NULL, 10);
            return 0;
        }
        char next[PATH_MAX];
        ssize_t length = readlink(t->path, next, sizeof next - 1);
        if (length < 0) {
            return 0;
        }
        next[length] = '\0';
        free(t->path);
        t->path = path_join(next[0] == '/' ? "" : t->folder, next);
    }
    return ELOOP;
}

// What the program prints after a rename over its own output would go to a file without a name.
static int redirection_to(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && same_node(&status, file)) {
            return descriptor;
        }
    }
    return -1;
}

int target_find(target *t, const char *path)
{
    *t = (target){.descriptor = -1};
    t->exists = stat(path, &t->status) == 0;
    if (!t->exists && (errno != ENOENT || path[0] == '\0')) {
        return errno;
    }
    if (t->exists && S_ISREG(t->status.st_mode)) {
        t->descriptor = redirection_to(&t->status);
    }
    return follow_links(t, path);
}

void target_free(target *t)
{
    free(t->path);
    free(t->folder);
}

bool target_is_stream(const target *t)
{
    return t->descriptor >= 0 || (t->exists && !S_ISREG(t->status.st_mode));
}

static bool same_target(const target *a, const target *b)
{
    if (a->exists || b->exists) {
        return a->exists && b->exists && !S_ISCHR(a->status.st_mode) &&
               same_node(&a->status, &b->status);
    }
    return a->path && b->path && strcmp(path_name(a->path), path_name(b->path)) == 0 &&
           same_folder(a->folder, b->folder);
}

bool thorp_file_same(const char *a, const char *b)
{
    if (!a || !b) {
        return false;
    }
    target first;
    target second;
    int failure = target_find(&first, a);
    failure |= target_find(&second, b);
    bool same = !failure && same_target(&first, &second);
    target_free(&first);
    target_free(&second);
    return same;
}
