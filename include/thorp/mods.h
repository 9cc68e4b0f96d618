// The mod manager: finds, installs, updates and removes mods in a folder. Link with libthorp_mods.
//
// Each call blocks, keeps no state, and may run on any thread. It goes online only for the indexes
// and links that it is given. Lists of strings end in NULL. Answers are JSON objects, whose "mods"
// is what `thorp mod --json` prints; `answer` may be NULL.
//
// A change is made whole or not at all. If the program dies in its last few renames, the next call
// on that folder finishes them.
#ifndef THORP_MODS_H
#define THORP_MODS_H

#include "thorp/base.h"

enum {
    THORP_MODS_MOST_BYTES = 512 << 20, // in an archive, and in what it unpacks to
    THORP_MODS_MOST_FILES = 20000,
};

// The flags of thorp_mods_def.
enum {
    // Replace or remove a mod that the player has edited or put there by hand. Its folder is moved
    // into ".replaced". Without this, such a call gives THORP_ERROR_OCCUPIED.
    THORP_MODS_FORCE = 1,
    THORP_MODS_DRY_RUN = 2, // answer with the plan, and change nothing
    // Take nothing for a path or a link. Set it for names that come from a save or another player.
    THORP_MODS_NAMES_ONLY = 4,
};

typedef struct thorp_mods_def {
    uint32_t size;
    uint32_t flags;
    const char *folder; // holds a folder for each mod
    const char *stock;  // optional: the folder of the game's own mod, on which others may depend
    // Optional: URLs or paths. A mod comes from the first index that lists its name.
    const char *const *indexes;
    int64_t most_bytes; // 0 for THORP_MODS_MOST_BYTES
    // Optional: called often, on the caller's thread. `total` is 0 while it is unknown. Returning
    // false stops the call with THORP_ERROR_REFUSED.
    bool (*progress)(void *context, const char *what, int64_t done, int64_t total);
    void *context;

    // For nxm:// links. The key goes to `nexus_api` alone, and into no message or file.
    const char *nexus_game; // as in the address of the game's page
    const char *nexus_key;  // the player's own
    const char *nexus_api;  // NULL for the real site; plain HTTP is allowed only on loopback
    const char *application, *application_version; // as registered there; NULL for Thorp's
} thorp_mods_def;

// `size` is sizeof *def.
THORP_API void thorp_mods_def_init(thorp_mods_def *def, size_t size);

// The newest version of each mod in the indexes whose name or description has all of `words`.
THORP_API thorp_result thorp_mods_search(const thorp_mods_def *def, const char *const *words,
                                         thorp_bytes *answer, thorp_error *error);
// What is in the folder, in an order in which it loads, with the files that the player has edited.
THORP_API thorp_result thorp_mods_list(const thorp_mods_def *def, thorp_bytes *answer,
                                       thorp_error *error);
// These installed mods, by name or by folder, with each one's dependencies put before it and the
// order otherwise kept. THORP_ERROR_CONTENT for a missing dependency, a cycle or a conflict.
THORP_API thorp_result thorp_mods_order(const thorp_mods_def *def, const char *const *names,
                                        thorp_bytes *answer, thorp_error *error);

// Installs each NAME, NAME@VERSION, archive, folder, URL or nxm:// link, and what they depend on.
THORP_API thorp_result thorp_mods_install(const thorp_mods_def *def, const char *const *wanted,
                                          thorp_bytes *answer, thorp_error *error);
// Takes these mods, or all if there is none, to their newest versions. For one that the indexes
// lack, it asks where it came from. When it updates all, it holds back those that are edited
// or whose source cannot be reached.
THORP_API thorp_result thorp_mods_update(const thorp_mods_def *def, const char *const *names,
                                         thorp_bytes *answer, thorp_error *error);
// Refuses to remove what a mod that stays depends on.
THORP_API thorp_result thorp_mods_remove(const thorp_mods_def *def, const char *const *names,
                                         thorp_bytes *answer, thorp_error *error);
// Finishes a change that was cut short. A game calls it before it reads the folder.
THORP_API thorp_result thorp_mods_recover(const thorp_mods_def *def, thorp_error *error);

// For publishing. These treat def->folder as one mod, and as a folder of archives.
// Writes a zip archive without hidden files. The same files always give the same bytes.
THORP_API thorp_result thorp_mods_pack(const thorp_mods_def *def, const char *archive,
                                       thorp_bytes *answer, thorp_error *error);
// Writes index.json beside the archives. It keeps entries for files elsewhere, and added keys.
THORP_API thorp_result thorp_mods_index(const thorp_mods_def *def, thorp_bytes *answer,
                                        thorp_error *error);

#endif
