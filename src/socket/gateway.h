// The server's connections: accepting them, telling players from HTTP requests, carrying players'
// bytes to and from the rooms, and turning away what is too many or too slow to get that far.
#ifndef THORP_SOCKET_GATEWAY_H
#define THORP_SOCKET_GATEWAY_H

#include "socket/address.h"
#include "socket/channel.h"

#include <stdio.h>

typedef enum drop_cause {
    DROP_SLOW,
    DROP_FULL,
    DROP_CAUSES,
} drop_cause;

// One accepted socket. It becomes a player's when it asks for a WebSocket to a room.
typedef struct peer {
    lws_dll2_t link; // first, so that a link is its peer
    channel channel;
    int64_t accepted_at;
    thorp_connection *player;
    bool answered; // its request has been read
    char from[INET6_ADDRSTRLEN];
    char room[LONGEST_ROOM_CODE + 1];
    char *page; // an HTTP answer's body, after LWS_PRE bytes
    size_t page_size;
} peer;

// Fill in the first group, zero the rest, and do not move it.
typedef struct gateway {
    int32_t most_players; // lowered to what the limit on descriptors allows
    thorp_rooms *rooms;
    void *context;
    void (*log)(void *context, void *peer, const char *line);
    // Writes the page at `path` and returns its HTTP status.
    int (*write_page)(void *context, const char *path, FILE *out);

    event_loop loop;
    address bound;
    struct lws *listener;
    int64_t accept_again_at; // nonzero while accepting rests
    int32_t most_strangers;
    lws_dll2_owner_t strangers, players; // each in the order of arrival
    int64_t drops[DROP_CAUSES];
    int64_t accept_failures;
    int64_t swept_at;
} gateway;

thorp_result gateway_open(gateway *g, const char *host, int32_t port, thorp_error *error);
void gateway_serve(gateway *g, int32_t wait_ms);
// Stops listening, and waits a moment for the stopped rooms' last words to go out.
void gateway_close(gateway *g);
// One word, for metrics.
const char *drop_cause_name(drop_cause cause);

#endif
