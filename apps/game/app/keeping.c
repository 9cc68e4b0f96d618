// Coming to a town, saving and recording it, sharing it, and leaving it.
#include "app/app.h"

#include "support/folders.h"
#include "support/log.h"
#include "support/system.h"
#include "support/words.h"
#include "town/content.h"

#include <string.h>
#include <thorp/files.h>

// In a room it is the host's choice, since the speed is everyone's.
static bool heeds(const app *a, const thorp_event *event)
{
    const thorp_json *manners = content_setting(play_rules(a->play), "interface", "events");
    return a->settings.on_disaster != ON_DISASTER_GO_ON && app_keeps_files(a) &&
           !play_is_read_only(a->play) && !a->play->is_guest &&
           member_is_true(thorp_json_get(manners, event->type), "disaster");
}

static void meet_disaster(app *a)
{
    int32_t speed = a->settings.on_disaster == ON_DISASTER_PAUSE ? PLAY_PAUSED : 1;
    a->meets_disaster = false;
    if (play_speed(a->play) > speed) {
        play_set_speed(a->play, speed);
        app_toast(a, speed ? tr("Time has slowed for a disaster.")
                           : tr("The town is paused for a disaster."));
    }
}

static void hear(void *context, const thorp_event *event)
{
    app *a = context;
    if (strcmp(event->type, "plugin_log") == 0) {
        log_line("plugin %s: %s", event->name, event->detail);
    } else if (strcmp(event->type, "plugin_disabled") == 0) {
        log_line("%s", event->detail);
        app_toast(a, event->detail);
    }
    if (heeds(a, event)) {
        a->meets_disaster = true;
        play_interrupt(a->play);
    }
    if (play_is_shared(a->play)) {
        chat_hear(&a->chat, a->play, event, a->seconds);
    }
    if (a->panels) {
        town_ui_hear(a->panels, event);
    }
}

static void hear_step(void *context, const thorp_world *world)
{
    sound_note_events(((app *)context)->sound, world);
}

static void make_sound(void *context, const char *name)
{
    sound_play(((app *)context)->sound, name);
}

void app_record(app *a)
{
    thorp_error error;
    a->generation = play_generation(a->play);
    picture_forget_world(a->picture);
    if (app_keeps_files(a) && a->play->session && !a->halted &&
        recorder_start(&a->recorder, a->play->session, a->town_name, &error) != THORP_OK) {
        app_toast(a, trf("This game is not being recorded. %s", error.message));
    }
}

// The name is kept in the town, so that its autosaves stay together whichever save it came from.
static void name_town(app *a, const char *suggested)
{
    play *p = a->play;
    const char *name = saves_town_name(play_world(p));
    if (!name) {
        char cut[TOWN_NAME_SIZE];
        SDL_utf8strlcpy(cut, file_name_from(suggested ? suggested : ""), sizeof cut);
        name = words("%s", *cut ? cut : "Thorp");
        if (app_keeps_files(a) && !play_is_read_only(p) && !play_is_shared(p)) {
            saves_name_town(p, name);
        }
    }
    if (app_keeps_files(a) && !play_is_read_only(p)) {
        name = saves_own_name(play_world(p), name);
        // The slots are read now, while the player waits anyway, and not at the first autosave.
        (void)saves_next_path(play_world(p), name, SERIES_AUTOSAVE, NULL);
    }
    SDL_utf8strlcpy(a->town_name, name, sizeof a->town_name);
    log_line("entering %s at tick %lld", name, (long long)thorp_world_tick(play_world(p)));
}

static void leave(app *a)
{
    app_finish_autosave(a);
    if (a->play) {
        recorder_stop(&a->recorder, a->play->session);
    }
    town_ui_destroy(a->panels);
    play_destroy(a->play);
    backdrop_close(a);
    a->panels = NULL;
    a->play = NULL;
    a->halted = a->meets_disaster = false;
    a->chat = (chat){0};
    picture_forget_world(a->picture);
}

static void enter_menu(app *a, bool from_town)
{
    thorp_error error;
    if (from_town && a->options->scenario &&
        app_use_mods(a, &a->settings, NULL, &error) != THORP_OK) {
        app_notice(a, tr("Your mods are off for now"), error.message);
    }
    backdrop_open(a);
    SDL_SetWindowTitle(a->display.window, "Thorp");
}

static void enter_town(app *a, arrival to)
{
    a->follows_content = to.follows_content;
    a->saved_changes = to.fresh ? -1 : to.play->changes;
    a->unsaved_seconds = 0;
    name_town(a, to.name);
    app_record(a);
    play_listen(to.play, hear, a);
    to.play->stepped = hear_step;
    to.play->stepped_context = a;
    a->panels = town_ui_create(&(town_ui_def){
        .ui = a->ui,
        .play = to.play,
        .picture = a->picture,
        .camera = &a->camera,
        .sound = make_sound,
        .context = a,
        .guided = to.fresh && !to.unguided && a->settings.guide && app_keeps_files(a),
    });
    SDL_SetWindowTitle(a->display.window, words("%s - Thorp", a->town_name));
}

void app_enter(app *a, arrival to)
{
    bool from_town = a->play != NULL;
    leave(a);
    a->play = to.play;
    thorp_error error;
    if (app_use_fortress(a, to.play && content_is_a_fortress(play_rules(to.play)), &error) !=
        THORP_OK) {
        app_toast(a, error.message);
    }
    if (to.play) {
        enter_town(a, to);
    } else {
        enter_menu(a, from_town);
    }
    const play *shown = a->play ? a->play : a->backdrop.shown;
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(a->display.renderer, &width, &height);
    if (shown) {
        camera_init(&a->camera, play_world(shown), width, height);
        camera_tour(&a->camera, !a->play);
    }
    a->entered(a);
}

