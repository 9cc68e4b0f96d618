// A host's own actions, conditions and commands, through saves and reloads.
#include "host/welding.h"

static void a_save_at_any_tick_of_a_custom_action_continues_identically(void **state)
{
    (void)state;
    town *unbroken = welding_open();
    town *reloaded = welding_open();
    for (int tick = 0; tick < 200; tick++) {
        town_step(unbroken, 1);
        town_step(reloaded, 1);
        town_reload(reloaded);
        assert_int_equal(thorp_world_digest(unbroken->world), thorp_world_digest(reloaded->world));
    }
    assert_true(tally_of_game(reloaded->world, "welds") >= 6);
    assert_int_not_equal(town_number(reloaded, "creatures.ada.attributes.skill"), 0);
    town_close(unbroken);
    town_close(reloaded);
}

static thorp_result load_under(thorp_rules *rules, const town *t, thorp_error *error)
{
    thorp_world *loaded = NULL;
    must_succeed(thorp_rules_finish(rules, error), error);
    thorp_result result = thorp_world_reload(t->world, rules, &loaded, error);
    assert_true((loaded != NULL) == (result == THORP_OK));
    thorp_world_destroy(loaded);
    thorp_rules_destroy(rules);
    return result;
}

static void another_state_version_is_refused_only_in_the_middle_of_the_action(void **state)
{
    (void)state;
    thorp_error error;
    town *t = welding_open();
    assert_int_equal(load_under(welding_rules(2), t, &error), THORP_OK);
    town_step(t, 10);
    assert_int_equal(load_under(welding_rules(2), t, &error), THORP_ERROR_VERSION);
    assert_string_equal(error.message,
                        "The save was made during the action \"Weld\", with state version 1 of 8 "
                        "bytes; this program has version 2 of 8 bytes.");
    town_close(t);
}

static void a_save_names_all_that_is_not_registered(void **state)
{
    (void)state;
    thorp_error error;
    thorp_bytes save;
    thorp_rules *bare = NULL;
    town *t = welding_open();
    must_succeed(thorp_world_save(t->world, &save, &error), &error);
    must_succeed(thorp_rules_create(NULL, &bare, &error), &error);
    must_succeed(thorp_rules_add_save(bare, save.data, save.size, &error), &error);
    assert_int_equal(thorp_rules_finish(bare, &error), THORP_ERROR_CONTENT);
    assert_string_equal(error.message, "The save needs what this program has not registered: the "
                                       "condition \"POWERED\", the action \"Weld\".");
    thorp_rules_destroy(bare);
    thorp_bytes_free(&save);
    town_close(t);
}

static void a_save_with_a_waiting_host_command_needs_that_command(void **state)
{
    (void)state;
    thorp_error error;
    thorp_rules *rules = game_rules(NULL);
    register_welding(rules, 1);
    town *t =
        town_open_with(rules, 1, "{'commands': {'tick': 9, 'do': 'refuel', 'payload': '07'}}");
    assert_int_equal(load_under(game_rules(NULL), t, &error), THORP_ERROR_CONTENT);
    must_mention(error.message, "not registered: the command \"refuel\".");
    town_step(t, 10);
    assert_int_equal(tally_of_game(t->world, "fuel"), 7);
    town_close(t);
}

static void orders_and_removal_cancel_the_action_once_each(void **state)
{
    (void)state;
    town *t = welding_open();
    town_step(t, 10);
    town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Go', 'to': [14, 2]}");
    town_step(t, 2);
    assert_int_equal(tally_of_game(t->world, "cancelled"), 1);
    town_do(t, "{'do': 'remove', 'target': 'bo'}");
    assert_int_equal(tally_of_game(t->world, "cancelled"), 2);
    town_await(t, "ada goal_end Go done 14,2", HOUR);
    assert_int_equal(tally_of_game(t->world, "cancelled"), 2);
    town_close(t);
}

static void a_host_condition_gates_a_goal_and_says_so(void **state)
{
    (void)state;
    town *t = welding_open();
    add_to_tally(t->world, "outage", 1);
    town_step(t, 100);
    assert_int_equal(tally_of_game(t->world, "welds"), 0);
    assert_string_equal(town_why_goal(t, "ada", "Weld"),
                        "the game says that POWERED does not hold");
    town_close(t);
}

