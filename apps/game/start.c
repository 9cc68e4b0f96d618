// Starting the game as the command line asks, and shutting it down.
#include "app/app.h"

#include "play/founding.h"
#include "screens/screens.h"
#include "setup/mod_task.h"
#include "support/folders.h"
#include "support/log.h"
#include "support/system.h"
#include "support/words.h"

#include <SDL_image.h>
#include <string.h>

static void note_sound(void *context, const char *message)
{
    // Until there is a device, the only news is that there is none.
    app *a = context;
    if (a->sound) {
        app_toast(a, message);
    } else {
        log_line("%s", message);
    }
}

static void click(void *context)
{
    sound_play(((app *)context)->sound, "click");
}

static void set_icon(const app *a)
{
    SDL_RWops *file = SDL_RWFromFile(words("%s/art/ui/icon.svg", a->content.paths[0]), "rb");
    SDL_Surface *icon = file ? IMG_LoadSizedSVG_RW(file, 64, 64) : NULL;
    SDL_SetWindowIcon(a->display.window, icon);
    SDL_FreeSurface(icon);
    if (file) {
        SDL_RWclose(file);
    }
}

static thorp_result open_window(app *a, thorp_error *error)
{
    const options *o = a->options;
    bool unattended = !app_keeps_files(a);
    int width = o->width ? o->width : unattended ? 1280 : a->settings.width;
    int height = o->width ? o->height : unattended ? 720 : a->settings.height;
    thorp_result result = display_open(&a->display, width, height, unattended, error);
    if (result != THORP_OK) {
        return result;
    }
    set_icon(a);
    SDL_Renderer *renderer = a->display.renderer;
    a->art = art_create(renderer);
    a->picture = a->art ? picture_create(renderer, a->art) : NULL;
    if (!a->picture) {
        return failure_of_memory(error);
    }
    a->ui = ui_create(&(ui_def){renderer, a->art, click, a}, error);
    if (!a->ui) {
        return error->code;
    }
    a->sound = unattended ? NULL : sound_open(note_sound, a);
    const char *const *folders = (const char *const *)a->content.paths;
    art_load(a->art, folders, a->content.count);
    app_load_sounds(a);
    app_apply_settings(a, false);
    return THORP_OK;
}

// A scenario says itself which mods it is for, so the player's are left out.
static thorp_result read_content(app *a, scenario *s, thorp_error *error)
{
    const options *o = a->options;
    if (!o->scenario) {
        thorp_error trouble;
        if (app_use_mods(a, &a->settings, NULL, &trouble) == THORP_OK) {
            return THORP_OK;
        }
        app_notice(a, tr("Your mods are off for now"), trouble.message);
        return app_use_mods(a, NULL, NULL, error);
    }
    return app_use_mods(a, NULL, s, error);
}

static const char *stem_of(const char *path)
{
    const char *name = file_base_name(path), *dot = strrchr(name, '.');
    return dot ? words("%.*s", (int)(dot - name), name) : name;
}

static arrival load_town(const app *a, thorp_error *error)
{
    const options *o = a->options;
    opened_save save = {0};
    arrival to = {.name = stem_of(o->load)};
    if (app_open_save(a, &save, o->load, error) == THORP_OK) {
        to.follows_content = save.is_same || o->mod_count > 0 || o->scenario;
        if (to.follows_content && save.dropped.size > 0) {
            thorp_error_set(error, THORP_ERROR_CONTENT, "Under these mods \"%s\" would lose:\n%s",
                            o->load, save.dropped.data);
        } else {
            to.play = saves_play(&save, !to.follows_content, error);
        }
    }
    saves_close(&save);
    return to;
}

static arrival first_town(const app *a, const scenario *s, thorp_error *error)
{
    const options *o = a->options;
    if (o->load) {
        return load_town(a, error);
    }
    if (o->replay) {
        return (arrival){.play = play_watch(o->replay, error), .name = stem_of(o->replay)};
    }
    if (o->scenario) {
        return (arrival){.play = scenario_play(s, o->seed, &a->content, error),
                         .name = stem_of(o->scenario),
                         .follows_content = true};
    }
    founding f = {0};
    founding_reset(&f, a->rules);
    SDL_strlcpy(f.seed, o->seed, sizeof f.seed);
    return (arrival){.play = founding_play(&f, &a->content, error),
                     .name = words("Thorp %s", o->seed),
                     .fresh = true,
                     .follows_content = true};
}

static void read_settings(app *a)
{
    thorp_error error;
    const char *log_path = folder_path("game.log");
    if (app_keeps_files(a) && folder_prepare(log_path, NULL) == THORP_OK) {
        log_open(log_path);
    }
    log_line("thorp-game %s, simulation %d", thorp_version(), thorp_simulation_version());
    const char *path = app_keeps_files(a) ? folder_path("settings.json") : NULL;
    if (settings_read(&a->settings, path, &error) != THORP_OK) {
        app_notice(a, tr("The settings could not be read"), error.message);
    }
    if (!app_keeps_files(a)) {
        SDL_strlcpy(a->settings.language, "en", sizeof a->settings.language);
    } else if (mods_recover(&error) != THORP_OK) {
        app_notice(a, tr("A change to the mods could not be finished"), error.message);
    }
}

thorp_result app_open(app *a, const options *o, thorp_error *error)
{
    *a = (app){.options = o, .screens = screens_create(), .entered = screens_reset};
    if (!a->screens) {
        return failure_of_memory(error);
    }
    read_settings(a);
    scenario s = {0};
    arrival to = {0};
    thorp_result result = read_content(a, &s, error);
    if (result == THORP_OK && (o->load || o->replay || o->scenario || o->seed)) {
        to = first_town(a, &s, error);
        result = to.play ? THORP_OK : error->code;
    }
    scenario_free(&s);
    result = result ? result : open_window(a, error);
    if (result != THORP_OK) {
        play_destroy(to.play);
        return result;
    }
    app_enter(a, to);
    if (o->join) {
        screens_join(a, o->join);
    }
    if (o->link && app_keeps_files(a)) {
        screens_offer_link(a, o->link);
    }
    return THORP_OK;
}

void app_close(app *a)
{
    app_finish_autosave(a);
    if (a->play) {
        recorder_stop(&a->recorder, a->play->session);
    }
    screens_destroy(a->screens);
    town_ui_destroy(a->panels);
    play_destroy(a->play);
    backdrop_close(a);
    ui_destroy(a->ui);
    picture_destroy(a->picture);
    art_destroy(a->art);
    sound_close(a->sound);
    display_close(&a->display);
    SDL_Quit();
    words_use(NULL, "en");
    words_next_frame();
    thorp_rules_destroy(a->rules);
    content_free(&a->content);
    settings_free(&a->settings);
    log_close();
    *a = (app){.status = a->status};
}
