// Saved towns in the player's folder.
#include "saves.h"

#include "failure.h"
#include "folders.h"
#include "play_state.h"
#include "words.h"

#include <string.h>
#include <sys/stat.h>
#include <thorp/files.h>
#include <thorp/host.h>

const char *saves_path(const char *name)
{
    return folder_path(words("saves/%s" SAVE_ENDING, name));
}

static const char *autosave(const char *town, int slot)
{
    return saves_path(words("%s (autosave %d)", file_name_from(town), slot));
}

const char *saves_autosave_path(const char *town)
{
    int oldest = 0;
    double earliest = 0;
    for (int slot = 1; slot <= AUTOSAVES; slot++) {
        struct stat facts;
        if (stat(autosave(town, slot), &facts) != 0) {
            return autosave(town, slot);
        }
        double written = (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9;
        if (!oldest || written < earliest) {
            oldest = slot;
            earliest = written;
        }
    }
    return autosave(town, oldest);
}

static bool is_taken(const char *name)
{
    bool taken = file_exists(saves_path(file_name_from(name)));
    for (int slot = 1; slot <= AUTOSAVES; slot++) {
        taken |= file_exists(autosave(name, slot));
    }
    return taken;
}

const char *saves_unused_name(const char *name)
{
    const char *unused = name;
    for (int number = 2; is_taken(unused) && number < 10000; number++) {
        unused = words("%s %d", name, number);
    }
    return unused;
}

const char *saves_town_name(const thorp_world *world)
{
    size_t size = 0;
    const char *name = thorp_world_chunk(world, TOWN_NAME_CHUNK, &size);
    if (!name || size >= 2 * TOWN_NAME_SIZE) {
        return NULL;
    }
    name = words("%.*s", (int)size, name);
    return *file_name_from(name) ? name : NULL;
}

thorp_result saves_write(const thorp_world *world, const char *path, thorp_error *error)
{
    thorp_bytes bytes = {0};
    thorp_result result = folder_prepare(path, error);
    result = result ? result : thorp_world_save(world, &bytes, error);
    result = result ? result : thorp_save_compress(&bytes, error);
    result = result ? result : thorp_file_write(path, bytes.data, bytes.size, error);
    thorp_bytes_free(&bytes);
    return result;
}

static thorp_world_def def_under(const thorp_rules *rules)
{
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    return def;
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
        return failure(error, cause.code, "Cannot load \"%s\": %s", path, cause.message);
    }
    save->rules = content_rules(c, &save->trouble);
    if (!save->rules) {
        return THORP_OK;
    }
    thorp_world_def def = def_under(save->rules);
    result = thorp_world_load_dropping(&def, save->bytes.data, save->bytes.size, &save->world,
                                       &save->dropped, &save->trouble);
    if (result != THORP_OK && result != THORP_ERROR_CONTENT) {
        return failure(error, result, "Cannot load \"%s\": %s", path, save->trouble.message);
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
        thorp_world_def def = def_under(rules);
        if (!rules ||
            thorp_world_load(&def, save->bytes.data, save->bytes.size, &world, error) != THORP_OK) {
            thorp_rules_destroy(rules);
            return NULL;
        }
        return play_adopt(rules, world, error);
    }
    if (!save->world) {
        failure(error, save->trouble.code, "%s", save->trouble.message);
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
