// What a host reads of a world without parsing JSON.
#include "host/game.h"

static const char room[] = "{'map':{'size':[40,20]},'creatures':[{'id':'ada','at':[1,1]}],"
                           "'buildings':[{'id':'crate','type':'crate','at':[30,10]}]}";

TEST(poses_agree_with_entities_while_a_town_walks)
{
    town *t = town_open_with(town_rules(NULL), 1, NULL);
    thorp_pose poses[400];
    int walkers = 0;
    for (int round = 0; round < 20; round++) {
        town_step(t, 331);
        int32_t count = thorp_world_poses(t->world, poses, 400, sizeof *poses);
        thorp_id id = 0;
        for (int32_t i = 0; i < count; i++) {
            thorp_entity e;
            id = thorp_world_next(t->world, THORP_CREATURE, id);
            assert_true(thorp_world_entity(t->world, id, &e, sizeof e));
            thorp_pose expected = {id,
                                   {e.area.x, e.area.y},
                                   e.next,
                                   e.stride,
                                   e.facing,
                                   e.type,
                                   thorp_rules_find(t->rules, "animations", e.animation),
                                   e.inside != 0,
                                   e.faction};
            assert_memory_equal(&poses[i], &expected, sizeof expected);
            walkers += e.stride > 0;
        }
        assert_int_equal(thorp_world_next(t->world, THORP_CREATURE, id), 0);
    }
    assert_true(walkers > 20);
    town_close(t);
}

TEST(a_name_is_copied_like_snprintf)
{
    town *t = town_open(
        NULL,
        "{'map':{'size':[16,16]},'creatures':[{'id':'z','at':[1,1],'name':'Zo\xc3\xab Ash'}]}");
    char name[16];
    assert_int_equal(thorp_world_name(t->world, town_id(t, "z"), name, sizeof name), 8);
    assert_string_equal(name, "Zo\xc3\xab Ash");
    assert_int_equal(thorp_world_name(t->world, town_id(t, "z"), name, 4), 8);
    assert_string_equal(name, "Zo");
    assert_int_equal(thorp_world_name(t->world, 12345, name, sizeof name), 0);
    town_close(t);
}

TEST(terrain_comes_in_bulk_and_then_as_changes)
{
    town *t = game_open(NULL, room);
    uint8_t known[20 * 40];
    uint8_t corner[4] = {9, 9, 9, 9};
    assert_int_equal(thorp_world_copy_terrain(t->world, (thorp_rect){39, -1, 2, 2}, corner, 3), 4);
    assert_int_equal(corner[0], 9);
    thorp_world_copy_terrain(t->world, (thorp_rect){39, -1, 2, 2}, corner, 4);
    assert_memory_equal(corner, "\0\0\1\0", 4);

    thorp_world_copy_terrain(t->world, (thorp_rect){0, 0, 40, 20}, known, sizeof known);
    town_do(t, "{'do':'paint','rect':[38,19,2,1],'terrain':'hull'}");
    town_do(t, "{'do':'paint','rect':[3,4,1,1],'terrain':'hull'}");
    town_do(t, "{'do':'paint','rect':[9,9,5,5],'terrain':'deck'}");
    thorp_cell cells[2];
    assert_int_equal(thorp_world_terrain_changes(t->world, known, sizeof known, cells, 2), 3);
    assert_memory_equal(cells, ((thorp_cell[]){{3, 4}, {38, 19}}), sizeof cells);
    assert_int_equal(thorp_world_terrain_changes(t->world, known, sizeof known, cells, 2), 1);
    assert_int_equal(cells[0].x, 39);
    assert_int_equal(known[sizeof known - 1], 2);
    assert_int_equal(thorp_world_terrain_changes(t->world, known, sizeof known, cells, 2), 0);
    assert_int_equal(thorp_world_terrain_changes(t->world, known, 799, cells, 2), -1);
    town_close(t);
}

static thorp_holding only_holding(const town *t, thorp_id holder)
{
    thorp_holding held;
    assert_int_equal(thorp_world_inventory(t->world, holder, &held, 1, sizeof held), 1);
    return held;
}

