// The main loop: input, a bounded share of simulation, the interface and the picture.
#include "app/app.h"

#include "common/system.h"
#include "screens/screens.h"
#include "support/folders.h"
#include "support/log.h"
#include "support/words.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

static const double frame_seconds = 1.0 / 60;
// The simulation gets as long as the rest of a frame took, within these. However far behind it is,
// the next input is read that much later and no more, give or take one tick.
static const double least_budget = 0.010, most_budget = 0.025;

static volatile sig_atomic_t stop_asked;

static void ask_to_stop(int number)
{
    (void)number;
    stop_asked = 1;
}

static void note_window(app *a, const SDL_WindowEvent *event)
{
    Uint32 flags = SDL_GetWindowFlags(a->display.window);
    if (event->event == SDL_WINDOWEVENT_RESIZED &&
        !(flags & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))) {
        a->settings.width = event->data1;
        a->settings.height = event->data2;
    }
}

// An event that the interface cannot take in this frame stays first in the queue.
static void read_events(app *a)
{
    SDL_Event event;
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
        display_adjust(&a->display, &event);
        if (!ui_feed(a->ui, &event)) {
            return;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        if (event.type == SDL_QUIT) {
            screens_quit(a);
        } else if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
            if (event.type == SDL_DROPFILE && app_keeps_files(a)) {
                screens_drop(a, event.drop.file);
            }
            SDL_free(event.drop.file);
        } else if (event.type == SDL_WINDOWEVENT) {
            note_window(a, &event.window);
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            ui_forget_textures(a->ui);
            art_load(a->art, (const char *const *)a->content.paths, a->content.count);
            picture_forget_world(a->picture);
        }
    }
}

static bool is_held_up(const app *a)
{
    return a->halted || (a->play && !play_is_shared(a->play) && screens_are_open(a));
}

static void simulate(app *a, double seconds)
{
    double budget = app_keeps_files(a) ? SDL_clamp(a->frame_work, least_budget, most_budget) : 60;
    backdrop_grow(a, budget);
    play *p = a->play ? a->play : a->backdrop.shown;
    thorp_error error;
    if (!p || is_held_up(a) || play_advance(p, seconds, budget, &error) == THORP_OK) {
        return;
    }
    log_line("%s", error.message);
    a->halted = true;
    if (a->play) {
        log_to_terminal(&error);
        a->status = error.code == THORP_ERROR_CHECK ? STATUS_FAILED : STATUS_BAD_INPUT;
        app_notice(a, tr("The town cannot go on"), error.message);
    }
}

static int pushed(const ui *u, key_action action, SDL_Scancode arrow, bool at_edge)
{
    return ui_action_held(u, action) || ui_key_held(u, arrow) || at_edge;
}

static void steer_camera(app *a, double seconds)
{
    ui *u = a->ui;
    camera *c = &a->camera;
    const ui_pointer *mouse = ui_mouse(u);
    SDL_Point at = mouse->pixel;
    bool edges = a->settings.edge_pan && at.x >= 0 && SDL_GetMouseFocus() && !screens_are_open(a);
    int east = pushed(u, KEY_PAN_RIGHT, SDL_SCANCODE_RIGHT, edges && at.x >= c->width - 3) -
               pushed(u, KEY_PAN_LEFT, SDL_SCANCODE_LEFT, edges && at.x < 3);
    int south = pushed(u, KEY_PAN_DOWN, SDL_SCANCODE_DOWN, edges && at.y >= c->height - 3) -
                pushed(u, KEY_PAN_UP, SDL_SCANCODE_UP, edges && at.y < 3);
    double stride = c->height * (mouse->shift ? 2.5 : 1.0) * fmin(seconds, 0.1);
    if (east || south) {
        camera_pan(c, east * stride, south * stride);
    }
    if (mouse->dragging_map && (mouse->moved.x || mouse->moved.y)) {
        camera_drag(c, mouse->moved.x, mouse->moved.y);
    }
    if (mouse->on_map && mouse->wheel) {
        camera_zoom(c, mouse->wheel, at);
    }
    int closer = ui_action_held(u, KEY_ZOOM_IN) - ui_action_held(u, KEY_ZOOM_OUT);
    if (closer) {
        camera_zoom(c, closer * 8 * fmin(seconds, 0.1), (SDL_Point){c->width / 2, c->height / 2});
    }
    if (ui_action(u, KEY_HOME)) {
        camera home;
        camera_init(&home, play_world(a->play), c->width, c->height);
        camera_look_at(c, home.x, home.y);
        camera_set_floor(c, home.floor);
        camera_set_scale(c, home.scale);
    }
}

