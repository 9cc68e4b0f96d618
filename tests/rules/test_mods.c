// File forms, merging, manifests, qualified names and the merged text.
#include "rules/sample_rules.h"

#define BASE                                                                                       \
    "@folder", "a.json {'items': [{'name': 'log', 'weight': 5}, {'name': 'axe'}]}",                \
        "mod.json {'name': 'base', 'version': '0.10', 'format': 1, 'description': 'Stock'}"

TEST(a_later_definition_replaces_whole_and_keeps_the_position)
{
    rules r;
    load_cleanly(&r, FILES(BASE, "@m", "b.json {'items': [{'name': 'new'}, {'name': 'log'}]}"));
    assert_int_equal(rules_count(&r, &item_section), 3);
    assert_string_equal(rules_name(&r, &item_section, 1), "log");
    assert_null(rules_name(&r, &item_section, 0));
    assert_int_equal(item_named(&r, "log")->weight, 1);
    assert_ptr_equal(rules_section_named(&r, "items"), &item_section);
    rules_free(&r);
    assert_reports(FILES(BASE, "b.json {'items': {'name': 'log'}}"), THORP_OK,
                   "b.json:1:20: warning: this mod defines the item \"log\" twice; this replaces "
                   "the one at a.json:1");
}

TEST(bare_definitions_go_by_telltale_then_by_path)
{
    rules r;
    load_cleanly(&r, FILES("items/any.json {'name': 'a', 'steps': []}",
                           "mod.json [{'name': 'b'}, {'name': 'c', 'steps': []}]",
                           "tasks\\Items\\deep\\x.json {'name': 'log', 'description': 'Wood'}",
                           "tasks/items.json [{'name': 'axe'}]", "clock.json {'hours': 10}",
                           "tasks/x.json {'items': [{'name': 'saw'}]}", "e.json []",
                           "e.json {'$schema': 's', 'x-note': 1}"));
    assert_int_equal(rules_count(&r, &task_section), 3);
    assert_int_equal(rules_count(&r, &item_section), 3);
    assert_int_equal(((const clock_def *)rules_def(&r, &clock_section, 1))->hours, 10);
    rules_free(&r);
}

TEST(a_lone_file_called_mod_json_may_be_content)
{
    rules r;
    load_cleanly(&r, FILES("mod.json {'name': 'a', 'steps': []}", "@m",
                           "mod.json {'name': 'm', 'items': [{'name': 'log'}]}"));
    assert_int_equal(rules_find(&r, &task_section, "a"), 1);
    assert_int_equal(rules_find(&r, &item_section, "m:log"), 1);
    rules_free(&r);
}

TEST(a_single_section_merges_by_key_and_sets_the_hour)
{
    rules r;
    load_cleanly(&r, FILES("a.json {'clock': {'ticks': 10, 'hours': 5}}",
                           "b.json {'clock': {'ticks': 100}, 'items': {'name': 'a', 'burns': 2}}"));
    assert_int_equal(((const clock_def *)rules_def(&r, &clock_section, 1))->ticks_per_day, 500);
    assert_int_equal(r.ticks_per_hour, 100);
    assert_int_equal(((const fuel_def *)rules_def(&r, &fuel_section, 1))->heat_per_weight, 200);
    assert_int_equal(((const fuel_def *)rules_def(&r, &fuel_section, 0))->burns, 50);
    rules_free(&r);
    load_cleanly(&r, FILES("@empty"));
    assert_int_equal(((const clock_def *)rules_def(&r, &clock_section, 1))->ticks_per_day, 18000);
    assert_int_equal(((const clock_def *)rules_def(&r, &clock_section, 0))->ticks_per_day, 0);
    assert_int_equal(rules_data(&r, &clock_section)->written, 0);
    rules_free(&r);
}

TEST(implied_names_follow_the_written_ones)
{
    rules r;
    load_cleanly(&r, FILES("items.json [{'name': 'a', 'tags': ['fuel', 'b']},"
                           "{'name': 'b', 'tags': 'fuel'}]"));
    assert_int_equal(rules_data(&r, &fuel_section)->written, 2);
    assert_int_equal(rules_count(&r, &fuel_section), 3);
    assert_int_equal(item_named(&r, "b")->tags.items[0], 3);
    assert_int_equal(item_named(&r, "fuel")->weight, 1);
    rules_free(&r);
}

