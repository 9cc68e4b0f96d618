// The picture shows what the world holds, and finds it again under the pointer.
#include "game/easel.h"
#include "picture/scene.h"
#include "thorp/save.h"

#define SUMMER "'start':{'month':4,'hour':12},"
#define HOUSE "{'id':'home','type':'wood_house','at':[18,18]}"

static easel open_scene(const char *members)
{
    return easel_open(town_open(NULL, "{" SUMMER "%s}", members));
}

static bool is_blue(uint32_t colour)
{
    return (colour & 0xff) > (colour >> 16) + 30;
}

static thorp_id pick_at(const easel *e, double x, double y)
{
    return picture_pick(e->picture, camera_to_screen(&e->camera, x, y));
}

static int count_brighter_than(const easel *e, uint32_t red)
{
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += easel_pixel(e, i % WIDTH, i / WIDTH) >> 16 > red;
    }
    return count;
}

TEST(a_single_painted_cell_shows_in_the_next_frame)
{
    easel e = open_scene("'map':{'size':[64,64]}");
    easel_draw(&e, true);
    assert_false(is_blue(easel_colour_at(&e, 22.5, 21.5)));
    town_do(e.town, "{'do':'paint','rect':[22,21,1,1],'terrain':'water'}");
    easel_draw(&e, true);
    assert_true(is_blue(easel_colour_at(&e, 22.5, 21.5)));
    assert_false(is_blue(easel_colour_at(&e, 23.5, 21.5)));
    easel_close(&e);
}

TEST(hurried_frames_settle_on_the_patient_picture_after_any_journey)
{
    easel e = easel_open(town_open(NULL, "{" SUMMER "'map':{'generate':96},'party':'settlers'}"));
    uint64_t digest = thorp_world_digest(e.town->world);
    easel_aim(&e, 46, 46, 16);
    uint64_t patient = easel_draw(&e, true);
    easel_load_art(&e, NULL);
    easel_aim(&e, 0, 0, 0);
    for (int frame = 0; frame < 40; frame++) {
        camera_zoom(&e.camera, frame < 24 ? 1 : -1, (SDL_Point){frame * 8, 60});
        camera_pan(&e.camera, frame % 8 * 90 - 300, frame % 5 * 70 - 100);
        camera_update(&e.camera, e.town->world, WIDTH, HEIGHT, 0.05, 0);
        easel_draw(&e, false);
    }
    easel_aim(&e, 46, 46, 16);
    for (int frame = 0; easel_draw(&e, false) != patient; frame++) {
        assert_true(frame < 2000);
    }
    assert_true(thorp_world_digest(e.town->world) == digest);
    easel_close(&e);
}

TEST(what_is_drawn_in_front_is_picked)
{
    easel e = open_scene("'buildings':[" HOUSE ",{'id':'field','type':'field','at':[23,16]}],"
                         "'creatures':[{'id':'ada','at':[25,20]}]");
    easel_draw(&e, true);
    assert_true(pick_at(&e, 20, 19.5) == town_id(e.town, "home"));
    assert_true(pick_at(&e, 25.5, 20.2) == town_id(e.town, "ada"));
    assert_true(pick_at(&e, 26.5, 22.5) == town_id(e.town, "field"));
    assert_true(pick_at(&e, 14, 16) == 0);
    assert_true(picture_pick(e.picture, (SDL_Point){-500, 9000}) == 0);
    easel_close(&e);
}

TEST(a_few_logs_make_one_heap)
{
    easel e = open_scene("'buildings':[{'id':'store','type':'stockpile','at':[18,18]}]");
    uint32_t bare[2] = {0};
    for (int stocked = 0; stocked < 2; stocked++) {
        easel_draw(&e, true);
        for (int cell = 0; cell < 2; cell++) {
            uint32_t colour = easel_colour_at(&e, 18.6 + cell, 18.7);
            assert_true(!stocked || (colour != bare[cell]) == (cell == 0));
            bare[cell] = colour;
        }
        town_do(e.town, "{'do':'add_stock','target':'store','stock':{'log':5}}");
    }
    easel_close(&e);
}

TEST(only_windows_and_flames_are_bright_at_night)
{
    easel e = open_scene("'buildings':[" HOUSE "]");
    town_do(e.town, "{'do':'set_attribute','attribute':'daylight','value':0}");
    easel_draw(&e, true);
    assert_int_equal(count_brighter_than(&e, 120), 0);
    town_do(e.town, "{'do':'spawn','at':[2,2],'home':'home'}");
    easel_draw(&e, true);
    int lit = count_brighter_than(&e, 235);
    assert_in_range(lit, 10, 300);
    town_do(e.town, "{'do':'set_status','target':'home','status':'burning'}");
    easel_draw(&e, true);
    assert_true(count_brighter_than(&e, 235) > lit + 500);
    easel_close(&e);
}

