// An array that holds only the elements in use, sorted by index. A few lie right behind the header;
// more move to the heap together. All zero is an empty one.
#ifndef THORP_BASE_SPARSE_H
#define THORP_BASE_SPARSE_H

#include "base/heap.h"

typedef struct sparse {
    char *spilled; // the indexes, then the elements
    int32_t count, capacity;
} sparse;

typedef struct sparse_form {
    size_t size;  // of an element
    int32_t room; // for elements behind the header
} sparse_form;

enum {
    SPARSE_LARGEST_ELEMENT = 64
};

#define SPARSE_INDEX_BYTES(count) (((size_t)(count) + 3) / 4 * sizeof(uint64_t))
// The bytes that follow the header.
#define SPARSE_BYTES(size, count) (SPARSE_INDEX_BYTES(count) + (size) * (size_t)(count))

extern const uint64_t sparse_blank[SPARSE_LARGEST_ELEMENT / sizeof(uint64_t)];

// Like strchr, these serve both const and mutable arrays.
static inline uint16_t *sparse_indexes(const sparse *s)
{
    return s->spilled ? (void *)s->spilled : (void *)(s + 1);
}

// The elements in use, one after another.
static inline void *sparse_elements(const sparse *s, sparse_form form)
{
    return (char *)sparse_indexes(s) + SPARSE_INDEX_BYTES(s->spilled ? s->capacity : form.room);
}

// How many of those in use have a lower index.
static inline int32_t sparse_rank(const sparse *s, int32_t index)
{
    const uint16_t *indexes = sparse_indexes(s);
    int32_t low = 0;
    for (int32_t step = s->count / 2; step > 8; step /= 2) {
        low += low + step < s->count && indexes[low + step] < index ? step : 0;
    }
    while (low < s->count && indexes[low] < index) {
        low++;
    }
    return low;
}

// Zeroes for one that is not in use.
static inline const void *sparse_get(const sparse *s, sparse_form form, int32_t index)
{
    int32_t rank = sparse_rank(s, index);
    return rank < s->count && sparse_indexes(s)[rank] == index
               ? (const char *)sparse_elements(s, form) + (size_t)rank * form.size
               : (const void *)sparse_blank;
}

// The lowest index in use above `after`, or -1.
static inline int32_t sparse_next(const sparse *s, int32_t after)
{
    int32_t rank = sparse_rank(s, after + 1);
    return rank < s->count ? sparse_indexes(s)[rank] : -1;
}

// These move the other elements. Editing adds a zeroed one if need be; NULL when memory ran out.
void *sparse_edit(heap *h, sparse *s, sparse_form form, int32_t index);
void sparse_remove(heap *h, sparse *s, sparse_form form, int32_t index);
void sparse_clear(heap *h, sparse *s);

#endif
