// The POSIX calls that the programs use and MinGW lacks, as far as the programs use them.
#ifndef THORP_COMMON_POSIX_CALLS_H
#define THORP_COMMON_POSIX_CALLS_H

#include <stdio.h>
#include <sys/types.h>

void flockfile(FILE *file);
void funlockfile(FILE *file);
int fsync(int descriptor);
int link(const char *existing, const char *name);
// `unused` must be NULL.
char *realpath(const char *path, char *unused);
ssize_t getline(char **line, size_t *capacity, FILE *file);
char *strcasestr(const char *text, const char *wanted);
// The text arrives only with close_memstream.
FILE *open_memstream(char **text, size_t *size);

#endif
