// Scripts through the thorp program, as a modder meets them.
#include "cli/program.h"

#define COPY_EXAMPLES "cp -r '" THORP_SOURCE_DIR "/examples/plugins/'*/ . && chmod -R u+w ."
#define FESTIVAL "thorp run harvest_festival/scenarios/good_year.json --json "
#define FAMINE "thorp run town_spirit/scenarios/famine.json --json "

TEST(a_new_mod_passes_its_scenario_only_while_its_script_runs)
{
    shell(0, "thorp new my-mod --script && thorp check my-mod --strict && test -s "
             "my-mod/.schemas/thorp.lua");
    shell(0, "thorp run my-mod/scenarios/tune.json --twin --audit");
    assert_contains(file_text("err"), "has whistled a tune");
    shell(0, "sed -i 's/parameters.most/parameter.most/' my-mod/hooks/*");
    shell(1, "thorp run my-mod/scenarios/tune.json");
    assert_contains(file_text("err"),
                    "in the condition QUIET_DAY, whistle.lua:15: attempt to index");
    shell(0, "echo end >>my-mod/hooks/whistle.lua");
    shell(1, "thorp check my-mod");
    assert_contains(file_text("out"), "hooks/whistle.lua:27:1: error:");
    shell(1, "mv my-mod/hooks/whistle.lua my-mod && thorp check my-mod");
    assert_contains(file_text("out"), "scripts belong in hooks/");
}

TEST(the_examples_are_the_same_unbroken_twinned_loaded_and_replayed)
{
    shell(0, COPY_EXAMPLES
          " && thorp check harvest_festival --strict && thorp check town_spirit --strict");
    assert_true(digest_after(FAMINE "--twin --audit") == digest_after(FAMINE));
    uint64_t unbroken = digest_after(FESTIVAL "--record run.rec");
    assert_true(digest_after(FESTIVAL "--twin --audit") == unbroken);
    shell(0, "thorp run harvest_festival/scenarios/good_year.json --ticks 2200 --save dance.thorp;"
             "rm -r harvest_festival && thorp why dance.thorp ada");
    assert_contains(file_text("out"), "Dance");
    assert_true(digest_after("thorp run --load dance.thorp --ticks 3200 --json") == unbroken);
    assert_true(digest_after("thorp replay run.rec --json") == unbroken);
    refused("thorp run --load dance.thorp --vanilla", "has plugins, which --vanilla does not run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_new_mod_passes_its_scenario_only_while_its_script_runs),
        SCRATCH_TEST(the_examples_are_the_same_unbroken_twinned_loaded_and_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
