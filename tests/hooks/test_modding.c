// Plugins through the thorp program, as a modder meets them.
#include "cli/program.h"

#define EXAMPLES "'" THORP_SOURCE_DIR "/examples/plugins'"
#define COMPILE "clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry "
#define FESTIVAL "thorp run harvest_festival/scenarios/good_year.json --json "

static void build_example(const char *mod, const char *plugin)
{
    char line[4096];
    snprintf(line, sizeof line,
             "cp -r " EXAMPLES "/%s . && chmod -R u+w . && cd %s/hooks && " COMPILE
             "-I'" THORP_SOURCE_DIR "/include/thorp/plugin' -o %s.wasm %s.c && rm *.lua",
             mod, mod, plugin, plugin);
    shell(0, line);
}

TEST(the_festival_is_the_same_unbroken_reloaded_twinned_and_replayed)
{
    build_example("harvest_festival", "festival");
    uint64_t unbroken = digest_after(FESTIVAL "--record run.rec");
    assert_true(digest_after(FESTIVAL "--twin --audit") == unbroken);
    shell(0, "thorp run harvest_festival/scenarios/good_year.json --ticks 2200 --save dance.thorp;"
             "thorp run harvest_festival/scenarios/good_year.json --ticks 9 --save early.thorp;"
             "rm -r harvest_festival");
    assert_true(digest_after("thorp run --load dance.thorp --ticks 3200 --json") == unbroken);
    assert_true(digest_after("thorp replay run.rec --json") == unbroken);
    shell(0, "thorp why dance.thorp ada");
    assert_contains(file_text("out"), "Dance");
    shell(0, "thorp why early.thorp ada");
    assert_contains(file_text("out"), "it is not the evening of the harvest festival");
    refused("thorp run --load dance.thorp --vanilla", "has plugins, which --vanilla does not run");
    assert_null(strstr(file_text("err"), "unknown action"));
}

#ifdef THORP_WITH_LUA
TEST(each_example_does_the_same_in_lua_and_in_c)
{
    build_example("harvest_festival", "festival");
    build_example("town_spirit", "spirit");
    shell(0, "for scenario in */scenarios/*.json; do thorp run $scenario --trace c.jsonl &&"
             " thorp run " EXAMPLES "/$scenario --trace lua.jsonl && cmp c.jsonl lua.jsonl &&"
             " grep -qE 'Dance|Wander' lua.jsonl && rm *.jsonl || exit 1; done");
}
#endif

TEST(the_towns_spirit_follows_its_events)
{
    build_example("town_spirit", "spirit");
    shell(0, "thorp check town_spirit --strict && thorp run town_spirit/scenarios/famine.json");
}

TEST(the_template_works_once_it_is_built_as_it_says)
{
    shell(0, "thorp new 'my m\xc3\xb6"
             "d' --plugin >advice");
    shell(1, "thorp check my*");
    assert_contains(file_text("out"), "has not been built");
    shell(0, "cd my* && sed -n 's/^  //p' ../advice | sh -e && thorp check . --strict");
    put_scenario("town.json", "");
    shell(0, "thorp run town.json --mod my* --days 1 --twin");
    assert_contains(file_text("err"), "d/whistle, tick");
    assert_contains(file_text("err"), "has whistled a tune");
}

static void put_plugin(const char *body)
{
    char text[512];
    snprintf(text, sizeof text, "(module (memory (export \"memory\") 1) %s)", body);
    put_file("rule.wat", text);
    shell(0, "mkdir -p bare/hooks && wat2wasm rule.wat -o bare/hooks/rule.wasm");
}

