// Under content that differs only in goals, only those who run an edited goal are interrupted.
#include "save/small_town.h"

static const char *goal_of(const thorp_world *w, thorp_id id)
{
    thorp_entity e;
    assert_true(thorp_world_entity(w, id, &e, sizeof e));
    return e.goal ? thorp_rules_name(thorp_world_rules(w), "goals", e.goal) : "";
}

// Counts those who carry on and those who stop, and plays on.
static void check_edit(const thorp_world *w, const thorp_rules *after, const char *edited,
                       int32_t counts[2])
{
    thorp_world *loaded = NULL;
    thorp_world_def def = town_def(after);
    thorp_bytes save = save_of(w);
    thorp_bytes dropped;
    assert_ok(thorp_world_load_dropping(&def, save.data, save.size, &loaded, &dropped, &failure));
    for (thorp_id id = 0; (id = thorp_world_next(w, THORP_CREATURE, id)) != 0;) {
        bool stops = !edited || strcmp(goal_of(w, id), edited) == 0;
        assert_string_equal(goal_of(loaded, id), stops ? "" : goal_of(w, id));
        counts[stops]++;
    }
    assert_ok(thorp_world_audit(loaded, &failure));
    step(loaded, 800);
    assert_ok(thorp_world_audit(loaded, &failure));
    thorp_world_destroy(loaded);
    thorp_bytes_free(&dropped);
    thorp_bytes_free(&save);
}

#define NAP_MOD(STEPS)                                                                             \
    "{'goals': [{'name': 'Nap', 'steps': [" STEPS "], 'selectors': {'priority': 'HIGHEST',"        \
    " 'conditions': {'need': 'FOOD', 'operator': 'GREATER_THAN', 'value': 61}}}]}"
#define LONG_NAP "{'do': 'find_point', 'radius': 9}, 'GoToLocation', {'do': 'wait', 'hours': 1}"

TEST(a_new_goal_stops_nobody_but_other_changes_stop_all)
{
    thorp_rules *napping = stock_with(NAP_MOD(LONG_NAP));
    thorp_rules *heavy = stock_with(
        "{'patches': [{'section': 'items', 'name': 'log', 'field': 'weight', 'set': 9}]}");
    thorp_world *w = town_at(NULL, 0);
    int32_t counts[2] = {0};
    for (int32_t i = 0; i < 3; i++) {
        step(w, 311);
        check_edit(w, napping, "Nap", counts);
    }
    assert_true(counts[0] > 0 && counts[1] == 0);
    check_edit(w, heavy, NULL, counts);
    thorp_world_destroy(w);
    thorp_rules_destroy(napping);
    thorp_rules_destroy(heavy);
}

TEST(an_edited_or_removed_goal_stops_only_those_who_run_it)
{
    thorp_rules *before = stock_with(NAP_MOD(LONG_NAP));
    thorp_rules *shorter = stock_with(NAP_MOD("{'do': 'wait', 'hours': 0.1}"));
    thorp_world *w = town_at(before, 0);
    give(w, "{'do':'spawn','at':[1,20],'needs':{'FOOD':100}}");
    give(w, "{'do':'spawn','at':[1,21],'needs':{'FOOD':55}}");
    int32_t counts[2] = {0};
    for (int32_t i = 0; i < 2; i++) {
        step(w, 97);
        check_edit(w, shorter, "Nap", counts);
        check_edit(w, NULL, "Nap", counts);
    }
    assert_true(counts[0] > 0 && counts[1] > 0);
    thorp_world_destroy(w);
    thorp_rules_destroy(before);
    thorp_rules_destroy(shorter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_goal_stops_nobody_but_other_changes_stop_all),
        cmocka_unit_test(an_edited_or_removed_goal_stops_only_those_who_run_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
