// What a script remembers: across a save, a change of its code, and damage.
#include "kernel/border.h"
#include "lua_mods/scripting.h"

// It leaves holes and garbage, and spends more than a tick returns, so that its fuel is in the
// digest.
static const char churning[] = STATE(
    "bag = {}, list = {}") "thorp.on_tick(function()\n"
                           "  for _ = 1, 30 do\n"
                           "    local key = ({math.random(40), 'k' .. math.random(40), "
                           "math.random(9) / 4})[math.random(3)]\n"
                           "    state.bag[key] = math.random(3) > 1 and "
                           "{('x'):rep(math.random(200)), state.bag} or nil\n"
                           "    state.list[math.random(30)] = math.random(4) > 1 and #state.list "
                           "or nil\n"
                           "  end\n"
                           "  local order = {}\n"
                           "  for key in pairs(state.bag) do order[#order + 1] = "
                           "('%40s'):format(key) end\n"
                           "  table.sort(order, function(a, b) return a:byte(-1) % 3 < b:byte(-1) "
                           "% 3 end)\n"
                           "  state.order = table.concat(order, '', 1, math.min(#order, 90))\n"
                           "  for _ = 1, 10000 do end\n"
                           "end)";

TEST(a_town_that_is_loaded_on_every_tick_keeps_step_with_one_that_never_is)
{
    town *unbroken = script_town(NULL, churning);
    town *broken = script_town(NULL, churning);
    for (int i = 0; i < 250; i++) {
        town_step(unbroken, 1);
        town_step(broken, 1);
        town_reload(broken);
        assert_true(thorp_world_digest(unbroken->world) == thorp_world_digest(broken->world));
    }
    assert_running(broken);
    town_close(unbroken);
    town_close(broken);
}

TEST(a_load_keeps_values_and_which_tables_are_one)
{
    town *t = script_town(
        NULL, STATE("gone = 1") "local FIRST = {n = 1}\n"
                                "thorp.on_start(function()\n"
                                "  local shared = {}\n"
                                "  state.a, state.b, state.gone, state.copy = shared, {shared, "
                                "state}, nil, FIRST\n"
                                "  shared.values = {math.mininteger, 2.0, 'a\\0b', false}\n"
                                "end)\n" ON_TICK(
                                    "state.copy.n = state.copy.n + 1 local v = state.a.values\n"
                                    "print(state.b[1] == state.a, state.b[2] == state, state.gone, "
                                    "state.copy.n, FIRST.n,"
                                    "      v[1], v[2], #v[3], v[4])"));
    town_step(t, 1);
    town_reload(t);
    town_step(t, 1);
    assert_contains(t->log, "true true nil 3 1 -9223372036854775808 2.0 3 false");
    town_close(t);
}

static void change_script(town *t, const char *script)
{
    thorp_rules *rules = script_rules(NULL, script);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    thorp_world *changed;
    assert_int_equal(thorp_world_reload(t->world, rules, &changed, NULL), THORP_OK);
    thorp_world_destroy(t->world);
    thorp_rules_destroy(t->rules);
    t->world = changed;
    t->rules = rules;
}

TEST(state_outlasts_a_new_version_and_a_mistake_in_it)
{
    town *t = script_town(NULL, STATE("n = 0") ON_TICK("state.n = state.n + 1"));
    town_step(t, 7);
    change_script(t, STATE("n = 0") ON_TICK("stat.n = 0"));
    town_step(t, 3);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "disabled");
    town_reload(t);
    assert_string_equal(town_text(t, "plugins.trial/rule.state"), "disabled");
    change_script(t, STATE("n = 0, added = 'new'") "thorp.on_start(function() print('has', "
                                                   "state.n, state.added) end)");
    town_step(t, 1);
    assert_running(t);
    assert_contains(t->log, "has 7 new");
    town_close(t);
}

