// Which files of a folder make a mod, in what order, and where the stock content is found.
#include "files/scratch.h"

static void assert_listed(const char *folder, const char *expected)
{
    thorp_bytes paths;
    assert_int_equal(thorp_folder_list(folder, ".json", &paths, NULL), THORP_OK);
    for (size_t i = 0; i < paths.size; i++) {
        paths.data[i] = (char)(paths.data[i] ? paths.data[i] : ' ');
    }
    assert_string_equal(paths.data, expected);
    thorp_bytes_free(&paths);
}

TEST(files_come_in_the_byte_order_of_their_whole_paths)
{
    const char *paths[] = {"m/b.json", "m/a/z.json", "m/a.json", "m/a0.json", "m/Z.JSON"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        put_file(paths[i], "{}");
    }
    assert_listed("m", "m/Z.JSON m/a.json m/a/z.json m/a0.json m/b.json ");
    assert_listed("m/a/", "m/a/z.json ");
}

TEST(what_editors_and_archivers_leave_behind_is_skipped)
{
    const char *paths[] = {"m/a.json",     "m/.git/a.json",     "m/._a.json", "m/a.json~",
                           "m/a.json.bak", "m/__MACOSX/a.json", "m/#a.json#", "m/~$a.json"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        put_file(paths[i], "{}");
    }
    assert_int_equal(symlink("nowhere", "m/.#a.json"), 0);
    assert_listed("m", "m/a.json ");
}

TEST(links_are_followed_but_never_in_a_circle)
{
    put_file("m/a.json", "{}");
    put_file("shared/b.json", "{}");
    assert_int_equal(symlink("../shared", "m/more"), 0);
    assert_int_equal(symlink("../m", "shared/back"), 0);
    assert_listed("m", "m/a.json m/more/b.json ");
}

TEST(a_json_file_that_cannot_be_read_is_an_error)
{
    thorp_bytes paths;
    thorp_error error;
    put_file("m/a.json", "{}");
    assert_int_equal(symlink("nowhere", "m/b.json"), 0);
    assert_int_equal(thorp_folder_list("m", ".json", &paths, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "m/b.json");
}

TEST(only_the_top_scenarios_folder_is_left_out_of_a_mod)
{
    put_file("m/scenarios/broken.json", "{");
    put_file("m/more/scenarios/items.json", "{\"items\": [{\"name\": \"first\"}]}");
    put_file("single.json", "{\"items\": [{\"name\": \"second\"}]}");
    thorp_rules *rules = NULL;
    assert_int_equal(thorp_rules_create(NULL, &rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_path(rules, "m", NULL), THORP_OK);
    assert_int_equal(thorp_rules_add_path(rules, "single.json", NULL), THORP_OK);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    assert_int_equal(thorp_rules_find(rules, "items", "first"), 1);
    assert_int_equal(thorp_rules_find(rules, "items", "second"), 2);
    thorp_rules_destroy(rules);
}

TEST(the_variable_chooses_the_stock_content)
{
    thorp_bytes folder;
    thorp_error error;
    put_file("mine/base/mod.json", "{}");
    setenv("THORP_CONTENT", "mine", 1);
    assert_int_equal(thorp_stock_content(NULL, &folder, &error), THORP_OK);
    assert_string_equal(folder.data, "mine/base");
    thorp_bytes_free(&folder);
    setenv("THORP_CONTENT", "absent", 1);
    assert_int_equal(thorp_stock_content(NULL, &folder, &error), THORP_ERROR_FILE);
    assert_contains(error.message, "THORP_CONTENT");
}

TEST(a_missing_argument_is_an_error)
{
    thorp_bytes bytes;
    thorp_error error;
    const thorp_result results[] = {
        thorp_file_read(NULL, 1, &bytes, NULL),     thorp_file_read("a", 1, NULL, NULL),
        thorp_file_write(NULL, "", 0, NULL),        thorp_file_write("a", NULL, 1, NULL),
        thorp_file_check_writable(NULL, NULL),      thorp_save_read(NULL, &bytes, NULL),
        thorp_folder_list(".", NULL, &bytes, NULL), thorp_rules_add_path(NULL, NULL, NULL),
        thorp_stock_content(NULL, NULL, &error),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_int_equal(results[i], THORP_ERROR_ARGUMENT);
    }
    assert_contains(error.message, "thorp_stock_content");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(files_come_in_the_byte_order_of_their_whole_paths),
        SCRATCH_TEST(what_editors_and_archivers_leave_behind_is_skipped),
        SCRATCH_TEST(links_are_followed_but_never_in_a_circle),
        SCRATCH_TEST(a_json_file_that_cannot_be_read_is_an_error),
        SCRATCH_TEST(only_the_top_scenarios_folder_is_left_out_of_a_mod),
        SCRATCH_TEST(the_variable_chooses_the_stock_content),
        SCRATCH_TEST(a_missing_argument_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
