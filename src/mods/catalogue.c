#include "mods/catalogue.h"

#include "mods/fetch.h"
#include "mods/tree.h"

#include <string.h>

enum {
    INDEX_FORMAT = 1,
    SHA256_DIGITS = 64,
};

static const char *locate(job *j, const char *given)
{
    // A pasted address often brings a space or a line break along.
    const char *index = given + strspn(given, " \t\r\n");
    size_t length = strlen(index);
    while (length > 0 && strchr(" \t\r\n", index[length - 1])) {
        length--;
    }
    index = job_text(j, "%.*s", (int)length, index);
    if (!url_is_given(index)) {
        return url_of_file(j, tree_is_folder(index) ? job_path(j, index, "index.json") : index);
    }
    bool names_file = strchr(last_part(url_path(j, index)), '.') || strchr(index, '?');
    return names_file ? index : job_path(j, index, "index.json");
}

const thorp_json *catalogue_entries(job *j, const thorp_json *root, const char *shown)
{
    const thorp_json *mods = thorp_json_get(root, "mods");
    if (thorp_json_scaled(thorp_json_get(root, "format"), 1, 1) > INDEX_FORMAT) {
        job_fail(j, THORP_ERROR_VERSION, "%s has a newer format; update Thorp.", shown);
    } else if (thorp_json_type(mods) != THORP_JSON_ARRAY) {
        job_fail(j, THORP_ERROR_CONTENT, "%s is not an index: it has no list of \"mods\".", shown);
    }
    return mods;
}

static release *read_entry(job *j, const thorp_json *entry, const char *index)
{
    release *r = release_read(j, entry, NULL);
    if (!r) {
        return NULL;
    }
    const char *place = job_text(j, "%s:%d:%d", thorp_json_file(entry), thorp_json_line(entry),
                                 thorp_json_column(entry));
    r->url = string_at(entry, "url");
    r->sha256 = string_at(entry, "sha256");
    r->size = thorp_json_scaled(thorp_json_get(entry, "size"), 1, 0);
    bool has_hash = r->sha256 && strlen(r->sha256) == SHA256_DIGITS &&
                    strspn(r->sha256, "0123456789abcdefABCDEF") == SHA256_DIGITS;
    const char *lack = !r->url       ? "a \"url\""
                       : r->size < 1 ? "a \"size\", as a number of bytes"
                       : !has_hash   ? "a \"sha256\" of 64 hexadecimal digits"
                                     : NULL;
    if (lack) {
        job_fail(j, THORP_ERROR_CONTENT, "%s: %s needs %s", place, release_title(j, r), lack);
        return NULL;
    }
    r->url = url_join(j, index, r->url);
    if (url_is_web(index) && !url_is_web(r->url)) {
        job_fail(j, THORP_ERROR_CONTENT, "%s: the \"url\" of %s must be on HTTP or HTTPS", place,
                 release_title(j, r));
    }
    return release_check_name(j, r->name, place) ? r : NULL;
}

list catalogue_read(job *j, const char *index)
{
    list releases = {0};
    request r = {
        .url = locate(j, index), .what = "index.json", .most_bytes = THORP_MAX_CONTENT_FILE};
    const char *shown = url_shown(j, r.url);
    thorp_json *root = NULL;
    if (!fetch(j, &r)) {
        return releases;
    }
    if (r.body[strspn(r.body, " \t\r\n")] == '<') {
        job_fail(j, THORP_ERROR_CONTENT, "%s is a web page, and not an index of mods.", shown);
    }
    if (!job_ok(j) || thorp_json_parse(NULL, shown, r.body, r.body_size, &root, &j->error) ||
        !job_own_json(j, root)) {
        return releases;
    }
    const thorp_json *mods = catalogue_entries(j, root, shown);
    for (int32_t i = 0; i < thorp_json_count(mods) && job_ok(j); i++) {
        release *entry = read_entry(j, thorp_json_at(mods, i), r.final_url);
        if (entry) {
            entry->source = shown;
            list_add(j, &releases, entry);
        }
    }
    return releases;
}

bool catalogue_is_given(const job *j)
{
    return j->def.indexes && j->def.indexes[0];
}

list catalogue_read_all(job *j)
{
    list all = {0};
    for (const char *const *index = j->def.indexes; index && *index; index++) {
        list earlier = all;
        list releases = catalogue_read(j, *index);
        for (int i = 0; i < releases.count; i++) {
            if (!release_find(&earlier, ((release *)releases.items[i])->name)) {
                list_add(j, &all, releases.items[i]);
            }
        }
    }
    return all;
}

const release *catalogue_newest(const list *releases, const char *name)
{
    const release *newest = NULL;
    for (int i = 0; i < releases->count; i++) {
        const release *r = releases->items[i];
        if (!strcmp(r->name, name) &&
            (!newest || version_compare(r->version, newest->version) > 0)) {
            newest = r;
        }
    }
    return newest;
}
