// The player's own files.
#include "support/folders.h"

#include "support/words.h"

#include <SDL.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <thorp/files.h>
#include <unistd.h>

const char *folder_path(const char *name)
{
    // A user who has no home plays in the working folder.
    thorp_bytes path = {0};
    const char *text = thorp_data_path(name, &path, NULL) ? words("./.local/share/thorp/%s", name)
                                                          : words("%s", path.data);
    thorp_bytes_free(&path);
    return text;
}

thorp_result folder_prepare(const char *path, thorp_error *error)
{
    const char *slash = strrchr(path, '/');
    return slash ? thorp_folder_create(words("%.*s", (int)(slash + 1 - path), path), error)
                 : THORP_OK;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *file_base_name(const char *path)
{
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') {
        end--;
    }
    size_t start = end;
    while (start > 0 && path[start - 1] != '/') {
        start--;
    }
    return words("%.*s", (int)(end - start), path + start);
}

static int newest_first(const void *left, const void *right)
{
    const listed_file *a = left, *b = right;
    if (a->changed.tv_sec != b->changed.tv_sec) {
        return a->changed.tv_sec > b->changed.tv_sec ? -1 : 1;
    }
    if (a->changed.tv_nsec != b->changed.tv_nsec) {
        return a->changed.tv_nsec > b->changed.tv_nsec ? -1 : 1;
    }
    return strcmp(b->name, a->name);
}

static void add_file(file_list *list, DIR *folder, const char *name, const char *ending)
{
    size_t length = strlen(name), tail = strlen(ending);
    struct stat facts;
    if (name[0] == '.' || length <= tail || strcmp(name + length - tail, ending) != 0 ||
        fstatat(dirfd(folder), name, &facts, 0) != 0 ||
        !(S_ISREG(facts.st_mode) || (S_ISDIR(facts.st_mode) && tail == 0))) {
        return;
    }
    listed_file *files = realloc(list->files, ((size_t)list->count + 1) * sizeof *files);
    if (!files) {
        return;
    }
    list->files = files;
    listed_file *file = &files[list->count++];
    *file = (listed_file){
        .changed = facts.st_mtim, .size = facts.st_size, .is_folder = S_ISDIR(facts.st_mode)};
    SDL_strlcpy(file->name, name, SDL_min(sizeof file->name, length - tail + 1));
}

void file_list_read(file_list *list, const char *folder, const char *ending)
{
    file_list_free(list);
    DIR *open = opendir(folder);
    if (!open) {
        return;
    }
    for (const struct dirent *entry = readdir(open); entry; entry = readdir(open)) {
        add_file(list, open, entry->d_name, ending);
    }
    closedir(open);
    if (list->count > 0) {
        qsort(list->files, (size_t)list->count, sizeof *list->files, newest_first);
    }
}

void file_list_free(file_list *list)
{
    free(list->files);
    *list = (file_list){0};
}

const char *file_name_from(const char *text)
{
    char name[160];
    size_t length = SDL_utf8strlcpy(name, text + strspn(text, " ."), sizeof name);
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '.')) {
        name[--length] = '\0';
    }
    for (char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ' || strchr("/\\:*?\"<>|\x7f", *c)) {
            *c = '_';
        }
    }
    return words("%s", name);
}

const char *file_stamped_path(const char *folder, const char *name, const char *ending)
{
    char stamp[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H.%M.%S", localtime_r(&now, &parts));
    const char *stem = words("%s/%s %s", folder, file_name_from(name), stamp);
    const char *path = words("%s%s", stem, ending);
    for (int copy = 2; file_exists(path); copy++) {
        path = words("%s (%d)%s", stem, copy, ending);
    }
    return path;
}

static uint64_t stamp_file(uint64_t stamp, const char *path)
{
    struct stat facts = {0};
    (void)stat(path, &facts); // a missing file has a stamp too
    const int64_t numbers[] = {facts.st_size, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec};
    return SDL_crc32(SDL_crc32((Uint32)stamp, path, strlen(path)), numbers, sizeof numbers);
}

uint64_t files_stamp(uint64_t stamp, const char *path, const char *ending)
{
    thorp_bytes paths = {0};
    if (thorp_folder_list(path, ending, &paths, NULL) != THORP_OK) {
        stamp = stamp_file(stamp, path);
    }
    for (const char *each = paths.data; each && *each; each += strlen(each) + 1) {
        stamp = stamp_file(stamp, each);
    }
    thorp_bytes_free(&paths);
    return stamp;
}
