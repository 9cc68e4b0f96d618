// Walls, floors, doors and furniture are built cell by cell, from hauled materials.
#include "town/masonry.h"
#include "world/layers.h"

#define YARD                                                                                       \
    "{'map':{'size':[32,32]},'start':{'month':3},'buildings':[{'id':'pile','type':"                \
    "'stockpile','at':[2,2],'stock':{'stone':40,'log':10}},{'type':'barn','at':[10,2],'stock':{"   \
    "'berries':900}}],'creatures':[{'id':'ada','at':[12,12]},{'id':'bo','at':[13,12]}]}"

static bool can_walk(const town *t, int x, int y)
{
    return thorp_world_connected(t->world, (thorp_cell){0, 0}, (thorp_cell){x, y});
}

static void finish_trapping_nobody(town *t)
{
    thorp_rect all = {0, 0, 32, 32};
    for (int tick = 0, left = 1; left > 0; tick += 10) {
        assert_true(tick < 3 * DAY);
        town_step(t, 10);
        assert_true(can_walk(t, town_entity(t, "ada").area.x, town_entity(t, "ada").area.y));
        assert_true(can_walk(t, town_entity(t, "bo").area.x, town_entity(t, "bo").area.y));
        thorp_structure found[64];
        left = 0;
        for (int i = thorp_world_structures(t->world, all, found, 64, sizeof *found); i-- > 0;) {
            left += found[i].job != 0;
        }
        if (tick % (2 * HOUR) == HOUR) {
            town_audit(t);
            town_reload(t);
        }
    }
}

TEST(a_hut_is_built_from_hauled_materials_and_gives_them_back)
{
    town *t = town_open(MASONRY, YARD);
    town_do(t, "{'do':'build_structure','type':'wall','rect':[10,10,5,5],'outline':true}");
    town_do(t, "{'do':'build_structure','type':'door','rect':[12,14,1,1]}");
    town_do(t, "{'do':'build_structure','type':'tiles','rect':[11,11,3,3]}");
    assert_int_equal(structure_on(t, 10, 10).state, THORP_SITE);
    assert_true(can_walk(t, 10, 10));
    finish_trapping_nobody(t);
    assert_int_equal(town_number(t, "structure_counts.wall"), 15);
    assert_int_equal(town_number(t, "stock.stone"), 40 - 15 - 9);
    assert_int_equal(town_number(t, "stock.log"), 10 - 2);
    assert_true(!can_walk(t, 10, 10) && can_walk(t, 12, 12));
    assert_int_equal(room_cells(t, 12, 12), 9);

    town_do(t, "{'do':'demolish_structure','rect':[10,10,5,5]}");
    assert_int_equal(structure_on(t, 10, 10).state, THORP_DEMOLISHING);
    finish_trapping_nobody(t);
    assert_int_equal(town_number(t, "structure_counts.tiles"), 9);
    assert_int_equal(town_number(t, "stock.stone"), 40 - 9);
    assert_int_equal(town_number(t, "stock.log"), 10);
    assert_true(can_walk(t, 10, 10));
    town_close(t);
}

TEST(a_ring_without_a_door_closes_last_and_with_everyone_outside)
{
    town *t = town_open(MASONRY, YARD);
    town_do(t, "{'do':'build_structure','type':'wall','rect':[10,10,6,5],'outline':true}");
    town_do(t, "{'do':'build_structure','type':'stove','rect':[12,12,1,1]}");
    finish_trapping_nobody(t);
    assert_int_equal(town_number(t, "structure_counts.wall"), 18);
    assert_int_equal(town_number(t, "structure_counts.stove"), 1);
    assert_false(can_walk(t, 12, 12));
    town_close(t);
}

TEST(a_solid_block_is_filled_to_its_middle)
{
    town *t = town_open(MASONRY, YARD);
    town_do(t, "{'do':'build_structure','type':'wall','rect':[14,14,5,5]}");
    finish_trapping_nobody(t);
    assert_int_equal(town_number(t, "structure_counts.wall"), 25);
    town_close(t);
}

