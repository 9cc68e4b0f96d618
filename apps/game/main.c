// thorp-game: the stock town in a window.
#include "app/app.h"
#include "app/log_out.h"
#include "common/system.h"
#include "common/threads.h"
#include "support/log.h"

#include <stdlib.h>

static app game;
static bool is_heard; // on standard error

static int report(const thorp_error *error, bool may_wait)
{
    log_line("%s", error->message);
    log_to_terminal(error);
    if (!is_heard && may_wait) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Thorp", error->message, NULL);
    }
    return STATUS_BAD_INPUT;
}

// It also runs at exit, because Xlib ends the program by itself when the display goes away.
static void keep_town(void)
{
    thorp_error error;
    if (game.play && !game.done && app_keep(&game, &error) != THORP_OK) {
        game.status = report(&error, false);
    }
}

static void draw_frames(const options *o)
{
    thorp_error error;
    for (int frame = 1; frame <= o->frames; frame++) {
        app_frame(&game, 1.0 / 60);
        if (frame == o->frames && o->screenshot &&
            display_screenshot(&game.display, o->screenshot, &error) != THORP_OK) {
            game.status = report(&error, false);
        }
        SDL_RenderPresent(game.display.renderer);
    }
}

int main(int count, char **arguments)
{
    static options given;
    thorp_error error;
    program_name = "thorp-game";
    is_heard = prepare_streams_beside_window();
    int status = options_read(&given, count, arguments);
    if (status != STATUS_OK || given.answered) {
        return fflush(stdout) == 0 ? status : STATUS_BAD_INPUT;
    }
    thorp_tasks tasks;
    if (threads_start(given.threads, &tasks) != STATUS_OK) {
        return STATUS_BAD_INPUT;
    }
    content_lend_threads(tasks);
    if (app_open(&game, &given, &error) != THORP_OK) {
        game.status = report(&error, !given.frames);
    } else if (given.frames) {
        draw_frames(&given);
    } else {
        atexit(keep_town);
        before_log_out(keep_town);
        app_run(&game);
        keep_town();
        app_apply_settings(&game, true);
    }
    app_close(&game);
    thorp_threads_stop(&tasks);
    return game.status;
}
