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

TEST(every_file_may_name_its_format_and_a_newer_one_is_refused)
{
    put_scenario("s.json", "\"format\": 1, \"options\": {},");
    put_file("gems.json", "{\"format\": 1, \"items\": [{\"name\": \"opal\"}]}");
    put_file("goal.json", "{\"format\": 1, \"name\": \"Rest\", \"steps\": "
                          "{\"do\": \"wait\", \"hours\": 1}}");
    shell(0, "thorp run s.json --ticks 1 --mod gems.json --mod goal.json");
    assert_null(strstr(file_text("err"), "format"));
    shell(0, "sed -i 's/\"format\": 1/\"format\": 2/' s.json gems.json goal.json");
    refused("thorp run s.json", "the scenario has format 2, but this Thorp reads format 1");
    refused("thorp run --mod gems.json", "has format 2, but this Thorp reads format 1");
    refused("thorp run --mod goal.json", "has format 2, but this Thorp reads format 1");
    put_file("odd.json", "{\"format\": \"one\", \"items\": []}");
    refused("thorp run --mod odd.json", "\"format\" must be");
    put_file("zero.json", "{\"format\": 0, \"items\": []}");
    refused("thorp run --mod zero.json", "\"format\" must be 1, not 0");
}

// The list must never grow: any other name may be a released mod's switch.
TEST(a_switch_may_have_any_name_but_those_of_a_scenarios_first_keys)
{
    static const char *const taken[] = {
        "format", "options",     "map",  "start", "party", "buildings", "creatures", "commands",
        "name",   "description", "mods", "base",  "days",  "seed",      "steward",   "expect"};
    for (size_t i = 0; i < sizeof taken / sizeof *taken; i++) {
        char mod[100];
        snprintf(mod, sizeof mod, "{\"switches\": [{\"name\": \"%s\"}]}", taken[i]);
        put_file("switch.json", mod);
        shell(1, "thorp check switch.json");
        assert_contains(file_text("out"), "a switch cannot be called");
    }
    shell(0, "thorp schema scenario --no-base");
    const thorp_json *form =
        thorp_json_get(thorp_json_get(printed_json(), "definitions"), "scenario");
    assert_int_equal(thorp_json_count(thorp_json_get(form, "properties")),
                     sizeof taken / sizeof *taken);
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
        SCRATCH_TEST(every_file_may_name_its_format_and_a_newer_one_is_refused),
        SCRATCH_TEST(a_switch_may_have_any_name_but_those_of_a_scenarios_first_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
