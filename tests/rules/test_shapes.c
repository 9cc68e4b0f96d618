// Reading objects into structs, and the diagnostics that come of it.
#include "rules/sample_rules.h"

typedef struct point {
    int32_t x;
} point;

typedef struct sample {
    int32_t count, share, wait, rate, urgency, urgencies, item, members, huge;
    span size, rest;
    bool open;
    const char *label;
    name_list items;
    amount_list cost;
    thorp_cell at;
    thorp_rect area;
    const point *home;
    LIST_OF(point) route;
} sample;

static void count_members(reader *r, const json *value, void *out)
{
    *(int32_t *)out = value->count + *(const int32_t *)r->context;
}

static void refuse_thirteen(reader *r, const json *object, void *out)
{
    if (((const point *)out)->x == 13) {
        diagnostics_error(r->report, object, "unlucky", "not 13");
    }
}

static const key point_keys[] = {KEY(point, x, KEY_NUMBER, .required = true, .fallback = 13), {0}};
static const shape point_shape = {sizeof(point), point_keys, refuse_thirteen};
static const key sample_keys[] = {
    KEY(sample, count, KEY_NUMBER, .min = -5, .max = 5, .fallback = 3),
    KEY_AS("number", sample, count, KEY_NUMBER, .min = -5, .max = 5, .fallback = 3),
    KEY(sample, share, KEY_NUMBER, .max = 1, .scale = 1000),
    KEY(sample, huge, KEY_NUMBER, .scale = 1000000),
    KEY(sample, wait, KEY_HOURS, .fallback = 1500),
    KEY(sample, rate, KEY_PER_HOUR, .min = -100, .max = 100, .scale = 10000),
    KEY(sample, size, KEY_SPAN, .fallback = 2),
    KEY(sample, rest, KEY_SPAN, .in_hours = true, .fallback = 250),
    KEY(sample, open, KEY_BOOL, .fallback = true),
    KEY(sample, label, KEY_TEXT),
    KEY(sample, urgency, KEY_WORD, .words = urgencies, .fallback = -1),
    KEY(sample, urgencies, KEY_WORDS, .words = urgencies, .fallback = 1),
    KEY(sample, item, KEY_NAME, .section = &item_section),
    KEY(sample, items, KEY_NAMES, .section = &item_section),
    KEY(sample, cost, KEY_AMOUNTS, .section = &item_section),
    KEY(sample, at, KEY_CELL),
    KEY(sample, area, KEY_RECT),
    KEY(sample, home, KEY_OBJECT, .shape = &point_shape),
    KEY(sample, route, KEY_LIST, .shape = &point_shape),
    KEY(sample, members, KEY_CUSTOM, .read = count_members),
    {.name = "legacy", .type = KEY_IGNORED},
    {0},
};
static const shape sample_shape = {.size = sizeof(sample), .keys = sample_keys};

typedef struct bench {
    rules rules;
    reader reader;
    sample read;
} bench;

static const json *begin(bench *b, const char *source)
{
    static const int32_t context = 100;
    load_cleanly(&b->rules,
                 FILES("mod.json {'name': 'm', 'items': [{'name':'log'}, {'name':'axe'}]}"));
    b->read = (sample){0};
    b->reader = (reader){.rules = &b->rules,
                         .arena = &b->rules.arena,
                         .report = &b->rules.report,
                         .context = &context,
                         .ticks_per_hour = 100};
    char *bytes = arena_copy(&b->rules.arena, source, strlen(source));
    for (char *c = bytes; (c = strchr(c, '\'')) != NULL;) {
        *c = '"';
    }
    return json_parse(&b->rules.arena, "f", bytes, strlen(bytes), &b->rules.report);
}

static bool read_sample(bench *b, const char *source)
{
    const json *object = begin(b, source);
    return shape_read(&b->reader, &sample_shape, object, &b->read);
}

