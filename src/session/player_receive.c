// Reads what a server sends, trusting none of it. Nothing here touches the world.
#include "session/player.h"

#include <stdio.h>

enum {
    MOST_QUEUED = 256 << 20,
    MOST_WAIT = 60000, // milliseconds of latency or cushion
};

// The town that opens a room again is the one at the end of the log that this machine has.
static void prepare_to_send(player *p)
{
    if (!player_holds_log(p)) {
        buffer_free(&p->queue);
    }
    p->horizon = p->download_tick = player_reach(p);
    p->stale_queue = p->queue.size;
    p->town = TOWN_TO_SEND;
    if (p->entered && p->session->paused && !p->wanted_speed) {
        p->wanted_speed = p->session->speed;
        p->wanted_pause = true;
    }
}

static void start_over(player *p, welcome_kind kind)
{
    if (kind == WELCOME_SEND_TOWN) {
        prepare_to_send(p);
    } else {
        buffer_free(&p->queue);
        p->town = TOWN_AWAITED;
    }
    p->newest_check = p->answered_check = 0;
    p->roster_count = 0;
}

// Each of these returns false if the message has no place at this moment.

static bool hear_welcome(player *p, message *m)
{
    int32_t number = wire_small(m, INT32_MAX);
    uint64_t epoch = wire_word(m);
    uint64_t content = wire_word(m);
    int32_t accepted = wire_small(m, INT32_MAX);
    int32_t kind = wire_small(m, WELCOME_AWAIT_TOWN);
    int64_t redone = wire_number(m, WIRE_LAST_TICK);
    int64_t room_tick = wire_has_more(m) ? wire_number(m, WIRE_LAST_TICK + 1) - 1 : -1;
    bool can_resume = p->entered && p->town == TOWN_IN_STEP && epoch == p->epoch;
    if (m->bad || !epoch || (kind == WELCOME_RESUME && !can_resume) ||
        (kind == WELCOME_SEND_TOWN && !p->hosts && !p->entered)) {
        return false;
    }
    p->link = LINK_OPEN;
    p->number = number;
    p->epoch = epoch;
    p->content = content;
    if (redone > 0) {
        (void)snprintf(p->message, sizeof p->message,
                       "An earlier Thorp kept this room while it was being played. The last %lld "
                       "ticks before that are played again under this version's rules, so the town "
                       "may differ from the one that was left.",
                       (long long)redone);
    }
    p->setback = 0;
    if (kind == WELCOME_AWAIT_TOWN && p->entered && epoch != p->held_epoch) {
        p->setback = room_tick < 0 ? -1 : larger(0, player_tick(p) - room_tick);
    }
    player_recall_unlogged(p);
    player_forget_accepted(p, accepted);
    if (kind != WELCOME_RESUME) {
        start_over(p, (welcome_kind)kind);
    } else if (p->answered_check) {
        player_send_answer(p);
    }
    p->reported_tick = player_tick(p);
    player_flush(p);
    return true;
}

static bool hear_room(player *p, message *m)
{
    p->session->speed = wire_speed(m);
    p->session->paused = wire_small(m, 1);
    p->delay = wire_small(m, WIRE_LAST_TICK);
    p->cushion = wire_small(m, MOST_WAIT);
    p->awaited = wire_small(m, THORP_ROOM_MAX_PLAYERS);
    p->first_tick = wire_number(m, WIRE_LAST_TICK);
    p->last_tick = wire_number(m, WIRE_LAST_TICK);
    p->end_tick = p->last_tick ? p->last_tick : p->end_tick;
    int32_t autoplayer = wire_small(m, INT32_MAX);
    p->autoplays = autoplayer && autoplayer == p->number;
    p->roster_count = wire_small(m, PLAYER_MOST_LISTED);
    for (int32_t i = 0; i < p->roster_count; i++) {
        thorp_player *listed = &p->roster[i];
        *listed = (thorp_player){.number = wire_small(m, INT32_MAX)};
        listed->state = wire_small(m, THORP_SESSION_DROPPED);
        listed->latency_ms = wire_small(m, MOST_WAIT);
        listed->autoplays = listed->number == autoplayer;
        session_printable(listed->name, sizeof listed->name, wire_text(m));
    }
    p->can_remove = wire_has_more(m);
    p->keeping = wire_has_more(m) ? wire_small(m, THORP_KEEPING_FAILS) : THORP_KEEPING_NONE;
    return true;
}

// Whether the log can go on from where this machine is, or is about to be.
static bool follows_log(const player *p)
{
    return p->town == TOWN_IN_STEP || p->town == TOWN_ARRIVED;
}

static bool hear_turn(player *p, message *m)
{
    int64_t tick = wire_number(m, WIRE_LAST_TICK);
    if (!follows_log(p) || tick < p->horizon) {
        return false;
    }
    p->horizon = tick;
    return true;
}

