#include "socket/token.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Locks that belong to the open file also part two clients in one process.
#ifdef F_OFD_SETLK
#define SET_LOCK F_OFD_SETLK
#else
#define SET_LOCK F_SETLK
#endif

enum {
    TOKEN_DIGITS = 2 * THORP_TOKEN_SIZE,
    LONGEST_PLAIN_NAME = 200,
    LARGEST_TOKEN_FILE = 4096,
};

static thorp_result fail_file(thorp_error *error, const char *path, int failure)
{
    return thorp_error_set(error, THORP_ERROR_FILE, "Cannot store a token in \"%s\": %s.", path,
                           strerror(failure));
}

// `seat` is 0 for the host, and counts the guests from 1.
static bool token_path(const char *folder, const address *room, int seat, char path[PATH_MAX])
{
    char hash[SOCKET_HASH_SIZE];
    socket_hash(room->host, hash);
    bool is_here = !strcmp(room->host, "127.0.0.1") || !strcmp(room->host, "::1");
    const char *name = strlen(room->host) > LONGEST_PLAIN_NAME ? hash : room->host;
    name = is_here ? "localhost" : name;
    int length = seat == 0 ? snprintf(path, PATH_MAX, "%s/%s.host", folder, name)
                           : snprintf(path, PATH_MAX, "%s/%s.guest-%d", folder, name, seat);
    return length < PATH_MAX;
}

// Linked into place, so that of two clients that start together both get the winner's whole file.
static int create_token(const char *folder, const char *path)
{
    uint8_t token[THORP_TOKEN_SIZE];
    char line[TOKEN_DIGITS + 1];
    char temporary[PATH_MAX];
    if (!socket_random(token, sizeof token)) {
        return errno;
    }
    socket_hex(token, sizeof token, line);
    line[TOKEN_DIGITS] = '\n';
    if (snprintf(temporary, sizeof temporary, "%s/.XXXXXX", folder) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    int file = mkstemp(temporary);
    if (file < 0) {
        return errno;
    }
    errno = ENOSPC; // which is what a short write means
    bool made = write(file, line, sizeof line) == (ssize_t)sizeof line && fsync(file) == 0 &&
                (link(temporary, path) == 0 || errno == EEXIST || rename(temporary, path) == 0);
    int failure = made ? 0 : errno;
    close(file);
    unlink(temporary);
    return failure;
}

// Only the digits count, so it survives a trip through any editor.
static bool read_token(int file, uint8_t token[THORP_TOKEN_SIZE])
{
    unsigned char text[LARGEST_TOKEN_FILE];
    ssize_t size = pread(file, text, sizeof text, 0);
    int digits = 0;
    for (ssize_t i = 0; i < size; i++) {
        if (text[i] <= '~' && isxdigit(text[i]) && digits++ < TOKEN_DIGITS) {
            int value = isdigit(text[i]) ? text[i] - '0' : tolower(text[i]) - 'a' + 10;
            uint8_t *byte = &token[(digits - 1) / 2];
            *byte = (uint8_t)(digits % 2 ? value * 16 : *byte + value);
        }
    }
    return digits == TOKEN_DIGITS;
}

// Each room has its own byte of the file, far past the end, so one token serves many rooms at once.
static bool is_taken(int file, const char *room_name)
{
    char hash[SOCKET_HASH_SIZE];
    socket_hash(room_name, hash);
    hash[12] = '\0';
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)strtoll(hash, NULL, 16), .l_len = 1};
    return fcntl(file, SET_LOCK, &byte) != 0 && (errno == EAGAIN || errno == EACCES);
}

// THORP_ERROR_REFUSED if another client has it.
static thorp_result claim_file(const char *folder, const char *path, const char *room_name,
                               uint8_t token[THORP_TOKEN_SIZE], int *lock, thorp_error *error)
{
    int failure = access(path, F_OK) == 0 ? 0 : create_token(folder, path);
    int file = failure ? -1 : open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return fail_file(error, path, failure ? failure : errno);
    }
    thorp_result result = THORP_OK;
    if (is_taken(file, room_name)) {
        result = thorp_error_set(error, THORP_ERROR_REFUSED, "Every stored token is in use.");
    } else if (!read_token(file, token)) {
        result =
            thorp_error_set(error, THORP_ERROR_DAMAGED,
                            "The token in \"%s\" is damaged. Restore the file, or delete it to "
                            "become another player.",
                            path);
    }
    if (result != THORP_OK) {
        close(file);
        return result;
    }
    *lock = file;
    return THORP_OK;
}

static thorp_result claim_seat(const char *folder, const address *room, bool hosts,
                               uint8_t token[THORP_TOKEN_SIZE], int *lock, thorp_error *error)
{
    thorp_result result = THORP_ERROR_REFUSED;
    for (int seat = !hosts; result == THORP_ERROR_REFUSED && seat <= THORP_ROOM_MAX_PLAYERS;
         seat++) {
        // A host must be the same owner whatever it hosts on other ports. Guests must differ even
        // if two ports lead to one server.
        char room_name[THORP_URL_SIZE];
        (void)snprintf(room_name, sizeof room_name, "%s:%d", room->room, seat ? 0 : room->port);
        char path[PATH_MAX];
        result = token_path(folder, room, seat, path)
                     ? claim_file(folder, path, room_name, token, lock, error)
                     : fail_file(error, folder, ENAMETOOLONG);
    }
    return result;
}

thorp_result token_claim(const char *folder, const address *room, bool hosts,
                         uint8_t token[THORP_TOKEN_SIZE], int *lock, thorp_error *error)
{
    thorp_bytes usual = {0};
    thorp_error cause;
    bool has_place = (folder || thorp_data_path("tokens", &usual, &cause) == THORP_OK) &&
                     thorp_folder_create(folder ? folder : usual.data, &cause) == THORP_OK;
    thorp_result result =
        has_place ? claim_seat(folder ? folder : usual.data, room, hosts, token, lock, error)
                  : thorp_error_set(error, cause.code, "Cannot store a token: %s.", cause.message);
    thorp_bytes_free(&usual);
    return result;
}
