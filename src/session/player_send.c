// What a player sends: commands and chunks, which it holds until they are accepted, and the rest.
#include "session/guests.h"
#include "session/player.h"

#include <string.h>

enum {
    ORDER_FIELDS_SIZE = 32 // more than the frame and numbers round a command take
};

static thorp_result refuse(thorp_error *error, const char *why)
{
    return thorp_error_set(error, THORP_ERROR_REFUSED, "%s", why);
}

static thorp_result too_fast(thorp_error *error)
{
    return refuse(error, "The room cannot take more for a moment.");
}

static bool is_over(const player *p)
{
    return p->leaving || p->link == LINK_ENDED || p->link == LINK_FINISHED ||
           (p->last_tick && p->link == LINK_OPEN && p->town == TOWN_IN_STEP &&
            player_tick(p) >= p->last_tick);
}

// Before its welcome, a session that hosts is taken for the owner.
static bool is_guest(const player *p)
{
    return p->number ? p->number != WIRE_OWNER : !p->hosts;
}

static thorp_result check_open(const player *p, thorp_error *error)
{
    if (is_over(p)) {
        return refuse(error, "This session's play in the room is over.");
    }
    return p->session->def.world ? THORP_OK : refuse(error, "The room's town has not arrived.");
}

void player_flush(player *p)
{
    if (p->link != LINK_OPEN || p->town != TOWN_IN_STEP) {
        return;
    }
    if (p->orders_sent < p->orders.size) {
        buffer_append(&p->outbox, p->orders.data + p->orders_sent, p->orders.size - p->orders_sent);
        p->orders_sent = p->orders.size;
    }
    if (p->wanted_speed) {
        size_t start = wire_begin(&p->outbox, PLAYER_SPEED);
        wire_put_speed(&p->outbox, p->wanted_speed);
        wire_put_number(&p->outbox, p->wanted_pause);
        wire_end(&p->outbox, start);
        p->wanted_speed = 0;
    }
}

// `chunk` is NULL for a command.
static thorp_result order(player *p, const char *text, const span_of_bytes *chunk,
                          thorp_error *error)
{
    size_t size = strlen(text) + (chunk ? chunk->size : 0);
    if (size > WIRE_MOST_ORDER) {
        return thorp_error_set(error, THORP_ERROR_REFUSED,
                               "A command or chunk in a room has at most %d bytes.",
                               WIRE_MOST_ORDER);
    }
    size += ORDER_FIELDS_SIZE;
    if (p->session->sequence == INT32_MAX ||
        p->orders_cost + allowance_cost(size) > ALLOWANCE_PLAYER ||
        !allowance_spend(&p->allowance, size, ALLOWANCE_PLAYER)) {
        return too_fast(error);
    }
    size_t start = wire_begin(&p->orders, chunk ? PLAYER_CHUNK : PLAYER_COMMAND);
    wire_put_number(&p->orders, p->session->sequence + 1);
    wire_put_number(&p->orders, player_tick(p));
    wire_put_text(&p->orders, text);
    if (chunk) {
        wire_put_bytes(&p->orders, chunk->data, chunk->size);
    }
    wire_end(&p->orders, start);
    if (p->orders.failed) {
        p->orders.failed = false;
        return error_memory(error);
    }
    p->session->sequence++;
    p->orders_cost += allowance_cost(p->orders.size - start);
    player_flush(p);
    return THORP_OK;
}

thorp_result player_give(player *p, const char *json, thorp_error *error)
{
    const thorp_session_def *def = &p->session->def;
    thorp_result result = check_open(p, error);
    if (result == THORP_OK && is_guest(p)) {
        result = guests_allow_command(thorp_world_rules(def->world), &def->allocator, json, error);
    }
    return result == THORP_OK ? order(p, json, NULL, error) : result;
}

thorp_result player_set_chunk(player *p, const char *name, const void *bytes, size_t size,
                              thorp_error *error)
{
    if (!name || !*name || (!bytes && size) || size > THORP_CHUNK_MAX_SIZE) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "A chunk needs a name and its bytes.");
    }
    thorp_result result = check_open(p, error);
    if (result == THORP_OK && is_guest(p)) {
        result = guests_allow_chunk(thorp_world_rules(p->session->def.world), name, error);
    }
    return result == THORP_OK ? order(p, name, &(span_of_bytes){bytes, size}, error) : result;
}

