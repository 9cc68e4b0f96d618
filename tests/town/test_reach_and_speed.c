// How far a creature reaches, and how fast it goes, at each moment.
#include "support/town.h"

#define HASTE                                                                                      \
    "{'statuses':[{'name':'haste'}],'patches':["                                                   \
    "{'section':'kinds','name':'citizen','field':'speed_modifiers','set':[{'when':{'type':'"       \
    "STATUS','status':'haste'},'percent':200}]},"                                                  \
    "{'section':'kinds','name':'citizen','field':'work_modifiers','set':[{'when':{'type':'STATUS'" \
    ",'status':'haste'},'percent':200}]}],"                                                        \
    "'jobs':[{'name':'think','hours':2}]}"

// A diagonal of rock from corner to corner.
static void build_diagonal(town *t, int length)
{
    for (int i = 0; i < length; i++) {
        town_do(t, "{'do':'paint','rect':[%d,%d,1,1],'terrain':'rock'}", i, i);
    }
}

TEST(a_status_changes_the_speed_in_mid_walk_and_so_does_its_end)
{
    town *t = town_open(HASTE, "{'creatures':[{'id':'ada','at':[0,5]}]}");
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[60,5]}");
    town_step(t, 1 + 5 * 24);
    assert_int_equal(town_entity(t, "ada").area.x, 5);
    town_do(t, "{'do':'set_status','target':'ada','status':'haste','hours':0.16}");
    town_step(t, 120);
    assert_int_equal(town_entity(t, "ada").area.x, 15);
    town_reload(t);
    town_step(t, 120);
    assert_int_equal(town_entity(t, "ada").area.x, 20);
    town_close(t);
}

TEST(a_status_changes_the_speed_in_mid_bout)
{
    town *t = town_open(HASTE, "{'creatures':[{'id':'ada','at':[5,5]}]}");
    town_do(t, "{'do':'post_job','type':'think','at':[5,5]}");
    town_step(t, 1 + HOUR);
    town_do(t, "{'do':'set_status','target':'ada','status':'haste'}");
    assert_int_equal(town_await(t, "job_done", DAY), 1 + HOUR + HOUR / 2);
    town_close(t);
}

#define STILL_LIFE                                                                                 \
    "{'kinds':[{'name':'statue','speed':0}],'jobs':[{'name':'polish'}],'goals':["                  \
    "{'name':'Shoot','steps':[{'do':'stalk','range':20,'cause':'hunted'}]},"                       \
    "{'name':'Bite','steps':[{'do':'strike','cause':'hunted'}]}]}"

TEST(a_stalker_shoots_from_its_range)
{
    const int starts[][2] = {{22, 22}, {13, 20}};
    for (int i = 0; i < 2; i++) {
        town *t = town_open(
            STILL_LIFE,
            "{'creatures':[{'id':'ada','at':[%d,5]},{'id':'mark','kind':'statue','at':[40,5]}]}",
            starts[i][0]);
        town_do(t, "{'do':'order','target':'ada','goal':'Shoot','on':'mark'}");
        town_await(t, "mark death", HOUR);
        assert_int_equal(town_entity(t, "ada").area.x, starts[i][1]);
        town_close(t);
    }
}

TEST(nobody_strikes_through_a_sealed_corner)
{
    for (int length = 5; length <= 6; length++) {
        town *t = town_open(
            STILL_LIFE,
            "{'creatures':[{'id':'ada','at':[5,4]},{'id':'mark','kind':'statue','at':[4,5]}]}");
        build_diagonal(t, length);
        town_do(t, "{'do':'order','target':'ada','goal':'Bite','on':'mark'}");
        town_step(t, 2);
        assert_int_equal(town_log_count(t, "mark death"), length == 5);
        town_close(t);
    }
}

TEST(nobody_takes_goods_or_works_through_a_sealed_corner)
{
    town *t = town_open(
        "{'buildings':[{'name':'chest','door':false,'storage':{'capacity':99,'shared':true}}],'"
        "jobs':[{'name':'chisel'}]}",
        "{'map':{'size':[16,16]},'creatures':[{'id':'ada','at':[9,2],'needs':{'FOOD':30}}],"
        "'buildings':[{'id':'chest','type':'chest','at':[4,5],'stock':{'berries':50}}]}");
    build_diagonal(t, 16);
    town_do(t, "{'do':'paint','rect':[7,8,1,1],'terrain':'rock'}");
    town_do(t, "{'do':'post_job','type':'chisel','at':[7,8]}");
    town_step(t, 3 * HOUR);
    assert_true(town_number(t, "buildings.chest.stock.berries") == 50);
    assert_int_equal(town_log_count(t, "job_done"), 0);
    town_do(t, "{'do':'paint','rect':[5,5,1,1],'terrain':'ground'}");
    town_step(t, 3 * HOUR);
    assert_true(town_number(t, "buildings.chest.stock.berries") < 50);
    assert_int_equal(town_log_count(t, "job_done"), 1);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_status_changes_the_speed_in_mid_walk_and_so_does_its_end),
        cmocka_unit_test(a_status_changes_the_speed_in_mid_bout),
        cmocka_unit_test(a_stalker_shoots_from_its_range),
        cmocka_unit_test(nobody_strikes_through_a_sealed_corner),
        cmocka_unit_test(nobody_takes_goods_or_works_through_a_sealed_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
