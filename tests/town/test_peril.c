// Nobody freezes or starves while what would save them is in reach.
#include "support/town.h"

// Ada lives in an unheated house in winter. The firewood is on a stockpile.
static town *open_winter(const char *ada, const char *more_buildings)
{
    return town_open(NULL,
                     "{'start':{'month':10},'creatures':[{'id':'ada','home':'home',%s}],"
                     "'buildings':[{'id':'home','type':'wood_house','at':[44,4]},"
                     "{'type':'barn','at':[4,4],'stock':{'berries':500}},"
                     "{'type':'stockpile','at':[14,4],'stock':{'firewood':100}}%s]}",
                     ada, more_buildings);
}

static void assert_survives(town *t, int days)
{
    town_step_audited(t, (int64_t)days * DAY, 6 * HOUR);
    assert_true(town_number(t, "population") == 1);
    assert_true(town_number(t, "creatures.ada.needs.WARMTH") > 0);
    town_close(t);
}

TEST(an_exhausted_sleeper_gets_up_for_firewood)
{
    town *t = open_winter("'at':[60,60],'needs':{'WARMTH':0,'SLEEP':0}", "");
    town_do(t, "{'do':'order','target':'ada','goal':'Sleep in bed goal','priority':'HIGHEST'}");
    assert_survives(t, 1);
}

TEST(a_starving_sleeper_notices_food_that_has_just_come)
{
    town *t = town_open(NULL, "{'creatures':[{'id':'ada','at':[9,9],"
                              "'needs':{'FOOD':0,'SLEEP':0}}]}");
    town_step(t, HOUR);
    assert_string_equal(town_text(t, "creatures.ada.goal"), "Sleep in bed goal");
    town_do(t, "{'do':'add_stock','at':[10,9],'stock':{'berries':20}}");
    town_await(t, "Eat pass", HOUR);
    town_close(t);
}

TEST(a_child_who_lives_alone_fetches_firewood)
{
    assert_survives(open_winter("'at':[10,20],'stage':'child','needs':{'WARMTH':10}", ""), 1);
}

TEST(someone_cut_off_from_home_moves_to_a_house_in_reach)
{
    town *t = open_winter("'at':[10,20]", ",{'id':'near','type':'wood_house','at':[24,4]}");
    town_do(t, "{'do':'paint','rect':[36,0,2,64],'terrain':'water'}");
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.ada.home"), "near");
    assert_survives(t, 2);
}

TEST(a_paused_house_is_still_stocked_and_heated)
{
    town *t = open_winter("'at':[10,20],'needs':{'WARMTH':10}", "");
    town_do(t, "{'do':'pause','target':'home'}");
    town_step(t, DAY);
    assert_true(town_number(t, "consumed.firewood") > 0);
    assert_survives(t, 1);
}

TEST(a_house_crammed_with_food_still_takes_firewood)
{
    town *t = open_winter("'at':[10,20],'needs':{'WARMTH':10}", "");
    town_do(t, "{'do':'add_stock','target':'home','stock':{'berries':3000}}");
    assert_survives(t, 2);
}

TEST(the_last_firewood_is_taken_from_a_workshop)
{
    town *t =
        town_open(NULL, "{'start':{'month':10},'creatures':[{'id':'ada','at':[10,20],"
                        "'needs':{'WARMTH':10}}],'buildings':[{'type':'wood_house','at':[14,4]},"
                        "{'type':'barn','at':[4,4],'stock':{'berries':500}},"
                        "{'type':'bakery','at':[24,4],'stock':{'firewood':8}}]}");
    assert_survives(t, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exhausted_sleeper_gets_up_for_firewood),
        cmocka_unit_test(a_starving_sleeper_notices_food_that_has_just_come),
        cmocka_unit_test(a_child_who_lives_alone_fetches_firewood),
        cmocka_unit_test(someone_cut_off_from_home_moves_to_a_house_in_reach),
        cmocka_unit_test(a_paused_house_is_still_stocked_and_heated),
        cmocka_unit_test(a_house_crammed_with_food_still_takes_firewood),
        cmocka_unit_test(the_last_firewood_is_taken_from_a_workshop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
