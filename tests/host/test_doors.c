// Locked doors and movement classes.
#include "host/game.h"

static const char doors[] =
    "{'movement_classes': [{'name': 'officer'}, {'name': 'medic'}],"
    " 'kinds': [{'name': 'doctor', 'movement': 'medic'}],"
    " 'buildings': [{'name': 'hatch', 'walkable': true, 'admits': ['officer']}]}";

// A wall along x = 20 with a hatch at y = 5, and `gap` open rows at its south end.
static town *open_walled(int gap)
{
    char *scenario = town_json(
        "{'map': {'size': [48, 48], 'paint': [{'rect': [20, 0, 1, %d], 'terrain': 'hull'},"
        "   {'rect': [20, 5, 1, 1], 'terrain': 'deck'}]},"
        " 'buildings': [{'id': 'hatch', 'type': 'hatch', 'at': [20, 5]},"
        "   {'id': 'crate', 'type': 'crate', 'at': [30, 4], 'stock': {'ration': 9}}],"
        " 'creatures': [{'id': 'ada', 'at': [2, 5], 'movement': 'officer'},"
        "   {'id': 'bo', 'at': [2, 5]}]}",
        48 - gap);
    town *t = game_open(doors, scenario);
    free(scenario);
    return t;
}

static void send_across(town *t, const char *who)
{
    town_do(t, "{'do': 'order', 'target': '%s', 'goal': 'Go', 'to': [40, 5]}", who);
}

static void only_the_admitted_reach_what_lies_behind_a_door(void **state)
{
    (void)state;
    town *t = open_walled(0);
    town_do(t, "{'do': 'set_need', 'target': 'ada', 'need': 'FOOD', 'value': 10}");
    town_do(t, "{'do': 'set_need', 'target': 'bo', 'need': 'FOOD', 'value': 10}");
    town_step_audited(t, 2 * HOUR, 300);
    assert_int_equal(town_number(t, "creatures.ada.needs.FOOD"), 60);
    assert_int_equal(town_number(t, "creatures.bo.needs.FOOD"), 10);
    must_mention(town_why_goal(t, "bo", "Eat"), "no path leads there");
    assert_false(thorp_world_connected(t->world, (thorp_cell){2, 5}, (thorp_cell){40, 5}));

    town_reload(t);
    town_do(t, "{'do': 'unlock', 'target': 'hatch'}");
    assert_true(thorp_world_connected(t->world, (thorp_cell){2, 5}, (thorp_cell){40, 5}));
    town_await(t, "bo goal_end Eat done", 3 * HOUR);
    town_close(t);
}

static void the_others_go_round(void **state)
{
    (void)state;
    town *t = open_walled(2);
    send_across(t, "ada");
    send_across(t, "bo");
    town_await(t, "bo goal_end Go done 40,5", 6 * HOUR);
    assert_int_equal(town_log_count(t, "ada step 20,5\n"), 1);
    assert_int_equal(town_log_count(t, "bo step 20,5\n"), 0);
    town_close(t);
}

static void nobody_passes_or_stays_in_a_door_locked_at_any_moment(void **state)
{
    (void)state;
    static const char *const ways[] = {"{'do': 'lock', 'target': 'hatch', 'admits': 'medic'}",
                                       "{'do': 'set_movement', 'target': 'ada'}"};
    int stopped = 0;
    int through = 0;
    for (int moment = 0; moment < 120; moment++) {
        town *t = open_walled(0);
        send_across(t, "ada");
        town_step(t, (int64_t)moment * 4 + moment % 3);
        bool past = town_entity(t, "ada").area.x > 20;
        town_do(t, "%s", ways[moment % 2]);
        assert_int_not_equal(town_entity(t, "ada").area.x, 20);
        town_reload(t);
        town_step(t, 2 * HOUR);
        assert_true(past ? town_entity(t, "ada").area.x == 40 : town_entity(t, "ada").area.x < 20);
        through += past;
        stopped += !past;
        town_close(t);
    }
    assert_true(stopped > 0 && through > 0);
}

