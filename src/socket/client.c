// The client: carries a session's bytes over the dialer, and decides when to dial again.
#include "base/def.h"
#include "socket/dialer.h"
#include "socket/token.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_JOIN_PATIENCE = 10000,
    DEFAULT_REJOIN_PATIENCE = 60000,
    FIRST_REST_MS = 100,
    LONGEST_REST_MS = 1000,
    PARTING_MS = 200,
};

struct thorp_client {
    thorp_session *session;
    dialer dialer;
    int token_lock;
    thorp_error warning, problem;
    int32_t patience, rejoin_patience_ms;
    bool attempting, ended;
    int64_t trying_since; // 0 while it is in the room
    int64_t dial_at;
    int32_t rest;
};

static thorp_session_status session_status(const thorp_client *c)
{
    thorp_session_status status;
    thorp_session_describe(c->session, &status, sizeof status);
    return status;
}

// Spread out, so that a restarted server is not met by all its players at once.
static int32_t next_rest(thorp_client *c)
{
    uint16_t chance = 0;
    (void)socket_random(&chance, sizeof chance);
    c->rest = c->rest == 0 ? FIRST_REST_MS : c->rest * 3 / 2;
    c->rest = c->rest > LONGEST_REST_MS ? LONGEST_REST_MS : c->rest;
    return c->rest / 2 + chance % (c->rest / 2);
}

static void note_failed_attempt(thorp_client *c, int64_t now)
{
    thorp_session_disconnected(c->session, c->dialer.failure.message);
    thorp_session_status status = session_status(c);
    bool reached = c->dialer.was_open && status.message[0];
    thorp_error_set(&c->problem, THORP_ERROR_FILE, "%s",
                    reached ? status.message : c->dialer.failure.message);
    c->attempting = false;
    c->trying_since = c->trying_since ? c->trying_since : now;
    c->ended = c->dialer.hopeless || now - c->trying_since >= c->patience;
    c->dial_at = now + next_rest(c);
}

static void steer(thorp_client *c)
{
    int64_t now = socket_milliseconds();
    if (c->attempting && c->dialer.state == DIALER_IDLE) {
        note_failed_attempt(c, now);
    }
    thorp_session_status status = session_status(c);
    if (status.state == THORP_SESSION_ENDED) {
        thorp_error_set(&c->problem, THORP_ERROR_REFUSED, "%s", status.message);
        c->ended = true;
    }
    if (status.state == THORP_SESSION_ENDED || status.state == THORP_SESSION_DROPPED) {
        dialer_hang_up(&c->dialer);
    } else if (c->dialer.state == DIALER_OPEN && status.state != THORP_SESSION_CONNECTING) {
        c->problem = (thorp_error){0};
        c->patience = c->rejoin_patience_ms;
        c->trying_since = c->rest = 0;
    }
    // A finished game needs the server no longer.
    c->ended = c->ended || (!c->attempting && status.state == THORP_SESSION_FINISHED);
    if (!c->attempting && !c->ended && now >= c->dial_at) {
        c->attempting = true;
        dialer_dial(&c->dialer);
    }
}

void thorp_client_poll(thorp_client *client, int32_t wait)
{
    if (!client) {
        return;
    }
    steer(client);
    int64_t rest = client->dial_at - socket_milliseconds();
    bool rests = !client->attempting && !client->ended && rest < wait;
    dialer_serve(&client->dialer, rests ? (int32_t)rest : wait);
    steer(client);
}

// A damaged token is an error, since playing on as a stranger could cost the user a room.
static thorp_result find_token(thorp_client *c, const char *folder, bool hosts,
                               uint8_t token[THORP_TOKEN_SIZE], thorp_error *error)
{
    static const uint8_t none[THORP_TOKEN_SIZE];
    if (memcmp(token, none, sizeof none) != 0) {
        return THORP_OK;
    }
    thorp_error failure;
    thorp_result result =
        token_claim(folder, &c->dialer.to, hosts, token, &c->token_lock, &failure);
    if (result == THORP_OK) {
        return result;
    }
    if (result == THORP_ERROR_DAMAGED) {
        return thorp_error_set(error, result, "%s", failure.message);
    }
    thorp_error_set(&c->warning, result, "%s After a restart this will be another player.",
                    failure.message);
    return socket_random(token, THORP_TOKEN_SIZE) ? THORP_OK : socket_lacks_randomness(error);
}

static thorp_result start(thorp_client *c, const thorp_client_def *def,
                          const thorp_session_def *given_session, const thorp_room_def *given_room,
                          thorp_error *error)
{
    thorp_session_def session;
    thorp_room_def room;
    def_read(&session, sizeof session, given_session);
    def_read(&room, sizeof room, given_room);
    thorp_result result = address_read_room(def->url, room.code, &c->dialer.to, error);
    if (result == THORP_OK) {
        result = dialer_prepare(&c->dialer, def->ca_file, error);
    }
    if (result == THORP_OK) {
        result = find_token(c, def->token_dir, session.world != NULL, room.token, error);
    }
    if (result == THORP_OK) {
        room.size = sizeof room;
        room.code = c->dialer.to.room;
        result = thorp_session_create_in_room(given_session, &room, &c->session, error);
    }
    c->dialer.session = c->session;
    return result;
}

void thorp_client_def_init(thorp_client_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_client_create(const thorp_client_def *given, const thorp_session_def *session,
                                 const thorp_room_def *room, thorp_client **out, thorp_error *error)
{
    thorp_client_def def;
    def_read(&def, sizeof def, given);
    if (!def.url || !session || !room || !out) {
        return socket_lacks_argument(error, __func__);
    }
    *out = NULL;
    thorp_client *c = calloc(1, sizeof *c);
    if (!c) {
        return error_memory(error);
    }
    c->token_lock = -1;
    c->patience = def.join_patience_ms ? def.join_patience_ms : DEFAULT_JOIN_PATIENCE;
    c->rejoin_patience_ms =
        def.rejoin_patience_ms ? def.rejoin_patience_ms : DEFAULT_REJOIN_PATIENCE;
    thorp_result result = start(c, &def, session, room, error);
    if (result == THORP_OK) {
        *out = c;
    } else {
        thorp_client_destroy(c);
    }
    return result;
}

void thorp_client_destroy(thorp_client *client)
{
    if (!client) {
        return;
    }
    dialer_hang_up(&client->dialer);
    int64_t deadline = socket_milliseconds() + PARTING_MS;
    while (client->dialer.state == DIALER_OPEN && socket_milliseconds() < deadline) {
        dialer_serve(&client->dialer, PARTING_MS / 10);
    }
    dialer_free(&client->dialer);
    thorp_session_destroy(client->session);
    if (client->token_lock >= 0) {
        close(client->token_lock);
    }
    free(client);
}

thorp_session *thorp_client_session(const thorp_client *client)
{
    return client ? client->session : NULL;
}

void thorp_client_describe(const thorp_client *client, thorp_client_status *out, size_t size)
{
    thorp_client_status status = {.ended = true, .problem = "", .warning = ""};
    if (client) {
        status = (thorp_client_status){.connected = client->dialer.state == DIALER_OPEN,
                                       .ended = client->ended,
                                       .problem = client->problem.message,
                                       .warning = client->warning.message,
                                       .connections = client->dialer.connections};
    }
    hand_out(out, size, &status, sizeof status);
}
