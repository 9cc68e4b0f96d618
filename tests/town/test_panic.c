// Wander and panic, checked cell by cell.
#include "support/town.h"

#include <stdlib.h>

#define BYSTANDER(x, y) "{'id':'bo','kind':'bystander','at':[" #x "," #y "]}"
#define SCARE "{'do':'spawn','id':'crow','kind':'scarecrow','at':[%d,%d]}"

enum {
    PANIC_TICKS = 240,
    PROMPT = 10,
};

static thorp_cell place_of(const town *t)
{
    thorp_rect area = town_entity(t, "bo").area;
    return (thorp_cell){area.x, area.y};
}

static int distance_from(const town *t, int x, int y)
{
    return abs(place_of(t).x - x) + abs(place_of(t).y - y);
}

static void await_cell(town *t, int x, int y, int most_ticks)
{
    for (; most_ticks > 0 && distance_from(t, x, y) > 0; most_ticks--) {
        town_step(t, 1);
    }
    assert_int_equal(distance_from(t, x, y), 0);
}

TEST(a_bystander_visits_the_four_neighbours_by_way_of_its_origin)
{
    town *t = town_open(NULL, "{'creatures':[" BYSTANDER(30, 30) "]}");
    int visits[3][3] = {{0}};
    int shortest = DAY;
    int longest = 0;
    thorp_cell last = place_of(t);
    for (int tick = 0, waited = 0; tick < DAY; tick++, waited++) {
        town_step(t, 1);
        thorp_cell at = place_of(t);
        if (at.x != last.x || at.y != last.y) {
            assert_int_equal(distance_from(t, 30, 30) + abs(last.x - 30) + abs(last.y - 30), 1);
            visits[at.y - 29][at.x - 29]++;
            shortest = waited < shortest ? waited : shortest;
            longest = waited > longest ? waited : longest;
            waited = 0;
            last = at;
        }
    }
    assert_true(visits[0][1] && visits[1][0] && visits[1][2] && visits[2][1]);
    // A wait of 60 to 180 ticks, and a step of 24.
    assert_in_range(shortest, 83, 100);
    assert_in_range(longest, 190, 206);
    town_close(t);
}

TEST(it_zigzags_away_along_the_axis_of_the_threat_and_comes_back)
{
    static const thorp_cell threats[] = {{-2, 0}, {3, 1}, {1, -3}, {0, 2}};
    for (size_t i = 0; i < sizeof threats / sizeof *threats; i++) {
        thorp_cell from = threats[i];
        bool across = abs(from.x) > abs(from.y);
        int away = (across ? from.x : from.y) < 0 ? 1 : -1;
        town *t = town_open(NULL, "{'creatures':[" BYSTANDER(32, 32) "]}");
        town_do(t, SCARE, 32 + from.x, 32 + from.y);
        town_await(t, "bo goal_start Panic", PROMPT);
        int swerves[3] = {0};
        while (!town_log_count(t, "bo goal_end Panic")) {
            thorp_cell last = place_of(t);
            town_step(t, 1);
            thorp_cell step = {place_of(t).x - last.x, place_of(t).y - last.y};
            if (step.x || step.y) {
                assert_int_equal(across ? step.x : step.y, away);
                swerves[1 + (across ? step.y : step.x)]++;
            }
            assert_true(abs((across ? place_of(t).y : place_of(t).x) - 32) <= 1);
        }
        assert_true(swerves[0] > 0 && swerves[2] > 0 && swerves[1] > 0);
        assert_in_range(thorp_world_tick(t->world), PANIC_TICKS, PANIC_TICKS + 100);
        town_do(t, "{'do':'remove','target':'crow'}");
        town_reload(t);
        await_cell(t, 32, 32, HOUR);
        town_await(t, "WaitBesideOrigin pass", HOUR);
        assert_int_equal(distance_from(t, 32, 32), 1);
        town_close(t);
    }
}

TEST(the_timer_restarts_while_a_hostile_is_in_range)
{
    town *t = town_open(NULL, "{'map':{'size':[200,40]},'creatures':[" BYSTANDER(10, 20) "]}");
    town_do(t, SCARE, 8, 20);
    for (int i = 0; i < 12; i++) {
        town_step_audited(t, 100, 50);
        town_do(t, "{'do':'move','target':'crow','to':[%d,%d]}", place_of(t).x - 2, place_of(t).y);
    }
    town_step(t, 1);
    town_do(t, "{'do':'remove','target':'crow'}");
    assert_int_equal(town_log_count(t, "bo goal_end Panic"), 0);
    assert_true(place_of(t).x > 60);
    int64_t gone = thorp_world_tick(t->world);
    assert_int_equal(town_await(t, "bo goal_end Panic", HOUR) - gone, PANIC_TICKS);
    town_close(t);
}

