#include "socket/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool describe_bound(int descriptor, address *bound)
{
    struct sockaddr_storage storage;
    struct sockaddr *name = (struct sockaddr *)&storage;
    socklen_t size = sizeof storage;
    char port[8];
    *bound = (address){0};
    if (getsockname(descriptor, name, &size) != 0 ||
        getnameinfo(name, size, bound->host, sizeof bound->host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
        return false;
    }
    bound->port = (int)strtol(port, NULL, 10);
    return true;
}

// Returns 0 or an errno value.
static int listen_at(const struct addrinfo *at, int *descriptor, address *bound)
{
    int made = socket(at->ai_family, SOCK_STREAM, 0);
    if (made < 0) {
        return errno;
    }
    // A restart need not wait for the last run's connections to fade.
    (void)setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (at->ai_family == AF_INET6) {
        (void)setsockopt(made, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    }
    if (fcntl(made, F_SETFD, FD_CLOEXEC) != 0 || fcntl(made, F_SETFL, O_NONBLOCK) != 0 ||
        bind(made, at->ai_addr, at->ai_addrlen) != 0 || listen(made, SOMAXCONN) != 0 ||
        !describe_bound(made, bound)) {
        int failure = errno;
        close(made);
        return failure;
    }
    *descriptor = made;
    return 0;
}

thorp_result listener_open(const char *host, int32_t port, int *descriptor, address *bound,
                           thorp_error *error)
{
    char service[16];
    (void)snprintf(service, sizeof service, "%d", port);
    struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                              .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    host = strcmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    if (getaddrinfo(host, service, &wanted, &found) != 0) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "Cannot listen on \"%s\": give an address in digits, such as "
                               "127.0.0.1, ::1, or 0.0.0.0 for every network.",
                               host);
    }
    int failure = listen_at(found, descriptor, bound);
    freeaddrinfo(found);
    return failure ? thorp_error_set(error, THORP_ERROR_FILE, "Cannot listen on %s port %d: %s.",
                                     host, port, strerror(failure))
                   : THORP_OK;
}

// Higher for an interface that is likelier to lead to other players; 0 if it cannot.
static int interface_rank(const struct ifaddrs *interface)
{
    static const char *const made_up[] = {"docker", "br-", "veth", "virbr", "vmnet", "lxc", "lxd"};
    unsigned flags = interface->ifa_flags;
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET || !(flags & IFF_UP) ||
        flags & IFF_LOOPBACK) {
        return 0;
    }
    for (size_t i = 0; i < sizeof made_up / sizeof *made_up; i++) {
        if (strncmp(interface->ifa_name, made_up[i], strlen(made_up[i])) == 0) {
            return 1;
        }
    }
    return 2 + !!(flags & IFF_RUNNING) + !(flags & IFF_POINTOPOINT);
}

static bool is_everywhere(const address *bound)
{
    return strcmp(bound->host, "0.0.0.0") == 0 || strcmp(bound->host, "::") == 0;
}

address listener_local_address(const address *bound)
{
    address local = *bound;
    if (is_everywhere(bound)) {
        (void)snprintf(local.host, sizeof local.host, "127.0.0.1");
    }
    return local;
}

address listener_public_address(const address *bound)
{
    address chosen = listener_local_address(bound);
    struct ifaddrs *interfaces = NULL;
    if (!is_everywhere(bound) || getifaddrs(&interfaces) != 0) {
        return chosen;
    }
    int best = 0;
    for (const struct ifaddrs *i = interfaces; i; i = i->ifa_next) {
        if (interface_rank(i) > best) {
            best = interface_rank(i);
            inet_ntop(AF_INET, &((struct sockaddr_in *)(void *)i->ifa_addr)->sin_addr, chosen.host,
                      sizeof chosen.host);
        }
    }
    freeifaddrs(interfaces);
    return chosen;
}
