// Taking up a set of mods, and reloading content, art and sounds when their files change.
#include "app/app.h"

#include "support/log.h"
#include "support/words.h"

static uint64_t rules_stamp(const content *c)
{
    return content_stamp(c, ".json") * 3 + content_stamp(c, ".wasm") + content_stamp(c, ".lua") * 5;
}

static void take_rules(app *a, thorp_rules *rules)
{
    words_use(rules, settings_language(&a->settings));
    thorp_rules_destroy(a->rules);
    a->rules = rules;
    a->content_trouble = (thorp_error){0};
}

void app_load_sounds(app *a)
{
    sound_load(a->sound, (const char *const *)a->content.paths, a->content.count);
    sound_check_names(a->sound, a->rules);
}

// Takes `c`, or frees it on failure.
static thorp_result use_content(app *a, content *c, thorp_error *error)
{
    uint64_t stamp = rules_stamp(c);
    thorp_rules *rules = content_rules(c, error);
    if (!rules) {
        content_free(c);
        return error->code;
    }
    take_rules(a, rules);
    content_free(&a->content);
    a->content = *c;
    a->rules_stamp = stamp;
    a->sounds_stamp = content_stamp(c, ".sound");
    for (int i = 0; i < c->count; i++) {
        log_line("mod %s", c->paths[i]);
    }
    if (a->art) {
        art_load(a->art, (const char *const *)c->paths, c->count);
        app_load_sounds(a);
    }
    return THORP_OK;
}

static thorp_result list_mods(const app *a, const settings *s, bool with_fortress, scenario *given,
                              content *c, thorp_error *error)
{
    thorp_result result = content_begin(c, a->options->program, NULL, error);
    // Before the player's mods, so that those have the last word.
    result = result || !with_fortress ? result : content_add_fortress(c, error);
    result = result ? result : content_begin(c, a->options->program, s, error);
    result = result || !given ? result : scenario_read(given, a->options->scenario, c, error);
    for (int i = 0; i < a->options->mod_count && result == THORP_OK; i++) {
        result = content_add(c, a->options->mods[i], error);
    }
    return result;
}

thorp_result app_use_mods(app *a, const settings *s, scenario *given, thorp_error *error)
{
    content c = {0};
    thorp_result result = list_mods(a, s, a->adds_fortress, given, &c, error);
    if (result != THORP_OK) {
        content_free(&c);
        return result;
    }
    return use_content(a, &c, error);
}

// A player who has turned it on as a mod keeps it.
static bool fortress_must_change(const app *a, bool wanted)
{
    return wanted ? !content_is_a_fortress(a->rules) && content_offers_fortress(&a->content)
                  : a->adds_fortress;
}

thorp_result app_use_fortress(app *a, bool wanted, thorp_error *error)
{
    if (!fortress_must_change(a, wanted)) {
        return THORP_OK;
    }
    a->adds_fortress = wanted;
    thorp_result result = app_use_mods(a, &a->settings, NULL, error);
    a->adds_fortress = result == THORP_OK ? wanted : !wanted;
    return result;
}

thorp_result app_open_save(const app *a, opened_save *save, const char *path, thorp_error *error)
{
    thorp_result result = saves_open(save, path, &a->content, error);
    bool wanted = result == THORP_OK && content_is_a_fortress(save->own_rules);
    if (result != THORP_OK || !save->own_rules || !fortress_must_change(a, wanted)) {
        return result;
    }
    content c = {0};
    result = list_mods(a, &a->settings, wanted, NULL, &c, error);
    result = result ? result : saves_open(save, path, &c, error);
    content_free(&c);
    return result;
}

// The town gets rules of its own, since it may have to keep them when the menus move on.
static void reload_town(app *a)
{
    thorp_rules *rules = content_rules(&a->content, &a->content_trouble);
    if (!rules) {
        return;
    }
    recorder_stop(&a->recorder, a->play->session);
    if (play_reload(a->play, rules, &a->content_trouble) == THORP_OK) {
        app_toast(a, tr("The content was reloaded."));
    } else {
        log_line("%s", a->content_trouble.message);
        thorp_rules_destroy(rules);
    }
    app_record(a);
}

static void reload_rules(app *a)
{
    thorp_rules *rules = content_rules(&a->content, &a->content_trouble);
    if (!rules) {
        return;
    }
    take_rules(a, rules);
    if (!a->play) {
        app_toast(a, tr("The content was reloaded."));
    } else if (play_is_shared(a->play)) {
        app_toast(a, tr("The content has changed, but a shared town cannot reload it."));
    } else if (!a->follows_content || a->halted) {
        app_toast(a, tr("The content has changed, but this town keeps its own."));
    } else {
        reload_town(a);
    }
}

void app_watch_files(app *a)
{
    const char *problem = art_take_problem(a->art);
    if (problem) {
        app_toast(a, problem);
    }
    if (!app_keeps_files(a) || a->seconds < a->next_look) {
        return;
    }
    a->next_look = a->seconds + 1;
    uint64_t rules = rules_stamp(&a->content), sounds = content_stamp(&a->content, ".sound");
    if (rules != a->rules_stamp) {
        a->rules_stamp = rules;
        reload_rules(a);
    }
    if (sounds != a->sounds_stamp) {
        a->sounds_stamp = sounds;
        app_load_sounds(a);
    }
    if (art_refresh(a->art)) {
        app_toast(a, tr("The art was reloaded."));
    }
}
