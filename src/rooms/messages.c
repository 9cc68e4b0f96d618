// Reads a player's messages, and holds each to the moment at which it may come. No message names
// its sender or its room: the connection does.
#include "rooms/state.h"

#include <string.h>

enum {
    FREE_PROGRESS = 64 // ticks; so far an honest player cannot go without the room's leave
};

// A room's commands since its base stay below what one reader may owe, so that a joiner can take
// them. A server that is short of memory still has it for a room with few. The last of the space is
// the owner's, or a guest could fill the log to have the owner dropped.
static bool has_space(const thorp_connection *c, int64_t size)
{
    const room *r = c->room;
    int64_t eighths = c->member->number == WIRE_OWNER ? 7 : 6;
    const thorp_rooms_def *def = &r->rooms->def;
    int64_t unsaved = size + room_unsaved_bytes(r);
    return unsaved <= def->max_queued_bytes / 8 * eighths &&
           (unsaved <= WIRE_MOST_MESSAGE || rooms_held_bytes(r->rooms) <= def->max_held_bytes);
}

// Each of these returns false if the message is out of turn.

static bool hear_order(thorp_connection *c, message *m)
{
    room *r = c->room;
    int32_t sequence = wire_small(m, INT32_MAX);
    int64_t given_at = wire_number(m, WIRE_LAST_TICK);
    const uint8_t *start = m->at;
    size_t size = strlen(wire_text(m));
    size += m->type == PLAYER_CHUNK ? wire_bytes(m).size : 0;
    if (m->bad || !c->entered || c->leaving || sequence <= c->member->sequence) {
        return false;
    }
    if (r->ending) {
        return true;
    }
    if (size > WIRE_MOST_ORDER) {
        connection_end(c, THORP_REASON_OVERSIZED, "A command has at most %d bytes.",
                       WIRE_MOST_ORDER);
    } else if (!has_space(c, (int64_t)size)) {
        connection_end(c, THORP_REASON_FLOODING, "The room holds as many commands as it can%s.",
                       r->base == r->trusted ? "" : " until its owner is back");
    } else {
        int32_t type = m->type == PLAYER_CHUNK ? LOG_CHUNK : LOG_COMMAND;
        span_of_bytes body = {start, (size_t)(m->at - start)};
        if (!clock_schedule(r, c->member, type, sequence, given_at, body)) {
            connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
        }
    }
    return true;
}

static bool hear_speed(thorp_connection *c, message *m)
{
    room *r = c->room;
    int32_t speed = wire_speed(m);
    bool paused = wire_small(m, 1);
    bool owns = c->member->number == WIRE_OWNER;
    if (m->bad || !c->entered || (!owns && speed == THORP_SPEED_UNPACED)) {
        return false;
    }
    // A guest's wish may have crossed with the start of an unpaced run.
    if (owns || r->speed != THORP_SPEED_UNPACED) {
        r->speed = speed;
        r->paused = paused;
        r->changed = true;
        r->roster_edition++;
    }
    return true;
}

static bool hear_progress(thorp_connection *c, message *m)
{
    int64_t tick = wire_number(m, WIRE_LAST_TICK);
    if (m->bad || !c->entered) {
        return false;
    }
    if (c->standing != STANDING_READY) {
        return true; // from the town that is being replaced
    }
    if (tick < c->pace.tick || tick > c->horizon) {
        return false;
    }
    clock_hear_progress(c, tick);
    return true;
}

static bool hear_ready(thorp_connection *c, message *m)
{
    int64_t tick = wire_number(m, WIRE_LAST_TICK);
    if (m->bad || c->standing != STANDING_LOADING || c->town || tick > c->horizon) {
        return false;
    }
    clock_hear_ready(c, tick);
    return true;
}

static bool hear_digest(thorp_connection *c, message *m)
{
    int64_t number = wire_number(m, INT64_MAX);
    uint64_t digest = wire_word(m);
    if (m->bad || !c->entered || number == 0 || number > c->room->check.number) {
        return false;
    }
    checks_hear_digest(c, number, digest);
    return true;
}

