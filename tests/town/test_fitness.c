// A workplace ends up with workers who meet the conditions of its jobs.
#include "support/town.h"

static town *open_bench(const char *when)
{
    char *mod = town_json(
        "{'attributes':[{'name':'skill'}],'professions':[{'name':'carver'}],'items':[{'name':'"
        "spoon'}],"
        "'jobs':[{'name':'carve','does':'craft','outputs':{'spoon':1},'when':%s}],"
        "'buildings':[{'name':'bench','workplace':{'profession':'carver','jobs':['carve']}}]}",
        when);
    town *t =
        town_open(mod, "{'buildings':[{'id':'bench','type':'bench','at':[10,10]}],"
                       "'creatures':[{'id':'near','at':[10,12]},{'id':'far','at':[40,40]}],"
                       "'commands':[{'do':'set_head_count','profession':'carver','count':1}]}");
    free(mod);
    return t;
}

#define SKILLED "{'type':'ATTRIBUTE','attribute':'skill','operator':'GREATER_THAN','value':3}"

static void set_skill(town *t, const char *label, int skill)
{
    town_do(t, "{'do':'set_attribute','target':'%s','attribute':'skill','value':%d}", label, skill);
}

TEST(a_bench_takes_the_one_who_can_work_at_it)
{
    const char *whens[] = {SKILLED, "[" SKILLED ",{'type':'PROFESSION','profession':'carver'}]",
                           "[" SKILLED ",{'type':'HOUR','from':11,'to':15}]"};
    for (int i = 0; i < 3; i++) {
        town *t = open_bench(whens[i]);
        set_skill(t, "far", 5);
        town_step(t, 6 * HOUR);
        assert_int_equal(town_entity(t, "far").workplace, town_id(t, "bench"));
        assert_string_equal(town_text(t, "creatures.near.profession"), "labourer");
        assert_true(thorp_world_stock(t->world, 0, thorp_rules_find(t->rules, "items", "spoon")) >
                    0);
        town_close(t);
    }
}

TEST(a_worker_who_loses_the_knack_gives_way_when_another_has_it)
{
    town *t = open_bench(SKILLED);
    set_skill(t, "near", 5);
    town_step(t, HOUR);
    set_skill(t, "near", 0);
    town_step(t, 2 * HOUR);
    assert_int_equal(town_entity(t, "near").workplace, town_id(t, "bench"));
    set_skill(t, "far", 5);
    town_reload(t);
    town_step(t, HOUR);
    assert_int_equal(town_entity(t, "far").workplace, town_id(t, "bench"));
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bench_takes_the_one_who_can_work_at_it),
        cmocka_unit_test(a_worker_who_loses_the_knack_gives_way_when_another_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
