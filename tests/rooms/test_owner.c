// The town is its owner's: after a crash, against its guests, and in who may be there.
#include "rooms/network.h"
#include "session/wire.h"

static network *open_kept(bool simulate)
{
    network *n = network_open(1);
    n->def.simulate = simulate;
    n->def.keep_ms = 1000000;
    network_keep(n);
    return n;
}

static seat *redialling(seat *s)
{
    s->redials = true;
    return seat_play(s);
}

static burrow_notes notes_of(const seat *s)
{
    return burrow_read_notes(thorp_session_world(s->session));
}

static void give_notes(seat *s, uint8_t giver, uint32_t first, uint32_t last)
{
    for (uint32_t i = first; i <= last; i++, network_run(s->network, 1000)) {
        assert_int_equal(burrow_note(s->session, giver, i), THORP_OK);
    }
}

static void forge(seat *s)
{
    thorp_world *world = (thorp_world *)thorp_session_world(s->session);
    assert_int_equal(thorp_world_set_chunk(world, "forged", "x", 1, NULL), THORP_OK);
}

static bool is_forged(const seat *s)
{
    size_t size;
    return thorp_world_chunk(thorp_session_world(s->session), "forged", &size) != NULL;
}

static seat *host_again(seat *host)
{
    seat_stop(host);
    host->def.world = burrow_world(host->network->rules);
    return seat_play(host);
}

// At any moment of a command's way, from given over accepted and logged to run.
static void crash_after_command(bool simulate, int64_t milliseconds)
{
    network *n = open_kept(simulate);
    seat *host = network_host(n);
    host->room.ticks = 1500;
    redialling(host);
    seat *guest = redialling(network_guest(n));
    give_notes(guest, 1, 1, 5);
    give_notes(host, 0, 1, 2);
    assert_int_equal(burrow_note(host->session, 0, 3), THORP_OK);
    network_run(n, milliseconds);
    int64_t reached = seat_status(host).room_tick;
    network_crash(n);
    network_run(n, 1000);
    assert_int_equal(seat_status(host).first_tick, reached);
    network_await(n, host, THORP_SESSION_FINISHED);
    network_await(n, guest, THORP_SESSION_FINISHED);
    assert_int_equal(host->replacements, 0);
    assert_int_equal(guest->setback, 0);
    assert_int_equal(seat_tick(host), 1500);
    assert_int_equal(seat_digest(guest), seat_digest(host));
    burrow_notes notes = notes_of(host);
    assert_true(notes.last[0] == 3 && notes.last[1] == 5 && notes.out_of_order == 0);
    network_close(n);
}

TEST(after_a_crash_the_room_goes_on_from_the_owners_town_with_each_of_its_commands_once)
{
    for (int64_t milliseconds = 0; milliseconds <= 300; milliseconds += 30) {
        crash_after_command(false, milliseconds);
    }
    crash_after_command(true, 60);
}

TEST(what_was_built_during_a_pause_outlasts_a_crash_and_the_pause_too)
{
    network *n = open_kept(false);
    seat *host = network_host(n);
    host->room.players = 2;
    host->redials = true;
    network_await(n, seat_start(host), THORP_SESSION_WAITING);
    assert_int_equal(thorp_session_set_speed(host->session, 3, true, NULL), THORP_OK);
    give_notes(host, 0, 1, 3);
    network_crash(n);
    network_run(n, 3000);
    assert_int_equal(notes_of(redialling(network_guest(n))).last[0], 3);
    assert_true(seat_status(host).paused && seat_status(host).speed == 3 && seat_tick(host) == 0);
    network_close(n);
}

TEST(a_second_crash_while_the_town_is_on_its_way_loses_nothing)
{
    network *n = open_kept(false);
    seat *host = network_host(n);
    host->room.ticks = 5000;
    give_notes(redialling(host), 0, 1, 5);
    network_crash(n);
    host->latency = 200;
    network_await(n, host, THORP_SESSION_PLAYING);
    assert_int_equal(network_counters(n).towns_received, 0);
    network_crash(n);
    network_run(n, 2000);
    assert_int_equal(host->replacements, 0);
    assert_int_equal(seat_status(host).last_tick, 5000);
    network_crash(n);
    assert_int_equal(notes_of(host_again(host)).last[0], 5);
    network_close(n);
}

