// Players and servers that break the rules are dropped with a reason, and everyone else plays on.
#include "rooms/network.h"
#include "session/wire.h"

// The seats of the network that `stage` makes.
enum {
    HOST,
    ROGUE,
    NEIGHBOUR, // the host of another room
};

static network *stage(void)
{
    network *n = network_open(1);
    seat_play(network_host(n));
    seat_play(network_guest(n));
    network_host(n)->room.code = "next-door";
    seat_play(&n->seats[NEIGHBOUR]);
    network_run(n, 3000);
    return n;
}

static void close_unharmed(network *n)
{
    int64_t host_tick = seat_tick(&n->seats[HOST]);
    int64_t neighbour_tick = seat_tick(&n->seats[NEIGHBOUR]);
    network_run(n, 5000);
    assert_true(seat_tick(&n->seats[HOST]) - host_tick > 280);
    assert_true(seat_tick(&n->seats[NEIGHBOUR]) - neighbour_tick > 280);
    assert_int_equal(n->seats[HOST].replacements, 0);
    assert_int_equal(n->seats[NEIGHBOUR].commands_heard, 0);
    network_close(n);
}

// Sends bytes on the rogue's connection, between two of its own messages.
static void inject(network *n, const void *bytes, size_t size)
{
    seat *rogue = &n->seats[ROGUE];
    while (rogue->up.first) {
        network_run(n, NETWORK_STEP);
    }
    thorp_connection_receive(rogue->connection, bytes, size, n->now);
}

static void inject_command(network *n, int32_t sequence, const char *text)
{
    buffer b = {0};
    size_t start = wire_begin(&b, PLAYER_COMMAND);
    wire_put_number(&b, sequence);
    wire_put_number(&b, WIRE_LAST_TICK);
    wire_put_text(&b, text);
    wire_end(&b, start);
    inject(n, b.data, b.size);
    buffer_free(&b);
}

static void insist_dropped(network *n, int32_t reason)
{
    network_run(n, 200);
    assert_int_equal(seat_status(&n->seats[ROGUE]).reason, reason);
    assert_int_equal(thorp_rooms_ended(n->rooms, reason), 1);
    assert_contains(n->log, thorp_reason_name(reason));
    close_unharmed(n);
}

#define BYTES(text) text, sizeof(text) - 1

TEST(malformed_oversized_and_out_of_turn_messages_drop_their_sender)
{
    static const struct {
        const char *bytes;
        size_t size;
        int32_t reason;
    } cases[] = {
        {BYTES("GET / HTTP/1.1"), THORP_REASON_MALFORMED},
        {BYTES("\x00"), THORP_REASON_MALFORMED},
        {BYTES("\x01\x00"), THORP_REASON_MALFORMED},
        {BYTES("\x01\x02"), THORP_REASON_MALFORMED},                     // a command without fields
        {BYTES("\x06\x02\x01\x01\x02{}"), THORP_REASON_MALFORMED},       // text without its zero
        {BYTES("\x06\x02\x01\x01\x7f{}"), THORP_REASON_MALFORMED},       // text beyond the message
        {BYTES("\x03\x04\x65\x00"), THORP_REASON_MALFORMED},             // speed 101
        {BYTES("\x06\x30\x01\x01\x01\x01\x00"), THORP_REASON_MALFORMED}, // a log entry as the owner
        {BYTES("\x81\x80\x10"), THORP_REASON_OVERSIZED},
        {BYTES("\xff\xff\xff\xff"), THORP_REASON_OVERSIZED},
        {BYTES("\x01\x01"), THORP_REASON_OUT_OF_TURN},                 // a second hello
        {BYTES("\x05\x02\x00\x01\x01\x00"), THORP_REASON_OUT_OF_TURN}, // a sequence that is used
        {BYTES("\x03\x04\x00\x00"), THORP_REASON_OUT_OF_TURN},         // unpaced, from a guest
        {BYTES("\x04\x05\xff\xff\x7f"), THORP_REASON_OUT_OF_TURN},     // a tick not yet granted
        {BYTES("\x03\x06\x7f\x01"), THORP_REASON_OUT_OF_TURN},         // a check not yet begun
        {BYTES("\x04\x07\x01\x01\x01"), THORP_REASON_OUT_OF_TURN},     // a town, unasked
        {BYTES("\x04\x07\x00\x01\x01"), THORP_REASON_OUT_OF_TURN},     // a town to open with
        {BYTES("\x03\x08\x01x"), THORP_REASON_OUT_OF_TURN},            // a piece of no town
        {BYTES("\x02\x09\x01"), THORP_REASON_OUT_OF_TURN},             // ready again
        {BYTES("\x02\x0a\x01"), THORP_REASON_OUT_OF_TURN},             // a guessed pong
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        network *n = stage();
        inject(n, cases[i].bytes, cases[i].size);
        insist_dropped(n, cases[i].reason);
    }
}

