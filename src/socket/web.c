#include "socket/web.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEADER_ROOM = 512,
    LONGEST_PAGE_PATH = 32,
};

// The version is that of Prometheus's text format, and harms no other reader.
static const char content_type[] = "text/plain; version=0.0.4; charset=utf-8";

static bool write_header(peer *p, unsigned status, size_t body_size)
{
    unsigned char buffer[LWS_PRE + HEADER_ROOM];
    char *header = (char *)buffer + LWS_PRE;
    int size = snprintf(header, HEADER_ROOM,
                        "HTTP/1.1 %u %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
                        "Cache-Control: no-store\r\nConnection: close\r\n%s\r\n",
                        status, status == HTTP_STATUS_OK ? "OK" : "Error", content_type, body_size,
                        status == HTTP_STATUS_METHOD_NOT_ALLOWED ? "Allow: GET, HEAD\r\n" : "");
    return lws_write(p->channel.socket, buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS) >=
           0;
}

int web_begin_answer(gateway *g, peer *p, const char *path)
{
    static const char headroom[LWS_PRE];
    struct lws *socket = p->channel.socket;
    bool has_body = lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) > 0;
    if (!has_body && lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) == 0) {
        write_header(p, HTTP_STATUS_METHOD_NOT_ALLOWED, 0);
        return -1;
    }
    FILE *out = p->page ? NULL : open_memstream(&p->page, &p->page_size);
    if (!out) {
        return -1;
    }
    fwrite(headroom, sizeof headroom, 1, out);
    int status = g->write_page(g->context, path, out);
    bool whole = !ferror(out);
    if (fclose(out) != 0 || !whole || !write_header(p, (unsigned)status, p->page_size - LWS_PRE) ||
        !has_body) {
        return -1;
    }
    lws_callback_on_writable(socket);
    return 0;
}

int web_finish_answer(peer *p)
{
    if (p->page) {
        lws_write(p->channel.socket, (unsigned char *)p->page + LWS_PRE, p->page_size - LWS_PRE,
                  LWS_WRITE_HTTP_FINAL);
        free(p->page);
        p->page = NULL;
    }
    return -1;
}

int web_answer_without_upgrade(gateway *g, peer *p)
{
    char path[LONGEST_PAGE_PATH] = "";
    (void)lws_hdr_copy(p->channel.socket, path, sizeof path, WSI_TOKEN_GET_URI);
    return web_begin_answer(g, p, path) == 0 ? web_finish_answer(p) : -1;
}

bool web_read_room(peer *p)
{
    char path[sizeof ROOMS_PATH + LONGEST_ROOM_CODE + 1] = "";
    const char *code = path + strlen(ROOMS_PATH);
    int length = lws_hdr_copy(p->channel.socket, path, sizeof path, WSI_TOKEN_GET_URI);
    if (length <= 0 || strlen(path) != (size_t)length ||
        strncmp(path, ROOMS_PATH, strlen(ROOMS_PATH)) != 0 ||
        thorp_room_code_check(code, NULL) != THORP_OK) {
        return false;
    }
    memcpy(p->room, code, strlen(code) + 1);
    return true;
}

// Believed only of a proxy on this machine, and used only for the log.
void web_read_origin(peer *p)
{
    char given[sizeof p->from] = "";
    struct in6_addr unused;
    if ((strcmp(p->from, "127.0.0.1") == 0 || strcmp(p->from, "::1") == 0) &&
        lws_hdr_copy(p->channel.socket, given, sizeof given, WSI_TOKEN_HTTP_X_REAL_IP) > 0 &&
        inet_pton(strchr(given, ':') ? AF_INET6 : AF_INET, given, &unused) == 1) {
        memcpy(p->from, given, sizeof given);
    }
}

int web_refuse(peer *p, unsigned status)
{
    write_header(p, status, 0);
    return -1;
}
