// Blows, sight, drafting and self-defence, with the content of the delve.
#include "support/town.h"

#define FIELD_OF(paint)                                                                            \
    "'start':{'month':3,'hour':9},'map':{'size':[48,48],'floors':2,'paint':[" paint "]}"
#define PAINT(rect, floor, terrain) "{'rect':[" rect "],'floor':" #floor ",'terrain':'" terrain "'}"
#define OPEN_FIELD FIELD_OF("")
#define GOBLIN(id, at) "{'id':'" id "','kind':'goblin','at':[" at "]}"
// It stands still, never falls and never strikes back.
#define DUMMY "{'kinds':[{'name':'dummy','speed':0,'body':{'health':10000}}]}"

static bool is_beaten(const town *t, const char *label)
{
    thorp_entity e;
    return !thorp_world_entity(t->world, town_id(t, label), &e, sizeof e) || e.downed;
}

// Those of `games`, each a few ticks later than the last, that ada wins.
static int duels_won(const char *equipped, int goblins, int games)
{
    town *t = delve_open(NULL, "{" OPEN_FIELD "}");
    int won = 0;
    for (int game = 0; game < games; game++) {
        thorp_id ids[4] = {town_do(t, "{'do':'spawn','at':[20,20],'equipped':[%s]}", equipped)};
        for (int i = 1; i <= goblins; i++) {
            ids[i] = town_do(t, "{'do':'spawn','kind':'goblin','at':[24,%d]}", 19 + i);
        }
        town_do(t, "{'do':'attack','target':%lld,'on':%lld}", (long long)ids[0], (long long)ids[1]);
        bool stands[4] = {true, true};
        for (int turns = 0; stands[0] && (stands[1] || stands[2] || stands[3]); turns++) {
            assert_true(turns < 200);
            town_step(t, 20);
            for (int i = 0; i <= goblins; i++) {
                thorp_entity e;
                stands[i] = thorp_world_entity(t->world, ids[i], &e, sizeof e) && !e.downed;
            }
        }
        won += stands[0];
        for (thorp_id id; (id = thorp_world_next(t->world, THORP_CREATURE, 0)) != 0;) {
            town_do(t, "{'do':'remove','target':%lld}", (long long)id);
        }
    }
    town_close(t);
    return won;
}

TEST(a_goblin_is_about_a_match_for_one_unarmed_citizen)
{
    assert_in_range(duels_won("", 1, 100), 35, 65);
    assert_in_range(duels_won("", 2, 20), 0, 2);
}

TEST(weapons_and_armour_each_turn_the_odds)
{
    assert_in_range(duels_won("'sword'", 1, 20), 18, 20);
    assert_in_range(duels_won("'mail'", 1, 20), 16, 20);
    assert_in_range(duels_won("'sword','mail'", 2, 20), 12, 20);
}

TEST(an_ordered_attack_goes_on_to_the_kill_and_leaves_a_corpse)
{
    town *t = delve_open(NULL, "{" OPEN_FIELD
                               ",'creatures':[{'id':'ada','at':[5,5]},{'id':'bo','at':[6,5]},"
                               "{'id':'cy','at':[7,5]}," GOBLIN("gob", "40,40") "]}");
    town_do(t, "{'do':'attack','target':'ada','on':'gob'}");
    town_do(t, "{'do':'attack','target':'bo','on':'gob'}");
    town_do(t, "{'do':'attack','target':'cy','on':'gob'}");
    town_await(t, "ada hit", HOUR);
    assert_int_equal(town_entity(t, "ada").fighting, town_id(t, "gob"));
    assert_true(town_entity(t, "gob").hostile && !town_entity(t, "ada").hostile);
    assert_in_range(town_entity(t, "gob").health, 1, 999);
    town_reload(t);
    town_step_audited(t, 2 * HOUR, 100);
    assert_int_equal(town_log_count(t, "gob downed"), 1);
    assert_int_equal(town_log_count(t, "gob death wounds"), 1);
    assert_int_equal(town_number(t, "made.goblin_corpse"), 1);
    assert_int_equal(town_number(t, "deaths.total"), 0);
    town_close(t);
}