TEST(every_key_type_is_stored)
{
    bench b;
    assert_true(read_sample(
        &b, "{'count': -5.0, 'share': 0.1235, 'wait': 0.001, 'rate': -2.125, 'size': 4,"
            "'rest': [0, 1.5], 'open': false, 'label': 'hi', 'urgency': 'hIgH', 'x-mine': 1,"
            "'urgencies': 'high', 'item': 'm:axe', 'items': ['axe', 'log'], 'legacy': [],"
            "'cost': {'axe': 7, 'x-note': '', 'log': 8}, 'at': [1, 2], 'area': [0, 4, 5, 6],"
            "'home': {'x': 9}, 'route': [{'x': 1}, {'x': 2}], 'members': [0, 0]}"));
    const sample *s = &b.read;
    const int32_t stored[] = {s->count,    s->share,     s->wait,        s->rate,
                              s->size.low, s->size.high, s->rest.low,    s->rest.high,
                              s->open,     s->urgency,   s->urgencies,   s->item,
                              s->at.y,     s->area.y,    s->area.height, s->members};
    const int32_t expected[] = {-5, 124, 1, -213, 4, 4, 0, 150, 0, 1, 2, 2, 2, 4, 6, 102};
    assert_memory_equal(stored, expected, sizeof expected);
    assert_string_equal(s->label, "hi");
    assert_int_equal(s->items.count + s->cost.count + s->route.count, 6);
    assert_memory_equal(s->items.items, ((int32_t[]){2, 1}), 2 * sizeof(int32_t));
    assert_memory_equal(s->cost.items, ((amount[]){{1, 8}, {2, 7}}), 2 * sizeof(amount));
    assert_memory_equal(s->home, &(point){9}, sizeof(point));
    assert_memory_equal(s->route.items, ((point[]){{1}, {2}}), 2 * sizeof(point));
    assert_int_equal(b.rules.report.count, 0);
    rules_free(&b.rules);
}

TEST(absent_and_null_keys_take_their_fallbacks)
{
    bench b;
    assert_true(read_sample(&b, "{'count': null, 'members': null, 'home': null}"));
    const sample *s = &b.read;
    const int32_t stored[] = {s->count, s->wait,    s->size.high, s->rest.low,
                              s->open,  s->urgency, s->urgencies, s->members};
    assert_memory_equal(stored, ((int32_t[]){3, 150, 2, 25, 1, -1, 1, 0}), sizeof stored);
    assert_null(s->home);
    assert_null(s->label);
    rules_free(&b.rules);
}

TEST(each_wrong_value_gets_one_error)
{
    static const char *const cases[][2] = {
        {"[]", "this must be an object, not a list"},
        {"{'count': 6}", "f:1:11: error: \"count\" must be from -5 to 5, not 6 [out-of-range]"},
        {"{'count': -5.0001}", "from -5 to 5"},
        {"{'share': 1.00000000000000000000001}", "from 0 to 1"},
        {"{'wait': 1e300}", "from 0 to 1000000"},
        {"{'huge': 5000}", "5000 is too large"},
        {"{'count': 1.5}", "a whole number"},
        {"{'count': '1'}", "a number without quotes"},
        {"{'size': [3, 2]}", "lower number first"},
        {"{'size': [1]}", "a number or [low, high], not a list of 1"},
        {"{'open': 1}", "true or false, not a number"},
        {"{'label': {}}", "not an object"},
        {"{'urgency': 'hihg'}", "unknown urgency \"hihg\"; did you mean \"HIGH\"?"},
        {"{'urgencies': ['whenever']}", "it must be LOW or HIGH"},
        {"{'item': 'LOG'}", "did you mean \"log\"? [unknown-name]"},
        {"{'item': 'elsewhere:log'}", "did you mean \"log\"?"},
        {"{'item': 'zeppelin'}", "unknown item \"zeppelin\" ["},
        {"{'item': 'axe\\u0301'}", "stores an accent as a separate character"},
        {"{'item': 'axe\\u00a0'}", "has a no-break space"},
        {"{'items': [null]}", "not null"},
        {"{'cost': {'lag': 1}}", "f:1:11: error: unknown item \"lag\""},
        {"{'cost': {'log': -1}}", "\"log\" must be from 0"},
        {"{'cost': {'log': 1, 'm:log': 2}}", "lists \"log\" twice"},
        {"{'at': [1, 2, 3]}", "[x, y]"},
        {"{'area': [1, 2, 0, 1]}", "at least 1"},
        {"{'home': {}}", "f:1:10: error: the key \"x\" is missing [missing-key]"},
        {"{'route': {'x': 13}}", "[unlucky]"},
        {"{'route': [4]}", "a list of objects"},
        {0},
    };
    for (int i = 0; cases[i][0]; i++) {
        bench b;
        assert_false(read_sample(&b, cases[i][0]));
        assert_contains(listing(&b.rules.report), cases[i][1]);
        assert_int_equal(b.rules.report.count, 1);
        rules_free(&b.rules);
    }
}

