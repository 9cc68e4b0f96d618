#include "socket/gateway.h"

#include "socket/listener.h"
#include "socket/web.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HANDSHAKE_MS = 5000,
    FAREWELL_MS = 1000,
    SWEEP_MS = 500,
    ACCEPT_REST_MS = 100,
    MOST_STRANGERS = 256,
    // So that towns can still be kept when the server is full.
    SPARE_DESCRIPTORS = 16,
    // Beyond this the library's tables, which it sizes by the limit, would waste memory.
    MOST_TABLED_DESCRIPTORS = 1 << 20,
    HEADER_BYTES = 8192,
    MOST_UNSENT = 64 << 10,
};

static const struct drop_kind {
    const char *name, *reason;
} drop_kinds[DROP_CAUSES] = {
    [DROP_SLOW] = {"slow", "turned away (slow): its request took too long"},
    [DROP_FULL] = {"full", "turned away (full): the server has all the connections that it allows"},
};

const char *drop_cause_name(drop_cause cause)
{
    return drop_kinds[cause].name;
}

static void count_drop(gateway *g, peer *p, drop_cause cause)
{
    g->drops[cause]++;
    g->log(g->context, p, drop_kinds[cause].reason);
}

// It is freed before this returns.
static void drop_stranger(gateway *g, peer *p, drop_cause cause)
{
    if (!p->answered) {
        count_drop(g, p, cause);
    }
    struct lws *socket = p->channel.socket;
    lws_set_opaque_user_data(socket, NULL);
    lws_dll2_remove(&p->link);
    free(p->page);
    free(p);
    // The library would otherwise wait for the other end to close too.
    shutdown(lws_get_socket_fd(socket), SHUT_RDWR);
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

static void admit(gateway *g, int descriptor, const struct sockaddr *from, socklen_t size)
{
    // The oldest gives way, so that idle sockets cannot keep players or health checks out.
    if ((int32_t)g->strangers.count >= g->most_strangers) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that the head moves on
        drop_stranger(g, (peer *)g->strangers.head, DROP_FULL);
    }
    peer *p = calloc(1, sizeof *p);
    if (!p || fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(descriptor, F_SETFL, O_NONBLOCK) != 0) {
        close(descriptor);
        free(p);
        return;
    }
    // Turns are small and must not wait for more.
    (void)setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
#ifdef TCP_NOTSENT_LOWAT
    // Or the system would hold megabytes for each player who does not read.
    (void)setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT}, sizeof(int));
#endif
    // lws_adopt_socket would allow TLS, for which version 4.0 then waits in vain.
    p->channel.socket =
        lws_adopt_descriptor_vhost(lws_get_vhost(g->listener), LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP,
                                   (lws_sock_file_fd_type){.sockfd = descriptor}, NULL, NULL);
    if (!p->channel.socket) {
        free(p);
        return;
    }
    getnameinfo(from, size, p->from, sizeof p->from, NULL, 0, NI_NUMERICHOST);
    p->accepted_at = socket_milliseconds();
    lws_set_opaque_user_data(p->channel.socket, p);
    lws_dll2_add_tail(&p->link, &g->strangers);
}

static void accept_some(gateway *g)
{
    // Few enough that each has had its turn to speak before it could have to give way.
    for (int i = 0; i <= g->most_strangers / 8; i++) {
        struct sockaddr_storage from;
        socklen_t size = sizeof from;
        int descriptor = accept(lws_get_socket_fd(g->listener), (struct sockaddr *)&from, &size);
        if (descriptor >= 0) {
            admit(g, descriptor, (struct sockaddr *)&from, size);
            continue;
        }
        // The connection stays in the system's queue, so trying on would spin.
        if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
            g->accept_failures++;
            g->accept_again_at = socket_milliseconds() + ACCEPT_REST_MS;
            lws_rx_flow_control(g->listener, LWS_RXFLOW_REASON_APPLIES_DISABLE |
                                                 LWS_RXFLOW_REASON_USER_BOOL |
                                                 LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
        }
        return;
    }
}

static int consider_upgrade(gateway *g, peer *p, const char *protocol)
{
    p->answered = true;
    web_read_origin(p);
    if (strcasecmp(protocol, "websocket") != 0) {
        return web_answer_without_upgrade(g, p);
    }
    if (!web_read_room(p)) {
        return web_refuse(p, HTTP_STATUS_NOT_FOUND);
    }
    if ((int32_t)g->players.count >= g->most_players) {
        count_drop(g, p, DROP_FULL);
        return web_refuse(p, HTTP_STATUS_SERVICE_UNAVAILABLE);
    }
    return 0;
}

static int welcome(gateway *g, peer *p)
{
    p->player = thorp_rooms_connect(g->rooms, p->room, p, socket_milliseconds());
    if (!p->player) {
        return -1;
    }
    lws_dll2_remove(&p->link);
    lws_dll2_add_tail(&p->link, &g->players);
    lws_callback_on_writable(p->channel.socket); // it may have been turned away already
    return 0;
}

