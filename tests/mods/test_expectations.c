// A scenario passes only if all that it claims was tested, at a cost in proportion to its claims.
#define print_error cli_print_error // NOLINT(readability-identifier-naming): as tests.cmake says
#include "input/expect.h"
#undef print_error

#include "cli/program.h"
#include "thorp/files.h"

static void a_misspelt_list_of_expectations_is_refused_also_beside_a_save(void **state)
{
    (void)state;
    put_scenario("s.json", "");
    shell(0, "thorp run s.json --ticks 10 --save town");
    put_scenario("s.json", "\"expects\": [{\"path\": \"population\", \"equals\": 5}],");
    refused("thorp run s.json --ticks 1", "did you mean \"expect\"?");
    refused("thorp run s.json --ticks 1 --load town", "did you mean \"expect\"?");
    refused("thorp sweep s.json --ticks 1 --seeds 1..1", "did you mean \"expect\"?");
}

static void an_expectation_before_the_loaded_tick_fails_the_run(void **state)
{
    (void)state;
    put_scenario("s.json", "");
    shell(0, "thorp run s.json --ticks 10 --save town");
    put_scenario("s.json", "\"expect\": {\"path\": \"population\", \"equals\": 5, \"tick\": 9},");
    shell(1, "thorp run s.json --ticks 1 --load town");
    assert_contains(file_text("err"), "error: the expectation for tick 9 was not tested");
}

static void a_command_after_the_end_draws_a_warning_and_one_on_the_last_tick_runs(void **state)
{
    (void)state;
    put_scenario("s.json", "\"days\": 0.001, \"commands\": [\n"
                           "{\"tick\": 18, \"do\": \"spawn\", \"at\": [1, 1]},\n"
                           "{\"tick\": 19, \"do\": \"spawn\", \"at\": [1, 1]}],");
    const char *warning = "s.json:3:1: warning: this command does not run, since the "
                          "run ends at tick 18\n";
    shell(0, "thorp run s.json --json");
    assert_string_equal(file_text("err"), warning);
    assert_int_equal(printed_number("population"), 2);
    shell(1, "thorp check --strict s.json");
    assert_contains(file_text("out"), warning);
    shell(0, "thorp run s.json --ticks 17");
    assert_contains(file_text("err"), "s.json:2:1: warning: this command and 1 more do not run");
    shell(0, "thorp run s.json --ticks 19");
    assert_string_equal(file_text("err"), "");
}

static void a_setting_that_no_run_would_read_stops_a_sweep(void **state)
{
    (void)state;
    put_scenario("s.json", "");
    refused("thorp sweep --ticks 1 --seeds 1..1 --set new_town.seed=1,2", "has no effect");
    refused("thorp sweep --ticks 1 --seeds 1..1 --set interface.a=1,2", "has no effect");
    refused("thorp sweep s.json --seeds 1..1 --set new_town.fire=true,false", "has no effect");
    refused("thorp sweep s.json --seeds 1..1 --set steward.reach=9,99", "has no effect");
}

static void an_unknown_key_of_the_stewards_plan_is_an_error(void **state)
{
    (void)state;
    put_file("m.json", "{\"steward\": {\"hours\": true, \"most_sties\": 2}}");
    refused("thorp run --mod m.json --ticks 1", "error: unknown key \"most_sties\"");
}

static void *count_bytes(void *context, void *block, size_t size)
{
    *(size_t *)context += size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

// Each citizen has an id and two expectations on a tick of its own.
static char *crowd_scenario(int citizens, size_t *size)
{
    char *text = NULL;
    FILE *out = text_open(&text, size);
    fputs("{\"creatures\": [", out);
    for (int i = 0; i < citizens; i++) {
        fprintf(out, "{\"id\": \"c.%d\", \"at\": [%d, %d]},", i, i % 64, i / 64);
    }
    fputs("], \"expect\": [", out);
    for (int i = citizens - 1; i >= 0; i--) {
        fprintf(out, "{\"tick\": %d, \"path\": \"creatures.c.%d.alive\", \"equals\": true},", i, i);
        fprintf(out, "{\"tick\": %d, \"path\": \"adults\", \"equals\": %d},", i, citizens);
    }
    fputs("]}", out);
    text_close(out);
    return text;
}

// The bytes that the world's answers took, and with them the text written and parsed.
static size_t work_of_testing(const thorp_rules *rules, int citizens)
{
    size_t bytes = 0;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    char *text = crowd_scenario(citizens, &def.scenario_size);
    def.scenario = text;
    def.rules = rules;
    def.allocator = (thorp_allocator){count_bytes, &bytes};
    thorp_world *world = NULL;
    assert_int_equal(thorp_world_create(&def, &world, NULL), THORP_OK);
    scenario s = {.path = "s.json"};
    thorp_json_parse(NULL, s.path, text, def.scenario_size, &s.root, NULL);
    expect_read(&s, &(findings){0});
    bytes = 0;
    for (int64_t tick = 0; tick < citizens; tick++) {
        assert_int_equal(expect_next_tick(&s, tick - 1), tick);
        assert_int_equal(expect_test(&s, tick, world, stderr), STATUS_OK);
    }
    size_t work = bytes;
    thorp_world_destroy(world);
    thorp_json_destroy(s.root);
    free(s.expectations);
    free(text);
    return work;
}

static void ten_times_the_expectations_cost_about_ten_times_the_work(void **state)
{
    (void)state;
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_path(rules, THORP_SOURCE_DIR "/content/base", NULL), THORP_OK);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    size_t few = work_of_testing(rules, 20);
    assert_in_range(work_of_testing(rules, 200), 5 * few, 12 * few);
    thorp_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_misspelt_list_of_expectations_is_refused_also_beside_a_save),
        SCRATCH_TEST(an_expectation_before_the_loaded_tick_fails_the_run),
        SCRATCH_TEST(a_command_after_the_end_draws_a_warning_and_one_on_the_last_tick_runs),
        SCRATCH_TEST(a_setting_that_no_run_would_read_stops_a_sweep),
        SCRATCH_TEST(an_unknown_key_of_the_stewards_plan_is_an_error),
        cmocka_unit_test(ten_times_the_expectations_cost_about_ten_times_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