static void note_saved(app *a, const char *path, int64_t tick, int64_t changes)
{
    log_line("saved %s at tick %lld", path, (long long)tick);
    saves_note_written(path, play_world(a->play), tick);
    app_write_card(a, path);
    a->saved_changes = changes;
}

void app_finish_autosave(app *a)
{
    autosave done = a->autosave;
    thorp_error error;
    a->autosave = (autosave){0};
    if (done.saving && thorp_saving_end(done.saving, NULL, &error) != THORP_OK) {
        app_notice(a, tr("The autosave failed"), error.message);
    } else if (done.saving) {
        note_saved(a, done.path, done.tick, done.changes);
    }
    thorp_saving_destroy(done.saving);
    SDL_free(done.path);
}

thorp_result app_save(app *a, const char *path, uint32_t flags, thorp_error *error)
{
    app_finish_autosave(a);
    thorp_result result = folder_prepare(path, error);
    result = result ? result : thorp_save_write(path, play_world(a->play), flags, error);
    if (result != THORP_OK) {
        log_line("%s", error->message);
        return result;
    }
    note_saved(a, path, thorp_world_tick(play_world(a->play)), a->play->changes);
    a->unsaved_seconds = 0;
    return THORP_OK;
}

// NULL if there is nothing to keep.
static const char *next_autosave_path(const app *a, const char *spared)
{
    bool is_kept = !a->play || !app_keeps_files(a) || a->halted || play_is_read_only(a->play) ||
                   a->play->changes == a->saved_changes;
    return is_kept ? NULL
                   : saves_next_path(play_world(a->play), a->town_name, SERIES_AUTOSAVE, spared);
}

thorp_result app_keep_sparing(app *a, const char *spared, thorp_error *error)
{
    app_finish_autosave(a);
    const char *path = next_autosave_path(a, spared);
    return path ? app_save(a, path, 0, error) : THORP_OK;
}

static thorp_result begin_autosave(app *a, thorp_error *error)
{
    const char *path = next_autosave_path(a, NULL);
    if (!path) {
        return THORP_OK;
    }
    const thorp_world *world = play_world(a->play);
    autosave begun = {.path = SDL_strdup(path), a->play->changes, thorp_world_tick(world)};
    thorp_result result = begun.path ? folder_prepare(path, error) : failure_of_memory(error);
    result = result ? result : thorp_saving_begin(path, world, 0, &begun.saving, error);
    a->autosave = begun;
    return result;
}

thorp_result app_keep(app *a, thorp_error *error)
{
    return app_keep_sparing(a, NULL, error);
}

thorp_result app_host(app *a, const room_plan *plan, thorp_error *error)
{
    recorder_stop(&a->recorder, a->play->session);
    thorp_result result = play_host(a->play, plan, error);
    app_record(a);
    return result;
}

void app_go_alone(app *a)
{
    thorp_error error;
    recorder_stop(&a->recorder, a->play->session);
    a->follows_content &= play_rules(a->play) == a->play->own_rules;
    if (play_go_alone(a->play, &error) != THORP_OK) {
        a->halted = true;
        app_notice(a, tr("The town cannot go on"), error.message);
    }
    app_record(a);
}

static void tell_of_town(app *a, const room_facts *facts)
{
    if (*facts->session.message && !facts->session.reason) {
        app_notice(a, tr("The town may have changed"), facts->session.message);
    }
    if (facts->session.player == 1 && play_rules(a->play) != a->play->own_rules) {
        app_toast(a, tr("The room's town keeps its own content, which differs from yours."));
    }
}

static void tend_room(app *a)
{
    room_facts facts = play_room_facts(a->play);
    if (play_room_has_new_town(a->play)) {
        tell_of_town(a, &facts);
    }
    if (!facts.client.ended) {
        return;
    }
    app_notice(a, tr("You are no longer in the room"),
               trf("%s\n\nThe town is paused, and you can go on with it alone.",
                   *facts.client.problem ? facts.client.problem : facts.session.message));
    app_go_alone(a);
    play_set_speed(a->play, PLAY_PAUSED);
}

void app_tend(app *a, double seconds)
{
    if (!a->play || a->halted) {
        return;
    }
    if (play_is_shared(a->play)) {
        tend_room(a);
    }
    if (a->meets_disaster) {
        meet_disaster(a);
    }
    if (a->generation != play_generation(a->play) || recorder_is_full(&a->recorder)) {
        app_record(a);
    }
    if (a->recorder.failure) {
        app_toast(a, trf("The recording has stopped: %s.", strerror(a->recorder.failure)));
        recorder_stop(&a->recorder, a->play->session);
    }
    a->unsaved_seconds += seconds;
    if (!a->autosave.saving && a->settings.autosave_minutes > 0 &&
        a->unsaved_seconds >= a->settings.autosave_minutes * 60.0) {
        thorp_error error;
        a->unsaved_seconds = 0;
        if (begin_autosave(a, &error) != THORP_OK) {
            app_notice(a, tr("The autosave failed"), error.message);
        }
    }
    if (thorp_saving_is_done(a->autosave.saving)) {
        app_finish_autosave(a);
    }
}