TEST(an_owner_who_was_away_takes_the_later_kept_town)
{
    network *n = open_kept(false);
    seat *host = seat_play(network_host(n));
    seat *guest = seat_play(network_guest(n));
    seat_cut(host);
    give_notes(guest, 1, 1, 5);
    thorp_rooms_stop(n->rooms);
    network_crash(n);
    seat_connect(host);
    network_run(n, 3000);
    assert_int_equal(notes_of(host).last[1], 5);
    assert_int_equal(host->setback, 0);
    network_close(n);
}

TEST(an_owners_session_never_replaces_another_town_that_is_kept)
{
    network *n = open_kept(false);
    seat *first = seat_play(network_host(n));
    network_run(n, 20000);
    network_crash(n);
    n->kept_code[0] = '\0';
    seat *second = network_host(n);
    memcpy(second->room.token, first->room.token, THORP_TOKEN_SIZE);
    thorp_world_destroy(second->def.world);
    static const char scenario[] = "{\"map\": {\"size\": [16, 16]}}";
    second->world_def.scenario = scenario;
    second->world_def.scenario_size = strlen(scenario);
    second->world_def.identity = 77;
    assert_int_equal(thorp_world_create(&second->world_def, &second->def.world, NULL), THORP_OK);
    seat_play(second);
    network_run(n, 100);
    network_crash(n);
    int64_t reached = seat_tick(first);
    seat_connect(first);
    network_run(n, 1000);
    assert_int_equal(thorp_world_identity(thorp_session_world(first->session)), 77);
    assert_int_equal(first->setback, reached);
    network_close(n);
}

TEST(a_guest_hears_how_far_it_is_put_back_while_it_still_has_its_town)
{
    for (int owner_survives = 0; owner_survives < 2; owner_survives++) {
        network *n = open_kept(false);
        seat *host = seat_play(network_host(n));
        seat *guest = redialling(network_guest(n));
        network_run(n, 2000);
        seat_cut(host);
        network_run(n, 10000);
        network_crash(n);
        int64_t lost = seat_tick(guest) - (owner_survives ? seat_status(host).room_tick : 0);
        if (owner_survives) {
            seat_connect(host);
        } else {
            host_again(host);
        }
        network_await(n, guest, THORP_SESSION_PLAYING);
        assert_in_range(guest->setback, lost - 30, lost);
        assert_int_equal(seat_status(guest).setback, 0);
        network_close(n);
    }
}

typedef enum absence {
    DROPS,
    FREEZES,
    QUITS,
    QUITS_AND_ROOM_CLOSES,
    ABSENCES,
} absence;

static void go_away(seat *host, absence how)
{
    if (how == DROPS) {
        seat_cut(host);
    } else if (how == FREEZES) {
        host->frozen_until = host->network->now + 14000;
    } else {
        seat_stop(host);
    }
}

static void forge_in_absence(absence how)
{
    network *n = open_kept(false);
    seat *host = seat_play(network_host(n));
    seat *guests[] = {seat_play(network_guest(n)), seat_play(network_guest(n))};
    network_run(n, 25000);
    go_away(host, how);
    forge(guests[0]);
    forge(guests[1]);
    give_notes(guests[0], 1, 1, how == FREEZES ? 13 : 100);
    assert_true(network_counters(n).towns_received > 1);
    if (how == QUITS_AND_ROOM_CLOSES) {
        thorp_session_leave(guests[0]->session);
        network_run(n, 1000);
        thorp_session_leave(guests[1]->session);
        network_run(n, 70000);
        assert_int_equal(network_counters(n).rooms, 0);
    }
    if (how == DROPS) {
        seat_connect(host);
    } else if (how != FREEZES) {
        host_again(host);
    }
    network_run(n, 15000);
    network_agree(n);
    assert_false(is_forged(host));
    assert_int_equal(seat_status(host).desyncs, 0);
    assert_int_equal(notes_of(host).last[1], how == FREEZES ? 13 : 100);
    network_close(n);
}

TEST(guests_cannot_change_the_town_while_its_owner_is_away)
{
    for (absence how = 0; how < ABSENCES; how++) {
        forge_in_absence(how);
    }
}

TEST(guests_that_finish_a_run_without_the_owner_do_not_decide_its_town)
{
    network *n = open_kept(false);
    seat *host = network_host(n);
    host->room.ticks = 600;
    seat_play(host);
    seat *guest = seat_play(network_guest(n));
    seat_cut(host);
    forge(guest);
    network_await(n, guest, THORP_SESSION_FINISHED);
    seat_connect(host);
    network_await(n, host, THORP_SESSION_FINISHED);
    assert_false(is_forged(host));
    assert_false(is_forged(host_again(host)));
    assert_true(seat_status(host).first_tick == 600);
    network_close(n);
}

