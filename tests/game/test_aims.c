// Scenarios and their aims, what is locked, incidents, and the endings: alone, in a room and
// recorded.
#include "game/seat.h"

#include "screens/state.h"

enum {
    HOUR = 750
};

// An aim is met by conjuring a building. Single quotes stand for double ones.
static const char mod[] =
    "{'switches':[{'name':'quest'}],'statuses':[{'name':'gloom'}],"
    "'needs':[{'name':'HOPE','per_hour':-0.1,'kills_by':'despair'},"
    " {'name':'LUCK','per_hour':-0.1,'kills_by':'accident'}],'causes':[{'name':'despair'}],"
    "'patches':[{'section':'kinds','name':'citizen','field':'needs','set':['HOPE','LUCK']},"
    " {'section':'buildings','name':'chapel','field':'unlocked_by','set':'water'},"
    " {'section':'jobs','name':'plant_trees','field':'unlocked_by','set':'water'},"
    " {'section':'items','name':'herbs','field':'spoils_hours','set':1},"
    " {'section':'interface','field':'scenarios','set':["
    " {'name':'Idyll','description':'Nothing to do.','town':{'map':{'generate':64}}},"
    " {'name':'Quest','description':'Dig for "
    "water.','town':{'quest':true,'hardships':false,'map':{'generate':64}}}]}],"
    "'incidents':[{'name':'gloom','switch':'quest','status':'gloom','every_hours':[1,1],"
    " 'warning_hours':2,'hours':5,'calm_hours':900}],"
    "'achievements':["
    " {'name':'water','switch':'quest','aim':true,'text':'Have a well.',"
    "  'when':{'type':'MEASURE','measure':'buildings','buildings':'well',"
    "  'operator':'GREATER_THAN_OR_EQUAL_TO','value':1}},"
    " {'name':'wealth','switch':'quest','aim':true,'text':'Have 7 coal.','when':{'type':'MEASURE',"
    "  'measure':'stock','goods':'coal','operator':'GREATER_THAN_OR_EQUAL_TO','value':7}}]}";

static const char *requoted(const char *text)
{
    char *copy = (char *)words("%s", text);
    for (char *quote; (quote = strchr(copy, '\'')) != NULL;) {
        *quote = '"';
    }
    return copy;
}

static void open_scenarios(void)
{
    desk_write("quest.json", requoted(mod));
    sit_down("--mod", folder_path("quest.json"));
    backdrop_close(&game); // growing it would take most of the time
    click("title/scenarios");
}

static void begin_the_quest(void)
{
    click("scenarios/scenario.1");
    click("scenarios/name");
    paste("Wellby");
    click("scenarios/seed");
    paste("1");
    click("scenarios/accept");
    assert_non_null(game.play);
}

// On the first cell near the middle where it fits.
static thorp_cell place(const char *type)
{
    for (int i = 0; i < 100; i++) {
        thorp_cell at = {26 + i % 10, 34 + i / 10};
        const char *command =
            requoted(words("{'do':'place','type':'%s','at':[%d,%d]}", type, at.x, at.y));
        if (thorp_world_preview(play_world(game.play), command, NULL) == THORP_OK) {
            play_send(game.play, command);
            return at;
        }
    }
    fail_msg("no room for a %s", type);
    return (thorp_cell){0};
}

static void wait_hours(int hours)
{
    wait_ticks((int64_t)hours * HOUR);
    wait_a_second();
}

static void meet_the_aims(void)
{
    place("well");
    play_send(game.play, requoted("{'do':'add_stock','at':[32,32],'stock':{'coal':7}}"));
}

static void a_scenario_shows_its_aims_and_what_they_win(void **state)
{
    (void)state;
    open_scenarios();
    assert_shows("Nothing to do.");
    assert_false(shows("Have a well."));
    click("scenarios/scenario.1");
    assert_shows("Have a well.");
    look("scenarios");
    begin_the_quest();
    assert_shows("Aims: 0 of 2");
    assert_false(shows("guide/next"));
    click("bottom/services");
    click("shelf/buildings.chapel");
    look("locked");
    assert_shows("To win it: Have a well.");
    assert_false(shows("tool/drop"));
    thorp_cell lodge = place("forester");
    click("bottom/services");
    click_at(on_screen(lodge.x + 2, lodge.y + 2));
    scroll_to("To win it");
    assert_shows("To win it: Have a well.");
    assert_false(shows("choose.plant_trees"));
    look("locked-job");
    press(SDL_SCANCODE_ESCAPE);

    place("well");
    play_send(game.play, requoted("{'do':'add_stock','at':[32,32],'stock':{'coal':3}}"));
    wait_hours(1);
    assert_shows("Aims: 1 of 2");
    assert_shows("3 of 7");
    assert_shows("Gloom in 2 hours");
    assert_shows("Won: chapel, plant trees");
    look("aims");
    click("notice.prize.0/open");
    assert_false(shows("Won:"));
    click("shelf/buildings.chapel");
    assert_shows("tool/drop");
    wait_hours(3);
    assert_shows("Gloom: 4 hours left");
    wait_hours(4);
    assert_false(shows("notice.incident"));
    play_send(game.play, requoted("{'do':'add_stock','at':[32,32],'stock':{'herbs':40}}"));
    wait_hours(3);
    assert_shows("Spoiled within a day: 40");
}

