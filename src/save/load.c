// Opens saves: their content, their chunks, and the world itself.
#include "save/fill.h"
#include "save/match.h"
#include "save/mods.h"
#include "thorp/save.h"

thorp_result thorp_rules_add_save(thorp_rules *content, const void *save, size_t size,
                                  thorp_error *error)
{
    if (!content) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "The rules are NULL.");
    }
    save_reader r;
    thorp_result result = save_open(&r, &content->rules.heap.allocator, save, size, error);
    if (result == THORP_OK) {
        result = thorp_rules_begin_mod(content, "save", error);
    }
    if (result == THORP_OK) {
        result = thorp_rules_add_file(content, SAVED_CONTENT_FILE, r.content.bytes, r.content.size,
                                      error);
    }
    if (result == THORP_OK) {
        mods_restore(&r, &content->rules);
    }
    save_close(&r);
    return result;
}

static thorp_result refuse_losses(const save_reader *r, thorp_error *error)
{
    char buffer[sizeof r->fault];
    text losses = text_in(buffer, sizeof buffer);
    match_list_losses(r, ", ", &losses);
    if (losses.length == 0) {
        return THORP_OK;
    }
    if (r->simulation > SIMULATION_VERSION) {
        return thorp_error_set(error, THORP_ERROR_VERSION,
                               "The save comes from a newer Thorp, and this one would drop %s%s.",
                               buffer, losses.cut ? "..." : "");
    }
    return thorp_error_set(error, THORP_ERROR_CONTENT,
                           "Loading the save under this content would drop %s%s.", buffer,
                           losses.cut ? "..." : "");
}

thorp_result thorp_world_load(const thorp_world_def *given, const void *save, size_t size,
                              thorp_world **out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the world.");
    }
    *out = NULL;
    thorp_world_def def;
    thorp_result result = world_def_read(given, &def, error);
    if (result != THORP_OK) {
        return result;
    }
    save_reader r;
    world *w = NULL;
    result = save_open(&r, &def.allocator, save, size, error);
    result = result == THORP_OK ? fill_world(&r, &def, NULL, &w, error) : result;
    result = result == THORP_OK ? refuse_losses(&r, error) : result;
    result = result == THORP_OK ? fill_finish(&r, &w, error) : result;
    if (result == THORP_OK) {
        *out = w;
    } else {
        world_destroy(w);
    }
    save_close(&r);
    return result;
}

thorp_result thorp_save_chunk(const thorp_allocator *allocator, const void *save, size_t size,
                              const char *name, thorp_bytes *out, thorp_error *error)
{
    if (!name || !out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A chunk needs a name and a place to go.");
    }
    *out = (thorp_bytes){0};
    save_reader r;
    thorp_result result = save_open(&r, allocator, save, size, error);
    byte_span found = result == THORP_OK ? save_find_chunk(&r, name) : (byte_span){0};
    result = result == THORP_OK ? save_result(&r, error) : result;
    save_close(&r);
    if (result != THORP_OK) {
        return result;
    }
    if (found.size == 0) {
        return thorp_error_set(error, THORP_ERROR_NOT_FOUND, "The save has no chunk \"%s\".", name);
    }
    text copy = {.heap = &r.heap};
    text_append(&copy, found.bytes, found.size);
    return text_hand_over(&copy, out, error);
}
