#include "socket/dialer.h"

#include "socket/tls.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    CONNECT_SECONDS = 10,
    LOOKUP_POLL_MS = 5,
    // The library sizes its tables by the limit on descriptors unless it is given a number.
    MOST_DESCRIPTORS = 8,
};

// The first cause is the one that tells most.
static void note_failure(dialer *d, const char *what, const char *cause)
{
    if (d->failure.code == THORP_OK) {
        char url[LONGEST_SERVER_URL + 1];
        address_server_url(&d->to, url, sizeof url);
        size_t length = strlen(cause);
        length -= length > 0 && cause[length - 1] == '.';
        thorp_error_set(&d->failure, THORP_ERROR_FILE, "%s %s: %.*s.", what, url, (int)length,
                        cause);
    }
}

static void note_unreachable(dialer *d, const char *cause)
{
    note_failure(d, "Cannot connect to", cause);
}

static void note_distrust(dialer *d, const char *why)
{
    char cause[200];
    (void)snprintf(cause, sizeof cause, "its certificate is not trusted (%s)", why);
    note_unreachable(d, cause);
    d->hopeless = true;
}

// The request holds the room's code, so it must not go to a stranger.
static bool may_send_request(dialer *d, struct lws *socket)
{
    const char *distrust = d->to.secure ? tls_distrust(socket, d->to.host) : NULL;
    if (distrust) {
        note_distrust(d, distrust);
    }
    d->answered = !distrust;
    return d->answered;
}

static void hear_failure(dialer *d, struct lws *socket)
{
    char cause[200];
    unsigned status = lws_http_client_http_response(socket);
    if (status >= HTTP_STATUS_INTERNAL_SERVER_ERROR || status == 429) {
        (void)snprintf(cause, sizeof cause, "the server is full or down (HTTP %u)", status);
    } else if (status >= HTTP_STATUS_OK) {
        (void)snprintf(cause, sizeof cause, "no Thorp server answers there (HTTP %u)", status);
        d->hopeless = true;
    } else if (d->answered) {
        (void)snprintf(cause, sizeof cause, "it does not answer as a Thorp server does");
    } else if (lws_get_ssl(socket)) {
        (void)snprintf(cause, sizeof cause, "TLS failed, so it may be a ws:// server");
    } else {
        (void)snprintf(cause, sizeof cause, "nothing answers there");
    }
    note_unreachable(d, cause);
}

static size_t take_output(void *session, void *buffer, size_t capacity)
{
    return thorp_session_output(session, buffer, capacity);
}

static void begin_connection(dialer *d)
{
    d->state = DIALER_OPEN;
    d->was_open = true;
    d->connections++;
    thorp_session_connected(d->session);
    lws_callback_on_writable(d->channel.socket);
}

static void end_connection(dialer *d)
{
    d->channel = (channel){0};
    if (d->state == DIALER_OPEN) {
        note_failure(d, "Lost the connection to", "it was closed");
        d->state = DIALER_IDLE;
    }
}

static int hear(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                size_t size)
{
    dialer *d = socket ? event_loop_owner(socket) : NULL;
    if (!d || socket != d->channel.socket) {
        return 0;
    }
    const char *refusal = tls_refusal(reason, user, in, size);
    if (refusal) {
        note_distrust(d, refusal);
    }
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return may_send_request(d, socket) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        if (!d->answered) {
            return -1;
        }
        begin_connection(d);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        thorp_session_receive(d->session, in, size);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return channel_write(&d->channel, take_output, d->session);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        hear_failure(d, socket);
        end_connection(d);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        end_connection(d);
        return 0;
    default:
        return refusal != NULL;
    }
}

