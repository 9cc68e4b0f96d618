// A hello: finds, reopens or opens its room, and lets the player in or says why not.
#include "rooms/state.h"

#include <stdio.h>
#include <string.h>

enum {
    // A wrong password costs this many bytes' worth of a room's allowance: about five seconds.
    GUESS_SIZE = 500 * 256,
    MOST_GUESS_UNITS = 5000,
};

static reach read_held(message *m)
{
    reach held = {.tick = -1};
    if (wire_has_more(m)) {
        held.identity = wire_word(m);
        held.epoch = wire_word(m);
        held.tick = wire_number(m, WIRE_LAST_TICK + 1) - 1;
        held.position = wire_number(m, INT64_MAX);
    }
    return held;
}

// The versions come first, and keep their place in every protocol.
static bool read_hello(thorp_connection *c, message *m, hello *h)
{
    m->bad |= strcmp(wire_text(m), WIRE_MAGIC) != 0;
    int32_t protocol = wire_small(m, INT32_MAX);
    if (!m->bad && protocol != THORP_PROTOCOL_VERSION) {
        connection_end(c, THORP_REASON_VERSION,
                       "Your Thorp speaks protocol %d, and the server, Thorp %s, speaks %d.",
                       protocol, thorp_version(), THORP_PROTOCOL_VERSION);
        return false;
    }
    h->simulation = wire_small(m, INT32_MAX);
    h->code = wire_text(m);
    secret key = secret_read(m);
    secret password = secret_read(m);
    h->password = password;
    m->bad |=
        !secret_hash(&key, sizeof key, &h->key) ||
        (!secret_is_blank(&password) && !secret_hash(&password, sizeof password, &h->password));
    h->name = wire_text(m);
    h->flags = wire_small(m, INT32_MAX);
    h->speed = wire_speed(m);
    h->players = wire_small(m, THORP_ROOM_MAX_PLAYERS);
    h->ticks = wire_number(m, WIRE_LAST_TICK + 1) - 1;
    h->epoch = wire_word(m);
    h->position = wire_number(m, INT64_MAX);
    h->tick = wire_number(m, WIRE_LAST_TICK);
    h->content = content_read(m, &h->fingerprint);
    h->held = read_held(m);
    m->bad |= thorp_room_code_check(h->code, NULL) != THORP_OK;
    return !m->bad;
}

static bool has(const hello *h, unsigned flag)
{
    return ((unsigned)h->flags & flag) != 0;
}

static bool is_owner(room *r, const hello *h)
{
    const member *m = room_find_member(r, &h->key);
    return m && m->number == WIRE_OWNER;
}

// Each of these returns false once it has turned the player away.

static bool check_server(thorp_connection *c, const hello *h)
{
    const thorp_rooms_def *def = &c->rooms->def;
    if (c->code[0] && strcmp(c->code, h->code) != 0) {
        connection_end(c, THORP_REASON_OUT_OF_TURN,
                       "The hello names another room than the address.");
    } else if (def->simulate && h->simulation != thorp_simulation_version()) {
        connection_end(c, THORP_REASON_VERSION,
                       "Your Thorp has simulation version %d, and the server has %d.",
                       h->simulation, thorp_simulation_version());
    } else if (h->players > def->max_players) {
        connection_end(c, THORP_REASON_FULL, "A room on this server holds at most %d players.",
                       def->max_players);
    }
    return !c->reason;
}

static bool refuse_stranger(thorp_connection *c, const hello *h)
{
    if (has(h, HELLO_HOSTS)) {
        connection_end(c, THORP_REASON_NOT_OWNER,
                       "Somebody else's room has that code. Join it, or host with another code.");
    } else {
        connection_end(c, THORP_REASON_NO_ROOM,
                       "No room with that code is open. Its owner has to open it first.");
    }
    return false;
}

