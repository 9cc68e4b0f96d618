// Playing together: time, commands, guests' rights, the steward, and towns that differ.
#include "rooms/network.h"
#include "support/town.h"
#include "thorp/steward.h"

static const char stray_cheese[] = "{\"do\":\"add_stock\",\"at\":[2,2],\"stock\":{\"cheese\":7}}";

static network *open_with_guests(int guests)
{
    network *n = network_open(1);
    seat_play(network_host(n));
    while (guests-- > 0) {
        seat_play(network_guest(n));
    }
    return n;
}

static thorp_player listed(const seat *s, int32_t index)
{
    thorp_player player;
    assert_true(thorp_session_player(s->session, index, &player, sizeof player));
    return player;
}

TEST(a_command_runs_everywhere_at_its_tick_plus_a_delay_that_follows_latency)
{
    network *n = open_with_guests(1);
    seat *host = &n->seats[0];
    seat *guest = &n->seats[1];
    const int32_t latencies[] = {10, 200, 30};
    for (uint32_t round = 0; round < 3; round++) {
        guest->latency = latencies[round];
        network_run(n, 30000);
        int32_t delay = seat_status(host).delay;
        int32_t round_trip = 2 * latencies[round] * THORP_TICKS_PER_SECOND / 1000;
        assert_in_range(delay, round_trip, round_trip + 12);
        assert_in_range(listed(host, 1).latency_ms, 2 * latencies[round] - 2,
                        2 * latencies[round] + 30);
        for (uint8_t giver = 0; giver < 2; giver++) {
            int64_t due = seat_tick(&n->seats[giver]) + seat_status(host).delay;
            assert_int_equal(burrow_note(n->seats[giver].session, giver, round + 1), THORP_OK);
            network_run(n, 1500);
            assert_int_equal(host->last_command.tick, due);
            assert_int_equal(guest->last_command.tick, due);
            assert_int_equal(guest->last_command.player, giver + 1);
            assert_int_equal(guest->last_command.sequence, round + 1);
        }
    }
    assert_int_equal(host->commands_heard, 6);
    network_close(n);
}

TEST(ticks_come_evenly_on_a_jittery_link)
{
    network *n = open_with_guests(1);
    seat *guest = &n->seats[1];
    guest->jitter = 40;
    network_run(n, 20000);
    for (int frame = 0; frame < 200; frame++) {
        int64_t before = seat_tick(guest);
        network_run(n, 50);
        assert_in_range(seat_tick(guest) - before, 2, 4);
    }
    network_close(n);
}

TEST(speed_and_pause_are_shared_and_commands_run_while_paused)
{
    network *n = open_with_guests(1);
    seat *host = &n->seats[0];
    seat *guest = &n->seats[1];
    assert_int_equal(thorp_session_set_speed(guest->session, 5, false, NULL), THORP_OK);
    network_run(n, 3000);
    int64_t before = seat_tick(host);
    network_run(n, 10000);
    assert_in_range(seat_tick(host) - before, 2980, 3020);

    assert_int_equal(burrow_note(host->session, 0, 1), THORP_OK);
    assert_int_equal(thorp_session_set_speed(host->session, 5, true, NULL), THORP_OK);
    network_run(n, 1000);
    before = seat_tick(guest);
    assert_int_equal(burrow_note(guest->session, 1, 1), THORP_OK);
    assert_int_equal(burrow_note(guest->session, 1, 2), THORP_OK);
    network_run(n, 60000);
    assert_true(seat_status(guest).paused && seat_status(guest).speed == 5);
    assert_int_equal(seat_tick(host), before);
    assert_int_equal(host->commands_heard, 3);
    assert_int_equal(seat_digest(host), seat_digest(guest));
    assert_int_equal(thorp_session_set_speed(guest->session, THORP_SPEED_UNPACED, false, NULL),
                     THORP_ERROR_REFUSED);
    network_close(n);
}

TEST(a_room_keeps_to_a_slow_machine_and_goes_on_without_a_frozen_one)
{
    network *n = open_with_guests(1);
    seat *host = &n->seats[0];
    seat *guest = &n->seats[1];
    guest->ticks_per_step = 2;
    assert_int_equal(thorp_session_set_speed(host->session, 10, false, NULL), THORP_OK);
    network_run(n, 30000);
    assert_in_range(seat_tick(host) - seat_tick(guest), 0, 600);
    assert_int_equal(network_counters(n).stalls, 0);

    int64_t before = seat_tick(host);
    guest->frozen_until = n->now + 14000;
    network_run(n, 14000);
    assert_true(seat_tick(host) - before > 6000);
    assert_int_equal(listed(host, 1).state, THORP_SESSION_CATCHING_UP);
    // It is slower than the room, and arrives all the same.
    network_run(n, 120000);
    assert_int_equal(listed(host, 1).state, THORP_SESSION_PLAYING);
    assert_int_equal(guest->replacements, 1);
    network_close(n);
}