static void a_kind_gives_its_class_and_nobody_is_put_into_a_door(void **state)
{
    (void)state;
    town *t = open_walled(0);
    town_do(t, "{'do': 'spawn', 'id': 'doc', 'kind': 'doctor', 'at': [20, 5]}");
    assert_string_equal(town_text(t, "creatures.doc.movement"), "medic");
    assert_int_not_equal(town_entity(t, "doc").area.x, 20);
    town_do(t, "{'do': 'move', 'target': 'bo', 'to': [20, 5]}");
    assert_int_not_equal(town_entity(t, "bo").area.x, 20);
    town_do(t, "{'do': 'spawn', 'id': 'cy', 'movement': 'officer', 'at': [20, 5]}");
    assert_int_equal(town_entity(t, "cy").area.x, 20);
    must_mention(town_refusal(t, "{'do': 'lock', 'target': 'crate'}"), "no door");
    town_do(t, "{'do': 'remove', 'target': 'hatch'}");
    send_across(t, "bo");
    town_await(t, "bo goal_end Go done 40,5", 2 * HOUR);
    town_close(t);
}

static void run_backwards(void *context, thorp_task task, void *work, int32_t count)
{
    (void)context;
    for (int32_t i = count - 1; i >= 0; i--) {
        task(work, i, i % 3);
    }
}

// A worker's one search serves every class, so what it served last must not matter.
static void workers_change_no_way_of_any_class(void **state)
{
    (void)state;
    thorp_error error;
    thorp_bytes save;
    thorp_world *parallel = NULL;
    town *t = open_walled(2);
    for (int i = 0; i < 40; i++) {
        thorp_id id = town_do(t, "{'do': 'spawn', 'at': [%d, %d], 'movement': %s}", i % 17, i,
                              (const char *[]){"'officer'", "null", "'medic'", "'officer'"}[i % 4]);
        town_do(t, "{'do': 'order', 'target': %lld, 'goal': 'Go', 'to': [%d, %d]}", (long long)id,
                22 + i % 20, i / 2);
    }
    thorp_world_def def = game_def(t->rules);
    def.tasks = (thorp_tasks){run_backwards, NULL, 3};
    must_succeed(thorp_world_save(t->world, &save, &error), &error);
    must_succeed(thorp_world_load(&def, save.data, save.size, &parallel, &error), &error);
    town_step(t, 2 * HOUR);
    must_succeed(thorp_world_step(parallel, 2 * HOUR, &error), &error);
    must_succeed(thorp_world_compare(t->world, parallel, &error), &error);
    thorp_world_destroy(parallel);
    thorp_bytes_free(&save);
    town_close(t);
}

static void a_frightened_creature_runs_along_a_door_as_along_a_wall(void **state)
{
    (void)state;
    uint64_t ends[2];
    for (int door = 0; door < 2; door++) {
        town *t =
            town_open("{'movement_classes': {'name': 'key'}, 'buildings': {'name': 'gate',"
                      " 'size': [1, 32], 'walkable': true, 'admits': 'key'}}",
                      "{'map': {'size': [32, 32], 'paint': {'rect': [20, 0, 1, 32],"
                      "   'terrain': '%s'}}, 'buildings': [%s], 'creatures': ["
                      "   {'id': 'ada', 'kind': 'bystander', 'at': [18, 16]},"
                      "   {'id': 'player', 'kind': 'scarecrow', 'at': [1, 1]}]}",
                      door ? "ground" : "rock", door ? "{'type': 'gate', 'at': [20, 0]}" : "");
        town_do(t, "{'do': 'move', 'target': 'player', 'to': [15, 16]}");
        town_await(t, "ada goal_start Panic", 60);
        town_step(t, 150);
        thorp_rect at = town_entity(t, "ada").area;
        assert_true(at.x < 20 && abs(at.y - 16) > 2);
        ends[door] = (uint64_t)at.y << 16 | (uint64_t)at.x;
        town_close(t);
    }
    assert_int_equal(ends[0], ends[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_admitted_reach_what_lies_behind_a_door),
        cmocka_unit_test(the_others_go_round),
        cmocka_unit_test(nobody_passes_or_stays_in_a_door_locked_at_any_moment),
        cmocka_unit_test(a_kind_gives_its_class_and_nobody_is_put_into_a_door),
        cmocka_unit_test(workers_change_no_way_of_any_class),
        cmocka_unit_test(a_frightened_creature_runs_along_a_door_as_along_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