static int cells_walked_to_shoot(const char *between)
{
    town *t = delve_open(
        DUMMY,
        "{" FIELD_OF(PAINT("14,4,1,13", 0, "%s")) ",'creatures':["
                                                  "{'id':'ada','at':[10,10],'equipped':['crossbow']"
                                                  "},{'id':'mark','kind':'dummy','at':[19,12]}]}",
        between);
    town_do(t, "{'do':'attack','target':'ada','on':'mark'}");
    town_await(t, "ada hit puncture", 2 * HOUR);
    int steps = town_log_count(t, "ada step");
    town_close(t);
    return steps;
}

TEST(a_shot_crosses_water_but_not_rock)
{
    assert_int_equal(cells_walked_to_shoot("ground"), 0);
    assert_int_equal(cells_walked_to_shoot("water"), 0);
    assert_in_range(cells_walked_to_shoot("rock"), 5, 12);
}

TEST(nothing_passes_through_a_floor)
{
    town *t = delve_open(
        NULL,
        "{" FIELD_OF(PAINT("8,8,5,5", 1,
                           "cave_floor")) ",'creatures':["
                                          "{'id':'ada','at':[10,10],'equipped':['crossbow']},{'id':"
                                          "'bo','at':[11,10]},"
                                          "{'id':'gob','kind':'goblin_archer','at':[10,10,1]}]}");
    town_do(t, "{'do':'draft','target':'ada'}");
    assert_contains(town_refusal(t, "{'do':'attack','target':'ada','on':'gob'}"),
                    "no path leads to the foe");
    town_step(t, HOUR);
    assert_int_equal(
        town_log_count(t, " hit ") + town_log_count(t, " missed") + town_log_count(t, "Panic"), 0);
    assert_contains(town_why_goal(t, "gob", "Hunt townsfolk"), "no path leads to any foe");
    town_close(t);
}

TEST(the_unarmed_flee_and_fight_back_when_caught_and_the_armed_come_to_help)
{
    town *t = delve_open(NULL, "{" OPEN_FIELD ",'creatures':[{'id':'ada','at':[20,20]}," GOBLIN(
                                   "gob", "24,20") "]}");
    town_await(t, "ada goal_start Panic", HOUR);
    town_await(t, "ada goal_start Fight", 2 * HOUR);
    thorp_rect at = town_entity(t, "ada").area;
    town_do(t, "{'do':'spawn','id':'bo','at':[%d,%d],'equipped':['sword']}",
            at.x > 24 ? at.x - 10 : at.x + 10, at.y);
    town_await(t, "bo hit cut", HOUR);
    town_await(t, "gob death", HOUR);
    assert_false(is_beaten(t, "ada"));
    assert_int_equal(town_log_count(t, "bo goal_start Panic"), 0);
    town_close(t);
}

TEST(the_drafted_march_hold_their_post_fight_and_go_back_to_it)
{
    town *t = delve_open(
        NULL,
        "{" OPEN_FIELD ",'buildings':[{'type':'barn','at':[2,2],'stock':{'berries':99}}],"
        "'creatures':[{'id':'ada','at':[10,10],'equipped':['sword','mail'],'needs':{'FOOD':38}}]}");
    town_do(t, "{'do':'draft','target':'ada','to':[30,30]}");
    town_step(t, 2 * HOUR);
    assert_true(town_entity(t, "ada").drafted);
    assert_contains(town_why_goal(t, "ada", "Eat"), "it is drafted");
    town_reload(t);
    town_do(t, "{'do':'spawn','id':'gob','kind':'goblin','at':[45,30]}");
    town_await(t, "gob death", 2 * HOUR);
    town_step(t, HOUR / 2);
    assert_true(town_entity(t, "ada").area.x == 30 && town_entity(t, "ada").area.y == 30);
    // It leaves its post for what cannot wait, and comes back.
    town_await(t, "ada goal_end Eat at once", 12 * HOUR);
    town_step(t, 2);
    assert_string_equal(town_text(t, "creatures.ada.goal"), "Stand guard");
    town_do(t, "{'do':'undraft','target':'ada'}");
    town_step(t, 5);
    assert_string_not_equal(town_text(t, "creatures.ada.goal"), "Stand guard");
    town_close(t);
}

