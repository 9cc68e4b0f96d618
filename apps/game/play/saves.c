// Saved towns in the player's folder.
#include "play/saves.h"

#include "common/system.h"
#include "play/play_state.h"
#include "support/folders.h"
#include "support/words.h"

#include <SDL.h>
#include <string.h>
#include <thorp/files.h>
#include <thorp/host.h>

// The town's name, a line feed and a mark, which tells apart games begun from one unnamed save.
static const char name_chunk[] = "thorp.name";

const char *saves_path(const char *name)
{
    return folder_path(words("saves/%s" SAVE_ENDING, name));
}

static const char *slot_path(const char *town, save_series series, int slot)
{
    const char *label = series == SERIES_AUTOSAVE ? words("autosave %d", slot)
                        : slot > 1                ? words("quick %d", slot)
                                                  : "quick";
    return saves_path(words("%s (%s)", file_name_from(town), label));
}

static bool has_mark_of(const thorp_bytes *save, const thorp_world *world)
{
    size_t size = 0;
    const void *own = thorp_world_chunk(world, name_chunk, &size);
    thorp_bytes found = {0};
    thorp_save_chunk(NULL, save->data, save->size, name_chunk, &found, NULL);
    bool same = own ? found.size == size && memcmp(found.data, own, size) == 0 : !found.data;
    thorp_bytes_free(&found);
    return same;
}

// Reading a city's save takes seconds, so what the latest few files held is remembered.
enum {
    REMEMBERED_SAVES = 16
};

static struct {
    char key[4 * TOWN_NAME_SIZE];
    int64_t tick;
} remembered[REMEMBERED_SAVES];

// Differs for another file, another state of it, or another game that asks.
static const char *key_for(const char *path, const thorp_world *world)
{
    file_state file = look_at_file(path);
    size_t size = 0;
    const char *mark = thorp_world_chunk(world, name_chunk, &size);
    return words("%llx %llx %llx %llx %llx %.*s", (unsigned long long)file.version[0],
                 (unsigned long long)file.version[1], (unsigned long long)file.version[2],
                 (unsigned long long)file.version[3],
                 (unsigned long long)thorp_world_identity(world),
                 (int)SDL_min(size, sizeof remembered->key), mark ? mark : "");
}

static void remember(const char *key, int64_t tick)
{
    memmove(remembered + 1, remembered, sizeof remembered - sizeof *remembered);
    SDL_strlcpy(remembered->key, key, sizeof remembered->key);
    remembered->tick = tick;
}

void saves_note_written(const char *path, const thorp_world *world, int64_t tick)
{
    remember(key_for(path, world), tick);
}

// The tick of the save at `path`, or -1 unless it holds this game of this town.
static int64_t tick_held(const char *path, const thorp_world *world)
{
    const char *key = key_for(path, world);
    for (int i = 0; i < REMEMBERED_SAVES; i++) {
        if (strcmp(remembered[i].key, key) == 0) {
            return remembered[i].tick;
        }
    }
    thorp_bytes save = {0};
    thorp_save_facts facts;
    bool is_own =
        thorp_save_read(path, &save, NULL) == THORP_OK &&
        thorp_save_describe(NULL, save.data, save.size, &facts, sizeof facts, NULL) == THORP_OK &&
        facts.identity == thorp_world_identity(world) && has_mark_of(&save, world);
    thorp_bytes_free(&save);
    remember(key, is_own ? facts.tick : -1);
    return remembered->tick;
}

const char *saves_next_path(const thorp_world *world, const char *town, save_series series,
                            const char *spared)
{
    int slot = 1, own = 0;
    const char *earliest = NULL;
    int64_t earliest_tick = thorp_world_tick(world) + 1;
    for (; file_exists(slot_path(town, series, slot)); slot++) {
        const char *path = slot_path(town, series, slot);
        int64_t tick = tick_held(path, world);
        own += tick >= 0;
        if (tick >= 0 && tick < earliest_tick && !thorp_file_same(path, spared)) {
            earliest = path;
            earliest_tick = tick;
        }
    }
    bool is_full = own >= (series == SERIES_AUTOSAVE ? AUTOSAVES : 1);
    return is_full && earliest ? earliest : slot_path(town, series, slot);
}

