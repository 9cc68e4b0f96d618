// The server against clients that misbehave, while a good room goes on beside them.
#include "socket/stage.h"

#include <sys/resource.h>

// Messages as docs/compatibility.md lays them out: a length, a type and the fields.
#define READY "\x02\x09\x00"
#define SPEED "\x03\x04\x0A\x00"

// Says hello as a real guest would.
static void greet(stage *s, const raw *r, const char *code)
{
    static uint8_t guests;
    thorp_session *session = NULL;
    thorp_session_def def = {.size = sizeof def};
    thorp_room_def room = {
        .size = sizeof room, .code = code, .token = {2, guests++}, .world_def = &s->world};
    assert_int_equal(thorp_session_create_in_room(&def, &room, &session, NULL), THORP_OK);
    thorp_session_connected(session);
    char hello[1024];
    raw_send(s, r, hello, thorp_session_output(session, hello, sizeof hello));
    thorp_session_destroy(session);
}

static raw *enter_good_room(stage *s)
{
    raw *r = raw_upgrade(s, "/rooms/the-good-room", " 101 ");
    greet(s, r, "the-good-room");
    return r;
}

// As the first guest after the good one, which goes as far as to say that it has the town.
static raw *play_in_good_room(stage *s)
{
    raw *r = enter_good_room(s);
    AWAIT(s, strstr(ask(s, "GET /metrics"), "\nthorp_towns_sent_total 2\n"));
    for (int i = 0; i < 30; i++) {
        (void)raw_is_closed(r);
        take_turn(s);
    }
    raw_send(s, r, READY, sizeof READY - 1);
    return r;
}

// The reason is in the close frame, the log and the metrics, and the socket is closed.
static void assert_dropped(stage *s, raw *r, const char *reason)
{
    char metric[100];
    snprintf(metric, sizeof metric, "thorp_disconnects_total{reason=\"%s\"} 1\n", reason);
    AWAIT(s, raw_hears(r, reason));
    raw_write(s, r, "\x88\x80\0\0\0\0", 6);
    AWAIT(s, raw_is_closed(r));
    raw_close(r);
    assert_contains(s->log, reason);
    assert_contains(ask(s, "GET /metrics"), metric);
}

TEST(those_who_break_the_protocol_are_dropped_with_the_reason)
{
    stage *s = stage_open((thorp_rooms_def){0}, false);
    stage_seat_players(s);

    raw *r = play_in_good_room(s);
    char flood[10000 * (sizeof SPEED - 1)];
    for (size_t i = 0; i < sizeof flood; i++) {
        flood[i] = SPEED[i % (sizeof SPEED - 1)];
    }
    raw_send(s, r, flood, sizeof flood);
    assert_dropped(s, r, "flooding");

    r = raw_upgrade(s, "/rooms/another", " 101 ");
    raw_send(s, r, "\0\0\0\0", 4);
    assert_dropped(s, r, "malformed");

    r = enter_good_room(s);
    raw_send(s, r, "\xFF\xFF\x7F\x02", 4);
    assert_dropped(s, r, "oversized");

    r = enter_good_room(s);
    greet(s, r, "the-good-room");
    assert_dropped(s, r, "out_of_turn");

    assert_int_equal(link_of(s->players[0]).connections + link_of(s->players[1]).connections, 2);
    stage_close(s);
}

TEST(one_who_talks_but_never_reads_is_dropped)
{
    stage *s = stage_open((thorp_rooms_def){.idle_ms = 1500}, false);
    stage_seat_players(s);
    raw *r = play_in_good_room(s);
    for (int turns = 0; !strstr(s->log, "not_reading"); turns++) {
        assert_true(turns < 1000);
        raw_send(s, r, SPEED, sizeof SPEED - 1);
        int64_t next = milliseconds() + 50;
        AWAIT(s, milliseconds() > next);
    }
    assert_dropped(s, r, "not_reading");
    stage_close(s);
}

