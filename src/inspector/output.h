// Text that grows. Once memory has run out it stays `failed`, and takes no more.
#ifndef THORP_INSPECTOR_OUTPUT_H
#define THORP_INSPECTOR_OUTPUT_H

#include "thorp/json.h"

typedef struct output {
    char *data;
    size_t size, capacity;
    bool failed;
} output;

// Adds `size` bytes for the caller to fill, with a spare one after them; NULL if it failed.
char *output_extend(output *out, size_t size);
void output_add(output *out, const char *bytes, size_t size);
void output_format(output *out, const char *format, ...) THORP_FORMAT(2);
// As a JSON string, or null.
void output_quote(output *out, const char *text);
// `,"key":"text"`, unless the text is NULL.
void output_member(output *out, const char *key, const char *text);
// Adds an answer of the core's, and frees it. Returns `result`.
thorp_result output_take(output *out, thorp_result result, thorp_bytes *answer);
void output_free(output *out);
// The members x, y and floor of a cell on the map, without braces.
void output_place(output *out, int32_t x, int32_t y);

#endif
