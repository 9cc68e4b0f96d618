// `thorp run` from end to end: lengths, saves, traces, expectations and Ctrl-C.
#include "cli/program.h"

#include <signal.h>

TEST(a_length_comes_from_a_flag_or_else_from_the_scenario)
{
    put_scenario("plain.json", "");
    put_scenario("half.json", "\"days\": 0.5,");
    put_scenario("late.json", "\"commands\": [{\"tick\": 18000, \"do\": \"remove\", "
                              "\"target\": \"ada\"}],");
    shell(0, "thorp run plain.json --json");
    assert_int_equal(printed_number("tick"), 18000);
    shell(0, "thorp run half.json --json --save half");
    assert_int_equal(printed_number("tick"), 9000);
    shell(0, "thorp run half.json --json --ticks 7 --load half");
    assert_int_equal(printed_number("tick"), 9007);
    shell(0, "thorp run late.json --json");
    assert_int_equal(printed_number("population"), 0);
}

TEST(one_seed_gives_one_digest)
{
    put_scenario("s.json", "\"seed\": 7,");
    uint64_t seven = digest_after("thorp run s.json --json");
    assert_true(seven == digest_after("thorp run s.json --seed 7 --json"));
    assert_true(seven != digest_after("thorp run s.json --seed 8 --json"));
    assert_true(seven ==
                digest_after("thorp run s.json --json --audit --twin --vanilla --trace t"));
}

TEST(a_saved_run_continues_as_the_unbroken_one_with_no_mod_folder)
{
    put_file("mods/extra/items.json", "{\"items\": [{\"name\": \"pearl\"}]}");
    put_scenario("tests/s.json",
                 "\"mods\": [\"../mods/extra\"], \"commands\": [{\"tick\": 900, \"do\": \"spawn\", "
                 "\"kind\": \"citizen\", \"at\": [20, 20]}],");
    uint64_t unbroken = digest_after("thorp run tests/s.json --ticks 2000 --json");
    assert_contains(file_text("out"), "\"pearl\"");
    shell(0, "thorp run tests/s.json --ticks 77 --save town && rm -r mods");
    assert_true(unbroken == digest_after("thorp run --load town --save town --ticks 1923 --json"));
}

TEST(a_save_remembers_whether_the_steward_plays)
{
    uint64_t played = digest_after("thorp run --ticks 5000 --json --twin");
    shell(0, "thorp run --ticks 2250 --save town");
    assert_true(played == digest_after("thorp run --load town --ticks 2750 --json"));
    uint64_t unplayed = digest_after("thorp run --ticks 5000 --json --vanilla");
    shell(0, "thorp run --ticks 2250 --save town --vanilla --replace");
    assert_true(unplayed == digest_after("thorp run --load town --ticks 2750 --json"));
}

TEST(a_generated_map_is_judged_by_the_seed_that_is_run)
{
    // Half the cells are water. Some cell that seed 1 floods must be usable under seed 2.
    put_file("marsh.json", "{\"landscapes\": [{\"name\": \"marsh\", \"layers\": [{\"noise\": \"n\","
                           "\"range\": [0, 1], \"terrain\": \"water\", \"percent\": 50}]}]}");
    put_file("s.json", "{\"mods\": [\"marsh.json\"], \"creatures\": [{\"at\": [X, 0]}],"
                       "\"map\": {\"generate\": 48, \"landscape\": \"marsh\"}}");
    shell(0, "for x in $(seq 0 47); do sed s/X/$x/ s.json >t.json;"
             "! thorp run t.json --ticks 0 --seed 1 && thorp run t.json --ticks 0 --seed 2 && exit;"
             "done; exit 1");
}

TEST(a_scenarios_own_keys_are_as_lenient_as_content)
{
    put_scenario("plain.json", "\"seed\": 7,");
    put_scenario("loose.json",
                 "\"seed\": 7.0, \"days\": null, \"mods\": null, \"base\": null,"
                 "\"expect\": {\"path\": \"births\", \"at_most\": 0, \"tick\": null},");
    uint64_t plain = digest_after("thorp run plain.json --json");
    assert_true(plain == digest_after("thorp run loose.json --json"));
    put_scenario("loose.json", "\"expect\": {\"path\": \"births\", \"at_least\": 5},");
    shell(1, "thorp run loose.json");
}

TEST(the_summary_reads_as_text)
{
    put_scenario("s.json", "");
    shell(0, "thorp run s.json");
    assert_contains(file_text("out"), "Population   1 (0 born, 0 died)");
    assert_contains(file_text("out"), "berries");
    assert_contains(file_text("out"), "Where the time went");
    assert_string_equal(file_text("err"), "");
}

