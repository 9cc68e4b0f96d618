// The game as a host and as a guest, with a second player that has no window. All on loopback.
#include "game/seat.h"

#include "play/founding.h"
#include "screens/screens.h"
#include "support/folders.h"

#include <thorp/files.h>
#include <thorp/layers.h>

static play *other;
static thorp_server *server;

static void run_both(void)
{
    if (other) {
        assert_int_equal(play_advance(other, 0, 0.005, NULL), THORP_OK);
    }
    frames(1);
    SDL_Delay(10);
}

#define run_until(condition)                                                                       \
    for (Uint64 end = SDL_GetTicks64() + 60000; !(condition); run_both()) {                        \
        assert_true(SDL_GetTicks64() < end);                                                       \
    }

static play_answer answer_to(play *p, const char *command)
{
    play_answer answer;
    int32_t number = play_send(p, command);
    run_until(play_next_answer(p, &answer));
    assert_int_equal(answer.number, number);
    return answer;
}

static void the_game_serves_its_own_machine_and_goes_on_after_the_room(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    press(SDL_SCANCODE_SPACE);
    press(SDL_SCANCODE_ESCAPE);
    click("menu/host");
    look("host");
    click("host/accept");
    assert_non_null(strstr(desk_read(folder_path("game.log")), "serving on ws://127.0.0.1:"));
    run_until(play_room_facts(game.play).session.paused);

    room_plan plan = {.player = "%s Ben\n", .place = play_room_facts(game.play).invitation};
    other = play_join(content_rules(&game.content, NULL), &plan, NULL);
    run_until(play_world(other) && shows("2 players"));
    assert_shows("%s Ben");
    look("players");
    assert_false(play_may_set_steward(other));
    assert_true(answer_to(other, "{\"do\":\"spawn\",\"kind\":\"wolf\",\"at\":[96,99]}").refused);
    const char *house = "{\"do\":\"build\",\"type\":\"wood_house\",\"at\":[94,99]}";
    assert_int_equal(thorp_id_kind(answer_to(other, house).made), THORP_BUILDING);
    assert_true(answer_to(other, house).refused);
    unsigned long long store = thorp_world_next(play_world(other), THORP_BUILDING, 0);
    assert_false(
        answer_to(other,
                  words("{\"do\":\"set_filter\",\"target\":%llu,\"refuses\":\"food\"}", store))
            .refused);
    unsigned long long settler = thorp_world_next(play_world(other), THORP_CREATURE, 0);
    assert_false(
        answer_to(other, words("{\"do\":\"allow\",\"target\":%llu,\"rect\":[90,90,4,4]}", settler))
            .refused);
    play_set_steward(game.play, true);
    run_until(play_has_steward(other));
    run_until(digest() == thorp_world_digest(play_world(other)));

    uint64_t agreed = digest();
    // Chat reaches everyone as it was written, and leaves the town alone.
    chat guests = {.draft = "100%s {name} \"ja\" \\n 안녕 こんにちは 你好."};
    assert_int_equal(chat_send(&guests, other, NULL), THORP_OK);
    run_until(shows("100%s {name} \"ja\" \\n 안녕 こんにちは 你好.\n"));
    assert_non_null(strstr(game.chat.lines[0].author, "%s Ben"));
    static const char *const odd[] = {"", "00", "ff22e4", "0a1b"};
    for (size_t i = 0; i < SDL_arraysize(odd); i++) {
        assert_true(
            answer_to(other, words("{\"do\":\"game_chat\",\"payload\":\"%s\"}", odd[i])).refused);
    }
    click("room/chat");
    type_keys("5 deer");
    look("chat");
    click("chat/send");
    run_until(shows("\t5 deer\n"));
    assert_int_equal(play_speed(game.play), PLAY_PAUSED);
    assert_true(digest() == agreed && thorp_world_digest(play_world(other)) == agreed);

    play_destroy(other);
    other = NULL;
    click("players/alone");
    assert_false(play_is_shared(game.play));
    assert_true(digest() == agreed);
    int64_t before = tick();
    press(SDL_SCANCODE_SPACE);
    assert_true(tick() > before);
}

static thorp_server_facts start_server(void)
{
    thorp_server_facts facts;
    thorp_server_def def = {.size = sizeof def, .own_thread = 1};
    assert_int_equal(thorp_server_create(&def, &server, NULL), THORP_OK);
    thorp_server_describe(server, &facts, sizeof facts);
    return facts;
}

static void the_game_hosts_on_a_server(void **state)
{
    (void)state;
    thorp_server_facts facts = start_server();
    sit_down("--seed", "1");
    press(SDL_SCANCODE_ESCAPE);
    click("menu/host");
    click("host/where.1");
    click("host/server");
    paste(facts.local_url);
    look("host-server");
    click("host/accept");
    run_until(play_room_facts(game.play).session.room_tick > 0);
    assert_non_null(strstr(play_room_facts(game.play).invitation, facts.local_url));
}

