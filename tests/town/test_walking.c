// Walkers on a map that changes under them.
#include "support/town.h"

#define ROBOTS "{'kinds':[{'name':'robot'}]}"

enum {
    SIDE = 48
};

static town *open_walker(const char *paint)
{
    town *t = town_open(
        ROBOTS,
        "{'map':{'size':[48,48],'paint':[%s]},'creatures':[{'id':'r','kind':'robot','at':[2,20]}]}",
        paint);
    town_do(t, "{'do':'order','target':'r','goal':'Go to','to':[42,20]}");
    return t;
}

TEST(a_walker_covers_two_and_a_half_cells_a_second_facing_its_way)
{
    town *t = open_walker("");
    town_step(t, 1 + 24 * 10 + 12);
    thorp_entity r = town_entity(t, "r");
    assert_int_equal(r.area.x, 12);
    assert_int_equal(r.next.x, 13);
    assert_int_equal(r.stride, 128);
    assert_int_equal(r.facing, THORP_EAST);
    assert_int_equal(town_await(t, "goal_end Go to done 42,20", DAY), 1 + 24 * 40);
    assert_int_equal(town_log_count(t, " step "), 40);
    town_close(t);
}

TEST(a_road_nearby_is_preferred_and_faster)
{
    town *t = open_walker("{'rect':[0,22,48,1],'terrain':'road'}");
    assert_true(town_await(t, "goal_end Go to done", DAY) < 24 * 35);
    assert_true(town_log_count(t, ",22\n") >= 34);
    town_close(t);
}

TEST(a_cut_route_is_planned_again_and_a_closed_one_fails)
{
    town *t = open_walker("");
    town_step(t, 200);
    town_do(t, "{'do':'paint','rect':[30,1,1,47],'terrain':'water'}");
    town_await(t, "goal_end Go to done 42,20", DAY);
    assert_int_equal(town_log_count(t, "step 30,0"), 1);
    town_do(t, "{'do':'order','target':'r','goal':'Go to','to':[2,20]}");
    town_step(t, 100);
    town_do(t, "{'do':'paint','rect':[30,0,1,1],'terrain':'water'}");
    town_await(t, "goal_end Go to failed", DAY);
    town_close(t);
}

TEST(a_way_longer_than_one_stored_route_is_walked_to_its_end)
{
    town *t = town_open(
        ROBOTS, "{'map':{'size':[700,8]},'creatures':[{'id':'r','kind':'robot','at':[0,3]}]}");
    town_do(t, "{'do':'order','target':'r','goal':'Go to','to':[699,3]}");
    town_step(t, 700 * 25);
    assert_int_equal(town_log_count(t, "goal_end Go to done 699,3"), 1);
    town_close(t);
}

static unsigned next_random(unsigned *state, unsigned bound)
{
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 12) % bound;
}

static bool is_blocked(const town *t, int x, int y)
{
    return thorp_world_terrain(t->world, (thorp_cell){x, y}) ==
           thorp_rules_find(t->rules, "terrain", "water");
}

static int check_one_tick(town *t, thorp_id walker)
{
    thorp_entity before;
    thorp_entity after;
    thorp_world_entity(t->world, walker, &before, sizeof before);
    town_step(t, 1);
    thorp_world_entity(t->world, walker, &after, sizeof after);
    assert_in_range(after.area.x - before.area.x + 1, 0, 2);
    assert_in_range(after.area.y - before.area.y + 1, 0, 2);
    assert_false(is_blocked(t, after.area.x, after.area.y));
    assert_false(is_blocked(t, before.area.x, after.area.y) ||
                 is_blocked(t, after.area.x, before.area.y));
    return after.area.x != before.area.x || after.area.y != before.area.y;
}

TEST(whatever_is_painted_nobody_enters_a_blocked_cell_jumps_or_cuts_a_corner)
{
    static const char *const terrain[] = {"water", "ground", "road", "ground"};
    town *t = open_walker("");
    thorp_id walker = town_id(t, "r");
    unsigned random = 7;
    int steps = 0;
    for (int tick = 0; tick < 30000; tick++) {
        thorp_entity before = town_entity(t, "r");
        if (tick % 11 == 0) {
            unsigned x = (unsigned)(before.area.x + SIDE - 6) + next_random(&random, 13);
            unsigned y = (unsigned)(before.area.y + SIDE - 6) + next_random(&random, 13);
            town_do(t, "{'do':'paint','rect':[%u,%u,1,1],'terrain':'%s'}", x % SIDE, y % SIDE,
                    terrain[next_random(&random, 4)]);
            thorp_entity after = town_entity(t, "r");
            assert_true(is_blocked(t, before.area.x, before.area.y) ||
                        (after.area.x == before.area.x && after.area.y == before.area.y));
        }
        if (!before.goal || tick % 700 == 0) {
            unsigned x = next_random(&random, SIDE);
            town_do(t, "{'do':'order','target':'r','goal':'Go to','to':[%u,%u]}", x,
                    next_random(&random, SIDE));
        }
        steps += check_one_tick(t, walker);
        town_log_clear(t);
    }
    assert_true(steps > 500);
    town_close(t);
}

TEST(a_worker_shows_its_tool_and_animation)
{
    town *t = town_open(
        NULL, "{'start':{'hour':10},'creatures':[{'id':'ada','at':[10,20],'profession':'builder'}],"
              "'commands':[{'do':'build','type':'stockpile','at':[20,10]}]}");
    town_await(t, "action_start Work work", 2 * HOUR);
    thorp_entity ada = town_entity(t, "ada");
    assert_string_equal(ada.animation, "hammer");
    assert_string_equal(thorp_rules_name(t->rules, "items", ada.tool), "tool");
    assert_int_equal(ada.facing, THORP_NORTH);
    town_await(t, "built stockpile", HOUR);
    assert_int_equal(town_entity(t, "ada").tool, 0);
    town_close(t);
}

TEST(a_walker_whose_cell_is_flooded_steps_back_the_way_it_came)
{
    town *t = open_walker("");
    town_await(t, "step 12,20", DAY);
    town_log_clear(t);
    town_do(t, "{'do':'paint','rect':[12,0,1,48],'terrain':'water'}");
    town_await(t, "goal_end Go to failed 11,20", HOUR);
    assert_int_equal(town_log_count(t, " step "), 1);
    assert_int_equal(town_log_count(t, "step 11,20"), 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_covers_two_and_a_half_cells_a_second_facing_its_way),
        cmocka_unit_test(a_road_nearby_is_preferred_and_faster),
        cmocka_unit_test(a_cut_route_is_planned_again_and_a_closed_one_fails),
        cmocka_unit_test(a_way_longer_than_one_stored_route_is_walked_to_its_end),
        cmocka_unit_test(whatever_is_painted_nobody_enters_a_blocked_cell_jumps_or_cuts_a_corner),
        cmocka_unit_test(a_worker_shows_its_tool_and_animation),
        cmocka_unit_test(a_walker_whose_cell_is_flooded_steps_back_the_way_it_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
