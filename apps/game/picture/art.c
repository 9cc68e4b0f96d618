// Finding the art of mods. Files are listed when the folders are loaded, and read at first use.
#include "picture/library.h"
#include "picture/numbers.h"
#include "support/folders.h"
#include "support/json.h"
#include "support/log.h"
#include "thorp/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_ART_FILE = 4 << 20,
    LONGEST_NAME = 512,
    LONGEST_PATH = 4096,
    ENTRY_BUCKETS = 1024,
};

// Among entries of one name, a later mod's comes first in the chain.
typedef struct entry {
    struct entry *chained;
    char *path; // NULL once it has been read, and for a stand-in
    drawing *drawing;
    char name[]; // such as "buildings/barn.east"
} entry;

typedef struct mod_art {
    char *folder;
    thorp_json *look;
} mod_art;

struct art {
    SDL_Renderer *renderer;
    mod_art *mods;
    int mod_count;
    entry *entries[ENTRY_BUCKETS];
    uint64_t edition, serial;
    uint64_t stamp; // of all files' names, sizes and times
    char problem[1024];
    bool has_problem;
    sprite_cache sprites;
};

art *art_create(SDL_Renderer *renderer)
{
    art *a = calloc(1, sizeof *a);
    if (a) {
        a->renderer = renderer;
    }
    return a;
}

static void forget_files(art *a)
{
    sprites_trim(&a->sprites, 0);
    for (int i = 0; i < ENTRY_BUCKETS; i++) {
        while (a->entries[i]) {
            entry *e = a->entries[i];
            a->entries[i] = e->chained;
            drawing_destroy(e->drawing);
            free(e->path);
            free(e);
        }
    }
    for (int i = 0; i < a->mod_count; i++) {
        thorp_json_destroy(a->mods[i].look);
        a->mods[i].look = NULL;
    }
    a->edition++;
}

static void forget_mods(art *a)
{
    forget_files(a);
    for (int i = 0; i < a->mod_count; i++) {
        free(a->mods[i].folder);
    }
    free(a->mods);
    a->mods = NULL;
    a->mod_count = 0;
}

void art_destroy(art *a)
{
    if (a) {
        forget_mods(a);
        free(a);
    }
}

static void report(art *a, const char *path, const char *reason)
{
    char sentence[sizeof a->problem];
    size_t length = strlen(reason);
    snprintf(sentence, sizeof sentence, "Cannot use %.480s: %.500s%s", path, reason,
             length > 0 && reason[length - 1] == '.' ? "" : ".");
    log_line("%s", sentence);
    if (!a->has_problem) {
        memcpy(a->problem, sentence, sizeof sentence);
        a->has_problem = true;
    }
}

const char *art_take_problem(art *a)
{
    bool had = a->has_problem;
    a->has_problem = false;
    return had ? a->problem : NULL;
}

static entry **bucket_of(const art *a, const char *name)
{
    return (entry **)&a->entries[word_of(NULL, name) % ENTRY_BUCKETS];
}

static entry *add_entry(art *a, const char *name, size_t length)
{
    entry *e = calloc(1, sizeof *e + length + 1);
    if (e) {
        memcpy(e->name, name, length);
        e->chained = *bucket_of(a, e->name);
        *bucket_of(a, e->name) = e;
    }
    return e;
}

static entry *entry_from(entry *e, const char *name)
{
    while (e && strcmp(e->name, name) != 0) {
        e = e->chained;
    }
    return e;
}

static void list_files(art *a, mod_art *mod)
{
    char look[LONGEST_PATH];
    snprintf(look, sizeof look, "%s/look.jsonc", mod->folder);
    thorp_error error;
    if (file_exists(look) && json_read(look, LARGEST_ART_FILE, &mod->look, &error) != THORP_OK) {
        report(a, look, error.message);
    }
    thorp_bytes paths = {0};
    if (file_exists(mod->folder) &&
        thorp_folder_list(mod->folder, ".svg", &paths, &error) != THORP_OK) {
        report(a, mod->folder, error.message);
    }
    for (const char *path = paths.data; path && *path; path += strlen(path) + 1) {
        const char *name = path + strlen(mod->folder) + 1;
        entry *e = add_entry(a, name, strlen(name) - strlen(".svg"));
        if (e) {
            e->path = strdup(path);
        }
    }
    thorp_bytes_free(&paths);
}

void art_load(art *a, const char *const *folders, int count)
{
    forget_mods(a);
    a->mods = calloc((size_t)greater(count, 1), sizeof *a->mods);
    for (int i = 0; a->mods && i < count; i++) {
        a->mod_count += asprintf(&a->mods[a->mod_count].folder, "%s/art", folders[i]) >= 0;
    }
    a->stamp = UINT64_MAX; // which no files have
    art_refresh(a);
}

