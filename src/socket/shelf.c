#include "socket/shelf.h"

#include "thorp/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROOM_ENDING ".room"

enum {
    RECOUNT_MS = 1000,
    LONGEST_FOLDER = PATH_MAX - SOCKET_HASH_SIZE - sizeof ROOM_ENDING - 1,
};

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

static void count_rooms(shelf *s)
{
    int64_t rooms = 0;
    int64_t bytes = 0;
    s->counted_at = socket_milliseconds();
    rewinddir(s->folder);
    for (const struct dirent *entry; (entry = readdir(s->folder)) != NULL;) {
        struct stat status;
        if (ends_with(entry->d_name, ROOM_ENDING) &&
            fstatat(dirfd(s->folder), entry->d_name, &status, 0) == 0) {
            rooms++;
            bytes += status.st_size;
        }
    }
    s->rooms = rooms;
    s->bytes = bytes;
}

// What thorp_file_write was writing when a server was killed.
static void remove_leftovers(const shelf *s)
{
    for (const struct dirent *entry; (entry = readdir(s->folder)) != NULL;) {
        if (strncmp(entry->d_name, ".thorp-", strlen(".thorp-")) == 0 &&
            ends_with(entry->d_name, ".tmp")) {
            unlinkat(dirfd(s->folder), entry->d_name, 0);
        }
    }
}

static void room_path(const shelf *s, const char *code, char path[PATH_MAX])
{
    char hash[SOCKET_HASH_SIZE];
    socket_hash(code, hash);
    (void)snprintf(path, PATH_MAX, "%s/%s" ROOM_ENDING, s->path, hash);
}

static thorp_result refuse_folder(thorp_error *error, const char *path, const char *reason)
{
    return thorp_error_set(error, THORP_ERROR_FILE, "Cannot keep rooms in \"%s\": %s.", path,
                           reason);
}

thorp_result shelf_open(shelf *s, const char *path, int64_t most_bytes, thorp_error *error)
{
    *s = (shelf){
        .path = strdup(path), .most_bytes = most_bytes, .writing = PTHREAD_MUTEX_INITIALIZER};
    if (!s->path) {
        return error_memory(error);
    }
    if (strlen(path) > LONGEST_FOLDER) {
        return refuse_folder(error, path, strerror(ENAMETOOLONG));
    }
    thorp_error cause;
    if (thorp_folder_create(path, &cause) != THORP_OK) {
        return thorp_error_set(error, cause.code, "Cannot keep rooms: %s.", cause.message);
    }
    s->folder = opendir(path);
    if (!s->folder || access(path, W_OK | X_OK) != 0) {
        return refuse_folder(error, path, strerror(errno));
    }
    if (flock(dirfd(s->folder), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return refuse_folder(error, path, "another server keeps its rooms there");
    }
    remove_leftovers(s);
    count_rooms(s);
    return THORP_OK;
}

void shelf_close(shelf *s)
{
    if (s->folder) {
        closedir(s->folder);
    }
    free(s->path);
    *s = (shelf){0};
}

static bool has_room_for(shelf *s, int64_t growth)
{
    // The operator may have deleted some.
    if (s->bytes + growth > s->most_bytes && socket_milliseconds() - s->counted_at >= RECOUNT_MS) {
        count_rooms(s);
    }
    return growth <= 0 || s->bytes + growth <= s->most_bytes;
}

static thorp_result write_room(shelf *s, const char *code, const void *bytes, size_t size,
                               thorp_error *error)
{
    char path[PATH_MAX];
    room_path(s, code, path);
    struct stat before;
    bool existed = stat(path, &before) == 0;
    int64_t growth = (int64_t)size - (existed ? before.st_size : 0);
    if (!has_room_for(s, growth)) {
        return thorp_error_set(error, THORP_ERROR_REFUSED,
                               "The kept rooms would take more than the limit of %lld bytes.",
                               (long long)s->most_bytes);
    }
    thorp_result result = thorp_file_write(path, bytes, size, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!existed) {
        (void)chmod(path, S_IRUSR | S_IWUSR); // later writes keep the mode
    }
    s->rooms += !existed;
    s->bytes += growth;
    return THORP_OK;
}

thorp_result shelf_keep(shelf *s, const char *code, const void *bytes, size_t size,
                        thorp_error *error)
{
    pthread_mutex_lock(&s->writing);
    thorp_result result = write_room(s, code, bytes, size, error);
    if (result != THORP_OK) {
        s->failure = *error;
    }
    pthread_mutex_unlock(&s->writing);
    return result;
}

thorp_result shelf_fetch(const shelf *s, const char *code, thorp_bytes *out, thorp_error *error)
{
    char path[PATH_MAX];
    room_path(s, code, path);
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND, "No room is kept under that code.");
    }
    // Any other failure must not read as "nothing", or a stranger could open a room over it.
    return thorp_file_read(path, THORP_SAVE_MAX_SIZE, out, error);
}
