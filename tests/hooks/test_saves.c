// A plugin's code and state in saves and digests.
#include "assembling.h"
#include "kernel/border.h"

// It remembers in a global, in its first page, in a page that it adds, and in its random stream.
#define REMEMBERING(more)                                                                          \
    RANDOM LOG MEMORY "(global $sum (mut i32) (i32.const 5)) (data (i32.const 8) 'started')" HOOK( \
        "start", "(call $log (i32.const 8)) (drop (memory.grow (i32.const 1)))")                   \
        HOOK("event", COUNT_AT("1024"))                                                            \
            HOOK("tick", COUNT_AT("70000") "(global.set $sum (i32.add (global.get $sum)"           \
                                           "(call $random (i32.const 1000))))" more)

static thorp_bytes save_of(const town *t)
{
    thorp_bytes save;
    assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
    return save;
}

static thorp_result load_under(const thorp_rules *rules, thorp_bytes save, thorp_world **out,
                               thorp_error *error)
{
    thorp_world_def def = {sizeof def, .rules = rules};
    return thorp_world_load(&def, save.data, save.size, out, error);
}

static thorp_result rules_of_save(thorp_bytes save, bool with_runtime, thorp_rules **out,
                                  thorp_error *error)
{
    assert_int_equal(thorp_rules_create(NULL, out, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_save(*out, save.data, save.size, NULL), THORP_OK);
    assert_int_equal(with_runtime ? thorp_rules_enable_plugins(*out, NULL) : THORP_OK, THORP_OK);
    return thorp_rules_finish(*out, error);
}

// Through a save and the content that it carries.
static void reopen(town *t)
{
    thorp_bytes save = save_of(t);
    thorp_world_destroy(t->world);
    thorp_rules_destroy(t->rules);
    assert_int_equal(rules_of_save(save, true, &t->rules, NULL), THORP_OK);
    assert_int_equal(load_under(t->rules, save, &t->world, NULL), THORP_OK);
    thorp_bytes_free(&save);
}

static town *ringing_town(const char *fields)
{
    thorp_rules *rules = plugin_rules(NULL, fields);
    thorp_command_def ring = {sizeof ring, .name = "ring"};
    assert_int_equal(thorp_rules_add_command(rules, &ring, NULL), THORP_OK);
    return town_open_with(rules, 1, hamlet);
}

TEST(a_town_that_is_reopened_goes_on_as_the_unbroken_one)
{
    // It is disabled at tick 40.
    const char *fields =
        REMEMBERING("(if (i32.eq (i32.load (i32.const 70000)) (i32.const 40)) (unreachable))");
    town *unbroken = plugin_town(NULL, fields);
    town *broken = plugin_town(NULL, fields);
    thorp_world_trace(broken->world, true);
    for (int i = 0; i < 7; i++) {
        reopen(broken);
        thorp_world_trace(broken->world, true);
        town_step(broken, 9);
        town_step(unbroken, 9);
        assert_int_equal(thorp_world_compare(unbroken->world, broken->world, NULL), THORP_OK);
    }
    assert_int_equal(town_log_count(broken, "started"), 1);
    assert_int_equal(town_number(broken, "plugins.trial/rule.tick"), 40);
    town_close(unbroken);
    town_close(broken);
}

TEST(a_commands_events_are_heard_before_a_save_can_lose_them)
{
    town *rung = ringing_town(REMEMBERING(""));
    town *silent = ringing_town(REMEMBERING(""));
    town_step(rung, 3);
    town_step(silent, 3);
    town_do(rung, "{'do': 'ring'}");
    thorp_error error;
    assert_int_equal(thorp_world_compare(rung->world, silent->world, &error), THORP_ERROR_CHECK);
    thorp_bytes saves[] = {save_of(rung), save_of(silent), {0}};
    assert_int_equal(thorp_save_diff(NULL, saves[0].data, saves[0].size, saves[1].data,
                                     saves[1].size, 9, &saves[2], NULL),
                     THORP_OK);
    assert_contains(saves[2].data, "plugin[\"trial/rule\"].memory from byte 1024: {\"hex\":\"01");
    for (int i = 0; i < 3; i++) {
        thorp_bytes_free(&saves[i]);
    }
    town_close(rung);
    town_close(silent);
}

static uint64_t digest_after_a_tick(thorp_rules *rules, uint64_t seed)
{
    town *t = town_open_with(rules, seed, hamlet);
    town_step(t, 1);
    uint64_t digest = thorp_world_digest(t->world);
    town_close(t);
    return digest;
}

TEST(code_is_in_the_digest_and_an_unused_runtime_is_not)
{
    uint64_t plain = digest_after_a_tick(town_rules(NULL), 1);
    assert_true(digest_after_a_tick(plugin_rules(NULL, NULL), 1) == plain);
    uint64_t idle = digest_after_a_tick(plugin_rules(NULL, MEMORY HOOK("tick", "")), 1);
    assert_true(idle != plain);
    assert_true(digest_after_a_tick(plugin_rules(NULL, MEMORY HOOK("tick", "nop")), 1) != idle);
    thorp_rules *skipping = plugin_rules(NULL, NULL);
    thorp_rules_skip_plugins(skipping);
    add_plugin(skipping, "hooks/rule.wasm", MEMORY HOOK("tick", ""));
    assert_true(digest_after_a_tick(skipping, 1) == plain);
}

// Of all the content, and of the mod "trial" alone.
static void fingerprints(const char *fields, uint64_t out[2])
{
    thorp_rules *rules = plugin_rules(NULL, fields);
    thorp_mod mod;
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_true(thorp_rules_mod(rules, 1, &mod, sizeof mod));
    out[0] = thorp_rules_fingerprint(rules);
    out[1] = mod.fingerprint;
    thorp_rules_destroy(rules);
}

TEST(code_is_in_the_fingerprints)
{
    uint64_t first[2];
    uint64_t second[2];
    fingerprints(MEMORY HOOK("tick", ""), first);
    fingerprints(MEMORY HOOK("tick", "nop"), second);
    assert_true(first[0] != second[0] && first[1] != second[1]);
}

// The old world goes, and so do its rules.
static void change_rules(town *t, thorp_rules *rules)
{
    thorp_world *world;
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_int_equal(thorp_world_reload(t->world, rules, &world, NULL), THORP_OK);
    thorp_world_destroy(t->world);
    thorp_rules_destroy(t->rules);
    t->world = world;
    t->rules = rules;
    town_log_clear(t);
}

TEST(a_renamed_plugin_keeps_its_state)
{
    const char *fields = MEMORY HOOK(
        "tick", COUNT_AT("0") "(if (i32.eq (i32.load (i32.const 0)) (i32.const 9)) (unreachable))");
    town *t = plugin_town(NULL, fields);
    town_step(t, 5);
    thorp_rules *rules =
        plugin_rules("{'renames': {'plugins': {'trial/rule': 'trial/law'}}}", NULL);
    add_plugin(rules, "law.wasm", fields);
    change_rules(t, rules);
    assert_int_equal(town_await(t, "plugin_disabled", 99), 9);
    town_close(t);
}

TEST(a_program_without_a_runtime_refuses_the_save_and_says_why)
{
    town *t = plugin_town("{'name': 'Hop', 'steps': ['Hopping']}",
                          MEMORY ACTION("Hopping", "i32.const 0"));
    thorp_bytes save = save_of(t);
    thorp_rules *rules;
    thorp_error error;
    assert_int_equal(rules_of_save(save, false, &rules, &error), THORP_ERROR_CONTENT);
    assert_string_equal(error.message,
                        "The save needs a plugin, and the plugin \"rule\" of the mod "
                        "\"trial\" cannot be used: this program does not run plugins.");
    thorp_rules_destroy(rules);
    thorp_bytes_free(&save);
    town_close(t);
}

TEST(other_content_keeps_the_state_and_other_code_starts_afresh)
{
#define DYING(tick) "(if (i32.eq (i32.load (i32.const 70000)) (i32.const " tick ")) (unreachable))"
    town *t = plugin_town(NULL, NULL);
    town_step(t, 5);
    change_rules(t, plugin_rules(NULL, REMEMBERING(DYING("20"))));
    town_step(t, 10);
    change_rules(t, plugin_rules("{'statuses': [{'name': 'new'}]}", REMEMBERING(DYING("20"))));
    assert_int_equal(town_await(t, "plugin_disabled", 99), 25);
    assert_int_equal(town_log_count(t, "started"), 1);
    change_rules(t, plugin_rules(NULL, REMEMBERING(DYING("30"))));
    assert_int_equal(town_await(t, "plugin_disabled", 99), 55);
    assert_int_equal(town_log_count(t, "so it starts afresh"), 1);
    town_close(t);
}

TEST(leaving_a_plugin_out_is_a_loss_that_must_be_accepted)
{
    town *t =
        plugin_town("{'name': 'Hop', 'selectors': [{'priority': 'HIGHEST'}], 'steps': ['Up']}",
                    MEMORY ACTION("Up", "i32.const 500"));
    town_step(t, 5);
    town *plain = plugin_town(NULL, NULL);
    thorp_bytes save = save_of(t);
    thorp_bytes dropped;
    thorp_world *world;
    thorp_error error;
    assert_int_equal(load_under(plain->rules, save, &world, &error), THORP_ERROR_CONTENT);
    assert_contains(error.message, "trial/rule");
    thorp_world_def def = {sizeof def, .rules = plain->rules};
    assert_int_equal(thorp_world_load_dropping(&def, save.data, save.size, &world, &dropped, NULL),
                     THORP_OK);
    assert_contains(dropped.data, "trial/rule");
    assert_int_equal(thorp_world_audit(world, NULL), THORP_OK);
    thorp_world_destroy(world);
    thorp_bytes_free(&dropped);
    thorp_bytes_free(&save);
    town_close(plain);
    town_close(t);
}

// A runtime that saves state of any size, as a damaged or hostile file could hold.
static thorp_plugin_state forged;

static void give_forged(void *instance, thorp_plugin_state *out)
{
    (void)instance;
    *out = forged;
}

TEST(state_that_does_not_fit_the_code_is_refused)
{
    enum {
        PAGE = 65536
    };
    static const size_t sizes[][2] = {{PAGE, 8}, {0, 8},    {PAGE + 1, 8}, {3 * (size_t)PAGE, 8},
                                      {PAGE, 0}, {PAGE, 7}, {PAGE, 16}};
    town *t = plugin_town(NULL, "(memory (export 'memory') 1 2)" HOOK("tick", ""));
    t->rules->plugins.runtime.state = give_forged;
    char *zeroes = calloc(3, PAGE);
    for (size_t i = sizeof sizes / sizeof *sizes; i-- > 0;) {
        forged = (thorp_plugin_state){zeroes, zeroes, sizes[i][0], sizes[i][1]};
        thorp_bytes save = save_of(t);
        thorp_world *world;
        thorp_error error = {0};
        assert_int_equal(load_under(t->rules, save, &world, &error), i ? THORP_ERROR_DAMAGED : 0);
        assert_contains(error.message, i ? "the state of the plugin \"rule\"" : "");
        thorp_world_destroy(world);
        thorp_bytes_free(&save);
    }
    town_close(t);
    free(zeroes);
}

static thorp_result live_and_reload(const thorp_allocator *allocator, void *context)
{
    const thorp_bytes *code = context;
    static const char land[] = "{\"terrain\": [{\"name\": \"ground\"}]}";
    static const char map[] = "{\"map\": {\"size\": [4, 4]}}";
    thorp_rules *rules = NULL;
    thorp_world *worlds[2] = {0};
    thorp_result result = thorp_rules_create(allocator, &rules, NULL);
    result = result ? result : thorp_rules_enable_plugins(rules, NULL);
    result = result ? result : thorp_rules_add_file(rules, "a.json", land, strlen(land), NULL);
    result = result ? result : thorp_rules_add_file(rules, "a.wasm", code->data, code->size, NULL);
    result = result ? result : thorp_rules_finish(rules, NULL);
    thorp_world_def def = {sizeof def, rules, 1, map, strlen(map), .allocator = *allocator};
    result = result ? result : thorp_world_create(&def, &worlds[0], NULL);
    result = result ? result : thorp_world_step(worlds[0], 1, NULL);
    result = result ? result : thorp_world_reload(worlds[0], rules, &worlds[1], NULL);
    result = result ? result : thorp_world_step(worlds[1], 2, NULL);
    thorp_world_destroy(worlds[0]);
    thorp_world_destroy(worlds[1]);
    thorp_rules_destroy(rules);
    return result;
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing)
{
    thorp_bytes code = assemble(REMEMBERING(DYING("2")) CONDITION("A", "i32.const 0"));
    assert_true(fail_each_allocation(live_and_reload, &code) > 20);
    thorp_bytes_free(&code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_town_that_is_reopened_goes_on_as_the_unbroken_one),
        SCRATCH_TEST(a_commands_events_are_heard_before_a_save_can_lose_them),
        SCRATCH_TEST(code_is_in_the_digest_and_an_unused_runtime_is_not),
        SCRATCH_TEST(code_is_in_the_fingerprints),
        SCRATCH_TEST(a_renamed_plugin_keeps_its_state),
        SCRATCH_TEST(a_program_without_a_runtime_refuses_the_save_and_says_why),
        SCRATCH_TEST(other_content_keeps_the_state_and_other_code_starts_afresh),
        SCRATCH_TEST(leaving_a_plugin_out_is_a_loss_that_must_be_accepted),
        SCRATCH_TEST(state_that_does_not_fit_the_code_is_refused),
        SCRATCH_TEST(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
