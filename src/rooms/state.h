// What the files of the rooms share.
//
// A room is a town at some moment, its base, and a log of all that has been decided since. Every
// connection reads that one log from a position of its own, so joining, rejoining, reloading and
// keeping are all the same thing: a base and the log after it.
//
// The server cannot tell whether a guest's save is true. So such a base serves other guests only,
// and the room also holds its last trusted one, from the owner or the simulator, with the log
// since.
#ifndef THORP_ROOMS_STATE_H
#define THORP_ROOMS_STATE_H

#include "session/secret.h"
#include "thorp/rooms.h"

#include <stdatomic.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, (at), (at) + 1)))
#define ROOM_REMOVAL "The owner has removed you from the room."

enum {
    ROOM_MOST_MEMBERS = 64,
    ROOM_MOST_REMOVED = 4096,
    ROOM_NOBODY = -1,
    REASON_COUNT = THORP_REASON_REMOVED + 1,
    SENTENCE_SIZE = sizeof((thorp_error *)0)->message,
};

typedef struct room room;

// A compressed save, shared by its room and by the connections that are reading it.
typedef struct town {
    thorp_bytes save;
    int64_t tick, position;
    int64_t made_at;
    int32_t holders;
} town;

// Somebody whom the room knows by token, present or not.
typedef struct member {
    int32_t number;
    secret key; // a hash of what the player sends
    char name[THORP_PLAYER_NAME_SIZE];
    int32_t sequence;  // of the last command accepted
    int64_t donations; // the last check at which it was asked for its town
    bool odd;          // its town differs
    int32_t desyncs;   // lately
    int64_t desyncs_since;
    bool gone_for_good; // it left or finished, so the room need not wait for it to return
    thorp_connection *connection;
} member;

// Where a connection's town stands.
typedef enum standing {
    STANDING_OPENS, // the room waits for its town
    STANDING_WANTS_TOWN,
    STANDING_LOADING,
    STANDING_READY,
    STANDING_FINISHED,
} standing;

// How a player keeps up with the room's clock.
typedef struct pace {
    int64_t tick;
    int64_t slack; // extra ticks that it may be behind while it catches up
    bool stalled;  // the room does not wait for it
    int64_t sample_at, sample_tick, sample_horizon;
    int64_t ping, ping_at; // 0 when none is out
    int32_t latency, jitter;
    bool measured;
} pace;

typedef struct ballot {
    int64_t check; // the last that it answered
    uint64_t digest;
    bool awaited;
} ballot;

typedef struct upload {
    int64_t check, tick;
    int64_t left; // bytes
    int64_t heard_at;
    bool begun;
    bool wanted; // otherwise its pieces are only counted
    buffer bytes;
} upload;

struct thorp_connection {
    thorp_rooms *rooms;
    thorp_connection *next, *previous;
    void *peer;
    bool inner;                      // the server's own player
    char code[THORP_ROOM_CODE_SIZE]; // the only one that it may ask for, or ""
    int32_t reason;
    buffer inbox, outbox;
    bool woken;
    int64_t heard_at;
    allowance allowance;

    room *room; // both NULL before its hello and after its end
    member *member;
    standing standing;
    int64_t waiting_since;
    bool entered; // it has had the town, so it may give commands
    bool leaving;
    bool awaits_keep; // it is the last to leave, and stays to hear how that went
    pace pace;
    ballot ballot;
    upload upload;
    int32_t uploads_owed;     // towns that it was asked for and has not begun to send
    int64_t shunned_until;    // it is not asked for its town
    int32_t failed_donations; // in a row

    // What it has been sent.
    int64_t position, horizon;
    int64_t roster_edition;
    int32_t accepted;
    bool owes_ping;
    town *town; // to be sent, once `position` has reached it if the connection is still ready
    size_t town_sent;
    int64_t town_position; // of the last one sent, or 0
};

// A command or chunk that waits for its tick, followed by its text and bytes as the player sent
// them.
typedef struct order {
    struct order *next;
    int64_t due;
    int32_t type, player, sequence;
    size_t size;
    uint8_t body[];
} order;

typedef struct check {
    int64_t number;
    bool open, decided;
    int32_t donor; // who also hands in its town, or ROOM_NOBODY
    int64_t tick, position;
    int64_t begun_at, answered_at;
    bool has_answers;
    uint64_t verdict;
    int32_t judge; // the rank of those who gave the verdict
} check;

typedef struct job {
    room *room;
    void (*work)(room *r);
    void *handle;
    bool running; // until it is collected
    atomic_bool done;
} job;

typedef struct keeper {
    job job;
    // The job's.
    buffer bytes;
    thorp_result result;
    thorp_error why;

    bool hastened, failed;
    int64_t tried_at, tries;
} keeper;

