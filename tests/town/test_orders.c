// Roads, bridges, clearing, priorities, cancelling, and who is hired to work where.
#include "support/town.h"

#define TIRELESS "{'patches':[{'section':'kinds','name':'citizen','field':'needs','set':[]}]}"

static town *open_valley(const char *stock)
{
    town *t = town_open(TIRELESS,
                        "{'map':{'size':[64,64],'paint':[{'rect':[40,0,5,64],'terrain':'water'}]},"
                        "'buildings':[{'type':'stockpile','at':[10,10],'stock':{%s}}],"
                        "'creatures':[{'id':'ada','at':[20,20],'profession':'builder'}]}",
                        stock);
    town_step(t, 1);
    return t;
}

static const char *terrain_at(const town *t, int x, int y)
{
    return thorp_rules_name(t->rules, "terrain", thorp_world_terrain(t->world, (thorp_cell){x, y}));
}

TEST(a_dirt_road_is_laid_through_trees_and_round_buildings_and_taken_up_again)
{
    town *t = open_valley("");
    town_do(t, "{'do':'plant','type':'tree','rect':[18,12,1,1],'age':0.5}");
    town_do(t, "{'do':'build_road','rect':[5,12,20,1]}");
    town_do(t, "{'do':'build_road','rect':[5,12,20,1]}");
    town_do(t, "{'do':'place','type':'wall','at':[22,12]}");
    assert_true(town_number(t, "roadworks") == 14);
    town_step_audited(t, DAY, HOUR);
    assert_true(town_number(t, "roadworks") == 0 && town_number(t, "made.log") == 3);
    assert_string_equal(terrain_at(t, 18, 12), "road");
    assert_string_equal(terrain_at(t, 12, 12), "ground");
    town_do(t, "{'do':'build_road','type':'remove_road','rect':[18,12,1,1]}");
    town_step(t, DAY);
    assert_string_equal(terrain_at(t, 18, 12), "ground");
    town_close(t);
}

TEST(a_stone_road_takes_a_stone_a_cell_and_waits_for_more)
{
    town *t = open_valley("'stone':11");
    town_do(t, "{'do':'build_road','type':'stone_road','rect':[20,20,12,1]}");
    town_step_audited(t, DAY, HOUR);
    assert_true(town_number(t, "roadworks") == 1 && town_number(t, "consumed.stone") == 11);
    assert_string_equal(terrain_at(t, 25, 20), "stone_road");
    town_do(t, "{'do':'add_stock','at':[5,5],'stock':{'stone':4}}");
    town_step(t, DAY);
    assert_true(town_number(t, "roadworks") == 0 && town_number(t, "stock.stone") == 3);
    town_close(t);
}

TEST(a_bridge_grows_from_the_shore_and_opens_the_far_side)
{
    town *t = open_valley("'log':30");
    assert_false(thorp_world_connected(t->world, (thorp_cell){20, 20}, (thorp_cell){50, 20}));
    town_do(t, "{'do':'build_road','type':'bridge','rect':[38,20,9,1]}");
    town_step_audited(t, DAY, HOUR);
    assert_true(thorp_world_connected(t->world, (thorp_cell){20, 20}, (thorp_cell){50, 20}));
    assert_true(town_number(t, "consumed.log") == 10);
    town_close(t);
}

TEST(bad_orders_are_refused_with_the_reason)
{
    town *t = town_open(NULL, "{'map':{'size':[200,200]}}");
    assert_contains(town_refusal(t, "{'do':'build_road','type':'bridge','rect':[1,1,3,1]}"),
                    "no free cell");
    assert_contains(town_refusal(t, "{'do':'build_road','type':'fell','rect':[1,1,3,1]}"), "pave");
    assert_contains(town_refusal(t, "{'do':'build_road','rect':[0,0,99,99]}"), "at most 4096");
    assert_contains(town_refusal(t, "{'do':'clear','rect':[0,0,199,199]}"), "at most 16384");
    assert_contains(town_refusal(t, "{'do':'prioritise'}"), "either");
    town_close(t);
}

