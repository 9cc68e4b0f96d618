// Events, orders and changes that come together all count.
#include "host/game.h"

#define ADA "{'map': {'size': [16, 16]}, 'creatures': [{'id': 'ada', 'at': [2, 2]}]}"
#define HIT "{'name': 'Hit', 'steps': [{'do': 'affect', 'attributes': {'skill': -10}}]}"

TEST(a_command_leaves_the_events_that_are_being_read)
{
    town *t = game_open(
        NULL, "{'commands': [{'do': 'spawn', 'at': [1, 1]}, {'do': 'spawn', 'at': [2, 1]},"
              "{'do': 'remove', 'target': 999}]}");
    assert_int_equal(thorp_world_step(t->world, 1, NULL), THORP_OK);
    thorp_event e;
    int32_t seen = 0;
    for (; thorp_world_event(t->world, seen, &e, sizeof e); seen++) {
        town_do(t, "{'do': 'post_job', 'type': 'sweep', 'at': [60, 60]}");
        assert_string_equal(e.name, seen < 2 ? "spawn" : "remove");
        must_mention(seen < 2 ? "is gone" : e.detail, "is gone");
    }
    assert_int_equal(seen, 3);
    assert_true(thorp_world_early_event(t->world, 2, &e, sizeof e));
    town_step(t, 1);
    assert_int_equal(town_log_count(t, "command post_job"), 3);
    assert_int_equal(town_log_count(t, "command spawn"), 0);
    town_close(t);
}

TEST(a_low_order_waits_for_a_high_one)
{
    for (int high_first = 0; high_first < 2; high_first++) {
        town *t = game_open(NULL, ADA);
        for (int i = 0; i < 2; i++) {
            town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Go', %s}",
                    i == high_first ? "'priority': 'LOWEST', 'to': [2, 9]" : "'to': [9, 2]");
        }
        town_reload(t);
        town_step(t, 7 * 24 + 1);
        assert_int_equal(town_entity(t, "ada").area.x, 9);
        town_step(t, HOUR);
        assert_int_equal(town_entity(t, "ada").area.y, 9);
        town_close(t);
    }
}

TEST(the_later_of_two_urgent_walks_is_the_one_that_is_finished)
{
    town *t = game_open(NULL, ADA);
    town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Go', 'to': [14, 2]}");
    town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Go', 'to': [2, 5]}");
    town_step(t, 4 * 24);
    assert_int_equal(town_entity(t, "ada").area.x, 2);
    assert_int_equal(town_entity(t, "ada").area.y, 5);
    town_close(t);
}

TEST(three_ordered_hits_take_thirty)
{
    const char *priorities[] = {"HIGHEST", "LOWEST"};
    for (int i = 0; i < 2; i++) {
        town *t = game_open(HIT, ADA);
        for (int hit = 0; hit < 3; hit++) {
            town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Hit', 'priority': '%s'}",
                    priorities[i]);
        }
        town_step_audited(t, 10, 1);
        assert_int_equal(town_number(t, "creatures.ada.attributes.skill"), -30);
        town_close(t);
    }
}

TEST(a_goal_may_queue_two_others)
{
    town *t = game_open(
        "[" HIT ", {'name': 'Graze', 'steps': [{'do': 'affect', 'attributes': {'skill': -1}}]},"
        "{'name': 'Both', 'steps': [{'name': 'A', 'do': 'queue_goal', 'goal': 'Hit'},"
        "{'name': 'B', 'do': 'queue_goal', 'goal': 'Graze'}]}]",
        ADA);
    town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Both'}");
    town_step(t, 10);
    assert_int_equal(town_number(t, "creatures.ada.attributes.skill"), -11);
    town_close(t);
}

TEST(orders_beyond_the_limit_are_refused_and_all_go_with_their_creature)
{
    town *t = game_open(HIT, ADA);
    for (int i = 0; i < 256; i++) {
        town_do(t, "{'do': 'order', 'target': 'ada', 'goal': 'Hit'}");
    }
    must_mention(town_refusal(t, "{'do': 'order', 'target': 'ada', 'goal': 'Hit'}"),
                 "256 orders wait");
    town_do(t, "{'do': 'remove', 'target': 'ada'}");
    town_close(t);
}

static int32_t punch(const thorp_action_call *call)
{
    int32_t skill = thorp_world_attribute(call->world, call->target, 1);
    int32_t food = thorp_world_need(call->world, call->target, 1) / 1000;
    town t = {.world = call->world};
    town_do(&t, "{'do': 'set_attribute', 'target': 'ada', 'attribute': 'skill', 'value': %d}",
            skill - 10);
    town_do(&t, "{'do': 'set_need', 'target': 'ada', 'need': 'FOOD', 'value': %d}", food - 10);
    return THORP_ACTION_PASS;
}