// The way out is the small side of the wall, and a miner is a floor further down on the other.
TEST(a_wall_below_ground_leaves_everyone_on_the_side_of_the_stairs)
{
    town *t = town_open(
        MASONRY_WITH(",'terrain':[{'name':'stairs','buildable':false,'leads':['up','down']}],"
                     "'underground':{'terrain':'rock'}"),
        "{'map':{'size':[32,32],'floors':3},'start':{'month':3},'buildings':[{'type':'stockpile',"
        "'at':[2,2],'stock':{'stone':4}}],'creatures':[{'id':'ada','at':[12,12]}]}");
    static const char *const digs[] = {
        "'ground','rect':[8,10,6,1],'floor':1", "'ground','rect':[14,5,12,12],'floor':1",
        "'ground','rect':[20,8,3,3],'floor':2", "'stairs','rect':[8,10,1,1]",
        "'stairs','rect':[8,10,1,1],'floor':1", "'stairs','rect':[20,10,1,1],'floor':1",
        "'stairs','rect':[20,10,1,1],'floor':2"};
    for (size_t i = 0; i < sizeof digs / sizeof *digs; i++) {
        town_do(t, "{'do':'paint','terrain':%s}", digs[i]);
    }
    town_do(t, "{'do':'spawn','id':'bo','at':[22,8,2],'stage':'child'}");
    town_do(t, "{'do':'build_structure','type':'wall','rect':[11,10,1,1],'floor':1}");
    town_await(t, "structure_built", DAY);
    assert_false(can_walk(t, 12, 10 + THORP_FLOOR_ROWS));
    assert_true(can_walk(t, town_entity(t, "ada").area.x, town_entity(t, "ada").area.y));
    assert_true(can_walk(t, town_entity(t, "bo").area.x, town_entity(t, "bo").area.y));
    assert_int_equal(town_number(t, "rooms.1.floor"), 2);
    assert_int_equal(town_number(t, "rooms.1.cells"), 9);
    town_close(t);
}

// The last wall of a hut, in which a cot waits for logs that nobody has.
static town *open_held_wall(void)
{
    town *t = town_open(MASONRY, "{'map':{'size':[32,32]},'buildings':[{'type':'stockpile',"
                                 "'at':[2,2],'stock':{'stone':1}}],'creatures':[{'at':[8,8]}]}");
    place_hut(t);
    town_do(t, "{'do':'remove_structure','rect':[12,14,1,1]}");
    town_do(t, "{'do':'build_structure','id':'cot','type':'cot','rect':[11,11,1,1]}");
    town_do(t, "{'do':'build_structure','id':'last','type':'wall','rect':[12,14,1,1]}");
    town_step(t, 3 * HOUR);
    return t;
}

TEST(a_wall_says_why_it_stays_open_and_closes_when_it_may)
{
    town *t = open_held_wall();
    assert_non_null(strstr(town_why(t, "cot"), "no store or pile has any log"));
    assert_non_null(strstr(town_why(t, "last"), "would-cut-off"));
    town_reload(t);
    town_do(t, "{'do':'cancel','target':'cot'}");
    town_await(t, "structure_built", HOUR);
    assert_false(can_walk(t, 12, 12));
    town_close(t);
}

TEST(a_cancelled_wall_gives_back_what_was_put_into_it)
{
    town *t = open_held_wall();
    assert_int_equal(town_number(t, "stock.stone"), 0);
    town_do(t, "{'do':'cancel','target':'last'}");
    assert_int_equal(town_number(t, "stock.stone"), 1);
    assert_int_equal(structure_on(t, 12, 14).type, 0);
    town_close(t);
}

TEST(what_cannot_be_built_is_refused_with_its_reason)
{
    town *t = town_open(MASONRY, YARD);
    place_hut(t);
    town_do(t, "{'do':'paint','terrain':'water','rect':[20,20,2,2]}");
    town_do(t, "{'do':'build_structure','type':'door','rect':[25,25,1,1]}");
    static const char *const cases[][2] = {
        {"'build_structure','type':'cot','rect':[10,10,5,1]", "a wall stands at [10, 10]"},
        {"'build_structure','type':'wall','rect':[20,20,2,2]", "cannot stand on the water"},
        {"'build_structure','type':'wall','rect':[2,2,1,1]", "a stockpile stands at"},
        {"'build_structure','type':'wall','rect':[13,6,1,1]", "entrance"},
        {"'build_structure','type':'wall','rect':[25,25,1,1]", "a door is ordered at"},
        {"'build_structure','type':'wall','rect':[0,0,1,1],'made_of':'iron'", "made of iron"},
        {"'demolish_structure','rect':[10,10,5,5],'faction':1", "has built nothing there"},
        {"'demolish_structure','rect':[10,10,5,5],'layers':'floor'", "has built nothing there"},
        {"'build','type':'barn','at':[9,9]", "a wall stands at"},
        {"'build','type':'cot','at':[0,0]", "comes with a piece of furniture"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *reason = town_refusal(t, "{'do':%s}", cases[i][0]);
        if (!strstr(reason, cases[i][1])) {
            fail_msg("%s: %s", cases[i][0], reason);
        }
    }
    town_close(t);
}

TEST(furniture_and_its_building_go_together_and_nothing_outlasts_its_ground)
{
    town *t = town_open(MASONRY, YARD);
    thorp_id first = town_do(t, "{'do':'place_structure','type':'cot','rect':[20,20,3,1]}");
    assert_int_equal(structure_on(t, 20, 20).building, first);
    town_do(t, "{'do':'remove','target':%lld}", (long long)first);
    town_do(t, "{'do':'remove_structure','rect':[21,20,1,1]}");
    assert_int_equal(town_number(t, "stock.log"), 10);
    town_do(t, "{'do':'paint','terrain':'water','rect':[22,20,1,1]}");
    assert_int_equal(town_number(t, "stock.log"), 11);
    assert_int_equal(town_number(t, "structure_counts.cot"), 0);
    assert_int_equal(town_number(t, "building_counts.cot"), 0);
    town_close(t);
}

TEST(a_door_bars_the_classes_that_it_does_not_admit)
{
    town *t = town_open("{'movement_classes':[{'name':'folk'}],'jobs':[{'name':'raise','does':"
                        "'raise'},{'name':'take_down','does':'dismantle'}],'structures':[{'name':"
                        "'wall','layer':'wall'," BY_HAND "},{'name':'door','layer':'door','admits':"
                        "'folk'," BY_HAND "}]}",
                        "{'map':{'size':[32,32]},'creatures':[{'id':'ada','at':[12,16],"
                        "'movement':'folk'},{'id':'bo','at':[13,16]}]}");
    place_hut(t);
    town_reload(t);
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[12,12]}");
    town_do(t, "{'do':'order','target':'bo','goal':'Go to','to':[12,12]}");
    town_step(t, 200);
    assert_int_equal(town_entity(t, "ada").area.y, 12);
    assert_true(town_entity(t, "bo").area.y > 14);
    town_close(t);
}

