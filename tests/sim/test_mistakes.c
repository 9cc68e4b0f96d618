// Mistakes in content, scenarios and commands get a message with the place and the cause.
#include "support/town.h"

// Every diagnostic, a line each: line:column severity code message
static const char *findings(const char *mod, const char *scenario)
{
    static char lines[8192];
    thorp_rules *rules = town_rules(mod);
    if (thorp_rules_finish(rules, NULL) == THORP_OK && scenario) {
        char *json = town_json("%s", scenario);
        thorp_rules_check_scenario(rules, "s.json", json, strlen(json), NULL);
        free(json);
    }
    thorp_diagnostic d;
    size_t length = 0;
    lines[0] = '\0';
    for (int32_t i = 0; length < sizeof lines && thorp_rules_diagnostic(rules, i, &d, sizeof d);
         i++) {
        length +=
            (size_t)snprintf(lines + length, sizeof lines - length, "%d:%d %s %s %s\n", d.line,
                             d.column, d.is_error ? "error" : "warning", d.code, d.message);
    }
    thorp_rules_destroy(rules);
    return lines;
}

TEST(the_stock_content_has_no_warnings)
{
    assert_string_equal(findings(NULL, "{'map':{'generate':64},'party':'settlers'}"), "");
}

TEST(a_goal_with_several_mistakes_has_them_all_reported)
{
    const char *all = findings(
        "{'name':'G','selectors':[{'priority':'LOWEST','conditions':[\n"
        "{'need':'SLEP','operator':'LESS_THAN','value':5},\n{'type':'SQUAD_HAS_ORDERS'}]}],\n"
        "'initialActions':['LocateBedd'],\n'actionRelationships':{'LocateBedd':{'fial':[]},\n'"
        "GoToLocation':{}}}",
        NULL);
    assert_contains(all, "2:9 error unknown-name unknown need \"SLEP\"; did you mean \"SLEEP\"?");
    assert_contains(all, "3:9 error unknown-condition unknown condition \"SQUAD_HAS_ORDERS\"");
    assert_contains(
        all,
        "4:19 error unknown-action unknown action \"LocateBedd\"; did you mean \"LocateBed\"?");
    assert_contains(all, "5:38 warning unknown-key unknown key \"fial\"; did you mean \"fail\"?");
    assert_contains(all, "6:1 warning unreachable-action");
}

TEST(a_cycle_of_failures_is_a_warning_and_one_through_a_pass_is_not)
{
    assert_contains(findings("{'name':'G','initialActions':['go'],'actionRelationships':{'go':{'"
                             "fail':['work']},'work':{'fail':['go']}}}",
                             NULL),
                    "warning fail-cycle");
    assert_string_equal(findings("{'name':'G','initialActions':['go'],'actionRelationships':{'go':{"
                                 "'pass':['work']},'work':{'fail':['go']}}}",
                                 NULL),
                        "");
}

TEST(a_selector_that_can_never_hold_is_a_warning)
{
    assert_contains(
        findings("{'name':'G','steps':['go'],'selectors':[{'priority':'LOWEST','conditions':["
                 "{'need':'FOOD','operator':'LESS_THAN','value':20},{'need':'FOOD','operator':'"
                 "GREATER_THAN_OR_EQUAL_TO','value':20}]}]}",
                 NULL),
        "impossible-selector this selector can never hold: no value from 0 to 100");
    assert_contains(findings("{'name':'G','steps':['go'],'selectors':[{'priority':'LOWEST','"
                             "scheduleCategory':'MILITARY_DUTY'}]}",
                             NULL),
                    "no schedule has an hour for MILITARY_DUTY");
}

