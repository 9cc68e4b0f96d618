// A player's life: its def, its connections, and how it says where it stands.
#include "session/player.h"

#include <stdio.h>
#include <string.h>

enum {
    PASSWORD_ROUNDS = 20000,
    SALT_SIZE = 96,
    LONGEST_MOD_NAME = 121,
    LONGEST_MOD_VERSION = 41,
    CATCHING_UP_TIME = 2, // seconds behind
};

static thorp_result check_def(const thorp_room_def *def, const thorp_session *s, thorp_error *error)
{
    const char *lack = NULL;
    if (!def->size) {
        lack = "a def with its size";
    } else if (secret_is_blank(def->token)) {
        lack = "a token of random bytes";
    } else if (!s->def.world && !def->take_content && !(def->world_def && def->world_def->rules)) {
        lack = "a world to host, rules to join with, or leave to take the room's content";
    } else if (def->players < 0 || def->players > THORP_ROOM_MAX_PLAYERS) {
        lack = "a number of players that a room can hold";
    } else if (def->ticks < 0 || def->ticks > WIRE_LAST_TICK - thorp_world_tick(s->def.world)) {
        lack = "a number of ticks that a world can run";
    }
    return lack
               ? thorp_error_set(error, THORP_ERROR_ARGUMENT, "A session in a room needs %s.", lack)
               : thorp_room_code_check(def->code, error);
}

// The code is the salt, so what one room or server learns is of no use in another.
static bool derive(const player *p, const char *purpose, const void *key, size_t size,
                   int32_t rounds, secret *out)
{
    char salt[SALT_SIZE];
    (void)snprintf(salt, sizeof salt, "thorp %s %s", purpose, p->code);
    return secret_derive(key, size, salt, rounds, out);
}

static bool derive_secrets(player *p, const thorp_room_def *def)
{
    const char *password = def->password ? def->password : "";
    return derive(p, "token", def->token, sizeof def->token, 1, &p->key) &&
           (!*password ||
            derive(p, "password", password, strlen(password), PASSWORD_ROUNDS, &p->password));
}

static void fill(player *p, thorp_session *s, const thorp_room_def *def)
{
    buffer empty = {.allocator = s->def.allocator};
    *p = (player){.session = s, .def = *def, .hosts = s->def.world != NULL};
    p->inbox = p->outbox = p->queue = p->orders = p->unlogged = p->download = empty;
    session_printable(p->code, sizeof p->code, def->code);
    session_printable(p->name, sizeof p->name, def->name);
    def_read(&p->world_def, sizeof p->world_def, def->world_def);
    p->world_def.size = sizeof p->world_def;
    p->world_def.allocator = def->world_def ? p->world_def.allocator : s->def.allocator;
    p->world_def.rules = p->hosts ? thorp_world_rules(s->def.world) : p->world_def.rules;
    p->def.code = p->def.name = p->def.password = NULL;
    p->def.world_def = NULL;
    memset(p->def.token, 0, sizeof p->def.token);
}

void thorp_room_def_init(thorp_room_def *def, size_t size)
{
    def_init(def, size);
}

