// A libwebsockets context that is served in bounded waits.
#ifndef THORP_SOCKET_LOOP_H
#define THORP_SOCKET_LOOP_H

#include "socket/support.h"

#include <libwebsockets.h>

enum {
    LARGEST_FRAME = 16 << 10 // that Thorp sends; it takes any size
};

// Do not move it while it is open.
typedef struct event_loop {
    struct lws_context *context;
    struct lws_protocols protocols[2];
    lws_sorted_usec_list_t alarm;
} event_loop;

// `info` holds what is special to the caller. Every connection calls `callback`.
bool event_loop_open(event_loop *loop, struct lws_context_creation_info *info,
                     lws_callback_function *callback, void *owner);
// Why opening failed, as far as can be known.
thorp_result event_loop_failure(thorp_error *error);
// Closes every connection, with its callbacks. Safe on a zeroed one.
void event_loop_close(event_loop *loop);
// Serves what is ready, waiting at most that long for something to be.
void event_loop_serve(event_loop *loop, int32_t wait_ms);
void *event_loop_owner(struct lws *connection);

#endif
