// Content: which mods are on, the rules that they make, and whether their files have changed.
#ifndef GAME_CONTENT_H
#define GAME_CONTENT_H

#include "setup/settings.h"

#include <thorp/rules.h>

// A command that all rules have. It is always refused, with its payload as the reason: so a room
// brings everyone the line and its author, and no town, save or recording is touched.
#define CHAT_COMMAND "game_chat"

enum {
    CONTENT_MOST_MODS = 256
};

// Zero it to start. The first path is always the stock mod, for its art and sounds.
typedef struct content {
    char *paths[CONTENT_MOST_MODS];
    int count;
    bool without_stock; // its rules are left out
} content;

// One that is there already is passed over.
thorp_result content_add(content *c, const char *path, thorp_error *error);
// The stock mod, and then those of the player's mods folder that are on and still exist.
thorp_result content_begin(content *c, const char *program, const settings *s, thorp_error *error);
// The fortress is a mod that comes beside the stock one.
bool content_offers_fortress(const content *c);
// Whether a mod of this name is that fortress.
bool content_comes_with(const content *c, const char *mod);
thorp_result content_add_fortress(content *c, thorp_error *error);
bool content_is_a_fortress(const thorp_rules *rules);
void content_free(content *c);

// These give finished rules, or NULL. All mistakes go to the log, and the first to `error`.
thorp_rules *content_rules(const content *c, thorp_error *error);
thorp_rules *content_rules_of_save(const void *save, size_t size, thorp_error *error);
struct thorp_replay;
thorp_rules *content_rules_of_replay(const struct thorp_replay *replay, thorp_error *error);

thorp_world_def content_world_def(const thorp_rules *rules);
// Every world that is made from such a def from now on runs on these.
void content_lend_threads(thorp_tasks tasks);

// A number that changes whenever a file with this ending is changed, added or removed.
uint64_t content_stamp(const content *c, const char *ending);

#endif
