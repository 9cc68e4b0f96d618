#include "mods/nexus.h"

#include "mods/fetch.h"
#include "mods/unpack.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LARGEST_ANSWER = 8 << 20
};

typedef struct nxm {
    const char *mod_path; // within the API
    long long mod, file;
    const char *grant; // the query that lets a free account download, or ""
} nxm;

bool nexus_is_link(const char *text)
{
    return strncasecmp(text, "nxm://", 6) == 0;
}

static long long take_number(const char **at, const char *before)
{
    size_t length = strlen(before);
    size_t digits = strncmp(*at, before, length) == 0 ? strspn(*at + length, "0123456789") : 0;
    if (digits == 0 || digits > 15) {
        return 0;
    }
    *at += length + digits;
    return strtoll(*at - digits, NULL, 10);
}

// As it was written, since it goes into a query again.
static const char *parameter(job *j, const char *query, const char *name)
{
    for (const char *at = query; *at == '?' || *at == '&'; at += 1 + strcspn(at + 1, "&#")) {
        if (strncmp(at + 1, name, strlen(name)) == 0) {
            return job_text(j, "%.*s", (int)strcspn(at + 1, "&# \r\n"), at + 1);
        }
    }
    return NULL;
}

static nxm read_link(job *j, const char *link)
{
    const char *game = link + strlen("nxm://");
    const char *at = game + strcspn(game, "/?");
    game = job_text(j, "%.*s", (int)(at - game), game);
    nxm n = {.mod = take_number(&at, "/mods/")};
    n.file = take_number(&at, "/files/");
    const char *own = j->def.nexus_game ? j->def.nexus_game : "";
    if (!n.mod || !n.file || !strchr("?", *at)) {
        job_fail(j, THORP_ERROR_ARGUMENT,
                 "\"%.*s\" is not a link to a mod's file, like nxm://GAME/mods/1/files/2.",
                 (int)strcspn(link, "?"), link);
    } else if (!*own) {
        job_fail(j, THORP_ERROR_ARGUMENT, "No page on Nexus Mods is set for this game.");
    } else if (strcasecmp(game, own) != 0) {
        job_fail(j, THORP_ERROR_ARGUMENT, "That link is for the game \"%s\", and not for \"%s\".",
                 game, own);
    }
    const char *key = parameter(j, at, "key=");
    const char *expires = parameter(j, at, "expires=");
    n.grant = key && expires ? job_text(j, "?%s&%s", key, expires) : "";
    n.mod_path = job_text(j, "games/%s/mods/%lld", url_escape(j, own), n.mod);
    return n;
}

static const char *link_to(job *j, const nxm *n, long long file)
{
    return job_text(j, "nxm://%s/mods/%lld/files/%lld", j->def.nexus_game, n->mod, file);
}

