// A script that goes wrong is told where and why, and the town goes on.
#include "lua_mods/scripting.h"

TEST(a_fault_names_its_line_and_stops_only_the_script)
{
    static const char *const cases[][2] = {
        {"thorp.on_tick(function()\nwhile true do end\nend)", "rule.lua:2: it ran out of fuel"},
        {"thorp.on_tick(function()\nlocal t = {} for i = 1, 1e9 do t[i] = {} end\nend)",
         "rule.lua:2: it ran out of fuel"},
        {"thorp.on_tick(function()\nlocal s = 'x' while true do s = s .. s end\nend)",
         "rule.lua:2: it made a text of more than 4096 bytes"},
        {"thorp.on_tick(function()\nstring.rep('x', 1 << 40)\nend)",
         "rule.lua:2: it made a text of more"},
        {"thorp.on_tick(function()\nlocal s = ('x'):rep(4000) table.concat({s, s})\nend)",
         "rule.lua:2: it made a text of more"},
        {"thorp.on_tick(function()\ntable.concat({}, '', math.mininteger, math.maxinteger)\nend)",
         "rule.lua:2: it ran out of fuel"},
        {"thorp.on_tick(function()\nlocal function f() return 1 + f() end f()\nend)",
         "rule.lua:2: its calls went more than 200 deep"},
        {"thorp.on_tick(function()\nlocal function f(...) return f(1, ...) end f()\nend)",
         "more than 100 values"},
        {"local state = thorp.state {} thorp.on_tick(function()\nfor i = 1, 200 do state[#state + "
         "1] = ('x'):rep(1000) end\nend)",
         "rule.lua:2: it asked for more than 1 MiB"},
        {"local function inner(t)\nreturn t.x.y\nend\nlocal function "
         "outer()\ninner({})\nend\nthorp.on_tick(function()\nouter()\nend)",
         "in on_tick, rule.lua:2: attempt to index a nil value (field 'x') (in inner, from line 5 "
         "in outer, from line 8)"},
        {"thorp.on_tick(function()\nerror('a \"quoted\"\\nword \\255')\nend)",
         "rule.lua:2: a \"quoted\"?word ?"},
        {"thorp.on_tick(function()\nerror(('\"'):rep(4000))\nend)", "rule.lua:2: \"\"\""},
        {"thorp.on_tick(function()\nprint((1 < 2) | 1)\nend)",
         "rule.lua:2: attempt to perform bitwise operation on a boolean"},
        {"thorp.on_tick(function()\nprint(1 | (1 < 2))\nend)",
         "rule.lua:2: attempt to perform bitwise operation on a boolean"},
        {"thorp.on_tick(function()\nerror({})\nend)",
         "rule.lua:2: it raised an error that is not a text"},
        {"thorp.on_tick(function()\ncount = 1\nend)",
         "rule.lua:2: it sets the global \"count\", which a save would lose"},
        {"count = 0 thorp.on_tick(function()\ncount = count + 1\nend)",
         "rule.lua:2: it sets the global \"count\""},
        {"local seen = {{}} thorp.on_tick(function()\nseen[1].ada = true\nend)",
         "rule.lua:2: it sets \"ada\" in a table from the top level"},
        {"local seen = {} thorp.on_tick(function()\ntable.insert(seen, 1)\nend)",
         "rule.lua:2: it sets \"1\" in a table from the top level"},
        {"thorp.on_tick(function()\nthorp.notes = 1\nend)", "rule.lua:2: it sets \"notes\""},
        {"local state = thorp.state {} thorp.on_tick(function()\nstate.later = {when = "
         "{print}}\nend)",
         "rule.lua:2: \"1\" is a function, which a save would lose"},
        {"local state = thorp.state {} thorp.on_tick(function()\nstate[{}] = 1\nend)",
         "rule.lua:2: a key in thorp.state must be"},
        {"local state = thorp.state {} thorp.on_tick(function()\nstate.x = math.huge - "
         "math.huge\nend)",
         "rule.lua:2: \"x\" is a NaN"},
        {"local state = thorp.state {} thorp.on_tick(function()\nlocal t = {} state.t = t\nt.f = "
         "print\nend)",
         "rule.lua:3: \"f\" is a function"},
        {"thorp.on_tick(function()\nthorp.on_hour(print)\nend)",
         "rule.lua:2: hooks, actions and conditions are defined at the top level"},
        {"thorp.on_tick(function()\nfor _ in pairs({[{}] = 1}) do end\nend)",
         "rule.lua:2: a table whose keys are tables"},
        {"thorp.on_tick(function()\nio.open('x')\nend)", "(global 'io')"},
        {"thorp.on_tick(function()\nos.time()\nend)", "(global 'os')"},
        {"thorp.on_tick(function()\ndebug.sethook()\nend)", "(global 'debug')"},
        {"thorp.on_tick(function()\ncoroutine.wrap(print)\nend)", "(global 'coroutine')"},
        {"thorp.on_tick(function()\ncollectgarbage()\nend)", "(global 'collectgarbage')"},
        {"thorp.on_tick(function()\nload('return 1')\nend)", "scripts have no load"},
        {"thorp.on_tick(function()\npcall(print)\nend)", "scripts have no pcall"},
        {"thorp.on_tick(function()\nsetmetatable({}, {})\nend)", "scripts have no setmetatable"},
        {"thorp.on_tick(function()\nmath.sin(1)\nend)", "scripts have no sin"},
        {"thorp.on_tick(function()\nstring.find('a', 'a*')\nend)", "scripts have no patterns"},
        {"thorp.on_tick(function()\nstring.format('%5p', {})\nend)", "differ between machines"},
        {"thorp.on_tick(function()\nprint(2 ^ 0.3)\nend)", "rule.lua:2: ^ takes a whole exponent"},
        {"thorp.on_tick(function()\nprint(0 / 0)\nend)", "rule.lua:2: attempt to divide by zero"},
        {"thorp.on_tick(function()\nprint(1.5 % 0)\nend)", "rule.lua:2: attempt to divide by zero"},
        {"thorp.on_tick(function()\nprint(#nil)\nend)",
         "rule.lua:2: attempt to get length of a nil value"},
        {"thorp.on_tick(function()\nthorp.stock(thorp.TOWN, 'beries')\nend)",
         "rule.lua:2: there is no \"beries\" in \"items\""},
        {"thorp.on_tick(function()\nthorp.entity(-5)\nend)", "rule.lua:2: it gave the bad id -5"},
        {"thorp.on_tick(function()\nthorp.random(0)\nend)",
         "rule.lua:2: it asked for a random number below 0"},
        {"thorp.on_tick(function()\nthorp.post('a:b')\nend)", "rule.lua:2: an event's type"},
        {"thorp.on_tick(function()\nlocal t = {} t.t = t thorp.command(t)\nend)",
         "more than 16 deep"},
        {"thorp.on_tick(function()\nthorp.town.hour = 3\nend)",
         "rule.lua:2: \"hour\" can only be read"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        town *t = script_town(NULL, cases[i][0]);
        town_step(t, 20);
        assert_int_equal(town_log_count(t, "was disabled at tick"), 1);
        uint64_t digest = thorp_world_digest(t->world);
        town_reload(t);
        assert_true(thorp_world_digest(t->world) == digest);
        assert_contains(town_text(t, "plugins.trial/rule.reason"), cases[i][1]);
        assert_string_equal(town_text(t, "plugins.trial/rule.because.code"), "fault-in-hook");
        assert_int_equal(town_number(t, "population"), 1);
        town_close(t);
    }
}

static void assert_refused(const char *script, int line, const char *words)
{
    thorp_rules *rules = script_rules(NULL, script);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_ERROR_CONTENT);
    thorp_diagnostic d;
    assert_true(thorp_rules_diagnostic(rules, 0, &d, sizeof d));
    assert_contains(d.message, words);
    assert_string_equal(d.file, "hooks/rule.lua");
    assert_int_equal(d.line, line);
    thorp_rules_destroy(rules);
}

