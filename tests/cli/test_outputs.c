// No output costs a town or a file that the user did not ask to lose.
#include "cli/program.h"

#define RUN "thorp run s.json "

static int64_t tick_of(const char *save)
{
    char line[128];
    snprintf(line, sizeof line, "thorp run --load %s --ticks 0 --json", save);
    shell(0, line);
    return printed_number("tick");
}

static void refused_and_kept(const char *line, const char *file, const char *words)
{
    char step[128];
    snprintf(step, sizeof step, "cp %s was", file);
    shell(0, step);
    refused(line, words);
    snprintf(step, sizeof step, "cmp %s was", file);
    shell(0, step);
}

TEST(a_save_replaces_only_its_own_town_and_no_later_state)
{
    put_scenario("s.json", "");
    put_file("bare.json", "{\"map\": {\"size\": [32, 32]}}");
    shell(0, RUN "--ticks 20 --save t && " RUN "--ticks 20 --save t && cp t early && "
                 "thorp run --load t --ticks 10 --save t");
    refused_and_kept(RUN "--seed 2 --ticks 99 --save t", "t", "another town (seed 1, tick 30)");
    refused_and_kept("thorp run bare.json --ticks 99 --save t", "t", "another town");
    refused_and_kept("thorp run --load early --ticks 9 --save t", "t", "a later state");
    refused_and_kept("thorp bench --citizens 1 --ticks 1 --save t", "t", "add --replace");
    refused_and_kept("ln -s t link; " RUN "--ticks 1 --save link", "t", "a later state");
    shell(0, "head -c 900 t >torn");
    refused_and_kept(RUN "--ticks 99 --save torn", "torn", "damaged");
    shell(0, RUN "--ticks 1 --no-compress --save torn.raw && echo >>torn.raw");
    refused_and_kept(RUN "--ticks 99 --save torn.raw", "torn.raw", "holds a save that is damaged");
    shell(0, RUN "--seed 2 --ticks 7 --save t --replace");
    assert_int_equal(tick_of("t"), 7);
}

TEST(a_save_does_not_replace_another_branch_of_its_town)
{
    put_scenario("s.json", "");
    put_file("m.json", "{\"patches\": [{\"section\": \"buildings\", \"name\": \"barn\", "
                       "\"field\": \"storage.capacity\", \"set\": 98765}]}");
    shell(0, RUN "--ticks 20 --save root && thorp run --load root --mod m.json --ticks 7 --save t "
                 "&& cp t was");
    shell(2, "thorp run --load root --ticks 7 --save t");
    shell(2, RUN "--ticks 99 --save t");
    assert_contains(file_text("err"), "another branch of this town, which differs at tick 27");
    shell(0, "cmp t was");
    assert_int_equal(tick_of("t-3"), 99);
    shell(0, "thorp run --load root --mod m.json --ticks 70 --twin --save t");
    shell(0, "thorp run --load t-2 --ticks 99 --save t-3 && " RUN "--ticks 200 --save t-3");
    shell(0, "test ! -e t-4 && cp t was && thorp run --load t-3 --ticks 1 --save t && cmp was t-4");
    assert_int_equal(tick_of("t"), 201);
    shell(0, RUN "--ticks 300 --save t --replace && test ! -e t-5");
}

static const char *const writers[][2] = {
    {"thorp run s.json --ticks 9 --save", "save"},
    {"thorp run s.json --ticks 9 --trace", "trace"},
    {"thorp bench --citizens 1 --ticks 1 --scenario", "city"},
    {"thorp sweep s.json --ticks 9 --seeds 1..1 --report", "report"},
    {"thorp path m.map m.scen --paths", "paths"},
    {"thorp graph nap.json --out", "graph"},
#ifdef THORP_WITH_SESSION
    {"thorp run s.json --ticks 9 --record", "recording"},
#endif
};