TEST(clearing_takes_the_named_plants_until_it_is_cancelled)
{
    town *t = open_valley("");
    town_do(t, "{'do':'plant','type':'boulder','rect':[20,24,6,1]}");
    town_do(t, "{'do':'plant','type':'iron_lump','rect':[20,25,6,1]}");
    town_do(t, "{'do':'build','id':'bed','type':'bed','at':[25,25]}");
    town_do(t, "{'do':'clear','rect':[20,24,6,2],'plants':'boulder'}");
    town_do(t, "{'do':'build_road','rect':[24,26,2,1]}");
    town_do(t, "{'do':'cancel','rect':[24,24,2,3]}");
    town_step_audited(t, DAY, HOUR);
    assert_true(town_number(t, "plant_counts.boulder") == 2 && town_number(t, "made.stone") == 16);
    // The site's own clearing is not the player's to cancel.
    assert_true(town_number(t, "plant_counts.iron_lump") == 5);
    assert_string_equal(terrain_at(t, 24, 26), "ground");
    town_close(t);
}

static bool far_site_is_built_first(const char *order, const char *second_order)
{
    town *t = open_valley("'log':16,'stone':8");
    town_do(t, "{'do':'plant','type':'berry_bush','rect':[30,50,2,1],'age':0}");
    town_do(t, "{'do':'build','id':'near','type':'wood_house','at':[18,12]}");
    town_do(t, "{'do':'build','id':'far','type':'wood_house','at':[30,50]}");
    town_do(t, "%s", order);
    town_do(t, "%s", second_order);
    town_await(t, "built wood_house", 4 * DAY);
    bool far = town_log_count(t, "far built") == 1;
    assert_false(town_number(t, "buildings.far.prioritised"));
    town_close(t);
    return far;
}

TEST(a_prioritised_site_gets_scarce_materials_first)
{
    const char *by_target = "{'do':'prioritise','target':'far'}";
    const char *by_area = "{'do':'prioritise','rect':[25,45,14,14]}";
    assert_true(far_site_is_built_first(by_target, by_target));
    assert_true(far_site_is_built_first(by_area, by_area));
    assert_false(far_site_is_built_first(by_area, "{'do':'prioritise','target':'far','off':true}"));
}

static town *open_village(void)
{
    return town_open(TIRELESS,
                     "{'map':{'size':[64,64],'paint':[{'rect':[50,0,2,64],'terrain':'water'}]},"
                     "'buildings':[{'id':'a','type':'gatherer','at':[10,10]}],'creatures':["
                     "{'at':[10,20]},{'at':[11,20]},{'at':[12,20]},{'at':[13,20]}]}");
}

static void assert_crews(town *t, int a, int b)
{
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_int_equal(town_entity(t, "a").workers, a);
    assert_int_equal(town_entity(t, "b").workers, b);
}

TEST(workers_spread_evenly_within_the_staff_that_the_player_sets)
{
    town *t = open_village();
    town_do(t, "{'do':'set_head_count','profession':'gatherer','count':4}");
    town_step(t, HOUR);
    assert_int_equal(town_entity(t, "a").workers, 4);
    town_do(t, "{'do':'place','id':'b','type':'gatherer','at':[40,40]}");
    assert_crews(t, 2, 2);
    town_do(t, "{'do':'set_staff','target':'a','count':1}");
    assert_crews(t, 1, 3);
    town_do(t, "{'do':'set_staff','target':'a','count':4}");
    assert_crews(t, 2, 2);
    assert_contains(town_refusal(t, "{'do':'set_staff','target':'a','count':5}"), "at most 4");
    town_close(t);
}

TEST(specialists_with_nowhere_to_work_do_not_block_hiring)
{
    town *t = open_village();
    town_do(t, "{'do':'place','id':'b','type':'woodcutter','at':[40,40]}");
    town_do(t, "{'do':'set_head_count','profession':'tailor','count':4}");
    assert_crews(t, 0, 0);
    town_do(t, "{'do':'set_head_count','profession':'woodcutter','count':2}");
    assert_crews(t, 0, 2);
    town_do(t, "{'do':'set_head_count','profession':'tailor','count':0}");
    town_do(t, "{'do':'spawn','id':'castaway','at':[60,20],'profession':'gatherer'}");
    town_do(t, "{'do':'set_head_count','profession':'gatherer','count':1}");
    assert_crews(t, 1, 2);
    assert_string_equal(town_text(t, "creatures.castaway.profession"), "labourer");
    town_close(t);
}