TEST(a_flood_of_messages_or_of_bytes_is_cut_off)
{
    static char large[200000];
    memset(large, ' ', sizeof large - 1);
    for (int heavy = 0; heavy < 2; heavy++) {
        network *n = stage();
        for (int32_t i = 1; i <= (heavy ? 5 : 4000); i++) {
            inject_command(n, i, heavy ? large : "{}");
        }
        insist_dropped(n, THORP_REASON_FLOODING);
    }
}

// Each connection brings a fresh allowance, so one that keeps coming back can send any amount.
static int32_t flood_and_return(network *n, int32_t sequence, int32_t count, const char *text)
{
    seat *rogue = &n->seats[ROGUE];
    for (int32_t i = 0; i < count; i++) {
        inject_command(n, ++sequence, text);
    }
    seat_cut(rogue);
    seat_connect(rogue);
    network_run(n, 100);
    return sequence;
}

TEST(only_so_many_commands_wait_for_their_tick)
{
    network *n = network_open(1);
    seat *host = network_host(n);
    host->def.speed = THORP_SPEED_UNPACED;
    seat_play(host);
    seat_play(network_guest(n));
    host->ticks_per_step = 0;
    network_run(n, 200);
    for (int32_t sequence = 0; sequence < 10000;) {
        sequence = flood_and_return(n, sequence, 2500, "{\"do\":\"note\"}");
    }
    assert_int_equal(n->seats[ROGUE].commands_heard, 10000 - 4096);
    host->ticks_per_step = 1000;
    network_run(n, 200);
    assert_int_equal(host->commands_heard, 10000);
    assert_int_equal(host->last_command.sequence, 10000);
    network_close(n);
}

TEST(a_guest_that_fills_the_log_cannot_have_the_owner_dropped)
{
    network *n = network_open(1);
    n->def.max_queued_bytes = 8000;
    seat *host = seat_play(network_host(n));
    seat *rogue = seat_play(network_guest(n));
    for (int32_t sequence = 1; !thorp_connection_reason(rogue->connection); sequence++) {
        inject_command(n, sequence, "{\"do\":\"nothing\"}");
    }
    assert_int_equal(thorp_connection_reason(rogue->connection), THORP_REASON_FLOODING);
    assert_int_equal(burrow_note(host->session, 0, 1), THORP_OK);
    network_run(n, 2000);
    assert_int_equal(seat_status(host).state, THORP_SESSION_PLAYING);
    assert_int_equal(host->commands_heard, 1);
    network_close(n);
}

TEST(a_small_save_of_a_vast_world_cannot_pass_the_limit_on_memory)
{
    static const char vast[] = "{\"map\": {\"size\": [512, 512]}}";
    network *n = network_open(1);
    n->def.simulate = 1;
    n->def.max_held_bytes = 2 << 20;
    seat *host = seat_play(network_host(n));
    network_run(n, 1000);
    int64_t held = network_counters(n).held_bytes;

    seat *greedy = network_guest(n);
    greedy->room.code = "vast";
    greedy->world_def.scenario = vast;
    greedy->world_def.scenario_size = strlen(vast);
    assert_int_equal(thorp_world_create(&greedy->world_def, &greedy->def.world, NULL), THORP_OK);
    network_await(n, seat_start(greedy), THORP_SESSION_ENDED);
    assert_int_equal(seat_status(greedy).reason, THORP_REASON_FULL);
    assert_contains(seat_status(greedy).message, "no room to run the town");
    assert_true(network_counters(n).held_bytes < 2 * held);

    network_agree(n);
    thorp_session_leave(host->session);
    network_run(n, 1000);
    assert_int_equal(seat_status(host).reason, THORP_REASON_LEFT);
    assert_int_equal(network_counters(n).held_bytes, 0);
    network_close(n);
}

