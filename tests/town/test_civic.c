// The school, chapel, cemetery, town hall and stone house: built by citizens, and put to use.
#include "town/lives.h"

#define STORES                                                                                     \
    "{'type':'stockpile','at':[4,4],'stock':{'log':90,'stone':90,'iron':30}},{'id':'home','type':" \
    "'wood_house','at':[12,4]}"
#define BUILDERS                                                                                   \
    "{'id':'bob','at':[10,20],'profession':'builder'},{'at':[11,20],'profession':'builder'},"      \
    "{'id':'ada','at':[12,20],'home':'home'}"

// A town whose citizens have just built a building, with the id "it".
static town *build_in(const char *mod, const char *switches, const char *type)
{
    town *t = town_open(mod, "{%s'buildings':[" STORES "],'creatures':[" BUILDERS "]}", switches);
    town_do(t, "{'do':'build','id':'it','type':'%s','at':[20,10]}", type);
    town_await(t, "it built", 3 * DAY);
    town_log_clear(t);
    return t;
}

static town *build(const char *type)
{
    return build_in(EASY_LIVING, "", type);
}

static bool has_status(const town *t, const char *who, const char *status)
{
    return thorp_world_status(t->world, town_id(t, who),
                              thorp_rules_find(t->rules, "statuses", status));
}

static town *open_school(void)
{
    town *t = build("school");
    town_do(t, "{'do':'spawn','id':'kit','at':[12,20],'age':7.9,'parents':'ada'}");
    town_do(t, "{'do':'set_head_count','profession':'teacher','count':1}");
    town_step_audited(t, 3 * DAY, 6 * HOUR);
    return t;
}

TEST(a_student_takes_lessons_and_comes_of_age_educated)
{
    town *t = open_school();
    assert_true(town_number(t, "students") == 1 && town_number(t, "buildings.it.pupils") == 1);
    assert_true(town_number(t, "creatures.kit.lessons") >= 5);
    town_reload(t);
    pass_quietly(t, YEAR);
    assert_true(town_number(t, "creatures.kit.age") > 12);
    assert_string_equal(town_text(t, "creatures.kit.stage"), "student");
    pass_quietly(t, YEAR / 2);
    assert_string_equal(town_text(t, "creatures.kit.profession"), "labourer");
    assert_true(has_status(t, "kit", "educated"));
    town_close(t);
}

TEST(a_student_whose_school_loses_its_teacher_is_not_educated)
{
    town *t = open_school();
    town_do(t, "{'do':'set_head_count','profession':'teacher','count':0}");
    town_step(t, 2);
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.kit.stage"), "child");
    pass_quietly(t, YEAR);
    assert_string_equal(town_text(t, "creatures.kit.stage"), "adult");
    assert_false(has_status(t, "kit", "educated"));
    town_close(t);
}

TEST(a_full_school_turns_children_away)
{
    town *t = build_in("{" EASY_NEEDS ",'patches':[{'section':'buildings','name':'school',"
                       "'field':'pupils','set':2}]}",
                       "", "school");
    town_do(t, "{'do':'set_head_count','profession':'teacher','count':1}");
    for (int i = 0; i < 3; i++) {
        town_do(t, "{'do':'spawn','at':[12,20],'age':8,'parents':'ada'}");
    }
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "students") == 2 && town_number(t, "children") == 1);
    town_do(t, "{'do':'remove','target':'it'}");
    town_step_audited(t, DAY, HOUR);
    assert_true(town_number(t, "students") == 0);
    town_close(t);
}

TEST(a_chapel_with_a_cleric_draws_worshippers_and_cheers_its_neighbours)
{
    town *t = build("chapel");
    town_step(t, DAY);
    assert_null(strstr(town_why(t, "ada"), "\"chapel\":10"));
    assert_int_equal(town_log_count(t, "goal_start Worship"), 0);
    town_do(t, "{'do':'set_head_count','profession':'cleric','count':1}");
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    assert_contains(town_why(t, "ada"), "\"chapel\":10");
    assert_true(town_log_count(t, "bob action_end Worship Pray pass") >= 1);
    town_close(t);
}

// Ada's partner is near the end of a long life.
static void widow_ada(town *t)
{
    town_do(t, "{'do':'spawn','id':'ben','at':[12,20],'age':90,'partner':'ada'}");
    for (int day = 0; !town_log_count(t, "ben death old_age"); day++) {
        assert_true(day < 40);
        town_step(t, DAY);
    }
    assert_true(has_status(t, "ada", "grieving"));
    town_step(t, 3 * DAY);
}

TEST(a_grave_shortens_grief_and_comes_free_in_time)
{
    town *t = build("cemetery");
    widow_ada(t);
    assert_int_equal(town_log_count(t, "ben buried"), 1);
    assert_true(town_log_count(t, "ada action_end Visit the grave Mourn pass") >= 1);
    assert_false(has_status(t, "ada", "grieving"));
    assert_true(town_number(t, "buildings.it.graves_filled") == 1);
    assert_int_equal(town_entity(t, "it").graves, 1);
    town_step(t, 2 * DAY);
    assert_true(town_number(t, "buildings.it.graves_filled") == 0);
    town_close(t);

    t = build("wall");
    widow_ada(t);
    assert_true(has_status(t, "ada", "grieving"));
    town_close(t);
}

