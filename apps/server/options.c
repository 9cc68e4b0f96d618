#include "options.h"

#include "common/threads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_COUNTED = 1000000,
    MOST_SECONDS = 1000000,
};

// clang-format off
static const option options[] = {
    {"--bind", "ADDRESS", "listen there; 0.0.0.0 lets other machines in (default: 127.0.0.1)"},
    {"--port", "N", "listen on this port; 0 picks a free one (default: 8467)"},
    {"--rooms-dir", "DIR", "keep the rooms in this folder, across restarts and crashes"},
    {"--simulate", NULL, "run each town here too, and let that one decide every check"},
    THREADS_OPTION,
    {"--max-rooms", "N", "rooms open at once (default: 256)"},
    {"--max-players", "N", "players in one room (default: 8)"},
    {"--max-connections", "N", "players' connections (default: 4096)"},
    {"--max-town", "SIZE", "one compressed town (default: 128M)"},
    {"--max-held", "SIZE", "all the saves, commands and simulated worlds (default: 1G)"},
    {"--max-queued", "SIZE", "commands that one player has not taken (default: 8M)"},
    {"--max-kept", "SIZE", "all the files in --rooms-dir (default: 4G)"},
    {"--idle-time", "SECONDS",
     "until a player who is silent or does not read is dropped (default: 30)"},
    {"--stall-time", "SECONDS",
     "for which a room waits for a player who stands still (default: 3)"},
    {"--check-time", "SECONDS", "between comparisons of digests (default: 2)"},
    {"--keep-time", "SECONDS", "between keeps of a room that has changed (default: 10)"},
    {"--linger-time", "SECONDS", "for which an empty room stays open (default: 60)"},
    {"--version", NULL, "print the version"},
    {0},
};
// clang-format on

static void print_help(void)
{
    fputs("Usage: thorp-server [OPTIONS]\n\n"
          "Hold rooms in which players build a town together.\n\n"
          "It serves WebSockets at /rooms/CODE, a health check at /healthz and Prometheus metrics\n"
          "at /metrics. For TLS, put nginx in front of it. It logs to standard error. SIGTERM\n"
          "keeps the rooms and stops it. A SIZE is in bytes, or ends in K, M or G.\n\nOptions:\n",
          stdout);
    options_print(options);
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

static bool read_number(const arguments *given, const char *name, int32_t least, int32_t most,
                        int32_t *out)
{
    int64_t value = *out;
    bool valid = option_integer(given, name, least, most, &value);
    *out = (int32_t)value;
    return valid;
}

static bool read_size(const arguments *given, const char *name, int64_t *out)
{
    static const char *const units[][2] = {{"", "B"}, {"K", "KiB"}, {"M", "MiB"}, {"G", "GiB"}};
    const char *text = option_text(given, name), *rest = NULL;
    if (!text) {
        return true;
    }
    double value = read_decimal(text, &rest);
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        bool named = !strcasecmp(rest, units[i][0]) || !strcasecmp(rest, units[i][1]);
        if (named && value >= 1 && value < 1e15) {
            *out = (int64_t)value;
            return true;
        }
        value *= 1024;
    }
    complain("%s needs a size such as 500000, 64K, 8M or 1.5G, not \"%s\"", name, text);
    return false;
}

static bool read_seconds(const arguments *given, const char *name, int32_t *milliseconds)
{
    const char *text = option_text(given, name), *rest = NULL;
    if (!text) {
        return true;
    }
    double value = read_decimal(text, &rest);
    if (*rest || value < 0.01 || value > MOST_SECONDS) {
        complain("%s needs seconds from 0.01 to %d, not \"%s\"", name, MOST_SECONDS, text);
        return false;
    }
    *milliseconds = (int32_t)(value * 1000);
    return true;
}

static bool apply(settings *s, const arguments *given)
{
    if (given->operand_count > 0) {
        complain("unexpected argument \"%s\"; usage: thorp-server [OPTIONS]", given->operands[0]);
        return false;
    }
    thorp_server_def_init(&s->server, sizeof s->server);
    thorp_rooms_def_init(&s->rooms, sizeof s->rooms);
    s->server.rooms = &s->rooms;
    s->server.port = THORP_DEFAULT_PORT;
    s->server.bind = option_text(given, "--bind");
    s->server.rooms_dir = option_text(given, "--rooms-dir");
    s->rooms.simulate = option_given(given, "--simulate");
    s->threads = 0;
    return threads_read_option(given, &s->threads) &&
           read_number(given, "--port", 0, UINT16_MAX, &s->server.port) &&
           read_number(given, "--max-rooms", 1, MOST_COUNTED, &s->rooms.max_rooms) &&
           read_number(given, "--max-players", 1, THORP_ROOM_MAX_PLAYERS, &s->rooms.max_players) &&
           read_number(given, "--max-connections", 1, MOST_COUNTED, &s->rooms.max_connections) &&
           read_size(given, "--max-town", &s->rooms.max_town_bytes) &&
           read_size(given, "--max-held", &s->rooms.max_held_bytes) &&
           read_size(given, "--max-queued", &s->rooms.max_queued_bytes) &&
           read_size(given, "--max-kept", &s->server.max_kept_bytes) &&
           read_seconds(given, "--idle-time", &s->rooms.idle_ms) &&
           read_seconds(given, "--stall-time", &s->rooms.stall_ms) &&
           read_seconds(given, "--check-time", &s->rooms.check_ms) &&
           read_seconds(given, "--keep-time", &s->rooms.keep_ms) &&
           read_seconds(given, "--linger-time", &s->rooms.linger_ms);
}

request settings_read(settings *s, int count, char **words)
{
    if (asks_for_help(count, words)) {
        print_help();
        return REQUEST_ANSWERED;
    }
    arguments given;
    bool valid = arguments_read(&given, program_name, options, count, words) && apply(s, &given);
    bool asks_version = valid && option_given(&given, "--version");
    arguments_free(&given);
    if (asks_version) {
        printf("thorp-server %s\n", thorp_version());
        return REQUEST_ANSWERED;
    }
    return valid ? REQUEST_SERVE : REQUEST_BAD;
}
