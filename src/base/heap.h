// Memory from the host's allocator, and arrays that grow in it.
// A failure is remembered, so long computations check once, at their border.
#ifndef THORP_BASE_HEAP_H
#define THORP_BASE_HEAP_H

#include "thorp/base.h"

typedef struct heap {
    thorp_allocator allocator;
    bool failed;
} heap;

// `allocator` may be NULL or all zero for the C library's.
heap heap_make(const thorp_allocator *allocator);
// Zeroed room for `count` elements, or NULL.
void *heap_alloc(heap *h, size_t count, size_t size);
// On failure returns NULL and leaves `block` as it was.
void *heap_resize(heap *h, void *block, size_t count, size_t size);
void heap_free(heap *h, void *block);

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        int32_t count, capacity;                                                                   \
    }

// `items` is the address of the array's pointer.
bool heap_grow(heap *h, void *items, int32_t *capacity, int32_t wanted, size_t size);

#define VECTOR_RESERVE(h, vector, wanted)                                                          \
    ((wanted) <= (vector)->capacity ||                                                             \
     heap_grow((h), &(vector)->items, &(vector)->capacity, (wanted), sizeof *(vector)->items))

// Evaluates to false when memory ran out.
#define VECTOR_PUSH(h, vector, ...)                                                                \
    (VECTOR_RESERVE((h), (vector), (vector)->count + 1)                                            \
         ? ((vector)->items[(vector)->count++] = (__VA_ARGS__), true)                              \
         : false)

// Memory that is freed all at once.
typedef struct arena {
    heap *heap;
    struct arena_block *blocks;
    size_t used, capacity; // of the newest block
} arena;

// Zeroed room for `count` elements, or NULL.
void *arena_alloc(arena *a, size_t count, size_t size);
// A copy with a zero byte after it, or NULL.
char *arena_copy(arena *a, const void *bytes, size_t size);
void arena_free(arena *a);

#endif
