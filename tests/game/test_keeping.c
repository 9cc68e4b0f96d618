// Saving, loading, autosaves and recordings, through the game's own dialogs.
#include "game/seat.h"

#include "play/play_state.h"
#include "screens/state.h"

#include <utime.h>

static void open_dialog(const char *entry)
{
    press(SDL_SCANCODE_ESCAPE);
    click(entry);
}

static uint64_t digest_of(const char *name)
{
    opened_save save = {0};
    assert_int_equal(saves_open(&save, saves_path(name), &game.content, NULL), THORP_OK);
    uint64_t found = thorp_world_digest(save.world);
    saves_close(&save);
    return found;
}

static void play_on(int64_t ticks)
{
    assert_int_equal(thorp_session_step(game.play->session, ticks, NULL), THORP_OK);
    game.play->changes++;
}

static void a_save_is_replaced_only_when_the_player_agrees(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    press(SDL_SCANCODE_ESCAPE);
    look("menu");
    click("menu/save");
    paste("../Smørdal: \"1\"\n");
    uint64_t first = digest();
    press(SDL_SCANCODE_RETURN);
    assert_true(digest_of("_Smørdal_ _1_") == first);

    open_dialog("menu/save");
    click("save/file._Smørdal");
    look("save");
    uint64_t second = digest();
    assert_true(second != first);
    click("save/accept");
    look("replace");
    press(SDL_SCANCODE_RETURN);
    click("question/answer.1");
    assert_true(digest_of("_Smørdal_ _1_") == first);
    click("save/accept");
    click("question/answer.0");
    assert_true(digest_of("_Smørdal_ _1_") == second);
    assert_int_equal(desk_count("saves", ""), 1);

    assert_string_equal(file_name_from("Nul"), "_Nul"); // a device on Windows
    assert_string_equal(file_name_from("com1 .old"), "_com1 .old");
    assert_string_equal(file_name_from("Conway"), "Conway");
}

static void a_town_that_cannot_be_saved_is_not_left_unasked(void **state)
{
    (void)state;
    desk_write("saves", "a file in the folder's place");
    sit_down("--seed", "1");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    frames(2);
    assert_shows("could not be saved");
    look("unsaved");
    press(SDL_SCANCODE_ESCAPE);
    assert_false(game.done);

    assert_int_equal(remove(folder_path("saves")), 0);
    open_dialog("menu/quit");
    assert_true(game.done);
    assert_int_equal(desk_count("saves", SAVE_ENDING), 1);
}

static void a_damaged_save_is_named_and_the_town_stays(void **state)
{
    (void)state;
    desk_write("saves/torn.thorp", "not a save at all");
    sit_down("--seed", "1");
    open_dialog("menu/load");
    uint64_t before = digest();
    click("saves/accept");
    assert_shows("torn.thorp");
    look("load");
    assert_true(digest() == before);
    click("saves/delete");
    click("question/answer.0");
    assert_int_equal(desk_count("saves", SAVE_ENDING), 0);
}

static void autosaves_rotate_and_spare_other_towns(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    assert_int_equal(app_keep(&game, NULL), THORP_OK);
    uint64_t namesake = digest();
    app_close(&game);

    sit_down("--seed", "1");
    uint64_t kept[AUTOSAVES + 1];
    for (int i = 0; i <= AUTOSAVES; i++) {
        play_on(1);
        game.unsaved_seconds += game.settings.autosave_minutes * 60;
        frames(1);
        kept[i] = digest();
    }
    assert_int_equal(desk_count("saves", SAVE_ENDING), 1 + AUTOSAVES);
    assert_true(digest_of("Thorp 1 2 (autosave 1)") == kept[AUTOSAVES]);
    assert_true(digest_of("Thorp 1 2 (autosave 2)") == kept[1]);
    assert_true(digest_of("Thorp 1 (autosave 1)") == namesake);

    // Loaded again, each finds its own.
    frames(2);
    uint64_t left = digest();
    screens_load(&game, "Thorp 1 2 (autosave 2)");
    assert_string_equal(game.town_name, "Thorp 1 2");
    // Leaving the town autosaved it, but not over the oldest, to which the player went back.
    assert_true(digest_of("Thorp 1 2 (autosave 2)") == kept[1]);
    assert_true(digest_of("Thorp 1 2 (autosave 3)") == left);
    screens_load(&game, "Thorp 1 (autosave 1)");
    assert_string_equal(game.town_name, "Thorp 1");
}