TEST(each_kind_of_mistake_in_content_is_named)
{
    static const char *const cases[][2] = {
        {"{'name':'G','selectors':[]}", "needs at least one action"},
        {"{'name':'G','steps':['go'],'initialActions':['go']}", "not both"},
        {"{'name':'G','steps':[7]}", "must be an object"},
        {"{'name':'G','steps':['wait']}", "\"hours\" is missing"},
        {"{'name':'G','initialActions':[{}]}", "the name of an action"},
        {"{'name':'S','hourlyCategories':{'24':['WORK']}}", "is not an hour"},
        {"{'items':[{'name':'x','tags':['log']}]}", "is also the name of an item"},
        {"{'buildings':[{'name':'x','cost':{'food':1}}]}", "is a tag"},
        {"{'hauling':{'store_job':'build'}}", "must be \"store\""},
        {"{'actions':[{'name':'x','do':'wiat'}]}", "did you mean \"wait\"?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_contains(findings(cases[i][0], NULL), cases[i][1]);
    }
}

TEST(each_kind_of_mistake_in_a_scenario_is_named)
{
    static const char *const cases[][2] = {
        {"[]", "must be an object"},
        {"{'map':{'size':[0,5]}}", "error"},
        {"{'map':{'size':[8,8],'generate':64}}", "not both"},
        {"{'map':{'paint':[{'rect':[60,0,9,1],'terrain':'water'}]}}", "leaves the map"},
        {"{'start':{'month':12}}", "months run from 0 to 11"},
        {"{'creatures':[{'at':[64,0]}]}", "off the map"},
        {"{'creatures':[{'id':'a','at':[1,1]},{'id':'a','at':[2,2]}]}", "used twice"},
        {"{'creatures':[{'at':[1,1],'home':'hut'}]}", "unknown id \"hut\""},
        {"{'buildings':[{'type':'barn','at':[1,1]}],'creatures':[{'at':[2,2]}]}",
         "nobody can stand in the barn"},
        {"{'buildings':[{'type':'barn','at':[1,1]},{'type':'wall','at':[2,2]}]}",
         "a barn stands at [2, 2]"},
        {"{'buildings':[{'type':'barn','at':[1,1],'stock':{'berries':-1}}]}", "error"},
        {"{'commands':[{'do':'biuld'}]}", "did you mean \"build\"?"},
        {"{'commands':[{'tick':5,'do':'remove','target':'nobody'}]}", "unknown id"},
        {"{'wildlfie':true}", "did you mean \"wildlife\"?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_contains(findings(NULL, cases[i][0]), cases[i][1]);
    }
}

TEST(a_refused_command_says_why_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"{'do':'build','type':'barn','at':[5,5]}", "Cannot build: a barn stands at [5, 5]."},
        {"{'do':'build','type':'barn','at':[62,30]}", "would leave the map"},
        {"{'do':'build','type':'barn','at':[30,30],'id':'ada'}", "the id \"ada\" is in use"},
        {"{'do':'build','type':'barn','at':[30,30],'rotaton':1}", "did you mean \"rotation\"?"},
        {"{'do':'demolish','target':'ada'}", "\"ada\" is a creature, not a building"},
        {"{'do':'cancel','target':'store'}", "demolish it instead"},
        {"{'do':'remove','target':99999}", "is gone"},
        {"{'do':'remove','target':2}", "is a town"},
        {"{'do':'move','target':'ada','to':[5,5]}", "nobody can stand in the barn"},
        {"{'do':'set_need','target':'ada','need':'FOOD','value':101}", "100"},
        {"{'do':'remove','target':'ada','tick':9}", "Only a scenario"},
    };
    town *t = town_open(NULL, "{'buildings':[{'id':'store','type':'barn','at':[4,4]}],'creatures':["
                              "{'id':'ada','at':[20,20]}]}");
    uint64_t digest = thorp_world_digest(t->world);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_contains(town_refusal(t, "%s", cases[i][0]), cases[i][1]);
        assert_int_equal(thorp_world_digest(t->world), digest);
    }
    town_close(t);
}

TEST(a_result_event_echoes_the_player_and_sequence)
{
    town *t = town_open(NULL, "{}");
    thorp_id made = 0;
    thorp_event e;
    assert_int_equal(
        thorp_world_command_as(t->world, 3, 41, "{\"do\":\"spawn\",\"at\":[1,1]}", &made, NULL),
        THORP_OK);
    assert_int_equal(thorp_world_command_as(t->world, 4, 42, "{\"do\":\"fly\"}", NULL, NULL),
                     THORP_ERROR_REFUSED);
    assert_true(thorp_world_event(t->world, 0, &e, sizeof e));
    assert_true(strcmp(e.type, "command") == 0 && e.player == 3 && e.sequence == 41 &&
                e.subject == made && made != 0);
    assert_true(thorp_world_event(t->world, 1, &e, sizeof e));
    assert_true(strcmp(e.type, "refused") == 0 && e.player == 4 && e.sequence == 42 &&
                strstr(e.detail, "fly"));
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stock_content_has_no_warnings),
        cmocka_unit_test(a_goal_with_several_mistakes_has_them_all_reported),
        cmocka_unit_test(a_cycle_of_failures_is_a_warning_and_one_through_a_pass_is_not),
        cmocka_unit_test(a_selector_that_can_never_hold_is_a_warning),
        cmocka_unit_test(each_kind_of_mistake_in_content_is_named),
        cmocka_unit_test(each_kind_of_mistake_in_a_scenario_is_named),
        cmocka_unit_test(a_refused_command_says_why_and_changes_nothing),
        cmocka_unit_test(a_result_event_echoes_the_player_and_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
