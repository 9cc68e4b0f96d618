#include "mods/fetch.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PATIENCE_SECONDS = 30,
    MOST_REDIRECTS = 8,
};

static const unsigned lenient = CURLU_NON_SUPPORT_SCHEME | CURLU_ALLOW_SPACE;

static void release_url(void *url)
{
    curl_url_cleanup(url);
}

static CURLU *parse(job *j, const char *url)
{
    CURLU *parsed = job_own(j, curl_url(), release_url);
    CURLUcode code = parsed ? curl_url_set(parsed, CURLUPART_URL, url, lenient) : CURLUE_OK;
    if (code != CURLUE_OK) {
        const char *at = strrchr(url, '@');
        url = at ? at + 1 : url;
        job_fail(j, THORP_ERROR_ARGUMENT, "\"%.*s\" is not a URL: %s.", (int)strcspn(url, "?"), url,
                 curl_url_strerror(code));
    }
    return parsed;
}

static const char *part_of(job *j, CURLU *url, CURLUPart which, unsigned flags)
{
    char *part = NULL;
    curl_url_get(url, which, &part, flags);
    const char *copy = job_text(j, "%s", part ? part : "");
    curl_free(part);
    return copy;
}

// People write spaces in the names of their files, and libcurl takes none.
static const char *without_spaces(job *j, const char *url)
{
    char *spelt = job_alloc(j, 3 * strlen(url) + 1);
    for (char *out = spelt; out && *url; url++) {
        out += *url == ' ' ? sprintf(out, "%%20") : sprintf(out, "%c", *url);
    }
    return spelt ? spelt : "";
}

bool url_is_given(const char *text)
{
    size_t scheme = strcspn(text, ":/");
    return scheme > 0 && strncmp(text + scheme, "://", 3) == 0;
}

static bool is_https(const char *url)
{
    return strncasecmp(url, "https://", 8) == 0;
}

bool url_is_web(const char *url)
{
    return is_https(url) || strncasecmp(url, "http://", 7) == 0;
}

static bool is_loopback(job *j, const char *url)
{
    const char *host = part_of(j, parse(j, url), CURLUPART_HOST, 0);
    return !strcmp(host, "127.0.0.1") || !strcmp(host, "[::1]") || !strcasecmp(host, "localhost");
}

bool url_is_private(job *j, const char *url)
{
    return is_https(url) || (url_is_web(url) && is_loopback(j, url));
}

const char *url_join(job *j, const char *base, const char *relative)
{
    CURLU *url = parse(j, base);
    if (curl_url_set(url, CURLUPART_URL, without_spaces(j, relative), lenient) != CURLUE_OK) {
        job_fail(j, THORP_ERROR_CONTENT, "%s: \"%s\" is not a URL.", url_shown(j, base), relative);
    }
    return part_of(j, url, CURLUPART_URL, 0);
}

const char *url_escape(job *j, const char *name)
{
    const char *escaped = job_own(j, curl_easy_escape(NULL, name, 0), curl_free);
    return escaped ? escaped : "";
}

const char *url_of_file(job *j, const char *path)
{
    char *real = realpath(path, NULL);
    if (!real) {
        job_fail_file(j, "read", path);
        return "";
    }
    CURLU *url = parse(j, "file:///a");
    curl_url_set(url, CURLUPART_PATH, real, CURLU_URLENCODE);
    free(real);
    return part_of(j, url, CURLUPART_URL, 0);
}

const char *url_path(job *j, const char *url)
{
    return part_of(j, parse(j, url), CURLUPART_PATH, CURLU_URLDECODE);
}

const char *url_shown(job *j, const char *url)
{
    static const CURLUPart secrets[] = {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY,
                                        CURLUPART_FRAGMENT};
    CURLU *parsed = parse(j, url);
    for (size_t i = 0; i < sizeof secrets / sizeof *secrets; i++) {
        curl_url_set(parsed, secrets[i], NULL, 0);
    }
    return part_of(j, parsed, CURLUPART_URL, 0);
}

typedef struct transfer {
    job *job;
    const request *request;
    const char *shown;
    FILE *out;
    int64_t received;
} transfer;

static bool check_size(const transfer *t, int64_t size)
{
    const request *r = t->request;
    if (size > r->most_bytes) {
        return job_fail(t->job, THORP_ERROR_CONTENT, "%s is larger than the limit of %lld bytes.",
                        t->shown, (long long)r->most_bytes);
    }
    return !r->size || size <= r->size ||
           job_fail(t->job, THORP_ERROR_DAMAGED, "%s is larger than its stated size of %lld bytes.",
                    t->shown, (long long)r->size);
}