TEST(frost_whitens_the_land)
{
    easel e = open_scene("'map':{'size':[64,64]}");
    easel_draw(&e, true);
    assert_true(count_brighter_than(&e, 190) < WIDTH * HEIGHT / 20);
    town_do(e.town, "{'do':'set_attribute','attribute':'temperature','value':-9}");
    easel_draw(&e, true);
    assert_true(count_brighter_than(&e, 190) > WIDTH * HEIGHT * 9 / 10);
    easel_close(&e);
}

TEST(a_thaw_leaves_no_tile_of_snow_behind)
{
    easel e = open_scene("'map':{'size':[64,64]}");
    town_do(e.town, "{'do':'set_attribute','attribute':'temperature','value':-9}");
    easel_draw(&e, true);
    e.picture->sky.snow_cover = 0;
    ground_draw(e.picture, 0);
    for (int i = 0; i < e.picture->tiles.count; i++) {
        assert_int_equal(e.picture->tiles.items[i].season.snow, 0);
    }
    easel_close(&e);
}

TEST(the_minimap_changes_season_without_bands)
{
    easel e = open_scene("'map':{'size':[128,128]}");
    SDL_Rect box = {0, 0, 100, 100};
    easel_draw(&e, false);
    picture_draw_minimap(e.picture, e.town->world, &e.camera, box);
    town_do(e.town, "{'do':'set_attribute','attribute':'temperature','value':-9}");
    e.picture->sky.snow_cover = 1;
    for (int frame = 0; (easel_pixel(&e, 90, 90) & 0xff) < 200; frame++) {
        assert_true(frame < 1000);
        easel_draw(&e, false);
        picture_draw_minimap(e.picture, e.town->world, &e.camera, box);
        int north = (int)(easel_pixel(&e, 90, 10) & 0xff);
        assert_true(abs(north - (int)(easel_pixel(&e, 90, 90) & 0xff)) <= 20);
    }
    easel_close(&e);
}

TEST(a_pause_after_a_rush_shows_the_night_at_once)
{
    easel e = open_scene("'map':{'size':[64,64]}");
    easel_draw(&e, true);
    town_do(e.town, "{'do':'set_attribute','attribute':'daylight','value':0}");
    e.picture->sky.rush = 200;
    picture_frame paused = {
        .world = e.town->world, .camera = &e.camera, .seconds = 0.25, .paused = true};
    for (int frame = 0; frame < 8; frame++) {
        picture_draw(e.picture, &paused);
    }
    assert_int_equal(count_brighter_than(&e, 120), 0);
    easel_close(&e);
}

TEST(a_building_shows_through_a_tree_before_it)
{
    easel e = open_scene("'buildings':[" HOUSE "]");
    thorp_id home = town_id(e.town, "home");
    thorp_entity house;
    assert_true(thorp_world_entity(e.town->world, home, &house, sizeof house));
    int front = house.area.y + house.area.height;
    thorp_id before =
        town_do(e.town, "{'do':'plant','type':'tree','age':0.5,'rect':[18,%d,1,1]}", front);
    thorp_id beside =
        town_do(e.town, "{'do':'plant','type':'tree','age':0.5,'rect':[15,%d,1,1]}", front);
    easel_draw(&e, true);
    assert_true(pick_at(&e, 18.5, front - 0.4) == home);
    assert_true(pick_at(&e, 15.5, front - 0.4) == beside);
    int found = 0;
    for (int i = 0; i < 20; i++) {
        found += pick_at(&e, 18 + i / 20.0, front + 0.1) == before;
    }
    assert_true(found > 0);
    easel_close(&e);
}

TEST(every_definition_shows_with_the_stock_art_and_with_none)
{
    easel e = open_scene("'map':{'size':[64,64],'paint':[{'rect':[17,17,1,1],'terrain':'water'},"
                         "{'rect':[17,18,1,1],'terrain':'hill'}]}");
    static const char *const commands[][2] = {{"buildings", "'do':'place','type'"},
                                              {"kinds", "'do':'spawn','kind'"}};
    easel_aim(&e, 20, 20, 10);
    for (int pass = 0; pass < 4; pass++) {
        if (pass == 2) {
            art_load(e.art, NULL, 0);
        }
        const char *section = commands[pass % 2][0];
        uint64_t bare = easel_draw(&e, true);
        for (int32_t i = 1; i <= thorp_rules_count(e.town->rules, section); i++) {
            thorp_id id = town_do(e.town, "{%s:'%s','at':[18,18]}", commands[pass % 2][1],
                                  thorp_rules_name(e.town->rules, section, i));
            assert_true(easel_draw(&e, true) != bare);
            picture_draw_portrait(e.picture, e.town->world, id, (SDL_Rect){0, 0, 40, 40});
            town_do(e.town, "{'do':'remove','target':%lld}", (long long)id);
        }
    }
    assert_null(art_take_problem(e.art));
    easel_close(&e);
}