TEST(an_unpaced_room_waits_for_its_players_and_ends_at_the_hosts_last_tick)
{
    network *n = network_open(1);
    seat *early = network_guest(n);
    early->redials = true;
    seat_start(early);
    network_run(n, 100);
    assert_int_equal(seat_status(early).reason, THORP_REASON_NO_ROOM);
    seat *host = network_host(n);
    assert_int_equal(thorp_world_step(host->def.world, 123, NULL), THORP_OK);
    host->def.speed = THORP_SPEED_UNPACED;
    host->room.players = 3;
    host->room.ticks = 50000;
    seat_start(host);
    network_run(n, 60000);
    assert_int_equal(seat_status(early).state, THORP_SESSION_WAITING);
    assert_int_equal(seat_status(host).awaited, 1);
    assert_int_equal(seat_tick(host), 123);

    seat_start(network_guest(n));
    thorp_world *alone = burrow_world(n->rules);
    assert_int_equal(thorp_world_step(alone, 50123, NULL), THORP_OK);
    for (int i = 0; i < 3; i++) {
        network_await(n, &n->seats[i], THORP_SESSION_FINISHED);
        assert_int_equal(seat_digest(&n->seats[i]), thorp_world_digest(alone));
    }
    assert_true(n->now < 70000);
    assert_int_equal(network_counters(n).rooms, 0);
    assert_int_equal(burrow_note(host->session, 0, 1), THORP_ERROR_REFUSED);
    thorp_world_destroy(alone);
    network_close(n);
}

static void insist_refused(const seat *s, const char *command, const char *reason)
{
    thorp_error error;
    assert_int_equal(thorp_session_give(s->session, command, NULL, &error), THORP_ERROR_REFUSED);
    assert_contains(error.message, reason);
}

TEST(a_guest_may_give_only_what_content_lists)
{
    network *n = open_with_guests(1);
    seat *host = &n->seats[0];
    seat *guest = &n->seats[1];
    insist_refused(guest, stray_cheese, "owner may give the command \"add_stock\"");
    insist_refused(guest, "{\"do\":\"ADD_\\u0053TOCK\"}", "ADD_STOCK");
    insist_refused(guest, "{\"do\":\"note\",\"do\":\"spawn\"}", "duplicate key");
    insist_refused(guest, "{\"do\":\"note\",\"host_value\":1}", "the key \"host_value\"");
    insist_refused(guest, "[{\"do\":\"note\"}]", "is an object");
    assert_int_equal(thorp_session_set_chunk(guest->session, "notes", "x", 1, NULL),
                     THORP_ERROR_REFUSED);
    assert_int_equal(thorp_session_set_chunk(guest->session, "graffiti", "x", 1, NULL), THORP_OK);
    assert_int_equal(thorp_session_give(guest->session, "{\"do\":\"MOVE\"}", NULL, NULL), THORP_OK);
    assert_int_equal(thorp_session_give(host->session, stray_cheese, NULL, NULL), THORP_OK);
    network_agree(n);
    size_t size;
    assert_non_null(thorp_world_chunk(thorp_session_world(host->session), "graffiti", &size));
    assert_int_equal(guest->refusals_heard, 1);
    assert_int_equal(guest->commands_heard, 1);
    network_close(n);
}

TEST(what_would_change_one_town_alone_is_refused)
{
    network *n = open_with_guests(0);
    thorp_session *session = n->seats[0].session;
    thorp_error error;
    assert_int_equal(thorp_session_reload(session, n->rules, &error), THORP_ERROR_REFUSED);
    assert_contains(error.message, "cannot be reloaded in a room");
    assert_int_equal(thorp_session_step(session, 1, NULL), THORP_ERROR_REFUSED);
    assert_int_equal(thorp_session_command(session, 2, stray_cheese, NULL, NULL),
                     THORP_ERROR_REFUSED);
    network_close(n);
}

