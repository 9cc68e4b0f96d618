// No loop without progress, and work that cannot be done never blocks work that can.
#include "support/town.h"

#define BARN "{'id':'barn','type':'barn','at':[4,4],'stock':{'berries':900}}"
#define SUMMER_MORNING "'start':{'month':3,'hour':9},"
#define MOAT "'map':{'size':[96,64],'paint':[{'rect':[30,0,2,64],'terrain':'water'}]},"

static int64_t counted(const town *t, const char *what)
{
    thorp_bytes report;
    thorp_json *root = NULL;
    assert_int_equal(thorp_world_report(t->world, &report, NULL), THORP_OK);
    assert_int_equal(thorp_json_parse(NULL, "report", report.data, report.size, &root, NULL),
                     THORP_OK);
    int64_t count = thorp_json_scaled(thorp_json_get(thorp_json_get(root, "counts"), what), 1, -1);
    assert_true(count >= 0);
    thorp_json_destroy(root);
    thorp_bytes_free(&report);
    return count;
}

TEST(a_job_that_always_fails_at_once_backs_off_and_other_work_gets_done)
{
    town *t = town_open("{'jobs':[{'name':'trap','goal':'Trip','urgency':7},{'name':'chore'}],'"
                        "goals':[{'name':'Trip','steps':['fail']}]}",
                        "{" SUMMER_MORNING "'buildings':[" BARN
                        "],'creatures':[{'id':'ada','at':[10,20]}]}");
    for (int i = 0; i < 200; i++) {
        town_do(t, "{'do':'post_job','type':'trap','at':[%d,%d]}", 5 + i % 20, 15 + i / 20);
    }
    town_do(t, "{'do':'post_job','id':'chore','type':'chore','at':[12,20]}");
    for (int tick = 0; tick < HOUR && !strstr(t->log, "chore job_done"); tick++) {
        town_log_clear(t);
        town_step(t, 1);
        assert_true(town_log_count(t, "goal_start") <= 64);
    }
    assert_contains(t->log, "chore job_done");
    town_close(t);
}

TEST(goods_at_rest_stay_at_rest)
{
    town *t = town_open(NULL, "{" SUMMER_MORNING
                              "'buildings':[{'type':'stockpile','at':[4,4],'stock':{'log':90}},{'"
                              "type':'stockpile','at':[14,4],'stock':{'log':2}}],"
                              "'creatures':[{'id':'ada','at':[10,20]},{'id':'bo','at':[11,20]}]}");
    town_step(t, DAY);
    assert_int_equal(town_log_count(t, "pick_up"), 0);
    assert_true(town_log_count(t, "goal_start") > 10);
    town_close(t);
}

TEST(a_hungry_hauler_eats_the_only_food_which_it_carries)
{
    town *t = town_open(
        NULL, "{" SUMMER_MORNING
              "'buildings':[{'type':'barn','at':[55,55]}],'creatures':[{'id':'ada','at':[2,2]}],"
              "'commands':[{'do':'add_stock','at':[3,3],'stock':{'berries':30}}]}");
    town_await(t, "pick_up pass", HOUR);
    town_do(t, "{'do':'set_need','target':'ada','need':'FOOD','value':2}");
    town_await(t, "Eat pass", HOUR / 3);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") > 90);
    town_close(t);
}

TEST(an_instant_goal_that_is_always_true_is_named_and_starves_no_other)
{
    town *t =
        town_open("{'goals':[{'name':'Fidget','selectors':[{'priority':'HIGHEST'}],'steps':['pass']"
                  "}],'jobs':[{'name':'chore'}]}",
                  "{" SUMMER_MORNING "'creatures':[{'id':'ada','at':[10,20]}],'commands':[{'do':'"
                  "post_job','id':'chore','type':'chore','at':[20,20]}]}");
    thorp_diagnostic warning;
    assert_true(thorp_rules_diagnostic(t->rules, 0, &warning, sizeof warning));
    assert_string_equal(warning.code, "instant-goal");
    assert_contains(warning.message, "Fidget");
    town_step(t, 9 * HOUR);
    assert_int_equal(town_log_count(t, "ada spin Fidget"), 1);
    assert_int_equal(town_log_count(t, "chore job_done"), 1);
    town_close(t);
}

