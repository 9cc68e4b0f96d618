// The actions for goals that take a job's steps one by one.
#include "support/town.h"

#define MORNING "'start':{'month':3,'hour':8},'map':{'size':[32,32]}"
#define NO_WORK "'patches':[{'section':'goals','name':'Work','field':'selectors','set':[]}]"

static town *open_shed(const char *steps)
{
    char *mod =
        town_json("{'goals':[{'name':'Craft','steps':['find_job',%s]}]," NO_WORK "}", steps);
    town *t = town_open(
        mod,
        "{" MORNING ",'buildings':[{'id':'shed','type':'woodcutter','at':[4,4],'stock':{'log':1}}],"
        "'creatures':[{'id':'ada','at':[5,12],'workplace':'shed'},"
        "{'id':'bare','at':[6,12],'workplace':'shed','equipped':[]}]}");
    free(mod);
    return t;
}

TEST(a_crafter_checks_its_inputs_and_takes_up_its_output)
{
    town *t = open_shed("'GoToLocation','check_ready','work','find_output','pick_up'");
    town_do(t, "{'do':'order','target':'ada','goal':'Craft'}");
    town_await(t, "ada action_end Craft pick_up pass", 3 * HOUR);
    assert_true(town_number(t, "creatures.ada.carrying.firewood") > 0);
    town_close(t);

    t = open_shed("'GoToLocation','check_ready'");
    town_do(t, "{'do':'order','target':'ada','goal':'Craft'}");
    town_step(t, 10);
    town_do(t, "{'do':'remove_stock','target':'shed','stock':{'log':1}}");
    town_await(t, "ada action_end Craft check_ready fail", HOUR);
    town_close(t);
}

TEST(only_one_without_the_tool_lacks_it)
{
    const char *results[][2] = {{"ada", "check_tool_lacking fail"},
                                {"bare", "check_tool_lacking pass"}};
    for (int i = 0; i < 2; i++) {
        town *t = open_shed("'check_tool_lacking'");
        town_do(t, "{'do':'order','target':'%s','goal':'Craft'}", results[i][0]);
        town_await(t, results[i][1], 10);
        town_close(t);
    }
}

TEST(another_job_of_the_type_is_taken_within_the_goal)
{
    town *t = town_open("{'jobs':[{'name':'sweep','goal':'Sweep'},{'name':'scrub'}],'goals':["
                        "{'name':'Sweep','steps':['GoToLocation',{'do':'find_job','another':true},'"
                        "GoToLocation',{'do':'hand_over','goal':'Finish'}]},"
                        "{'name':'Finish','steps':['work']}]}",
                        "{" MORNING ",'creatures':[{'id':'ada','at':[5,5]}]}");
    town_do(t, "{'do':'post_job','id':'first','type':'sweep','at':[6,5],'spots':2}");
    town_do(t, "{'do':'post_job','id':'other','type':'scrub','at':[9,5]}");
    town_do(t, "{'do':'post_job','id':'second','type':'sweep','at':[12,5]}");
    town_await(t, "ada goal_start Finish", HOUR);
    assert_int_equal(town_log_count(t, "goal_start Sweep"), 1);
    town_await(t, "second job_done", HOUR);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crafter_checks_its_inputs_and_takes_up_its_output),
        cmocka_unit_test(only_one_without_the_tool_lacks_it),
        cmocka_unit_test(another_job_of_the_type_is_taken_within_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
