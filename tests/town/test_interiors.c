// Rooms follow from walls, doors and rock, and have a role, an owner, a quality and warmth.
#include "base/integer.h"
#include "town/masonry.h"

#define PLAIN "{'map':{'size':[32,32]}}"

TEST(a_ring_is_a_room_with_a_door_and_none_with_a_gap)
{
    town *t = town_open(MASONRY, PLAIN);
    place_hut(t);
    assert_int_equal(thorp_json_count(town_get(t, "rooms")), 1);
    assert_int_equal(town_number(t, "rooms.0.cells"), 9);
    assert_int_equal(town_number(t, "rooms.0.floor"), 0);
    assert_string_equal(town_text(t, "rooms.0.role"), "none");
    town_do(t, "{'do':'remove_structure','rect':[10,10,1,1]}");
    assert_int_equal(room_cells(t, 12, 12), 9); // nothing passes a corner
    town_do(t, "{'do':'remove_structure','rect':[10,12,1,1]}");
    assert_int_equal(thorp_json_count(town_get(t, "rooms")), 0);
    town_do(t, "{'do':'place','type':'wall','id':'plug','at':[10,12]}");
    assert_int_equal(room_cells(t, 12, 12), 9);
    town_do(t, "{'do':'place_structure','type':'wall','rect':[11,12,3,1]}");
    assert_int_equal(thorp_world_rooms(t->world, (thorp_rect){0, 0, 32, 32}, NULL, 0, 0), 2);
    assert_int_equal(thorp_world_rooms(t->world, (thorp_rect){0, 13, 32, 9}, NULL, 0, 0), 1);
    town_close(t);
}

TEST(a_chamber_in_rock_is_a_room_once_it_has_a_door_and_until_it_is_too_large)
{
    town *t = town_open(MASONRY, PLAIN);
    town_do(t, "{'do':'paint','terrain':'rock','rect':[0,0,32,20]}");
    town_do(t, "{'do':'paint','terrain':'ground','rect':[5,18,1,2]}");
    town_do(t, "{'do':'paint','terrain':'ground','rect':[1,12,10,6]}");
    assert_int_equal(room_cells(t, 5, 15), 0);
    town_do(t, "{'do':'place_structure','type':'door','rect':[5,18,1,1]}");
    assert_int_equal(room_cells(t, 5, 15), 60);
    town_do(t, "{'do':'paint','terrain':'ground','rect':[5,11,1,1]}");
    assert_int_equal(room_cells(t, 5, 15), 0);
    town_close(t);
}

TEST(an_island_is_no_room_if_its_water_is_airy)
{
    town *t = town_open(
        MASONRY_WITH(",'patches':[{'section':'terrain','name':'water','field':'airy','set':true}]"),
        PLAIN);
    town_do(t, "{'do':'paint','terrain':'water','rect':[5,5,9,9]}");
    town_do(t, "{'do':'paint','terrain':'ground','rect':[7,7,2,2]}");
    assert_int_equal(room_cells(t, 7, 7), 0);
    town_close(t);
}

TEST(a_bed_makes_a_bedroom_whose_sleeper_owns_it)
{
    town *t = town_open(MASONRY, "{'map':{'size':[32,32]},'start':{'month':3,'hour':21},"
                                 "'creatures':[{'id':'ada','at':[20,20],'needs':{'SLEEP':30}}]}");
    place_hut(t);
    town_do(t, "{'do':'place_structure','type':'cot','rect':[11,11,1,1]}");
    town_step(t, 3 * HOUR);
    assert_string_equal(town_text(t, "rooms.0.role"), "bedroom");
    assert_string_equal(town_text(t, "rooms.0.owner"), "ada");
    assert_string_equal(town_entity(t, "ada").animation, "sleep");
    assert_true(town_entity(t, "ada").area.x == 11 && town_entity(t, "ada").area.y == 11);
    assert_int_equal(town_number(t, "creatures.ada.room.quality"), 9 + 6);
    town_do(t, "{'do':'place_structure','type':'tiles','rect':[11,11,3,3]}");
    town_reload(t);
    assert_int_equal(town_number(t, "rooms.0.quality"), 9 + 6 + 9);
    town_do(t, "{'do':'place_structure','type':'cot','rect':[13,11,1,1]}");
    assert_string_equal(town_text(t, "rooms.0.role"), "dormitory");
    assert_int_equal(thorp_json_type(town_get(t, "rooms.0.owner")), THORP_JSON_NULL);
    town_close(t);
}

#define ASKS(goal, condition)                                                                      \
    "{'name':'" goal "','selectors':[{'priority':'HIGHEST','conditions':[" condition               \
    ",{'type':'STATUS','status':'heated'}]}],'steps':[{'do':'wait','hours':1}]}"