// An entry is checked here, so that running it later cannot fail to read it.
static bool hear_entry(player *p, message *m)
{
    const uint8_t *whole = m->end - m->length;
    if (!hear_turn(p, m) || p->queue.size > MOST_QUEUED) {
        return false;
    }
    if (m->type == LOG_CHECK) {
        p->newest_check = wire_number(m, INT64_MAX);
        (void)wire_small(m, 1);
        (void)wire_small(m, INT32_MAX);
    } else {
        bool is_own = wire_small(m, INT32_MAX) == p->number;
        int32_t sequence = wire_small(m, INT32_MAX);
        (void)wire_text(m);
        player_forget_logged(p, is_own ? sequence : 0);
    }
    if (m->type == LOG_CHUNK) {
        (void)wire_bytes(m);
    }
    buffer_append(&p->queue, whole, m->length);
    p->position += (int64_t)m->length;
    return true;
}

static bool hear_town(player *p, message *m)
{
    int64_t tick = wire_number(m, WIRE_LAST_TICK);
    int64_t position = wire_number(m, INT64_MAX / 2);
    int64_t size = wire_number(m, THORP_SAVE_MAX_SIZE);
    if (size == 0 || (p->town != TOWN_AWAITED && p->town != TOWN_IN_STEP)) {
        return false;
    }
    bool differed = p->town == TOWN_IN_STEP;
    p->desyncs += differed;
    if (p->setback < 0) {
        p->setback = larger(0, player_tick(p) - tick);
    }
    p->download_compares = differed && position == p->position && tick >= p->horizon;
    if (!p->download_compares) {
        buffer_free(&p->queue);
    }
    buffer_free(&p->unlogged); // the town may hold them
    p->town = TOWN_ARRIVING;
    p->download_size = size;
    p->horizon = p->download_tick = tick;
    p->position = position;
    p->stale_queue = p->queue.size;
    p->newest_check = p->answered_check = 0;
    return true;
}

static bool hear_piece(player *p, message *m)
{
    span_of_bytes piece = wire_bytes(m);
    if (p->town != TOWN_ARRIVING || piece.size > (size_t)p->download_size - p->download.size) {
        return false;
    }
    buffer_append(&p->download, piece.data, piece.size);
    p->town = p->download.size == (size_t)p->download_size ? TOWN_ARRIVED : TOWN_ARRIVING;
    return true;
}

static bool hear_ping(player *p, message *m)
{
    wire_send(&p->outbox, PLAYER_PONG, wire_number(m, INT64_MAX));
    return p->outbox.size < MOST_QUEUED;
}

static bool hear_finish(player *p)
{
    if (p->town != TOWN_IN_STEP || player_tick(p) != p->horizon) {
        return false;
    }
    p->link = p->leaving ? p->link : LINK_FINISHED;
    return true;
}

static bool hear_bye(player *p, message *m)
{
    int32_t reason = wire_small(m, INT32_MAX);
    const char *text = wire_text(m);
    if (!m->bad && reason) {
        player_end(p, reason, text);
    }
    return reason != 0;
}

static bool hear(player *p, message *m)
{
    if (m->type == SERVER_BYE) {
        return hear_bye(p, m);
    }
    if (p->link == LINK_GREETING) {
        return m->type == SERVER_WELCOME && hear_welcome(p, m);
    }
    switch (m->type) {
    case SERVER_ROOM:
        return hear_room(p, m);
    case SERVER_TURN:
        return hear_turn(p, m);
    case SERVER_ACCEPTED:
        player_forget_accepted(p, wire_small(m, INT32_MAX));
        return true;
    case SERVER_TOWN:
        return hear_town(p, m);
    case SERVER_PIECE:
        return hear_piece(p, m);
    case SERVER_PING:
        return hear_ping(p, m);
    case SERVER_FINISH:
        return hear_finish(p);
    case LOG_COMMAND:
    case LOG_CHUNK:
    case LOG_CHECK:
        return hear_entry(p, m);
    default:
        return false;
    }
}

static bool is_listening(const player *p)
{
    return p->link == LINK_GREETING || p->link == LINK_OPEN;
}

void thorp_session_receive(thorp_session *s, const void *bytes, size_t size)
{
    player *p = s ? s->player : NULL;
    if (!p || !bytes || !is_listening(p)) {
        return;
    }
    p->bytes_received += (int64_t)size;
    p->heard_at = s->clock.now;
    buffer_append(&p->inbox, bytes, size);
    while (is_listening(p)) {
        message m;
        if (p->inbox.failed || p->queue.failed || p->download.failed || p->orders.failed ||
            p->unlogged.failed) {
            player_end(p, THORP_REASON_MEMORY, "Thorp ran out of memory.");
            return;
        }
        frame_state state = wire_frame(p->inbox.data, p->inbox.size, &m);
        if (state == FRAME_CUT) {
            return;
        }
        if (state != FRAME_WHOLE || !hear(p, &m) || m.bad) {
            player_end(p, THORP_REASON_MALFORMED,
                       "The server sent something that Thorp's protocol does not allow.");
            return;
        }
        buffer_drop(&p->inbox, m.length);
    }
}
