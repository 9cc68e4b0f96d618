// Mods: their manifests and dependencies, and how merged content remembers them.
#include "base/integer.h"
#include "base/json_writer.h"
#include "rules/draft.h"

#include <string.h>

enum {
    MOST_MODS = 1000,
    MOST_VERSION_DIGITS = 9,
};

typedef struct manifest {
    const json *name, *version, *depends, *conflicts;
    const char *description;
    int32_t format;
} manifest;

static const key manifest_keys[] = {
    KEY(manifest, name, KEY_JSON),
    KEY(manifest, version, KEY_JSON),
    KEY_FORMAT(manifest),
    KEY(manifest, description, KEY_TEXT),
    KEY(manifest, depends, KEY_JSON),
    KEY(manifest, conflicts, KEY_JSON),
    {0},
};

const shape manifest_shape = {.size = sizeof(manifest), .keys = manifest_keys};

mod *draft_add_mod(rules *r, const char *name)
{
    rules_draft *draft = r->draft;
    if (draft->mod_count > MOST_MODS + (draft->current && draft->current->merged)) {
        diagnostics_error(&r->report, NULL, "too-large", "There are more than %d mods.", MOST_MODS);
        return NULL;
    }
    mod *added = arena_alloc(&r->arena, 1, sizeof *added);
    const char *copy = arena_copy(&r->arena, name, strlen(name));
    if (!added || !copy) {
        return NULL;
    }
    added->name = copy;
    *(draft->last_mod ? &draft->last_mod->next : &draft->first_mod) = added;
    draft->last_mod = added;
    draft->mod_count++;
    return added;
}

void rules_begin_mod(rules *r, const char *name)
{
    mod *added = r->draft->closed ? NULL : draft_add_mod(r, name ? name : "");
    if (added) {
        r->draft->current = added;
    }
}

void draft_credit_mod(rules *r, const char *heading, const json *value)
{
    mod *m = r->draft->current;
    m->defines = true;
    m->fingerprint = hash_mix(hash_word(m->fingerprint, heading), json_fingerprint(value)) | 1U;
}

bool rules_mod(const rules *r, int32_t index, thorp_mod *out)
{
    for (const mod *m = r->draft->first_mod; m; m = m->next) {
        if (m->defines && !m->merged && index-- == 0) {
            *out = (thorp_mod){m->called, m->version, m->fingerprint};
            return true;
        }
    }
    return false;
}

// Takes the next number of a version. Missing ones are 0, so "1" equals "1.0".
static int32_t take_version_part(const char **at)
{
    int32_t part = 0;
    for (int32_t i = 0; i < MOST_VERSION_DIGITS && **at >= '0' && **at <= '9'; i++) {
        part = part * 10 + (*(*at)++ - '0');
    }
    return part;
}

static bool check_version(rules *r, const json *value)
{
    const char *at = json_is(value, THORP_JSON_STRING) ? value->text : "";
    for (;;) {
        const char *start = at;
        take_version_part(&at);
        if (at > start && !*at) {
            return true;
        }
        if (at == start || *at++ != '.') {
            diagnostics_error(&r->report, value, "bad-version",
                              "a version is numbers joined by dots, in quotes, such as \"1.2.0\"");
            return false;
        }
    }
}

static bool version_at_least(const char *version, const char *wanted)
{
    while (*wanted) {
        int32_t part = take_version_part(&version);
        int32_t wanted_part = take_version_part(&wanted);
        if (part != wanted_part) {
            return part > wanted_part;
        }
        version += *version == '.';
        wanted += *wanted == '.';
    }
    return true;
}

// The latest mod of that name other than the current one.
static const mod *find_earlier(const rules *r, const char *name)
{
    const mod *found = NULL;
    for (const mod *m = r->draft->first_mod; m; m = m->next) {
        found = m != r->draft->current && strcmp(m->name, name) == 0 ? m : found;
    }
    return found;
}

static void check_dependency(rules *r, const json *wanted)
{
    const char *name = r->draft->current->name;
    const mod *found = find_earlier(r, wanted->key);
    if (!found) {
        json place = json_key_place(wanted);
        diagnostics_error(&r->report, &place, "dependency",
                          "the mod \"%s\" needs the mod \"%s\", which must be loaded before it",
                          name, wanted->key);
    } else if (!version_at_least(found->version ? found->version : "0", wanted->text)) {
        diagnostics_error(&r->report, wanted, "dependency",
                          "the mod \"%s\" needs \"%s\" %s or later, but the one loaded has %s%s",
                          name, wanted->key, wanted->text,
                          found->version ? "version " : "no version",
                          found->version ? found->version : "");
    }
}