TEST(the_largest_payloads_travel_and_a_hasty_player_is_slowed_not_dropped)
{
    network *n = open_with_guests(1);
    static char payload[THORP_COMMAND_MAX_PAYLOAD];
    static char command[2 * sizeof payload + 64];
    (void)thorp_command_write("note", payload, sizeof payload, command, sizeof command);
    int given = 0;
    for (int step = 0; step < 2000; step++, network_run(n, NETWORK_STEP)) {
        const char *text = step < 1000 ? command : "{\"do\":\"note\"}";
        while (thorp_session_give(n->seats[0].session, text, NULL, NULL) == THORP_OK) {
            given++;
        }
    }
    network_run(n, 2000);
    network_agree(n);
    assert_true(given > 1000);
    assert_int_equal(n->seats[1].commands_heard, given);
    assert_int_equal(seat_status(&n->seats[0]).reason, THORP_REASON_NONE);
    network_close(n);
}

// Corrupts the towns of the seats in `odd`, and checks that just those in `reloading` are replaced.
static void settle(bool simulate, int guests, unsigned odd, unsigned reloading)
{
    network *n = network_open(1);
    n->def.simulate = simulate;
    seat_play(network_host(n));
    for (int i = 0; i < guests; i++) {
        seat_play(network_guest(n))->replacements = 0;
    }
    for (int i = 0; i <= guests; i++) {
        if (odd >> i & 1U) {
            seat_corrupt(&n->seats[i], stray_cheese);
        }
    }
    network_run(n, 5000);
    network_agree(n);
    for (int i = 0; i <= guests; i++) {
        const seat *s = &n->seats[i];
        assert_int_equal(s->replacements, reloading >> i & 1U);
        assert_int_equal(s->bundles, s->replacements);
        assert_int_equal(seat_status(s).desyncs, s->replacements);
        assert_contains(s->difference, s->bundles ? "cheese" : "");
    }
    network_close(n);
}

TEST(the_owner_wins_against_any_majority_and_only_the_server_above_it)
{
    settle(false, 2, 0x4, 0x4);
    settle(false, 2, 0x1, 0x6);
    settle(false, 4, 0x1e, 0x1e);
    settle(false, 1, 0x2, 0x2);
    settle(false, 1, 0x1, 0x2);
    settle(true, 0, 0x1, 0x1);
    settle(true, 1, 0x1, 0x1);
    settle(true, 2, 0x7, 0x7);
}

TEST(a_donor_that_froze_can_still_hand_in_the_town_that_wins)
{
    network *n = open_with_guests(1);
    seat *host = &n->seats[0];
    seat *guest = &n->seats[1];
    network_run(n, 29000);
    host->frozen_until = n->now + 8000;
    network_run(n, 12000);
    assert_int_equal(network_counters(n).stalls, 1);
    seat_corrupt(host, stray_cheese);
    network_run(n, 15000);
    assert_int_equal(seat_status(guest).desyncs, 1);
    network_agree(n);
    network_close(n);
}

TEST(a_machine_that_never_agrees_is_sent_away)
{
    network *n = open_with_guests(1);
    seat *guest = &n->seats[1];
    for (int i = 0; i < 60 && seat_status(guest).state != THORP_SESSION_ENDED; i++) {
        seat_corrupt(guest, stray_cheese);
        network_run(n, 1000);
    }
    assert_int_equal(seat_status(guest).reason, THORP_REASON_TOWN);
    assert_int_equal(seat_status(&n->seats[0]).state, THORP_SESSION_PLAYING);
    network_close(n);
}

static uint64_t replay_digest(const thorp_rules *rules, const thorp_bytes *recording)
{
    thorp_replay *replay;
    thorp_replay_facts facts;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    assert_int_equal(thorp_replay_open(NULL, recording->data, recording->size, &replay, NULL), 0);
    thorp_replay_describe(replay, &facts, sizeof facts);
    assert_false(facts.cut_short);
    assert_int_equal(thorp_replay_seek(replay, &def, facts.first_tick, NULL), THORP_OK);
    for (; !facts.finished; thorp_replay_describe(replay, &facts, sizeof facts)) {
        assert_int_equal(thorp_replay_step(replay, 1000, NULL), THORP_OK);
    }
    uint64_t digest = thorp_world_digest(thorp_replay_world(replay));
    thorp_replay_destroy(replay);
    return digest;
}

