// Commands given without JSON, and events read in bulk.
#include "host/game.h"

static const char room[] = "{'map':{'size':[40,20]},'creatures':[{'id':'ada','at':[1,1]}]}";

static thorp_batch *new_batch(void)
{
    thorp_batch *batch = NULL;
    assert_int_equal(thorp_batch_create(NULL, &batch, NULL), THORP_OK);
    return batch;
}

static thorp_batch_entry entry_of(const thorp_batch *batch, int32_t index)
{
    thorp_batch_entry entry;
    assert_true(thorp_batch_describe(batch, index, &entry, sizeof entry));
    return entry;
}

static thorp_result add_spawn(thorp_batch *batch, const char *label, thorp_cell at)
{
    thorp_batch_begin(batch, "spawn");
    thorp_batch_text(batch, "id", label);
    thorp_batch_cell(batch, "at", at);
    return thorp_batch_end(batch, NULL);
}

static void add_paint(thorp_batch *batch, thorp_rect area, const char *terrain)
{
    thorp_batch_begin(batch, "paint");
    thorp_batch_rect(batch, "rect", area);
    thorp_batch_text(batch, "terrain", terrain);
    assert_int_equal(thorp_batch_end(batch, NULL), THORP_OK);
}

TEST(every_type_of_value_is_spelt_and_text_stays_text)
{
    thorp_batch *batch = new_batch();
    thorp_batch_begin(batch, "all");
    thorp_batch_integer(batch, "least", INT64_MIN);
    thorp_batch_decimal(batch, "part", -250000);
    thorp_batch_bool(batch, "off", true);
    thorp_batch_text(batch, "id", "a\",\"do\":\"x\n");
    thorp_batch_bytes(batch, "payload", "\0\xff", 2);
    thorp_batch_open_list(batch, "cells");
    thorp_batch_cell(batch, NULL, (thorp_cell){1, -2});
    thorp_batch_rect(batch, NULL, (thorp_rect){1, 2, 3, 4});
    thorp_batch_close(batch);
    thorp_batch_open_map(batch, "stock");
    thorp_batch_integer(batch, "pie", 3);
    thorp_batch_close(batch);
    assert_int_equal(thorp_batch_end(batch, NULL), THORP_OK);
    assert_string_equal(
        entry_of(batch, 0).json,
        "{\"do\":\"all\",\"least\":-9223372036854775808,\"part\":-0.25,\"off\":true,"
        "\"id\":\"a\\\",\\\"do\\\":\\\"x\\u000a\",\"payload\":\"00ff\","
        "\"cells\":[[1,-2],[1,2,3,4]],\"stock\":{\"pie\":3}}");
    thorp_batch_destroy(batch);
}

static void expect_mistake(thorp_batch *batch, const char *clause)
{
    thorp_error error;
    assert_int_equal(thorp_batch_end(batch, &error), THORP_ERROR_ARGUMENT);
    assert_contains(error.message, clause);
    assert_int_equal(thorp_batch_count(batch), 0);
}

TEST(a_command_that_makes_no_sense_is_named_and_left_out)
{
    thorp_batch *batch = new_batch();
    expect_mistake(NULL, "the batch is NULL");
    expect_mistake(batch, "none was begun");
    thorp_batch_begin(batch, NULL);
    expect_mistake(batch, "has no name");
    thorp_batch_begin(batch, "spawn");
    thorp_batch_integer(batch, NULL, 1);
    expect_mistake(batch, "has no key");
    thorp_batch_begin(batch, "spawn");
    thorp_batch_text(batch, "id", NULL);
    expect_mistake(batch, "a text is NULL");
    thorp_batch_begin(batch, "spawn");
    thorp_batch_open_list(batch, "traits");
    expect_mistake(batch, "still open");
    thorp_batch_begin(batch, "spawn");
    thorp_batch_close(batch);
    expect_mistake(batch, "is not open");
    thorp_batch_begin(batch, "spawn");
    for (int i = 0; i < 100; i++) {
        thorp_batch_open_map(batch, "deeper");
    }
    expect_mistake(batch, "too deeply");
    assert_int_equal(add_spawn(batch, "bo", (thorp_cell){2, 2}), THORP_OK);
    assert_string_equal(entry_of(batch, 0).json, "{\"do\":\"spawn\",\"id\":\"bo\",\"at\":[2,2]}");
    thorp_batch_destroy(batch);
}

