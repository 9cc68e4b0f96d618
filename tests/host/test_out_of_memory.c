// Every allocation behind the host's and the modder's calls may fail.
#include "host/game.h"

static const char content[] =
    "{\"movement_classes\": {\"name\": \"key\"}, \"terrain\": {\"name\": \"deck\"},"
    " \"kinds\": {\"name\": \"crew\"}, \"jobs\": {\"name\": \"sweep\", \"score\": {\"host\": "
    "\"Own\"}},"
    " \"buildings\": {\"name\": \"hatch\", \"walkable\": true, \"admits\": \"key\"},"
    " \"goals\": {\"name\": \"Work\", \"selectors\": {\"priority\": \"LOWEST\"}, \"steps\": "
    "[\"find_job\","
    "   \"Own\", {\"do\": \"request\", \"timeout_ticks\": 50, \"parameters\": [1]}, \"stroll\"]},"
    " \"translations\": {\"de\": {\"kinds\": {\"crew\": \"Besatzung\"}}}}";

static const char *const commands[] = {
    "{\"do\": \"spawn\", \"id\": \"ada\", \"at\": [1, 1]}",
    "{\"do\": \"post_job\", \"type\": \"sweep\", \"at\": [3, 3]}",
    "{\"do\": \"place\", \"type\": \"hatch\", \"at\": [1, 1]}",
    "{\"do\": \"Own\", \"payload\": \"00ff\"}",
    "{\"do\": \"answer\", \"request\": 1}",
};

static int32_t act(const thorp_action_call *call)
{
    (void)call;
    return 1;
}

static int32_t score(void *context, const thorp_world *world, thorp_id creature, thorp_id job)
{
    (void)context, (void)world, (void)creature, (void)job;
    return 1;
}

static thorp_result make_rules(const thorp_allocator *allocator, thorp_rules **rules)
{
    thorp_action_def action = {sizeof action, "Own", .state_size = 4, .start = act};
    thorp_score_def scorer = {sizeof scorer, "Own", .score = score};
    thorp_command_def command = {.size = sizeof command, .name = "Own"};
    thorp_result result = thorp_rules_create(allocator, rules, NULL);
    result = result ? result : thorp_rules_add_action(*rules, &action, NULL);
    result = result ? result : thorp_rules_add_score(*rules, &scorer, NULL);
    result = result ? result : thorp_rules_add_command(*rules, &command, NULL);
    result = result ? result : thorp_rules_add_file(*rules, "a", content, strlen(content), NULL);
    return result ? result : thorp_rules_finish(*rules, NULL);
}

static thorp_result describe_rules(const thorp_allocator *allocator, void *context)
{
    (void)context;
    thorp_rules *rules = NULL;
    thorp_bytes schema = {0};
    thorp_result result = make_rules(allocator, &rules);
    result = result ? result : thorp_rules_schema(rules, "content", &schema, NULL);
    thorp_bytes_free(&schema);
    thorp_rules_destroy(rules);
    assert_true(result == THORP_OK || result == THORP_ERROR_MEMORY);
    return result;
}

static thorp_result play(const thorp_allocator *allocator, void *rules)
{
    uint8_t grid[16];
    memset(grid, 1, sizeof grid);
    thorp_world *world = NULL;
    thorp_world *reloaded = NULL;
    thorp_world_def def = game_def(rules);
    def.allocator = *allocator;
    def.terrain = grid;
    def.width = def.height = 4;
    thorp_result result = thorp_world_create(&def, &world, NULL);
    for (size_t i = 0; !result && i < sizeof commands / sizeof *commands; i++) {
        result = thorp_world_command(world, commands[i], NULL, NULL);
        result = result || i == 0 || i == 1 ? result : thorp_world_step(world, 5, NULL);
    }
    result = result ? result : thorp_world_reload(world, rules, &reloaded, NULL);
    thorp_world_destroy(reloaded);
    thorp_world_destroy(world);
    assert_true(result == THORP_OK || result == THORP_ERROR_MEMORY);
    return result;
}

static void registering_translating_and_schemas_survive_every_failure(void **state)
{
    (void)state;
    assert_true(fail_each_allocation(describe_rules, NULL) > 20);
}

static void doors_requests_commands_and_reloading_survive_every_failure(void **state)
{
    (void)state;
    thorp_rules *rules = NULL;
    assert_int_equal(make_rules(NULL, &rules), THORP_OK);
    assert_true(fail_each_allocation(play, rules) > 50);
    thorp_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(registering_translating_and_schemas_survive_every_failure),
        cmocka_unit_test(doors_requests_commands_and_reloading_survive_every_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
