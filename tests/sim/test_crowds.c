// A crowd that acts all at once takes solos and several sittings, which a village never does.
#include "kernel/world.h"
#include "support/town.h"
#include "thorp/threads.h"
#include "world/needs.h"
#include "world/walk.h"

enum {
    CROWD = 1200,
    FEW = 12,
    TICKS = 4 * HOUR,
};

// They are ordered far away on one tick, and grow hungry together on the way.
static town *march_under(thorp_rules *content, int count)
{
    town *t = town_open_with(content, 1, "{'map': {'size': [256, 64]}}");
    town_step(t, 1);
    for (int i = 0; i < count; i++) {
        town_do(t, "{'do': 'spawn', 'id': 'c%d', 'at': [%d, %d], 'needs': {'FOOD': %d}}", i,
                2 + i % 4, 2 + i % 60, 52 - i % 2 * 25);
    }
    for (int i = 0; i < count; i++) {
        town_do(t,
                "{'do': 'order', 'target': 'c%d', 'goal': 'Go to', 'priority': 'NEED_NORMAL', "
                "'to': [%d, %d]}",
                i, 150 + i % 3 * 50, 2 + i % 60);
    }
    return t;
}

static town *march(int count)
{
    return march_under(town_rules(NULL), count);
}

static void reload_with(town *t, thorp_tasks tasks)
{
    thorp_bytes save;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = t->rules;
    def.tasks = tasks;
    assert_int_equal(thorp_world_save(t->world, &save, NULL), THORP_OK);
    thorp_world_destroy(t->world);
    assert_int_equal(thorp_world_load(&def, save.data, save.size, &t->world, NULL), THORP_OK);
    thorp_bytes_free(&save);
}

TEST(one_of_a_crowd_fares_as_one_of_a_few)
{
    town *crowd = march(CROWD);
    town *few = march(FEW);
    for (int tick = 0; tick < TICKS; tick++) {
        town_step(crowd, 1);
        town_step(few, 1);
        for (entity_id id = entity_next(few->world, ENTITY_CREATURE, 0); id;
             id = entity_next(few->world, ENTITY_CREATURE, id)) {
            int32_t needs[2][NEED_MOST + 1] = {0};
            need_values(crowd->world, creature_get(crowd->world, id), needs[0]);
            need_values(few->world, creature_get(few->world, id), needs[1]);
            assert_memory_equal(needs[0], needs[1], sizeof needs[0]);
            assert_true(
                cell_equal(entity_position(crowd->world, id), entity_position(few->world, id)));
        }
    }
    assert_true(entity_position(crowd->world, town_id(crowd, "c0")).x > 100);
    assert_int_equal(few->world->counts.solos, 0);
    assert_true(crowd->world->counts.solos > 5 * CROWD);
    town_close(crowd);
    town_close(few);
}

// Backwards and on changing workers: the order that real threads are least likely to keep.
static void run_backwards(void *context, thorp_task task, void *work, int32_t count)
{
    (void)context;
    for (int32_t i = count - 1; i >= 0; i--) {
        task(work, i, i % 3);
    }
}

static void assert_same_as_on_one_thread(thorp_tasks tasks)
{
    town *alone = march(CROWD);
    town *shared = march(CROWD);
    for (int part = 0; part < 4; part++) {
        reload_with(shared, tasks);
        thorp_world_trace(shared->world, part == 3);
        for (int i = 0; i < 2; i++) {
            town_do(i ? alone : shared,
                    "{'do': 'paint', 'terrain': 'water', 'rect': [%d, 9, 2, 40]}", 8 + part * 30);
        }
        town_step(alone, TICKS / 4);
        town_step(shared, TICKS / 4);
        assert_int_equal(thorp_world_digest(shared->world), thorp_world_digest(alone->world));
    }
    town_close(alone);
    town_close(shared);
}

TEST(the_order_of_shares_changes_nothing)
{
    assert_same_as_on_one_thread((thorp_tasks){.run = run_backwards, .workers = 3});
}

TEST(real_threads_change_nothing)
{
    thorp_tasks tasks;
    assert_int_equal(thorp_threads_start(3, &tasks, NULL), THORP_OK);
    assert_same_as_on_one_thread(tasks);
    thorp_threads_stop(&tasks);
}

static bool never(void *context, const thorp_world *w, thorp_id subject,
                  const thorp_json *parameters)
{
    (void)context;
    (void)w;
    (void)subject;
    (void)parameters;
    return false;
}

static int64_t solos_under(const char *mod, bool registers)
{
    thorp_rules *content = town_rules(mod);
    thorp_condition_def def = {.size = sizeof def, .name = "NEVER", .holds = never};
    assert_true(!registers || thorp_rules_add_condition(content, &def, NULL) == THORP_OK);
    town *t = march_under(content, CROWD);
    town_step(t, TICKS);
    int64_t solos = t->world->counts.solos;
    town_close(t);
    return solos;
}

// Solos change the order of a tick, so peers with the same content must agree on them.
TEST(a_hosts_condition_rules_out_solos_only_if_the_content_names_it)
{
    int64_t usual = solos_under(NULL, false);
    assert_int_equal(solos_under(NULL, true), usual);
    // More go than the walks that start, so reviews of needs were among them.
    assert_true(
        solos_under(
            "{'needs': [{'name': 'ODD', 'rates': [{'when': {'type': 'NEVER'}, 'per_hour': 1}]}]}",
            true) < usual - CROWD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_of_a_crowd_fares_as_one_of_a_few),
        cmocka_unit_test(the_order_of_shares_changes_nothing),
        cmocka_unit_test(real_threads_change_nothing),
        cmocka_unit_test(a_hosts_condition_rules_out_solos_only_if_the_content_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