TEST(a_haul_shows_its_goods_its_worker_and_what_is_promised)
{
    town *t = game_open(NULL, room);
    thorp_id ada = town_id(t, "ada");
    town_do(t, "{'do':'add_stock','at':[20,5],'stock':{'ration':3}}");
    while (!thorp_world_job_of(t->world, ada) && thorp_world_tick(t->world) < DAY) {
        town_step(t, 1);
    }
    thorp_job job;
    thorp_claim source;
    assert_true(thorp_world_job(t->world, thorp_world_job_of(t->world, ada), &job, sizeof job));
    assert_int_equal(job.worker, ada);
    assert_int_equal(job.workers, 1);
    assert_int_equal(job.goods, thorp_rules_find(t->rules, "items", "ration"));
    assert_true(thorp_world_slot(t->world, ada, "source", &source, sizeof source));
    assert_int_equal(source.type, THORP_CLAIM_GOODS);
    assert_int_equal(source.target, job.target);
    assert_int_equal(only_holding(t, job.target).claimed, 3);
    assert_int_equal(only_holding(t, town_id(t, "crate")).incoming, 3);
    assert_int_equal(only_holding(t, 0).count, 3);
    town_step(t, 4 * HOUR);
    assert_int_equal(only_holding(t, town_id(t, "crate")).count, 3);
    assert_int_equal(thorp_world_inventory(t->world, job.target, NULL, 0, 0), 0);
    assert_false(thorp_world_job(t->world, job.id, &job, sizeof job));
    town_close(t);
}

TEST(a_posted_job_has_a_worker_only_once_it_is_taken)
{
    town *t = game_open(NULL, room);
    thorp_id sweep = town_do(t, "{'do':'post_job','type':'sweep','at':[35,2]}");
    thorp_id worker = 0;
    assert_int_equal(thorp_world_workers(t->world, sweep, &worker, 1), 0);
    town_step(t, 20);
    assert_int_equal(thorp_world_workers(t->world, sweep, &worker, 1), 1);
    assert_int_equal(worker, town_id(t, "ada"));
    town_close(t);
}

TEST(a_status_counts_down_and_an_attribute_adds_up)
{
    town *t = game_open("{'statuses':[{'name':'wet'}]}", room);
    thorp_id ada = town_id(t, "ada");
    town_do(t, "{'do':'set_status','target':'ada','status':'wet','hours':2}");
    town_do(t, "{'do':'set_status','status':'wet'}");
    town_do(t, "{'do':'add_attribute','target':'ada','attribute':'skill','value':7}");
    town_do(t, "{'do':'add_attribute','target':'ada','attribute':'skill','value':-2}");
    town_step(t, 100);
    assert_int_equal(thorp_world_attribute(t->world, ada, 1), 5);
    assert_int_equal(thorp_world_status_left(t->world, ada, 1), 2 * HOUR - 100);
    assert_int_equal(thorp_world_status_left(t->world, 0, 1), THORP_FOREVER);
    town_step(t, 3 * HOUR);
    assert_int_equal(thorp_world_status_left(t->world, ada, 1), 0);
    town_close(t);
}

TEST(a_wall_cuts_the_line_of_sight)
{
    town *t = game_open(NULL, room);
    town_do(t, "{'do':'paint','rect':[10,0,1,8],'terrain':'hull'}");
    assert_false(thorp_world_line_is_open(t->world, (thorp_cell){5, 3}, (thorp_cell){15, 3}));
    assert_true(thorp_world_line_is_open(t->world, (thorp_cell){5, 12}, (thorp_cell){15, 13}));
    assert_false(
        thorp_world_line_is_open(t->world, (thorp_cell){5, 3}, (thorp_cell){INT32_MIN, 3}));
    town_close(t);
}

