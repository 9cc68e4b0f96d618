// Tells which form a content file has, and hands its parts to the draft.
#include "rules/draft.h"
#include "rules/encoding.h"

#include <string.h>

static const char *const file_keys[] = {"patches", "renames", "translations", MERGED_MODS_KEY,
                                        NULL};

// A file's or folder's name within a path.
typedef struct path_part {
    const char *start;
    size_t length;
} path_part;

static path_part part_before(const char *path, const char *end)
{
    const char *start = end;
    while (start > path && start[-1] != '/' && start[-1] != '\\') {
        start--;
    }
    return (path_part){start, (size_t)(end - start)};
}

static path_part file_name(const char *path)
{
    return part_before(path, path + strlen(path));
}

// The section that the file, or else the nearest folder around it, is named after.
static section_index *section_by_path(const rules *r, const char *path)
{
    const size_t suffix = strlen(".json");
    path_part part = file_name(path);
    if (part.length > suffix &&
        ascii_same_word(part.start + part.length - suffix, suffix, ".json")) {
        part.length -= suffix;
    }
    for (;; part = part_before(path, part.start - 1)) {
        for (int32_t i = 0; i < r->draft->section_count; i++) {
            section_index *index = r->draft->sections[i].index;
            if (ascii_same_word(part.start, part.length, index->section->name)) {
                return index;
            }
        }
        if (part.start == path) {
            return NULL;
        }
    }
}

static bool has_any_key(const json *object, const char *const *keys)
{
    while (keys && *keys && !thorp_json_get(object, *keys)) {
        keys++;
    }
    return keys && *keys;
}

static section_index *section_by_telltale(const rules *r, const json *definition)
{
    for (int32_t i = 0; i < r->draft->section_count; i++) {
        const section_data *data = &r->draft->sections[i];
        if (has_any_key(definition, data->section->telltales)) {
            return data->index;
        }
    }
    return NULL;
}

static bool has_content_key(const rules *r, const json *object)
{
    for (int32_t i = 0; i < object->count; i++) {
        if (rules_section_named(r, object->items[i].key)) {
            return true;
        }
    }
    return has_any_key(object, file_keys);
}

static bool is_known_key(const rules *r, const char *name, bool in_manifest)
{
    bool known =
        key_is_foreign(name) || rules_section_named(r, name) || !strcmp(name, "description");
    for (const char *const *other = file_keys; *other; other++) {
        known |= strcmp(name, *other) == 0;
    }
    for (const key *k = manifest_shape.keys; in_manifest && k->name; k++) {
        known |= strcmp(name, k->name) == 0;
    }
    return known;
}

static stray_key stray_file_key(const rules *r, const char *name, bool in_manifest)
{
    stray_key stray = {.nearest.wrong = name};
    draft_offer_sections(r, &stray.nearest);
    stray_key_offer(&stray, "patches");
    stray_key_offer(&stray, "renames");
    stray_key_offer(&stray, "translations");
    for (const key *k = manifest_shape.keys; in_manifest && k->name; k++) {
        stray_key_offer(&stray, k->name);
    }
    return stray;
}

static void report_not_content(rules *r, const json *where)
{
    diagnostics_error(
        &r->report, where, "not-content",
        "cannot tell what this file defines; list definitions under their section, as "
        "in {\"SECTION\": [{\"name\": ...}]}, or put the file in a folder named after "
        "the section");
}

// Every unknown key is an error if nothing else in the file means anything either.
static void check_file_keys(rules *r, const json *root, bool is_manifest)
{
    reader in = rules_reader(r);
    in.strict = !is_manifest && !has_content_key(r, root);
    for (int32_t i = 0; i < root->count && !diagnostics_full(&r->report, true); i++) {
        const json *member = &root->items[i];
        if (is_known_key(r, member->key, is_manifest)) {
            continue;
        }
        stray_key stray = stray_file_key(r, member->key, is_manifest);
        if (in.strict && (!stray.nearest.best || thorp_json_get(root, "name"))) {
            report_not_content(r, root);
            return;
        }
        stray_key_report(&in, member, stray);
    }
}

