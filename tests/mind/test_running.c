// The action queue, and a sleep goal in King under the Mountain's format.
#include "support/town.h"
#include "thorp/files.h"

#define ONCE(rest)                                                                                 \
    "{'kinds':[{'name':'robot'}],'goals':[{'name':'G','kinds':['robot'],'cooldown':1000,"          \
    "'selectors':[{'priority':'LOWEST'}]," rest "}]}"
#define ONE_ROBOT "{'creatures':[{'id':'r','kind':'robot','at':[5,5]}]}"

// The first letters of the actions of goal G, in the order in which they began.
static const char *actions_begun(const town *t)
{
    static const char marker[] = "action_start G ";
    static char letters[100];
    size_t count = 0;
    for (const char *at = t->log; count < sizeof letters - 1 && (at = strstr(at, marker)); at++) {
        letters[count++] = at[sizeof marker - 1];
    }
    letters[count] = '\0';
    return letters;
}

TEST(pass_and_fail_lists_go_to_the_back_of_the_queue)
{
    town *t = town_open(ONCE("'actions':{'A':{'do':'fail'},'B':{'do':'pass'},'C':{'do':'pass'},'D':"
                             "{'do':'wait','hours':0.1}},"
                             "'initialActions':['A','B'],'actionRelationships':{'A':{'pass':['D'],'"
                             "fail':['C']},'B':{'pass':['D','C']}}"),
                        ONE_ROBOT);
    town_step(t, HOUR);
    assert_string_equal(actions_begun(t), "ABCDC");
    town_close(t);
}

TEST(an_action_that_does_not_apply_is_dropped_with_its_lists)
{
    town *t = town_open(ONCE("'actions':{'A':{'do':'pass'},'B':{'do':'drop'},'C':{'do':'pass'},'D':"
                             "{'do':'wait','hours':0.1}},"
                             "'initialActions':['A'],'actionRelationships':{'A':{'pass':['B','D']},"
                             "'B':{'pass':['C'],'fail':['C']}}"),
                        ONE_ROBOT);
    town_step(t, HOUR);
    assert_string_equal(actions_begun(t), "AD");
    town_close(t);
}

TEST(steps_skip_what_does_not_apply_and_stop_at_the_first_failure)
{
    town *t =
        town_open(ONCE("'steps':['pass','drop',{'do':'wait','hours':0.1},'go','pass']"), ONE_ROBOT);
    town_step(t, HOUR);
    assert_string_equal(actions_begun(t), "pwg");
    town_close(t);
}

TEST(a_loop_of_instant_actions_is_cut_off)
{
    town *t = town_open(
        ONCE("'initialActions':['pass'],'actionRelationships':{'pass':{'pass':['pass']}}"),
        ONE_ROBOT);
    town_step(t, HOUR);
    assert_in_range(town_log_count(t, "action_start"), 10, 64);
    assert_int_equal(town_log_count(t, "goal_end G failed"), 1);
    town_close(t);
}

TEST(named_slots_hold_two_claims_at_once)
{
    town *t = town_open(ONCE("'steps':[{'do':'find_place','facility':'bed','slot':'seat'},{'do':'"
                             "find_goods','goods':'berries','slot':'snack'},"
                             "{'do':'go','slot':'snack'},{'do':'pick_up','slot':'snack'},{'do':'go'"
                             ",'slot':'seat'},{'do':'consume','slot':'snack'}]"),
                        "{'buildings':[{'type':'bed','at':[2,20]},{'type':'barn','at':[20,2],'"
                        "stock':{'berries':5}}],"
                        "'creatures':[{'id':'r','kind':'robot','at':[5,5]}]}");
    town_await(t, "consume pass 2,20", 3 * HOUR);
    assert_true(town_number(t, "stock.berries") == 4);
    town_close(t);
}

TEST(taking_fails_out_of_reach)
{
    town *t = town_open(ONCE("'steps':[{'do':'find_goods','goods':'berries'},'pick_up']"),
                        "{'buildings':[{'id':'barn','type':'barn','at':[20,2],'stock':{'berries':5}"
                        "}],'creatures':[{'id':'r','kind':'robot','at':[5,5]}]}");
    town_await(t, "pick_up fail", 10);
    assert_true(town_number(t, "buildings.barn.stock.berries") == 5);
    town_close(t);
}

