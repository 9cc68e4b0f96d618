// `thorp bench`: its city really works and sleeps. Nothing here depends on how fast it runs.
#include "cli/program.h"

TEST(the_city_works_by_day_and_sleeps_by_night)
{
    shell(0, "thorp bench --citizens 1000 --json");
    assert_int_equal(printed_number("citizens"), 1000);
    assert_int_equal(printed_number("ticks"), 18000);
    assert_int_equal(printed_number("deaths"), 0);
    assert_int_equal(printed_number("refused_commands"), 0);
    assert_true(printed_number("trips") >= 12);
    assert_true(printed_number("cells_walked") >= 175);
    assert_true(printed_number("items_made") >= 19);
    assert_true(printed_number("map_edits") > 0);
    assert_true(thorp_json_scaled(thorp_json_get(printed_json(), "share_asleep"), 100, 0) >= 95);
}

// Each ceiling is above what a city of this size takes per citizen and day. A much
// smaller one is too narrow for long trips.
TEST(counted_work_stays_within_its_budget)
{
    static const struct {
        const char *name;
        int64_t most;
    } budget[] = {{"wakes", 88},     {"plans", 55},         {"routes", 17},         {"rankings", 5},
                  {"listings", 185}, {"path_cells", 27000}, {"rebuild_steps", 9800}};
    shell(0, "thorp bench --citizens 6400 --json");
    int64_t trips = printed_number("trips");
    assert_true(trips >= 12);
    assert_true(thorp_json_scaled(thorp_json_get(printed_json(), "long_trips"), 100, 0) >= trips);
    const thorp_json *counted = thorp_json_get(printed_json(), "counted_work");
    for (size_t i = 0; i < sizeof budget / sizeof *budget; i++) {
        int64_t taken = thorp_json_scaled(thorp_json_get(counted, budget[i].name), 1, -1);
        if (taken < 1 || taken > budget[i].most) {
            fail_msg("%s: %d, against a budget of %d", budget[i].name, (int)taken,
                     (int)budget[i].most);
        }
    }
}

TEST(threads_change_no_digest_and_the_city_passes_the_audit)
{
    uint64_t alone = digest_after("thorp bench --citizens 150 --ticks 500 --json --scenario city");
    assert_true(alone == digest_after("thorp bench --citizens 150 --ticks 500 --json --threads 3"));
    assert_true(alone == digest_after("thorp run city --ticks 12500 --audit --json"));
}

TEST(the_full_city_has_wildlife_and_bridges_and_is_as_busy)
{
    uint64_t shared =
        digest_after("thorp bench --full --citizens 900 --threads 3 --json --scenario city");
    assert_int_equal(printed_number("refused_commands"), 0);
    assert_true(printed_number("trips") >= 12);
    assert_true(printed_number("cells_walked") >= 175);
    assert_true(printed_number("items_made") >= 19);
    assert_true(shared == digest_after("thorp run city --ticks 30000 --threads 1 --json"));
    static const char *const present[] = {"\"bridge\"", "\"hill\"", "\"water\"", "\"deer\""};
    for (size_t i = 0; i < sizeof present / sizeof *present; i++) {
        assert_contains(file_text("out"), present[i]);
    }
    refused("thorp run --threads 0", "from 1 to 256");
}

TEST(the_smallest_city_prints_as_text)
{
    shell(0, "thorp bench --citizens 1 --ticks 1");
    assert_contains(file_text("out"), "ns per citizen and tick");
    refused("thorp bench", "--citizens");
    refused("thorp bench --citizens 0", "from 1 to");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_city_works_by_day_and_sleeps_by_night),
        SCRATCH_TEST(counted_work_stays_within_its_budget),
        SCRATCH_TEST(threads_change_no_digest_and_the_city_passes_the_audit),
        SCRATCH_TEST(the_full_city_has_wildlife_and_bridges_and_is_as_busy),
        SCRATCH_TEST(the_smallest_city_prints_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