bool art_refresh(art *a)
{
    uint64_t stamp = 0;
    for (int i = 0; i < a->mod_count; i++) {
        stamp =
            files_stamp(files_stamp(stamp, a->mods[i].folder, ".svg"), a->mods[i].folder, ".jsonc");
    }
    if (stamp == a->stamp) {
        return false;
    }
    a->stamp = stamp;
    forget_files(a);
    for (int i = 0; i < a->mod_count; i++) {
        list_files(a, &a->mods[i]);
    }
    return true;
}

uint64_t art_edition(const art *a)
{
    return a->edition;
}

sprite_cache *art_sprites(art *a)
{
    return &a->sprites;
}

const thorp_json *art_look(const art *a, const char *key, const char *name)
{
    for (int i = a->mod_count - 1; i >= 0; i--) {
        const thorp_json *value = thorp_json_get(a->mods[i].look, key);
        value = name ? thorp_json_get(value, name) : value;
        if (value) {
            return value;
        }
    }
    return NULL;
}

static const char *parse_entry(art *a, entry *e, const void *bytes, size_t size, thorp_error *error)
{
    e->drawing = drawing_parse(bytes, size, error);
    if (!e->drawing) {
        return error->message;
    }
    e->drawing->serial = ++a->serial;
    return NULL;
}

static void read_entry(art *a, entry *e)
{
    thorp_bytes bytes = {0};
    thorp_error error;
    const char *problem = thorp_file_read(e->path, LARGEST_ART_FILE, &bytes, &error) == THORP_OK
                              ? parse_entry(a, e, bytes.data, bytes.size, &error)
                              : error.message;
    if (problem) {
        report(a, e->path, problem);
    }
    thorp_bytes_free(&bytes);
    free(e->path);
    e->path = NULL;
}

// A broken file gives way to that of an earlier mod.
static const drawing *find_named(art *a, const char *name)
{
    for (entry *e = entry_from(*bucket_of(a, name), name); e; e = entry_from(e->chained, name)) {
        if (e->path) {
            read_entry(a, e);
        }
        if (e->drawing) {
            return e->drawing;
        }
    }
    return NULL;
}

// Writes the name of the file that stands for a definition, which may be another's.
static void name_file(const art *a, char *out, const char *section, const char *name)
{
    snprintf(out, LONGEST_NAME, "%s/%s", section, name ? name : "");
    const char *other = thorp_json_text(art_look(a, "same_as", out));
    if (other && !entry_from(*bucket_of(a, out), out)) {
        snprintf(out, LONGEST_NAME, "%s", other);
    }
}

const drawing *art_find(art *a, const char *section, const char *name, const char *variant)
{
    char full[2 * LONGEST_NAME];
    name_file(a, full, section, name);
    if (variant) {
        snprintf(full + strlen(full), LONGEST_NAME, ".%s", variant);
    }
    return find_named(a, full);
}

bool art_has(const art *a, const char *section, const char *name)
{
    char full[LONGEST_NAME];
    name_file(a, full, section, name);
    return entry_from(*bucket_of(a, full), full) != NULL;
}

const drawing *art_find_or_invent(art *a, const char *section, const char *name, SDL_Point cells)
{
    const drawing *found = art_find(a, section, name, NULL);
    if (found) {
        return found;
    }
    char full[LONGEST_NAME];
    name = name ? name : "";
    snprintf(full, sizeof full, "/%d/%d/%s/%s", cells.x, cells.y, section, name);
    found = find_named(a, full);
    entry *e = found ? NULL : add_entry(a, full, strlen(full));
    if (e) {
        char text[2048];
        stand_in_write(text, sizeof text, section, name, cells);
        parse_entry(a, e, text, strlen(text), &(thorp_error){0});
    }
    return e ? e->drawing : found;
}

void art_draw(art *a, const char *section, const char *name, SDL_Rect box, Uint8 opacity)
{
    const drawing *d = art_find_or_invent(a, section, name, (SDL_Point){3, 2});
    pose p = {.part = PART_WHOLE};
    pose_add(&p, word_of(NULL, "summer"));
    pose_add(&p, word_of(NULL, "ripe"));
    pose_add(&p, word_of(NULL, "front"));
    if (d) {
        SDL_FRect all = {(float)d->left, (float)d->top, (float)d->width, (float)d->height};
        sprites_present(&a->sprites, a->renderer, d, p, all, box, opacity);
    }
}