TEST(a_clogged_socket_is_closed)
{
    stage *s = stage_open((thorp_rooms_def){.idle_ms = 1500}, false);
    // A town that does not fit in the sockets' buffers, however it is compressed.
    static uint64_t noise[1 << 17] = {1};
    for (size_t i = 1; i < sizeof noise / sizeof *noise; i++) {
        noise[i] = noise[i - 1] * UINT64_C(6364136223846793005) + 1;
    }
    assert_int_equal(thorp_world_set_chunk(s->town->world, "noise", noise, sizeof noise, NULL), 0);
    stage_seat_players(s);
    raw *r = enter_good_room(s);
    AWAIT(s, strstr(s->log, "\"Player 3\" is out"));
    AWAIT(s, strstr(ask(s, "GET /metrics"), "\nthorp_connections 2\n"));
    raw_close(r);
    stage_close(s);
}

TEST(a_connection_reaches_only_the_room_in_its_path)
{
    stage *s = stage_open((thorp_rooms_def){0}, false);
    stage_seat_players(s);
    raw *r = raw_upgrade(s, "/rooms/another", " 101 ");
    greet(s, r, "the-good-room");
    AWAIT(s, raw_hears(r, "\x88"));
    assert_true(r->size < 500);
    raw_close(r);
    const char *metrics = ask(s, "GET /metrics");
    assert_contains(metrics, "\nthorp_joins_total 2\n");
    assert_null(strstr(metrics, "good"));

    static const char *const paths[] = {"/",          "/rooms/",      "/rooms/..",
                                        "/rooms/a/b", "/rooms/a%2fb", "/metrics"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        raw_close(raw_upgrade(s, paths[i], " 40"));
    }
    assert_null(strstr(ask(s, "GET /rooms/a%0ab"), " 200 "));
    assert_contains(ask(s, "GET /rooms/the-good-room"), " 404 ");
    assert_contains(ask(s, "GET /../etc/passwd"), " 404 ");
    assert_contains(ask(s, "DELETE /healthz"), " 405 ");
    assert_contains(ask(s, "HEAD /healthz"), " 200 ");
    assert_contains(ask(s, "GET /healthz?probe=1"), "\r\n\r\nok\n");
    stage_close(s);
}

TEST(a_full_server_says_so_and_idle_sockets_keep_nobody_out)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &limit), 0);
    // The server shares out what it may have at its start: 20 for those who have not spoken.
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){96, limit.rlim_max}), 0);
    stage *s = stage_open((thorp_rooms_def){.max_connections = 2}, false);
    raw *idle[30];
    for (int i = 0; i < 30; i++) {
        idle[i] = raw_connect(s);
        raw_write(s, idle[i], "GET /rooms/slow HT", i % 2 ? 18 : 0);
    }
    stage_seat_players(s);
    raw_close(raw_upgrade(s, "/rooms/the-good-room", " 503 "));
    assert_contains(ask(s, "GET /healthz"), " 200 ");
    for (int i = 0; i < 30; i++) {
        AWAIT(s, raw_is_closed(idle[i]));
        raw_close(idle[i]);
    }
    assert_contains(s->log, "(slow)");
    assert_contains(s->log, "(full)");

    int64_t tick = tick_of(s->players[1]);
    AWAIT(s, tick_of(s->players[1]) > tick + 60);

    // With no descriptor left, a connection waits for one.
    raw *waiting = raw_connect(s);
    int spent[96];
    int count = 0;
    while ((spent[count] = dup(STDERR_FILENO)) >= 0) {
        count++;
    }
    raw_write(s, waiting, "GET /metrics HTTP/1.1\r\n\r\n", 25);
    tick = tick_of(s->players[1]);
    AWAIT(s, tick_of(s->players[1]) > tick + 60);
    while (count > 0) {
        close(spent[--count]);
    }
    AWAIT(s, raw_is_closed(waiting));
    assert_contains(waiting->heard, "\nthorp_failed_accepts_total ");
    assert_null(strstr(waiting->heard, "\nthorp_failed_accepts_total 0"));
    raw_close(waiting);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
    stage_close(s);
}