static bool check_not_removed(thorp_connection *c, const room *r, const hello *h)
{
    if (room_has_removed(r, &h->key)) {
        connection_end(c, THORP_REASON_REMOVED, ROOM_REMOVAL);
    }
    return !c->reason;
}

// While guesses are used up even the right password is refused, or they would tell all the same.
static bool check_password(thorp_connection *c, room *r, const hello *h)
{
    if (secret_is_blank(&r->password) || room_find_member(r, &h->key)) {
        return true;
    }
    allowance after = r->guesses;
    if (secret_is_blank(&h->password)) {
        connection_end(c, THORP_REASON_PASSWORD, "The room needs a password.");
    } else if (!allowance_spend(&after, GUESS_SIZE, MOST_GUESS_UNITS)) {
        connection_end(c, THORP_REASON_PASSWORD,
                       "Too many wrong passwords have been tried. Try again in a few seconds.");
    } else if (!secret_same(&r->password, &h->password)) {
        r->guesses = after;
        connection_end(c, THORP_REASON_PASSWORD, "The password is wrong.");
    }
    return !c->reason;
}

static bool check_sameness(thorp_connection *c, const room *r, const hello *h)
{
    if (h->simulation != r->simulation) {
        connection_end(c, THORP_REASON_VERSION,
                       "Your Thorp has simulation version %d, and the room's has %d.",
                       h->simulation, r->simulation);
    } else if (h->fingerprint != r->fingerprint && !has(h, HELLO_TAKES_CONTENT)) {
        char why[SENTENCE_SIZE];
        content_explain((span_of_bytes){r->content.data, r->content.size}, h->content, why,
                        sizeof why);
        connection_end(c, THORP_REASON_CONTENT, "%s", why);
    }
    return !c->reason;
}

// The owner's place is never given away, or guests could keep the owner out.
static bool check_space(thorp_connection *c, room *r, const hello *h)
{
    const member *known = room_find_member(r, &h->key);
    const member *owner = &r->members[0];
    bool reserved = known != owner && !owner->connection;
    if (known && known->connection) {
        return true;
    }
    if (room_players(r) + reserved >= c->rooms->def.max_players ||
        (!known && r->last_number == INT32_MAX - 1)) {
        connection_end(c, THORP_REASON_FULL, "The room is full: it holds %d players.",
                       c->rooms->def.max_players);
    }
    return !c->reason;
}

// A password lasts until another is set, which guests who are away have to know too.
static void take_password(room *r, const hello *h)
{
    if (!secret_is_blank(&h->password) && !secret_same(&r->password, &h->password)) {
        r->password = h->password;
        r->changed = true;
        room_forget_absent_guests(r);
    }
}

// A duration counts from where the room opens, which for a new one is not known yet.
static void take_options(room *r, const hello *h)
{
    r->speed = h->speed;
    r->awaited = h->players;
    r->changed = true;
    r->paused = r->started = r->ending = r->ended = false;
    r->first_tick = r->horizon;
    r->last_tick = h->ticks < 0 ? -1 : smaller(r->horizon + h->ticks, WIRE_LAST_TICK);
}

// Everyone loads the same save and log, so a kept town can go on under a later simulation. The log
// may then lead elsewhere than it did, which the players are told.
static void take_simulation(room *r, const hello *h)
{
    if (h->simulation > r->simulation) {
        r->redone_ticks = r->base ? r->horizon - r->base->tick : 0;
        r->simulation = h->simulation;
        r->changed = true;
    }
}

// Commands run while the town stands still too. Positions compare only within one opening.
static bool is_later(const reach *held, const reach *kept)
{
    if (kept->identity && held->identity != kept->identity) {
        return false;
    }
    if (held->tick != kept->tick) {
        return held->tick > kept->tick;
    }
    return kept->epoch && held->epoch &&
           (held->epoch != kept->epoch || held->position > kept->position);
}

