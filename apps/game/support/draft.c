#include "support/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(draft *d, size_t count)
{
    if (!d->failed && d->length + count >= d->capacity) {
        size_t capacity = 2 * (d->length + count) + 256;
        char *text = realloc(d->text, capacity);
        d->failed = !text;
        if (text) {
            d->text = text;
            d->capacity = capacity;
        }
    }
    return !d->failed;
}

void draft_add(draft *d, const char *bytes, size_t count)
{
    if (make_room(d, count)) {
        memcpy(d->text + d->length, bytes, count);
        d->length += count;
        d->text[d->length] = '\0';
    }
}

void draft_put(draft *d, const char *text)
{
    draft_add(d, text, strlen(text));
}

void draft_print(draft *d, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int count = vsnprintf(NULL, 0, format, values);
    va_end(values);
    d->failed |= count < 0;
    if (make_room(d, (size_t)count)) {
        va_start(values, format);
        vsnprintf(d->text + d->length, (size_t)count + 1, format, values);
        va_end(values);
        d->length += (size_t)count;
    }
}