TEST(a_number_that_rounds_to_nothing_gets_a_warning)
{
    bench b;
    assert_true(read_sample(&b, "{'rate': 0.001}"));
    assert_contains(listing(&b.rules.report), "warning: 0.001 is so small");
    rules_free(&b.rules);
}

TEST(a_key_is_unknown_only_if_no_part_has_it_and_strictness_makes_that_an_error)
{
    bench b;
    const json *object = begin(&b, "{'x': 4, 'count': 1, 'zzyzx': 1}");
    point p = {0};
    const shape *shapes[] = {&sample_shape, &point_shape};
    void *outs[] = {&b.read, &p};
    assert_true(shape_read_parts(&b.reader, shapes, outs, 2, object));
    assert_int_equal(p.x + b.read.count, 5);
    assert_string_equal(listing(&b.rules.report),
                        "f:1:22: warning: unknown key \"zzyzx\" [unknown-key]\n");
    b.reader.strict = true;
    assert_false(shape_read_parts(&b.reader, shapes, outs, 2, object));
    rules_free(&b.rules);
}

TEST(a_repeated_error_is_listed_once_and_still_fails)
{
    bench b;
    const json *value = begin(&b, "'seven'");
    int32_t number = 0;
    assert_false(key_read(&b.reader, &(key){.type = KEY_NUMBER}, value, &number));
    assert_false(key_read(&b.reader, &(key){.type = KEY_NUMBER}, value, &number));
    assert_int_equal(b.rules.report.count, 1);
    assert_true(key_read(&b.reader, &(key){.type = KEY_NUMBER, .fallback = 7}, NULL, &number));
    assert_int_equal(number, 7);
    rules_free(&b.rules);
}

TEST(a_flood_of_warnings_is_capped_and_hides_no_error)
{
    bench b;
    begin(&b, "0");
    diagnostics *report = &b.rules.report;
    for (int i = 0; i < 5000; i++) {
        diagnostics_warning(report, NULL, "w", "warning %d", i);
    }
    assert_int_equal(diagnostics_result(report, THORP_ERROR_REFUSED, NULL), THORP_OK);
    diagnostics_error(report, NULL, "e", "bad \"%s\"", "\x1b\n\xc2\x9b\xe9\xc3\xa9");
    assert_int_equal(report->count, DIAGNOSTICS_MOST + 2);
    assert_string_equal(report->items[DIAGNOSTICS_MOST].code, "too-many");
    thorp_error error;
    assert_int_equal(diagnostics_result(report, THORP_ERROR_REFUSED, &error), THORP_ERROR_REFUSED);
    assert_string_equal(error.message, "bad \"\\u001b\\u000a\\u009b\\xe9\xc3\xa9\"");
    rules_free(&b.rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_type_is_stored),
        cmocka_unit_test(absent_and_null_keys_take_their_fallbacks),
        cmocka_unit_test(each_wrong_value_gets_one_error),
        cmocka_unit_test(a_number_that_rounds_to_nothing_gets_a_warning),
        cmocka_unit_test(
            a_key_is_unknown_only_if_no_part_has_it_and_strictness_makes_that_an_error),
        cmocka_unit_test(a_repeated_error_is_listed_once_and_still_fails),
        cmocka_unit_test(a_flood_of_warnings_is_capped_and_hides_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
