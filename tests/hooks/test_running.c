// When plugins are called, and what they can read and do.
#include "assembling.h"

#define SAYING(word, hook)                                                                         \
    LOG MEMORY "(data (i32.const 0) '" word "')" HOOK(hook, "(call $log (i32.const 0))")

static const char report_goal[] =
    "{'statuses': [{'name': 'marked'}], 'attributes': [{'name': 'luck'}],"
    " 'patches': [{'section': 'needs', 'name': 'FOOD', 'field': 'grace_hours', 'set': 0.1}],"
    " 'notable_events': [{'name': 'trial:reported', 'text': 'Said {name}.'}],"
    " 'goals': [{'name': 'Tell', 'cooldown': 9,"
    "   'selectors': [{'priority': 'HIGHEST', 'conditions': [{'type': 'MARKED'}]}],"
    "   'steps': [{'do': 'Report', 'word': 'hello', 'share': 0.25, 'loud': true}]}]}";

static town *compiled_town(const char *flags)
{
    char line[4096];
    snprintf(line, sizeof line,
             "clang --target=wasm32 -nostdlib -Wl,--no-entry %s -o reader.wasm "
             "-I'" THORP_SOURCE_DIR "/include/thorp/plugin' "
             "'" THORP_SOURCE_DIR "/tests/hooks/plugins/reader.c'",
             flags);
    run_tool(line);
    thorp_bytes code;
    thorp_rules *rules = plugin_rules(report_goal, NULL);
    assert_int_equal(thorp_file_read("reader.wasm", 1 << 24, &code, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "r.wasm", code.data, code.size, NULL), THORP_OK);
    thorp_bytes_free(&code);
    return town_open_with(rules, 1, hamlet);
}

TEST(c_compiled_with_any_usual_flags_can_use_every_import)
{
    static const char *const flags[] = {"-g", "-O2 -mcpu=mvp",
                                        "-Os -mbulk-memory -msign-ext -Wl,--export-all"};
    static const char *const lines[] = {
        "town 0 0/4/4 8, 750 18000 216000, 1 on 24x24",
        "barn 1 kind 4 at 2,2 6x4 state 1",
        "food 300, same 1, last 1",
        "laboure, need 100000, terrain 1 0",
        "extremes -9223372036854775808 -5% ??\xc3\xa9",
        "refused 1",
        "step 0: hello 25 1 9, luck 7, target 0",
        "step 1: hello",
        "heard trial:reported (hello) (), of ada 1",
    };
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        town *t = compiled_town(flags[i]);
        town_step_audited(t, 2 * (int64_t)HOUR, HOUR);
        for (size_t n = 0; n < sizeof lines / sizeof *lines; n++) {
            assert_contains(t->log, lines[n]);
        }
        assert_int_equal(town_log_count(t, "step 2"), 0);
        thorp_entity ada;
        char life[40];
        assert_true(
            thorp_world_entity(t->world, thorp_world_find(t->world, "ada"), &ada, sizeof ada));
        snprintf(life, sizeof life, "age %d, female %d", ada.age, ada.female);
        assert_true(ada.age > 0);
        assert_contains(t->log, life);
        thorp_bytes chronicle;
        assert_int_equal(thorp_world_chronicle(t->world, &chronicle, NULL), THORP_OK);
        assert_contains(chronicle.data, "Said hello.");
        thorp_bytes_free(&chronicle);

        town_do(t, "{'do': 'set_need', 'target': 'ada', 'need': 'FOOD', 'value': 0}");
        town_do(t, "{'do': 'move', 'target': 'ada', 'to': [10, 20]}");
        town_do(t, "{'do': 'paint', 'rect': [0, 8, 24, 1], 'terrain': 'rock'}");
        town_await(t, "heard death (starvation) (citizen), of ada 1", HOUR);
        town_close(t);
    }
}

TEST(hooks_run_in_the_order_of_the_plugins_names)
{
    thorp_rules *rules = plugin_rules(NULL, NULL);
    add_plugin(rules, "hooks/b.wasm", SAYING("third", "hour"));
    add_plugin(rules, "hooks/a.WASM", SAYING("second", "hour"));
    add_plugin(rules, "hooks/ticking.wasm", SAYING("ticked", "tick"));
    assert_int_equal(thorp_rules_begin_mod(rules, "zebra-download-2", NULL), THORP_OK);
    add_plugin(rules, "hooks/z.wasm", SAYING("first", "hour"));
    const char *manifest = "{\"name\": \"apple\"}";
    thorp_rules_add_file(rules, "mod.json", manifest, strlen(manifest), NULL);
    town *t = town_open_with(rules, 1, hamlet);
    town_step(t, HOUR - 1);
    assert_int_equal(town_log_count(t, "ticked"), HOUR - 1);
    assert_int_equal(town_log_count(t, "first"), 0);
    town_log_clear(t);
    town_step(t, 1);
    static const char *const order[] = {"apple/z", "first", "second", "third", "ticked"};
    const char *rest = t->log;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        assert_contains(rest, order[i]);
        rest = strstr(rest, order[i]);
    }
    town_close(t);
}