TEST(dates_count_from_1_in_text_and_from_0_in_json)
{
    put_scenario("s.json", "\"expect\": [{\"path\": \"date.year\", \"equals\": 0},"
                           "{\"path\": \"date.month\", \"equals\": 4}],"
                           "\"commands\": [{\"do\": \"ignite\", \"target\": \"old barn.1\"}],");
    shell(0, "thorp run s.json --ticks 10");
    assert_contains(file_text("out"), "Year 1, month 5, 08:00");
    assert_contains(file_text("out"), "Year   1, month  5 ");
}

TEST(a_trace_has_a_line_for_each_event_in_order)
{
    put_scenario("s.json", "");
    shell(0, "thorp run s.json --ticks 3000 --trace trace");
    const char *text = file_text("trace");
    assert_contains(text, "\"event\":\"goal_start\",\"goal\":\"");
    assert_contains(text, "\"event\":\"step\"}");
    assert_contains(text, "\"result\":\"pass\"}");
    assert_contains(text, "\"result\":\"done\"}");
    int64_t tick = 0;
    for (; *text; text = strchr(text, '\n') + 1) {
        thorp_json *line = NULL;
        assert_int_equal(thorp_json_parse(NULL, "trace", text, strcspn(text, "\n"), &line, NULL),
                         0);
        assert_string_equal(thorp_json_text(thorp_json_get(line, "who")), "ada");
        assert_int_equal(thorp_json_count(thorp_json_get(line, "at")), 2);
        assert_in_range(thorp_json_scaled(thorp_json_get(line, "tick"), 1, -1), tick, 3000);
        tick = thorp_json_scaled(thorp_json_get(line, "tick"), 1, -1);
        thorp_json_destroy(line);
    }
}

TEST(a_goal_that_finds_a_job_is_traced_as_handed_over)
{
    put_file("call.json", "{\"jobs\": [{\"name\": \"call\", \"goal\": \"Answer\"}], \"goals\":"
                          "[{\"name\": \"Answer\", \"steps\": [{\"do\": \"work\"}]}]}");
    put_scenario("s.json",
                 "\"commands\": [{\"do\": \"post_job\", \"type\": \"call\", \"at\": [9, 9]}],");
    shell(0, "thorp run s.json --mod call.json --ticks 3000 --trace trace");
    assert_contains(file_text("trace"), "\"result\":\"handed_over\"}");
}

TEST(a_death_keeps_its_kind_and_tick)
{
    put_file("s.json",
             "{\"creatures\": [{\"id\": \"ada\", \"at\": [1, 1], \"needs\": {\"FOOD\": 0}}]}");
    shell(0, "thorp run s.json --ticks 36000 --save town >log && thorp why town ada --json");
    assert_in_range(printed_number("died_at"), 1, 36000);
    assert_string_equal(thorp_json_text(thorp_json_get(printed_json(), "kind")), "citizen");
    assert_string_equal(thorp_json_text(thorp_json_get(printed_json(), "entity")), "death");
}

TEST(expectations_hold_at_their_ticks_and_through_dotted_names)
{
    put_scenario("s.json",
                 "\"expect\": ["
                 "{\"path\": \"buildings.old barn.1.state\", \"equals\": \"built\"},"
                 "{\"tick\": 0, \"path\": \"creatures.ada.at\", \"equals\": [10, 20.0]},"
                 "{\"tick\": 0, \"path\": \"creatures.ada.at.1\", \"equals\": 20},"
                 "{\"tick\": 0, \"path\": \"creatures.ada.at[0]\", \"equals\": 10},"
                 "{\"path\": \"creatures.ada.kind\", \"equals\": \"citizen\"},"
                 "{\"tick\": 333, \"path\": \"tick\", \"at_least\": 333, \"at_most\": 333},"
                 "{\"path\": \"stock.berries\", \"at_most\": 199}],");
    shell(0, "thorp run s.json");
}

TEST(every_failed_expectation_is_reported_and_the_summary_still_printed)
{
    put_scenario("s.json", "\"expect\": [\n{\"path\": \"population\", \"at_least\": 2},\n"
                           "{\"path\": \"creatures.ada.alive\", \"equals\": false, \"tick\": 5},\n"
                           "{\"path\": \"population\", \"equals\": 1, \"tick\": 11}],");
    shell(1, "thorp run s.json --ticks 10 --json");
    assert_contains(
        file_text("err"),
        "s.json:2:1: error: expected population to be at least 2, but at tick 10 it is 1");
    assert_contains(file_text("err"),
                    "s.json:3:1: error: expected creatures.ada.alive to be false");
    assert_contains(file_text("err"),
                    "s.json:4:1: error: the expectation for tick 11 was not tested");
    assert_int_equal(printed_number("tick"), 10);
}

