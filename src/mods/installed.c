#include "mods/installed.h"

#include "mods/tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Hidden, so the engine passes over it and no archive can bring one.
static const char receipt_name[] = ".thorp-receipt";

// One broken mod must not keep the player from listing, mending or removing the rest.
static release *read_one(job *j, const char *path, const char *folder)
{
    const char *manifest = tree_is_folder(path) ? release_manifest(j, path) : NULL;
    release *r = release_read(j, manifest ? job_read_json(j, manifest, manifest) : NULL, folder);
    const char *problem = job_forgive(j);
    r = r ? r : release_read(j, NULL, folder);
    if (!r) {
        return NULL;
    }
    const char *receipt_path = job_path(j, path, receipt_name);
    const thorp_json *receipt =
        tree_has(receipt_path) ? job_read_json(j, receipt_path, receipt_path) : NULL;
    job_forgive(j);
    r->is_present = true;
    r->folder = folder;
    r->problem = problem;
    r->source = string_at(receipt, "source");
    r->recorded = thorp_json_get(receipt, "files");
    return r;
}

list installed_read(job *j)
{
    list installed = {0};
    release *stock =
        j->def.stock && job_ok(j) ? read_one(j, j->def.stock, last_part(j->def.stock)) : NULL;
    if (stock) {
        stock->is_stock = true;
        list_add(j, &installed, stock);
    }
    list names = tree_names(j, j->def.folder);
    for (int i = 0; i < names.count && job_ok(j); i++) {
        const char *name = names.items[i];
        const char *path = job_path(j, j->def.folder, name);
        if (!tree_is_left_out(name) && (tree_is_folder(path) || has_ending(name, ".json"))) {
            list_add(j, &installed, read_one(j, path, name));
        }
    }
    return installed;
}

release *installed_find(job *j, const list *installed, const char *name)
{
    for (int i = 0; i < installed->count; i++) {
        release *r = installed->items[i];
        if (!r->is_stock && strcmp(r->folder, name) == 0) {
            return r;
        }
    }
    release *named = release_find(installed, name);
    if (!named || named->is_stock) {
        job_fail(j, THORP_ERROR_NOT_FOUND, "No mod \"%s\" is installed in \"%s\".", name,
                 j->def.folder);
        return NULL;
    }
    return named;
}

void installed_write_receipt(job *j, const release *staged)
{
    const char *path = job_path(j, staged->staged, receipt_name);
    list files = tree_files(j, staged->staged, tree_is_left_out);
    FILE *out = job_ok(j) ? fopen(path, "we") : NULL;
    if (!out) {
        job_fail_file(j, "write", path);
        return;
    }
    fprintf(out, "{\"format\": 1, \"source\": %s, \"files\": {", job_quoted(j, staged->source));
    for (int i = 0; i < files.count; i++) {
        fprintf(out, "%s\n  %s: \"%s\"", i ? "," : "", job_quoted(j, files.items[i]),
                tree_sha256(j, job_path(j, staged->staged, files.items[i])));
    }
    bool whole = fputs("\n}}\n", out) >= 0 && !ferror(out);
    if (fclose(out) != 0 || !whole) {
        job_fail_file(j, "write", path);
    }
}

static bool is_not_the_players(const char *name)
{
    return tree_is_litter(name) || strcmp(name, receipt_name) == 0;
}

list installed_edits(job *j, const release *r)
{
    list edits = {0};
    const char *folder = job_path(j, j->def.folder, r->folder);
    list files = r->recorded ? tree_files(j, folder, is_not_the_players) : edits;
    for (int i = 0; i < files.count && job_progress(j, r->name, i, files.count); i++) {
        const char *path = job_path(j, folder, files.items[i]);
        const char *hash = string_at(r->recorded, files.items[i]);
        struct stat facts;
        if (!hash || lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
            strcmp(hash, tree_sha256(j, path)) != 0) {
            list_add(j, &edits, files.items[i]);
        }
    }
    for (int32_t i = 0; i < thorp_json_count(r->recorded); i++) {
        const char *name = thorp_json_key(thorp_json_at(r->recorded, i));
        if (name && !tree_has(job_path(j, folder, name))) {
            list_add(j, &edits, name);
        }
    }
    return edits;
}

const char *installed_why_precious(job *j, const release *r)
{
    if (!r->recorded) {
        return "it was put there by hand";
    }
    list edits = installed_edits(j, r);
    if (edits.count == 0) {
        return NULL;
    }
    return job_text(j, "you have edited \"%s\"%s", (const char *)edits.items[0],
                    edits.count > 1 ? job_text(j, " and %d more", edits.count - 1) : "");
}
