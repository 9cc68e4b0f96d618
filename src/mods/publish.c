// For a mod's author and an index's keeper: packs a folder, and indexes a folder of archives.
#include "mods/catalogue.h"
#include "mods/fetch.h"
#include "mods/layout.h"
#include "mods/tree.h"
#include "mods/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *describe(job *j, const char *members, const char *archive)
{
    return job_text(j, "%s, \"url\": %s, \"size\": %lld, \"sha256\": \"%s\"", members,
                    job_quoted(j, url_escape(j, last_part(archive))),
                    (long long)tree_size(j, archive), tree_sha256(j, archive));
}

static void check_zip(job *j, struct archive *zip, bool worked)
{
    if (!worked) {
        const char *why = archive_error_string(zip);
        job_fail(j, THORP_ERROR_FILE, "Cannot pack \"%s\": %s.", j->def.folder,
                 why ? why : "out of memory");
    }
}

// An entry gets no time and no owner, so that equal files give equal archives.
static void add_file(job *j, struct archive *zip, const char *path, const char *name)
{
    thorp_bytes bytes = {0};
    struct archive_entry *entry = archive_entry_new();
    check_zip(j, zip, entry != NULL);
    if (job_ok(j) && !thorp_file_read(path, (size_t)j->def.most_bytes, &bytes, &j->error)) {
        archive_entry_set_pathname(entry, name);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)bytes.size);
        check_zip(j, zip,
                  archive_write_header(zip, entry) == ARCHIVE_OK &&
                      archive_write_data(zip, bytes.data, bytes.size) == (la_ssize_t)bytes.size);
    }
    archive_entry_free(entry);
    thorp_bytes_free(&bytes);
}

static void write_zip(job *j, const release *r, const char *archive, FILE *out)
{
    struct archive *zip = archive_write_new();
    if (!zip) {
        job_own(j, NULL, free);
        return;
    }
    list files = tree_mod_files(j, j->def.folder);
    check_zip(j, zip,
              !archive_write_set_format_zip(zip) &&
                  !archive_write_set_bytes_in_last_block(zip, 1) &&
                  !archive_write_open_FILE(zip, out));
    for (int i = 0; i < files.count && job_progress(j, r->name, i, files.count); i++) {
        const char *path = job_path(j, j->def.folder, files.items[i]);
        if (!thorp_file_same(path, archive)) {
            add_file(j, zip, path, job_path(j, r->name, files.items[i]));
        }
    }
    check_zip(j, zip, archive_write_close(zip) == ARCHIVE_OK);
    archive_write_free(zip);
}

static void pack(job *j, const char *archive)
{
    const char *folder = j->def.folder;
    const release *r = release_inspect(j, folder, unpack_folder_name(j, folder), folder);
    list files = tree_mod_files(j, folder);
    (void)layout_manifest_folder(j, folder, &files, folder); // to refuse what would not install
    if (!r || !job_ok(j) ||
        thorp_file_check_kind(archive, "a zip archive", "PK\x03\x04*", &j->error)) {
        return;
    }
    thorp_bytes zip = {0};
    FILE *out = open_memstream(&zip.data, &zip.size);
    if (out) {
        locale_t former = unpack_use_utf8(j);
        write_zip(j, r, archive, out);
        uselocale(former);
    }
    if (!out || fclose(out) != 0) {
        job_fail_file(j, "write", archive);
    }
    if (job_ok(j) && thorp_file_write(archive, zip.data, zip.size, &j->error) == THORP_OK) {
        job_answer(j, describe(j, release_members(j, r), archive));
    }
    thorp_bytes_free(&zip);
}

thorp_result thorp_mods_pack(const thorp_mods_def *def, const char *archive, thorp_bytes *answer,
                             thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__) &&
        (archive || job_fail(&j, THORP_ERROR_ARGUMENT, "%s needs an archive.", __func__))) {
        pack(&j, archive);
    }
    return job_end(&j, answer, error);
}

// As JSON, each after a comma and a space. `left_out` has a space on both sides of each key.
static const char *members_except(job *j, const thorp_json *object, const char *left_out)
{
    const char *members = "";
    for (int32_t i = 0; i < thorp_json_count(object); i++) {
        const thorp_json *member = thorp_json_at(object, i);
        const char *key = thorp_json_key(member);
        if (strchr(key, ' ') || !strstr(left_out, job_text(j, " %s ", key))) {
            members =
                job_text(j, "%s, %s: %s", members, job_quoted(j, key), job_written(j, member));
        }
    }
    return members;
}