static void a_victory_is_told_once_and_again_in_its_recording(void **state)
{
    (void)state;
    open_scenarios();
    begin_the_quest();
    wait_hours(3);
    meet_the_aims();
    wait_hours(1);
    assert_shows("Victory for Wellby");
    assert_shows("Wellby was founded in early spring, year 1, by 12 people.");
    assert_shows("befell it: gloom.");
    assert_shows("Year 1: Wealth");
    look("victory");
    int64_t won = tick();
    frames(3);
    assert_int_equal(tick(), won);
    click("ending/accept");
    assert_true(tick() > won);

    click("aims/story");
    click("ending/title");
    backdrop_close(&game);
    click("title/continue");
    wait_hours(1);
    assert_shows("Aims: 2 of 2");
    assert_false(shows("Victory"));

    screens_leave(&game, (arrival){0});
    backdrop_close(&game);
    frames(2);
    click("title/recordings");
    file_list *files = &game.screens->files;
    for (int i = 0; i < files->count; i++) {
        play *p = play_watch(
            folder_path(words("recordings/%s" RECORDING_ENDING, files->files[i].name)), NULL);
        game.screens->chosen = thorp_world_tick(play_world(p)) == 0 ? i : game.screens->chosen;
        play_destroy(p);
    }
    click("recordings/accept");
    assert_false(shows("Victory"));
    wait_ticks(4 * HOUR - tick() + 1);
    frames(2);
    assert_shows("Watch on");
}

static void a_victory_is_told_in_a_room_which_goes_on(void **state)
{
    (void)state;
    open_scenarios();
    begin_the_quest();
    meet_the_aims();
    press(SDL_SCANCODE_ESCAPE);
    click("menu/host");
    click("host/accept");
    assert_true(play_is_shared(game.play));
    play_set_speed(game.play, 50);
    for (Uint64 end = SDL_GetTicks64() + 60000; !shows("Victory for Wellby"); frames(1)) {
        assert_true(SDL_GetTicks64() < end);
    }
    int64_t won = tick();
    for (Uint64 end = SDL_GetTicks64() + 60000; tick() == won; frames(1)) {
        assert_true(SDL_GetTicks64() < end);
    }
    click("ending/accept");
    assert_false(shows("Victory"));
}

static void the_last_death_ends_the_story(void **state)
{
    (void)state;
    open_scenarios();
    begin_the_quest();
    const thorp_world *world = play_world(game.play);
    int killed = 0;
    for (thorp_id id = 0; (id = thorp_world_next(world, THORP_CREATURE, id)) != 0;) {
        thorp_entity who;
        thorp_world_entity(world, id, &who, sizeof who);
        if (who.name) {
            play_send(game.play,
                      requoted(words("{'do':'set_need','target':%llu,'need':'%s','value':0}",
                                     (unsigned long long)id, killed++ < 3 ? "LUCK" : "HOPE")));
        }
    }
    wait_hours(1);
    assert_shows("The end of Wellby");
    assert_shows("12 people died: 9 of despair, 3 of ");
    assert_shows("Population: 0");
    assert_false(shows("ending/accept"));
    look("extinction");
    press(SDL_SCANCODE_ESCAPE);
    assert_false(shows("The end of Wellby"));
    click("notice.end/open");
    click("ending/load");
    assert_true(game.screens->shown == show_load);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SEATED(a_scenario_shows_its_aims_and_what_they_win),
        SEATED(a_victory_is_told_once_and_again_in_its_recording),
        SEATED(a_victory_is_told_in_a_room_which_goes_on),
        SEATED(the_last_death_ends_the_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