TEST(one_plugins_fault_leaves_the_others_running)
{
    thorp_rules *rules = plugin_rules(NULL, MEMORY HOOK("hour", "unreachable"));
    add_plugin(rules, "hooks/witness.wasm", SAYING("heard", "event"));
    town *t = town_open_with(rules, 1, hamlet);
    assert_int_equal(town_await(t, "plugin_disabled", DAY), HOUR);
    assert_contains(strstr(t->log, "plugin_disabled"), "heard");
    assert_string_equal(town_text(t, "plugins.trial/witness.state"), "running");
    town_close(t);
}

TEST(an_action_is_cancelled_and_fails_once_its_plugin_is_disabled)
{
    town *t = plugin_town(
        "{'name': 'Hop', 'selectors': [{'priority': 'JOB_URGENT'}], 'steps': ['Hopping']}",
        LOG MEMORY "(data (i32.const 0) 'cut short')" ACTION(
            "Hopping", "(if (local.get $step) (then unreachable)) (i32.const 100)") //
        "(func (export 'cancel:Hopping') (param i64) (call $log (i32.const 0)))");
    thorp_world_trace(t->world, true);
    town_step(t, 10);
    town_do(t, "{'do': 'move', 'target': 'ada', 'to': [12, 12]}");
    town_await(t, "cut short", 2);
    town_await(t, "in the action Hopping, it trapped", DAY);
    town_log_clear(t);
    town_await(t, "action_end Hop Hopping fail", DAY);
    town_close(t);
}

TEST(growing_past_the_modules_own_maximum_only_fails)
{
    town *t = plugin_town(
        NULL, "(memory (export 'memory') 1 2)" HOOK(
                  "start", "(if (i32.ne (memory.grow (i32.const 1)) (i32.const 1)) (unreachable))"
                           "(if (i32.ne (memory.grow (i32.const 1)) (i32.const -1)) (unreachable))"
                           "(i32.store (i32.const 131068) (memory.size))"));
    town_step(t, 1);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "running");
    town_close(t);
}

TEST(a_plugin_may_burst_but_not_burn_more_than_ticks_give_for_long)
{
    static const char wasteful[] =
        POST MEMORY "(data (i32.const 0) 'echo') (global $calls (mut i32) (i32.const %d))" HOOK(
            "event", "(memory.fill (i32.const 16) (i32.const 0) (i32.const 64000))")
            HOOK("tick", "(local i32) (local.set 0 (global.get $calls))"
                         "(loop (call $post (i32.const 0) (i64.const 0) (i32.const 9))"
                         "(br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))");
    // An event costs about 9,060 in all, so these burn just under 20,000 and over 2 million a tick.
    static const int32_t cases[][2] = {{2, 0}, {245, 23}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char fields[sizeof wasteful + 9];
        snprintf(fields, sizeof fields, wasteful, cases[i][0]);
        town *t = plugin_town(NULL, fields);
        assert_int_equal(thorp_world_step(t->world, 12, NULL), THORP_OK);
        thorp_world *before = t->world;
        assert_int_equal(thorp_world_reload(before, t->rules, &t->world, NULL), THORP_OK);
        thorp_world_destroy(before);
        assert_int_equal(thorp_world_step(t->world, 40, NULL), THORP_OK);
        assert_string_equal(town_text(t, "plugins.trial/rule.state"), i ? "disabled" : "running");
        assert_true(i == 0 || town_number(t, "plugins.trial/rule.tick") == cases[i][1]);
        town_close(t);
    }
}

TEST(the_doors_for_a_runtime_refuse_misuse)
{
    town *t = plugin_town(NULL, MEMORY HOOK("tick", ""));
    thorp_event event = {.type = "a:b"};
    assert_int_equal(thorp_world_post_event(t->world, &event, sizeof event, NULL),
                     THORP_ERROR_ARGUMENT);
    assert_null(thorp_world_plugin(t->world, "trial/rule"));
    assert_true(thorp_world_charge_plugin(t->world, "trial/rule", INT32_MAX, "no"));
    assert_false(thorp_world_charge_plugin(NULL, NULL, 0, NULL));
    town_step(t, 1);
    assert_int_equal(thorp_rules_enable_plugins(t->rules, NULL), THORP_ERROR_ARGUMENT);
    assert_non_null(thorp_world_plugin(t->world, "trial/rule"));
    assert_null(thorp_world_plugin(t->world, "rule"));
    assert_null(thorp_world_plugin(NULL, NULL));
    thorp_rules *rules = town_rules(NULL);
    assert_int_equal(thorp_rules_set_runtime(rules, NULL, NULL), THORP_ERROR_ARGUMENT);
    thorp_rules_destroy(rules);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(c_compiled_with_any_usual_flags_can_use_every_import),
        SCRATCH_TEST(hooks_run_in_the_order_of_the_plugins_names),
        SCRATCH_TEST(one_plugins_fault_leaves_the_others_running),
        SCRATCH_TEST(an_action_is_cancelled_and_fails_once_its_plugin_is_disabled),
        SCRATCH_TEST(growing_past_the_modules_own_maximum_only_fails),
        SCRATCH_TEST(a_plugin_may_burst_but_not_burn_more_than_ticks_give_for_long),
        SCRATCH_TEST(the_doors_for_a_runtime_refuse_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