TEST(a_guest_records_what_it_plays_across_a_drop_and_up_to_a_reload)
{
    network *n = open_with_guests(0);
    network_run(n, 3000);
    seat *guest = network_guest(n);
    guest->def.record = seat_record;
    guest->redials = true;
    seat_play(guest);
    for (uint32_t i = 1; i <= 20; i++, network_run(n, 500)) {
        assert_int_equal(burrow_note(n->seats[i % 2].session, i % 2, (i + 1) / 2), THORP_OK);
        if (i == 11) {
            seat_cut(guest);
        }
    }
    network_agree(n);
    assert_int_equal(guest->commands_heard, 20);
    assert_int_equal(thorp_session_finish(guest->session, NULL), THORP_OK);
    assert_int_equal(replay_digest(n->rules, &guest->recording), seat_digest(guest));

    thorp_error error;
    guest->recording.size = 0;
    assert_int_equal(thorp_session_record(guest->session, seat_record, guest, NULL), THORP_OK);
    seat_corrupt(guest, stray_cheese);
    network_run(n, 5000);
    assert_int_equal(thorp_session_check(guest->session, &error), THORP_ERROR_CHECK);
    assert_contains(error.message, "where the town was replaced");
    network_close(n);
}

static thorp_result carry(void *session, const char *command, thorp_error *error)
{
    thorp_result result = thorp_session_give(session, command, NULL, error);
    assert_int_equal(result, THORP_OK);
    return result;
}

static int64_t let_steward_play(void *context, thorp_session *session)
{
    const thorp_world *world = thorp_session_world(session);
    (void)context;
    if (thorp_steward_is_appointed(world)) {
        assert_int_equal(thorp_steward_play(world, carry, session, NULL), THORP_OK);
    }
    return thorp_steward_next_turn(world);
}

// The stock town for three days. The guest appoints the steward, and may be left alone with it.
static uint64_t run_stewarded(const thorp_rules *rules, int32_t latency, bool host_goes)
{
    network *n = network_open(1);
    seat *host = network_guest(n);
    seat *guest = network_guest(n);
    host->world_def.rules = guest->world_def.rules = rules;
    host->def.autoplay = guest->def.autoplay = let_steward_play;
    assert_int_equal(thorp_world_create(&host->world_def, &host->def.world, NULL), THORP_OK);
    host->def.speed = THORP_SPEED_UNPACED;
    host->room.players = 3;
    host->room.ticks = 3 * DAY;
    host->latency = guest->jitter = latency;
    guest->redials = true;
    seat_start(host);
    network_await(n, seat_start(guest), THORP_SESSION_WAITING);
    assert_int_equal(thorp_session_set_chunk(guest->session, "thorp.steward", "1", 1, NULL),
                     THORP_OK);
    network_run(n, 1000);
    seat *third = network_guest(n);
    third->world_def.rules = rules;
    third->def.autoplay = let_steward_play;
    seat_play(third);
    if (host_goes) {
        seat_stop(host);
    }
    network_await(n, guest, THORP_SESSION_FINISHED);
    network_await(n, third, THORP_SESSION_FINISHED);
    assert_true(third->commands_heard > 5);
    assert_int_equal(third->last_command.player, host_goes ? 2 : 1);
    assert_int_equal(network_counters(n).desyncs, 0);
    uint64_t digest = seat_digest(guest);
    network_close(n);
    return digest;
}

TEST(the_steward_plays_from_one_machine_and_unpaced_the_network_changes_nothing)
{
    thorp_rules *rules = town_rules(NULL);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_int_equal(run_stewarded(rules, 0, false), run_stewarded(rules, 120, false));
    (void)run_stewarded(rules, 0, true);
    thorp_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_runs_everywhere_at_its_tick_plus_a_delay_that_follows_latency),
        cmocka_unit_test(ticks_come_evenly_on_a_jittery_link),
        cmocka_unit_test(speed_and_pause_are_shared_and_commands_run_while_paused),
        cmocka_unit_test(a_room_keeps_to_a_slow_machine_and_goes_on_without_a_frozen_one),
        cmocka_unit_test(an_unpaced_room_waits_for_its_players_and_ends_at_the_hosts_last_tick),
        cmocka_unit_test(a_guest_may_give_only_what_content_lists),
        cmocka_unit_test(what_would_change_one_town_alone_is_refused),
        cmocka_unit_test(the_largest_payloads_travel_and_a_hasty_player_is_slowed_not_dropped),
        cmocka_unit_test(the_owner_wins_against_any_majority_and_only_the_server_above_it),
        cmocka_unit_test(a_donor_that_froze_can_still_hand_in_the_town_that_wins),
        cmocka_unit_test(a_machine_that_never_agrees_is_sent_away),
        cmocka_unit_test(a_guest_records_what_it_plays_across_a_drop_and_up_to_a_reload),
        cmocka_unit_test(
            the_steward_plays_from_one_machine_and_unpaced_the_network_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
