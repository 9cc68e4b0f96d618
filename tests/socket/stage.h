// A server on a loopback port of its own, a room in which two players go on playing, and raw
// sockets to that server. Everything runs on one thread, a turn at a time.
#ifndef THORP_TESTS_SOCKET_STAGE_H
#define THORP_TESTS_SOCKET_STAGE_H

#include "support/town.h"
#include "thorp/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define AWAIT(stage, condition)                                                                    \
    for (int64_t deadline = milliseconds() + 120000; !(condition); take_turn(stage)) {             \
        if (milliseconds() > deadline) {                                                           \
            fail_msg("waited in vain for %s\n%s", #condition, (stage)->log);                       \
        }                                                                                          \
    }

typedef struct stage {
    thorp_server *server;
    thorp_server_facts facts;
    town *town;
    thorp_world_def world;
    thorp_client *players[2];
    char log[1 << 16];
} stage;

typedef struct raw {
    int socket;
    bool closed;
    size_t size;
    char heard[1 << 14]; // the last of it
} raw;

static inline int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static inline void take_turn(stage *s)
{
    thorp_server_poll(s->server, 1);
    for (int i = 0; i < 2 && s->players[i]; i++) {
        thorp_client_poll(s->players[i], i);
        thorp_session *session = thorp_client_session(s->players[i]);
        for (bool worked = true; worked;) {
            assert_int_equal(thorp_session_advance(session, milliseconds(), 60, &worked, NULL), 0);
        }
    }
}

static inline thorp_session_status status_of(const thorp_client *client)
{
    thorp_session_status status;
    thorp_session_describe(thorp_client_session(client), &status, sizeof status);
    return status;
}

static inline thorp_client_status link_of(const thorp_client *client)
{
    thorp_client_status status;
    thorp_client_describe(client, &status, sizeof status);
    return status;
}

static inline int64_t tick_of(const thorp_client *client)
{
    const thorp_world *world = thorp_session_world(thorp_client_session(client));
    return world ? thorp_world_tick(world) : -1;
}

static inline void note_line(void *context, const char *line)
{
    stage *s = context;
    size_t used = strlen(s->log);
    snprintf(s->log + used, sizeof s->log - used, "%s\n", line);
}

// Limits that are 0 are so wide that a loaded machine does not meet them.
static inline stage *stage_open(thorp_rooms_def limits, bool own_thread)
{
    stage *s = calloc(1, sizeof *s);
    assert_non_null(s);
    limits.size = sizeof limits;
    limits.idle_ms = limits.idle_ms ? limits.idle_ms : 300000;
    limits.check_ms = 50;
    thorp_server_def def;
    thorp_server_def_init(&def, sizeof def);
    def.own_thread = own_thread;
    def.rooms = &limits;
    def.log = own_thread ? NULL : note_line;
    def.context = s;
    assert_int_equal(thorp_server_create(&def, &s->server, NULL), THORP_OK);
    thorp_server_describe(s->server, &s->facts, sizeof s->facts);
    s->town = town_open(NULL, "{'map': {'size': [16, 16]}}");
    thorp_world_def_init(&s->world, sizeof s->world);
    s->world.rules = s->town->rules;
    return s;
}

static inline void stage_seat_players(stage *s)
{
    for (uint8_t i = 0; i < 2; i++) {
        thorp_client_def client;
        thorp_client_def_init(&client, sizeof client);
        client.url = s->facts.local_url;
        client.join_patience_ms = 300000;
        thorp_session_def session;
        thorp_session_def_init(&session, sizeof session);
        session.world = i == 0 ? s->town->world : NULL;
        session.speed = 10;
        thorp_room_def room = {
            .size = sizeof room, .code = "the-good-room", .token = {1, i}, .world_def = &s->world};
        assert_int_equal(thorp_client_create(&client, &session, &room, &s->players[i], NULL), 0);
        AWAIT(s, status_of(s->players[i]).state == THORP_SESSION_PLAYING &&
                     tick_of(s->players[i]) > 0);
    }
}

// Shows first that the players still play, and agree.
static inline void stage_close(stage *s)
{
    for (int i = 0; i < 2 && s->players[i]; i++) {
        int64_t tick = tick_of(s->players[i]);
        int64_t digests = status_of(s->players[i]).digests_sent;
        AWAIT(s,
              tick_of(s->players[i]) > tick && status_of(s->players[i]).digests_sent > digests + 1);
        assert_int_equal(status_of(s->players[i]).desyncs, 0);
    }
    thorp_client_destroy(s->players[0]);
    thorp_client_destroy(s->players[1]);
    thorp_server_destroy(s->server);
    town_close(s->town);
    free(s);
}

static inline raw *raw_connect(const stage *s)
{
    raw *r = calloc(1, sizeof *r);
    assert_non_null(r);
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)s->facts.port),
                             .sin_addr = {htonl(INADDR_LOOPBACK)}};
    r->socket = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(r->socket, SOL_SOCKET, SO_RCVBUF, &(int){sizeof r->heard}, sizeof(int));
    assert_int_equal(connect(r->socket, (struct sockaddr *)&to, sizeof to), 0);
    assert_int_equal(fcntl(r->socket, F_SETFL, O_NONBLOCK), 0);
    return r;
}

