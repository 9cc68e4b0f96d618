// Reads URLs and invitations as people paste them, and writes them.
#include "socket/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define CODE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-_"

enum {
    LONGEST_URL = 500,
};

static const struct scheme {
    const char *name;
    bool secure;
} schemes[] = {{"ws://", false}, {"wss://", true}, {"http://", false}, {"https://", true}};

static thorp_result refuse(thorp_error *error, const char *reason)
{
    return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                           "This is not a server's address or an invitation: %s. One looks like "
                           "ws://192.168.1.5:%d or wss://example.org/rooms/CODE.",
                           reason, THORP_DEFAULT_PORT);
}

// Whether the text starts with a space, a quote or a bracket, of ASCII or of those beyond it that
// chat programs and editors add. The end of the text counts too.
static bool is_wrapping(const char *text)
{
    static const char *const beyond[] = {"\xC2", "\xE2\x80", "\xE2\x81", "\xE3\x80", "\xEF"};
    for (size_t i = 0; i < sizeof beyond / sizeof *beyond; i++) {
        if (strncmp(text, beyond[i], strlen(beyond[i])) == 0) {
            return true;
        }
    }
    return (unsigned char)*text <= ' ' || strchr("\"'`<>()", *text);
}

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xC0U) == 0x80U;
}

// Finds the URL in a text, and returns what follows its scheme. One with no scheme stands alone.
static const char *skip_scheme(const char *text, address *out)
{
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || !strchr(CODE_LETTERS, at[-1]);
        for (size_t i = 0; starts_word && i < sizeof schemes / sizeof *schemes; i++) {
            if (strncasecmp(at, schemes[i].name, strlen(schemes[i].name)) == 0) {
                out->secure = schemes[i].secure;
                out->port = out->secure ? 443 : 80;
                return at + strlen(schemes[i].name);
            }
        }
    }
    out->port = THORP_DEFAULT_PORT;
    while (*text && (is_wrapping(text) || is_continuation(*text))) {
        text++;
    }
    return text;
}

// Returns what follows the host, or NULL if there is none.
static char *read_host(char *url, address *out)
{
    bool bracketed = *url == '[';
    url += bracketed;
    size_t length = strspn(url, bracketed ? DIGITS "abcdefABCDEF:." : CODE_LETTERS ".");
    if (length == 0 || length > LONGEST_HOST || (bracketed && url[length] != ']')) {
        return NULL;
    }
    for (size_t i = 0; i < length; i++) {
        out->host[i] = (char)(url[i] >= 'A' && url[i] <= 'Z' ? url[i] - 'A' + 'a' : url[i]);
    }
    struct in6_addr unused;
    bool valid = !bracketed || inet_pton(AF_INET6, out->host, &unused) == 1;
    return valid ? url + length + bracketed : NULL;
}

static thorp_result read_path(char *path, address *out, thorp_error *error)
{
    char *last = strrchr(path, '/');
    size_t marker = strlen(ROOMS_PATH) - 1;
    if (last && (size_t)(last - path) >= marker && !strncmp(last - marker, ROOMS_PATH, marker)) {
        if (thorp_room_code_check(last + 1, error) != THORP_OK) {
            return THORP_ERROR_ARGUMENT;
        }
        (void)snprintf(out->room, sizeof out->room, "%s", last + 1);
        *(last - marker) = '\0';
    }
    size_t length = strlen(path);
    if (length > LONGEST_PREFIX || strspn(path, CODE_LETTERS "/.~") < length) {
        return refuse(error, "its path is too long or has a character that none can have");
    }
    memcpy(out->prefix, path, length + 1);
    return THORP_OK;
}

