// A save opens under other mods than it was made with, and nothing is dropped unasked.
#include "save/small_town.h"

// Adds a little of everything; `NAME` is the name of its item.
#define AMBER_MOD(NAME, MORE)                                                                      \
    "{'items': [{'name': '" NAME "', 'tags': ['material']}],"                                      \
    " 'terrain': [{'name': 'mud', 'cost': 9}], 'kinds': [{'name': 'golem'}],"                      \
    " 'buildings': [{'name': 'kiln', 'size': [2, 2], 'storage': {'capacity': 900}}],"              \
    " 'plants': [{'name': 'fern', 'on': ['ground'], 'yields': {'log': 1}}]" MORE "}"

static const char *const amber_commands[] = {
    "{'do':'add_stock','at':[12,8],'stock':{'amber':900}}",
    "{'do':'add_stock','at':[35,9],'stock':{'amber':1}}",
    "{'do':'place','id':'kiln','type':'kiln','at':[9,20],'stock':{'stone':7}}",
    "{'do':'spawn','id':'golem','kind':'golem','at':[1,20],'carrying':{'iron':2}}",
    "{'do':'plant','type':'fern','rect':[20,20,2,1]}",
    "{'do':'paint','rect':[0,31,5,1],'terrain':'mud'}",
};

static thorp_world *amber_town(const thorp_rules *content, int64_t ticks)
{
    thorp_world *w = town_at(content, 100);
    for (size_t i = 0; i < sizeof amber_commands / sizeof *amber_commands; i++) {
        give(w, amber_commands[i]);
    }
    step(w, ticks);
    return w;
}

static int64_t total_of(const thorp_world *w, const char *item)
{
    return thorp_world_stock(w, 0, thorp_rules_find(thorp_world_rules(w), "items", item));
}

static void assert_runs_on(thorp_world *w)
{
    assert_ok(thorp_world_audit(w, &failure));
    step(w, 1500);
    assert_ok(thorp_world_audit(w, &failure));
    thorp_world_destroy(w);
}

static thorp_world *dropping(const thorp_world *w, const thorp_rules *content, thorp_bytes *dropped)
{
    thorp_world *loaded = NULL;
    thorp_world_def def = town_def(content);
    thorp_bytes save = save_of(w);
    assert_ok(thorp_world_load_dropping(&def, save.data, save.size, &loaded, dropped, &failure));
    thorp_bytes_free(&save);
    return loaded;
}

TEST(a_renamed_item_keeps_its_stock)
{
    thorp_rules *before = stock_with(AMBER_MOD("amber", ""));
    thorp_rules *after =
        stock_with(AMBER_MOD("resin", ", 'renames': {'items': {'amber': 'resin'}}"));
    thorp_world *w = amber_town(before, 900);
    thorp_world_def def = town_def(after);
    thorp_world *loaded = reloaded(w, &def);
    assert_int_equal(total_of(loaded, "resin"), 901);
    assert_runs_on(loaded);
    thorp_world_destroy(w);
    thorp_rules_destroy(before);
    thorp_rules_destroy(after);
}

TEST(a_removed_mod_is_refused_with_a_list_and_dropped_only_on_request)
{
    thorp_rules *before = stock_with(AMBER_MOD("amber", ""));
    thorp_world *w = amber_town(before, 0);
    thorp_world_def def = town_def(NULL);
    thorp_world *loaded;
    assert_fails(reload(w, &def, &loaded), THORP_ERROR_CONTENT, "\"mud\" (5 uses)");
    assert_contains(failure.message, "building \"kiln\" (1 use)");
    for (int32_t i = 0; i < 25; i++, step(w, 173)) {
        thorp_bytes dropped;
        loaded = dropping(w, NULL, &dropped);
        assert_contains(dropped.data, "item \"amber\"");
        assert_contains(dropped.data, "kind \"golem\" (1 use)\n");
        assert_contains(dropped.data, "\"fern\" (2 uses)\n");
        thorp_entity gone;
        assert_false(
            thorp_world_entity(loaded, thorp_world_find(loaded, "kiln"), &gone, sizeof gone));
        // What the kiln and the golem held now lies on the ground.
        assert_int_equal(total_of(loaded, "stone"), total_of(w, "stone"));
        assert_int_equal(total_of(loaded, "iron"), total_of(w, "iron"));
        assert_int_equal(thorp_world_terrain(loaded, (thorp_cell){0, 31}), 1);
        assert_runs_on(loaded);
        thorp_bytes_free(&dropped);
    }
    thorp_world_destroy(w);
    thorp_rules_destroy(before);
}

TEST(changed_numbers_and_goals_drop_nothing)
{
    static const char *const mods[] = {
        "{'patches': [{'section': 'items', 'name': 'log', 'field': 'weight', 'set': 900}]}",
        "{'patches': [{'section': 'buildings', 'name': 'barn', 'field': 'size', 'set': [9, 9]}]}",
        "{'patches': [{'section': 'items', 'name': 'stone', 'field': 'tags', 'set': ['fuel']}]}",
        "{'patches': [{'section': 'terrain', 'name': 'ground', 'field': 'cost', 'set': 9}]}",
        "{'goals': [{'name': 'Haul', 'steps': [{'do': 'wait', 'hours': 1}]}]}",
        "{'calendar': {'ticks_per_hour': 100}}",
    };
    thorp_world *w = town_at(NULL, 0);
    for (size_t i = 0; i < sizeof mods / sizeof *mods; i++) {
        thorp_rules *after = stock_with(mods[i]);
        thorp_world_def def = town_def(after);
        for (int32_t again = 0; again < 4; again++) {
            step(w, 311);
            assert_runs_on(reloaded(w, &def));
        }
        thorp_rules_destroy(after);
    }
    thorp_world_destroy(w);
}

TEST(a_town_survives_content_that_has_nothing_of_it)
{
    thorp_rules *bare;
    assert_ok(thorp_rules_create(NULL, &bare, &failure));
    assert_ok(thorp_rules_finish(bare, &failure));
    thorp_world *w = town_at(NULL, 2000);
    thorp_bytes dropped;
    thorp_world *loaded = dropping(w, bare, &dropped);
    assert_contains(dropped.data, "kind \"citizen\"");
    assert_int_equal(thorp_world_next(loaded, THORP_CREATURE, 0), 0);
    step(loaded, 2);
    assert_int_equal(thorp_world_next(loaded, THORP_PILE, 0), 0);
    assert_runs_on(loaded);
    thorp_bytes_free(&dropped);
    thorp_world_destroy(w);
    thorp_rules_destroy(bare);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renamed_item_keeps_its_stock),
        cmocka_unit_test(a_removed_mod_is_refused_with_a_list_and_dropped_only_on_request),
        cmocka_unit_test(changed_numbers_and_goals_drop_nothing),
        cmocka_unit_test(a_town_survives_content_that_has_nothing_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