// Waits as a heavy town would, until the pipe has a byte.
static thorp_result make_rules_slowly(void *pipe_end, const void *save, size_t size,
                                      thorp_rules **out, thorp_error *error)
{
    char byte;
    (void)!read(*(int *)pipe_end, &byte, 1);
    thorp_result result = thorp_rules_create(NULL, out, error);
    result = result ? result : thorp_rules_add_save(*out, save, size, error);
    return result ? result : thorp_rules_finish(*out, error);
}

TEST(a_simulated_town_that_hangs_leaves_the_other_rooms_playing)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "1", 1), 1);
    stage *s = stage_open(
        (thorp_rooms_def){.simulate = 1, .rules_maker = {make_rules_slowly, NULL, ends}}, false);
    stage_seat_players(s);
    town *heavy = town_open(NULL, "{'map': {'size': [16, 16]}}");
    thorp_client *host = NULL;
    thorp_client_def client = {.size = sizeof client, .url = s->facts.local_url};
    thorp_session_def session = {.size = sizeof session, .world = heavy->world};
    thorp_room_def room = {.size = sizeof room, .code = "heavy", .token = {3}};
    assert_int_equal(thorp_client_create(&client, &session, &room, &host, NULL), THORP_OK);
    thorp_client *guest = s->players[1];
    s->players[1] = host;
    AWAIT(s, strstr(ask(s, "GET /metrics"), "thorp_rooms 2") &&
                 status_of(host).state == THORP_SESSION_PLAYING);
    thorp_client_destroy(guest);
    int64_t tick = tick_of(s->players[0]);
    AWAIT(s, tick_of(s->players[0]) > tick + 300);
    assert_int_equal(tick_of(host), 0);
    assert_int_equal(write(ends[1], "2", 1), 1);
    AWAIT(s, tick_of(host) > 0);
    thorp_client_destroy(host);
    thorp_client_destroy(s->players[0]);
    s->players[0] = s->players[1] = NULL;
    stage_close(s);
    town_close(heavy);
    close(ends[0]);
    close(ends[1]);
}

TEST(a_game_can_be_its_own_server_on_a_thread)
{
    stage *s = stage_open((thorp_rooms_def){0}, true);
    assert_string_equal(s->facts.public_url, s->facts.local_url);
    assert_contains(s->facts.bound_url, "ws://127.0.0.1:");
    stage_seat_players(s);
    assert_string_equal(link_of(s->players[1]).problem, "");
    stage_close(s);
}

TEST(a_client_gives_up_where_nothing_answers_and_says_why)
{
    // Bound but not listening, so the port is this test's and refuses.
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int held = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(held, (struct sockaddr *)&name, sizeof name), 0);
    assert_int_equal(getsockname(held, (struct sockaddr *)&name, &(socklen_t){sizeof name}), 0);
    char url[64];
    snprintf(url, sizeof url, "ws://127.0.0.1:%d/rooms/secret-code", ntohs(name.sin_port));
    stage s = {0};
    thorp_client_def def = {.size = sizeof def, .url = url, .join_patience_ms = 150};
    thorp_room_def room = {.size = sizeof room, .token = {1}, .take_content = 1};
    assert_int_equal(thorp_client_create(&def,
                                         &(thorp_session_def){.size = sizeof(thorp_session_def)},
                                         &room, &s.players[0], NULL),
                     THORP_OK);
    AWAIT(&s, link_of(s.players[0]).ended);
    assert_contains(link_of(s.players[0]).problem, "nothing answers");
    assert_null(strstr(link_of(s.players[0]).problem, "secret"));
    thorp_client_destroy(s.players[0]);
    close(held);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_break_the_protocol_are_dropped_with_the_reason),
        cmocka_unit_test(one_who_talks_but_never_reads_is_dropped),
        cmocka_unit_test(a_clogged_socket_is_closed),
        cmocka_unit_test(a_connection_reaches_only_the_room_in_its_path),
        cmocka_unit_test(a_full_server_says_so_and_idle_sockets_keep_nobody_out),
        cmocka_unit_test(a_simulated_town_that_hangs_leaves_the_other_rooms_playing),
        cmocka_unit_test(a_game_can_be_its_own_server_on_a_thread),
        cmocka_unit_test(a_client_gives_up_where_nothing_answers_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
