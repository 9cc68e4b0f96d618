// The chronicle: its log, statistics, warnings and achievements.
#include "support/town.h"

#include <stdlib.h>
#include <string.h>

#define ADA "{'id':'ada','at':[10,20]}"
#define HOUSE "{'id':'home','type':'wood_house','at':[20,4]}"

static thorp_json *chronicle_of(const town *t)
{
    thorp_bytes bytes;
    thorp_json *chronicle = NULL;
    assert_int_equal(thorp_world_chronicle(t->world, &bytes, NULL), THORP_OK);
    assert_int_equal(thorp_json_parse(NULL, "chronicle", bytes.data, bytes.size, &chronicle, NULL),
                     THORP_OK);
    thorp_bytes_free(&bytes);
    return chronicle;
}

static const char *text_of(const thorp_json *object, const char *key)
{
    return thorp_json_text(thorp_json_get(object, key));
}

static long number_at(const thorp_json *list, int32_t index)
{
    return strtol(thorp_json_text(thorp_json_at(list, index)), NULL, 10);
}

TEST(the_log_tells_what_happened_and_survives_a_save)
{
    town *t = town_open("{'patches':[{'section':'notable_events','name':'warning','delete':true}],"
                        "'kinds':[{'name':'ox','needs':['FOOD']}]}",
                        "{'start':{'month':2},'buildings':[" HOUSE "],'creatures':[" ADA
                        ",{'at':[11,20]},{'id':'ox','kind':'ox','at':[60,60]}]}");
    town_do(t, "{'do':'ignite','target':'home'}");
    town_step(t, 5 * DAY);
    assert_int_equal(town_log_count(t, "death starvation"), 3);
    town_reload(t);
    thorp_json *chronicle = chronicle_of(t);
    const thorp_json *events = thorp_json_get(chronicle, "events");
    assert_string_equal(text_of(thorp_json_at(events, 0), "text"), "Fire broke out: wood_house.");
    assert_string_equal(text_of(thorp_json_at(events, 1), "type"), "burnt_down");
    assert_string_equal(text_of(thorp_json_at(events, 1), "subject"), "home");
    const thorp_json *last = thorp_json_at(events, thorp_json_count(events) - 1);
    assert_string_equal(text_of(last, "text"), "Someone died: starvation.");
    assert_string_equal(text_of(last, "month"), "5");
    assert_string_equal(text_of(last, "count"), "2");
    thorp_json_destroy(chronicle);
    town_close(t);
}

TEST(a_long_history_stays_bounded_and_thins_with_age)
{
    town *t = town_open(NULL, "{'buildings':[{'id':'barn','type':'barn','at':[4,4]}]}");
    for (int day = 0; day < 600; day++) {
        town_do(t, "{'do':'add_stock','target':'barn','stock':{'berries':1}}");
        thorp_id hut = town_do(t, "{'do':'place','type':'wood_house','at':[30,30]}");
        town_do(t, "{'do':'ignite','target':%llu}", (unsigned long long)hut);
        town_step(t, DAY);
    }
    thorp_json *chronicle = chronicle_of(t);
    const thorp_json *events = thorp_json_get(chronicle, "events");
    const thorp_json *ticks = thorp_json_get(chronicle, "sample_ticks");
    const thorp_json *statistics = thorp_json_get(chronicle, "statistics");
    assert_int_equal(thorp_json_count(events), 200);
    assert_int_equal(strtol(text_of(thorp_json_at(events, 0), "tick"), NULL, 10), 500 * DAY);
    assert_int_equal(thorp_json_count(ticks), 120);
    for (int i = 0; i < 120; i++) {
        assert_int_equal(number_at(thorp_json_get(statistics, "food"), i),
                         number_at(ticks, i) / DAY);
        assert_int_equal(number_at(thorp_json_get(statistics, "buildings"), i), 1);
    }
    assert_int_equal(number_at(ticks, 0), 0);
    assert_in_range(number_at(ticks, 1), 8 * DAY, 50 * DAY);
    assert_int_equal(number_at(ticks, 119 - 24), (600 - 24) * DAY);
    thorp_json_destroy(chronicle);
    town_close(t);
}