TEST(check_and_run_name_the_mod_of_a_bad_plugin)
{
    put_scenario("town.json", "");
    put_plugin("(func (export \"on_tick\") (drop (f32.const 1)))");
    shell(1, "thorp check bare");
    assert_contains(file_text("out"), "bare/hooks/rule.wasm:1:1: error: the plugin \"rule\" of the "
                                      "mod \"bare\" cannot be used: it uses floating point");
    refused("thorp run town.json --mod bare", "floating point");
    put_plugin("(func (export \"on_tick\") (loop (br 0)))");
    shell(0, "thorp check bare --strict && thorp run town.json --mod bare --ticks 9 --twin");
    assert_contains(file_text("err"), "of the mod \"bare\" was disabled at tick 1: in on_tick");
    assert_contains(file_text("out"), "bare/rule");
    shell(0, "mv bare/hooks/rule.wasm bare && thorp check bare");
    assert_contains(file_text("out"), "plugins belong in hooks/");
    shell(0, "mkdir bare/art && echo {} >bare/art/look.jsonc && thorp check bare");
    assert_null(strstr(file_text("out"), "look.jsonc"));
}

TEST(vanilla_starts_a_town_with_no_plugins)
{
    put_scenario("town.json", "");
    put_plugin("(func (export \"on_tick\") unreachable)");
    build_example("harvest_festival", "festival");
#define PLAIN "thorp run town.json --ticks 50 --json "
    uint64_t plain = digest_after(PLAIN);
    assert_true(digest_after(PLAIN "--mod bare") != plain);
    assert_true(digest_after(PLAIN "--mod bare --vanilla") == plain);
    assert_string_equal(file_text("err"), "");
    assert_true(digest_after(PLAIN "--mod harvest_festival --vanilla") == plain);
    assert_contains(file_text("err"),
                    "harvest_festival:1:1: warning: --vanilla leaves this mod out");

    // The other keeps its JSON, with or without the festival beside it.
    build_example("town_spirit", "spirit");
#define BOTH "--mod harvest_festival --mod town_spirit "
    uint64_t spiritless = digest_after(PLAIN "--mod town_spirit --vanilla");
    assert_true(spiritless != plain && digest_after(PLAIN BOTH "--vanilla") == spiritless);
    assert_null(strstr(file_text("err"), "town_spirit"));
    shell(0, PLAIN BOTH "--save both.thorp");
    refused("thorp run --load both.thorp --vanilla " BOTH, "town_spirit/spirit");
    shell(0, "thorp run --load both.thorp --vanilla --drop-missing --ticks 9 --json " BOTH);
    assert_null(strstr(file_text("out"), "plugins"));
}

#define WIDE                                                                                       \
    "-I'" THORP_SOURCE_DIR "/include/thorp/plugin' '" THORP_SOURCE_DIR                             \
    "/tests/hooks/plugins/wide.c' "

TEST(wide_arithmetic_links_and_gives_what_the_native_compiler_does)
{
    put_scenario("s.json", "");
    shell(0, "clang " WIDE "-o native && ./native >wanted && grep 'sums 333328333350000 ' wanted");
    shell(0, "for level in -O1 -O2 -Oz; do " COMPILE WIDE "$level -o wide.wasm &&"
             " thorp run s.json --mod wide.wasm --ticks 1 2>&1 | grep -Ff wanted || exit 1; done");
}

TEST(a_plugin_that_only_its_debugging_information_makes_too_large_runs)
{
    put_scenario("s.json", "");
    shell(0, COMPILE WIDE "-g -o wide.wasm");
    // A custom section of 2 MiB, whose name is empty.
    shell(0, "printf '\\0\\200\\200\\200\\1' >>wide.wasm && head -c 2097152 /dev/zero >>wide.wasm");
    shell(0, "thorp run s.json --mod wide.wasm --ticks 1 --twin");
    assert_contains(file_text("err"), "sums 333328333350000 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_festival_is_the_same_unbroken_reloaded_twinned_and_replayed),
#ifdef THORP_WITH_LUA
        SCRATCH_TEST(each_example_does_the_same_in_lua_and_in_c),
#endif
        SCRATCH_TEST(the_towns_spirit_follows_its_events),
        SCRATCH_TEST(the_template_works_once_it_is_built_as_it_says),
        SCRATCH_TEST(check_and_run_name_the_mod_of_a_bad_plugin),
        SCRATCH_TEST(vanilla_starts_a_town_with_no_plugins),
        SCRATCH_TEST(wide_arithmetic_links_and_gives_what_the_native_compiler_does),
        SCRATCH_TEST(a_plugin_that_only_its_debugging_information_makes_too_large_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