TEST(one_who_is_sent_away_breaks_off_the_fight)
{
    town *t = delve_open(
        NULL, "{" OPEN_FIELD ",'creatures':[{'id':'ada','at':[10,10],'equipped':['mail']}," GOBLIN(
                  "gob", "11,10") "]}");
    town_await(t, "ada hit", HOUR);
    town_do(t, "{'do':'draft','target':'ada','to':[10,25]}");
    town_log_clear(t);
    town_await(t, "10,25", HOUR);
    assert_int_equal(town_log_count(t, "ada hit") + town_log_count(t, "ada missed"), 0);
    town_await(t, "ada hit", HOUR);
    town_close(t);
}

TEST(what_cannot_be_done_is_refused_with_its_cause)
{
    town *t = delve_open(
        NULL,
        "{" FIELD_OF(PAINT("8,8,5,5", 1,
                           "cave_floor")) ",'creatures':[{'id':'ada','at':[5,5]},"
                                          "{'id':'kid','at':[6,5],'age':4},{'id':'crow','kind':'"
                                          "scarecrow','at':[7,5]}," GOBLIN("gob", "40,40") "]}");
    assert_contains(town_refusal(t, "{'do':'attack','target':'ada','on':'ada'}"), "the same");
    assert_contains(town_refusal(t, "{'do':'attack','target':'ada','on':'crow'}"), "no \"body\"");
    assert_contains(town_refusal(t, "{'do':'attack','target':'kid','on':'gob'}"), "stage is child");
    assert_contains(town_refusal(t, "{'do':'draft','target':'gob'}"), "drafted_goal");
    assert_contains(town_refusal(t, "{'do':'draft','target':'ada','to':[9,9,1]}"), "no path");
    assert_contains(town_refusal(t, "{'do':'draft','target':'ada','to':[1,1,1]}"), "solid_rock");
    town_do(t, "{'do':'wound','target':'ada','wound':'bruise','damage':80}");
    assert_contains(town_refusal(t, "{'do':'draft','target':'ada'}"), "downed");
    town_close(t);
}

#define DEEP_HALL                                                                                  \
    PAINT("10,10,12,12", 1, "cave_floor")                                                          \
    "," PAINT("20,20,1,1", 0, "stairs") "," PAINT("20,20,1,1", 1, "stairs")
#define ARMED(at) "{'at':[" at "],'equipped':['sword','mail']}"

TEST(raiders_find_the_way_down_and_lose_heart)
{
    town *t = delve_open(NULL, "{" FIELD_OF(DEEP_HALL) ",'creatures':[" ARMED("12,12,1") "," ARMED(
                                   "13,12,1") "," ARMED("12,13,1") "," ARMED("13,13,1") "]}");
    town_do(t, "{'do':'start_raid','raid':'goblins','count':4}");
    assert_contains(town_refusal(t, "{'do':'start_raid','raid':'goblins'}"), "is raiding");
    assert_int_equal(town_number(t, "raids.goblins.raiders"), 4);
    int x = (int)town_number(t, "raids.goblins.at.0");
    int y = (int)town_number(t, "raids.goblins.at.1");
    assert_true(x == 0 || y == 0 || x == 47 || y == 47);
    town_await(t, "raid_retreats", 5 * HOUR);
    town_reload(t);
    town_await(t, "raid_over", 9 * HOUR);
    assert_in_range(town_number(t, "made.goblin_corpse"), 2, 4);
    assert_int_equal(town_number(t, "deaths.total"), 0);
    town_close(t);
}