static void a_payload_arrives_byte_for_byte_or_is_refused(void **state)
{
    (void)state;
    uint8_t every_byte[256];
    char command[600];
    thorp_error error;
    for (int i = 0; i < 256; i++) {
        every_byte[i] = (uint8_t)i;
    }
    town *t = welding_open();
    size_t length = thorp_command_write("refuel", every_byte, 256, command, sizeof command);
    assert_int_equal(length, strlen(command));
    must_succeed(thorp_world_command_as(t->world, 3, 1, command, NULL, &error), &error);
    assert_int_equal(tally_of_game(t->world, "fuel"), 255 * 128);
    thorp_event event;
    assert_true(thorp_world_early_event(t->world, 0, &event, sizeof event));
    assert_string_equal(event.type, "host_command");
    assert_string_equal(event.detail, command);
    assert_int_equal(event.player, 3);

    assert_int_equal(thorp_world_command_as(t->world, 9, 1, command, NULL, &error),
                     THORP_ERROR_REFUSED);
    assert_string_equal(error.message, "Cannot refuel: player 9 has no key.");
    must_mention(town_refusal(t, "{'do': 'refuel', 'payload': 'abc'}"), "two hexadecimal digits");
    must_mention(town_refusal(t, "{'do': 'refuel', 'payload': 'zz'}"), "two hexadecimal digits");
    must_mention(town_refusal(t, "{'do': 'refuel', 'payload': 12}"), "two hexadecimal digits");
    must_mention(town_refusal(t, "{'do': 'refule'}"), "did you mean \"refuel\"");
    assert_int_equal(tally_of_game(t->world, "fuel"), 255 * 128);
    town_close(t);
}

static void pass_on(thorp_world *world, const thorp_command_call *call)
{
    char *command = town_json("{'do': 'move', 'target': 'ada', 'to': [%d, 0]}", call->payload[0]);
    assert_int_equal(thorp_world_command(world, command, NULL, NULL), THORP_OK);
    free(command);
}

// Each scripted command frees a lower slot than the one that its callback's command took.
static void commands_from_callbacks_run_in_the_order_given(void **state)
{
    (void)state;
    thorp_rules *rules = game_rules(NULL);
    thorp_command_def def = {sizeof def, "relay", .run = pass_on};
    assert_int_equal(thorp_rules_add_command(rules, &def, NULL), THORP_OK);
    town *t = town_open_with(rules, 1,
                             "{'creatures': [{'id': 'ada', 'at': [0, 0]}],"
                             " 'commands': [{'tick': 2, 'do': 'relay', 'payload': '01'},"
                             " {'tick': 2, 'do': 'relay', 'payload': '02'},"
                             " {'tick': 2, 'do': 'relay', 'payload': '03'}]}");
    town_step(t, 2);
    town_reload(t);
    assert_int_equal(town_entity(t, "ada").area.x, 0);
    town_step(t, 1);
    assert_int_equal(town_entity(t, "ada").area.x, 3);
    assert_int_equal(town_log_count(t, "command move"), 3);
    town_close(t);
}

static void a_command_is_written_like_snprintf(void **state)
{
    (void)state;
    static const char whole[] = "{\"do\":\"a\\\"b\",\"payload\":\"00ff\"}";
    for (size_t capacity = 0; capacity <= sizeof whole; capacity++) {
        char buffer[sizeof whole + 1];
        memset(buffer, '#', sizeof buffer);
        assert_int_equal(thorp_command_write("a\"b", "\0\xff", 2, buffer, capacity), strlen(whole));
        assert_int_equal(buffer[capacity], '#');
        assert_true(capacity == 0 || strncmp(buffer, whole, strlen(buffer)) == 0);
        assert_true(capacity < sizeof whole || strcmp(buffer, whole) == 0);
    }
}

static void bad_defs_are_refused(void **state)
{
    (void)state;
    thorp_error error;
    thorp_rules *rules = welding_rules(1);
    thorp_command_def command = {.size = sizeof command, .name = "REFUEL"};
    assert_int_equal(thorp_rules_add_command(rules, &command, &error), THORP_ERROR_ARGUMENT);
    must_mention(error.message, "already registered");
    command = (thorp_command_def){.name = "no size"};
    assert_int_equal(thorp_rules_add_command(rules, &command, &error), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_rules_add_action(rules, NULL, &error), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_rules_add_score(rules, NULL, &error), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_rules_add_condition(rules, NULL, &error), THORP_ERROR_ARGUMENT);
    thorp_rules_destroy(rules);
}