static void a_large_town_is_autosaved_as_it_was_while_play_goes_on(void **state)
{
    (void)state;
    desk_write("wide.json", "{\"map\": {\"size\": [600, 600]}, \"creatures\": [{\"at\": [9, 9]}]}");
    sit_down(folder_path("wide.json"), NULL);
    play_on(1);
    game.unsaved_seconds += game.settings.autosave_minutes * 60;
    frames(1);
    uint64_t kept = digest();
    play_on(1);
    app_finish_autosave(&game);
    assert_true(digest() != kept);
    assert_true(digest_of("wide (autosave 1)") == kept);
}

static void a_save_from_other_mods_asks_which_content_to_use(void **state)
{
    (void)state;
    sit_down("--mod", THORP_SOURCE_DIR "/examples/mods/thirst");
    click("title/new");
    click("new/accept");
    open_dialog("menu/quit");
    app_close(&game);

    sit_down(NULL, NULL);
    look("title");
    click("title/continue");
    assert_shows("would lose");
    look("content");
    click("question/answer.0");
    assert_int_not_equal(thorp_rules_find(play_rules(game.play), "needs", "WATER"), 0);
    open_dialog("menu/load");
    click("saves/accept");
    click("question/answer.1");
    assert_int_equal(thorp_rules_find(play_rules(game.play), "needs", "WATER"), 0);
}

static void a_recording_is_watched_and_sought_to_the_same_town(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    play_set_steward(game.play, true);
    play_set_speed(game.play, PLAY_FASTEST);
    while (tick() < 40000) {
        assert_int_equal(play_advance(game.play, 0, 0, NULL), THORP_OK);
    }
    press(SDL_SCANCODE_ESCAPE);
    int64_t last = tick();
    uint64_t played = digest();
    click("menu/title");
    click("title/recordings");
    look("recordings");
    click("recordings/accept");
    assert_true(play_is_read_only(game.play));
    assert_true(tick() < 100);

    SDL_Point middle = place_of("replay/place");
    push_button(SDL_MOUSEBUTTONDOWN, middle);
    push_button(SDL_MOUSEBUTTONUP, (SDL_Point){middle.x * 2, middle.y});
    for (int i = 0; i < 10000 && !shows("The end"); i++) {
        frames(1);
    }
    assert_int_equal(tick(), last);
    assert_true(digest() == played);

    click("replay/place");
    for (int i = 0; i < 10000 && shows("Finding"); i++) {
        frames(1);
    }
    look("replay");
    assert_in_range(tick(), last * 48 / 100, last * 52 / 100);
    play_answer answer;
    play_send(game.play, "{\"do\":\"spawn\",\"kind\":\"citizen\",\"at\":[96,96]}");
    assert_true(play_next_answer(game.play, &answer) && answer.refused);
}

static int64_t tick_of(const char *name)
{
    thorp_bytes save;
    thorp_save_facts facts;
    assert_int_equal(thorp_save_read(saves_path(name), &save, NULL), THORP_OK);
    assert_int_equal(thorp_save_describe(NULL, save.data, save.size, &facts, sizeof facts, NULL),
                     THORP_OK);
    thorp_bytes_free(&save);
    return facts.tick;
}

