// Bad plugins: each is refused when it is loaded or disabled when it runs, with its cause named.
#include "assembling.h"

#define IDLE HOOK("tick", "")
#define FOREVER "(loop (br 0))"

typedef struct bad_plugin {
    const char *fields, *words;
} bad_plugin;

// Destroys the rules.
static void assert_refused(thorp_rules *rules, const char *words)
{
    thorp_error error;
    thorp_diagnostic first;
    assert_int_equal(thorp_rules_finish(rules, &error), THORP_ERROR_CONTENT);
    assert_contains(error.message, "of the mod \"trial\" cannot be used: ");
    assert_contains(error.message, words);
    assert_true(thorp_rules_diagnostic(rules, 0, &first, sizeof first));
    assert_string_equal(first.code, "bad-plugin");
    thorp_rules_destroy(rules);
}

// With no other content, which is quicker.
static thorp_rules *rules_of(const void *code, size_t size)
{
    thorp_rules *rules;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_enable_plugins(rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_begin_mod(rules, "trial", NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "hooks/rule.wasm", code, size, NULL), THORP_OK);
    return rules;
}

TEST(what_plugins_may_not_have_is_refused)
{
    static const bad_plugin cases[] = {
        {MEMORY IDLE "(func $f " FOREVER ") (start $f)", "start function, it ran out of fuel"},
        {MEMORY IDLE "(func (export '_initialize') unreachable)", "start function, it trapped"},
        {LOG MEMORY IDLE "(func $f (call $log (i32.const 0))) (start $f)", "use on_start"},
        {MEMORY HOOK("tick", "(drop (f32.const 1))"), "floating point"},
        {MEMORY HOOK("tick", "(local f64)"), "floating point (f64)"},
        {MEMORY IDLE "(func (param f32))", "floating point (f32)"},
        {MEMORY IDLE "(global f64 (f64.const 0))", "floating point"},
        {MEMORY HOOK("tick", "(drop (f32.load (i32.const 0)))"), "floating point"},
        {MEMORY HOOK("tick", "unreachable i32.trunc_sat_f32_s drop"), "floating point"},
        {MEMORY HOOK("tick", "(drop (f64.convert_i32_s (i32.const 0)))"), "floating point"},
        {MEMORY HOOK("tick", "(drop (v128.const i64x2 0 0))"), "instruction 0xfd"},
        {MEMORY "(func $f (export 'on_tick') (return_call $f))", "instruction 0x12"},
        {"(import 'env' 'system' (func))" MEMORY IDLE, "unknown import \"env.system\""},
        {"(import 'thorp_v1' 'nap' (func))" MEMORY IDLE, "unknown import \"thorp_v1.nap\""},
        {"(import 'thorp_v1' '' (func (param i32 i32)))" MEMORY IDLE, "unknown import"},
        {"(import 'thorp_v2' 'log' (func (param i32)))" MEMORY IDLE, "newer Thorp"},
        {"(import 'thorp_v1' 'log' (global i32))" MEMORY IDLE, "unknown import"},
        {IMPORT("log", "(param i64)") MEMORY IDLE, "signature (i64), which must be (i32)"},
        {MEMORY HOOK("tick", "(param i32)"),
         "\"on_tick\" with the signature (i32), which must be ()"},
        {MEMORY "(func (export 'action:Hop'))", "must be (i64, i64, i32) -> i32"},
        {MEMORY HOOK("tik", ""), "unknown hook \"on_tik\""},
        {MEMORY "(func (export 'cancel:Hop') (param i64))", "without its action"},
        {MEMORY CONDITION("a\\0ab", "i32.const 0"), "letters, digits"},
        {MEMORY CONDITION("A", "i32.const 0") CONDITION("a", "i32.const 0"), "already defined"},
        {MEMORY, "exports no hook"},
        {IDLE, "no memory"},
        {"(memory 1)" IDLE, "does not export its memory"},
        {"(memory (export 'memory') 65536)" IDLE, "65536 pages"},
        {"(memory (export 'memory') 1 1 shared)" IDLE, "shared"},
        {MEMORY IDLE "(table 4000000000 funcref)", "at most 20000"},
        {MEMORY IDLE "(data (i32.const 65535) 'ab')", "beyond the end of its memory"},
        {MEMORY IDLE "(table 1 funcref) (elem (i32.const 1) 0)", "beyond the end of its table"},
        {MEMORY HOOK("tick", "(drop (i32.add (i32.const 1) (i64.const 1)))"), "not valid"},
        // These would reach what the metering adds.
        {MEMORY HOOK("tick", "(global.set 0 (i32.const 9))"), "no global 0"},
        {MEMORY HOOK("tick", "(local.set 0 (i32.const 9))"), "no local 0"},
        {MEMORY HOOK("tick", "(call 1)"), "no function 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        thorp_bytes code = assemble(cases[i].fields);
        assert_refused(rules_of(code.data, code.size), cases[i].words);
        thorp_bytes_free(&code);
    }
}

TEST(a_file_that_is_no_whole_module_is_refused)
{
    thorp_bytes code = assemble(LOG MEMORY HOOK("tick", "(call $log (i32.const 0))"));
    for (size_t size = 0; size < code.size; size++) {
        assert_refused(rules_of(code.data, size), size == 0 ? "empty" : "");
    }
    assert_refused(rules_of(code.data, code.size - 1), "cut short");
    assert_refused(rules_of("(module)", strlen("(module)")), "compile it first");
    char *huge = calloc(THORP_PLUGIN_MAX_CODE + 1, 1);
    assert_refused(rules_of(huge, THORP_PLUGIN_MAX_CODE + 1), "larger than");
    free(huge);
    thorp_bytes_free(&code);
}

TEST(a_fault_disables_the_plugin_and_the_town_goes_on)
{
    static const bad_plugin cases[] = {
        {MEMORY HOOK("tick", FOREVER), "in on_tick, it ran out of fuel"},
        {MEMORY HOOK("start", FOREVER), "in on_start, it ran out of fuel"},
        {MEMORY "(func $f (export 'on_tick') (call $f))", "more than 200 deep"},
        {MEMORY "(table funcref (elem $f)) (func $f (export 'on_tick') "
                "(call_indirect (i32.const 0)))",
         "more than 200 deep"},
        // Shallow, with no loop, and 2^60 calls long.
        {MEMORY "(func $f (param i32) (br_if 0 (i32.eqz (local.get 0)))"
                "(call $f (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))"
                "(call $f (local.get 0)))" HOOK("tick", "(call $f (i32.const 60))"),
         "out of fuel"},
        {MEMORY HOOK("tick", "(loop (drop (memory.grow (i32.const 1))) (br 0))"),
         "more than 8 MiB"},
        {MEMORY HOOK("tick", "(drop (memory.grow (i32.const -1)))"), "more than 8 MiB"},
        {MEMORY HOOK("tick", "(loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 65536)) "
                             "(br 0))"),
         "out of fuel"},
        {MEMORY HOOK("tick", "(memory.copy (i32.const 0) (i32.const 9) (i32.const -1))"),
         "pointer"},
        {MEMORY HOOK("tick", "unreachable"), "unreachable instruction"},
        {MEMORY HOOK("tick", "(drop (i32.load (i32.const 65533)))"), "bad pointer"},
        {MEMORY HOOK("tick", "(i64.store offset=4294967295 (i32.const -1) (i64.const 0))"),
         "pointer"},
        {MEMORY HOOK("tick", "(drop (i32.div_s (i32.const 1) (i32.const 0)))"), "division"},
        {MEMORY HOOK("tick", "(drop (i32.div_s (i32.const 0x80000000) (i32.const -1)))"),
         "division"},
        {MEMORY "(table 1 funcref)" HOOK("tick", "(call_indirect (i32.const 0))"),
         "function pointer"},
        {MEMORY "(table 1 funcref)" HOOK("tick", "(call_indirect (i32.const 7))"),
         "function pointer"},
        {MEMORY "(table funcref (elem $f)) (func $f (param i32))" HOOK(
             "tick", "(call_indirect (i32.const 0))"),
         "function pointer"},
        {LOG MEMORY HOOK("tick", "(call $log (i32.const 65536))"), "bad pointer 0x10000"},
        {LOG MEMORY "(data (i32.const 65535) 'a')" HOOK("tick", "(call $log (i32.const 65535))"),
         "does not end"},
        {IMPORT("read_town", "(param i32 i32)")
             MEMORY HOOK("tick", "(call $read_town (i32.const -4) (i32.const 8))"),
         "bad pointer"},
        {IMPORT("need", "(param i64 i32) (result i32)")
             MEMORY HOOK("tick", "(drop (call $need (i64.const -1) (i32.const 1)))"),
         "bad id -1"},
        {IMPORT("read_event", "(param i32 i32)")
             MEMORY HOOK("tick", "(call $read_event (i32.const 0) (i32.const 8))"),
         "only on_event"},
        {RANDOM MEMORY HOOK("tick", "(drop (call $random (i32.const 0)))"), "below 0"},
        {RANDOM MEMORY HOOK("tick", "(loop (drop (call $random (i32.const 9))) (br 0))"),
         "of fuel"},
        {POST MEMORY "(data (i32.const 0) 'a:b')" HOOK(
             "tick", "(call $post (i32.const 0) (i64.const 0) (i32.const 9))"),
         "an event's type"},
        // Each event leads to another.
        {POST MEMORY "(data (i32.const 0) 'echo') (func (export 'on_tick') (export 'on_event')"
                     "(call $post (i32.const 0) (i64.const 0) (i32.const 9))"
                     "(memory.fill (i32.const 16) (i32.const 0) (i32.const 65000)))",
         "used up its reserve of fuel"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        town *t = plugin_town(NULL, cases[i].fields);
        town_step(t, 20);
        assert_int_equal(town_log_count(t, "\"rule\" of the mod \"trial\" was disabled at tick"),
                         1);
        town_reload(t);
        assert_contains(town_text(t, "plugins.trial/rule.reason"), cases[i].words);
        assert_contains(town_text(t, "plugins.trial/rule.because.code"),
                        strstr(cases[i].words, "reserve") ? "reserve-spent" : "fault-in-");
        assert_null(strchr(town_text(t, "plugins.trial/rule.reason"), '{'));
        assert_true(town_number(t, "plugins.trial/rule.tick") <= 1);
        assert_int_equal(town_number(t, "population"), 1);
        town_close(t);
    }
}

// These are part of the simulation, so they are exact.
TEST(fuel_depth_and_memory_end_where_the_guide_says)
{
#define ROUNDS(n)                                                                                  \
    MEMORY HOOK("tick", "(local i32) (local.set 0 (i32.const " n ")) (loop (br_if 0 "              \
                        "(local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))")
#define NESTED(n)                                                                                  \
    MEMORY "(func $f (param i32) (br_if 0 (i32.eqz (local.get 0)))"                                \
           "(call $f (i32.sub (local.get 0) (i32.const 1))))" HOOK("tick",                         \
                                                                   "(call $f (i32.const " n "))")
#define GROWN(n) MEMORY HOOK("start", "(drop (memory.grow (i32.const " n ")))")
    // The rounds cost 6 each, and the rest of the function 5.
    static const char *const pairs[][2] = {{ROUNDS("166665"), ROUNDS("166666")},
                                           {NESTED("198"), NESTED("199")},
                                           {GROWN("127"), GROWN("128")}};
    for (size_t i = 0; i < 2 * (sizeof pairs / sizeof *pairs); i++) {
        town *t = plugin_town(NULL, pairs[i / 2][i % 2]);
        town_step(t, 1);
        assert_string_equal(town_text(t, "plugins.trial/rule.state"),
                            i % 2 ? "disabled" : "running");
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_plugins_may_not_have_is_refused),
        SCRATCH_TEST(a_file_that_is_no_whole_module_is_refused),
        SCRATCH_TEST(a_fault_disables_the_plugin_and_the_town_goes_on),
        SCRATCH_TEST(fuel_depth_and_memory_end_where_the_guide_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
