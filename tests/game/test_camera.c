// The camera's zoom, bounds, following and tour.
#include "picture/camera.h"
#include "support/town.h"

#include <math.h>

static void glide(camera *c, const town *t, int frames)
{
    for (int i = 0; i < frames; i++) {
        camera_update(c, t->world, 1280, 720, 1.0 / 60, 0);
    }
}

static camera look_at_middle(const town *t)
{
    camera c;
    camera_init(&c, t->world, 1280, 720);
    camera_look_at(&c, c.map_width / 2.0, c.map_height / 2.0);
    camera_arrive(&c);
    return c;
}

TEST(a_zoom_holds_the_place_under_the_pointer)
{
    town *t = town_open(NULL, "{'map':{'size':[256,256]}}");
    camera c = look_at_middle(t);
    SDL_Point pointer = camera_to_screen(&c, 110.5, 140.5);
    for (int notch = 0; notch < 20; notch++) {
        double before = c.scale;
        camera_zoom(&c, notch < 8 ? 1 : -1, pointer);
        for (int frame = 0; frame < 40; frame++) {
            glide(&c, t, 1);
            SDL_Point now = camera_to_screen(&c, 110.5, 140.5);
            assert_true(abs(now.x - pointer.x) <= 1 && abs(now.y - pointer.y) <= 1);
        }
        assert_true(c.scale == c.goal_scale && (notch < 8 ? c.scale > before : c.scale < before));
        thorp_cell under = camera_cell_at(&c, pointer);
        assert_true(under.x == 110 && under.y == 140);
    }
    town_close(t);
}

TEST(the_farthest_zoom_shows_all_of_any_map_and_no_pan_loses_it)
{
    static const int sizes[][2] = {{8, 8}, {192, 192}, {1500, 20}, {30, 900}};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        town *t = town_open(NULL, "{'map':{'size':[%d,%d]}}", sizes[i][0], sizes[i][1]);
        camera c = look_at_middle(t);
        camera_drag(&c, 1e7, -1e7);
        assert_true(camera_view(&c).width > 0 && camera_view(&c).height > 0);
        camera_zoom(&c, -100, (SDL_Point){0, 0});
        glide(&c, t, 90);
        assert_int_equal(camera_view(&c).width, sizes[i][0]);
        assert_int_equal(camera_view(&c).height, sizes[i][1]);
        town_close(t);
    }
}

TEST(it_follows_a_walker_smoothly_until_it_is_gone)
{
    town *t = town_open(NULL, "{'creatures':[{'id':'ada','at':[2,2]}]}");
    camera c = look_at_middle(t);
    town_do(t, "{'do':'order','target':'ada','goal':'Go to','to':[60,30]}");
    camera_follow(&c, town_id(t, "ada"));
    glide(&c, t, 60);
    for (int tick = 0; tick < 600; tick++) {
        camera before = c;
        town_step(t, 1);
        glide(&c, t, 1);
        assert_true(hypot(c.x - before.x, c.y - before.y) < 0.1);
    }
    assert_true(c.x > 15 && fabs(c.x - town_entity(t, "ada").area.x - 0.5) < 1.3);
    town_do(t, "{'do':'remove','target':'ada'}");
    glide(&c, t, 1);
    assert_true(c.followed == 0);
    town_close(t);
}

TEST(a_tour_reaches_distant_buildings_and_a_pan_ends_it)
{
    town *t = town_open(NULL, "{'map':{'size':[256,256]},'buildings':[{'type':'well','at':[50,50]},"
                              "{'type':'well','at':[200,200]}]}");
    camera c = look_at_middle(t);
    camera_tour(&c, true);
    bool seen[2] = {false, false};
    for (int second = 0; second < 60; second++) {
        glide(&c, t, 60);
        seen[0] |= hypot(c.x - 51, c.y - 51) < 3;
        seen[1] |= hypot(c.x - 201, c.y - 201) < 3;
    }
    assert_true(seen[0] && seen[1]);
    camera_pan(&c, 1, 0);
    assert_false(c.touring);
    town_close(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoom_holds_the_place_under_the_pointer),
        cmocka_unit_test(the_farthest_zoom_shows_all_of_any_map_and_no_pan_loses_it),
        cmocka_unit_test(it_follows_a_walker_smoothly_until_it_is_gone),
        cmocka_unit_test(a_tour_reaches_distant_buildings_and_a_pan_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
