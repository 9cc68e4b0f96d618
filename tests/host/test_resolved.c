// Hosts read definitions as the engine understood them.
#include "host/game.h"

static const thorp_json *at(const town *t, const char *section, const char *name, const char *path)
{
    const thorp_json *value = thorp_rules_resolved(
        t->rules, section, name ? thorp_rules_find(t->rules, section, name) : 1);
    char steps[100];
    snprintf(steps, sizeof steps, "%s", path);
    for (const char *step = strtok(steps, "."); step; step = strtok(NULL, ".")) {
        value = thorp_json_type(value) == THORP_JSON_ARRAY ? thorp_json_at(value, *step - '0')
                                                           : thorp_json_get(value, step);
    }
    return value;
}

static int64_t thousandths(const thorp_json *value)
{
    return thorp_json_scaled(value, 1000, -1);
}

TEST(defaults_are_filled_in_and_forms_made_regular)
{
    town *t = game_open(
        "{'professions': [{'name': 'cook'}], 'plants': [{'name': 'moss', 'lives_hours': 3}],"
        " 'jobs': [{'name': 'stir', 'x-mine': 7, 'when': {'type': 'STOCK', 'goods': 'game:ration', "
        "'operator': 'less_than', 'value': 1}}],"
        " 'buildings': [{'name': 'galley', 'workplace': {'profession': 'cook', 'jobs': 'stir'}}]}",
        "{}");
    assert_int_equal(thousandths(at(t, "kinds", "crew", "speed")), 2500);
    assert_int_equal(thousandths(at(t, "calendar", NULL, "months_per_year")), 12000);
    assert_int_equal(thousandths(at(t, "jobs", "stir", "hours")), 250);
    assert_int_equal(thousandths(at(t, "jobs", "sweep", "hours")), 100);
    assert_int_equal(thousandths(at(t, "jobs", "stir", "x-mine")), 7000);
    assert_string_equal(thorp_json_text(at(t, "jobs", "stir", "when.0.goods")), "ration");
    assert_string_equal(thorp_json_text(at(t, "jobs", "stir", "when.0.operator")), "LESS_THAN");
    assert_string_equal(thorp_json_text(at(t, "jobs", "stir", "when.0.of")), "self");
    assert_int_equal(thousandths(at(t, "plants", "moss", "lives_hours.1")), 3000);
    assert_int_equal(thousandths(at(t, "buildings", "galley", "largest.1")), 1000);
    assert_int_equal(thousandths(at(t, "buildings", "galley", "workplace.workers")), 1000);
    assert_string_equal(thorp_json_text(at(t, "buildings", "galley", "workplace.jobs.0")), "stir");
    assert_null(at(t, "buildings", "galley", "storage"));
    assert_null(thorp_rules_resolved(t->rules, "buildings", 99));
    town_close(t);
}

TEST(a_goals_selectors_are_resolved_too)
{
    town *t = game_open("{'goals': {'name': 'Bolt', 'steps': {'do': 'wait', 'hours': 1}, "
                        "'selectors': {'priority': 'highest',"
                        " 'conditions': {'type': 'STOCK', 'goods': 'game:ration', 'operator': "
                        "'less_than', 'value': 1}}}}",
                        "{}");
    assert_int_equal(thorp_json_type(at(t, "goals", "Bolt", "selectors")), THORP_JSON_ARRAY);
    assert_string_equal(thorp_json_text(at(t, "goals", "Bolt", "selectors.0.priority")), "HIGHEST");
    assert_string_equal(thorp_json_text(at(t, "goals", "Bolt", "selectors.0.scheduleCategory")),
                        "ANY");
    assert_int_equal(thorp_json_type(at(t, "goals", "Bolt", "selectors.0.interrupts")),
                     THORP_JSON_TRUE);
    assert_string_equal(thorp_json_text(at(t, "goals", "Bolt", "selectors.0.conditions.0.of")),
                        "self");
    town_close(t);
}

TEST(one_key_can_overrule_another)
{
    town *t = game_open(NULL, "{}");
    assert_int_equal(thorp_json_type(at(t, "buildings", "crate", "door")), THORP_JSON_TRUE);
    assert_int_equal(thorp_json_type(at(t, "buildings", "bunk", "door")), THORP_JSON_FALSE);
    assert_int_equal(thorp_json_type(at(t, "terrain", "hull", "buildable")), THORP_JSON_FALSE);
    town_close(t);
}

