// The settings file, the interface scale, and translated text.
#include "game/desk.h"

#include "setup/settings.h"
#include "support/keys.h"

static void senseless_values_keep_their_usual_ones_and_later_keys_survive(void **state)
{
    (void)state;
    desk_write("settings.json",
               "\xef\xbb\xbf// by hand\r\n{\"format\": 1, \"volume\": 250, \"scale\": \"big\",\r\n"
               "\"guide\": 3, \"player\": \"Zoë \\\"Z\\\"\", \"mods\": [1, \"a b\", null],"
               "\"later\": {\"x\": [1.5, true]},"
               "\"keys\": {\"fly\": \"F9\", "
               "\"pause\": \"p\", \"build\": \"no such key\", \"road\": \"Escape\"},}");
    for (int pass = 0; pass < 2; pass++) {
        settings s;
        assert_int_equal(settings_read(&s, folder_path("settings.json"), NULL), THORP_OK);
        assert_int_equal(s.volumes.master, 100);
        assert_int_equal(s.scale, 0);
        assert_true(s.guide);
        assert_string_equal(s.player, "Zoë \"Z\"");
        assert_int_equal(s.mod_count, 1);
        assert_string_equal(s.mods[0], "a b");
        assert_int_equal(keys_bound(KEY_PAUSE), SDL_SCANCODE_P);
        assert_int_equal(keys_bound(KEY_PROFESSIONS), SDL_SCANCODE_SPACE);
        assert_int_equal(keys_bound(KEY_BUILD), SDL_SCANCODE_B);
        assert_int_equal(keys_bound(KEY_ROAD), SDL_SCANCODE_V);
        assert_int_equal(settings_write(&s, folder_path("settings.json"), NULL), THORP_OK);
        assert_int_equal(strstr(desk_read(folder_path("settings.json")), "by hand") != NULL, !pass);
        s.volumes.music++;
        assert_int_equal(settings_write(&s, folder_path("settings.json"), NULL), THORP_OK);
        settings_free(&s);
    }
    assert_non_null(
        strstr(desk_read(folder_path("settings.json")), "\"later\": {\"x\":[1.5,true]}"));
    assert_non_null(strstr(desk_read(folder_path("settings.json")), "\"fly\": \"F9\""));
}

static void only_zero_turns_a_setting_off(void **state)
{
    (void)state;
    static const struct {
        const char *value;
        int minutes, volume, width;
    } cases[] = {
        {"-1", 5, 80, 0},    {"0.4", 5, 80, 0},   {"1e-9", 5, 80, 0},    {"-0.2", 5, 80, 0},
        {"\"0\"", 5, 80, 0}, {"false", 5, 80, 0}, {"1e99", 5, 80, 0},    {"0", 0, 0, 0},
        {"0.0e1", 0, 0, 0},  {"2", 2, 2, 0},      {"700", 60, 100, 700},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        const char *value = cases[i].value;
        desk_write("settings.json",
                   words("{\"autosave_minutes\": %s, \"volume\": %s, \"width\": %s}", value, value,
                         value));
        settings s;
        assert_int_equal(settings_read(&s, folder_path("settings.json"), NULL), THORP_OK);
        assert_int_equal(s.autosave_minutes, cases[i].minutes);
        assert_int_equal(s.volumes.master, cases[i].volume);
        assert_int_equal(s.width, cases[i].width);
        settings_free(&s);
    }
}

static void a_broken_file_is_named_and_kept(void **state)
{
    (void)state;
    desk_write("settings.json", "{\n\"volume\": 10\n\"scale\": 150}");
    settings s;
    thorp_error error;
    assert_int_not_equal(settings_read(&s, folder_path("settings.json"), &error), THORP_OK);
    assert_non_null(strstr(error.message, "settings.json:"));
    assert_int_equal(s.volumes.master, 80);
    settings_free(&s);
    desk_write("settings.json", "[]");
    assert_int_not_equal(settings_read(&s, folder_path("settings.json"), &error), THORP_OK);
    settings_free(&s);
    assert_non_null(strstr(desk_read(folder_path("settings.json.broken")), "150"));
    assert_string_equal(desk_read(folder_path("settings.json-2.broken")), "[]");
}

static void the_scale_follows_the_window_and_never_outgrows_it(void **state)
{
    (void)state;
    static settings automatic, large = {.scale = 300};
    assert_true(settings_scale(&automatic, 1280, 720) == 1);
    assert_true(settings_scale(&automatic, 1920, 1080) == 1.5);
    assert_true(settings_scale(&automatic, 2560, 1440) == 2);
    assert_true(settings_scale(&automatic, 1024, 768) == 1);
    for (int width = 640; width < 4000; width += 37) {
        assert_true((float)width / settings_scale(&large, width, 5000) >= 960);
    }
}

static void a_translation_cannot_read_other_arguments(void **state)
{
    (void)state;
    static const char pack[] =
        "{\"translations\": {\"de\": {\"Year %d\": \"Jahr %d\", \"%d a\": \"%s\", \"%d b\": "
        "\"%d%n\", \"%d c\": \"%ld\", \"%d d\": \"%d %\"}}}";
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_path(rules, THORP_SOURCE_DIR "/content/base", NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "de.json", pack, strlen(pack), NULL), THORP_OK);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    words_use(rules, "de_AT");
    assert_string_equal(trf("Year %d", 3), "Jahr 3");
    assert_string_equal(
        words("%s%s%s%s", trf("%d a", 1), trf("%d b", 2), trf("%d c", 3), trf("%d d", 4)),
        "1 a2 b3 c4 d");
    assert_string_equal(words_for(rules, "items", "SEA_SALT"), "Sea salt");
    words_use(NULL, "en");
    thorp_rules_destroy(rules);
}

static void a_file_of_a_newer_format_is_read_and_never_overwritten(void **state)
{
    (void)state;
    static const char file[] = "{\"format\": 2, \"volume\": 10}";
    desk_write("settings.json", file);
    settings s;
    assert_int_equal(settings_read(&s, folder_path("settings.json"), NULL), THORP_OK);
    assert_int_equal(s.volumes.master++, 10);
    assert_int_equal(settings_write(&s, folder_path("settings.json"), NULL), THORP_ERROR_VERSION);
    assert_string_equal(desk_read(folder_path("settings.json")), file);
    settings_free(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(senseless_values_keep_their_usual_ones_and_later_keys_survive),
        cmocka_unit_test(only_zero_turns_a_setting_off),
        cmocka_unit_test(a_broken_file_is_named_and_kept),
        cmocka_unit_test(the_scale_follows_the_window_and_never_outgrows_it),
        cmocka_unit_test(a_translation_cannot_read_other_arguments),
        cmocka_unit_test(a_file_of_a_newer_format_is_read_and_never_overwritten),
    };
    return cmocka_run_group_tests(tests, desk_open, desk_close);
}
