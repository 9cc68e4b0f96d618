#include "mods/tree.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool tree_has(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool tree_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool tree_is_litter(const char *name)
{
    return !strcmp(name, "__MACOSX") || !strcmp(name, ".DS_Store") || !strncmp(name, "._", 2) ||
           !strcasecmp(name, "Thumbs.db") || !strcasecmp(name, "desktop.ini");
}

bool tree_is_left_out(const char *name)
{
    return tree_is_litter(name) || strspn(name, ".#~") > 0 || has_ending(name, "~");
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

list tree_names(job *j, const char *folder)
{
    list names = {0};
    struct dirent **found = NULL;
    int count = job_ok(j) ? scandir(folder, &found, NULL, by_bytes) : 0;
    if (count < 0 && errno != ENOENT) {
        job_fail_file(j, "read", folder);
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(found[i]->d_name, ".") != 0 && strcmp(found[i]->d_name, "..") != 0) {
            list_add(j, &names, job_text(j, "%s", found[i]->d_name));
        }
        free(found[i]);
    }
    free(found);
    return names;
}

list tree_files(job *j, const char *folder, bool (*skips)(const char *name))
{
    list files = {0};
    list folders = {0};
    list_add(j, &folders, "");
    for (int f = 0; f < folders.count; f++) {
        list names = tree_names(j, job_path(j, folder, folders.items[f]));
        for (int i = 0; i < names.count && job_ok(j); i++) {
            const char *path = job_path(j, folders.items[f], names.items[i]);
            struct stat facts;
            if (skips(names.items[i])) {
                continue;
            }
            if (lstat(job_path(j, folder, path), &facts) != 0) {
                job_fail_file(j, "read", job_path(j, folder, path));
            } else {
                list_add(j, S_ISDIR(facts.st_mode) ? &folders : &files, path);
            }
        }
    }
    return files;
}

list tree_mod_files(job *j, const char *folder)
{
    list files = tree_files(j, folder, tree_is_left_out);
    int64_t bytes = 0;
    for (int i = 0; i < files.count && job_ok(j); i++) {
        const char *path = job_path(j, folder, files.items[i]);
        struct stat facts;
        if (lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
            job_fail(j, THORP_ERROR_CONTENT,
                     "\"%s\" is a link or a special file; a mod holds only files and folders.",
                     path);
        } else {
            bytes += facts.st_size;
        }
    }
    if (files.count > THORP_MODS_MOST_FILES || bytes > j->def.most_bytes) {
        job_fail(j, THORP_ERROR_CONTENT, "\"%s\" is past the limit of %d files and %lld bytes.",
                 folder, THORP_MODS_MOST_FILES, (long long)j->def.most_bytes);
    }
    return files;
}

bool tree_make(job *j, const char *folder)
{
    for (size_t end = 0; job_ok(j) && folder[end];) {
        end += 1 + strcspn(folder + end + 1, "/");
        const char *part = job_text(j, "%.*s", (int)end, folder);
        if (!tree_is_folder(part) && mkdir(part, 0777) != 0 && !tree_is_folder(part)) {
            job_fail_file(j, "make the folder", part);
        }
    }
    return job_ok(j);
}

bool tree_put(job *j, const char *path, const char *text)
{
    return job_ok(j) && thorp_file_write(path, text, strlen(text), &j->error) == THORP_OK;
}

bool tree_move(job *j, const char *from, const char *to)
{
    return job_ok(j) && (rename(from, to) == 0 || job_fail_file(j, "move", from));
}

static int delete_one(const char *path, const struct stat *facts, int type, struct FTW *at)
{
    (void)facts, (void)type, (void)at;
    remove(path);
    return 0;
}

void tree_delete(const char *path)
{
    nftw(path, delete_one, TREE_DEEPEST, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

int64_t tree_size(job *j, const char *path)
{
    struct stat facts = {0};
    if (job_ok(j) && stat(path, &facts) != 0) {
        job_fail_file(j, "read", path);
    }
    return facts.st_size;
}

const char *tree_sha256(job *j, const char *path)
{
    FILE *file = job_ok(j) ? fopen(path, "rbe") : NULL;
    if (!file) {
        job_fail_file(j, "read", path);
        return "";
    }
    unsigned char block[TREE_BLOCK];
    unsigned size = 0;
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    bool sound = hash && EVP_DigestInit_ex(hash, EVP_sha256(), NULL);
    for (size_t got; sound && (got = fread(block, 1, sizeof block, file)) > 0;) {
        sound = EVP_DigestUpdate(hash, block, got);
    }
    if (!sound || ferror(file) || !EVP_DigestFinal_ex(hash, block, &size)) {
        job_fail_file(j, "hash", path);
    }
    EVP_MD_CTX_free(hash);
    fclose(file);
    char hex[2 * EVP_MAX_MD_SIZE + 1] = "";
    for (size_t i = 0; i < size; i++) {
        snprintf(hex + 2 * i, 3, "%02x", block[i]);
    }
    return job_text(j, "%s", hex);
}
