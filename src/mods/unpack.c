#include "mods/unpack.h"

#include "mods/layout.h"
#include "mods/tree.h"

#include <archive.h>
#include <archive_entry.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct unpacking {
    job *job;
    struct archive *archive;
    const char *shown, *into;
    int64_t bytes, archive_size;
} unpacking;

size_t unpack_stem_length(const char *name)
{
    static const char *const endings[] = {".zip",    ".7z",     ".rar",     ".tar",    ".tgz",
                                          ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (has_ending(name, endings[i])) {
            return strlen(name) - strlen(endings[i]);
        }
    }
    return strlen(name);
}

const char *unpack_folder_name(job *j, const char *folder)
{
    char *real = realpath(folder, NULL);
    if (!real) {
        job_fail_file(j, "read", folder);
    }
    const char *name = job_text(j, "%s", real ? last_part(real) : "");
    free(real);
    return name;
}

static void release_locale(void *locale)
{
    freelocale(locale);
}

locale_t unpack_use_utf8(job *j)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return uselocale(utf8 ? job_own(j, utf8, release_locale) : (locale_t)0);
}

// Windows writes a zip's names in the code page of DOS, which is the format's default.
static char *name_in_utf8(job *j, const char *name)
{
    size_t left = strlen(name);
    size_t room = 3 * left;
    char *converted = job_alloc(j, room + 1);
    if (!converted) {
        return NULL;
    }
    memcpy(converted, name, left + 1);
    if (mbstowcs(NULL, name, 0) == (size_t)-1) {
        iconv_t from_dos = iconv_open("UTF-8", "CP437");
        if ((intptr_t)from_dos != -1) {
            iconv(from_dos, &(char *){(char *)name}, &left, &(char *){converted}, &room);
            iconv_close(from_dos);
        }
    }
    return converted;
}

static bool refuse(const unpacking *u, const char *entry, const char *why)
{
    return job_fail(u->job, THORP_ERROR_CONTENT, "\"%s\" is refused: its entry \"%.200s\" %s.",
                    u->shown, entry, why);
}

static bool fail_reading(const unpacking *u)
{
    const char *why = archive_error_string(u->archive);
    return job_fail(u->job, THORP_ERROR_DAMAGED,
                    "\"%s\" is damaged, cut short, or not a zip, 7z, rar or tar archive: %.*s.",
                    u->shown, why ? (int)strcspn(why, "\n") : 0, why ? why : "");
}

// The entry's path within the folder, or NULL if it is left out or refused.
static const char *clean_path(const unpacking *u, const char *name)
{
    job *j = u->job;
    char *parts = name_in_utf8(j, name);
    if (!parts) {
        return NULL;
    }
    bool escapes = strspn(parts, "/\\") > 0 || (parts[0] && parts[1] == ':');
    bool is_wanted = true;
    int depth = 0;
    const char *path = "";
    char *rest = NULL;
    for (char *part = strtok_r(parts, "/\\", &rest); part && depth <= TREE_DEEPEST;
         part = strtok_r(NULL, "/\\", &rest)) {
        if (strcmp(part, ".") != 0) {
            escapes |= strcmp(part, "..") == 0;
            is_wanted &= !tree_is_left_out(part);
            path = job_path(j, path, part);
            depth++;
        }
    }
    if (escapes) {
        refuse(u, name, "has a path outside the mod's folder");
    } else if (depth > TREE_DEEPEST) {
        refuse(u, name, "lies too many folders deep");
    } else if (is_wanted && thorp_text_escape(path, NULL, 0) != strlen(path)) {
        refuse(u, name, "has a control character in its name");
    }
    return job_ok(j) && is_wanted && depth > 0 ? path : NULL;
}

static FILE *create_file(job *j, const char *path)
{
    tree_make(j, job_text(j, "%.*s", (int)(last_part(path) - path - 1), path));
    FILE *file = job_ok(j) ? fopen(path, "wbxe") : NULL;
    if (!file) {
        job_fail_file(j, "write", path);
    }
    return file;
}

static void finish_file(job *j, FILE *file, const char *path)
{
    if (file) {
        bool whole = fflush(file) == 0 && !ferror(file) && (!job_ok(j) || fsync(fileno(file)) == 0);
        if (fclose(file) != 0 || !whole) {
            job_fail_file(j, "write", path);
        }
    }
}

static bool check_limit(const unpacking *u, int64_t more)
{
    return more <= u->job->def.most_bytes - u->bytes ||
           job_fail(u->job, THORP_ERROR_CONTENT,
                    "\"%s\" is refused: it unpacks to a size past the limit of %lld bytes.",
                    u->shown, (long long)u->job->def.most_bytes);
}

