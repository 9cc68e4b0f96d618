// Changes to the mods folder, whoever asks for them: consent, progress, and taking up the result.
#include "screens/state.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

const char *fetching_index(const app *a)
{
    const char *usual = getenv("THORP_MOD_INDEX");
    return a->settings.mod_index[0] || !usual ? a->settings.mod_index : usual;
}

static void complain_of(app *a, const thorp_error *error)
{
    bool searched = a->screens->fetching.request.action == MOD_SEARCH;
    app_notice(a, searched ? tr("The index could not be read") : tr("The mods were not changed"),
               error->message);
}

static void start(app *a)
{
    fetching *f = &a->screens->fetching;
    thorp_error error;
    f->consent = CONSENT_GIVEN;
    f->is_stopped = false;
    f->task = mod_task_start(&f->request, fetching_index(a), a->options->program, &error);
    if (!f->task) {
        complain_of(a, &error);
    }
}

static void prepare(fetching *f, mod_action action, const char *name)
{
    mod_names_clear(&f->request.names);
    f->request = (mod_request){.action = action};
    f->then = NULL;
    if (name) {
        mod_names_add(&f->request.names, name);
    }
}

void fetching_begin(app *a, mod_action action, const char *name, uint32_t flags)
{
    fetching *f = &a->screens->fetching;
    prepare(f, action, name);
    f->request.flags = flags;
    if (action == MOD_REMOVE) {
        f->consent = CONSENT_TO_REMOVE;
    } else {
        start(a);
    }
}

void fetching_begin_all(app *a, const mod_names *names, uint32_t flags, screen then)
{
    fetching *f = &a->screens->fetching;
    prepare(f, MOD_INSTALL, NULL);
    for (int i = 0; i < names->count; i++) {
        mod_names_add(&f->request.names, names->items[i]);
    }
    f->request.flags = flags;
    f->then = then;
    start(a);
}

void screens_drop(app *a, const char *path)
{
    if (!mod_names_add(&a->screens->fetching.dropped, path)) {
        app_toast(a, trf("Drop at most %d mods at a time.", SETTINGS_MOST_MODS));
    }
}

// Any web page can have the browser hand the game a link.
void screens_offer_link(app *a, const char *link)
{
    prepare(&a->screens->fetching, MOD_INSTALL, link);
    a->screens->fetching.consent = CONSENT_TO_LINK;
}

static void ask_consent(app *a)
{
    fetching *f = &a->screens->fetching;
    const char *name = f->request.names.count ? f->request.names.items[0] : "";
    const char *kept = tr("A mod that you have changed is kept in the folder mods/.replaced.");
    const char *title = tr("Replace it?"), *text = words("%s\n\n%s", f->refusal.message, kept);
    const char *answers[] = {tr("Replace"), tr("Cancel")};
    if (f->consent == CONSENT_TO_REMOVE) {
        title = trf("Remove “%s”?", name);
        text = kept;
        answers[0] = tr("Remove");
    } else if (f->consent == CONSENT_TO_LINK) {
        title = tr("Install this mod?");
        text = words("%.*s", (int)strcspn(name, "?"), name);
        answers[0] = tr("Install");
    }
    bool is_harmless = f->consent == CONSENT_TO_LINK;
    int answer = screens_ask(a, title, text, answers, 2, is_harmless ? 0 : UI_BAD);
    if (answer == 0) {
        f->request.flags |= is_harmless ? 0U : THORP_MODS_FORCE;
        start(a);
    } else if (answer > 0) {
        f->consent = CONSENT_GIVEN;
    }
}

static thorp_result follow_changes(app *a, settings *choice, const thorp_json *changes,
                                   thorp_error *error)
{
    const fetching *f = &a->screens->fetching;
    for (int32_t i = 0; f->request.action != MOD_UPDATE && i < thorp_json_count(changes); i++) {
        settings_turn_mod(choice, member_text(thorp_json_at(changes, i), "folder"),
                          f->request.action == MOD_INSTALL);
    }
    return mods_put_in_order(choice, f->then ? &f->town_order : NULL, a->options->program, error);
}