TEST(each_mistake_in_a_file_is_named)
{
    static const char *const cases[][2] = {
        {"a.json 5", "must hold an object or a list, not a number [not-content]"},
        {"a.json {'name': 'left-pad', 'license': 'MIT'}", "cannot tell what this file defines"},
        {"a.json [{'name': 'a'}]", "[not-content]"},
        {"a.json {'itmes': []}", "1:2: error: unknown key \"itmes\"; did you mean \"items\"?"},
        {"a.json {'items': ['log']}", "\"items\" must be a list of objects, not text"},
        {"a.json {'items': {'log': {}}}", "the key \"name\" is missing"},
        {"a.json {'steps': []}", "the key \"name\" is missing"},
        {"items.json [{'name': ''}]", "1 to 120 bytes"},
        {"items.json [{'name': 5}]", "\"name\" must be a name in double quotes"},
        {"items.json [{'name': 'a\\u001b[2J'}]", "\"a\\u001b[2J\" has a control character"},
        {"items.json [{'name': 'a', 'description': 1}]", "\"description\" must be text"},
        {"tasks.json [{'name':'a'},{'name':'b'},{'name':'c'},{'name':'d'}]", "at most 3"},
        {"a.json {'renames': {'item': {}}}", "unknown section \"item\"; did you mean \"items\"?"},
        {"a.json {'renames': {'items': {'a': 1}}}", "[wrong-type]"},
        {"mod.json {'name': 'a:b'}", "cannot contain a colon"},
        {"mod.json {'version': 1.5}", "[bad-version]"},
        {"mod.json {'version': '1.'}", "[bad-version]"},
        {"mod.json {'conflicts': {'base': '1'}}", "a list of mod names"},
        {"mod.json {'depends': ['base']}", "an object of mod names and versions"},
        {"a.json {", "[syntax]"},
        {0},
    };
    for (int i = 0; cases[i][0]; i++) {
        assert_reports(FILES(cases[i][0]), THORP_ERROR_CONTENT, cases[i][1]);
    }
    assert_reports(FILES("items.json [{'name': 'a', 'burn': 1, 'x-art': 2}]"), THORP_ERROR_CONTENT,
                   "1:16: error: unknown key \"burn\"; did you mean \"burns\"? [unknown-key]");
    assert_reports(FILES("a.json {'items': [], 'patchs': []}"), THORP_ERROR_CONTENT,
                   "mean \"patches\"?");
    assert_reports(FILES("mod.json {'verison': '1'}"), THORP_ERROR_CONTENT, "mean \"version\"?");
    assert_reports(FILES("mod.json {'author': 'Ada'}"), THORP_OK, "warning: unknown key");
    assert_reports(FILES(BASE, "x/mod.json {}"), THORP_ERROR_CONTENT, "a second mod.json");
    assert_reports(FILES(BASE, "@b", "mod.json {'name': 'base'}"), THORP_OK, "already loaded");
}

TEST(all_errors_are_reported_and_the_first_is_returned)
{
    rules r;
    thorp_error error = {0};
    load_with(&r, NULL,
              FILES("a.json [", "tasks.json [{'name': 't', 'tool': 'lgo'}]",
                    "items.json [{'name': 'log', 'weight': 0}]"),
              &error);
    assert_int_equal(r.report.errors, 3);
    assert_contains(error.message, "a.json:1:2: error: ");
    assert_contains(listing(&r.report), "unknown item \"lgo\"; did you mean \"log\"?");
    assert_int_equal(rules_finish(&r, NULL), THORP_ERROR_CONTENT);
    rules_free(&r);
}