TEST(a_child_is_never_hired)
{
    town *t = open_village();
    town_do(t, "{'do':'place','id':'b','type':'gatherer','at':[40,40]}");
    town_do(t, "{'do':'spawn','id':'kid','at':[12,15],'age':3}");
    town_do(t, "{'do':'set_head_count','profession':'gatherer','count':8}");
    assert_crews(t, 2, 2);
    assert_string_equal(town_text(t, "creatures.kid.stage"), "child");
    assert_int_equal(town_entity(t, "kid").profession, 0);
    town_close(t);
}

TEST(a_paused_site_is_not_cleared_until_it_is_resumed)
{
    town *t = open_valley("'log':30,'stone':30");
    town_do(t, "{'do':'plant','type':'tree','rect':[24,24,4,4]}");
    town_do(t, "{'do':'build','id':'hut','type':'wood_house','at':[24,24]}");
    town_do(t, "{'do':'pause','target':'hut'}");
    town_step_audited(t, DAY, 6 * HOUR);
    assert_true(town_number(t, "made.log") == 0);
    assert_contains(town_why(t, "hut"), "it is paused");
    town_do(t, "{'do':'resume','target':'hut'}");
    town_await(t, "hut built", 3 * DAY);
    town_close(t);
}

TEST(a_site_says_why_nobody_clears_it_and_counts_on_no_child)
{
    town *t = town_open(NULL, "{'creatures':[{'at':[9,9],'stage':'child'}]}");
    town_do(t, "{'do':'plant','type':'tree','rect':[24,24,1,1]}");
    town_do(t, "{'do':'build','id':'wall','type':'wall','at':[24,24]}");
    town_step(t, 1);
    assert_contains(town_why(t, "wall"),
                    "it waits to be cleared: the town has no one who does general labour");
    town_close(t);
}

TEST(a_crowd_that_is_cut_off_does_not_hide_a_recruit_who_is_not)
{
    town *t = town_open(TIRELESS,
                        "{'map':{'size':[64,64],'paint':[{'rect':[40,0,5,64],'terrain':'water'}]},"
                        "'buildings':[{'type':'woodcutter','at':[20,10]}]}");
    for (int i = 0; i < 30; i++) {
        town_do(t, "{'do':'spawn','at':[55,%d]}", i);
    }
    town_do(t, "{'do':'spawn','id':'ada','at':[10,20]}");
    town_do(t, "{'do':'set_head_count','profession':'woodcutter','count':1}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_string_equal(town_text(t, "creatures.ada.profession"), "woodcutter");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dirt_road_is_laid_through_trees_and_round_buildings_and_taken_up_again),
        cmocka_unit_test(a_stone_road_takes_a_stone_a_cell_and_waits_for_more),
        cmocka_unit_test(a_bridge_grows_from_the_shore_and_opens_the_far_side),
        cmocka_unit_test(bad_orders_are_refused_with_the_reason),
        cmocka_unit_test(clearing_takes_the_named_plants_until_it_is_cancelled),
        cmocka_unit_test(a_prioritised_site_gets_scarce_materials_first),
        cmocka_unit_test(workers_spread_evenly_within_the_staff_that_the_player_sets),
        cmocka_unit_test(specialists_with_nowhere_to_work_do_not_block_hiring),
        cmocka_unit_test(a_child_is_never_hired),
        cmocka_unit_test(a_paused_site_is_not_cleared_until_it_is_resumed),
        cmocka_unit_test(a_site_says_why_nobody_clears_it_and_counts_on_no_child),
        cmocka_unit_test(a_crowd_that_is_cut_off_does_not_hide_a_recruit_who_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
