// The stock citizen's day: eating, warmth, errands, and death for want of them.
#include "support/town.h"

#define HOUSE "{'id':'home','type':'wood_house','at':[20,4]}"
#define ADA "{'id':'ada','at':[10,20]}"

TEST(a_hungry_citizen_eats_from_the_barn)
{
    town *t = town_open(NULL, "{'buildings':[{'type':'barn','at':[4,4],'stock':{'berries':200}}],"
                              "'creatures':[{'id':'ada','at':[10,20],'needs':{'FOOD':20}}]}");
    town_await(t, "Eat pass", 2 * HOUR);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") > 90);
    assert_true(town_number(t, "consumed.berries") >= 10);
    assert_true(town_number(t, "stock.berries") + town_number(t, "consumed.berries") == 200);
    town_close(t);
}

TEST(without_food_a_citizen_starves_and_the_death_says_why)
{
    town *t = town_open(NULL, "{'start':{'month':2},'creatures':[" ADA "]}");
    town_await(t, "ada death starvation", 5 * DAY);
    assert_true(town_number(t, "deaths.starvation") == 1 && town_number(t, "population") == 0);
    assert_false(town_number(t, "creatures.ada.alive"));
    assert_contains(town_why(t, "ada"), "no shared food is to be had");
    assert_contains(town_why(t, "ada"), "\"decisions\":[{");
    town_close(t);
}

static double deaths_by_cold_in_a_winter(int firewood)
{
    town *t = town_open(NULL,
                        "{'start':{'month':8},'creatures':[" ADA "],'buildings':[" HOUSE ","
                        "{'type':'barn','at':[4,4],'stock':{'berries':500}},"
                        "{'type':'stockpile','at':[30,4],'stock':{'firewood':%d}}]}",
                        firewood);
    town_step_audited(t, 5 * DAY, 6 * HOUR);
    double frozen = town_number(t, "deaths.cold");
    assert_true(town_number(t, "deaths.total") == frozen);
    town_close(t);
    return frozen;
}

TEST(firewood_gets_a_citizen_through_the_winter)
{
    assert_true(deaths_by_cold_in_a_winter(100) == 0);
    assert_true(deaths_by_cold_in_a_winter(0) == 1);
}

TEST(a_citizen_moves_in_and_stocks_the_home)
{
    town *t = town_open(NULL, "{'creatures':[" ADA "],'buildings':[" HOUSE ","
                              "{'type':'barn','at':[4,4],'stock':{'berries':500}},"
                              "{'type':'stockpile','at':[30,4],'stock':{'firewood':50}}]}");
    town_step_audited(t, DAY, HOUR);
    assert_string_equal(town_text(t, "creatures.ada.home"), "home");
    assert_true(town_number(t, "buildings.home.stock.berries") >= 8);
    assert_true(town_number(t, "buildings.home.stock.firewood") >= 8);
    assert_true(town_log_count(t, "ada action_end Sleep in bed goal SleepInBed pass") == 1);
    town_close(t);
}

TEST(a_citizen_fetches_a_tool_and_a_coat)
{
    town *t = town_open(
        NULL, "{'buildings':[{'type':'barn','at':[4,4],'stock':{'tool':1,'coat':1,'berries':50}}],"
              "'creatures':[{'id':'ada','at':[10,20],'equipped':[]}]}");
    assert_string_equal(town_text(t, "creatures.ada.equipped.hands"), "");
    town_step(t, 12 * HOUR);
    assert_string_equal(town_text(t, "creatures.ada.equipped.hands"), "tool");
    assert_string_equal(town_text(t, "creatures.ada.equipped.body"), "coat");
    assert_true(town_number(t, "stock.tool") == 0 && town_number(t, "consumed.coat") == 1);
    town_close(t);
}

TEST(a_load_goes_to_a_store_or_else_to_the_ground)
{
    town *t = town_open(
        NULL, "{'buildings':[{'id':'barn','type':'barn','at':[4,4]}],"
              "'creatures':[{'id':'ada','at':[10,20],'carrying':{'log':2,'berries':30}}]}");
    town_step_audited(t, 3 * HOUR, 50);
    assert_true(town_number(t, "buildings.barn.stock.berries") == 30);
    assert_true(town_number(t, "creatures.ada.carrying.log") == 0 &&
                town_number(t, "stock.log") == 2);
    town_do(t, "{'do':'place','id':'yard','type':'stockpile','at':[30,4]}");
    town_step(t, 5 * HOUR);
    assert_true(town_number(t, "buildings.yard.stock.log") == 2);
    assert_int_equal(thorp_world_next(t->world, THORP_PILE, 0), 0);
    town_close(t);
}

TEST(a_barn_a_stockpile_a_house_and_a_bed_are_built_and_used)
{
    town *t = town_open(NULL, "{'start':{'month':2},'creatures':[{'id':'ada','at':[20,20],"
                              "'profession':'builder'}]}");
    town_do(t, "{'do':'add_stock','at':[20,18],'stock':{'log':120,'stone':60,'berries':300}}");
    town_do(t, "{'do':'build','id':'bed','type':'bed','at':[22,22]}");
    town_do(t, "{'do':'build','id':'barn','type':'barn','at':[10,10]}");
    town_do(t, "{'do':'build','id':'yard','type':'stockpile','at':[24,10]}");
    town_await(t, "bed built", 2 * DAY);
    town_log_clear(t);
    town_do(t, "{'do':'set_need','target':'ada','need':'SLEEP','value':1}");
    town_step(t, HOUR);
    assert_string_equal(town_text(t, "creatures.ada.goal"), "Sleep in bed goal");
    assert_true(town_entity(t, "ada").area.x == 22 && town_entity(t, "ada").area.y == 22);
    town_do(t, "{'do':'build','id':'hut','type':'wood_house','at':[10,24]}");
    town_step_audited(t, 4 * DAY, DAY);
    assert_true(town_number(t, "buildings.barn.stock.berries") > 0);
    assert_true(town_number(t, "buildings.yard.stock.log") > 0);
    assert_string_equal(town_text(t, "creatures.ada.home"), "hut");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hungry_citizen_eats_from_the_barn),
        cmocka_unit_test(without_food_a_citizen_starves_and_the_death_says_why),
        cmocka_unit_test(firewood_gets_a_citizen_through_the_winter),
        cmocka_unit_test(a_citizen_moves_in_and_stocks_the_home),
        cmocka_unit_test(a_citizen_fetches_a_tool_and_a_coat),
        cmocka_unit_test(a_load_goes_to_a_store_or_else_to_the_ground),
        cmocka_unit_test(a_barn_a_stockpile_a_house_and_a_bed_are_built_and_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