// The room keeps its members and password, and awaits its town as a new one does. What is kept
// stays as it is until that town has arrived.
static void go_on_from_owner(thorp_connection *c, room *r, const hello *h)
{
    rooms_log(c->rooms, r, NULL, "was kept at tick %lld, and goes on from its owner's town at %lld",
              (long long)r->horizon, (long long)h->held.tick);
    town_release(c->rooms, &r->base);
    town_release(c->rooms, &r->trusted);
    buffer_free(&r->log);
    r->horizon = 0;
    r->identity = h->held.identity;
    take_options(r, h);
}

static bool set_up(thorp_connection *c, room *r, const hello *h)
{
    thorp_error why;
    reach kept = {0};
    thorp_result result = kept_restore(r, &kept, &why);
    if (result == THORP_ERROR_NOT_FOUND && has(h, HELLO_HOSTS)) {
        take_options(r, h);
        take_password(r, h);
        r->fingerprint = h->fingerprint;
        r->identity = h->held.identity;
        buffer_append(&r->content, h->content.data, h->content.size);
        (void)room_add_member(r, &h->key);
    } else if (result != THORP_OK && result != THORP_ERROR_NOT_FOUND) {
        rooms_log(c->rooms, r, NULL, "cannot be reopened: %s", why.message);
        connection_end(c, THORP_REASON_TOWN,
                       "The room's kept town cannot be read. The server's log says why.");
        return false;
    } else if (!is_owner(r, h)) {
        return check_not_removed(c, r, h) && refuse_stranger(c, h);
    } else if (is_later(&h->held, &kept)) {
        go_on_from_owner(c, r, h);
    }
    r->changed = true; // it has a new epoch
    take_simulation(r, h);
    if (r->content.failed) {
        connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
    } else if (c->rooms->counters.rooms >= c->rooms->def.max_rooms ||
               rooms_held_bytes(c->rooms) > c->rooms->def.max_held_bytes) {
        connection_end(c, THORP_REASON_FULL, "The server has as many rooms as it can hold.");
    }
    return !c->reason && check_sameness(c, r, h);
}

static room *open_room(thorp_connection *c, const hello *h)
{
    if (room_is_closing(c->rooms, h->code)) {
        connection_end(c, THORP_REASON_NO_ROOM, "The room has closed, and is still being kept.");
        return NULL;
    }
    room *r = room_new(c->rooms, h->code);
    if (!r) {
        connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
        return NULL;
    }
    if (!set_up(c, r, h)) {
        room_free(r);
        return NULL;
    }
    room_open(r);
    if (r->redone_ticks > 0) {
        rooms_log(c->rooms, r, NULL, "was kept under an earlier simulation: %lld ticks run again",
                  (long long)r->redone_ticks);
    }
    return r;
}

// A room that has reached its last tick stays open only for those who have yet to hear so, or until
// it can be kept. To anybody else it is closed, so that using its code again does not depend on how
// long it lingers.
static bool is_over_for(room *r, const hello *h)
{
    if (!r->ended || has(h, HELLO_RETURNS)) {
        return false;
    }
    if (!has(h, HELLO_HOSTS)) {
        const member *m = room_find_member(r, &h->key);
        return room_players(r) == 0 && (!m || m->gone_for_good);
    }
    FOR_EACH_PRESENT(r, c)
    {
        if (!c->inner && c->standing != STANDING_FINISHED) {
            return false;
        }
    }
    return !r->keeper.failed && !r->keeper.job.running;
}

static room *find_room(thorp_connection *c, const hello *h)
{
    room *r = room_find(c->rooms, h->code);
    bool is_over = r && is_over_for(r, h);
    if (is_over && !(is_owner(r, h) && has(h, HELLO_HOSTS))) {
        (void)refuse_stranger(c, h);
        return NULL;
    }
    if (is_over || (r && !r->base && is_owner(r, h))) {
        room_close(r, THORP_REASON_NO_ROOM, "The host is opening the room again.");
        r = NULL;
    }
    if (!r) {
        return open_room(c, h);
    }
    bool welcome = (is_owner(r, h) || !has(h, HELLO_HOSTS) || refuse_stranger(c, h)) &&
                   check_not_removed(c, r, h) && check_password(c, r, h) &&
                   check_sameness(c, r, h) && check_space(c, r, h);
    return welcome ? r : NULL;
}