TEST(nobody_starves_between_a_far_home_and_far_work_with_a_barn_between)
{
    town *t = town_open("{'jobs':[{'name':'chore','urgency':7,'hours':3}],'patches':[{'section':'"
                        "needs','name':'FOOD','field':'per_hour','set':-8},"
                        "{'section':'needs','name':'FOOD','field':'grace_hours','set':4}]}",
                        "{'start':{'month':1},'map':{'size':[640,16]},'buildings':[{'id':'home','"
                        "type':'wood_house','at':[2,2],'stock':{'berries':100}},"
                        "{'type':'barn','at':[320,2],'stock':{'berries':900}}],'creatures':[{'id':'"
                        "ada','at':[4,10],'home':'home'}]}");
    for (int i = 0; i < 8; i++) {
        town_do(t, "{'do':'post_job','type':'chore','at':[%d,10]}", 630 + i);
    }
    town_step_audited(t, 6 * DAY, DAY);
    assert_true(town_number(t, "deaths.total") == 0);
    assert_true(town_number(t, "activity.long_trips") > 0);
    town_close(t);
}

TEST(fifty_citizens_with_a_target_on_an_island_search_no_paths_for_it)
{
    town *t = town_open("{'jobs':[{'name':'chore'}]}",
                        "{" SUMMER_MORNING MOAT
                        "'buildings':[{'type':'barn','at':[40,4],'stock':{'berries':900}}]}");
    for (int i = 0; i < 50; i++) {
        town_do(t, "{'do':'spawn','at':[%d,%d],'needs':{'FOOD':15}}", 2 + i % 10, 20 + i / 10);
    }
    town_do(t, "{'do':'post_job','type':'chore','at':[40,40],'spots':50,'urgency':7}");
    town_do(t, "{'do':'post_job','id':'near','type':'chore','at':[20,20]}");
    town_step(t, 4 * HOUR);
    assert_int_equal(town_log_count(t, "near job_done"), 1);
    assert_int_equal(counted(t, "routes"), (int64_t)town_number(t, "activity.trips"));
    town_close(t);
}

TEST(a_thousand_unreachable_jobs_do_not_hide_one_that_can_be_reached)
{
    town *t = town_open("{'jobs':[{'name':'chore'}]}",
                        "{" SUMMER_MORNING MOAT "'creatures':[{'id':'ada','at':[29,30]}]}");
    for (int i = 0; i < 1000; i++) {
        town_do(t, "{'do':'post_job','type':'chore','at':[%d,%d],'urgency':5}", 32 + i % 25,
                10 + i / 25);
    }
    town_do(t, "{'do':'post_job','id':'far','type':'chore','at':[32,60]}");
    town_do(t, "{'do':'post_job','id':'near','type':'chore','at':[1,1]}");
    town_await(t, "near job_done", 2 * HOUR);
    assert_contains(town_why(t, "far"), "no path leads there");
    town_do(t, "{'do':'paint','rect':[30,5,2,1],'terrain':'ground'}");
    town_await(t, "- job_done", 3 * HOUR);
    town_close(t);
}

TEST(sites_whose_materials_are_out_of_reach_do_not_block_one_whose_are_not)
{
    town *t = town_open(NULL, "{" SUMMER_MORNING MOAT
                              "'buildings':[{'type':'stockpile','at':[40,4],'stock':{'stone':90}},{"
                              "'type':'stockpile','at':[2,2],'stock':{'log':9}}],"
                              "'creatures':[{'id':'bob','at':[20,30],'profession':'builder'}]}");
    for (int i = 0; i < 20; i++) {
        town_do(t, "{'do':'build','id':'wall%d','type':'wall','at':[%d,%d]}", i, 16 + i % 5 * 2,
                26 + i / 5 * 2);
    }
    town_do(t, "{'do':'build','id':'bed','type':'bed','at':[2,60]}");
    town_await(t, "bed built", 10 * HOUR);
    assert_contains(town_why(t, "wall3"), "no stone can be reached");
    town_close(t);
}

TEST(work_that_waits_for_goods_is_taken_up_when_they_come)
{
    town *t = town_open(NULL, "{" SUMMER_MORNING "'buildings':[" BARN
                              ",{'id':'yard','type':'stockpile','at':[14,4]}],"
                              "'creatures':[{'id':'bob','at':[20,12],'profession':'builder'}],'"
                              "commands':[{'do':'build','id':'wall','type':'wall','at':[22,12]}]}");
    town_step(t, 2 * HOUR);
    assert_contains(town_why(t, "wall"), "it lacks 1 stone, and no store or pile has any to spare");
    town_do(t, "{'do':'add_stock','target':'yard','stock':{'stone':1}}");
    town_await(t, "wall built", 3 * HOUR);
    town_close(t);
}

