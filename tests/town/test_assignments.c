// Skills, work priorities, what the player gives one colonist, and head counts by faction.
#include "support/town.h"
#include "world/lots.h"

#define WORK                                                                                       \
    "{'professions':[{'name':'smith'}],"                                                           \
    "'jobs':[{'name':'sweep','hours':1},{'name':'scrub','hours':1},{'name':'rivet','hours':1,'"    \
    "profession':'smith'}],"                                                                       \
    "'skills':[{'name':'sweeping','jobs':'sweep','levels':4,'hours':1,'master_percent':500}],"     \
    "'work_types':[{'name':'brooms','jobs':'sweep'},{'name':'mops','jobs':'scrub'},{'name':'"      \
    "metal','jobs':'rivet'}]}"
#define MORNING "'start':{'month':3,'hour':8},'map':{'size':[48,48]}"

static int64_t ticks_to_sweep(town *t)
{
    town_do(t, "{'do':'post_job','type':'sweep','target':'ada'}");
    int64_t began = town_await(t, "ada action_start Work work", HOUR);
    return town_await(t, "job_done sweep", 2 * HOUR) - began;
}

TEST(practice_raises_a_skill_and_its_speed)
{
    town *t = town_open(WORK, "{" MORNING ",'creatures':[{'id':'ada','at':[10,10]}]}");
    assert_int_equal(ticks_to_sweep(t), HOUR);
    assert_int_equal(town_number(t, "creatures.ada.skills.sweeping"), 1);
    assert_int_equal(ticks_to_sweep(t), HOUR / 2);
    town_reload(t);
    assert_int_equal(ticks_to_sweep(t), HOUR / 2);
    assert_int_equal(ticks_to_sweep(t), HOUR / 3);
    assert_int_equal(town_log_count(t, "ada skill_gained sweeping"), 2);
    town_close(t);

    t = town_open(WORK,
                  "{" MORNING ",'creatures':[{'id':'ada','at':[10,10],'skills':{'sweeping':4}}]}");
    assert_int_equal(ticks_to_sweep(t), HOUR / 5);
    town_close(t);
}

static town *open_chores(void)
{
    town *t = town_open(WORK, "{" MORNING ",'creatures':[{'id':'ada','at':[10,10]}]}");
    town_do(t, "{'do':'post_job','id':'near','type':'sweep','at':[11,10]}");
    town_do(t, "{'do':'post_job','id':'far','type':'scrub','at':[22,10]}");
    town_do(t, "{'do':'post_job','id':'trade','type':'rivet','at':[25,10]}");
    return t;
}

static void assert_first_job(const char *work, int priority, const char *label)
{
    town *t = open_chores();
    town_do(t, "{'do':'set_work_priority','target':'ada','work':'%s','priority':%d}", work,
            priority);
    town_reload(t);
    town_step(t, 10);
    assert_int_equal(thorp_world_job_of(t->world, town_id(t, "ada")), town_id(t, label));
    town_close(t);
}

TEST(priorities_come_before_distance_and_profession)
{
    assert_first_job("mops", 3, "near");
    assert_first_job("mops", 2, "far");
    assert_first_job("brooms", 4, "far");
    assert_first_job("metal", 1, "trade");
    assert_first_job("metal", 4, "near");
}

TEST(forbidden_work_is_left_and_says_why)
{
    town *t = open_chores();
    town_do(t, "{'do':'set_work_priority','target':'ada','work':'brooms','priority':0}");
    town_step(t, 3 * HOUR);
    assert_int_equal(town_log_count(t, "job_done"), 1);
    assert_contains(town_why(t, "near"), "its priority for brooms is never");
    assert_contains(town_refusal(t, "{'do':'do_job','target':'ada','job':'near'}"), "never");
    town_do(t, "{'do':'set_work_priority','target':'ada','work':'brooms'}");
    town_await(t, "job_done sweep", 3 * HOUR);
    town_close(t);
}

