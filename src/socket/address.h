// The parts of a server's URL, or of an invitation to one of its rooms.
#ifndef THORP_SOCKET_ADDRESS_H
#define THORP_SOCKET_ADDRESS_H

#include "socket/support.h"

#define ROOMS_PATH "/rooms/"

enum {
    LONGEST_HOST = 253,
    LONGEST_PREFIX = 100,
    LONGEST_SERVER_URL = LONGEST_HOST + LONGEST_PREFIX + 32,
    LONGEST_ROOM_CODE = THORP_ROOM_CODE_SIZE - 1,
};

typedef struct address {
    bool secure;
    char host[LONGEST_HOST + 1]; // in lower case, and without brackets
    int port;
    char prefix[LONGEST_PREFIX + 1];  // where a proxy has put the server, such as "/thorp"
    char room[LONGEST_ROOM_CODE + 1]; // empty if none was named
} address;

thorp_result address_read(const char *text, address *out, thorp_error *error);
// The same, for a room that must be named by `text` or by `room`, which may be NULL.
thorp_result address_read_room(const char *text, const char *room, address *out,
                               thorp_error *error);
// The host and the port, as a URL or a Host header has them.
void address_authority(const address *a, char *text, size_t capacity);
void address_server_url(const address *a, char *text, size_t capacity);

#endif
