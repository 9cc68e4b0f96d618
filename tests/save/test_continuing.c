// A town that is saved, loaded or looked at goes on exactly as one that is left alone.
#include "save/small_town.h"

static thorp_entity entity_named(const thorp_world *w, const char *label)
{
    thorp_entity e = {0};
    assert_true(thorp_world_entity(w, thorp_world_find(w, label), &e, sizeof e));
    return e;
}

static void assert_copy_keeps_up(thorp_world *original, int64_t ticks)
{
    thorp_world *copy = copy_of(original);
    step(original, ticks);
    step(copy, ticks);
    assert_ok(thorp_world_compare(original, copy, &failure));
    thorp_world_destroy(copy);
}

TEST(a_save_at_any_point_of_a_day_continues_bit_for_bit)
{
    thorp_world *w = town_at(NULL, 0);
    while (thorp_world_tick(w) < 20000) {
        assert_copy_keeps_up(w, 1 + thorp_world_tick(w) % 193);
    }
    assert_ok(thorp_world_audit(w, &failure));
    thorp_world_destroy(w);
}

TEST(a_site_keeps_the_materials_that_were_partly_delivered)
{
    thorp_world *w = town_at(NULL, 10);
    thorp_id hut = thorp_world_find(w, "hut");
    int32_t logs = thorp_rules_find(thorp_world_rules(w), "items", "log");
    while (thorp_world_stock(w, hut, logs) == 0) {
        assert_true(thorp_world_tick(w) < 18000);
        step(w, 1);
    }
    assert_int_equal(entity_named(w, "hut").state, THORP_SITE);
    assert_in_range(thorp_world_stock(w, hut, logs), 1, 15);
    assert_copy_keeps_up(w, 30000);
    assert_int_equal(entity_named(w, "hut").state, THORP_BUILT);
    thorp_world_destroy(w);
}

TEST(a_workplace_can_go_at_each_tick_of_its_workers_trip)
{
    thorp_world *w = town_at(NULL, 0);
    int32_t ticks_walking = 0;
    for (int32_t tick = 0; tick < 400; tick++) {
        thorp_world *branch = copy_of(w);
        thorp_entity worker = entity_named(w, "di");
        ticks_walking += worker.next.x != worker.area.x || worker.next.y != worker.area.y;
        give(branch,
             tick % 2 ? "{'do':'remove','target':'lodge'}" : "{'do':'demolish','target':'lodge'}");
        assert_copy_keeps_up(branch, 300);
        thorp_world_destroy(branch);
        step(w, 1);
    }
    assert_true(ticks_walking > 100);
    thorp_world_destroy(w);
}

// A load rebuilds every cache, so the cold town has none that is older than a tick.
TEST(a_town_that_drops_its_caches_each_tick_matches_a_warm_one_while_the_map_changes)
{
    thorp_world *warm = town_at(NULL, 0);
    thorp_world *cold = copy_of(warm);
    for (int32_t tick = 0; tick < 600; tick++) {
        if (tick % 20 == 0) {
            char paint[100];
            snprintf(paint, sizeof paint, "{'do':'paint','rect':[%d,7,1,16],'terrain':'%s'}",
                     7 + tick / 40 * 9 % 24, tick % 40 ? "road" : "water");
            give(warm, paint);
            give(cold, paint);
        }
        step(warm, 1);
        step(cold, 1);
        thorp_world *fresh = copy_of(cold);
        thorp_world_destroy(cold);
        cold = fresh;
        assert_ok(thorp_world_compare(warm, cold, &failure));
    }
    thorp_world_destroy(warm);
    thorp_world_destroy(cold);
}

static void look_at_everything(const thorp_world *w)
{
    thorp_bytes bytes;
    thorp_entity seen[8];
    assert_true(thorp_world_view(w, (thorp_rect){0, 0, 36, 32}, seen, 8, sizeof *seen) > 8);
    assert_false(thorp_world_connected(w, (thorp_cell){8, 9}, (thorp_cell){35, 3}));
    for (int32_t kind = THORP_CREATURE; kind <= THORP_PLANT; kind++) {
        for (thorp_id id = 0; (id = thorp_world_next(w, kind, id)) != 0;) {
            assert_ok(thorp_world_explain(w, id, &bytes, &failure));
            thorp_bytes_free(&bytes);
        }
    }
    assert_ok(thorp_world_summary(w, &bytes, &failure));
    thorp_bytes_free(&bytes);
    assert_ok(thorp_world_report(w, &bytes, &failure));
    thorp_bytes_free(&bytes);
    assert_ok(
        thorp_world_preview(w, "{\"do\":\"build\",\"type\":\"wall\",\"at\":[20,31]}", &failure));
    assert_ok(thorp_world_audit(w, &failure));
}

TEST(looking_and_tracing_change_nothing)
{
    thorp_world *watched = town_at(NULL, 1);
    thorp_world *alone = town_at(NULL, 18001);
    thorp_world_trace(watched, true);
    for (int32_t i = 0; i < 100; i++) {
        look_at_everything(watched);
        step(watched, 180);
    }
    assert_ok(thorp_world_compare(watched, alone, &failure));
    thorp_world_destroy(watched);
    thorp_world_destroy(alone);
}

TEST(a_save_opens_under_its_own_content_and_gives_up_its_chunks_first)
{
    thorp_rules *modded = stock_with("{'items': [{'name': 'amber'}]}");
    thorp_world *w = town_at(modded, 100);
    assert_ok(thorp_world_set_chunk(w, "camera", "\0\1\2", 3, &failure));
    thorp_bytes save = save_of(w);
    thorp_bytes chunk;
    assert_fails(thorp_save_chunk(NULL, save.data, save.size, "came", &chunk, &failure),
                 THORP_ERROR_NOT_FOUND, "no chunk \"came\"");
    assert_ok(thorp_save_chunk(NULL, save.data, save.size, "camera", &chunk, &failure));
    assert_int_equal(chunk.size, 3);
    assert_memory_equal(chunk.data, "\0\1\2", 3);

    thorp_rules *carried;
    assert_ok(thorp_rules_create(NULL, &carried, &failure));
    assert_ok(thorp_rules_add_save(carried, save.data, save.size, &failure));
    assert_ok(thorp_rules_finish(carried, &failure));
    thorp_world_def def = town_def(carried);
    thorp_world *loaded = reloaded(w, &def);
    assert_int_equal(thorp_world_digest(loaded), thorp_world_digest(w));
    thorp_world_destroy(loaded);
    thorp_world_destroy(w);
    thorp_rules_destroy(carried);
    thorp_rules_destroy(modded);
    thorp_bytes_free(&chunk);
    thorp_bytes_free(&save);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_at_any_point_of_a_day_continues_bit_for_bit),
        cmocka_unit_test(a_site_keeps_the_materials_that_were_partly_delivered),
        cmocka_unit_test(a_workplace_can_go_at_each_tick_of_its_workers_trip),
        cmocka_unit_test(
            a_town_that_drops_its_caches_each_tick_matches_a_warm_one_while_the_map_changes),
        cmocka_unit_test(looking_and_tracing_change_nothing),
        cmocka_unit_test(a_save_opens_under_its_own_content_and_gives_up_its_chunks_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
