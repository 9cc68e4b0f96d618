// Rooms over WebSockets: a client, a server and invitations. Link with libthorp_socket.
//
// One thread at a time may use a client or a server. They use the C library's memory. Creating
// either makes the process ignore SIGPIPE and silences the log of libwebsockets.
#ifndef THORP_SOCKET_H
#define THORP_SOCKET_H

#include "thorp/rooms.h"

enum {
    THORP_DEFAULT_PORT = 8467,
    THORP_URL_SIZE = 512, // bytes of the longest URL, with its zero
};

// A room on a server. Whoever has it can ask to join.
typedef struct thorp_invitation {
    char text[THORP_URL_SIZE];       // to pass on, such as "wss://example.org/rooms/CODE"
    char server[THORP_URL_SIZE];     // such as "wss://example.org"
    char code[THORP_ROOM_CODE_SIZE]; // empty if only a server was named
} thorp_invitation;

// Reads an invitation or a server's URL, even in the middle of a pasted sentence. A bare host name
// means ws:// and THORP_DEFAULT_PORT. `code`, unless NULL, names the room. `size` is sizeof *out.
THORP_API thorp_result thorp_invitation_read(const char *text, const char *code,
                                             thorp_invitation *out, size_t size,
                                             thorp_error *error);
// An invitation to a room on `server` whose code cannot be guessed.
THORP_API thorp_result thorp_invitation_create(const char *server, thorp_invitation *out,
                                               size_t size, thorp_error *error);

// A session in a room, with a connection that is made again whenever it breaks.
typedef struct thorp_client thorp_client;

// Start from thorp_client_def_init. What it points to is copied.
typedef struct thorp_client_def {
    uint32_t size;
    const char *url; // an invitation, or a server's URL if the room's def has the code
    // For wss: a PEM file of the authorities to trust. NULL means the system's.
    const char *ca_file;
    // Where tokens are stored. NULL means thorp/tokens in $XDG_DATA_HOME or ~/.local/share.
    const char *token_dir;
    // Milliseconds for which to keep trying: to get into the room, and to get back in. 0 means
    // 10,000 and 60,000.
    int32_t join_patience_ms, rejoin_patience_ms;
} thorp_client_def;

// `size` is sizeof *def.
THORP_API void thorp_client_def_init(thorp_client_def *def, size_t size);
// Like thorp_session_create_in_room, and starts to connect. If the room's token is all zero, a
// stored one is used: one for each server's name under which this user hosts, and for guests the
// first that no other client of this user has in that room.
THORP_API thorp_result thorp_client_create(const thorp_client_def *def,
                                           const thorp_session_def *session,
                                           const thorp_room_def *room, thorp_client **out,
                                           thorp_error *error);
// Closes the connection and destroys the session. To part politely, call thorp_session_leave first
// and go on until thorp_client_status.ended.
THORP_API void thorp_client_destroy(thorp_client *client);
THORP_API thorp_session *thorp_client_session(const thorp_client *client);

// Carries the session's bytes both ways, and connects when that is due. It waits at most `wait`
// milliseconds for some to arrive, and with 0 never blocks. Call it before and after a frame's
// calls of thorp_session_advance.
THORP_API void thorp_client_poll(thorp_client *client, int32_t wait);

// The strings are printable sentences or "", and live until the next call.
typedef struct thorp_client_status {
    int32_t connected;
    int32_t ended;       // it will not connect again: the session ended, or trying was in vain
    const char *problem; // why it is not in the room
    const char *warning; // why the token could not be stored, and so lasts for this client only
    int64_t connections; // made so far
} thorp_client_status;

// `size` is sizeof *out.
THORP_API void thorp_client_describe(const thorp_client *client, thorp_client_status *out,
                                     size_t size);

// Rooms behind a port, which also answers /healthz and /metrics. It does not speak TLS.
typedef struct thorp_server thorp_server;

// Start from thorp_server_def_init. What it points to is copied.
typedef struct thorp_server_def {
    uint32_t size;
    // An IPv4 or IPv6 address in digits. NULL means 127.0.0.1; "0.0.0.0" lets other machines in.
    const char *bind;
    int32_t port; // 0 picks a free one
    // Nonzero serves from a thread of its own, on which the callbacks are then called.
    int32_t own_thread;
    // Optional: the limits, `simulate` and `rules_maker`. The server fills in the rest. Keeps and
    // simulated towns run on other threads, so `rules_maker` and `allocator` must allow that.
    const thorp_rooms_def *rooms;
    // Optional: a folder, created if need be, that keeps the rooms across restarts.
    const char *rooms_dir;
    int64_t max_kept_bytes; // in that folder; 0 means 4 GiB
    // Optional: one printable line on what happened, with no secret in it.
    void (*log)(void *context, const char *line);
    void *context;
} thorp_server_def;

// `size` is sizeof *def.
THORP_API void thorp_server_def_init(thorp_server_def *def, size_t size);
// It is listening when this returns.
THORP_API thorp_result thorp_server_create(const thorp_server_def *def, thorp_server **out,
                                           thorp_error *error);
// Serves what is ready, and waits at most `wait` milliseconds for something to be. It does nothing
// for a server with its own thread.
THORP_API void thorp_server_poll(thorp_server *server, int32_t wait);
// Keeps every room, and takes up to a second to tell the players. It fails if a room could not be
// kept.
THORP_API thorp_result thorp_server_stop(thorp_server *server, thorp_error *error);
// Stops it first, if need be.
THORP_API void thorp_server_destroy(thorp_server *server);

// The strings live as long as the server.
typedef struct thorp_server_facts {
    const char *bound_url; // what it listens on, such as "ws://0.0.0.0:8467"
    const char *local_url; // for a client on this machine
    const char
        *public_url; // for invitations: this machine's address on its network, if bound there
    int32_t port;
    int32_t max_connections; // lower than was asked if the process may open too few files
} thorp_server_facts;

// `size` is sizeof *out.
THORP_API void thorp_server_describe(const thorp_server *server, thorp_server_facts *out,
                                     size_t size);

#endif
