// Reads each mod's sounds/ folder, then synthesises and decodes in the background.
#include "sound/bank.h"

#include "support/json.h"
#include "thorp/files.h"

#include <SDL_mixer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_RECORDING_BYTES = 16 << 20,
};

static void complain(const sound_bank *b, const char *place, const char *cause)
{
    char message[1024];
    snprintf(message, sizeof message, "%.700s: error: %s", place, cause);
    b->report(b->context, message);
}

static bank_sound *find(const sound_bank *b, int32_t among, const char *name)
{
    for (int32_t i = 0; name && i < among; i++) {
        if (strcmp(b->sounds[i]->name, name) == 0) {
            return b->sounds[i];
        }
    }
    return NULL;
}

static bank_sound *find_or_add(sound_bank *b, const char *name, const char *path)
{
    bank_sound *s = find(b, b->count, name);
    if (s) {
        return s;
    }
    s = b->count < BANK_MOST_SOUNDS ? calloc(1, sizeof *s) : NULL;
    char *copy = s ? strdup(name) : NULL;
    if (!copy) {
        complain(b, path, "there is no room for another sound");
        free(s);
        return NULL;
    }
    s->name = copy;
    recipe_read(NULL, &s->recipe, &s->fault);
    b->sounds[b->count++] = s;
    return s;
}

static void add_description(sound_bank *b, const thorp_json *description)
{
    recipe r;
    thorp_error error;
    if (!recipe_read(description, &r, &error)) {
        b->report(b->context, error.message);
        return;
    }
    bank_sound *s = find_or_add(b, thorp_json_key(description), thorp_json_file(description));
    if (s) {
        s->recipe = r;
        s->recipe.description = description;
        s->mod = b->mods_read;
        free(s->recording);
        s->recording = NULL;
    }
}

static void add_descriptions(sound_bank *b, const char *path)
{
    thorp_json **files = realloc(b->files, (size_t)(b->file_count + 1) * sizeof(thorp_json *));
    if (!files) {
        complain(b, path, "there is not enough memory to read it");
        return;
    }
    b->files = files;
    thorp_json *file = NULL;
    thorp_error error;
    if (json_read(path, THORP_MAX_CONTENT_FILE, &file, &error) != THORP_OK) {
        b->report(b->context, error.message);
    } else if (thorp_json_type(file) != THORP_JSON_OBJECT) {
        complain(b, path, "expected an object in { } whose keys name sounds");
    } else {
        for (int32_t i = 0; i < thorp_json_count(file); i++) {
            add_description(b, thorp_json_at(file, i));
        }
    }
    files[b->file_count++] = file;
}

static void add_recording(sound_bank *b, const char *path)
{
    const char *file = strrchr(path, '/') + 1;
    char *name = strdup(file);
    if (name) {
        *strrchr(name, '.') = '\0';
    }
    bank_sound *s = name ? find_or_add(b, name, path) : NULL;
    if (s) {
        free(s->recording);
        s->recording = strdup(path);
    }
    free(name);
}

static void add_each(sound_bank *b, const char *folder, const char *ending,
                     void (*add)(sound_bank *b, const char *path))
{
    thorp_bytes paths = {0};
    thorp_error error;
    if (thorp_folder_list(folder, ending, &paths, &error) != THORP_OK) {
        b->report(b->context, error.message);
        return;
    }
    for (const char *path = paths.data; path && *path; path += strlen(path) + 1) {
        add(b, path);
    }
    thorp_bytes_free(&paths);
}

static void add_mod(sound_bank *b, const char *mod)
{
    char *folder = NULL;
    if (SDL_asprintf(&folder, "%s/sounds", mod) < 0) {
        return;
    }
    struct stat status;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode)) {
        add_each(b, folder, ".sound", add_descriptions);
        add_each(b, folder, ".wav", add_recording);
        add_each(b, folder, ".ogg", add_recording);
    }
    SDL_free(folder);
}

