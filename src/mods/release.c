#include "mods/release.h"

#include "mods/tree.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_VERSION_DIGITS = 9,
    LONGEST_NAME = 200,
};

bool version_is_valid(const char *version)
{
    for (const char *at = version; at; at++) {
        size_t digits = strspn(at, "0123456789");
        at += digits;
        if (digits == 0 || digits > MOST_VERSION_DIGITS || *at != '.') {
            return digits > 0 && digits <= MOST_VERSION_DIGITS && !*at;
        }
    }
    return false;
}

static long take_number(const char **version)
{
    char *rest = NULL;
    long number = strtol(*version, &rest, 10);
    *version = *rest ? rest + 1 : rest;
    return number;
}

int version_compare(const char *a, const char *b)
{
    a = a ? a : "";
    b = b ? b : "";
    while (*a || *b) {
        long first = take_number(&a);
        long second = take_number(&b);
        if (first != second) {
            return first < second ? -1 : 1;
        }
    }
    return 0;
}

static void expect(job *j, bool holds, const thorp_json *value, const char *wanted)
{
    if (!holds) {
        job_fail(j, THORP_ERROR_CONTENT, "%s:%d:%d: %s", thorp_json_file(value),
                 thorp_json_line(value), thorp_json_column(value), wanted);
    }
}

static bool is_string(const thorp_json *value)
{
    return thorp_json_type(value) == THORP_JSON_STRING;
}

static void expect_version(job *j, const thorp_json *value)
{
    expect(j, !value || (is_string(value) && version_is_valid(thorp_json_text(value))), value,
           "a version is numbers joined by dots, in quotes, such as \"1.2.0\"");
}

// As in all content, null stands for an absent key, and one value for a list of one.
static const thorp_json *member(const thorp_json *object, const char *key)
{
    const thorp_json *value = thorp_json_get(object, key);
    return thorp_json_type(value) == THORP_JSON_NULL ? NULL : value;
}

static const thorp_json *element(const thorp_json *values, int32_t index)
{
    return thorp_json_type(values) == THORP_JSON_ARRAY ? thorp_json_at(values, index)
           : index == 0                                ? values
                                                       : NULL;
}

release *release_read(job *j, const thorp_json *manifest, const char *default_name)
{
    const thorp_json *name = member(manifest, "name");
    const thorp_json *depends = member(manifest, "depends");
    const thorp_json *conflicts = member(manifest, "conflicts");
    expect(j, !manifest || thorp_json_type(manifest) == THORP_JSON_OBJECT, manifest,
           "a mod is described by an object");
    expect(j, name ? is_string(name) : default_name != NULL, name ? name : manifest,
           "a mod needs a \"name\", in quotes");
    expect_version(j, member(manifest, "version"));
    expect(j, !depends || thorp_json_type(depends) == THORP_JSON_OBJECT, depends,
           "\"depends\" is an object of mod names and versions");
    for (int32_t i = 0; i < thorp_json_count(depends); i++) {
        expect_version(j, thorp_json_at(depends, i));
    }
    for (int32_t i = 0; element(conflicts, i); i++) {
        expect(j, is_string(element(conflicts, i)), conflicts, "\"conflicts\" is a list of names");
    }
    release *r = job_ok(j) ? job_alloc(j, sizeof *r) : NULL;
    if (r) {
        *r = (release){.name = name ? thorp_json_text(name) : default_name,
                       .version = string_at(manifest, "version"),
                       .description = string_at(manifest, "description"),
                       .depends = depends,
                       .conflicts = conflicts};
    }
    return r;
}

const char *release_manifest(job *j, const char *folder)
{
    list names = tree_names(j, folder);
    for (int i = 0; i < names.count; i++) {
        if (strcasecmp(names.items[i], "mod.json") == 0) {
            return job_path(j, folder, names.items[i]);
        }
    }
    return NULL;
}