static size_t receive(char *bytes, size_t one, size_t count, void *context)
{
    transfer *t = context;
    t->received += (int64_t)count;
    return check_size(t, t->received) ? fwrite(bytes, one, count, t->out) : 0;
}

static int report(void *context, curl_off_t total, curl_off_t done, curl_off_t to_send,
                  curl_off_t sent)
{
    (void)to_send, (void)sent;
    const transfer *t = context;
    return !job_progress(t->job, t->request->what, done,
                         t->request->size ? t->request->size : total);
}

static void set_up(CURL *curl, transfer *t, struct curl_slist *headers)
{
    job *j = t->job;
    const char *url = without_spaces(j, t->request->url);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, url_is_web(url) ? "http,https" : "file");
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, is_https(url) ? "https" : "http,https");
    // libcurl would take headers of ours along to whichever host a redirect names.
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, (long)!headers);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, (long)!headers);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    if (is_loopback(j, url)) {
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "127.0.0.1,::1,localhost");
    }
    if (!t->request->path) {
        curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    }
    curl_easy_setopt(curl, CURLOPT_USERAGENT, job_text(j, "Thorp/%s", thorp_version()));
    curl_easy_setopt(curl, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 16L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, t);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, report);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, t);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

static void judge(const transfer *t, CURLcode code)
{
    job *j = t->job;
    const request *r = t->request;
    if (code == CURLE_PARTIAL_FILE || (code == CURLE_RECV_ERROR && t->received > 0)) {
        job_fail(j, THORP_ERROR_DAMAGED, "The download of %s was cut short after %lld bytes.",
                 t->shown, (long long)t->received);
    } else if (code == CURLE_HTTP_RETURNED_ERROR) {
        job_fail(j, THORP_ERROR_NOT_FOUND, "Cannot fetch %s: the server answered with status %ld.",
                 t->shown, r->status);
    } else if (code == CURLE_WRITE_ERROR) {
        job_fail_file(j, "store", t->shown);
    } else if (code == CURLE_UNSUPPORTED_PROTOCOL) {
        job_fail(j, THORP_ERROR_REFUSED,
                 "Cannot fetch %s: only HTTP and HTTPS are followed, and never from HTTPS to HTTP.",
                 t->shown);
    } else if (code != CURLE_OK) {
        job_fail(j, THORP_ERROR_FILE, "Cannot fetch %s: %s.", t->shown, curl_easy_strerror(code));
    } else if (t->received < r->size) {
        job_fail(
            j, THORP_ERROR_DAMAGED,
            "%s has %lld bytes, and not its stated size of %lld: it was cut short or replaced.",
            t->shown, (long long)t->received, (long long)r->size);
    }
}

static void perform(transfer *t, request *r)
{
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = NULL;
    bool ready = curl != NULL;
    for (const char *const *line = r->secret_headers; ready && line && *line; line++) {
        struct curl_slist *longer = curl_slist_append(headers, *line);
        ready = longer != NULL;
        headers = longer ? longer : headers;
    }
    CURLcode code = CURLE_OUT_OF_MEMORY;
    if (ready) {
        set_up(curl, t, headers);
        code = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &r->status);
        char *reached = NULL;
        curl_easy_getinfo(curl, CURLINFO_EFFECTIVE_URL, &reached);
        r->final_url = reached && url_is_web(r->url) ? job_text(t->job, "%s", reached) : r->url;
        struct curl_header *noted = NULL;
        if (r->noted_header &&
            curl_easy_header(curl, r->noted_header, 0, CURLH_HEADER, -1, &noted) == CURLHE_OK) {
            r->noted = job_text(t->job, "%s", noted->value);
        }
    }
    judge(t, code);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
}

bool fetch(job *j, request *r)
{
    transfer t = {.job = j, .request = r, .shown = url_shown(j, r->url)};
    if (!check_size(&t, r->size) || !job_progress(j, r->what, 0, r->size)) {
        return false;
    }
    char *body = NULL;
    t.out = r->path ? fopen(r->path, "wbe") : open_memstream(&body, &r->body_size);
    if (!t.out) {
        return job_fail_file(j, "store", t.shown);
    }
    perform(&t, r);
    if (fclose(t.out) != 0) {
        job_fail_file(j, "store", t.shown);
    }
    r->body = r->path ? NULL : job_own(j, body, free);
    return job_ok(j);
}