static void a_guest_with_another_mod_is_told_which_and_may_take_the_hosts_content(void **state)
{
    (void)state;
    thorp_server_facts facts = start_server();
    sit_down(NULL, NULL);
    other = founding_play(&(founding){.seed = "2"}, &game.content, NULL);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = facts.local_url}, NULL),
                     THORP_OK);
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}]}");
    assert_int_equal(content_add(&game.content, folder_path("gems.json"), NULL), THORP_OK);

    click("title/join");
    paste(play_room_facts(other).invitation);
    press(SDL_SCANCODE_RETURN);
    run_until(shows("Use the host's content"));
    assert_shows("gems");
    look("other-mods");
    click("question/answer.0");
    run_until(game.play && shows("2 players"));
    assert_int_equal(thorp_rules_find(thorp_world_rules(play_world(game.play)), "items", "opal"),
                     0);
}

static void a_guest_builds_in_a_fortress_but_conjures_nothing(void **state)
{
    (void)state;
    thorp_server_facts facts = start_server();
    sit_down(NULL, NULL);
    content hosts = {0};
    assert_int_equal(content_begin(&hosts, NULL, NULL, NULL), THORP_OK);
    assert_int_equal(content_add_fortress(&hosts, NULL), THORP_OK);
    other = founding_play(&(founding){.seed = "2"}, &hosts, NULL);
    content_free(&hosts);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = facts.local_url}, NULL),
                     THORP_OK);
    click("title/join");
    paste(play_room_facts(other).invitation);
    press(SDL_SCANCODE_RETURN);
    run_until(shows("Use the host's content"));
    click("question/answer.0");
    run_until(game.play && shows("floors/down"));
    assert_true(art_has(game.art, "structures", "wall"));
    play_send(game.play, "{\"do\":\"place_structure\",\"type\":\"wall\",\"rect\":[64,68,1,1]}");
    play_send(game.play, "{\"do\":\"build_structure\",\"type\":\"wall\",\"rect\":[66,68,1,1]}");
    run_until(thorp_world_structures(play_world(other), (thorp_rect){66, 68, 1, 1}, NULL, 0, 0));
    assert_int_equal(
        thorp_world_structures(play_world(other), (thorp_rect){64, 68, 1, 1}, NULL, 0, 0), 0);
}

static void a_guest_keeps_the_town_when_its_server_stops(void **state)
{
    (void)state;
    thorp_server_facts facts = start_server();
    sit_down(NULL, NULL);
    other = founding_play(&(founding){.seed = "2"}, &game.content, NULL);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = facts.local_url}, NULL),
                     THORP_OK);

    click("title/join");
    paste(facts.local_url);
    click("join/accept");
    assert_shows("whole invitation");
    look("join");
    click("join/invitation");
    paste(words("Come and see: %s !", play_room_facts(other).invitation));
    press(SDL_SCANCODE_RETURN);
    run_until(game.play && shows("2 players"));

    thorp_server_stop(server, NULL);
    run_until(shows("No connection"));
    click("room/players");
    look("dropped");
    click("players/alone");
    int64_t before = tick();
    frames(2);
    assert_true(tick() > before);
}

static void a_host_reopens_its_kept_room_after_the_content_has_changed(void **state)
{
    (void)state;
    thorp_server_facts facts;
    thorp_server_def def = {.size = sizeof def, .own_thread = 1, .rooms_dir = folder_path("rooms")};
    assert_int_equal(thorp_server_create(&def, &server, NULL), THORP_OK);
    thorp_server_describe(server, &facts, sizeof facts);
    sit_down("--seed", "1");
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}]}");
    assert_int_equal(content_add(&game.content, folder_path("gems.json"), NULL), THORP_OK);
    other = founding_play(&(founding){.seed = "2"}, &game.content, NULL);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = facts.local_url}, NULL),
                     THORP_OK);
    run_until(play_room_facts(other).session.room_tick > 0);
    char invitation[256];
    SDL_strlcpy(invitation, play_room_facts(other).invitation, sizeof invitation);
    play_destroy(other);
    other = NULL;

    press(SDL_SCANCODE_ESCAPE);
    click("menu/host");
    click("host/where.1");
    click("host/server");
    paste(invitation);
    click("host/accept");
    run_until(shows("keeps its own content"));
    assert_true(thorp_rules_find(play_rules(game.play), "items", "opal") > 0);
    int64_t before = tick();
    run_until(tick() > before);
    app_go_alone(&game);
    frames(2);
    assert_true(thorp_rules_find(play_rules(game.play), "items", "opal") > 0);
}

