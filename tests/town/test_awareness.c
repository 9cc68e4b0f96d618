// Creatures mind what is round them: threats that can reach them, fire, walls and each other.
#include "town/sense.h"

#define STILL_WOLVES                                                                               \
    "{'patches':[{'section':'kinds','name':'wolf','field':'fallback_goal','set':'Lurk'}],"         \
    "'goals':[{'name':'Lurk','steps':[{'do':'wait','hours':50}]}]}"

TEST(a_wolf_across_the_river_frightens_nobody_and_one_on_this_bank_does)
{
    town *t = town_open(STILL_WOLVES, "{" RIVER SUMMER "'creatures':[{'id':'ada','at':[29,10]},"
                                      "{'kind':'wolf','at':[32,10]}]}");
    town_step(t, HOUR / 4);
    assert_int_equal(town_log_count(t, "Panic"), 0);
    town_do(t, "{'do':'spawn','kind':'wolf','at':[25,10]}");
    town_await(t, "ada goal_start Panic", 20);
    town_close(t);
}

TEST(one_who_has_fled_indoors_stays_until_the_threat_has_gone)
{
    town *t = town_open(
        STILL_WOLVES,
        "{" SUMMER "'buildings':[{'id':'barn','type':'barn','at':[20,6]}],"
        "'creatures':[{'id':'ada','at':[24,11]},{'id':'wolf','kind':'wolf','at':[27,12]}]}");
    town_step_audited(t, 2 * HOUR, 100);
    assert_string_equal(town_text(t, "creatures.ada.inside"), "barn");
    assert_int_equal(town_log_count(t, "ada goal_start Panic"), 1);
    town_do(t, "{'do':'remove','target':'wolf'}");
    town_await(t, "ada goal_end Panic", HOUR / 2);
    town_close(t);
}

TEST(a_forester_turns_to_the_trees_that_are_away_from_the_wolf)
{
    town *t = town_open(
        STILL_WOLVES, "{" SUMMER "'buildings':[{'id':'lodge','type':'forester','at':[28,2]}],"
                      "'creatures':[{'id':'ada','at':[30,24],'workplace':'lodge'},"
                      "{'kind':'wolf','at':[40,24]}],'commands':["
                      "{'do':'choose_work','target':'lodge','job':'fell'},"
                      "{'do':'plant','type':'tree','rect':[38,22,1,1],'percent':100,'age':0.5},"
                      "{'do':'plant','type':'tree','rect':[12,12,1,1],'percent':100,'age':0.5}]}");
    town_await(t, "ada action_end Harvest work pass 12,12", 3 * HOUR);
    assert_int_equal(town_log_count(t, "ada goal_start Panic"), 1);
    town_close(t);
}

TEST(a_burning_workshop_and_barn_are_left_alone_until_the_fire_is_out)
{
    town *t = town_open("{'patches':[{'section':'fire','field':'crew','set':0}]}",
                        "{" SUMMER
                        "'buildings':[{'id':'mill','type':'mill','at':[4,6],'stock':{'wheat':200}},"
                        "{'id':'barn','type':'barn','at':[24,6],'stock':{'fish':90}}],"
                        "'creatures':[{'id':'ada','at':[6,11],'workplace':'mill'}]}");
    town_step(t, HOUR / 2);
    assert_string_equal(town_text(t, "creatures.ada.inside"), "mill");
    town_do(t, "{'do':'ignite','target':'mill'}");
    town_do(t, "{'do':'ignite','target':'barn'}");
    town_do(t, "{'do':'set_need','target':'ada','need':'FOOD','value':30}");
    town_step_audited(t, 2 * HOUR, 250);
    assert_true(town_entity(t, "ada").inside == 0);
    assert_true(town_number(t, "made.flour") == 0);
    assert_true(town_number(t, "buildings.barn.stock.fish") == 90);
    assert_contains(town_why(t, "mill"), "the mill is on fire");
    town_close(t);
}

