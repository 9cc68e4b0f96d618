#include "mods/layout.h"

#include "mods/tree.h"
#include "thorp/rules.h"

#include <string.h>
#include <strings.h>

// Whether a part of the path is named after a section. The engine knows: only there does it take a
// list of bare definitions.
static bool names_section(job *j, const char *path)
{
    thorp_rules *rules = NULL;
    if (job_ok(j) && !thorp_rules_create(NULL, &rules, &j->error)) {
        thorp_rules_add_file(rules, path, "[{}]", strlen("[{}]"), &j->error);
    }
    bool named = true;
    thorp_diagnostic d;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &d, sizeof d); i++) {
        named &= strcmp(d.code, "not-content") != 0;
    }
    thorp_rules_destroy(rules);
    return named;
}

// These count only at the top of a mod.
static bool is_fixed_folder(const char *name)
{
    return !strcasecmp(name, "art") || !strcasecmp(name, "hooks") ||
           !strcasecmp(name, "scenarios") || !strcasecmp(name, "sounds");
}

// As opposed to some tool's settings, which a repository has beside its mod.
static bool is_content(job *j, const char *folder, const char *path)
{
    const thorp_json *root = job_read_json(j, job_path(j, folder, path), path);
    job_forgive(j);
    bool has_keys = thorp_json_type(root) == THORP_JSON_OBJECT;
    bool found = names_section(j, path);
    for (int32_t i = 0; has_keys && !found && i < thorp_json_count(root); i++) {
        const char *key = thorp_json_key(thorp_json_at(root, i));
        found = !strcmp(key, "patches") || !strcmp(key, "renames") ||
                !strcmp(key, "translations") ||
                (!strchr(key, '/') && names_section(j, job_text(j, "%s.json", key)));
    }
    return found;
}

static bool is_manifest(const char *path)
{
    return strcasecmp(last_part(path), "mod.json") == 0;
}

const char *layout_manifest_folder(job *j, const char *folder, const list *files, const char *shown)
{
    int first = 0;
    while (first < files->count && !is_manifest(files->items[first])) {
        first++;
    }
    if (first == files->count) {
        return NULL;
    }
    const char *manifest = files->items[first];
    const char *root = job_text(j, "%.*s", (int)(last_part(manifest) - manifest), manifest);
    const char *scenarios = job_text(j, "%sscenarios/", root);
    for (int i = 0; i < files->count && job_progress(j, shown, i, files->count); i++) {
        const char *path = files->items[i];
        if (strncmp(path, root, strlen(root)) != 0) {
            if (is_manifest(path) || (has_ending(path, ".json") && is_content(j, folder, path))) {
                job_fail(
                    j, THORP_ERROR_CONTENT,
                    "\"%s\" holds more than one mod: \"%s\" lies outside \"%s\". Unpack it, and "
                    "install each folder.",
                    shown, path, root);
            }
        } else if (i != first && is_manifest(path) &&
                   strncasecmp(path, scenarios, strlen(scenarios)) != 0) {
            job_fail(j, THORP_ERROR_CONTENT,
                     "\"%s\" holds one mod inside another: \"%s\" and \"%s\". Move the inner one's "
                     "folder out, and take each by itself.",
                     shown, manifest, path);
        }
    }
    return root;
}

// The one folder among the names, if no JSON lies beside it; otherwise NULL.
static const char *lone_folder(job *j, const char *folder, const list *names)
{
    const char *only = NULL;
    for (int i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        bool is_folder = tree_is_folder(job_path(j, folder, name));
        if (is_folder ? only != NULL : has_ending(name, ".json")) {
            return NULL;
        }
        only = is_folder ? name : only;
    }
    return only;
}

// A lone folder wraps the mod, unless it is a part of it such as "goals". One that lies deeper, or
// beside other files, does so only if the mod would otherwise lose a fixed folder.
const char *layout_wrapping_folder(job *j, const char *folder, const char *stem)
{
    const char *wrapping = "";
    const char *path = "";
    for (list names = tree_names(j, folder); job_ok(j);) {
        const char *only = lone_folder(j, job_path(j, folder, path), &names);
        bool is_top = !path[0] && names.count == 1;
        bool has_archives_name = only && is_top && strncasecmp(stem, only, strlen(only)) == 0;
        if (!only || (!has_archives_name &&
                      (is_fixed_folder(only) || names_section(j, job_path(j, only, "a.json"))))) {
            break;
        }
        path = job_path(j, path, only);
        names = tree_names(j, job_path(j, folder, path));
        bool wraps = is_top;
        for (int i = 0; i < names.count; i++) {
            wraps |= is_fixed_folder(names.items[i]);
        }
        wrapping = wraps ? path : wrapping;
    }
    return wrapping;
}
