// Health, happiness, traits, company and accidents.
#include "town/lives.h"

static double health_on(const char *stock)
{
    town *t = town_open("{'needs':[{'name':'WARMTH'}]}",
                        "{'buildings':[{'type':'barn','at':[4,4],'stock':{%s}}],"
                        "'creatures':[{'id':'ada','at':[10,12],'needs':{'HEALTH':50}}]}",
                        stock);
    pass_quietly(t, YEAR);
    double health = town_number(t, "creatures.ada.needs.HEALTH");
    town_close(t);
    return health;
}

TEST(a_varied_diet_and_herbs_each_raise_health)
{
    double plain = health_on("'berries':400");
    assert_true(plain == 45);
    assert_true(health_on("'berries':100,'fish':100,'wheat':100,'roots':100") > plain + 25);
    assert_true(health_on("'berries':400,'herbs':20") > plain + 15);
}

static double happiness_with(const char *buildings)
{
    town *t = town_open(EASY_LIVING,
                        "{'buildings':[%s],'creatures':[{'id':'ada','at':[10,20],"
                        "'needs':{'HAPPINESS':50}}]}",
                        buildings);
    pass_quietly(t, 6 * DAY);
    double happiness = town_number(t, "creatures.ada.needs.HAPPINESS");
    town_close(t);
    return happiness;
}

#define HOME "{'id':'home','type':'wood_house','at':[2,2]}"

TEST(a_home_and_amenities_near_it_raise_happiness)
{
    double housed = happiness_with(HOME);
    assert_true(housed > happiness_with(""));
    assert_true(happiness_with(HOME ",{'type':'cemetery','at':[20,4]}") > housed);
    assert_true(happiness_with(HOME ",{'type':'cemetery','at':[56,56]}") == housed);
    assert_true(happiness_with(HOME ",{'type':'market','at':[20,4]}") == housed);
    assert_true(happiness_with(HOME ",{'type':'market','at':[20,4],'stock':{'wheat':200}}") >
                housed);
    assert_true(happiness_with(HOME ",{'type':'tavern','at':[20,4]}") == housed);
    assert_true(happiness_with(HOME ",{'type':'tavern','at':[20,4],'stock':{'ale':50}}") > housed);
    assert_true(happiness_with(HOME ",{'type':'well','at':[12,4]}") > housed);
    assert_true(happiness_with(HOME ",{'type':'quarry','at':[8,2]}") < housed);
}

// A stonecutter's two days.
static town *quarry_with(const char *mod, const char *switches, const char *keys)
{
    town *t = town_open(mod,
                        "{%s'buildings':[{'id':'pit','type':'quarry','at':[20,10]}],'creatures':["
                        "{'id':'ada','at':[24,18],'workplace':'pit'%s}]}",
                        switches, keys);
    town_step_audited(t, 2 * DAY, 6 * HOUR);
    return t;
}

static double stone_cut_by(const char *keys, const char *goal)
{
    town *t = quarry_with(EASY_LIVING, "", keys);
    double stone = town_number(t, "made.stone");
    assert_true(town_log_count(t, goal) > 0);
    town_close(t);
    return stone;
}

TEST(the_unhappy_the_lazy_the_frail_and_the_ailing_get_less_done)
{
    double usual = stone_cut_by("", "goal_start Work");
    assert_true(stone_cut_by(",'needs':{'HAPPINESS':0}", "goal_start Roam") < usual * 0.8);
    assert_true(stone_cut_by(",'traits':'lazy'", "goal_start Rest a while") < usual);
    assert_true(stone_cut_by(",'traits':'frail'", "goal_start Rest a while") < usual);
    assert_true(stone_cut_by(",'needs':{'HEALTH':5}", "goal_start Work") < usual);
}

TEST(the_educated_get_more_done)
{
    assert_true(stone_cut_by(",'statuses':'educated'", "goal_start Work") >
                stone_cut_by("", "goal_start Work"));
}

static int64_t ticks_until_a_far_job_is_taken(const char *traits)
{
    town *t = town_open(EASY_LIVING,
                        "{'map':{'size':[200,16]},'creatures':[{'id':'ada','at':[70,8],"
                        "'traits':[%s]}],'buildings':[{'type':'stockpile','at':[130,2]}]}",
                        traits);
    town_do(t, "{'do':'add_stock','at':[120,8],'stock':{'log':1}}");
    int64_t tick = town_await(t, "ada goal_start Haul", 6 * DAY);
    town_close(t);
    return tick;
}

TEST(a_homebody_leaves_far_work_until_it_is_urgent)
{
    assert_true(ticks_until_a_far_job_is_taken("'homebody'") >
                ticks_until_a_far_job_is_taken("") + HOUR);
}

TEST(traits_are_drawn_at_birth_and_may_exclude_each_other)
{
    town *t = town_open("{" EASY_NEEDS ",'traits':[{'name':'lazy','percent':100},"
                        "{'name':'frail','percent':100,'excludes':'lazy'}]}",
                        "{'buildings':[" HOME "],'creatures':[{'id':'ada','at':[9,9],'age':20,"
                        "'home':'home'},{'at':[9,9],'age':20,'joins':'partner'}]}");
    town_step(t, 5 * DAY);
    assert_true(town_number(t, "births") == 1);
    thorp_bytes why;
    thorp_id baby = (thorp_id)town_number(t, "creatures.ada.family.wards.0");
    assert_int_equal(thorp_world_explain(t->world, baby, &why, NULL), THORP_OK);
    assert_contains(why.data, "\"traits\":[\"lazy\"");
    assert_null(strstr(why.data, "\"lazy\",\"frail\""));
    thorp_bytes_free(&why);
    town_close(t);
}

