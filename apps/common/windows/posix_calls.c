#include "common/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

// A stream of text is a scratch file, which Windows keeps in memory while it can.
typedef struct memstream {
    FILE *file;
    char **text;
    size_t *size;
    struct memstream *next;
} memstream;

static memstream *memstreams;
static SRWLOCK memstreams_lock = SRWLOCK_INIT;

void flockfile(FILE *file)
{
    _lock_file(file);
}

void funlockfile(FILE *file)
{
    _unlock_file(file);
}

int fsync(int descriptor)
{
    return _commit(descriptor);
}

int link(const char *existing, const char *name)
{
    if (CreateHardLinkA(name, existing, NULL)) {
        return 0;
    }
    errno = GetLastError() == ERROR_ALREADY_EXISTS ? EEXIST : EPERM;
    return -1;
}

char *realpath(const char *path, char *unused)
{
    return _access(path, 0) == 0 ? _fullpath(unused, path, 0) : NULL;
}

ssize_t getline(char **line, size_t *capacity, FILE *file)
{
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = getc(file)) != EOF;) {
        if (length + 2 > *capacity) {
            *capacity = length * 2 + 128;
            *line = required(realloc(*line, *capacity));
        }
        (*line)[length++] = (char)c;
        (*line)[length] = '\0';
    }
    return length > 0 ? (ssize_t)length : -1;
}

char *strcasestr(const char *text, const char *wanted)
{
    for (size_t length = strlen(wanted); _strnicmp(text, wanted, length) != 0; text++) {
        if (!*text) {
            return NULL;
        }
    }
    return (char *)text;
}

FILE *open_memstream(char **text, size_t *size)
{
    FILE *file = open_scratch_file();
    if (!file) {
        fprintf(stderr, "%s: error: cannot write in the temporary folder; check %%TMP%%\n",
                program_name);
        exit(STATUS_BAD_INPUT);
    }
    memstream *stream = allocate(1, sizeof *stream);
    AcquireSRWLockExclusive(&memstreams_lock);
    *stream = (memstream){file, text, size, memstreams};
    memstreams = stream;
    ReleaseSRWLockExclusive(&memstreams_lock);
    return file;
}

int close_memstream(FILE *stream)
{
    AcquireSRWLockExclusive(&memstreams_lock);
    memstream **place = &memstreams;
    while ((*place)->file != stream) {
        place = &(*place)->next;
    }
    memstream *closing = *place;
    *place = closing->next;
    ReleaseSRWLockExclusive(&memstreams_lock);

    size_t size = (size_t)larger(ftello(stream), 0);
    *closing->text = allocate(size + 1, 1);
    *closing->size = size;
    bool whole = fseek(stream, 0, SEEK_SET) == 0 && fread(*closing->text, 1, size, stream) == size;
    free(closing);
    return fclose(stream) == 0 && whole ? 0 : EOF;
}
