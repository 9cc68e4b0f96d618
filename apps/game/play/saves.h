// Saved towns in the player's folder: writing them, rotating autosaves, and opening them again.
#ifndef GAME_SAVES_H
#define GAME_SAVES_H

#include "play/play.h"
#include "setup/content.h"

#define SAVE_ENDING ".thorp"
enum {
    TOWN_NAME_SIZE = 64,
    AUTOSAVES = 3, // of each town
};

typedef enum save_series {
    SERIES_AUTOSAVE,
    SERIES_QUICK,
} save_series;

// These live until words_next_frame.
const char *saves_path(const char *name);
// Where the next save of a series goes: once that is full, over its earliest state. It is a new
// file rather than a later state, another town, or `spared`, which is a path or NULL.
const char *saves_next_path(const thorp_world *world, const char *town, save_series series,
                            const char *spared);
// The file has just been given this game's state of that tick, and so need not be read.
void saves_note_written(const char *path, const thorp_world *world, int64_t tick);
// NULL for a town without one.
const char *saves_town_name(const thorp_world *world);
// `name`, or with a number after it if another town's autosaves have it.
const char *saves_own_name(const thorp_world *world, const char *name);

// Gives a town a name, and a mark that tells it from others of that name.
void saves_name_town(play *p, const char *name);

// A save that has been read. Zero it to start.
typedef struct opened_save {
    thorp_bytes bytes;
    thorp_rules *own_rules; // the content that it carries, or NULL if that cannot be used
    // The town under the player's mods, or NULL with the reason in `trouble`.
    thorp_rules *rules;
    thorp_world *world;
    thorp_error trouble;
    bool is_same;        // those mods are the very content that it was saved with
    thorp_bytes dropped; // a line for each thing that they lack
} opened_save;

thorp_result saves_open(opened_save *save, const char *path, const content *c, thorp_error *error);
// The town under the player's mods, or under the content that it carries.
play *saves_play(opened_save *save, bool own_content, thorp_error *error);
void saves_close(opened_save *save);

#endif
