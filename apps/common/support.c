// Memory, text and time for the programs.
#include "common/support.h"

#include "common/system.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

const char *program_name = "thorp";

void *required(void *block)
{
    if (!block) {
        fprintf(stderr, "%s: error: out of memory\n", program_name);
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
    if (close_memstream(stream) != 0 || failed) {
        required(NULL);
    }
}

char *format_string_list(const char *format, va_list values)
{
    char *text = NULL;
    return required(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *format_string(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = format_string_list(format, values);
    va_end(values);
    return text;
}

void nearest_name_offer(nearest_name *nearest, const char *candidate)
{
    size_t length = strlen(nearest->word);
    size_t distance = (size_t)thorp_text_distance(nearest->word, candidate);
    bool abbreviates = length > 2 && strncmp(nearest->word, candidate, length) == 0;
    bool near = abbreviates || distance <= 1 + length / 4;
    if (near && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
        snprintf(nearest->hint, sizeof nearest->hint, "; did you mean \"%s\"?", candidate);
    }
}

int64_t clock_nanoseconds(void *unused)
{
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
