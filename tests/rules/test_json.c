// The JSON reader: what it accepts, how it explains what it does not, and its arithmetic.
#include "base/integer.h"
#include "base/testing.h"
#include "rules/json.h"

static json *parse(const void *bytes, size_t size)
{
    json *root;
    thorp_error error;
    if (thorp_json_parse(NULL, "f.json", bytes, size, &root, &error) != THORP_OK) {
        fail_msg("%s", error.message);
    }
    return root;
}

static void assert_reads_as(const void *bytes, size_t size, const char *expected)
{
    char buffer[300];
    text written = text_in(buffer, sizeof buffer);
    json *root = parse(bytes, size);
    json_write_value(&written, NULL, root);
    assert_string_equal(buffer, expected);
    thorp_json_destroy(root);
}

static void assert_refused(const void *bytes, size_t size, const char *message)
{
    json *root;
    thorp_error error = {0};
    assert_int_equal(thorp_json_parse(NULL, "f.json", bytes, size, &root, &error),
                     THORP_ERROR_CONTENT);
    assert_null(root);
    assert_contains(error.message, message);
}

static const char untidy[] = "\xef\xbb\xbf// caf\xe9\r\n{\"a\": [1, -2.50, true, null,], /* x\r*/\n"
                             "\xc2\xa0\"\xc3\xa9\": \"\\u00E9\\ud83d\\ude00\\n\\/\", \"c\": {},}";

TEST(comments_commas_marks_and_escapes_are_read)
{
    assert_reads_as(untidy, sizeof untidy - 1,
                    "{\"a\":[1,-2.50,true,null],\"\xc3\xa9\":\"\xc3\xa9\xf0\x9f\x98\x80\\u000a/\","
                    "\"c\":{}}");
}

TEST(places_count_characters_and_any_line_ending)
{
    json *root = parse(untidy, sizeof untidy - 1);
    const json *member = thorp_json_at(root, 1);
    assert_int_equal(thorp_json_line(member), 4);
    assert_int_equal(thorp_json_column(member), 7);
    assert_int_equal(member->key_column, 2);
    assert_string_equal(member->file, "f.json");
    thorp_json_destroy(root);
}

TEST(utf16_is_read_in_either_order_with_or_without_a_mark)
{
    static const uint16_t units[] = {0xfeff, '[', '"', 0xe9, 0xd83d, 0xde00, '"', ']', '\r', '\n'};
    for (size_t form = 0; form < 4; form++) {
        uint8_t bytes[sizeof units];
        for (size_t i = 0; i < sizeof units; i++) {
            bytes[i] = (uint8_t)(units[i / 2] >> (i % 2 == form % 2 ? 8 : 0));
        }
        size_t skipped = form / 2 * 2;
        assert_reads_as(bytes + skipped, sizeof bytes - skipped, "[\"\xc3\xa9\xf0\x9f\x98\x80\"]");
        assert_refused(bytes + skipped, 10 - skipped, "1:4: error: the UTF-16 text has half");
        assert_refused(bytes + skipped, 7 - skipped, "1:3: error: the UTF-16 text has half");
    }
    assert_refused("\xff\xfe\0\0{\0\0\0", 8, "UTF-32");
    assert_refused("\0\0\xfe\xff\0\0\0{", 8, "UTF-32");
}

