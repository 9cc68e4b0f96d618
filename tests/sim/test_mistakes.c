// Mistakes in content, scenarios and commands get a message with the place and the cause.
#include "kernel/border.h"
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
    assert_contains(all, "5:38 error unknown-key unknown key \"fial\"; did you mean \"fail\"?");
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

static void assert_each_found(const char *const (*cases)[2], bool as_scenario)
{
    for (; (*cases)[0]; cases++) {
        const char *all = as_scenario ? findings(NULL, (*cases)[0]) : findings((*cases)[0], NULL);
        assert_contains(all, (*cases)[1]);
    }
}

TEST(a_key_that_looks_like_a_slip_is_an_error)
{
    static const char *const cases[][2] = {
        {"{'buildings':{'name':'b','storage':{'capacity':1,'acepts':[]}}}",
         "error unknown-key unknown key \"acepts\"; did you mean \"accepts\"?"},
        {"{'calendar':{'ticksPerHour':100}}", "error unknown-key"},
        {"{'items':{'name':'i','Weight':2}}", "error unknown-key"},
        {"{'needs':{'name':'N','grace':2}}",
         "error unknown-key unknown key \"grace\"; did you mean \"grace_hours\"?"},
        {"{'name':'G','steps':'go','cooldown_hours':2}", "error unknown-key"},
        {"{'items':[],'buildigns':[]}", "error unknown-key"},
        {"{'patches':{'section':'items','name':'log','feild':'weight','set':{}}}",
         "error unknown-key"},
        {"{'buildings':{'name':'b','capacity':9}}",
         "error no-effect \"capacity\" has no effect here"},
        {"{'name':'G','steps':'go','interrupts':true}", "error no-effect"},
        {"{'name':'G','steps':{'do':'wait','hours':1,'amount':2}}", "error no-effect"},
        {"{'patches':{'section':'items','name':'log','field':'wieght','set':null}}",
         "error unknown-key unknown key \"wieght\""},
        {"{'patches':{'section':'buildings','name':'barn','field':'cost','remove':'logs'}}",
         "error unknown-key"},
        {"{'fire':{'gaol':null}}", "error unknown-key"},
        {"{'name':'G','steps':{'do':'go','fail':'drop'}}", "error no-effect"},
        {"{'facilities':{'name':'f','when':{'not':[],'any':[]}}}", "error no-effect"},
        {"{'items':[],'expect':[]}", "error no-effect"},
        {"{'buildings':{'name':'b','colour':'red'}}", "warning unknown-key"},
        {0},
    };
    assert_each_found(cases, false);
}

TEST(a_key_without_effect_where_it_stands_is_an_error)
{
    static const char *const cases[][2] = {
        {"{'jobs':{'name':'j','outputs':{'log':1}}}",
         "1:21 error no-effect \"outputs\" has no effect unless \"does\" is \"craft\", \"farm\", "
         "\"herd\" or \"hunt\"\n"},
        {"{'patches':{'section':'jobs','name':'dirt_road','field':'outputs.log','set':1}}",
         "error no-effect \"outputs\""},
        {"{'jobs':{'name':'j','does':'farm','inputs':{'log':1}}}", "error no-effect \"inputs\""},
        {"{'jobs':{'name':'j','does':'store','spots':2}}", "no effect where \"does\" is"},
        {"{'kinds':{'name':'k','wellbeing':{'need':'FOOD','base':1,'step':1}}}",
         "error no-effect \"wellbeing\" has no effect without \"life\""},
        {"{'patches':{'section':'kinds','name':'deer','field':'mourning.radius','set':1}}",
         "error no-effect \"mourning\""},
        {"{'terrain':{'name':'t','blocks':true,'cost':2}}", "no effect together with \"blocks\""},
        {"{'landscapes':{'name':'l','patches':{'distance':3,'plant':'tree','core':'rock'}}}",
         "error no-effect \"core\""},
        {"{'statistics':{'name':'s','measure':'births','goods':'log'}}",
         "error no-effect \"goods\""},
        {"{'name':'G','steps':'go','actions':{'nap':{'do':'wait'}}}", "error no-effect \"nap\""},
        {"{'name':'G','steps':{'do':'go','slot':'point','to':'home'}}", "error no-effect \"slot\""},
        {"{'patches':{'section':'buildings','name':'field','field':'deposit.batches','set':1}}",
         "error no-effect \"deposit\""},
        {"{'new_town':{'seed':3}}", "error no-effect \"seed\" has no effect in \"new_town\""},
        {0},
    };
    assert_each_found(cases, false);
    assert_contains(findings(NULL, "{'map':{'landscape':'lowland'}}"),
                    "error no-effect \"landscape\"");
}

TEST(a_patch_may_turn_a_feature_off_and_leave_its_settings)
{
    assert_string_equal(findings("{'patches':{'section':'needs','name':'FOOD','remove':'kills_by'},"
                                 "'fire':{'goal':null}}",
                                 NULL),
                        "");
    assert_string_equal(
        findings("{'jobs':{'name':'j','does':'CRAFT','outputs':{'log':1},'plants':[]}}", NULL), "");
}

TEST(any_unknown_key_of_a_scenario_is_an_error)
{
    static const char *const cases[][2] = {
        {"{'zzyzx':1}", "1:2 error unknown-key"},
        {"{'options':{'zzyzx':1}}", "error unknown-key"},
        {"{'map':{'paint':{'rect':[0,0,1,1],'terrain':'water','zzyzx':1}}}", "error unknown-key"},
        {"{'creatures':{'at':[1,1],'zzyzx':1}}", "error unknown-key"},
        {"{'commands':{'do':'spawn','at':[1,1],'zzyzx':1}}", "error unknown-key"},
        {0},
    };
    assert_each_found(cases, true);
    assert_contains(findings("{'new_town':{'zzyzx':1}}", NULL), "error unknown-key");
}

TEST(content_out_of_a_save_may_hold_such_keys_and_keeps_them)
{
    char *saved = town_json("{'jobs':[{'name':'j','outputs':{'log':1}}],'items':[{'name':'log'}],"
                            "'goals':[{'name':'G','steps':'go','actions':{'nap':{'do':'wait'}}}],"
                            "'new_town':{'seed':3}}");
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    thorp_rules_add_file(rules, SAVED_CONTENT_FILE, saved, strlen(saved), NULL);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_false(thorp_rules_diagnostic(rules, 0, NULL, 0));
    assert_non_null(thorp_json_get(thorp_rules_json(rules, "jobs", 1), "outputs"));
    thorp_rules_destroy(rules);
    free(saved);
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
    assert_true(thorp_world_early_event(t->world, 0, &e, sizeof e));
    assert_true(strcmp(e.type, "command") == 0 && e.player == 3 && e.sequence == 41 &&
                e.subject == made && made != 0);
    assert_true(thorp_world_early_event(t->world, 1, &e, sizeof e));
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
        cmocka_unit_test(a_key_that_looks_like_a_slip_is_an_error),
        cmocka_unit_test(a_key_without_effect_where_it_stands_is_an_error),
        cmocka_unit_test(a_patch_may_turn_a_feature_off_and_leave_its_settings),
        cmocka_unit_test(any_unknown_key_of_a_scenario_is_an_error),
        cmocka_unit_test(content_out_of_a_save_may_hold_such_keys_and_keeps_them),
        cmocka_unit_test(a_refused_command_says_why_and_changes_nothing),
        cmocka_unit_test(a_result_event_echoes_the_player_and_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