static void looks_at_an_early_save_cost_no_later_one(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    assert_int_equal(app_save(&game, saves_path("early"), 0, NULL), THORP_OK);
    int64_t first = tick();
    for (int i = 0; i < AUTOSAVES; i++) {
        play_on(100);
        assert_int_equal(app_keep(&game, NULL), THORP_OK);
    }
    screens_quick_save(&game);
    for (int i = 0; i < 2 * AUTOSAVES; i++) {
        screens_load(&game, "early");
        play_on(1);
        assert_int_equal(app_keep(&game, NULL), THORP_OK);
        screens_quick_save(&game);
    }
    for (int slot = 1; slot <= AUTOSAVES; slot++) {
        assert_int_equal(tick_of(words("Thorp 1 (autosave %d)", slot)),
                         first + slot * INT64_C(100));
    }
    assert_int_equal(tick_of("Thorp 1 (quick)"), first + 300);
    assert_int_equal(tick_of("Thorp 1 (autosave 4)"), first + 1);
    assert_int_equal(tick_of("Thorp 1 (quick 2)"), first + 1);
    assert_int_equal(desk_count("saves", SAVE_ENDING), AUTOSAVES + 4);
}

static void two_towns_founded_with_one_seed_are_two(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    assert_int_equal(app_save(&game, saves_path("first"), 0, NULL), THORP_OK);
    app_close(&game);
    sit_down("--seed", "1");
    play_on(100);
    thorp_error error;
    assert_int_equal(app_save(&game, saves_path("first"), 0, &error), THORP_ERROR_OCCUPIED);
}

// Ends the present recording, and files it under a name and a day of the last century.
static void file_recording(const char *name, time_t day)
{
    file_list list = {0};
    recorder_stop(&game.recorder, game.play->session);
    file_list_read(&list, folder_path("recordings"), RECORDING_ENDING);
    const char *path = folder_path(words("recordings/%s.rec", name));
    assert_int_equal(rename(folder_path(words("recordings/%s.rec", list.files[0].name)), path), 0);
    assert_int_equal(utime(path, &(struct utimbuf){.modtime = day * 86400}), 0);
    file_list_free(&list);
    app_record(&game);
}

static bool is_recorded(int day)
{
    return file_exists(folder_path(words("recordings/Elmby 1970-01-0%d 10.00.00.rec", day)));
}

static void pruning_spares_other_towns_the_furthest_state_and_renamed_recordings(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    file_recording("Elmby 1970-01-01 10.00.00", 1); // a namesake's
    app_close(&game);
    sit_down("--seed", "1");
    assert_int_equal(app_save(&game, saves_path("early"), 0, NULL), THORP_OK);
    file_recording("my best game", 1);
    file_recording("Elmby 1970-01-02 10.00.00", 2);
    play_on(100);
    file_recording("Elmby 1970-01-03 10.00.00", 3);
    screens_load(&game, "early");
    for (int day = 4; day <= 6; day++) {
        file_recording(words("Elmby 1970-01-0%d 10.00.00", day), day);
    }
    uint64_t town = thorp_world_identity(play_world(game.play));
    recorder_prune("Elmby", town, 2, INT64_MAX);
    assert_true(is_recorded(5) && !is_recorded(4) && !is_recorded(2));
    recorder_prune("Elmby", town, 9, 1);
    assert_true(is_recorded(6) && !is_recorded(5) && is_recorded(3) && is_recorded(1));
    assert_true(file_exists(folder_path("recordings/my best game.rec")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEATED(a_save_is_replaced_only_when_the_player_agrees),
        SEATED(a_town_that_cannot_be_saved_is_not_left_unasked),
        SEATED(a_damaged_save_is_named_and_the_town_stays),
        SEATED(autosaves_rotate_and_spare_other_towns),
        SEATED(a_large_town_is_autosaved_as_it_was_while_play_goes_on),
        SEATED(a_save_from_other_mods_asks_which_content_to_use),
        SEATED(a_recording_is_watched_and_sought_to_the_same_town),
        SEATED(looks_at_an_early_save_cost_no_later_one),
        SEATED(two_towns_founded_with_one_seed_are_two),
        SEATED(pruning_spares_other_towns_the_furthest_state_and_renamed_recordings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
