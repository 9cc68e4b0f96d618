#include "common/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum {
    USUAL_COLUMNS = 80
};

void prepare_streams(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

bool prepare_streams_beside_window(void)
{
    prepare_streams();
    return true;
}

int terminal_columns(void)
{
    struct winsize window;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return known ? window.ws_col : isatty(STDERR_FILENO) ? USUAL_COLUMNS : 0;
}

void catch_stop_requests(void (*note)(int number))
{
    struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    bool under_nohup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
    if (!under_nohup) {
        sigaction(SIGHUP, &action, NULL);
    }
}

double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / (1024 * 1024);
#else
    return (double)usage.ru_maxrss / 1024;
#endif
}

file_state look_at_file(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return (file_state){0};
    }
    return (file_state){
        .is_regular = S_ISREG(facts.st_mode),
        .is_folder = S_ISDIR(facts.st_mode),
        .size = facts.st_size,
        .written = facts.st_mtim,
        .version = {(uint64_t)facts.st_dev, facts.st_ino, (uint64_t)facts.st_size,
                    (uint64_t)facts.st_ctim.tv_sec * 1000000000 + (uint64_t)facts.st_ctim.tv_nsec}};
}

bool rename_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool create_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

FILE *create_new_file(const char *path)
{
    return fopen(path, "wbx");
}

FILE *open_scratch_file(void)
{
    return tmpfile();
}

int close_memstream(FILE *stream)
{
    return fclose(stream);
}

bool is_locked_by_another(FILE *file)
{
    return flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

static const char *words_for_lost_pages;

static void quit_for_lost_pages(int signal_number)
{
    (void)signal_number;
    (void)!write(STDERR_FILENO, words_for_lost_pages, strlen(words_for_lost_pages));
    _exit(STATUS_BAD_INPUT);
}

bool map_file(const char *path, size_t least, const char *last_words, thorp_bytes *out)
{
    struct stat status;
    if (stat(path, &status) != 0 || (uint64_t)status.st_size <= least ||
        (uint64_t)status.st_size > SIZE_MAX) {
        return false;
    }
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (data == MAP_FAILED) {
        return false;
    }
    words_for_lost_pages = last_words;
    signal(SIGBUS, quit_for_lost_pages);
    *out = (thorp_bytes){.data = data, .size = (size_t)status.st_size};
    return true;
}

void unmap_file(thorp_bytes bytes)
{
    munmap(bytes.data, bytes.size);
}

int run_filter(char *const *words, FILE *input, FILE *output, bool *succeeded)
{
    pid_t child = 0;
    int ending = 0;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(output), STDOUT_FILENO);
    int failure = posix_spawnp(&child, words[0], &streams, NULL, words, environ);
    posix_spawn_file_actions_destroy(&streams);
    *succeeded = !failure && waitpid(child, &ending, 0) == child && WIFEXITED(ending) &&
                 !WEXITSTATUS(ending);
    return failure;
}
