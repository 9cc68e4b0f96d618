// An errand is weighed whole: there, the load, back, and whether the walker lives through it.
#include "town/sense.h"

#define LONG_MAP "'map':{'size':[900,20]},"

static void scatter(town *t, const char *item, int count, int units)
{
    for (int i = 0; i < count; i++) {
        town_do(t, "{'do':'add_stock','at':[%d,%d],'stock':{'%s':%d}}", 50 + i % 5, 10 + i / 5,
                item, units);
    }
}

TEST(one_of_many_idlers_gathers_twenty_piles_in_one_trip)
{
    town *t = town_open(
        NULL, "{" SUMMER "'buildings':[{'id':'yard','type':'stockpile','at':[4,6]}],"
              "'creatures':[{'at':[40,9]},{'at':[40,12]},{'at':[40,15]},{'at':[44,18]}]}");
    scatter(t, "firewood", 20, 1);
    town_step_audited(t, 2 * HOUR, 50);
    town_reload(t);
    town_step_audited(t, 2 * HOUR, 250);
    assert_true(town_number(t, "buildings.yard.stock.firewood") == 20);
    assert_true(town_number(t, "time.Haul") < 4 * HOUR);
    town_close(t);
}

TEST(a_home_is_stocked_from_the_full_store_and_not_the_scraps)
{
    town *t =
        town_open(NULL, "{'start':{'month':4,'hour':7},'buildings':["
                        "{'id':'home','type':'wood_house','at':[4,6],'stock':{'firewood':20}},"
                        "{'type':'barn','at':[30,6],'stock':{'fish':2}},"
                        "{'type':'barn','at':[44,6],'stock':{'fish':200}}],"
                        "'creatures':[{'id':'ada','at':[6,11],'home':'home'}]}");
    town_await(t, "ada action_end Bring food home put_down pass", 4 * HOUR);
    assert_true(town_number(t, "buildings.home.stock.fish") == 60);
    town_close(t);
}

TEST(the_source_on_the_way_beats_the_one_beyond_the_site)
{
    town *t = town_open(NULL, "{'map':{'size':[100,24]}," SUMMER "'buildings':["
                              "{'id':'passed','type':'stockpile','at':[6,6],'stock':{'log':60}},"
                              "{'id':'beyond','type':'stockpile','at':[80,6],'stock':{'log':60}}],"
                              "'creatures':[{'id':'ada','at':[4,12]}],"
                              "'commands':[{'do':'build','type':'wood_house','at':[56,6]}]}");
    town_await(t, "ada action_end Haul pick_up pass", HOUR);
    assert_true(town_number(t, "buildings.passed.stock.log") == 51);
    town_close(t);
}

static double iron_stored_between_two_deliveries(const char *mod)
{
    town *t = town_open(mod, "{'map':{'size':[80,24]}," SUMMER "'buildings':["
                             "{'id':'yard','type':'stockpile','at':[4,6],'stock':{'log':60}}],"
                             "'creatures':[{'id':'ada','at':[6,11]}],"
                             "'commands':[{'do':'build','type':'wood_house','at':[56,6]}]}");
    town_await(t, "ada action_end Haul pick_up pass", HOUR);
    town_step(t, HOUR);
    town_do(t, "{'do':'add_stock','at':[60,12],'stock':{'iron':5}}");
    town_await(t, "ada action_end Haul pick_up pass 6,10", 4 * HOUR);
    double stored = town_number(t, "buildings.yard.stock.iron");
    town_close(t);
    return stored;
}

TEST(a_load_is_taken_along_on_the_way_back)
{
    assert_true(iron_stored_between_two_deliveries(NULL) == 5);
    assert_true(iron_stored_between_two_deliveries(SENSE("'along_percent':0")) == 0);
}

TEST(one_berry_far_away_waits_and_is_fetched_in_the_end)
{
    town *t =
        town_open(NULL, "{'map':{'size':[100,24]}," SUMMER
                        "'buildings':[{'id':'barn','type':'barn','at':[4,6],'stock':{'fish':90}}],"
                        "'creatures':[{'id':'ada','at':[6,11]}],"
                        "'commands':[{'do':'add_stock','at':[90,12],'stock':{'berries':1}}]}");
    town_step(t, 2 * HOUR);
    assert_int_equal(town_log_count(t, "ada goal_start Haul"), 0);
    assert_contains(town_why_goal(t, "ada", "Work"), "1 berries is not worth a walk");
    town_await(t, "ada action_end Haul put_down pass", 2 * DAY);
    town_close(t);
}

TEST(the_trees_on_a_site_are_built_in_and_not_carried_off)
{
    town *t = town_open(
        NULL,
        "{" SUMMER
        "'buildings':[{'id':'yard','type':'stockpile','at':[4,6],'stock':{'log':60,'stone':8}}],"
        "'creatures':[{'at':[6,11]},{'at':[7,11]},{'at':[8,11],'profession':'builder'}],'commands':"
        "["
        "{'do':'plant','type':'tree','rect':[30,6,4,1],'percent':100,'age':0.5},"
        "{'do':'build','id':'house','type':'wood_house','at':[30,6]}]}");
    while (town_log_count(t, "house built") == 0) {
        assert_true(thorp_world_tick(t->world) < DAY);
        town_step(t, 25);
        assert_true(town_number(t, "buildings.yard.stock.log") >= 56);
    }
    town_close(t);
}