TEST(guests_cannot_make_the_log_too_long_for_the_owner_to_return)
{
    network *n = open_kept(false);
    n->def.max_queued_bytes = 2000;
    seat *host = seat_play(network_host(n));
    seat *guest = seat_play(network_guest(n));
    seat_play(network_guest(n));
    seat_stop(host);
    network_run(n, 600000);
    int64_t reached = seat_tick(guest);
    host->bytes_per_step = 50;
    host_again(host);
    network_run(n, 10000);
    assert_true(seat_tick(host) > reached);
    assert_int_equal(burrow_note(guest->session, 1, 1), THORP_OK);
    network_agree(n);
    assert_int_equal(notes_of(host).last[1], 1);
    network_close(n);
}

static void insist_shut_out(seat *s)
{
    seat_stop(s);
    seat_start(s);
    network_run(s->network, 200);
    assert_int_equal(seat_status(s).reason, THORP_REASON_REMOVED);
    assert_int_equal(seat_status(s).state, THORP_SESSION_ENDED);
}

TEST(a_removed_guest_stays_out_whatever_the_room_forgets)
{
    network *n = open_kept(false);
    seat *host = redialling(network_host(n));
    seat *present = seat_play(network_guest(n));
    seat *away = seat_play(network_guest(n));
    seat *friend = redialling(network_guest(n));
    seat_cut(away);
    assert_int_equal(thorp_session_remove_player(host->session, 2, NULL), THORP_OK);
    assert_int_equal(thorp_session_remove_player(host->session, 3, NULL), THORP_OK);
    network_run(n, 200);
    assert_contains(seat_status(present).message, "removed you");
    thorp_player listed;
    assert_true(thorp_session_player(host->session, 1, &listed, sizeof listed));
    assert_int_equal(listed.number, 4);
    insist_shut_out(present);
    insist_shut_out(away);

    network_crash(n);
    insist_shut_out(present);
    network_await(n, host, THORP_SESSION_PLAYING);
    for (int i = 0; i < 70; i++) {
        seat_stop(seat_play(network_guest(n)));
    }
    insist_shut_out(away);
    assert_int_equal(burrow_note(friend->session, 1, 1), THORP_OK);
    network_agree(n);
    assert_int_equal(host->last_command.player, 4);
    network_close(n);
}

TEST(only_the_owner_removes_and_only_guests)
{
    network *n = network_open(1);
    seat *host = seat_play(network_host(n));
    seat *rogue = seat_play(network_guest(n));
    seat *other = seat_play(network_guest(n));
    assert_int_equal(thorp_session_remove_player(rogue->session, 3, NULL), THORP_ERROR_REFUSED);
    assert_int_equal(thorp_session_remove_player(host->session, 1, NULL), THORP_ERROR_NOT_FOUND);
    assert_int_equal(thorp_session_remove_player(host->session, 9, NULL), THORP_ERROR_NOT_FOUND);
    while (rogue->up.first) {
        network_run(n, NETWORK_STEP);
    }
    thorp_connection_receive(rogue->connection, (uint8_t[]){2, PLAYER_REMOVE, 3}, 3, n->now);
    network_run(n, 200);
    assert_int_equal(seat_status(rogue).reason, THORP_REASON_OUT_OF_TURN);
    assert_int_equal(seat_status(other).state, THORP_SESSION_PLAYING);
    seat_cut(host);
    assert_int_equal(thorp_session_remove_player(host->session, 3, NULL), THORP_ERROR_REFUSED);
    network_close(n);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_a_crash_the_room_goes_on_from_the_owners_town_with_each_of_its_commands_once),
        cmocka_unit_test(what_was_built_during_a_pause_outlasts_a_crash_and_the_pause_too),
        cmocka_unit_test(a_second_crash_while_the_town_is_on_its_way_loses_nothing),
        cmocka_unit_test(an_owner_who_was_away_takes_the_later_kept_town),
        cmocka_unit_test(an_owners_session_never_replaces_another_town_that_is_kept),
        cmocka_unit_test(a_guest_hears_how_far_it_is_put_back_while_it_still_has_its_town),
        cmocka_unit_test(guests_cannot_change_the_town_while_its_owner_is_away),
        cmocka_unit_test(guests_that_finish_a_run_without_the_owner_do_not_decide_its_town),
        cmocka_unit_test(guests_cannot_make_the_log_too_long_for_the_owner_to_return),
        cmocka_unit_test(a_removed_guest_stays_out_whatever_the_room_forgets),
        cmocka_unit_test(only_the_owner_removes_and_only_guests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
