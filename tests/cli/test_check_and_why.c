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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_stock_content_is_clean),
        SCRATCH_TEST(a_diagnostic_has_its_place_and_code),
        SCRATCH_TEST(a_warning_fails_only_a_strict_check_and_is_listed_once),
        SCRATCH_TEST(all_the_mistakes_of_a_mods_scenarios_are_listed),
        SCRATCH_TEST(a_scenario_can_do_without_the_stock_content),
        SCRATCH_TEST(why_explains_by_label_or_by_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
