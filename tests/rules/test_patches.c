// Patches to definitions that earlier mods wrote.
#include "rules/sample_rules.h"

#define BASE                                                                                       \
    "a.json {'items': [{'name': 'log'}, {'name': 'axe'}], 'tasks': [{'name': 't',"                 \
    "'steps': {'list': [1, {'a': 2, 'b': 3}], 'one': 'x'}}]}",                                     \
        "@m"

static const char *patch_file(const char *section_name, const char *rest)
{
    static char file[400];
    (void)snprintf(file, sizeof file, "p.json {'patches': [\n{'section': '%s', %s}]}", section_name,
                   rest);
    return file;
}

TEST(each_edit_changes_only_its_field)
{
    static const char *const cases[][2] = {
        {"'field': 'steps.one', 'set': [7]", "{'list':[1,{'a':2,'b':3}],'one':[7]}"},
        {"'field': 'steps.one', 'set': null", "{'list':[1,{'a':2,'b':3}]}"},
        {"'field': 'steps.list.1.a', 'set': 9", "{'list':[1,{'a':9,'b':3}],'one':'x'}"},
        {"'field': 'steps.list.1', 'set': null", "{'list':[1],'one':'x'}"},
        {"'field': 'steps.a.b', 'set': 1", "{'a':{'b':1},'list':[1,{'a':2,'b':3}],'one':'x'}"},
        {"'set': {'steps': 4, 'urgency': 'low'}", "4"},
        {"'field': 'steps.list', 'append': [4, [5]]", "{'list':[1,{'a':2,'b':3},4,[5]],'one':'x'}"},
        {"'field': 'steps.one', 'append': 'y'", "{'list':[1,{'a':2,'b':3}],'one':['x','y']}"},
        {"'field': 'steps.z', 'append': {}", "{'list':[1,{'a':2,'b':3}],'one':'x','z':[{}]}"},
        {"'field': 'steps.list', 'remove': [{'b': 3.0, 'a': 2}]", "{'list':[1],'one':'x'}"},
        {"'field': 'steps.one', 'remove': 'x'", "{'list':[1,{'a':2,'b':3}],'one':[]}"},
        {"'field': 'steps', 'remove': 'list'", "{'one':'x'}"},
        {"'remove': ['steps']", "null"},
        {0},
    };
    for (int i = 0; cases[i][0]; i++) {
        char buffer[200];
        (void)snprintf(buffer, sizeof buffer, "'name': 't', %s", cases[i][0]);
        rules r;
        load_cleanly(&r, FILES(BASE, patch_file("tasks", buffer)));
        text steps = text_in(buffer, sizeof buffer);
        json_write_value(&steps, NULL, ((const task_def *)rules_def(&r, &task_section, 1))->steps);
        for (char *c = buffer; (c = strchr(c, '"')) != NULL;) {
            *c = '\'';
        }
        assert_string_equal(buffer, cases[i][1]);
        rules_free(&r);
    }
}

TEST(two_mods_add_to_one_list)
{
    rules r;
    load_cleanly(
        &r, FILES(BASE, patch_file("items", "'name': 'log', 'field': 'tags', 'append': 'a'"), "@n",
                  "n.json {'patches': {'section': 'items', 'name': 'log', 'field': 'tags',"
                  "'append': 'b'}}"));
    assert_int_equal(item_named(&r, "log")->tags.count, 2);
    assert_string_equal(rules_name(&r, &item_section, item_named(&r, "log")->tags.items[1]), "b");
    rules_free(&r);
}

TEST(a_deleted_definition_gives_up_its_position)
{
    rules r;
    load_cleanly(&r, FILES(BASE, patch_file("items", "'name': 'log', 'delete': true")));
    assert_int_equal(rules_find(&r, &item_section, "log"), 0);
    assert_int_equal(rules_find(&r, &item_section, "axe"), 1);
    rules_free(&r);
    load_cleanly(&r, FILES(BASE, patch_file("items", "'name': 'log', 'delete': true"),
                           "items.json [{'name': 'log'}]"));
    assert_int_equal(rules_find(&r, &item_section, "log"), 2);
    rules_free(&r);
}