TEST(three_hits_by_a_hosts_action_in_one_tick_take_thirty)
{
    thorp_rules *rules = game_rules("{'name': 'Fight', 'steps': [{'do': 'Punch'}]}");
    thorp_action_def action = {.size = sizeof action, .name = "Punch", .start = punch};
    assert_int_equal(thorp_rules_add_action(rules, &action, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, ADA);
    for (int i = 0; i < 3; i++) {
        thorp_id attacker = town_do(t, "{'do': 'spawn', 'at': [3, 2]}");
        town_do(t, "{'do': 'order', 'target': %lld, 'goal': 'Fight', 'on': 'ada'}",
                (long long)attacker);
    }
    town_step(t, 3);
    assert_int_equal(town_number(t, "creatures.ada.attributes.skill"), -30);
    assert_int_equal(town_number(t, "creatures.ada.needs.FOOD"), 70);
    town_close(t);
}

static int32_t dig(const thorp_action_call *call)
{
    ++*(int *)call->context;
    town_do(&(town){.world = call->world},
            "{'do': 'paint', 'rect': [4, 2, 1, 1], 'terrain': 'deck'}");
    return THORP_ACTION_PASS;
}

TEST(a_cell_that_an_action_opens_is_dug_once)
{
    int digs = 0;
    thorp_rules *rules = game_rules(
        "{'name': 'Work', 'selectors': {'priority': 'JOB_NORMAL'},"
        " 'steps': ['find_job', 'go', {'do': 'Dig'}, {'do': 'wait', 'hours': 0.1}, 'work']}");
    thorp_action_def action = {
        .size = sizeof action, .name = "Dig", .context = &digs, .start = dig};
    assert_int_equal(thorp_rules_add_action(rules, &action, NULL), THORP_OK);
    town *t = town_open_with(rules, 1, ADA);
    town_do(t, "{'do': 'paint', 'rect': [4, 0, 4, 16], 'terrain': 'hull'}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'at': [4, 2]}");
    town_await(t, "job_done", DAY);
    assert_int_equal(digs, 1);
    town_close(t);
}

static int32_t orders_in(const town *t, thorp_rect area)
{
    return thorp_world_orders(t->world, area, NULL, 0, sizeof(thorp_entity));
}

TEST(a_rectangle_finds_posted_jobs_wherever_they_are)
{
    town *t = game_open("{'kinds': [{'name': 'cat', 'speed': 0}]}", "{}");
    town_do(t, "{'do': 'place', 'id': 'crate', 'type': 'crate', 'at': [5, 5]}");
    town_do(t, "{'do': 'spawn', 'id': 'cat', 'kind': 'cat', 'at': [50, 50]}");
    town_do(t, "{'do': 'post_job', 'id': 'floor', 'type': 'sweep', 'at': [3, 3]}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'target': 'crate'}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'target': 'cat'}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'at': [4, 4], 'faction': 1}");
    town_do(t, "{'do': 'post_job', 'type': 'sweep', 'at': [30, 30]}");
    town_do(t, "{'do': 'move', 'target': 'cat', 'to': [8, 8]}");
    town_reload(t);
    assert_int_equal(orders_in(t, (thorp_rect){0, 0, 10, 10}), 4);
    town_do(t, "{'do': 'prioritise', 'rect': [0, 0, 10, 10]}");
    assert_true(town_entity(t, "floor").prioritised);
    town_do(t, "{'do': 'cancel', 'rect': [0, 0, 10, 10]}");
    assert_int_equal(orders_in(t, (thorp_rect){0, 0, 10, 10}), 1);
    assert_int_equal(orders_in(t, (thorp_rect){0, 0, 64, 64}), 2);
    town_close(t);
}

TEST(the_count_of_items_leaves_out_their_tags)
{
    town *t = game_open("{'items': [{'name': 'pie', 'tags': ['baked', 'round']}]}", "{}");
    assert_int_equal(thorp_rules_count(t->rules, "items"), 2);
    assert_int_equal(thorp_rules_count(t->rules, "goods"), 4);
    assert_string_equal(
        thorp_rules_name(t->rules, "goods", thorp_rules_find(t->rules, "items", "round")), "round");
    town_close(t);
}

TEST(a_need_that_the_kind_lacks_is_refused)
{
    town *t = game_open("{'kinds': [{'name': 'robot'}]}", "{}");
    must_mention(
        town_refusal(t, "{'do': 'spawn', 'kind': 'robot', 'at': [1, 1], 'needs': {'FOOD': 5}}"),
        "a robot has no need FOOD");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_leaves_the_events_that_are_being_read),
        cmocka_unit_test(a_low_order_waits_for_a_high_one),
        cmocka_unit_test(the_later_of_two_urgent_walks_is_the_one_that_is_finished),
        cmocka_unit_test(three_ordered_hits_take_thirty),
        cmocka_unit_test(a_goal_may_queue_two_others),
        cmocka_unit_test(orders_beyond_the_limit_are_refused_and_all_go_with_their_creature),
        cmocka_unit_test(three_hits_by_a_hosts_action_in_one_tick_take_thirty),
        cmocka_unit_test(a_cell_that_an_action_opens_is_dug_once),
        cmocka_unit_test(a_rectangle_finds_posted_jobs_wherever_they_are),
        cmocka_unit_test(the_count_of_items_leaves_out_their_tags),
        cmocka_unit_test(a_need_that_the_kind_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
