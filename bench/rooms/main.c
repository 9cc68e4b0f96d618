// Fills a thorp-server with rooms of real players on loopback, each running its own town, and
// reports the ticks that they reach and the bytes that they move. See scripts/bench-rooms.
#include "thorp/files.h"
#include "thorp/socket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    PLAYERS_IN_A_ROOM = 4,
    FRAME_MS = 16,
    COMMAND_MS = 2000, // between one player's commands
    SETTLING_MS = 2000,
    MOST_BEHIND = 15, // ticks, for a player to count as settled
    LONGEST_START_MS = 300000,
};

typedef struct player {
    thorp_client *client;
    thorp_session *session;
    thorp_world *own_world;
    int64_t command_due;
    int64_t commands, tick, bytes; // the last two at the start of the measurement
} player;

typedef struct crowd {
    player *players;
    int count;
    thorp_world_def world;
    thorp_bytes save;
} crowd;

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static _Noreturn void fail(const char *message)
{
    fprintf(stderr, "room_bench: %s\n", message);
    exit(1);
}

static thorp_session_status status_of(const player *p)
{
    thorp_session_status status;
    thorp_session_describe(p->session, &status, sizeof status);
    return status;
}

static int64_t tick_of(const player *p)
{
    return thorp_world_tick(thorp_session_world(p->session));
}

static void seat(crowd *c, int index, const char *url, const char *code)
{
    thorp_error error;
    player *p = &c->players[index];
    if (index % PLAYERS_IN_A_ROOM == 0 &&
        thorp_world_load(&c->world, c->save.data, c->save.size, &p->own_world, &error)) {
        fail(error.message);
    }
    thorp_session_def session = {.size = sizeof session, .world = p->own_world};
    thorp_room_def room = {.size = sizeof room, .code = code, .world_def = &c->world};
    snprintf((char *)room.token, sizeof room.token, "player %d", index);
    thorp_client_def client = {
        .size = sizeof client, .url = url, .join_patience_ms = LONGEST_START_MS};
    if (thorp_client_create(&client, &session, &room, &p->client, &error)) {
        fail(error.message);
    }
    p->session = thorp_client_session(p->client);
    p->command_due = milliseconds() + index * 37 % COMMAND_MS;
}

// One frame of a game, without the drawing. True if the player keeps up.
static bool play_frame(player *p)
{
    thorp_error error;
    thorp_client_poll(p->client, 0);
    for (bool worked = true; worked;) {
        if (thorp_session_advance(p->session, milliseconds(), 60, &worked, &error)) {
            fail(error.message);
        }
        for (thorp_event event; thorp_session_event(p->session, &event, sizeof event);) {
            p->commands += event.player == status_of(p).player && !strcmp(event.type, "command");
        }
    }
    bool playing = status_of(p).state == THORP_SESSION_PLAYING;
    if (playing && milliseconds() >= p->command_due) {
        p->command_due = milliseconds() + COMMAND_MS;
        if (thorp_session_give(p->session,
                               "{\"do\":\"set_limit\",\"goods\":\"firewood\",\"limit\":500}", NULL,
                               &error)) {
            fail(error.message);
        }
    }
    thorp_client_poll(p->client, 0);
    thorp_client_status client;
    thorp_client_describe(p->client, &client, sizeof client);
    if (client.ended || status_of(p).desyncs) {
        fail(client.ended ? client.problem : "towns differed");
    }
    return playing && status_of(p).room_tick - tick_of(p) < MOST_BEHIND;
}

// True if all keep up at the end.
static bool play_frames(crowd *c, int64_t duration)
{
    int playing = 0;
    for (int64_t end = milliseconds() + duration; milliseconds() < end;) {
        int64_t next = milliseconds() + FRAME_MS;
        playing = 0;
        for (int i = 0; i < c->count; i++) {
            playing += play_frame(&c->players[i]);
        }
        int64_t rest = next - milliseconds();
        nanosleep(&(struct timespec){.tv_nsec = rest > 0 ? rest * 1000000 : 0}, NULL);
    }
    return playing == c->count;
}

static int64_t bytes_of(const player *p)
{
    return status_of(p).bytes_sent + status_of(p).bytes_received;
}

static void measure(crowd *c, int seconds)
{
    for (player *p = c->players; p < c->players + c->count; p++) {
        p->tick = tick_of(p);
        p->bytes = bytes_of(p);
        p->commands = 0;
    }
    puts("measuring");
    fflush(stdout);
    int64_t start = milliseconds();
    play_frames(c, seconds * 1000);
    double elapsed = (double)(milliseconds() - start) / 1000;
    int64_t ticks = 0, least_ticks = INT64_MAX, bytes = 0, most_bytes = 0, commands = 0;
    for (const player *p = c->players; p < c->players + c->count; p++) {
        int64_t own_ticks = tick_of(p) - p->tick;
        int64_t own_bytes = bytes_of(p) - p->bytes;
        least_ticks = own_ticks < least_ticks ? own_ticks : least_ticks;
        most_bytes = own_bytes > most_bytes ? own_bytes : most_bytes;
        ticks += own_ticks;
        bytes += own_bytes;
        commands += p->commands;
    }
    double player_seconds = elapsed * c->count;
    printf("ticks a second: %.1f mean, %.1f for the slowest player\n",
           (double)ticks / player_seconds, (double)least_ticks / elapsed);
    printf("payload, bytes a second for a player, both ways: %.0f mean, %.0f at most\n",
           (double)bytes / player_seconds, (double)most_bytes / elapsed);
    printf("commands run: %.2f a second for a player\nmeasured\n",
           (double)commands / player_seconds);
    fflush(stdout);
}

int main(int count, char **words)
{
    if (count != 5) {
        fail("usage: room_bench URL SAVE ROOMS SECONDS");
    }
    thorp_error error;
    thorp_rules *rules = NULL;
    crowd c = {.count = (int)strtol(words[3], NULL, 10) * PLAYERS_IN_A_ROOM};
    c.players = c.count > 0 ? calloc((size_t)c.count, sizeof *c.players) : NULL;
    if (!c.players) {
        fail("there is no room for that many players");
    }
    if (thorp_save_read(words[2], &c.save, &error) || thorp_rules_create(NULL, &rules, &error) ||
        thorp_rules_add_save(rules, c.save.data, c.save.size, &error) ||
        thorp_rules_finish(rules, &error)) {
        fail(error.message);
    }
    thorp_world_def_init(&c.world, sizeof c.world);
    c.world.rules = rules;
    for (int i = 0; i < c.count; i++) {
        char code[THORP_ROOM_CODE_SIZE];
        snprintf(code, sizeof code, "bench-%d", i / PLAYERS_IN_A_ROOM);
        seat(&c, i, words[1], code);
    }
    for (int64_t start = milliseconds(); !play_frames(&c, SETTLING_MS);) {
        if (milliseconds() - start > LONGEST_START_MS) {
            fail("not every player got in");
        }
    }
    play_frames(&c, SETTLING_MS);
    measure(&c, (int)strtol(words[4], NULL, 10));
    // The connections stay open while the script reads their counters.
    play_frames(&c, SETTLING_MS);
    for (int i = 0; i < c.count; i++) {
        thorp_client_destroy(c.players[i].client);
        thorp_world_destroy(c.players[i].own_world);
    }
    thorp_rules_destroy(rules);
    thorp_bytes_free(&c.save);
    free(c.players);
    return 0;
}
