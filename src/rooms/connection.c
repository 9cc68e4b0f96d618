// A connection: its life, the framing of what it sends, and the limits of time on it.
#include "rooms/state.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    HELLO_TIME = 10000,
    PING_TIME = 1000,
    RECEIVE_STRIDE = 64 << 10,
};

thorp_connection *connection_new(thorp_rooms *all)
{
    thorp_connection *c = session_resize(&all->def.allocator, NULL, sizeof *c);
    if (c) {
        *c = (thorp_connection){.rooms = all, .heard_at = all->clock.now};
        c->inbox = c->outbox = c->upload.bytes = (buffer){.allocator = all->def.allocator};
    }
    return c;
}

void connection_free(thorp_connection *c)
{
    if (c) {
        buffer_free(&c->inbox);
        buffer_free(&c->outbox);
        session_resize(&c->rooms->def.allocator, c, 0);
    }
}

thorp_connection *thorp_rooms_connect(thorp_rooms *all, const char *code, void *peer, int64_t now)
{
    if (!all) {
        return NULL;
    }
    (void)stopwatch_set(&all->clock, now, WIRE_MOST_TIME_STEP);
    thorp_connection *c = connection_new(all);
    if (!c) {
        return NULL;
    }
    c->peer = peer;
    c->next = all->connections;
    if (c->next) {
        c->next->previous = c;
    }
    all->connections = c;
    c->woken = true; // the caller does not know the connection yet
    thorp_error why;
    if (++all->counters.connections > all->def.max_connections) {
        connection_end(c, THORP_REASON_FULL, "The server has as many connections as it allows.");
    } else if (all->stopping) {
        connection_end(c, THORP_REASON_STOPPING, "The server is stopping.");
    } else if (code && thorp_room_code_check(code, &why) != THORP_OK) {
        connection_end(c, THORP_REASON_MALFORMED, "%s", why.message);
    }
    session_printable(c->code, sizeof c->code, code);
    c->woken = false;
    return c;
}

void connection_wake(thorp_connection *c)
{
    const thorp_rooms_def *def = &c->rooms->def;
    if (!c->woken && !c->inner && def->wake && thorp_connection_has_output(c)) {
        c->woken = true;
        def->wake(def->context, c->peer);
    }
}

void connection_end(thorp_connection *c, int32_t reason, const char *format, ...)
{
    if (c->reason) {
        return;
    }
    char text[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!c->inner) {
        rooms_log(c->rooms, c->room, c, "%s (%s): %s", c->room ? "is out" : "turned away",
                  thorp_reason_name(reason), text);
        c->rooms->ended[reason]++;
    }
    c->reason = reason;
    if (c->room) {
        room_unseat(c);
    }
    c->outbox.failed = false;
    size_t start = wire_begin(&c->outbox, SERVER_BYE);
    wire_put_number(&c->outbox, reason);
    wire_put_text(&c->outbox, text);
    wire_end(&c->outbox, start);
    connection_wake(c);
}

int32_t thorp_connection_reason(const thorp_connection *c)
{
    return c ? c->reason : THORP_REASON_LOST;
}

void thorp_connection_close(thorp_connection *c)
{
    if (!c) {
        return;
    }
    thorp_rooms *all = c->rooms;
    c->woken = true;
    bool meant = c->leaving || c->standing == STANDING_FINISHED;
    room *r = c->room;
    connection_end(c, meant ? THORP_REASON_LEFT : THORP_REASON_LOST, "The connection closed.");
    *(c->previous ? &c->previous->next : &all->connections) = c->next;
    if (c->next) {
        c->next->previous = c->previous;
    }
    all->counters.connections--;
    connection_free(c);
    if (r) {
        room_review(r);
    }
}

static void read_messages(thorp_connection *c)
{
    while (!c->reason) {
        message m = {0};
        frame_state state = wire_frame(c->inbox.data, c->inbox.size, &m);
        if (c->inbox.failed) {
            connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
        } else if (state == FRAME_OVERSIZED) {
            connection_end(c, THORP_REASON_OVERSIZED, "A message has at most %d bytes.",
                           WIRE_MOST_MESSAGE);
        } else if (state == FRAME_MALFORMED || m.type > PLAYER_LAST_TYPE) {
            connection_end(c, THORP_REASON_MALFORMED, "That is no message of Thorp's protocol.");
        } else if (state == FRAME_CUT) {
            return;
        } else {
            c->heard_at = c->rooms->clock.now;
            messages_hear(c, &m);
            buffer_drop(&c->inbox, m.length);
        }
    }
    buffer_free(&c->inbox);
}

void thorp_connection_receive(thorp_connection *c, const void *bytes, size_t size, int64_t now)
{
    if (!c || !bytes) {
        return;
    }
    (void)stopwatch_set(&c->rooms->clock, now, WIRE_MOST_TIME_STEP);
    c->rooms->counters.bytes_received += c->inner ? 0 : (int64_t)size;
    room *before = c->room;
    for (size_t at = 0; at < size && !c->reason; at += RECEIVE_STRIDE) {
        size_t stride = size - at < RECEIVE_STRIDE ? size - at : RECEIVE_STRIDE;
        buffer_append(&c->inbox, (const char *)bytes + at, stride);
        read_messages(c);
    }
    if (c->room || before) {
        room_review(c->room ? c->room : before);
    }
}

// Only a player that reads can answer a ping, since it cannot foresee the number.
static void watch_player(thorp_connection *c)
{
    const thorp_rooms_def *def = &c->rooms->def;
    int64_t now = c->rooms->clock.now;
    bool owes_town = c->upload.left > 0 || c->standing == STANDING_OPENS;
    int64_t queued = c->standing == STANDING_WANTS_TOWN || c->standing == STANDING_OPENS
                         ? 0
                         : room_log_end(c->room) - c->position;
    if (now - c->heard_at > def->idle_ms) {
        connection_end(c, THORP_REASON_IDLE, "The player was silent for too long.");
    } else if ((c->pace.ping && now - c->pace.ping_at > def->idle_ms) ||
               queued > def->max_queued_bytes) {
        connection_end(c, THORP_REASON_NOT_READING, "The player does not take what is sent to it.");
    } else if (owes_town && now - c->upload.heard_at > def->idle_ms) {
        connection_end(c, THORP_REASON_IDLE, "The player's town has stopped arriving.");
    } else if (!c->pace.ping && (!c->pace.measured || now - c->pace.ping_at >= PING_TIME)) {
        c->pace.ping = rooms_draw(c->rooms);
        c->pace.ping_at = now;
        c->owes_ping = c->pace.ping != 0;
    }
}

void connection_watch(thorp_connection *c, int64_t elapsed)
{
    const thorp_rooms *all = c->rooms;
    allowance_refill(&c->allowance, 2 * elapsed, 0);
    if (c->room) {
        watch_player(c);
    } else if (all->clock.now - c->heard_at > smaller(HELLO_TIME, all->def.idle_ms)) {
        connection_end(c, THORP_REASON_IDLE, "No hello came in time.");
    }
    connection_wake(c);
}
