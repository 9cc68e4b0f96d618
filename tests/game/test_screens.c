// New towns, mods, reloading, settings and the time budget, through the game's own screens.
#include "game/seat.h"

#include "play/founding.h"

#include <thorp/query.h>

static bool town_has_item(const char *name)
{
    return thorp_rules_find(play_rules(game.play), "items", name) != 0;
}

static void a_new_town_follows_the_choices(void **state)
{
    (void)state;
    sit_down(NULL, NULL);
    click("title/new");
    look("new");
    click("new/name");
    paste("Åby");
    click("new/size.0");
    click("new/difficulty.2");
    click("new/accept");
    thorp_town town;
    thorp_world_town(play_world(game.play), &town, sizeof town);
    assert_int_equal(town.width, 128);
    assert_int_equal(town.population, 8);
    assert_int_equal(town.month, 2);
    assert_int_equal(town.hour, 7);
    assert_string_equal(saves_town_name(play_world(game.play)), "Åby");
    assert_false(play_has_steward(game.play));
    look("town");
}

static void every_choice_gives_a_town(void **state)
{
    (void)state;
    content c = {0};
    assert_int_equal(content_begin(&c, NULL, NULL, NULL), THORP_OK);
    thorp_rules *rules = content_rules(&c, NULL);
    for (int i = 0; i < 9; i++) {
        founding f = {.picks = {i % 3, i / 3}};
        snprintf(f.seed, sizeof f.seed, "word %d", i);
        thorp_world *world = NULL;
        thorp_error error;
        if (founding_make_world(&f, rules, &world, &error) != THORP_OK) {
            fail_msg("%s", error.message);
        }
        thorp_world_destroy(world);
    }
    assert_true(founding_seed(" 42 ") == 42);
    assert_true(founding_seed("42a") != founding_seed("42b"));
    thorp_rules_destroy(rules);
    content_free(&c);
}

static void mods_are_turned_on_unless_they_have_errors(void **state)
{
    (void)state;
    desk_write("mods/gems/mod.json", "{\"name\": \"gems\", \"description\": \"Adds opals.\"}");
    desk_write("mods/gems/items.json", "{\"items\": [{\"name\": \"opal\"}]}");
    desk_write("mods/torn.json", "{\"items\": [");
    sit_down(NULL, NULL);
    click("title/mods");
    assert_shows("Adds opals.");
    click("mods/mod.torn.json");
    click("mods/mod.gems");
    click("mods/accept");
    assert_shows("torn.json:1:");
    look("mods");
    assert_int_equal(game.settings.mod_count, 0);
    click("mods/mod.torn.json");
    click("mods/accept");
    app_close(&game);

    sit_down("--seed", "1");
    assert_true(town_has_item("opal"));
    app_close(&game);

    desk_write("mods/gems/items.json", "{\"items\": 7}");
    sit_down("--seed", "1");
    assert_shows("Your mods are off for now");
    assert_false(town_has_item("opal"));
}

static void content_reloads_and_an_error_leaves_the_town_going(void **state)
{
    (void)state;
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}]}");
    desk_write("start.json", "{\"mods\": [\"gems.json\"], \"map\": {\"size\": [32, 32]}}");
    sit_down(NULL, folder_path("start.json"));
    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}, {\"nme\": \"jade\"}]}");
    wait_a_second();
    assert_shows("gems.json:1:");
    look("trouble");
    int64_t before = tick();
    frames(2);
    assert_true(tick() > before);

    desk_write("gems.json", "{\"items\": [{\"name\": \"opal\"}, {\"name\": \"jade\"}],"
                            "\"translations\": {\"en\": {\"Save\": \"Keep %s\"}}}");
    wait_a_second();
    assert_true(town_has_item("jade"));
    assert_false(shows("gems.json:1:"));
    assert_int_equal(desk_count("recordings", RECORDING_ENDING), 2);
    press(SDL_SCANCODE_ESCAPE);
    assert_shows("Keep %s");
}

