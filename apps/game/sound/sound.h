// The game's sound: ambience, work, events, interface and music, as the mods describe them.
//
// One thread at a time may call these. Each accepts a NULL `sound` and then does nothing.
#ifndef GAME_SOUND_H
#define GAME_SOUND_H

#include "thorp/world.h"

typedef struct sound sound;

// Each from 0 to 100.
typedef struct sound_volumes {
    int32_t master, ambient, effects, music;
} sound_volumes;

// What the player sees, in cells.
typedef struct sound_view {
    float x, y; // the middle of the screen
    float width, height;
    bool paused; // no work is heard
    int32_t floor;
} sound_view;

// Receives one sentence for the log, such as what is wrong with a mod's file.
typedef void (*sound_report)(void *context, const char *message);

// Opens the sound device. With none, it reports that and returns NULL, which is no error.
// `report` may be NULL.
sound *sound_open(sound_report report, void *context);
void sound_close(sound *s);

// Replaces all sounds by those in sounds/ of each mod folder, the stock mod first. What cannot be
// read is reported and left out. It returns at once: the sounds are made in the background.
void sound_load(sound *s, const char *const *mods, int32_t count);
// Reports each sound that names content which `rules` lack. The stock sounds are passed over, since
// a game may do without the stock content.
void sound_check_names(const sound *s, const thorp_rules *rules);
void sound_set_volumes(sound *s, sound_volumes volumes);

// Plays a sound of the interface: "click", "open", "close", "place", "refuse" or "demolish".
void sound_play(sound *s, const char *name);
// Call after each step. It only notes the events; sound_update plays them.
void sound_note_events(sound *s, const thorp_world *world);
// Call once a frame. With a NULL `world` and `view`, as in a menu, only the music plays.
void sound_update(sound *s, const thorp_world *world, const sound_view *view);

#endif
