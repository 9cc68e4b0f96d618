#include "setup/mod_task.h"

#include "common/mod_sources.h"
#include "support/folders.h"
#include "support/json.h"
#include "support/system.h"
#include "support/words.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

typedef thorp_result (*manager_call)(const thorp_mods_def *def, const char *const *names,
                                     thorp_bytes *answer, thorp_error *error);

#ifdef THORP_WITH_MODS
const bool has_mod_manager = true;
static const manager_call calls[] = {thorp_mods_search, thorp_mods_install, thorp_mods_update,
                                     thorp_mods_remove};
static const manager_call order = thorp_mods_order;
static thorp_result (*const recover)(const thorp_mods_def *, thorp_error *) = thorp_mods_recover;
#else
const bool has_mod_manager = false;
static const manager_call calls[MOD_REMOVE + 1], order;
static thorp_result (*const recover)(const thorp_mods_def *, thorp_error *);
#endif

struct mod_task {
    const mod_request *request;
    mod_sources sources;
    char *folder, *index;
    SDL_Thread *thread;
    SDL_atomic_t done, stopping;

    SDL_SpinLock lock; // of these two
    char what[128];
    float share;

    thorp_result result;
    thorp_bytes answer;
    thorp_error error;
};

bool mod_names_add(mod_names *names, const char *name)
{
    char *copy = names->count < SETTINGS_MOST_MODS ? strdup(name) : NULL;
    if (copy) {
        names->items[names->count++] = copy;
    }
    return copy != NULL;
}

void mod_names_clear(mod_names *names)
{
    for (int i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    *names = (mod_names){0};
}

// It runs on the task's thread, where the words of a frame must not be used.
static bool note_progress(void *context, const char *what, int64_t done, int64_t total)
{
    mod_task *t = context;
    const char *slash = strrchr(what, '/');
    SDL_AtomicLock(&t->lock);
    SDL_utf8strlcpy(t->what, slash && slash[1] ? slash + 1 : what, sizeof t->what);
    t->share = total > 0 ? (float)SDL_min(done, total) / (float)total : 0;
    SDL_AtomicUnlock(&t->lock);
    return !SDL_AtomicGet(&t->stopping);
}

static int run(void *context)
{
    mod_task *t = context;
    t->result = calls[t->request->action](
        &t->sources.def, (const char *const *)t->request->names.items, &t->answer, &t->error);
    SDL_AtomicSet(&t->done, 1);
    return 0;
}

mod_task *mod_task_start(const mod_request *request, const char *index, const char *program,
                         thorp_error *error)
{
    if (!has_mod_manager) {
        thorp_error_set(error, THORP_ERROR_REFUSED, "%s",
                        tr("This game was built without the mod manager."));
        return NULL;
    }
    mod_task *t = calloc(1, sizeof *t);
    if (!t) {
        failure_of_memory(error);
        return NULL;
    }
    t->request = request;
    t->folder = strdup(folder_path("mods"));
    t->index = strdup(index);
    mod_sources_read(&t->sources, program);
    t->sources.indexes[0] = index[0] ? t->index : NULL;
    thorp_mods_def *def = &t->sources.def;
    def->folder = t->folder;
    def->flags = request->flags;
    def->progress = note_progress;
    def->context = t;
    t->thread = t->folder && t->index ? SDL_CreateThread(run, "mods", t) : NULL;
    if (!t->thread) {
        t->result = failure_of_memory(&t->error);
        mod_task_end(t, NULL, error);
        return NULL;
    }
    return t;
}

bool mod_task_is_done(mod_task *t)
{
    return SDL_AtomicGet(&t->done);
}

const char *mod_task_progress(mod_task *t, float *share)
{
    SDL_AtomicLock(&t->lock);
    const char *what = words("%s", t->what);
    *share = t->share;
    SDL_AtomicUnlock(&t->lock);
    return what;
}

void mod_task_stop(mod_task *t)
{
    SDL_AtomicSet(&t->stopping, 1);
}

thorp_result mod_task_end(mod_task *t, thorp_json **answer, thorp_error *error)
{
    SDL_WaitThread(t->thread, NULL);
    thorp_result result = t->result;
    if (result == THORP_OK && answer) {
        result = thorp_json_take(&t->answer, answer, &t->error);
    }
    if (result != THORP_OK && error) {
        *error = t->error;
    }
    thorp_bytes_free(&t->answer);
    mod_sources_free(&t->sources);
    free(t->folder);
    free(t->index);
    free(t);
    return result;
}

thorp_result mods_recover(thorp_error *error)
{
    thorp_mods_def def = {.size = sizeof def, .folder = folder_path("mods")};
    return has_mod_manager ? recover(&def, error) : THORP_OK;
}

thorp_result mods_put_in_order(settings *s, const mod_names *first, const char *program,
                               thorp_error *error)
{
    if (!has_mod_manager) {
        return THORP_OK;
    }
    const char *names[2 * SETTINGS_MOST_MODS + 1] = {0};
    const char *missing[SETTINGS_MOST_MODS]; // they stay on, in case they come back
    int count = 0, missing_count = 0;
    for (; first && count < first->count; count++) {
        names[count] = first->items[count];
    }
    for (int i = 0; i < s->mod_count; i++) {
        const char *name = words("%s", s->mods[i]);
        if (file_exists(folder_path(words("mods/%s", name)))) {
            names[count++] = name;
        } else {
            missing[missing_count++] = name;
        }
    }
    mod_sources sources;
    mod_sources_read(&sources, program);
    sources.def.folder = folder_path("mods");
    thorp_bytes answer = {0};
    thorp_json *root = NULL;
    thorp_result result = order(&sources.def, names, &answer, error);
    mod_sources_free(&sources);
    result = result ? result : thorp_json_take(&answer, &root, error);
    const thorp_json *ordered = thorp_json_get(root, "mods");
    count = thorp_json_count(ordered);
    if (result == THORP_OK && count + missing_count > SETTINGS_MOST_MODS) {
        result = thorp_error_set(error, THORP_ERROR_ARGUMENT, "The game takes at most %d mods.",
                                 SETTINGS_MOST_MODS);
    }
    for (int i = 0; result == THORP_OK && i < count + missing_count; i++) {
        SDL_utf8strlcpy(s->mods[i],
                        i < count ? member_text(thorp_json_at(ordered, i), "folder")
                                  : missing[i - count],
                        sizeof *s->mods);
        s->mod_count = i + 1;
    }
    thorp_json_destroy(root);
    return result;
}
