// The running game: everything that the main loop and the screens share.
#ifndef GAME_APP_H
#define GAME_APP_H

#include "app/display.h"
#include "app/save_card.h"
#include "play/chat.h"
#include "play/founding.h"
#include "play/play_room.h"
#include "play/recorder.h"
#include "play/saves.h"
#include "setup/options.h"
#include "town/town.h"

#include <thorp/files.h>

// The town behind the main menu. Either may be NULL.
typedef struct backdrop {
    play *shown, *growing;
    double since;
} backdrop;

enum {
    TOASTS = 3,
    MESSAGE_SIZE = 1024,
};

typedef struct messages {
    struct {
        char text[MESSAGE_SIZE];
        double until;
    } toasts[TOASTS];
    char notice_title[128], notice[MESSAGE_SIZE];
} messages;

// An autosave that is being written while the town goes on.
typedef struct autosave {
    thorp_saving *saving; // NULL for none
    char *path;
    int64_t changes, tick;
} autosave;

typedef struct app {
    const options *options;
    settings settings;
    content content;
    bool adds_fortress; // to the player's own mods
    thorp_rules *rules; // of `content`, for the menus and translations

    display display;
    art *art;
    picture *picture;
    sound *sound;
    ui *ui;
    camera camera;
    messages messages;
    chat chat;
    struct screens *screens;
    void (*entered)(struct app *a); // called on coming to a town or to the main menu

    play *play; // NULL at the main menu
    backdrop backdrop;
    town_ui *panels;
    char town_name[2 * TOWN_NAME_SIZE];
    bool follows_content; // the town runs on `content`, and not on what a save or a host gave
    bool halted;          // by an error, after which it is neither run nor saved
    bool meets_disaster;  // since the last frame
    bool is_attended;     // a player sits at it, and no tool drives its frames
    int32_t generation;   // of the world that the picture and the recorder know
    recorder recorder;
    int64_t saved_changes;
    double unsaved_seconds;
    autosave autosave;

    uint64_t rules_stamp, sounds_stamp;
    double next_look;
    thorp_error content_trouble; // its code is 0 while the files are sound

    double seconds, frame_work;
    bool done;
    int status;
} app;

// start.c
thorp_result app_open(app *a, const options *o, thorp_error *error);
void app_close(app *a);

// app.c
// Under --frames, the player's files are left alone.
bool app_keeps_files(const app *a);
// Puts the settings into effect, and with `store` writes them too.
void app_apply_settings(app *a, bool store);
// Both also go to the log. A toast fades by itself, and a notice waits to be read.
void app_toast(app *a, const char *text);
void app_notice(app *a, const char *title, const char *text);

// frame.c
// Takes the waiting input, moves the town on by `seconds` and draws. It does not present.
void app_frame(app *a, double seconds);
// Runs frames until the player quits or a signal asks it to.
void app_run(app *a);

// keeping.c: coming to a town, saving it and leaving it.
typedef struct arrival {
    play *play;       // NULL for the main menu
    const char *name; // for a town that has none
    bool fresh, follows_content;
    bool unguided;    // though it is fresh: the guide is for the usual start
    const char *save; // the path that it was loaded from, or NULL
} arrival;

// Leaves the present town without saving it.
void app_enter(app *a, arrival to);
// `flags` are those of thorp_save_write.
thorp_result app_save(app *a, const char *path, uint32_t flags, thorp_error *error);
// Autosaves, if anything has changed since the last save, but never over the file `spared`.
thorp_result app_keep_sparing(app *a, const char *spared, thorp_error *error);
thorp_result app_keep(app *a, thorp_error *error);
// Waits for an autosave that is under way, and tells if it failed.
void app_finish_autosave(app *a);
// Once a frame: autosaves when it is time, and looks after the recording and the room.
void app_tend(app *a, double seconds);
void app_record(app *a);
thorp_result app_host(app *a, const room_plan *plan, thorp_error *error);
void app_go_alone(app *a);

// save_card.c: pictures the present town, which has just been saved at `path`.
void app_write_card(app *a, const char *path);

// reloading.c
// Takes the mods that the settings and the command line name, and with `given` reads its scenario
// and takes those too. On failure nothing changes.
thorp_result app_use_mods(app *a, const settings *s, scenario *given, thorp_error *error);
// Adds the fortress to the mods, or takes it away if this added it. On failure nothing changes.
thorp_result app_use_fortress(app *a, bool wanted, thorp_error *error);
// Opens a save under the mods that app_use_fortress would give its town.
thorp_result app_open_save(const app *a, opened_save *save, const char *path, thorp_error *error);
// Takes the sounds of the content, and tells of their mistakes.
void app_load_sounds(app *a);
// Reloads whatever content, art or sound has changed on disk. It looks once a second.
void app_watch_files(app *a);

// backdrop.c
void backdrop_open(app *a);
void backdrop_close(app *a);
void backdrop_grow(app *a, double budget);
// Veils a town that has just appeared.
void backdrop_fade(const app *a);

#endif
