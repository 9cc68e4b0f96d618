#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    ARENA_ALIGNMENT = 8,
    ARENA_FIRST_BLOCK = 2048,
    ARENA_LARGEST_STEP = 1 << 20,
};

// With a block for each request, a sanitizer sees every overrun, and any request can be made to
// fail.
#ifndef EXACT_ARENAS
#define EXACT_ARENAS 0
#endif

struct arena_block {
    struct arena_block *next;
    uint64_t bytes[];
};

static void *libc_resize(void *context, void *block, size_t size)
{
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

heap heap_make(const thorp_allocator *allocator)
{
    if (allocator && allocator->resize) {
        return (heap){.allocator = *allocator};
    }
    return (heap){.allocator = {.resize = libc_resize}};
}

static bool too_large(size_t count, size_t size)
{
    return size != 0 && count > SIZE_MAX / 2 / size;
}

void *heap_resize(heap *h, void *block, size_t count, size_t size)
{
    void *resized = NULL;
    if (!too_large(count, size)) {
        size_t bytes = count * size;
        resized = h->allocator.resize(h->allocator.context, block, bytes ? bytes : 1);
    }
    h->failed |= !resized;
    return resized;
}

void *heap_alloc(heap *h, size_t count, size_t size)
{
    void *block = heap_resize(h, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void heap_free(heap *h, void *block)
{
    if (block) {
        h->allocator.resize(h->allocator.context, block, 0);
    }
}

bool heap_grow(heap *h, void *items, int32_t *capacity, int32_t wanted, size_t size)
{
    int32_t grown = *capacity < INT32_MAX / 2 ? *capacity * 2 : INT32_MAX;
    grown = grown < wanted ? wanted : grown;
    grown = grown < 4 ? 4 : grown;
    void *block;
    memcpy(&block, items, sizeof block);
    block = heap_resize(h, block, (size_t)grown, size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

void *arena_alloc(arena *a, size_t count, size_t size)
{
    if (too_large(count, size)) {
        a->heap->failed = true;
        return NULL;
    }
    size_t bytes = (count * size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (!a->blocks || bytes > a->capacity - a->used) {
        size_t capacity = a->blocks ? a->capacity * 2 : ARENA_FIRST_BLOCK;
        capacity = capacity > ARENA_LARGEST_STEP ? ARENA_LARGEST_STEP : capacity;
        capacity = capacity < bytes || EXACT_ARENAS ? bytes : capacity;
        struct arena_block *block = heap_resize(a->heap, NULL, 1, sizeof *block + capacity);
        if (!block) {
            return NULL;
        }
        block->next = a->blocks;
        a->blocks = block;
        a->used = 0;
        a->capacity = capacity;
    }
    char *room = (char *)a->blocks->bytes + a->used;
    a->used += bytes;
    return memset(room, 0, bytes);
}

char *arena_copy(arena *a, const void *bytes, size_t size)
{
    char *copy = arena_alloc(a, size + 1, 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

void arena_free(arena *a)
{
    while (a->blocks) {
        struct arena_block *next = a->blocks->next;
        heap_free(a->heap, a->blocks);
        a->blocks = next;
    }
    a->used = a->capacity = 0;
}

void thorp_bytes_free(thorp_bytes *bytes)
{
    if (bytes) {
        heap h = heap_make(&bytes->allocator);
        heap_free(&h, bytes->data);
        *bytes = (thorp_bytes){0};
    }
}
