// Floors: living on several, digging, and what is refused.
#include "support/town.h"

#define MAP(paint) "'start':{'month':3},'map':{'size':[40,40],'floors':4,'paint':[" paint "]}"
#define PAINT(rect, floor, terrain) "{'rect':[" rect "],'floor':" #floor ",'terrain':'" terrain "'}"
#define STAIRS(at, floor) PAINT(at ",1,1", floor, "stairs")
#define SHAFT STAIRS("20,20", 0) "," STAIRS("20,20", 1) "," STAIRS("20,20", 2)
#define CELLAR PAINT("4,12,30,16", 2, "cave_floor") "," SHAFT
#define CREW "'creatures':[{'id':'ada','at':[18,18]},{'at':[19,18]},{'at':[20,18]}]"
#define STORES                                                                                     \
    "'buildings':[{'type':'barn','at':[10,10],'stock':{'berries':900,'tool':9}},"                  \
    "{'id':'yard','type':'stockpile','at':[24,10]}]"

static thorp_cell cell_on(int x, int y, int floor)
{
    return (thorp_cell){x, y + floor * THORP_FLOOR_ROWS};
}

static const char *terrain_at(town *t, int x, int y, int floor)
{
    return thorp_rules_name(t->rules, "terrain",
                            thorp_world_terrain(t->world, cell_on(x, y, floor)));
}

static const char *mistake_in(town *t, const char *command)
{
    static thorp_error error;
    char *json = town_json("%s", command);
    assert_int_not_equal(thorp_world_preview(t->world, json, &error), THORP_OK);
    free(json);
    return error.message;
}

static const char *mistake_in_scenario(thorp_rules *rules, const char *scenario)
{
    static thorp_error error;
    char *json = town_json("%s", scenario);
    assert_int_equal(thorp_rules_check_scenario(rules, "s", json, strlen(json), &error),
                     THORP_ERROR_CONTENT);
    free(json);
    return error.message;
}

TEST(a_hungry_citizen_goes_down_to_the_food_and_is_saved_on_the_way)
{
    town *t =
        delve_open(NULL, "{" MAP(CELLAR) ",'buildings':[{'id':'barn','type':'barn','at':[6,14,2],"
                                         "'stock':{'berries':90}}],'creatures':[{'id':'ada','at':["
                                         "2,2],'needs':{'FOOD':10}}]}");
    while (town_entity(t, "ada").area.y < THORP_FLOOR_ROWS) {
        town_step(t, 1);
        assert_true(thorp_world_tick(t->world) < 2 * HOUR);
    }
    assert_true(town_number(t, "creatures.ada.at.2") == 1 &&
                town_number(t, "creatures.ada.at.1") == 20);
    thorp_entity seen[4];
    assert_int_equal(thorp_world_view(t->world, (thorp_rect){0, THORP_FLOOR_ROWS, 40, 40}, seen, 4,
                                      sizeof *seen),
                     1);
    assert_int_equal(thorp_world_view(t->world, (thorp_rect){0, 0, 40, 40}, seen, 4, sizeof *seen),
                     0);
    town_reload(t);
    town_step_audited(t, HOUR, 50);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") > 50);
    assert_true(town_number(t, "buildings.barn.at.2") == 2);
    town_close(t);
}

TEST(a_store_right_beneath_loses_to_one_that_is_nearer_on_foot)
{
    town *t = delve_open(
        NULL, "{" MAP(CELLAR) ",'buildings':["
                              "{'id':'under','type':'barn','at':[5,13,2],'stock':{'berries':90}},"
                              "{'id':'over','type':'barn','at':[4,26],'stock':{'berries':90}}],"
                              "'creatures':[{'id':'ada','at':[6,17],'needs':{'FOOD':10}}]}");
    town_step(t, HOUR);
    assert_true(town_number(t, "buildings.under.stock.berries") == 90);
    assert_true(town_number(t, "buildings.over.stock.berries") < 90);
    town_close(t);
}

TEST(a_tunnel_is_the_way_under_a_river_until_its_stairs_go)
{
    town *t = delve_open(
        NULL,
        "{" MAP(PAINT("18,0,4,40", 0, "water") "," PAINT("10,5,21,1", 1, "cave_floor") "," STAIRS(
            "10,5",
            0) "," STAIRS("10,5",
                          1) "," STAIRS("30,5",
                                        0) "," STAIRS("30,5",
                                                      1)) ",'buildings':[{'type':'barn','at':[32,"
                                                          "20],'stock':{'berries':90}}],"
                                                          "'creatures':[{'id':'ada','at':[2,20],'"
                                                          "needs':{'FOOD':10}}]}");
    assert_true(thorp_world_connected(t->world, cell_on(2, 2, 0), cell_on(38, 2, 0)));
    town_step_audited(t, 3 * HOUR, 100);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") > 50);
    town_do(t, "{'do':'paint','rect':[30,5,1,1],'floor':1,'terrain':'cave_floor'}");
    town_step(t, 1);
    assert_false(thorp_world_connected(t->world, cell_on(2, 2, 0), cell_on(38, 2, 0)));
    assert_true(thorp_world_connected(t->world, cell_on(2, 2, 0), cell_on(30, 5, 1)));
    town_close(t);
}