#ifdef THORP_WITH_LUA
#define WORKSHOP(answer)                                                                           \
    "local state = thorp.state {}\n"                                                               \
    "thorp.on_start(function() state.starts = (state.starts or 0) + 1\n" answer " end)"

static void a_script_reloads_as_it_is_saved_and_keeps_its_state(void **state)
{
    (void)state;
    desk_write("rule.lua", WORKSHOP(""));
    desk_write("start.json", "{\"mods\": [\"rule.lua\"], \"map\": {\"size\": [32, 32]}}");
    sit_down(NULL, folder_path("start.json"));
    wait_a_second();
    desk_write("rule.lua", WORKSHOP("if"));
    wait_a_second();
    assert_shows("rule.lua:3:");
    int64_t before = tick();
    desk_write("rule.lua", WORKSHOP("error('start number ' .. state.starts)"));
    wait_a_second();
    frames(2);
    assert_shows("rule.lua:3: start number 2");
    assert_true(tick() > before);
}
#endif

static void a_rebound_key_works_and_is_remembered(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    press(SDL_SCANCODE_ESCAPE);
    click("menu/settings");
    look("settings");
    click("settings/tab.1");
    click("settings/music");
    look("sound");
    click("settings/tab.2");
    click("settings/key.pan_left");
    look("keys");
    press(SDL_SCANCODE_SPACE);
    click("settings/back");
    app_close(&game);
    keys_reset();

    sit_down("--seed", "1");
    assert_in_range(game.settings.volumes.music, 49, 51);
    press(SDL_SCANCODE_A);
    assert_int_equal(play_speed(game.play), PLAY_PAUSED);
    double x = game.camera.x;
    press(SDL_SCANCODE_SPACE);
    assert_true(game.camera.x < x);
}

static void a_town_that_falls_behind_still_hears_the_next_key(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    play_set_speed(game.play, 10);
    int64_t before = tick();
    for (int i = 0; i < 3; i++) {
        assert_int_equal(play_advance(game.play, 3600, 0, NULL), THORP_OK);
    }
    assert_in_range(tick() - before, 3, 3 * 256);
    assert_true(play_is_behind(game.play));

    // What it could not do is forgotten, and not raced through afterwards.
    before = tick();
    assert_int_equal(play_advance(game.play, 0, 60, NULL), THORP_OK);
    assert_in_range(tick() - before, 1, 150);

    play_set_speed(game.play, PLAY_FASTEST);
    push_key(SDL_SCANCODE_SPACE, 0);
    frames(1);
    assert_int_equal(play_speed(game.play), PLAY_PAUSED);
}

static void speeds_are_ticks_for_each_sixtieth_of_a_second(void **state)
{
    (void)state;
    sit_down("--seed", "1");
    static const int32_t speeds[] = {1, 2, 5, 10, PLAY_PAUSED};
    for (size_t i = 0; i < SDL_arraysize(speeds); i++) {
        assert_int_equal(play_advance(game.play, 0, 60, NULL), THORP_OK);
        play_set_speed(game.play, speeds[i]);
        int64_t before = tick();
        for (int frame = 0; frame < 144; frame++) {
            assert_int_equal(play_advance(game.play, 1.0 / 144, 60, NULL), THORP_OK);
        }
        assert_int_equal(tick() - before, 60 * speeds[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEATED(a_new_town_follows_the_choices),
        SEATED(every_choice_gives_a_town),
        SEATED(mods_are_turned_on_unless_they_have_errors),
#ifdef THORP_WITH_LUA
        SEATED(a_script_reloads_as_it_is_saved_and_keeps_its_state),
#endif
        SEATED(content_reloads_and_an_error_leaves_the_town_going),
        SEATED(a_rebound_key_works_and_is_remembered),
        SEATED(a_town_that_falls_behind_still_hears_the_next_key),
        SEATED(speeds_are_ticks_for_each_sixtieth_of_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
