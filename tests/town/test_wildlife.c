// Deer and wolves.
#include "support/town.h"

#define HUNGRY_WOLF "{'id':'wolf','kind':'wolf','at':[40,50],'needs':{'FOOD':14}}"
#define FIELD "'map':{'size':[160,100]},'start':{'month':4}"
// Keeps citizens where they are put.
#define IDLE                                                                                       \
    "{'goals':[{'name':'Stand','selectors':[{'priority':'JOB_URGENT'}],'steps':[{'do':'wait','"    \
    "hours':1}]}]}"

TEST(there_is_no_wildlife_without_the_switch)
{
    town *t = town_open(NULL, "{'map':{'generate':96},'creatures':[{'kind':'deer','at':[48,48]},"
                              "{'id':'doe','kind':'deer','at':[49,48]}]}");
    town_step(t, YEAR);
    assert_true(town_number(t, "creature_counts.deer") == 2);
    assert_true(town_number(t, "creature_counts.wolf") == 0);
    assert_true(town_log_count(t, "doe action_end Graze Browse pass") > 50);
    town_close(t);
}

TEST(deer_breed_up_to_the_cap_and_no_further)
{
    town *t = town_open("{'patches':[{'section':'kinds','name':'wolf','remove':'wild'}]}",
                        "{'map':{'size':[90,100]},'wildlife':true}");
    assert_true(town_number(t, "creature_counts.deer") == 14);
    for (int month = 0; month < 36; month++) {
        town_step(t, DAY);
        assert_true(town_number(t, "creature_counts.deer") <= 20);
    }
    assert_true(town_number(t, "creature_counts.deer") == 20);
    town_close(t);
}

TEST(deer_come_back_to_land_that_was_hunted_empty)
{
    town *t = town_open(NULL, "{'map':{'size':[128,128]},'wildlife':true}");
    for (thorp_id id; (id = thorp_world_next(t->world, THORP_CREATURE, 0)) != 0;) {
        town_do(t, "{'do':'remove','target':%llu}", (unsigned long long)id);
    }
    town_step(t, YEAR);
    assert_true(town_number(t, "creature_counts.deer") >= 3);
    town_close(t);
}

TEST(wolves_and_deer_live_side_by_side_for_years)
{
    town *t = town_open(NULL, "{'map':{'generate':192},'wildlife':true}");
    town_step_audited(t, 8 * YEAR, YEAR);
    assert_true(town_log_count(t, "death wolves") > 30);
    assert_true(town_number(t, "creature_counts.deer") > 50);
    assert_true(town_number(t, "creature_counts.wolf") == 3);
    assert_int_equal(town_log_count(t, "death starvation"), 0);
    town_close(t);
}

TEST(a_hungry_wolf_runs_down_a_fleeing_deer)
{
    town *t = town_open(NULL, "{" FIELD ",'creatures':[" HUNGRY_WOLF
                              ",{'id':'doe','kind':'deer','at':[55,50]}]}");
    town_await(t, "doe goal_start Panic", HOUR);
    town_reload(t);
    town_await(t, "doe death wolves", 6 * DAY);
    assert_true(town_number(t, "creatures.wolf.needs.FOOD") > 90);
    assert_true(town_number(t, "deaths.total") == 0);
    town_close(t);
}

static int killed_in_twenty_meetings(const char *scenario)
{
    int killed = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        town *t = town_open_with(town_rules(IDLE), seed, scenario);
        town_step(t, 4 * HOUR);
        killed += (int)town_number(t, "deaths.wolves");
        town_close(t);
    }
    return killed;
}

TEST(a_wolf_can_kill_a_lone_citizen_but_not_one_in_company)
{
    assert_in_range(
        killed_in_twenty_meetings("{" FIELD ",'creatures':[" HUNGRY_WOLF ",{'at':[55,50]}]}"), 2,
        14);
    assert_int_equal(killed_in_twenty_meetings("{" FIELD ",'creatures':[" HUNGRY_WOLF
                                               ",{'at':[55,50]},{'at':[56,50]}]}"),
                     0);
}

TEST(a_citizen_indoors_is_safe_and_sleeps_on)
{
    town *t = town_open(NULL, "{'start':{'month':4,'hour':23},'buildings':[{'id':'home',"
                              "'type':'wood_house','at':[20,4]}],'creatures':[{'id':'ada',"
                              "'at':[22,9],'home':'home','needs':{'SLEEP':10}}]}");
    town_await(t, "action_start Sleep in bed goal SleepInBed", 2 * HOUR);
    town_do(t, "{'do':'spawn','id':'wolf','kind':'wolf','at':[22,10],'needs':{'FOOD':14}}");
    town_step(t, 2 * HOUR);
    assert_int_equal(town_log_count(t, "Panic"), 0);
    assert_contains(town_why_goal(t, "wolf", "Stalk a lone citizen"),
                    "no lone citizen in the open");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_no_wildlife_without_the_switch),
        cmocka_unit_test(deer_breed_up_to_the_cap_and_no_further),
        cmocka_unit_test(deer_come_back_to_land_that_was_hunted_empty),
        cmocka_unit_test(wolves_and_deer_live_side_by_side_for_years),
        cmocka_unit_test(a_hungry_wolf_runs_down_a_fleeing_deer),
        cmocka_unit_test(a_wolf_can_kill_a_lone_citizen_but_not_one_in_company),
        cmocka_unit_test(a_citizen_indoors_is_safe_and_sleeps_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
