#include "socket/channel.h"

#include <string.h>

enum {
    CLOSING_SECONDS = 2,
    // So that one busy connection leaves time for the others.
    MOST_FRAMES_IN_A_TURN = 16,
};

void channel_close(channel *c, int status, const char *reason)
{
    if (!c->close_status) {
        c->close_status = status;
        c->close_reason = reason;
        lws_set_timeout(c->socket, PENDING_TIMEOUT_CLOSE_SEND, CLOSING_SECONDS);
        lws_callback_on_writable(c->socket);
    }
}

static int write_close_frame(const channel *c)
{
    lws_close_reason(c->socket, (enum lws_close_status)c->close_status,
                     (unsigned char *)c->close_reason, strlen(c->close_reason));
    return -1;
}

int channel_write(channel *c, channel_source source, void *context)
{
    unsigned char frame[LWS_PRE + LARGEST_FRAME];
    for (int i = 0; i < MOST_FRAMES_IN_A_TURN && (i == 0 || !lws_send_pipe_choked(c->socket));
         i++) {
        size_t size = source(context, frame + LWS_PRE, LARGEST_FRAME);
        if (size == 0) {
            return c->close_status ? write_close_frame(c) : 0;
        }
        if (lws_write(c->socket, frame + LWS_PRE, size, LWS_WRITE_BINARY) < 0) {
            return -1;
        }
        if (size < LARGEST_FRAME && !c->close_status) {
            return 0;
        }
    }
    lws_callback_on_writable(c->socket);
    return 0;
}
