// What the files of a session share.
#ifndef THORP_SESSION_STATE_H
#define THORP_SESSION_STATE_H

#include "session/entry.h"

struct thorp_session {
    // `world` is the present one. `record` turns NULL when the recording ends.
    thorp_session_def def;
    bool owns_world;
    struct player *player; // NULL outside a room
    int32_t sequence;
    bool stepping; // what a callback does then is simulation, and happens again in a replay

    int32_t speed;
    bool paused;
    stopwatch clock;
    int64_t credit; // thousandths of a tick that time has paid for

    bool has_stepped; // this world
    int32_t events_taken, early_events_taken;

    void *record_context;
    uint64_t recorded; // bytes; 0 until the recording begins
    int64_t digest_due, keyframe_due;
    thorp_error failure;
};

// session.c
thorp_result session_missing(thorp_error *error);
// A session whose def may lack a world. It does not begin the recording.
thorp_result session_new(const thorp_session_def *given, thorp_session **out, thorp_error *error);
bool session_is_speed(int32_t speed);
// These change the world at once, and record that.
thorp_result session_run_command(thorp_session *s, int32_t player, int32_t sequence,
                                 const char *json, thorp_id *made, thorp_error *error);
thorp_result session_run_chunk(thorp_session *s, const char *name, const void *bytes, size_t size,
                               thorp_error *error);
thorp_result session_run_step(thorp_session *s, int64_t ticks, thorp_error *error);
void session_replace_world(thorp_session *s, thorp_world *world);

// drive.c
// Lets `autoplay` act if `autoplays`, then steps at most `ticks` and pays for them.
thorp_result session_play_ticks(thorp_session *s, int64_t ticks, bool autoplays,
                                thorp_error *error);

// recorder.c
// Does nothing unless a recording is wanted and has not begun.
void recorder_begin(thorp_session *s);
// Whether a change to the world with this result is to be recorded.
bool recorder_wants(thorp_session *s, thorp_result result);
// The body is `text` with its zero byte, unless that is NULL, and then that of `e`.
void recorder_write(thorp_session *s, entry e, const char *text);
void recorder_after_step(thorp_session *s);
// Ends a recording under way, since its world is about to be replaced.
void recorder_cut(thorp_session *s);

#endif
