// Getting in, being turned away, coming back, and rooms that are kept.
#include "rooms/network.h"

enum {
    BALLAST = 3 << 20
};

static thorp_session_status turned_away(seat *s, int32_t reason)
{
    seat_start(s);
    network_run(s->network, 200);
    assert_int_equal(seat_status(s).reason, reason);
    assert_false(thorp_session_player(s->session, 0, NULL, 0));
    return seat_status(s);
}

static bool holds(const thorp_bytes *bytes, const void *part, size_t size)
{
    for (size_t i = 0; i + size <= bytes->size; i++) {
        if (memcmp(bytes->data + i, part, size) == 0) {
            return true;
        }
    }
    return false;
}

// A chunk that does not compress makes the town far larger than a message.
static seat *heavy_host(network *n)
{
    static uint8_t ballast[BALLAST];
    for (size_t i = 0; i < sizeof ballast; i++) {
        ballast[i] = (uint8_t)network_random(n, 256);
    }
    seat *host = network_host(n);
    assert_int_equal(thorp_world_set_chunk(host->def.world, "ballast", ballast, BALLAST, NULL), 0);
    return host;
}

// Both are texts of a mod called "extra", or NULL. An empty `reason` means that the guest gets in.
static void compare_mods(const char *rooms, const char *yours, const char *reason)
{
    network *n = network_open(1);
    thorp_rules *host_rules = burrow_rules("extra", rooms);
    thorp_rules *guest_rules = burrow_rules("extra", yours);
    seat *host = network_guest(n);
    host->def.world = burrow_world(host_rules);
    seat_play(host);
    seat *guest = network_guest(n);
    guest->world_def.rules = guest_rules;
    if (*reason) {
        assert_contains(turned_away(guest, THORP_REASON_CONTENT).message, reason);
        seat_stop(guest);
        guest->room.take_content = 1;
    }
    seat_play(guest);
    network_agree(n);
    assert_int_equal(thorp_world_rules(thorp_session_world(guest->session)) == guest_rules,
                     !*reason);
    network_close(n);
    thorp_rules_destroy(host_rules);
    thorp_rules_destroy(guest_rules);
}

#define JAM "\"items\": [{\"name\": \"jam\", \"effects\": {\"HUNGER\": 5}}]"
#define CHEESE(to) "{\"items\": [{\"name\": \"cheese\", \"effects\": {\"HUNGER\": " #to "}}]}"

TEST(a_player_with_other_content_is_told_the_mod_and_may_take_the_rooms)
{
    compare_mods(NULL, "{" JAM "}", ": the room does not have the mod \"extra\".");
    compare_mods("{\"name\": \"jams\"," JAM "}", NULL, ": you lack the mod \"jams\".");
    compare_mods(CHEESE(5), CHEESE(6), ": the mod \"extra\" has other rules or plugins.");
    compare_mods("{\"name\": \"jams\", \"version\": \"1.1\"," JAM "}",
                 "{\"name\": \"jams\", \"version\": \"1.2\"," JAM "}",
                 ": the mod \"jams\" is version 1.1 in the room and 1.2 for you.");
}

static thorp_rules *many_mods(int odd_one)
{
    thorp_rules *rules;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    for (int i = 0; i < 100; i++) {
        char name[16];
        char text[80];
        (void)snprintf(name, sizeof name, "mod-%d", i);
        (void)snprintf(text, sizeof text, "{\"items\": [{\"name\": \"item_%d\"}]}",
                       i == odd_one ? 1000 : i);
        assert_int_equal(thorp_rules_begin_mod(rules, name, NULL), THORP_OK);
        assert_int_equal(thorp_rules_add_file(rules, "a.json", text, strlen(text), NULL), THORP_OK);
    }
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    return rules;
}

