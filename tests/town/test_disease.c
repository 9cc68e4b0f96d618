// Disease: how it starts, spreads and ends, and what a hospital changes.
#include "support/town.h"

#include <stdlib.h>

#define STORES                                                                                     \
    "{'type':'barn','at':[4,30],'stock':{'berries':4000}},"                                        \
    "{'type':'stockpile','at':[40,30],'stock':{'log':50,'stone':50,'iron':20}}"
#define POX(keys)                                                                                  \
    "{'diseases':[{'name':'pox','status':'sick','cause':'disease','hours':30," keys "}]}"
#define POST(id, x) "{'id':'" id "','kind':'bystander','at':[" #x ",10]}"

TEST(it_spreads_to_those_near_and_leaves_them_immune)
{
    town *t =
        town_open(POX("'kinds':['bystander'],'spread_percent':100,'immune_hours':200"),
                  "{'creatures':[" POST("first", 10) "," POST("near", 12) "," POST("far", 30) "]}");
    assert_contains(town_refusal(t, "{'do':'infect','target':'first'}"), "cannot catch influenza");
    town_do(t, "{'do':'infect','target':'first','disease':'pox'}");
    town_await(t, "near fell_ill pox", 7 * HOUR);
    town_reload(t);
    assert_true(town_number(t, "diseases.pox.sick") == 2);
    assert_true(town_number(t, "creatures.near.illness.ends_at") > town_number(t, "tick"));
    town_step_audited(t, 3 * DAY, 6 * HOUR);
    assert_true(town_number(t, "diseases.pox.cases") == 2 &&
                town_number(t, "diseases.pox.sick") == 0);
    assert_int_equal(town_log_count(t, "outbreak pox"), 1);
    assert_int_equal(town_log_count(t, "recovered pox"), 2);
    town_close(t);
}

TEST(without_a_hospital_the_sick_lie_at_home_and_still_eat)
{
    town *t = town_open(POX("'immune_hours':0"),
                        "{'start':{'month':3},'buildings':[" STORES
                        ",{'id':'home','type':'wood_house','at':[20,20]}],"
                        "'creatures':[{'id':'ada','at':[20,26],'home':'home'}]}");
    town_do(t, "{'do':'infect','target':'ada','disease':'pox'}");
    town_await(t, "ada recovered", 31 * HOUR);
    assert_true(town_log_count(t, "LieInBed pass") >= 5);
    assert_true(town_number(t, "creatures.ada.needs.FOOD") > 30);
    town_close(t);
}

TEST(citizens_build_a_hospital_whose_doctor_saves_a_life)
{
    town *t =
        town_open(POX("'death_percent':100,'treated_death_percent':0"),
                  "{'start':{'month':1},'buildings':[" STORES "],'creatures':["
                  "{'id':'early','at':[20,26]},{'id':'late','at':[21,26]},"
                  "{'at':[22,26],'profession':'builder'},{'at':[23,26],'profession':'builder'},"
                  "{'at':[24,26],'profession':'builder'},"
                  "{'id':'doc','at':[25,26],'profession':'doctor'}]}");
    town_do(t, "{'do':'infect','target':'early','disease':'pox'}");
    town_await(t, "early death disease", 31 * HOUR);
    town_do(t, "{'do':'build','id':'ward','type':'hospital','at':[24,20]}");
    town_await(t, "ward built", 5 * DAY);
    town_do(t, "{'do':'infect','target':'late','disease':'pox'}");
    int64_t fell_ill = thorp_world_tick(t->world);
    town_await(t, "late treated pox", DAY);
    assert_string_equal(town_text(t, "creatures.late.inside"), "ward");
    assert_string_equal(town_text(t, "creatures.doc.inside"), "ward");
    assert_true(town_await(t, "late recovered", DAY) - fell_ill < 27 * HOUR);
    assert_true(town_number(t, "deaths.disease") == 1);
    town_close(t);
}

static double cases_beside_a_ward(const char *isolates)
{
    char *mod = town_json("{'patches':[{'section':'buildings','name':'hospital','field':'isolates',"
                          "'set':%s}],'diseases':[{'name':'pox',"
                          "'kinds':['citizen','scarecrow'],'status':'sick','cause':'disease',"
                          "'hours':8,'spread_percent':100}]}",
                          isolates);
    town *t = town_open(
        mod, "{'start':{'month':4},'buildings':[{'type':'hospital','at':[20,20]}],"
             "'creatures':[{'id':'ada','at':[23,25]},{'kind':'scarecrow','at':[23,26]}]}");
    free(mod);
    town_do(t, "{'do':'infect','target':'ada','disease':'pox'}");
    town_await(t, "ada recovered", 9 * HOUR);
    double cases = town_number(t, "diseases.pox.cases");
    town_close(t);
    return cases;
}

TEST(a_patient_in_hospital_infects_nobody)
{
    assert_true(cases_beside_a_ward("true") == 1);
    assert_true(cases_beside_a_ward("false") == 2);
}

TEST(it_starts_at_its_odds_and_only_with_the_switch)
{
    for (int on = 0; on < 2; on++) {
        town *t = town_open(POX("'kinds':['scarecrow'],'switch':'disease','yearly_percent':50"),
                            "{'disease':%s}", on ? "true" : "false");
        for (int i = 0; i < 100; i++) {
            town_do(t, "{'do':'spawn','kind':'scarecrow','at':[%d,%d]}", i % 10 * 6, i / 10 * 6);
        }
        town_step(t, YEAR);
        assert_in_range(town_number(t, "diseases.pox.cases"), on * 30, on * 65);
        town_close(t);
    }
}

TEST(a_status_of_the_town_can_raise_the_odds)
{
    for (int strangers = 0; strangers < 2; strangers++) {
        town *t =
            town_open(POX("'kinds':['scarecrow'],'yearly_percent':1,'yearly_modifiers':[{'when':"
                          "{'type':'STATUS','status':'strangers_in_town'},'percent':5000}]"),
                      "{}");
        for (int i = 0; i < 100; i++) {
            town_do(t, "{'do':'spawn','kind':'scarecrow','at':[%d,%d]}", i % 10 * 6, i / 10 * 6);
        }
        town_do(t, "{'do':'set_status','status':'strangers_in_town','hours':%d}", strangers * 288);
        town_step(t, YEAR);
        assert_in_range(town_number(t, "diseases.pox.cases"), strangers * 30, 5 + strangers * 60);
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_spreads_to_those_near_and_leaves_them_immune),
        cmocka_unit_test(without_a_hospital_the_sick_lie_at_home_and_still_eat),
        cmocka_unit_test(citizens_build_a_hospital_whose_doctor_saves_a_life),
        cmocka_unit_test(a_patient_in_hospital_infects_nobody),
        cmocka_unit_test(it_starts_at_its_odds_and_only_with_the_switch),
        cmocka_unit_test(a_status_of_the_town_can_raise_the_odds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
