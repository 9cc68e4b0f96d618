#include "base/text.h"

#include <string.h>

text text_in(char *buffer, size_t capacity)
{
    if (capacity > 0) {
        buffer[0] = '\0';
    }
    return (text){.data = buffer, .capacity = capacity, .cut = capacity == 0};
}

static bool make_room(text *t, size_t size)
{
    if (size < t->capacity - t->length) {
        return true;
    }
    size_t capacity = t->capacity + t->capacity / 2 + size + 64;
    char *data = t->heap ? heap_resize(t->heap, t->data, capacity, 1) : NULL;
    if (data) {
        t->data = data;
        t->capacity = capacity;
    }
    return data != NULL;
}

void text_append(text *t, const void *bytes, size_t size)
{
    if (t->cut) {
        return;
    }
    if (!make_room(t, size)) {
        t->cut = true;
        if (t->heap) {
            return;
        }
        size = t->capacity - t->length - 1;
        while (size > 0 && (((const uint8_t *)bytes)[size] & 0xc0U) == 0x80U) {
            size--;
        }
    }
    if (size > 0) {
        memcpy(t->data + t->length, bytes, size);
    }
    t->length += size;
    t->data[t->length] = '\0';
}

void text_add(text *t, const char *string)
{
    text_append(t, string, strlen(string));
}

static void add_digits(text *t, uint64_t value, uint32_t base, size_t least)
{
    char digits[24];
    size_t start = sizeof digits;
    while (value > 0 || sizeof digits - start < least) {
        digits[--start] = "0123456789abcdef"[value % base];
        value /= base;
    }
    text_append(t, digits + start, sizeof digits - start);
}

void text_decimal(text *t, int64_t value, int64_t scale)
{
    if (!t) {
        return;
    }
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    uint64_t unit = (uint64_t)scale;
    text_add(t, value < 0 ? "-" : "");
    add_digits(t, magnitude / unit, 10, 1);
    uint64_t fraction = magnitude % unit;
    text_add(t, fraction ? "." : "");
    while (fraction && (unit /= 10) > 0) {
        add_digits(t, fraction / unit, 10, 1);
        fraction %= unit;
    }
}

static bool skip(const char **format, const char *conversion)
{
    size_t length = strlen(conversion);
    bool found = strncmp(*format, conversion, length) == 0;
    *format += found ? length : 0;
    return found;
}

void text_format_list(text *t, const char *format, va_list arguments)
{
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        text_append(t, format, (size_t)(mark - format));
        format = mark;
        if (skip(&format, "%s")) {
            const char *string = va_arg(arguments, const char *);
            text_add(t, string ? string : "");
        } else if (skip(&format, "%d")) { // NOLINT(bugprone-branch-clone): the types differ.
            text_decimal(t, va_arg(arguments, int), 1);
        } else if (skip(&format, "%lld")) {
            text_decimal(t, va_arg(arguments, long long), 1);
        } else if (skip(&format, "%llu")) {
            add_digits(t, va_arg(arguments, unsigned long long), 10, 1);
        } else if (skip(&format, "%llx")) {
            add_digits(t, va_arg(arguments, unsigned long long), 16, 16);
        } else if (skip(&format, "%.*s")) {
            size_t most = (size_t)va_arg(arguments, int);
            const char *string = va_arg(arguments, const char *);
            const char *end = most > 0 ? memchr(string, '\0', most) : NULL;
            text_append(t, string, end ? (size_t)(end - string) : most);
        } else if (skip(&format, "%c")) {
            text_append(t, &(char){(char)va_arg(arguments, int)}, 1);
        } else if (skip(&format, "%%")) {
            text_add(t, "%");
        } else {
            break; // the types of the later arguments cannot be known
        }
    }
    text_add(t, format);
}

void text_format(text *t, const char *format, ...)
{
    if (t) {
        va_list arguments;
        va_start(arguments, format);
        text_format_list(t, format, arguments);
        va_end(arguments);
    }
}

const char *text_string(const text *t)
{
    return t->data && t->capacity ? t->data : "";
}

void text_free(text *t)
{
    if (t->heap) {
        heap_free(t->heap, t->data);
    }
    *t = (text){.heap = t->heap};
}

thorp_result text_hand_over(text *t, thorp_bytes *out, thorp_error *error)
{
    text_add(t, "");
    if (t->cut) {
        text_free(t);
        *out = (thorp_bytes){0};
        return error_memory(error);
    }
    *out = (thorp_bytes){t->data, t->length, t->heap->allocator};
    *t = (text){.heap = t->heap};
    return THORP_OK;
}

thorp_result thorp_error_set(thorp_error *error, thorp_result code, const char *format, ...)
{
    if (error) {
        // Formatted aside, since an argument may be the error's own earlier message.
        thorp_error fresh = {.code = code};
        text message = text_in(fresh.message, sizeof fresh.message);
        va_list arguments;
        va_start(arguments, format);
        text_format_list(&message, format ? format : "", arguments);
        va_end(arguments);
        *error = fresh;
    }
    return code;
}