static thorp_result read_url(char *url, address *out, thorp_error *error)
{
    char *rest = read_host(url, out);
    if (!rest || (*rest && *rest != ':' && *rest != '/')) {
        return refuse(error, "it names no host");
    }
    if (*rest == ':') {
        size_t digits = strspn(++rest, DIGITS);
        out->port = digits > 0 && digits <= 5 ? (int)strtol(rest, &rest, 10) : 0;
    }
    if (out->port < 1 || out->port > UINT16_MAX || (*rest && *rest != '/')) {
        return refuse(error, "its port is not a number from 1 to 65535");
    }
    return read_path(rest, out, error);
}

thorp_result address_read(const char *text, address *out, thorp_error *error)
{
    *out = (address){0};
    const char *start = skip_scheme(text, out);
    bool has_scheme = out->port != THORP_DEFAULT_PORT;
    if (!has_scheme && strstr(text, "://")) {
        return refuse(error, "it starts with neither ws:// nor wss://");
    }
    size_t length = 0;
    while (!is_wrapping(start + length)) {
        length++;
    }
    if (!has_scheme && strpbrk(start + length, CODE_LETTERS)) {
        return refuse(error, "it is several words");
    }
    // A sentence may end just after it.
    while (length > 0 && strchr("/.,;!?", start[length - 1])) {
        length--;
    }
    if (length > LONGEST_URL) {
        return refuse(error, "it is too long");
    }
    char url[LONGEST_URL + 1];
    (void)snprintf(url, sizeof url, "%.*s", (int)length, start);
    return read_url(url, out, error);
}

thorp_result address_read_room(const char *text, const char *room, address *out, thorp_error *error)
{
    thorp_result result = address_read(text, out, error);
    if (result != THORP_OK || (out->room[0] && (!room || strcmp(room, out->room) == 0))) {
        return result;
    }
    if (!room) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The address names a server but no room; give the room's code too.");
    }
    if (out->room[0]) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The invitation is to another room than the code that was given.");
    }
    (void)snprintf(out->room, sizeof out->room, "%s", room);
    return thorp_room_code_check(room, error);
}

void address_authority(const address *a, char *text, size_t capacity)
{
    char port[16] = "";
    if (a->port != (a->secure ? 443 : 80)) {
        (void)snprintf(port, sizeof port, ":%d", a->port);
    }
    (void)snprintf(text, capacity, strchr(a->host, ':') ? "[%s]%s" : "%s%s", a->host, port);
}

void address_server_url(const address *a, char *text, size_t capacity)
{
    char authority[LONGEST_HOST + 20];
    address_authority(a, authority, sizeof authority);
    (void)snprintf(text, capacity, "%s://%s%s", a->secure ? "wss" : "ws", authority, a->prefix);
}

static void describe(const address *a, thorp_invitation *out, size_t size)
{
    thorp_invitation whole = {0};
    char server[LONGEST_SERVER_URL + 1];
    address_server_url(a, server, sizeof server);
    memcpy(whole.server, server, strlen(server));
    memcpy(whole.code, a->room, sizeof a->room);
    (void)snprintf(whole.text, sizeof whole.text, "%s%s%s", server, a->room[0] ? ROOMS_PATH : "",
                   a->room);
    hand_out(out, size, &whole, sizeof whole);
}

thorp_result thorp_invitation_read(const char *text, const char *code, thorp_invitation *out,
                                   size_t size, thorp_error *error)
{
    if (!text || !out) {
        return socket_lacks_argument(error, __func__);
    }
    address a;
    thorp_result result =
        code ? address_read_room(text, code, &a, error) : address_read(text, &a, error);
    if (result == THORP_OK) {
        describe(&a, out, size);
    }
    return result;
}

thorp_result thorp_invitation_create(const char *server, thorp_invitation *out, size_t size,
                                     thorp_error *error)
{
    uint8_t random[THORP_ROOM_CODE_RANDOM];
    if (!socket_random(random, sizeof random)) {
        return socket_lacks_randomness(error);
    }
    char code[THORP_ROOM_CODE_SIZE];
    thorp_room_code_make(random, code);
    return thorp_invitation_read(server, code, out, size, error);
}