TEST(a_player_that_never_reads_or_never_speaks_is_dropped)
{
    for (int speaks = 0; speaks < 2; speaks++) {
        network *n = stage();
        seat *rogue = &n->seats[ROGUE];
        rogue->frozen_until = INT64_MAX;
        for (int32_t second = 1; second <= 35; second++, network_run(n, 1000)) {
            if (speaks) {
                inject_command(n, second, "{}");
            }
        }
        assert_int_equal(thorp_connection_reason(rogue->connection),
                         speaks ? THORP_REASON_NOT_READING : THORP_REASON_IDLE);
        close_unharmed(n);
    }
}

TEST(a_reader_that_owes_too_much_is_dropped_before_it_is_idle)
{
    static const char filler[20000];
    network *n = network_open(1);
    n->def.max_queued_bytes = 100000;
    seat *host = seat_play(network_host(n));
    seat *rogue = seat_play(network_guest(n));
    rogue->frozen_until = INT64_MAX;
    for (int i = 0; i < 6; i++, network_run(n, 4000)) {
        assert_int_equal(thorp_session_set_chunk(host->session, "c", filler, sizeof filler, NULL),
                         0);
    }
    assert_int_equal(thorp_connection_reason(rogue->connection), THORP_REASON_NOT_READING);
    assert_int_equal(seat_status(host).state, THORP_SESSION_PLAYING);
    assert_true(network_counters(n).held_bytes < 100000);
    network_close(n);
}

TEST(a_tampered_guest_gains_nothing_by_sending_the_owners_commands)
{
    network *n = stage();
    inject_command(n, 1, "{\"do\":\"add_stock\",\"at\":[2,2],\"stock\":{\"cheese\":7}}");
    inject(n, BYTES("\x0a\x03\x02\x01\x04own\x00\x01x"));
    inject_command(n, 3, "{\"do\":\"note\",\"player\":1}");
    network_run(n, 3000);
    size_t size;
    assert_null(thorp_world_chunk(thorp_session_world(n->seats[HOST].session), "own", &size));
    assert_int_equal(network_counters(n).commands, 3);
    assert_int_equal(n->seats[HOST].commands_heard, 1);
    assert_int_equal(n->seats[HOST].last_command.player, 2);
    assert_int_equal(network_counters(n).desyncs, 0);
    close_unharmed(n);
}

// The reason for which a connection to `code` ends after these bytes. It must hear nothing else.
static int32_t knock(network *n, const char *code, const void *bytes, size_t size)
{
    thorp_connection *c = thorp_rooms_connect(n->rooms, code, NULL, n->now);
    thorp_connection_receive(c, bytes, size, n->now);
    network_run(n, 11000);
    uint8_t answer[1024];
    message m;
    size = thorp_connection_output(c, answer, sizeof answer);
    assert_int_equal(wire_frame(answer, size, &m), FRAME_WHOLE);
    assert_true(m.type == SERVER_BYE && m.length == size);
    int32_t reason = thorp_connection_reason(c);
    thorp_connection_close(c);
    return reason;
}

TEST(nothing_is_heard_or_said_before_a_good_hello)
{
    network *n = stage();
    seat *s = network_guest(n);
    uint8_t hello[1024];
    seat_start(s);
    size_t size = thorp_session_output(s->session, hello, sizeof hello);
    seat_stop(s);
    assert_int_equal(knock(n, "next-door", hello, size), THORP_REASON_OUT_OF_TURN);
    assert_int_equal(knock(n, "../next-door", hello, size), THORP_REASON_MALFORMED);
    assert_int_equal(knock(n, NULL, hello, size - 1), THORP_REASON_IDLE);
    assert_int_equal(knock(n, NULL, BYTES("\x05\x02\x01\x01\x01\x00")), THORP_REASON_OUT_OF_TURN);
    assert_int_equal(knock(n, NULL, BYTES("\x09\x01\x06THORP\x00\x02")), THORP_REASON_VERSION);
    uint8_t *versions = (uint8_t *)memchr(hello, 'P', size) + 2;
    versions[1]++;
    assert_int_equal(knock(n, NULL, hello, size), THORP_REASON_VERSION);
    assert_contains(n->log, "simulation version");
    close_unharmed(n);
}