TEST(diggers_sink_a_shaft_and_work_inward_in_any_order_of_commands)
{
    town *t = delve_open(NULL, "{" MAP("") "," CREW "," STORES "}");
    town_do(t, "{'do':'dig','rect':[20,20,1,1],'floor':2,'into':'stairs'}");
    town_do(t, "{'do':'dig','id':'corner','rect':[17,18,5,4],'floor':2}");
    town_do(t, "{'do':'dig','rect':[20,20,1,1],'floor':1,'into':'stairs'}");
    town_do(t, "{'do':'dig','rect':[20,20,1,1],'into':'stairs'}");
    assert_contains(town_why(t, "corner"), "must be dug first");
    town_step_audited(t, 2 * HOUR, HOUR);
    town_reload(t);
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    assert_true(town_number(t, "terrain_counts.stairs") == 3 &&
                town_number(t, "terrain_counts.cave_floor") == 19);
    assert_true(town_number(t, "terrain_counts.solid_rock") == 3 * 40 * 40 - 21);
    assert_true(town_number(t, "made.stone") == 21 &&
                town_number(t, "buildings.yard.stock.stone") > 10);
    assert_int_equal(town_log_count(t, " dug "), 22);
    assert_int_equal(town_log_count(t, "dig_cut_off"), 0);
    town_close(t);
}

// Each leaves a pile that someone else is about to gather, and a search gives up after a few such.
TEST(nobody_idles_among_the_many_small_piles_of_a_dig)
{
    town *t = delve_open(NULL, "{" MAP(SHAFT) "," STORES "}");
    thorp_world_watch(t->world, true);
    for (int i = 0; i < 10; i++) {
        town_do(t, "{'do':'spawn','at':[%d,18]}", 18 + i % 3);
    }
    town_do(t, "{'do':'dig','rect':[14,14,12,12],'floor':1}");
    town_step(t, DAY);
    assert_true(town_number(t, "made.stone") > 100 && town_number(t, "follies.idling") == 0);
    town_close(t);
}

TEST(a_channel_leaves_a_ramp_from_which_a_vein_is_mined)
{
    town *t = delve_open(NULL, "{" MAP(PAINT("22,20,2,1", 1, "iron_vein")) "," CREW "," STORES "}");
    town_do(t, "{'do':'dig','rect':[20,20,1,1],'into':'channel'}");
    town_do(t, "{'do':'dig','rect':[21,20,3,1],'floor':1}");
    town_step_audited(t, 6 * HOUR, 2 * HOUR);
    assert_string_equal(terrain_at(t, 20, 20, 0), "channel");
    assert_string_equal(terrain_at(t, 20, 20, 1), "ramp");
    assert_true(town_number(t, "made.iron") == 4 && town_number(t, "made.stone") == 2);
    assert_int_equal(town_log_count(t, "dig_cut_off"), 0);
    town_close(t);
}

TEST(a_dig_that_nobody_can_reach_says_so_until_a_way_is_ordered)
{
    town *t = delve_open(
        NULL, "{" MAP(SHAFT "," PAINT("10,20,3,1", 1, "cave_floor")) "," CREW "," STORES "}");
    town_do(t, "{'do':'dig','id':'far','rect':[8,20,2,1],'floor':1}");
    town_await(t, "dig_cut_off", HOUR);
    assert_contains(town_why(t, "far"), "nobody can reach [8, 20, 1]");
    assert_true(town_number(t, "digging.cut_off") == 2);
    assert_string_equal(town_text(t, "digging.because.code"), "dig-cut-off");
    town_do(t, "{'do':'dig','rect':[13,20,7,1],'floor':1}"); // into the cave beside it
    assert_true(town_number(t, "digging.cut_off") == 0 && town_number(t, "digging.cells") == 9);
    town_do(t, "{'do':'cancel','rect':[15,20,1,1],'floor':1}");
    assert_true(town_number(t, "digging.cut_off") == 4);
    town_do(t, "{'do':'dig','rect':[15,20,1,1],'floor':1}");
    town_step(t, DAY);
    assert_string_equal(terrain_at(t, 8, 20, 1), "cave_floor");
    town_close(t);
}

