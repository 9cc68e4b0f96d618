// A stream of bytes over one WebSocket. The stream frames its own messages, so nothing is queued
// or put together here: bytes are asked for when the socket can take them.
#ifndef THORP_SOCKET_CHANNEL_H
#define THORP_SOCKET_CHANNEL_H

#include "socket/loop.h"

// Start from all zero, and set `socket`.
typedef struct channel {
    struct lws *socket;
    int close_status;         // nonzero once it is closing
    const char *close_reason; // a literal
} channel;

// Moves up to `capacity` bytes into `buffer`, and returns how many.
typedef size_t (*channel_source)(void *context, void *buffer, size_t capacity);

// For the "writeable" callback, which returns what this does.
int channel_write(channel *c, channel_source source, void *context);
// Sends the rest and then a close frame, or gives up on a peer that will not take them.
void channel_close(channel *c, int status, const char *reason);

#endif