// What is left out is read too, so that it counts towards the limit and damage in it is seen.
static void read_data(unpacking *u, FILE *out)
{
    char block[TREE_BLOCK];
    while (job_progress(u->job, u->shown, archive_filter_bytes(u->archive, -1), u->archive_size)) {
        la_ssize_t got = archive_read_data(u->archive, block, sizeof block);
        if (got < 0) {
            fail_reading(u);
        }
        if (got <= 0 || !check_limit(u, got)) {
            return;
        }
        u->bytes += got;
        if (out && fwrite(block, 1, (size_t)got, out) != (size_t)got) {
            return;
        }
    }
}

static void take_entry(unpacking *u, struct archive_entry *entry)
{
    job *j = u->job;
    const char *name = archive_entry_pathname(entry);
    if (!name) {
        refuse(u, "?", "has a name that cannot be read");
        return;
    }
    const char *path = clean_path(u, name);
    bool is_folder = archive_entry_filetype(entry) == AE_IFDIR || has_ending(name, "\\");
    if (path && (archive_entry_hardlink(entry) || archive_entry_filetype(entry) == AE_IFLNK)) {
        refuse(u, name, "is a link, and a mod holds only files and folders");
    } else if (path && !is_folder && archive_entry_filetype(entry) != AE_IFREG) {
        refuse(u, name, "is a special file, and a mod holds only files and folders");
    } else if (archive_entry_is_encrypted(entry)) {
        refuse(u, name, "needs a password");
    }
    path = path && !is_folder ? job_path(j, u->into, path) : NULL;
    if (path && tree_has(path)) {
        refuse(u, name, "is there twice");
    }
    if (check_limit(u, archive_entry_size(entry)) && !is_folder) {
        FILE *out = path ? create_file(j, path) : NULL;
        read_data(u, out);
        finish_file(j, out, path);
    }
}

static void release_archive(void *archive)
{
    archive_read_free(archive);
}

static void take_entries(unpacking *u, const char *path)
{
    struct archive *a = u->archive;
    // Read as a stream, a zip would hide its links, and could lack its end unnoticed.
    archive_read_support_format_zip_seekable(a);
    archive_read_support_format_7zip(a);
    archive_read_support_format_rar(a);
    archive_read_support_format_rar5(a);
    archive_read_support_format_tar(a);
    archive_read_support_filter_gzip(a);
    archive_read_support_filter_bzip2(a);
    archive_read_support_filter_xz(a);
    archive_read_support_filter_zstd(a);
    if (archive_read_open_filename(a, path, TREE_BLOCK) != ARCHIVE_OK) {
        fail_reading(u);
    }
    struct archive_entry *entry = NULL;
    for (int count = 1, status;
         job_ok(u->job) && (status = archive_read_next_header(a, &entry)) != ARCHIVE_EOF; count++) {
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            fail_reading(u);
        } else if (count > THORP_MODS_MOST_FILES) {
            job_fail(u->job, THORP_ERROR_CONTENT, "\"%s\" is refused: it has more than %d files.",
                     u->shown, THORP_MODS_MOST_FILES);
        } else {
            take_entry(u, entry);
        }
    }
    archive_read_close(a);
}

release *unpack_archive(job *j, const char *archive, const char *shown, const char *into)
{
    unpacking u = {.job = j, .shown = shown, .into = into, .archive_size = tree_size(j, archive)};
    u.archive = job_own(j, archive_read_new(), release_archive);
    if (!tree_make(j, into)) {
        return NULL;
    }
    locale_t former = unpack_use_utf8(j);
    take_entries(&u, archive);
    uselocale(former);

    const char *stem =
        job_text(j, "%.*s", (int)unpack_stem_length(last_part(shown)), last_part(shown));
    list files = tree_files(j, into, tree_is_left_out);
    const char *within = layout_manifest_folder(j, into, &files, shown);
    within = within ? within : layout_wrapping_folder(j, into, stem);
    const char *root = job_path(j, into, within);
    release *r = release_inspect(j, root, within[0] ? unpack_folder_name(j, root) : stem, shown);
    if (r) {
        r->staged = root;
    }
    return r;
}

static void copy_file(job *j, const char *from, const char *to)
{
    thorp_bytes bytes = {0};
    if (thorp_file_read(from, (size_t)j->def.most_bytes, &bytes, &j->error) == THORP_OK) {
        FILE *out = create_file(j, to);
        if (out) {
            fwrite(bytes.data, 1, bytes.size, out);
        }
        finish_file(j, out, to);
    }
    thorp_bytes_free(&bytes);
}

release *unpack_folder(job *j, const char *folder, const char *into)
{
    list files = tree_mod_files(j, folder);
    const char *within = layout_manifest_folder(j, folder, &files, folder);
    if (within && within[0]) {
        return unpack_folder(j, job_path(j, folder, within), into);
    }
    release *r = release_inspect(j, folder, unpack_folder_name(j, folder), folder);
    for (int i = 0; i < files.count && job_progress(j, folder, i, files.count); i++) {
        copy_file(j, job_path(j, folder, files.items[i]), job_path(j, into, files.items[i]));
    }
    if (r) {
        r->staged = into;
    }
    return job_ok(j) ? r : NULL;
}
