// What the files behind play.h share, and what the main loop needs beyond it.
#ifndef GAME_PLAY_STATE_H
#define GAME_PLAY_STATE_H

#include "play/play.h"
#include "support/system.h"

#include <thorp/session.h>

enum {
    PLAY_ANSWERS = 64
};

// How the three kinds of play differ.
typedef struct play_kind {
    // Does one piece of the work that is due, with a step of at most `ticks`.
    thorp_result (*work)(play *p, int64_t ticks, bool *worked, thorp_error *error);
    int32_t (*send)(play *p, const char *command);
    void (*set_speed)(play *p, int32_t speed, bool paused);
    void (*close)(play *p); // optional
} play_kind;

struct play {
    const play_kind *kind;
    const thorp_world *world;
    thorp_world *own_world; // these two are destroyed with it, where set
    thorp_rules *own_rules;
    thorp_session *session; // NULL for a recording
    thorp_replay *replay;
    thorp_bytes replay_bytes;
    int64_t sought; // the tick that a recording is hurrying to
    struct room *room;
    bool is_guest;
    int32_t generation;

    int32_t speed; // never PLAY_PAUSED
    bool paused, interrupted;
    double owed;      // ticks that the clock has asked for and that have not run
    double tick_cost; // seconds, lately
    double lag;       // from 0, keeping up, to 1

    int32_t sent;
    int64_t changes; // rises with everything that a save would keep
    play_answer answers[PLAY_ANSWERS];
    int first_answer, answer_count;

    play_listener hear;
    void *hearer;
    void (*stepped)(void *context, const thorp_world *world); // optional
    void *stepped_context;
};

// Plays `world` alone. Both it and `rules` become the play's, even on failure.
play *play_adopt(thorp_rules *rules, thorp_world *world, thorp_error *error);
// Goes on under `rules`, which become the play's on success. Stop any recording first.
thorp_result play_reload(play *p, thorp_rules *rules, thorp_error *error);

// Watches a recording from its start.
play *play_watch(const char *path, thorp_error *error);
// Goes to the last keyframe up to `tick`, if need be. play_advance then hurries on from there.
thorp_result play_seek(play *p, int64_t tick, thorp_error *error);

// For the kinds.
extern const play_kind play_alone;
thorp_result play_open_session(thorp_world *world, thorp_session **out, thorp_error *error);
// Goes on alone with these, which become the play's.
void play_take_over(play *p, thorp_rules *rules, thorp_world *world, thorp_session *session);
play *play_new(const play_kind *kind, thorp_error *error);
void play_replace_world(play *p, const thorp_world *world);
// `reason` is NULL for a command that ran.
void play_add_answer(play *p, int32_t number, thorp_id made, const char *reason);
// The answer in a "command" or "refused" event.
void play_add_outcome(play *p, int32_t number, const thorp_event *event);
void play_tell_events(play *p);
void play_keep_speed(play *p, int32_t speed, bool paused);
// How many of `ticks` the clock asks for.
int64_t play_ticks_due(const play *p, int64_t ticks);

#endif