TEST(conditions_read_the_room_and_a_stove_warms_it)
{
    town *t = town_open(
        MASONRY_WITH(",'goals':[" ASKS(
            "Own",
            "{'type':'ROOM','roles':'bedroom','"
            "own':true}") "," ASKS("Fine",
                                   "{'type':'ROOM_QUALITY','operator':'GREATER_THAN','value':"
                                   "50}") "," ASKS("Hot", "{'type':'AIR_WARMTH','operator':'"
                                                          "GREATER_THAN','value':50}") "]"),
        "{'map':{'size':[32,32]},'start':{'month':10},'creatures':[{'id':"
        "'ada','at':[12,"
        "12]}]}");
    assert_non_null(strstr(town_why_goal(t, "ada", "Own"), "it is in no room"));
    place_hut(t);
    assert_non_null(strstr(town_why_goal(t, "ada", "Own"), "a room without a role"));
    assert_non_null(strstr(town_why_goal(t, "ada", "Fine"), "quality is 9"));
    int outside =
        thorp_world_attribute(t->world, 0, thorp_rules_find(t->rules, "attributes", "temperature"));
    // The roof lets 20% through, and the sides (11 x 20 + 100) / 12.
    int inside = 10 + (outside - 10) * 46 / 100;
    assert_true(outside < 0);
    assert_int_equal(town_number(t, "rooms.0.warmth"), inside);
    town_do(t, "{'do':'place_structure','type':'stove','rect':[13,13,1,1]}");
    char words[32];
    (void)snprintf(words, sizeof words, "air is %d,", inside + 10);
    assert_non_null(strstr(town_why_goal(t, "ada", "Hot"), words));
    town_do(t, "{'do':'place_structure','type':'cot','rect':[11,11,1,1]}");
    assert_non_null(strstr(town_why_goal(t, "ada", "Own"), "not its own"));
    town_close(t);
}

TEST(a_delve_is_dug_furnished_and_slept_in_out_of_the_frost)
{
    town *t =
        delve_open(NULL, "{'map':{'size':[32,32],'floors':2},'start':{'month':3},'buildings':["
                         "{'type':'barn','at':[10,2],'stock':{'berries':900}},{'id':'yard','type':"
                         "'stockpile','at':[2,2],'stock':{'door':1,'chair':1}}],'creatures':[{'id':"
                         "'ada','at':[8,9]}]}");
    town_do(t, "{'do':'add_stock','target':'yard','stock':{'bed':1},'material':'wood','"
               "quality':4}");
    town_do(t, "{'do':'dig','rect':[8,10,1,1],'into':'stairs'}");
    town_do(t, "{'do':'dig','rect':[8,10,1,1],'floor':1,'into':'stairs'}");
    town_do(t, "{'do':'dig','rect':[9,10,1,1],'floor':1}");
    town_do(t, "{'do':'dig','rect':[10,9,3,3],'floor':1}");
    for (int hour = 0; room_cells(t, 8, 10 + THORP_FLOOR_ROWS) < 11; hour++) {
        assert_true(hour < 72);
        town_step_audited(t, HOUR, HOUR);
    }
    town_do(t, "{'do':'build_structure','type':'door','rect':[9,10,1,1],'floor':1}");
    town_do(t, "{'do':'build_structure','type':'bed','rect':[12,9,1,1],'floor':1}");
    town_do(t, "{'do':'build_structure','type':'chair','rect':[12,11,1,1],'floor':1}");
    town_log_clear(t);
    town_await(t, "Take a seat", 3 * DAY);
    town_step(t, DAY);
    town_reload(t);
    assert_int_equal(town_number(t, "rooms.0.floor"), 1);
    assert_int_equal(town_number(t, "rooms.0.cells"), 9);
    assert_string_equal(town_text(t, "rooms.0.role"), "bedroom");
    assert_string_equal(town_text(t, "rooms.0.owner"), "ada");
    assert_int_equal(town_number(t, "rooms.0.warmth"), 10);
    assert_int_equal(town_number(t, "rooms.0.quality"), 9 + 2 + 5 + 2 * 6);
    thorp_structure bed = structure_on(t, 12, 9 + THORP_FLOOR_ROWS);
    assert_int_equal(bed.material, thorp_rules_find(t->rules, "materials", "wood"));
    town_close(t);
}

// The audit compares the rooms with a survey from scratch.
TEST(rooms_stay_right_under_random_edits)
{
    static const char *const edits[] = {
        "'paint','terrain':'ground'",      "'paint','terrain':'ground'",
        "'paint','terrain':'ground'",      "'paint','terrain':'rock'",
        "'place_structure','type':'wall'", "'place_structure','type':'door'",
        "'place_structure','type':'cot'",  "'remove_structure'"};
    town *t = town_open(MASONRY, "{'map':{'size':[18,18]}}");
    town_do(t, "{'do':'paint','terrain':'rock','rect':[0,0,18,17]}");
    dice d = {.key = 18};
    int most = 0;
    for (int i = 1; i <= 1200; i++) {
        const char *edit = edits[dice_below(&d, 8)];
        int x = dice_below(&d, 17);
        int y = dice_below(&d, 18);
        char *command = town_json("{'do':%s,'rect':[%d,%d,%d,1]}", edit, x, y, 1 + (i % 5 == 0));
        (void)thorp_world_command(t->world, command, NULL, NULL);
        free(command);
        most = max_i32(most, thorp_world_rooms(t->world, (thorp_rect){0, 0, 18, 18}, NULL, 0, 0));
        if (i % 10 == 0) {
            town_audit(t);
        }
    }
    assert_true(most > 20);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_is_a_room_with_a_door_and_none_with_a_gap),
        cmocka_unit_test(a_chamber_in_rock_is_a_room_once_it_has_a_door_and_until_it_is_too_large),
        cmocka_unit_test(an_island_is_no_room_if_its_water_is_airy),
        cmocka_unit_test(a_bed_makes_a_bedroom_whose_sleeper_owns_it),
        cmocka_unit_test(conditions_read_the_room_and_a_stove_warms_it),
        cmocka_unit_test(a_delve_is_dug_furnished_and_slept_in_out_of_the_frost),
        cmocka_unit_test(rooms_stay_right_under_random_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