TEST(the_mod_that_differs_is_found_far_down_a_long_list)
{
    static const char scenario[] = "{\"map\": {\"size\": [16, 16]}}";
    network *n = network_open(1);
    thorp_rules *rules[] = {many_mods(-1), many_mods(90)};
    seat *host = network_guest(n);
    host->world_def.rules = rules[0];
    host->world_def.scenario = scenario;
    host->world_def.scenario_size = strlen(scenario);
    assert_int_equal(thorp_world_create(&host->world_def, &host->def.world, NULL), THORP_OK);
    seat_play(host);
    seat *guest = network_guest(n);
    guest->world_def.rules = rules[1];
    assert_contains(turned_away(guest, THORP_REASON_CONTENT).message,
                    ": the mod \"mod-90\" has other rules or plugins.");
    network_close(n);
    thorp_rules_destroy(rules[0]);
    thorp_rules_destroy(rules[1]);
}

TEST(layout_translations_and_mods_of_art_alone_keep_nobody_out)
{
    compare_mods(
        "{" JAM "}",
        "\xEF\xBB\xBF{ // jam\r\n\"items\":[{\"effects\":{\"HUNGER\":5.0},\r\n\"name\":\"jam\"},]}",
        "");
    compare_mods("{" JAM "}",
                 "{" JAM ", \"translations\": {\"de\": {\"items\": {\"jam\": \"Mus\"}}}}", "");
    compare_mods(NULL, "{\"name\": \"pictures\", \"version\": \"2\"}", "");
}

TEST(a_password_is_asked_for_guarded_against_guessing_and_never_written)
{
    network *n = network_open(1);
    network_keep(n);
    seat *host = network_host(n);
    host->room.password = "open sesame";
    memset(host->room.token, 'T', sizeof host->room.token);
    seat_play(host);
    seat *guest = network_guest(n);
    assert_contains(turned_away(guest, THORP_REASON_PASSWORD).message, "needs a password");
    guest->room.password = "open barley";
    int guesses = 0;
    do {
        seat_stop(guest);
    } while (strstr(turned_away(guest, THORP_REASON_PASSWORD).message, "is wrong") &&
             ++guesses < 20);
    assert_in_range(guesses, 5, 12);
    seat_stop(guest);
    guest->room.password = "open sesame";
    assert_contains(turned_away(guest, THORP_REASON_PASSWORD).message, "Too many");
    seat_stop(guest);
    network_run(n, 6000);
    seat_play(guest);
    assert_false(holds(&n->kept, "sesame", 6) || holds(&n->kept, "TTTTTTTT", 8));
    assert_false(strstr(n->log, "sesame") || strstr(n->log, "burrow-of"));

    // It outlasts a reopening that names none.
    network_crash(n);
    seat_stop(host);
    host->def.world = burrow_world(n->rules);
    host->room.password = NULL;
    seat_play(host);
    turned_away(network_guest(n), THORP_REASON_PASSWORD);
    network_close(n);
}

TEST(a_password_that_is_set_during_play_keeps_out_all_who_are_away)
{
    network *n = network_open(1);
    seat *host = seat_play(network_host(n));
    seat *away = seat_play(network_guest(n));
    seat *present = seat_play(network_guest(n));
    seat_stop(away);
    seat_stop(host);
    host->def.world = burrow_world(n->rules);
    host->room.password = "open sesame";
    seat_play(host);
    turned_away(away, THORP_REASON_PASSWORD);
    seat_stop(present);
    assert_int_equal(seat_status(seat_play(present)).player, 3);
    network_agree(n);
    network_close(n);
}

