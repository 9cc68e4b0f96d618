// Memory, text and time for the command line.
#include "support/support.h"

#include "thorp/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum {
    LONGEST_COMPARED_NAME = 64
};

static void *required(void *block)
{
    if (!block) {
        fputs("thorp: error: out of memory\n", stderr);
        exit(STATUS_BAD_INPUT);
    }
    return block;
}

void *allocate(size_t count, size_t size)
{
    return required(calloc(count ? count : 1, size));
}

// The capacity is implied: the array doubles whenever its count reaches a power of two.
void *make_room(void *items, size_t count, size_t size)
{
    if (items && (count & (count - 1)) != 0) {
        return items;
    }
    return required(realloc(items, (count * 2 + 1) * size));
}

FILE *text_open(char **text, size_t *size)
{
    return required(open_memstream(text, size));
}

void text_close(FILE *stream)
{
    bool failed = ferror(stream) != 0;
    if (fclose(stream) != 0 || failed) {
        required(NULL);
    }
}

char *format_string_list(const char *format, va_list values)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = text_open(&text, &size);
    vfprintf(stream, format, values);
    text_close(stream);
    return text;
}

char *format_string(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_string_list(format, values);
    va_end(values);
    return text;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Letters to add, drop, change or swap with their neighbour.
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_COMPARED_NAME);
    size_t columns = strnlen(b, LONGEST_COMPARED_NAME);
    int64_t cost[LONGEST_COMPARED_NAME + 1][LONGEST_COMPARED_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int64_t)(i + j);
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return (size_t)cost[rows][columns];
}

void nearest_name_offer(nearest_name *nearest, const char *candidate)
{
    size_t length = strlen(nearest->word);
    size_t distance = edit_distance(nearest->word, candidate);
    bool abbreviates = length > 2 && strncmp(nearest->word, candidate, length) == 0;
    bool near = abbreviates || distance <= 1 + length / 4;
    if (near && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
        snprintf(nearest->hint, sizeof nearest->hint, "; did you mean \"%s\"?", candidate);
    }
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool same_file(const char *a, const char *b)
{
    return a && b && (strcmp(a, b) == 0 || thorp_file_same(a, b));
}

int64_t clock_nanoseconds(void *unused)
{
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
