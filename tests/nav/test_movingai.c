// The Moving AI reader takes files as people save them, and says where a bad one goes wrong.
#include "bench/movingai.h"
#include "fixture.h"

#include <stdio.h>

#define MAP_PATH "nav_movingai.map"
#define SCENARIO_PATH "nav_movingai.scen"
#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"
#define MAP HEADER ".GS@\nOTW.\n"
#define SCENARIO "version 1\n0\ta.map\t4\t2\t0\t0\t2\t1\t2.5\n"

typedef enum encoding {
    BYTES,
    UTF16_LITTLE,
    UTF16_BIG,
} encoding;

static void write_file(const char *path, const char *text, encoding form)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(form == UTF16_LITTLE ? "\xff\xfe" : form == UTF16_BIG ? "\xfe\xff" : "", file);
    for (; *text; text++) {
        char wide[3] = {0, *text, 0};
        fwrite(form == UTF16_BIG ? wide : wide + 1, 1, form == BYTES ? 1 : 2, file);
    }
    assert_int_equal(fclose(file), 0);
}

static thorp_result read_texts(const char *map_text, const char *scenario, encoding form,
                               movingai_set *set, thorp_error *error)
{
    write_file(MAP_PATH, map_text, form);
    write_file(SCENARIO_PATH, scenario, form);
    thorp_result result = movingai_read(MAP_PATH, SCENARIO_PATH, set, error);
    remove(MAP_PATH);
    remove(SCENARIO_PATH);
    return result;
}

static void untidy_files_read_like_clean_ones(void **state)
{
    (void)state;
    static const struct {
        const char *map, *scenario;
        encoding form;
    } cases[] = {
        {MAP, SCENARIO, BYTES},
        {MAP, SCENARIO, UTF16_LITTLE},
        {MAP, SCENARIO, UTF16_BIG},
        {"\xef\xbb\xbf" MAP "\n \n", "\xef\xbb\xbf" SCENARIO "\n\n", BYTES},
        {"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.",
         "version 1.0\r\n0 a.map 4 2 0 0 2 1 2.5", BYTES},
        {"Type octile\rWidth\t4 \rHeight  2\r\rMAP\r.GS@ \rOTW.\t\r",
         " 0  my maps/\xc3\xa5.map 4 2 0 0 2 1 2.50 \r", BYTES},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        movingai_set set;
        thorp_error error;
        assert_int_equal(read_texts(cases[i].map, cases[i].scenario, cases[i].form, &set, &error),
                         THORP_OK);
        assert_true(set.width == 4 && set.height == 2 && set.query_count == 1);
        assert_memory_equal(set.costs, "\1\1\1\0\0\0\0\1", 8);
        const movingai_query *q = set.queries;
        assert_true(q->start.x == 0 && q->goal.x == 2 && q->goal.y == 1 && q->length == 2.5);
        movingai_free(&set);
    }
}

static void a_bad_file_is_refused_with_its_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"", SCENARIO, "map:1:1: error: the file ends before"},
        {SCENARIO, MAP, "map:1:1: error: expected \"type\""},
        {"height 2\nmap\n", SCENARIO, "map:2:1: error: \"height\" and \"width\" must"},
        {"height 16385\n", SCENARIO, "map:1:8: error: the height is \"16385\""},
        {"\r\n\r\nwidth 99999999999999999999", SCENARIO, "map:3:7: error: the width is"},
        {HEADER "....\n", SCENARIO, "map:6:1: error: the map ends after 1 of its 2 rows"},
        {HEADER "....\n...\n", SCENARIO, "map:6:1: error: the row has 3 cells"},
        {HEADER "..x.\n", SCENARIO, "map:5:3: error: unknown terrain 'x'"},
        {MAP "....\n", SCENARIO, "map:7:1: error: the map has more than its 2 rows"},
        {MAP, "", "scen:1:1: error: the file is empty"},
        {MAP, "version 2\n", "scen:1:9: error: the version is \"2\""},
        {MAP, SCENARIO "0 a 4 2 0 0 2 1\n", "scen:3:1: error: a query needs 9 fields"},
        {MAP, SCENARIO "0 a 2 4 0 0 1 1 1\n", "scen:3:5: error: the query is for a map of 2 x 4"},
        {MAP, SCENARIO "0 a 4 2 0 0 4 1 1\n", "scen:3:13: error: the goal's x is \"4\""},
        {MAP, SCENARIO "0 a 4 2 0 -1 2 1 1\n", "scen:3:11: error: the start's y is \"-1\""},
        {MAP, SCENARIO "0 a 4 2 0 0 2 1 2,5\n", "scen:3:17: error: the length is \"2,5\""},
        {MAP, SCENARIO "0 a 4 2 0 0 2 1 nan\n", "scen:3:17: error: the length is \"nan\""},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        movingai_set set;
        thorp_error error;
        assert_int_equal(read_texts(cases[i][0], cases[i][1], BYTES, &set, &error),
                         THORP_ERROR_CONTENT);
        if (!strstr(error.message, cases[i][2])) {
            fail_msg("expected \"%s\" in \"%s\"", cases[i][2], error.message);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_read_like_clean_ones),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
