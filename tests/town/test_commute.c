// The commute pass.
#include "town/lives.h"

// Two trades without jobs, so that the test pays for no work.
#define OFFICES                                                                                    \
    "{" EASY_NEEDS ",'buildings':["                                                                \
    "{'name':'office','size':[3,3],'workplace':{'profession':'teacher','workers':4}},"             \
    "{'name':'vestry','size':[3,3],'workplace':{'profession':'cleric','workers':4}}]}"

enum {
    PLOTS_ACROSS = 12,
    PLOT = 12,
    WORKERS = 192,
};

// Every third plot has a workplace for four, the others a house for two. Who lives where is random.
static town *open_random_town(uint32_t seed, const char *keys, const char *second_keys)
{
    town *t = town_open(OFFICES, "{'map':{'size':[150,150]}}");
    thorp_id homes[WORKERS / 2];
    thorp_id jobs[WORKERS];
    int home_count = 0;
    int job_count = 0;
    for (int plot = 0; plot < PLOTS_ACROSS * PLOTS_ACROSS; plot++) {
        bool works = (plot + plot / PLOTS_ACROSS) % 3 == 0;
        const char *type = !works ? "wood_house" : plot % 2 ? "office" : "vestry";
        thorp_id id = town_do(t, "{'do':'place','type':'%s','at':[%d,%d]}", type,
                              2 + plot % PLOTS_ACROSS * PLOT, 2 + plot / PLOTS_ACROSS * PLOT);
        for (int desk = 0; works && desk < 4; desk++) {
            seed = seed * 1664525U + 1013904223U;
            int other = (int)((seed >> 8) % (uint32_t)(job_count + 1));
            jobs[job_count] = other < job_count ? jobs[other] : id;
            jobs[other] = id;
            job_count++;
        }
        if (!works) {
            homes[home_count++] = id;
        }
    }
    for (int i = 0; i < WORKERS; i++) {
        town_do(t, "{'do':'spawn','at':[%d,%d],'home':%llu,'workplace':%llu%s}", i % 140,
                i / 140 * PLOT, (unsigned long long)homes[i / 2], (unsigned long long)jobs[i],
                i % 2 ? second_keys : keys);
    }
    return t;
}

static void expect_halving(town *t, const char *who)
{
    double before = town_number(t, "mean_commute");
    town_step(t, DAY);
    double first_day = town_number(t, "mean_commute");
    town_step_audited(t, 3 * DAY, DAY);
    double after = town_number(t, "mean_commute");
    print_message("%s: %.1f cells, then %.1f after a day and %.1f after four (ratio %.2f)\n", who,
                  before, first_day, after, after / before);
    assert_true(before > 50 && after <= before / 2);
    assert_true(town_number(t, "professions.teacher") + town_number(t, "professions.cleric") ==
                WORKERS);
    assert_true(town_number(t, "households") == WORKERS / 2.0 && town_number(t, "homeless") == 0);
    town_close(t);
}

TEST(the_pass_halves_the_commutes_of_families_housed_at_random)
{
    expect_halving(open_random_town(1, ",'age':45", ",'age':45,'joins':'partner'"), "families");
}

TEST(the_pass_halves_the_commutes_of_newcomers_without_moving_them)
{
    expect_halving(open_random_town(2, "", ""), "newcomers");
}

#define EAST_AND_WEST                                                                              \
    "'buildings':[{'id':'west','type':'wood_house','at':[2,2]},{'id':'east','type':'wood_house','" \
    "at':[50,2]},{'id':'office','type':'office','at':[56,2]}]"

TEST(a_family_moves_to_an_empty_house_nearer_its_work)
{
    town *t = town_open(OFFICES, "{" EAST_AND_WEST ",'creatures':[{'id':'ada','at':[9,9],'age':45,"
                                 "'home':'west','workplace':'office'},"
                                 "{'id':'kit','at':[9,9],'age':3,'joins':'child'}]}");
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.ada.home"), "east");
    assert_string_equal(town_text(t, "creatures.kit.home"), "east");
    town_close(t);
}

TEST(a_newcomer_stays_at_the_listed_home)
{
    town *t = town_open(OFFICES, "{" EAST_AND_WEST ",'creatures':[{'id':'ada','at':[9,9],"
                                 "'home':'west','workplace':'office'}]}");
    town_step(t, 3 * DAY);
    assert_string_equal(town_text(t, "creatures.ada.home"), "west");
    town_close(t);
}

TEST(nobody_moves_to_a_house_that_is_nearer_only_across_a_river)
{
    town *t =
        town_open(OFFICES, "{'map':{'paint':[{'rect':[55,0,1,60],'terrain':'water'}]},'buildings':["
                           "{'id':'across','type':'wood_house','at':[50,2]},{'id':'south','type':'"
                           "wood_house','at':[57,40]},{'id':'office','type':'office','at':[57,2]}],"
                           "'creatures':[{'id':'ada','at':[58,20],'age':45,'home':'south',"
                           "'workplace':'office'}]}");
    town_step(t, 3 * DAY);
    assert_string_equal(town_text(t, "creatures.ada.home"), "south");
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pass_halves_the_commutes_of_families_housed_at_random),
        cmocka_unit_test(the_pass_halves_the_commutes_of_newcomers_without_moving_them),
        cmocka_unit_test(a_family_moves_to_an_empty_house_nearer_its_work),
        cmocka_unit_test(a_newcomer_stays_at_the_listed_home),
        cmocka_unit_test(nobody_moves_to_a_house_that_is_nearer_only_across_a_river),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
