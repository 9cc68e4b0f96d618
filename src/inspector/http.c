#include "inspector/http.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Ends `text` at `separator`, and returns what follows, or NULL if it has none.
static char *cut(char *text, const char *separator)
{
    char *found = text ? strstr(text, separator) : NULL;
    if (found) {
        *found = '\0';
    }
    return found ? found + strlen(separator) : NULL;
}

// A page elsewhere can point a name of its own at 127.0.0.1, but cannot make a browser send these.
static bool is_own_host(const char *host, int32_t port)
{
    char number[32];
    char name[32];
    (void)snprintf(number, sizeof number, "127.0.0.1:%d", (int)port);
    (void)snprintf(name, sizeof name, "localhost:%d", (int)port);
    return strcmp(host, number) == 0 || strcasecmp(host, name) == 0;
}

static int judge_headers(char *line, int32_t port)
{
    static const char scheme[] = "http://";
    bool has_host = false;
    bool is_own = true;
    for (char *next; (next = cut(line, "\r\n")) != NULL && line[0]; line = next) {
        const char *value = cut(line, ":");
        if (!value || strpbrk(line, " \t")) {
            return HTTP_BAD_REQUEST;
        }
        value += strspn(value, " \t");
        if (strcasecmp(line, "Host") == 0) {
            has_host = true;
            is_own &= is_own_host(value, port);
        } else if (strcasecmp(line, "Origin") == 0) {
            is_own &= strncmp(value, scheme, strlen(scheme)) == 0 &&
                      is_own_host(value + strlen(scheme), port);
        } else if (strcasecmp(line, "Sec-Fetch-Site") == 0) { // a script or a picture has no Origin
            is_own &= strcmp(value, "same-origin") == 0 || strcmp(value, "none") == 0;
        }
    }
    return has_host && is_own ? HTTP_OK : HTTP_FORBIDDEN;
}

int http_read(char *head, int32_t port, request *out)
{
    char *headers = cut(head, "\r\n");
    char *path = cut(head, " ");
    const char *version = cut(path, " ");
    if (!headers || !version || strncmp(version, "HTTP/1.", strlen("HTTP/1.")) != 0) {
        return HTTP_BAD_REQUEST;
    }
    const char *query = cut(path, "?");
    *out = (request){path, query ? query : ""};
    int status = judge_headers(headers, port);
    return status == HTTP_OK && strcmp(head, "GET") != 0 ? HTTP_BAD_METHOD : status;
}

int64_t http_number(const request *r, const char *key, int64_t least, int64_t most)
{
    int64_t number = 0;
    size_t length = strlen(key);
    for (const char *at = r->query; at; at = strchr(at, '&'), at = at ? at + 1 : NULL) {
        if (strncmp(at, key, length) == 0 && at[length] == '=') {
            number = strtoll(at + length + 1, NULL, 10);
        }
    }
    return number < least ? least : number > most ? most : number;
}

static void respond(output *out, int status, const char *type, const char *body, size_t size)
{
    output_format(
        out,
        "HTTP/1.1 %d \r\n"
        "Content-Type: %s; charset=utf-8\r\n"
        "Content-Length: %llu\r\n"
        "Allow: GET\r\n"
        "Cache-Control: no-store\r\n"
        "Connection: close\r\n"
        "Content-Security-Policy: default-src 'self'; img-src data:; frame-ancestors 'none'\r\n"
        "Cross-Origin-Resource-Policy: same-origin\r\n"
        "X-Content-Type-Options: nosniff\r\n\r\n",
        status, type, (unsigned long long)size);
    output_add(out, body, size);
}

void http_answer(output *out, const char *type, const char *body, size_t size)
{
    respond(out, HTTP_OK, type, body, size);
}

static const char *cause_of(int status)
{
    switch (status) {
    case HTTP_FORBIDDEN:
        return "Type the inspector's address, with 127.0.0.1 or localhost, into the browser.\n";
    case HTTP_NOT_FOUND:
        return "There is no such thing.\n";
    case HTTP_BAD_METHOD:
        return "The inspector only reads.\n";
    case HTTP_TOO_LARGE:
        return "The request is too long; clear this address's cookies.\n";
    case HTTP_FAILED:
        return "The game ran out of memory.\n";
    default:
        return "That is not HTTP.\n";
    }
}

void http_refuse(output *out, int status)
{
    respond(out, status, "text/plain", cause_of(status), strlen(cause_of(status)));
}
