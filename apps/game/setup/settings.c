// The player's settings, and their file.
#include "setup/settings.h"

#include "common/system.h"
#include "support/folders.h"
#include "support/json.h"
#include "support/keys.h"
#include "support/words.h"

#include <stdio.h>
#include <string.h>
#include <thorp/files.h>

enum {
    FORMAT = 1,
    LARGEST_FILE = 1 << 20,
};

typedef enum setting_type {
    NUMBER,
    SWITCH,
    TEXT,
} setting_type;

#define MEMBER(name) offsetof(settings, name), sizeof((settings *)0)->name

static const struct setting {
    const char *key;
    setting_type type;
    size_t offset, size;
    int32_t usual, least, most; // a number may also be 0
} table[] = {
    {"volume", NUMBER, MEMBER(volumes.master), 80, 1, 100},
    {"ambient_volume", NUMBER, MEMBER(volumes.ambient), 80, 1, 100},
    {"effects_volume", NUMBER, MEMBER(volumes.effects), 80, 1, 100},
    {"music_volume", NUMBER, MEMBER(volumes.music), 60, 1, 100},
    {"scale", NUMBER, MEMBER(scale), 0, 1, SETTINGS_MOST_SCALE},
    {"width", NUMBER, MEMBER(width), 0, 640, 8192},
    {"height", NUMBER, MEMBER(height), 0, 360, 8192},
    {"autosave_minutes", NUMBER, MEMBER(autosave_minutes), 5, 1, 60},
    {"on_disaster", NUMBER, MEMBER(on_disaster), ON_DISASTER_SLOW, 1, ON_DISASTER_PAUSE},
    {"forecast", SWITCH, MEMBER(forecast), true, 0, 0},
    {"fullscreen", SWITCH, MEMBER(fullscreen), false, 0, 0},
    {"edge_pan", SWITCH, MEMBER(edge_pan), false, 0, 0},
    {"guide", SWITCH, MEMBER(guide), true, 0, 0},
    {"language", TEXT, MEMBER(language), 0, 0, 0},
    {"player", TEXT, MEMBER(player), 0, 0, 0},
    {"server", TEXT, MEMBER(server), 0, 0, 0},
    {"mod_index", TEXT, MEMBER(mod_index), 0, 0, 0},
};

static const char *string_of(const thorp_json *value)
{
    return thorp_json_type(value) == THORP_JSON_STRING ? thorp_json_text(value) : NULL;
}

// 0 turns things off, so only a value that says 0 may become it.
static int32_t number_of(const thorp_json *value, const struct setting *row)
{
    int64_t number = thorp_json_scaled(value, 1, -1);
    if (number == 0 &&
        strcspn(thorp_json_text(value), "123456789") >= strcspn(thorp_json_text(value), "eE")) {
        return 0;
    }
    return number < row->least ? row->usual : (int32_t)SDL_min(number, row->most);
}

static void read_setting(settings *s, const struct setting *row)
{
    const thorp_json *value = thorp_json_get(s->read, row->key);
    void *member = (char *)s + row->offset;
    int32_t type = thorp_json_type(value);
    if (row->type == NUMBER) {
        *(int32_t *)member = number_of(value, row);
    } else if (row->type == SWITCH) {
        *(bool *)member = type == THORP_JSON_TRUE || (type != THORP_JSON_FALSE && row->usual);
    } else if (string_of(value)) {
        SDL_utf8strlcpy(member, string_of(value), row->size);
    }
}

static void read_lists(settings *s)
{
    keys_reset();
    for (key_action action = 0; action < KEY_ACTION_COUNT; action++) {
        const char *name =
            string_of(thorp_json_get(thorp_json_get(s->read, "keys"), keys_name(action)));
        SDL_Scancode key = SDL_GetScancodeFromName(name);
        if (name && (key != SDL_SCANCODE_UNKNOWN || !*name) && key != SDL_SCANCODE_ESCAPE) {
            keys_bind(action, key);
        }
    }
    const thorp_json *mods = thorp_json_get(s->read, "mods");
    for (int32_t i = 0; i < thorp_json_count(mods) && s->mod_count < SETTINGS_MOST_MODS; i++) {
        const char *name = string_of(thorp_json_at(mods, i));
        if (name && *name) {
            SDL_utf8strlcpy(s->mods[s->mod_count++], name, sizeof *s->mods);
        }
    }
}

static thorp_result parse(settings *s, const char *path, thorp_error *error)
{
    thorp_bytes bytes = {0};
    thorp_result result = thorp_file_read(path, LARGEST_FILE, &bytes, error);
    if (result == THORP_OK && bytes.size > 0) {
        result = thorp_json_parse(NULL, path, bytes.data, bytes.size, &s->read, error);
    }
    thorp_bytes_free(&bytes);
    if (s->read && thorp_json_type(s->read) != THORP_JSON_OBJECT) {
        settings_free(s);
        return thorp_error_set(error, THORP_ERROR_CONTENT, "\"%s\" does not hold a JSON object.",
                               path);
    }
    return result;
}

static const char *value_text(const settings *s, const struct setting *row)
{
    const void *member = (const char *)s + row->offset;
    if (row->type == SWITCH) {
        return *(const bool *)member ? "true" : "false";
    }
    return row->type == TEXT ? words_quoted(member) : words("%d", *(const int32_t *)member);
}

static bool is_known(const char *key)
{
    for (size_t i = 0; i < SDL_arraysize(table); i++) {
        if (strcmp(key, table[i].key) == 0) {
            return true;
        }
    }
    return !strcmp(key, "format") || !strcmp(key, "mods") || !strcmp(key, "keys");
}

