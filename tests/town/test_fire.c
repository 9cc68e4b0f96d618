// Fire: how it starts and spreads, and how buckets from a well or a shore put it out.
#include "support/town.h"

#define CREW                                                                                       \
    "'creatures':[{'id':'ada','at':[24,24],'profession':'builder'},{'at':[25,24]},{'at':[26,24]}," \
    "{'at':[27,24]},{'at':[28,24]},{'at':[29,24]}]"
#define STORES                                                                                     \
    "{'type':'barn','at':[4,30],'stock':{'berries':900}},"                                         \
    "{'type':'stockpile','at':[40,30],'stock':{'log':40,'stone':40}}"
#define HOUSE "{'id':'house','type':'wood_house','at':[20,10]}"
#define IGNITE "{'do':'ignite','target':'house'}"

static void build_a_block(town *t, int across, int pitch)
{
    for (int i = 0; i < across * across; i++) {
        town_do(t, "{'do':'place','id':'h%d','type':'wood_house','at':[%d,%d]}", i,
                2 + i % across * pitch, 2 + i / across * pitch);
    }
}

TEST(without_water_the_building_burns_down_with_half_its_goods)
{
    town *t = town_open(NULL, "{'start':{'month':4},'creatures':[{'id':'ada','at':[30,30]}],"
                              "'buildings':[{'id':'house','type':'barn','at':[20,10],"
                              "'stock':{'tool':40}}]}");
    town_do(t, IGNITE);
    assert_contains(town_refusal(t, IGNITE), "burning already");
    assert_true(town_number(t, "buildings.house.fire.falls_at") > 0);
    assert_contains(town_why(t, "house"), "no well or shore within 48 cells");
    town_step_audited(t, 7 * HOUR, HOUR);
    assert_string_equal(town_text(t, "buildings.house.state"), "gone");
    assert_true(town_number(t, "stock.tool") == 20 && town_number(t, "consumed.tool") == 20);
    assert_true(town_number(t, "fires.burnt_down") == 1);
    assert_int_equal(town_log_count(t, "Fight fire"), 0);
    town_close(t);
}

TEST(citizens_build_a_well_and_save_a_house_with_it)
{
    town *t = town_open(NULL, "{'start':{'month':3}," CREW ",'buildings':[" STORES "," HOUSE "]}");
    town_do(t, "{'do':'build','id':'well','type':'well','at':[27,14]}");
    town_await(t, "well built", 2 * DAY);
    assert_contains(town_refusal(t, "{'do':'ignite','target':'well'}"), "does not burn");
    town_do(t, IGNITE);
    town_await(t, "ada goal_start Fight fire", HOUR / 2);
    town_step_audited(t, HOUR / 2, 25);
    town_reload(t);
    assert_contains(town_why(t, "house"), "are carrying water from");
    town_await(t, "house fire_out", 6 * HOUR);
    town_step(t, 5);
    assert_string_not_equal(town_text(t, "creatures.ada.goal"), "Fight fire");
    town_step(t, 8 * HOUR);
    assert_string_equal(town_text(t, "buildings.house.state"), "built");
    town_close(t);
}

TEST(the_alarm_wakes_sleepers_who_carry_water_from_the_shore)
{
    town *t = town_open(NULL, "{'start':{'month':4,'hour':22},'map':{'size':[64,64],'paint':"
                              "[{'rect':[14,0,2,20],'terrain':'water'}]}," CREW
                              ",'buildings':[" STORES "," HOUSE "]}");
    town_do(t, "{'do':'set_need','target':'ada','need':'SLEEP','value':20}");
    town_await(t, "ada action_start Sleep in bed goal Sleep", 4 * HOUR);
    town_do(t, IGNITE);
    town_await(t, "ada goal_start Fight fire", 5);
    town_await(t, "ada action_end Fight fire FillBucket pass 16,", HOUR);
    town_await(t, "house fire_out", 6 * HOUR);
    town_close(t);
}

TEST(a_fire_can_be_removed_or_demolished_under_its_crew)
{
    for (int i = 0; i < 12; i++) {
        town *t = town_open(NULL, "{" CREW ",'buildings':[" HOUSE
                                  ",{'id':'well','type':'well','at':[27,14]}]}");
        town_do(t, IGNITE);
        town_step(t, 1 + i * 67);
        town_do(t, "{'do':'%s','target':'%s'}", i % 2 ? "remove" : "demolish",
                i % 4 < 2 ? "house" : "well");
        town_step_audited(t, 7 * HOUR, HOUR);
        assert_string_not_equal(town_text(t, "creatures.ada.goal"), "Fight fire");
        town_close(t);
    }
}

static int fires_in_ten_blocks(int pitch)
{
    int fires = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        town *t = town_open_with(town_rules(NULL), seed, "{'start':{'month':4}}");
        build_a_block(t, 5, pitch);
        town_do(t, "{'do':'ignite','target':'h12'}");
        town_step(t, 2 * DAY);
        fires += (int)town_number(t, "fires.started");
        town_close(t);
    }
    return fires;
}

TEST(fire_spreads_between_close_buildings_only)
{
    assert_in_range(fires_in_ten_blocks(5), 20, 200);
    assert_int_equal(fires_in_ten_blocks(7), 10);
}

static int burnt_down_in_six_villages(bool with_well)
{
    int burnt_down = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        town *t = town_open_with(town_rules(NULL), seed, "{'start':{'month':4}}");
        build_a_block(t, 5, 5);
        for (int i = 0; i < 16; i++) {
            town_do(t, "{'do':'spawn','at':[%d,28]}", 4 + i);
        }
        if (with_well) {
            town_do(t, "{'do':'place','type':'well','at':[27,15]}");
        }
        town_do(t, "{'do':'ignite','target':'h12'}");
        town_step(t, DAY);
        burnt_down += (int)town_number(t, "fires.burnt_down");
        town_close(t);
    }
    return burnt_down;
}

TEST(one_well_saves_a_crowded_village)
{
    int without = burnt_down_in_six_villages(false);
    assert_true(without >= 12);
    assert_true(burnt_down_in_six_villages(true) <= without / 4);
}

TEST(fires_start_at_their_odds_and_only_with_the_switch)
{
    for (int on = 0; on < 2; on++) {
        town *t = town_open("{'fire':{'yearly_percent':20}}",
                            "{'map':{'size':[200,200]},'fire':%s}", on ? "true" : "false");
        build_a_block(t, 20, 8);
        town_step(t, YEAR);
        // 400 houses at 20%, less in wet weather and as they burn down.
        assert_in_range(town_number(t, "fires.started"), on * 40, on * 85);
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_water_the_building_burns_down_with_half_its_goods),
        cmocka_unit_test(citizens_build_a_well_and_save_a_house_with_it),
        cmocka_unit_test(the_alarm_wakes_sleepers_who_carry_water_from_the_shore),
        cmocka_unit_test(a_fire_can_be_removed_or_demolished_under_its_crew),
        cmocka_unit_test(fire_spreads_between_close_buildings_only),
        cmocka_unit_test(one_well_saves_a_crowded_village),
        cmocka_unit_test(fires_start_at_their_odds_and_only_with_the_switch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
