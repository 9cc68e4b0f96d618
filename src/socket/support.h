// Errors, time and names for this library, which sees only the others' public faces.
#ifndef THORP_SOCKET_SUPPORT_H
#define THORP_SOCKET_SUPPORT_H

#include "base/answer.h"
#include "thorp/files.h"
#include "thorp/socket.h"

enum {
    SOCKET_HASH_SIZE = 41 // 40 hexadecimal digits and a zero byte
};

thorp_result socket_lacks_argument(thorp_error *error, const char *function);
thorp_result socket_lacks_randomness(thorp_error *error);

// A steady clock.
int64_t socket_milliseconds(void);
// False, with errno set, if the system has no secure random bytes to give.
bool socket_random(void *bytes, size_t size);
// `text` needs room for two digits a byte and a zero byte.
void socket_hex(const void *bytes, size_t size, char *text);
// The SHA-1 of a text: a name for it that is safe in a path and does not give it away.
void socket_hash(const char *text, char hash[SOCKET_HASH_SIZE]);

#endif
