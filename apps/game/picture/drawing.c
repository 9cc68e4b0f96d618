// The words, numbers and attributes of a drawing's marks.
#include "picture/drawing.h"

#include "picture/numbers.h"

#include <stdlib.h>
#include <string.h>

static word hash_on(word hash, slice text)
{
    for (const char *c = text.start; c < text.end; c++) {
        hash = (hash ^ (uint8_t)*c) * 16777619U;
    }
    return hash;
}

word word_in(slice text)
{
    return hash_on(2166136261U, text);
}

word word_of(const char *prefix, const char *name)
{
    if (!name) {
        return 0;
    }
    return prefix ? hash_on(hash_on(word_in(slice_of(prefix)), slice_of(":")), slice_of(name))
                  : word_in(slice_of(name));
}

bool drawing_knows(const drawing *d, word w)
{
    return (d->known_words[w >> 28] >> (w >> 8 & 63) & 1U) != 0;
}

// Posing spends much of its time here, and most characters are letters.
static inline bool is_among(char c, const char *separators)
{
    return (c < 'a' || c > 'z') && strchr(separators, c);
}

bool slice_next(slice *rest, const char *separators, slice *out)
{
    while (rest->start != rest->end && is_among(*rest->start, separators)) {
        rest->start++;
    }
    out->start = rest->start;
    while (rest->start != rest->end && !is_among(*rest->start, separators)) {
        rest->start++;
    }
    out->end = rest->start;
    return out->end != out->start;
}

bool slice_is(slice text, const char *string)
{
    size_t length = strlen(string);
    return text.start && (size_t)(text.end - text.start) == length &&
           memcmp(text.start, string, length) == 0;
}

int slice_numbers(slice text, double *out, int most)
{
    int count = 0;
    for (slice number; count < most && slice_next(&text, " ,\t\r\n", &number); count++) {
        out[count] = bounded(strtod(number.start, NULL), -1e6, 1e6);
    }
    return count;
}

slice svg_attribute(const char *attributes, const char *name)
{
    for (const char *key = attributes; *key;) {
        slice value = slice_of(key + strlen(key) + 1);
        if (strcmp(key, name) == 0) {
            return value;
        }
        key = value.end + 1;
    }
    return (slice){0};
}

double drawing_number(const drawing *d, const char *name, double fallback)
{
    slice_numbers(svg_attribute(d->root, name), &fallback, 1);
    return fallback;
}

pixel drawing_colour(const drawing *d, const char *name)
{
    slice value = svg_attribute(d->root, name);
    return value.start && *value.start == '#'
               ? 0xff000000 | (pixel)strtoul(value.start + 1, NULL, 16)
               : 0;
}
