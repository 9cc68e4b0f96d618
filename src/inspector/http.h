// The little of HTTP that the page needs: one GET to a connection, from this machine's browser.
#ifndef THORP_INSPECTOR_HTTP_H
#define THORP_INSPECTOR_HTTP_H

#include "inspector/output.h"

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_TOO_LARGE = 431,
    HTTP_FAILED = 500,
};

typedef struct request {
    const char *path;
    const char *query; // without its question mark
} request;

// Cuts up a request's head, which ends in an empty line. Returns HTTP_OK if it may be answered.
int http_read(char *head, int32_t port, request *out);
// A number in the query, brought within the bounds; 0 stands for one that is absent.
int64_t http_number(const request *r, const char *key, int64_t least, int64_t most);

void http_answer(output *out, const char *type, const char *body, size_t size);
void http_refuse(output *out, int status);

#endif