// A key that was pasted into a file has white space round it.
static const char *read_key(job *j)
{
    const char *key = j->def.nexus_key ? j->def.nexus_key : "";
    key += strncmp(key, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    key += strspn(key, " \t\r\n");
    int length = 0;
    while (key[length] > ' ' && key[length] <= '~') {
        length++;
    }
    if (!*key) {
        job_fail(j, THORP_ERROR_ARGUMENT,
                 "Nexus Mods needs your personal API key, and none is set.");
    } else if (key[(size_t)length + strspn(key + length, " \t\r\n")]) {
        job_fail(j, THORP_ERROR_ARGUMENT, "The Nexus Mods key must be one word of plain ASCII.");
    }
    return job_text(j, "%.*s", length, key);
}

static const char *meaning_of(job *j, const request *r, bool is_json)
{
    switch (r->status) {
    case 202:
        return "did not answer in time; try again";
    case 400:
        return "refused the request; a link works only for the account that made it";
    case 401:
        return "does not accept your API key";
    case 403:
        return is_json ? "refused the download; without a premium account, use the link of the "
                         "site's \"Mod Manager Download\" button"
                       : "cannot be reached just now";
    case 404:
        return "has no such mod or file";
    case 410:
        return "says that the link has expired; get a new one";
    case 429:
        return job_text(j, "is busy, or your requests are used up; try again %s%s",
                        r->noted ? "after " : "later", r->noted ? r->noted : "");
    case 502:
    case 521:
        return "is offline";
    default:
        return is_json ? "gave an unexpected answer" : "cannot be reached just now";
    }
}

static const thorp_json *ask(job *j, const char *path, const char *grant)
{
    const thorp_mods_def *def = &j->def;
    const char *api = def->nexus_api ? def->nexus_api : "https://api.nexusmods.com/v1";
    const char *key = read_key(j);
    if (!url_is_private(j, api)) {
        job_fail(j, THORP_ERROR_ARGUMENT, "The Nexus Mods key is sent only over HTTPS, not to %s.",
                 url_shown(j, api));
    }
    const char *headers[] = {
        job_text(j, "APIKEY: %s", key),
        job_text(j, "Application-Name: %s", def->application ? def->application : "Thorp"),
        job_text(j, "Application-Version: %s",
                 def->application_version ? def->application_version : thorp_version()),
        "Accept: application/json", NULL};
    request r = {.url = job_text(j, "%s%s", job_path(j, api, path), grant),
                 .what = "Nexus Mods",
                 .most_bytes = LARGEST_ANSWER,
                 .secret_headers = headers,
                 .noted_header = "x-rl-hourly-reset"};
    thorp_json *root = NULL;
    if (!fetch(j, &r)) {
        return NULL;
    }
    if (thorp_json_parse(NULL, "answer", r.body, r.body_size, &root, NULL) == THORP_OK) {
        root = job_own_json(j, root);
    }
    if (r.status == 200 && root) {
        return root;
    }
    const char *said = string_at(root, "message");
    said = said ? said : string_at(root, "error");
    const char *granted = parameter(j, grant, "key=");
    bool is_quotable = said && !strstr(said, key) && !(granted && strstr(said, granted + 4));
    job_fail(j, r.status == 404 ? THORP_ERROR_NOT_FOUND : THORP_ERROR_REFUSED,
             "Nexus Mods %s (status %ld%s%.200s).", meaning_of(j, &r, root != NULL), r.status,
             is_quotable ? ": " : "", is_quotable ? said : "");
    return NULL;
}

static int64_t number_at(const thorp_json *object, const char *key)
{
    return thorp_json_scaled(thorp_json_get(object, key), 1, 0);
}

// Takes the first mirror that works.
static void download(job *j, const thorp_json *mirrors, request file)
{
    job_fail(j, THORP_ERROR_NOT_FOUND, "Nexus Mods named no server for \"%s\".", file.what);
    for (int32_t i = 0; i < thorp_json_count(mirrors); i++) {
        file.url = string_at(thorp_json_at(mirrors, i), "URI");
        if (file.url && url_is_web(file.url) && job_forgive(j)) {
            fetch(j, &file);
        }
    }
}

release *nexus_fetch(change *c, const char *link)
{
    job *j = c->job;
    nxm n = read_link(j, link);
    const char *file_path = job_text(j, "%s/files/%lld", n.mod_path, n.file);
    const thorp_json *facts = ask(j, file_path, "");
    const thorp_json *mirrors = ask(j, job_path(j, file_path, "download_link"), n.grant);
    const char *name = string_at(facts, "file_name");
    request file = {.what = name ? name : "Nexus Mods",
                    .size = number_at(facts, "size_in_bytes"),
                    .most_bytes = j->def.most_bytes,
                    .path = change_scratch(c)};
    if (job_ok(j)) {
        download(j, mirrors, file);
    }
    release *r = unpack_archive(j, file.path, file.what, change_scratch(c));
    if (r) {
        r->source = link_to(j, &n, n.file);
    }
    return r;
}

const char *nexus_successor(job *j, const char *link)
{
    nxm n = read_link(j, link);
    const thorp_json *updates =
        thorp_json_get(ask(j, job_path(j, n.mod_path, "files"), ""), "file_updates");
    long long newest = n.file;
    for (bool moved = true; moved;) {
        moved = false;
        for (int32_t i = 0; i < thorp_json_count(updates); i++) {
            const thorp_json *update = thorp_json_at(updates, i);
            if (number_at(update, "old_file_id") == newest &&
                number_at(update, "new_file_id") > newest) {
                newest = number_at(update, "new_file_id");
                moved = true;
            }
        }
    }
    return newest == n.file ? NULL : link_to(j, &n, newest);
}

bool nexus_is_premium(job *j)
{
    const thorp_json *account = ask(j, "users/validate", "");
    return thorp_json_type(thorp_json_get(account, "is_premium")) == THORP_JSON_TRUE;
}
