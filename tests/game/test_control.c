// Keeping control of a town: speeds, disasters, typed numbers, the top bar and the list of saves.
#include "game/seat.h"

#include "ui/state.h"

#include <thorp/goods.h>

static void sit_in_hamlet(void)
{
    desk_write("hamlet.json",
               "{\"map\": {\"size\": [48, 32], \"paint\": [{\"rect\": [40, 0, 2, 32], \"terrain\": "
               "\"water\"}]},"
               "\"buildings\": [{\"id\": \"barn\", \"type\": \"barn\", \"at\": [20, 8], \"stock\": "
               "{\"berries\": 300}},"
               "{\"type\": \"stockpile\", \"at\": [43, 8], \"stock\": {\"stone\": 70}},"
               "{\"type\": \"woodcutter\", \"at\": [10, 8]}],"
               "\"creatures\": [{\"at\": [20, 20], \"age\": 30}, {\"at\": [21, 20], \"age\": 30}, "
               "{\"at\": [22, 20], \"age\": 30}]}");
    sit_down(NULL, folder_path("hamlet.json"));
}

static const char *text_of(const char *name)
{
    return listing_find(ui_listing(game.ui), name, &(SDL_Point){0});
}

static void burn_the_barn(int32_t on_disaster, int32_t speed_after)
{
    sit_in_hamlet();
    assert_int_equal(game.settings.on_disaster, ON_DISASTER_SLOW);
    game.settings.on_disaster = on_disaster;
    click("top/speed_high");
    assert_int_equal(play_speed(game.play), 25);
    click("top/speed_high");
    assert_int_equal(play_speed(game.play), 50);
    play_send(game.play, "{\"do\": \"ignite\", \"target\": \"barn\"}");
    frames(2);
    assert_int_equal(play_speed(game.play), speed_after);
    app_close(&game);
    remove(folder_path("settings.json"));
}

static void a_disaster_slows_or_pauses_as_the_player_has_chosen(void **state)
{
    (void)state;
    burn_the_barn(ON_DISASTER_SLOW, 1);
    burn_the_barn(ON_DISASTER_PAUSE, PLAY_PAUSED);
    burn_the_barn(ON_DISASTER_GO_ON, 50);
}

static void a_typed_number_hires_at_once_and_leaves_the_town_paused(void **state)
{
    (void)state;
    sit_in_hamlet();
    press(SDL_SCANCODE_SPACE);
    assert_shows("has no workers");
    click("bottom/professions");
    const char *field = "professions/hire.woodcutter\t";
    click(field);
    type_keys("2000");
    look("typing");
    assert_shows("Labourer: 3");
    press(SDL_SCANCODE_RETURN);
    assert_int_equal(play_speed(game.play), PLAY_PAUSED);
    assert_string_equal(text_of(field), "2000");
    assert_shows("Labourer: 0");
    assert_false(shows("has no workers"));

    static const char *const typed[][2] = {
        {"99999999999", "1000000"}, {"-4", "0"}, {"2", "2"}, {"1.5", "2"}};
    for (size_t i = 0; i < SDL_arraysize(typed); i++) {
        click(field);
        type_keys(typed[i][0]);
        click("top/\t");
        assert_string_equal(text_of(field), typed[i][1]);
    }
    click(field);
    type_keys("7");
    press(SDL_SCANCODE_ESCAPE);
    assert_string_equal(text_of(field), "2");
    assert_shows("Labourer: 1");
    press(SDL_SCANCODE_SPACE);
    wait_a_second();
    assert_shows("Labourer: 1");
}

static void the_top_bar_keeps_its_goods_and_counts_what_can_be_used(void **state)
{
    (void)state;
    sit_in_hamlet();
    game.settings.scale = 125;
    SDL_SetWindowSize(game.display.window, 1280, 720);
    frames(2);
    assert_int_equal(ui_screen(game.ui).w, 1024);
    assert_shows("top/stock.clothing");
    assert_shows("\t300\n");
    assert_false(shows("\t70\n"));
    SDL_PushEvent(&(SDL_Event){
        .motion = {.type = SDL_MOUSEMOTION, .x = place_of("top/stock.stone").x, .y = 20}});
    frames(2);
    wait_a_second();
    assert_shows("Another 70 are spoken for, or out of reach.");
    look("narrow");
}

