// The player's own files, all in the one folder that thorp_data_path gives.
#ifndef GAME_FOLDERS_H
#define GAME_FOLDERS_H

#include <thorp/base.h>
#include <time.h>

// Paths live until words_next_frame. `name` may hold slashes, or be "" for the folder itself.
const char *folder_path(const char *name);
// Makes the folders that lead to the file at `path`.
thorp_result folder_prepare(const char *path, thorp_error *error);
bool file_exists(const char *path);
const char *file_base_name(const char *path);

typedef struct listed_file {
    char name[256]; // without the ending
    struct timespec changed;
    int64_t size;
    bool is_folder;
} listed_file;

typedef struct file_list {
    listed_file *files;
    int count;
} file_list;

// Replaces `list` by what is directly in `folder` and has this ending, the newest first.
void file_list_read(file_list *list, const char *folder, const char *ending);
void file_list_free(file_list *list);
// Folds into `stamp` the state of a file, or of all files with this ending below a folder.
uint64_t files_stamp(uint64_t stamp, const char *path, const char *ending);

// A player's text as a file's name that is safe on any system. It may come out empty.
const char *file_name_from(const char *text);
// `folder`/`name`.ending with the present time in it, which no file has.
const char *file_stamped_path(const char *folder, const char *name, const char *ending);

#endif
