#include "binary.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MORE = 0x80, // a number is written in groups of seven bits, and this marks all but the last
    GROUP = 0x7f,
    SIGN = 0x40,
    BLANK_SIZE = 5,
};

void refuse(cursor *c, const char *format, ...)
{
    if (is_sound(c)) {
        va_list values;
        va_start(values, format);
        (void)vsnprintf(c->refusal->message, sizeof c->refusal->message, format, values);
        va_end(values);
        c->refusal->code = THORP_ERROR_CONTENT;
    }
}

void refuse_memory(cursor *c)
{
    *c->refusal = (thorp_error){THORP_ERROR_MEMORY, "there is not enough memory"};
}

static bool has_room(cursor *c, size_t size)
{
    if (size > bytes_left(c)) {
        refuse(c, "the file is cut short or damaged");
    }
    return is_sound(c);
}

uint8_t read_byte(cursor *c)
{
    return has_room(c, 1) ? *c->at++ : 0;
}

// Sets `width` to the number of bits that were written.
static uint64_t read_groups(cursor *c, int32_t *width)
{
    uint64_t bits = 0;
    for (int32_t shift = 0; shift < *width;) {
        uint8_t byte = read_byte(c);
        bits |= (uint64_t)(byte & GROUP) << shift;
        shift += 7;
        if (!(byte & MORE)) {
            *width = shift;
            return bits;
        }
    }
    refuse(c, "the file is damaged: a number is too long");
    return 0;
}

uint32_t read_number(cursor *c)
{
    int32_t width = 32;
    uint64_t bits = read_groups(c, &width);
    if (bits > UINT32_MAX) {
        refuse(c, "the file is damaged: a number is too large");
    }
    return is_sound(c) ? (uint32_t)bits : 0;
}

uint64_t read_signed(cursor *c, int32_t width)
{
    int32_t written = width;
    uint64_t bits = read_groups(c, &written);
    uint64_t sign = UINT64_C(1) << ((written < width ? written : width) - 1);
    return ((bits & (sign | (sign - 1))) ^ sign) - sign;
}

uint32_t read_count(cursor *c, uint32_t most, const char *things)
{
    uint32_t count = read_number(c);
    if (count > most) {
        refuse(c, "it has %lu %s, and a plugin may have %lu", (unsigned long)count, things,
               (unsigned long)most);
    }
    return is_sound(c) ? count : 0;
}

uint32_t read_index(cursor *c, uint32_t count, const char *thing)
{
    uint32_t index = read_number(c);
    if (index >= count) {
        refuse(c, "the file is damaged: there is no %s %lu", thing, (unsigned long)index);
    }
    return is_sound(c) ? index : 0;
}

cursor read_part(cursor *c)
{
    uint32_t size = read_number(c);
    const uint8_t *start = c->at;
    c->at += has_room(c, size) ? size : 0;
    return (cursor){start, c->at, c->refusal};
}

void refuse_type(cursor *c, uint8_t type)
{
    enum {
        TYPE_F32 = 0x7d,
        TYPE_F64 = 0x7c
    };
    if (type == TYPE_F32 || type == TYPE_F64) {
        refuse(c, "it uses floating point (%s), which plugins may not",
               type == TYPE_F32 ? "f32" : "f64");
    } else {
        refuse(c, "it uses the type 0x%02x, and plugins have only i32 and i64", type);
    }
}

uint8_t read_value_type(cursor *c)
{
    uint8_t type = read_byte(c);
    if (type != TYPE_I32 && type != TYPE_I64) {
        refuse_type(c, type);
    }
    return type;
}

bool part_equals(cursor part, const char *word)
{
    return bytes_left(&part) == strlen(word) && memcmp(part.at, word, strlen(word)) == 0;
}

void write_bytes(writer *w, const void *bytes, size_t size)
{
    if (!w->failed && size > w->capacity - w->size) {
        size_t capacity = 2 * (w->size + size);
        uint8_t *grown = realloc(w->bytes, capacity);
        w->failed = !grown;
        w->bytes = grown ? grown : w->bytes;
        w->capacity = grown ? capacity : w->capacity;
    }
    if (!w->failed && size > 0) {
        memcpy(w->bytes + w->size, bytes, size);
        w->size += size;
    }
}

void write_byte(writer *w, uint8_t byte)
{
    write_bytes(w, &byte, 1);
}

void write_number(writer *w, uint32_t number)
{
    for (; number > GROUP; number >>= 7) {
        write_byte(w, (uint8_t)(number | MORE));
    }
    write_byte(w, (uint8_t)number);
}

void write_signed(writer *w, uint64_t bits)
{
    uint64_t fill = bits >> 63 ? UINT64_MAX : 0;
    for (; (bits ^ fill) >= SIGN; bits = bits >> 7 | fill << 57) {
        write_byte(w, (uint8_t)(bits | MORE));
    }
    write_byte(w, bits & GROUP);
}

size_t write_blank(writer *w)
{
    size_t place = w->size;
    write_bytes(w, (const uint8_t[BLANK_SIZE]){0}, BLANK_SIZE);
    return place;
}

void fill_blank(writer *w, size_t place, uint32_t number)
{
    for (size_t i = 0; !w->failed && i < BLANK_SIZE; i++, number >>= 7) {
        w->bytes[place + i] = (uint8_t)((number & GROUP) | (i + 1 < BLANK_SIZE ? MORE : 0));
    }
}

void fill_length(writer *w, size_t place)
{
    fill_blank(w, place, (uint32_t)(w->size - place - BLANK_SIZE));
}
