// The messages between players and rooms, as docs/compatibility.md lays them out. Both ends share
// this.
#ifndef THORP_SESSION_WIRE_H
#define THORP_SESSION_WIRE_H

#include "session/buffer.h"
#include "thorp/lockstep.h"

#define WIRE_MAGIC "THORP"

// Sent and kept, so a number never changes.
typedef enum message_type {
    PLAYER_HELLO = 1,
    PLAYER_COMMAND = 2,
    PLAYER_CHUNK = 3,
    PLAYER_SPEED = 4,
    PLAYER_PROGRESS = 5,
    PLAYER_DIGEST = 6,
    PLAYER_TOWN = 7,
    PLAYER_PIECE = 8,
    PLAYER_READY = 9,
    PLAYER_PONG = 10,
    PLAYER_LEAVE = 11,
    PLAYER_REMOVE = 12,
    PLAYER_LAST_TYPE = PLAYER_REMOVE,

    SERVER_BYE = 32,
    SERVER_WELCOME = 33,
    SERVER_ROOM = 34,
    SERVER_TURN = 35,
    SERVER_ACCEPTED = 36,
    SERVER_TOWN = 37,
    SERVER_PIECE = 38,
    SERVER_PING = 39,
    SERVER_FINISH = 40,

    // The room's log, which is the same for every player. Each starts with its tick.
    LOG_COMMAND = 48,
    LOG_CHUNK = 49,
    LOG_CHECK = 50,
} message_type;

enum {
    HELLO_HOSTS = 1,         // it has a town to open the room with
    HELLO_TAKES_CONTENT = 2, // it will play under the room's content
    HELLO_RETURNS = 4,       // this session has been welcomed before
};

// What a welcome says comes next.
typedef enum welcome_kind {
    WELCOME_RESUME = 0,
    WELCOME_SEND_TOWN = 1,
    WELCOME_AWAIT_TOWN = 2,
} welcome_kind;

enum {
    WIRE_MOST_MESSAGE = 256 << 10,
    WIRE_MOST_ORDER = 255 << 10, // a command or chunk, with room to spare for the log's fields
    WIRE_PIECE_SIZE = 16 << 10,
    WIRE_KEY_SIZE = 32,
    WIRE_LAST_TICK = 1999999999, // a world cannot step further
    WIRE_OWNER = 1,
    WIRE_TURN_TIME = 50,      // milliseconds
    WIRE_PROGRESS_TIME = 100, // milliseconds
    WIRE_PROGRESS_TICKS = 150,
    WIRE_SECOND = 1000,
    WIRE_MOST_TIME_STEP = 1000, // a longer gap between calls is our own stall, not the other end's
};

typedef struct span_of_bytes {
    const uint8_t *data;
    size_t size;
} span_of_bytes;

// The fields of a message that are still unread. After a fault every read gives zero or "".
typedef struct message {
    int32_t type;
    const uint8_t *at, *end;
    size_t length; // of the whole message, with its frame
    bool bad;
} message;

typedef enum frame_state {
    FRAME_WHOLE,
    FRAME_CUT,
    FRAME_MALFORMED,
    FRAME_OVERSIZED,
} frame_state;

// Finds the message at the start of `bytes`.
frame_state wire_frame(const uint8_t *bytes, size_t size, message *out);
uint64_t wire_word(message *m);
int64_t wire_number(message *m, int64_t most);
int32_t wire_small(message *m, int32_t most);
// Whether the sender wrote the fields that a later version added at the end.
static inline bool wire_has_more(const message *m)
{
    return m->at < m->end;
}
int32_t wire_speed(message *m);
span_of_bytes wire_bytes(message *m);
// Bytes that end with their only zero. They are not yet known to be printable.
const char *wire_text(message *m);

// Returns what wire_end needs.
size_t wire_begin(buffer *b, message_type type);
void wire_end(buffer *b, size_t start);
void wire_put_word(buffer *b, uint64_t value);
void wire_put_number(buffer *b, int64_t value);
void wire_put_speed(buffer *b, int32_t speed);
void wire_put_bytes(buffer *b, const void *bytes, size_t size);
void wire_put_text(buffer *b, const char *text);
// A whole message of one number.
void wire_send(buffer *b, message_type type, int64_t value);
// The piece of a town that starts at `offset`. Returns its size.
size_t wire_send_piece(buffer *b, message_type type, const thorp_bytes *town, size_t offset);

// How much a player may send. A message costs a unit, and another for each 256 bytes. A player
// keeps to half of what a server allows, so that a network's hiccup never looks like a flood.
typedef struct allowance {
    int64_t spent; // thousandths of a unit
} allowance;

enum {
    ALLOWANCE_PLAYER = 1100, // units at once
    ALLOWANCE_SERVER = 3000,
};

int64_t allowance_cost(size_t size);
// False, and nothing is spent, if the message would pass `most` units.
bool allowance_spend(allowance *a, size_t size, int64_t most);
// At a player's rate. Ticks count too, since a faster town needs commands sooner.
void allowance_refill(allowance *a, int64_t milliseconds, int64_t ticks);

#endif