static void the_host_removes_a_guest(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    press(SDL_SCANCODE_ESCAPE);
    click("menu/host");
    click("host/accept");
    room_plan plan = {.player = "Ben", .place = play_room_facts(game.play).invitation};
    other = play_join(content_rules(&game.content, NULL), &plan, NULL);
    run_until(play_world(other) && shows("2 players"));
    click("players/remove.2");
    assert_shows("For good?");
    look("removing");
    click("players/remove.2");
    run_until(play_room_facts(other).client.ended && shows("Nobody else is here"));
    assert_int_equal(play_room_facts(other).session.reason, THORP_REASON_REMOVED);

    play_destroy(other);
    plan.place = play_room_facts(game.play).invitation;
    other = play_join(content_rules(&game.content, NULL), &plan, NULL);
    run_until(play_room_facts(other).client.ended);
    assert_int_equal(play_room_facts(other).session.reason, THORP_REASON_REMOVED);
}

static int64_t tick_of_only_save(void)
{
    thorp_bytes paths, save;
    thorp_save_facts facts;
    assert_int_equal(thorp_folder_list(folder_path("saves"), ".thorp", &paths, NULL), THORP_OK);
    assert_int_equal(paths.data[strlen(paths.data) + 1], 0);
    assert_int_equal(thorp_save_read(paths.data, &save, NULL), THORP_OK);
    assert_int_equal(thorp_save_describe(NULL, save.data, save.size, &facts, sizeof facts, NULL),
                     0);
    thorp_bytes_free(&save);
    thorp_bytes_free(&paths);
    return facts.tick;
}

// The game joins a town that the other player hosts.
static thorp_server_facts join_kept_room(thorp_server_def *def)
{
    thorp_server_facts facts;
    def->size = sizeof *def;
    def->own_thread = 1;
    def->rooms_dir = folder_path("rooms");
    assert_int_equal(thorp_server_create(def, &server, NULL), THORP_OK);
    thorp_server_describe(server, &facts, sizeof facts);
    sit_down(NULL, NULL);
    other = founding_play(&(founding){.seed = "2"}, &game.content, NULL);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = facts.local_url}, NULL), 0);
    screens_join(&game, play_room_facts(other).invitation);
    run_until(game.play);
    return facts;
}

static void a_player_is_told_of_a_failed_keep_and_saves_the_town(void **state)
{
    (void)state;
    join_kept_room(&(thorp_server_def){.max_kept_bytes = 1});
    run_until(shows("The server cannot keep the town"));
    look("unkept");
    assert_in_range(tick_of_only_save(), 0, tick());
}

static void a_guest_saves_its_town_before_a_reopened_room_puts_it_back(void **state)
{
    (void)state;
    thorp_server_def def = {.size = sizeof def, .own_thread = 1};
    def.port = join_kept_room(&(thorp_server_def){0}).port;
    run_until(tick() > 30);
    char invitation[256];
    SDL_strlcpy(invitation, play_room_facts(other).invitation, sizeof invitation);
    int64_t reached = tick();
    thorp_server_destroy(server);
    play_destroy(other);
    assert_int_equal(thorp_server_create(&def, &server, NULL), THORP_OK);
    other = founding_play(&(founding){.seed = "2"}, &game.content, NULL);
    play_set_speed(other, PLAY_PAUSED);
    assert_int_equal(play_host(other, &(room_plan){"Ada", .place = invitation}, NULL), THORP_OK);
    run_until(shows("before the room reopened"));
    assert_true(tick_of_only_save() >= reached);
}

static int part(void **state)
{
    play_destroy(other);
    thorp_server_destroy(server);
    other = NULL;
    server = NULL;
    return stand_up(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_game_serves_its_own_machine_and_goes_on_after_the_room,
                                        desk_open, part),
        cmocka_unit_test_setup_teardown(the_game_hosts_on_a_server, desk_open, part),
        cmocka_unit_test_setup_teardown(
            a_guest_with_another_mod_is_told_which_and_may_take_the_hosts_content, desk_open, part),
        cmocka_unit_test_setup_teardown(a_guest_builds_in_a_fortress_but_conjures_nothing,
                                        desk_open, part),
        cmocka_unit_test_setup_teardown(a_guest_keeps_the_town_when_its_server_stops, desk_open,
                                        part),
        cmocka_unit_test_setup_teardown(a_host_reopens_its_kept_room_after_the_content_has_changed,
                                        desk_open, part),
        cmocka_unit_test_setup_teardown(the_host_removes_a_guest, desk_open, part),
        cmocka_unit_test_setup_teardown(a_player_is_told_of_a_failed_keep_and_saves_the_town,
                                        desk_open, part),
        cmocka_unit_test_setup_teardown(a_guest_saves_its_town_before_a_reopened_room_puts_it_back,
                                        desk_open, part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