// SDL_mixer converts to the format that it was opened with: 16-bit stereo at SOUND_RATE.
static sound_clip decode(const char *path, thorp_error *fault)
{
    sound_clip clip = {.channels = 2};
    thorp_bytes bytes = {0};
    if (thorp_file_read(path, MOST_RECORDING_BYTES, &bytes, fault) != THORP_OK) {
        return clip;
    }
    SDL_ClearError();
    Mix_Chunk *chunk =
        bytes.size > 0 ? Mix_LoadWAV_RW(SDL_RWFromConstMem(bytes.data, (int)bytes.size), 1) : NULL;
    clip.frames = chunk ? (int32_t)(chunk->alen / (2 * sizeof(int16_t))) : 0;
    clip.samples = clip.frames > 0 ? malloc(chunk->alen) : NULL;
    if (clip.samples) {
        memcpy(clip.samples, chunk->abuf, chunk->alen);
    } else {
        fault->code = THORP_ERROR_CONTENT;
        snprintf(fault->message, sizeof fault->message,
                 "%.300s: error: this is no WAV or OGG file that can be played (%.100s)", path,
                 *SDL_GetError() ? SDL_GetError() : "it is empty");
    }
    Mix_FreeChunk(chunk);
    thorp_bytes_free(&bytes);
    return clip;
}

static void make(bank_sound *s)
{
    if (s->recording) {
        s->takes[0] = decode(s->recording, &s->fault);
        s->is_recorded = s->takes[0].samples != NULL;
    }
    if (s->is_recorded) {
        s->take_count = 1;
        return;
    }
    chance seed = SDL_crc32(0, s->name, strlen(s->name));
    while (s->recipe.layer_count > 0 && s->take_count < (int32_t)s->recipe.takes) {
        s->takes[s->take_count] = synth_make(&s->recipe, seed++);
        if (!s->takes[s->take_count].samples) {
            return;
        }
        s->take_count++;
    }
}

static int make_all(void *context)
{
    sound_bank *b = context;
    for (int32_t i = 0; i < b->count && !SDL_AtomicGet(&b->cancelled); i++) {
        make(b->sounds[i]);
        SDL_AtomicIncRef(&b->made);
    }
    return 0;
}

static void check_instruments(const sound_bank *b, const bank_sound *s)
{
    const sound_tune *tune = &s->recipe.tune;
    const char *const names[] = {tune->lead, tune->backing, tune->bass};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        if (names[i] && !find(b, b->count, names[i])) {
            char cause[200];
            snprintf(cause, sizeof cause, "this tune names the unknown sound \"%.100s\"", names[i]);
            complain(b, s->name, cause);
        }
    }
}

sound_bank *bank_load(const char *const *mods, int32_t count, sound_report report, void *context)
{
    sound_bank *b = calloc(1, sizeof *b);
    if (!b) {
        return NULL;
    }
    b->report = report;
    b->context = context;
    for (; b->mods_read < count; b->mods_read++) {
        add_mod(b, mods[b->mods_read]);
    }
    for (int32_t i = 0; i < b->count; i++) {
        check_instruments(b, b->sounds[i]);
    }
    b->maker = SDL_CreateThread(make_all, "sounds", b);
    if (!b->maker) {
        make_all(b);
    }
    return b;
}

void bank_check_names(const sound_bank *b, const thorp_rules *rules, int32_t first_mod)
{
    for (int32_t i = 0; i < b->count; i++) {
        thorp_error error;
        if (b->sounds[i]->mod >= first_mod &&
            !recipe_check_names(&b->sounds[i]->recipe, rules, &error)) {
            b->report(b->context, error.message);
        }
    }
}

void bank_destroy(sound_bank *b)
{
    if (!b) {
        return;
    }
    SDL_AtomicSet(&b->cancelled, 1);
    SDL_WaitThread(b->maker, NULL);
    for (int32_t i = 0; i < b->count; i++) {
        bank_sound *s = b->sounds[i];
        for (int32_t take = 0; take < s->take_count; take++) {
            free(s->takes[take].samples);
        }
        free(s->name);
        free(s->recording);
        free(s);
    }
    for (int32_t i = 0; i < b->file_count; i++) {
        thorp_json_destroy(b->files[i]);
    }
    free(b->files);
    free(b);
}

bool bank_collect(sound_bank *b)
{
    for (int32_t made = SDL_AtomicGet(&b->made); b->ready < made; b->ready++) {
        const thorp_error *fault = &b->sounds[b->ready]->fault;
        if (fault->code != THORP_OK) {
            b->report(b->context, fault->message);
        }
    }
    return b->ready == b->count;
}

const bank_sound *bank_playable(const sound_bank *b, const char *name)
{
    const bank_sound *s = find(b, b->ready, name);
    return s && s->take_count > 0 ? s : NULL;
}