TEST(every_stock_definition_is_resolved)
{
    town *t = town_open(NULL, "{}");
    thorp_bytes bytes;
    thorp_json *schema = NULL;
    assert_int_equal(thorp_rules_schema(t->rules, "content", &bytes, NULL), THORP_OK);
    assert_int_equal(thorp_json_take(&bytes, &schema, NULL), THORP_OK);
    const thorp_json *sections = thorp_json_get(thorp_json_get(schema, "definitions"), "content");
    sections = thorp_json_get(sections ? sections : schema, "properties");
    int definitions = 0;
    for (int32_t i = 0; i < thorp_json_count(sections); i++) {
        const char *section = thorp_json_key(thorp_json_at(sections, i));
        for (int32_t index = thorp_rules_count(t->rules, section); index > 0;
             index--, definitions++) {
            assert_int_equal(thorp_json_type(thorp_rules_resolved(t->rules, section, index)),
                             THORP_JSON_OBJECT);
        }
    }
    assert_true(definitions > 200);
    thorp_json_destroy(schema);
    town_close(t);
}

static thorp_json *ask(const town *t,
                       thorp_result (*query)(const thorp_world *, thorp_bytes *, thorp_error *))
{
    thorp_bytes text;
    thorp_json *answer;
    assert_int_equal(query(t->world, &text, NULL), THORP_OK);
    assert_int_equal(thorp_json_take(&text, &answer, NULL), THORP_OK);
    return answer;
}

TEST(the_census_is_the_cheap_part_of_the_survey)
{
    town *t = town_open(NULL, "{'buildings': [{'id': 'h', 'type': 'wood_house', 'at': [4, 4]}],"
                              " 'creatures': [{'at': [1, 1], 'home': 'h'}, {'at': [1, 2]},"
                              " {'at': [1, 3], 'age': 3}]}");
    thorp_json *census = ask(t, thorp_world_census);
    thorp_json *survey = ask(t, thorp_world_survey);
    static const char *const names[] = {"adults", "homeless", "children", "households"};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(thousandths(thorp_json_get(census, names[i])), i < 2 ? 2000 : 1000);
        assert_int_equal(thousandths(thorp_json_get(survey, names[i])), i < 2 ? 2000 : 1000);
    }
    assert_null(thorp_json_get(census, "house_seekers"));
    assert_non_null(thorp_json_get(survey, "house_seekers"));
    thorp_json_destroy(census);
    thorp_json_destroy(survey);
    town_close(t);
}

TEST(an_entity_shows_its_chosen_work_and_its_deposit)
{
    town *t = town_open("{'patches': [{'section': 'buildings', 'name': 'quarry',"
                        " 'field': 'deposit.batches', 'set': 77}]}",
                        "{'buildings': [{'id': 'q', 'type': 'quarry', 'at': [2, 2]},"
                        " {'id': 'f', 'type': 'field', 'at': [20, 20]}]}");
    town_do(t, "{'do': 'choose_work', 'target': 'f', 'job': 'grow_cabbage'}");
    assert_int_equal(town_entity(t, "f").choice,
                     thorp_rules_find(t->rules, "jobs", "grow_cabbage"));
    assert_int_equal(town_entity(t, "q").deposit, 77);
    town_close(t);
}

TEST(the_list_of_labels_holds_no_facts)
{
    town *t = town_open(NULL, "{'buildings': [{'id': 'b', 'type': 'barn', 'at': [4, 4]}]}");
    thorp_bytes text;
    assert_int_equal(thorp_world_labelled(t->world, NULL, &text, NULL), THORP_OK);
    char *expected = town_json("{'creatures':{},'buildings':{'b':{'id':%lld}},'jobs':{}}",
                               (long long)town_id(t, "b"));
    assert_string_equal(text.data, expected);
    free(expected);
    thorp_bytes_free(&text);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_filled_in_and_forms_made_regular),
        cmocka_unit_test(a_goals_selectors_are_resolved_too),
        cmocka_unit_test(one_key_can_overrule_another),
        cmocka_unit_test(every_stock_definition_is_resolved),
        cmocka_unit_test(the_list_of_labels_holds_no_facts),
        cmocka_unit_test(the_census_is_the_cheap_part_of_the_survey),
        cmocka_unit_test(an_entity_shows_its_chosen_work_and_its_deposit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
