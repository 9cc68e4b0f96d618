// Sessions and recordings. Link with libthorp_session.
//
// A session stands between players and a world, and decides when each command runs. In single
// player that is at once. A recording is the world's first save and every command since, with
// digests to check a replay by and further saves, the keyframes, to seek by.
#ifndef THORP_SESSION_H
#define THORP_SESSION_H

#include "thorp/save.h"

typedef struct thorp_session thorp_session;

// Zero the struct, then set `size` to its sizeof.
typedef struct thorp_session_def {
    uint32_t size;
    // It must outlive the session, and change only through it.
    thorp_world *world;
    thorp_allocator allocator;
    // Optional: appends bytes to the recording, or returns false. What it has written is playable
    // at any moment, so it should not hold bytes back.
    bool (*record)(void *context, const void *bytes, size_t size);
    void *context;
    // Ticks between digests and between keyframes, each written when a step ends. 0 means 1,800
    // and 36,000: half a minute and ten minutes at speed 1.
    int32_t digest_interval, keyframe_interval;
    int32_t uncompressed; // nonzero leaves keyframes as they are
} thorp_session_def;

THORP_API thorp_result thorp_session_create(const thorp_session_def *def, thorp_session **out,
                                            thorp_error *error);
THORP_API void thorp_session_destroy(thorp_session *session);

// Like thorp_world_command_as, with the commands of the session numbered from 1.
THORP_API thorp_result thorp_session_command(thorp_session *session, int32_t player,
                                             const char *json, thorp_id *made, thorp_error *error);
THORP_API thorp_result thorp_session_set_chunk(thorp_session *session, const char *name,
                                               const void *bytes, size_t size, thorp_error *error);
THORP_API thorp_result thorp_session_step(thorp_session *session, int64_t ticks,
                                          thorp_error *error);

// A recording that cannot be written stops, and the game goes on. This says whether it has.
THORP_API thorp_result thorp_session_check(const thorp_session *session, thorp_error *error);
// Ends the recording with the world's digest, then works like thorp_session_check.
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

// Adds the content that the recording carries to unfinished rules.
THORP_API thorp_result thorp_rules_add_replay(thorp_rules *rules, const thorp_replay *replay,
                                              thorp_error *error);
// Replaces the replay's world by the one at `tick`, before the commands given at that tick: it
// loads the last keyframe up to there under `def`, and plays the rest.
THORP_API thorp_result thorp_replay_seek(thorp_replay *replay, const thorp_world_def *def,
                                         int64_t tick, thorp_error *error);
// Runs the commands that are due and one step of at most `ticks`, which ends early where the
// recording has something next. THORP_ERROR_CHECK if the world departs from the recording.
THORP_API thorp_result thorp_replay_step(thorp_replay *replay, int64_t ticks, thorp_error *error);
// NULL before the first seek. It lives until the next.
THORP_API const thorp_world *thorp_replay_world(const thorp_replay *replay);

#endif
