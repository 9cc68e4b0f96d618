// Thoughts, the mood that they add up to, and breaks.
#include "support/town.h"

#define MOODS(thoughts)                                                                            \
    "{'thoughts':[{'name':'relief','mood':30,'hours':5}," thoughts "],"                            \
    "'goals':[{'name':'Mope','steps':[{'do':'wait','hours':2}]}],"                                 \
    "'breaks':[{'name':'moping','below':20,'percent':100,'goal':'Mope','thought':'relief','rest_"  \
    "hours':9}],"                                                                                  \
    "'patches':[{'section':'kinds','name':'citizen','field':'mood','set':{'breaks':'moping'}}]}"
#define PEOPLE                                                                                     \
    "{'start':{'month':3,'hour':8},'map':{'size':[32,32],'paint':[{'rect':[8,0,1,32],'terrain':'"  \
    "rock'}]},"                                                                                    \
    "'buildings':[{'type':'barn','at':[14,2],'stock':{'bread':50}}],"                              \
    "'creatures':[{'id':'ada','at':[10,10]},{'id':'bo','at':[12,10]},{'id':'cy','at':[6,10]}]}"

static int mood_of(const town *t, const char *label)
{
    return town_entity(t, label).mood;
}

TEST(memories_stack_up_to_a_limit_and_fade)
{
    town *t = town_open(MOODS("{'name':'slight','mood':-5,'hours':3,'stacks':2}"), PEOPLE);
    for (int i = 0; i < 3; i++) {
        town_do(t, "{'do':'add_thought','target':'ada','thought':'slight'}");
    }
    town_step(t, 2 * HOUR);
    town_reload(t);
    assert_int_equal(mood_of(t, "ada"), 40);
    assert_string_equal(town_text(t, "creatures.ada.thoughts.0.thought"), "slight");
    town_step(t, 2 * HOUR);
    assert_int_equal(mood_of(t, "ada"), 50);
    town_close(t);
}

TEST(thoughts_come_of_conditions_items_goals_and_events)
{
    town *t = town_open(
        MOODS(
            "{'name':'peckish','mood':-1,'when':{'need':'FOOD','operator':'LESS_THAN','value':50}},"
            "{'name':'loaf','mood':2,'hours':9,'items':'grain'},"
            "{'name':'meal','mood':4,'hours':9,'goals':'Eat at once'},"
            "{'name':'loss','mood':-8,'hours':9,'event':{'type':'fell_ill','whom':'witnesses'}}"),
        PEOPLE);
    town_do(t, "{'do':'infect','target':'bo','disease':'influenza'}");
    assert_int_equal(mood_of(t, "ada"), 42);
    assert_int_equal(mood_of(t, "bo"), 50);
    assert_int_equal(mood_of(t, "cy"), 50); // behind the rock
    town_do(t, "{'do':'set_need','target':'ada','need':'FOOD','value':15}");
    town_do(t, "{'do':'set_need','target':'cy','need':'FOOD','value':45}");
    town_step(t, 2 * HOUR);
    assert_int_equal(mood_of(t, "ada"), 48);
    assert_int_equal(mood_of(t, "cy"), 49);
    assert_contains(town_refusal(t, "{'do':'add_thought','target':'ada','thought':'peckish'}"),
                    "never remembered");
    town_close(t);
}

TEST(a_low_mood_breaks_and_then_holds_for_a_time)
{
    town *t = town_open(MOODS("{'name':'ruin','mood':-40,'hours':99}"), PEOPLE);
    town_do(t, "{'do':'add_thought','target':'ada','thought':'ruin'}");
    int64_t first = town_await(t, "ada mental_break moping", HOUR + 1);
    town_await(t, "ada goal_start Mope", 3);
    assert_int_equal(mood_of(t, "ada"), 40);
    assert_in_range(town_await(t, "ada mental_break", 12 * HOUR) - first, 9 * HOUR, 11 * HOUR);
    assert_int_equal(town_log_count(t, "mental_break"), 2);
    town_close(t);
}

TEST(a_thought_that_could_never_count_is_a_mistake)
{
    const char *mistakes[][2] = {
        {"{'thoughts':[{'name':'a','mood':1,'items':'ale'}]}", "needs \"hours\""},
        {"{'thoughts':[{'name':'a','mood':1,'hours':1,'event':{'type':'step'}}]}",
         "depend on the host"},
    };
    for (int i = 0; i < 2; i++) {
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
        cmocka_unit_test(memories_stack_up_to_a_limit_and_fade),
        cmocka_unit_test(thoughts_come_of_conditions_items_goals_and_events),
        cmocka_unit_test(a_low_mood_breaks_and_then_holds_for_a_time),
        cmocka_unit_test(a_thought_that_could_never_count_is_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
