// Limits and warnings count what can be reached and used, and what is being made.
#include "town/sense.h"

#define FISHER_AND_FAR_BARN                                                                        \
    "{" STRAIT SUMMER "'buildings':[{'id':'dock','type':'fisher','at':[26,10]},"                   \
    "{'type':'barn','at':[16,10]},{'type':'barn','at':[40,10],'stock':{'wheat':300}}],"            \
    "'commands':[{'do':'set_limit','goods':'food','limit':200}],"                                  \
    "'creatures':[{'id':'ada','at':[24,16],'workplace':'dock'}"

TEST(each_of_two_peopled_shores_counts_its_own_until_a_bridge_joins_them)
{
    town *t = town_open(NULL, FISHER_AND_FAR_BARN ",{'at':[40,20]}]}");
    town_step_audited(t, 3 * HOUR, HOUR);
    assert_true(town_number(t, "made.fish") > 0);
    town_do(t, "{'do':'paint','rect':[30,30,4,1],'terrain':'bridge'}");
    town_step(t, 2 * HOUR);
    assert_contains(town_why_goal(t, "ada", "Work"), "limit of 200");
    double made = town_number(t, "made.fish");
    town_do(t, "{'do':'paint','rect':[30,30,4,1],'terrain':'water'}");
    town_reload(t);
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_true(town_number(t, "made.fish") > made);
    town_close(t);
}

TEST(food_out_of_reach_does_not_silence_the_warning)
{
    town *t = town_open(NULL, FISHER_AND_FAR_BARN "]}");
    town_await(t, "warning low_food", HOUR + 1);
    assert_contains(town_text(t, "warnings.low_food.reason"), "can reach and use 0 food, of 300");
    town_do(t, "{'do':'paint','rect':[30,30,4,1],'terrain':'bridge'}");
    town_await(t, "warning_lifted low_food", HOUR + 1);
    town_close(t);
}

TEST(logs_on_a_site_do_not_stop_the_felling_that_would_finish_it)
{
    town *t = town_open(
        NULL, "{" SUMMER "'buildings':[{'id':'lodge','type':'forester','at':[14,20]},"
              "{'type':'stockpile','at':[24,20],'stock':{'stone':8}},"
              "{'type':'barn','at':[4,20],'stock':{'fish':300}}],'creatures':["
              "{'at':[14,25],'workplace':'lodge'},{'at':[15,25],'profession':'builder'}],"
              "'commands':[{'do':'plant','type':'tree','rect':[12,12,8,2],'percent':100,'age':0.5},"
              "{'do':'set_limit','goods':'log','limit':6},"
              "{'do':'build','id':'house','type':'wood_house','at':[24,28]}]}");
    town_await(t, "house built", 2 * DAY);
    town_close(t);
}

TEST(batches_in_hand_and_in_the_vat_count_towards_a_limit)
{
    town *t = town_open(NULL, "{" SUMMER "'buildings':[{'id':'vat','type':'brewery','at':[14,20]},"
                              "{'id':'pit','type':'quarry','at':[24,20]},"
                              "{'type':'stockpile','at':[14,10],'stock':{'firewood':50}},"
                              "{'type':'barn','at':[4,20],'stock':{'wheat':900}}],'creatures':["
                              "{'at':[14,26],'workplace':'vat'},{'at':[24,28],'workplace':'pit'},"
                              "{'at':[25,28],'workplace':'pit'},{'at':[26,28],'workplace':'pit'},"
                              "{'at':[27,28],'workplace':'pit'}],'commands':["
                              "{'do':'set_limit','goods':'drink','limit':20},"
                              "{'do':'set_limit','goods':'stone','limit':2}]}");
    town_step_audited(t, 2 * DAY, 2 * HOUR);
    assert_true(town_number(t, "made.ale") == 24);
    assert_true(town_number(t, "made.stone") == 2);
    town_close(t);
}

TEST(one_well_fed_hermit_does_not_hide_a_famine)
{
    town *t = town_open(NULL, FISHER_AND_FAR_BARN
                        ",{'at':[20,20]},{'at':[21,20]},{'at':[22,20]},{'at':[40,20]}]}");
    town_await(t, "warning low_food", HOUR + 1);
    town_close(t);
}

TEST(food_a_days_march_away_does_not_stop_the_fishing)
{
    town *t = town_open(
        NULL, "{'map':{'size':[420,40],'paint':[{'rect':[30,0,20,30],'terrain':'water'}]}," SUMMER
              "'buildings':[{'id':'dock','type':'fisher','at':[26,10]},"
              "{'type':'barn','at':[400,10],'stock':{'wheat':300}}],"
              "'commands':[{'do':'set_limit','goods':'food','limit':200}],"
              "'creatures':[{'at':[24,16],'workplace':'dock'}]}");
    town_step(t, 3 * HOUR);
    assert_true(town_number(t, "made.fish") > 0);
    town_close(t);
}

TEST(scraps_on_many_islets_leave_a_new_barn_counted)
{
    town *t = town_open(
        NULL, "{'map':{'size':[64,90],'paint':[{'rect':[30,0,34,90],'terrain':'water'}]}," SUMMER
              "'creatures':[{'at':[10,10]}]}");
    for (int y = 2; y < 82; y += 2) {
        town_do(t, "{'do':'paint','rect':[40,%d,1,1],'terrain':'ground'}", y);
        town_do(t, "{'do':'add_stock','at':[40,%d],'stock':{'log':1}}", y);
    }
    town_await(t, "warning low_food", HOUR + 1);
    town_do(t, "{'do':'place','type':'barn','at':[4,4],'stock':{'fish':300}}");
    town_await(t, "warning_lifted low_food", HOUR + 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_two_peopled_shores_counts_its_own_until_a_bridge_joins_them),
        cmocka_unit_test(food_out_of_reach_does_not_silence_the_warning),
        cmocka_unit_test(logs_on_a_site_do_not_stop_the_felling_that_would_finish_it),
        cmocka_unit_test(batches_in_hand_and_in_the_vat_count_towards_a_limit),
        cmocka_unit_test(one_well_fed_hermit_does_not_hide_a_famine),
        cmocka_unit_test(food_a_days_march_away_does_not_stop_the_fishing),
        cmocka_unit_test(scraps_on_many_islets_leave_a_new_barn_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
