// Playing in a room: a session whose commands run at the same tick on every machine. Link with
// libthorp_session.
//
// It has no sockets, clock or randomness of its own. The caller carries bytes to and from a server
// (thorp/rooms.h) over anything reliable and ordered, cut into pieces of any size. Everything else
// is done through thorp/session.h. docs/compatibility.md describes the bytes.
#ifndef THORP_LOCKSTEP_H
#define THORP_LOCKSTEP_H

#include "thorp/session.h"

enum {
    THORP_PROTOCOL_VERSION = 1,
    THORP_TOKEN_SIZE = 32,       // bytes
    THORP_ROOM_CODE_RANDOM = 20, // random bytes that make a code
    THORP_ROOM_CODE_SIZE = 65,   // bytes of the longest code, with its zero
    THORP_PLAYER_NAME_SIZE = 48, // bytes of the longest name, with its zero
    THORP_ROOM_MAX_PLAYERS = 32,
};

// Why a connection ended. Later versions may add reasons.
enum {
    THORP_REASON_NONE = 0,
    THORP_REASON_LEFT = 1,         // the player chose to
    THORP_REASON_LOST = 2,         // the connection broke
    THORP_REASON_STOPPING = 3,     // the server is stopping
    THORP_REASON_VERSION = 4,      // another protocol or simulation version
    THORP_REASON_CONTENT = 5,      // a mod differs; `take_content` would get the player in
    THORP_REASON_PASSWORD = 6,     // missing or wrong
    THORP_REASON_NO_ROOM = 7,      // no room with that code is open
    THORP_REASON_NOT_OWNER = 8,    // somebody else's room has that code
    THORP_REASON_FULL = 9,         // the room or the server
    THORP_REASON_REPLACED = 10,    // the same token came in on another connection
    THORP_REASON_MALFORMED = 11,   // bytes that are no message
    THORP_REASON_OVERSIZED = 12,   // a message or a town
    THORP_REASON_FLOODING = 13,    // too many messages
    THORP_REASON_NOT_READING = 14, // it does not take what is sent to it
    THORP_REASON_OUT_OF_TURN = 15, // a message that it had no business sending then
    THORP_REASON_IDLE = 16,        // it has been silent for too long
    THORP_REASON_TOWN = 17,        // the town cannot be saved, loaded or reopened
    THORP_REASON_MEMORY = 18,
    THORP_REASON_REMOVED = 19, // by the room's owner
};

// A word for logs and metrics, such as "not_reading". NULL for a number that is no reason.
THORP_API const char *thorp_reason_name(int32_t reason);

// Makes a code that cannot be guessed from bytes of the system's secure random source.
THORP_API void thorp_room_code_make(const uint8_t random[THORP_ROOM_CODE_RANDOM],
                                    char code[THORP_ROOM_CODE_SIZE]);
// A code has 1 to 64 ASCII letters, digits, '-' and '_', and does not start with '-'. So it is safe
// in a URL and as a file's name. Letter case matters.
THORP_API thorp_result thorp_room_code_check(const char *code, thorp_error *error);

// Turns the content that a save carries into finished rules, with the program's own actions,
// commands and plugins. All zero means thorp_rules_add_save alone, and thorp_rules_destroy.
// Defs hold it by value, so it never gains a member.
typedef struct thorp_rules_maker {
    thorp_result (*make)(void *context, const void *save, size_t size, thorp_rules **out,
                         thorp_error *error);
    void (*destroy)(void *context, thorp_rules *rules); // NULL means thorp_rules_destroy
    void *context;
} thorp_rules_maker;

// Start from thorp_room_def_init. What it points to is copied, except the rules.
typedef struct thorp_room_def {
    uint32_t size;
    const char *code;
    const char *name;     // the player's; what is not printable is replaced, and a long one is cut
    const char *password; // NULL or "" for none; a host's sets the room's. Only a hash is sent.
    // Secret random bytes that are this player: store them, to be the same player, and a room's
    // owner, after a restart. Two players need two tokens. A server learns only a hash of the token
    // and the code.
    uint8_t token[THORP_TOKEN_SIZE];
    // How to load the room's town: rules, allocator and threads. A host may leave it NULL for its
    // world's rules, and so may a guest that takes the content.
    const thorp_world_def *world_def;
    // Nonzero plays under the room's content where that differs, instead of being refused. The
    // session owns the rules that `rules_maker` gives; thorp_world_rules finds them.
    int32_t take_content;
    thorp_rules_maker rules_maker;
    // For a host: the town starts once `players` have it, the host included, and ends after
    // `ticks`. 0 means at once, and never.
    int32_t players;
    int64_t ticks;
    // Optional: this machine's town differed, and is about to be replaced. Both saves are of `tick`
    // and uncompressed. Written to two files, they are the bundle that `thorp diff` reads.
    void (*desync)(void *context, int64_t tick, const thorp_bytes *mine, const thorp_bytes *agreed);
} thorp_room_def;

// `size` is sizeof *def.
THORP_API void thorp_room_def_init(thorp_room_def *def, size_t size);
// Creates a session in a room. With def->world it hosts: it opens the room with that town, at
// def->speed. Without, it joins. If the room is open or kept already and this token owns it, either
// goes on from the room's town, which replaces def->world. If the server later restarts with an
// earlier town than the owner's session holds, the room goes on from the session's.
THORP_API thorp_result thorp_session_create_in_room(const thorp_session_def *def,
                                                    const thorp_room_def *room, thorp_session **out,
                                                    thorp_error *error);

// A connection has opened: the first, or another after THORP_SESSION_DROPPED. The session goes on
// where it was, and sends again the commands that did not arrive.
THORP_API void thorp_session_connected(thorp_session *session);
// The connection has closed, or could not be made. `message` says why, or is NULL. A reason that
// the server gave first is kept.
THORP_API void thorp_session_disconnected(thorp_session *session, const char *message);
// Takes bytes from the server. It never touches the world. Faults show in the status.
THORP_API void thorp_session_receive(thorp_session *session, const void *bytes, size_t size);
// Moves up to `capacity` bytes for the server into `buffer`, and returns how many. Any other call
// on the session may leave some.
THORP_API size_t thorp_session_output(thorp_session *session, void *buffer, size_t capacity);
THORP_API bool thorp_session_has_output(const thorp_session *session);
// Says goodbye. Go on as before until THORP_SESSION_ENDED, which takes a round trip, or for the
// last player of a kept room the time to keep the town. Simply closing loses no accepted command.
THORP_API void thorp_session_leave(thorp_session *session);

typedef struct thorp_player {
    int32_t number; // as in events; the owner is 1
    // THORP_SESSION_PLAYING, _LOADING, _CATCHING_UP, or _DROPPED for one who is away.
    int32_t state;
    int32_t latency_ms;                // there and back
    int32_t autoplays;                 // nonzero for the one machine on which `autoplay` is called
    char name[THORP_PLAYER_NAME_SIZE]; // printable UTF-8 on one line, but still a stranger's text
} thorp_player;

// The room's players by rising number. False when `index`, counted from 0, is past the last one.
// `size` is sizeof *out.
THORP_API bool thorp_session_player(const thorp_session *session, int32_t index, thorp_player *out,
                                    size_t size);
// For the owner: sends the guest with that number out of the room, present or away. The room, kept
// or open, refuses its token from then on. THORP_ERROR_REFUSED for a guest or without a connection,
// and THORP_ERROR_NOT_FOUND if no such guest is listed.
THORP_API thorp_result thorp_session_remove_player(thorp_session *session, int32_t number,
                                                   thorp_error *error);

#endif