// A prioritised boulder at `x`, and a warm house at the western end.
static town *open_march(const char *mod, int x, const char *needs, const char *more_buildings)
{
    town *t =
        town_open(mod,
                  "{" LONG_MAP WINTER "'buildings':[{'id':'home','type':'wood_house','at':[6,6],"
                  "'stock':{'berries':200,'firewood':60}}%s],"
                  "'creatures':[{'id':'ada','at':[8,11],'home':'home','needs':{%s}}],'commands':["
                  "{'do':'plant','type':'boulder','rect':[%d,12,1,1],'percent':100,'age':0.5},"
                  "{'tick':5,'do':'clear','rect':[%d,12,1,1]},"
                  "{'tick':6,'do':'prioritise','rect':[%d,12,1,1]}]}",
                  more_buildings, needs, x, x, x);
    town_step(t, 7);
    return t;
}

TEST(a_march_that_would_kill_is_declined_with_its_reason)
{
    town *t = open_march(NULL, 860, "", "");
    town_step(t, HOUR);
    assert_contains(town_why_goal(t, "ada", "Work"), "would not last");
    assert_true(town_entity(t, "ada").area.x < 30);
    town_close(t);
}

TEST(many_such_jobs_do_not_hide_one_that_can_be_done)
{
    town *t = open_march(NULL, 860, "", "");
    town_do(t, "{'do':'plant','type':'boulder','rect':[600,2,200,2],'percent':100,'age':0.5}");
    town_do(t, "{'do':'plant','type':'boulder','rect':[20,12,1,1],'percent':100,'age':0.5}");
    town_do(t, "{'do':'clear','rect':[600,2,200,2]}");
    town_do(t, "{'do':'prioritise','rect':[600,2,200,2]}");
    town_do(t, "{'do':'clear','rect':[20,12,1,1]}");
    town_await(t, "ada action_end Work work pass 20,12", 2 * HOUR);
    town_close(t);
}

TEST(it_warms_up_first_when_that_makes_the_difference)
{
    town *t = open_march(NULL, 440, "'WARMTH':52", "");
    int64_t warmed = town_await(t, "WarmUp pass", 2 * HOUR);
    assert_true(town_await(t, "ada action_end Work work pass 440,12", DAY) > warmed);
    town_step(t, DAY);
    assert_true(town_number(t, "population") == 1);
    town_close(t);
}

TEST(houses_on_the_way_make_the_march_possible)
{
    town *t =
        open_march(NULL, 860, "",
                   ",{'type':'wood_house','at':[450,6],'stock':{'berries':200,'firewood':60}},"
                   "{'type':'wood_house','at':[800,6],'stock':{'berries':200,'firewood':60}}");
    town_await(t, "ada action_end Work work pass 860,12", 3 * DAY);
    town_step(t, DAY);
    assert_true(town_number(t, "population") == 1);
    town_close(t);
}

TEST(a_way_that_is_short_in_a_line_and_deadly_on_foot_is_declined)
{
    town *t = town_open(
        NULL, "{'map':{'size':[500,24],'paint':[{'rect':[0,14,496,2],'terrain':'rock'}]}," WINTER
              "'buildings':[{'id':'home','type':'wood_house','at':[6,6],"
              "'stock':{'berries':200,'firewood':60}},{'id':'pit','type':'quarry','at':[4,16]}],"
              "'creatures':[{'id':'ada','at':[8,11],'home':'home','workplace':'pit'}]}");
    town_step(t, 4 * HOUR);
    assert_true(town_entity(t, "ada").area.x < 30);
    town_close(t);
}

TEST(the_starving_still_work_when_staying_is_no_better)
{
    town *t = town_open(
        NULL, "{" LONG_MAP SUMMER "'buildings':[{'id':'pit','type':'quarry','at':[200,4]}],"
              "'creatures':[{'id':'ada','at':[8,11],'workplace':'pit','needs':{'FOOD':5}}]}");
    town_await(t, "ada action_end Work work pass", 12 * HOUR);
    town_close(t);
}

TEST(goods_of_several_kinds_go_in_one_load)
{
    town *t =
        town_open(NULL, "{" SUMMER "'buildings':[{'id':'yard','type':'stockpile','at':[4,6]}],"
                        "'creatures':[{'at':[44,9]},{'at':[44,12]}],'commands':["
                        "{'do':'add_stock','at':[50,10],'stock':{'log':2,'iron':1}},"
                        "{'do':'add_stock','at':[52,10],'stock':{'stone':1,'firewood':3}}]}");
    town_step_audited(t, 3 * HOUR, 100);
    assert_true(town_number(t, "buildings.yard.stock.log") +
                    town_number(t, "buildings.yard.stock.iron") +
                    town_number(t, "buildings.yard.stock.stone") +
                    town_number(t, "buildings.yard.stock.firewood") ==
                7);
    assert_true(town_number(t, "time.Haul") < 3 * HOUR);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_of_many_idlers_gathers_twenty_piles_in_one_trip),
        cmocka_unit_test(a_home_is_stocked_from_the_full_store_and_not_the_scraps),
        cmocka_unit_test(the_source_on_the_way_beats_the_one_beyond_the_site),
        cmocka_unit_test(a_load_is_taken_along_on_the_way_back),
        cmocka_unit_test(one_berry_far_away_waits_and_is_fetched_in_the_end),
        cmocka_unit_test(a_march_that_would_kill_is_declined_with_its_reason),
        cmocka_unit_test(many_such_jobs_do_not_hide_one_that_can_be_done),
        cmocka_unit_test(it_warms_up_first_when_that_makes_the_difference),
        cmocka_unit_test(houses_on_the_way_make_the_march_possible),
        cmocka_unit_test(a_way_that_is_short_in_a_line_and_deadly_on_foot_is_declined),
        cmocka_unit_test(the_starving_still_work_when_staying_is_no_better),
        cmocka_unit_test(the_trees_on_a_site_are_built_in_and_not_carried_off),
        cmocka_unit_test(goods_of_several_kinds_go_in_one_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
