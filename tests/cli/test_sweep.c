// `thorp sweep` from end to end: its lines, resuming, shards under GNU parallel, and the report.
#include "cli/program.h"

#define SWEEP "thorp sweep s.json --ticks 900 --seeds 1..3 --set buildings.wall.cost.stone=2,5 "

TEST(a_line_is_the_run_with_that_seed_and_patch)
{
    put_scenario("s.json", "");
    put_file("patch.json", "{\"patches\": [{\"section\": \"buildings\", \"name\": \"wall\", "
                           "\"field\": \"cost.stone\", \"set\": 5}]}");
    uint64_t alone = digest_after("thorp run s.json --ticks 900 --seed 2 --mod patch.json --json");
    assert_true(alone == digest_after(SWEEP ">all && sed -n 5p all"));
    assert_contains(file_text("out"), "{\"seed\":2,\"format\":1,\"simulation\":");
    assert_contains(file_text("out"), "\"set\":{\"buildings.wall.cost.stone\":5}");
    assert_true(alone != digest_after("sed -n 2p all"));
    shell(0, "test $(wc -l <all) = 6 && " SWEEP "--jobs 1 | cmp - all && " SWEEP
             "--jobs 5 | cmp - all");
}

TEST(a_sweep_cut_short_resumes_without_playing_a_run_twice)
{
    put_scenario("s.json", "");
    // The mark shows that a line was kept, not played again.
    shell(0, SWEEP "| sed '2s/\"messages\":\"/&kept/' >all && head -n 2 all >cut &&"
                   "sed -n 4p all | head -c 90 >>cut && " SWEEP "--out cut && cmp cut all");
    assert_contains(file_text("err"), "line 3 of \"cut\" was cut short");
    assert_contains(file_text("err"), "2 of 6 runs are already in");
    shell(0, SWEEP "--seeds 4..4 --out cut && test $(wc -l <cut) = 8");
}

TEST(a_file_of_something_else_is_left_alone)
{
    put_scenario("s.json", "");
    put_file("notes", "my notes");
    shell(0, SWEEP "--out runs && cp runs before");
    refused(SWEEP "--out notes", "not a sweep's result");
    refused(SWEEP "--out runs --ticks 901", "other options");
    put_scenario("s.json", "\"expect\": [{\"path\": \"births\", \"equals\": 0}],");
    refused(SWEEP "--out runs", "another scenario");
    shell(0, "cmp runs before");
    assert_string_equal(file_text("notes"), "my notes");
}

TEST(shards_under_gnu_parallel_merge_into_the_single_run)
{
    put_scenario("s.json", "");
    shell(0, SWEEP "--out single --report single.html");
    shell(0, "export HOME=. && parallel " SWEEP "--shard {}/4 --out part{} ::: 1 2 3 4 &&"
             "cat part? >merged && " SWEEP "--out merged --report merged.html &&"
             "cmp single merged && cmp single.html merged.html");
    assert_contains(file_text("err"), "6 of 6 runs are already in");
    shell(0, "export HOME=. && parallel " SWEEP "--shard {}/2 ::: 0 1 | sort >sorted &&"
             "sort single | cmp - sorted");
}

TEST(the_report_stands_alone_and_keeps_names_as_text)
{
    put_scenario("s.json", "\"expect\": [{\"path\": \"population\", \"equals\": \"<script>\"}],");
    shell(1, "thorp sweep s.json --seeds 1..2 --ticks 99 --report r.html "
             "--set 'buildings.wall.description=<b>,\"x, y\"'");
    assert_contains(file_text("err"), "4 of 4 runs failed");
    const char *page = file_text("r.html");
    assert_contains(page, "description=&#34;&#60;b&#62;&#34;");
    assert_contains(page, "description=&#34;x, y&#34;");
    assert_contains(page, ">berries</text>");
    assert_contains(page, "Causes of death");
    assert_null(strstr(page, "<script"));
    assert_null(strstr(page, "http"));
}

TEST(follies_are_named_plotted_and_can_be_expected)
{
    shell(1, "thorp sweep '" THORP_SOURCE_DIR "/tests/town/cases/near-store.json' --seeds 1..1 "
             "--follies --set common_sense.candidates=1,0 --out runs.jsonl --report r.html");
    assert_contains(file_text("runs.jsonl"), "creature 3: detour: its errand costs");
    assert_contains(file_text("r.html"), "Follies per run.");
    assert_contains(file_text("r.html"), ">detour");
    put_scenario("s.json", "\"expect\": [{\"path\": \"follies.total\", \"at_least\": 1}],");
    shell(1, "thorp run s.json --ticks 99");
    assert_contains(file_text("err"),
                    "expected follies.total to be at least 1, but at tick 99 it is 0");
}

