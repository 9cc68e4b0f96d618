// A host's own grid, values, factions, jobs and scores, and its right to delete anything.
#include "host/game.h"

static void the_hosts_grid_is_the_map_and_can_be_edited(void **state)
{
    (void)state;
    thorp_error error;
    town *t = game_open(NULL, "{}");
    uint8_t grid[] = {1, 2, 1, 1, 2, 1};
    thorp_world_def def = game_def(t->rules);
    def.terrain = grid;
    def.width = 3;
    def.height = 2;
    thorp_world_destroy(t->world);
    must_succeed(thorp_world_create(&def, &t->world, &error), &error);
    grid[4] = 3;
    assert_int_equal(thorp_world_terrain(t->world, (thorp_cell){1, 1}), 2);
    assert_false(thorp_world_connected(t->world, (thorp_cell){0, 0}, (thorp_cell){2, 1}));
    town_do(t, "{'do': 'paint', 'rect': [1, 0, 1, 1], 'terrain': 'deck'}");
    assert_true(thorp_world_connected(t->world, (thorp_cell){0, 0}, (thorp_cell){2, 1}));

    thorp_world *refused = NULL;
    assert_int_equal(thorp_world_create(&def, &refused, &error), THORP_ERROR_ARGUMENT);
    must_mention(error.message, "holds 3 at [1, 1]");
    grid[4] = 1;
    def.scenario = "{\"map\": {\"size\": [3, 2]}}";
    def.scenario_size = strlen(def.scenario);
    assert_int_equal(thorp_world_create(&def, &refused, &error), THORP_ERROR_CONTENT);
    must_mention(error.message, "its own grid");
    def.width = 0;
    assert_int_equal(thorp_world_create(&def, &refused, &error), THORP_ERROR_ARGUMENT);
    town_close(t);
}

static void a_host_value_keeps_all_64_bits(void **state)
{
    (void)state;
    town *t =
        game_open(NULL, "{'creatures': {'id': 'ada', 'at': [1, 1], 'host_value': 9007199254740993},"
                        " 'commands': {'tick': 2, 'do': 'post_job', 'id': 'job', 'type': 'sweep',"
                        "   'at': [60, 60], 'host_value': 9223372036854775807}}");
    town_do(t, "{'do': 'place', 'id': 'crate', 'type': 'crate', 'at': [5, 5],"
               " 'host_value': '18446744073709551614'}");
    town_reload(t);
    town_step(t, 3);
    town_reload(t);
    assert_true(town_entity(t, "ada").host_value == 9007199254740993);
    assert_true(town_entity(t, "job").host_value == INT64_MAX);
    assert_true(town_entity(t, "crate").host_value == -2);
    town_do(t, "{'do': 'set_host_value', 'target': 'ada', 'value': -9223372036854775808}");
    assert_string_equal(town_text(t, "creatures.ada.host_value"), "-9223372036854775808");
    town_do(t, "{'do': 'set_host_value', 'target': 'ada', 'value': 0}");
    assert_true(town_entity(t, "ada").host_value == 0);
    static const char *const bad[] = {
        "1.5", "0.05", "18446744073709551616", "-9223372036854775809", "'x'", "''", "1e30", "true"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        must_mention(
            town_refusal(t, "{'do': 'set_host_value', 'target': 'ada', 'value': %s}", bad[i]),
            "at most 64 bits");
    }
    town_close(t);
}

// Each stands beside the other faction's things.
static void factions_use_only_their_own_stores_beds_and_jobs(void **state)
{
    (void)state;
    town *t = game_open(
        NULL,
        "{'buildings': [{'id': 'ours', 'type': 'crate', 'at': [4, 4], 'stock': {'ration': 5}},"
        "   {'id': 'theirs', 'type': 'crate', 'at': [30, 4], 'faction': 1},"
        "   {'id': 'our bunk', 'type': 'bunk', 'at': [6, 6]},"
        "   {'id': 'their bunk', 'type': 'bunk', 'at': [28, 6], 'faction': 1}],"
        " 'creatures': [{'id': 'ada', 'at': [30, 8]},"
        "   {'id': 'bo', 'at': [4, 8], 'faction': 1, 'needs': {'FOOD': 10}}]}");
    town_step(t, HOUR);
    assert_int_equal(town_number(t, "creatures.bo.needs.FOOD"), 10);
    town_do(t, "{'do': 'add_stock', 'at': [5, 8], 'stock': {'ration': 3}, 'faction': 1}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'target': 'ours', 'faction': 1}");
    town_step_audited(t, 5 * HOUR, HOUR);
    assert_int_equal(town_number(t, "buildings.ours.stock.ration"), 5);
    assert_int_equal(town_number(t, "buildings.theirs.stock.ration"), 2);
    assert_int_equal(town_log_count(t, "job_done sweep"), 1);
    assert_int_equal(town_log_count(t, "ada goal_start"), 0);
    town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Nap'}");
    town_await(t, "ada action_start Nap wait 6,6", 2 * HOUR);
    town_close(t);
}

