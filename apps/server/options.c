#include "options.h"

#include "log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define AT(member) offsetof(settings, member)

enum {
    MOST_COUNTED = 1000000,
    MOST_SECONDS = 1000000,
};

typedef enum value_kind {
    SWITCH,
    TEXT,
    NUMBER,
    SIZE,
    SECONDS
} value_kind;

typedef struct option {
    const char *name, *value;
    value_kind kind;
    size_t offset;
    const char *help;
    int32_t least, most; // of a NUMBER
} option;

// clang-format off
static const option options[] = {
    {"--bind", "ADDRESS", TEXT, AT(server.bind),
     "listen there; 0.0.0.0 lets other machines in (default: 127.0.0.1)", 0, 0},
    {"--port", "N", NUMBER, AT(server.port),
     "listen on this port; 0 picks a free one (default: 8467)", 0, UINT16_MAX},
    {"--rooms-dir", "DIR", TEXT, AT(server.rooms_dir),
     "keep the rooms in this folder, across restarts and crashes", 0, 0},
    {"--simulate", "", SWITCH, AT(rooms.simulate),
     "run each town here too, and let that one decide every check", 0, 0},
    {"--max-rooms", "N", NUMBER, AT(rooms.max_rooms),
     "rooms open at once (default: 256)", 1, MOST_COUNTED},
    {"--max-players", "N", NUMBER, AT(rooms.max_players),
     "players in one room (default: 8)", 1, THORP_ROOM_MAX_PLAYERS},
    {"--max-connections", "N", NUMBER, AT(rooms.max_connections),
     "players' connections (default: 4096)", 1, MOST_COUNTED},
    {"--max-town", "SIZE", SIZE, AT(rooms.max_town_bytes),
     "one compressed town (default: 128M)", 0, 0},
    {"--max-held", "SIZE", SIZE, AT(rooms.max_held_bytes),
     "all the saves, commands and simulated worlds (default: 1G)", 0, 0},
    {"--max-queued", "SIZE", SIZE, AT(rooms.max_queued_bytes),
     "commands that one player has not taken (default: 8M)", 0, 0},
    {"--max-kept", "SIZE", SIZE, AT(server.max_kept_bytes),
     "all the files in --rooms-dir (default: 4G)", 0, 0},
    {"--idle-time", "SECONDS", SECONDS, AT(rooms.idle_ms),
     "until a player who is silent or does not read is dropped (default: 30)", 0, 0},
    {"--stall-time", "SECONDS", SECONDS, AT(rooms.stall_ms),
     "for which a room waits for a player who stands still (default: 3)", 0, 0},
    {"--check-time", "SECONDS", SECONDS, AT(rooms.check_ms),
     "between comparisons of digests (default: 2)", 0, 0},
    {"--keep-time", "SECONDS", SECONDS, AT(rooms.keep_ms),
     "between keeps of a room that has changed (default: 10)", 0, 0},
    {"--linger-time", "SECONDS", SECONDS, AT(rooms.linger_ms),
     "for which an empty room stays open (default: 60)", 0, 0},
};
// clang-format on

static void print_option(const char *name, const char *value, const char *help)
{
    printf("  %s %-*s %s\n", name, 22 - (int)strlen(name), value, help);
}

static void print_help(void)
{
    fputs("Usage: thorp-server [OPTIONS]\n\n"
          "Hold rooms in which players build a town together.\n\n"
          "It serves WebSockets at /rooms/CODE, a health check at /healthz and Prometheus metrics\n"
          "at /metrics. For TLS, put nginx in front of it. It logs to standard error. SIGTERM\n"
          "keeps the rooms and stops it. A SIZE is in bytes, or ends in K, M or G.\n\nOptions:\n",
          stdout);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        print_option(options[i].name, options[i].value, options[i].help);
    }
    print_option("--version", "", "print the version");
    print_option("--help", "", "print this help");
    fputs("\nExamples:\n"
          "  thorp-server --port 0\n"
          "  thorp-server --bind 0.0.0.0 --rooms-dir rooms --simulate\n\n"
          "Exit status: 0 stopped cleanly; 2 bad usage, it could not start, or a room could\n"
          "not be kept on stopping.\n",
          stdout);
}

