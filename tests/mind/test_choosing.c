// Which goal starts, when one breaks into another, and what the explanation says of the rest.
#include "support/town.h"

// A kind of its own keeps the stock goals out of the way.
#define ROBOT(goals)                                                                               \
    "{'needs':[{'name':'CHARGE','per_hour':-10},{'name':'OIL','per_hour':-10}],"                   \
    "'schedules':[{'name':'Shift','hourlyCategories':{'0':['SLEEP'],'12':['WORK'],'13':['WORK']}}" \
    "],"                                                                                           \
    "'kinds':[{'name':'robot','needs':['CHARGE','OIL'],'schedule':'Shift'}],'goals':[" goals "]}"
#define GOAL(name, selector, rest)                                                                 \
    "{'name':'" name "','kinds':['robot'],'selectors':[" selector "]," rest "}"
#define WAITS(hours) "'steps':[{'do':'wait','hours':" #hours "}]"
#define LOW(need, level, priority)                                                                 \
    "{'priority':'" priority "','conditions':[{'need':'" need                                      \
    "','operator':'LESS_THAN_OR_EQUAL_TO','value':" #level "}]}"
#define ONE_ROBOT "{'creatures':[{'id':'r','kind':'robot','at':[5,5]}]}"

TEST(the_highest_priority_that_can_start_wins)
{
    town *t =
        town_open(ROBOT(GOAL("Low", "{'priority':'WANT_NORMAL'}", WAITS(1)) "," GOAL(
                      "High", "{'priority':'JOB_URGENT'}",
                      WAITS(1)) "," GOAL("Top", "{'priority':'HIGHEST'}",
                                         "'steps':[{'do':'find_goods','goods':'iron'},'go']")),
                  ONE_ROBOT);
    town_step(t, 3 * HOUR);
    assert_int_equal(town_log_count(t, "goal_start High"), 3);
    assert_int_equal(town_log_count(t, "goal_start"), 3);
    assert_string_equal(town_why_goal(t, "r", "Top"),
                        "it carries no iron to spare; no shared iron is to be had");
    assert_string_equal(town_why_goal(t, "r", "Low"),
                        "it could start, but \"High\" was chosen at JOB_URGENT");
    assert_string_equal(town_why_goal(t, "r", "Work"), "it is not for the kind robot");
    town_close(t);
}

TEST(equal_priorities_are_shuffled)
{
    town *t = town_open(ROBOT(GOAL("A", "{'priority':'LOWEST'}", WAITS(0.01)) "," GOAL(
                            "B", "{'priority':'LOWEST'}", WAITS(0.01))),
                        ONE_ROBOT);
    town_step(t, 4 * HOUR);
    int a = town_log_count(t, "goal_start A");
    int b = town_log_count(t, "goal_start B");
    assert_in_range(100 * a / (a + b), 40, 60);
    town_close(t);
}

TEST(a_goal_waits_for_its_hours_and_a_missing_hour_borrows_hour_zero)
{
    town *t = town_open(
        ROBOT(GOAL("Toil", "{'priority':'JOB_NORMAL','scheduleCategory':'WORK'}",
                   WAITS(0.1)) "," GOAL("Doze", "{'priority':'LOWEST','scheduleCategory':'SLEEP'}",
                                        WAITS(0.1))),
        ONE_ROBOT);
    town_step(t, 10);
    assert_string_equal(town_text(t, "creatures.r.goal"), "Doze");
    assert_string_equal(town_why_goal(t, "r", "Toil"), "its schedule has no WORK in this hour");
    assert_in_range(town_await(t, "goal_start Toil", DAY), 4 * HOUR, 5 * HOUR + 80);
    town_close(t);
}

TEST(an_urgent_need_interrupts_on_the_tick_after_its_threshold)
{
    town *t = town_open(ROBOT(GOAL("Long", "{'priority':'NEED_NORMAL'}", WAITS(100)) "," GOAL(
                            "Charge", LOW("CHARGE", 75, "NEED_URGENT"), WAITS(1))),
                        ONE_ROBOT);
    assert_in_range(town_await(t, "goal_start Charge", DAY), 5 * HOUR / 2, 5 * HOUR / 2 + 2);
    assert_int_equal(town_log_count(t, "goal_end Long interrupted"), 1);
    town_close(t);
}

TEST(a_lesser_need_does_not_interrupt_unless_its_selector_says_so)
{
    town *t =
        town_open(ROBOT(GOAL("Long", "{'priority':'LOWEST'}", WAITS(100)) "," GOAL(
                      "Charge", LOW("CHARGE", 75, "NEED_NORMAL"),
                      WAITS(1)) "," GOAL("Oil",
                                         "{'priority':'WANT_NORMAL','interrupts':true,'conditions':"
                                         "[{'need':'OIL','operator':'LESS_THAN','value':50}]}",
                                         WAITS(1))),
                  ONE_ROBOT);
    town_step(t, 4 * HOUR);
    assert_contains(town_why_goal(t, "r", "Charge"), "does not interrupt");
    assert_in_range(town_await(t, "goal_start Oil", DAY), 5 * HOUR, 5 * HOUR + 3);
    town_close(t);
}

TEST(two_equally_urgent_needs_do_not_make_it_dither)
{
    town *t = town_open(ROBOT(GOAL("Charge", LOW("CHARGE", 90, "NEED_URGENT"), WAITS(4)) "," GOAL(
                            "Oil", LOW("OIL", 80, "NEED_URGENT"), WAITS(4))),
                        ONE_ROBOT);
    town_step(t, DAY);
    assert_int_equal(town_log_count(t, "interrupted"), 0);
    assert_int_equal(town_log_count(t, "goal_start"), 6);
    town_close(t);
}