// A short talk between fast walkers keeps it within some dozens of ticks.
#define BRISK_TALK                                                                                 \
    "{" EASY_NEEDS ",'patches':[{'section':'kinds','name':'citizen','field':'speed','set':15},"    \
    "{'section':'goals','name':'Chat','field':'steps.2.hours','set':0.02}]}"

static town *open_chat(void)
{
    town *t =
        town_open(BRISK_TALK, "{'map':{'size':[24,24]},'creatures':[{'id':'ben','at':[14,10]}]}");
    town_step(t, 2);
    town_do(t, "{'do':'spawn','id':'ada','at':[8,10],'traits':'sociable'}");
    return t;
}

TEST(two_citizens_meet_and_talk)
{
    town *t = open_chat();
    town_await(t, "ada action_end Chat Talk pass", HOUR);
    thorp_rect ada = town_entity(t, "ada").area;
    thorp_rect ben = town_entity(t, "ben").area;
    assert_true(abs(ada.x - ben.x) <= 1 && abs(ada.y - ben.y) <= 1);
    assert_contains(town_why(t, "ada"), "\"company\":10");
    assert_contains(town_why(t, "ben"), "\"company\":10");
    town_await(t, "ben action_end Listen listen pass", HOUR / 4);
    town_close(t);
}

TEST(nobody_is_left_waiting_whenever_the_other_goes)
{
    static const char *const upsets[] = {
        "{'do':'remove','target':'%s'}",
        "{'do':'order','target':'%s','goal':'Go to','to':[2,22]}",
        "{'do':'move','target':'%s','to':[22,22]}",
    };
    town *t = open_chat();
    int64_t length = town_await(t, "ada goal_end Chat", HOUR) - 2;
    assert_in_range(length, 20, 100);
    town_close(t);
    for (int run = 0; run < 6 * length; run++) {
        t = open_chat();
        town_step(t, 1 + run / 6);
        town_reload(t);
        town_do(t, upsets[run % 3], run % 6 < 3 ? "ada" : "ben");
        town_audit(t);
        // An invitation may still be taken up; later on, the two may well begin a new talk.
        town_step(t, 4);
        int listens = town_log_count(t, "goal_start Listen");
        town_step(t, HOUR / 3);
        assert_true(town_log_count(t, "goal_end Listen") >= listens);
        assert_true(town_log_count(t, "goal_end Chat") >= 1);
        town_close(t);
    }
}

TEST(a_sociable_crowd_pairs_off_without_promising_anyone_twice)
{
    town *t =
        town_open(EASY_LIVING, "{'creatures':[{'id':'ada','at':[10,10],'traits':'sociable'}]}");
    for (int i = 0; i < 11; i++) {
        town_do(t, "{'do':'spawn','at':[%d,12],'traits':'sociable'}", 5 + i);
    }
    town_step_audited(t, 3 * HOUR, 10);
    assert_contains(town_why(t, "ada"), "\"company\":10");
    town_close(t);
}

#define SURE_ROCKFALL(fatal)                                                                       \
    "{" EASY_NEEDS ",'patches':[{'section':'accidents','name':'rockfall',"                         \
    "'set':{'one_in':1,'fatal_percent':" #fatal "}}]}"

TEST(accidents_injure_and_kill_only_when_switched_on)
{
    town *t = quarry_with(SURE_ROCKFALL(100), "", "");
    assert_int_equal(town_log_count(t, "accident"), 0);
    town_close(t);
    t = quarry_with(SURE_ROCKFALL(100), "'accidents':true,", "");
    assert_true(town_number(t, "deaths.accident") == 1);
    town_close(t);
    t = quarry_with(SURE_ROCKFALL(0), "'accidents':true,", "");
    assert_true(town_log_count(t, "ada accident rockfall") > 1);
    assert_true(town_number(t, "creatures.ada.needs.HEALTH") < 20);
    assert_contains(town_why(t, "ada"), "\"injured\"");
    town_close(t);
}

TEST(a_child_whose_mother_dies_in_childbirth_stays_with_its_father)
{
    town *t =
        town_open("{" EASY_NEEDS ",'patches':[{'section':'accidents','name':'hard birth',"
                  "'set':{'one_in':1,'fatal_percent':100}}]}",
                  "{'accidents':true,'buildings':[" HOME "],'creatures':[{'at':[9,9],'age':20,"
                  "'sex':'female','home':'home'},{'id':'ben','at':[9,9],'age':20,"
                  "'joins':'partner'}]}");
    town_step_audited(t, 6 * DAY, DAY);
    assert_true(town_number(t, "deaths.childbirth") == 1 && town_number(t, "children") == 1);
    assert_int_equal(thorp_json_count(town_get(t, "creatures.ben.family.wards")), 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_varied_diet_and_herbs_each_raise_health),
        cmocka_unit_test(a_home_and_amenities_near_it_raise_happiness),
        cmocka_unit_test(the_unhappy_the_lazy_the_frail_and_the_ailing_get_less_done),
        cmocka_unit_test(the_educated_get_more_done),
        cmocka_unit_test(a_homebody_leaves_far_work_until_it_is_urgent),
        cmocka_unit_test(traits_are_drawn_at_birth_and_may_exclude_each_other),
        cmocka_unit_test(two_citizens_meet_and_talk),
        cmocka_unit_test(nobody_is_left_waiting_whenever_the_other_goes),
        cmocka_unit_test(a_sociable_crowd_pairs_off_without_promising_anyone_twice),
        cmocka_unit_test(accidents_injure_and_kill_only_when_switched_on),
        cmocka_unit_test(a_child_whose_mother_dies_in_childbirth_stays_with_its_father),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