TEST(an_output_replaces_its_own_kind_and_no_other)
{
    put_scenario("s.json", "");
    put_file("nap.json", "{\"name\": \"Nap\", \"steps\": [{\"do\": \"wait\", \"hours\": 1}]}");
    put_file("m.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    put_file("m.scen", "version 1\n0\tm.map\t2\t1\t0\t0\t1\t0\t1\n");
    shell(0, "cp s.json scenario.dot; " RUN "--ticks 1 --json >summary.dot");
    size_t count = sizeof writers / sizeof *writers;
    char line[256];
    for (size_t i = 0; i < 2 * count; i++) {
        snprintf(line, sizeof line, "%s %s.dot", writers[i / 2][0], writers[i / 2][1]);
        shell(0, line);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t other = 0; other < count + 2; other++) {
            char file[32];
            snprintf(file, sizeof file, "%s.dot",
                     other < count    ? writers[other][1]
                     : other == count ? "scenario"
                                      : "summary");
            snprintf(line, sizeof line, "%s %s", writers[i][0], file);
            if (other != i) {
                refused_and_kept(line, file, "it is not ");
            }
        }
    }
}

TEST(two_outputs_cannot_share_a_file_however_it_is_spelt)
{
    put_scenario("s.json", "");
    refused(RUN "--save a --trace ./a", "also given as --save");
    refused("ln -s a link; " RUN "--save a --record link", "also given as --save");
    refused("thorp bench --citizens 1 --save a --scenario link", "also given as --save");
    refused("thorp sweep --seeds 1..1 --out a --report ./link", "also given as --out");
    assert_int_not_equal(access("a", F_OK), 0);
    refused("touch a; ln a hard; " RUN "--trace a --record hard", "also given as --trace");
    refused(RUN "--save err", "standard error");
    shell(0, RUN "--ticks 1 --save /dev/null --trace /dev/null");
}

TEST(standard_output_is_added_to_and_a_save_sent_there_is_whole)
{
    put_scenario("s.json", "");
    shell(0, "echo first >log; " RUN "--ticks 9 --trace /dev/stdout >>log &&\n"
             "thorp sweep s.json --ticks 9 --seeds 1..1 --report /dev/stdout >>log &&\n"
             "thorp sweep s.json --ticks 9 --seeds 1..1 --report /dev/fd/3 3>>log >/dev/null &&\n"
             "grep -o '^first\\|^Population\\|^{\"seed\\|^</html>' log");
    assert_string_equal(file_text("out"), "first\nPopulation\n{\"seed\n</html>\n</html>\n");
    shell(0, RUN "--ticks 9 --save /dev/stdout | cat >piped; " RUN "--ticks 8 --save sent >sent");
    assert_contains(file_text("err"), "Population");
    assert_int_equal(tick_of("piped"), 9);
    assert_int_equal(tick_of("sent"), 8);
}

#ifdef THORP_WITH_SESSION
// The trace is opened after the save's path was tested, so a pipe holds the run up in between.
TEST(a_town_whose_place_is_taken_during_the_run_is_saved_beside_it)
{
    put_scenario("s.json", "");
    shell(0, RUN "--seed 2 --ticks 5 --save other && mkfifo pipe && touch t-2.thorp");
    shell(2, RUN "--ticks 9 --save t.thorp --record r --trace pipe &\n"
                 "while [ ! -e r ] && kill -0 $!; do sleep 0.01; done\n"
                 "cp other t.thorp; cat pipe; wait $!");
    assert_contains(file_text("err"), "saved as \"t-3.thorp\" instead");
    assert_int_equal(tick_of("t.thorp"), 5);
    assert_int_equal(tick_of("t-3.thorp"), 9);
}

TEST(a_recording_of_another_town_or_a_later_state_is_kept_aside)
{
    put_scenario("s.json", "");
    shell(0, RUN "--ticks 9 --record r.rec && " RUN "--ticks 20 --record r.rec && cp r.rec first");
    shell(0, RUN "--seed 2 --ticks 30 --record r.rec && cmp first r-2.rec && cp r.rec second");
    assert_contains(file_text("err"), "/r-2.rec");
    shell(0, "ln -s r.rec link && " RUN "--seed 2 --ticks 5 --record link && cmp second r-3.rec");
    shell(0, RUN "--ticks 1 --record r.rec --replace && test -L link && test ! -e r-4.rec");
    shell(0, RUN "--ticks 3 --save t && cp t was && thorp replay first --save t && cmp was t-2");
}