static const char *without_comma(const char *members)
{
    return members + strspn(members, ", ");
}

// Only an entry for an archive beside the index can be made again, or is known to be gone.
static bool is_for_own_archive(const thorp_json *entry)
{
    const char *url = string_at(entry, "url");
    url = url && strncmp(url, "./", 2) == 0 ? url + 2 : url;
    return url && !strpbrk(url, "/?") && unpack_stem_length(url) < strlen(url);
}

static bool is_entry_of(const thorp_json *entry, const release *r)
{
    return strcmp(string_at(entry, "name"), r->name) == 0 &&
           version_compare(string_at(entry, "version"), r->version) == 0;
}

// What was written into its former entry stays, but for what a changed manifest now says.
static void list_archive(job *j, const release *r, const thorp_json *entries)
{
    const char *members = release_members(j, r);
    for (int32_t i = 0; i < thorp_json_count(entries); i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        if (!is_entry_of(entry, r)) {
            continue;
        }
        const char *hash = string_at(entry, "sha256");
        bool is_same = hash && strcasecmp(hash, tree_sha256(j, r->url)) == 0;
        if (is_for_own_archive(entry)) {
            members =
                is_same
                    ? without_comma(members_except(j, entry, " url size sha256 "))
                    : job_text(j, "%s%s", release_members(j, r),
                               members_except(
                                   j, entry,
                                   " name version description depends conflicts url size sha256 "));
            continue;
        }
        if (!is_same) {
            job_fail(
                j, THORP_ERROR_CONTENT,
                "%s:%d lists another file for %s than \"%s\". Remove one, or raise its version.",
                thorp_json_file(entry), thorp_json_line(entry), release_title(j, r), r->url);
        }
        return;
    }
    job_answer(j, describe(j, members, r->url));
}

// Each archive is unpacked as a player's would be, so an index lists none that would be refused.
static void index_archives(job *j, const char *scratch, const thorp_json *entries)
{
    list names = tree_names(j, j->def.folder);
    list listed = {0};
    for (int i = 0; i < names.count && job_ok(j); i++) {
        const char *name = names.items[i];
        if (tree_is_left_out(name) || unpack_stem_length(name) == strlen(name)) {
            continue;
        }
        const char *archive = job_path(j, j->def.folder, name);
        const char *into = job_path(j, scratch, "mod");
        release *r = unpack_archive(j, archive, archive, into);
        tree_delete(into);
        for (int k = 0; r && k < listed.count; k++) {
            const release *other = listed.items[k];
            if (!strcmp(other->name, r->name) && !version_compare(other->version, r->version)) {
                job_fail(j, THORP_ERROR_CONTENT,
                         "\"%s\" and \"%s\" both hold %s. Remove one, or raise its version.",
                         other->url, archive, release_title(j, r));
            }
        }
        if (r) {
            r->url = archive;
            list_add(j, &listed, r);
            list_archive(j, r, entries);
        }
    }
}

static void write_index(job *j, const char *path)
{
    const thorp_json *former =
        tree_has(path) && tree_size(j, path) > 0 ? job_read_json(j, path, path) : NULL;
    const thorp_json *entries = former ? catalogue_entries(j, former, path) : NULL;
    for (int32_t i = 0; i < thorp_json_count(entries) && job_ok(j); i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        if (release_read(j, entry, NULL) && !is_for_own_archive(entry)) {
            job_answer(j, without_comma(members_except(j, entry, "")));
        }
    }
    char *scratch = (char *)job_path(j, j->def.folder, ".thorp-XXXXXX");
    if (job_ok(j) && (mkdtemp(scratch) || job_fail_file(j, "write in", j->def.folder))) {
        index_archives(j, scratch, entries);
        tree_delete(scratch);
    }
    if (job_ok(j) && fflush(j->answer) == 0) {
        tree_put(j, path,
                 job_text(j, "%s\n]%s}\n", j->answered.data,
                          members_except(j, former, " format mods ")));
    }
}

thorp_result thorp_mods_index(const thorp_mods_def *def, thorp_bytes *answer, thorp_error *error)
{
    job j;
    if (job_begin(&j, def, __func__)) {
        const char *path = job_path(&j, j.def.folder, "index.json");
        if (job_ok(&j) &&
            !thorp_file_check_kind(path, "an index of mods", "*\"mods\"*", &j.error)) {
            write_index(&j, path);
        }
    }
    return job_end(&j, answer, error);
}
