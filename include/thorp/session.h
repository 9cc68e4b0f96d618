// Sessions and recordings. Link with libthorp_session.
//
// A session stands between players and a world, and decides when each command runs. In single
// player that is at once; in a room (thorp/lockstep.h) it is at one tick on every machine. A
// program drives both alike: thorp_session_give for what the player does, and each frame
// thorp_session_advance and thorp_session_event until there is no more to do or no more time.
//
// A recording is the world's first save and every command since, with digests to check a replay by
// and further saves, the keyframes, to seek by.
#ifndef THORP_SESSION_H
#define THORP_SESSION_H

#include "thorp/save.h"

typedef struct thorp_session thorp_session;

// A speed of 1 is THORP_TICKS_PER_SECOND, and the others are its multiples.
enum {
    THORP_TICKS_PER_SECOND = 60,
    THORP_SPEED_MAX = 100,
    THORP_SPEED_UNPACED = -1, // as fast as the slowest machine can
};

// Start from thorp_session_def_init.
typedef struct thorp_session_def {
    uint32_t size;
    // It stays the caller's. It must change only through the session, and live until the session
    // is destroyed or has replaced it.
    thorp_world *world;
    thorp_allocator allocator;
    // Optional: appends bytes to the recording, or returns false. What it has written is playable
    // at any moment, so it should not hold bytes back.
    bool (*record)(void *context, const void *bytes, size_t size);
    void *context; // for every callback of the session
    // Ticks between digests and between keyframes, each written when a step ends. 0 means 1,800
    // and 36,000: half a minute and ten minutes at speed 1.
    int32_t digest_interval, keyframe_interval;
    int32_t uncompressed; // nonzero leaves keyframes as they are
    int32_t speed;        // at the start; 0 means 1
    // Optional: the session has a different world from here on, which it owns. The one before is
    // still whole during this call. Only thorp_session_advance and thorp_session_reload cause it.
    void (*world_replaced)(void *context, const thorp_world *world);
    // Optional: a player such as the steward, which acts through thorp_session_give. It is called
    // before each step that thorp_session_advance takes, in a room on one machine only. It returns
    // the next tick that it must not miss, or 0.
    int64_t (*autoplay)(void *context, thorp_session *session);
    // Nonzero is for a program with a window. A large town is then handed to its room by way of
    // thorp_saving_begin, and its recording has keyframes only at the start and the end.
    int32_t never_stalls;
} thorp_session_def;

// `size` is sizeof *def.
THORP_API void thorp_session_def_init(thorp_session_def *def, size_t size);
THORP_API thorp_result thorp_session_create(const thorp_session_def *def, thorp_session **out,
                                            thorp_error *error);
THORP_API void thorp_session_destroy(thorp_session *session);

// NULL until a guest has been sent the town.
THORP_API const thorp_world *thorp_session_world(const thorp_session *session);

// Gives a command as this machine's player. Its outcome is a "command" or "refused" event with that
// player and `sequence`, which may be NULL. The call itself fails only if the command cannot be
// sent: with THORP_ERROR_REFUSED if a guest may not give it, or the room cannot take it.
THORP_API thorp_result thorp_session_give(thorp_session *session, const char *json,
                                          int32_t *sequence, thorp_error *error);
// `speed` is from 1 to THORP_SPEED_MAX, or THORP_SPEED_UNPACED. In a room it changes for everyone,
// a moment later, and only the owner can set or end THORP_SPEED_UNPACED.
THORP_API thorp_result thorp_session_set_speed(thorp_session *session, int32_t speed, bool paused,
                                               thorp_error *error);
// Does one piece of the work that is due: the commands of a tick and a step of at most
// `max_ticks`, or one digest, save or load. `now` is in milliseconds, on any clock that never goes
// back. `worked`, unless NULL, turns false once nothing is due. Call it while paused too.
THORP_API thorp_result thorp_session_advance(thorp_session *session, int64_t now, int64_t max_ticks,
                                             bool *worked, thorp_error *error);
// Takes the next event, or returns false. A program that takes them all after each
// thorp_session_advance sees every event once, whatever commands it gives meanwhile. `size` is
// sizeof *out.
THORP_API bool thorp_session_event(thorp_session *session, thorp_event *out, size_t size);

// Later versions may add states. A session that is in no room is always playing.
enum {
    THORP_SESSION_PLAYING = 0,
    THORP_SESSION_CONNECTING = 1,  // the server has not answered
    THORP_SESSION_LOADING = 2,     // the town is on its way, to or from this machine
    THORP_SESSION_WAITING = 3,     // for the players that the host asked for
    THORP_SESSION_CATCHING_UP = 4, // the others are well ahead
    THORP_SESSION_DROPPED = 5,     // close the connection; another may succeed
    THORP_SESSION_ENDED = 6,       // close the connection; `reason` says why
    THORP_SESSION_FINISHED = 7, // the room's last tick is reached, and the town is the agreed one
};

// Whether a room's server stores its town.
enum {
    THORP_KEEPING_NONE = 0, // it keeps no rooms, or has not said
    THORP_KEEPING_WORKS = 1,
    THORP_KEEPING_FAILS = 2, // it could not write this one: save the town on this machine
};

