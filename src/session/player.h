// The part of a session that plays in a room.
#ifndef THORP_SESSION_PLAYER_H
#define THORP_SESSION_PLAYER_H

#include "session/secret.h"
#include "session/state.h"

enum {
    PLAYER_MOST_LISTED = 64
};

typedef enum link_state {
    LINK_UNOPENED,
    LINK_GREETING,
    LINK_OPEN,
    LINK_DROPPED,
    LINK_ENDED,
    LINK_FINISHED,
} link_state;

// Where the town stands on an open link.
typedef enum town_state {
    TOWN_IN_STEP,
    TOWN_TO_SEND, // the room opens with this machine's
    TOWN_AWAITED,
    TOWN_ARRIVING,
    TOWN_ARRIVED,
} town_state;

typedef struct player {
    thorp_session *session;
    thorp_room_def def; // its pointers to text and to the world's def are not kept
    char code[THORP_ROOM_CODE_SIZE];
    char name[THORP_PLAYER_NAME_SIZE];
    secret key, password; // the second is blank for none
    thorp_world_def world_def;
    thorp_rules *taken_rules;
    bool hosts;

    link_state link;
    int32_t reason;
    char message[sizeof(thorp_error)];
    buffer inbox, outbox;
    int64_t heard_at;
    bool leaving;

    // What the server has said.
    int32_t number;
    uint64_t epoch;   // names one opening of the room
    uint64_t content; // the fingerprint of its rules
    int32_t delay, cushion, awaited;
    int64_t horizon, first_tick, last_tick;
    int64_t end_tick; // the last tick, remembered while a room that awaits its town gives none
    thorp_player roster[PLAYER_MOST_LISTED];
    int32_t roster_count;
    bool autoplays;
    int32_t keeping;
    bool can_remove; // the server knows that message
    int64_t setback; // -1 if only the town's own tick can tell

    // The world, with `queue` run on it, is the room's at `position` in its log.
    town_state town;
    bool entered; // the world is or was the room's
    buffer queue;
    int64_t position;
    uint64_t held_epoch; // in which it entered, which a welcome does not yet change
    int64_t newest_check;
    int64_t answered_check;
    uint64_t answer;
    int64_t reported_tick, reported_at;

    // Commands and chunks, as messages, until the server has accepted them.
    buffer orders;
    size_t orders_sent; // bytes of them, on this connection
    int64_t orders_cost;
    // The owner's, from then until they are in the log: a server that crashes may have lost them.
    buffer unlogged;
    allowance allowance;
    int32_t wanted_speed; // 0 once it is sent
    bool wanted_pause;

    thorp_bytes upload;
    size_t uploaded;
    struct thorp_saving *saving; // of the town for a check, before it is the upload
    int64_t saving_check, saving_tick;
    buffer download;
    int64_t download_size, download_tick;
    bool download_compares; // it replaces a town that differs, at the same place in the log
    size_t stale_queue;     // bytes of the queue that come before that place

    int64_t bytes_sent, bytes_received, digests_sent, desyncs;
} player;

static inline bool player_has_entered(const player *p)
{
    return p->entered;
}

static inline int64_t player_tick(const player *p)
{
    return thorp_world_tick(p->session->def.world);
}

// The queue belongs to this machine's world, and not to one that is to replace it.
static inline bool player_holds_log(const player *p)
{
    return p->entered && (p->town == TOWN_IN_STEP || p->town == TOWN_TO_SEND);
}

// The tick to which it can run its world without the server.
static inline int64_t player_reach(const player *p)
{
    return player_holds_log(p) ? p->horizon : player_tick(p);
}

// player.c
void player_destroy(player *p);
void player_describe(const player *p, thorp_session_status *status);
// Ends the connection, for good unless the reason is one that can pass. `text` is not trusted.
void player_end(player *p, int32_t reason, const char *text);

// player_send.c
thorp_result player_give(player *p, const char *json, thorp_error *error);
thorp_result player_set_chunk(player *p, const char *name, const void *bytes, size_t size,
                              thorp_error *error);
thorp_result player_set_speed(player *p, int32_t speed, bool paused, thorp_error *error);
// Puts what the player has asked for into the outbox, if the room can take it.
void player_flush(player *p);
void player_forget_accepted(player *p, int32_t sequence);
void player_forget_logged(player *p, int32_t sequence);
// Takes back the orders that an earlier connection accepted and did not log.
void player_recall_unlogged(player *p);
void player_send_answer(player *p);

// player_run.c
thorp_result player_advance(player *p, int64_t elapsed, int64_t max_ticks, bool *worked,
                            thorp_error *error);

// player_town.c
void player_drop_upload(player *p);
// Sends a town that was being saved, once it is ready.
void player_tend_saving(player *p);
// For a check, or with 0 to open the room.
thorp_result player_send_town(player *p, int64_t check, thorp_error *error);
thorp_result player_load_town(player *p, thorp_error *error);
void player_destroy_rules(const player *p, thorp_rules *rules);

#endif