// Below 0 unless the text starts with a plain decimal number.
static double read_decimal(const char *text, const char **rest)
{
    char *end = NULL;
    double value = strtod(text, &end);
    *rest = end;
    return end > text && (size_t)(end - text) == strspn(text, "0123456789.") ? value : -1;
}

static bool read_number(const option *o, const char *text, int32_t *out)
{
    const char *rest = NULL;
    double value = read_decimal(text, &rest);
    if (*rest || strchr(text, '.') || value < o->least || value > o->most) {
        log_error("%s needs a whole number from %d to %d, not \"%s\"", o->name, o->least, o->most,
                  text);
        return false;
    }
    *out = (int32_t)value;
    return true;
}

static bool read_size(const option *o, const char *text, int64_t *out)
{
    static const char *const units[][2] = {{"", "B"}, {"K", "KiB"}, {"M", "MiB"}, {"G", "GiB"}};
    const char *rest = NULL;
    double value = read_decimal(text, &rest);
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        bool named = !strcasecmp(rest, units[i][0]) || !strcasecmp(rest, units[i][1]);
        if (named && value >= 1 && value < 1e15) {
            *out = (int64_t)value;
            return true;
        }
        value *= 1024;
    }
    log_error("%s needs a size such as 500000, 64K, 8M or 1.5G, not \"%s\"", o->name, text);
    return false;
}

static bool read_seconds(const option *o, const char *text, int32_t *milliseconds)
{
    const char *rest = NULL;
    double value = read_decimal(text, &rest);
    if (*rest || value < 0.01 || value > MOST_SECONDS) {
        log_error("%s needs seconds from 0.01 to %d, not \"%s\"", o->name, MOST_SECONDS, text);
        return false;
    }
    *milliseconds = (int32_t)(value * 1000);
    return true;
}

// `text` is NULL if no value was given.
static bool apply(settings *s, const option *o, const char *text)
{
    void *member = (char *)s + o->offset;
    if (o->kind == SWITCH ? text != NULL : !text || !text[0]) {
        log_error(o->kind == SWITCH ? "%s takes no value" : "%s needs a value", o->name);
        return false;
    }
    switch (o->kind) {
    case SWITCH:
        *(int32_t *)member = 1;
        return true;
    case TEXT:
        *(const char **)member = text;
        return true;
    case NUMBER:
        return read_number(o, text, member);
    case SIZE:
        return read_size(o, text, member);
    default:
        return read_seconds(o, text, member);
    }
}

// NULL after a complaint.
static const option *find_option(const char *word)
{
    size_t length = strcspn(word, "=");
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, word, length) == 0) {
            return &options[i];
        }
    }
    log_error("there is no option \"%.*s\"; --help lists them", (int)length, word);
    return NULL;
}

request settings_read(settings *s, int count, char **words)
{
    *s = (settings){.server = {.size = sizeof s->server, .port = THORP_DEFAULT_PORT},
                    .rooms = {.size = sizeof s->rooms}};
    s->server.rooms = &s->rooms;
    for (int i = 0; i < count; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            print_help();
            return REQUEST_ANSWERED;
        }
        if (strcmp(words[i], "--version") == 0) {
            printf("thorp-server %s\n", thorp_version());
            return REQUEST_ANSWERED;
        }
        const option *o = find_option(words[i]);
        if (!o) {
            return REQUEST_BAD;
        }
        const char *equals = strchr(words[i], '=');
        const char *value = equals ? equals + 1 : NULL;
        if (!value && o->kind != SWITCH && i + 1 < count && strncmp(words[i + 1], "--", 2) != 0) {
            value = words[++i];
        }
        if (!apply(s, o, value)) {
            return REQUEST_BAD;
        }
    }
    return REQUEST_SERVE;
}