TEST(a_single_section_is_patched_without_a_name)
{
    rules r;
    load_cleanly(&r, FILES(patch_file("clock", "'field': 'ticks', 'set': 60")));
    assert_int_equal(r.ticks_per_hour, 60);
    rules_free(&r);
    load_cleanly(&r, FILES("clock.json {'ticks': 9}", patch_file("clock", "'delete': true")));
    assert_int_equal(r.ticks_per_hour, 750);
    rules_free(&r);
}

TEST(a_mistake_is_reported_in_the_patch_that_made_it)
{
    static const char *const cases[][2] = {
        {"'name': 't', 'field': 'tool', 'set': 'lag'", "p.json:2:59: error: unknown item \"lag\""},
        {"'name': 'tt', 'delete': true", "unknown task \"tt\"; did you mean \"t\"? [unknown-task]"},
        {"'delete': true", "the key \"name\" is missing"},
        {"'name': 't'", "exactly one of"},
        {"'name': 't', 'set': 1, 'remove': 2", "exactly one of"},
        {"'name': 't', 'field': 'a', 'delete': true", "set it to null"},
        {"'name': 't', 'append': 1", "needs the \"field\""},
        {"'name': 't', 'set': 1", "an object when there is no \"field\""},
        {"'name': 't', 'field': 5, 'set': 1", "\"field\" must be text"},
        {"'name': 't', 'field': 'steps..a', 'set': 1", "joined by dots"},
        {"'name': 't', 'field': 'steps.list.2', 'set': 1", "no position in this list of 2"},
        {"'name': 't', 'field': 'steps.one.a', 'set': 1", "cannot look for \"a\" inside text"},
        {"'name': 't', 'field': 'name', 'set': 'u'", "cannot change a name"},
        {"'name': 't', 'remove': 'name'", "cannot change a name"},
        {0},
    };
    for (int i = 0; cases[i][0]; i++) {
        assert_reports(FILES(BASE, patch_file("tasks", cases[i][0])), THORP_ERROR_CONTENT,
                       cases[i][1]);
    }
    assert_reports(FILES(BASE, patch_file("items", "'name': 'log', 'field': 'wieght', 'set': 2")),
                   THORP_ERROR_CONTENT, "p.json:2:46: error: unknown key \"wieght\"");
    assert_reports(FILES(BASE, patch_file("items", "'name': 'log', 'field': 'tags', 'remove': 2")),
                   THORP_OK, "no such value to remove from \"tags\"");
}

TEST(endless_edits_to_a_long_list_are_refused)
{
    heap h = heap_make(NULL);
    text file = {.heap = &h};
    text_add(&file, "a.json {'tasks': {'name': 't', 'steps': [");
    for (int i = 0; i < 5000; i++) {
        text_add(&file, "[],");
    }
    text_add(&file, "]}, 'patches': [");
    for (int i = 0; i < 5000; i++) {
        text_add(&file, "{'section': 'tasks', 'name': 't', 'field': 'steps', 'remove': 1},");
    }
    text_add(&file, "]}");
    rules r;
    thorp_error error = {0};
    assert_int_equal(load_with(&r, NULL, FILES(file.data), &error), THORP_ERROR_CONTENT);
    assert_contains(error.message, "too many edits");
    rules_free(&r);
    text_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_changes_only_its_field),
        cmocka_unit_test(two_mods_add_to_one_list),
        cmocka_unit_test(a_deleted_definition_gives_up_its_position),
        cmocka_unit_test(a_single_section_is_patched_without_a_name),
        cmocka_unit_test(a_mistake_is_reported_in_the_patch_that_made_it),
        cmocka_unit_test(endless_edits_to_a_long_list_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