// Definitions come before patches wherever they stand, so the order of keys changes nothing.
static void add_sections(rules *r, const json *root)
{
    const json *merged_mods = thorp_json_get(root, MERGED_MODS_KEY);
    for (int32_t i = 0; i < root->count; i++) {
        const section *s = rules_section_named(r, root->items[i].key);
        json list = json_as_list(&root->items[i]);
        for (int32_t d = 0; s && d < list.count; d++) {
            draft_define(r, rules_data(r, s)->index, &list.items[d],
                         merged_mods ? NULL : r->draft->current);
        }
    }
    draft_read_merged_mods(r, merged_mods);
    json patches = json_as_list(thorp_json_get(root, "patches"));
    for (int32_t i = 0; i < patches.count; i++) {
        draft_credit_mod(r, "patches", &patches.items[i]);
        draft_apply_patch(r, &patches.items[i]);
    }
    const json *renames = thorp_json_get(root, "renames");
    if (!json_absent(renames)) {
        draft_credit_mod(r, "renames", renames);
        draft_add_renames(r, renames);
    }
    const json *translations = thorp_json_get(root, "translations");
    if (!json_absent(translations)) {
        draft_add_translations(r, translations);
    }
}

static bool is_manifest_file(const json *root)
{
    path_part name = file_name(root->file);
    return ascii_same_word(name.start, name.length, "mod.json");
}

// The section of which `root` is one bare definition, or NULL.
static section_index *section_of_bare(const rules *r, const json *root)
{
    bool has_name = thorp_json_get(root, "name") != NULL;
    if (!has_name && has_content_key(r, root)) {
        return NULL;
    }
    section_index *index = section_by_telltale(r, root);
    if (index || is_manifest_file(root)) {
        return index;
    }
    index = section_by_path(r, root->file);
    bool fits = index && (has_name || index->section->single) &&
                !thorp_json_get(root, index->section->name);
    return fits ? index : NULL;
}

static void add_object(rules *r, const json *root)
{
    if (!draft_take_format(r, root, is_manifest_file(root))) {
        return;
    }
    section_index *index = section_of_bare(r, root);
    if (index) {
        draft_define(r, index, root, r->draft->current);
        return;
    }
    if (is_manifest_file(root)) {
        draft_read_manifest(r, root);
    }
    check_file_keys(r, root, is_manifest_file(root));
    add_sections(r, root);
}

static void add_bare_list(rules *r, const json *root)
{
    section_index *usual = NULL;
    for (int32_t i = 0; i < root->count && !usual; i++) {
        usual = section_by_telltale(r, &root->items[i]);
    }
    usual = usual ? usual : section_by_path(r, root->file);
    if (!usual && root->count > 0) {
        report_not_content(r, root);
        return;
    }
    for (int32_t i = 0; i < root->count; i++) {
        section_index *own = section_by_telltale(r, &root->items[i]);
        draft_define(r, own ? own : usual, &root->items[i], r->draft->current);
    }
}

void rules_add_file(rules *r, const char *path, const void *bytes, size_t size)
{
    if (r->draft->closed || r->draft->current->refused || r->heap.failed) {
        return;
    }
    const json *root = json_parse(&r->arena, path, bytes, size, &r->report);
    if (!root) {
        return;
    }
    r->draft->bytes_added += (int64_t)size;
    if (root->type == THORP_JSON_OBJECT) {
        add_object(r, root);
    } else if (root->type == THORP_JSON_ARRAY) {
        add_bare_list(r, root);
    } else {
        diagnostics_error(&r->report, root, "not-content",
                          "a content file must hold an object or a list, not %s",
                          json_type_name(root));
    }
}