static town *open_with_two_sites(const char *first, int logs_each, int stone_each)
{
    town *t = town_open(
        NULL, "{" SUMMER_MORNING "'buildings':[" BARN ",{'type':'stockpile','at':[14,4]}],"
              "'creatures':[{'at':[20,12],'profession':'builder'},{'at':[21,12]}]}");
    town_do(t, "{'do':'build','id':'first','type':'%s','at':[6,14]}", first);
    town_do(t, "{'do':'build','id':'second','type':'wood_house','at':[16,14]}");
    town_do(t, "{'do':'add_stock','target':'first','stock':{'log':%d,'stone':%d}}", logs_each,
            stone_each);
    town_do(t, "{'do':'add_stock','target':'second','stock':{'log':%d,'stone':%d}}", logs_each,
            stone_each);
    return t;
}

TEST(two_sites_that_split_the_materials_for_one_finish_one)
{
    town *t = open_with_two_sites("wood_house", 9, 5);
    town_step_audited(t, 2 * DAY, 4 * HOUR);
    assert_string_equal(town_text(t, "buildings.first.state"), "built");
    town_do(t, "{'do':'add_stock','at':[12,12],'stock':{'log':40,'stone':40}}");
    town_await(t, "second built", 2 * DAY);
    town_close(t);
}

TEST(a_site_that_can_never_be_finished_gives_up_what_another_needs)
{
    town *t = open_with_two_sites("blacksmith", 9, 5);
    town_await(t, "second built", 2 * DAY);
    town_step(t, 2 * HOUR);
    assert_contains(town_why(t, "first"), "iron, and no store or pile has any to spare");
    town_close(t);
}

TEST(two_full_stores_swap_their_goods)
{
    town *t = town_open(
        "{'buildings':["
        "{'name':'wants_stone','size':[2,2],'storage':{'capacity':12,'shared':true},'workplace':{'"
        "profession':'woodcutter','jobs':['use_stone']}},"
        "{'name':'wants_log','size':[2,2],'storage':{'capacity':12,'shared':true},'workplace':{'"
        "profession':'woodcutter','jobs':['use_log']}}],"
        "'jobs':[{'name':'use_stone','does':'craft','inputs':{'stone':1},'outputs':{'iron':1},'"
        "batches':1},"
        "{'name':'use_log','does':'craft','inputs':{'log':1},'outputs':{'iron':1},'batches':1}]}",
        "{" SUMMER_MORNING "'buildings':[{'id':'a','type':'wants_stone','at':[4,4],'stock':{'log':"
        "1}},{'id':'b','type':'wants_log','at':[14,4],'stock':{'stone':1}}],"
        "'creatures':[{'id':'ada','at':[10,10]}]}");
    town_step_audited(t, 5 * HOUR, 100);
    assert_true(town_number(t, "buildings.a.stock.stone") == 1 &&
                town_number(t, "buildings.b.stock.log") == 1);
    assert_int_equal(town_log_count(t, "pick_up pass"), 2);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_that_always_fails_at_once_backs_off_and_other_work_gets_done),
        cmocka_unit_test(goods_at_rest_stay_at_rest),
        cmocka_unit_test(a_hungry_hauler_eats_the_only_food_which_it_carries),
        cmocka_unit_test(an_instant_goal_that_is_always_true_is_named_and_starves_no_other),
        cmocka_unit_test(nobody_starves_between_a_far_home_and_far_work_with_a_barn_between),
        cmocka_unit_test(fifty_citizens_with_a_target_on_an_island_search_no_paths_for_it),
        cmocka_unit_test(a_thousand_unreachable_jobs_do_not_hide_one_that_can_be_reached),
        cmocka_unit_test(sites_whose_materials_are_out_of_reach_do_not_block_one_whose_are_not),
        cmocka_unit_test(work_that_waits_for_goods_is_taken_up_when_they_come),
        cmocka_unit_test(two_sites_that_split_the_materials_for_one_finish_one),
        cmocka_unit_test(a_site_that_can_never_be_finished_gives_up_what_another_needs),
        cmocka_unit_test(two_full_stores_swap_their_goods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
