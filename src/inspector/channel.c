#include "inspector/channel.h"

enum {
    BACKLOG = 32,
    LARGEST_TRANSFER = 1 << 20,
};

#ifdef _WIN32

#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET system_socket;
typedef int transfer_size;

enum {
    MSG_NOSIGNAL = 0,
    SHUT_WR = SD_SEND,
    PORT_OPTION = SO_EXCLUSIVEADDRUSE, // or another program could take the port over
    WOULD_BLOCK = WSAEWOULDBLOCK,
    PORT_IN_USE = WSAEADDRINUSE,
};

static int last_failure(void)
{
    return WSAGetLastError();
}

static bool prepare(system_socket s)
{
    SetHandleInformation((HANDLE)s, HANDLE_FLAG_INHERIT, 0);
    return ioctlsocket(s, (long)FIONBIO, &(u_long){1}) == 0;
}

static void use_sockets(bool begins)
{
    (void)(begins ? WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) : WSACleanup());
}

void channel_close(channel c)
{
    closesocket((system_socket)c);
}

#else

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int system_socket;
typedef size_t transfer_size;

enum {
    PORT_OPTION = SO_REUSEADDR, // or a game could not be started again for a minute
    WOULD_BLOCK = EWOULDBLOCK,
    PORT_IN_USE = EADDRINUSE,
};

static int last_failure(void)
{
    return errno;
}

static bool prepare(system_socket s)
{
    return fcntl(s, F_SETFD, FD_CLOEXEC) == 0 && fcntl(s, F_SETFL, O_NONBLOCK) == 0;
}

static void use_sockets(bool begins)
{
    (void)begins;
}

void channel_close(channel c)
{
    close((system_socket)c);
}

#endif

thorp_result channel_listen(int32_t *port, channel *out, thorp_error *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)*port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    use_sockets(true);
    system_socket s = socket(AF_INET, SOCK_STREAM, 0);
    *out = (channel)s;
    if (*out != NO_CHANNEL && prepare(s) &&
        setsockopt(s, SOL_SOCKET, PORT_OPTION, (const void *)&(int){1}, sizeof(int)) == 0 &&
        bind(s, (struct sockaddr *)&address, size) == 0 && listen(s, BACKLOG) == 0 &&
        getsockname(s, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return THORP_OK;
    }
    int failure = last_failure();
    channel_stop_listening(*out);
    return thorp_error_set(
        error, THORP_ERROR_FILE,
        "The inspector cannot open port %d%s (system error %d); give another, or 0 for any.",
        (int)*port, failure == PORT_IN_USE ? ", which is in use" : "", failure);
}

void channel_stop_listening(channel listener)
{
    if (listener != NO_CHANNEL) {
        channel_close(listener);
    }
    use_sockets(false);
}

channel channel_accept(channel listener)
{
    channel c = (channel)accept((system_socket)listener, NULL, NULL);
    if (c != NO_CHANNEL && !prepare((system_socket)c)) {
        channel_close(c);
        return NO_CHANNEL;
    }
    return c;
}

static transfer_size at_most(size_t size)
{
    return (transfer_size)(size < LARGEST_TRANSFER ? size : LARGEST_TRANSFER);
}

static int transferred(int count)
{
    return count > 0 ? count : count < 0 && last_failure() == WOULD_BLOCK ? 0 : CHANNEL_ENDED;
}

int channel_read(channel c, char *bytes, size_t size)
{
    return transferred((int)recv((system_socket)c, bytes, at_most(size), 0));
}

int channel_write(channel c, const char *bytes, size_t size)
{
    return transferred((int)send((system_socket)c, bytes, at_most(size), MSG_NOSIGNAL));
}

void channel_finish_writing(channel c)
{
    shutdown((system_socket)c, SHUT_WR);
}