TEST(a_town_goes_on_without_the_mod_that_built_its_walls)
{
    town *t = open_held_wall();
    town *plain = town_open(NULL, "{}");
    town_do(t, "{'do':'place_structure','type':'cot','rect':[13,13,1,1]}");
    thorp_bytes save;
    thorp_bytes dropped;
    thorp_error error;
    thorp_world_def def = plain->world->def;
    assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
    thorp_world_destroy(plain->world);
    if (thorp_world_load_dropping(&def, save.data, save.size, &plain->world, &dropped, &error)) {
        fail_msg("%s", error.message);
    }
    assert_non_null(strstr(dropped.data, "wall"));
    assert_true(can_walk(plain, 10, 10));
    assert_int_equal(town_number(plain, "stock.stone"), 16);
    town_step(plain, HOUR);
    thorp_bytes_free(&save);
    thorp_bytes_free(&dropped);
    town_close(plain);
    town_close(t);
}

static void expect_audit_failure(town *t, const char *words)
{
    thorp_error error;
    assert_int_equal(thorp_world_audit(t->world, &error), THORP_ERROR_CHECK);
    assert_non_null(strstr(error.message, words));
    town_free(t);
}

TEST(the_audit_finds_planted_faults)
{
    town *t = town_open(MASONRY, YARD);
    structure cot = {.type = rules_find(t->world->rules, &structure_section, "cot")};
    structure_set(t->world, (cell){20, 20}, TIER_UPRIGHT, cot);
    expect_audit_failure(t, "the wrong building");

    t = town_open(MASONRY, YARD);
    structure_set(t->world, (cell){20, 20}, TIER_UPRIGHT_ORDER, cot);
    expect_audit_failure(t, "has lost its job");

    t = town_open(MASONRY, YARD);
    town_do(t, "{'do':'build_structure','type':'wall','rect':[20,20,1,1]}");
    structure order = structure_at(t->world, (cell){20, 20}, TIER_UPRIGHT_ORDER);
    order.worked = true;
    structure_set(t->world, (cell){20, 20}, TIER_UPRIGHT_ORDER, order);
    expect_audit_failure(t, "nothing will close the wall");

    t = town_open(MASONRY, YARD);
    place_hut(t);
    structure_set(t->world, (cell){12, 14}, TIER_UPRIGHT, (structure){0});
    expect_audit_failure(t, "is not as a fresh survey finds it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hut_is_built_from_hauled_materials_and_gives_them_back),
        cmocka_unit_test(a_ring_without_a_door_closes_last_and_with_everyone_outside),
        cmocka_unit_test(a_solid_block_is_filled_to_its_middle),
        cmocka_unit_test(a_wall_below_ground_leaves_everyone_on_the_side_of_the_stairs),
        cmocka_unit_test(a_wall_says_why_it_stays_open_and_closes_when_it_may),
        cmocka_unit_test(a_cancelled_wall_gives_back_what_was_put_into_it),
        cmocka_unit_test(what_cannot_be_built_is_refused_with_its_reason),
        cmocka_unit_test(furniture_and_its_building_go_together_and_nothing_outlasts_its_ground),
        cmocka_unit_test(a_door_bars_the_classes_that_it_does_not_admit),
        cmocka_unit_test(a_town_goes_on_without_the_mod_that_built_its_walls),
        cmocka_unit_test(the_audit_finds_planted_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