static double fuel_burnt_in_winter(const char *type)
{
    town *t = build(type);
    town_do(t, "{'do':'add_stock','target':'it','stock':{'firewood':60}}");
    town_do(t, "{'do':'spawn','at':[12,20],'home':'it'}");
    pass_quietly(t, YEAR - 2 * DAY);
    double burnt = 60 - town_number(t, "buildings.it.stock.firewood");
    town_close(t);
    return burnt;
}

TEST(a_stone_house_burns_less_than_a_wooden_one)
{
    double stone = fuel_burnt_in_winter("stone_house");
    assert_true(stone > 0 && stone < 0.7 * fuel_burnt_in_winter("wood_house"));
}

#define EAGER_NOMADS "{" EASY_NEEDS ",'nomads':{'when':[],'every_hours':10,'size':[7,7]}}"

TEST(accepted_nomads_join_as_families)
{
    town *t = build_in(EAGER_NOMADS, "'nomads':true,", "town_hall");
    assert_contains(town_refusal(t, "{'do':'accept_nomads'}"), "no nomads are waiting");
    town_await(t, "it nomads_arrived 7", DAY);
    town_reload(t);
    assert_true(town_number(t, "nomads.waiting") == 7 && town_number(t, "population") == 3);
    assert_true(town_number(t, "nomads.leaves_at") > town_number(t, "tick"));
    town_do(t, "{'do':'accept_nomads'}");
    town_step_audited(t, 2 * HOUR, HOUR);
    assert_true(town_number(t, "population") == 10 && town_number(t, "nomads.accepted") == 7);
    assert_true(thorp_world_status(t->world, 0,
                                   thorp_rules_find(t->rules, "statuses", "strangers_in_town")));
    assert_true(town_number(t, "children") > 0 && town_number(t, "born_here") == 0);
    assert_contains(town_refusal(t, "{'do':'accept_nomads'}"), "no nomads are waiting");
    town_close(t);
}

TEST(nomads_leave_when_refused_or_ignored_or_the_hall_goes)
{
    town *t = build_in(EAGER_NOMADS, "'nomads':true,", "town_hall");
    town_await(t, "nomads_arrived", DAY);
    town_do(t, "{'do':'refuse_nomads'}");
    assert_true(town_number(t, "nomads.waiting") == 0 && town_number(t, "nomads.refused") == 7);
    int64_t arrived = town_await(t, "nomads_arrived", DAY);
    assert_int_equal(town_await(t, "nomads_left", 4 * DAY) - arrived, 3 * DAY);
    town_await(t, "nomads_arrived", DAY);
    town_do(t, "{'do':'remove','target':'it'}");
    assert_contains(town_refusal(t, "{'do':'accept_nomads'}"), "is closed");
    town_log_clear(t);
    town_step(t, 2 * DAY);
    assert_int_equal(town_log_count(t, "nomads_left"), 1);
    assert_int_equal(town_log_count(t, "nomads_arrived"), 0);
    assert_true(town_number(t, "population") == 3);
    town_close(t);
}

TEST(no_nomads_come_unless_they_are_switched_on)
{
    town *t = build_in(EAGER_NOMADS, "", "town_hall");
    town_step(t, 2 * DAY);
    assert_int_equal(town_log_count(t, "nomads"), 0);
    town_close(t);
}

TEST(the_stock_nomads_come_in_spring_within_five_years)
{
    town *t = town_open(EASY_LIVING, "{'nomads':true,'party':'settlers',"
                                     "'buildings':[{'type':'town_hall','at':[4,4]}]}");
    while (town_number(t, "nomads.waiting") == 0) {
        assert_true(thorp_world_tick(t->world) < 5 * YEAR);
        town_step(t, DAY);
    }
    assert_in_range(town_number(t, "date.month"), 1, 4);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_student_takes_lessons_and_comes_of_age_educated),
        cmocka_unit_test(a_student_whose_school_loses_its_teacher_is_not_educated),
        cmocka_unit_test(a_full_school_turns_children_away),
        cmocka_unit_test(a_chapel_with_a_cleric_draws_worshippers_and_cheers_its_neighbours),
        cmocka_unit_test(a_grave_shortens_grief_and_comes_free_in_time),
        cmocka_unit_test(a_stone_house_burns_less_than_a_wooden_one),
        cmocka_unit_test(accepted_nomads_join_as_families),
        cmocka_unit_test(nomads_leave_when_refused_or_ignored_or_the_hall_goes),
        cmocka_unit_test(no_nomads_come_unless_they_are_switched_on),
        cmocka_unit_test(the_stock_nomads_come_in_spring_within_five_years),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
