// Growing up and old, couples, households and births.
#include "town/lives.h"

#define ADA_AND_BEN                                                                                \
    "{'id':'ada','at':[10,20],'age':20,'sex':'female','name':'Ada Fernlow','home':'first'},"       \
    "{'id':'ben','at':[11,20],'age':22,'partner':'ada'}"
#define FIRST_HOUSE "{'id':'first','type':'wood_house','at':[10,10]}"

TEST(a_listed_citizen_is_a_young_adult_with_a_name_and_no_traits)
{
    town *t = town_open(NULL, "{'creatures':[{'id':'ada','at':[10,20]}]}");
    assert_true(town_number(t, "creatures.ada.age") == 20 && town_number(t, "adults") == 1);
    assert_string_equal(town_text(t, "creatures.ada.profession"), "labourer");
    assert_non_null(strchr(town_text(t, "creatures.ada.name"), ' '));
    assert_int_equal(thorp_json_count(town_get(t, "creatures.ada.traits")), 0);
    town_close(t);
}

TEST(a_child_grows_up_takes_work_and_dies_of_old_age)
{
    town *t = town_open(EASY_LIVING, "{'creatures':[{'id':'kit','at':[10,20],'age':9}]}");
    assert_string_equal(town_text(t, "creatures.kit.profession"), "");
    assert_contains(town_why_goal(t, "kit", "Work"), "not for the life stage child");
    town_step(t, YEAR / 2);
    assert_true(town_number(t, "creatures.kit.age") == 11 && town_number(t, "children") == 1);
    assert_true(town_log_count(t, "kit goal_start Play") > 0);
    town_step(t, YEAR / 2);
    assert_int_equal(town_log_count(t, "kit came_of_age"), 1);
    assert_string_equal(town_text(t, "creatures.kit.profession"), "labourer");
    pass_quietly(t, 12 * YEAR);
    assert_true(town_number(t, "population") == 1);
    pass_quietly(t, 6 * YEAR);
    assert_true(town_number(t, "deaths.old_age") == 1);
    town_close(t);
}

TEST(a_stage_that_a_mod_adds_counts_as_grown_up)
{
    town *t = town_open("{'stages':[{'name':'elder'}]}",
                        "{'creatures':[{'id':'ada','at':[9,9],'stage':'elder'}]}");
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.ada.stage"), "elder");
    assert_string_equal(town_text(t, "creatures.ada.profession"), "labourer");
    assert_true(town_number(t, "adults") == 1);
    town_close(t);
}

TEST(a_list_gives_whole_families_without_ids)
{
    town *t =
        town_open(NULL, "{'buildings':[" FIRST_HOUSE "],'creatures':["
                        "{'id':'ada','at':[10,20],'age':30,'sex':'female','home':'first',"
                        "'name':'Ada de la Mare'},{'id':'ben','at':[10,20],'joins':'partner'},"
                        "{'id':'kit','at':[10,20],'joins':'child'}]}");
    assert_string_equal(town_text(t, "creatures.ada.family.partner"), "ben");
    assert_string_equal(town_text(t, "creatures.ben.sex"), "male");
    assert_string_equal(town_text(t, "creatures.kit.family.mother"), "ada");
    assert_string_equal(town_text(t, "creatures.kit.family.father"), "ben");
    assert_string_equal(town_text(t, "creatures.kit.stage"), "child");
    assert_contains(town_text(t, "creatures.kit.name"), " de la Mare");
    assert_true(town_number(t, "buildings.first.residents") == 3);
    assert_true(town_number(t, "households") == 1 && town_number(t, "homeless") == 0);
    town_close(t);
}

