// Making a town: from the choices that the content offers, or from a scenario.
#include "play/founding.h"

#include "common/folders.h"
#include "play/play_state.h"
#include "support/json.h"
#include "support/words.h"

#include <SDL.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>
#include <thorp/steward.h>
#include <time.h>

static const thorp_json *offered(const thorp_rules *rules, const char *key)
{
    return thorp_json_get(thorp_rules_json(rules, "interface", 1), key);
}

const thorp_json *founding_choices(const thorp_rules *rules, founding_list list)
{
    static const char *const keys[FOUNDING_LISTS] = {"sizes", "difficulties", "scenarios"};
    return offered(rules, keys[list]);
}

void founding_reset(founding *f, const thorp_rules *rules)
{
    for (founding_list list = 0; list < FOUNDING_LISTS; list++) {
        const thorp_json *choices = founding_choices(rules, list);
        f->picks[list] = 0;
        for (int32_t i = 0; i < thorp_json_count(choices); i++) {
            f->picks[list] =
                member_is_true(thorp_json_at(choices, i), "usual") ? i : f->picks[list];
        }
    }
}

void founding_roll(founding *f, const thorp_rules *rules)
{
    uint64_t luck = (SDL_GetPerformanceCounter() ^ (uint64_t)time(NULL)) * 0x9e3779b97f4a7c15U;
    snprintf(f->seed, sizeof f->seed, "%d", (int)((luck >> 20) % 999999 + 1));
    const thorp_json *parts = offered(rules, "town_names");
    const char *name = "";
    for (int32_t i = 0; i < thorp_json_count(parts); i++) {
        const thorp_json *list = thorp_json_at(parts, i);
        luck = luck * 0x5851f42d4c957f2dU + 1;
        uint64_t count = (uint64_t)SDL_max(1, thorp_json_count(list));
        const char *part = thorp_json_text(thorp_json_at(list, (int32_t)((luck >> 33) % count)));
        name = words("%s%s", name, part ? part : "");
    }
    SDL_utf8strlcpy(f->name, *name ? name : "Thorp", sizeof f->name);
}

uint64_t founding_seed(const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    errno = 0;
    uint64_t seed = strtoull(text, NULL, 10);
    if (strspn(text, "0123456789") == length && errno == 0) {
        return seed;
    }
    seed = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        seed = (seed ^ (unsigned char)text[i]) * 0x100000001b3U;
    }
    return seed;
}

// The content's own start with each pick's "town" laid over it. NULL if none changes it.
static const char *start_for(const founding *f, const thorp_rules *rules)
{
    const char *text = NULL;
    for (founding_list list = 0; list < FOUNDING_LISTS; list++) {
        int pick = (list == FOUNDING_SCENARIOS) == f->is_scenario ? f->picks[list] : -1;
        const thorp_json *over =
            thorp_json_get(thorp_json_at(founding_choices(rules, list), pick), "town");
        thorp_json *so_far = NULL;
        if (over && text) {
            thorp_json_parse(NULL, "new_town", text, strlen(text), &so_far, NULL);
        }
        if (over) {
            text = json_merged(so_far ? so_far : thorp_rules_json(rules, "new_town", 1), over);
        }
        thorp_json_destroy(so_far);
    }
    return text;
}

// Two towns of one seed are played differently, so neither may replace the other.
static uint64_t fresh_identity(void)
{
    return ((uint64_t)time(NULL) << 32) ^ SDL_GetPerformanceCounter();
}

thorp_result founding_make_world(const founding *f, const thorp_rules *rules, thorp_world **out,
                                 thorp_error *error)
{
    const char *start = start_for(f, rules);
    thorp_world_def def = content_world_def(rules);
    def.seed = founding_seed(f->seed);
    def.identity = fresh_identity();
    def.scenario = start;
    def.scenario_size = start ? strlen(start) : 0;
    def.scenario_path = "new_town";
    return thorp_world_create(&def, out, error);
}

play *founding_play(const founding *f, const content *c, thorp_error *error)
{
    thorp_world *world = NULL;
    thorp_rules *rules = content_rules(c, error);
    if (!rules || founding_make_world(f, rules, &world, error) != THORP_OK) {
        thorp_rules_destroy(rules);
        return NULL;
    }
    return play_adopt(rules, world, error);
}

static thorp_result add_mod(const scenario *s, const thorp_json *mod, content *c,
                            thorp_error *error)
{
    if (thorp_json_type(mod) != THORP_JSON_STRING) {
        return thorp_error_set(error, THORP_ERROR_CONTENT,
                               "%s:%d:%d: error: \"mods\" must list paths", s->path,
                               thorp_json_line(mod), thorp_json_column(mod));
    }
    char *path = scenario_mod_path(s->path, thorp_json_text(mod));
    thorp_result result = content_add(c, path, error);
    free(path);
    return result;
}

// A bare path is taken for a save or a recording by its ending alone.
static thorp_result refuse_mix_up(const scenario *s, thorp_error *error)
{
    if (looks_like_save(s->bytes)) {
        return thorp_error_set(error, THORP_ERROR_CONTENT,
                               "\"%s\" is a save, not a scenario; open it with --load.", s->path);
    }
    if (looks_like_recording(s->bytes)) {
        return thorp_error_set(error, THORP_ERROR_CONTENT,
                               "\"%s\" is a recording, not a scenario; watch it with --replay.",
                               s->path);
    }
    return THORP_OK;
}

thorp_result scenario_read(scenario *s, const char *path, content *c, thorp_error *error)
{
    s->path = path;
    thorp_result result = thorp_file_read(path, THORP_MAX_SCENARIO_FILE, &s->bytes, error);
    result = result ? result : refuse_mix_up(s, error);
    result = result ? result
                    : thorp_json_parse_scenario(NULL, path, s->bytes.data, s->bytes.size, &s->root,
                                                error);
    c->without_stock = thorp_json_type(thorp_json_get(s->root, "base")) == THORP_JSON_FALSE;
    const thorp_json *mods = thorp_json_get(s->root, "mods");
    if (thorp_json_type(mods) > THORP_JSON_NULL && thorp_json_type(mods) != THORP_JSON_ARRAY) {
        return add_mod(s, mods, c, error);
    }
    for (int32_t i = 0; i < thorp_json_count(mods) && result == THORP_OK; i++) {
        result = add_mod(s, thorp_json_at(mods, i), c, error);
    }
    return result;
}

play *scenario_play(const scenario *s, const char *seed, const content *c, thorp_error *error)
{
    const char *own_seed = thorp_json_text(thorp_json_get(s->root, "seed"));
    thorp_rules *rules = content_rules(c, error);
    thorp_world_def def = content_world_def(rules);
    def.seed = strtoull(seed ? seed : own_seed ? own_seed : "1", NULL, 10);
    def.identity = fresh_identity();
    def.scenario = s->bytes.data;
    def.scenario_size = s->bytes.size;
    def.scenario_path = s->path;
    thorp_world *world = NULL;
    if (!rules || thorp_world_create(&def, &world, error) != THORP_OK) {
        thorp_rules_destroy(rules);
        return NULL;
    }
    thorp_steward_appoint(world, member_is_true(s->root, "steward"), NULL);
    return play_adopt(rules, world, error);
}

void scenario_free(scenario *s)
{
    thorp_json_destroy(s->root);
    thorp_bytes_free(&s->bytes);
    *s = (scenario){0};
}
