// What a connection is sent. Each message is made when the transport asks for bytes, from the
// room's state and the connection's place in it, so a slow reader costs no memory.
#include "rooms/state.h"

typedef enum next_message {
    NEXT_NOTHING,
    NEXT_PING,
    NEXT_ROOM,
    NEXT_ACCEPTED,
    NEXT_TOWN,
    NEXT_PIECE,
    NEXT_LOG,
    NEXT_TURN,
} next_message;

// A player whose town differs is held where the agreed one is saved, so that the two can be
// compared.
static int64_t log_limit(const thorp_connection *c, bool *held)
{
    const check *k = &c->room->check;
    *held = c->town ||
            (c->member->odd && k->open && k->donor != ROOM_NOBODY && c->position <= k->position);
    if (!*held) {
        return room_log_end(c->room);
    }
    return c->town ? c->town->position : k->position;
}

static next_message next_of_town(const thorp_connection *c)
{
    if (c->town && c->standing == STANDING_LOADING) {
        return NEXT_PIECE;
    }
    if (c->town && (c->standing == STANDING_WANTS_TOWN || c->position >= c->town->position)) {
        return NEXT_TOWN;
    }
    if (c->standing != STANDING_LOADING && c->standing != STANDING_READY) {
        return NEXT_NOTHING;
    }
    bool held;
    if (c->position < log_limit(c, &held)) {
        return NEXT_LOG;
    }
    return !held && c->horizon < c->room->horizon ? NEXT_TURN : NEXT_NOTHING;
}

static next_message next_for(const thorp_connection *c)
{
    if (!c->room) {
        return NEXT_NOTHING;
    }
    if (c->owes_ping) {
        return NEXT_PING;
    }
    if (c->roster_edition != c->room->roster_edition) {
        return NEXT_ROOM;
    }
    return c->accepted != c->member->sequence ? NEXT_ACCEPTED : next_of_town(c);
}

static int32_t state_of(const thorp_connection *c)
{
    if (!c) {
        return THORP_SESSION_DROPPED;
    }
    if (is_playing(c) || c->standing == STANDING_FINISHED) {
        return THORP_SESSION_PLAYING;
    }
    return is_in_step(c) ? THORP_SESSION_CATCHING_UP : THORP_SESSION_LOADING;
}

// The lowest number that is playing, which is the owner whenever possible.
static int32_t autoplayer(const room *r)
{
    FOR_EACH_PRESENT(r, c)
    {
        if (!c->inner && !c->leaving && is_playing(c)) {
            return c->member->number;
        }
    }
    return 0;
}

static bool is_listed(const member *m)
{
    return m->connection || !m->gone_for_good;
}

static void put_roster(buffer *b, const room *r)
{
    int32_t count = 0;
    for (int32_t i = 0; i < r->member_count; i++) {
        count += is_listed(&r->members[i]);
    }
    wire_put_number(b, count);
    for (const member *m = r->members; m < r->members + r->member_count; m++) {
        if (is_listed(m)) {
            wire_put_number(b, m->number);
            wire_put_number(b, state_of(m->connection));
            wire_put_number(b, m->connection ? m->connection->pace.latency : 0);
            wire_put_text(b, m->name);
        }
    }
}

static void send_room(thorp_connection *c)
{
    const room *r = c->room;
    buffer *b = &c->outbox;
    size_t start = wire_begin(b, SERVER_ROOM);
    wire_put_speed(b, c->inner ? THORP_SPEED_UNPACED : r->speed);
    wire_put_number(b, r->paused);
    wire_put_number(b, clock_delay(r));
    wire_put_number(b, clock_cushion(c));
    wire_put_number(b, clock_awaited(r));
    wire_put_number(b, r->first_tick);
    wire_put_number(b, r->base ? larger(r->last_tick, 0) : 0);
    wire_put_number(b, autoplayer(r));
    put_roster(b, r);
    wire_put_number(b, keep_state(r));
    wire_end(b, start);
    c->roster_edition = r->roster_edition;
}

void feed_news(thorp_connection *c)
{
    if (c->roster_edition != c->room->roster_edition) {
        send_room(c);
    }
}

static void send_town(thorp_connection *c)
{
    size_t start = wire_begin(&c->outbox, SERVER_TOWN);
    wire_put_number(&c->outbox, c->town->tick);
    wire_put_number(&c->outbox, c->town->position);
    wire_put_word(&c->outbox, c->town->save.size);
    wire_end(&c->outbox, start);
    c->standing = STANDING_LOADING;
    c->position = c->town_position = c->town->position;
    c->horizon = c->town->tick;
    c->town_sent = 0;
    c->rooms->counters.towns_sent += !c->inner;
}

static void send_piece(thorp_connection *c)
{
    c->town_sent += wire_send_piece(&c->outbox, SERVER_PIECE, &c->town->save, c->town_sent);
    if (c->town_sent == c->town->save.size) {
        town_release(c->rooms, &c->town);
        c->member->odd = false;
    }
}

static void send_entry(thorp_connection *c)
{
    const room *r = c->room;
    size_t offset = (size_t)(c->position - r->log_start);
    message entry = {0};
    (void)wire_frame(r->log.data + offset, r->log.size - offset, &entry);
    buffer_append(&c->outbox, r->log.data + offset, entry.length);
    c->position += (int64_t)entry.length;
    c->horizon = wire_number(&entry, WIRE_LAST_TICK);
}

static void refill(thorp_connection *c)
{
    switch (next_for(c)) {
    case NEXT_PING:
        wire_send(&c->outbox, SERVER_PING, c->pace.ping);
        c->owes_ping = false;
        break;
    case NEXT_ROOM:
        send_room(c);
        break;
    case NEXT_ACCEPTED:
        c->accepted = c->member->sequence;
        wire_send(&c->outbox, SERVER_ACCEPTED, c->accepted);
        break;
    case NEXT_TOWN:
        send_town(c);
        break;
    case NEXT_PIECE:
        send_piece(c);
        break;
    case NEXT_LOG:
        send_entry(c);
        break;
    case NEXT_TURN:
        c->horizon = c->room->horizon;
        wire_send(&c->outbox, SERVER_TURN, c->horizon);
        break;
    case NEXT_NOTHING:
        break;
    }
    if (c->outbox.failed) {
        connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
    }
}

bool thorp_connection_has_output(const thorp_connection *c)
{
    return c && (c->outbox.size > 0 || next_for(c) != NEXT_NOTHING);
}

size_t thorp_connection_output(thorp_connection *c, void *out, size_t capacity)
{
    if (!c || !out) {
        return 0;
    }
    size_t size = 0;
    while (size < capacity && thorp_connection_has_output(c)) {
        if (c->outbox.size == 0) {
            refill(c);
        }
        size += buffer_take(&c->outbox, (char *)out + size, capacity - size);
    }
    c->woken = c->woken && thorp_connection_has_output(c);
    c->rooms->counters.bytes_sent += c->inner ? 0 : (int64_t)size;
    return size;
}