TEST(raids_are_announced_grow_with_the_town_and_give_up_at_a_sealed_one)
{
    const char *often = "{'patches':[{'section':'raids','name':'goblins','set':{'every_hours':2,'"
                        "stay_hours':2,'per_person':1.5}}]}";
    const char *scenario = "{" FIELD_OF(PAINT(
        "10,10,12,12", 1, "cave_floor")) ",'creatures':[{'at':[12,12,1]},{'at':[13,12,1]}]%s}";
    town *t = delve_open(often, scenario, "");
    town_step(t, 8 * HOUR);
    assert_int_equal(town_log_count(t, "raid_"), 0);
    town_close(t);

    t = delve_open(often, scenario, ",'raids':true");
    int64_t sighted = town_await(t, "raid_coming", 4 * HOUR);
    assert_int_equal(town_number(t, "raids.goblins.raiders"), 0);
    assert_int_equal(town_await(t, "raid_arrived", 4 * HOUR), sighted + 3 * HOUR);
    assert_int_equal(town_number(t, "raids.goblins.raiders"), 3);
    town_await(t, "raid_over", 4 * HOUR);
    assert_int_equal(town_log_count(t, "left_map"), 3);
    town_do(t, "{'do':'spawn','at':[14,12,1]}");
    town_do(t, "{'do':'spawn','at':[15,12,1]}");
    town_await(t, "raid_arrived", 8 * HOUR);
    assert_int_equal(town_number(t, "raids.goblins.raiders"), 6);
    town_close(t);
}

TEST(a_bench_is_no_shelter)
{
    town *t = delve_open(
        "{'kinds':[{'name':'ogre','speed':0,'hostile_to':['citizen']}],"
        "'patches':[{'section':'jobs','name':'make_chair','field':'indoors','set':true}]}",
        "{" OPEN_FIELD ",'buildings':[{'id':'bench','type':'mason','at':[20,6],"
        "'stock':{'stone':8}}],'creatures':[{'id':'ada','at':[21,9]}]}");
    town_do(t, "{'do':'add_bill','target':'bench','job':'make_chair'}");
    town_step(t, HOUR / 2);
    assert_string_equal(town_text(t, "creatures.ada.inside"), "bench");
    town_do(t, "{'do':'spawn','kind':'ogre','at':[23,11]}");
    town_await(t, "ada goal_start Panic", HOUR / 4);
    town_step(t, HOUR / 8);
    assert_string_equal(town_text(t, "creatures.ada.inside"), "");
    town_close(t);
}

TEST(raiders_have_what_their_kind_has_unless_the_raid_gives_other)
{
    town *t = delve_open("{'kinds':[{'name':'orc','speed':0,'equipped':['club','mail'],'body':{}}],"
                         "'raids':[{'name':'orcs','kinds':{'orc':1},'equipped':['sword']}]}",
                         "{" OPEN_FIELD "}");
    town_do(t, "{'do':'start_raid','raid':'orcs','count':1}");
    thorp_entity orc;
    assert_int_equal(thorp_world_view(t->world, (thorp_rect){0, 0, 48, 48}, &orc, 1, sizeof orc),
                     1);
    town_do(t, "{'do':'wound','target':%llu,'wound':'cut','damage':500}",
            (unsigned long long)orc.id);
    assert_true(town_number(t, "stock.sword") == 1 && town_number(t, "stock.mail") == 1);
    assert_true(town_number(t, "stock.club") == 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goblin_is_about_a_match_for_one_unarmed_citizen),
        cmocka_unit_test(weapons_and_armour_each_turn_the_odds),
        cmocka_unit_test(an_ordered_attack_goes_on_to_the_kill_and_leaves_a_corpse),
        cmocka_unit_test(a_shot_crosses_water_but_not_rock),
        cmocka_unit_test(nothing_passes_through_a_floor),
        cmocka_unit_test(the_unarmed_flee_and_fight_back_when_caught_and_the_armed_come_to_help),
        cmocka_unit_test(the_drafted_march_hold_their_post_fight_and_go_back_to_it),
        cmocka_unit_test(one_who_is_sent_away_breaks_off_the_fight),
        cmocka_unit_test(what_cannot_be_done_is_refused_with_its_cause),
        cmocka_unit_test(raiders_find_the_way_down_and_lose_heart),
        cmocka_unit_test(raids_are_announced_grow_with_the_town_and_give_up_at_a_sealed_one),
        cmocka_unit_test(a_bench_is_no_shelter),
        cmocka_unit_test(raiders_have_what_their_kind_has_unless_the_raid_gives_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
