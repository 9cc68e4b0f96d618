// The system's side of the library, on POSIX.
#include "files/system.h"

#include "files/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    LARGEST_ACCOUNT = 4096,
};

const char system_data_variable[] = "$XDG_DATA_HOME";

static int outcome(int returned)
{
    return returned < 0 ? errno : 0;
}

void system_describe(int failure, char *text, size_t size)
{
    if (strerror_r(failure, text, size) != 0) {
        (void)snprintf(text, size, "system error %d", failure);
    }
}

static node node_of(const struct stat *status)
{
    node_type type = S_ISREG(status->st_mode)   ? NODE_FILE
                     : S_ISDIR(status->st_mode) ? NODE_FOLDER
                     : S_ISCHR(status->st_mode) ? NODE_CHARACTERS
                                                : NODE_OTHER;
    return (node){type, (uint64_t)status->st_size, (uint64_t)status->st_dev, status->st_ino};
}

int system_look(const char *path, node *out)
{
    struct stat status = {0};
    int failure = outcome(stat(path, &status));
    *out = node_of(&status);
    return failure;
}

int system_look_at(int descriptor, node *out)
{
    struct stat status = {0};
    int failure = outcome(fstat(descriptor, &status));
    *out = node_of(&status);
    return failure;
}

bool system_name_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool system_names_match(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
int system_follow_links(const char *path, bool exists, char **followed, int *descriptor)
{
    *followed = strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char *folder = *followed ? path_folder(*followed) : NULL;
        if (!folder) {
            return ENOMEM;
        }
        char next[PATH_MAX];
        ssize_t length = -1;
        if (exists && path_same_folder(folder, "/dev/fd")) {
            *descriptor = (int)strtol(path_name(*followed), NULL, 10);
        } else {
            length = readlink(*followed, next, sizeof next - 1);
        }
        if (length >= 0) {
            next[length] = '\0';
            free(*followed);
            *followed = path_join(next[0] == '/' ? "" : folder, next);
        }
        free(folder);
        if (length < 0) {
            return 0;
        }
    }
    return ELOOP;
}

char *system_real_path(const char *path)
{
    return realpath(path, NULL);
}

int system_list(const char *folder, int (*take)(void *context, const char *name), void *context)
{
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, NULL);
    int failure = outcome(count);
    for (int i = 0; i < count; i++) {
        failure = failure ? failure : take(context, names[i]->d_name);
        free(names[i]);
    }
    free(names);
    return failure;
}

int system_open(const char *path, bool for_writing, int *descriptor)
{
    *descriptor = open(path, (for_writing ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
    return outcome(*descriptor);
}

int system_duplicate(int original, int *descriptor)
{
    *descriptor = fcntl(original, F_DUPFD_CLOEXEC, 0);
    return outcome(*descriptor);
}

int system_create(const char *path, const char *model, int *descriptor)
{
    *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int failure = outcome(*descriptor);
    struct stat status;
    if (!failure && model && stat(model, &status) == 0) {
        fchmod(*descriptor, status.st_mode & 0777U); // fails harmlessly where there are no modes
    }
    return failure;
}

int system_check_writable(const char *path)
{
    return outcome(access(path, W_OK));
}

int system_check_open_for_writing(int descriptor)
{
    return (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
}

int system_sync(int descriptor)
{
    return outcome(fsync(descriptor));
}

int system_replace(const char *from, const char *to, const char *folder)
{
    int failure = outcome(rename(from, to));
    // This makes the rename last. Some file systems cannot, and the file is whole either way.
    int descriptor = -1;
    if (!failure && system_open(folder, false, &descriptor) == 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return failure;
}

void system_remove(const char *path)
{
    unlink(path);
}

int system_make_private_folder(const char *path)
{
    return outcome(mkdir(path, S_IRWXU));
}

char *system_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? strdup(value) : NULL;
}

char *system_program_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

char *system_data_folder(void)
{
    const char *chosen = getenv("XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') {
        return strdup(chosen);
    }
    const char *home = getenv("HOME");
    // Services and scripts often run without $HOME, and a host still has to own its rooms.
    struct passwd entry;
    struct passwd *account = NULL;
    char strings[LARGEST_ACCOUNT];
    if (!home || !home[0]) {
        (void)getpwuid_r(geteuid(), &entry, strings, sizeof strings, &account);
        home = account ? account->pw_dir : NULL;
    }
    return home && home[0] ? path_join(home, ".local/share") : NULL;
}

char *system_shared_folders(void)
{
    char *chosen = system_variable("XDG_DATA_DIRS");
    return chosen ? chosen : strdup("/usr/local/share:/usr/share");
}

bool system_text_matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, 0) == 0;
}