// Posts a row of jobs, of which the farthest is on a crate, and returns the x of the first done.
static int first_job_done(thorp_rules *rules, int skill)
{
    town *t = town_open_with(rules, 1,
                             "{'buildings': {'id': 'far', 'type': 'bunk', 'at': [50, 1],"
                             "   'attributes': {'skill': 6}},"
                             " 'creatures': {'id': 'ada', 'at': [0, 1]}}");
    town_do(t, "{'do': 'set_attribute', 'target': 'ada', 'attribute': 'skill', 'value': %d}",
            skill);
    for (int x = 1; x < 9; x++) {
        town_do(t, "{'do': 'post_job', 'type': 'sweep', 'at': [%d, 1], 'host_value': %d}", x, x);
    }
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'target': 'far'}");
    town_await(t, "job_done", 3 * HOUR);
    int x = town_entity(t, "ada").area.x;
    town_close(t);
    return x;
}

static void attributes_score_a_job_above_nearer_ones(void **state)
{
    (void)state;
    static const char scored[] = "{'patches': {'section': 'jobs', 'name': 'sweep', 'set': {'score':"
                                 " {'attribute': 'skill', 'target_attribute': 'skill'}}}}";
    assert_int_equal(first_job_done(game_rules(scored), 8), 1);  // 48 cells do not make up for 49
    assert_int_equal(first_job_done(game_rules(scored), 9), 50); // 54 do
}

static int32_t shun_low_values(void *context, const thorp_world *world, thorp_id creature,
                               thorp_id job)
{
    (void)creature;
    thorp_entity e;
    assert_true(thorp_world_entity(world, job, &e, sizeof e));
    return e.host_value < 5 ? THORP_SCORE_NEVER : e.host_value == 7 ? *(int32_t *)context : 0;
}

static void the_hosts_score_ranks_jobs_and_rules_them_out(void **state)
{
    (void)state;
    for (int32_t bonus = 1; bonus <= 3; bonus += 2) {
        thorp_rules *rules = game_rules("{'patches': {'section': 'jobs', 'name': 'sweep',"
                                        " 'set': {'score': {'host': 'Taste'}}}}");
        thorp_score_def def = {sizeof def, "Taste", &bonus, shun_low_values};
        assert_int_equal(thorp_rules_add_score(rules, &def, NULL), THORP_OK);
        assert_int_equal(first_job_done(rules, 0), bonus == 1 ? 5 : 7);
    }
}

static void anything_can_be_deleted_at_any_moment(void **state)
{
    (void)state;
    static const char *const victims[] = {"ada", "bo", "cy", "crate", "bunk", "pile", "job"};
    int removed = 0;
    for (int trial = 0; trial < 7 * 60; trial++) {
        town *t = game_open(
            NULL, "{'map': {'size': [16, 16]}, 'buildings': [{'id': 'crate', 'type': 'crate',"
                  "   'at': [8, 2], 'stock': {'ration': 4}}, {'id': 'bunk', 'type': 'bunk', 'at': "
                  "[2, 9]}],"
                  " 'creatures': [{'id': 'ada', 'at': [1, 1], 'needs': {'FOOD': 5}},"
                  "   {'id': 'bo', 'at': [9, 9]}, {'id': 'cy', 'at': [4, 4]}]}");
        town_do(t, "{'do': 'add_stock', 'id': 'pile', 'at': [12, 9], 'stock': {'ration': 6}}");
        town_do(t, "{'do': 'post_job', 'id': 'job', 'type': 'sweep', 'target': 'bunk'}");
        town_do(t, "{'do': 'order', 'target': 'cy', 'goal': 'Nap'}");
        town_step(t, (int64_t)(trial / 7) * 11);
        char *command = town_json("{'do': 'remove', 'target': '%s'}", victims[trial % 7]);
        removed += thorp_world_command(t->world, command, NULL, NULL) == THORP_OK;
        free(command);
        town_audit(t);
        town_step(t, HOUR);
        assert_int_equal(town_number(t, "stock.ration") + town_number(t, "consumed.ration"), 10);
        town_close(t);
    }
    assert_true(removed > 5 * 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_grid_is_the_map_and_can_be_edited),
        cmocka_unit_test(a_host_value_keeps_all_64_bits),
        cmocka_unit_test(factions_use_only_their_own_stores_beds_and_jobs),
        cmocka_unit_test(attributes_score_a_job_above_nearer_ones),
        cmocka_unit_test(the_hosts_score_ranks_jobs_and_rules_them_out),
        cmocka_unit_test(anything_can_be_deleted_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