TEST(names_become_one_printable_line)
{
    static const char *const names[][2] = {
        {"Zo\xC3\xAB \xF0\x9F\x90\xAD", "Zo\xC3\xAB \xF0\x9F\x90\xAD"},
        {"a\nb\x1B[2J\xC2\x9B\xE2\x80\xA8%s\"", "a?b?[2J??%s\""},
        {"\xFF\xC0\x80\xED\xA0\x80\xE2\x82", "????"},
        {"0123456789012345678901234567890123456789012345\xC3\xAB",
         "0123456789012345678901234567890123456789012345"},
        {NULL, "Player 5"},
    };
    network *n = network_open(1);
    for (int32_t i = 0; i < 5; i++) {
        seat *s = i ? network_guest(n) : network_host(n);
        s->room.name = names[i][0];
        thorp_player player;
        assert_true(thorp_session_player(seat_play(s)->session, i, &player, sizeof player));
        assert_string_equal(player.name, names[i][1]);
    }
    assert_contains(n->log, "player 2 \"a?b?[2J??%s\\\"\" is in\n");
    network_close(n);
}

TEST(a_code_cannot_name_a_path)
{
    const char *const bad[] = {NULL,   "",    ".",   "..",   "a/b",
                               "a\\b", "-rf", "a b", "a%2f", "\xC3\xAB"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(thorp_room_code_check(bad[i], NULL), THORP_ERROR_ARGUMENT);
    }
    char code[THORP_ROOM_CODE_SIZE + 1] = {0};
    memset(code, 'a', THORP_ROOM_CODE_SIZE);
    assert_int_equal(thorp_room_code_check(code, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_room_code_check(code + 1, NULL), THORP_OK);
    thorp_room_code_make((const uint8_t[THORP_ROOM_CODE_RANDOM]){1, 31, 255}, code);
    assert_string_equal(code, "1zz00000000000000000");
}

TEST(a_large_town_reaches_a_late_joiner_and_nobody_else_reloads_or_waits)
{
    network *n = network_open(1);
    seat *host = seat_play(heavy_host(n));
    seat *guest = seat_play(network_guest(n));
    network_run(n, 40000);
    seat *late = network_guest(n);
    late->bytes_per_step = 1000;
    int64_t began = n->now;
    int64_t from = seat_tick(guest);
    seat_start(late);
    network_run(n, 3000);
    assert_int_equal(seat_status(late).state, THORP_SESSION_LOADING);
    assert_in_range(seat_status(late).town_bytes_moved, 1, seat_status(late).town_bytes - 1);
    network_await(n, late, THORP_SESSION_PLAYING);
    assert_true(seat_tick(guest) - from >= (n->now - began) * 58 / 1000);
    network_agree(n);
    assert_int_equal(host->replacements + guest->replacements + late->replacements, 2);
    network_close(n);
}

TEST(a_joiner_gets_in_although_the_donor_dies_or_hardly_sends)
{
    for (int dies = 0; dies < 2; dies++) {
        network *n = network_open(1);
        seat *host = seat_play(heavy_host(n));
        seat_play(network_guest(n));
        network_run(n, 20000);
        host->bytes_per_step = 10;
        seat *late = seat_start(network_guest(n));
        network_run(n, 1000);
        assert_true(seat_status(host).town_bytes > BALLAST);
        if (dies) {
            seat_stop(host);
        }
        network_run(n, 15000);
        assert_int_equal(seat_status(late).state, THORP_SESSION_PLAYING);
        host->bytes_per_step = BALLAST;
        network_run(n, 5000);
        network_agree(n);
        network_close(n);
    }
}

TEST(traffic_stays_small_for_a_large_kept_town)
{
    network *n = network_open(1);
    network_keep(n);
    n->def.keep_ms = 120000;
    seat *host = seat_play(heavy_host(n));
    seat_play(network_guest(n));
    thorp_session_status before = seat_status(host);
    int64_t began = n->now;
    while (network_counters(n).towns_received < 2) {
        network_run(n, 1000);
    }
    thorp_session_status after = seat_status(host);
    int64_t bytes =
        after.bytes_sent + after.bytes_received - before.bytes_sent - before.bytes_received;
    assert_in_range(bytes, BALLAST, (n->now - began) * 2500 / 1000);
    network_close(n);
}

TEST(a_token_is_one_player_across_drops_and_restarts)
{
    network *n = network_open(1);
    seat *host = seat_play(network_host(n));
    seat *guest = seat_play(network_guest(n));
    seat_play(network_guest(n));
    assert_int_equal(burrow_note(guest->session, 1, 1), THORP_OK);
    seat_cut(guest);
    assert_int_equal(burrow_note(guest->session, 1, 2), THORP_OK);
    network_run(n, 20000);
    seat_connect(guest);
    network_run(n, 3000);
    assert_int_equal(guest->replacements, 1);
    assert_int_equal(host->commands_heard, 2);

    seat *twin = network_guest(n);
    memcpy(twin->room.token, guest->room.token, THORP_TOKEN_SIZE);
    assert_int_equal(seat_status(seat_play(twin)).player, 2);
    assert_int_equal(seat_status(guest).reason, THORP_REASON_REPLACED);
    assert_int_equal(burrow_note(twin->session, 1, 3), THORP_OK);
    network_agree(n);
    assert_int_equal(burrow_read_notes(thorp_session_world(host->session)).last[1], 3);
    network_close(n);
}

TEST(the_town_goes_on_without_its_host_whose_place_is_held)
{
    network *n = network_open(1);
    n->def.max_players = 2;
    seat *host = seat_play(network_host(n));
    seat *guest = seat_play(network_guest(n));
    thorp_session_leave(host->session);
    network_run(n, 20000);
    seat_stop(host);
    assert_true(seat_tick(guest) > 1150);
    turned_away(network_guest(n), THORP_REASON_FULL);
    turned_away(network_host(n), THORP_REASON_NOT_OWNER);
    host->def.world = burrow_world(n->rules);
    assert_int_equal(seat_status(seat_play(host)).player, 1);
    network_agree(n);
    network_close(n);
}

TEST(a_room_outlives_more_visitors_than_it_remembers)
{
    network *n = network_open(1);
    seat *host = seat_play(network_host(n));
    for (int i = 0; i < 70; i++) {
        seat *visitor = seat_play(network_guest(n));
        if (i != 40) {
            seat_stop(visitor);
        }
    }
    assert_int_equal(burrow_note(n->seats[41].session, 1, 1), THORP_OK);
    network_agree(n);
    assert_int_equal(host->last_command.player, 42);
    network_close(n);
}

static void crash_and_reopen(bool simulate)
{
    network *n = network_open(1);
    n->def.simulate = simulate;
    network_keep(n);
    seat *host = seat_play(network_host(n));
    seat *guest = seat_play(network_guest(n));
    for (uint32_t i = 1; i <= 45; i++, network_run(n, 1000)) {
        assert_int_equal(burrow_note(guest->session, 1, i), THORP_OK);
    }
    network_run(n, 10000);
    int64_t reached = seat_tick(host);
    network_crash(n);
    guest->redials = true;
    network_run(n, 5000);
    assert_null(strstr(n->log, "reopened"));
    turned_away(network_host(n), THORP_REASON_NOT_OWNER);

    seat_stop(host);
    host->def.world = burrow_world(n->rules);
    seat_play(host);
    assert_in_range(seat_status(host).first_tick, reached - 610, reached);
    network_await(n, guest, THORP_SESSION_PLAYING);
    network_agree(n);
    assert_int_equal(seat_status(guest).player, 2);
    burrow_notes notes = burrow_read_notes(thorp_session_world(host->session));
    assert_true(notes.last[1] == 45 && notes.out_of_order == 0);
    network_close(n);
}

TEST(after_a_crash_only_the_owner_reopens_a_town_from_its_last_keep)
{
    crash_and_reopen(false);
    crash_and_reopen(true);
}

TEST(players_ride_out_a_restart_of_the_server_with_or_without_keeps)
{
    for (int keeps = 0; keeps < 2; keeps++) {
        network *n = network_open(1);
        if (keeps) {
            network_keep(n);
        }
        seat *host = network_host(n);
        seat *guest = network_guest(n);
        host->redials = guest->redials = true;
        host->room.ticks = 3000;
        seat_play(host);
        seat_play(guest);
        assert_int_equal(burrow_note(guest->session, 1, 1), THORP_OK);
        network_run(n, 5000);
        thorp_rooms_stop(n->rooms);
        network_run(n, 100);
        assert_int_equal(seat_status(guest).reason, THORP_REASON_STOPPING);
        network_crash(n);
        network_await(n, host, THORP_SESSION_FINISHED);
        network_await(n, guest, THORP_SESSION_FINISHED);
        assert_int_equal(seat_tick(guest), 3000);
        assert_int_equal(seat_digest(guest), seat_digest(host));
        assert_int_equal(burrow_read_notes(thorp_session_world(host->session)).last[1], 1);
        network_close(n);
    }
}

// The room lingers for a guest that was killed, which only that guest may notice.
TEST(a_finished_rooms_code_can_be_used_again_at_once)
{
    for (int keeps = 0; keeps < 2; keeps++) {
        network *n = network_open(1);
        if (keeps) {
            network_keep(n);
        }
        seat *host = network_host(n);
        host->room.ticks = 300;
        seat_play(host);
        seat *killed = seat_play(network_guest(n));
        seat_stop(seat_play(network_guest(n)));
        seat_stop(killed);
        network_await(n, host, THORP_SESSION_FINISHED);
        network_await(n, seat_start(killed), THORP_SESSION_FINISHED);
        assert_int_equal(seat_digest(killed), seat_digest(host));
        seat_stop(host);
        assert_int_equal(network_counters(n).rooms, 1);

        seat *early = network_guest(n);
        turned_away(early, THORP_REASON_NO_ROOM);
        turned_away(network_host(n), THORP_REASON_NOT_OWNER);
        early->redials = true;
        host->def.world = burrow_world(n->rules);
        host->room.players = 2;
        network_await(n, seat_start(host), THORP_SESSION_FINISHED);
        network_await(n, early, THORP_SESSION_FINISHED);
        assert_int_equal(seat_tick(early), keeps ? 600 : 300);
        assert_int_equal(seat_digest(early), seat_digest(host));
        network_close(n);
    }
}

TEST(the_last_to_leave_hands_in_the_town)
{
    network *n = network_open(1);
    network_keep(n);
    seat *host = seat_play(network_host(n));
    network_run(n, 15000);
    thorp_session_leave(host->session);
    network_await(n, host, THORP_SESSION_ENDED);
    assert_int_equal(seat_status(host).reason, THORP_REASON_LEFT);
    assert_int_equal(network_counters(n).towns_received, 2);
    assert_int_equal(network_counters(n).rooms + network_counters(n).held_bytes, 0);
    uint64_t digest = seat_digest(host);
    seat_stop(host);
    host->def.world = burrow_world(n->rules);
    host->room.players = 2;
    network_await(n, seat_start(host), THORP_SESSION_WAITING);
    assert_int_equal(seat_digest(host), digest);
    network_close(n);
}

TEST(a_failed_keep_is_tried_again_and_a_damaged_one_is_left_alone)
{
    network *n = network_open(1);
    network_keep(n);
    n->disk_full = true;
    seat *host = seat_play(network_host(n));
    network_run(n, 25000);
    assert_contains(n->log, "cannot be kept: The disk is full.");
    assert_int_equal(network_counters(n).failed_keeps, 3);
    thorp_session_leave(host->session);
    network_run(n, 120000);
    n->disk_full = false;
    network_run(n, 10000);
    assert_contains(n->log, "is kept again");
    assert_int_equal(network_counters(n).rooms, 0);

    network_crash(n);
    seat_stop(host);
    n->kept.data[n->kept.size / 2] ^= 1;
    host->def.world = burrow_world(n->rules);
    turned_away(host, THORP_REASON_TOWN);
    assert_contains(n->log, "its checksum does not match");
    assert_int_equal(network_counters(n).keeps, 0);
    network_close(n);
}

static thorp_result refuse_rules(void *context, const void *save, size_t size, thorp_rules **out,
                                 thorp_error *error)
{
    (void)context, (void)save, (void)size, (void)out;
    *error = (thorp_error){THORP_ERROR_CONTENT, "No plugins here."};
    return error->code;
}

TEST(a_server_that_cannot_run_the_town_says_why_and_keeps_nothing)
{
    network *n = network_open(1);
    n->def.simulate = 1;
    n->def.rules_maker.make = refuse_rules;
    network_keep(n);
    seat *host = seat_start(network_host(n));
    network_await(n, host, THORP_SESSION_ENDED);
    assert_contains(seat_status(host).message, "The server cannot run the town.");
    assert_contains(seat_status(host).message, "No plugins here.");
    assert_int_equal(n->kept.size, 0);
    network_close(n);
}

TEST(limits_on_rooms_connections_and_towns_are_named)
{
    network *n = network_open(1);
    n->def.max_rooms = 1;
    n->def.max_connections = 2;
    n->def.max_town_bytes = 100000;
    seat *heavy = seat_start(heavy_host(n));
    network_await(n, heavy, THORP_SESSION_ENDED);
    assert_contains(seat_status(heavy).message, "this server takes 100000");
    seat *host = seat_play(network_host(n));
    seat *other = network_host(n);
    other->room.code = "other";
    assert_contains(turned_away(other, THORP_REASON_FULL).message, "as many rooms");
    seat *guest = seat_play(network_guest(n));
    assert_contains(turned_away(network_guest(n), THORP_REASON_FULL).message,
                    "as many connections");

    // A town that outgrows the limit goes on, and can still be joined.
    size_t size;
    const void *ballast = thorp_world_chunk(heavy->def.world, "ballast", &size);
    assert_int_equal(thorp_session_set_chunk(host->session, "b", ballast, 150000, NULL), THORP_OK);
    seat_stop(guest);
    network_run(n, 40000);
    assert_contains(n->log, "cannot hand in its town");
    seat_play(guest);
    network_agree(n);
    network_close(n);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_with_other_content_is_told_the_mod_and_may_take_the_rooms),
        cmocka_unit_test(the_mod_that_differs_is_found_far_down_a_long_list),
        cmocka_unit_test(layout_translations_and_mods_of_art_alone_keep_nobody_out),
        cmocka_unit_test(a_password_is_asked_for_guarded_against_guessing_and_never_written),
        cmocka_unit_test(a_password_that_is_set_during_play_keeps_out_all_who_are_away),
        cmocka_unit_test(names_become_one_printable_line),
        cmocka_unit_test(a_code_cannot_name_a_path),
        cmocka_unit_test(a_large_town_reaches_a_late_joiner_and_nobody_else_reloads_or_waits),
        cmocka_unit_test(a_joiner_gets_in_although_the_donor_dies_or_hardly_sends),
        cmocka_unit_test(traffic_stays_small_for_a_large_kept_town),
        cmocka_unit_test(a_token_is_one_player_across_drops_and_restarts),
        cmocka_unit_test(the_town_goes_on_without_its_host_whose_place_is_held),
        cmocka_unit_test(a_room_outlives_more_visitors_than_it_remembers),
        cmocka_unit_test(after_a_crash_only_the_owner_reopens_a_town_from_its_last_keep),
        cmocka_unit_test(players_ride_out_a_restart_of_the_server_with_or_without_keeps),
        cmocka_unit_test(a_finished_rooms_code_can_be_used_again_at_once),
        cmocka_unit_test(the_last_to_leave_hands_in_the_town),
        cmocka_unit_test(a_failed_keep_is_tried_again_and_a_damaged_one_is_left_alone),
        cmocka_unit_test(a_server_that_cannot_run_the_town_says_why_and_keeps_nothing),
        cmocka_unit_test(limits_on_rooms_connections_and_towns_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
