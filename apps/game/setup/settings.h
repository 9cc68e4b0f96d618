// The player's settings, and their file. The keys are kept in keys.h and stored with them.
#ifndef GAME_SETTINGS_H
#define GAME_SETTINGS_H

#include "sound/sound.h"

#include <thorp/json.h>

enum {
    SETTINGS_MOST_MODS = 128,
    SETTINGS_LEAST_SCALE = 75,
    SETTINGS_MOST_SCALE = 400,
};

enum {
    ON_DISASTER_GO_ON,
    ON_DISASTER_SLOW,
    ON_DISASTER_PAUSE,
};

typedef struct settings {
    sound_volumes volumes;
    int32_t scale;            // per cent; 0 follows the window's size
    int32_t width, height;    // of the window; 0 suits the screen
    int32_t autosave_minutes; // 0 for none but on leaving
    int32_t on_disaster;
    bool fullscreen, edge_pan, guide, forecast;
    char language[32]; // "" for the system's
    char player[48];
    char server[256];
    char mod_index[512];
    char mods[SETTINGS_MOST_MODS][256]; // the names that are on, in their order
    int mod_count;
    char *stored;     // their text when they were last read or written
    thorp_json *read; // the file as it was, so that keys of later versions are written back
} settings;

// Always leaves usable settings: what is missing or senseless keeps its usual value. It fails only
// for a file that is no JSON object, and moves that aside so that nothing in it is lost.
thorp_result settings_read(settings *s, const char *path, thorp_error *error);
// Leaves the file alone unless the settings have changed since it was read or written. It fails
// rather than overwrite a file of a newer format.
thorp_result settings_write(settings *s, const char *path, thorp_error *error);
void settings_free(settings *s);

// Among those that are on, or -1.
int settings_mod_place(const settings *s, const char *name);
void settings_turn_mod(settings *s, const char *name, bool on);

// The interface scale for a window of so many pixels. It never lets the interface outgrow it.
float settings_scale(const settings *s, int width, int height);
const char *settings_language(const settings *s);

#endif