typedef struct simulator {
    job job;
    // The job's.
    thorp_session *session;
    int64_t now;
    bool has_work;
    int64_t bytes;
    bool starved; // the limit on held bytes refused it memory

    int64_t share; // of that limit
    thorp_connection *connection;
} simulator;

// How far a town has come: its tick, and its place in the log of one opening of its room.
typedef struct reach {
    uint64_t identity; // of the town, or 0 if that is not known
    uint64_t epoch;
    int64_t tick, position;
} reach;

struct room {
    thorp_rooms *rooms;
    room *next;
    atomic_bool closed; // it is freed at the next update that finds its jobs done
    char code[THORP_ROOM_CODE_SIZE];
    uint64_t epoch;
    int32_t simulation;
    int64_t redone_ticks; // of its kept log, if those were played under an earlier simulation
    secret password;      // a hash of what a player sends
    allowance guesses;
    buffer content; // as the host's hello described it
    uint64_t fingerprint;
    uint64_t identity; // of its town, or 0 if that is not known

    member members[ROOM_MOST_MEMBERS + 1]; // by rising number; the last place is the simulator's
    int32_t member_count, last_number;
    buffer removed; // the keys of those whom the owner has sent out
    // Those that are connected, by rising number.
    thorp_connection *present[THORP_ROOM_MAX_PLAYERS + 1];
    int32_t present_count;
    int64_t roster_edition, roster_at;
    int64_t emptied_at;

    int32_t speed, awaited;
    bool paused, started;
    int64_t first_tick, last_tick; // the second is -1 for none
    int64_t horizon;               // players may run up to this tick
    int64_t credit;                // thousandths of a tick
    int32_t delay_time;
    order *orders;
    int64_t order_bytes;
    int32_t order_count;

    town *base, *trusted; // NULL until the host's has arrived
    buffer log;
    int64_t log_start;         // the position of its first byte
    int64_t previous_position; // of the base before this one
    int64_t saves_barred_until;

    check check;
    bool ending; // the last tick is reached, and no command is taken
    bool ended;  // and `check.verdict` is the town's digest

    bool changed; // since it was kept
    keeper keeper;

    simulator simulator;
    bool simulated; // the server has loaded the town
};

struct thorp_rooms {
    thorp_rooms_def def;
    stopwatch clock;
    int64_t turn_at;
    uint64_t draws;
    bool stopping;
    bool abandoned; // nothing more is kept
    room *rooms;
    thorp_connection *connections;
    thorp_rooms_counters counters; // `held_bytes` covers the saves
    // For the simulators' jobs: what their worlds hold, and what all else did a moment ago.
    _Atomic int64_t simulated_bytes, other_bytes;
    int64_t ended[REASON_COUNT];
};

typedef struct hello {
    int32_t simulation;
    const char *code, *name;
    secret key, password;
    int32_t flags, speed, players;
    int64_t ticks; // -1 for no end
    uint64_t epoch;
    int64_t position, tick;
    span_of_bytes content;
    uint64_t fingerprint;
    reach held; // its tick is -1 unless the player has had the room's town
} hello;

static inline int64_t room_now(const room *r)
{
    return r->rooms->clock.now;
}

static inline int64_t room_log_end(const room *r)
{
    return r->log_start + (int64_t)r->log.size;
}

static inline int32_t room_players(const room *r)
{
    return r->present_count - (r->present_count > 0 && r->present[0]->inner);
}

// Whose word counts most: the simulator's, then the owner's, then all guests' alike.
static inline int32_t rank_of(const thorp_connection *c)
{
    return (int32_t)smaller(c->member->number, WIRE_OWNER + 1);
}

static inline bool is_trusted(const thorp_connection *c)
{
    return rank_of(c) <= WIRE_OWNER;
}

// What the owner would be sent besides the town.
static inline int64_t room_unsaved_bytes(const room *r)
{
    return r->order_bytes + room_log_end(r) - (r->trusted ? r->trusted->position : 0);
}

// Only a trusted town can make space in the log again.
static inline bool room_is_log_full(const room *r)
{
    return room_unsaved_bytes(r) > r->rooms->def.max_queued_bytes / 8 * 7;
}

// Its town is, as far as anyone knows, the room's.
static inline bool is_in_step(const thorp_connection *c)
{
    return c->standing == STANDING_READY && !c->member->odd;
}

static inline bool is_playing(const thorp_connection *c)
{
    return is_in_step(c) && !c->pace.stalled && c->pace.slack == 0;
}