TEST(a_mistaken_sweep_is_refused_before_it_starts)
{
    refused("thorp sweep", "--seeds");
    refused("thorp sweep --seeds 5..1", "rising range");
    refused("thorp sweep --seeds 1..2 --shard 3/2", "--shard needs I/N");
    refused("thorp sweep --seeds 1..2 --set buildings.wall.cost.stone", "--set needs");
    refused("thorp sweep --seeds 1..2 --set buildings.wall.cost.stone=1,", "empty value");
    refused("thorp sweep --seeds 1..2 --set buildings.wal.cost.stone=1", "did you mean \"wall\"?");
    refused("thorp sweep --seeds 1..2 --set buildings.wall.cots.stone=1", "did you mean \"cost\"?");
    refused("thorp sweep --seeds 1..2 --set buildings.wall.cost.stone=1,much", "stone=\"much\"");
    refused("thorp sweep --seeds 1..2 --report absent/r.html", "absent/r.html");
    shell(0, "thorp sweep --seeds 1..1 --ticks 1 --out runs && cp runs before");
    refused("thorp sweep --seeds 1..1 --ticks 1 --report runs", "it is not a sweep's report");
    shell(0, "cmp runs before");
}

TEST(a_mistyped_key_of_the_stock_start_stops_a_sweep)
{
    refused("thorp sweep --seeds 1..1 --set new_town.wildlfe=true", "did you mean \"wildlife\"?");
    refused("thorp sweep --seeds 1..1 --set new_town.map.genrate=64", "mean \"generate\"?");
    refused("thorp sweep --seeds 1..1 --set parties.settlers.creatures.0.aeg=9", "mean \"age\"?");
    refused("thorp sweep --seeds 1..1 --set "
            "'new_town.commands=[{\"do\":\"spawn\",\"at\":[1,1],\"knid\":\"deer\"}]'",
            "mean \"kind\"?");
}

TEST(runs_of_another_simulation_or_content_give_their_report_and_are_never_added_to)
{
    put_scenario("s.json", "");
    shell(0, SWEEP "--out runs && sed 's/\"simulation\":/&9/' runs >old && cp old before");
    shell(2, SWEEP "--out old --report old.html");
    assert_contains(file_text("err"), "played with another simulation version");
    assert_contains(file_text("old.html"), "6 runs of 900 ticks");
    refused(SWEEP "--out old", "add --report");
    refused(SWEEP "--seeds 1..4 --out old --report part.html", "lacks 2 of the 8 runs");
    assert_contains(file_text("part.html"), "6 runs of 900 ticks");
    refused("thorp sweep s.json --ticks 900 --seeds 7..8 --out old", "nothing can be added");
    shell(0, "cmp old before && cp runs before && cat runs old >both");
    refused(SWEEP "--out both", "line 7 of \"both\" was played with other content or another");

    put_file("gems.json", "{\"items\": [{\"name\": \"opal\"}]}");
    shell(0, SWEEP "--mod gems.json --out runs --report r.html; [ $? = 2 ] && cmp runs before");
    assert_contains(file_text("err"), "played with other content");
    shell(0, "sed -i 's/\"format\":1/\"format\":2/' runs");
    refused(SWEEP "--out runs", "has format 2, but this Thorp reads format 1");
}

// Every later version has to read the file, so it is never written again.
TEST(a_frozen_file_of_results_gives_its_report)
{
    shell(0, "cp '" THORP_SOURCE_DIR "'/tests/cli/frozen/sweep.* . && thorp sweep sweep.json "
             "--days 0.1 --seeds 1..1 --set buildings.wall.cost.stone=2,5 --out sweep.format-1 "
             "--report r.html; test -s r.html");
    assert_contains(file_text("r.html"), "2 runs of 1800 ticks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_line_is_the_run_with_that_seed_and_patch),
        SCRATCH_TEST(a_sweep_cut_short_resumes_without_playing_a_run_twice),
        SCRATCH_TEST(a_file_of_something_else_is_left_alone),
        SCRATCH_TEST(shards_under_gnu_parallel_merge_into_the_single_run),
        SCRATCH_TEST(the_report_stands_alone_and_keeps_names_as_text),
        SCRATCH_TEST(follies_are_named_plotted_and_can_be_expected),
        SCRATCH_TEST(a_mistaken_sweep_is_refused_before_it_starts),
        SCRATCH_TEST(
            runs_of_another_simulation_or_content_give_their_report_and_are_never_added_to),
        SCRATCH_TEST(a_mistyped_key_of_the_stock_start_stops_a_sweep),
        SCRATCH_TEST(a_frozen_file_of_results_gives_its_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