TEST(a_job_to_do_now_breaks_into_other_work)
{
    town *t = open_chores();
    town_step(t, HOUR / 2);
    assert_contains(town_refusal(t, "{'do':'do_job','target':'ada','job':'near'}"),
                    "all the workers");
    town_do(t, "{'do':'do_job','target':'ada','job':'trade'}");
    town_await(t, "job_done rivet", 2 * HOUR);
    assert_int_equal(town_log_count(t, "job_done"), 1);
    town_close(t);
}

TEST(a_job_in_two_groups_is_a_mistake)
{
    thorp_rules *rules =
        town_rules("{'skills':[{'name':'a','jobs':'build'},{'name':'b','jobs':'build'}]}");
    thorp_error error;
    assert_int_equal(thorp_rules_finish(rules, &error), THORP_ERROR_CONTENT);
    assert_contains(error.message, "belongs to the skill \"a\" already");
    thorp_rules_destroy(rules);
}

#define HAMLET                                                                                     \
    "{" MORNING ",'buildings':[{'id':'shed','type':'woodcutter','at':[4,4]},"                      \
    "{'id':'east','type':'wood_house','at':[40,4]},{'id':'west','type':'wood_house','at':[12,4]}]" \
    ","                                                                                            \
    "'creatures':[{'id':'ada','at':[5,12],'age':30},{'id':'bo','at':[30,30],'age':30},{'id':'kid'" \
    ",'at':[31,30],'age':3}],"                                                                     \
    "'commands':[{'do':'set_staff','target':'shed','count':1},{'do':'set_head_count','profession'" \
    ":'woodcutter','count':1}]}"

TEST(a_given_workplace_and_home_outlast_head_counts_and_commutes)
{
    town *t = town_open(NULL, HAMLET);
    town_step(t, 10);
    assert_int_equal(town_entity(t, "ada").workplace, town_id(t, "shed"));
    town_do(t, "{'do':'set_workplace','target':'bo','workplace':'shed'}");
    town_do(t, "{'do':'set_home','target':'bo','home':'east'}");
    town_reload(t);
    town_step(t, 2 * DAY);
    assert_int_equal(town_entity(t, "bo").workplace, town_id(t, "shed"));
    assert_int_equal(town_entity(t, "bo").home, town_id(t, "east"));
    assert_string_equal(town_text(t, "creatures.ada.profession"), "labourer");
    assert_int_equal(town_number(t, "head_counts.woodcutter"), 1);
    assert_contains(town_refusal(t, "{'do':'set_workplace','target':'ada','workplace':'shed'}"),
                    "at most 1");
    assert_contains(town_refusal(t, "{'do':'set_workplace','target':'ada','workplace':'east'}"),
                    "no workplace");
    assert_contains(town_refusal(t, "{'do':'set_home','target':'ada','home':'shed'}"),
                    "nobody can live");
    assert_contains(
        town_refusal(t, "{'do':'set_profession','target':'kid','profession':'builder'}"),
        "no such work");
    town_close(t);
}

TEST(a_given_profession_moves_the_head_counts_with_it)
{
    town *t = town_open(NULL, HAMLET);
    town_step(t, 10);
    town_do(t, "{'do':'set_profession','target':'ada','profession':'builder'}");
    town_do(t, "{'do':'set_profession','target':'bo','profession':'labourer'}");
    assert_int_equal(town_number(t, "head_counts.woodcutter"), 0);
    town_do(t, "{'do':'set_head_count','profession':'woodcutter','count':1}");
    town_step(t, HOUR);
    assert_int_equal(town_number(t, "professions.woodcutter"), 0);
    town_do(t, "{'do':'set_profession','target':'bo'}");
    town_step(t, HOUR);
    assert_string_equal(town_text(t, "creatures.bo.profession"), "woodcutter");
    assert_string_equal(town_text(t, "creatures.ada.profession"), "builder");
    town_close(t);
}