TEST(each_mistake_is_named_with_its_place)
{
    static const char *const cases[][2] = {
        {"", "f.json:1:1: error: the file is empty"},
        {"\xef\xbb\xbf // nothing\n", "the file is empty"},
        {"[\"caf\xe9\"]", "1:6: error: this is not UTF-8; the file may be in Latin-1"},
        {"{\xe2\x80\x9cz\xe2\x80\x9d: 1}", "1:2: error: JSON needs straight double quotes"},
        {"[\"z\xe2\x80\x9d]", "a curly quote does not count"},
        {"['a']", "not single quotes"},
        {"{\"a\": 1\n \"b\": 2}", "1:8: error: a comma is missing"},
        {"{\"a\": 1,\n\"a\": 2}", "2:1: error: duplicate key \"a\"; it is also on line 1"},
        {"{\"a\": 1, \"\\u0061\": 2}", "duplicate key"},
        {"{\"a\": [1,\n2", "ends inside a list from line 1"},
        {"{\"a\":", "cut short"},
        {"[\"a", "cut short"},
        {"[1, tr", "cut short"},
        {"[\"a\n\"]", "no closing quote on its line"},
        {"[1}", "expected ] to close a list from line 1"},
        {"{a: 1}", "expected a key in double quotes, but found \"a\""},
        {"{\"a\" 1}", "expected a colon"},
        {"{\"a\": 1,5}", "decimals with a point"},
        {"[1,,2]", "expected a value"},
        {"[True]", "write true in lower case"},
        {"[NaN]", "not a JSON value"},
        {"[.5]", "must start with a digit"},
        {"[5.]", "a digit must follow"},
        {"[05]", "leading zeros"},
        {"[5kg]", "digits only"},
        {"[1e]", "digits only"},
        {"[1e99999999999999]", "exponent is out of range"},
        {"[\"C:\\mods\"]", "1:5: error: unknown escape"},
        {"[\"\\u12\"]", "four hexadecimal digits"},
        {"[\"\\u0000\"]", "cannot contain \\u0000"},
        {"[\"\\ud83d\"]", "half of a surrogate pair"},
        {"[\"\x1b\"]", "control character"},
        {"[\x1b]", "found \"\\u001b\""},
        {"# note\n{}", "a comment starts with //"},
        {"{} /* open", "1:4: error: this comment is never closed"},
        {"{}\n{}", "2:1: error: a file holds one value"},
        {"{}}", "expected the end of the file"},
        {0},
    };
    for (int i = 0; cases[i][0]; i++) {
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
    assert_refused("{}\0", 3, "zero byte");
}

TEST(nesting_size_and_digits_are_bounded)
{
    char *bytes = calloc(JSON_MOST_BYTES + 1, 1);
    assert_refused(bytes, JSON_MOST_BYTES + 1, "larger than 32 MiB");
    assert_refused(memset(bytes, '1', 101), 101, "more than 100 digits");
    assert_refused(memset(bytes, '[', 100000), 100000, "1:65: error: lists and objects are nested");
    memset(bytes + JSON_MOST_DEPTH, ']', JSON_MOST_DEPTH);
    thorp_json_destroy(parse(bytes, (size_t)2 * JSON_MOST_DEPTH));
    free(bytes);
}

TEST(an_answer_is_read_beyond_every_limit_on_a_file)
{
    heap h = heap_make(NULL);
    text t = {.heap = &h};
    text_add(&t, "{\"list\":[0");
    for (int i = 0; i < JSON_MOST_ELEMENTS; i++) {
        text_add(&t, ",0");
    }
    text_add(&t, "],\"deep\":");
    for (int i = 0; i < 2 * JSON_MOST_DEPTH; i++) {
        text_add(&t, i < JSON_MOST_DEPTH ? "[" : "]");
    }
    // Each comma counts toward the limit on values.
    char commas[JSON_MOST_BYTES / JSON_MOST_MEMBERS + 1] = {0};
    memset(commas, ',', sizeof commas - 1);
    for (int i = 0; i < JSON_MOST_MEMBERS; i++) {
        text_format(&t, ",\"%d\":\"%s\"", i, commas);
    }
    text_add(&t, "}");
    assert_refused(t.data, t.length, "larger than 32 MiB");

    thorp_bytes answer;
    json *root;
    assert_int_equal(text_hand_over(&t, &answer, NULL), THORP_OK);
    assert_int_equal(thorp_json_take(&answer, &root, NULL), THORP_OK);
    assert_null(answer.data);
    assert_int_equal(thorp_json_count(root), JSON_MOST_MEMBERS + 2);
    assert_int_equal(thorp_json_count(thorp_json_get(root, "list")), JSON_MOST_ELEMENTS + 1);
    thorp_json_destroy(root);
    text_free(&t);
}

TEST(an_answer_is_freed_even_if_it_cannot_be_read)
{
    json *root;
    thorp_bytes answer = {.data = memcpy(malloc(2), "[", 2), .size = 1};
    assert_int_equal(thorp_json_take(&answer, &root, NULL), THORP_ERROR_CONTENT);
    assert_true(!root && !answer.data);
    assert_int_equal(thorp_json_take(&answer, &root, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_json_take(NULL, &root, NULL), THORP_ERROR_ARGUMENT);
    answer = (thorp_bytes){.data = memcpy(malloc(2), "1", 2), .size = 1};
    assert_int_equal(thorp_json_take(&answer, NULL, NULL), THORP_ERROR_ARGUMENT);
    assert_null(answer.data);
}

TEST(a_duplicate_is_found_among_many_keys)
{
    heap h = heap_make(NULL);
    text t = {.heap = &h};
    for (int i = 0; i < 100000; i++) {
        text_format(&t, "%s\"%d\":0\n", i ? "," : "{", i);
    }
    text_add(&t, ",\"777\":0}");
    assert_refused(t.data, t.length,
                   "100001:2: error: duplicate key \"777\"; it is also on line 778");
    text_free(&t);
}

static int64_t scaled(const char *spelling, int64_t scale)
{
    json *number = parse(spelling, strlen(spelling));
    int64_t result = thorp_json_scaled(number, scale, -77);
    thorp_json_destroy(number);
    return result;
}

TEST(numbers_scale_exactly_up_to_the_limits)
{
    assert_int_equal(scaled("9223372036854775807", 1), INT64_MAX);
    assert_int_equal(scaled("9223372036854775807.5", 1), -77);
    assert_int_equal(scaled("9223372036854775808", 1), -77);
    assert_int_equal(scaled("9", INT64_MAX), -77);
    assert_int_equal(scaled("0.5", INT64_MAX), INT64_MAX / 2 + 1);
    assert_int_equal(scaled("0.49999999999999999999999999", 1), 0);
    assert_int_equal(scaled("0.16666666666666666666666667", 3), 1);
    assert_int_equal(scaled("-2.5", 1), -3);
    assert_int_equal(scaled("2.5", -2), -5);
    assert_int_equal(scaled("1e9000", 1), -77);
    assert_int_equal(scaled("1e-9000", INT64_MAX), 0);
    assert_int_equal(scaled("0e99999999999", 5), 0);
    assert_int_equal(scaled("\"5\"", 1), -77);
}

TEST(any_spelling_of_a_number_scales_like_integer_arithmetic)
{
    dice d = {.key = 3};
    for (int i = 0; i < 20000; i++) {
        int64_t millionths = dice_below(&d, INT32_MAX);
        int64_t scale = dice_between(&d, 1, 1000000);
        int32_t shift = dice_below(&d, 12);
        int64_t unit = 1;
        for (int32_t s = 0; s < shift; s++) {
            unit *= 10;
        }
        char buffer[64];
        text t = text_in(buffer, sizeof buffer);
        text_decimal(&t, millionths, unit);
        text_format(&t, "E%d", shift - 6);
        assert_int_equal(scaled(buffer, scale), (millionths * scale + 500000) / 1000000);
    }
}

TEST(normalizing_sorts_keys_and_spells_numbers_one_way)
{
    static const char input[] = "{\"b\":[5.0,50e-1,-0.0,0.0100,12e2,-1.50e40,15e-41],\"a\":0}";
    heap h = heap_make(NULL);
    arena a = {.heap = &h};
    json *root = parse(input, sizeof input - 1);
    json_normalize(&a, root);
    text t = {.heap = &h};
    json_write_value(&t, NULL, root);
    assert_string_equal(t.data, "{\"a\":0,\"b\":[5,5,0,0.01,1200,-15e39,15e-41]}");
    text_free(&t);
    arena_free(&a);
    thorp_json_destroy(root);
}

TEST(lookups_chain_through_what_is_missing)
{
    json *root = parse("[7]", 3);
    const json *missing = thorp_json_at(thorp_json_get(root, "a"), 0);
    assert_int_equal(thorp_json_type(missing), THORP_JSON_MISSING);
    assert_int_equal(thorp_json_count(missing) + thorp_json_line(missing), 0);
    assert_null(thorp_json_text(missing));
    assert_null(thorp_json_key(thorp_json_at(root, 0)));
    assert_null(thorp_json_at(root, 1));
    assert_null(thorp_json_at(root, -1));
    thorp_json_destroy(root);
    assert_int_equal(thorp_json_parse(NULL, NULL, NULL, 1, &root, NULL), THORP_ERROR_ARGUMENT);
    assert_int_equal(thorp_json_parse(NULL, NULL, "1", 1, NULL, NULL), THORP_ERROR_ARGUMENT);
    thorp_json_destroy(root);
}

TEST(a_damaged_file_is_refused_or_reads_back_the_same)
{
    dice d = {.key = 5};
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        size_t size =
            sizeof untidy - (size_t)dice_between(&d, 1, i % 2 ? 1 : (int)sizeof untidy - 1);
        char *bytes = memcpy(malloc(size), untidy, size);
        int32_t at = dice_below(&d, (int32_t)size);
        bytes[at] = (char)dice_below(&d, 256);
        json *root;
        thorp_error error;
        if (thorp_json_parse(NULL, "f", bytes, size, &root, &error) == THORP_OK) {
            char buffer[300];
            text t = text_in(buffer, sizeof buffer);
            json_write_value(&t, NULL, root);
            assert_reads_as(buffer, t.length, buffer);
            accepted++;
        } else {
            assert_contains(error.message, ": error: ");
        }
        thorp_json_destroy(root);
        free(bytes);
    }
    assert_in_range(accepted, 100, 10000);
}

static thorp_result parse_with(const thorp_allocator *allocator, void *context)
{
    const text *input = context;
    json *root;
    thorp_result result = thorp_json_parse(allocator, "f", input->data, input->length, &root, NULL);
    thorp_json_destroy(root);
    return result;
}

TEST(any_allocation_may_fail)
{
    heap h = heap_make(NULL);
    text wide = {.heap = &h};
    for (int i = 0; i < 300; i++) {
        char member[40];
        (void)snprintf(member, sizeof member, "%c\"k%d\":[\"text\",%d]", i ? ',' : '{', i, i);
        for (const char *c = member; *c; c++) {
            text_append(&wide, (char[]){*c, 0}, 2);
        }
    }
    assert_true(fail_each_allocation(parse_with, &wide) > 10);
    text_append(&wide, "}", 2);
    assert_true(fail_each_allocation(parse_with, &wide) > 10);
    text_free(&wide);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_commas_marks_and_escapes_are_read),
        cmocka_unit_test(places_count_characters_and_any_line_ending),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(each_mistake_is_named_with_its_place),
        cmocka_unit_test(nesting_size_and_digits_are_bounded),
        cmocka_unit_test(an_answer_is_read_beyond_every_limit_on_a_file),
        cmocka_unit_test(an_answer_is_freed_even_if_it_cannot_be_read),
        cmocka_unit_test(a_duplicate_is_found_among_many_keys),
        cmocka_unit_test(numbers_scale_exactly_up_to_the_limits),
        cmocka_unit_test(any_spelling_of_a_number_scales_like_integer_arithmetic),
        cmocka_unit_test(normalizing_sorts_keys_and_spells_numbers_one_way),
        cmocka_unit_test(lookups_chain_through_what_is_missing),
        cmocka_unit_test(a_damaged_file_is_refused_or_reads_back_the_same),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