TEST(food_is_warned_of_days_before_it_runs_out_and_lifted_when_more_comes)
{
    town *t = town_open(NULL, "{'creatures':[" ADA "],'buildings':[{'id':'barn','type':'barn',"
                              "'at':[4,4],'stock':{'berries':50}}]}");
    assert_true(town_await(t, "warning low_food", 5 * DAY) > DAY);
    assert_true(town_number(t, "warnings.low_food.hours_left") >= 48);
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "stock.berries") > 0);
    town_do(t, "{'do':'add_stock','target':'barn','stock':{'berries':200}}");
    town_await(t, "warning_lifted low_food", HOUR);
    assert_false(town_number(t, "warnings.low_food.raised"));
    assert_int_equal(town_log_count(t, "warning low_food"), 1);
    town_close(t);
}

static town *open_before_winter(int firewood)
{
    return town_open(NULL,
                     "{'start':{'month':4},'creatures':[" ADA "],'buildings':[" HOUSE ","
                     "{'type':'barn','at':[4,4],'stock':{'berries':500}},"
                     "{'type':'stockpile','at':[30,4],'stock':{'firewood':%d}}]}",
                     firewood);
}

TEST(fuel_is_warned_of_before_winter_or_while_it_burns_too_fast)
{
    town *t = open_before_winter(0);
    town_await(t, "warning low_fuel", DAY);
    town_close(t);

    t = open_before_winter(16);
    assert_true(town_await(t, "warning low_fuel", 8 * DAY) > 4 * DAY);
    assert_true(town_number(t, "stock.firewood") > 4);
    town_close(t);

    t = open_before_winter(100);
    town_step(t, 8 * DAY);
    assert_int_equal(town_log_count(t, "warning low_fuel"), 0);
    town_close(t);
}

TEST(an_achievement_is_earned_once_when_its_conditions_have_held_long_enough)
{
    town *t =
        town_open("{'achievements':[{'name':'roofed','text':'Keep a house.','hours':10,'when':"
                  "{'type':'MEASURE','measure':'buildings','buildings':'wood_house',"
                  "'operator':'GREATER_THAN','value':0}}]}",
                  "{'buildings':[" HOUSE "]}");
    town_do(t, "{'do':'build','type':'wood_house','at':[40,40]}");
    town_step(t, 8 * HOUR);
    town_do(t, "{'do':'remove','target':'home'}");
    town_step(t, 20 * HOUR);
    thorp_json *chronicle = chronicle_of(t);
    assert_contains(
        text_of(thorp_json_get(thorp_json_get(chronicle, "achievements"), "roofed"), "reason"),
        "buildings is 0");
    thorp_json_destroy(chronicle);
    town_do(t, "{'do':'place','id':'second','type':'wood_house','at':[20,4]}");
    assert_int_equal(town_await(t, "achievement roofed", DAY), 39 * HOUR);
    town_do(t, "{'do':'remove','target':'second'}");
    town_reload(t);
    town_step(t, DAY);
    assert_true(town_number(t, "achievements.roofed.earned"));
    assert_int_equal(town_log_count(t, "achievement roofed"), 1);
    town_close(t);
}

TEST(content_that_cannot_work_is_refused)
{
    static const char *const mistakes[][2] = {
        {"{'notable_events':[{'name':'step','text':'x'}]}", "depend on the host"},
        {"{'statistics':[{'name':'x','measure':'stock'}]}", "needs \"goods\""},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        thorp_rules *rules = town_rules(mistakes[i][0]);
        thorp_error error;
        assert_int_equal(thorp_rules_finish(rules, &error), THORP_ERROR_CONTENT);
        assert_contains(error.message, mistakes[i][1]);
        thorp_rules_destroy(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_log_tells_what_happened_and_survives_a_save),
        cmocka_unit_test(a_long_history_stays_bounded_and_thins_with_age),
        cmocka_unit_test(food_is_warned_of_days_before_it_runs_out_and_lifted_when_more_comes),
        cmocka_unit_test(fuel_is_warned_of_before_winter_or_while_it_burns_too_fast),
        cmocka_unit_test(an_achievement_is_earned_once_when_its_conditions_have_held_long_enough),
        cmocka_unit_test(content_that_cannot_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