// The body must end no connection.
#define FOR_EACH_PRESENT(r, c)                                                                     \
    for (thorp_connection *const *c##_at = (r)->present, *(c);                                     \
         c##_at < (r)->present + (r)->present_count && ((c) = *c##_at) != NULL; c##_at++)

// rooms.c
// Below 2^63, and not to be foreseen without the secret. 0 only if libcrypto fails.
int64_t rooms_draw(thorp_rooms *all);
int64_t rooms_held_bytes(const thorp_rooms *all);
// `r` and `c` may be NULL.
void rooms_log(const thorp_rooms *all, const room *r, const thorp_connection *c, const char *format,
               ...) PRINTF_LIKE(4);

// connection.c
thorp_connection *connection_new(thorp_rooms *all);
void connection_free(thorp_connection *c);
// Takes it out of its room, which moves those after it in `present`, and tells the player why.
void connection_end(thorp_connection *c, int32_t reason, const char *format, ...) PRINTF_LIKE(3);
void connection_watch(thorp_connection *c, int64_t elapsed);
void connection_wake(thorp_connection *c);

// feed.c
// Puts any news of the room ahead of a message that is about to be written to the outbox.
void feed_news(thorp_connection *c);

// messages.c
void messages_hear(thorp_connection *c, message *m);

// admit.c
void admit(thorp_connection *c, message *m);

// content.c
// Reads a list of mods, and gives the fingerprint of them all.
span_of_bytes content_read(message *m, uint64_t *fingerprint);
void content_explain(span_of_bytes room_has, span_of_bytes player_has, char *out, size_t capacity);

// room.c
// It is not open until room_open.
room *room_new(thorp_rooms *all, const char *code);
void room_open(room *r);
void room_free(room *r);
// Keeps it, and ends its connections.
void room_close(room *r, int32_t reason, const char *text);
room *room_find(const thorp_rooms *all, const char *code);
// Whether a room with that code has closed, and is still being written.
bool room_is_closing(const thorp_rooms *all, const char *code);
member *room_find_member(room *r, const secret *key);
member *room_add_member(room *r, const secret *key);
void room_forget_absent_guests(room *r);
// Does nothing if no guest has that number.
void room_remove_guest(room *r, int32_t number);
bool room_has_removed(const room *r, const secret *key);
void room_seat(room *r, member *m, thorp_connection *c);
void room_unseat(thorp_connection *c);
// Whether a player that is leaving has to hand in the town first.
bool room_detains(const room *r, const thorp_connection *c);
// Does whatever has become possible, and wakes those who have output.
void room_review(room *r);

// clock.c
void clock_turn(room *r, int64_t elapsed);
void clock_review(room *r);
int32_t clock_delay(const room *r);
int32_t clock_cushion(const thorp_connection *c);
int32_t clock_awaited(const room *r);
void clock_hear_ready(thorp_connection *c, int64_t tick);
void clock_hear_progress(thorp_connection *c, int64_t tick);
void clock_hear_pong(thorp_connection *c);
// False if memory ran out.
bool clock_schedule(room *r, member *giver, int32_t type, int32_t sequence, int64_t given_at,
                    span_of_bytes body);
void order_write(buffer *log, const order *o, int64_t tick);

// checks.c
void checks_review(room *r);
void checks_hear_digest(thorp_connection *c, int64_t number, uint64_t digest);

// towns.c
// It takes over the bytes, and frees them if memory runs out.
town *town_new(thorp_rooms *all, buffer *bytes, int64_t tick, int64_t position);
// Returns `t`, which may be NULL.
town *town_hold(town *t);
void town_release(thorp_rooms *all, town **t);
void towns_hear_start(thorp_connection *c, int64_t number, int64_t tick, int64_t size);
void towns_hear_piece(thorp_connection *c, span_of_bytes piece);
void towns_discard_upload(thorp_connection *c);
// Makes a finished upload the room's base.
void towns_adopt(thorp_connection *donor, int64_t position);
// Who would be asked for its town, or NULL.
thorp_connection *towns_donor(const room *r);
bool towns_wants_fresh(const room *r);
// Gives the base to those who wait and should wait no longer.
void towns_review(room *r);

// job.c
void job_start(job *j, room *r, void (*work)(room *r));
// True once for each start, when the work is done.
bool job_collect(job *j, bool waits);

// keep.c
// Starts the write that is due. True if one has ended.
bool keep_review(room *r);
// Writes any change as soon as it can.
void keep_soon(room *r);
// A write is under way, and not overdue.
bool keep_is_awaited(const room *r);
// Waits for the writes of a closed room.
void keep_finish(room *r);
// A THORP_KEEPING_.
int32_t keep_state(const room *r);

// kept.c
void kept_write(buffer *b, const room *r);
// THORP_ERROR_NOT_FOUND if nothing is kept under its code.
thorp_result kept_restore(room *r, reach *kept, thorp_error *error);

// simulator.c
void simulator_start(room *r);
// True if it has work left that no job is doing.
bool simulator_run(room *r);

#endif