static bool hear_town(thorp_connection *c, message *m)
{
    int64_t number = wire_number(m, INT64_MAX);
    int64_t tick = wire_number(m, WIRE_LAST_TICK);
    int64_t size = wire_number(m, INT64_MAX);
    bool opens = c->standing == STANDING_OPENS && number == 0 && !c->upload.begun;
    bool donates = c->entered && c->uploads_owed > 0 && number > c->upload.check &&
                   number <= c->member->donations;
    c->uploads_owed -= donates;
    m->bad |= size == 0;
    if (!m->bad && (opens || donates)) {
        towns_hear_start(c, number, tick, size);
    }
    return opens || donates;
}

// Every piece but the last is whole, so a town cannot be dripped in for ever.
static bool hear_piece(thorp_connection *c, message *m)
{
    span_of_bytes piece = wire_bytes(m);
    if (m->bad || c->upload.left == 0) {
        return false;
    }
    m->bad = (int64_t)piece.size != smaller(c->upload.left, WIRE_PIECE_SIZE);
    if (!m->bad) {
        towns_hear_piece(c, piece);
    }
    return true;
}

static bool hear_pong(thorp_connection *c, message *m)
{
    int64_t number = wire_number(m, INT64_MAX);
    if (!c->pace.ping || number != c->pace.ping) {
        return false;
    }
    clock_hear_pong(c);
    return true;
}

static bool hear_remove(thorp_connection *c, message *m)
{
    int32_t number = wire_small(m, INT32_MAX);
    if (m->bad || c->member->number != WIRE_OWNER) {
        return false;
    }
    room_remove_guest(c->room, number);
    return true;
}

static bool hear(thorp_connection *c, message *m)
{
    switch (m->type) {
    case PLAYER_COMMAND:
    case PLAYER_CHUNK:
        return hear_order(c, m);
    case PLAYER_SPEED:
        return hear_speed(c, m);
    case PLAYER_PROGRESS:
        return hear_progress(c, m);
    case PLAYER_READY:
        return hear_ready(c, m);
    case PLAYER_DIGEST:
        return hear_digest(c, m);
    case PLAYER_TOWN:
        return hear_town(c, m);
    case PLAYER_PIECE:
        return hear_piece(c, m);
    case PLAYER_PONG:
        return hear_pong(c, m);
    case PLAYER_REMOVE:
        return hear_remove(c, m);
    case PLAYER_LEAVE:
        c->waiting_since = c->leaving ? c->waiting_since : c->rooms->clock.now;
        c->leaving = true;
        return true;
    default:
        return false;
    }
}

// What the room itself asked for, or made possible, costs nothing.
static bool is_free(const thorp_connection *c, message m)
{
    if (m.type == PLAYER_PROGRESS && c->standing == STANDING_READY) {
        return wire_number(&m, WIRE_LAST_TICK) >= c->pace.tick + FREE_PROGRESS;
    }
    return c->inner || m.type == PLAYER_PIECE || m.type == PLAYER_HELLO;
}

void messages_hear(thorp_connection *c, message *m)
{
    if (!is_free(c, *m) && !allowance_spend(&c->allowance, m->length, ALLOWANCE_SERVER)) {
        connection_end(c, THORP_REASON_FLOODING, "The player sends more than a player may.");
        return;
    }
    bool in_turn = true;
    m->bad = m->type == 0;
    if (!c->room && m->type == PLAYER_HELLO) {
        admit(c, m);
    } else {
        in_turn = c->room && hear(c, m);
    }
    if (m->bad) {
        connection_end(c, THORP_REASON_MALFORMED, "A message of type %d cannot be read.", m->type);
    } else if (!in_turn) {
        connection_end(c, THORP_REASON_OUT_OF_TURN, "A message of type %d came out of turn.",
                       m->type);
    }
}
