// The stored tokens by which a user stays the same player.
//
// Each server's name has its own, so that one server cannot pose as the player on another. The
// token for hosting is never a guest's, so a room's owner is the same whoever restarts first. A
// client locks its token for its room, which makes a second client a second player.
#ifndef THORP_SOCKET_TOKEN_H
#define THORP_SOCKET_TOKEN_H

#include "socket/address.h"

// `folder` may be NULL. The token is this client's until it closes `*lock`.
thorp_result token_claim(const char *folder, const address *room, bool hosts,
                         uint8_t token[THORP_TOKEN_SIZE], int *lock, thorp_error *error);

#endif
