// What a script can read and do in a town.
#include "lua_mods/scripting.h"
#include "thorp/host.h"

TEST(it_reads_what_the_host_does)
{
    town *t = script_town(
        NULL,
        ON_TICK(
            "local ada, barn = thorp.find_label('ada'), thorp.find_label('barn')\n"
            "local e, b, count = thorp.entity(ada), thorp.entity(barn), 0\n"
            "for _ in thorp.each('creature') do count = count + 1 end\n"
            "print(e.kind, e.type, e.home, b.kind, b.type, b.state, b.x, count, "
            "thorp.next('creature', ada))\n"
            "print(thorp.town.month, thorp.town.hour, thorp.town.width, thorp.stock(barn, "
            "'berries'),"
            "      thorp.stock(thorp.TOWN, thorp.find('items', 'food')), thorp.building_at(2, 2) "
            "== barn)\n"
            "print(thorp.name('items', thorp.find('items', 'berries')), thorp.find('items', 'x'),"
            "      thorp.terrain(20, 20), thorp.terrain(-1, 0), thorp.need(barn, 'FOOD'))"));
    town_step(t, 1);
    assert_running(t);
    assert_contains(t->log, "creature citizen nil building barn built 2 1 nil");
    assert_contains(t->log, "4 8 24 300 300 true");
    assert_contains(t->log, "berries nil ground nil nil");
    town_close(t);
}

TEST(it_gives_commands_and_posts_events)
{
    town *t = script_town(
        "{'statuses': [{'name': 'glad'}], 'attributes': [{'name': 'luck'}]}",
        "thorp.on_start(function()\n"
        "  local ada = thorp.find_label('ada')\n"
        "  assert(thorp.commands.set_need {target = ada, need = 'FOOD', value = 12.5})\n"
        "  assert(thorp.command {['do'] = 'set_status', target = 'ada', status = 'glad', hours = "
        "1})\n"
        "  assert(thorp.command '{\"do\": \"set_attribute\", \"attribute\": \"luck\", \"value\": "
        "4}')\n"
        "  assert(thorp.commands.spawn {at = {10 / 2, 15}, id = 'a \"b\"'})\n"
        "  print(thorp.need(ada, 'FOOD'), thorp.status(ada, 'glad'), thorp.attribute(thorp.TOWN, "
        "'luck'))\n"
        "  print(thorp.commands.spwan())\n"
        "  thorp.post('feast', ada, 'pie')\n"
        "end)\n"
        "thorp.on_event(function(e) if e.type == 'trial:feast' then\n"
        "  print('heard', e.name, e.subject == thorp.find_label('ada'), e.other) end end)");
    town_step(t, 2);
    assert_running(t);
    assert_contains(t->log, "12.5 true 4");
    assert_contains(t->log, "false ");
    assert_contains(t->log, "did you mean \"spawn\"");
    assert_contains(t->log, "heard pie true nil");
    assert_true(thorp_world_find(t->world, "a \"b\"") != 0);
    town_close(t);
}

TEST(an_action_goes_on_after_a_load_and_hears_when_it_is_cut_short)
{
    town *t =
        script_town(GOAL("", "{'do': 'Count', 'every': 9.5, 'words': ['a', {'b': true}]}"),
                    "thorp.action('Count', function(_, target, step, given)\n"
                    "  print('step', step, target, given.words[1], given.words[2].b, given.other)\n"
                    "  return given.every\n"
                    "end, function(creature) print('cancelled', creature) end)");
    int64_t first = town_await(t, "step 1 nil a true nil", HOUR);
    town_reload(t);
    assert_int_equal(town_await(t, "step 2 ", HOUR), first + 10);
    town_do(t, "{'do': 'remove', 'target': 'ada'}");
    town_step(t, 1);
    assert_int_equal(town_log_count(t, "cancelled"), 1);
    town_close(t);
}

TEST(why_gives_the_scripts_own_words)
{
    town *t = script_town(GOAL("{'type': 'RICH', 'least': 500}", "{'do': 'wait', 'hours': 1}"),
                          "thorp.condition('RICH', function(_, given)\n"
                          "  local has = thorp.stock(thorp.TOWN, 'berries')\n"
                          "  return has >= given.least, has .. ' berries are \"few\"\\27'\n"
                          "end)");
    town_step(t, 1);
    assert_contains(town_why_goal(t, "ada", "Try"), "300 berries are \"few\"?");
    town_close(t);
}

static const char *asks_condition(const thorp_world *world, const thorp_command_call *call)
{
    thorp_bytes why;
    assert_int_equal(thorp_world_explain(world, call->target, &why, NULL), THORP_OK);
    *(int *)call->context += strstr(why.data, "it is round 3") != NULL;
    thorp_bytes_free(&why);
    (void)thorp_world_digest(world);
    return NULL;
}

TEST(a_command_can_ask_a_condition_of_the_script_that_gives_it)
{
    thorp_rules *rules = script_rules(
        GOAL("{'type': 'C'}", "{'do': 'wait', 'hours': 1}"),
        STATE("n = 0") "thorp.condition('C', function() return false, 'it is round ' .. state.n "
                       "end)" ON_TICK("state.n = state.n + 1 assert(thorp.commands.probe {target = "
                                      "'ada'}) state.after = true"));
    int answers = 0;
    thorp_command_def probe = {sizeof probe, "probe", &answers, .check = asks_condition};
    assert_int_equal(thorp_rules_add_command(rules, &probe, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, village);
    town_step(t, 5);
    assert_true(answers >= 1);
    assert_running(t);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_what_the_host_does),
        cmocka_unit_test(it_gives_commands_and_posts_events),
        cmocka_unit_test(an_action_goes_on_after_a_load_and_hears_when_it_is_cut_short),
        cmocka_unit_test(why_gives_the_scripts_own_words),
        cmocka_unit_test(a_command_can_ask_a_condition_of_the_script_that_gives_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
