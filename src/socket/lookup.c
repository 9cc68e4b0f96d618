#include "socket/lookup.h"

#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ADDRESSES = 8
};

struct lookup {
    atomic_int holders; // the caller and the thread: the last to let go frees it
    atomic_bool done;
    int failure, count;
    char addresses[MOST_ADDRESSES][INET6_ADDRSTRLEN];
    char host[];
};

static bool resolve(lookup *l, int flags)
{
    struct addrinfo *found = NULL;
    struct addrinfo wanted = {.ai_flags = flags, .ai_socktype = SOCK_STREAM};
    l->failure = getaddrinfo(l->host, NULL, &wanted, &found);
    if (l->failure) {
        return false;
    }
    for (const struct addrinfo *a = found; a && l->count < MOST_ADDRESSES; a = a->ai_next) {
        l->count += getnameinfo(a->ai_addr, a->ai_addrlen, l->addresses[l->count], INET6_ADDRSTRLEN,
                                NULL, 0, NI_NUMERICHOST) == 0;
    }
    freeaddrinfo(found);
    return true;
}

static void *resolve_name(void *context)
{
    lookup *l = context;
    resolve(l, 0);
    l->done = true;
    lookup_abandon(l);
    return NULL;
}

lookup *lookup_start(const char *host)
{
    lookup *l = calloc(1, sizeof *l + strlen(host) + 1);
    if (!l) {
        return NULL;
    }
    memcpy(l->host, host, strlen(host) + 1);
    l->done = resolve(l, AI_NUMERICHOST);
    l->holders = l->done ? 1 : 2;
    if (l->done) {
        return l;
    }
    pthread_t thread;
    if (pthread_create(&thread, NULL, resolve_name, l) != 0) {
        free(l);
        return NULL;
    }
    pthread_detach(thread);
    return l;
}

void lookup_abandon(lookup *l)
{
    if (l && atomic_fetch_sub(&l->holders, 1) == 1) {
        free(l);
    }
}

bool lookup_is_done(const lookup *l)
{
    return l->done;
}

const char *lookup_address(const lookup *l, int index)
{
    return index < l->count ? l->addresses[index] : NULL;
}

const char *lookup_failure(const lookup *l)
{
    return gai_strerror(l->failure ? l->failure : EAI_NONAME);
}
