// The town being played: alone, in a room with others, or as a recording that is only watched.
#ifndef GAME_PLAY_H
#define GAME_PLAY_H

#include <thorp/world.h>

typedef struct play play;

// Other speeds are ticks per sixtieth of a second: 1, 2, 5, 10, 25 and 50.
enum {
    PLAY_PAUSED = 0,
    PLAY_FASTEST = 1000,
};

// Never NULL. Ask again every frame: a reload, a seek or a room can replace it between frames.
const thorp_world *play_world(const play *p);
const thorp_rules *play_rules(const play *p);
// Rises whenever the world is replaced. Ids stay good; content numbers and strings do not.
int32_t play_generation(const play *p);

// True for a recording. Commands are then refused.
bool play_is_read_only(const play *p);
bool play_is_shared(const play *p);

// Gives a command and returns its number. Its answer comes at once, or in a room some frames later.
int32_t play_send(play *p, const char *command);

typedef struct play_answer {
    int32_t number;
    bool refused;
    thorp_id made;
    char reason[sizeof(thorp_error)];
    char because[sizeof(thorp_error)]; // the same in JSON, if the town refused it
} play_answer;

// Takes the oldest answer to this player's commands. False if none waits.
bool play_next_answer(play *p, play_answer *out);

int32_t play_speed(const play *p);
void play_set_speed(play *p, int32_t speed);
// Pauses, or goes on at the speed from before the pause.
void play_toggle_pause(play *p);
// Whether the machine has lately failed to keep up with the speed.
bool play_is_behind(const play *p);
// How far the clock is towards the next tick, from 0 to 1, for smooth motion.
float play_tick_fraction(const play *p);

bool play_has_steward(const play *p);
// False in a recording, and for a room's guests.
bool play_may_set_steward(const play *p);
void play_set_steward(play *p, bool appointed);

// `hear` gets every event of every tick, between frames. It may read the world, and no more.
typedef void (*play_listener)(void *context, const thorp_event *event);
void play_listen(play *p, play_listener hear, void *context);

// Whether the town reports follies, which is slow and changes no digest. A new world does not.
void play_report_follies(play *p, bool on);
// For a listener: play_advance returns after the present step, and makes up for nothing.
void play_interrupt(play *p);

// For tests and benchmarks: plays `world`, which stays the caller's, unrecorded and at speed 1.
play *play_borrow(thorp_world *world);
void play_destroy(play *p);
// Runs the ticks that `seconds` of the clock are worth, but stops after `budget` seconds of work.
thorp_result play_advance(play *p, double seconds, double budget, thorp_error *error);

#endif
