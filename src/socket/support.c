#include "socket/support.h"

#include <errno.h>
#include <libwebsockets.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

thorp_result socket_lacks_argument(thorp_error *error, const char *function)
{
    return thorp_error_set(error, THORP_ERROR_ARGUMENT, "An argument of %s is missing.", function);
}

thorp_result socket_lacks_randomness(thorp_error *error)
{
    return thorp_error_set(error, THORP_ERROR_FILE, "The system gives no random numbers: %s.",
                           strerror(errno));
}

int64_t socket_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool socket_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}

void socket_hex(const void *bytes, size_t size, char *text)
{
    for (size_t i = 0; i < size; i++) {
        (void)snprintf(text + 2 * i, 3, "%02x", ((const unsigned char *)bytes)[i]);
    }
}

void socket_hash(const char *text, char hash[SOCKET_HASH_SIZE])
{
    unsigned char digest[SOCKET_HASH_SIZE / 2];
    lws_SHA1((const unsigned char *)text, strlen(text), digest);
    socket_hex(digest, sizeof digest, hash);
}
