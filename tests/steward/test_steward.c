// The steward keeps a town alive through commands alone, and remembers nothing outside the world.
#include "support/town.h"
#include "thorp/steward.h"

static thorp_result carry(void *context, const char *command, thorp_error *error)
{
    const town *t = context;
    assert_int_equal(thorp_world_command(t->world, command, NULL, error), THORP_OK);
    return THORP_OK;
}

static void play(town *t, int64_t ticks)
{
    int64_t end = thorp_world_tick(t->world) + ticks;
    while (thorp_world_tick(t->world) < end) {
        assert_int_equal(thorp_steward_play(t->world, carry, t, NULL), THORP_OK);
        int64_t next = thorp_steward_next_turn(t->world);
        town_step(t, (next < end ? next : end) - thorp_world_tick(t->world));
        town_log_clear(t);
    }
}

static town *open_stock_town(const char *mod, uint64_t seed)
{
    return town_open_with(town_rules(mod), seed, NULL);
}

TEST(nobody_in_the_stock_town_starves_or_freezes_in_five_years)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        town *t = open_stock_town(NULL, seed);
        for (int year = 0; year < 5; year++) {
            play(t, YEAR);
            town_audit(t);
        }
        assert_true(town_number(t, "population") > 0);
        assert_true(town_number(t, "deaths.starvation") == 0);
        assert_true(town_number(t, "deaths.cold") == 0);
        town_close(t);
    }
}

TEST(a_reloaded_town_is_played_exactly_as_the_unbroken_one)
{
    town *unbroken = open_stock_town(NULL, 3);
    town *reloaded = open_stock_town(NULL, 3);
    play(unbroken, 3 * DAY);
    for (int i = 0; i < 36; i++) {
        play(reloaded, 2 * HOUR);
        town_reload(reloaded);
    }
    assert_int_equal(thorp_world_compare(unbroken->world, reloaded->world, NULL), THORP_OK);
    assert_true(town_number(unbroken, "building_counts.wood_house") > 0);
    town_close(unbroken);
    town_close(reloaded);
}

static town *open_camp(const char *buildings, const char *commands)
{
    char *mod = town_json("{'steward': {'buildings': [%s], 'staff': [], 'limits': []}}", buildings);
    town *t =
        town_open(mod,
                  "{'map': {'size': [96, 32]}, 'commands': [%s], 'creatures': [{'at': [9, 9]}],"
                  "'buildings': [{'type': 'stockpile', 'at': [4, 4], 'stock': {'log': 90, "
                  "'stone': 40}}]}",
                  commands);
    free(mod);
    return t;
}

TEST(a_wish_that_cannot_be_paid_for_blocks_no_other)
{
    town *t = open_camp("{'type': 'blacksmith', 'least': 1}, {'type': 'bed', 'least': 2}", "");
    play(t, DAY);
    assert_true(town_number(t, "building_counts.blacksmith") == 0);
    assert_true(town_number(t, "building_counts.bed") == 2);
    town_close(t);
}

TEST(a_workplace_goes_to_the_plants_that_can_be_reached)
{
    town *t = open_camp("{'type': 'gatherer', 'least': 1, 'near': 'berry_bush', 'radius': 8}",
                        "{'do': 'plant', 'type': 'berry_bush', 'rect': [30, 20, 3, 3]},"
                        "{'do': 'plant', 'type': 'berry_bush', 'rect': [50, 4, 9, 9]},"
                        "{'do': 'paint', 'terrain': 'water', 'rect': [48, 0, 1, 32]}");
    town_step(t, 1);
    play(t, 4 * HOUR);
    thorp_id pile = thorp_world_next(t->world, THORP_BUILDING, 0);
    thorp_entity hut;
    assert_true(thorp_world_entity(t->world, thorp_world_next(t->world, THORP_BUILDING, pile), &hut,
                                   sizeof hut));
    assert_in_range(hut.area.x, 24, 34);
    assert_in_range(hut.area.y, 14, 24);
    town_close(t);
}

TEST(a_mistake_in_the_plan_is_named_and_the_rest_is_played)
{
    town *t = open_camp("{'type': 'palace', 'least': 1}, {'type': 'bed', 'least': 1}", "");
    thorp_error error;
    assert_int_equal(thorp_steward_check(t->rules, &error), THORP_ERROR_CONTENT);
    assert_contains(error.message, ":1:37: warning: in the steward's plan, \"type\" names nothing");
    play(t, HOUR);
    assert_true(town_number(t, "building_counts.bed") == 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_in_the_stock_town_starves_or_freezes_in_five_years),
        cmocka_unit_test(a_reloaded_town_is_played_exactly_as_the_unbroken_one),
        cmocka_unit_test(a_wish_that_cannot_be_paid_for_blocks_no_other),
        cmocka_unit_test(a_workplace_goes_to_the_plants_that_can_be_reached),
        cmocka_unit_test(a_mistake_in_the_plan_is_named_and_the_rest_is_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