TEST(an_urgent_need_that_cannot_be_met_stops_no_other_work)
{
    town *t = town_open(ROBOT(GOAL("Long", "{'priority':'LOWEST'}", WAITS(100)) "," GOAL(
                            "Refuel", LOW("CHARGE", 90, "HIGHEST"),
                            "'steps':[{'do':'find_goods','goods':'iron'},'go','consume']")),
                        ONE_ROBOT);
    town_step(t, 10 * HOUR);
    assert_int_equal(town_log_count(t, "goal_end"), 0);
    town_do(t, "{'do':'add_stock','at':[9,9],'stock':{'iron':1}}");
    town_await(t, "goal_start Refuel", HOUR + 2);
    town_close(t);
}

TEST(the_cooldown_of_a_goal_that_achieves_nothing_doubles)
{
    town *t = town_open(ROBOT(GOAL("Futile", "{'priority':'HIGHEST'}",
                                   "'retry':2,'steps':[{'do':'wait','hours':0.01},'fail']")),
                        ONE_ROBOT);
    int64_t before = town_await(t, "goal_end Futile failed", HOUR);
    for (int64_t rest = 2 * HOUR; rest <= 8 * HOUR; rest *= 2) {
        assert_contains(town_why_goal(t, "r", "Futile"), "achieving nothing");
        assert_contains(town_why_goal(t, "r", "Futile"), "; fail failed");
        int64_t now = town_await(t, "goal_end Futile failed", DAY);
        assert_in_range(now - before, rest, rest + HOUR / 3);
        before = now;
    }
    town_close(t);
}

TEST(a_cooldown_also_follows_success)
{
    town *t = town_open(ROBOT(GOAL("Rare", "{'priority':'LOWEST'}", "'cooldown':5," WAITS(1))),
                        ONE_ROBOT);
    town_step(t, 23 * HOUR);
    assert_int_equal(town_log_count(t, "goal_end Rare done"), 4);
    town_close(t);
}

TEST(not_any_and_all_combine_and_explain_themselves)
{
    town *t = town_open(
        ROBOT(GOAL("Picky",
                   "{'priority':'LOWEST','conditions':[{'any':["
                   "{'not':{'need':'OIL','operator':'GREATER_THAN','value':50}},"
                   "{'all':[{'type':'MONTH','from':11,'to':1},{'type':'EXISTS','of':'home'}]}]}]}",
                   WAITS(1))),
        ONE_ROBOT);
    assert_string_equal(town_why_goal(t, "r", "Picky"), "OIL is 100, above 50 and it has no home");
    assert_in_range(town_await(t, "goal_start Picky", DAY), 5 * HOUR, 5 * HOUR + HOUR / 3);
    town_close(t);
}

TEST(an_order_breaks_in_or_waits_its_turn_and_can_expire)
{
    town *t = town_open(ROBOT(GOAL("Long", "{'priority':'LOWEST'}",
                                   WAITS(3)) ",{'name':'Soon','expiryHours':1," WAITS(1) "}"),
                        ONE_ROBOT);
    town_step(t, 10);
    town_do(t, "{'do':'order','target':'r','goal':'Soon','priority':'JOB_URGENT'}");
    town_step(t, 4 * HOUR);
    assert_int_equal(town_log_count(t, "goal_start Soon"), 0);
    town_do(t, "{'do':'order','target':'r','goal':'Go to','to':[9,5]}");
    town_await(t, "goal_end Go to done 9,5", HOUR / 4);
    town_close(t);
}

TEST(an_idle_citizen_has_a_reason_for_every_goal)
{
    town *t = town_open(NULL, "{'start':{'hour':10},'map':{'size':[64,64],'paint':[{'rect':[30,0,2,"
                              "64],'terrain':'water'}]},"
                              "'buildings':[{'type':'barn','at':[40,4],'stock':{'berries':50}}],"
                              "'creatures':[{'id':'ada','at':[10,20],'needs':{'FOOD':30}}]}");
    town_step(t, 100);
    assert_contains(town_why_goal(t, "ada", "Eat"), "no shared food can be reached");
    assert_contains(town_why_goal(t, "ada", "Work"), "no job for general labour is open");
    assert_contains(town_why_goal(t, "ada", "Bring food home"), "it has no home");
    for (int32_t goal = 1; goal <= thorp_rules_count(t->rules, "goals"); goal++) {
        assert_true(strlen(town_why_goal(t, "ada", thorp_rules_name(t->rules, "goals", goal))) >
                    10);
    }
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_priority_that_can_start_wins),
        cmocka_unit_test(equal_priorities_are_shuffled),
        cmocka_unit_test(a_goal_waits_for_its_hours_and_a_missing_hour_borrows_hour_zero),
        cmocka_unit_test(an_urgent_need_interrupts_on_the_tick_after_its_threshold),
        cmocka_unit_test(a_lesser_need_does_not_interrupt_unless_its_selector_says_so),
        cmocka_unit_test(two_equally_urgent_needs_do_not_make_it_dither),
        cmocka_unit_test(an_urgent_need_that_cannot_be_met_stops_no_other_work),
        cmocka_unit_test(the_cooldown_of_a_goal_that_achieves_nothing_doubles),
        cmocka_unit_test(a_cooldown_also_follows_success),
        cmocka_unit_test(not_any_and_all_combine_and_explain_themselves),
        cmocka_unit_test(an_order_breaks_in_or_waits_its_turn_and_can_expire),
        cmocka_unit_test(an_idle_citizen_has_a_reason_for_every_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