TEST(impossible_kin_is_refused)
{
    town *t = town_open(NULL, "{'buildings':[" FIRST_HOUSE "],'creatures':[" ADA_AND_BEN ","
                              "{'id':'kit','at':[9,20],'age':3}],"
                              "'commands':[{'tick':99,'do':'spawn','id':'late','at':[9,9]}]}");
    static const char *const cases[][2] = {
        {"'partner':'ada'", "has a partner already"},
        {"'partner':'late'", "whoever is listed later"},
        {"'partner':'first'", "is a building"},
        {"'parents':'kit'", "no adult person"},
        {"'parents':['ada','ben','ada']", "more than two"},
        {"'joins':'child','parents':'ada'", "not both"},
        {"'kind':'wolf','age':3", "has no \"life\""},
        {"'name':''", "from 1 to 200 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_contains(town_refusal(t, "{'do':'spawn','at':[9,9],%s}", cases[i][0]), cases[i][1]);
    }
    assert_true(town_number(t, "population") == 3);
    town_close(t);
}

TEST(a_couple_has_children_until_the_house_is_full)
{
    town *t =
        town_open(EASY_LIVING, "{'buildings':[" FIRST_HOUSE "],'creatures':[" ADA_AND_BEN "]}");
    town_step(t, DAY);
    assert_true(town_number(t, "creatures.ada.family.expecting"));
    town_reload(t);
    pass_quietly(t, 5 * YEAR);
    assert_true(town_number(t, "births") == 3 && town_number(t, "born_here") == 3);
    assert_int_equal(town_log_count(t, " born "), 3);
    assert_int_equal(town_log_count(t, " Fernlow "), 3 + town_log_count(t, "came_of_age"));
    assert_contains(town_why(t, "ada"), "no room for a child");
    town_close(t);
}

TEST(a_homeless_couple_has_no_children)
{
    town *t = town_open(EASY_LIVING, "{'creatures':[{'id':'ada','at':[9,9],'age':20},"
                                     "{'at':[9,9],'age':20,'joins':'partner'}]}");
    pass_quietly(t, YEAR);
    assert_true(town_number(t, "births") == 0 && town_number(t, "homeless") == 2);
    assert_contains(town_why(t, "ada"), "no house of its own");
    town_close(t);
}

TEST(citizens_listed_without_an_age_stay_as_listed_for_a_year)
{
    town *t =
        town_open(EASY_LIVING, "{'buildings':[" FIRST_HOUSE
                               ",{'id':'second','type':'wood_house','at':[20,10]}],'creatures':["
                               "{'at':[9,20],'home':'first'},{'at':[9,20],'home':'first'},"
                               "{'at':[9,20],'home':'first'}]}");
    pass_quietly(t, YEAR - 1);
    assert_true(town_number(t, "buildings.first.residents") == 3);
    assert_int_equal(town_log_count(t, "married"), 0);
    pass_quietly(t, YEAR);
    assert_true(town_number(t, "households") == 2 && town_number(t, "births") > 0);
    town_close(t);
}

TEST(a_house_holds_one_family_and_a_family_moves_as_one)
{
    town *t = town_open(EASY_LIVING, "{'party':'settlers','buildings':[" FIRST_HOUSE "]}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_true(town_number(t, "buildings.first.residents") == 3);
    assert_true(town_number(t, "homeless") == 9 && town_number(t, "children") == 2);
    town_do(t, "{'do':'remove','target':'first'}");
    town_do(t, "{'do':'place','id':'next','type':'stone_house','at':[20,10]}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_true(town_number(t, "buildings.next.residents") == 3);
    town_close(t);
}

TEST(a_young_adult_leaves_for_a_free_house_and_marries)
{
    town *t = town_open(EASY_LIVING,
                        "{'buildings':[" FIRST_HOUSE "],'creatures':["
                        "{'at':[9,20],'age':50,'home':'first'},"
                        "{'id':'eve','at':[9,20],'age':18,'sex':'female','joins':'child'}]}");
    town_step(t, 2 * DAY);
    assert_string_equal(town_text(t, "creatures.eve.home"), "first");
    town_do(t, "{'do':'place','id':'next','type':'wood_house','at':[20,10]}");
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.eve.home"), "next");
    town_do(t, "{'do':'spawn','id':'tom','at':[9,20],'age':20,'sex':'male'}");
    town_step_audited(t, DAY, HOUR);
    assert_string_equal(town_text(t, "creatures.eve.family.partner"), "tom");
    assert_string_equal(town_text(t, "creatures.tom.home"), "next");
    town_close(t);
}

// Eve, a child of Ann and grandchild of Gran, keeps a house; Tom is the only man of her age.
static bool marries(const char *parents_of_tom)
{
    town *t = town_open(EASY_LIVING,
                        "{'buildings':[" FIRST_HOUSE "],'creatures':["
                        "{'id':'gran','at':[9,20],'age':70,'sex':'female'},"
                        "{'id':'ann','at':[9,20],'age':45,'sex':'female','parents':'gran'},"
                        "{'id':'aunt','at':[9,20],'age':45,'sex':'female','parents':'gran'},"
                        "{'id':'stranger','at':[9,20],'age':45,'sex':'female'},"
                        "{'id':'eve','at':[9,20],'age':20,'sex':'female','parents':'ann',"
                        "'home':'first'},"
                        "{'at':[9,20],'age':20,'sex':'male','parents':'%s'}]}",
                        parents_of_tom);
    town_do(t, "{'do':'remove','target':'gran'}");
    pass_quietly(t, 2 * DAY);
    bool married = town_log_count(t, "eve married") == 1;
    town_close(t);
    return married;
}

TEST(close_kin_do_not_marry)
{
    assert_true(marries("stranger"));
    assert_false(marries("ann"));
    assert_false(marries("aunt"));
    assert_false(marries("gran"));
}

TEST(a_child_eats_from_the_home_that_its_parent_stocks)
{
    town *t = town_open(NULL, "{'start':{'month':2},'buildings':[" FIRST_HOUSE "," FULL_BARN "],"
                              "'creatures':[{'at':[9,20],'age':50,'home':'first'},"
                              "{'id':'kit','at':[9,20],'age':3,'joins':'child'}]}");
    town_step(t, 5 * DAY);
    assert_true(town_log_count(t, "kit action_end Eat at home Eat pass") >= 2);
    assert_int_equal(town_log_count(t, "kit goal_start Eat at once"), 0);
    assert_int_equal(town_log_count(t, "kit goal_start Bring"), 0);
    town_close(t);
}

TEST(an_orphan_feeds_itself_until_a_household_takes_it_in)
{
    town *t = town_open(NULL, "{'start':{'month':0},'buildings':[" FIRST_HOUSE "," FULL_BARN "],"
                              "'creatures':[{'id':'ada','at':[9,20],'age':30,'home':'first'},"
                              "{'id':'kit','at':[9,20],'age':1,'joins':'child'}]}");
    town_do(t, "{'do':'remove','target':'ada'}");
    town_step_audited(t, 6 * DAY, DAY);
    assert_true(town_number(t, "creatures.kit.alive") && town_number(t, "consumed.berries") > 0);
    town_do(t, "{'do':'place','id':'next','type':'wood_house','at':[20,10]}");
    town_do(t, "{'do':'spawn','id':'tom','at':[9,20],'age':40,'home':'next'}");
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.kit.family.guardian"), "tom");
    assert_string_equal(town_text(t, "creatures.kit.home"), "next");
    town_close(t);
}

// Short days spent asleep keep the generations quick; ages follow the calendar.
#define SHORT_DAYS                                                                                 \
    "{'calendar':{'ticks_per_hour':30},'schedules':[{'name':'Working day',"                        \
    "'hourlyCategories':{'0':['SLEEP']}}]," EASY_NEEDS "}"

enum {
    SHORT_YEAR = YEAR / HOUR * 30
};

static town *run_settlers(int years, bool keeps_building)
{
    town *t = town_open(SHORT_DAYS, "{'map':{'size':[128,128]},'party':'settlers'}");
    for (int month = 0, houses = 0; month < 12 * years; month++) {
        while (houses < 5 || (keeps_building && houses < 2 * month / 12 + 5)) {
            town_do(t, "{'do':'place','type':'wood_house','at':[%d,%d]}", 30 + houses % 10 * 6,
                    70 + houses / 10 * 6);
            houses++;
        }
        town_step(t, SHORT_YEAR / 12);
    }
    print_message("after %d years: %.0f people, %.0f births\n", years, town_number(t, "population"),
                  town_number(t, "births"));
    return t;
}

TEST(a_town_without_new_houses_dies_out)
{
    town *t = run_settlers(50, false);
    assert_true(town_number(t, "births") >= 10 && town_number(t, "population") == 0);
    assert_true(town_number(t, "deaths.old_age") == town_number(t, "deaths.total"));
    town_close(t);
}

TEST(two_new_houses_a_year_take_twelve_settlers_past_150)
{
    town *t = run_settlers(30, true);
    assert_true(town_number(t, "population") > 170 && town_number(t, "born_here") > 170);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listed_citizen_is_a_young_adult_with_a_name_and_no_traits),
        cmocka_unit_test(a_child_grows_up_takes_work_and_dies_of_old_age),
        cmocka_unit_test(a_stage_that_a_mod_adds_counts_as_grown_up),
        cmocka_unit_test(a_list_gives_whole_families_without_ids),
        cmocka_unit_test(impossible_kin_is_refused),
        cmocka_unit_test(a_couple_has_children_until_the_house_is_full),
        cmocka_unit_test(a_homeless_couple_has_no_children),
        cmocka_unit_test(citizens_listed_without_an_age_stay_as_listed_for_a_year),
        cmocka_unit_test(a_house_holds_one_family_and_a_family_moves_as_one),
        cmocka_unit_test(a_young_adult_leaves_for_a_free_house_and_marries),
        cmocka_unit_test(close_kin_do_not_marry),
        cmocka_unit_test(a_child_eats_from_the_home_that_its_parent_stocks),
        cmocka_unit_test(an_orphan_feeds_itself_until_a_household_takes_it_in),
        cmocka_unit_test(a_town_without_new_houses_dies_out),
        cmocka_unit_test(two_new_houses_a_year_take_twelve_settlers_past_150),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
