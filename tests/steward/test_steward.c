// The steward keeps a town alive through commands alone, and remembers nothing outside the world.
#include "support/town.h"
#include "thorp/steward.h"

#include <string.h>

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

TEST(nobody_in_the_stock_town_starves_or_freezes_in_three_years)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        town *t = open_stock_town(NULL, seed);
        assert_int_equal(thorp_steward_check(t->rules, NULL), THORP_OK);
        for (int year = 0; year < 3; year++) {
            play(t, YEAR);
            town_audit(t);
        }
        assert_true(town_number(t, "population") > 0);
        assert_true(town_number(t, "deaths.starvation") == 0);
        assert_true(town_number(t, "deaths.cold") == 0);
        town_close(t);
    }
}

TEST(the_stock_town_is_lost_if_it_makes_no_fuel_or_no_food)
{
    // Hunters would go on for the leather, so that is stopped too.
    const char *neglects[][2] = {{"fuel", "deaths.cold"}, {"food", "deaths.starvation"}};
    for (int i = 0; i < 2; i++) {
        char *mod = town_json("{'steward': {'limits': [{'goods': '%s'}, {'goods': 'textile'}]}}",
                              neglects[i][0]);
        town *t = open_stock_town(mod, 1);
        free(mod);
        play(t, (int64_t)3 * YEAR);
        assert_true(town_number(t, "population") == 0);
        assert_true(town_number(t, neglects[i][1]) >= 12);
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

// The stock plan is emptied first, so that a test sees only what it asks for.
static town *open_plan(const char *plan, const char *more_content, const char *scenario)
{
    thorp_rules *rules = town_rules(
        "{'steward': {'hours': 3, 'street_spacing': 0, 'buildings': [], 'staff': [], 'limits': [],"
        "'work': [], 'clear': [], 'paving': [], 'sell': [], 'buy': []}}");
    char *mod = town_json("{'steward': {%s}%s}", plan, more_content);
    assert_int_equal(thorp_rules_begin_mod(rules, "plan", NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_file(rules, "plan.json", mod, strlen(mod), NULL), THORP_OK);
    free(mod);
    char *text = town_json("{'map': {'size': [96, 32]}, %s}", scenario);
    town *t = town_open_with(rules, 1, text);
    free(text);
    return t;
}

#define PILE "{'type': 'stockpile', 'at': [4, 4], 'stock': {'log': 90, 'stone': 40}}"
#define BARN "{'type': 'barn', 'at': [12, 4], 'stock': {'berries': 900, 'tool': 9}}"
#define CAMP "'creatures': [{'at': [9, 9]}], 'buildings': [" PILE "]"
#define FOUR "'creatures': [{'at': [9, 9]}, {'at': [9, 9]}, {'at': [9, 9]}, {'at': [9, 9]}]"

static thorp_entity find_building(const town *t, const char *type, int skipped)
{
    thorp_entity e = {0};
    for (thorp_id id = thorp_world_next(t->world, THORP_BUILDING, 0); id;
         id = thorp_world_next(t->world, THORP_BUILDING, id)) {
        assert_true(thorp_world_entity(t->world, id, &e, sizeof e));
        if (e.type == thorp_rules_find(t->rules, "buildings", type) && skipped-- == 0) {
            return e;
        }
    }
    fail_msg("there is no such %s", type);
    return e;
}

TEST(a_wish_that_cannot_be_paid_for_blocks_no_other)
{
    town *t = open_plan(
        "'buildings': [{'type': 'hospital', 'least': 1}, {'type': 'gatherer', 'least': 1}]", "",
        CAMP);
    play(t, DAY);
    assert_true(town_number(t, "building_counts.hospital") == 0);
    assert_int_equal(find_building(t, "gatherer", 0).state, THORP_SITE);
    town_close(t);
}

TEST(a_site_that_cannot_be_finished_blocks_no_other)
{
    const char *hopeless[] = {"{'do': 'build', 'type': 'hospital', 'at': [20, 20]}",
                              "{'do': 'build', 'type': 'gatherer', 'at': [60, 20]}"};
    for (int i = 0; i < 2; i++) {
        town *t =
            open_plan("'most_sites': 1, 'buildings': [{'type': 'gatherer', 'least': 1}]", "", CAMP);
        town_do(t, "{'do': 'paint', 'terrain': 'water', 'rect': [48, 0, 1, 32]}");
        town_do(t, "%s", hopeless[i]);
        town_do(t, "{'do': 'add_stock', 'target': %lld, 'stock': {'stone': 8}}",
                (long long)find_building(t, "stockpile", 0).id);
        play(t, 4 * HOUR);
        assert_in_range(find_building(t, "gatherer", i).area.x, 0, 16);
        town_close(t);
    }
}

TEST(a_workplace_goes_to_the_plants_that_can_be_reached)
{
    town *t = open_plan(
        "'buildings': [{'type': 'gatherer', 'least': 1, 'near': 'berry_bush', 'radius': 4}]", "",
        CAMP);
    town_do(t, "{'do': 'plant', 'type': 'berry_bush', 'rect': [30, 20, 3, 3]}");
    town_do(t, "{'do': 'plant', 'type': 'berry_bush', 'rect': [50, 4, 9, 9]}");
    town_do(t, "{'do': 'paint', 'terrain': 'water', 'rect': [48, 0, 1, 32]}");
    play(t, 4 * HOUR);
    assert_in_range(find_building(t, "gatherer", 0).area.x, 24, 34);
    assert_in_range(find_building(t, "gatherer", 0).area.y, 14, 24);
    town_close(t);
}

TEST(a_fisher_goes_to_the_lake_and_not_to_the_nearer_pond)
{
    town *t = open_plan("'buildings': [{'type': 'fisher', 'least': 1, 'near_terrain': 'water',"
                        "'radius': 10, 'enough': 120}]",
                        "", CAMP);
    town_do(t, "{'do': 'paint', 'terrain': 'water', 'rect': [14, 14, 2, 2]}");
    town_do(t, "{'do': 'paint', 'terrain': 'water', 'rect': [50, 0, 20, 32]}");
    play(t, 4 * HOUR);
    assert_int_equal(find_building(t, "fisher", 0).area.x, 46);
    town_close(t);
}

TEST(a_spent_quarry_is_pulled_down_and_replaced)
{
    town *t = open_plan(
        "'buildings': [{'type': 'quarry', 'least': 1}], 'staff': [{'profession': 'builder', "
        "'least': 2}, {'profession': 'stonecutter', 'least': 2}]",
        ", 'patches': [{'section': 'buildings', 'name': 'quarry', 'field': 'deposit.batches', "
        "'set': 10}]",
        FOUR ", 'buildings': [" PILE ", " BARN
             ", {'type': 'quarry', 'at': [20, 20], 'id': 'old'}]");
    play(t, 5 * DAY);
    thorp_entity old;
    assert_false(thorp_world_entity(t->world, town_id(t, "old"), &old, sizeof old));
    assert_true(town_number(t, "made.stone") > 10);
    town_close(t);
}

TEST(workers_move_to_food_when_it_runs_low_and_back_when_it_does_not)
{
    town *t =
        open_plan("'staff': [{'profession': 'gatherer', 'least': 9, 'when': [{'goods': "
                  "'food', 'below': 50, 'per_head': true}]}, {'profession': 'gatherer', "
                  "'least': 1}, {'profession': 'builder', 'least': 9}]",
                  "",
                  FOUR ", 'buildings': [{'type': 'gatherer', 'at': [20, 20]},"
                       "{'type': 'barn', 'id': 'barn', 'at': [4, 4], 'stock': {'fish': 199}}]");
    play(t, HOUR);
    assert_true(town_number(t, "professions.gatherer") == 4);
    town_do(t, "{'do': 'add_stock', 'target': 'barn', 'stock': {'fish': 100}}");
    play(t, 3 * HOUR);
    assert_true(town_number(t, "professions.gatherer") == 1);
    assert_true(town_number(t, "professions.builder") == 3);
    town_close(t);
}

TEST(boulders_are_cleared_only_while_stone_is_short)
{
    town *t = open_plan(
        "'clear': [{'plant': 'boulder', 'least': 2, 'when': [{'goods': 'stone', 'below': 60}]}]",
        "", FOUR ", 'buildings': [" PILE ", " BARN "]");
    town_do(t, "{'do': 'plant', 'type': 'boulder', 'rect': [24, 10, 5, 4]}");
    play(t, 3 * DAY);
    assert_in_range(town_number(t, "stock.stone"), 60, 68);
    town_close(t);
}

TEST(fields_take_the_listed_crops_in_turn)
{
    town *t =
        open_plan("'work': [{'type': 'field', 'jobs': ['grow_cabbage', 'grow_potatoes']}]", "",
                  FOUR ", 'buildings': [{'type': 'field', 'at': [10, 10], 'id': 'a'},"
                       "{'type': 'field', 'at': [20, 10], 'id': 'b'},"
                       "{'type': 'field', 'at': [30, 10], 'id': 'c'}]");
    play(t, HOUR);
    assert_string_equal(town_text(t, "buildings.a.choice"), "grow_cabbage");
    assert_string_equal(town_text(t, "buildings.b.choice"), "grow_potatoes");
    assert_string_equal(town_text(t, "buildings.c.choice"), "grow_cabbage");
    town_close(t);
}

TEST(crops_rotate_yearly_and_what_is_locked_is_passed_over)
{
    town *t = open_plan(
        "'work': [{'type': 'field', 'rotates_in': 1, 'jobs': ['grow_wheat', 'grow_potatoes', "
        "'grow_cabbage']}],"
        "'buildings': [{'type': 'orchard', 'least': 1}, {'type': 'stockpile', 'least': 1}]",
        "",
        FOUR ", 'milestones': true, 'buildings': [{'type': 'field', 'at': [10, 10], 'id': 'a'},"
             "{'type': 'barn', 'at': [24, 10], 'stock': {'cabbage_seed': 1}}]");
    play(t, DAY / 2);
    assert_string_equal(town_text(t, "buildings.a.choice"), "grow_wheat");
    play(t, DAY);
    assert_string_equal(town_text(t, "buildings.a.choice"), "grow_cabbage");
    assert_true(town_number(t, "building_counts.orchard") == 0);
    assert_true(town_number(t, "building_counts.stockpile") == 1);
    town_close(t);
}

TEST(streets_are_kept_free_and_paved)
{
    town *t =
        open_plan("'street_spacing': 6, 'street_reach': 30, 'paving': [{'job': 'dirt_road', "
                  "'least': 6}], 'buildings': [{'type': 'gatherer', 'least': 3, 'at_once': 3}]",
                  "", FOUR ", 'buildings': [" PILE ", " BARN "]");
    play(t, DAY);
    int32_t road = thorp_rules_find(t->rules, "terrain", "road");
    assert_int_equal(thorp_world_terrain(t->world, (thorp_cell){6, 10}), road);
    assert_int_not_equal(thorp_world_terrain(t->world, (thorp_cell){6, 20}), road);
    for (int i = 0; i < 3; i++) {
        thorp_rect area = find_building(t, "gatherer", i).area;
        assert_in_range(area.x % 6, 1, 2);
        assert_in_range((area.y + 2) % 6, 1, 2);
    }
    town_close(t);
}

TEST(nomads_are_taken_in_only_when_the_plan_says_so)
{
    const char *plans[] = {"'nomads': {'when': [{'goods': 'food', 'at_least': 5000}]}",
                           "'nomads': {'when': [{'goods': 'food', 'at_least': 500}]}"};
    for (int welcome = 0; welcome < 2; welcome++) {
        town *t = open_plan(plans[welcome], ", 'nomads': {'every_hours': [2, 2], 'when': []}",
                            FOUR ", 'nomads': true, 'buildings': [" BARN
                                 ", {'type': 'town_hall', 'at': [20, 20]}]");
        play(t, DAY);
        assert_int_equal(town_number(t, "nomads.accepted") > 0, welcome);
        assert_int_equal(town_number(t, "nomads.refused") > 0, !welcome);
        town_close(t);
    }
}

TEST(a_surplus_is_bartered_for_what_the_town_lacks)
{
    town *t = open_plan(
        "'sell': [{'goods': 'log', 'least': 80}], 'buy': [{'goods': 'iron', 'least': 5}],"
        "'staff': [{'profession': 'trader', 'least': 2}]",
        ", 'patches': [{'section': 'buildings', 'name': 'trading_post', 'field': 'trade', 'set': "
        "{'merchants': ['ironmonger'], 'every_hours': 12}},"
        "{'section': 'buildings', 'name': 'trading_post', 'field': 'beside', 'set': []}]",
        FOUR ", 'buildings': [" PILE ", " BARN ", {'type': 'trading_post', 'at': [12, 12]}]");
    play(t, 3 * DAY);
    assert_true(town_number(t, "stock.iron") == 5);
    assert_true(town_number(t, "stock.log") == 60);
    town_close(t);
}

TEST(a_malformed_plan_or_interface_is_refused_like_other_content)
{
    const char *mistakes[][2] = {
        {"'steward': {'buildings': [{'least': 0}]}", "the key \"type\" is missing"},
        {"'steward': {'buildings': [{'type': 'well', 'size': 3}]}", "\"size\" must be [x, y]"},
        {"'steward': {'nomads': {'when': {'goods': 'log', 'belwo': 1}}}", "did you mean \"below\""},
        {"'interface': {'menus': [{'name': 'x', 'buidlings': []}]}", "did you mean \"buildings\""},
        {"'interface': {'events': {'born': {'grave': 1}}}", "must be true or false"},
        {"'interface': {'seasons': [4]}", "must be text"},
        {"'interface': {'sizes': [{'name': 'x', 'town': 3}]}", "must be an object"},
        {"'interface': {'sizes': [{'name': 'x', 'town': {'mapp': {}}}]}", "did you mean \"map\""},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char *mod = town_json("{%s}", mistakes[i][0]);
        thorp_rules *rules = town_rules(mod);
        thorp_error error;
        assert_int_equal(thorp_rules_finish(rules, &error), THORP_ERROR_CONTENT);
        assert_contains(error.message, mistakes[i][1]);
        thorp_rules_destroy(rules);

        // A save may hold it, from before these sections were checked.
        rules = town_rules(NULL);
        assert_int_equal(thorp_rules_begin_mod(rules, "save", NULL), THORP_OK);
        assert_int_equal(thorp_rules_add_file(rules, "(saved content)", mod, strlen(mod), NULL),
                         THORP_OK);
        town_close(town_open_with(rules, 1, "{}"));
        free(mod);
    }
}

TEST(a_mistake_in_the_plan_is_named_and_the_rest_is_played)
{
    const char *mistakes[][2] = {
        {"'type': 'palace'", ":1:37: warning: unknown building \"palace\""},
        {"'type': 'well', 'near': ['tree', 'oak']", "unknown plant \"oak\""},
        {"'type': 'well', 'when': [{'figure': 'cats'}]", "unknown figure \"cats\""},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        char *plan = town_json("'buildings': [{%s}, {'type': 'bed', 'least': 1}]", mistakes[i][0]);
        town *t = open_plan(plan, "", CAMP);
        free(plan);
        thorp_error error;
        assert_int_equal(thorp_steward_check(t->rules, &error), THORP_ERROR_CONTENT);
        assert_contains(error.message, mistakes[i][1]);
        play(t, HOUR);
        assert_true(town_number(t, "building_counts.bed") == 1);
        town_close(t);
    }
}

TEST(it_builds_round_the_players_roads_whether_laid_or_ordered)
{
    const char *commands[] = {"{'do': 'paint', 'terrain': 'road', 'rect': [0, 10, 60, 22]}",
                              "{'do': 'build_road', 'rect': [0, 10, 60, 22]}"};
    for (int i = 0; i < 2; i++) {
        town *t = open_plan("'buildings': [{'type': 'wood_house', 'least': 1}]", "", CAMP);
        town_do(t, "%s", commands[i]);
        town_do(t, "{'do': 'paint', 'terrain': 'road', 'rect': [0, 0, 30, 10]}");
        play(t, 4 * HOUR);
        thorp_rect house = find_building(t, "wood_house", 0).area;
        assert_true(house.x >= 30 && house.y + house.height <= 10);
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_in_the_stock_town_starves_or_freezes_in_three_years),
        cmocka_unit_test(the_stock_town_is_lost_if_it_makes_no_fuel_or_no_food),
        cmocka_unit_test(a_reloaded_town_is_played_exactly_as_the_unbroken_one),
        cmocka_unit_test(a_wish_that_cannot_be_paid_for_blocks_no_other),
        cmocka_unit_test(a_site_that_cannot_be_finished_blocks_no_other),
        cmocka_unit_test(a_workplace_goes_to_the_plants_that_can_be_reached),
        cmocka_unit_test(a_fisher_goes_to_the_lake_and_not_to_the_nearer_pond),
        cmocka_unit_test(a_spent_quarry_is_pulled_down_and_replaced),
        cmocka_unit_test(workers_move_to_food_when_it_runs_low_and_back_when_it_does_not),
        cmocka_unit_test(boulders_are_cleared_only_while_stone_is_short),
        cmocka_unit_test(fields_take_the_listed_crops_in_turn),
        cmocka_unit_test(crops_rotate_yearly_and_what_is_locked_is_passed_over),
        cmocka_unit_test(streets_are_kept_free_and_paved),
        cmocka_unit_test(nomads_are_taken_in_only_when_the_plan_says_so),
        cmocka_unit_test(a_surplus_is_bartered_for_what_the_town_lacks),
        cmocka_unit_test(a_mistake_in_the_plan_is_named_and_the_rest_is_played),
        cmocka_unit_test(it_builds_round_the_players_roads_whether_laid_or_ordered),
        cmocka_unit_test(a_malformed_plan_or_interface_is_refused_like_other_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