thorp_result dialer_prepare(dialer *d, const char *authority, thorp_error *error)
{
    struct lws_context_creation_info info = {.port = CONTEXT_PORT_NO_LISTEN,
                                             .fd_limit_per_thread = MOST_DESCRIPTORS,
                                             .timeout_secs = CONNECT_SECONDS};
#ifndef LWS_WITH_IPV6
    if (strchr(d->to.host, ':')) {
        return thorp_error_set(error, THORP_ERROR_REFUSED,
                               "Cannot connect to [%s]: this libwebsockets was built without IPv6.",
                               d->to.host);
    }
#endif
    if (d->to.secure && authority && access(authority, R_OK) != 0) {
        return thorp_error_set(error, THORP_ERROR_FILE, "Cannot read \"%s\": %s.", authority,
                               strerror(errno));
    }
    if (d->to.secure) {
        thorp_result result = tls_prepare(authority, &info, &d->tls, error);
        if (result != THORP_OK) {
            return result;
        }
        info.options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    }
    return event_loop_open(&d->loop, &info, hear, d) ? THORP_OK : event_loop_failure(error);
}

void dialer_free(dialer *d)
{
    event_loop_close(&d->loop);
    lookup_abandon(d->lookup);
    tls_free(d->tls);
}

void dialer_dial(dialer *d)
{
    lookup_abandon(d->lookup);
    d->lookup = lookup_start(d->to.host);
    d->failure = (thorp_error){0};
    d->hopeless = d->was_open = false;
    d->addresses_tried = 0;
    d->state = d->lookup ? DIALER_LOOKING_UP : DIALER_IDLE;
    if (!d->lookup) {
        error_memory(&d->failure);
    }
}

static void connect_to(dialer *d, const char *digits)
{
    char authority[LONGEST_HOST + 20];
    char path[LONGEST_PREFIX + LONGEST_ROOM_CODE + sizeof ROOMS_PATH];
    address_authority(&d->to, authority, sizeof authority);
    (void)snprintf(path, sizeof path, "%s" ROOMS_PATH "%s", d->to.prefix, d->to.room);
    d->failure = (thorp_error){0};
    d->answered = false;
    d->state = DIALER_CONNECTING;
    // may_send_request checks the name.
    int tls = d->to.secure ? LCCSCF_USE_SSL | LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK : 0;
    // A redirect could lead from TLS to plain text, or hand the token to another server.
    struct lws_client_connect_info info = {.context = d->loop.context,
                                           .address = digits,
                                           .port = d->to.port,
                                           .host = authority,
                                           .path = path,
                                           .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | tls,
                                           .local_protocol_name = d->loop.protocols[0].name,
                                           .alpn = "http/1.1",
                                           .pwsi = &d->channel.socket};
    if (!lws_client_connect_via_info(&info)) {
        note_unreachable(d, "nothing answers there");
        d->channel.socket = NULL;
    }
}

static void try_next_address(dialer *d)
{
    const char *digits = d->hopeless ? NULL : lookup_address(d->lookup, d->addresses_tried++);
    if (digits) {
        connect_to(d, digits);
        return;
    }
    note_unreachable(d, d->state == DIALER_LOOKING_UP ? lookup_failure(d->lookup)
                                                      : "it closed the connection");
    d->state = DIALER_IDLE;
}

void dialer_serve(dialer *d, int32_t wait_ms)
{
    bool dialling = d->state == DIALER_LOOKING_UP || d->state == DIALER_CONNECTING;
    if (dialling && !d->channel.socket && lookup_is_done(d->lookup)) {
        try_next_address(d);
    }
    if (d->state == DIALER_OPEN && thorp_session_has_output(d->session)) {
        lws_callback_on_writable(d->channel.socket);
    }
    bool between = dialling && !d->channel.socket;
    event_loop_serve(&d->loop, between && wait_ms > LOOKUP_POLL_MS ? LOOKUP_POLL_MS : wait_ms);
}

void dialer_hang_up(dialer *d)
{
    if (d->state == DIALER_OPEN) {
        channel_close(&d->channel, LWS_CLOSE_STATUS_NORMAL, "left");
    }
}
