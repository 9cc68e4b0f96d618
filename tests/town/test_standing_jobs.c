// A job that the engine keeps for a building or a pile lasts as long as it is needed.
#include "support/town.h"

// Tries to remove each job that the explanation of `label` lists, and returns how many there are.
static int refuse_removal_of_jobs(town *t, const char *label)
{
    char *listing = town_json("%s", strstr(town_why(t, label), "\"jobs\":["));
    int count = 0;
    for (const char *id = listing; (id = strstr(id + 1, "{\"id\":")) != NULL; count++) {
        long long number = strtoll(strchr(id, ':') + 1, NULL, 10);
        assert_contains(town_refusal(t, "{'do':'remove','target':%lld}", number),
                        "was not ordered");
    }
    free(listing);
    return count;
}

TEST(the_jobs_of_sites_and_workplaces_cannot_be_removed)
{
    town *t = town_open(NULL, "{'buildings':[{'id':'yard','type':'woodcutter','at':[30,30]},"
                              "{'type':'stockpile','at':[4,4],'stock':{'stone':1}}],"
                              "'creatures':[{'at':[10,20],'profession':'builder'}]}");
    town_do(t, "{'do':'build','id':'wall','type':'wall','at':[12,12]}");
    assert_int_equal(refuse_removal_of_jobs(t, "wall"), 2);
    assert_true(refuse_removal_of_jobs(t, "yard") > 0);
    town_await(t, "wall built", DAY);
    town_close(t);
}

TEST(an_ordered_job_can_be_removed)
{
    town *t = town_open(NULL, "{}");
    town_do(t, "{'do':'build_road','id':'road','rect':[5,5,1,1]}");
    town_do(t, "{'do':'remove','target':'road'}");
    assert_true(town_number(t, "roadworks") == 0);
    town_close(t);
}

TEST(plain_work_at_a_workplace_goes_on_after_its_first_bout)
{
    town *t = town_open("{'professions':[{'name':'guard'}],'jobs':[{'name':'watch'}],"
                        "'buildings':[{'name':'tower',"
                        "'workplace':{'profession':'guard','jobs':['watch']}}]}",
                        "{'buildings':[{'id':'tower','type':'tower','at':[8,8]}],'creatures':["
                        "{'id':'ada','at':[8,10],'profession':'guard','workplace':'tower'}]}");
    town_step_audited(t, 4 * HOUR, HOUR);
    assert_true(town_log_count(t, "job_done watch") > 3);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jobs_of_sites_and_workplaces_cannot_be_removed),
        cmocka_unit_test(an_ordered_job_can_be_removed),
        cmocka_unit_test(plain_work_at_a_workplace_goes_on_after_its_first_bout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
