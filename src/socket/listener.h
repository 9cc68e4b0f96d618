// The listening socket. Thorp binds it itself, since libwebsockets may bind more than it is told
// to, and does not say why it could not.
#ifndef THORP_SOCKET_LISTENER_H
#define THORP_SOCKET_LISTENER_H

#include "socket/address.h"

// `bound` receives the address and the port that the system says it has.
thorp_result listener_open(const char *host, int32_t port, int *descriptor, address *bound,
                           thorp_error *error);
// The address by which this machine reaches one that was bound.
address listener_local_address(const address *bound);
// The address by which other machines are likeliest to reach one that was bound.
address listener_public_address(const address *bound);

#endif