static town *open_with_published_sleep_goal(int sleep, const char *buildings)
{
    const char *data = getenv("THORP_TEST_DATA");
    if (!data) {
        skip();
    }
    char *path = town_json("%s/sleep_goal_2018.json", data);
    char *scenario = town_json("{'start':{'month':4,'hour':8},'buildings':[%s],'creatures':[{'id':"
                               "'ada','at':[10,20],'needs':{'SLEEP':%d}}]}",
                               buildings, sleep);
    thorp_rules *rules = town_rules(NULL);
    assert_int_equal(thorp_rules_add_path(rules, path, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, scenario);
    free(path);
    free(scenario);
    return t;
}

#define BED "{'id':'bed','type':'bed','at':[20,20]}"

TEST(a_tired_citizen_waits_for_the_sleep_hours)
{
    town *t = open_with_published_sleep_goal(40, BED);
    assert_in_range(town_await(t, "goal_start Sleep in bed goal", DAY), 13 * HOUR, 15 * HOUR);
    town_await(t, "SleepInBed pass 20,20", DAY);
    town_close(t);
}

TEST(an_exhausted_citizen_goes_at_once)
{
    town *t = open_with_published_sleep_goal(4, BED);
    town_await(t, "goal_start Sleep in bed goal", 2);
    town_await(t, "SleepInBed pass 20,20", DAY);
    town_close(t);
}

TEST(without_a_bed_a_citizen_sleeps_on_the_floor)
{
    town *t = open_with_published_sleep_goal(4, "");
    town_await(t, "SleepOnFloor pass 10,20", DAY);
    assert_int_equal(town_log_count(t, "LocateBed fail"), 1);
    assert_true(town_number(t, "creatures.ada.needs.SLEEP") > 80);
    town_close(t);
}

TEST(removing_the_bed_runs_the_fail_branch)
{
    town *t = open_with_published_sleep_goal(4, BED);
    town_await(t, "action_start Sleep in bed goal SleepInBed", HOUR);
    town_step(t, HOUR);
    town_do(t, "{'do':'remove','target':'bed'}");
    town_await(t, "action_start Sleep in bed goal SleepOnFloor", 1);
    assert_int_equal(town_log_count(t, "SleepInBed fail"), 1);
    assert_int_equal(town_log_count(t, "GoToLocation fail"), 1);
    town_await(t, "goal_end Sleep in bed goal done", DAY);
    town_close(t);
}

TEST(a_goal_that_rests_for_nothing_backs_off)
{
    town *t = town_open("{'name':'Nap','selectors':[{'priority':'HIGHEST'}],'steps':["
                        "{'do':'rest','need':'SLEEP','per_hour':8,'until':50}]}",
                        "{'creatures':[{'id':'ada','at':[5,5]}]}");
    town_step(t, 4 * HOUR);
    assert_in_range(town_log_count(t, "goal_start Nap"), 1, 8);
    assert_int_equal(town_log_count(t, "spin Nap"), 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pass_and_fail_lists_go_to_the_back_of_the_queue),
        cmocka_unit_test(an_action_that_does_not_apply_is_dropped_with_its_lists),
        cmocka_unit_test(steps_skip_what_does_not_apply_and_stop_at_the_first_failure),
        cmocka_unit_test(a_loop_of_instant_actions_is_cut_off),
        cmocka_unit_test(named_slots_hold_two_claims_at_once),
        cmocka_unit_test(taking_fails_out_of_reach),
        cmocka_unit_test(a_tired_citizen_waits_for_the_sleep_hours),
        cmocka_unit_test(an_exhausted_citizen_goes_at_once),
        cmocka_unit_test(without_a_bed_a_citizen_sleeps_on_the_floor),
        cmocka_unit_test(removing_the_bed_runs_the_fail_branch),
        cmocka_unit_test(a_goal_that_rests_for_nothing_backs_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
