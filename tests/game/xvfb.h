// The built game in a real window: each player has an Xvfb, and xdotool is their mouse and keys.
// Every step waits for what it expects to see, so a slow machine only makes it slow.
#ifndef THORP_TESTS_GAME_XVFB_H
#define THORP_TESTS_GAME_XVFB_H

#include "game/desk.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define GAME THORP_PROGRAM_DIR "/thorp-game"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    PATIENCE = 120000, // milliseconds
    WIDTH = 960,
    HEIGHT = 540,
};

typedef struct player {
    pid_t screen, game;
    char display[16], home[512];
} player;

static inline void become(const player *p)
{
    setenv("XDG_DATA_HOME", p->home, 1);
    setenv("DISPLAY", p->display, 1);
    setenv("THORP_GAME_LISTING", words("%s/listing", p->home), 1);
}

// What it prints goes to `log` in the desk.
static inline pid_t spawn(const char *const *arguments, const char *log)
{
    const char *path = words("%s/%s", desk, log);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
        int out = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
        dup2(out, STDOUT_FILENO);
        dup2(out, STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    return child;
}

static inline int finish(pid_t *child)
{
    int status = 0;
    for (Uint64 end = SDL_GetTicks64() + PATIENCE; waitpid(*child, &status, WNOHANG) == 0;) {
        assert_true(SDL_GetTicks64() < end);
        SDL_Delay(2);
    }
    *child = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static inline int run(const char *const *arguments)
{
    pid_t child = spawn(arguments, "output");
    return finish(&child);
}

static inline const char *output(void)
{
    return desk_read(words("%s/output", desk));
}

static inline void open_screen(player *p, const char *name)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    p->screen = spawn(WORDS("Xvfb", "-displayfd", words("%d", ends[1]), "-screen", "0",
                            words("%dx%dx24", WIDTH, HEIGHT), "-nolisten", "tcp", "-noreset",
                            "-extension", "GLX"),
                      "xvfb.log");
    close(ends[1]);
    FILE *told = fdopen(ends[0], "r");
    char number[8] = "";
    if (!fgets(number, sizeof number, told)) {
        fail_msg("Xvfb did not start: %s", desk_read(words("%s/xvfb.log", desk)));
    }
    fclose(told);
    snprintf(p->display, sizeof p->display, ":%.*s", (int)strcspn(number, "\n"), number);
    snprintf(p->home, sizeof p->home, "%s/%s", desk, name);
    become(p);
    desk_write("settings.json", words("{\"player\": \"%s\", \"guide\": false}", name));
}

static inline const char *listing(const player *p)
{
    return desk_read(words("%s/listing", p->home));
}

static inline int64_t number_at(const player *p, const char *name)
{
    SDL_Point at;
    const char *text = listing_find(listing(p), name, &at);
    return text ? strtoll(text, NULL, 10) : -1;
}

static inline void keep_waiting(const player *p, Uint64 since, const char *what)
{
    if (SDL_GetTicks64() > since + PATIENCE || waitpid(p->game, NULL, WNOHANG) != 0) {
        fail_msg("Gave up on %s. The game said:\n%s\nand shows:\n%s", what,
                 desk_read(words("%s.log", p->home)), listing(p));
    }
    SDL_Delay(15);
}

static inline void await_number(const player *p, const char *name, int64_t least)
{
    for (Uint64 since = SDL_GetTicks64(); number_at(p, name) < least;) {
        keep_waiting(p, since, name);
    }
}

static inline void await(const player *p, const char *text)
{
    for (Uint64 since = SDL_GetTicks64(); !strstr(listing(p), text);) {
        keep_waiting(p, since, text);
    }
}

static inline void start(player *p, const char *const *arguments)
{
    become(p);
    remove(words("%s/listing", p->home));
    p->game = spawn(arguments, words("%s.log", file_base_name(p->home)));
    await_number(p, "game/frame", 1);
}

// Then waits until the game has had the frames to take it all in.
static inline void xdotool(const player *p, const char *const *arguments)
{
    become(p);
    if (run(arguments) != 0) {
        fail_msg("xdotool failed: %s", output());
    }
    await_number(p, "game/frame", number_at(p, "game/frame") + 5);
}

#define INPUT(p, ...) xdotool(p, WORDS("xdotool", __VA_ARGS__))

static inline SDL_Point await_widget(const player *p, const char *name)
{
    SDL_Point at;
    for (Uint64 since = SDL_GetTicks64(); !listing_find(listing(p), name, &at);) {
        keep_waiting(p, since, name);
    }
    return at;
}

static inline void click_at(const player *p, SDL_Point at)
{
    INPUT(p, "mousemove", words("%d", at.x), words("%d", at.y), "mousedown", "1", "mouseup", "1");
}

static inline void click(const player *p, const char *name)
{
    click_at(p, await_widget(p, name));
}

static inline void fill(const player *p, const char *name, const char *text)
{
    click(p, name);
    INPUT(p, "key", "ctrl+a");
    INPUT(p, "type", "--delay", "2", text);
    await(p, text);
}

static inline void quit(player *p)
{
    SDL_Point at = await_widget(p, "menu/quit");
    become(p);
    run(WORDS("xdotool", "mousemove", words("%d", at.x), words("%d", at.y), "mousedown", "1",
              "mouseup", "1"));
    assert_int_equal(finish(&p->game), 0);
}

#endif
