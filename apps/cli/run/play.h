// Plays a world forward, with its steward, trace, audits, twin and expectations.
#ifndef THORP_CLI_PLAY_H
#define THORP_CLI_PLAY_H

#include "input/scenario.h"
#include "run/branch.h"
#include "run/recorder.h"

enum {
    MOST_SPINS_NAMED = 8
};

// The caller fills in the first group and zeroes the rest. The functions return an exit status, and
// have written the reason for a failure to `log`.
typedef struct play {
    const thorp_rules *rules;
    const scenario *scenario;
    const thorp_bytes *save; // optional: continue this world
    uint64_t seed;
    thorp_tasks tasks;
    bool audit, twin, vanilla;
    bool names_follies;
    bool drop_missing; // load the save even if the rules lack some of what it holds
    FILE *log;
    FILE *trace; // optional

    thorp_world *world;
    branch branch;
    recorder recorder; // commands and steps reach `world` through it
    int64_t first_tick;
    int64_t step_ticks, stepped_at; // the most for the next step, and the clock after the last
    int expectations;               // the worst status of those tested so far
    bool steward;
    int64_t steward_tick; // in a room: one past the tick of its last turn
    thorp_world *twin_world;
    uint64_t twin_reloads;
    int64_t twin_due;
    int64_t check_interval; // ticks between audits, and at most between reloads of the twin
    const char *spun[MOST_SPINS_NAMED]; // the goals that it has warned of
} play;

int play_open(play *p);
// Advances a few ticks, so that the caller can show progress or stop, and never past `last_tick`.
int play_advance(play *p, int64_t last_tick);

// The parts of play_advance, for a room, whose session takes the steps.
int64_t play_next_pause(const play *p, int64_t last_tick);
void play_hear(play *p, const thorp_event *event);
int play_check(play *p);
// Goes on with a world that is the session's. `is_first` if the run begins with it.
void play_adopt(play *p, const thorp_world *world, bool is_first);

// Runs the last audit, comparison and expectations.
int play_finish(play *p);
void play_close(play *p);

#endif