static size_t take_output(void *player, void *buffer, size_t capacity)
{
    return thorp_connection_output(player, buffer, capacity);
}

static void close_if_ended(peer *p)
{
    int32_t reason = thorp_connection_reason(p->player);
    if (reason == THORP_REASON_NONE) {
        return;
    }
    int status = reason == THORP_REASON_LEFT       ? LWS_CLOSE_STATUS_NORMAL
                 : reason == THORP_REASON_STOPPING ? LWS_CLOSE_STATUS_GOINGAWAY
                                                   : LWS_CLOSE_STATUS_POLICY_VIOLATION;
    channel_close(&p->channel, status, thorp_reason_name(reason));
}

static void forget(peer *p)
{
    lws_set_opaque_user_data(p->channel.socket, NULL);
    lws_dll2_remove(&p->link);
    if (p->player) {
        thorp_connection_close(p->player);
    }
    free(p->page);
    free(p);
}

static int hear_peer(gateway *g, peer *p, enum lws_callback_reasons reason, void *in, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        p->answered = true;
        return web_begin_answer(g, p, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return web_finish_answer(p);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return consider_upgrade(g, p, in);
    case LWS_CALLBACK_ESTABLISHED:
        return welcome(g, p);
    case LWS_CALLBACK_RECEIVE:
        thorp_connection_receive(p->player, in, size, socket_milliseconds());
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        close_if_ended(p);
        return channel_write(&p->channel, take_output, p->player);
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        forget(p);
        return 0;
    default:
        return 0;
    }
}

static int hear(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                size_t size)
{
    (void)user;
    if (reason == LWS_CALLBACK_RAW_RX_FILE) {
        accept_some(event_loop_owner(socket));
        return 0;
    }
    peer *p = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (p) {
        return hear_peer(event_loop_owner(socket), p, reason, in, size);
    }
    // One that was dropped may have had a request on its way.
    return reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE ? -1 : 0;
}

// Shares the process's descriptors out, and returns how many the library should expect.
static unsigned fit_descriptors(gateway *g)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    (void)getrlimit(RLIMIT_NOFILE, &limit);
    bool vast = limit.rlim_cur > MOST_TABLED_DESCRIPTORS;
    int32_t usable = (vast ? MOST_TABLED_DESCRIPTORS : (int32_t)limit.rlim_cur) - SPARE_DESCRIPTORS;
    g->most_strangers = usable / 4 < MOST_STRANGERS ? usable / 4 : MOST_STRANGERS;
    if (g->most_players > usable - g->most_strangers) {
        g->most_players = usable - g->most_strangers;
    }
    return vast ? (unsigned)(g->most_players + 2 * MOST_STRANGERS) : 0;
}

thorp_result gateway_open(gateway *g, const char *host, int32_t port, thorp_error *error)
{
    struct lws_context_creation_info info = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                             .fd_limit_per_thread = fit_descriptors(g),
                                             .max_http_header_data = HEADER_BYTES};
    if (g->most_strangers < 1 || !event_loop_open(&g->loop, &info, hear, g)) {
        return event_loop_failure(error);
    }
    lws_sock_file_fd_type descriptor = {0};
    thorp_result result = listener_open(host, port, &descriptor.filefd, &g->bound, error);
    if (result != THORP_OK) {
        return result;
    }
    g->listener = lws_adopt_descriptor_vhost(lws_get_vhost_by_name(g->loop.context, "default"),
                                             LWS_ADOPT_RAW_FILE_DESC, descriptor,
                                             g->loop.protocols->name, NULL);
    return g->listener ? THORP_OK : event_loop_failure(error);
}

void gateway_serve(gateway *g, int32_t wait_ms)
{
    event_loop_serve(&g->loop, wait_ms);
    int64_t now = socket_milliseconds();
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that the head moves on
    while (g->strangers.head && now - ((peer *)g->strangers.head)->accepted_at > HANDSHAKE_MS) {
        drop_stranger(g, (peer *)g->strangers.head, DROP_SLOW);
    }
    // The socket of one who does not read never becomes writeable, so it has to be looked for.
    if (now - g->swept_at >= SWEEP_MS) {
        g->swept_at = now;
        for (peer *p = (peer *)g->players.head; p; p = (peer *)p->link.next) {
            close_if_ended(p);
        }
    }
    if (g->accept_again_at && now >= g->accept_again_at) {
        g->accept_again_at = 0;
        lws_rx_flow_control(g->listener, LWS_RXFLOW_REASON_APPLIES_ENABLE |
                                             LWS_RXFLOW_REASON_USER_BOOL |
                                             LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
    }
}

void gateway_close(gateway *g)
{
    if (g->listener) {
        lws_set_timeout(g->listener, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
        g->listener = NULL;
    }
    g->most_players = 0;
    int64_t deadline = socket_milliseconds() + FAREWELL_MS;
    while (g->players.count > 0 && socket_milliseconds() < deadline) {
        event_loop_serve(&g->loop, ACCEPT_REST_MS);
    }
    event_loop_close(&g->loop);
}
