// Two players and a server in one process, joined by the simplest transport there is: copying.
// A real one would put the same bytes on Steam's sockets, a TCP stream or a data channel.
#include <thorp/rooms.h>
#include <thorp/thorp.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char content[] =
    "{\"kinds\": [{\"name\": \"mouse\"}], \"guests\": {\"allowed_commands\": [\"spawn\"]}}";
static const char scenario[] = "{\"map\": {\"size\": [16, 16]}}";

static thorp_error error;

static void insist(thorp_result result)
{
    if (result != THORP_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void draw_random(uint8_t *bytes, size_t size)
{
    FILE *source = fopen("/dev/urandom", "rb");
    if (!source || fread(bytes, size, 1, source) != 1 || fclose(source) != 0) {
        perror("/dev/urandom");
        exit(EXIT_FAILURE);
    }
}

// The whole transport.
static void carry(thorp_session *player, thorp_connection *connection, int64_t now)
{
    char bytes[1200];
    for (size_t size; (size = thorp_session_output(player, bytes, sizeof bytes)) > 0;) {
        thorp_connection_receive(connection, bytes, size, now);
    }
    for (size_t size; (size = thorp_connection_output(connection, bytes, sizeof bytes)) > 0;) {
        thorp_session_receive(player, bytes, size);
    }
}

// A frame of either player. Returns its state.
static int32_t play_frame(thorp_session *player, int64_t now)
{
    thorp_session_status status;
    thorp_session_describe(player, &status, sizeof status);
    for (bool worked = true; worked;) {
        insist(thorp_session_advance(player, now, 10, &worked, &error));
        for (thorp_event event; thorp_session_event(player, &event, sizeof event);) {
            if (strcmp(event.type, "command") == 0) {
                printf("player %d sees player %d %s at tick %d\n", status.player, event.player,
                       event.name, (int)event.tick);
            }
        }
    }
    return status.state;
}

// With a world it hosts. Without, it joins and takes the host's content.
static thorp_session *enter(const char *code, const char *name, thorp_world *world)
{
    thorp_session *player;
    thorp_session_def def;
    thorp_session_def_init(&def, sizeof def);
    def.world = world;
    thorp_room_def room;
    thorp_room_def_init(&room, sizeof room);
    room.code = code;
    room.name = name;
    room.take_content = !world;
    room.players = 2;
    room.ticks = 300;
    draw_random(room.token, sizeof room.token);
    insist(thorp_session_create_in_room(&def, &room, &player, &error));
    thorp_session_connected(player);
    return player;
}

static thorp_world *make_world(thorp_rules **rules)
{
    thorp_world *world;
    insist(thorp_rules_create(NULL, rules, &error));
    insist(thorp_rules_add_file(*rules, "mice.json", content, strlen(content), &error));
    insist(thorp_rules_finish(*rules, &error));
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = *rules;
    def.scenario = scenario;
    def.scenario_size = strlen(scenario);
    insist(thorp_world_create(&def, &world, &error));
    return world;
}

int main(void)
{
    thorp_rooms *rooms;
    thorp_rooms_def def;
    thorp_rooms_def_init(&def, sizeof def);
    draw_random(def.secret, sizeof def.secret);
    insist(thorp_rooms_create(&def, &rooms, &error));

    uint8_t random[THORP_ROOM_CODE_RANDOM];
    char code[THORP_ROOM_CODE_SIZE];
    draw_random(random, sizeof random);
    thorp_room_code_make(random, code);

    thorp_rules *rules;
    thorp_world *world = make_world(&rules);
    thorp_session *players[] = {enter(code, "Ada", world), enter(code, "Ben", NULL)};
    thorp_connection *connections[] = {thorp_rooms_connect(rooms, NULL, NULL, 0),
                                       thorp_rooms_connect(rooms, NULL, NULL, 0)};
    int32_t states[] = {THORP_SESSION_CONNECTING, THORP_SESSION_CONNECTING};
    // The time is made up, so that five seconds of play take none.
    for (int64_t now = 0; states[0] < THORP_SESSION_DROPPED || states[1] < THORP_SESSION_DROPPED;
         now += 20) {
        if (now == 1000) {
            insist(thorp_session_give(players[1], "{\"do\":\"spawn\",\"at\":[4,4]}", NULL, &error));
        }
        (void)thorp_rooms_update(rooms, now);
        for (int i = 0; i < 2; i++) {
            carry(players[i], connections[i], now);
            states[i] = play_frame(players[i], now);
        }
    }
    bool agree = states[0] == THORP_SESSION_FINISHED && states[1] == THORP_SESSION_FINISHED &&
                 thorp_world_digest(world) == thorp_world_digest(thorp_session_world(players[1]));
    puts(agree ? "the towns agree" : "the towns differ");

    thorp_rooms_destroy(rooms);
    thorp_session_destroy(players[0]);
    thorp_session_destroy(players[1]);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return !agree;
}
