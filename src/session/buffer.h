// Bytes that grow at the back and are taken from the front.
#ifndef THORP_SESSION_BUFFER_H
#define THORP_SESSION_BUFFER_H

#include "session/support.h"

// Start as (buffer){.allocator = a}. After a failed allocation it takes nothing more, so a run of
// writes needs one look at `failed`.
typedef struct buffer {
    thorp_allocator allocator;
    uint8_t *data; // the first byte not yet taken
    size_t size;
    size_t taken, capacity; // of the block, which starts `taken` bytes before `data`
    bool failed;
} buffer;

void buffer_append(buffer *b, const void *bytes, size_t size);
void buffer_insert(buffer *b, size_t at, const void *bytes, size_t size);
// What was taken stays readable until the next write.
void buffer_drop(buffer *b, size_t size);
// Moves bytes from the front to `out`, and returns how many.
size_t buffer_take(buffer *b, void *out, size_t capacity);
// Leaves it empty and usable.
void buffer_free(buffer *b);
// Gives up the block of a buffer from which nothing was taken. False if memory ran out.
bool buffer_hand_over(buffer *b, thorp_bytes *out);

#endif
