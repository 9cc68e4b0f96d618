// Knowing in time: the forecast, the notices, the reports and the overlays.
#include "game/seat.h"

#include "town/hud.h"

// A couple with a house, a little food and no way to more; and two who have come of age.
static void sit_in_want(void)
{
    desk_write(
        "want.json",
        "{\"map\": {\"size\": [48, 32]}, \"start\": {\"month\": 2, \"hour\": 9},"
        "\"buildings\": [{\"type\": \"barn\", \"at\": [26, 8], \"stock\": {\"berries\": 60}},"
        "{\"id\": \"house\", \"type\": \"wood_house\", \"at\": [18, 10]},"
        "{\"id\": \"yard\", \"type\": \"woodcutter\", \"at\": [30, 20]}],"
        "\"creatures\": [{\"id\": \"ada\", \"at\": [20, 20], \"age\": 40, \"sex\": \"female\", "
        "\"home\": \"house\", \"workplace\": \"yard\"},"
        "{\"at\": [21, 20], \"age\": 40, \"joins\": \"partner\"},"
        "{\"id\": \"cy\", \"at\": [22, 20], \"age\": 20, \"sex\": \"male\", \"joins\": "
        "\"child\"}]}");
    sit_down(NULL, folder_path("want.json"));
    press(SDL_SCANCODE_SPACE);
}

static void await_the_forecast(void)
{
    const hud_future *future = &game.panels->future;
    for (Uint64 end = SDL_GetTicks64() + 120000; !future->shown.is_over || future->is_outdated;
         frames(1)) {
        assert_true(SDL_GetTicks64() < end);
        SDL_Delay(20);
    }
}

static void the_forecast_comes_true_and_leaves_the_town_alone(void **state)
{
    (void)state;
    sit_in_want();
    uint64_t before = digest();
    game.is_attended = true;
    await_the_forecast();
    assert_true(digest() == before);
    assert_shows("No food left in ");
    assert_shows("Nobody is left by year 2");
    click("notice.omen.0/open");
    assert_shows("Until then the town makes none, and uses ");
    assert_shows("Starvation kills in ");
    assert_shows("The first would be ");
    look("forecast");
    click("graphs/tab.4");
    assert_shows("Berries");
    look("goods");

    omen death = game.panels->future.shown.omens[1];
    assert_true(death.is_death);
    const char *path = "deaths.starvation";
    assert_int_equal(thorp_session_step(game.play->session, death.tick - tick() - 100, NULL),
                     THORP_OK);
    wait_a_second();
    assert_int_equal(thorp_json_scaled(member_at_path(hud_overview(game.panels), path), 1, -1), 0);
    assert_int_equal(thorp_session_step(game.play->session, 100, NULL), THORP_OK);
    wait_a_second();
    assert_true(thorp_json_scaled(member_at_path(hud_overview(game.panels), path), 1, -1) > 0);
}

static void an_order_brings_a_new_forecast(void **state)
{
    (void)state;
    sit_in_want();
    click("bottom/graphs");
    click("graphs/tab.1");
    await_the_forecast();
    int64_t first = game.panels->future.shown.omens[0].tick;
    play_send(game.play,
              "{\"do\": \"add_stock\", \"target\": \"house\", \"stock\": {\"berries\": 60}}");
    frames(1);
    game.seconds += 1000;
    frames(1);
    await_the_forecast();
    assert_true(game.panels->future.shown.omens[0].tick > first);
}

static void notices_lead_to_their_subjects(void **state)
{
    (void)state;
    sit_in_want();
    assert_shows("No spare coats");
    assert_false(shows("In poor health"));
    play_send(game.play,
              "{\"do\": \"set_need\", \"target\": \"ada\", \"need\": \"HEALTH\", \"value\": 20}");
    play_send(game.play, "{\"do\": \"infect\", \"target\": \"cy\", \"disease\": \"typhus\"}");
    frames(3);
    look("notices");
    click("notice.plight.health/open");
    assert_true(game.panels->selected == thorp_world_find(play_world(game.play), "ada"));
    click("notice.typhus/open");
    assert_true(game.panels->selected == thorp_world_find(play_world(game.play), "cy"));
    assert_shows("Waiting for a house: 1");
    click("notice.housing/open");
    assert_int_equal(game.panels->in_hand.kind, TOOL_BUILD);
}

static void an_empty_hospital_only_waits(void **state)
{
    (void)state;
    sit_in_want();
    play_send(game.play,
              "{\"do\": \"place\", \"id\": \"ward\", \"type\": \"hospital\", \"at\": [4, 20]}");
    play_send(game.play, "{\"do\": \"set_head_count\", \"profession\": \"doctor\", \"count\": 1}");
    assert_int_equal(thorp_session_step(game.play->session, 60, NULL), THORP_OK);
    hud_visit(game.panels, thorp_world_find(play_world(game.play), "ward"));
    frames(3);
    assert_shows("Treat patients: waiting");
}

static void reports_and_overlays_show_the_town(void **state)
{
    (void)state;
    sit_in_want();
    click("bottom/graphs");
    click("graphs/tab.2");
    assert_shows("Male: 2");
    assert_int_equal(game.panels->census.done.ages.in_band[8][1], 1);
    look("ages");
    click("graphs/tab.3");
    assert_shows("2 of 2");
    press(SDL_SCANCODE_ESCAPE);
    click("minimap/overlays");
    for (int i = 0; i < 30; i++) {
        assert_int_equal(thorp_session_step(game.play->session, 40, NULL), THORP_OK);
        frames(1);
    }
    assert_true(game.panels->overlays.most_steps > 0);
    uint64_t before = digest();
    click("overlays/tab.1");
    assert_shows("The longest in view is ");
    click("overlays/tab.2");
    assert_shows("Heated homes");
    click("overlays/tab.3");
    thorp_bytes summary;
    assert_int_equal(thorp_world_summary(play_world(game.play), &summary, NULL), THORP_OK);
    assert_non_null(strstr(summary.data, "\"follies\""));
    thorp_bytes_free(&summary);
    town_ui_hear(game.panels, &(thorp_event){.type = "folly", .at = {20, 20}});
    frames(1);
    assert_shows("Follies seen: 1.");
    assert_true(digest() == before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEATED(the_forecast_comes_true_and_leaves_the_town_alone),
        SEATED(an_order_brings_a_new_forecast),
        SEATED(notices_lead_to_their_subjects),
        SEATED(an_empty_hospital_only_waits),
        SEATED(reports_and_overlays_show_the_town),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