TEST(what_can_be_seen_without_a_town_is_an_error_of_the_content)
{
    assert_refused("\nlocal x = = 1", 2, "unexpected symbol near '='");
    assert_refused("\nf #t", 2, "near '#'");
    assert_refused("local x = 1", 1, "it defines no hook");
    assert_refused("\nwhile true do end", 2, "it ran out of fuel");
    assert_refused("local n = 0\nthorp.on_tick(function()\nn = n + 1\nend)", 3,
                   "it sets the variable \"n\" from the top level, which a save would lose");
    assert_refused("local n = 0\nthorp.on_tick(function()\nlocal function f()\nn = 1 end\nend)", 4,
                   "it sets the variable \"n\"");
    assert_refused(
        "local function counter() local n = 0 return function()\nn = n + 1 end end\nlocal tools = "
        "{count = counter()}\nthorp.on_tick(function()\ntools.count()\nend)",
        2, "it sets the variable \"n\"");
    assert_refused("local n, text = 0, "
                   "\"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\"\nthorp.on_tick(function("
                   ")\nprint(1.5, 1 << 40, text)\n\n\nn = 1\nend)",
                   6, "it sets the variable \"n\"");
    assert_refused("\nlocal loop = pairs({1, 2})\nthorp.on_tick(function()\nloop()\nend)", 2,
                   "it keeps its place in a loop");
    assert_refused("local state = thorp.state {} \nstate.x = 1", 2,
                   "it uses its state before there is a town");
    assert_refused("local state = thorp.state {list = {}}\nlocal list = state.list", 2,
                   "before there is a town");
    assert_refused("\nthorp.state {f = print}", 2, "\"f\" is a function");
    assert_refused("\nthorp.random(5)", 2, "it called random before there is a town");
    assert_refused("thorp.action('A', print)\nthorp.action('a', print)", 2,
                   "it defines \"a\" twice");
    assert_refused("\nthorp.action('a:b', print)", 2, "must be 1 to 64 letters");
    assert_refused("\nrequire 'other'", 2, "scripts have no require");
    assert_refused("\033Lua", 1, "unexpected symbol");
}