TEST(a_refusal_stops_nothing_else_and_each_command_has_its_outcome)
{
    thorp_error error;
    town *t = game_open(NULL, room);
    thorp_batch *batch = new_batch();
    add_spawn(batch, "ada", (thorp_cell){2, 2});
    add_spawn(batch, "bo", (thorp_cell){2, 2});
    add_spawn(batch, "cy", (thorp_cell){99, 2});
    assert_int_equal(thorp_world_run_batch(t->world, batch, &error), THORP_ERROR_REFUSED);
    assert_string_equal(error.message, entry_of(batch, 0).refusal);
    assert_contains(error.message, "\"ada\"");
    assert_null(entry_of(batch, 1).refusal);
    assert_int_equal(entry_of(batch, 1).made, town_id(t, "bo"));
    assert_contains(entry_of(batch, 2).refusal, "off the map");
    assert_int_equal(entry_of(batch, 2).made, 0);
    thorp_batch_clear(batch);
    assert_int_equal(thorp_world_run_batch(t->world, batch, NULL), THORP_OK);
    assert_int_equal(town_number(t, "population"), 2);
    thorp_batch_destroy(batch);
    town_close(t);
}

TEST(a_batch_of_edits_gives_the_world_that_single_commands_give)
{
    town *single = game_open(NULL, room);
    town *batched = game_open(NULL, room);
    thorp_batch *batch = new_batch();
    uint32_t seed = 7;
    for (int round = 0; round < 30; round++) {
        thorp_batch_clear(batch);
        for (int i = 0; i < 12; i++) {
            seed = seed * 1664525 + 1013904223;
            thorp_cell at = {(int32_t)(seed >> 8) % 40, (int32_t)(seed >> 16) % 20};
            if (i % 5 == 4) {
                thorp_batch_begin(batch, "order");
                thorp_batch_text(batch, "target", "ada");
                thorp_batch_text(batch, "goal", "Go");
                thorp_batch_cell(batch, "to", at);
                thorp_batch_end(batch, NULL);
            } else {
                add_paint(batch, (thorp_rect){at.x, at.y, 1, 2}, seed >> 31 ? "hull" : "deck");
            }
            thorp_world_command(single->world, entry_of(batch, i).json, NULL, NULL);
        }
        thorp_world_run_batch(batched->world, batch, NULL);
        town_step(single, 100);
        town_step(batched, 100);
        assert_int_equal(thorp_world_digest(single->world), thorp_world_digest(batched->world));
    }
    thorp_batch_clear(batch);
    add_paint(batch, (thorp_rect){0, 0, 40, 20}, "deck");
    add_paint(batch, (thorp_rect){20, 0, 1, 20}, "hull");
    assert_int_equal(thorp_world_run_batch(batched->world, batch, NULL), THORP_OK);
    assert_true(thorp_world_connected(batched->world, (thorp_cell){0, 0}, (thorp_cell){19, 19}));
    assert_false(thorp_world_connected(batched->world, (thorp_cell){0, 0}, (thorp_cell){21, 0}));
    thorp_batch_destroy(batch);
    town_close(single);
    town_close(batched);
}

static void meddle(thorp_world *world, const thorp_command_call *call)
{
    thorp_batch_clear(call->context);
    assert_int_equal(add_spawn(call->context, "x", (thorp_cell){1, 1}), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_world_run_batch(world, call->context, NULL), THORP_ERROR_ARGUMENT);
}

