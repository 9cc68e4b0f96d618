// What a store is told to take, and where a workplace is told to work.
#include "support/town.h"

#define TIRELESS "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}"
#define PEOPLE "'creatures':[{'at':[10,12],'age':30},{'at':[12,12],'age':30}]"
#define NEAR "{'id':'near','type':'stockpile','at':[8,2],'stock':{'stone':30,'log':20}}"
#define FAR "{'id':'far','type':'stockpile','at':[30,2]}"

static town *open_stores(const char *buildings)
{
    town *t =
        town_open(TIRELESS, "{'map':{'size':[48,24]},'buildings':[%s]," PEOPLE "}", buildings);
    thorp_world_watch(t->world, true);
    return t;
}

TEST(what_a_store_refuses_goes_to_another_and_rests_there)
{
    town *t = open_stores(NEAR "," FAR);
    town_do(t, "{'do':'set_filter','target':'near','refuses':'stone'}");
    town_do(t, "{'do':'add_stock','at':[9,10],'stock':{'stone':5,'log':5}}");
    town_step(t, HOUR);
    town_reload(t);
    town_step_audited(t, 2 * DAY, 4 * HOUR);
    assert_int_equal(town_number(t, "buildings.far.stock.stone"), 35);
    assert_int_equal(town_number(t, "buildings.near.stock.log"), 25);
    assert_contains(town_why(t, "near"), "\"refuses\":[\"stone\"]");
    town_do(t, "{'do':'set_filter','target':'near','takes':'material'}");
    town_do(t, "{'do':'add_stock','at':[9,10],'stock':{'stone':5}}");
    town_step(t, DAY);
    assert_int_equal(town_number(t, "buildings.far.stock.stone"), 35);
    assert_int_equal(town_number(t, "buildings.near.stock.stone"), 5);
    assert_int_equal(town_log_count(t, "folly"), 0);
    town_close(t);
}

TEST(refused_goods_with_nowhere_to_go_stay_and_are_used)
{
    town *t = open_stores(NEAR);
    town_do(t, "{'do':'set_filter','target':'near','refuses':'material'}");
    town_step_audited(t, 6 * HOUR, HOUR);
    assert_int_equal(town_number(t, "buildings.near.stock.stone"), 30);
    assert_contains(town_why(t, "near"), "no store that is set to take stone has room");
    town_do(t, "{'do':'set_head_count','profession':'builder','count':1}");
    town_do(t, "{'do':'build','type':'wood_house','at':[16,14]}");
    town_await(t, "built", 3 * DAY);
    int left = (int)town_number(t, "buildings.near.stock.stone");
    assert_in_range(left, 1, 29);
    town_do(t, "{'do':'place','id':'far','type':'stockpile','at':[30,2]}");
    town_step(t, 2 * DAY);
    assert_int_equal(town_number(t, "buildings.far.stock.stone"), left);
    town_close(t);
}

TEST(taking_goods_again_calls_off_their_hauling)
{
    town *t = open_stores(NEAR "," FAR);
    town_do(t, "{'do':'set_filter','target':'near','refuses':'material','takes':'log'}");
    assert_null(strstr(town_why(t, "near"), "\"goods\":\"log\""));
    assert_contains(town_why(t, "near"), "\"goods\":\"stone\"");
    town_do(t, "{'do':'set_filter','target':'near','takes':'material'}");
    town_step(t, DAY);
    assert_int_equal(town_number(t, "buildings.near.stock.stone"), 30);
    town_close(t);
}