static bool is_anothers(const char *name, const thorp_world *world)
{
    bool taken = false;
    for (int slot = 0; slot <= AUTOSAVES; slot++) {
        const char *path =
            slot ? slot_path(name, SERIES_AUTOSAVE, slot) : slot_path(name, SERIES_QUICK, 1);
        if (tick_held(path, world) >= 0) {
            return false;
        }
        taken |= file_exists(path);
    }
    return taken;
}

const char *saves_own_name(const thorp_world *world, const char *name)
{
    const char *own = name;
    for (int number = 2; number < 10000 && is_anothers(own, world); number++) {
        own = words("%s %d", name, number);
    }
    return own;
}

const char *saves_town_name(const thorp_world *world)
{
    size_t size = 0;
    const char *chunk = thorp_world_chunk(world, name_chunk, &size);
    const char *end = chunk ? memchr(chunk, '\n', SDL_min(size, TOWN_NAME_SIZE)) : NULL;
    const char *name = end ? words("%.*s", (int)(end - chunk), chunk) : "";
    return *file_name_from(name) ? name : NULL;
}

void saves_name_town(play *p, const char *name)
{
    const char *chunk = words("%s\n%llx.%llx", name, (unsigned long long)time(NULL),
                              (unsigned long long)SDL_GetPerformanceCounter());
    thorp_session_set_chunk(p->session, name_chunk, chunk, strlen(chunk), NULL);
}

thorp_result saves_open(opened_save *save, const char *path, const content *c, thorp_error *error)
{
    saves_close(save);
    thorp_result result = thorp_save_read(path, &save->bytes, error);
    if (result != THORP_OK) {
        return result;
    }
    thorp_error cause;
    save->own_rules = content_rules_of_save(save->bytes.data, save->bytes.size, &cause);
    if (!save->own_rules && cause.code != THORP_ERROR_CONTENT) {
        return thorp_error_set(error, cause.code, "Cannot load \"%s\": %s", path, cause.message);
    }
    save->rules = content_rules(c, &save->trouble);
    if (!save->rules) {
        return THORP_OK;
    }
    thorp_world_def def = content_world_def(save->rules);
    result = thorp_world_load_dropping(&def, save->bytes.data, save->bytes.size, &save->world,
                                       &save->dropped, &save->trouble);
    if (result != THORP_OK && result != THORP_ERROR_CONTENT) {
        return thorp_error_set(error, result, "Cannot load \"%s\": %s", path,
                               save->trouble.message);
    }
    save->is_same =
        save->world && save->own_rules &&
        thorp_rules_fingerprint(save->rules) == thorp_rules_fingerprint(save->own_rules);
    return THORP_OK;
}

play *saves_play(opened_save *save, bool own_content, thorp_error *error)
{
    if (own_content) {
        thorp_world *world = NULL;
        thorp_rules *rules = content_rules_of_save(save->bytes.data, save->bytes.size, error);
        thorp_world_def def = content_world_def(rules);
        if (!rules ||
            thorp_world_load(&def, save->bytes.data, save->bytes.size, &world, error) != THORP_OK) {
            thorp_rules_destroy(rules);
            return NULL;
        }
        return play_adopt(rules, world, error);
    }
    if (!save->world) {
        thorp_error_set(error, save->trouble.code, "%s", save->trouble.message);
        return NULL;
    }
    play *p = play_adopt(save->rules, save->world, error);
    save->rules = NULL;
    save->world = NULL;
    return p;
}

void saves_close(opened_save *save)
{
    thorp_world_destroy(save->world);
    thorp_rules_destroy(save->rules);
    thorp_rules_destroy(save->own_rules);
    thorp_bytes_free(&save->bytes);
    thorp_bytes_free(&save->dropped);
    *save = (opened_save){0};
}