static const char *tell_changes(const thorp_json *changes, const char **held)
{
    const char *told = "";
    for (int32_t i = 0; i < thorp_json_count(changes); i++) {
        const thorp_json *mod = thorp_json_at(changes, i);
        const char *action = member_text(mod, "action"), *title = mod_title(mod);
        const char *sentence = same_text(action, "installed") ? trf("Installed %s.", title)
                               : same_text(action, "updated") ? trf("Updated to %s.", title)
                               : same_text(action, "removed") ? trf("Removed %s.", title)
                                                              : NULL;
        if (sentence) {
            told = words("%s%s%s", told, *told ? " " : "", sentence);
        } else if (same_text(action, "held")) {
            *held = words("%s%s: %s\n", *held, title, member_text(mod, "reason"));
        }
    }
    return told;
}

// Returns whether the mods could be taken up.
static bool take_changes(app *a, const thorp_json *changes)
{
    screens *s = a->screens;
    const char *held = "", *told = tell_changes(changes, &held);
    if (*held) {
        app_notice(a, tr("Some mods were not updated"), held);
    }
    if (*told || !*held) {
        app_toast(a, *told ? told : tr("The mods are up to date."));
    }
    if (s->shown == show_mods) {
        follow_changes(a, &s->mod_choice, changes, NULL); // what has not been applied yet
    }
    thorp_error error;
    settings choice = a->settings;
    if (follow_changes(a, &choice, changes, &error) || mods_apply(a, &choice, &error)) {
        app_notice(a, tr("The new mods cannot be turned on"), error.message);
        return false;
    }
    if (a->play && !s->fetching.then) {
        app_toast(a, tr("This town keeps its own content until you load it again."));
    }
    return true;
}

static void finish(app *a)
{
    screens *s = a->screens;
    fetching *f = &s->fetching;
    thorp_json *answer = NULL;
    thorp_result result = mod_task_end(f->task, &answer, &f->refusal);
    f->task = NULL;
    if (result == THORP_ERROR_OCCUPIED) {
        f->consent = CONSENT_TO_REPLACE;
    } else if (result != THORP_OK) {
        if (!f->is_stopped) {
            complain_of(a, &f->refusal);
        }
    } else if (f->request.action == MOD_SEARCH) {
        thorp_json_destroy(s->catalogue);
        s->catalogue = answer;
        answer = NULL;
        app_apply_settings(a, true); // the index has proved itself
    } else if (take_changes(a, thorp_json_get(answer, "mods")) && f->then) {
        f->then(a);
    } else if (s->catalogue) {
        fetching_begin(a, MOD_SEARCH, NULL, 0);
    }
    thorp_json_destroy(answer);
}

static void show_progress(app *a)
{
    fetching *f = &a->screens->fetching;
    bool open = true;
    ui_rect area = ui_dialog(a->ui, "fetching", tr("Mods"), 420,
                             UI_LINE + UI_PAD + UI_ROW + UI_WINDOW_EXTRA, &open);
    float share = 0;
    const char *what = mod_task_progress(f->task, &share);
    ui_bar(a->ui, ui_cut_top(&area, UI_LINE), share, UI_GREEN, what);
    ui_rect buttons = ui_cut_bottom(&area, UI_ROW);
    if (screens_button(a, &buttons, "stop", tr("Cancel"), f->is_stopped ? UI_DISABLED : 0) ||
        !open) {
        f->is_stopped = true;
        mod_task_stop(f->task);
    }
    ui_close(a->ui);
}

bool fetching_is_open(const fetching *f)
{
    return f->task || f->consent != CONSENT_GIVEN || f->dropped.count > 0;
}

void show_fetching(app *a)
{
    fetching *f = &a->screens->fetching;
    if (f->consent != CONSENT_GIVEN) {
        ask_consent(a);
    } else if (!f->task) {
        fetching_begin_all(a, &f->dropped, 0, NULL);
        mod_names_clear(&f->dropped);
    } else if (mod_task_is_done(f->task)) {
        finish(a);
    } else {
        show_progress(a);
    }
}

void fetching_free(fetching *f)
{
    if (f->task) {
        mod_task_stop(f->task);
        mod_task_end(f->task, NULL, NULL);
    }
    mod_names_clear(&f->request.names);
    mod_names_clear(&f->dropped);
    mod_names_clear(&f->lacking);
    mod_names_clear(&f->town_order);
}