TEST(dependencies_must_come_earlier_and_be_new_enough)
{
    rules r;
    load_cleanly(&r, FILES(BASE, "@m", "mod.json {'depends': {'base': '0.9.1'}}", "@n",
                           "mod.json {'depends': {'base': '0.10.0', 'm': '0'}}"));
    rules_free(&r);
    assert_reports(FILES(BASE, "@m", "mod.json {'depends': {'base': '0.10.1'}}"),
                   THORP_ERROR_CONTENT,
                   "\"m\" needs \"base\" 0.10.1 or later, but the one loaded has version 0.10");
    assert_reports(FILES("@m", "mod.json {'depends': {'base': '0.1'}}", BASE), THORP_ERROR_CONTENT,
                   "needs the mod \"base\", which must be loaded before it");
}

TEST(conflicting_mods_load_in_neither_order)
{
    const char *message = "the mod \"m\" conflicts with the mod \"n\"";
    assert_reports(FILES(BASE, "@m", "mod.json {'conflicts': 'n'}", "@n", "mod.json {}"),
                   THORP_ERROR_CONTENT, message);
    assert_reports(FILES(BASE, "@n", "mod.json {}", "@m", "mod.json {'conflicts': ['x', 'n']}"),
                   THORP_ERROR_CONTENT, message);
    rules r;
    load_cleanly(&r, FILES(BASE, "@m", "mod.json {'conflicts': ['n']}"));
    rules_free(&r);
}

TEST(a_newer_format_is_refused_by_name)
{
    assert_reports(FILES("@m", "mod.json {'name': 'future', 'format': 2, 'new': 1}", "z.json 5"),
                   THORP_ERROR_VERSION, "the mod \"future\" has format 2");
}

// Returns the merged text, and replaces `r` with rules loaded from it.
static char *reload(rules *r)
{
    heap h = heap_make(NULL);
    text merged = {.heap = &h};
    text again = {.heap = &h};
    rules_write_merged(r, &merged);
    rules_free(r);
    assert_true(rules_init(r, NULL, sample_sections, COUNT_OF(sample_sections), NULL));
    rules_begin_mod(r, "base");
    rules_add_file(r, "save", merged.data, merged.length);
    assert_int_equal(rules_finish(r, NULL), THORP_OK);
    rules_write_merged(r, &again);
    assert_string_equal(merged.data, again.data);
    text_free(&again);
    return merged.data;
}

static const char *const everything[] = {
    BASE,
    "@m",
    "mod.json {'depends': {'base': '0.1'}}",
    "a.json {'items': [{'name': 'log', 'tags': 'fuel'}, {'name': 'm:axe'}, {'name': 'saw'}],"
    "'tasks': {'name': 'cut', 'tool': 'm:saw', 'urgency': 'high', 'x-n': 1.0}, 'clock': {'hours': "
    "9},"
    "'renames': {'items': {'trunk': 'log', 'bole': 'trunk', 'axe': 'saw'}},"
    "'patches': [{'section': 'items', 'name': 'base:axe', 'field': 'parts.log', 'set': 2},"
    "{'section': 'items', 'name': 'log', 'field': 'tags', 'append': ['a', 'b']},"
    "{'section': 'items', 'name': 'log', 'field': 'tags', 'remove': 'a'}]}",
    "@unmentioned",
    "items.json [{'name': 'nail'}]",
    NULL,
};

TEST(qualified_and_renamed_names_survive_the_merged_text)
{
    rules r;
    load_cleanly(&r, everything);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(rules_find(&r, &item_section, "base:log"), 1);
        assert_int_equal(rules_find(&r, &item_section, "m:log"), 1);
        assert_int_equal(rules_find(&r, &item_section, "base:axe"), 2);
        assert_int_equal(rules_find(&r, &item_section, "m:axe"), 3);
        assert_int_equal(rules_find(&r, &item_section, "base:saw"), 0);
        assert_int_equal(rules_find(&r, &item_section, "unmentioned:nail"), 0);
        assert_int_equal(rules_find(&r, &item_section, ":nail"), 0);
        assert_int_equal(rules_find(&r, &item_section, "b"), 7);
        assert_int_equal(rules_find(&r, &item_section, "bole"), 0);
        assert_int_equal(rules_find_renamed(&r, &item_section, "bole"), 1);
        assert_int_equal(rules_find_renamed(&r, &item_section, "axe"), 2);
        assert_int_equal(((const task_def *)rules_def(&r, &task_section, 1))->tool, 4);
        free(reload(&r));
    }
    rules_free(&r);
    assert_reports(FILES("a.json {'renames': {'items': {'a': 'a'}}}"), THORP_OK, "no such item");
}

