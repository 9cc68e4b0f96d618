// The stock town's mechanisms, where the town has more floors than one.
#include "town/lives.h"

#define PAINT(rect, floor, terrain) "{'rect':[" rect "],'floor':" #floor ",'terrain':'" terrain "'}"
#define SHAFT PAINT("12,12,1,1", 0, "stairs") "," PAINT("12,12,1,1", 1, "stairs")
#define HALL PAINT("0,0,60,30", 1, "cave_floor")
#define MAP(paint) "'start':{'month':4},'map':{'size':[60,60],'floors':3,'paint':[" paint "]}"

static int floor_of(const town *t, const char *label)
{
    return town_entity(t, label).area.y / THORP_FLOOR_ROWS;
}

static bool fire_is_put_out(int house_floor, int crew_floor, int water_floor)
{
    town *t = delve_open(NULL, "{" MAP(HALL "," SHAFT) "}");
    town_do(t, "{'do':'paint','rect':[9,12,1,2],'floor':%d,'terrain':'water'}", water_floor);
    town_do(t, "{'do':'place','id':'house','type':'wood_house','at':[14,9,%d]}", house_floor);
    town_do(t, "{'do':'ignite','target':'house'}");
    for (int i = 0; i < 8; i++) {
        town_do(t, "{'do':'spawn','at':[%d,16,%d]}", 8 + i, crew_floor);
    }
    town_step_audited(t, 2 * HOUR, HOUR);
    bool is_out = town_number(t, "fires.put_out") == 1;
    town_close(t);
    return is_out;
}

TEST(a_fire_draws_its_crew_and_its_water_from_other_floors)
{
    assert_true(fire_is_put_out(1, 0, 1));
    assert_true(fire_is_put_out(0, 1, 0));
    assert_true(fire_is_put_out(1, 1, 0));
    assert_true(fire_is_put_out(0, 0, 1));
}

TEST(what_is_buried_with_its_whole_floor_comes_out_on_the_surface)
{
    town *t = delve_open(NULL, "{" MAP(HALL) ",'creatures':[{'id':'ada','at':[20,20,1]}]}");
    town_do(t, "{'do':'add_stock','id':'deep','at':[30,20,2],'stock':{'log':3}}");
    assert_int_equal(floor_of(t, "deep"), 0);
    town_do(t, "{'do':'transfer_stock','target':'deep','at':[30,20,1],'stock':{'log':3}}");
    town_do(t, "{'do':'zone','id':'above','rect':[30,20,1,1]}");
    town_do(t, "{'do':'paint','rect':[0,0,60,60],'floor':1,'terrain':'solid_rock'}");
    assert_int_equal(floor_of(t, "ada"), 0);
    assert_int_equal(town_number(t, "zones.above.stock.log"), 3);
    town_close(t);
}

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
        cmocka_unit_test(a_fire_draws_its_crew_and_its_water_from_other_floors),
        cmocka_unit_test(what_is_buried_with_its_whole_floor_comes_out_on_the_surface),
        cmocka_unit_test(nomads_camp_on_the_land_over_a_hall_below_ground),
        cmocka_unit_test(a_worker_below_ground_moves_to_a_house_beside_the_work),
        cmocka_unit_test(deer_do_not_shun_buildings_beneath_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