// Lua notes a line in full only where the step from the last is large.
TEST(a_lost_variable_is_found_far_down_a_file)
{
    char *script = town_json("local n thorp.on_tick(function() print(1) %300s n = 2 end)", "");
    memset(strchr(script, '1') + 3, '\n', 300);
    assert_refused(script, 301, "it sets the variable \"n\"");
    free(script);
}

TEST(a_condition_can_change_nothing)
{
    static const char *const cases[][2] = {
        {"state.n = 1", "rule.lua:2: it sets \"n\" in its state, which a condition may not"},
        {"math.random()", "rule.lua:2: it called random, which a condition may not"},
        {"thorp.post('x')", "it called post"},
        {"thorp.commands.pause {}", "it called command"},
        {"while true do end", "in the condition C, rule.lua:2: it ran out of fuel"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *script = town_json(STATE("") "thorp.condition('C', function() %s end)", cases[i][0]);
        town *t = script_town(GOAL("{'type': 'C'}", "{'do': 'wait', 'hours': 1}"), script);
        town_step(t, HOUR);
        assert_contains(town_text(t, "plugins.trial/rule.reason"), cases[i][1]);
        town_close(t);
        free(script);
    }
}

TEST(an_action_must_return_a_result)
{
    town *t = script_town(GOAL("", "'Act'"), "\nthorp.action('Act', function()\nreturn -2 end)");
    town_step(t, HOUR);
    assert_contains(town_text(t, "plugins.trial/rule.reason"),
                    "in the action Act, rule.lua:2: an action returns");
    town_close(t);
}

// A round of an empty loop is one instruction, and so 2 units of fuel.
#define SPEND(rounds) "for _ = 1, " #rounds " do end"

TEST(a_script_may_burst_but_not_keep_spending)
{
    town *t =
        script_town(NULL, ON_TICK(SPEND(9000)) "thorp.on_hour(function() " SPEND(490000) " end)");
    town_step(t, 2 * HOUR);
    assert_running(t);
    town_close(t);

    t = script_town(NULL, ON_TICK(SPEND(260000)));
    town_step(t, 110);
    assert_string_equal(town_text(t, "plugins.trial/rule.because.code"), "reserve-spent");
    // 520,000 a tick, of which 20,000 come back.
    assert_in_range(town_number(t, "plugins.trial/rule.tick"), 99, 101);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_names_its_line_and_stops_only_the_script),
        cmocka_unit_test(what_can_be_seen_without_a_town_is_an_error_of_the_content),
        cmocka_unit_test(a_lost_variable_is_found_far_down_a_file),
        cmocka_unit_test(a_condition_can_change_nothing),
        cmocka_unit_test(an_action_must_return_a_result),
        cmocka_unit_test(a_script_may_burst_but_not_keep_spending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
