// URLs, and what they lead to, through libcurl.
#ifndef THORP_MODS_FETCH_H
#define THORP_MODS_FETCH_H

#include "mods/job.h"

typedef struct request {
    const char *url;
    const char *what; // for the progress
    int64_t size;     // what it must come to, or 0 if that is unknown
    int64_t most_bytes;
    const char *path; // where it goes, or NULL for `body`
    // With these, no redirect is followed, and a status other than 200 is the caller's to judge.
    const char *const *secret_headers;
    const char *noted_header; // the name of one to give back in `noted`

    long status;
    const char *final_url; // after any redirects
    const char *body, *noted;
    size_t body_size;
} request;

bool fetch(job *j, request *r);

bool url_is_given(const char *text);
bool url_is_web(const char *url);
// Whether nobody on the way can read what is sent there.
bool url_is_private(job *j, const char *url);
// `relative` as seen from `base`.
const char *url_join(job *j, const char *base, const char *relative);
const char *url_escape(job *j, const char *name);
const char *url_of_file(job *j, const char *path);
// Decoded.
const char *url_path(job *j, const char *url);
// Without a password or a query, either of which may be a secret.
const char *url_shown(job *j, const char *url);

#endif