static char *merged_text(const char *const *files)
{
    rules r;
    load_cleanly(&r, files);
    char *merged = reload(&r);
    rules_free(&r);
    return merged;
}

TEST(the_merged_text_ignores_how_and_where_files_were_saved)
{
    char *clean = merged_text(FILES("@a", "a.json {'items': [{'name': 'log', 'weight': 5}],"
                                          "'tasks': [{'name': 't', 'urgency': 'HIGH'}],"
                                          "'renames': {'items': {'a': 'log', 'b': 'log'}}}"));
    char *untidy = merged_text(
        FILES("@copy",
              "b.json \xef\xbb\xbf{'renames': {'items': {'b': 'log', 'a': 'log'}}, // x\r"
              "'items': {'weight': 50.0e-1, 'name': 'l\\u006fg',},}",
              "tasks/t.json {'$schema': 'task', 'urgency': 'High', 'name': 't'}"));
    assert_string_equal(clean, untidy);
    assert_contains(clean, "\"items\":[{\"name\":\"log\",\"weight\":5}]");
    free(clean);
    free(untidy);
}

TEST(whatever_depth_is_accepted_can_be_read_back)
{
    for (int depth = 61; depth <= 62; depth++) {
        char file[200];
        text t = text_in(file, sizeof file);
        text_add(&t, "a.json {'name': 'a', 'steps': ");
        for (int i = 0; i < 2 * depth; i++) {
            text_add(&t, i < depth ? "[" : "]");
        }
        text_add(&t, "}");
        if (depth == 61) {
            free(merged_text(FILES(file)));
        } else {
            assert_reports(FILES(file), THORP_ERROR_CONTENT, "more than 62 deep");
        }
    }
}

enum {
    ROOM = 9000, // more than loading takes
};

// An arena asks for memory only when a block is full, so each amount of `room` left in it makes
// another request fail.
static thorp_result load_with_room(const thorp_allocator *allocator, void *room)
{
    rules r;
    if (!rules_init(&r, allocator, sample_sections, COUNT_OF(sample_sections), NULL)) {
        return THORP_ERROR_MEMORY;
    }
    if (arena_alloc(&r.arena, ROOM, 1)) {
        r.arena.used -= *(size_t *)room;
    }
    for (int i = 0; everything[i]; i++) {
        add_sample_file(&r, everything[i]);
    }
    add_sample_file(&r, "items.json [{'name': 'odd', 'zzyzx': 1}]");
    thorp_result result = rules_finish(&r, NULL);
    assert_int_not_equal(result, THORP_ERROR_CONTENT);
    rules_free(&r);
    return result;
}

TEST(any_allocation_may_fail)
{
    for (size_t room = 0; room <= ROOM; room += 8) {
        assert_true(fail_each_allocation(load_with_room, &room) > 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_definition_replaces_whole_and_keeps_the_position),
        cmocka_unit_test(bare_definitions_go_by_telltale_then_by_path),
        cmocka_unit_test(a_lone_file_called_mod_json_may_be_content),
        cmocka_unit_test(a_single_section_merges_by_key_and_sets_the_hour),
        cmocka_unit_test(implied_names_follow_the_written_ones),
        cmocka_unit_test(each_mistake_in_a_file_is_named),
        cmocka_unit_test(all_errors_are_reported_and_the_first_is_returned),
        cmocka_unit_test(dependencies_must_come_earlier_and_be_new_enough),
        cmocka_unit_test(conflicting_mods_load_in_neither_order),
        cmocka_unit_test(a_newer_format_is_refused_by_name),
        cmocka_unit_test(qualified_and_renamed_names_survive_the_merged_text),
        cmocka_unit_test(the_merged_text_ignores_how_and_where_files_were_saved),
        cmocka_unit_test(whatever_depth_is_accepted_can_be_read_back),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