TEST(the_stock_land_plants_and_kinds_need_no_stand_in)
{
    static const char *const sections[] = {"terrain", "plants", "kinds"};
    easel e = open_scene("'map':{'size':[8,8]}");
    for (size_t s = 0; s < SDL_arraysize(sections); s++) {
        for (int32_t i = thorp_rules_count(e.town->rules, sections[s]); i > 0; i--) {
            assert_true(
                art_has(e.art, sections[s], thorp_rules_name(e.town->rules, sections[s], i)));
        }
    }
    easel_close(&e);
}

TEST(each_mark_lasts_one_frame_and_may_lie_off_the_map)
{
    easel e = open_scene("'buildings':[" HOUSE "]");
    uint64_t bare = easel_draw(&e, true);
    thorp_id home = town_id(e.town, "home");
    for (int kind = 0; kind < 12; kind++) {
        bool far = kind >= 6;
        thorp_rect area = {far ? -100000 : 14, 16, 4, 4};
        const thorp_cell route[] = {{area.x, 16}, {area.x + 1, 17}};
        switch (kind % 6) {
        case 0:
            picture_mark_ghost(e.picture, 1, area, 1, false);
            break;
        case 1:
            picture_mark_cells(e.picture, area, MARK_ORDERED);
            break;
        case 2:
            picture_mark_radius(e.picture, area, 5);
            break;
        case 3:
            picture_mark_route(e.picture, route, 2);
            break;
        case 4:
            picture_mark_entity(e.picture, far ? home + 4096 : home, false);
            break;
        default:
            picture_mark_badge(e.picture, far ? 0 : home, "ui", "no such icon");
        }
        assert_true((easel_draw(&e, true) == bare) == far);
        assert_true(easel_draw(&e, true) == bare);
    }
    easel_close(&e);
}

TEST(the_minimap_and_the_far_view_catch_up_with_the_map)
{
    easel e = open_scene("'map':{'size':[400,200]}");
    SDL_Rect box = {20, 20, 100, 100};
    thorp_cell at = picture_minimap_cell(&e.camera, box, (SDL_Point){95, 82});
    assert_true(at.x == 302 && at.y == 150);
    easel_draw(&e, false);
    picture_draw_minimap(e.picture, e.town->world, &e.camera, box);
    assert_false(is_blue(easel_pixel(&e, 95, 82)));
    town_do(e.town, "{'do':'paint','rect':[280,130,40,40],'terrain':'water'}");
    for (int frame = 0; !is_blue(easel_pixel(&e, 95, 82)); frame++) {
        assert_true(frame < 100);
        easel_draw(&e, false);
        picture_draw_minimap(e.picture, e.town->world, &e.camera, box);
    }
    easel_aim(&e, 0, 0, 0);
    easel_draw(&e, true);
    assert_true(is_blue(easel_colour_at(&e, 300, 150)));
    assert_false(is_blue(easel_colour_at(&e, 270, 150)));
    easel_close(&e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_single_painted_cell_shows_in_the_next_frame),
        cmocka_unit_test(hurried_frames_settle_on_the_patient_picture_after_any_journey),
        cmocka_unit_test(what_is_drawn_in_front_is_picked),
        cmocka_unit_test(a_few_logs_make_one_heap),
        cmocka_unit_test(only_windows_and_flames_are_bright_at_night),
        cmocka_unit_test(frost_whitens_the_land),
        cmocka_unit_test(a_thaw_leaves_no_tile_of_snow_behind),
        cmocka_unit_test(the_minimap_changes_season_without_bands),
        cmocka_unit_test(a_pause_after_a_rush_shows_the_night_at_once),
        cmocka_unit_test(a_building_shows_through_a_tree_before_it),
        cmocka_unit_test(every_definition_shows_with_the_stock_art_and_with_none),
        cmocka_unit_test(the_stock_land_plants_and_kinds_need_no_stand_in),
        cmocka_unit_test(each_mark_lasts_one_frame_and_may_lie_off_the_map),
        cmocka_unit_test(the_minimap_and_the_far_view_catch_up_with_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
