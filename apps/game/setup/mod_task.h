// The mod manager, for the game: its slow calls run on a thread, so that the window stays alive.
#ifndef GAME_MOD_TASK_H
#define GAME_MOD_TASK_H

#include "setup/settings.h"

#include <thorp/mods.h>

// The game can be built without it. All else here then does nothing, or fails.
extern const bool has_mod_manager;

// Zero it to start.
typedef struct mod_names {
    char *items[SETTINGS_MOST_MODS + 1]; // ends in NULL
    int count;
} mod_names;

// False if there is no room.
bool mod_names_add(mod_names *names, const char *name);
void mod_names_clear(mod_names *names);

typedef enum mod_action {
    MOD_SEARCH,
    MOD_INSTALL,
    MOD_UPDATE,
    MOD_REMOVE,
} mod_action;

typedef struct mod_request {
    mod_action action;
    uint32_t flags; // of thorp_mods_def
    mod_names names;
} mod_request;

typedef struct mod_task mod_task;

// `request` must stay as it is until the task has ended. `index` may be "".
mod_task *mod_task_start(const mod_request *request, const char *index, const char *program,
                         thorp_error *error);
bool mod_task_is_done(mod_task *t);
// What it is at, which lives until words_next_frame, and how far, from 0 to 1.
const char *mod_task_progress(mod_task *t, float *share);
void mod_task_stop(mod_task *t);
// Waits for it, and frees it. `answer` and `error` may be NULL.
thorp_result mod_task_end(mod_task *t, thorp_json **answer, thorp_error *error);

// Finishes a change to the mods folder that was cut short.
thorp_result mods_recover(thorp_error *error);
// Turns on what the mods that are on depend on, each before its first user.
// The installed mods named in `first`, which may be NULL, are turned on ahead of the others.
thorp_result mods_put_in_order(settings *s, const mod_names *first, const char *program,
                               thorp_error *error);

#endif
