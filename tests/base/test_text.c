// Text, errors and the JSON writer.
#include "base/json_writer.h"
#include "base/testing.h"
#include "thorp/json.h"

TEST(formats_agree_with_the_c_library)
{
    char ours[200];
    char theirs[200];
    text t = text_in(ours, sizeof ours);
    text_format(&t, "%s|%.*s|%c|%d|%lld|%llx|%%", "a", 2, "bcd", 'e', INT32_MIN,
                (long long)INT64_MIN, 0xbeefULL);
    (void)snprintf(theirs, sizeof theirs, "a|bc|e|%d|%lld|%016llx|%%", INT32_MIN,
                   (long long)INT64_MIN, 0xbeefULL);
    assert_string_equal(ours, theirs);
}

TEST(decimals_have_no_trailing_zeros)
{
    static const struct {
        int64_t value, scale;
        const char *spelling;
    } cases[] = {
        {0, 1000, "0"}, {71500, 1000, "71.5"}, {-5, 1000, "-0.005"}, {2000, 100, "20"}, {0}};
    for (int i = 0; cases[i].spelling; i++) {
        char buffer[32];
        text t = text_in(buffer, sizeof buffer);
        text_decimal(&t, cases[i].value, cases[i].scale);
        assert_string_equal(buffer, cases[i].spelling);
    }
}

TEST(a_full_buffer_is_cut_between_characters_and_stays_cut)
{
    char buffer[5];
    text t = text_in(buffer, sizeof buffer);
    text_add(&t, "ab\xe2\x82\xac");
    text_add(&t, "c");
    assert_true(t.cut);
    assert_string_equal(buffer, "ab");
    t = text_in(NULL, 0);
    text_add(&t, "a");
    assert_string_equal(text_string(&t), "");
}

TEST(an_error_can_quote_its_own_message)
{
    thorp_error error;
    thorp_error_set(&error, THORP_ERROR_FILE, "inner");
    assert_int_equal(thorp_error_set(&error, THORP_ERROR_CHECK, "outer: %s", error.message),
                     THORP_ERROR_CHECK);
    assert_int_equal(error.code, THORP_ERROR_CHECK);
    assert_string_equal(error.message, "outer: inner");
    assert_int_equal(error_memory(NULL), THORP_ERROR_MEMORY);
}

TEST(an_error_reads_no_argument_after_a_conversion_that_it_does_not_know)
{
    thorp_error error;
    thorp_error_set(&error, THORP_ERROR_FILE, "%.*s of %zu in %s", 9, "one", sizeof error, "all");
    assert_string_equal(error.message, "one of %zu in %s");
}

TEST(a_swap_is_one_edit_and_letter_case_is_free)
{
    assert_int_equal(thorp_text_distance("SELEP", "sleep"), 1);
    assert_int_equal(thorp_text_distance("kitten", "sitting"), 3);
    assert_int_equal(thorp_text_distance(NULL, "ale"), 3);
}

TEST(a_value_is_written_back_compactly)
{
    const char source[] = "{\"a\": [1.50, true, null,], /* gone */ \"b\\n\": {}}";
    thorp_json *value = NULL;
    thorp_bytes written;
    assert_int_equal(thorp_json_parse(NULL, "", source, strlen(source), &value, NULL), THORP_OK);
    assert_int_equal(thorp_json_write(NULL, value, &written, NULL), THORP_OK);
    assert_string_equal(written.data, "{\"a\":[1.50,true,null],\"b\\u000a\":{}}");
    assert_int_equal(thorp_json_write(NULL, value, NULL, NULL), THORP_ERROR_ARGUMENT);
    thorp_bytes_free(&written);
    thorp_json_destroy(value);
}

TEST(the_writer_places_commas_and_keeps_text_as_text)
{
    char buffer[200];
    text t = text_in(buffer, sizeof buffer);
    json_open_object(&t, NULL);
    json_write_string(&t, "a\"", "{[\n\\\xe9");
    json_open_array(&t, "b");
    json_write_string(&t, NULL, NULL);
    json_write_decimal(&t, NULL, 15, 10);
    json_write_cell(&t, NULL, (thorp_cell){1, -2});
    json_close_array(&t);
    json_write_bool(&t, "c", true);
    json_close_object(&t);
    assert_string_equal(
        buffer, "{\"a\\\"\":\"{[\\u000a\\\\\xef\xbf\xbd\",\"b\":[null,1.5,[1,-2]],\"c\":true}");
}

TEST(quoting_reports_the_full_length_like_snprintf)
{
    char buffer[4];
    assert_int_equal(thorp_json_quote("a\"b", NULL, 0), 6);
    assert_int_equal(thorp_json_quote("a\"b", buffer, sizeof buffer), 6);
    assert_in_range(strlen(buffer), 2, 3);
}

TEST(only_well_formed_utf8_has_a_length)
{
    assert_int_equal(utf8_length("\xc3\xa9", 2), 2);
    assert_int_equal(utf8_length("\xf4\x8f\xbf\xbf", 4), 4);
    static const char *const broken[] = {
        "\xc3",      "\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
        "\xe2\x82z", NULL};
    for (int i = 0; broken[i]; i++) {
        assert_int_equal(utf8_length(broken[i], strlen(broken[i])), 0);
    }
}

static thorp_result write_long_text(const thorp_allocator *allocator, void *context)
{
    (void)context;
    heap h = heap_make(allocator);
    text t = {.heap = &h};
    for (int i = 0; i < 1000; i++) {
        text_format(&t, "%d,", i % 10);
    }
    thorp_bytes bytes;
    thorp_result result = text_hand_over(&t, &bytes, NULL);
    assert_int_equal(bytes.size, result == THORP_OK ? 2000 : 0);
    thorp_bytes_free(&bytes);
    return result;
}

TEST(text_is_handed_over_whole_or_not_at_all)
{
    assert_true(fail_each_allocation(write_long_text, NULL) > 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_agree_with_the_c_library),
        cmocka_unit_test(decimals_have_no_trailing_zeros),
        cmocka_unit_test(a_full_buffer_is_cut_between_characters_and_stays_cut),
        cmocka_unit_test(an_error_can_quote_its_own_message),
        cmocka_unit_test(an_error_reads_no_argument_after_a_conversion_that_it_does_not_know),
        cmocka_unit_test(a_swap_is_one_edit_and_letter_case_is_free),
        cmocka_unit_test(a_value_is_written_back_compactly),
        cmocka_unit_test(the_writer_places_commas_and_keeps_text_as_text),
        cmocka_unit_test(quoting_reports_the_full_length_like_snprintf),
        cmocka_unit_test(only_well_formed_utf8_has_a_length),
        cmocka_unit_test(text_is_handed_over_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
