#include "inspector/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *output_extend(output *out, size_t size)
{
    if (!out->failed && out->size + size >= out->capacity) {
        size_t capacity = (out->size + size + 1) * 2;
        char *grown = realloc(out->data, capacity);
        out->failed = !grown;
        if (grown) {
            out->data = grown;
            out->capacity = capacity;
        }
    }
    if (out->failed) {
        return NULL;
    }
    out->size += size;
    return out->data + out->size - size;
}

void output_add(output *out, const char *bytes, size_t size)
{
    char *room = output_extend(out, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
    }
}

void output_format(output *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *room = output_extend(out, size);
    if (room) {
        va_start(values, format);
        (void)vsnprintf(room, size + 1, format, values);
        va_end(values);
    }
}

void output_quote(output *out, const char *text)
{
    if (!text) {
        output_format(out, "null");
        return;
    }
    size_t size = thorp_json_quote(text, NULL, 0);
    char *room = output_extend(out, size);
    if (room) {
        thorp_json_quote(text, room, size + 1);
    }
}

void output_member(output *out, const char *key, const char *text)
{
    if (text) {
        output_format(out, ",\"%s\":", key);
        output_quote(out, text);
    }
}

thorp_result output_take(output *out, thorp_result result, thorp_bytes *answer)
{
    output_add(out, answer->data, answer->size);
    out->failed |= result == THORP_ERROR_MEMORY;
    thorp_bytes_free(answer);
    return result;
}

void output_free(output *out)
{
    free(out->data);
    *out = (output){0};
}

void output_place(output *out, int32_t x, int32_t y)
{
    output_format(out, "\"x\":%d,\"y\":%d,\"floor\":%d", x, y % THORP_FLOOR_ROWS,
                  y / THORP_FLOOR_ROWS);
}