static inline void raw_close(raw *r)
{
    close(r->socket);
    free(r);
}

// Stops early if the server has closed the connection.
static inline void raw_write(stage *s, const raw *r, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; take_turn(s)) {
        ssize_t count = send(r->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EAGAIN) {
            return;
        }
        done += count > 0 ? (size_t)count : 0;
    }
}

// Reads on, and says whether that text is in what it has heard.
static inline bool raw_hears(raw *r, const char *text)
{
    size_t half = sizeof r->heard / 2;
    if (r->size + 1 == sizeof r->heard) {
        r->size -= half;
        memmove(r->heard, r->heard + half, r->size);
    }
    ssize_t count = recv(r->socket, r->heard + r->size, sizeof r->heard - r->size - 1, 0);
    r->closed = r->closed || count == 0 || (count < 0 && errno != EAGAIN);
    r->size += count > 0 ? (size_t)count : 0;
    r->heard[r->size] = '\0';
    return memmem(r->heard, r->size, text, strlen(text)) != NULL;
}

static inline bool raw_is_closed(raw *r)
{
    return raw_hears(r, "") && r->closed;
}

static inline raw *raw_upgrade(stage *s, const char *path, const char *answer)
{
    char request[1024];
    snprintf(request, sizeof request,
             "GET %s HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
             path);
    raw *r = raw_connect(s);
    raw_write(s, r, request, strlen(request));
    AWAIT(s, raw_hears(r, "\r\n\r\n"));
    assert_contains(r->heard, answer);
    return r;
}

// One binary frame, under a mask of zeroes.
static inline void raw_send(stage *s, const raw *r, const void *bytes, size_t size)
{
    assert_true(size <= UINT16_MAX);
    uint8_t short_header[6] = {0x82, (uint8_t)(0x80 + size)};
    uint8_t long_header[8] = {0x82, 0x80 + 126, (uint8_t)(size / 256), (uint8_t)size};
    raw_write(s, r, size < 126 ? short_header : long_header, size < 126 ? 6 : 8);
    raw_write(s, r, bytes, size);
}

// The whole answer to an HTTP request. It lasts until the next call.
static inline const char *ask(stage *s, const char *request_line)
{
    static raw last;
    char request[1024];
    snprintf(request, sizeof request, "%s HTTP/1.1\r\nHost: here\r\n\r\n", request_line);
    raw *r = raw_connect(s);
    raw_write(s, r, request, strlen(request));
    AWAIT(s, raw_is_closed(r));
    last = *r;
    raw_close(r);
    return last.heard;
}

#endif