TEST(each_faction_has_its_own_head_counts_and_totals)
{
    town *t =
        town_open(NULL, "{" MORNING ",'buildings':[{'type':'barn','at':[4,4],'stock':{'tool':3}},"
                        "{'type':'barn','at':[20,4],'faction':2,'stock':{'tool':5}}],"
                        "'creatures':[{'at':[5,20]},{'at':[6,20]},{'at':[7,20],'faction':2},{'at':["
                        "8,20],'faction':2},{'at':[9,20],'faction':2}]}");
    town_do(t, "{'do':'set_head_count','profession':'builder','count':2,'faction':2}");
    town_do(t, "{'do':'set_head_count','profession':'builder','count':1,'faction':0}");
    town_step(t, 5);
    town_reload(t);
    assert_int_equal(town_number(t, "factions.0.professions.builder"), 1);
    assert_int_equal(town_number(t, "factions.2.professions.builder"), 2);
    town_do(t, "{'do':'set_head_count','profession':'builder','count':1,'faction':2}");
    town_step(t, 5);
    assert_int_equal(town_number(t, "factions.0.professions.builder"), 1);
    assert_int_equal(town_number(t, "factions.2.professions.builder"), 1);
    assert_int_equal(town_number(t, "factions.2.head_counts.builder"), 1);
    assert_int_equal(town_number(t, "factions.2.population"), 3);
    assert_int_equal(town_number(t, "factions.2.stock.tool"), 5);
    assert_int_equal(town_number(t, "factions.0.stock.tool"), 3);
    town_close(t);
}

TEST(a_limit_can_bind_one_faction_alone)
{
    town *t = town_open(
        NULL,
        "{" MORNING ",'buildings':[{'id':'ours','type':'woodcutter','at':[4,4],'stock':{'log':9}},"
        "{'id':'theirs','type':'woodcutter','at':[30,4],'faction':2,'stock':{'log':9}}],"
        "'creatures':[{'at':[5,12],'workplace':'ours'},{'at':[31,12],'faction':2,'workplace':'"
        "theirs'}]}");
    town_do(t, "{'do':'set_limit','goods':'firewood','limit':0,'faction':2}");
    town_reload(t);
    town_step(t, 3 * HOUR);
    assert_true(town_log_count(t, "ours crafted") > 0);
    assert_int_equal(town_log_count(t, "theirs crafted"), 0);
    assert_int_equal(town_number(t, "faction_limits.0.faction"), 2);
    town_do(t, "{'do':'set_limit','goods':'firewood','faction':2}");
    town_await(t, "theirs crafted", 3 * HOUR);
    town_close(t);
}

static int best_chair_of(int level)
{
    town *t = delve_open(
        NULL,
        "{" MORNING ",'buildings':[{'id':'mason','type':'mason','at':[4,4],'stock':{'stone':8}}],"
        "'creatures':[{'at':[5,12],'skills':{'masonry':%d}}]}",
        level);
    town_do(t, "{'do':'add_bill','target':'mason','job':'make_chair','times':3}");
    town_step(t, 8 * HOUR);
    int best = -1;
    for (thorp_id pile = 0; (pile = thorp_world_next(t->world, THORP_PILE, pile)) != 0;) {
        int32_t chair = thorp_rules_find(t->rules, "items", "chair");
        for (int quality = 0; quality <= QUALITY_BEST; quality++) {
            best = lots_passing(t->world, pile, chair, &(lot_filter){.least_quality = quality}) &&
                           quality > best
                       ? quality
                       : best;
        }
    }
    town_close(t);
    return best;
}

TEST(skill_sets_the_quality_of_what_is_made)
{
    assert_in_range(best_chair_of(0), 0, 1);
    assert_in_range(best_chair_of(20), 3, QUALITY_BEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(practice_raises_a_skill_and_its_speed),
        cmocka_unit_test(priorities_come_before_distance_and_profession),
        cmocka_unit_test(forbidden_work_is_left_and_says_why),
        cmocka_unit_test(a_job_to_do_now_breaks_into_other_work),
        cmocka_unit_test(a_job_in_two_groups_is_a_mistake),
        cmocka_unit_test(a_given_workplace_and_home_outlast_head_counts_and_commutes),
        cmocka_unit_test(a_given_profession_moves_the_head_counts_with_it),
        cmocka_unit_test(each_faction_has_its_own_head_counts_and_totals),
        cmocka_unit_test(a_limit_can_bind_one_faction_alone),
        cmocka_unit_test(skill_sets_the_quality_of_what_is_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