TEST(a_player_survives_a_bad_server)
{
    static const struct {
        const char *bytes;
        size_t size;
        int32_t reason;
    } cases[] = {
        {BYTES("\x01\x7f"), THORP_REASON_MALFORMED},
        {BYTES("\x02\x23\x01"), THORP_REASON_MALFORMED},                       // a turn backwards
        {BYTES("\x03\x26\x01x"), THORP_REASON_MALFORMED},                      // a piece of no town
        {BYTES("\x04\x25\x01\x01\x01\x04\x26\x02xy"), THORP_REASON_MALFORMED}, // and one too long
        {BYTES("\x04\x25\x01\x01\x01\x03\x26\x01x"), THORP_REASON_TOWN},
        {BYTES("\x07\x20\x63\x04\x1b[H\x00"), 99},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        network *n = stage();
        seat *victim = &n->seats[ROGUE];
        victim->deaf = true;
        network_run(n, 200);
        thorp_session_receive(victim->session, cases[i].bytes, cases[i].size);
        network_run(n, 200);
        assert_int_equal(seat_status(victim).state, THORP_SESSION_ENDED);
        assert_int_equal(seat_status(victim).reason, cases[i].reason);
        assert_null(strchr(seat_status(victim).message, '\x1b'));
        assert_int_not_equal(seat_digest(victim), 0);
        close_unharmed(n);
    }
}

// Either end may run out of memory anywhere. That may end a player or a room, and must leak
// nothing.
TEST(running_out_of_memory_leaks_nothing)
{
    bool failed = true;
    for (int fail_at = 1; failed; fail_at++) {
        counting_memory memory = {0};
        network *n = network_open(1);
        network_keep(n);
        n->def.simulate = 1;
        seat *host = network_host(n);
        seat *guest = network_guest(n);
        n->def.allocator = host->def.allocator = guest->def.allocator =
            (thorp_allocator){counting_resize, &memory};
        seat_start(host);
        network_run(n, 100);
        seat_start(guest);
        memory.fail_at = memory.requests + fail_at;
        for (uint32_t i = 1; i <= 6; i++, network_run(n, 500)) {
            (void)burrow_note(host->session, 0, i);
        }
        failed = memory.requests >= memory.fail_at;
        assert_true(failed || guest->commands_heard == 6);
        network_close(n);
        assert_int_equal(memory.live_blocks, 0);
    }
}

TEST(missing_arguments_are_answered)
{
    thorp_rooms *rooms;
    thorp_session *session;
    thorp_error error;
    assert_int_equal(thorp_rooms_create(NULL, &rooms, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(
        thorp_rooms_create(&(thorp_rooms_def){.size = sizeof(thorp_rooms_def)}, &rooms, &error),
        THORP_ERROR_ARGUMENT);
    assert_contains(error.message, "a secret of random bytes");
    thorp_session_def def = {.size = sizeof def};
    thorp_room_def room = {.size = sizeof room, .code = "a", .take_content = 1};
    assert_int_equal(thorp_session_create_in_room(&def, NULL, &session, NULL),
                     THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_session_create_in_room(&def, &room, &session, &error),
                     THORP_ERROR_ARGUMENT);
    assert_contains(error.message, "a token of random bytes");
    assert_null(session);
    assert_null(thorp_rooms_connect(NULL, "a", NULL, 0));
    assert_int_equal(
        thorp_connection_output(NULL, &error, 1) + thorp_session_output(NULL, &error, 1), 0);
    assert_int_equal(thorp_session_advance(NULL, 0, 1, NULL, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_session_give(NULL, "{}", NULL, NULL), THORP_ERROR_ARGUMENT);
    thorp_session_connected(NULL);
    thorp_session_receive(NULL, "", 0);
    thorp_session_leave(NULL);
    thorp_connection_close(NULL);
    thorp_rooms_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_oversized_and_out_of_turn_messages_drop_their_sender),
        cmocka_unit_test(a_flood_of_messages_or_of_bytes_is_cut_off),
        cmocka_unit_test(only_so_many_commands_wait_for_their_tick),
        cmocka_unit_test(a_guest_that_fills_the_log_cannot_have_the_owner_dropped),
        cmocka_unit_test(a_small_save_of_a_vast_world_cannot_pass_the_limit_on_memory),
        cmocka_unit_test(a_player_that_never_reads_or_never_speaks_is_dropped),
        cmocka_unit_test(a_reader_that_owes_too_much_is_dropped_before_it_is_idle),
        cmocka_unit_test(a_tampered_guest_gains_nothing_by_sending_the_owners_commands),
        cmocka_unit_test(nothing_is_heard_or_said_before_a_good_hello),
        cmocka_unit_test(a_player_survives_a_bad_server),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(missing_arguments_are_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
