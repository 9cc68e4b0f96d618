#include "socket/support.h"

#include <errno.h>
#include <libwebsockets.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>

thorp_result socket_fail(thorp_error *error, thorp_result code, const char *format, ...)
{
    if (error) {
        thorp_error filled = {.code = code};
        va_list values;
        va_start(values, format);
        (void)vsnprintf(filled.message, sizeof filled.message, format, values);
        va_end(values);
        *error = filled;
    }
    return code;
}

thorp_result socket_out_of_memory(thorp_error *error)
{
    return socket_fail(error, THORP_ERROR_MEMORY, "Thorp ran out of memory.");
}

thorp_result socket_lacks_argument(thorp_error *error, const char *function)
{
    return socket_fail(error, THORP_ERROR_ARGUMENT, "An argument of %s is missing.", function);
}

thorp_result socket_lacks_randomness(thorp_error *error)
{
    return socket_fail(error, THORP_ERROR_FILE, "The system gives no random numbers: %s.",
                       strerror(errno));
}

void socket_hand_out(void *out, size_t size, const void *whole, size_t whole_size)
{
    if (out) {
        memset(out, 0, size);
        memcpy(out, whole, size < whole_size ? size : whole_size);
    }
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

int socket_make_folder(const char *path)
{
    char above[PATH_MAX];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(above, sizeof above, "%.*s", (int)(slash - path), path);
        (void)mkdir(above, 0700); // if it matters, the last one fails too
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST ? 0 : errno;
}