TEST(a_new_version_gains_nested_keys_and_refills_no_list)
{
    town *t = script_town(
        NULL,
        STATE("a = {n = 0, b = {on = true}}, queue = {1, 2}, c = {}") "thorp.on_start(function() "
                                                                      "state.a.n, state.a.b.on, "
                                                                      "state.a.up = 7, false, "
                                                                      "state.a\n"
                                                                      "  state.c = 5 "
                                                                      "table.remove(state.queue) "
                                                                      "end)");
    town_step(t, 1);
    change_script(
        t,
        "local a = {n = 0, m = 1, b = {on = true, deep = {3}}} a.up = a\n" STATE(
            "a = a, queue = {1, 2}, c = {d = 1}")
            ON_TICK(
                "local a = state.a a.b.deep[1] = a.b.deep[1] + 1\n"
                "print('has', a.n, a.m, a.b.on, a.b.deep[1], a.up == a, #state.queue, state.c)"));
    town_step(t, 1);
    town_reload(t);
    town_step(t, 1);
    assert_running(t);
    assert_contains(t->log, "has 7 1 false 5 true 1 5");
    town_close(t);
}

TEST(state_past_its_limit_waits_for_the_version_that_trims_it)
{
    static const char hoarding[] =
        STATE("list = {}, gold = 0") "local text = ('x'):rep(4000)\n" ON_TICK(
            "state.gold = 7 for i = 1, 800 do state.list[#state.list + 1] = text end");
    for (int failures = 1; failures <= 7; failures += 6) {
        town *t = script_town(NULL, hoarding);
        for (int i = 0; i < failures; i++) {
            town_step(t, 1);
            assert_contains(town_text(t, "plugins.trial/rule.reason"), "more than 1 MiB");
            town_reload(t);
            char changed[512];
            snprintf(changed, sizeof changed, "%s -- %d", hoarding, i);
            change_script(t, changed);
        }
        change_script(t, STATE("list = {}, gold = 0") "thorp.on_start(function() "
                                                      "print('has', state.gold, #state.list >= "
                                                      "800) state.list = {} end)");
        town_step(t, 2);
        assert_running(t);
        assert_contains(t->log, "has 7 true");
        assert_null(strstr(t->log, "afresh"));
        town_close(t);
    }
}

TEST(state_that_is_replaced_is_not_counted)
{
    town *t = script_town(NULL, STATE("") ON_TICK("state.text = ('x'):rep(4000)"));
    town_step(t, 1000);
    assert_running(t);
    town_close(t);
}

// A save's checksum hides damage, so this goes to the runtime itself.
TEST(damaged_state_is_refused_or_sound)
{
    town *t = script_town(NULL, STATE("a = {1, 2.5, {x = 'text'}}, [true] = false") ON_TICK(""));
    town_step(t, 1);
    const thorp_runtime_def *runtime = &t->rules->plugins.runtime;
    thorp_plugin_state saved;
    runtime->state(thorp_world_plugin(t->world, "trial/rule"), &saved);
    uint8_t bytes[256];
    assert_in_range(saved.memory_size, 50, sizeof bytes);
    int refusals = 0;
    for (size_t i = 0; i < saved.memory_size * 9; i++) {
        thorp_plugin_state damaged = saved;
        damaged.memory = memcpy(bytes, saved.memory, saved.memory_size);
        bool cut = i % 9 == 8;
        bytes[i / 9] ^= (uint8_t)(1U << i % 9);
        damaged.memory_size = cut ? i / 9 : saved.memory_size;
        void *instance = NULL;
        thorp_result result =
            runtime->create(t->rules->plugins.items[0].plugin, 1, &damaged, &instance, NULL);
        assert_true(result == THORP_ERROR_DAMAGED || (result == THORP_OK && !cut));
        refusals += !cut && result != THORP_OK;
        if (instance) {
            runtime->state(instance, &damaged);
            runtime->destroy(instance);
        }
    }
    assert_true(refusals > 100);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_town_that_is_loaded_on_every_tick_keeps_step_with_one_that_never_is),
        cmocka_unit_test(a_load_keeps_values_and_which_tables_are_one),
        cmocka_unit_test(state_outlasts_a_new_version_and_a_mistake_in_it),
        cmocka_unit_test(a_new_version_gains_nested_keys_and_refills_no_list),
        cmocka_unit_test(state_past_its_limit_waits_for_the_version_that_trims_it),
        cmocka_unit_test(state_that_is_replaced_is_not_counted),
        cmocka_unit_test(damaged_state_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