static bool can_resume(const room *r, const hello *h)
{
    if (!r->base || h->epoch != r->epoch || h->position < r->log_start ||
        h->position > room_log_end(r) || h->tick > r->horizon) {
        return false;
    }
    size_t offset = 0;
    size_t wanted = (size_t)(h->position - r->log_start);
    message entry;
    while (offset < wanted &&
           wire_frame(r->log.data + offset, r->log.size - offset, &entry) == FRAME_WHOLE) {
        offset += entry.length;
    }
    return offset == wanted;
}

static void welcome(thorp_connection *c, room *r, const hello *h)
{
    welcome_kind kind = WELCOME_AWAIT_TOWN;
    c->standing = STANDING_WANTS_TOWN;
    if (!r->base && c->member->number == WIRE_OWNER) {
        kind = WELCOME_SEND_TOWN;
        c->standing = STANDING_OPENS;
    } else if (can_resume(r, h)) {
        kind = WELCOME_RESUME;
        c->position = h->position;
        c->horizon = h->tick;
        clock_hear_ready(c, h->tick);
    }
    c->member->odd &= kind == WELCOME_RESUME;
    bool goes_on = has(h, HELLO_RETURNS) && kind != WELCOME_SEND_TOWN;
    c->accepted = c->member->sequence = goes_on ? c->member->sequence : 0;
    size_t start = wire_begin(&c->outbox, SERVER_WELCOME);
    wire_put_number(&c->outbox, c->member->number);
    wire_put_word(&c->outbox, r->epoch);
    wire_put_word(&c->outbox, r->fingerprint);
    wire_put_number(&c->outbox, c->accepted);
    wire_put_number(&c->outbox, kind);
    wire_put_number(&c->outbox, r->redone_ticks);
    wire_put_number(&c->outbox, r->base ? r->horizon + 1 : 0);
    wire_end(&c->outbox, start);
    if (c->outbox.failed) {
        connection_end(c, THORP_REASON_MEMORY, "The server ran out of memory.");
    }
}

static void seat_player(thorp_connection *c, room *r, const hello *h)
{
    member *m = room_find_member(r, &h->key);
    m = m ? m : room_add_member(r, &h->key);
    if (m->connection) {
        connection_end(m->connection, THORP_REASON_REPLACED,
                       "The same player has come in on another connection.");
    }
    bool hosts_anew = has(h, HELLO_HOSTS) && !has(h, HELLO_RETURNS);
    if (hosts_anew) {
        take_password(r, h);
    }
    if (hosts_anew && room_players(r) == 0) {
        r->check.open = false;
        take_options(r, h);
    }
    session_printable(m->name, sizeof m->name, h->name);
    if (!m->name[0]) {
        (void)snprintf(m->name, sizeof m->name, "Player %d", m->number);
    }
    room_seat(r, m, c);
    c->rooms->counters.joins++;
    rooms_log(c->rooms, r, c, "%s", has(h, HELLO_RETURNS) ? "is back" : "is in");
}

void admit(thorp_connection *c, message *m)
{
    hello h = {0};
    if (!read_hello(c, m, &h)) {
        return;
    }
    room *r = NULL;
    if (c->inner) {
        r = room_find(c->rooms, h.code);
        room_seat(r, &r->members[ROOM_MOST_MEMBERS], c);
    } else if (check_server(c, &h) && (r = find_room(c, &h)) != NULL) {
        seat_player(c, r, &h);
    }
    if (r) {
        welcome(c, r, &h);
    }
}
