// Choices go by the walk, and a straight line is only a bound.
#include "town/sense.h"

TEST(a_whole_wood_across_the_river_does_not_hide_a_bush_on_this_side)
{
    town *t = town_open(
        NULL, "{" RIVER SUMMER "'buildings':[{'id':'hut','type':'gatherer','at':[25,20]}],"
              "'creatures':[{'id':'ada','at':[27,25],'workplace':'hut'}],'commands':["
              "{'do':'plant','type':'berry_bush','rect':[32,10,12,30],'percent':100,'age':0.9},"
              "{'do':'plant','type':'root_patch','rect':[4,24,1,1],'percent':100,'age':0.9}]}");
    town_await(t, "ada action_end Harvest work pass 4,24", 4 * HOUR);
    assert_true(town_number(t, "activity.cells_walked") < 30);
    town_close(t);
}

TEST(slow_ground_counts_for_what_it_costs)
{
    town *t =
        town_open("{'terrain':[{'name':'bog','cost':16}]}",
                  "{'map':{'size':[64,64],'paint':[{'rect':[32,0,10,64],'terrain':'bog'}]}," SUMMER
                  "'buildings':[{'id':'beyond','type':'barn','at':[42,10],'stock':{'fish':90}},"
                  "{'id':'dry','type':'barn','at':[2,10],'stock':{'fish':90}}],"
                  "'creatures':[{'id':'ada','at':[31,14],'needs':{'FOOD':30}}]}");
    town_await(t, "ada action_end Eat Eat pass", 2 * HOUR);
    assert_true(town_number(t, "buildings.beyond.stock.fish") == 90);
    town_close(t);
}

TEST(a_road_makes_the_farther_store_the_nearer)
{
    town *t = town_open(
        NULL,
        "{'map':{'size':[120,24],'paint':[{'rect':[50,12,70,1],'terrain':'stone_road'}]}," SUMMER
        "'buildings':[{'id':'by_road','type':'barn','at':[104,6],'stock':{'fish':90}},"
        "{'type':'barn','at':[4,6],'stock':{'fish':90}}],"
        "'creatures':[{'id':'ada','at':[50,13],'needs':{'FOOD':30}}]}");
    town_await(t, "ada action_end Eat Eat pass", 2 * HOUR);
    assert_true(town_number(t, "buildings.by_road.stock.fish") < 90);
    town_close(t);
}

TEST(a_home_and_a_post_are_found_on_the_own_bank)
{
    town *t = town_open(
        NULL, "{" RIVER SUMMER "'buildings':["
              "{'type':'wood_house','at':[33,4]},{'id':'near','type':'wood_house','at':[4,4]},"
              "{'type':'quarry','at':[33,12]},{'id':'pit','type':'quarry','at':[2,60]}],"
              "'creatures':[{'id':'ada','at':[28,8]}]}");
    town_step(t, 10);
    town_do(t, "{'do':'set_head_count','profession':'stonecutter','count':1}");
    town_step(t, 10);
    assert_string_equal(town_text(t, "creatures.ada.home"), "near");
    assert_string_equal(town_text(t, "creatures.ada.workplace"), "pit");
    town_close(t);
}

TEST(neighbours_of_each_others_workplaces_swap_across_a_river)
{
    town *t = town_open(NULL, "{" RIVER SUMMER "'buildings':["
                              "{'id':'west','type':'wood_house','at':[25,4],'stock':{'fish':200}},"
                              "{'id':'east','type':'wood_house','at':[33,20],'stock':{'fish':200}},"
                              "{'id':'east_shed','type':'woodcutter','at':[33,4]},"
                              "{'id':'west_shed','type':'woodcutter','at':[25,20]}],'creatures':["
                              "{'id':'ada','at':[27,9],'home':'west','workplace':'east_shed'},"
                              "{'id':'bo','at':[35,25],'home':'east','workplace':'west_shed'}]}");
    town_step(t, 2 * DAY);
    assert_string_equal(town_text(t, "creatures.ada.workplace"), "west_shed");
    assert_string_equal(town_text(t, "creatures.bo.workplace"), "east_shed");
    town_close(t);
}

TEST(water_is_fetched_from_the_shore_with_the_shortest_walk)
{
    town *t = town_open(
        NULL, "{'map':{'size':[64,100],'paint':[{'rect':[30,0,2,96],'terrain':'rock'},"
              "{'rect':[33,4,9,9],'terrain':'water'},{'rect':[8,8,2,2],'terrain':'water'}]}," SUMMER
              "'buildings':[{'id':'house','type':'wood_house','at':[25,6]}],"
              "'creatures':[{'id':'ada','at':[20,13]}]}");
    town_do(t, "{'do':'ignite','target':'house'}");
    town_await(t, "ada action_end Fight fire FillBucket pass 10,", HOUR);
    town_close(t);
}

TEST(a_pastime_is_not_worth_a_march_round_the_river_and_says_so)
{
    town *t = town_open(
        NULL, "{" RIVER SUMMER "'buildings':[{'type':'barn','at':[33,2],'stock':{'herbs':9}}],"
              "'creatures':[{'id':'ada','at':[28,6],'needs':{'HEALTH':50}}],"
              "'commands':[{'do':'set_schedule','schedule':'Working day','from':0,'to':23,"
              "'categories':['FREE_TIME']}]}");
    town_step(t, 10);
    assert_contains(town_why_goal(t, "ada", "Take herbs"), "too long a walk");
    town_close(t);
}

TEST(the_one_who_is_hired_is_the_nearest_on_foot)
{
    town *t = town_open(
        NULL, "{" RIVER SUMMER "'buildings':[{'id':'shed','type':'woodcutter','at':[25,4]}],"
              "'creatures':[{'at':[33,8]},{'id':'ada','at':[5,8]}],"
              "'commands':[{'do':'set_head_count','profession':'woodcutter','count':1}]}");
    town_step(t, 10);
    assert_string_equal(town_text(t, "creatures.ada.workplace"), "shed");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_wood_across_the_river_does_not_hide_a_bush_on_this_side),
        cmocka_unit_test(slow_ground_counts_for_what_it_costs),
        cmocka_unit_test(a_home_and_a_post_are_found_on_the_own_bank),
        cmocka_unit_test(neighbours_of_each_others_workplaces_swap_across_a_river),
        cmocka_unit_test(water_is_fetched_from_the_shore_with_the_shortest_walk),
        cmocka_unit_test(a_pastime_is_not_worth_a_march_round_the_river_and_says_so),
        cmocka_unit_test(a_road_makes_the_farther_store_the_nearer),
        cmocka_unit_test(the_one_who_is_hired_is_the_nearest_on_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