TEST(a_crowd_that_drops_at_once_in_a_lane_lies_on_a_cell_each)
{
    town *t = town_open(
        NULL, "{'start':{'month':4,'hour':23},'map':{'size':[64,64],'paint':["
              "{'rect':[0,0,64,64],'terrain':'rock'},{'rect':[20,20,40,1],'terrain':'ground'}]}}");
    enum {
        CROWD = 24
    };
    for (int i = 0; i < CROWD; i++) {
        town_do(t, "{'do':'spawn','id':'c%d','at':[20,20],'needs':{'SLEEP':4}}", i);
    }
    town_step(t, 30);
    town_reload(t);
    town_step_audited(t, 2 * HOUR, 250);
    bool taken[64][64] = {0};
    for (int i = 0; i < CROWD; i++) {
        char label[8];
        snprintf(label, sizeof label, "c%d", i);
        thorp_rect at = town_entity(t, label).area;
        assert_false(taken[at.y][at.x]);
        taken[at.y][at.x] = true;
    }
    assert_true(town_number(t, "mean_needs.SLEEP") > 10);
    town_close(t);
}

TEST(a_house_is_lived_in_until_its_demolition_begins)
{
    town *t =
        town_open(NULL, "{" SUMMER "'buildings':[{'id':'house','type':'wood_house','at':[10,8]}],"
                        "'creatures':[{'id':'ada','at':[12,13],'home':'house'}]}");
    town_do(t, "{'do':'demolish','target':'house'}");
    town_do(t, "{'do':'spawn','id':'bo','at':[30,13]}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_string_equal(town_text(t, "creatures.ada.home"), "house");
    assert_true(town_entity(t, "bo").home == 0);
    town_do(t, "{'do':'spawn','id':'mason','at':[14,13],'profession':'builder'}");
    town_await(t, "mason action_end Work work pass", HOUR);
    assert_true(town_entity(t, "ada").home == 0);
    town_close(t);
}

// The only barn is in a pocket of rock with a gap at [30, 20].
static town *open_gap(const char *more_buildings)
{
    return town_open(NULL,
                     "{'map':{'size':[48,40],'paint':[{'rect':[30,0,1,40],'terrain':'rock'},"
                     "{'rect':[30,20,1,1],'terrain':'ground'}]}," SUMMER "'buildings':["
                     "{'type':'barn','at':[36,6],'stock':{'fish':300}},{'type':'well','at':[4,4]},"
                     "{'type':'stockpile','at':[20,14],'stock':{'stone':9}}%s],"
                     "'creatures':[{'at':[24,20],'profession':'builder'}]}",
                     more_buildings);
}

TEST(a_wall_that_would_cut_off_the_only_food_stays_open_and_is_named)
{
    town *t = open_gap("");
    town_do(t, "{'do':'build','id':'gap','type':'wall','at':[30,20]}");
    town_await(t, "gap cut_off fish the wall at [30, 20] stays open", 3 * HOUR);
    town_step_audited(t, 3 * HOUR, HOUR);
    assert_int_equal(town_log_count(t, "gap cut_off"), 1);
    assert_string_equal(town_text(t, "buildings.gap.state"), "site");
    assert_contains(town_text(t, "warnings.cut_off.reason"), "the wall at [30, 20]");
    assert_contains(town_why(t, "gap"), "would cut the town off from its fish");
    town_do(t, "{'do':'place','type':'barn','at':[10,24],'stock':{'wheat':50}}");
    town_await(t, "gap built", 3 * HOUR);
    town_await(t, "warning_lifted cut_off", HOUR + 1);
    town_close(t);
}

TEST(a_wall_that_is_put_there_finished_is_named_too)
{
    town *t = open_gap("");
    town_do(t, "{'do':'place','id':'gap','type':'wall','at':[30,20]}");
    town_await(t, "gap cut_off fish the wall at [30, 20] cuts townsfolk off", 2);
    town_await(t, "warning cut_off", HOUR + 1);
    town_do(t, "{'do':'remove','target':'gap'}");
    town_await(t, "warning_lifted cut_off", HOUR + 1);
    town_close(t);
}

TEST(a_wall_with_food_on_the_towns_side_is_just_built)
{
    town *t = open_gap(",{'type':'barn','at':[10,24],'stock':{'wheat':50}}");
    town_do(t, "{'do':'build','id':'gap','type':'wall','at':[30,20]}");
    town_await(t, "gap built", 3 * HOUR);
    town_step(t, HOUR);
    assert_int_equal(town_log_count(t, "cut_off"), 0);
    town_close(t);
}

TEST(a_bridge_is_taken_down_from_the_far_end_and_strands_nobody)
{
    town *t = town_open(
        NULL, "{" STRAIT SUMMER "'buildings':["
              "{'id':'home','type':'wood_house','at':[20,14],'stock':{'fish':90,'firewood':20}}],"
              "'creatures':[{'id':'mason','at':[26,20],'profession':'builder','home':'home'},"
              "{'id':'mate','at':[27,20],'profession':'builder','home':'home'},"
              "{'id':'stray','at':[44,20],'home':'home'}],"
              "'commands':[{'do':'paint','rect':[30,20,4,2],'terrain':'bridge'},"
              "{'do':'build_road','type':'remove_bridge','rect':[28,18,8,6]}]}");
    town_step_audited(t, 11 * HOUR, HOUR);
    assert_int_equal(town_log_count(t, "paved remove_bridge"), 8);
    assert_true(town_entity(t, "mason").area.x < 30);
    assert_true(town_entity(t, "mate").area.x < 30);
    assert_true(town_entity(t, "stray").area.x < 30);
    town_close(t);
}

TEST(a_few_berries_on_the_towns_side_do_not_excuse_the_wall)
{
    town *t = open_gap(",{'type':'barn','at':[10,24],'stock':{'berries':5}}");
    town_do(t, "{'do':'build','id':'gap','type':'wall','at':[30,20]}");
    town_await(t, "gap cut_off fish", 3 * HOUR);
    town_close(t);
}

TEST(a_thick_wall_is_named_and_so_is_what_is_left_of_it)
{
    town *t = open_gap("");
    town_do(t, "{'do':'paint','rect':[31,19,1,3],'terrain':'rock'}");
    town_do(t, "{'do':'paint','rect':[31,20,1,1],'terrain':'ground'}");
    town_do(t, "{'do':'place','id':'inner','type':'wall','at':[30,20]}");
    town_do(t, "{'do':'place','id':'outer','type':'wall','at':[31,20]}");
    town_await(t, "inner cut_off fish", 2);
    town_do(t, "{'do':'remove','target':'inner'}");
    town_await(t, "outer cut_off fish", HOUR + 1);
    town_close(t);
}

TEST(walling_off_the_only_workplace_that_makes_food_is_named)
{
    town *t = town_open(
        NULL, "{'map':{'size':[48,40],'paint':[{'rect':[30,0,1,40],'terrain':'rock'},"
              "{'rect':[30,20,1,1],'terrain':'ground'}]}," SUMMER
              "'buildings':[{'type':'gatherer','at':[36,6]}],'creatures':[{'at':[4,20]}]}");
    town_do(t, "{'do':'place','id':'gap','type':'wall','at':[30,20]}");
    town_await(t, "gap cut_off berries", 2);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wolf_across_the_river_frightens_nobody_and_one_on_this_bank_does),
        cmocka_unit_test(one_who_has_fled_indoors_stays_until_the_threat_has_gone),
        cmocka_unit_test(a_forester_turns_to_the_trees_that_are_away_from_the_wolf),
        cmocka_unit_test(a_burning_workshop_and_barn_are_left_alone_until_the_fire_is_out),
        cmocka_unit_test(a_crowd_that_drops_at_once_in_a_lane_lies_on_a_cell_each),
        cmocka_unit_test(a_house_is_lived_in_until_its_demolition_begins),
        cmocka_unit_test(a_wall_that_would_cut_off_the_only_food_stays_open_and_is_named),
        cmocka_unit_test(a_wall_that_is_put_there_finished_is_named_too),
        cmocka_unit_test(a_wall_with_food_on_the_towns_side_is_just_built),
        cmocka_unit_test(a_bridge_is_taken_down_from_the_far_end_and_strands_nobody),
        cmocka_unit_test(a_few_berries_on_the_towns_side_do_not_excuse_the_wall),
        cmocka_unit_test(a_thick_wall_is_named_and_so_is_what_is_left_of_it),
        cmocka_unit_test(walling_off_the_only_workplace_that_makes_food_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