thorp_result player_set_speed(player *p, int32_t speed, bool paused, thorp_error *error)
{
    thorp_result result = check_open(p, error);
    if (result != THORP_OK) {
        return result;
    }
    if (is_guest(p) && (speed == THORP_SPEED_UNPACED || p->session->speed == THORP_SPEED_UNPACED)) {
        return refuse(error, "Only the room's owner may start or stop an unpaced run.");
    }
    if (!allowance_spend(&p->allowance, 0, ALLOWANCE_PLAYER)) {
        return too_fast(error);
    }
    p->wanted_speed = speed;
    p->wanted_pause = paused;
    player_flush(p);
    return THORP_OK;
}

static bool is_listed_guest(const player *p, int32_t number)
{
    for (int32_t i = 0; i < p->roster_count; i++) {
        if (p->roster[i].number == number) {
            return number != WIRE_OWNER;
        }
    }
    return false;
}

thorp_result thorp_session_remove_player(thorp_session *s, int32_t number, thorp_error *error)
{
    if (!s) {
        return session_missing(error);
    }
    player *p = s->player;
    if (!p || is_guest(p)) {
        return refuse(error, "Only a room's owner may remove a player.");
    }
    if (p->link != LINK_OPEN || p->leaving) {
        return refuse(error, "A player can be removed only while the owner is connected.");
    }
    if (!is_listed_guest(p, number)) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND, "No guest has the number %d.", number);
    }
    if (!p->can_remove) {
        return refuse(error, "The server's Thorp is too old to remove a player.");
    }
    if (!allowance_spend(&p->allowance, 0, ALLOWANCE_PLAYER)) {
        return too_fast(error);
    }
    wire_send(&p->outbox, PLAYER_REMOVE, number);
    return THORP_OK;
}

// The length of the first order, or 0 if that is after `sequence`.
static size_t first_up_to(const buffer *orders, int32_t sequence)
{
    message m;
    return wire_frame(orders->data, orders->size, &m) == FRAME_WHOLE &&
                   wire_small(&m, INT32_MAX) <= sequence
               ? m.length
               : 0;
}

void player_forget_accepted(player *p, int32_t sequence)
{
    for (size_t length; (length = first_up_to(&p->orders, sequence)) > 0;) {
        if (!is_guest(p)) {
            buffer_append(&p->unlogged, p->orders.data, length);
        }
        buffer_drop(&p->orders, length);
        p->orders_sent -= p->orders_sent < length ? p->orders_sent : length;
        p->orders_cost -= allowance_cost(length);
    }
}

void player_forget_logged(player *p, int32_t sequence)
{
    for (size_t length; (length = first_up_to(&p->unlogged, sequence)) > 0;) {
        buffer_drop(&p->unlogged, length);
    }
}

void player_recall_unlogged(player *p)
{
    buffer_insert(&p->orders, 0, p->unlogged.data, p->unlogged.size);
    for (size_t length; (length = first_up_to(&p->unlogged, INT32_MAX)) > 0;) {
        p->orders_cost += allowance_cost(length);
        buffer_drop(&p->unlogged, length);
    }
}

void player_send_answer(player *p)
{
    size_t start = wire_begin(&p->outbox, PLAYER_DIGEST);
    wire_put_number(&p->outbox, p->answered_check);
    wire_put_word(&p->outbox, p->answer);
    wire_end(&p->outbox, start);
}

void thorp_session_leave(thorp_session *s)
{
    player *p = s ? s->player : NULL;
    if (!p || p->leaving || p->link == LINK_ENDED) {
        return;
    }
    p->leaving = true;
    if (p->link == LINK_OPEN) {
        wire_send(&p->outbox, PLAYER_LEAVE, 0);
    } else {
        p->link = LINK_DROPPED;
        player_end(p, THORP_REASON_LEFT, "You left the room.");
    }
}

bool thorp_session_has_output(const thorp_session *s)
{
    return s && s->player && (s->player->outbox.size > 0 || s->player->upload.size > 0);
}

// A town goes out a piece at a time as it is asked for, so other messages never wait behind it.
static void refill(player *p)
{
    if (p->outbox.size == 0 && p->upload.size > 0) {
        p->uploaded += wire_send_piece(&p->outbox, PLAYER_PIECE, &p->upload, p->uploaded);
        if (p->uploaded == p->upload.size) {
            thorp_bytes_free(&p->upload);
        }
    }
    if (p->outbox.failed) {
        player_end(p, THORP_REASON_MEMORY, "Thorp ran out of memory.");
    }
}

size_t thorp_session_output(thorp_session *s, void *out, size_t capacity)
{
    size_t size = 0;
    while (out && size < capacity && thorp_session_has_output(s)) {
        refill(s->player);
        size_t taken = buffer_take(&s->player->outbox, (char *)out + size, capacity - size);
        s->player->bytes_sent += (int64_t)taken;
        size += taken;
    }
    return size;
}
