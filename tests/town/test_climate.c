// Day and night, the seasons, and the weather.
#include "support/town.h"

static int attribute(const town *t, const char *name)
{
    return thorp_world_attribute(t->world, 0, thorp_rules_find(t->rules, "attributes", name));
}

static bool status(const town *t, const char *name)
{
    return thorp_world_status(t->world, 0, thorp_rules_find(t->rules, "statuses", name));
}

static int dark_hours_in_month(int month)
{
    town *t = town_open(NULL, "{'start':{'month':%d,'hour':0}}", month);
    int dark = 0;
    for (int hour = 0; hour < 24; hour++, town_step(t, HOUR)) {
        assert_true(hour != 1 || status(t, "night"));
        assert_true(hour != 13 || (!status(t, "night") && attribute(t, "daylight") == 100));
        assert_int_equal(attribute(t, "season"), month / 3);
        dark += status(t, "night");
    }
    town_close(t);
    return dark;
}

TEST(winter_nights_are_longer)
{
    assert_true(dark_hours_in_month(10) >= dark_hours_in_month(4) + 3);
}

TEST(years_differ_but_summer_is_warm_and_winter_cold)
{
    town *t = town_open(NULL, "{'start':{'month':4,'hour':12}}");
    int coolest = 100;
    int warmest = -100;
    for (int year = 0; year < 30; year++) {
        int summer = attribute(t, "temperature");
        coolest = summer < coolest ? summer : coolest;
        warmest = summer > warmest ? summer : warmest;
        town_step(t, YEAR / 2);
        assert_true(attribute(t, "temperature") < 0);
        town_step(t, YEAR / 2);
    }
    assert_true(coolest >= 18 && warmest >= coolest + 3);
    town_close(t);
}

TEST(it_rains_when_mild_and_snows_when_cold)
{
    town *t = town_open(NULL, "{}");
    int rainy = 0;
    int snowy = 0;
    for (int hour = 0; hour < 5 * 288; hour++, town_step(t, HOUR)) {
        assert_false(status(t, "rain") && attribute(t, "temperature") < 2);
        assert_false(status(t, "snow") && attribute(t, "temperature") > 1);
        rainy += status(t, "rain");
        snowy += status(t, "snow");
    }
    assert_in_range(rainy, 150, 400);
    assert_in_range(snowy, 50, 250);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winter_nights_are_longer),
        cmocka_unit_test(years_differ_but_summer_is_warm_and_winter_cold),
        cmocka_unit_test(it_rains_when_mild_and_snows_when_cold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