static void use_town(app *a, double seconds)
{
    if (a->panels) {
        town_ui_foretell(a->panels, a->settings.forecast && a->is_attended && app_keeps_files(a));
    }
    bool wants_menu = a->panels && town_ui_frame(a->panels);
    if (ui_key(a->ui, SDL_SCANCODE_ESCAPE)) {
        wants_menu = !screens_close_players(a) && !(a->panels && town_ui_close_top(a->panels));
    }
    if (wants_menu) {
        screens_open_menu(a);
    }
    if (ui_action(a->ui, KEY_QUICK_SAVE)) {
        screens_quick_save(a);
    }
    steer_camera(a, seconds);
}

static void draw_world(app *a, int width, int height, double seconds)
{
    const play *p = a->play ? a->play : a->backdrop.shown;
    if (!p) {
        SDL_SetRenderDrawColor(a->display.renderer, 0x3f, 0x55, 0x2e, 0xff);
        SDL_RenderClear(a->display.renderer);
        sound_update(a->sound, NULL, NULL);
        return;
    }
    const camera *c = &a->camera;
    bool paused = play_speed(p) == PLAY_PAUSED || is_held_up(a);
    camera_update(&a->camera, play_world(p), width, height, seconds, play_tick_fraction(p));
    picture_draw(a->picture, &(picture_frame){.world = play_world(p),
                                              .camera = c,
                                              .seconds = seconds,
                                              .between = play_tick_fraction(p),
                                              .paused = paused,
                                              .patient = !app_keeps_files(a)});
    sound_update(a->sound, play_world(p),
                 &(sound_view){(float)c->x, (float)c->y, (float)(width / c->scale),
                               (float)(height / c->scale), paused, c->floor});
}

static void take_screenshot(app *a)
{
    thorp_error error;
    const char *path = file_stamped_path(folder_path("screenshots"), "Thorp", ".png");
    bool failed = folder_prepare(path, &error) || display_screenshot(&a->display, path, &error);
    app_toast(a, failed ? error.message : trf("The screenshot is in %s", path));
}

void app_frame(app *a, double seconds)
{
    words_next_frame();
    a->seconds += seconds;
    read_events(a);
    app_watch_files(a);
    simulate(a, seconds);

    double started = seconds_now();
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(a->display.renderer, &width, &height);
    ui_begin(a->ui, settings_scale(&a->settings, width, height), a->seconds);
    // The screens come first because they may replace the world, which the rest then draws.
    screens_frame(a);
    app_tend(a, seconds);
    if (a->play) {
        use_town(a, seconds);
    } else {
        backdrop_fade(a);
    }
    if (ui_last_action(a->ui, KEY_FULLSCREEN)) {
        a->settings.fullscreen = !a->settings.fullscreen;
        app_apply_settings(a, true);
    }
    bool wants_screenshot = ui_last_action(a->ui, KEY_SCREENSHOT);
    if (!(SDL_GetWindowFlags(a->display.window) & SDL_WINDOW_MINIMIZED)) {
        draw_world(a, width, height, seconds);
    }
    ui_end(a->ui);
    if (wants_screenshot) {
        take_screenshot(a);
    }
    a->frame_work = seconds_now() - started;
}

// For tests and tools that drive the window: what is on screen, and where.
static void write_listing(app *a, const char *path, int64_t frame)
{
    const char *partial = words("%s.part", path);
    FILE *file = fopen(partial, "wb");
    if (!file) {
        return;
    }
    fprintf(file, "game/frame\t0\t0\t%lld\n%s", (long long)frame, ui_listing(a->ui));
    if (a->play) {
        fprintf(file, "game/speed\t0\t0\t%d\n", play_speed(a->play));
        fprintf(file, "game/tick\t0\t0\t%lld\n", (long long)thorp_world_tick(play_world(a->play)));
    }
    if (fclose(file) == 0) {
        rename_over(partial, path);
    }
}

void app_run(app *a)
{
    catch_stop_requests(ask_to_stop);
    a->is_attended = true;
    const char *listing = getenv("THORP_GAME_LISTING");
    double last = seconds_now() - frame_seconds;
    for (int64_t frame = 0; !a->done && !stop_asked; frame++) {
        double now = seconds_now();
        app_frame(a, fmin(now - last, 1));
        last = now;
        SDL_RenderPresent(a->display.renderer);
        if (listing) {
            write_listing(a, listing, frame);
        }
        // A little short of a frame, so that a screen that waits for its refresh sets the pace.
        double spare = frame_seconds - (seconds_now() - now) - 0.001;
        if (spare > 0) {
            SDL_Delay((Uint32)(spare * 1000));
        }
    }
}
