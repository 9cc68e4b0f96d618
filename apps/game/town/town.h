// Everything that a player uses inside a town: bars, tools, windows, and the answer to "why?".
// It only reads the world, and changes it by commands through the play object.
#ifndef GAME_TOWN_TOWN_H
#define GAME_TOWN_TOWN_H

#include "picture/picture.h"
#include "play/play.h"
#include "ui/ui.h"

typedef struct town_ui town_ui;

// All of these must outlive it.
typedef struct town_ui_def {
    ui *ui;
    play *play;
    picture *picture;
    camera *camera;
    // Optional: plays "open", "close", "place", "refuse" or "demolish".
    void (*sound)(void *context, const char *name);
    void *context;
    bool guided; // begins with the guide, as a fresh town does
} town_ui_def;

// The bars at the top and bottom of the screen, in points.
enum {
    TOWN_TOP_HEIGHT = 44,
    TOWN_BOTTOM_HEIGHT = 68,
    TOWN_REPLAY_WIDTH = 440, // left free beside the bottom bar while a recording is watched
};

// NULL when memory ran out.
town_ui *town_ui_create(const town_ui_def *def);
void town_ui_destroy(town_ui *t);

// Call it between ui_begin and picture_draw. It takes the answers to commands, and notices by
// itself when the world has been replaced. True when the player has asked for the game's menu.
bool town_ui_frame(town_ui *t);
// Whether it keeps a forecast up to date even while nobody looks at that.
void town_ui_foretell(town_ui *t, bool always);
// For every event of the world.
void town_ui_hear(town_ui *t, const thorp_event *event);

typedef enum town_ending {
    ENDING_NONE,
    ENDING_VICTORY,
    ENDING_EXTINCTION,
} town_ending;

town_ending town_ui_ending(town_ui *t);
// True once after the town has reached an ending, or the player has asked for its story. Loading a
// town that had one is neither.
bool town_ui_wants_story(town_ui *t);
// Draws it in a dialog of the caller's.
void town_ui_story(town_ui *t, ui_rect area, const char *name);

// Drops the tool in hand, or else closes the uppermost window. False if there was neither.
bool town_ui_close_top(town_ui *t);

#endif
