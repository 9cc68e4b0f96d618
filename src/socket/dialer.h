// A client's WebSocket to one room: finding the host, TLS, and saying why it failed.
#ifndef THORP_SOCKET_DIALER_H
#define THORP_SOCKET_DIALER_H

#include "socket/address.h"
#include "socket/channel.h"
#include "socket/lookup.h"

typedef enum dialer_state {
    DIALER_IDLE, // not yet dialled, or ended: see `failure`
    DIALER_LOOKING_UP,
    DIALER_CONNECTING,
    DIALER_OPEN,
} dialer_state;

// Fill in the first group, zero the rest, and do not move it.
typedef struct dialer {
    address to;
    thorp_session *session;

    dialer_state state;
    thorp_error failure; // why the last connection or attempt ended
    bool hopeless;       // trying again would end the same way
    bool answered;       // something took the connection, and is trusted if it must be
    bool was_open;       // the last attempt got as far as the server
    int64_t connections;
    channel channel;
    event_loop loop;
    lookup *lookup;
    int addresses_tried;
    void *tls; // only for wss
} dialer;

// `authority` is a file of certificates to trust in place of the system's, or NULL.
thorp_result dialer_prepare(dialer *d, const char *authority, thorp_error *error);
void dialer_free(dialer *d);
void dialer_dial(dialer *d);
void dialer_serve(dialer *d, int32_t wait_ms);
// Sends what the session has left, and then closes.
void dialer_hang_up(dialer *d);

#endif
