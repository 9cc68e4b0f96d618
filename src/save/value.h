// The values of fields as they lie in memory.
#ifndef THORP_SAVE_VALUE_H
#define THORP_SAVE_VALUE_H

#include "kernel/entity.h"

#include <string.h>

static inline sparse *sparse_in(const field *f, const char *record)
{
    return (void *)(record + f->offset);
}

static inline sparse_form form_of(const field *f)
{
    return (sparse_form){f->size, f->sparse};
}

static inline const char *element_of(const field *f, const char *record, int32_t index)
{
    return f->sparse ? sparse_get(sparse_in(f, record), form_of(f), index)
                     : record + f->offset + (size_t)index * f->size;
}

// The first element above `after` that may not be blank, or the field's count.
static inline int32_t next_element(const field *f, const char *record, int32_t after)
{
    int32_t next = f->sparse ? sparse_next(sparse_in(f, record), after) : after + 1;
    return next < 0 ? f->count : next;
}

static inline int64_t integer_get(const char *stored, size_t size)
{
    int16_t small;
    int32_t medium;
    int64_t large;
    switch (size) {
    case sizeof small:
        memcpy(&small, stored, sizeof small);
        return small;
    case sizeof medium:
        memcpy(&medium, stored, sizeof medium);
        return medium;
    case sizeof large:
        memcpy(&large, stored, sizeof large);
        return large;
    default:
        return (uint8_t)*stored;
    }
}

// The value must fit.
static inline void integer_put(char *stored, size_t size, int64_t value)
{
    int16_t small = (int16_t)value;
    int32_t medium = (int32_t)value;
    switch (size) {
    case sizeof small:
        memcpy(stored, &small, sizeof small);
        break;
    case sizeof medium:
        memcpy(stored, &medium, sizeof medium);
        break;
    case sizeof value:
        memcpy(stored, &value, sizeof value);
        break;
    default:
        *stored = (char)value;
    }
}

static inline blob blob_get(const char *stored)
{
    blob b;
    memcpy(&b, stored, sizeof b);
    return b;
}

static inline bool all_zero(const char *bytes, size_t size)
{
    for (uint64_t words[4]; size >= sizeof words; bytes += sizeof words, size -= sizeof words) {
        memcpy(words, bytes, sizeof words);
        if (words[0] | words[1] | words[2] | words[3]) {
            return false;
        }
    }
    for (uint64_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        if (word) {
            return false;
        }
    }
    if (size >= sizeof(int32_t) &&
        integer_get(bytes + size - sizeof(int32_t), sizeof(int32_t)) == 0) {
        size -= sizeof(int32_t);
    }
    while (size > 0 && !bytes[size - 1]) {
        size--;
    }
    return size == 0;
}

typedef struct range {
    int64_t low, high;
} range;

static inline range range_of_number(const field *f)
{
    if (f->min || f->max) {
        return (range){f->min, f->max};
    }
    switch (f->size) {
    case sizeof(uint8_t):
        return (range){0, UINT8_MAX};
    case sizeof(int16_t):
        return (range){INT16_MIN, INT16_MAX};
    case sizeof(int32_t):
        return (range){-NUMBER_LIMIT, NUMBER_LIMIT};
    default:
        return (range){INT64_MIN, INT64_MAX};
    }
}

// What a field of any type but name, cell, blob and record may hold.
static inline range range_of(const field *f)
{
    switch (f->type) {
    case FIELD_BOOL:
        return (range){0, 1};
    case FIELD_TICK:
    case FIELD_TIMER:
        return (range){0, TICK_LIMIT};
    case FIELD_ID:
        return (range){0, ((int64_t)GENERATION_LIMIT << 32) - 1};
    default:
        return range_of_number(f);
    }
}

bool record_is_blank(const field *fields, const char *record);

// Whether a save would leave the value out. Derived members and padding do not count.
static inline bool value_is_blank(const field *f, const char *stored)
{
    if (f->type == FIELD_RECORD) {
        return all_zero(stored, f->size) || record_is_blank(f->fields, stored);
    }
    return f->type == FIELD_BLOB ? blob_get(stored).size == 0 : integer_get(stored, f->size) == 0;
}

#endif