TEST(a_mistaken_expectation_never_passes)
{
    put_scenario("s.json", "\"expect\": [{\"path\": \"stock.beries\", \"at_most\": 0}],");
    shell(2, "thorp run s.json --ticks 1");
    assert_contains(file_text("err"), "there is no \"beries\"; did you mean \"berries\"?");
    put_scenario("s.json", "\"expect\": [{\"path\": \"population\", \"equal\": 0}],");
    refused("thorp run s.json", "did you mean \"equals\"?");
    put_scenario("s.json", "\"expect\": [{\"path\": \"population\"}],");
    refused("thorp run s.json", "an expectation needs");
}

TEST(a_refused_command_is_one_warning)
{
    put_scenario("s.json", "\"commands\": [{\"tick\": 5, \"do\": \"build\", \"type\": \"barn\", "
                           "\"at\": [4, 4]}],");
    shell(0, "thorp run s.json --ticks 200 2>&1 | grep -c 'warning: .*refused at tick'");
    assert_string_equal(file_text("out"), "1\n");
}

TEST(a_path_that_cannot_take_the_results_is_found_before_the_run)
{
    put_scenario("s.json", "");
    refused("thorp run s.json --years 9000 --save absent/town", "absent/town");
    refused("thorp run s.json --years 9000 --trace absent/trace", "absent/trace");
    refused("thorp run s.json --save ./s.json", "would overwrite");
    refused("thorp run s.json --save town --trace town", "would overwrite");
    assert_contains(file_text("s.json"), "ada");
}

TEST(ctrl_c_stops_at_a_tick_and_saves)
{
    put_scenario("s.json", "");
    assert_int_equal(mkfifo("trace", 0600), 0);
    // The trace's pipe tells that the run has begun, and holds it back until the signal is sent.
    const char *line = "exec thorp run s.json --years 9000 --save town --trace trace --json";
    pid_t child = start_shell(line);
    FILE *trace = fopen("trace", "r");
    assert_int_equal(fgetc(trace), '{');
    kill(child, SIGINT);
    while (fgetc(trace) != EOF) {
    }
    fclose(trace);
    assert_exit(child, line, 128 + SIGINT);
    char unbroken[100];
    snprintf(unbroken, sizeof unbroken, "thorp run s.json --json --ticks %ld",
             (long)printed_number("tick") + 100);
    uint64_t resumed = digest_after("thorp run --load town --ticks 100 --json");
    assert_true(resumed == digest_after(unbroken));
}

TEST(a_goal_that_spins_is_named_once)
{
    put_file("nap.json", "{\"name\": \"Nap\", \"selectors\": [{\"priority\": \"HIGHEST\"}],"
                         "\"steps\": [{\"do\": \"rest\", \"need\": \"SLEEP\", \"per_hour\": 8,"
                         "\"until\": 10}]}");
    shell(0, "thorp run --mod nap.json --ticks 3000 2>warnings &&"
             "test \"$(grep -c 'goal \"Nap\" keeps ending' warnings)\" = 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_length_comes_from_a_flag_or_else_from_the_scenario),
        SCRATCH_TEST(one_seed_gives_one_digest),
        SCRATCH_TEST(a_saved_run_continues_as_the_unbroken_one_with_no_mod_folder),
        SCRATCH_TEST(a_save_remembers_whether_the_steward_plays),
        SCRATCH_TEST(a_generated_map_is_judged_by_the_seed_that_is_run),
        SCRATCH_TEST(a_scenarios_own_keys_are_as_lenient_as_content),
        SCRATCH_TEST(the_summary_reads_as_text),
        SCRATCH_TEST(dates_count_from_1_in_text_and_from_0_in_json),
        SCRATCH_TEST(a_trace_has_a_line_for_each_event_in_order),
        SCRATCH_TEST(a_goal_that_finds_a_job_is_traced_as_handed_over),
        SCRATCH_TEST(a_death_keeps_its_kind_and_tick),
        SCRATCH_TEST(expectations_hold_at_their_ticks_and_through_dotted_names),
        SCRATCH_TEST(every_failed_expectation_is_reported_and_the_summary_still_printed),
        SCRATCH_TEST(a_mistaken_expectation_never_passes),
        SCRATCH_TEST(a_refused_command_is_one_warning),
        SCRATCH_TEST(a_path_that_cannot_take_the_results_is_found_before_the_run),
        SCRATCH_TEST(ctrl_c_stops_at_a_tick_and_saves),
        SCRATCH_TEST(a_goal_that_spins_is_named_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