static bool is_action(const char *name)
{
    for (key_action action = 0; action < KEY_ACTION_COUNT; action++) {
        if (strcmp(name, keys_name(action)) == 0) {
            return true;
        }
    }
    return false;
}

static const char *text_of(const settings *s)
{
    const char *text = words("{\n  \"format\": %d,\n", FORMAT);
    for (size_t i = 0; i < SDL_arraysize(table); i++) {
        text = words("%s  \"%s\": %s,\n", text, table[i].key, value_text(s, &table[i]));
    }
    for (int32_t i = 0; i < thorp_json_count(s->read); i++) {
        const thorp_json *member = thorp_json_at(s->read, i);
        if (!is_known(thorp_json_key(member))) {
            text = words("%s  %s: %s,\n", text, words_quoted(thorp_json_key(member)),
                         json_text(member));
        }
    }
    text = words("%s  \"mods\": [", text);
    for (int i = 0; i < s->mod_count; i++) {
        text = words("%s%s%s", text, i ? ", " : "", words_quoted(s->mods[i]));
    }
    text = words("%s],\n  \"keys\": {", text);
    for (key_action action = 0; action < KEY_ACTION_COUNT; action++) {
        text = words("%s%s\n    \"%s\": %s", text, action ? "," : "", keys_name(action),
                     words_quoted(SDL_GetScancodeName(keys_bound(action))));
    }
    const thorp_json *keys = thorp_json_get(s->read, "keys");
    for (int32_t i = 0; thorp_json_key(thorp_json_at(keys, i)); i++) {
        const thorp_json *member = thorp_json_at(keys, i);
        if (!is_action(thorp_json_key(member))) {
            text = words("%s,\n    %s: %s", text, words_quoted(thorp_json_key(member)),
                         json_text(member));
        }
    }
    return words("%s\n  }\n}\n", text);
}

// Returns a sentence that says where, or "".
static const char *move_aside(const char *path)
{
    thorp_bytes aside = {0};
    bool moved = thorp_file_free_name(words("%s.broken", path), &aside, NULL) == THORP_OK &&
                 rename(path, aside.data) == 0;
    const char *news = moved ? trf("The file was kept as \"%s\".", file_base_name(aside.data)) : "";
    thorp_bytes_free(&aside);
    return news;
}

thorp_result settings_read(settings *s, const char *path, thorp_error *error)
{
    *s = (settings){0};
    thorp_error cause;
    thorp_result result = path && file_exists(path) ? parse(s, path, &cause) : THORP_OK;
    if (result != THORP_OK) {
        thorp_error_set(error, result, "%s\n%s", cause.message, move_aside(path));
    }
    for (size_t i = 0; i < SDL_arraysize(table); i++) {
        read_setting(s, &table[i]);
    }
    read_lists(s);
    s->stored = s->read ? SDL_strdup(text_of(s)) : NULL;
    return result;
}

thorp_result settings_write(settings *s, const char *path, thorp_error *error)
{
    const char *text = text_of(s);
    if (s->stored && strcmp(s->stored, text) == 0) {
        return THORP_OK;
    }
    if (thorp_json_scaled(thorp_json_get(s->read, "format"), 1, 1) > FORMAT) {
        return thorp_error_set(
            error, THORP_ERROR_VERSION, "%s",
            tr("A newer Thorp wrote their file, so changes last only until you quit."));
    }
    thorp_result result = folder_prepare(path, error);
    result = result ? result : thorp_file_write(path, text, strlen(text), error);
    if (result == THORP_OK) {
        SDL_free(s->stored);
        s->stored = SDL_strdup(text);
    }
    return result;
}

void settings_free(settings *s)
{
    thorp_json_destroy(s->read);
    SDL_free(s->stored);
    s->read = NULL;
    s->stored = NULL;
}

float settings_scale(const settings *s, int width, int height)
{
    // In steps of a quarter, so that dragging a window's edge does not remake every texture.
    int natural = SDL_min(width * 100 / 1280, height * 100 / 720) / 25 * 25;
    int largest = SDL_min(width * 100 / 960, height * 100 / 540) / 25 * 25;
    int wanted = s->scale ? SDL_max(s->scale, SETTINGS_LEAST_SCALE) : SDL_max(natural, 100);
    return (float)SDL_max(50, SDL_min(wanted, largest)) / 100;
}

const char *settings_language(const settings *s)
{
    if (s->language[0]) {
        return s->language;
    }
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < SDL_arraysize(variables); i++) {
        const char *locale = SDL_getenv(variables[i]);
        if (locale && *locale) {
            return words("%.*s", (int)strcspn(locale, ".@"), locale);
        }
    }
    // Windows sets none of those.
    SDL_Locale *wanted = ON_WINDOWS ? SDL_GetPreferredLocales() : NULL;
    const char *language = !wanted || !wanted->language ? "en"
                           : wanted->country ? words("%s_%s", wanted->language, wanted->country)
                                             : words("%s", wanted->language);
    SDL_free(wanted);
    return language;
}

int settings_mod_place(const settings *s, const char *name)
{
    for (int i = 0; i < s->mod_count; i++) {
        if (strcmp(s->mods[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

void settings_turn_mod(settings *s, const char *name, bool on)
{
    int place = settings_mod_place(s, name);
    if (on && place < 0 && s->mod_count < SETTINGS_MOST_MODS) {
        SDL_strlcpy(s->mods[s->mod_count++], name, sizeof *s->mods);
    } else if (!on && place >= 0) {
        s->mod_count--;
        memmove(s->mods[place], s->mods[place + 1],
                (size_t)(s->mod_count - place) * sizeof *s->mods);
    }
}
