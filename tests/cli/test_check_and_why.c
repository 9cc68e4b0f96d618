// `thorp check` and `thorp why` from end to end.
#include "cli/program.h"

TEST(the_stock_content_is_clean)
{
    shell(0, "thorp check --strict \"$THORP_CONTENT/base/\"");
    assert_string_equal(file_text("out"), "No problems found.\n");
}

TEST(a_diagnostic_has_its_place_and_code)
{
    put_file("mod/a.json", "{\n  \"items\": [}");
    shell(1, "thorp check mod --json");
    const thorp_json *first = thorp_json_at(thorp_json_get(printed_json(), "diagnostics"), 0);
    const char *expected[][2] = {{"file", "mod/a.json"},
                                 {"line", "2"},
                                 {"column", "13"},
                                 {"severity", "error"},
                                 {"code", "syntax"}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_string_equal(thorp_json_text(thorp_json_get(first, expected[i][0])), expected[i][1]);
    }
    refused("thorp run --mod mod", "mod/a.json:2:13: error: ");
}

TEST(a_warning_fails_only_a_strict_check_and_is_listed_once)
{
    put_file("mod/items.json", "{\"items\": [{\"name\": \"pearl\", \"lustre\": 1}]}");
    put_scenario("mod/scenarios/a.json", "\"mods\": [\"..\"],");
    put_scenario("mod/scenarios/b.json", "");
    shell(0, "thorp check mod --json");
    assert_int_equal(printed_number("warnings"), 1);
    shell(1, "thorp check mod --strict");
}

TEST(all_the_mistakes_of_a_mods_scenarios_are_listed)
{
    put_scenario("mod/scenarios/a.json",
                 "\"days\": \"two\", \"commands\": [{\"tick\": 1, "
                 "\"do\": \"build\", \"type\": \"barm\", \"at\": [9, 9]}],");
    put_scenario("mod/scenarios/b.json", "\"mods\": [\"absent\"],");
    shell(1, "thorp check mod");
    assert_contains(file_text("out"), "a.json:1:10: error: \"days\" must be a number");
    assert_contains(file_text("out"), "did you mean \"barn\"?");
    assert_contains(file_text("out"), "there is no mod at \"mod/scenarios/absent\"");
}

TEST(a_scenario_can_do_without_the_stock_content)
{
    put_scenario("with.json", "");
    put_scenario("without.json", "\"base\": false,");
    shell(0, "thorp check with.json");
    shell(1, "thorp check without.json");
    shell(1, "thorp check with.json --no-base");
}

TEST(why_explains_by_label_or_by_number)
{
    put_scenario("s.json", "");
    shell(0, "thorp run s.json --ticks 50 --save town >summary && thorp why town ada --json");
    char line[100];
    snprintf(line, sizeof line, "thorp why town %lld", (long long)printed_number("id"));
    shell(0, line);
    assert_contains(file_text("out"), "ada: creature ");
    assert_contains(file_text("out"), "Sleep in bed goal");
    shell(0, "thorp why town 'old barn.1'");
    assert_contains(file_text("out"), "berries");
    refused("thorp why town adda", "did you mean \"ada\"?");
    refused("thorp why town 18446744073709551615", "old barn.1");
}

TEST(files_that_a_mod_would_pass_over_are_named)
{
    put_file("mod/items.json.txt", "{}");
    shell(1, "thorp check mod --strict");
    assert_contains(file_text("out"), "mod:1:1: warning: this folder has no .json file");
    assert_contains(file_text("out"), "mod/items.json.txt:1:1: warning: this file is not read");
    shell(0, "mv mod/items.json.txt mod/mod.json && thorp check mod --strict");
}

TEST(a_save_or_recording_in_the_wrong_place_is_called_what_it_is)
{
    put_scenario("s.json", "");
    shell(0, "thorp run s.json --ticks 1 --save town");
    put_file("film", "THORPREC");
    refused("thorp check town", "is a save, not content");
    refused("thorp check film", "is a recording, not content");
    refused("thorp run film", "is a recording, not a scenario");
    refused("thorp dump film", "is a recording, not a save");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_stock_content_is_clean),
        SCRATCH_TEST(a_diagnostic_has_its_place_and_code),
        SCRATCH_TEST(a_warning_fails_only_a_strict_check_and_is_listed_once),
        SCRATCH_TEST(all_the_mistakes_of_a_mods_scenarios_are_listed),
        SCRATCH_TEST(a_scenario_can_do_without_the_stock_content),
        SCRATCH_TEST(why_explains_by_label_or_by_number),
        SCRATCH_TEST(files_that_a_mod_would_pass_over_are_named),
        SCRATCH_TEST(a_save_or_recording_in_the_wrong_place_is_called_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