static const char asking[] =
    "{'name': 'Ask', 'selectors': {'priority': 'WANT_NORMAL'}, 'steps': [{'name': 'Scan',"
    " 'do': 'request', 'timeout_ticks': 50, 'parameters': {'band': 3}}]}";
static const char one_asker[] = "{'creatures': {'id': 'ada', 'at': [2, 2]}}";

static void a_request_is_answered_once_even_across_a_save(void **state)
{
    (void)state;
    town *t = game_open(asking, one_asker);
    town_await(t, "ada request Ask Scan {\"band\":3} 2,2", 5);
    town_reload(t);
    assert_int_equal(town_number(t, "requests.0.request"), 1);
    must_mention(town_refusal(t, "{'do': 'answer', 'request': 2}"), "has not been made");
    town_do(t, "{'do': 'answer', 'request': 1}");
    must_mention(town_refusal(t, "{'do': 'answer', 'request': 1, 'result': 'fail'}"), "answered");
    town_reload(t);
    town_await(t, "ada action_end Ask Scan pass", 1);
    town_do(t, "{'do': 'answer', 'request': 2, 'result': 'fail'}");
    town_await(t, "ada action_end Ask Scan fail", 1);
    town_close(t);
}

static void a_request_ends_on_time_or_with_its_creature(void **state)
{
    (void)state;
    town *t = game_open(asking, one_asker);
    int64_t asked = town_await(t, "ada request Ask", 5);
    assert_int_equal(town_await(t, "ada request_closed Ask Scan timeout", 60), asked + 50);
    assert_int_equal(town_log_count(t, "ada action_end Ask Scan fail"), 1);
    town_await(t, "ada request Ask", HOUR);
    town_do(t, "{'do': 'remove', 'target': 'ada'}");
    town_await(t, "ada request_closed Ask Scan cancelled", 1);
    town_refusal(t, "{'do': 'answer', 'request': 2}");
    town_close(t);
}

static void reloaded_content_takes_over_a_running_world(void **state)
{
    (void)state;
    thorp_error error;
    thorp_world *reloaded = NULL;
    town *t = game_open(asking, one_asker);
    town_step(t, 5);
    assert_int_equal(load_under(game_rules(NULL), t, &error), THORP_ERROR_CONTENT);
    must_mention(error.message, "Ask");

    thorp_rules *rules = game_rules("{'name': 'Ask', 'selectors': {'priority': 'WANT_NORMAL'},"
                                    " 'steps': {'name': 'Muse', 'do': 'wait', 'hours': 1}}");
    must_succeed(thorp_rules_finish(rules, &error), &error);
    must_succeed(thorp_world_reload(t->world, rules, &reloaded, &error), &error);
    thorp_world_destroy(t->world);
    thorp_rules_destroy(t->rules);
    t->world = reloaded;
    t->rules = rules;
    town_refusal(t, "{'do': 'answer', 'request': 1}");
    assert_int_equal(town_await(t, "ada action_start Ask Muse", 5), 6);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_at_any_tick_of_a_custom_action_continues_identically),
        cmocka_unit_test(another_state_version_is_refused_only_in_the_middle_of_the_action),
        cmocka_unit_test(a_save_names_all_that_is_not_registered),
        cmocka_unit_test(a_save_with_a_waiting_host_command_needs_that_command),
        cmocka_unit_test(orders_and_removal_cancel_the_action_once_each),
        cmocka_unit_test(a_host_condition_gates_a_goal_and_says_so),
        cmocka_unit_test(a_payload_arrives_byte_for_byte_or_is_refused),
        cmocka_unit_test(commands_from_callbacks_run_in_the_order_given),
        cmocka_unit_test(a_command_is_written_like_snprintf),
        cmocka_unit_test(bad_defs_are_refused),
        cmocka_unit_test(a_request_is_answered_once_even_across_a_save),
        cmocka_unit_test(a_request_ends_on_time_or_with_its_creature),
        cmocka_unit_test(reloaded_content_takes_over_a_running_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
