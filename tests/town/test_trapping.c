// No construction shuts anyone in or builds on top of anyone.
#include "support/town.h"

#define STONE                                                                                      \
    "{'type':'stockpile','at':[2,2],'stock':{'stone':60,'log':60}},{'type':'barn','at':[10,2],'"   \
    "stock':{'berries':900}}"
#define BUILDER(id, x, y) "{'id':'" id "','at':[" #x "," #y "],'profession':'builder'}"

static void order_ring(town *t, int left, int top, int side)
{
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            if (x == left || y == top || x == left + side - 1 || y == top + side - 1) {
                town_do(t, "{'do':'build','type':'wall','at':[%d,%d]}", x, y);
            }
        }
    }
}

static int sites_left(const town *t)
{
    int sites = 0;
    for (thorp_id id = 0; (id = thorp_world_next(t->world, THORP_BUILDING, id)) != 0;) {
        thorp_entity b;
        thorp_world_entity(t->world, id, &b, sizeof b);
        sites += b.state == THORP_SITE;
    }
    return sites;
}

// Every tick, everyone can walk to `landmark` and has moved by at most one cell.
static void build_all_trapping_nobody(town *t, thorp_cell landmark)
{
    enum {
        MOST_PEOPLE = 8
    };
    thorp_rect last[MOST_PEOPLE] = {0};
    for (int tick = 0; tick < 4 * DAY && sites_left(t) > 0; tick++) {
        town_step(t, 1);
        town_log_clear(t);
        int n = 0;
        for (thorp_id id = 0;
             n < MOST_PEOPLE && (id = thorp_world_next(t->world, THORP_CREATURE, id)) != 0; n++) {
            thorp_entity c;
            thorp_world_entity(t->world, id, &c, sizeof c);
            assert_true(
                thorp_world_connected(t->world, (thorp_cell){c.area.x, c.area.y}, landmark));
            assert_true(tick == 0 ||
                        (abs(c.area.x - last[n].x) <= 1 && abs(c.area.y - last[n].y) <= 1));
            last[n] = c.area;
        }
    }
    assert_int_equal(sites_left(t), 0);
}

TEST(a_builder_who_rings_one_tile_with_walls_ends_outside)
{
    town *t = town_open(NULL, "{'start':{'month':2},'buildings':[" STONE
                              "],'creatures':[" BUILDER("bob", 15, 12) "]}");
    order_ring(t, 14, 11, 3);
    build_all_trapping_nobody(t, (thorp_cell){0, 0});
    town_close(t);
}

TEST(idlers_and_sleepers_inside_a_ring_are_called_out)
{
    town *t = town_open(
        NULL,
        "{'start':{'month':2},'buildings':[" STONE
        ",{'type':'bed','at':[15,12]},{'type':'bed','at':[16,13]}],'creatures':[" BUILDER(
            "bob", 15, 12) "," BUILDER("cy", 16,
                                       12) ",{'at':[16,13],'needs':{'SLEEP':0}},{'at':[15,13]}]}");
    order_ring(t, 13, 10, 6);
    build_all_trapping_nobody(t, (thorp_cell){0, 0});
    town_close(t);
}

TEST(a_solid_block_of_walls_is_built_from_the_inside_out)
{
    town *t = town_open(NULL, "{'start':{'month':2},'buildings':[" STONE "],'creatures':[" BUILDER(
                                  "bob", 5, 12) "," BUILDER("cy", 6, 12) "]}");
    for (int side = 5; side > 0; side -= 2) {
        order_ring(t, 15 - side / 2, 12 - side / 2, side);
    }
    build_all_trapping_nobody(t, (thorp_cell){0, 0});
    town_close(t);
}

TEST(a_builder_steps_off_the_wall_in_a_corridor_and_stays_on_the_side_of_the_stores)
{
    town *t = town_open(
        NULL, "{'start':{'month':2},'map':{'size':[64,16],'paint':[{'rect':[20,0,20,10],'terrain':'"
              "rock'},{'rect':[20,11,20,5],'terrain':'rock'}]},"
              "'buildings':[" STONE "],'creatures':[" BUILDER(
                  "bob", 25, 10) ",{'at':[50,10]}],"
                                 "'commands':[{'do':'build','type':'wall','at':[25,10]}]}");
    town_step(t, 1);
    build_all_trapping_nobody(t, (thorp_cell){0, 0});
    town_close(t);
}

TEST(a_house_is_not_finished_on_top_of_a_sleeper)
{
    town *t = town_open(
        NULL, "{'start':{'month':2},'buildings':[" STONE
              "],'creatures':[" BUILDER("bob", 5, 12) "," BUILDER(
                  "cy", 6, 12) ","
                               "{'id':'ada','at':[11,11],'needs':{'SLEEP':0}}],'commands':[{'do':'"
                               "build','id':'hut','type':'wood_house','at':[10,10]},"
                               "{'do':'add_stock','target':'hut','stock':{'log':40,'stone':40}}]}");
    town_step(t, 1);
    build_all_trapping_nobody(t, (thorp_cell){0, 0});
    assert_true(town_number(t, "time.Make way") > 0);
    town_close(t);
}

TEST(a_site_says_who_is_in_its_way)
{
    town *t = town_open(
        "{'kinds':[{'name':'statue','speed':0}]}",
        "{'start':{'month':2},'buildings':[" STONE "],'creatures':[" BUILDER(
            "bob", 5, 12) ",{'id':'it','kind':'statue','at':[12,12]}],"
                          "'commands':[{'do':'build','id':'wall','type':'wall','at':[12,12]}]}");
    town_step(t, 8 * HOUR);
    assert_contains(town_why(t, "wall"), "who stands on it");
    town_do(t, "{'do':'remove','target':'it'}");
    town_await(t, "wall built", HOUR);
    town_close(t);
}

TEST(a_building_may_not_cover_a_door)
{
    town *t = town_open(NULL, "{'buildings':[{'id':'barn','type':'barn','at':[4,4]}]}");
    thorp_cell door = town_entity(t, "barn").entrance;
    assert_contains(town_refusal(t, "{'do':'build','type':'wall','at':[%d,%d]}", door.x, door.y),
                    "block the entrance of the barn");
    town_close(t);
}

TEST(passers_by_of_any_kind_are_called_out_of_a_ring)
{
    const char *const kinds[] = {"bystander", "deer"};
    for (int i = 0; i < 4; i++) {
        town *t = town_open(NULL,
                            "{'start':{'month':2},'buildings':[" STONE
                            "],'creatures':[" BUILDER("bob", 5, 12) ",{'kind':'%s','at':[15,12]}]}",
                            kinds[i % 2]);
        order_ring(t, 14, 11, 3 + i / 2 * 4);
        build_all_trapping_nobody(t, (thorp_cell){0, 0});
        town_close(t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_builder_who_rings_one_tile_with_walls_ends_outside),
        cmocka_unit_test(idlers_and_sleepers_inside_a_ring_are_called_out),
        cmocka_unit_test(a_solid_block_of_walls_is_built_from_the_inside_out),
        cmocka_unit_test(
            a_builder_steps_off_the_wall_in_a_corridor_and_stays_on_the_side_of_the_stores),
        cmocka_unit_test(a_house_is_not_finished_on_top_of_a_sleeper),
        cmocka_unit_test(a_site_says_who_is_in_its_way),
        cmocka_unit_test(a_building_may_not_cover_a_door),
        cmocka_unit_test(passers_by_of_any_kind_are_called_out_of_a_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
