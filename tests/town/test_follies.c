// Each kind of folly is seen when the rule that prevents it is turned off, and not otherwise.
#include "town/sense.h"

#include <stdio.h>

typedef struct trap {
    const char *kind, *senseless, *scenario;
    int hours;
    const char *said;
} trap;

static double follies_in(const trap *set, const char *mod)
{
    char path[64];
    snprintf(path, sizeof path, "follies.%s", set->kind);
    town *t = town_open(mod, "%s", set->scenario);
    town *unwatched = town_open(mod, "%s", set->scenario);
    thorp_world_watch(t->world, true);
    town_step(t, (int64_t)set->hours * HOUR);
    town_step(unwatched, (int64_t)set->hours * HOUR);
    assert_true(thorp_world_digest(t->world) == thorp_world_digest(unwatched->world));
    assert_int_equal(town_log_count(unwatched, " folly "), 0);
    assert_int_equal(town_log_count(t, " folly "), (int)town_number(t, "follies.total"));
    if (mod) {
        assert_contains(t->log, set->said);
    }
    double count = town_number(t, path);
    town_close(t);
    town_close(unwatched);
    return count;
}

static void spring(const trap *set)
{
    assert_true(follies_in(set, set->senseless) > 0);
    assert_true(follies_in(set, NULL) == 0);
}

TEST(a_detour)
{
    spring(&(trap){"detour", SENSE("'candidates':1"),
                   "{" RIVER SUMMER "'buildings':[{'type':'barn','at':[33,2],'stock':{'fish':90}},"
                   "{'type':'barn','at':[4,2],'stock':{'fish':90}}],"
                   "'creatures':[{'id':'ada','at':[28,6],'needs':{'FOOD':30}}]}",
                   1, "ada folly detour its errand costs 18"});
}

TEST(a_light_load)
{
    spring(&(trap){"light_load", SENSE("'gather_radius':0,'weighs_loads':false"),
                   "{" SUMMER "'buildings':[{'type':'stockpile','at':[40,6],'stock':{'log':1}},"
                   "{'type':'stockpile','at':[46,6],'stock':{'log':60}}],'creatures':[{'id':'ada','"
                   "at':[8,12]}],"
                   "'commands':[{'do':'build','type':'wood_house','at':[4,6]}]}",
                   2, "ada folly light_load it sets out with 1 log, and leaves 60 close by"});
}

TEST(idling_beside_a_far_takers_job)
{
    spring(&(trap){"idling", SENSE("'far_taker':0"),
                   "{'map':{'size':[100,24]}," SUMMER
                   "'buildings':[{'type':'stockpile','at':[4,6]}],"
                   "'creatures':[{'at':[95,12]}],'commands':[{'do':'add_stock','at':[12,12],'stock'"
                   ":{'stone':5}},"
                   "{'tick':50,'do':'spawn','id':'ada','at':[14,12]}]}",
                   1, "ada folly idling it idles beside the job \"store\" at [12, 12]"});
}

TEST(idling_beside_a_short_handed_trade)
{
    spring(&(trap){"idling", SENSE("'stands_in':false"),
                   "{" SUMMER "'buildings':[{'id':'forge','type':'blacksmith','at':[6,6]},"
                   "{'type':'stockpile','at':[14,6],'stock':{'stone':1}}],"
                   "'creatures':[{'id':'ada','at':[12,13],'workplace':'forge'}],"
                   "'commands':[{'do':'set_head_count','profession':'builder','count':1},"
                   "{'do':'build','type':'wall','at':[22,12]}]}",
                   3, "ada folly idling it idles beside the job \"build\""});
}

TEST(goods_going_back_and_forth)
{
    spring(&(trap){"back_and_forth", SENSE("'finishes_first':false"),
                   "{'map':{'size':[96,24]}," SUMMER "'buildings':["
                   "{'type':'stockpile','at':[46,6],'stock':{'log':16,'stone':16}}],"
                   "'creatures':[{'at':[40,12]},{'at':[56,12]}],'commands':["
                   "{'do':'build','type':'wood_house','at':[20,6]},{'do':'build','type':'wood_"
                   "house','at':[72,6]}]}",
                   10, "folly back_and_forth it takes away log that left [48, 10]"});
}

TEST(walking_into_a_fire)
{
    spring(&(trap){"danger", SENSE("'shuns_fire':false"),
                   "{'start':{'month':4,'hour':22},'buildings':[{'id':'house','type':'wood_house','"
                   "at':[10,8]}],"
                   "'creatures':[{'id':'ada','at':[24,14],'needs':{'SLEEP':30},'home':'house'}],"
                   "'commands':[{'do':'ignite','target':'house'}]}",
                   1, "ada folly danger it makes for the burning wood_house at [10, 8]"});
}

TEST(walking_back_to_a_wolf)
{
    spring(
        &(trap){"danger", SENSE("'wary_hours':0"),
                "{" SUMMER
                "'creatures':[{'id':'ada','at':[30,24]},{'kind':'wolf','at':[40,24]}],'commands':["
                "{'do':'plant','type':'boulder','rect':[38,24,1,1],'percent':100,'age':0.5},"
                "{'do':'clear','rect':[38,24,1,1]}]}",
                1, "ada folly danger it makes for [40, 24], where it saw a threat"});
}

TEST(a_foreseeable_death)
{
    spring(&(trap){
        "foreseeable_death", SENSE("'looks_ahead':false"),
        "{'map':{'size':[900,20]}," WINTER
        "'buildings':[{'id':'home','type':'wood_house','at':[6,6],"
        "'stock':{'berries':100,'firewood':40}}],'creatures':[{'id':'ada','at':[8,11],'home':'home'"
        "}],"
        "'commands':[{'do':'plant','type':'boulder','rect':[860,12,1,1],'percent':100,'age':0.5},"
        "{'do':'clear','rect':[860,12,1,1]},{'do':'prioritise','rect':[860,12,1,1]}]}",
        72, "ada folly foreseeable_death it died for lack of WARMTH"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_detour),
        cmocka_unit_test(a_light_load),
        cmocka_unit_test(idling_beside_a_far_takers_job),
        cmocka_unit_test(idling_beside_a_short_handed_trade),
        cmocka_unit_test(goods_going_back_and_forth),
        cmocka_unit_test(walking_into_a_fire),
        cmocka_unit_test(walking_back_to_a_wolf),
        cmocka_unit_test(a_foreseeable_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
