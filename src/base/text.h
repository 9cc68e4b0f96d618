// Building text and bytes without stdio. Formats are those of thorp_error_set.
#ifndef THORP_BASE_TEXT_H
#define THORP_BASE_TEXT_H

#include "base/answer.h"
#include "base/heap.h"

#include <stdarg.h>

// Grows in `heap`, or without one fills a fixed buffer and cuts between characters.
// Start a growing one as (text){.heap = h}.
typedef struct text {
    heap *heap;
    char *data; // zero-terminated unless NULL
    size_t length, capacity;
    bool cut; // something did not fit, and nothing more is added
} text;

text text_in(char *buffer, size_t capacity);
void text_append(text *t, const void *bytes, size_t size);
void text_add(text *t, const char *string);
// Does nothing when `t` is NULL, so one function can both decide and, when asked, say why.
void text_format(text *t, const char *format, ...) THORP_FORMAT(2);
void text_format_list(text *t, const char *format, va_list arguments);
// value / scale in decimals without trailing zeros; `scale` is a power of ten.
void text_decimal(text *t, int64_t value, int64_t scale);
// Never NULL.
const char *text_string(const text *t);
void text_free(text *t);
// Gives a growing text to the caller, or frees it and reports that memory ran out.
thorp_result text_hand_over(text *t, thorp_bytes *out, thorp_error *error);

#endif
