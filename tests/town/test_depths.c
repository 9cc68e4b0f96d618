// The stock town's mechanisms, where the town has more floors than one.
#include "town/lives.h"

#define PAINT(rect, floor, terrain) "{'rect':[" rect "],'floor':" #floor ",'terrain':'" terrain "'}"
#define SHAFT PAINT("12,12,1,1", 0, "stairs") "," PAINT("12,12,1,1", 1, "stairs")
#define HALL PAINT("0,0,60,30", 1, "cave_floor")
#define MAP(paint) "'start':{'month':4},'map':{'size':[60,60],'floors':3,'paint':[" paint "]}"

TEST(nomads_camp_on_the_land_over_a_hall_below_ground)
{
    town *t = delve_open(
        "{'nomads':{'when':[],'every_hours':1,'size':[1,1],'distance':5}}",
        "{" MAP(HALL "," SHAFT) ",'nomads':true,'creatures':[{'at':[40,20,1]}],"
                                "'buildings':[{'id':'hall','type':'town_hall','at':[20,4,1]}]}");
    town_await(t, "nomads_arrived", DAY);
    town_do(t, "{'do':'accept_nomads'}");
    thorp_entity seen[2];
    thorp_rect over = {0, (int)town_number(t, "buildings.hall.entrance.1") - 6, 60, 13};
    assert_int_equal(thorp_world_view(t->world, over, seen, 2, sizeof *seen), 1);
    town_close(t);
}

// More empty houses lie along the surface's last row than a search takes in.
TEST(a_worker_below_ground_moves_to_a_house_beside_the_work)
{
    town *t = delve_open(
        "{" EASY_NEEDS ",'buildings':[{'name':'hut','residents':2,'walkable':true},"
        "{'name':'office','size':[3,3],'workplace':{'profession':'teacher','workers':1}}]}",
        "{" MAP(HALL "," SHAFT) ",'buildings':[{'id':'far','type':'hut','at':[2,2,1]},"
                                "{'id':'near','type':'hut','at':[50,4,1]},"
                                "{'id':'office','type':'office','at':[54,2,1]}],"
                                "'creatures':[{'id':'ada','at':[4,4,1],'age':45,'home':'far',"
                                "'workplace':'office'}]}");
    for (int x = 10; x < 60; x++) {
        town_do(t, "{'do':'place','type':'hut','at':[%d,59]}", x);
    }
    town_step(t, DAY);
    assert_string_equal(town_text(t, "creatures.ada.home"), "near");
    town_close(t);
}

TEST(deer_do_not_shun_buildings_beneath_them)
{
    town *t =
        delve_open("{'patches':[{'section':'kinds','name':'deer','field':'wild.shuns','set':64}]}",
                   "{" MAP(HALL) ",'wildlife':true,'buildings':[{'type':'barn','at':[28,20,1]}]}");
    assert_true(town_number(t, "creature_counts.deer") > 0);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nomads_camp_on_the_land_over_a_hall_below_ground),
        cmocka_unit_test(a_worker_below_ground_moves_to_a_house_beside_the_work),
        cmocka_unit_test(deer_do_not_shun_buildings_beneath_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
