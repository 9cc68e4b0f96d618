#include "session/buffer.h"

#include <string.h>

enum {
    SMALLEST_BLOCK = 256
};

static uint8_t *block_of(const buffer *b)
{
    return b->data ? b->data - b->taken : NULL;
}

static bool make_room(buffer *b, size_t more)
{
    if (b->taken > 0 && b->taken >= b->size) {
        b->data = memmove(block_of(b), b->data, b->size);
        b->taken = 0;
    }
    size_t used = b->taken + b->size;
    if (more <= b->capacity - used) {
        return true;
    }
    if (more > SIZE_MAX / 4 || used > SIZE_MAX / 4) {
        return false;
    }
    size_t capacity = used + more + used / 2 + SMALLEST_BLOCK;
    uint8_t *block = session_resize(&b->allocator, block_of(b), capacity);
    if (block) {
        b->data = block + b->taken;
        b->capacity = capacity;
    }
    return block != NULL;
}

void buffer_insert(buffer *b, size_t at, const void *bytes, size_t size)
{
    if (size == 0 || b->failed) {
        return;
    }
    b->failed = !make_room(b, size);
    if (!b->failed) {
        memmove(b->data + at + size, b->data + at, b->size - at);
        memcpy(b->data + at, bytes, size);
        b->size += size;
    }
}

void buffer_append(buffer *b, const void *bytes, size_t size)
{
    buffer_insert(b, b->size, bytes, size);
}

void buffer_drop(buffer *b, size_t size)
{
    if (size > 0) {
        b->data += size;
        b->taken += size;
        b->size -= size;
    }
}

size_t buffer_take(buffer *b, void *out, size_t capacity)
{
    size_t size = b->size < capacity ? b->size : capacity;
    if (size > 0) {
        memcpy(out, b->data, size);
        buffer_drop(b, size);
    }
    return size;
}

void buffer_free(buffer *b)
{
    session_resize(&b->allocator, block_of(b), 0);
    *b = (buffer){.allocator = b->allocator};
}

bool buffer_hand_over(buffer *b, thorp_bytes *out)
{
    buffer_append(b, "", 1);
    char *fitted = b->failed ? NULL : session_resize(&b->allocator, b->data, b->size);
    if (!fitted) {
        buffer_free(b);
        return false;
    }
    *out = (thorp_bytes){fitted, b->size - 1, b->allocator};
    *b = (buffer){.allocator = b->allocator};
    return true;
}