static void check_dependencies(rules *r, const json *depends)
{
    reader in = rules_reader(r);
    if (!depends || !reader_expect(&in, depends, THORP_JSON_OBJECT, "depends",
                                   "an object of mod names and versions")) {
        return;
    }
    for (int32_t i = 0; i < depends->count; i++) {
        if (check_version(r, &depends->items[i])) {
            check_dependency(r, &depends->items[i]);
        }
    }
}

static void refuse_conflict(rules *r, const mod *one, const mod *other)
{
    json names = json_as_list(one->conflicts);
    for (int32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i].text, other->name) == 0) {
            diagnostics_error(&r->report, &names.items[i], "dependency",
                              "the mod \"%s\" conflicts with the mod \"%s\"; load only one of them",
                              one->name, other->name);
        }
    }
}

static void take_conflicts(rules *r, const json *conflicts)
{
    reader in = rules_reader(r);
    json names = json_as_list(conflicts);
    for (int32_t i = 0; i < names.count; i++) {
        if (!reader_expect(&in, &names.items[i], THORP_JSON_STRING, "conflicts",
                           "a list of mod names")) {
            return;
        }
    }
    r->draft->current->conflicts = conflicts;
}

void draft_check_conflicts(rules *r)
{
    for (const mod *one = r->draft->first_mod; one; one = one->next) {
        for (const mod *other = r->draft->first_mod; one->conflicts && other; other = other->next) {
            if (other != one) {
                refuse_conflict(r, one, other);
            }
        }
    }
}

static void name_current_mod(rules *r, const json *name)
{
    if (!name || !draft_check_name(r, name)) {
        return;
    }
    if (strchr(name->text, ':')) {
        diagnostics_error(&r->report, name, "bad-name", "a mod's name cannot contain a colon");
        return;
    }
    const mod *same = find_earlier(r, name->text);
    if (same && same->named) {
        diagnostics_warning(&r->report, name, "duplicate-name",
                            "a mod named \"%s\" is already loaded", name->text);
    }
    r->draft->current->name = name->text;
    r->draft->current->named = true;
}

const json *rules_newer_format(const json *root)
{
    const json *format = thorp_json_get(root, "format");
    return thorp_json_scaled(format, 1, 1) > CONTENT_FORMAT ? format : NULL;
}

static void refuse_format(rules *r, const json *format, const char *name)
{
    diagnostics own = {.arena = &r->arena};
    diagnostics_error(&own, format, "newer-format",
                      "the mod \"%s\" has format %s, but this Thorp reads format %d; update Thorp",
                      name ? name : r->draft->current->name, format->text, CONTENT_FORMAT);
    if (own.count > 0) {
        diagnostics_error(&r->report, format, own.items[0].code, "%s", own.items[0].message);
    }
    if (!r->draft->refusal.code) {
        diagnostics_result(&own, THORP_ERROR_VERSION, &r->draft->refusal);
    }
    r->draft->current->refused = true;
}

bool draft_take_format(rules *r, const json *root, bool is_manifest)
{
    const json *format = thorp_json_get(root, "format");
    if (rules_newer_format(root)) {
        refuse_format(r, format,
                      is_manifest ? thorp_json_text(thorp_json_get(root, "name")) : NULL);
        return false;
    }
    if (format) {
        reader in = rules_reader(r);
        manifest read = {0};
        shape_read_keys(&in, &(shape){.keys = (const key[]){KEY_FORMAT(manifest), {0}}}, root,
                        &read);
        json_remove_item(json_edit(root), format);
    }
    return true;
}

void draft_read_manifest(rules *r, const json *object)
{
    mod *current = r->draft->current;
    if (current->has_manifest) {
        diagnostics_error(&r->report, object, "duplicate-name",
                          "the mod \"%s\" has a second mod.json; load each mod by its own folder",
                          current->name);
        return;
    }
    current->has_manifest = true;
    reader in = rules_reader(r);
    manifest read = {0};
    shape_read_keys(&in, &manifest_shape, object, &read);
    name_current_mod(r, read.name);
    if (read.version && check_version(r, read.version)) {
        current->version = read.version->text;
    }
    check_dependencies(r, read.depends);
    take_conflicts(r, read.conflicts);
}