TEST(what_is_not_there_is_refused_by_name)
{
    town *t = delve_open(NULL, "{" MAP(SHAFT) "," CREW "}");
    assert_contains(mistake_in(t, "{'do':'dig','rect':[1,1,1,1],'floor':4}"),
                    "there is no floor 4; the map's floors run from 0, the surface, down to 3");
    assert_contains(mistake_in(t, "{'do':'spawn','at':[1,1,-1]}"), "there is no floor -1");
    assert_contains(mistake_in(t, "{'do':'spawn','at':[1,40,1]}"), "off the map");
    assert_contains(town_refusal(t, "{'do':'spawn','at':[1,1,1]}"), "[1, 1, 1]");
    assert_contains(town_refusal(t, "{'do':'dig','rect':[1,1,2,2]}"),
                    "no cell there can be dug into cave_floor");
    assert_contains(town_refusal(t, "{'do':'dig','rect':[1,1,2,2],'floor':1,'into':'water'}"),
                    "only into cave_floor or stairs or channel or ramp");
    assert_contains(town_refusal(t, "{'do':'dig','rect':[1,1,1,1],'floor':3,'into':'channel'}"),
                    "no floor beneath floor 3");
    assert_contains(town_refusal(t, "{'do':'dig','rect':[16,16,9,8],'into':'stairs'}"),
                    "at most 64");
    assert_contains(town_refusal(t, "{'do':'paint','rect':[0,0,40,40],'terrain':'stairs'}"),
                    "at most 1024");
    town_do(t, "{'do':'paint','rect':[16,16,8,8],'terrain':'stairs'}");
    assert_contains(mistake_in_scenario(t->rules, "{'map':{'size':[1024,1024],'floors':17}}"),
                    "at most 16 floors");
    town_close(t);
    t = town_open(NULL, "{}");
    assert_contains(mistake_in_scenario(t->rules, "{'map':{'floors':2}}"), "no \"underground\"");
    assert_contains(mistake_in(t, "{'do':'spawn','at':[1,1,1]}"), "the map has only floor 0");
    town_close(t);
}

TEST(a_generated_map_has_more_iron_deeper_down)
{
    town *t = delve_open(NULL, "{'map':{'generate':96,'floors':5}}");
    static uint8_t cells[96 * 96];
    int iron[5] = {0};
    for (int floor = 0; floor < 5; floor++) {
        thorp_world_copy_terrain(t->world, (thorp_rect){0, floor * THORP_FLOOR_ROWS, 96, 96}, cells,
                                 sizeof cells);
        for (size_t i = 0; i < sizeof cells; i++) {
            iron[floor] += cells[i] == thorp_rules_find(t->rules, "terrain", "iron_vein");
        }
    }
    assert_true(iron[0] == 0 && iron[1] > 0 && iron[4] > 2 * iron[1]);
    town_close(t);
}

static int fires_above(const char *paint)
{
    town *t = delve_open(
        "{'patches':[{'section':'fire','field':'spread_percent','set':100},"
        "{'section':'fire','field':'flare_hours','set':0.01}]}",
        "{" MAP(PAINT(
            "4,4,30,30", 1,
            "cave_floor") "%s") ",'buildings':[{'id':'below','type':'wood_house','at':[10,10,1]},"
                                "{'type':'wood_house','at':[10,10]}]}",
        paint);
    town_do(t, "{'do':'ignite','target':'below'}");
    town_step(t, 5 * HOUR);
    int fires = (int)town_number(t, "fires.started") - 1;
    town_close(t);
    return fires;
}

TEST(fire_climbs_stairs_but_not_through_rock)
{
    assert_int_equal(fires_above(""), 0);
    assert_int_equal(
        fires_above("," PAINT("9,10,1,3", 0, "stairs") "," PAINT("9,10,1,3", 1, "stairs")), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hungry_citizen_goes_down_to_the_food_and_is_saved_on_the_way),
        cmocka_unit_test(a_store_right_beneath_loses_to_one_that_is_nearer_on_foot),
        cmocka_unit_test(a_tunnel_is_the_way_under_a_river_until_its_stairs_go),
        cmocka_unit_test(diggers_sink_a_shaft_and_work_inward_in_any_order_of_commands),
        cmocka_unit_test(nobody_idles_among_the_many_small_piles_of_a_dig),
        cmocka_unit_test(a_channel_leaves_a_ramp_from_which_a_vein_is_mined),
        cmocka_unit_test(a_dig_that_nobody_can_reach_says_so_until_a_way_is_ordered),
        cmocka_unit_test(what_is_not_there_is_refused_by_name),
        cmocka_unit_test(a_generated_map_has_more_iron_deeper_down),
        cmocka_unit_test(fire_climbs_stairs_but_not_through_rock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