typedef struct thorp_session_status {
    int32_t state;
    int32_t player; // this machine's number: 1 alone or as a room's owner, 0 before it is let in
    int32_t speed, paused;
    // The rest is zero outside a room.
    int32_t in_room;
    int32_t reason; // a THORP_REASON_ once dropped or ended
    // The same as a printable sentence, or "". Without a reason, it is a warning about the room's
    // town to show the player. It lives until the next call.
    const char *message;
    int32_t delay;                        // ticks from giving a command to running it
    int32_t awaited;                      // players still to come while waiting
    int64_t room_tick;                    // how far this machine may run
    int64_t first_tick;                   // where the room was opened
    int64_t last_tick;                    // where it ends, or 0
    int64_t town_bytes, town_bytes_moved; // while loading
    int64_t bytes_sent, bytes_received;
    int64_t digests_sent;
    int64_t desyncs; // times that this machine's town was found to differ
    int64_t keeping; // a THORP_KEEPING_, which is final once the session has finished or left
    // Nonzero from when a room that reopened is found to be this many ticks behind this machine's
    // town, up to the call of `world_replaced`, which is the last chance to save that town.
    int64_t setback;
} thorp_session_status;

// `size` is sizeof *out.
THORP_API void thorp_session_describe(const thorp_session *session, thorp_session_status *out,
                                      size_t size);

// Replaces the world as thorp_world_reload would, and ends the recording. Refused in a room.
THORP_API thorp_result thorp_session_reload(thorp_session *session, const thorp_rules *rules,
                                            thorp_error *error);

// Like thorp_world_set_chunk. In a room it travels as a command does.
THORP_API thorp_result thorp_session_set_chunk(thorp_session *session, const char *name,
                                               const void *bytes, size_t size, thorp_error *error);

// For a program that keeps time itself; both are refused in a room. Like thorp_world_command_as,
// with the commands of the session numbered from 1, and like thorp_world_step.
THORP_API thorp_result thorp_session_command(thorp_session *session, int32_t player,
                                             const char *json, thorp_id *made, thorp_error *error);
THORP_API thorp_result thorp_session_step(thorp_session *session, int64_t ticks,
                                          thorp_error *error);

// Ends any recording and begins another, which `record` receives with this `context`. A recording
// holds one world, so it also ends when that is replaced; `world_replaced` may begin the next.
THORP_API thorp_result thorp_session_record(thorp_session *session,
                                            bool (*record)(void *context, const void *bytes,
                                                           size_t size),
                                            void *context, thorp_error *error);
// A recording that cannot be written stops, and the game goes on. This says whether it has.
THORP_API thorp_result thorp_session_check(const thorp_session *session, thorp_error *error);
// Ends the recording with a last keyframe, then works like thorp_session_check.
THORP_API thorp_result thorp_session_finish(thorp_session *session, thorp_error *error);

typedef struct thorp_replay thorp_replay;

typedef struct thorp_replay_facts {
    int64_t first_tick, last_tick;
    int64_t commands, keyframes;
    int64_t digests_verified; // since it was opened
    int32_t simulation;       // only one equal to thorp_simulation_version() can be stepped
    int32_t cut_short;        // it lacks its end, and plays up to the cut
    int32_t finished;         // the world has reached the end or the cut
} thorp_replay_facts;

// Checks a whole recording. Its bytes must outlive the replay. `allocator` may be NULL.
THORP_API thorp_result thorp_replay_open(const thorp_allocator *allocator, const void *bytes,
                                         size_t size, thorp_replay **out, thorp_error *error);
THORP_API void thorp_replay_destroy(thorp_replay *replay);
// `size` is sizeof *out.
THORP_API void thorp_replay_describe(const thorp_replay *replay, thorp_replay_facts *out,
                                     size_t size);
// The tick of a keyframe, counted from 0; -1 past the last.
THORP_API int64_t thorp_replay_keyframe(const thorp_replay *replay, int64_t index);
// The thorp_world_identity of the town that it records.
THORP_API thorp_result thorp_replay_identity(const thorp_replay *replay, uint64_t *out,
                                             thorp_error *error);

// Adds the content that the recording carries to unfinished rules.
THORP_API thorp_result thorp_rules_add_replay(thorp_rules *rules, const thorp_replay *replay,
                                              thorp_error *error);
// Replaces the replay's world by the one at `tick`, before the commands given at that tick: it
// loads the last keyframe up to there under `def`, and plays the rest. Under another simulation
// version only a keyframe's tick can be sought, and the last gives the end, commands included.
THORP_API thorp_result thorp_replay_seek(thorp_replay *replay, const thorp_world_def *def,
                                         int64_t tick, thorp_error *error);
// Runs the commands that are due and one step of at most `ticks`, which ends early where the
// recording has something next. THORP_ERROR_CHECK if the world departs from the recording.
THORP_API thorp_result thorp_replay_step(thorp_replay *replay, int64_t ticks, thorp_error *error);
// NULL before the first seek. It lives until the next.
THORP_API const thorp_world *thorp_replay_world(const thorp_replay *replay);

#endif