bool mod_is_called(const mod *m, const char *name, size_t length)
{
    return length > 0 && strncmp(m->name, name, length) == 0 && !m->name[length];
}

// Merged content will not know these names, so the rules that it is written from must not either.
void draft_forget_unnamed_mods(rules *r)
{
    for (mod *m = r->draft->first_mod; m; m = m->next) {
        m->named &= m->defines;
        m->called = m->name;
        m->name = m->named ? m->name : "";
    }
}

static void mark_if_mentioned(rules *r, const char *string)
{
    const char *colon = string ? strchr(string, ':') : NULL;
    if (!colon) {
        return;
    }
    size_t length = (size_t)(colon - string);
    for (mod *m = r->draft->first_mod; m; m = m->next) {
        m->named |= !m->merged && mod_is_called(m, string, length);
    }
}

void draft_mark_mentioned_mods(rules *r, const json *value)
{
    mark_if_mentioned(r, value->key);
    mark_if_mentioned(r, value->text);
    for (int32_t i = 0; i < value->count; i++) {
        draft_mark_mentioned_mods(r, &value->items[i]);
    }
}

typedef struct merged_mod {
    const char *name;
    const json *version, *defines;
} merged_mod;

static const key merged_mod_keys[] = {
    KEY(merged_mod, name, KEY_TEXT, .required = true),
    KEY(merged_mod, version, KEY_JSON),
    KEY(merged_mod, defines, KEY_JSON, .required = true),
    {0},
};

static const shape merged_mod_shape = {.size = sizeof(merged_mod), .keys = merged_mod_keys};

static void read_origins(rules *r, const mod *author, const json *names)
{
    const section_index *index = draft_section(r, names->key, names);
    json list = json_as_list(names);
    for (int32_t i = 0; index && i < list.count && draft_check_name(r, &list.items[i]); i++) {
        entry *defined = draft_find(index, list.items[i].text);
        if (defined) {
            draft_add_origin(r, defined, author);
        }
    }
}

void draft_read_merged_mods(rules *r, const json *mods)
{
    reader in = rules_reader(r);
    json list = json_as_list(mods);
    r->draft->current->merged |= mods != NULL;
    for (int32_t i = 0; i < list.count; i++) {
        merged_mod read = {0};
        bool valid = shape_read(&in, &merged_mod_shape, &list.items[i], &read) &&
                     reader_expect(&in, read.defines, THORP_JSON_OBJECT, "defines", "an object") &&
                     (!read.version || check_version(r, read.version));
        mod *added = valid ? draft_add_mod(r, read.name) : NULL;
        if (!added) {
            return;
        }
        added->named = added->defines = true;
        added->version = thorp_json_text(read.version);
        for (int32_t s = 0; s < read.defines->count; s++) {
            read_origins(r, added, &read.defines->items[s]);
        }
    }
}

static bool defined_by(const entry *e, const mod *author)
{
    const origin *o = e->origins;
    while (o && o->mod != author) {
        o = o->next;
    }
    return o && e->value;
}

static void write_origins(const section_index *index, const mod *author, text *out)
{
    bool opened = false;
    for (int32_t i = 0; i < index->entries.count; i++) {
        if (!defined_by(&index->entries.items[i], author)) {
            continue;
        }
        if (!opened) {
            json_open_array(out, index->section->name);
            opened = true;
        }
        json_write_string(out, NULL, index->entries.items[i].name);
    }
    if (opened) {
        json_close_array(out);
    }
}

void draft_write_merged_mods(const rules *r, text *out)
{
    json_open_array(out, MERGED_MODS_KEY);
    for (const mod *m = r->draft->first_mod; m; m = m->next) {
        if (!m->named) {
            continue;
        }
        json_open_object(out, NULL);
        json_write_string(out, "name", m->name);
        json_write_string(out, "version", m->version);
        json_open_object(out, "defines");
        for (int32_t i = 0; i < r->draft->section_count; i++) {
            if (owns_entries(&r->draft->sections[i])) {
                write_origins(r->draft->sections[i].index, m, out);
            }
        }
        json_close_object(out);
        json_close_object(out);
    }
    json_close_array(out);
}