static void the_list_of_saves_shows_year_people_and_picture(void **state)
{
    (void)state;
    sit_in_hamlet();
    assert_int_equal(app_save(&game, saves_path("First"), 0, NULL), THORP_OK);
    assert_int_equal(app_save(&game, saves_path("Second"), 0, NULL), THORP_OK);
    save_card card = save_card_read(saves_path("First"));
    assert_int_equal(card.picture->w, CARD_WIDTH);
    SDL_FreeSurface(card.picture);
    desk_write("saves/Second.thorp", "another town");
    assert_int_equal(save_card_read(saves_path("Second")).year, 0);
    press(SDL_SCANCODE_ESCAPE);
    click("menu/load");
    assert_shows("Year 1, population 3");
    look("load");
    click("saves/file.First");
    click("saves/delete");
    click("question/answer.0");
    assert_int_equal(desk_count("previews", ".png"), 1);
}

static void chinese_japanese_and_korean_have_a_font(void **state)
{
    (void)state;
    sit_in_hamlet();
    static const char *const lines[] = {"Ada 村", "むら", "마을"};
    static const Uint32 letters[] = {0x6751, 0x3080, 0xb9c8};
    for (size_t i = 0; i < SDL_arraysize(lines); i++) {
        assert_true(TTF_GlyphIsProvided32(ui_font_for(game.ui, lines[i], FACE_BOLD), letters[i]));
    }
    assert_ptr_equal(ui_font_for(game.ui, "Smørdal… ✔", FACE_BOLD), game.ui->fonts[FACE_BOLD]);
}

static void a_barn_is_told_what_it_takes(void **state)
{
    (void)state;
    sit_in_hamlet();
    play_send(game.play, "{\"do\":\"place\",\"id\":\"other\",\"type\":\"barn\",\"at\":[28,20]}");
    click_at(on_screen(22, 10));
    click("inspector/tab.1");
    click("inspector/takes.food\t");
    assert_string_equal(text_of("inspector/takes.berries"), "off");
    click("inspector/takes.apples");
    assert_string_equal(text_of("inspector/takes.food\t"), "on");
    assert_string_equal(text_of("inspector/takes.berries"), "off");
    look("filter");
    wait_ticks(6 * 750);
    const thorp_world *world = play_world(game.play);
    int32_t berries = thorp_rules_find(play_rules(game.play), "items", "berries");
    assert_int_equal(thorp_world_stock(world, thorp_world_find(world, "barn"), berries), 0);
    assert_true(thorp_world_stock(world, thorp_world_find(world, "other"), berries) > 250);
}

static int32_t zoned_cells(void)
{
    return thorp_world_zone_cells(play_world(game.play), (thorp_rect){0, 0, 48, 32}, NULL, 0, 0);
}

static void a_foresters_area_is_dragged_on_the_map(void **state)
{
    (void)state;
    sit_in_hamlet();
    play_send(game.play, "{\"do\":\"place\",\"type\":\"forester\",\"at\":[1,14]}");
    camera_set_scale(&game.camera, game.camera.width / 64.0);
    camera_look_at(&game.camera, 32, 16);
    camera_arrive(&game.camera);
    frames(1);
    click_at(on_screen(3, 16));
    scroll_to("inspector/work_area");
    click("inspector/work_area");
    drag_between(on_screen(35, 14), on_screen(36, 16));
    assert_shows("tool/drop");
    assert_int_equal(zoned_cells(), 0);
    drag_between(on_screen(8, 14), on_screen(15, 18));
    assert_int_equal(zoned_cells(), 8 * 5);
    assert_false(shows("tool/drop"));
    assert_shows("Only in the blue area");
    look("work-area");
    click("inspector/anywhere");
    assert_int_equal(zoned_cells(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEATED(a_barn_is_told_what_it_takes),
        SEATED(a_foresters_area_is_dragged_on_the_map),
        SEATED(a_disaster_slows_or_pauses_as_the_player_has_chosen),
        SEATED(a_typed_number_hires_at_once_and_leaves_the_town_paused),
        SEATED(the_top_bar_keeps_its_goods_and_counts_what_can_be_used),
        SEATED(the_list_of_saves_shows_year_people_and_picture),
        SEATED(chinese_japanese_and_korean_have_a_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