TEST(a_callback_cannot_change_the_batch_that_is_running)
{
    thorp_batch *batch = new_batch();
    thorp_rules *rules = game_rules(NULL);
    thorp_command_def def = {sizeof def, "meddle", batch, .run = meddle};
    assert_int_equal(thorp_rules_add_command(rules, &def, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, room);
    thorp_batch_begin(batch, "meddle");
    thorp_batch_end(batch, NULL);
    add_spawn(batch, "bo", (thorp_cell){2, 2});
    assert_int_equal(thorp_world_run_batch(t->world, batch, NULL), THORP_OK);
    assert_int_equal(entry_of(batch, 1).made, town_id(t, "bo"));
    thorp_batch_destroy(batch);
    town_close(t);
}

static thorp_result fill_a_batch(const thorp_allocator *allocator, void *context)
{
    (void)context;
    thorp_batch *batch = NULL;
    thorp_result result = thorp_batch_create(allocator, &batch, NULL);
    for (int i = 0; i < 40 && result == THORP_OK; i++) {
        thorp_batch_begin(batch, "meteor");
        thorp_batch_bytes(batch, "payload", game_content, sizeof game_content);
        result = thorp_batch_end(batch, NULL);
    }
    thorp_batch_destroy(batch);
    return result;
}

TEST(a_batch_says_when_memory_runs_out)
{
    assert_true(fail_each_allocation(fill_a_batch, NULL) > 40);
}

TEST(events_in_bulk_have_numbers_and_strings_that_outlive_the_world)
{
    town *t = game_open(NULL, room);
    town_do(t, "{'do':'paint','rect':[5,6,2,3],'terrain':'hull'}");
    for (int i = 0; i < 40; i++) {
        town_refusal(t, "{'do':'remove','target':'nobody%d'}", i);
    }
    assert_int_equal(thorp_world_step(t->world, 1, NULL), THORP_OK);
    thorp_event events[42] = {[41] = {.tick = -1}};
    thorp_bytes texts;
    int32_t count = 0;
    assert_int_equal(thorp_world_events(t->world, events, 41, sizeof *events, &count, &texts, NULL),
                     THORP_OK);
    town_close(t);
    assert_int_equal(count, 42);
    assert_int_equal(events[41].tick, -1);
    assert_int_equal(events[0].code, THORP_EVENT_TERRAIN_CHANGED);
    assert_int_equal(events[0].number, 2);
    assert_string_equal(events[0].name, "hull");
    assert_memory_equal(&events[0].area, &((thorp_rect){5, 6, 2, 3}), sizeof(thorp_rect));
    assert_int_equal(events[1].code, THORP_EVENT_COMMAND);
    assert_null(events[1].detail);
    assert_int_equal(events[40].code, THORP_EVENT_REFUSED);
    assert_contains(events[40].detail, "nobody38");
    thorp_bytes_free(&texts);
}

TEST(codes_name_their_types)
{
    assert_string_equal(thorp_event_type(THORP_EVENT_JOB_DONE), "job_done");
    assert_null(thorp_event_type(THORP_EVENT_OTHER));
    assert_null(thorp_event_type(-1));
    assert_null(thorp_event_type(1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_of_value_is_spelt_and_text_stays_text),
        cmocka_unit_test(a_command_that_makes_no_sense_is_named_and_left_out),
        cmocka_unit_test(a_refusal_stops_nothing_else_and_each_command_has_its_outcome),
        cmocka_unit_test(a_batch_of_edits_gives_the_world_that_single_commands_give),
        cmocka_unit_test(a_callback_cannot_change_the_batch_that_is_running),
        cmocka_unit_test(a_batch_says_when_memory_runs_out),
        cmocka_unit_test(events_in_bulk_have_numbers_and_strings_that_outlive_the_world),
        cmocka_unit_test(codes_name_their_types),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