TEST(it_turns_at_once_when_the_threat_appears_ahead)
{
    town *t = town_open(NULL, "{'creatures':[" BYSTANDER(20, 20) "]}");
    town_do(t, SCARE, 18, 20);
    town_step(t, 100);
    int turned_at = place_of(t).x;
    town_do(t, "{'do':'move','target':'crow','to':[%d,20]}", turned_at + 3);
    town_step(t, 30);
    assert_true(place_of(t).x < turned_at);
    town_close(t);
}

TEST(walls_water_and_edges_trap_nobody)
{
    static const char *const maps[] = {
        "[]",
        "[{'rect':[0,0,1,64],'terrain':'water'}]",
        "[{'rect':[0,0,1,9],'terrain':'rock'},{'rect':[0,0,9,1],'terrain':'rock'}]",
        "[{'rect':[0,0,8,1],'terrain':'rock'},{'rect':[0,2,3,1],'terrain':'rock'}]",
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        town *t = town_open(
            NULL, "{'map':{'size':[64,64],'paint':%s},'creatures':[" BYSTANDER(1, 1) "]}", maps[i]);
        town_do(t, SCARE, 3, 2);
        town_await(t, "bo goal_end Panic", HOUR);
        assert_true(distance_from(t, 3, 2) > 5);
        town_do(t, "{'do':'remove','target':'crow'}");
        await_cell(t, 1, 1, HOUR);
        town_close(t);
    }
}

TEST(on_an_island_of_one_cell_it_cowers_and_then_calms_down)
{
    town *t =
        town_open(NULL, "{'map':{'size':[16,16],'paint':[{'rect':[4,4,3,3],'terrain':'water'},"
                        "{'rect':[5,5,1,1],'terrain':'ground'}]},"
                        "'creatures':[" BYSTANDER(5, 5) "]}");
    town_do(t, SCARE, 8, 5);
    town_step_audited(t, HOUR, 50);
    assert_int_equal(town_log_count(t, "bo goal_start Panic"), 1);
    town_do(t, "{'do':'remove','target':'crow'}");
    town_await(t, "bo goal_end Panic", PANIC_TICKS + 1);
    town_do(t, "{'do':'paint','rect':[4,4,3,3],'terrain':'ground'}");
    town_await(t, "WaitBesideOrigin pass", HOUR);
    town_close(t);
}

TEST(a_flooded_origin_is_replaced_by_the_nearest_open_cell)
{
    town *t = town_open(NULL, "{'creatures':[" BYSTANDER(30, 30) "]}");
    town_do(t, "{'do':'paint','rect':[30,30,1,1],'terrain':'water'}");
    town_step_audited(t, 4 * HOUR, 100);
    assert_true(town_log_count(t, "WaitBesideOrigin pass") > 4 && distance_from(t, 30, 30) <= 3);
    town_close(t);
}

TEST(hostility_goes_by_kind_and_by_faction)
{
    town *t = town_open("{'factions':[{'name':'town','number':0},"
                        "{'name':'raiders','number':7,'hostile_to':['town']}]}",
                        "{'creatures':[{'id':'ada','at':[30,30]}," BYSTANDER(5, 60) "]}");
    town_do(t, SCARE, 31, 30);
    town_do(t, "{'do':'spawn','id':'guest','at':[29,30],'faction':3}");
    town_step(t, 100);
    assert_int_equal(town_log_count(t, "goal_start Panic"), 0);
    assert_contains(town_why_goal(t, "ada", "Panic"), "nothing hostile");
    town_do(t, "{'do':'spawn','id':'raider','at':[30,31],'faction':7}");
    town_await(t, "ada goal_start Panic", PROMPT);
    assert_string_equal(town_text(t, "creatures.ada.afraid_of"), "raider");
    town_step(t, 100);
    assert_int_equal(town_log_count(t, "goal_start Panic"), 1);
    town_close(t);
}

TEST(a_citizen_drops_everything_for_a_wolf)
{
    town *t = town_open(NULL, "{'start':{'hour':23},"
                              "'creatures':[{'id':'ada','at':[30,30],'needs':{'SLEEP':10}}]}");
    town_await(t, "SleepOnFloor", HOUR);
    town_do(t, "{'do':'spawn','kind':'wolf','at':[27,30]}");
    town_await(t, "ada goal_start Panic", PROMPT);
    town_step(t, 150);
    assert_true(town_entity(t, "ada").area.x > 33);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bystander_visits_the_four_neighbours_by_way_of_its_origin),
        cmocka_unit_test(it_zigzags_away_along_the_axis_of_the_threat_and_comes_back),
        cmocka_unit_test(the_timer_restarts_while_a_hostile_is_in_range),
        cmocka_unit_test(it_turns_at_once_when_the_threat_appears_ahead),
        cmocka_unit_test(walls_water_and_edges_trap_nobody),
        cmocka_unit_test(on_an_island_of_one_cell_it_cowers_and_then_calms_down),
        cmocka_unit_test(a_flooded_origin_is_replaced_by_the_nearest_open_cell),
        cmocka_unit_test(hostility_goes_by_kind_and_by_faction),
        cmocka_unit_test(a_citizen_drops_everything_for_a_wolf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