TEST(a_filter_goes_with_its_store)
{
    town *t = open_stores(NEAR);
    town_do(t, "{'do':'set_filter','target':'near','refuses':'stone'}");
    town_do(t, "{'do':'remove','target':'near'}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_int_equal(town_number(t, "stock.stone"), 30);
    town_close(t);
}

TEST(a_filter_that_makes_no_sense_is_refused)
{
    town *t = open_stores(NEAR ",{'id':'home','type':'wood_house','at':[20,2]}");
    town_do(t, "{'do':'build','id':'site','type':'barn','at':[30,10]}");
    assert_contains(town_refusal(t, "{'do':'set_filter','target':'home','refuses':'food'}"),
                    "not a store");
    assert_contains(town_refusal(t, "{'do':'set_filter','target':'near','takes':'food'}"),
                    "never takes food");
    assert_contains(town_refusal(t, "{'do':'set_filter','target':'site','refuses':'food'}"),
                    "built");
    town_close(t);
}

static town *open_forester(const char *job)
{
    town *t = open_stores(FAR ",{'id':'lodge','type':'forester','at':[20,10]}");
    town_do(t, "{'do':'set_head_count','profession':'forester','count':2}");
    town_do(t, "{'do':'choose_work','target':'lodge','job':'%s'}", job);
    return t;
}

static int ripe_or_young(const town *t, thorp_rect area, bool ripe)
{
    thorp_entity seen[256];
    int count = 0;
    for (int32_t i = thorp_world_view(t->world, area, seen, 256, sizeof *seen); i > 0; i--) {
        count +=
            thorp_id_kind(seen[i - 1].id) == THORP_PLANT && (seen[i - 1].progress == 1000) == ripe;
    }
    return count;
}

static const thorp_rect whole_map = {0, 0, 48, 24};

TEST(a_forester_fells_only_in_its_area_until_it_is_freed)
{
    town *t = open_forester("fell");
    for (int i = 0; i < 3; i++) {
        town_do(t, "{'do':'plant','type':'tree','rect':[17,%d,1,1],'age':0.6}", 10 + 2 * i);
        town_do(t, "{'do':'plant','type':'tree','rect':[32,%d,1,1],'age':0.6}", 14 + 2 * i);
    }
    town_do(t, "{'do':'allow','target':'lodge','rect':[30,12,5,9]}");
    town_reload(t);
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    assert_int_equal(ripe_or_young(t, (thorp_rect){30, 12, 5, 9}, true), 0);
    assert_int_equal(ripe_or_young(t, whole_map, true), 3);
    assert_contains(town_why(t, "lodge"), "in the workplace's area");
    town_do(t, "{'do':'allow','target':'lodge'}");
    assert_int_equal(thorp_json_count(town_get(t, "zones")), 0);
    town_step(t, 2 * DAY);
    assert_int_equal(ripe_or_young(t, whole_map, true), 0);
    town_close(t);
}

TEST(a_forester_plants_only_where_its_area_and_its_reach_meet)
{
    town *t = open_forester("plant_trees");
    town_do(t, "{'do':'allow','target':'lodge','rect':[47,0,1,1]}");
    town_step(t, 6 * HOUR);
    assert_int_equal(ripe_or_young(t, whole_map, false), 0);
    assert_contains(town_why(t, "lodge"), "no room to plant in the workplace's area");
    town_do(t, "{'do':'allow','target':'lodge','rect':[12,16,5,5]}");
    assert_int_equal(thorp_world_zone_cells(t->world, whole_map, NULL, 0, 0), 25);
    town_step(t, DAY);
    int planted = ripe_or_young(t, whole_map, false);
    assert_true(planted >= 2);
    assert_int_equal(ripe_or_young(t, (thorp_rect){12, 16, 5, 5}, false), planted);
    town_close(t);
}

TEST(an_area_goes_with_its_workplace_unless_it_was_there_before)
{
    town *t = open_forester("fell");
    town_do(t, "{'do':'zone','id':'wood','purpose':'area','rect':[0,0,4,4]}");
    town_do(t, "{'do':'allow','target':'lodge','zone':'wood'}");
    assert_string_equal(town_text(t, "buildings.lodge.allowed_area"), "wood");
    assert_contains(
        town_refusal(t, "{'do':'allow','target':'lodge','zone':'wood','rect':[1,1,2,2]}"),
        "not both");
    town_do(t, "{'do':'allow','id':'own','target':'lodge','rect':[12,16,5,5]}");
    town_reload(t);
    assert_string_equal(town_text(t, "zones.own.owner"), "lodge");
    town_do(t, "{'do':'remove','target':'lodge'}");
    assert_int_equal(thorp_world_zone_cells(t->world, whole_map, NULL, 0, 0), 16);
    town_close(t);
}

TEST(a_building_that_works_no_land_is_refused_an_area)
{
    town *t = open_stores("{'id':'store','type':'barn','at':[30,2]},"
                          "{'id':'shop','type':'woodcutter','at':[20,10]}");
    town_do(t, "{'do':'zone','id':'wood','purpose':'area','rect':[0,0,4,4]}");
    assert_contains(town_refusal(t, "{'do':'allow','target':'store','rect':[12,16,5,5]}"),
                    "a barn sends nobody out to harvest, plant or hunt");
    assert_contains(town_refusal(t, "{'do':'allow','target':'shop','zone':'wood'}"),
                    "no use for an area");
    assert_int_equal(thorp_world_zone_cells(t->world, whole_map, NULL, 0, 0), 16);
    town_do(t, "{'do':'allow','target':'store'}");
    town_do(t, "{'do':'build','id':'site','type':'hunter','at':[28,14]}");
    town_do(t, "{'do':'allow','target':'site','zone':'wood'}");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_store_refuses_goes_to_another_and_rests_there),
        cmocka_unit_test(refused_goods_with_nowhere_to_go_stay_and_are_used),
        cmocka_unit_test(taking_goods_again_calls_off_their_hauling),
        cmocka_unit_test(a_filter_goes_with_its_store),
        cmocka_unit_test(a_filter_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_forester_fells_only_in_its_area_until_it_is_freed),
        cmocka_unit_test(a_forester_plants_only_where_its_area_and_its_reach_meet),
        cmocka_unit_test(an_area_goes_with_its_workplace_unless_it_was_there_before),
        cmocka_unit_test(a_building_that_works_no_land_is_refused_an_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
