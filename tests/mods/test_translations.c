// Display text, and that it is no part of the simulation.
#include "host/game.h"

static const char texts[] =
    "{'goals': {'name': 'Sing', 'steps': 'go', 'i18nDescription': 'GOAL.SING'},"
    " 'translations': {"
    "   'en': {'items': {'ration': 'Ration'}, 'kinds': {'crew': 'Crew'}, 'QUIT': 'Quit'},"
    "   'pt': {'items': {'ration': 'Ração'}, 'kinds': {'crew': ''}, 'GOAL.SING': 'Cantar'},"
    "   'pt-BR': {'QUIT': 'Sair'}}}";

static void a_text_falls_back_by_language_and_then_to_the_name(void **state)
{
    (void)state;
    thorp_rules *rules = game_rules(texts);
    game_add(rules, "later", "{'translations': {'EN': {'items': {'ration': 'Meal'}}}}");
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_string_equal(thorp_rules_text(rules, "pt_BR.UTF-8", NULL, "QUIT"), "Sair");
    assert_string_equal(thorp_rules_text(rules, "pt-BR", "items", "ration"), "Ração");
    assert_string_equal(thorp_rules_text(rules, "pt", "goals", "Sing"), "Cantar");
    assert_string_equal(thorp_rules_text(rules, "pt", NULL, "QUIT"), "Quit");
    assert_string_equal(thorp_rules_text(rules, "pt", "kinds", "crew"), "Crew");
    assert_string_equal(thorp_rules_text(rules, "ptx", "items", "ration"), "Meal");
    assert_string_equal(thorp_rules_text(rules, NULL, "buildings", "crate"), "crate");
    assert_null(thorp_rules_text(rules, "en", "items", "crate"));
    assert_null(thorp_rules_text(rules, "en", "itemz", "QUIT"));
    assert_null(thorp_rules_text(rules, "en", NULL, "absent"));
    thorp_rules_destroy(rules);
}

static uint64_t digest_with(const char *manifest)
{
    thorp_rules *rules = game_rules(NULL);
    if (manifest) {
        game_add(rules, "mod.json", manifest);
    }
    town *t = town_open_with(rules, 1, "{}");
    uint64_t digest = thorp_world_digest(t->world);
    town_close(t);
    return digest;
}

static void a_language_pack_changes_no_digest(void **state)
{
    (void)state;
    uint64_t plain = digest_with(NULL);
    assert_int_equal(
        digest_with("{'name': 'de', 'version': '2', 'translations': {'de': {'A': 'B'}}}"), plain);
    uint64_t modded = digest_with("{'name': 'm', 'items': {'name': 'x'}}");
    assert_int_not_equal(modded, plain);
    assert_int_equal(
        digest_with("{'name': 'm', 'items': {'name': 'x'}, 'translations': {'de': {'A': 'B'}}}"),
        modded);
}

static void mistakes_in_a_table_are_reported(void **state)
{
    (void)state;
    thorp_diagnostic d;
    thorp_rules *rules =
        game_rules("{'translations': {'de': {'items': {'rasion': 'R'}, 'itms': {}, 'A': 5}}}");
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_ERROR_CONTENT);
    static const char *const expected[] = {"no item \"rasion\"", "did you mean \"items\"",
                                           "\"A\" must"};
    for (int32_t i = 0; i < 3; i++) {
        assert_true(thorp_rules_diagnostic(rules, i, &d, sizeof d));
        must_mention(d.message, expected[i]);
        assert_int_equal(d.is_error, i > 0);
    }
    thorp_rules_destroy(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_falls_back_by_language_and_then_to_the_name),
        cmocka_unit_test(a_language_pack_changes_no_digest),
        cmocka_unit_test(mistakes_in_a_table_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
