// What the game's tests share: a player's folder of their own, and reading what is on screen.
#ifndef THORP_TESTS_GAME_DESK_H
#define THORP_TESTS_GAME_DESK_H

#include "base/testing.h"
#include "support/folders.h"
#include "support/words.h"

#include <SDL.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>

static char desk[256];

static inline int desk_open(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(desk, sizeof desk, "%s/thorp gäme XXXXXX", temporary ? temporary : "/tmp");
    setenv("SDL_AUDIODRIVER", "absent", 1); // making the sounds would take most of the time
    setenv("LC_ALL", "C", 1);
    setenv("THORP_CONTENT", THORP_SOURCE_DIR "/content", 1);
    return mkdtemp(desk) ? setenv("XDG_DATA_HOME", desk, 1) : -1;
}

static inline int desk_remove(const char *path, const struct stat *facts, int type, struct FTW *at)
{
    (void)facts, (void)type, (void)at;
    return remove(path);
}

static inline int desk_close(void **state)
{
    (void)state;
    words_next_frame();
    return nftw(desk, desk_remove, 16, FTW_DEPTH | FTW_PHYS);
}

// `name` is within the player's folder.
static inline void desk_write(const char *name, const char *text)
{
    assert_int_equal(folder_prepare(folder_path(name), NULL), THORP_OK);
    assert_int_equal(thorp_file_write(folder_path(name), text, strlen(text), NULL), THORP_OK);
}

// "" if there is no such file. It lives until words_next_frame.
static inline const char *desk_read(const char *path)
{
    thorp_bytes bytes = {0};
    thorp_file_read(path, 1 << 24, &bytes, NULL);
    const char *text = words("%s", bytes.data ? bytes.data : "");
    thorp_bytes_free(&bytes);
    return text;
}

static inline int desk_count(const char *folder, const char *ending)
{
    file_list list = {0};
    file_list_read(&list, folder_path(folder), ending);
    int count = list.count;
    file_list_free(&list);
    return count;
}

// Finds the first widget of a listing whose name starts with `name`; end it with a tab for the
// whole name. Returns its text, or NULL.
static inline const char *listing_find(const char *listing, const char *name, SDL_Point *at)
{
    const char *line = strstr(words("\n%s", listing), words("\n%s", name));
    if (!line) {
        return NULL;
    }
    char *rest = strchr(line, '\t');
    at->x = (int)strtol(rest, &rest, 10);
    at->y = (int)strtol(rest, &rest, 10);
    return words("%.*s", (int)strcspn(rest + 1, "\n"), rest + 1);
}

#endif