TEST(a_recording_that_is_open_elsewhere_stays_whole_when_it_is_recorded_over)
{
    put_scenario("s.json", "");
    shell(0, RUN "--ticks 90 --record r >/dev/null && exec 3<r && " RUN
                 "--ticks 5 --record r >/dev/null && thorp replay /dev/fd/3 --json");
    assert_int_equal(printed_number("tick"), 90);
    refused_and_kept("thorp replay r --save s.json", "s.json", "it is not a save");
    shell(0, "thorp replay r --save t");
    refused_and_kept("thorp replay r --seek 2 --save t", "t", "a later state");
}
#endif

TEST(a_mod_that_only_changes_numbers_is_not_dropped_unasked)
{
    static const char patch[] = "{\"patches\": [{\"section\": \"buildings\", \"name\": \"barn\", "
                                "\"field\": \"storage.capacity\", \"set\": 98765}]}";
    put_scenario("s.json", "");
    put_file("big/mod.json", "{\"name\": \"big-barns\"}");
    put_file("big/a.json", patch);
    put_file("loose.json", patch);
    put_file("other/a.json", "{\"items\": [{\"name\": \"amber\"}]}");
    shell(0, RUN "--ticks 1 --mod big --mod loose.json --save t && "
                 "thorp run --load t --ticks 1 --save t");
    refused_and_kept("thorp run --load t --mod other --save t", "t",
                     "would drop mod \"big-barns\"\nthorp: would drop mod \"loose.json\"");
    shell(0, "thorp run --load t --ticks 1 --mod big --mod loose.json --mod other --save t");
    shell(0, "cp loose.json moved.json; thorp run --load t --ticks 1 --mod moved.json --mod other");
    shell(0, "thorp run --load t --ticks 1 --mod other --drop-missing --save t");
    assert_contains(file_text("err"), "dropped mod \"big-barns\"");
}

TEST(nothing_that_is_printed_can_steer_a_terminal)
{
    put_file("odd.json", "{\"goals\": [{\"name\": \"Nap\", \"x-a\": \"\\u009b2J\", "
                         "\"steps\": [{\"do\": \"wait\", \"hours\": 1}]}]}");
    put_file("s.json", "{\"map\": {\"size\": [32, 32]}, \"mods\": [\"odd.json\"],"
                       "\"creatures\": [{\"id\": \"a\\u009b2J\", \"at\": [1, 1]}]}");
    put_file("goal.json",
             "{\"name\": \"a\\u009b2J\", \"steps\": [{\"do\": \"wait\", \"hours\": 1}]}");
    static const char *const lines[] = {
        RUN "--ticks 9 --save t --json",
        RUN "--ticks 9 --trace /dev/stdout",
        "thorp dump t",
        "thorp why t \"$(printf 'a\\302\\2332J')\" --json",
        "thorp blame goals Nap --mod odd.json --json",
        "thorp graph goal.json",
        "thorp sweep s.json --ticks 9 --seeds 1..1",
    };
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        shell(0, lines[i]);
        assert_contains(file_text("out"), "\\u009b2J");
        assert_null(strchr(file_text("out"), '\x9b'));
    }
    refused("thorp dump \"$(printf 'a\\233')\"", "\"a\xef\xbf\xbd\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_replaces_only_its_own_town_and_no_later_state),
        SCRATCH_TEST(a_save_does_not_replace_another_branch_of_its_town),
        SCRATCH_TEST(an_output_replaces_its_own_kind_and_no_other),
        SCRATCH_TEST(two_outputs_cannot_share_a_file_however_it_is_spelt),
        SCRATCH_TEST(standard_output_is_added_to_and_a_save_sent_there_is_whole),
        SCRATCH_TEST(a_mod_that_only_changes_numbers_is_not_dropped_unasked),
        SCRATCH_TEST(nothing_that_is_printed_can_steer_a_terminal),
#ifdef THORP_WITH_SESSION
        SCRATCH_TEST(a_town_whose_place_is_taken_during_the_run_is_saved_beside_it),
        SCRATCH_TEST(a_recording_of_another_town_or_a_later_state_is_kept_aside),
        SCRATCH_TEST(a_recording_that_is_open_elsewhere_stays_whole_when_it_is_recorded_over),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
