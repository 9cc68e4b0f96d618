// Generated maps: each has every feature, and a fair start in its middle.
#include "support/town.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    REACH = 40, // cells from the middle
    CLEARING = 9,
};

static town *generate(uint64_t seed, int side)
{
    char scenario[64];
    snprintf(scenario, sizeof scenario, "{'map':{'generate':%d},'party':'settlers'}", side);
    return town_open_with(town_rules(NULL), seed, scenario);
}

static int terrain_within(const town *t, const char *name, int side, int reach)
{
    int32_t terrain = thorp_rules_find(t->rules, "terrain", name);
    int count = 0;
    for (int y = side / 2 - reach; y <= side / 2 + reach; y++) {
        for (int x = side / 2 - reach; x <= side / 2 + reach; x++) {
            count += thorp_world_terrain(t->world, (thorp_cell){x, y}) == terrain;
        }
    }
    return count;
}

static int plants_in_reach(const town *t, const char *name, int side)
{
    int32_t type = thorp_rules_find(t->rules, "plants", name);
    thorp_cell middle = {side / 2, side / 2};
    int count = 0;
    thorp_entity plant = {0};
    while (thorp_world_entity(t->world, thorp_world_next(t->world, THORP_PLANT, plant.id), &plant,
                              sizeof plant)) {
        count += plant.type == type && abs(plant.area.x - middle.x) <= REACH &&
                 abs(plant.area.y - middle.y) <= REACH &&
                 thorp_world_connected(t->world, middle, (thorp_cell){plant.area.x, plant.area.y});
    }
    return count;
}

static int percent_of_land_connected(const town *t, int side)
{
    int land = 0;
    int connected = 0;
    for (int i = 0; i < side * side; i++) {
        thorp_cell at = {i % side, i / side};
        land += thorp_world_connected(t->world, at, at);
        connected += thorp_world_connected(t->world, at, (thorp_cell){side / 2, side / 2});
    }
    assert_true(land > side * side / 2);
    return connected * 100 / land;
}

TEST(every_seed_and_size_gives_a_fair_start)
{
    static const int sides[] = {48, 96, 192, 192};
    for (uint64_t seed = 1; seed <= 32; seed++) {
        int side = sides[seed % 4];
        town *t = generate(seed, side);
        assert_int_equal(terrain_within(t, "ground", side, CLEARING), 19 * 19);
        assert_true(terrain_within(t, "water", side, REACH) >= 40);
        assert_true(terrain_within(t, "hill", side, REACH) >= 20);
        assert_true(plants_in_reach(t, "tree", side) >= (side > 48 ? 100 : 20));
        assert_true(plants_in_reach(t, "boulder", side) >= 8);
        assert_true(plants_in_reach(t, "iron_lump", side) >= 3);
        assert_true(percent_of_land_connected(t, side) >= (side > 48 ? 95 : 85));
        town_close(t);
    }
}

TEST(land_that_noise_cuts_to_pieces_is_joined)
{
    town *t =
        town_open("{'landscapes':[{'name':'marsh','level_ground':6,'largest_island':0,'layers':"
                  "[{'noise':'pools','scale':6,'range':[0,0.48],'terrain':'water'}]}]}",
                  "{'map':{'generate':96,'landscape':'marsh'}}");
    assert_true(terrain_within(t, "water", 96, 48) > 96 * 96 / 3);
    assert_int_equal(percent_of_land_connected(t, 96), 100);
    town_close(t);
}

TEST(the_seed_decides_the_map)
{
    int water[3];
    for (int i = 0; i < 3; i++) {
        town *t = generate(i < 2 ? 5 : 6, 128);
        water[i] = terrain_within(t, "water", 128, 64);
        town_close(t);
    }
    assert_int_equal(water[0], water[1]);
    assert_int_not_equal(water[0], water[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_and_size_gives_a_fair_start),
        cmocka_unit_test(land_that_noise_cuts_to_pieces_is_joined),
        cmocka_unit_test(the_seed_decides_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
