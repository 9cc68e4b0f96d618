// The modder's commands: new, blame, graph, schema, and check on a mod with many mistakes.
#include "cli/program.h"

#define EXAMPLES "\"" THORP_SOURCE_DIR "/examples/mods\""

static void each_example_mod_passes_its_scenario_and_they_work_together(void **state)
{
    (void)state;
    shell(0, "thorp check --strict " EXAMPLES "/thirst " EXAMPLES "/mushroom_farm");
    shell(0, "thorp run --audit " EXAMPLES "/thirst/scenarios/two_banks.json");
    shell(0, "thorp run --audit " EXAMPLES "/mushroom_farm/scenarios/only_food.json");
    shell(0, "thorp run --audit --twin " EXAMPLES "/together.json");
    shell(0, "thorp run " EXAMPLES "/thirst/scenarios/two_banks.json --mod " EXAMPLES
             "/mushroom_farm");
}

static void nobody_in_the_stock_town_dies_of_a_mods_thirst(void **state)
{
    (void)state;
    shell(0, "for mod in " EXAMPLES "/thirst \"$THORP_CONTENT/kutm\"; do"
             "  thorp run --days 5 --json --mod \"$mod\" | grep -q '\"thirst\":0' || exit 1; done");
}

static void a_new_mod_is_clean_and_passes_its_own_scenario(void **state)
{
    (void)state;
    shell(0, "thorp new 'Zoë \"& co/' && cd Zo* && thorp check --strict . &&"
             " thorp run scenarios/morning.json");
    shell(0, "mkdir here && cd here && thorp new . && grep -q '\"here\"' mod.json");
    put_file("here/mod.json", "mine");
    refused("thorp new here", "needs a new or empty folder");
    assert_string_equal(file_text("here/mod.json"), "mine");
    refused("thorp new a:b", "no colon");
    refused("thorp new absent/mod", "cannot make");
}

static void blame_names_the_mod_behind_each_value(void **state)
{
    (void)state;
    shell(0, "mkdir cheap");
    put_file("cheap/mod.json",
             "{\"name\": \"bargains\", \"patches\":\n{\"section\": \"buildings\", "
             "\"name\": \"wall\", \"field\": \"cost\", \"set\": {\"stone\": 7, "
             "\"log\": 1}}}");
    put_file("cheap.json", "{\"patches\": {\"section\": \"buildings\", \"name\": \"wall\", "
                           "\"field\": \"cost.stone\", \"set\": 9}}");
    shell(0, "thorp blame buildings wall --mod cheap/ --mod cheap.json");
    assert_contains(file_text("out"), "cost.log = 1  (bargains, cheap/mod.json:2)\n"
                                      "cost.stone = 9  (cheap.json, cheap.json:1)\n"
                                      "    was 7  (bargains, cheap/mod.json:2)\n"
                                      "    was 1  (base, ");
    assert_contains(file_text("out"), "name = \"wall\"  (base, ");

    shell(0, "thorp blame buildings wall cost.stone --mod cheap --mod cheap.json --json");
    const thorp_json *values = thorp_json_get(printed_json(), "values");
    assert_int_equal(thorp_json_count(values), 1);
    assert_int_equal(thorp_json_count(thorp_json_get(thorp_json_at(values, 0), "earlier")), 2);
    shell(0, "thorp blame calendar ticks_per_hour");
    assert_contains(file_text("out"), "ticks_per_hour = 750  (base, ");
    shell(0, "thorp blame buildings wall cos");
    assert_string_equal(file_text("out"), "No mod sets cos.\n");
    refused("thorp blame buildings wal", "did you mean \"wall\"");
    refused("thorp blame buildings", "name one of the buildings");
    refused("thorp blame bildings wall", "no section");
}

static void graphviz_draws_a_goal_with_its_names_as_they_are(void **state)
{
    (void)state;
    shell(0, "thorp graph 'Sleep in bed goal'");
    assert_contains(file_text("out"),
                    "\"0 LocateBed\" -> \"0 SleepOnFloor\" [label=\"fail\", style=dashed");
    assert_contains(file_text("out"), "NEED_URGENT in ANY\\l  if SLEEP <= ");
    put_file("odd.json",
             "[{\"name\": \"A \\\"<b>\\\" &amp; \\\\N\\\\\", \"initialActions\": \"Un\\\"known\"},"
             " {\"name\": \"B\", \"steps\": [\"go\", {\"do\": \"wait\"}, \"go\"]}]");
    shell(0, "thorp graph odd.json --out odd.svg");
    assert_contains(file_text("odd.svg"), ">A &quot;&lt;b&gt;&quot; &amp;amp; \\N\\</text>");
    assert_contains(file_text("odd.svg"), ">Un&quot;known</text>");
    shell(0, "test $(grep -c '>go</text>' odd.svg) = 2");
    refused("t=$(command -v thorp); PATH=/nowhere \"$t\" graph odd.json --out odd.svg",
            "install Graphviz");
    assert_contains(file_text("odd.svg"), "</svg>");
    refused("thorp graph Slep", "there is no \"Slep\"");
    refused("thorp graph odd.json --out odd.doc", "must end in");
    refused("echo {} >none.json; thorp graph none.json", "holds no goal");
}

static void check_reports_the_mistakes_of_every_file_at_once(void **state)
{
    (void)state;
    shell(0, "mkdir -p bad/scenarios");
    put_file("bad/a.json",
             "{\"items\": [{\"name\": \"x\", \"weight\": \"5\", \"effects\": {\"FOD\": 1}}]}");
    put_file("bad/b.json", "{\"items\": [");
    put_file("bad/c.json",
             "{\"name\": \"G\", \"kinds\": \"citisen\", \"steps\": [\"Fly\", \"Swim\"],"
             " \"selectors\": {\"priority\": \"SOON\"}}");
    put_file("bad/scenarios/s.json", "{\"map\": }");
    shell(1, "thorp check bad");
    static const char *const expected[] = {"\"weight\"", "\"FOD\"",  "b.json:1:", "\"citisen\"",
                                           "\"Fly\"",    "\"Swim\"", "\"SOON\"",  "s.json:1:9"};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_contains(file_text("out"), expected[i]);
    }
    assert_contains(file_text("out"), "8 errors");

    // The citizen lacks the need only through the typing mistake, so no lint follows from that.
    put_file("typo.json", "{\"patches\": {\"section\": \"kinds\", \"name\": \"citizen\", "
                          "\"field\": \"needs.0\", \"set\": \"FOD\"}}");
    shell(1, "thorp check typo.json");
    assert_contains(file_text("out"), "1 error, 0 warnings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_example_mod_passes_its_scenario_and_they_work_together),
        SCRATCH_TEST(nobody_in_the_stock_town_dies_of_a_mods_thirst),
        SCRATCH_TEST(a_new_mod_is_clean_and_passes_its_own_scenario),
        SCRATCH_TEST(blame_names_the_mod_behind_each_value),
        SCRATCH_TEST(graphviz_draws_a_goal_with_its_names_as_they_are),
        SCRATCH_TEST(check_reports_the_mistakes_of_every_file_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