TEST(random_numbers_repeat_and_are_even_and_follow_each_argument)
{
    town *t = game_open(NULL, room);
    town *other_seed = town_open_with(game_rules(NULL), 2, room);
    int32_t counts[4] = {0};
    for (int32_t draw = 0; draw < 4000; draw++) {
        counts[thorp_world_random(t->world, 0, "loot", draw, 4)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(counts[i], 900, 1100);
    }
    int32_t drawn = thorp_world_random(t->world, 3, "loot", 0, INT32_MAX);
    town_reload(t);
    assert_int_equal(drawn, thorp_world_random(t->world, 3, "loot", 0, INT32_MAX));
    assert_int_not_equal(drawn, thorp_world_random(t->world, 19, "loot", 0, INT32_MAX));
    assert_int_not_equal(drawn, thorp_world_random(t->world, 3, "aim", 0, INT32_MAX));
    assert_int_not_equal(drawn, thorp_world_random(other_seed->world, 3, "loot", 0, INT32_MAX));
    town_step(t, 1);
    assert_int_not_equal(drawn, thorp_world_random(t->world, 3, "loot", 0, INT32_MAX));
    assert_int_equal(thorp_world_random(t->world, 3, NULL, 0, 0), 0);
    town_close(t);
    town_close(other_seed);
}

TEST(crafting_and_paving_are_heard_in_full)
{
    town *t = town_open(
        NULL, "{'map':{'size':[48,48]},'buildings':[{'id':'shop','type':'woodcutter','at':[10,10]},"
              "{'type':'stockpile','at':[20,4],'stock':{'log':40}}],"
              "'creatures':[{'at':[2,2]},{'id':'wu','at':[3,2],'profession':'woodcutter','"
              "workplace':'shop'}]}");
    town_do(t, "{'do':'build_road','rect':[4,20,3,1]}");
    assert_int_equal(thorp_world_step(t->world, DAY, NULL), THORP_OK);
    int32_t firewood = 0;
    int32_t paved = 0;
    int32_t changed = 0;
    thorp_event event;
    for (int32_t i = 0; thorp_world_event(t->world, i, &event, sizeof event); i++) {
        if (event.code == THORP_EVENT_CRAFTED) {
            assert_int_equal(event.number, thorp_rules_find(t->rules, "items", "firewood"));
            assert_int_equal(event.subject, town_id(t, "shop"));
            assert_int_equal(event.other, town_id(t, "wu"));
            firewood += event.amount;
        }
        paved += event.code == THORP_EVENT_PAVED && event.at.y == 20;
        changed += event.code == THORP_EVENT_TERRAIN_CHANGED &&
                   event.number == thorp_world_terrain(t->world, event.at);
    }
    assert_true(firewood > 0);
    assert_int_equal(firewood, town_number(t, "made.firewood"));
    assert_int_equal(paved, 3);
    assert_int_equal(changed, 3);
    town_close(t);
}

TEST(without_a_world_each_gives_its_answer_for_none)
{
    thorp_job job;
    thorp_claim claim;
    uint8_t cell = 9;
    int32_t count = 0;
    assert_int_equal(thorp_world_poses(NULL, NULL, 5, 0), 0);
    assert_int_equal(thorp_world_name(NULL, 3, NULL, 5), 0);
    assert_int_equal(thorp_world_copy_terrain(NULL, (thorp_rect){0, 0, 1, 1}, &cell, 1), 1);
    assert_int_equal(cell, 0);
    assert_int_equal(thorp_world_terrain_changes(NULL, &cell, 1, NULL, 0), -1);
    assert_false(thorp_world_line_is_open(NULL, (thorp_cell){0, 0}, (thorp_cell){0, 0}));
    assert_int_equal(thorp_world_random(NULL, 0, NULL, 0, 9), 0);
    assert_int_equal(thorp_world_status_left(NULL, 0, 1), 0);
    assert_int_equal(thorp_world_inventory(NULL, 0, NULL, 0, 0), 0);
    assert_false(thorp_world_job(NULL, 6, &job, sizeof job));
    assert_int_equal(thorp_world_workers(NULL, 6, NULL, 0), 0);
    assert_int_equal(thorp_world_job_of(NULL, 3), 0);
    assert_false(thorp_world_slot(NULL, 3, NULL, &claim, sizeof claim));
    assert_int_equal(thorp_world_events(NULL, NULL, 0, 0, &count, NULL, NULL),
                     THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_action_claim(NULL, "job", NULL, 0, NULL), THORP_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_agree_with_entities_while_a_town_walks),
        cmocka_unit_test(a_name_is_copied_like_snprintf),
        cmocka_unit_test(terrain_comes_in_bulk_and_then_as_changes),
        cmocka_unit_test(a_haul_shows_its_goods_its_worker_and_what_is_promised),
        cmocka_unit_test(a_posted_job_has_a_worker_only_once_it_is_taken),
        cmocka_unit_test(a_status_counts_down_and_an_attribute_adds_up),
        cmocka_unit_test(a_wall_cuts_the_line_of_sight),
        cmocka_unit_test(random_numbers_repeat_and_are_even_and_follow_each_argument),
        cmocka_unit_test(crafting_and_paving_are_heard_in_full),
        cmocka_unit_test(without_a_world_each_gives_its_answer_for_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