// The engine knows misspelt keys and newer formats. It has no other mod here, so not dependencies.
static void ask_engine(job *j, const char *path, const char *name, const char *shown)
{
    thorp_rules *rules = NULL;
    thorp_bytes bytes = {0};
    thorp_error *error = &j->error;
    if (job_ok(j) && !thorp_file_read(path, THORP_MAX_CONTENT_FILE, &bytes, error) &&
        !thorp_rules_create(NULL, &rules, error) && !thorp_rules_begin_mod(rules, name, error)) {
        thorp_rules_add_file(rules, "mod.json", bytes.data, bytes.size, error);
    }
    thorp_diagnostic d;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &d, sizeof d); i++) {
        if (d.is_error && strcmp(d.code, "dependency") != 0) {
            job_fail(j, THORP_ERROR_CONTENT, "%s:%d:%d: %s", shown, d.line, d.column, d.message);
        }
    }
    thorp_rules_destroy(rules);
    thorp_bytes_free(&bytes);
}

release *release_inspect(job *j, const char *folder, const char *default_name, const char *shown)
{
    const char *path = release_manifest(j, folder);
    const thorp_json *manifest = NULL;
    if (path) {
        const char *file = job_path(j, shown, last_part(path));
        ask_engine(j, path, default_name, file);
        manifest = job_read_json(j, path, file);
    } else {
        list files = tree_files(j, folder, tree_is_left_out);
        bool has_content = false;
        for (int i = 0; i < files.count; i++) {
            has_content |= has_ending(files.items[i], ".json");
        }
        if (!has_content) {
            job_fail(j, THORP_ERROR_CONTENT,
                     "\"%s\" is not a mod: it has no mod.json, and no other JSON file.", shown);
        }
    }
    release *r = release_read(j, manifest, default_name);
    return r && release_check_name(j, r->name, shown) ? r : NULL;
}

bool release_check_name(job *j, const char *name, const char *shown)
{
    name = name ? name : "";
    size_t length = strlen(name);
    bool fits = length > 0 && length <= LONGEST_NAME && !strpbrk(name, "/\\:*?\"<>|") &&
                thorp_text_escape(name, NULL, 0) == length && !tree_is_left_out(name) &&
                name[0] != ' ' && !strchr(". ", name[length - 1]);
    return fits || job_fail(j, THORP_ERROR_CONTENT,
                            "%s: the mod's name \"%s\" cannot be a folder's. Use letters, digits "
                            "and dashes.",
                            shown, name);
}

release *release_find(const list *releases, const char *name)
{
    for (int i = 0; i < releases->count; i++) {
        if (strcmp(((release *)releases->items[i])->name, name) == 0) {
            return releases->items[i];
        }
    }
    return NULL;
}

const char *release_needs(const release *r, const char *name)
{
    return string_at(r->depends, name);
}

static bool rejects(const release *r, const char *name)
{
    for (int32_t i = 0; element(r->conflicts, i); i++) {
        if (strcmp(thorp_json_text(element(r->conflicts, i)), name) == 0) {
            return true;
        }
    }
    return false;
}

bool release_conflict(const release *a, const release *b)
{
    return a != b && (rejects(a, b->name) || rejects(b, a->name));
}

const char *release_title(job *j, const release *r)
{
    return r->version ? job_text(j, "%s %s", r->name, r->version) : r->name;
}

const char *release_members(job *j, const release *r)
{
    const char *conflicts = r->conflicts ? job_written(j, r->conflicts) : "[]";
    return job_text(j,
                    "\"name\": %s, \"version\": %s, \"description\": %s, \"depends\": %s, "
                    "\"conflicts\": %s",
                    job_quoted(j, r->name), job_quoted(j, r->version),
                    job_quoted(j, r->description), r->depends ? job_written(j, r->depends) : "{}",
                    is_string(r->conflicts) ? job_text(j, "[%s]", conflicts) : conflicts);
}
