// What achievements unlock, and how a town's story ends.
#include "support/town.h"

#define ADA "{'id':'ada','at':[10,20]}"
#define BARN "{'id':'barn','type':'barn','at':[4,4],'stock':{'berries':900}}"
#define PASTURE "{'do':'build','type':'pasture','at':[30,30]}"

TEST(a_building_is_refused_until_it_is_won_and_stays_won)
{
    town *t = town_open(NULL, "{'milestones':true,'buildings':[" BARN "],'creatures':[" ADA "]}");
    assert_contains(town_refusal(t, PASTURE), "is locked until the town earns \"lambs\"");
    assert_string_equal(town_text(t, "locked.buildings.pasture.because.code"), "building-locked");
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'lambs':1}}");
    town_await(t, "achievement lambs", 2 * HOUR);
    town_do(t, "{'do':'remove_stock','target':'barn','stock':{'lambs':1}}");
    town_step(t, 2 * HOUR);
    town_reload(t);
    assert_true(town_do(t, PASTURE) != 0);
    town_close(t);
}

TEST(nothing_is_locked_without_the_switch)
{
    town *t = town_open(NULL, "{'creatures':[" ADA "]}");
    assert_int_equal(thorp_json_count(town_get(t, "locked.buildings")), 0);
    assert_int_equal(thorp_json_count(town_get(t, "locked.jobs")), 0);
    assert_true(town_do(t, PASTURE) != 0);
    town_close(t);
}

TEST(either_of_two_achievements_wins_a_crop)
{
    town *t =
        town_open(NULL, "{'milestones':true,'buildings':[" BARN
                        ",{'id':'field','type':'field','at':[20,10]}],'creatures':[" ADA "]}");
    const char *choose = "{'do':'choose_work','target':'field','job':'grow_cabbage'}";
    assert_contains(town_refusal(t, "%s", choose), "\"first_harvests\" or \"cabbage_seed\"");
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'cabbage_seed':1}}");
    town_step(t, 2 * HOUR);
    town_do(t, "%s", choose);
    assert_string_equal(town_text(t, "buildings.field.choice"), "grow_cabbage");
    town_close(t);
}

TEST(a_workplace_takes_up_a_job_when_it_is_won)
{
    town *t = town_open(
        "{'patches':[{'section':'jobs','name':'cut_stone','field':'unlocked_by','set':'lambs'}]}",
        "{'milestones':true,'buildings':[" BARN ",{'type':'quarry','at':[20,10]}],"
        "'creatures':[{'at':[20,20],'profession':'stonecutter'}]}");
    town_step(t, DAY);
    assert_true(town_number(t, "made.stone") == 0);
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'lambs':1}}");
    town_step_audited(t, DAY, HOUR);
    assert_true(town_number(t, "made.stone") > 0);
    town_close(t);
}

TEST(a_locked_default_gives_way_and_a_locked_bill_is_refused)
{
    town *t = delve_open(
        "{'patches':[{'section':'jobs','name':'grow_wheat','field':'unlocked_by','set':'lambs'},"
        "{'section':'jobs','name':'grow_cabbage','field':'unlocked_by','set':null},"
        "{'section':'jobs','name':'make_chair','field':'unlocked_by','set':'lambs'}]}",
        "{'milestones':true,'buildings':[{'id':'field','type':'field','at':[20,10]},"
        "{'id':'mason','type':'mason','at':[4,4]}]}");
    assert_string_equal(town_text(t, "buildings.field.choice"), "grow_cabbage");
    assert_contains(town_refusal(t, "{'do':'add_bill','target':'mason','job':'make_chair'}"),
                    "is locked until");
    town_close(t);
}

TEST(seed_is_sold_only_where_it_wins_something)
{
    for (int on = 0; on <= 1; on++) {
        town *t =
            town_open("{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]},"
                      "{'section':'buildings','name':'trading_post','field':'trade','set':"
                      "{'merchants':['grocer','seedsman'],'every_hours':[1,1],'stays_hours':1}}]}",
                      "{'milestones':%s,'map':{'paint':[{'rect':[20,9,7,1],'terrain':'water'}]},"
                      "'buildings':[{'type':'trading_post','at':[20,10]}],"
                      "'creatures':[{'at':[20,20],'profession':'trader'}]}",
                      on ? "true" : "false");
        town_step(t, 2 * DAY);
        assert_true(town_log_count(t, "merchant_arrived grocer") > 0);
        assert_int_equal(town_log_count(t, "merchant_arrived seedsman") > 0, on);
        town_close(t);
    }
}

#define AIM(goods)                                                                                 \
    "{'name':'" goods "','aim':true,'text':'Have some.','when':{'type':'MEASURE',"                 \
    "'measure':'stock','goods':'" goods "','operator':'GREATER_THAN','value':0}}"

TEST(the_last_aim_wins_once_and_the_last_death_ends_it)
{
    town *t = town_open("{'achievements':[" AIM("wool") "," AIM("ale") "]}",
                        "{'start':{'month':2},'buildings':[{'id':'barn','type':'barn','at':[4,4],"
                        "'stock':{'wool':1}}],'creatures':[" ADA "]}");
    town_step(t, 3 * HOUR);
    assert_int_equal(thorp_json_type(town_get(t, "ending")), THORP_JSON_NULL);
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'ale':1}}");
    int64_t won = town_await(t, "ending victory", 2 * HOUR);
    town_reload(t);
    assert_true(town_number(t, "ending.tick") == (double)won);
    town_await(t, "ending extinction", 5 * DAY);
    town_step(t, DAY);
    assert_int_equal(town_log_count(t, "ending "), 2);
    assert_string_equal(town_text(t, "ending.kind"), "extinction");
    town_close(t);
}

TEST(a_land_that_never_had_people_has_no_ending)
{
    town *t = town_open(NULL, "{}");
    town_step(t, DAY);
    assert_int_equal(town_log_count(t, "ending "), 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_building_is_refused_until_it_is_won_and_stays_won),
        cmocka_unit_test(nothing_is_locked_without_the_switch),
        cmocka_unit_test(either_of_two_achievements_wins_a_crop),
        cmocka_unit_test(a_workplace_takes_up_a_job_when_it_is_won),
        cmocka_unit_test(a_locked_default_gives_way_and_a_locked_bill_is_refused),
        cmocka_unit_test(seed_is_sold_only_where_it_wins_something),
        cmocka_unit_test(the_last_aim_wins_once_and_the_last_death_ends_it),
        cmocka_unit_test(a_land_that_never_had_people_has_no_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
