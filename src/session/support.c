#include "session/support.h"

#include <stdlib.h>
#include <string.h>

void *session_resize(const thorp_allocator *allocator, void *block, size_t size)
{
    if (allocator && allocator->resize) {
        return block || size ? allocator->resize(allocator->context, block, size) : NULL;
    }
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

// Returns the bytes of the character at `at`, with `code` 0 if it is ill-formed.
static size_t read_character(const uint8_t *at, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 1U + (at[0] >= 0xC0) + (at[0] >= 0xE0) + (at[0] >= 0xF0);
    if (length == 1 || at[0] >= 0xF8) {
        *code = at[0] < 0x80 ? at[0] : 0;
        return 1;
    }
    *code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0U) != 0x80) {
            *code = 0;
            return i;
        }
        *code = *code << 6 | (at[i] & 0x3FU);
    }
    *code = *code < least[length] ? 0 : *code;
    return length;
}

static bool is_printable(uint32_t code)
{
    // Controls, line breaks, what turns the direction of text, and what is no character.
    static const uint32_t barred[][2] = {
        {0, 0x1F},        {0x7F, 0x9F},     {0x61C, 0x61C},   {0x200E, 0x200F}, {0x2028, 0x202E},
        {0x2066, 0x2069}, {0xD800, 0xDFFF}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}, {0x110000, ~0U},
    };
    for (size_t i = 0; i < sizeof barred / sizeof *barred; i++) {
        if (code >= barred[i][0] && code <= barred[i][1]) {
            return false;
        }
    }
    return true;
}

void session_printable(char *out, size_t capacity, const char *text)
{
    size_t used = 0;
    while (text && *text) {
        uint32_t code;
        size_t length = read_character((const uint8_t *)text, &code);
        size_t written = is_printable(code) ? length : 1;
        if (used + written >= capacity) {
            break;
        }
        memcpy(out + used, is_printable(code) ? text : "?", written);
        used += written;
        text += length;
    }
    out[used] = '\0';
}

int64_t stopwatch_set(stopwatch *watch, int64_t given, int64_t most)
{
    uint64_t gap =
        watch->started && given > watch->given ? (uint64_t)given - (uint64_t)watch->given : 0;
    int64_t elapsed = gap < (uint64_t)most ? (int64_t)gap : most;
    *watch = (stopwatch){watch->now + elapsed, given, true};
    return elapsed;
}
