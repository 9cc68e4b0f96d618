// Players hear whether their room is kept, and no room waits for another's disk or town.
#define _GNU_SOURCE 1
#include "rooms/network.h"

#include <unistd.h>

static network *open_kept(bool threads)
{
    network *n = network_open(1);
    network_keep(n);
    if (threads) {
        network_lend_threads(n);
    }
    return n;
}

static int64_t ticks_in_ten_seconds(const seat *s)
{
    int64_t before = seat_tick(s);
    network_run(s->network, 10000);
    return seat_tick(s) - before;
}

TEST(every_player_hears_that_keeping_fails_and_that_it_works_again)
{
    for (int threads = 0; threads < 2; threads++) {
        network *n = open_kept(threads);
        seat *host = seat_play(network_host(n));
        assert_int_equal(seat_status(host).keeping, THORP_KEEPING_WORKS);
        n->disk_full = true;
        network_run(n, 11000);
        seat *late = seat_play(network_guest(n));
        assert_int_equal(seat_status(host).keeping, THORP_KEEPING_FAILS);
        assert_int_equal(seat_status(late).keeping, THORP_KEEPING_FAILS);
        assert_int_equal(network_counters(n).unkept_rooms, 1);
        n->disk_full = false;
        network_run(n, 11000);
        assert_int_equal(seat_status(late).keeping, THORP_KEEPING_WORKS);
        assert_int_equal(network_counters(n).unkept_rooms, 0);
        network_close(n);
    }
    network *n = network_open(1);
    assert_int_equal(seat_status(seat_play(network_host(n))).keeping, THORP_KEEPING_NONE);
    network_close(n);
}

TEST(a_last_keep_that_fails_is_heard_by_who_finishes_or_leaves)
{
    for (int variant = 0; variant < 4; variant++) {
        bool leaves = variant / 2;
        network *n = open_kept(variant % 2);
        seat *host = network_host(n);
        host->room.ticks = 200;
        seat_play(host);
        network_run(n, 1000);
        n->disk_full = true;
        if (leaves) {
            thorp_session_leave(host->session);
        }
        network_await(n, host, leaves ? THORP_SESSION_ENDED : THORP_SESSION_FINISHED);
        assert_int_equal(seat_status(host).keeping, THORP_KEEPING_FAILS);
        network_close(n);
    }
}

TEST(an_unkept_town_is_held_until_its_place_is_needed)
{
    network *n = open_kept(false);
    n->def.max_rooms = 2;
    n->def.linger_ms = 1000;
    n->disk_full = true;
    seat *host = seat_play(network_host(n));
    network_run(n, 100);
    seat_stop(host);
    network_run(n, 60000);
    assert_int_equal(network_counters(n).rooms, 1);
    seat *other = network_host(n);
    other->room.code = "other";
    seat_play(other);
    network_run(n, 100);
    assert_int_equal(network_counters(n).rooms, 1);
    network_close(n);
}

TEST(play_goes_on_while_a_write_hangs_which_in_time_counts_as_failed)
{
    network *n = open_kept(true);
    seat *host = seat_play(network_host(n));
    network_run(n, 1000);
    n->next_job_sticks = true;
    for (int i = 0; i < 3; i++) {
        assert_in_range(ticks_in_ten_seconds(host), 595, 605);
    }
    assert_int_equal(network_counters(n).keeps, 1);
    assert_int_equal(seat_status(host).keeping, THORP_KEEPING_WORKS);
    network_run(n, 10000);
    assert_int_equal(seat_status(host).keeping, THORP_KEEPING_FAILS);

    // Stopping waits for that write, and then makes the last.
    int64_t reached = seat_tick(host);
    thorp_rooms_stop(n->rooms);
    assert_int_equal(network_counters(n).keeps, 3);
    network_crash(n);
    seat_stop(host);
    host->def.world = burrow_world(n->rules);
    assert_true(seat_status(seat_play(host)).first_tick >= reached);
    network_close(n);
}

TEST(a_simulated_town_that_takes_for_ever_holds_up_only_its_own_room)
{
    network *n = network_open(1);
    n->def.simulate = 1;
    network_lend_threads(n);
    seat *heavy = seat_play(network_host(n));
    n->next_job_sticks = true;
    network_run(n, 2000);
    seat *light = network_host(n);
    light->room.code = "light";
    seat_play(light);
    network_run(n, 2000);
    int64_t held_at = seat_tick(heavy);
    assert_in_range(ticks_in_ten_seconds(light), 595, 605);
    assert_int_equal(seat_tick(heavy), held_at);
    assert_int_equal(seat_status(heavy).state, THORP_SESSION_PLAYING);
    network_free_stuck_jobs(n);
    assert_in_range(ticks_in_ten_seconds(heavy), 580, 605);
    assert_int_equal(network_counters(n).desyncs, 0);
    network_close(n);
}

// The fork that saves it runs on the real clock.
TEST(a_large_town_is_handed_over_while_its_host_plays_on)
{
    static const char wide[] = "{\"map\": {\"size\": [600, 600]}}";
    network *n = open_kept(false);
    seat *host = network_guest(n);
    thorp_world_def def = {sizeof def, n->rules, .scenario = wide, .scenario_size = strlen(wide)};
    assert_int_equal(thorp_world_create(&def, &host->def.world, NULL), THORP_OK);
    host->def.never_stalls = 1;
    seat_play(host);
    network_run(n, 1000);
    seat_corrupt(host, "{\"do\": \"spawn\", \"at\": [5, 5]}");
    // Only a new save can tell the guest of that.
    seat *guest = seat_play(network_guest(n));
    for (int i = 0; i < 6000 && guest->replacements < 2; i++) {
        assert_int_equal(usleep(2000), 0);
        network_run(n, NETWORK_STEP);
    }
    assert_int_equal(guest->replacements, 2);
    assert_int_equal(host->replacements, 0);
    network_agree(n);
    network_close(n);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_player_hears_that_keeping_fails_and_that_it_works_again),
        cmocka_unit_test(a_last_keep_that_fails_is_heard_by_who_finishes_or_leaves),
        cmocka_unit_test(an_unkept_town_is_held_until_its_place_is_needed),
        cmocka_unit_test(play_goes_on_while_a_write_hangs_which_in_time_counts_as_failed),
        cmocka_unit_test(a_simulated_town_that_takes_for_ever_holds_up_only_its_own_room),
        cmocka_unit_test(a_large_town_is_handed_over_while_its_host_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