thorp_result thorp_session_create_in_room(const thorp_session_def *def, const thorp_room_def *room,
                                          thorp_session **out, thorp_error *error)
{
    thorp_room_def room_def;
    def_read(&room_def, sizeof room_def, room);
    thorp_result result = session_new(def, out, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_session *s = *out;
    result = check_def(&room_def, s, error);
    s->player = result == THORP_OK ? session_resize(&s->def.allocator, NULL, sizeof(player)) : NULL;
    if (!s->player) {
        thorp_session_destroy(s);
        *out = NULL;
        return result == THORP_OK ? error_memory(error) : result;
    }
    fill(s->player, s, &room_def);
    if (!derive_secrets(s->player, &room_def)) {
        thorp_session_destroy(s);
        *out = NULL;
        return thorp_error_set(error, THORP_ERROR_MEMORY,
                               "libcrypto could not hash the token or the password.");
    }
    return THORP_OK;
}

static void forget_connection(player *p)
{
    buffer_free(&p->outbox);
    buffer_free(&p->download);
    player_drop_upload(p);
    p->orders_sent = 0;
}

void player_destroy(player *p)
{
    if (p) {
        forget_connection(p);
        buffer_free(&p->inbox);
        buffer_free(&p->queue);
        buffer_free(&p->orders);
        buffer_free(&p->unlogged);
        player_destroy_rules(p, p->taken_rules);
        session_resize(&p->session->def.allocator, p, 0);
    }
}

static bool can_pass(int32_t reason)
{
    return reason == THORP_REASON_LOST || reason == THORP_REASON_STOPPING ||
           reason == THORP_REASON_NO_ROOM || reason == THORP_REASON_IDLE ||
           reason == THORP_REASON_NOT_READING;
}

void player_end(player *p, int32_t reason, const char *text)
{
    if (p->link == LINK_ENDED || p->link == LINK_FINISHED) {
        return;
    }
    p->link = can_pass(reason) && !p->leaving ? LINK_DROPPED : LINK_ENDED;
    p->reason = reason;
    session_printable(p->message, sizeof p->message, text);
    forget_connection(p);
}

static void put_content(buffer *b, const thorp_rules *rules)
{
    thorp_mod mod;
    int32_t count = 0;
    while (thorp_rules_mod(rules, count, &mod, sizeof mod)) {
        count++;
    }
    wire_put_word(b, thorp_rules_fingerprint(rules));
    wire_put_number(b, count);
    for (int32_t i = 0; thorp_rules_mod(rules, i, &mod, sizeof mod); i++) {
        char name[LONGEST_MOD_NAME];
        char version[LONGEST_MOD_VERSION];
        session_printable(name, sizeof name, mod.name);
        session_printable(version, sizeof version, mod.version);
        wire_put_text(b, name);
        wire_put_text(b, version);
        wire_put_word(b, mod.fingerprint);
    }
}

// A host that returns to a server which has lost the room opens it again, for the ticks that are
// left.
static void put_opening(buffer *b, const player *p)
{
    bool started = p->entered && p->awaited == 0 && p->roster_count > 0;
    int64_t ticks = p->end_tick ? larger(0, p->end_tick - player_reach(p)) : p->def.ticks;
    wire_put_speed(b, p->session->speed);
    wire_put_number(b, started ? 0 : p->def.players);
    wire_put_number(b, p->def.ticks ? ticks + 1 : 0);
}

// By this a server that reopens the room tells whether its owner has the later town.
static void put_reach(buffer *b, const player *p)
{
    const thorp_world *world = p->session->def.world;
    wire_put_word(b, world ? thorp_world_identity(world) : 0);
    wire_put_word(b, player_holds_log(p) ? p->held_epoch : 0);
    wire_put_number(b, p->entered ? player_reach(p) + 1 : 0);
    wire_put_number(b, p->position);
}

static void send_hello(player *p)
{
    const thorp_world *world = p->session->def.world;
    buffer *b = &p->outbox;
    size_t start = wire_begin(b, PLAYER_HELLO);
    wire_put_text(b, WIRE_MAGIC);
    wire_put_number(b, THORP_PROTOCOL_VERSION);
    wire_put_number(b, thorp_simulation_version());
    wire_put_text(b, p->code);
    wire_put_bytes(b, &p->key, sizeof p->key);
    wire_put_bytes(b, &p->password, sizeof p->password);
    wire_put_text(b, p->name);
    wire_put_number(b, (p->hosts ? HELLO_HOSTS : 0) +
                           (p->def.take_content ? HELLO_TAKES_CONTENT : 0) +
                           (p->epoch ? HELLO_RETURNS : 0));
    put_opening(b, p);
    wire_put_word(b, p->entered && p->town == TOWN_IN_STEP ? p->epoch : 0);
    wire_put_number(b, p->position);
    wire_put_number(b, player_tick(p));
    put_content(b, world ? thorp_world_rules(world) : p->world_def.rules);
    put_reach(b, p);
    wire_end(b, start);
}

void thorp_session_connected(thorp_session *s)
{
    player *p = s ? s->player : NULL;
    if (!p || p->link == LINK_ENDED || p->link == LINK_FINISHED) {
        return;
    }
    forget_connection(p);
    buffer_free(&p->inbox);
    p->link = LINK_GREETING;
    p->reason = THORP_REASON_NONE;
    p->message[0] = '\0';
    p->heard_at = s->clock.now;
    send_hello(p);
}

void thorp_session_disconnected(thorp_session *s, const char *message)
{
    player *p = s ? s->player : NULL;
    if (p && (p->link != LINK_DROPPED || (message && p->reason == THORP_REASON_LOST))) {
        player_end(p, THORP_REASON_LOST,
                   message ? message : "The connection to the server was lost.");
    }
}

static int32_t open_state(const player *p)
{
    if (p->town != TOWN_IN_STEP || p->roster_count == 0) {
        return THORP_SESSION_LOADING;
    }
    int64_t near = (int64_t)CATCHING_UP_TIME * THORP_TICKS_PER_SECOND * p->session->speed;
    if (near > 0 && p->horizon - player_tick(p) > near) {
        return THORP_SESSION_CATCHING_UP;
    }
    return p->awaited > 0 ? THORP_SESSION_WAITING : THORP_SESSION_PLAYING;
}

void player_describe(const player *p, thorp_session_status *status)
{
    static const int32_t states[] = {
        [LINK_UNOPENED] = THORP_SESSION_CONNECTING, [LINK_GREETING] = THORP_SESSION_CONNECTING,
        [LINK_DROPPED] = THORP_SESSION_DROPPED,     [LINK_ENDED] = THORP_SESSION_ENDED,
        [LINK_FINISHED] = THORP_SESSION_FINISHED,
    };
    bool arriving = p->town == TOWN_ARRIVING || p->town == TOWN_ARRIVED;
    status->state = p->link == LINK_OPEN ? open_state(p) : states[p->link];
    status->player = p->number;
    status->in_room = 1;
    status->reason = p->reason;
    status->message = p->message;
    status->delay = p->delay;
    status->awaited = p->awaited;
    status->room_tick = p->horizon;
    status->first_tick = p->first_tick;
    status->last_tick = p->last_tick;
    status->town_bytes = arriving ? p->download_size : (int64_t)p->upload.size;
    status->town_bytes_moved = (int64_t)(p->upload.size ? p->uploaded : p->download.size);
    status->bytes_sent = p->bytes_sent;
    status->bytes_received = p->bytes_received;
    status->digests_sent = p->digests_sent;
    status->desyncs = p->desyncs;
    status->keeping = p->keeping;
    status->setback = larger(p->setback, 0);
}

bool thorp_session_player(const thorp_session *s, int32_t index, thorp_player *out, size_t size)
{
    if (!s || !s->player || index < 0 || index >= s->player->roster_count) {
        return false;
    }
    hand_out(out, size, &s->player->roster[index], sizeof(thorp_player));
    return true;
}
