// Files on POSIX and Windows: mod folders, whole files and safe writes. Link with libthorp_files.
// On Windows, paths are UTF-8 whatever the code page, of any length, with either kind of slash.
//
// The core takes and gives only bytes, so a game with its own file system needs none of this.
#ifndef THORP_FILES_H
#define THORP_FILES_H

#include "thorp/world.h"

enum {
    THORP_MAX_CONTENT_FILE = 32 << 20, // bytes in one file of a mod
    THORP_MAX_SCENARIO_FILE = 256 << 20,
    THORP_MAX_PIPED_SAVE = 192 << 20,
};

// Reads a file or pipe to its end. One of more than `limit` bytes is refused.
THORP_API thorp_result thorp_file_read(const char *path, size_t limit, thorp_bytes *out,
                                       thorp_error *error);
// Replaces a file whole or not at all, even if the power fails. It keeps the file's permissions and
// writes through a symbolic link. A pipe, a device, or a file that the program's output is
// redirected to, as by /dev/stdout, is written where it stands.
THORP_API thorp_result thorp_file_write(const char *path, const void *bytes, size_t size,
                                        thorp_error *error);
// The same for a file that is written bit by bit: puts an empty one in place, and gives a
// descriptor to close. Whoever is reading the former file, or has another hard link to it, keeps it
// whole. On Windows the descriptor belongs to the C runtime that Thorp was built with.
THORP_API thorp_result thorp_file_create(const char *path, int *descriptor, thorp_error *error);
// Whether thorp_file_write could start now. It changes nothing at `path`.
THORP_API thorp_result thorp_file_check_writable(const char *path, thorp_error *error);
// The same, and THORP_ERROR_OCCUPIED if it would replace a file of another kind: one that is not
// empty, and whose first 511 bytes, unpacked and up to any zero, do not match the fnmatch
// `pattern`. `kind`, such as "a trace", is for the message.
THORP_API thorp_result thorp_file_check_kind(const char *path, const char *kind,
                                             const char *pattern, thorp_error *error);
// Whether both lead to one file, folder or pipe, or would once it is made. False if either is NULL,
// and for a terminal or /dev/null, which outputs can share.
THORP_API bool thorp_file_same(const char *a, const char *b);
// `path` if nothing has that name, or else the first free one like "town-2.thorp".
THORP_API thorp_result thorp_file_free_name(const char *path, thorp_bytes *name,
                                            thorp_error *error);

// The flags of thorp_save_write.
enum {
    THORP_SAVE_UNCOMPRESSED = 1,
    THORP_SAVE_REPLACE = 2, // the player has agreed to lose whatever save is there
};

// Saves a world as thorp_file_write would. It replaces only a save of the same town that is no
// further on; anything else is left, with THORP_ERROR_OCCUPIED.
THORP_API thorp_result thorp_save_write(const char *path, const thorp_world *world, uint32_t flags,
                                        thorp_error *error);

// A save that is made while the world goes on. A large world is saved by a fork of this process,
// which meanwhile takes memory for all that the world changes. A small one, or any on Windows or
// where the fork is refused, is saved at once.
typedef struct thorp_saving thorp_saving;

// Begins thorp_save_write, for the world as it is now. With a NULL path it writes no file, and
// thorp_saving_end gives the bytes. The path cannot name a descriptor, such as /dev/fd/3.
THORP_API thorp_result thorp_saving_begin(const char *path, const thorp_world *world,
                                          uint32_t flags, thorp_saving **out, thorp_error *error);
THORP_API bool thorp_saving_is_done(thorp_saving *saving);
// Waits for it and gives its result, and the bytes once. Any thread may call it.
THORP_API thorp_result thorp_saving_end(thorp_saving *saving, thorp_bytes *save,
                                        thorp_error *error);
// Waits for a file to be whole. A saving without a path is given up at once.
THORP_API void thorp_saving_destroy(thorp_saving *saving);

// Whether thorp_save_write could be done once `world` has reached `tick`. A NULL one may replace
// any save.
THORP_API thorp_result thorp_save_check_path(const char *path, const thorp_world *world,
                                             int64_t tick, thorp_error *error);
// Reads a save, compressed or not, and gives it uncompressed. A pipe or device may give at most
// THORP_MAX_PIPED_SAVE bytes.
THORP_API thorp_result thorp_save_read(const char *path, thorp_bytes *save, thorp_error *error);
// These replace a save by its other form, or leave it alone if it has that form or on failure.
// A save also stays uncompressed in a build without zstd. zstd itself uses the C library's memory.
THORP_API thorp_result thorp_save_compress(thorp_bytes *save, thorp_error *error);
THORP_API thorp_result thorp_save_decompress(thorp_bytes *save, thorp_error *error);

// The files in and below `folder` whose names end in `ending`, in any letter case, leaving out
// hidden ones and editors' backups. `paths` receives them in byte order, each starting with
// `folder` and followed by a zero byte; an empty one ends the list.
THORP_API thorp_result thorp_folder_list(const char *folder, const char *ending, thorp_bytes *paths,
                                         thorp_error *error);

// Adds one JSON file, or a folder's JSON files in the order above, as a new mod. The folder's
// scenarios/ is left out, and the .lua and .wasm files in its hooks/ are added as plugins.
THORP_API thorp_result thorp_rules_add_path(thorp_rules *rules, const char *path,
                                            thorp_error *error);
// The folder of the stock mod: "base" in $THORP_CONTENT if that is set, or else in the nearest
// content/ or share/thorp/content/ above the program, or else in thorp/content/ in one of
// $XDG_DATA_DIRS, such as /usr/share. `program` is argv[0], or NULL on Linux and Windows.
THORP_API thorp_result thorp_stock_content(const char *program, thorp_bytes *folder,
                                           thorp_error *error);
// Where Thorp keeps a user's files: thorp/ in $XDG_DATA_HOME, or else in ~/.local/share; on
// Windows, in %LOCALAPPDATA%. It gives the path of `name` in that folder, and makes nothing. It
// fails for a user who has no home.
THORP_API thorp_result thorp_data_path(const char *name, thorp_bytes *path, thorp_error *error);
// Makes a folder that only its user can open, and any above it. It may be there already.
THORP_API thorp_result thorp_folder_create(const char *path, thorp_error *error);

#endif
